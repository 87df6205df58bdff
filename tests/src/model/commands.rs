//! What each accepted command does.

use burgh::Command::*;
use burgh::*;

use super::CallType;
use super::cells::Column;
use super::numbers::{Real, as_wear, real, round};
use super::{Building, Citizen, Household, Model, Node, Park, Road, fleet, typed};

impl Model {
    /// Returns the ids that the command added or took.
    pub(super) fn carry_out(&mut self, command: Command) -> Vec<Id> {
        let mut ids = Vec::new();
        macro_rules! add {
            ($kind:ident in $table:ident: $thing:expr) => {{
                let (thing, id) = ($thing, self.new_id(Kind::$kind));
                self.$table.insert(id, thing);
                ids.push(id);
            }};
        }
        match command {
            SetSettings { settings } => self.settings = settings,
            DefineStat { name } => add!(Stat in names: name),
            DefineOption { name } => add!(Option in names: name),
            DefinePolicy { policy } => add!(Policy in policies: policy),
            DefineBuildingType { building_type } => {
                add!(BuildingType in building_types: building_type)
            }
            DefineUpgradeType { upgrade_type } => {
                add!(UpgradeType in upgrade_types: upgrade_type)
            }
            DefineParkType { park_type } => add!(ParkType in park_types: park_type),
            DefineLaneType { lane_type } => add!(LaneType in lane_types: lane_type),
            SetPolicy { policy, change } => self.set_policy(policy, change),
            AddDistrict {} => add!(District in districts: Default::default()),
            Confirm { thing } => *self.status_mut(thing) = Status::Live,
            Destroy { thing } => *self.status_mut(thing) = Status::Destroyed,
            Remove { thing } | RemoveUnused { thing } => self.remove(thing),
            SetNode { thing, node } => match thing.kind().unwrap() {
                Kind::Building => self.buildings[thing].def.node = node,
                Kind::Park => self.parks[thing].def.node = node,
                Kind::Household => self.households[thing].def.node = node,
                _ => self.depots[thing].node = node,
            },
            SetDistrict { thing, district } => self.set_district(thing, district),
            SetMaintained { thing, maintained } => {
                match thing.kind().unwrap() {
                    Kind::Building => self.buildings[thing].def.maintained = maintained,
                    Kind::Park => self.parks[thing].def.maintained = maintained,
                    _ => self.roads[thing].def.maintained = maintained,
                }
                if !maintained {
                    self.give_up(thing);
                }
            }
            SetEfficiency { thing, factors } => match thing.kind().unwrap() {
                Kind::Building => self.buildings[thing].def.efficiency = factors,
                _ => self.depots[thing].efficiency = factors,
            },
            AddNode { x, y } => add!(Node in nodes: Node { point: (x, y), district: None }),
            MoveNode { node, x, y } => self.nodes[node].point = (x, y),
            SetStreet { road, street } => self.roads[road].def.street = street,
            AddBuilding { building } => {
                add!(Building in buildings: Building { def: building, upgrades: Vec::new(), stat: Default::default() })
            }
            SetBuildingType { building, building_type } => {
                self.buildings[building].def.building_type = building_type
            }
            SetSignature { building, signature } => {
                self.buildings[building].def.signature = signature
            }
            AddUpgrade { building, upgrade } => {
                add!(Upgrade in upgrades: upgrade);
                self.buildings[building].upgrades.extend(&ids);
            }
            SetUpgradeActive { upgrade, active } => self.upgrades[upgrade].active = active,
            AddPark { park: def } => {
                let maintenance =
                    def.maintenance.unwrap_or(self.park_types[def.park_type].pool).into();
                add!(Park in parks: Park { def, maintenance, coverage: None });
            }
            SetParkType { park, park_type } => self.parks[park].def.park_type = park_type,
            SetRenters { park, renters } => self.parks[park].def.renters = renters,
            SetMaintenance { thing, maintenance } => match thing.kind() {
                Some(Kind::Park) => self.parks[thing].maintenance = maintenance.into(),
                _ => self.buildings[thing].def.maintenance = Some(maintenance),
            },
            AddRoad { road: def } => {
                let wear = def.lanes.iter().map(|lane| as_wear(real(lane.wear))).collect();
                let slice = self.roads.next_slice();
                add!(Road in roads: Road { def, wear, slice, claim: None });
            }
            SetNative { road, native } => {
                self.roads[road].def.native = native;
                if native {
                    self.give_up(road.into());
                }
            }
            AddLane { road, lane } => {
                self.roads[road].def.lanes.push(lane);
                self.roads[road].wear.push(as_wear(real(lane.wear)));
            }
            SetLane { road, index, lane } => {
                self.roads[road].def.lanes[index as usize] = lane;
                self.roads[road].wear[index as usize] = as_wear(real(lane.wear));
            }
            InsertLane { road, index, lane } => {
                self.roads[road].def.lanes.insert(index as usize, lane);
                self.roads[road].wear.insert(index as usize, as_wear(real(lane.wear)));
            }
            RevertLane { road, index, lane, since } => {
                let (road, since) = (&mut self.roads[road], as_wear(real(since)));
                let wear = &mut road.wear[index as usize];
                if *wear >= since {
                    *wear = as_wear(*wear - since + as_wear(real(lane.wear)));
                }
                road.def.lanes[index as usize] = lane;
            }
            RemoveLane { road, index } => {
                self.roads[road].def.lanes.remove(index as usize);
                self.roads[road].wear.remove(index as usize);
            }
            AddTraffic { traffic } => traffic.into_iter().for_each(|row| self.drive(row)),
            AddHousehold { household: def } => {
                let slice = self.households.next_slice();
                add!(Household in households: Household { def, members: Vec::new(), slice });
            }
            SetHouseholdKind { household, kind } => self.households[household].def.kind = kind,
            SetMovedIn { household, moved_in } => {
                self.households[household].def.moved_in = moved_in
            }
            SetGoods { household, goods } => self.households[household].def.goods = goods,
            SetMoney { money } => {
                money.iter().for_each(|row| self.households[row.household].def.money = row.amount)
            }
            AddMoney { money } => {
                for row in money {
                    let money = &mut self.households[row.household].def.money;
                    *money = money.saturating_add(row.amount);
                }
            }
            AddMoneyByIndex { amounts } => {
                for (id, household) in self.households.iter_mut() {
                    let amount = amounts.get(id.index() as usize).copied().unwrap_or(0);
                    household.def.money = household.def.money.saturating_add(amount);
                }
            }
            MergeHouseholds { household, former } => self.merge(household.into(), former.into()),
            AddCitizen { household, citizen: def } => {
                let slice = self.citizens.next_slice();
                add!(Citizen in citizens: Citizen { def, household: household.into(), slice });
                self.households[household].members.extend(&ids);
            }
            SetAge { citizen, age } => self.citizens[citizen].def.age = age,
            SetDead { citizen, dead } => self.citizens[citizen].def.dead = dead,
            MoveCitizen { citizen, household } => {
                self.move_citizen(citizen.into(), household.into())
            }
            TakeSeekers { query } => {
                let chosen = self
                    .seekers
                    .iter()
                    .map(|seeker| seeker.0)
                    .filter(|&id| query.citizen.is_none_or(|it| id == it.into()));
                ids.extend(chosen.take(query.most as usize));
                self.seekers.retain(|seeker| !ids.contains(&seeker.0));
            }
            Dispatch { request } | ReleaseRequest { request } => {
                self.requests[request].dispatch_index += 1;
                self.requests[request].with_host = matches!(command, Dispatch { .. });
            }
            ClaimRoad { request, road } => {
                self.roads[road].claim =
                    Some((request.into(), self.requests[request].dispatch_index))
            }
            Repair { target, .. } if self.is_only_called(target) => {}
            Repair { target, amount } => self.repair(target, amount.map_or(Real::MAX, real)),
            CloseRequest { request } => self.end(request.into(), true),
            AddDepot { depot } => add!(Depot in depots: depot),
            SetCrews { depot, crews } => self.depots[depot].crews = crews,
            SetBuiltInTrades { depot, roads, parks } => {
                let trades = &mut self.depots[depot].trades;
                for (trade, serves) in [(TradeId::ROADS, roads), (TradeId::PARKS, parks)] {
                    trades.retain(|&other| other != trade);
                    trades.extend(serves.then_some(trade));
                }
            }
            DefineService { service } => add!(Service in services: service),
            DefineTrade { trade } => add!(Trade in trades: trade),
            SetName { definition, name } => _ = self.names.insert(definition, name),
            Redefine { changes } => {
                // The types of buildings and upgrades take effect first.
                let (first, rest): (Vec<_>, Vec<_>) = changes.into_iter().partition(|change| {
                    matches!(change, Redefinition::BuildingType(..) | Redefinition::UpgradeType(..))
                });
                first.into_iter().for_each(|change| self.redefine(change));
                self.fit_pools();
                let before = (self.services.clone(), self.rules.clone());
                rest.into_iter().for_each(|change| self.redefine(change));
                let is_new = (&*before.0, &*before.1) != (&*self.services, &*self.rules);
                self.log.extend(is_new.then_some(Event::ModifiersChanged { tick: self.tick }));
            }
            Retire { retirements } => _ = self.retire(&retirements),
            SetUpgradeType { upgrade, upgrade_type } => {
                self.upgrades[upgrade].upgrade_type = upgrade_type
            }
            SetTrade { road, trade } => self.roads[road].def.trade = Some(trade),
            SetPassable { road, passable } => self.roads[road].def.passable = passable,
            SplitRoad { road, fraction } => ids.extend(self.split(road, fraction)),
            SetDepotTrades { depot, trades } => self.depots[depot].trades = trades,
            SetDepotDistricts { depot, districts } => self.depots[depot].districts = districts,
            CompleteRequests { requests } => {
                for request in requests {
                    if let Some(it) = self.requests.find(request).cloned() {
                        if it.call.is_none() {
                            self.repair(it.target, Real::MAX);
                        }
                        self.end(request.into(), true);
                    }
                }
            }
            CatchUp {} => self.catch_up(),
            SplitRoadAt { road, fraction, x, y } => {
                ids.extend(self.split(road, fraction));
                self.nodes[ids[0]].point = (x, y);
            }
            JoinRoads { road, next } => self.join(road, next),
            Reinstate { thing, ties } => self.reinstate(thing, ties),
            DefineColumn { column } => add!(Column in columns: Column::new(column)),
            SetContentRecord { .. } => {}
            DefineRule { rule } => add!(Rule in rules: rule),
            SetWalkable { road, walkable } => self.roads[road].def.walkable = walkable,
            SetEntrances { thing, nodes } => {
                _ = self.entrances.insert(thing, nodes.into_iter().collect())
            }
            DefineCallType { call_type } => add!(CallType in call_types: CallType::new(call_type)),
            OpenCall { target, call_type } => ids.push(self.open_call(target, call_type)),
            SetCallPriority { request, priority } => {
                self.set_call_priority(request.into(), priority)
            }
            CancelCall { request } => self.end(request.into(), false),
            ReportArrival { request } => self.arrive(request.into()),
            other => self.write_cells(other),
        }
        self.fit_pools();
        self.follow_calls(|_| true);
        self.drop_those_who_may_not_seek();
        self.staff_depots();
        self.follow_things();
        ids
    }

