use serde::{Deserialize, Serialize};

use super::id::*;

/// Something that happened. Choose the kinds with [`City::subscribe`](crate::City::subscribe).
///
/// Events come in the order in which they happened; within one firing of the five core systems,
/// that is the order of the things' ids. An event from a command has the tick that runs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// A road, park or building asked for work, or a call was opened.
    RequestOpened {
        /// When.
        tick: u64,
        /// The request.
        request: RequestId,
        /// The road, park or building, or the place of the call.
        target: Id,
        /// The target's priority then.
        priority: i32,
    },
    /// A request was closed, or its target was removed or given up. Its id is stale from now on.
    RequestClosed {
        /// When.
        tick: u64,
        /// The request.
        request: RequestId,
        /// The road, park or building, or the place of the call.
        target: Id,
    },
    /// No crew can reach a request. It stays open, and is served once one can.
    RequestUnreachable {
        /// When.
        tick: u64,
        /// The request.
        request: RequestId,
        /// The road, park or building, or the place of the call.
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
    /// The coverage of some service has changed at some node.
    CoverageSpread {
        /// When.
        tick: u64,
    },
    /// A park, road or node has another district of its own; what follows a node is not announced. Or
    /// one that a depot was kept to has been removed, and it serves the default district in its place.
    DistrictChanged {
        /// When.
        tick: u64,
        /// The park, road, node or depot.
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
    /// A thing or a definition was removed, by the host or in a cascade. Requests have
    /// `RequestClosed` instead.
    #[non_exhaustive]
    Removed {
        /// When.
        tick: u64,
        /// Its id, which is stale from now on.
        thing: Id,
    },
    /// A building, park, household or depot stands at another node, or at none.
    #[non_exhaustive]
    NodeChanged {
        /// When.
        tick: u64,
        /// The thing.
        thing: Id,
        /// Where it stands now.
        node: Option<NodeId>,
    },
    /// A road joins other nodes, or none.
    #[non_exhaustive]
    StreetChanged {
        /// When.
        tick: u64,
        /// The road.
        road: RoadId,
    },
    /// All members of one household moved in with another, by command or as a couple.
    #[non_exhaustive]
    HouseholdsMerged {
        /// When.
        tick: u64,
        /// The household that they share.
        household: HouseholdId,
        /// The household that moved.
        former: HouseholdId,
    },
    /// A crew was hired, went to another depot, or became spare.
    #[non_exhaustive]
    CrewAssigned {
        /// When.
        tick: u64,
        /// The crew.
        crew: CrewId,
        /// Its depot now.
        depot: Option<DepotId>,
    },
    /// A policy's time ran out.
    #[non_exhaustive]
    PolicyExpired {
        /// When.
        tick: u64,
        /// The policy.
        policy: PolicyId,
        /// The district in which it was on; none for the whole city.
        district: Option<DistrictId>,
    },
    /// A definition was retired, and what used it now uses another: `Removed` follows. Or an undo has made
    /// anew a thing that was removed.
    #[non_exhaustive]
    Replaced {
        /// When.
        tick: u64,
        /// The one that is gone.
        thing: Id,
        /// The one in its place.
        replacement: Id,
    },
    /// A citizen left the list of seekers without being taken or removed: they were paired, or
    /// may no longer seek.
    #[non_exhaustive]
    SeekerDropped {
        /// When.
        tick: u64,
        /// The citizen.
        citizen: CitizenId,
    },
    /// A built-in crew has a call as its job. If it is diverted or cut off, another may be sent.
    #[non_exhaustive]
    CrewSent {
        /// When.
        tick: u64,
        /// The call.
        request: RequestId,
        /// The crew.
        crew: CrewId,
    },
    /// A crew has begun its work at a call.
    #[non_exhaustive]
    CrewArrived {
        /// When.
        tick: u64,
        /// The call.
        request: RequestId,
        /// The crew, unless it is the host's.
        by: Option<CrewId>,
    },
    /// A call's deadline has passed, and no crew has arrived. It stays open.
    #[non_exhaustive]
    CallMissed {
        /// When.
        tick: u64,
        /// The call.
        request: RequestId,
        /// The node or thing that it was opened at.
        target: Id,
        /// Its type.
        call_type: CallTypeId,
    },
    /// A call's work is done. `RequestClosed` follows.
    #[non_exhaustive]
    CallDone {
        /// When.
        tick: u64,
        /// The call.
        request: RequestId,
        /// The node or thing that it was opened at.
        target: Id,
        /// Its type.
        call_type: CallTypeId,
    },
    /// A call was cancelled, by the host or since its place is gone. `RequestClosed` follows.
    #[non_exhaustive]
    CallCancelled {
        /// When.
        tick: u64,
        /// The call.
        request: RequestId,
        /// The node or thing that it was opened at.
        target: Id,
        /// Its type.
        call_type: CallTypeId,
    },
}

/// The kinds of [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EventKind {
    /// A road, park or building asked for work, or a call was opened.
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
    /// A park, road or node has another district of its own.
    DistrictChanged,
    /// A modifier or an option changed.
    ModifiersChanged,
    /// Two seekers paired up.
    CoupleFormed,
    /// A thing or a definition was removed.
    Removed,
    /// A building, park, household or depot stands at another node, or at none.
    NodeChanged,
    /// A road joins other nodes, or none.
    StreetChanged,
    /// One household moved in with another.
    HouseholdsMerged,
    /// A crew was hired, went to another depot, or became spare.
    CrewAssigned,
    /// A policy's time ran out.
    PolicyExpired,
    /// A definition was retired in favour of another, or an undo brought a thing back.
    Replaced,
    /// A citizen may no longer seek a partner.
    SeekerDropped,
    /// A crew was sent to a call.
    CrewSent,
    /// A crew arrived at a call.
    CrewArrived,
    /// A call's deadline passed.
    CallMissed,
    /// A call is done.
    CallDone,
    /// A call was cancelled.
    CallCancelled,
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
        Self::Removed,
        Self::NodeChanged,
        Self::StreetChanged,
        Self::HouseholdsMerged,
        Self::CrewAssigned,
        Self::PolicyExpired,
        Self::Replaced,
        Self::SeekerDropped,
        Self::CrewSent,
        Self::CrewArrived,
        Self::CallMissed,
        Self::CallDone,
        Self::CallCancelled,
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
            Self::Removed { .. } => EventKind::Removed,
            Self::NodeChanged { .. } => EventKind::NodeChanged,
            Self::StreetChanged { .. } => EventKind::StreetChanged,
            Self::HouseholdsMerged { .. } => EventKind::HouseholdsMerged,
            Self::CrewAssigned { .. } => EventKind::CrewAssigned,
            Self::PolicyExpired { .. } => EventKind::PolicyExpired,
            Self::Replaced { .. } => EventKind::Replaced,
            Self::SeekerDropped { .. } => EventKind::SeekerDropped,
            Self::CrewSent { .. } => EventKind::CrewSent,
            Self::CrewArrived { .. } => EventKind::CrewArrived,
            Self::CallMissed { .. } => EventKind::CallMissed,
            Self::CallDone { .. } => EventKind::CallDone,
            Self::CallCancelled { .. } => EventKind::CallCancelled,
        }
    }
}
