use alloc::string::String;
use core::fmt;

use super::id::*;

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
    /// Another definition of this kind already has this name.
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
    /// A definition that is in use cannot be retired without a replacement, nor a thing go by `remove_unused`.
    #[non_exhaustive]
    InUse {
        /// The definition or thing.
        id: Id,
        /// One thing that uses it.
        by: Id,
    },
    /// Following the replacements from this definition leads back to it.
    #[non_exhaustive]
    ReplacementCycle {
        /// The definition.
        id: Id,
    },
    /// The command needs a system that this build leaves out.
    #[non_exhaustive]
    MissingSystem {
        /// Its name, which is that of its Cargo feature too.
        system: &'static str,
    },
}

impl Error {
    #[cold]
    pub(crate) fn not_found(id: Id, kind: Kind) -> Self {
        match id.kind() == Some(kind) {
            true => Self::StaleId { id },
            false => Self::WrongKind { id, expected: kind.name() },
        }
    }

    pub(crate) fn from_reason(reason: &'static str) -> Self {
        Self::NotPossible { reason }
    }

    /// A key for a game's own translation, the same in every release. The variant's fields give
    /// the particulars, and each reason for [`NotPossible`](Self::NotPossible) has its own key.
    pub fn code(&self) -> &'static str {
        match self {
            Self::StaleId { .. } => "stale_id",
            Self::WrongKind { .. } => "wrong_kind",
            Self::NotANumber { .. } => "not_a_number",
            Self::OutOfRange { .. } => "out_of_range",
            Self::ModeMismatch { .. } => "mode_mismatch",
            Self::Full { .. } => "full",
            Self::NameTaken { .. } => "name_taken",
            Self::Claimed { .. } => "claimed",
            Self::NotPossible { reason } => {
                let known = reason::CODES.iter().find(|(_, words)| words == reason);
                known.map_or("not_possible", |&(code, _)| code)
            }
            Self::InUse { .. } => "in_use",
            Self::ReplacementCycle { .. } => "replacement_cycle",
            Self::MissingSystem { .. } => "missing_system",
        }
    }
}

/// Every reason for which a command is `NotPossible`.
pub(crate) mod reason {
    macro_rules! reasons {
        ($($name:ident = $code:literal: $words:literal,)*) => {
            $(pub(crate) const $name: &str = $words;)*
            pub(super) const CODES: &[(&str, &str)] = &[$(($code, $name)),*];
        };
    }

    reasons! {
        BUILT_IN = "built_in": "a built-in definition cannot be renamed or retired",
        COLUMN_OF_COLUMNS = "column_of_columns": "a column cannot be on columns, or refer to them",
        CREW_IN_SERVICE = "crew_in_service": "only a spare crew can be removed: lower its depot's crews first",
        CURVE_NOT_RISING = "curve_not_rising": "a curve needs at least one point, and each reading must be higher than the one before",
        DEFAULT_DISTRICT = "default_district": "the default district cannot be removed",
        DEMAND_TWICE = "demand_twice": "a demand has weights by age or a column, and not both",
        EMPTY_NAME = "empty_name": "a name cannot be empty",
        HOLDS_NUMBERS = "holds_numbers": "the column holds numbers, not references",
        HOLDS_REFERENCES = "holds_references": "the column holds references, not numbers",
        JUNCTION_IN_USE = "junction_in_use": "another road ends at the junction, or something stands or is called there",
        LISTED_TWICE = "listed_twice": "one list names the same thing twice",
        LOOP_WITHOUT_LENGTH = "loop_without_length": "a road must join two different nodes, unless it is a loop with a length",
        NO_NODE = "no_node": "a call needs a node, and the thing stands at none",
        NO_GAP = "no_gap": "only numbers on citizens have a gap for matching, and its least cannot be above its most",
        NO_INVERSE = "no_inverse": "the command has no inverse",
        NO_LANES = "no_lanes": "the road has no lanes",
        NO_LENGTH = "no_length": "only a column of numbers on the city has a length",
        NO_MERGE = "no_merge": "only numbers on households have a rule for merging",
        NO_POOL = "no_pool": "only parks and buildings have a pool of maintenance",
        NO_ROUTE = "no_route": "no way leads from the one node to the other",
        NO_SLIDER = "no_slider": "the policy has no slider",
        NO_UPKEEP = "no_upkeep": "the building's type has no upkeep",
        NOT_A_CALL = "not_a_call": "the request is not a call",
        NOT_A_DEMAND = "not_a_demand": "a service's demand must be one of the game's columns of numbers, on nodes or households",
        NOT_A_READING = "not_a_reading": "a rule can read a column only if it is one of the game's, with numbers on nodes",
        NOT_END_TO_START = "not_end_to_start": "the second road must begin where the first ends, and neither may be a loop",
        NOT_KEPT_UP = "not_kept_up": "only roads, parks and buildings decay",
        NOT_REMOVED = "not_removed": "what is to be brought back is there already, or never was",
        NOT_SEEKING = "not_seeking": "the citizen is not seeking",
        NOT_WHOLE = "not_whole": "the column holds whole numbers",
        OFF_IN_DISTRICT = "off_in_district": "the policy is off in that district, so it has no slider there",
        OFF_NETWORK = "off_network": "the road is off the network",
        OTHER_KIND = "other_kind": "the column is on another kind of thing",
        OTHER_TYPE = "other_type": "the column holds another type of value",
        PREVIEW_CALLED = "preview_called": "a call cannot be opened at a preview",
        PREVIEW_CLAIMED = "preview_claimed": "a preview cannot be claimed",
        PREVIEW_DESTROYED = "preview_destroyed": "a preview cannot be destroyed: remove it",
        PREVIEW_REPAIRED = "preview_repaired": "a preview cannot be repaired",
        READ_ONLY = "read_only": "a built-in column can only be read",
        REFERENCE_WITH_DEFAULT = "reference_with_default": "a reference starts as none, and so has no default",
        REFERENCE_WITHOUT_KIND = "reference_without_kind": "a column of references, and no other, says what kind it refers to",
        ROADS_DIFFER = "roads_differ": "the two roads differ in more than their lanes and lengths",
        SELF_MERGE = "self_merge": "a household cannot merge with itself",
        SHARES_OVER_ONE = "shares_over_one": "`partner_search.same` and `partner_search.any` add up to more than 1",
        SPLIT_AT_END = "split_at_end": "a road can only be split between its ends",
        TIME_WITHOUT_ON = "time_without_on": "`ticks` says how long a policy stays on, so it must be switched on",
        TOO_MANY_VALUES = "too_many_values": "there are more values than a read of the column gives",
        VACANT_INDEX = "vacant_index": "no thing has that index",
        VALUES_DO_NOT_FIT = "values_do_not_fit": "the column has values that the other declaration cannot hold",
        WRITTEN_TWICE = "written_twice": "a chunk lends each column for writing only once",
    }
}