    fn status_mut(&mut self, id: Id) -> &mut Status {
        match id.kind().unwrap() {
            Kind::Building => &mut self.buildings[id].def.status,
            Kind::Upgrade => &mut self.upgrades[id].status,
            Kind::Park => &mut self.parks[id].def.status,
            Kind::Road => &mut self.roads[id].def.status,
            Kind::Household => &mut self.households[id].def.status,
            Kind::Citizen => &mut self.citizens[id].def.status,
            _ => &mut self.depots[id].status,
        }
    }

    pub(super) fn set_district(&mut self, thing: Id, district: Option<DistrictId>) {
        let field = match thing.kind().unwrap() {
            Kind::Node => &mut self.nodes[thing].district,
            Kind::Park => &mut self.parks[thing].def.district,
            _ => &mut self.roads[thing].def.district,
        };
        if std::mem::replace(field, district) != district {
            self.log.push(Event::DistrictChanged { tick: self.tick, thing, district });
        }
    }

    pub(super) fn close(&mut self, id: Id) {
        let request = self.requests.remove(&id).unwrap();
        self.present.remove(&id);
        self.ticks_waited += self.tick - request.opened;
        self.log.push(Event::RequestClosed {
            tick: self.tick,
            request: typed(id),
            target: request.target,
        });
    }

