//! Every way to change a city. One line here gives the `Command` variant, the `City` method, and
//! the function in each binding.

use alloc::borrow::ToOwned;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::systems::{
    buildings, catalog, citizens, depots, districts, households, lanes, network, parks, requests,
    roads, seekers, settings, things,
};
use crate::*;

/// What a [`Command`] gave back.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// Nothing.
    Done,
    /// The id of the thing that it defined or added.
    Added(Id),
    /// The seekers that it took.
    Seekers(Vec<Seeker>),
}

trait IntoOutcome {
    fn into_outcome(self) -> Outcome;
}

impl IntoOutcome for () {
    fn into_outcome(self) -> Outcome {
        Outcome::Done
    }
}

impl<K: crate::store::Key> IntoOutcome for K {
    fn into_outcome(self) -> Outcome {
        Outcome::Added(self.into())
    }
}

impl IntoOutcome for Vec<Seeker> {
    fn into_outcome(self) -> Outcome {
        Outcome::Seekers(self)
    }
}

/// `Variant = fn method[any_id](by value; by reference => as owned) -> Output => handler;`
macro_rules! commands {
    ($(
        $(#[$doc:meta])*
        $variant:ident = fn $method:ident $([$thing:ident])?
            ($($arg:ident: $type:ty),* $(; $lent:ident: &$borrowed:ty => $owned:ty)?)
            -> $output:ty => $handler:path;
    )*) => {
        /// A change to a city as plain data, to send, log or replay. Each variant has a method of
        /// [`City`] with the same name and arguments.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Command {
            $(
                $(#[$doc])*
                $variant {
                    $(#[doc = "As in the method."] $thing: Id,)?
                    $(#[doc = "As in the method."] $arg: $type,)*
                    $(#[doc = "As in the method."] $lent: $owned,)?
                },
            )*
        }

        /// # Commands
        ///
        /// Each is checked when it is given. On an [`Error`], nothing has changed.
        impl City {
            /// Carries out a command that is given as data.
            pub fn apply(&mut self, command: Command) -> Result<Outcome, Error> {
                match command {
                    $(Command::$variant { $($thing,)? $($arg,)* $($lent,)? } => {
                        self.$method($($thing,)? $($arg,)* $(&$lent,)?).map(IntoOutcome::into_outcome)
                    })*
                }
            }

            $(
                $(#[$doc])*
                pub fn $method(
                    &mut self,
                    $($thing: impl Into<Id>,)?
                    $($arg: $type,)*
                    $($lent: &$borrowed,)?
                ) -> Result<$output, Error> {
                    $(let $thing = $thing.into();)?
                    let recorded = self.recording.is_some().then(|| Command::$variant {
                        $($thing,)?
                        $($arg: $arg.clone(),)*
                        $($lent: $lent.to_owned(),)?
                    });
                    let output = $handler(self, $($thing,)? $($arg,)* $($lent,)?)?;
                    if let (Some(command), Some(replay)) = (recorded, &mut self.recording) {
                        replay.note(self.tick, command);
                    }
                    Ok(output)
                }
            )*
        }
    };
}

// Replays hold a command by its place in this list: add at the end.
commands! {
    /// Replaces all settings.
    SetSettings = fn set_settings(settings: Settings) -> () => settings::set;

    /// Names a new stat. Four are there from the start: `park_entertainment`, `wear_rate`,
    /// `park_decay` and `repair_rate`.
    DefineStat = fn define_stat(; name: &str => String) -> StatId => catalog::define_stat;
    /// Names a new option: a switch that policies turn on and the host reads.
    DefineOption = fn define_option(; name: &str => String) -> OptionId => catalog::define_option;
    /// Defines a policy.
    DefinePolicy = fn define_policy(policy: PolicyDef) -> PolicyId => catalog::define_policy;
    /// Defines a type of building.
    DefineBuildingType = fn define_building_type(building_type: BuildingTypeDef) -> BuildingTypeId => catalog::define_building_type;
    /// Defines a type of upgrade.
    DefineUpgradeType = fn define_upgrade_type(upgrade_type: UpgradeTypeDef) -> UpgradeTypeId => catalog::define_upgrade_type;
    /// Defines a type of park.
    DefineParkType = fn define_park_type(park_type: ParkTypeDef) -> ParkTypeId => catalog::define_park_type;
    /// Defines a type of lane.
    DefineLaneType = fn define_lane_type(lane_type: LaneTypeDef) -> LaneTypeId => catalog::define_lane_type;

    /// Switches a policy on or off for the whole city. Like every change to modifiers, it shows at
    /// their next refresh, within 256 ticks.
    SetPolicyActive = fn set_policy_active(policy: PolicyId, active: bool) -> () => catalog::set_policy_active;
    /// Moves a policy's slider.
    SetSlider = fn set_slider(policy: PolicyId, value: f64) -> () => catalog::set_slider;
    /// Adds a district, with no policies.
    AddDistrict = fn add_district() -> DistrictId => districts::add;
    /// Switches a policy on or off in one district, on top of the city's. With no `slider` value of
    /// its own, it follows the city's slider.
    SetDistrictPolicy = fn set_district_policy(district: DistrictId, policy: PolicyId, active: bool, slider: Option<f64>) -> () => districts::set_policy;

    /// Makes a building, upgrade, park, road, household, citizen or depot live: confirms a preview,
    /// or rebuilds a ruin.
    Confirm = fn confirm[thing]() -> () => things::confirm;
    /// Makes a ruin of a building, upgrade, park, road, household, citizen or depot. A preview
    /// cannot be destroyed.
    Destroy = fn destroy[thing]() -> () => things::destroy;
    /// Removes a thing, with its upgrades or members, and closes its request. What stood at a node
    /// is left off the network, what was in a district has none, and a depot's crews become spare.
    /// Definitions, the default district and a crew in service cannot be removed.
    Remove = fn remove[thing]() -> () => things::remove;
    /// Puts a building, park, household or depot at a node, or takes it off the network.
    SetNode = fn set_node[thing](node: Option<NodeId>) -> () => things::set_node;
    /// Puts a park or road in a district, or in none.
    SetDistrict = fn set_district[thing](district: Option<DistrictId>) -> () => things::set_district;
    /// Sets whether a park or road asks for work. A request that is open stays so.
    SetMaintained = fn set_maintained[thing](maintained: bool) -> () => things::set_maintained;
    /// Sets the factors whose product is a building's or a depot's efficiency.
    SetEfficiency = fn set_efficiency[thing](; factors: &[f64] => Vec<f64>) -> () => things::set_efficiency;

    /// Adds a node of the street network. Positions are in metres, kept to the centimetre.
    AddNode = fn add_node(x: f64, y: f64) -> NodeId => network::add_node;
    /// Moves a node. Its roads' lengths follow, unless they were given.
    MoveNode = fn move_node(node: NodeId, x: f64, y: f64) -> () => network::move_node;
    /// Joins two nodes with a road, or takes the road off the network.
    SetStreet = fn set_street(road: RoadId, street: Option<Street>) -> () => network::set_street;

    /// Adds a building.
    AddBuilding = fn add_building(building: BuildingDef) -> BuildingId => buildings::add;
    /// Gives a building another type. Its upgrades must fit that one too.
    SetBuildingType = fn set_building_type(building: BuildingId, building_type: BuildingTypeId) -> () => buildings::set_type;
    /// Sets whether a building gives its full effects whatever its efficiency.
    SetSignature = fn set_signature(building: BuildingId, signature: bool) -> () => buildings::set_signature;
    /// Installs an upgrade. One that changes a stat in another mode than the building or its other
    /// upgrades is refused, active or not.
    AddUpgrade = fn add_upgrade(building: BuildingId, upgrade: UpgradeDef) -> UpgradeId => buildings::add_upgrade;
    /// Switches an upgrade on or off.
    SetUpgradeActive = fn set_upgrade_active(upgrade: UpgradeId, active: bool) -> () => buildings::set_upgrade_active;

    /// Adds a park.
    AddPark = fn add_park(park: ParkDef) -> ParkId => parks::add;
    /// Gives a park another type. It keeps as much of its maintenance as the new pool holds.
    SetParkType = fn set_park_type(park: ParkId, park_type: ParkTypeId) -> () => parks::set_type;
    /// Sets a park's renters.
    SetRenters = fn set_renters(park: ParkId, renters: u32) -> () => parks::set_renters;
    /// Sets a park's maintenance, up to its pool.
    SetMaintenance = fn set_maintenance(park: ParkId, maintenance: u32) -> () => parks::set_maintenance;

    /// Adds a road.
    AddRoad = fn add_road(road: RoadDef) -> RoadId => roads::add;
    /// Sets whether a road came with the map, and so never wears.
    SetNative = fn set_native(road: RoadId, native: bool) -> () => roads::set_native;
    /// Adds a lane after a road's others.
    AddLane = fn add_lane(road: RoadId, lane: LaneDef) -> () => lanes::add;
    /// Replaces lane number `index` of a road: changes its type, wear or span, confirms it or
    /// destroys it.
    SetLane = fn set_lane(road: RoadId, index: u32, lane: LaneDef) -> () => lanes::set;
    /// Removes lane number `index` of a road. The lanes after it move down by one.
    RemoveLane = fn remove_lane(road: RoadId, index: u32) -> () => lanes::remove;
    /// Wears lanes by the vehicles that passed. Previews are left as they are.
    AddTraffic = fn add_traffic(; traffic: &[Traffic] => Vec<Traffic>) -> () => lanes::add_traffic;

    /// Adds a household with no members.
    AddHousehold = fn add_household(household: HouseholdDef) -> HouseholdId => households::add;
    /// Sets why a household is in the city.
    SetHouseholdKind = fn set_household_kind(household: HouseholdId, kind: HouseholdKind) -> () => households::set_kind;
    /// Sets whether a household has arrived.
    SetMovedIn = fn set_moved_in(household: HouseholdId, moved_in: bool) -> () => households::set_moved_in;
    /// Sets the worth of a household's goods.
    SetGoods = fn set_goods(household: HouseholdId, goods: i32) -> () => households::set_goods;
    /// Sets the money of any number of households.
    SetMoney = fn set_money(; money: &[Money] => Vec<Money>) -> () => households::set_money;
    /// Adds to the money of any number of households, stopping at the limits of `i32`.
    AddMoney = fn add_money(; money: &[Money] => Vec<Money>) -> () => households::add_money;
    /// Moves all members, money and goods of `former` into `household`, and removes it. Money or
    /// goods that do not fit stay behind in `former`, which is then kept.
    MergeHouseholds = fn merge_households(household: HouseholdId, former: HouseholdId) -> () => households::merge;

    /// Adds a citizen after a household's other members.
    AddCitizen = fn add_citizen(household: HouseholdId, citizen: CitizenDef) -> CitizenId => citizens::add;
    /// Sets a citizen's age.
    SetAge = fn set_age(citizen: CitizenId, age: Age) -> () => citizens::set_age;
    /// Sets whether a citizen is dead.
    SetDead = fn set_dead(citizen: CitizenId, dead: bool) -> () => citizens::set_dead;
    /// Moves a citizen to another household.
    MoveCitizen = fn move_citizen(citizen: CitizenId, household: HouseholdId) -> () => citizens::move_to;
    /// Takes up to `most` seekers off the list, longest-waiting first. One who stays single may
    /// start to look again.
    TakeSeekers = fn take_seekers(most: u32) -> Vec<Seeker> => seekers::take;
    /// Takes one seeker off the list.
    TakeSeeker = fn take_seeker(citizen: CitizenId) -> () => seekers::take_one;

    /// Takes a request in hand. Its dispatch index moves on, so earlier claims lapse, and the
    /// built-in crews leave it alone.
    Dispatch = fn dispatch(request: RequestId) -> () => requests::dispatch;
    /// Hands a request back, to wait again. Its claims lapse.
    ReleaseRequest = fn release_request(request: RequestId) -> () => requests::release;
    /// Lets a request cover a road on its way, so that the road opens no request of its own.
    ClaimRoad = fn claim_road(request: RequestId, road: RoadId) -> () => requests::claim;
    /// Takes `amount` of wear off each lane of a road, or gives a park that much maintenance, to
    /// the nearest point. With no amount, repairs it whole. It closes no request.
    Repair = fn repair[target](amount: Option<f64>) -> () => things::repair;
    /// Closes a request. A target that still needs work asks again at its next visit.
    CloseRequest = fn close_request(request: RequestId) -> () => requests::close;

    /// Adds a depot. It takes on spare crews before it hires new ones.
    AddDepot = fn add_depot(depot: DepotDef) -> DepotId => depots::add;
    /// Sets a depot's crews at efficiency 1. Those too many become spare once they are home.
    SetCrews = fn set_crews(depot: DepotId, crews: u32) -> () => depots::set_crews;
    /// Sets what a depot's crews work on.
    SetServices = fn set_services(depot: DepotId, roads: bool, parks: bool) -> () => depots::set_services;
}
