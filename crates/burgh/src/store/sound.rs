//! What a load and the check of invariants report.

use super::row::Row;
use crate::api::error::{Error, require};
use crate::api::id::{Id, Key};
use crate::api::load_error::LoadError;

/// Whether what a save holds can exist.
pub(crate) type Loaded = Result<(), LoadError>;

/// Blames a thing in a save.
pub(crate) fn impossible<K: Key>(row: Row<K>) -> impl FnOnce(Error) -> LoadError {
    move |cause| LoadError::Impossible { section: K::KIND.name(), row: row.index(), cause }
}

pub(crate) fn in_order<T: Ord>(items: impl IntoIterator<Item = T>) -> Result<(), Error> {
    require(
        items.into_iter().is_sorted_by(|before, after| before < after),
        "a list is out of order",
    )
}

/// A cache that is not what it would be if it were worked out anew.
pub(crate) struct Stale {
    pub(crate) thing: Option<Id>,
    pub(crate) what: &'static str,
}

pub(crate) type Checked = Result<(), Stale>;

pub(crate) fn agree(what: &'static str, holds: bool) -> Checked {
    if holds { Ok(()) } else { Err(Stale { thing: None, what }) }
}
