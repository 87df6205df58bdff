//! Declaring state. One line of [`state!`] is all that a column needs:
//!
//! ```text
//! saved 540 table: Table<RoadId, Road>,          in saves, hashes and diffs, under this tag
//! history 542 mended: Column<RoadId, u64>,       in saves only: it explains the past
//! cache firings: u64,                            in neither: a load works it out
//! nested due: Chunks<RoadChunks>,                more declarations
//! ```
//!
//! Whatever must treat all state alike walks these lines, so none can miss a column. [`State`] has the
//! walks that take in the caches too: snapshots, removal and `changed_since`. [`Saved`] has those of
//! saving, loading, hashing and comparing. They are generic, so a build holds only the walks that it uses.

use alloc::vec::Vec;
use core::borrow::Borrow;

use super::cell::{Cell, Value};
use super::ids::{Ids, Slot};
use super::pages::{Pages, Rows};
use super::row::{Row, Subject};
use super::row_set::RowSet;
use super::shared::{Scratch, Shared};
use crate::api::id::{ColumnId, Key, Kind, Part};
use crate::api::number::Tally;

/// A part of the city. The defaults are those of a plain value, which each snapshot copies.
pub(crate) trait State {
    /// Hands all its pages over to be shared, so that a clone copies no row.
    fn share(&mut self) {}

    /// Frees the id of a thing, and puts its cell in every column back to the default.
    #[inline(always)]
    fn remove_thing(&mut self, _kind: Kind, _index: u32) {}

    /// The same for a typed row.
    #[inline(always)]
    fn erase<K: Key>(&mut self, row: Row<K>) {
        self.remove_thing(K::KIND, row.index());
    }

    /// Notes the things that have another cell in some column of `other`.
    fn changes(&self, _other: &Self, _changes: &mut Changes<'_>) {}

    /// The ids of a kind, if its table is here.
    #[inline(always)]
    fn ids(&self, _kind: Kind) -> Option<&Ids> {
        None
    }

    /// Appends a slot from a save to the table of a kind, if that is here.
    fn push_slot(&mut self, _kind: Kind, _slot: Slot) {}
}

/// The things of one kind that differ between two states of a city.
pub(crate) struct Changes<'a> {
    pub(crate) kind: Kind,
    pub(crate) rows: RowSet,
    /// Whether an index stands for another thing in the one state than in the other.
    pub(crate) is_reused: &'a dyn Fn(Kind, u32) -> bool,
}

impl Changes<'_> {
    /// Whether the things of a kind are left to the caller, who looks at each: they are few, and their views take in much
    /// besides their own columns.
    pub(crate) const fn leave_out(kind: Kind) -> bool {
        kind.is_definition() || matches!(kind, Kind::District | Kind::Depot | Kind::Crew)
    }

    pub(crate) fn differ<T: Value>(&self, left: &T, right: &T) -> bool {
        let mut differ = left != right;
        if !differ {
            left.references(&mut |kind, index| differ |= (self.is_reused)(kind, index));
        }
        differ
    }

    /// Compares the rows in the pages that two columns do not share.
    #[inline(never)]
    pub(super) fn in_pages<T: Value + Default>(&mut self, left: &Pages<T>, right: &Pages<T>) {
        let blank = T::default();
        for rows in left.unshared(right) {
            let number = rows.start as usize / Pages::<T>::PAGE;
            let (left, right) = (left.page(number), right.page(number));
            for (place, row) in rows.enumerate() {
                if self
                    .differ(left.get(place).unwrap_or(&blank), right.get(place).unwrap_or(&blank))
                {
                    self.rows.insert(row);
                }
            }
        }
    }
}

/// What the line of a saved column says of it.
#[derive(Clone, Copy)]
pub(crate) struct Head {
    /// It names the column in saves, and is never used again.
    pub(crate) tag: u32,
    pub(crate) name: &'static str,
    /// Left out, it is that of the column's kind, or else the city's own.
    pub(crate) part: Option<Part>,
    pub(crate) is_hashed: bool,
    /// For one that a command declared, and whose name is therefore in the catalog.
    pub(crate) of_game: Option<Row<ColumnId>>,
}

/// Why a cell from a save cannot be.
pub(crate) type Put = Result<(), &'static str>;

