//! Every reason why a command must be refused. The city may give any one of them.

use burgh::Command::*;
use burgh::*;

use super::Model;
use super::content::{DEFINITIONS, is_built_in, successors};
use super::numbers::{Real, real};
use super::refusal::Refusal;
use super::review::Review;

const WITH_STATUS: &[Kind] = &[
    Kind::Building,
    Kind::Upgrade,
    Kind::Park,
    Kind::Road,
    Kind::Household,
    Kind::Citizen,
    Kind::Depot,
];

impl Model {
    pub(super) fn refusals(&self, command: &Command) -> Vec<Refusal> {
        let mut review = Review { model: self, found: Vec::new() };
        review.command(command.clone());
        // What is wrong with the whole only shows once a command that is sound by itself is tried.
        let may_clash = matches!(
            command,
            AddUpgrade { .. }
                | SetBuildingType { .. }
                | SetUpgradeType { .. }
                | Redefine { .. }
                | Retire { .. }
                | DefineService { .. }
                | DefineRule { .. }
        );
        if may_clash && review.found.is_empty() {
            let mut after = self.clone();
            match command {
                Retire { retirements } => {
                    review.when(!self.clone().hand_over_columns(retirements), Refusal::NotPossible);
                    review.when(after.retire(retirements), Refusal::InUse);
                }
                _ => _ = after.carry_out(command.clone()),
            }
            review.when(after.has_mode_mismatch(), Refusal::ModeMismatch);
            review.when(after.reads_an_unfit_column(), Refusal::NotPossible);
        }
        review.found
    }
}

