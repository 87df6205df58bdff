//! What there is to ask about.

use burgh::{City, Id, Kind};

/// From one table come the list and the match, and the lints see to it that the match is whole.
macro_rules! kinds {
    ($($kind:ident: $list:ident,)*) => {
        /// Every kind of thing, with those that people ask about most first.
        pub const KINDS: &[Kind] = &[$(Kind::$kind),*];

        /// The things of one kind, by id.
        pub fn things_of(city: &City, kind: Kind) -> Box<dyn Iterator<Item = Id> + '_> {
            match kind {
                $(Kind::$kind => Box::new(city.$list().map(Id::from)),)*
                _ => Box::new(std::iter::empty()),
            }
        }
    };
}

kinds! {
    Road: roads,
    Park: parks,
    Building: buildings,
    Depot: depots,
    Crew: crews,
    Request: requests,
    Household: households,
    Citizen: citizens,
    Node: nodes,
    District: districts,
    Policy: policies,
    Service: services,
    Trade: trades,
    Stat: stats,
    Option: options,
    Upgrade: upgrades,
    BuildingType: building_types,
    UpgradeType: upgrade_types,
    ParkType: park_types,
    LaneType: lane_types,
}