/// A column as a save has it. `Which` tells apart the ways in which one type can be that.
pub(crate) trait Cells<Which = ()> {
    type Cell: Cell + Default;
    /// The kind of thing that its rows belong to, if any.
    const KIND: Option<Kind>;
    /// Whether a diff names the fields of its cells alone, without the column before them.
    const NAMES_ITS_FIELDS: bool = false;
    /// How many neighbouring rows one round of `sync_hash` takes together.
    const ROWS_PER_SHARE: u32 = 32;

    /// The same, for a column that learns its kind at run time.
    fn kind(&self) -> Option<Kind> {
        Self::KIND
    }

    /// All cells from this row on are at their default.
    fn rows(&self) -> u32;
    /// None stands for the default.
    fn cell(&self, row: u32) -> Option<impl Borrow<Self::Cell>>;
    /// Visits some rows in order. It may leave out those at the default.
    #[inline]
    fn each(&self, rows: Rows, mut visit: impl FnMut(u32, &Self::Cell)) {
        for row in rows {
            if let Some(cell) = self.cell(row) {
                visit(row, cell.borrow());
            }
        }
    }
    /// Is told how many things there are, before the cells of a save come.
    fn make_room(&mut self, _rows: u32) {}
    /// Puts a cell from a save in place. What it refers to is checked once all are read.
    fn put(&mut self, row: u32, cell: Self::Cell) -> Put;
}

/// One value for the whole city is a column of one row.
pub(crate) enum One {}

impl<T: Cell + Default> Cells<One> for T {
    type Cell = T;
    const KIND: Option<Kind> = None;

    fn rows(&self) -> u32 {
        1
    }

    fn cell(&self, _: u32) -> Option<impl Borrow<T>> {
        Some(self)
    }

    fn put(&mut self, row: u32, cell: T) -> Put {
        (row == 0).then(|| *self = cell).ok_or("there is only one")
    }
}

impl<T: Cell + Default> Cells for Shared<T> {
    type Cell = T;
    const KIND: Option<Kind> = None;

    fn rows(&self) -> u32 {
        1
    }

    fn cell(&self, _: u32) -> Option<impl Borrow<T>> {
        Some(&**self)
    }

    fn put(&mut self, row: u32, cell: T) -> Put {
        Cells::<One>::put(self.to_mut(), row, cell)
    }
}

/// Reads each saved column, in two states of a city side by side. With one state, both are that.
pub(crate) trait Visitor {
    fn column<Which, C: Cells<Which>>(&mut self, head: Head, pair: [&C; 2]);
}

/// Is offered each saved column, to fill the one that comes next in a file.
pub(crate) trait Loader {
    fn column<Which, C: Cells<Which>>(&mut self, head: Head, column: &mut C);