/// Why a list of commands was refused. None of them has changed the city.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BatchError {
    /// The place of the first command that was refused, counting from 0.
    pub index: u32,
    /// Why it was.
    pub error: Error,
}

impl fmt::Display for BatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "command {}: {}", self.index, self.error)
    }
}

impl core::error::Error for BatchError {}

impl From<BatchError> for Error {
    fn from(batch: BatchError) -> Self {
        batch.error
    }
}

macro_rules! typed_from_any {
    ($($id:ident),*) => {$(
        impl TryFrom<Id> for $id {
            type Error = Error;

            fn try_from(id: Id) -> Result<Self, Error> {
                match id.kind() == Some(Self::KIND) {
                    true => Ok(Self::of(id)),
                    false => Err(Error::WrongKind { id, expected: Self::KIND.name() }),
                }
            }
        }
    )*};
}

for_each_id!(typed_from_any);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StaleId { id } if id.origin().is_some() => {
                write!(f, "{id} was not made in this batch")
            }
            Self::StaleId { id } => write!(f, "{id} was removed, or never was in this city"),
            Self::WrongKind { id, expected } => {
                write!(f, "wrong kind of id: expected {expected}, found {id}")
            }
            Self::NotANumber { field } => write!(f, "`{field}` is not a number (NaN)"),
            Self::OutOfRange { field, value, min, max } => {
                // `Debug` has an exponent for what is very large or small, and ends whole numbers in ".0".
                let [value, min, max] =
                    [value, min, max].map(|number| alloc::format!("{number:?}"));
                let [value, min, max] =
                    [&value, &min, &max].map(|text| text.trim_end_matches(".0"));
                write!(f, "`{field}` must be from {min} to {max}, not {value}")
            }
            Self::ModeMismatch { name, .. } => write!(
                f,
                "modifier mode mismatch: a building and its upgrades must change `{name}` in one mode"
            ),
            Self::Full { what, limit } => write!(f, "too many {what}: the limit is {limit}"),
            Self::NameTaken { name } => write!(f, "the name `{name}` is taken"),
            Self::Claimed { road, by } => write!(f, "{road} is already claimed by {by}"),
            Self::NotPossible { reason } => f.write_str(reason),
            Self::InUse { id, by } if id.kind().is_some_and(Kind::is_definition) => {
                write!(f, "{id} is used by {by}: give it a replacement")
            }
            Self::InUse { id, by } => write!(f, "{id} is used by {by}"),
            Self::ReplacementCycle { id } => write!(f, "the replacements of {id} form a cycle"),
            Self::MissingSystem { system } => {
                write!(f, "it needs the system `{system}`: build Burgh with that feature")
            }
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

#[test]
fn an_excess_that_rounding_would_hide_is_shown() {
    let error = Error::OutOfRange { field: "share", value: 1.0 + f64::EPSILON, min: 0.0, max: 1.0 };
    assert!(alloc::format!("{error}").ends_with("to 1, not 1.0000000000000002"));
}
