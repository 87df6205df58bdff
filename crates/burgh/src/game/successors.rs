//! Which thing has taken the place of which.
//!
//! Undoing a removal makes a new thing with a new id, while the orders further down an undo stack still
//! name the old one. So the city remembers the ids that a thing has had, for as long as the thing is there.

use alloc::vec::Vec;
use core::borrow::Borrow;

use crate::api::error::Error;
use crate::api::features;
use crate::api::id::{Id, Kind, Part};
use crate::api::load_error::LoadError;
use crate::store::*;

/// One entry for each kind, or none until the first is needed.
#[derive(Clone, Default)]
pub(crate) struct Successors(Vec<OfKind>);

#[derive(Clone)]
struct OfKind {
    kind: Kind,
    /// By the index of a thing that is there.
    former_ids: Pages<Vec<Id>>,
    /// The same the other way round, by the index of a former id: that id, and its successor's index.
    successors: Pages<Vec<(Id, u32)>>,
}

impl OfKind {
    fn new(kind: Kind) -> Self {
        Self { kind, former_ids: Pages::default(), successors: Pages::default() }
    }

    fn successor(&self, former: Id) -> Option<u32> {
        self.successors.get(former.index())?.iter().find(|it| it.0 == former).map(|it| it.1)
    }

    fn insert(&mut self, former: Id, index: u32) {
        if self.successor(former).is_none() {
            self.former_ids.touch(index).push(former);
            self.successors.touch(former.index()).push((former, index));
        }
    }

    #[inline(never)]
    fn forget(&mut self, index: u32) {
        for former in core::mem::take(self.former_ids.touch(index)) {
            self.successors.touch(former.index()).retain(|it| it.0 != former);
        }
    }
}

impl Successors {
    fn of_mut(&mut self, kind: Kind) -> &mut OfKind {
        self.0.extend(Kind::ALL[self.0.len()..].iter().copied().map(OfKind::new));
        &mut self.0[kind as usize]
    }

    /// The index of the thing that has taken the place of one that is gone.
    pub(crate) fn successor(&self, former: Id) -> Option<u32> {
        self.0.get(former.kind()? as usize)?.successor(former)
    }

    pub(crate) fn former_ids(&self, thing: Id) -> &[Id] {
        let of_kind = thing.kind().and_then(|kind| self.0.get(kind as usize));
        of_kind.and_then(|it| it.former_ids.get(thing.index())).map_or(&[], |ids| ids)
    }

    pub(crate) fn insert(&mut self, kind: Kind, former: Id, thing: Id) {
        self.of_mut(kind).insert(former, thing.index());
    }

    /// Checks the former ids that a save gave, and lists their successors. Only then is there room made by their
    /// indices, so memory follows the bytes that were read.
    pub(crate) fn complete(&mut self, was_removed: &dyn Fn(Id) -> bool) -> Loaded {
        for of_kind in self.0.iter_mut().filter(|_| features::UNDO.is_built) {
            for (row, ids) in core::mem::take(&mut of_kind.former_ids).iter() {
                for &id in ids {
                    if id.kind() != Some(of_kind.kind)
                        || !was_removed(id)
                        || of_kind.successor(id).is_some()
                    {
                        let cause = Error::from_reason("it cannot have had that id");
                        return Err(LoadError::Impossible {
                            section: of_kind.kind.name(),
                            row,
                            cause,
                        });
                    }
                    of_kind.insert(id, row);
                }
            }
        }
        Ok(())
    }
}

impl State for Successors {
    fn share(&mut self) {
        for of_kind in &mut self.0 {
            of_kind.former_ids.share();
            of_kind.successors.share();
        }
    }

    #[inline]
    fn remove_thing(&mut self, kind: Kind, index: u32) {
        let of_kind = self.0.get_mut(kind as usize).filter(|_| features::UNDO.is_built);
        if let Some(of_kind) =
            of_kind.filter(|it| it.former_ids.get(index).is_some_and(|ids| !ids.is_empty()))
        {
            of_kind.forget(index);
        }
    }
}

impl Cells for OfKind {
    type Cell = Vec<Id>;
    const KIND: Option<Kind> = None;

    fn kind(&self) -> Option<Kind> {
        Some(self.kind)
    }

    fn rows(&self) -> u32 {
        self.former_ids.len()
    }

    fn cell(&self, row: u32) -> Option<impl Borrow<Vec<Id>>> {
        self.former_ids.get(row)
    }

    fn put(&mut self, row: u32, cell: Vec<Id>) -> Put {
        *self.former_ids.touch(row) = cell;
        Ok(())
    }
}

fn head(base: u32, kind: Kind) -> Head {
    let tag = base + kind as u32;
    Head { tag, name: "former_ids", part: Some(Part::Successors), is_hashed: true, of_game: None }
}

/// The former ids of each kind are a column, whose tag is the base plus the kind's number.
impl Saved for Successors {
    fn visit(both: [&Self; 2], base: u32, visitor: &mut impl Visitor) {
        for &kind in Kind::ALL.iter().filter(|_| features::UNDO.is_built) {
            let none = OfKind::new(kind);
            visitor.column::<(), _>(
                head(base, kind),
                both.map(|it| it.0.get(kind as usize).unwrap_or(&none)),
            );
        }
    }

    fn load(&mut self, base: u32, loader: &mut impl Loader) {
        for &kind in Kind::ALL {
            match features::UNDO.is_built {
                true => loader.column::<(), _>(head(base, kind), self.of_mut(kind)),
                false => loader.missing(head(base, kind).tag, features::UNDO.name),
            }
        }
    }
}