    /// Ends whatever request covers a thing.
    fn give_up(&mut self, id: Id) {
        if let Some(request) = self.request_for(id) {
            self.close(request);
        }
        if let Some(road) = self.roads.get_mut(&id) {
            road.claim = None;
        }
    }

    pub(super) fn remove(&mut self, id: Id) {
        self.present.remove(&id);
        self.give_up(id);
        self.entrances.remove(&id);
        match id.kind().unwrap() {
            Kind::Building => self
                .buildings
                .remove(&id)
                .unwrap()
                .upgrades
                .into_iter()
                .for_each(|part| self.remove(part)),
            Kind::Household => self
                .households
                .remove(&id)
                .unwrap()
                .members
                .into_iter()
                .for_each(|part| self.remove(part)),
            Kind::Upgrade => {
                self.upgrades.remove(&id);
                self.buildings
                    .values_mut()
                    .for_each(|building| building.upgrades.retain(|&other| other != id));
            }
            Kind::Citizen => {
                self.citizens.remove(&id);
                self.households
                    .values_mut()
                    .for_each(|household| household.members.retain(|&other| other != id));
            }
            Kind::District => {
                let parks = self.parks.ids_where(|park| park.def.district == Some(typed(id)));
                let roads = self.roads.ids_where(|road| road.def.district == Some(typed(id)));
                let nodes = self.nodes.ids_where(|node| node.district == Some(typed(id)));
                [nodes, parks, roads]
                    .concat()
                    .into_iter()
                    .for_each(|it| self.set_district(it, None));
                for thing in self.depots.ids_where(|depot| depot.districts.contains(&typed(id))) {
                    self.log.push(Event::DistrictChanged {
                        tick: self.tick,
                        thing,
                        district: None,
                    });
                }
                let served = self.depots.values_mut().flat_map(|depot| &mut depot.districts);
                served.filter(|it| **it == typed(id)).for_each(|it| *it = DistrictId::DEFAULT);
                self.names.remove(&id);
                self.districts.remove(&id);
                self.local.remove(&id);
            }
            Kind::Node => self.remove_node(typed(id)),
            Kind::Depot => {
                self.depots.remove(&id);
                self.crews.values_mut().for_each(|depot| _ = depot.take_if(|depot| *depot == id));
            }
            Kind::Park => _ = self.parks.remove(&id),
            Kind::Road => _ = self.roads.remove(&id),
            _ => _ = self.crews.remove(&id),
        }
    }

