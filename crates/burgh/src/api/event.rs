use serde::{Deserialize, Serialize};

use crate::{CitizenId, DistrictId, HouseholdId, Id, ParkId, RequestId};

/// Something that happened. Choose the kinds with [`City::subscribe`](crate::City::subscribe).
///
/// Events come in the order in which they happened; within one firing of the five core systems,
/// that is the order of the things' ids. An event from a command has the tick that runs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// A park or road asked for work.
    RequestOpened {
        /// When.
        tick: u64,
        /// The request.
        request: RequestId,
        /// The park or road.
        target: Id,
        /// The target's priority then.
        priority: i32,
    },
    /// A request was closed, or its target removed. Its id is stale from now on.
    RequestClosed {
        /// When.
        tick: u64,
        /// The request.
        request: RequestId,
        /// The park or road.
        target: Id,
    },
    /// No crew can reach a request. It stays open, and is tried again now and then.
    RequestUnreachable {
        /// When.
        tick: u64,
        /// The request.
        request: RequestId,
        /// The park or road.
        target: Id,
    },
    /// A citizen began to look for a partner.
    SeekerAdded {
        /// When.
        tick: u64,
        /// The citizen.
        citizen: CitizenId,
    },
    /// A household's money was topped up.
    SupportPaid {
        /// When.
        tick: u64,
        /// The household.
        household: HouseholdId,
        /// The money paid; never 0.
        amount: u32,
    },
    /// A park's coverage changed.
    CoverageChanged {
        /// When.
        tick: u64,
        /// The park.
        park: ParkId,
    },
    /// Coverage has been spread along the streets anew, and differs at some node.
    CoverageSpread {
        /// When.
        tick: u64,
    },
    /// A park or road is in another district.
    DistrictChanged {
        /// When.
        tick: u64,
        /// The park or road.
        thing: Id,
        /// Where it is now.
        district: Option<DistrictId>,
    },
    /// A refresh changed a modifier or an option, in the city or in a district.
    ModifiersChanged {
        /// When.
        tick: u64,
    },
    /// Two seekers paired up, and the second's household moved in with the first's.
    CoupleFormed {
        /// When.
        tick: u64,
        /// The one who waited longer.
        first: CitizenId,
        /// The other.
        second: CitizenId,
        /// The household that they share.
        household: HouseholdId,
        /// The household that moved. It is removed, unless it keeps money or goods that did not fit.
        former: HouseholdId,
    },
}

/// The kinds of [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EventKind {
    /// A park or road asked for work.
    RequestOpened,
    /// A request was closed.
    RequestClosed,
    /// No crew can reach a request.
    RequestUnreachable,
    /// A citizen began to look for a partner.
    SeekerAdded,
    /// A household's money was topped up.
    SupportPaid,
    /// A park's coverage changed.
    CoverageChanged,
    /// Coverage at some node changed.
    CoverageSpread,
    /// A park or road is in another district.
    DistrictChanged,
    /// A modifier or an option changed.
    ModifiersChanged,
    /// Two seekers paired up.
    CoupleFormed,
}

impl EventKind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::RequestOpened,
        Self::RequestClosed,
        Self::RequestUnreachable,
        Self::SeekerAdded,
        Self::SupportPaid,
        Self::CoverageChanged,
        Self::CoverageSpread,
        Self::DistrictChanged,
        Self::ModifiersChanged,
        Self::CoupleFormed,
    ];
}

impl Event {
    /// Its kind.
    #[inline]
    pub fn kind(&self) -> EventKind {
        match self {
            Self::RequestOpened { .. } => EventKind::RequestOpened,
            Self::RequestClosed { .. } => EventKind::RequestClosed,
            Self::RequestUnreachable { .. } => EventKind::RequestUnreachable,
            Self::SeekerAdded { .. } => EventKind::SeekerAdded,
            Self::SupportPaid { .. } => EventKind::SupportPaid,
            Self::CoverageChanged { .. } => EventKind::CoverageChanged,
            Self::CoverageSpread { .. } => EventKind::CoverageSpread,
            Self::DistrictChanged { .. } => EventKind::DistrictChanged,
            Self::ModifiersChanged { .. } => EventKind::ModifiersChanged,
            Self::CoupleFormed { .. } => EventKind::CoupleFormed,
        }
    }
}