impl Review<'_> {
    fn command(&mut self, command: Command) -> &mut Self {
        let model = self.model;
        match command {
            SetSettings { settings } => self.settings(settings),
            DefineStat { name } => self.name(&name, Kind::Stat),
            DefineOption { name } => self.name(&name, Kind::Option),
            DefinePolicy { policy } => self.policy(policy),
            DefineBuildingType { building_type } => self.building_type(building_type),
            DefineUpgradeType { upgrade_type } => self.effects(upgrade_type.effects),
            DefineParkType { park_type } => self.park_type(park_type),
            DefineLaneType { lane_type } => self.lane_type(lane_type),
            SetPolicy { policy, change } => {
                let PolicySwitch { active, district, ticks, slider, .. } = change;
                let is_off = district
                    .and_then(|it| model.districts.find(it))
                    .is_some_and(|on| !on.contains_key(&policy));
                self.district(district)
                    .slider(policy, slider)
                    .ticks(ticks.unwrap_or(0))
                    .when(ticks.is_some() && active != Some(true), Refusal::NotPossible)
                    .when(is_off && active.is_none() && slider.is_some(), Refusal::NotPossible)
            }
            AddDistrict {} | AddMoneyByIndex { .. } | CatchUp {} | SetContentRecord { .. } => self,
            Confirm { thing } => self.thing(thing, WITH_STATUS),
            Destroy { thing } => self.thing(thing, WITH_STATUS).no_preview(thing),
            Remove { thing } => {
                let in_service = model.crews.find(thing).is_some_and(Option::is_some);
                self.thing(
                    thing,
                    &[WITH_STATUS, &[Kind::District, Kind::Node, Kind::Crew]].concat(),
                )
                .when(in_service || thing == DistrictId::DEFAULT.into(), Refusal::NotPossible)
            }
            SetNode { thing, node } => self
                .thing(thing, &[Kind::Building, Kind::Park, Kind::Household, Kind::Depot])
                .node(node),
            SetDistrict { thing, district } => {
                self.thing(thing, &[Kind::Node, Kind::Park, Kind::Road]).district(district)
            }
            SetMaintained { thing, .. } => self.target(thing),
            SetEfficiency { thing, factors } => {
                self.thing(thing, &[Kind::Building, Kind::Depot]).within(factors, -1e3, 1e3)
            }
            AddNode { x, y } => self.within([x, y], -1e7, 1e7),
            MoveNode { node, x, y } => self.node(Some(node)).within([x, y], -1e7, 1e7),
            SetStreet { road, street } => self.id(road, Kind::Road).street(street),
            AddBuilding { building } => self
                .id(building.building_type, Kind::BuildingType)
                .within(building.efficiency, -1e3, 1e3)
                .building_maintenance(Some(building.building_type), building.maintenance)
                .node(building.node),
            SetBuildingType { building, building_type } => {
                self.id(building, Kind::Building).id(building_type, Kind::BuildingType)
            }
            SetSignature { building, .. } => self.id(building, Kind::Building),
            AddUpgrade { building, upgrade } => {
                self.id(building, Kind::Building).id(upgrade.upgrade_type, Kind::UpgradeType)
            }
            SetUpgradeActive { upgrade, .. } => self.id(upgrade, Kind::Upgrade),
            AddPark { park } => self
                .id(park.park_type, Kind::ParkType)
                .maintenance(Some(park.park_type), park.maintenance)
                .district(park.district)
                .node(park.node),
            SetParkType { park, park_type } => {
                self.id(park, Kind::Park).id(park_type, Kind::ParkType)
            }
            SetRenters { park, .. } => self.id(park, Kind::Park),
            SetMaintenance { thing, maintenance } => match thing.kind() {
                Some(Kind::Park) => {
                    let park_type = model.parks.find(thing).map(|park| park.def.park_type);
                    self.id(thing, Kind::Park).maintenance(park_type, Some(maintenance))
                }
                Some(Kind::Road) => self.target(thing).when(true, Refusal::NotPossible),
                _ => {
                    let building_type = model.buildings.find(thing).map(|it| it.def.building_type);
                    self.target(thing).building_maintenance(building_type, Some(maintenance))
                }
            },
            AddRoad { road } => self
                .when(road.lanes.len() > 255, Refusal::Full)
                .each(road.lanes, Self::lane)
                .district(road.district)
                .ids(road.trade, Kind::Trade)
                .street(road.street),
            SetNative { road, .. } => self.id(road, Kind::Road),
            AddLane { road, lane } => {
                let is_full = model.roads.find(road).is_some_and(|road| road.wear.len() == 255);
                self.id(road, Kind::Road).lane(lane).when(is_full, Refusal::Full)
            }
            SetLane { road, index, lane } => self.lane_of(road, Some(index)).lane(lane),
            RemoveLane { road, index } => self.lane_of(road, Some(index)),
            AddTraffic { traffic } => {
                self.each(traffic, |this, row| this.lane_of(row.road, row.lane))
            }
            AddHousehold { household } => self.node(household.node),
            SetHouseholdKind { household, .. }
            | SetMovedIn { household, .. }
            | SetGoods { household, .. }
            | AddCitizen { household, .. } => self.id(household, Kind::Household),
            SetMoney { money } | AddMoney { money } => {
                self.each(money, |this, row| this.id(row.household, Kind::Household))
            }
            MergeHouseholds { household, former } => self
                .id(household, Kind::Household)
                .id(former, Kind::Household)
                .when(household == former, Refusal::NotPossible),
            SetAge { citizen, .. } | SetDead { citizen, .. } => self.id(citizen, Kind::Citizen),
            MoveCitizen { citizen, household } => {
                self.id(citizen, Kind::Citizen).id(household, Kind::Household)
            }
            TakeSeekers { query } => self.ids(query.citizen, Kind::Citizen).when(
                query.citizen.is_some_and(|it| !model.is_seeking(it.into())),
                Refusal::NotPossible,
            ),
            Dispatch { request } | ReleaseRequest { request } | CloseRequest { request } => {
                self.id(request, Kind::Request)
            }
            ClaimRoad { request, road } => {
                let holder = model.roads.find(road).and_then(|road| model.claimant(road));
                self.id(request, Kind::Request)
                    .id(road, Kind::Road)
                    .no_preview(road.into())
                    .when(holder.is_some_and(|holder| holder != request.into()), Refusal::Claimed)
            }
            Repair { target, amount } if self.model.is_only_called(target) => {
                self.within(amount, 0.0, 1e9)
            }
            Repair { target, amount } => {
                self.target(target).within(amount, 0.0, 1e9).no_preview(target)
            }
            AddDepot { depot } => self
                .within([depot.crews], 0.0, 1e4)
                .within(depot.efficiency, -1e3, 1e3)
                .ids(depot.trades, Kind::Trade)
                .ids(depot.districts, Kind::District)
                .node(depot.node),
            SetCrews { depot, crews } => self.id(depot, Kind::Depot).within([crews], 0.0, 1e4),
            SetBuiltInTrades { depot, .. } => self.id(depot, Kind::Depot),
            DefineService { service } => self.service(service),
            DefineTrade { trade } => self.trade(trade),
            DefineCallType { call_type } => self.call_type(call_type),
            OpenCall { target, call_type } => self.place(target).id(call_type, Kind::CallType),
            SetCallPriority { request, priority } => {
                self.call(request).within([priority], 0.0, 100.0)
            }
            CancelCall { request } | ReportArrival { request } => self.call(request),
            SetName { definition, name } if model.names.find(definition) == Some(&name) => self,
            SetName { definition, name } => self
                .thing(definition, &[DEFINITIONS, &[Kind::District]].concat())
                .when(is_built_in(definition), Refusal::NotPossible)
                .each(definition.kind(), |this, kind| this.name(&name, kind)),
            Redefine { changes } => self.each_once(changes.iter().map(Redefinition::id)).each(
                changes,
                |this, change| match change {
                    Redefinition::Policy(id, def) => this.id(id, Kind::Policy).policy(def),
                    Redefinition::BuildingType(id, def) => {
                        this.id(id, Kind::BuildingType).building_type(def)
                    }
                    Redefinition::UpgradeType(id, def) => {
                        this.id(id, Kind::UpgradeType).effects(def.effects)
                    }
                    Redefinition::ParkType(id, def) => this.id(id, Kind::ParkType).park_type(def),
                    Redefinition::LaneType(id, def) => this.id(id, Kind::LaneType).lane_type(def),
                    Redefinition::Service(id, def) => this.id(id, Kind::Service).service(def),
                    Redefinition::Rule(id, def) => this.id(id, Kind::Rule).rule(def),
                    Redefinition::Trade(id, def) => this.id(id, Kind::Trade).trade(def),
                    Redefinition::CallType(id, def) => this.id(id, Kind::CallType).call_type(def),
                    Redefinition::Column(id, def) => {
                        let loses_values =
                            model.columns.find(id).is_some_and(|it| it.redefined(def).is_none());
                        this.id(id, Kind::Column)
                            .column(def)
                            .when(loses_values, Refusal::NotPossible)
                    }
                    other => panic!("the model does not know {other:?}"),
                },
            ),
            Retire { retirements } => self
                .each_once(retirements.iter().map(|it| it.definition))
                .when(successors(&retirements).is_none(), Refusal::ReplacementCycle)
                .each(retirements, |this, it| {
                    this.thing(it.definition, DEFINITIONS)
                        .when(is_built_in(it.definition), Refusal::NotPossible)
                        .each(it.definition.kind(), |this, kind| this.ids(it.replacement, kind))
                }),
            SetUpgradeType { upgrade, upgrade_type } => {
                self.id(upgrade, Kind::Upgrade).id(upgrade_type, Kind::UpgradeType)
            }
            SetTrade { road, trade } => self.id(road, Kind::Road).id(trade, Kind::Trade),
            SetPassable { road, .. } | SetWalkable { road, .. } => self.id(road, Kind::Road),
            SplitRoad { road, fraction } => {
                let is_off = model.roads.find(road).is_some_and(|road| road.def.street.is_none());
                let is_at_end = [Real::ZERO, Real::ONE].contains(&real(fraction));
                self.id(road, Kind::Road)
                    .within([fraction], 0.0, 1.0)
                    .when(is_off || is_at_end, Refusal::NotPossible)
            }
            SetDepotTrades { depot, trades } => {
                self.id(depot, Kind::Depot).ids(trades, Kind::Trade)
            }
            SetDepotDistricts { depot, districts } => {
                self.id(depot, Kind::Depot).ids(districts, Kind::District)
            }
            CompleteRequests { requests } => self.ids(requests, Kind::Request),
            SplitRoadAt { road, fraction, x, y } => {
                self.command(SplitRoad { road, fraction }).within([x, y], -1e7, 1e7)
            }
            JoinRoads { road, next } => {
                let are_there = [road, next].iter().all(|&it| model.roads.find(it).is_some());
                self.ids([road, next], Kind::Road).each(
                    are_there.then(|| model.joined(road, next)),
                    |this, joined| match joined {
                        None => this.when(true, Refusal::NotPossible),
                        Some((whole, length)) => this
                            .when(whole.wear.len() > 255, Refusal::Full)
                            .within([length], 0.0, 1e7),
                    },
                )
            }
            RemoveUnused { thing } => {
                self.command(Remove { thing }).when(model.is_used(thing), Refusal::InUse)
            }
            InsertLane { road, index, lane } => {
                let lanes = model.roads.find(road).map_or(0, |it| it.wear.len());
                self.command(AddLane { road, lane }).within([index], 0.0, lanes as f64)
            }
            RevertLane { road, index, lane, since } => {
                self.command(SetLane { road, index, lane }).within([since], 0.0, 10.0)
            }
            Reinstate { thing, ties } => self.reinstate(thing, ties),
            DefineColumn { column } => self.column(column),
            DefineRule { rule } => self.rule(rule),
            SetEntrances { thing, nodes } => {
                self.thing(thing, &[Kind::Park, Kind::Building]).ids(nodes, Kind::Node)
            }
            SetNumber { column, .. }
            | AddNumber { column, .. }
            | SetReference { column, .. }
            | WriteColumn { column, .. }
            | WriteCells { column, .. } => self.write(column, command),
            other => panic!("the model does not know {other:?}"),
        }
    }
}
