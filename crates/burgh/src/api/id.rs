//! The kinds of thing, their ids, and the part of the hash that each belongs to.

use core::fmt;

use serde::{Deserialize, Serialize};

use super::limits;

const KIND_SHIFT: u32 = 58;
const INDEX_SHIFT: u32 = 32;

/// The id of anything in a city. Every typed id converts into it.
///
/// Ids are generational: once a thing is removed its id is stale, even when a new thing takes its
/// [`index`](Self::index). They sort by kind, then index. The default id, all zeros, names nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Id(u64);

/// An id of one kind, such as [`RoadId`]. No other crate can implement it.
pub trait TypedId: 'static + Copy + Into<Id> + sealed::FromId {
    /// The kind of thing that it names.
    const KIND: Kind;
}

pub(crate) use TypedId as Key;

mod sealed {
    pub trait FromId {
        /// Trusts nothing: the kind is checked with the generation, on use.
        fn of(id: super::Id) -> Self;
    }
}

pub(crate) use sealed::FromId;

/// Which command of an order makes a thing that has no id yet.
#[derive(Clone, Copy)]
pub(crate) enum Origin {
    /// The one at this place, counting from 0.
    Place(u32),
    /// The one that lies so far before the command that names it.
    Back(u32),
}

/// The two indices that stand for those. No thing can have either.
const BY_PLACE: u32 = (1 << (KIND_SHIFT - INDEX_SHIFT)) - 2;
const BY_DISTANCE: u32 = BY_PLACE + 1;

impl Id {
    /// Stands for the city itself, as the holder of a column's cell. It is the null id.
    pub const CITY: Self = Self(0);

    pub(crate) const fn made(kind: Kind, origin: Origin) -> Self {
        match origin {
            Origin::Place(place) => Self::new(kind, BY_PLACE, place),
            Origin::Back(back) => Self::new(kind, BY_DISTANCE, back),
        }
    }

    pub(crate) const fn origin(self) -> Option<Origin> {
        match self.index() {
            BY_PLACE => Some(Origin::Place(self.generation())),
            BY_DISTANCE => Some(Origin::Back(self.generation())),
            _ => None,
        }
    }

    pub(crate) const fn new(kind: Kind, index: u32, generation: u32) -> Self {
        Self((kind as u64 + 1) << KIND_SHIFT | (index as u64) << INDEX_SHIFT | generation as u64)
    }

    /// An id from [`to_bits`](Self::to_bits). It is checked where it is used.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The id as a number, the same on every machine.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// What kind of thing it names, if any.
    pub fn kind(self) -> Option<Kind> {
        Kind::ALL.get(((self.0 >> KIND_SHIFT) as usize).checked_sub(1)?).copied()
    }

    /// A small number that no other present thing of its kind has, fit for indexing the host's own
    /// arrays. A new thing takes the lowest that is free.
    #[inline]
    pub const fn index(self) -> u32 {
        (self.0 >> INDEX_SHIFT) as u32 & ((1 << (KIND_SHIFT - INDEX_SHIFT)) - 1)
    }

    pub(crate) const fn generation(self) -> u32 {
        self.0 as u32
    }
}

/// `road#12`, or `road#12.3` for the third road to have that index.
impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind(), self.generation()) {
            (None, _) if self.0 == 0 => f.write_str("the null id"),
            (None, _) => write!(f, "id {:#x}", self.0),
            (Some(kind), place) if self.index() == BY_PLACE => {
                write!(f, "the {kind} of an order's command {place}")
            }
            (Some(kind), back) if self.index() == BY_DISTANCE => {
                write!(f, "the {kind} of the command {back} before")
            }
            (Some(kind), 1) => write!(f, "{kind}#{}", self.index()),
            (Some(kind), generation) => write!(f, "{kind}#{}.{generation}", self.index()),
        }
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

