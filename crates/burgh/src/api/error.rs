use alloc::string::String;
use core::fmt;

use crate::{Id, RequestId, RoadId, StatId};

/// Why a command or a query was refused. The city is as it was.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// The thing was removed, or never was in this city.
    StaleId {
        /// The id given.
        id: Id,
    },
    /// The id is null, or names another kind of thing.
    WrongKind {
        /// The id given.
        id: Id,
        /// The kinds that would do, in words.
        expected: &'static str,
    },
    /// A number was NaN.
    NotANumber {
        /// The field or argument.
        field: &'static str,
    },
    /// A number was outside its range.
    OutOfRange {
        /// The field or argument.
        field: &'static str,
        /// The number given.
        value: f64,
        /// The least allowed.
        min: f64,
        /// The most allowed.
        max: f64,
    },
    /// An upgrade changes a stat in another mode than its building, or another upgrade, does.
    ModeMismatch {
        /// The stat.
        stat: StatId,
        /// Its name.
        name: String,
    },
    /// One of the [`limits`](crate::limits) would be passed.
    Full {
        /// What there would be too many of.
        what: &'static str,
        /// The most allowed.
        limit: u32,
    },
    /// A stat or an option already has this name.
    NameTaken {
        /// The name given.
        name: String,
    },
    /// Another request's claim on the road still holds.
    Claimed {
        /// The road.
        road: RoadId,
        /// The request that holds it.
        by: RequestId,
    },
    /// The command makes no sense for this thing as it is.
    NotPossible {
        /// Why, in words.
        reason: &'static str,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StaleId { id } => write!(f, "{id} was removed, or never was in this city"),
            Self::WrongKind { id, expected } => {
                write!(f, "wrong kind of id: expected {expected}, found {id}")
            }
            Self::NotANumber { field } => write!(f, "`{field}` is not a number (NaN)"),
            Self::OutOfRange { field, value, min, max } if value.abs() < 1e16 => {
                write!(f, "`{field}` must be from {min} to {max}, not {value}")
            }
            Self::OutOfRange { field, value, min, max } => {
                write!(f, "`{field}` must be from {min} to {max}, not {value:?}")
            }
            Self::ModeMismatch { name, .. } => write!(
                f,
                "modifier mode mismatch: a building and its upgrades must change `{name}` in one mode"
            ),
            Self::Full { what, limit } => write!(f, "too many {what}: the limit is {limit}"),
            Self::NameTaken { name } => write!(f, "the name `{name}` is taken"),
            Self::Claimed { road, by } => write!(f, "{road} is already claimed by {by}"),
            Self::NotPossible { reason } => f.write_str(reason),
        }
    }
}

impl core::error::Error for Error {}

/// Refuses a `count` above its `limit`.
pub(crate) fn at_most(what: &'static str, count: usize, limit: u32) -> Result<(), Error> {
    if count <= limit as usize { Ok(()) } else { Err(Error::Full { what, limit }) }
}

/// Refuses, for `reason`, unless `holds`.
pub(crate) fn require(holds: bool, reason: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::NotPossible { reason }) }
}
