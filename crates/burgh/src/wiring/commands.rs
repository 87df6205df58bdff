//! Every way to change a city. One row here gives the `Command` variant, its wire form, the `City`
//! method, and the function in each binding.

use alloc::string::String;
use alloc::vec::Vec;

use super::declare_commands::{IntoOutcome, Outcome, commands};
use super::{
    buildings, calls, catch_up, columns, crews, definitions, districts, entrances, junctions,
    parks, people, reinstate, retire, roads, settings, streets, things,
};
use crate::api::changes::*;
use crate::api::columns::*;
use crate::api::content::*;
use crate::api::encoding::Reader;
use crate::api::error::Error;
use crate::api::id::*;
use crate::api::load_error::LoadError;
use crate::api::number;
use crate::api::services::{RuleDef, ServiceDef};
use crate::api::settings::Settings;
use crate::api::ties::Ties;
use crate::api::wire::{FromWire, ToWire};
use crate::api::words::*;
use crate::api::{assets::*, calls::*, people::*, places::*, trades::*, upkeep::*};
use crate::city::City;

// Files hold a command by its number, which is never used again. Those under 100 are the migrations'.
commands! {
    /// Replaces all settings.
    100: SetSettings = pub fn set_settings(settings: Settings) -> ()
        => |city| settings::set(city, settings);

    /// Names a new stat. Four are there from the start: `park_entertainment`, `wear_rate`,
    /// `park_decay` and `repair_rate`.
    101: DefineStat = pub fn define_stat(; name: &str => String) -> StatId
        => |city| city.policies.define_stat(name);
    /// Names a new option: a switch that policies turn on and the host reads.
    102: DefineOption = pub fn define_option(; name: &str => String) -> OptionId
        => |city| city.policies.define_option(name);
    /// Defines a policy.
    103: DefinePolicy = pub fn define_policy(policy: PolicyDef) -> PolicyId
        => |city| definitions::define_policy(city, policy);
    /// Defines a type of building.
    104: DefineBuildingType = pub fn define_building_type(building_type: BuildingTypeDef) -> BuildingTypeId
        => |city| definitions::define_building_type(city, building_type);
    /// Defines a type of upgrade.
    105: DefineUpgradeType = pub fn define_upgrade_type(upgrade_type: UpgradeTypeDef) -> UpgradeTypeId
        => |city| definitions::define_upgrade_type(city, upgrade_type);
    /// Defines a type of park.
    106: DefineParkType = pub fn define_park_type(park_type: ParkTypeDef) -> ParkTypeId
        => |city| definitions::define_park_type(city, park_type);
    /// Defines a type of lane.
    107: DefineLaneType = pub fn define_lane_type(lane_type: LaneTypeDef) -> LaneTypeId
        => |city| definitions::define_lane_type(city, lane_type);

    /// Switches a policy on or off or moves its slider, in the whole city or in one district. Like every
    /// change to modifiers, it shows at their next refresh, within 256 ticks.
    108: SetPolicy = pub fn set_policy(policy: PolicyId, change: PolicySwitch) -> ()
        => |city| definitions::set_policy(city, policy, change);
    /// Adds a district, with no policies.
    110: AddDistrict = pub fn add_district() -> DistrictId
        => districts::add;

    /// Makes a building, upgrade, park, road, household, citizen or depot live: confirms a preview,
    /// or rebuilds a ruin.
    112: Confirm = pub fn confirm[thing]() -> ()
        => |city| things::set_status(city, thing, Status::Live);
    /// Makes a ruin of a building, upgrade, park, road, household, citizen or depot. A preview
    /// cannot be destroyed.
    113: Destroy = pub fn destroy[thing]() -> ()
        => |city| things::set_status(city, thing, Status::Destroyed);
    /// Removes a thing, with its upgrades or members, closes its request and cancels the calls at it.
    /// What stood at a node is left off the network, what was in a district has none, and a depot's crews become spare.
    /// The default district and a crew in service cannot be removed, and definitions are retired.
    114: Remove = pub fn remove[thing]() -> ()
        => |city| things::remove(city, thing);
    /// Puts a building, park, household or depot at a node, where its calls follow, or takes it off the
    /// network, which cancels them.
    115: SetNode = pub fn set_node[thing](node: Option<NodeId>) -> ()
        => |city| things::set_node(city, thing, node);
    /// Gives a node, park or road a district of its own, or none. All else is in its node's.
    116: SetDistrict = pub fn set_district[thing](district: Option<DistrictId>) -> ()
        => |city| districts::assign(city, thing, district);
    /// Sets whether a park, road or building asks for work. Giving one up closes its request, and
    /// frees any crew that is on its way there or at work on it.
    117: SetMaintained = pub fn set_maintained[thing](maintained: bool) -> ()
        => |city| things::set_maintained(city, thing, maintained);
    /// Sets the factors whose product is a building's or a depot's efficiency.
    118: SetEfficiency = pub fn set_efficiency[thing](; factors: &[f64] => Vec<f64>) -> ()
        => |city| things::set_efficiency(city, thing, factors);

    /// Adds a node of the street network. Positions are in metres, kept to the centimetre.
    119: AddNode = pub fn add_node(x: f64, y: f64) -> NodeId
        => |city| streets::add_node(city, x, y);
    /// Moves a node. Its roads' lengths follow, unless they were given.
    120: MoveNode = pub fn move_node(node: NodeId, x: f64, y: f64) -> ()
        => |city| streets::move_node(city, node, x, y);
    /// Joins two nodes with a road, or takes the road off the network.
    121: SetStreet = pub fn set_street(road: RoadId, street: Option<Street>) -> ()
        => |city| streets::set_street(city, road, street);

    /// Adds a building.
    122: AddBuilding = pub fn add_building(building: BuildingDef) -> BuildingId
        => |city| buildings::add(city, building);
    /// Gives a building another type. Its upgrades must fit that one too.
    123: SetBuildingType = pub fn set_building_type(building: BuildingId, building_type: BuildingTypeId) -> ()
        => |city| buildings::set_type(city, building, building_type);
    /// Sets whether a building gives its full effects whatever its efficiency.
    124: SetSignature = pub fn set_signature(building: BuildingId, signature: bool) -> ()
        => |city| buildings::change(city, building, |it| it.signature = signature);
    /// Installs an upgrade. One that changes a stat in another mode than the building or its other
    /// upgrades is refused, active or not.
    125: AddUpgrade = pub fn add_upgrade(building: BuildingId, upgrade: UpgradeDef) -> UpgradeId
        => |city| city.assets.buildings.add_upgrade(&city.policies.catalog, building, upgrade);
    /// Switches an upgrade on or off.
    126: SetUpgradeActive = pub fn set_upgrade_active(upgrade: UpgradeId, active: bool) -> ()
        => |city| buildings::change_upgrade(city, upgrade, |it| it.active = active);

    /// Adds a park.
    127: AddPark = pub fn add_park(park: ParkDef) -> ParkId
        => |city| parks::add(city, park);
    /// Gives a park another type. It keeps as much of its maintenance as the new pool holds.
    128: SetParkType = pub fn set_park_type(park: ParkId, park_type: ParkTypeId) -> ()
        => |city| parks::set_type(city, park, park_type);
    /// Sets a park's renters.
    129: SetRenters = pub fn set_renters(park: ParkId, renters: u32) -> ()
        => |city| parks::change_in_place(city, park, |it| it.renters = renters);
    /// Sets the maintenance of a park, or of a building whose type has an upkeep, up to its pool.
    130: SetMaintenance = pub fn set_maintenance[thing](maintenance: u32) -> ()
        => |city| things::set_maintenance(city, thing, maintenance);

    /// Adds a road.
    131: AddRoad = pub fn add_road(road: RoadDef) -> RoadId
        => |city| roads::add(city, road);
    /// Sets whether a road came with the map, and so never wears. That closes its request.
    132: SetNative = pub fn set_native(road: RoadId, native: bool) -> ()
        => |city| roads::set_native(city, road, native);
    /// Adds a lane after a road's others.
    133: AddLane = pub fn add_lane(road: RoadId, lane: LaneDef) -> ()
        => |city| roads::insert_lane(city, road, None, lane);
    /// Replaces lane number `index` of a road: changes its type, wear or span, confirms it or
    /// destroys it.
    134: SetLane = pub fn set_lane(road: RoadId, index: u32, lane: LaneDef) -> ()
        => |city| roads::set_lane(city, road, index, lane, None);
    /// Removes lane number `index` of a road. The lanes after it move down by one.
    135: RemoveLane = pub fn remove_lane(road: RoadId, index: u32) -> ()
        => |city| roads::remove_lane(city, road, index);
    /// Wears lanes by the vehicles that passed. Previews are left as they are.
    136: AddTraffic = pub fn add_traffic(; traffic: &[Traffic] => Vec<Traffic>) -> ()
        => |city| roads::add_traffic(city, traffic);

    /// Adds a household with no members.
    137: AddHousehold = pub fn add_household(household: HouseholdDef) -> HouseholdId
        => |city| city.people.add_household(household, city.network.nodes.find_if_given(household.node)?);
    /// Sets why a household is in the city.
    138: SetHouseholdKind = pub fn set_household_kind(household: HouseholdId, kind: HouseholdKind) -> ()
        => |city| city.registry().change_household(household, |it| it.kind = kind);
    /// Sets whether a household has arrived.
    139: SetMovedIn = pub fn set_moved_in(household: HouseholdId, moved_in: bool) -> ()
        => |city| city.registry().change_household(household, |it| it.moved_in = moved_in);
    /// Sets the worth of a household's goods.
    140: SetGoods = pub fn set_goods(household: HouseholdId, goods: i32) -> ()
        => |city| city.registry().change_household(household, |it| it.goods = goods);
    /// Sets the money of any number of households.
    141: SetMoney = pub fn set_money(; money: &[Money] => Vec<Money>) -> ()
        => |city| city.people.write_money(money, |_, amount| amount);
    /// Adds to the money of any number of households, stopping at the limits of `i32`.
    142: AddMoney = pub fn add_money(; money: &[Money] => Vec<Money>) -> ()
        => |city| city.people.write_money(money, i32::saturating_add);
    /// Moves all members, money and goods of `former` into `household`, and removes it. Money or
    /// goods that do not fit stay behind in `former`, which is then kept. A `household` with no
    /// node takes that of `former`.
    143: MergeHouseholds = pub fn merge_households(household: HouseholdId, former: HouseholdId) -> ()
        => |city| people::merge(city, household, former);

    /// Adds a citizen after a household's other members.
    144: AddCitizen = pub fn add_citizen(household: HouseholdId, citizen: CitizenDef) -> CitizenId
        => |city| city.registry().add_citizen(household, citizen);
    /// Sets a citizen's age.
    145: SetAge = pub fn set_age(citizen: CitizenId, age: Age) -> ()
        => |city| city.registry().change_citizen(citizen, |it| it.age = age);
    /// Sets whether a citizen is dead.
    146: SetDead = pub fn set_dead(citizen: CitizenId, dead: bool) -> ()
        => |city| city.registry().change_citizen(citizen, |it| it.dead = dead);
    /// Moves a citizen to another household.
    147: MoveCitizen = pub fn move_citizen(citizen: CitizenId, household: HouseholdId) -> ()
        => |city| city.registry().move_citizen(citizen, household);
    /// Takes seekers off the list, longest-waiting first. One who stays single may start to look again.
    148: TakeSeekers = pub fn take_seekers(query: SeekerQuery) -> Vec<Seeker>
        => |city| people::take_seekers(city, query);

    /// Takes a request in hand. Its dispatch index moves on, so earlier claims lapse, and the
    /// built-in crews leave it alone.
    150: Dispatch = pub fn dispatch(request: RequestId) -> ()
        => |city| crews::dispatch(city, request);
    /// Hands a request back, to wait again. Its claims lapse.
    151: ReleaseRequest = pub fn release_request(request: RequestId) -> ()
        => |city| crews::release(city, request);
    /// Lets a request cover a road on its way, so that the road opens no request of its own.
    152: ClaimRoad = pub fn claim_road(request: RequestId, road: RoadId) -> ()
        => |city| crews::claim(city, request, road);
    /// Takes `amount` of wear off each lane of a road, or gives a park or building that much
    /// maintenance, to the nearest point. With no amount, repairs it whole. It closes no request.
    /// The target of an open call is accepted too, and stays as it is if it does not decay.
    153: Repair = pub fn repair[target](amount: Option<f64>) -> ()
        => |city| things::repair(city, target, amount);
    /// Closes a request. A target that still needs work asks again at its next visit. A call is done.
    154: CloseRequest = pub fn close_request(request: RequestId) -> ()
        => |city| crews::close(city, request);

    /// Adds a depot. It takes on spare crews before it hires new ones.
    155: AddDepot = pub fn add_depot(depot: DepotDef) -> DepotId
        => |city| crews::add_depot(city, depot);
    /// Sets a depot's crews at efficiency 1. Those too many become spare once they are home.
    156: SetCrews = pub fn set_crews(depot: DepotId, crews: u32) -> ()
        => |city| crews::set_crews(city, depot, crews);
    /// What a replay of an earlier release may hold in place of `SetDepotTrades`. It has no method.
    #[doc(hidden)]
    157: SetBuiltInTrades = pub(crate) fn set_built_in_trades(depot: DepotId, roads: bool, parks: bool) -> ()
        => |city| crews::set_built_in_trades(city, depot, [roads, parks]);

    /// Defines a service, which buildings give to the doors around them. `parks` is there from the start.
    158: DefineService = pub fn define_service(service: ServiceDef) -> ServiceId
        => |city| definitions::define_service(city, service);
    /// Defines a trade, which depots serve. `roads` and `parks` are there from the start.
    159: DefineTrade = pub fn define_trade(trade: TradeDef) -> TradeId
        => |city| definitions::define_trade(city, trade);
    /// Names a definition or a district, or renames it. No two of one kind have the same name.
    160: SetName = pub fn set_name[definition](; name: &str => String) -> ()
        => |city| definitions::set_name(city, definition, name);
    /// Changes definitions in place, all or none. Buildings and their upgrades are checked once all have
    /// changed, so types that only fit together can go in one list. Their events come first.
    161: Redefine = pub fn redefine(; changes: &[Redefinition] => Vec<Redefinition>) -> ()
        => |city| definitions::redefine(city, changes);
    /// Removes definitions, all or none, and frees their slots and names. What used one uses its
    /// replacement, or the replacement of that if it goes too.
    169: Retire = pub fn retire(; retirements: &[Retirement] => Vec<Retirement>) -> ()
        => |city| retire::retire(city, retirements);
    /// Gives an upgrade another type, which must fit its building.
    170: SetUpgradeType = pub fn set_upgrade_type(upgrade: UpgradeId, upgrade_type: UpgradeTypeId) -> ()
        => |city| buildings::set_upgrade_type(city, upgrade, upgrade_type);

    /// Sets the trade that mends a road, and whose stat scales its wear.
    173: SetTrade = pub fn set_trade(road: RoadId, trade: TradeId) -> ()
        => |city| roads::set_trade(city, road, trade);
    /// Sets whether crews pass along a road, and unless `set_walkable` says otherwise, the services that go on foot.
    174: SetPassable = pub fn set_passable(road: RoadId, passable: bool) -> ()
        => |city| roads::change_by_id(city, road, |it| it.passable = passable);
    /// Adds a junction at `fraction` of a road's length. The road keeps its id and its request, and
    /// ends there; a new one goes on. Both keep their wear and their cells, and a crew on them carries on.
    175: SplitRoad = pub fn split_road(road: RoadId, fraction: f64) -> Split
        => |city| junctions::split(city, road, fraction, None);
    /// Sets all the trades that a depot serves, `roads` and `parks` included.
    176: SetDepotTrades = pub fn set_depot_trades(depot: DepotId; trades: &[TradeId] => Vec<TradeId>) -> ()
        => |city| crews::set_trades(city, depot, trades);
    /// Keeps a depot to these districts. With none, it serves all.
    177: SetDepotDistricts = pub fn set_depot_districts(depot: DepotId; districts: &[DistrictId] => Vec<DistrictId>) -> ()
        => |city| crews::set_districts(city, depot, districts);
    /// Repairs the targets of any number of requests whole, and closes those. A call is done.
    179: CompleteRequests = pub fn complete_requests(; requests: &[RequestId] => Vec<RequestId>) -> ()
        => |city| crews::complete(city, requests);
    /// Puts in force at once what would follow within the next ticks: the modifiers, each park's
    /// coverage, the coverage at every door, and up to 64 rounds of the efficiency that buildings take from
    /// stats. It looks at every source of coverage.
    180: CatchUp = pub fn catch_up() -> ()
        => catch_up::catch_up;
    /// Adds `amounts[i]` to the money of the household whose id has the index `i`, if there is one.
    /// For an economy that pays everyone, it is several times faster than `add_money`.
    181: AddMoneyByIndex = pub fn add_money_by_index(; amounts: &[i32] => Vec<i32>) -> ()
        => |city| city.people.add_money_by_index(amounts);

    /// The same as `split_road`, with the junction at a point of the host's: for a road that is curved.
    182: SplitRoadAt = pub fn split_road_at(road: RoadId, fraction: f64, x: f64, y: f64) -> Split
        => |city| junctions::split(city, road, fraction, Some(number::point(x, y)?));
    /// Undoes a split: removes `next` and the junction before it, and makes `road` as long as both. It keeps
    /// its cells, the wear of both, a request that either had, and the crews on them.
    183: JoinRoads = pub fn join_roads(road: RoadId, next: RoadId) -> ()
        => |city| junctions::join(city, road, next);
    /// Gives a thing the place of one that was removed, as an inverse does. From then on, a batch that names
    /// a former id means this thing. Ties whose other end has gone, or is tied elsewhere, are passed over.
    184: Reinstate = pub fn reinstate[thing](ties: Ties) -> ()
        => |city| reinstate::reinstate(city, thing, ties);

    /// Declares a column of the game's own. Every thing starts with its default.
    185: DefineColumn = pub fn define_column(column: ColumnDef) -> ColumnId
        => |city| columns::define(city, column);
    /// Sets the number that a thing has in a column. For the city's own, the thing is `Id::CITY`.
    186: SetNumber = pub fn set_number[thing](column: ColumnId, value: f64) -> ()
        => |city| columns::set_number(city, thing, column, value);
    /// Adds to that number. Unlike setting it, this is right whatever another peer did first.
    187: AddNumber = pub fn add_number[thing](column: ColumnId, amount: f64) -> ()
        => |city| columns::add_number(city, thing, column, amount);
    /// Sets what a thing refers to in a column, or clears it.
    188: SetReference = pub fn set_reference[thing](column: ColumnId, target: Option<Id>) -> ()
        => |city| columns::set_reference(city, thing, column, target);
    /// Writes a whole column or one slice of it, as `read_column` lays it out. Places with no thing, and those
    /// beyond the values, are passed over.
    189: WriteColumn = pub fn write_column(column: ColumnId, slice: Option<u32>; values: &[f64] => Vec<f64>) -> ()
        => |city| columns::write(city, column, slice, values);
    /// What a sliced system of the game's wrote, as a replay has it. It has no method.
    190: WriteCells = pub(crate) fn write_cells(column: ColumnId; cells: &[WrittenCell] => Vec<WrittenCell>) -> ()
        => |city| columns::write_cells(city, column, cells);
    /// Keeps a text for the loader of content, which notes its layers there. Saves and snapshots have it, and
    /// hashes do not. A game that uses `burgh-scenario` leaves it alone.
    191: SetContentRecord = pub fn set_content_record(; record: &str => String) -> ()
        => |city| definitions::set_content_record(city, record);

    /// The same as `remove`, but refused if another thing stands or ends at it, lies in it or belongs to it.
    192: RemoveUnused = pub fn remove_unused[thing]() -> ()
        => |city| things::remove_unused(city, thing);
    /// Adds a lane as number `index` of a road. Those from there on move up by one.
    193: InsertLane = pub fn insert_lane(road: RoadId, index: u32, lane: LaneDef) -> ()
        => |city| roads::insert_lane(city, road, Some(index), lane);
    /// How an inverse sets a lane, to which an edit gave the wear `since`: it keeps what it has worn on top of that,
    /// or if it has been repaired, the wear that it has. It has no method.
    194: RevertLane = pub(crate) fn revert_lane(road: RoadId, index: u32, lane: LaneDef, since: f64) -> ()
        => |city| roads::set_lane(city, road, index, lane, Some(since));

    /// Defines a rule, which reads wear, a service or a column at each node, and adds to a stat there.
    195: DefineRule = pub fn define_rule(rule: RuleDef) -> RuleId
        => |city| definitions::define_rule(city, rule);
    /// Sets whether a road carries the services that go on foot. With none, it does while it is passable.
    196: SetWalkable = pub fn set_walkable(road: RoadId, walkable: Option<bool>) -> ()
        => |city| roads::set_walkable(city, road, walkable);
    /// Sets the nodes besides its own from which a park or building serves. Distance is from the nearest.
    197: SetEntrances = pub fn set_entrances[thing](; nodes: &[NodeId] => Vec<NodeId>) -> ()
        => |city| entrances::set(city, thing, nodes);

    /// Defines a type of call.
    198: DefineCallType = pub fn define_call_type(call_type: CallTypeDef) -> CallTypeId
        => |city| definitions::define_call_type(city, call_type);
    /// Asks for a crew at a node, or at a building, park, household or depot that stands on one. The call is a
    /// request, and is open until it is done or cancelled.
    199: OpenCall = pub fn open_call[target](call_type: CallTypeId) -> RequestId
        => |city| calls::open(city, target, call_type);
    /// Gives a call another priority, 0 to 100. A crew that has it keeps it.
    200: SetCallPriority = pub fn set_call_priority(request: RequestId, priority: u32) -> ()
        => |city| calls::set_priority(city, request, priority);
    /// Ends a call that is not done. Its crews stop.
    201: CancelCall = pub fn cancel_call(request: RequestId) -> ()
        => |city| calls::cancel(city, request);
    /// Says that a vehicle of the host's own has arrived at a call, which so meets its deadline if it is in time.
    202: ReportArrival = pub fn report_arrival(request: RequestId) -> ()
        => |city| calls::report_arrival(city, request);
}