    fn drive(&mut self, traffic: Traffic) {
        let rate = self.wear_rate(&self.roads[traffic.road]).relative;
        let road = &mut self.roads[traffic.road];
        for (index, lane, wear) in road.wearing_lanes() {
            if traffic.lane.is_none_or(|taken| taken == index) {
                let factor = real(self.lane_types[lane.lane_type].traffic_factor);
                let each = factor.saturating_mul(Real::ONE.saturating_add(rate));
                *wear = as_wear(*wear + as_wear(each.saturating_mul_int(traffic.vehicles.into())));
            }
        }
    }

    fn repair(&mut self, target: Id, amount: Real) {
        // No pool holds more, and `fit_pools` takes off what is too much.
        let points = round(amount).min(32_767);
        if let Some(park) = self.parks.get_mut(&target) {
            return park.maintenance += points;
        }
        if let Some(building) = self.buildings.get_mut(&target) {
            return *building.def.maintenance.as_mut().unwrap() += points as u32;
        }
        for (_, _, wear) in self.roads[target].wearing_lanes() {
            *wear = if as_wear(amount) >= *wear { Real::ZERO } else { as_wear(*wear - amount) };
        }
    }

    fn move_citizen(&mut self, citizen: Id, household: Id) {
        let former = std::mem::replace(&mut self.citizens[citizen].household, household);
        if former != household {
            self.households[former].members.retain(|&member| member != citizen);
            self.households[household].members.push(citizen);
        }
    }

    pub(super) fn merge(&mut self, household: Id, former: Id) {
        for member in self.households[former].members.clone() {
            self.move_citizen(member, household);
        }
        self.merge_cells(household, former);
        let (mut kept, mut left) = (self.households[household].def, self.households[former].def);
        for (kept, left) in [(&mut kept.money, &mut left.money), (&mut kept.goods, &mut left.goods)]
        {
            let sum = i64::from(*kept) + i64::from(*left);
            *kept = sum.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
            *left = (sum - i64::from(*kept)) as i32;
        }
        kept.node = kept.node.or(left.node);
        (self.households[household].def, self.households[former].def) = (kept, left);
        if (left.money, left.goods) == (0, 0) {
            self.remove(former);
        }
    }

    /// A depot lets its highest crews go, and takes on the lowest spare ones before it hires.
    fn staff_depots(&mut self) {
        for depot in self.depots.ids_where(|_| true) {
            let (own, fleet) =
                (self.crews.ids_where(|of| *of == Some(depot)), fleet(&self.depots[depot]));
            own.iter().skip(fleet).for_each(|&crew| self.crews[crew] = None);
            for _ in own.len()..fleet {
                let spare = self.crews.iter().find(|(_, of)| of.is_none()).map(|(&crew, _)| crew);
                let crew = spare.unwrap_or_else(|| self.new_id(Kind::Crew));
                self.crews.insert(crew, Some(depot));
            }
        }
    }
}
