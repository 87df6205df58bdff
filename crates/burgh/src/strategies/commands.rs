//! Random commands, weighted so that a city grows slowly and keeps changing.

use super::draw::Draw;
use crate::Command::*;
use crate::*;

const WITH_STATUS: &[Kind] = &[
    Kind::Building,
    Kind::Upgrade,
    Kind::Park,
    Kind::Road,
    Kind::Road,
    Kind::Household,
    Kind::Citizen,
    Kind::Depot,
];
const OTHER_REMOVABLE: &[Kind] = &[Kind::District, Kind::Node, Kind::Node, Kind::Crew];
const AT_NODE: &[Kind] = &[Kind::Building, Kind::Park, Kind::Household, Kind::Depot];
const CALLED_AT: &[Kind] =
    &[Kind::Node, Kind::Node, Kind::Building, Kind::Park, Kind::Household, Kind::Depot];
const TARGETS: &[Kind] = &[Kind::Building, Kind::Park, Kind::Road, Kind::Road];
const IN_DISTRICT: &[Kind] = &[Kind::Node, Kind::Park, Kind::Road];

type Recipe = fn(&mut Draw) -> Command;

/// Each kind of command, after its weight.
#[rustfmt::skip]
const RECIPES: &[(u32, Recipe)] = &[
    (3, |d| SetSettings { settings: d.settings(4) }),
    (1, |d| DefineStat { name: d.name() }),
    (1, |d| DefineOption { name: d.name() }),
    (1, |d| DefinePolicy { policy: d.policy() }),
    (2, |d| DefineBuildingType { building_type: d.building_type() }),
    (1, |d| DefineUpgradeType { upgrade_type: d.upgrade_type() }),
    (1, |d| DefineParkType { park_type: d.park_type() }),
    (1, |d| DefineLaneType { lane_type: d.lane_type() }),
    (14, |d| {
        let active = d.mostly(5, |d| !d.one_in(3));
        let ticks = d.one_in(if active == Some(true) { 2 } else { 40 }).then(|| d.ticks());
        let slider = (active.is_none() || d.one_in(4)).then(|| d.real(-1.0, 4.0));
        let district = d.one_in(2).then(|| d.id());
        SetPolicy { policy: d.id(), change: PolicySwitch { active, district, ticks, slider } }
    }),
    (2, |_| AddDistrict {}),
    (12, |d| Confirm { thing: d.thing(WITH_STATUS) }),
    (5, |d| Destroy { thing: d.thing(WITH_STATUS) }),
    (20, |d| Remove { thing: d.thing(WITH_STATUS) }),
    (6, |d| Remove { thing: d.thing(OTHER_REMOVABLE) }),
    (8, |d| SetNode { thing: d.thing(AT_NODE), node: d.mostly(8, Draw::id) }),
    (6, |d| SetDistrict { thing: d.thing(IN_DISTRICT), district: d.mostly(4, Draw::id) }),
    (3, |d| SetMaintained { thing: d.thing(TARGETS), maintained: !d.one_in(4) }),
    (3, |d| SetEfficiency {
        thing: d.thing(&[Kind::Building, Kind::Depot]), factors: d.efficiency(),
    }),
    (5, |d| AddNode { x: d.real(-200.0, 200.0), y: d.real(-200.0, 200.0) }),
    (2, |d| MoveNode { node: d.id(), x: d.real(-200.0, 200.0), y: d.real(-200.0, 200.0) }),
    (8, |d| SetStreet { road: d.busy_road(), street: d.street() }),
    (6, |d| AddBuilding { building: d.building() }),
    (2, |d| SetBuildingType { building: d.id(), building_type: d.id() }),
    (1, |d| SetSignature { building: d.id(), signature: d.one_in(2) }),
    (6, |d| AddUpgrade {
        building: d.id(),
        upgrade: UpgradeDef { upgrade_type: d.id(), status: d.status(), active: !d.one_in(4) },
    }),
    (2, |d| SetUpgradeActive { upgrade: d.id(), active: d.one_in(2) }),
    (5, |d| AddPark { park: d.park() }),
    (1, |d| SetParkType { park: d.id(), park_type: d.id() }),
    (2, |d| SetRenters { park: d.id(), renters: d.count(0, 20) }),
    (4, |d| SetMaintenance { thing: d.thing(&[Kind::Park, Kind::Building]), maintenance: d.count(0, 200) }),
    (14, |d| AddRoad { road: d.road() }),
    (2, |d| SetNative { road: d.id(), native: d.one_in(4) }),
    (3, |d| AddLane { road: d.id(), lane: d.lane() }),
    (4, |d| SetLane { road: d.id(), index: d.count(0, 1), lane: d.lane() }),
    (2, |d| RemoveLane { road: d.id(), index: d.count(0, 1) }),
    (6, |d| AddTraffic { traffic: d.up_to(4, Draw::traffic) }),
    (10, |d| AddHousehold { household: d.household() }),
    (2, |d| SetHouseholdKind { household: d.id(), kind: d.household_kind() }),
    (2, |d| SetMovedIn { household: d.id(), moved_in: !d.one_in(4) }),
    (2, |d| SetGoods { household: d.id(), goods: d.money() }),
    (3, |d| SetMoney { money: d.up_to(3, |d| Money::new(d.id(), d.money())) }),
    (3, |d| AddMoney { money: d.up_to(3, |d| Money::new(d.id(), d.money())) }),
    (2, |d| MergeHouseholds { household: d.id(), former: d.id() }),
    (14, |d| AddCitizen { household: d.id(), citizen: d.citizen() }),
    (2, |d| SetAge { citizen: d.id(), age: d.age() }),
    (2, |d| SetDead { citizen: d.id(), dead: d.one_in(3) }),
    (4, |d| MoveCitizen { citizen: d.id(), household: d.id() }),
    (1, |d| TakeSeekers { query: SeekerQuery::first(d.count(0, 2)) }),
    (1, |d| {
        let citizen = d.city.seekers().last().map_or_else(|| d.id(), |seeker| seeker.citizen);
        TakeSeekers { query: SeekerQuery { most: d.count(0, 9), citizen: Some(citizen) } }
    }),
    (3, |d| Dispatch { request: d.id() }),
    (4, |d| ReleaseRequest { request: d.id() }),
    (5, |d| ClaimRoad { request: d.id(), road: d.id() }),
    (6, |d| Repair { target: d.thing(TARGETS), amount: d.mostly(2, |d| d.real(0.0, 6.0)) }),
    (6, |d| CloseRequest { request: d.id() }),
    (3, |d| AddDepot { depot: d.depot() }),
    (2, |d| SetCrews { depot: d.id(), crews: d.count(0, 4) }),
    (1, |d| SetBuiltInTrades { depot: d.id(), roads: !d.one_in(4), parks: !d.one_in(4) }),
    (1, |d| DefineService { service: d.service() }),
    (1, |d| DefineTrade { trade: d.trade() }),
    (4, |d| SetName { definition: d.nameable(), name: d.name() }),
    (7, |d| Redefine { changes: alloc::vec![d.redefinition()] }),
    (2, |d| Redefine { changes: d.up_to(4, Draw::redefinition) }),
    (7, |d| Retire { retirements: d.retirements() }),
    (1, |d| SetUpgradeType { upgrade: d.id(), upgrade_type: d.id() }),
    (2, |d| SetTrade { road: d.id(), trade: d.id() }),
    (2, |d| SetPassable { road: d.id(), passable: !d.one_in(3) }),
    (3, |d| SplitRoad { road: d.busy_road(), fraction: d.real(0.0, 1.0) }),
    (1, |d| SetDepotTrades { depot: d.id(), trades: d.up_to(5, Draw::id) }),
    (1, |d| SetDepotDistricts { depot: d.id(), districts: d.up_to(2, Draw::id) }),
    (2, |d| CompleteRequests { requests: d.up_to(3, Draw::id) }),
    (1, |_| CatchUp {}),
    (2, |d| AddMoneyByIndex { amounts: d.up_to(40, Draw::money) }),
    (1, |d| SplitRoadAt {
        road: d.busy_road(), fraction: d.real(0.0, 1.0), x: d.real(-200.0, 200.0), y: d.real(-200.0, 200.0),
    }),
    (4, |d| d.join_roads()),
    (3, |d| RemoveUnused { thing: d.thing(&[Kind::Node, Kind::District, Kind::Household, Kind::Building, Kind::Road]) }),
    (1, |d| InsertLane { road: d.id(), index: d.count(0, 2), lane: d.lane() }),
    (1, |d| RevertLane { road: d.id(), index: d.count(0, 1), lane: d.lane(), since: d.real(0.0, 4.0) }),
    (3, |d| d.reinstate()),
    (3, |d| DefineColumn { column: d.column() }),
    (24, |d| d.set_cell()),
    (5, |d| d.write_column()),
    (2, |d| d.write_cells()),
    (1, |d| SetContentRecord { record: d.name() }),
    (3, |d| DefineRule { rule: d.rule() }),
    (2, |d| SetWalkable { road: d.id(), walkable: d.mostly(3, |d| d.one_in(2)) }),
    (4, |d| SetEntrances { thing: d.thing(&[Kind::Park, Kind::Building]), nodes: d.up_to(3, Draw::id) }),
    (2, |d| DefineCallType { call_type: d.call_type() }),
    (16, |d| OpenCall { target: d.thing(CALLED_AT), call_type: d.id() }),
    (3, |d| SetCallPriority { request: d.call(), priority: d.count(0, 100) }),
    (4, |d| CancelCall { request: d.call() }),
    (2, |d| ReportArrival { request: d.call() }),
];