    /// Is told of a column whose system this build leaves out.
    fn missing(&mut self, _tag: u32, _system: &'static str) {}
}

/// State that declares columns. `base` is added to their tags, for a type that a city has twice.
pub(crate) trait Saved {
    fn visit(pair: [&Self; 2], base: u32, visitor: &mut impl Visitor);
    fn load(&mut self, base: u32, loader: &mut impl Loader);
}

/// What one line of a declaration does in [`Saved::visit`] and [`Saved::load`].
macro_rules! declared {
    (visit $with:ident $base:ident $column:expr; where $feature:ident $($line:tt)*) => {
        if crate::api::features::$feature.is_built {
            crate::store::declared!(visit $with $base $column; $($line)*)
        }
    };
    (load $with:ident $base:ident $column:expr; where $feature:ident $how:ident $tag:literal $($rest:tt)*) => {
        match crate::api::features::$feature {
            feature if !feature.is_built => $with.missing($base + $tag, feature.name),
            _ => crate::store::declared!(load $with $base $column; $how $tag $($rest)*),
        }
    };
    ($walk:ident $with:ident $base:ident $column:expr; cache $field:ident) => {};
    ($walk:ident $with:ident $base:ident $column:expr; nested $($offset:literal)? $field:ident) => {
        crate::store::Saved::$walk($column, $base $(+ $offset)?, $with)
    };
    ($walk:ident $with:ident $base:ident $column:expr; $how:ident $tag:literal $field:ident $($part:ident)? $(; $which:ty)?) => {
        $with.column$(::<$which, _>)?(
            crate::store::Head {
                tag: $base + $tag,
                name: stringify!($field),
                part: [$(Some(crate::api::id::Part::$part),)? None][0],
                is_hashed: crate::store::declared!(is_hashed $how),
                of_game: None,
            },
            $column,
        )
    };
    (is_hashed saved) => { true };
    (is_hashed history) => { false };
}

pub(crate) use declared;

/// Declares a struct of columns, as the top of this file shows. `as Part` after a type names the part
/// of the hash that it belongs to, and `where FEATURE` the only system that ever writes it.
macro_rules! state {
    ($(#[$attribute:meta])* $visibility:vis struct $name:ident $(<$key:ident>)? {
        $($(#[$doc:meta])* $how:ident $($tag:literal)? $field:ident: $type:ty $(as $part:ident)? $(where $feature:ident)?,)*
    }) => {
        $(#[$attribute])*
        $visibility struct $name $(<$key>)? {
            $($(#[$doc])* pub(crate) $field: $type,)*
        }

        const _: () = {
            use crate::api::id::Kind;
            use crate::store::{Changes, Ids, Loader, Saved, Slot, State, Visitor, declared};

            impl$(<$key: crate::api::id::Key>)? State for $name $(<$key>)? {
                fn share(&mut self) {
                    $(State::share(&mut self.$field);)*
                }

                #[inline]
                fn remove_thing(&mut self, kind: Kind, index: u32) {
                    $(self.$field.remove_thing(kind, index);)*
                }

                fn changes(&self, other: &Self, changes: &mut Changes<'_>) {
                    $(self.$field.changes(&other.$field, changes);)*
                }

                #[inline(always)]
                fn ids(&self, kind: Kind) -> Option<&Ids> {
                    $(if let Some(ids) = State::ids(&self.$field, kind) {
                        return Some(ids);
                    })*
                    None
                }

                fn push_slot(&mut self, kind: Kind, slot: Slot) {
                    $(self.$field.push_slot(kind, slot);)*
                }
            }

            #[allow(unused_variables, reason = "some structs hold nothing but caches")]
            impl$(<$key: crate::api::id::Key>)? Saved for $name $(<$key>)? {
                fn visit([left, right]: [&Self; 2], base: u32, visitor: &mut impl Visitor) {
                    $(declared!(visit visitor base [&left.$field, &right.$field]; $(where $feature)? $how $($tag)? $field $($part)?);)*
                }

                fn load(&mut self, base: u32, loader: &mut impl Loader) {
                    $(declared!(load loader base &mut self.$field; $(where $feature)? $how $($tag)? $field $($part)?);)*
                }
            }
        };
    };
}

pub(crate) use state;

impl State for bool {}
impl State for u16 {}
impl State for u32 {}
impl State for u64 {}
impl State for i128 {}
impl State for Tally {}
impl State for [i32; 2] {}
impl<T> State for Option<T> {}
impl<T> State for Scratch<T> {}
impl<K: Subject> State for Row<K> {}

impl<T: Clone + Default> State for Shared<T> {
    fn share(&mut self) {
        Shared::share(self);
    }
}

impl State for RowSet {
    fn share(&mut self) {
        RowSet::share(self);
    }
}

/// Columns that come and go at run time, such as one for each service.
impl<T: State + Default> State for Vec<T> {
    fn share(&mut self) {
        self.iter_mut().for_each(T::share);
    }

    #[inline]
    fn remove_thing(&mut self, kind: Kind, index: u32) {
        self.iter_mut().for_each(|state| state.remove_thing(kind, index));
    }

    fn changes(&self, other: &Self, changes: &mut Changes<'_>) {
        let blank = T::default();
        for place in 0..self.len().max(other.len()) {
            self.get(place).unwrap_or(&blank).changes(other.get(place).unwrap_or(&blank), changes);
        }
    }
}

#[test]
fn snapshots_share_a_set_of_rows() {
    let mut set = RowSet::default();
    set.insert(5);
    State::share(&mut set);
    assert!(set.shares_all_with(&set.clone()));
}