macro_rules! ids {
    ($($kind:ident: $id:ident = $name:literal,)*) => {
        /// Calls a macro with every type of id.
        macro_rules! for_each_id {
            ($then:ident) => { $then!($($id),*); };
        }
        pub(crate) use for_each_id;

        /// Evaluates an expression with `K` as the type of id for a kind.
        macro_rules! by_kind {
            ($of:expr, $K:ident => $then:expr) => {
                match $of {
                    $(crate::api::id::Kind::$kind => {
                        type $K = crate::api::id::$id;
                        $then
                    })*
                }
            };
        }
        pub(crate) use by_kind;

        /// The kinds of thing that have ids.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Kind {
            $(#[doc = concat!("What a [`", stringify!($id), "`] names.")] $kind,)*
        }

        impl Kind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            pub(crate) const fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                }
            }
        }

        $(
            #[doc = concat!("The [`Id`] of one ", $name, ".")]
            #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
            #[serde(transparent)]
            pub struct $id(Id);

            impl $id {
                /// An id from [`to_bits`](Self::to_bits). It is checked where it is used.
                pub const fn from_bits(bits: u64) -> Self {
                    Self(Id(bits))
                }

                /// The id as a number, the same on every machine.
                pub const fn to_bits(self) -> u64 {
                    self.0.0
                }

                /// See [`Id::index`].
                pub const fn index(self) -> u32 {
                    self.0.index()
                }
            }

            impl TypedId for $id {
                const KIND: Kind = Kind::$kind;
            }

            impl FromId for $id {
                fn of(id: Id) -> Self {
                    Self(id)
                }
            }

            impl From<$id> for Id {
                fn from(id: $id) -> Self {
                    id.0
                }
            }

            impl fmt::Display for $id {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    fmt::Display::fmt(&self.0, f)
                }
            }

            impl fmt::Debug for $id {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    fmt::Display::fmt(&self.0, f)
                }
            }
        )*
    };
}

// A kind's place in this list is part of its ids, and so of saves: add at the end.
ids! {
    Stat: StatId = "stat",
    Option: OptionId = "option",
    Policy: PolicyId = "policy",
    BuildingType: BuildingTypeId = "building type",
    UpgradeType: UpgradeTypeId = "upgrade type",
    ParkType: ParkTypeId = "park type",
    LaneType: LaneTypeId = "lane type",
    District: DistrictId = "district",
    Node: NodeId = "node",
    Building: BuildingId = "building",
    Upgrade: UpgradeId = "upgrade",
    Park: ParkId = "park",
    Road: RoadId = "road",
    Household: HouseholdId = "household",
    Citizen: CitizenId = "citizen",
    Request: RequestId = "request",
    Depot: DepotId = "depot",
    Crew: CrewId = "crew",
    Service: ServiceId = "service",
    Trade: TradeId = "trade",
    Column: ColumnId = "column",
    Rule: RuleId = "rule",
    CallType: CallTypeId = "call type",
}

impl StatId {
    /// `park_entertainment`: applied to the magnitude of each park's coverage.
    pub const PARK_ENTERTAINMENT: Self = Self(Id::new(Kind::Stat, 0, 1));
    /// `wear_rate`: applied to each lane's time factor. Its relative part scales traffic wear too.
    pub const WEAR_RATE: Self = Self(Id::new(Kind::Stat, 1, 1));
    /// `park_decay`: applied to the maintenance that each park loses in a day.
    pub const PARK_DECAY: Self = Self(Id::new(Kind::Stat, 2, 1));
    /// `repair_rate`: applied to the work that a crew does in a day.
    pub const REPAIR_RATE: Self = Self(Id::new(Kind::Stat, 3, 1));
}

impl DistrictId {
    /// The district that every city has. A park or road with no district is under its policies.
    pub const DEFAULT: Self = Self(Id::new(Kind::District, 0, 1));
}

impl ServiceId {
    /// `parks`: the service that every park gives.
    pub const PARKS: Self = Self(Id::new(Kind::Service, 0, 1));
}

impl TradeId {
    /// `roads`: the trade of every road that is given no other.
    pub const ROADS: Self = Self(Id::new(Kind::Trade, 0, 1));
    /// `parks`: the trade of every park.
    pub const PARKS: Self = Self(Id::new(Kind::Trade, 1, 1));
}