impl Draw<'_> {
    fn redefinition(&mut self) -> Redefinition {
        match self.below(15) {
            0 => Redefinition::Policy(self.id(), self.policy()),
            1 | 2 => Redefinition::BuildingType(self.id(), self.building_type()),
            3 | 4 => Redefinition::UpgradeType(self.id(), self.upgrade_type()),
            5 => Redefinition::ParkType(self.id(), self.park_type()),
            6 => Redefinition::LaneType(self.id(), self.lane_type()),
            7 | 8 => Redefinition::Service(self.id(), self.service()),
            9 | 11 => Redefinition::Trade(self.id(), self.trade()),
            12 => Redefinition::CallType(self.id(), self.call_type()),
            10 => Redefinition::Rule(self.id(), self.rule()),
            _ => self.redefined_column(),
        }
    }
    pub(super) fn command(&mut self) -> Command {
        let total = RECIPES.iter().map(|recipe| recipe.0).sum();
        loop {
            let mut left = self.below(total);
            let recipe = RECIPES
                .iter()
                .find(|(weight, _)| left.checked_sub(*weight).map(|rest| left = rest).is_none());
            self.came_up_short = false;
            let command = recipe.expect("the roll is below the total").1(self);
            if !self.came_up_short {
                return command;
            }
        }
    }

    fn building(&mut self) -> BuildingDef {
        BuildingDef {
            building_type: self.id(),
            status: self.status(),
            signature: self.one_in(5),
            efficiency: self.efficiency(),
            node: self.mostly(5, Self::id),
            maintenance: self.one_in(6).then(|| self.count(0, 200)),
            maintained: !self.one_in(8),
        }
    }

    fn park(&mut self) -> ParkDef {
        ParkDef {
            park_type: self.id(),
            status: self.status(),
            maintenance: self.one_in(4).then(|| self.count(0, 200)),
            renters: self.count(0, 9),
            maintained: !self.one_in(8),
            district: self.mostly(2, Self::id),
            node: self.mostly(8, Self::id),
        }
    }

    fn road(&mut self) -> RoadDef {
        let mut lanes = self.up_to(4, Self::lane);
        if let Some(&lane) = lanes.first().filter(|_| self.goes_wild() && self.one_in(10)) {
            lanes.resize((limits::LANES_PER_ROAD + self.below(2)) as usize, lane);
        }
        RoadDef {
            lanes,
            status: self.status(),
            native: self.one_in(10),
            maintained: !self.one_in(10),
            district: self.mostly(2, Self::id),
            street: self.street(),
            trade: self.one_in(3).then(|| self.id()),
            passable: !self.one_in(10),
            walkable: self.one_in(6).then(|| self.one_in(2)),
        }
    }

    /// Often one that a crew is on, since edits there are the hard ones.
    fn busy_road(&mut self) -> RoadId {
        let (city, skipped) = (self.city, self.below(8) as usize);
        let mut busy = city.all::<CrewId>().filter_map(|crew| city.crew(crew).ok()?.road);
        busy.nth(skipped).unwrap_or_else(|| self.id())
    }

    /// Mostly a request that is a call.
    fn call(&mut self) -> RequestId {
        let (city, skipped) = (self.city, self.below(4) as usize);
        let mut calls =
            city.requests().filter(|&it| city.request(it).is_ok_and(|it| it.call.is_some()));
        calls.nth(skipped).unwrap_or_else(|| self.id())
    }

    fn traffic(&mut self) -> Traffic {
        Traffic {
            road: self.id(),
            vehicles: self.count(0, 30),
            lane: self.one_in(5).then(|| self.count(0, 1)),
        }
    }

    fn household_kind(&mut self) -> HouseholdKind {
        let other = self.pick(&[HouseholdKind::Commuter, HouseholdKind::Tourist]);
        if self.one_in(5) { other } else { HouseholdKind::Resident }
    }

    fn household(&mut self) -> HouseholdDef {
        HouseholdDef {
            status: self.status(),
            kind: self.household_kind(),
            moved_in: !self.one_in(10),
            money: self.money(),
            goods: self.money(),
            node: self.mostly(5, Self::id),
        }
    }

    fn age(&mut self) -> Age {
        self.pick(&[Age::Child, Age::Teen, Age::Adult, Age::Adult, Age::Adult, Age::Elderly])
    }

    fn citizen(&mut self) -> CitizenDef {
        CitizenDef {
            age: self.age(),
            sex: self.pick(&[Sex::Female, Sex::Male]),
            dead: self.one_in(12),
            status: self.status(),
        }
    }

    fn depot(&mut self) -> DepotDef {
        let mut trades = DepotDef::default().trades;
        trades.retain(|_| !self.one_in(5));
        trades.extend(self.up_to(2, Self::id::<TradeId>));
        DepotDef {
            crews: self.count(0, 4),
            node: self.mostly(10, Self::id),
            status: self.status(),
            efficiency: self.efficiency(),
            trades,
            districts: if self.one_in(5) { self.up_to(2, Self::id) } else { Default::default() },
        }
    }
}