impl Kind {
    pub(crate) fn part(self) -> Part {
        match self {
            Self::Stat | Self::Option => Part::Modifiers,
            Self::Policy => Part::Policies,
            Self::BuildingType | Self::UpgradeType | Self::ParkType | Self::LaneType => Part::Types,
            Self::District => Part::Districts,
            Self::Node => Part::Nodes,
            Self::Building => Part::Buildings,
            Self::Upgrade => Part::Upgrades,
            Self::Park => Part::Parks,
            Self::Road => Part::Roads,
            Self::Household => Part::Households,
            Self::Citizen => Part::Citizens,
            Self::Request => Part::Requests,
            Self::Depot => Part::Depots,
            Self::Crew => Part::Crews,
            Self::Service => Part::Services,
            Self::Trade | Self::CallType => Part::Trades,
            Self::Column => Part::Columns,
            Self::Rule => Part::Rules,
        }
    }

    pub(crate) const fn is_definition(self) -> bool {
        self as u8 <= Self::LaneType as u8
            || matches!(
                self,
                Self::Service | Self::Trade | Self::Column | Self::Rule | Self::CallType
            )
    }

    /// The most that a city holds, and what to call them when there are too many.
    pub(crate) const fn limit(self) -> (u32, &'static str) {
        match self {
            Self::Stat => (limits::DEFINITIONS, "stats"),
            Self::Option => (limits::DEFINITIONS, "options"),
            Self::Policy => (limits::DEFINITIONS, "policies"),
            Self::Service => (limits::DEFINITIONS, "services"),
            Self::Trade => (limits::DEFINITIONS, "trades"),
            Self::Rule => (limits::DEFINITIONS, "rules"),
            Self::BuildingType
            | Self::UpgradeType
            | Self::ParkType
            | Self::LaneType
            | Self::CallType => (limits::DEFINITIONS, "types of one kind"),
            Self::Column => (limits::COLUMNS, "columns"),
            Self::District => (limits::DISTRICTS, "districts"),
            // Each road, park and building has at most one, so that a tick can always open a request.
            Self::Request => (3 * limits::THINGS + limits::CALLS, "requests"),
            _ => (limits::THINGS, "things of one kind"),
        }
    }
}

/// A part of a city's state that has a hash of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// The seed, the tick, the settings and the totals.
    City,
    /// Stats and options, with the modifiers in force.
    Modifiers,
    /// Policies.
    Policies,
    /// The types of building, upgrade, park and lane, and the names of definitions.
    Types,
    /// Districts.
    Districts,
    /// Nodes.
    Nodes,
    /// Upgrades.
    Upgrades,
    /// Buildings.
    Buildings,
    /// Parks.
    Parks,
    /// Roads, with their lanes.
    Roads,
    /// Citizens, and who of them seeks a partner.
    Citizens,
    /// Households.
    Households,
    /// Depots.
    Depots,
    /// Crews.
    Crews,
    /// Requests.
    Requests,
    /// The work that the coverage system has ahead of it.
    Searches,
    /// Services, and what each park and building has spread of them.
    Services,
    /// Trades, and the types of call with their totals.
    Trades,
    /// The game's own columns. A cell of the city's belongs to `City`.
    Columns,
    /// The ids that things had before an undo brought them back.
    Successors,
    /// Rules.
    Rules,
}

impl Part {
    /// Every part.
    pub const ALL: &[Self] = &[
        Self::City,
        Self::Modifiers,
        Self::Policies,
        Self::Types,
        Self::Districts,
        Self::Nodes,
        Self::Upgrades,
        Self::Buildings,
        Self::Parks,
        Self::Roads,
        Self::Citizens,
        Self::Households,
        Self::Depots,
        Self::Crews,
        Self::Requests,
        Self::Searches,
        Self::Services,
        Self::Trades,
        Self::Columns,
        Self::Successors,
        Self::Rules,
    ];
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&alloc::format!("{self:?}").to_ascii_lowercase())
    }
}
