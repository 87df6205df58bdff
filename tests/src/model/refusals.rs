//! Every reason why a command must be refused. The city may give any one of them.

use burgh::Command::*;
use burgh::*;

use super::Model;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Refusal {
    StaleId,
    WrongKind,
    NotANumber,
    OutOfRange,
    ModeMismatch,
    Full,
    NameTaken,
    Claimed,
    NotPossible,
}

impl Refusal {
    pub(super) fn of(error: &Error) -> Self {
        match error {
            Error::StaleId { .. } => Self::StaleId,
            Error::WrongKind { .. } => Self::WrongKind,
            Error::NotANumber { .. } => Self::NotANumber,
            Error::OutOfRange { .. } => Self::OutOfRange,
            Error::ModeMismatch { .. } => Self::ModeMismatch,
            Error::Full { .. } => Self::Full,
            Error::NameTaken { .. } => Self::NameTaken,
            Error::Claimed { .. } => Self::Claimed,
            _ => Self::NotPossible,
        }
    }
}

const WITH_STATUS: &[Kind] = &[
    Kind::Building,
    Kind::Upgrade,
    Kind::Park,
    Kind::Road,
    Kind::Household,
    Kind::Citizen,
    Kind::Depot,
];
const TARGETS: &[Kind] = &[Kind::Park, Kind::Road];

struct Review<'a> {
    model: &'a Model,
    found: Vec<Refusal>,
}

impl Model {
    pub(super) fn refusals(&self, command: &Command) -> Vec<Refusal> {
        let mut review = Review { model: self, found: Vec::new() };
        review.command(command.clone());
        review.found
    }
}

impl Review<'_> {
    fn when(&mut self, holds: bool, refusal: Refusal) -> &mut Self {
        self.found.extend(holds.then_some(refusal));
        self
    }

    fn thing(&mut self, id: Id, kinds: &[Kind]) -> &mut Self {
        match id.kind().is_some_and(|kind| kinds.contains(&kind)) {
            true => self.when(!self.model.present.contains(&id), Refusal::StaleId),
            false => self.when(true, Refusal::WrongKind),
        }
    }

    fn id(&mut self, id: impl Into<Id>, kind: Kind) -> &mut Self {
        self.thing(id.into(), &[kind])
    }

    fn each<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        review: impl Fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        items.into_iter().fold(self, review)
    }

    fn node(&mut self, node: Option<NodeId>) -> &mut Self {
        self.each(node, |this, node| this.id(node, Kind::Node))
    }

    fn district(&mut self, district: Option<DistrictId>) -> &mut Self {
        self.each(district, |this, district| this.id(district, Kind::District))
    }

    fn within<N: Into<f64>>(
        &mut self,
        numbers: impl IntoIterator<Item = N>,
        min: f64,
        max: f64,
    ) -> &mut Self {
        self.each(numbers.into_iter().map(N::into), |this, number| {
            this.when(number.is_nan(), Refusal::NotANumber)
                .when(number < min || number > max, Refusal::OutOfRange)
        })
    }

    fn any(&mut self, numbers: impl IntoIterator<Item = f64>) -> &mut Self {
        self.within(numbers, -1e9, 1e9)
    }

    fn name(&mut self, name: &str, taken: &super::Table<String>) -> &mut Self {
        self.when(name.is_empty(), Refusal::NotPossible)
            .when(name.len() > 1024, Refusal::Full)
            .when(taken.values().any(|other| other == name), Refusal::NameTaken)
    }

    fn effects(&mut self, effects: Vec<Effect>) -> &mut Self {
        self.each(effects, |this, effect| {
            this.id(effect.stat, Kind::Stat).any([effect.lo, effect.hi])
        })
    }

    fn slider(&mut self, policy: PolicyId, value: Option<f64>) -> &mut Self {
        let has_none =
            self.model.policies.find(policy).is_some_and(|policy| policy.slider.is_none());
        self.id(policy, Kind::Policy)
            .any(value)
            .when(has_none && value.is_some(), Refusal::NotPossible)
    }

    /// Each upgrade must agree in mode with the building's type and all before it.
    fn modes(
        &mut self,
        building: BuildingId,
        new_type: Option<BuildingTypeId>,
        added: Option<UpgradeTypeId>,
    ) -> &mut Self {
        let model = self.model;
        let Some(building) = model.buildings.find(building) else { return self };
        let effects = |id: Id| model.effects.find(id).cloned().unwrap_or_default();
        let mut seen = effects(new_type.unwrap_or(building.def.building_type).into());
        let installed =
            building.upgrades.iter().map(|&upgrade| model.upgrades[upgrade].upgrade_type);
        for effect in installed.chain(added).flat_map(|upgrade_type| effects(upgrade_type.into())) {
            let clashes =
                seen.iter().any(|have| have.stat == effect.stat && have.mode != effect.mode);
            self.when(clashes, Refusal::ModeMismatch);
            seen.push(effect);
        }
        self
    }

    fn maintenance(
        &mut self,
        park_type: Option<ParkTypeId>,
        maintenance: Option<u32>,
    ) -> &mut Self {
        let park_type = park_type.and_then(|id| self.model.park_types.find(id));
        self.each(park_type, |this, park_type| this.within(maintenance, 0.0, park_type.pool.into()))
    }

    fn lane(&mut self, lane: LaneDef) -> &mut Self {
        self.id(lane.lane_type, Kind::LaneType).within([lane.wear], 0.0, 10.0).within(
            [lane.span_from, lane.span_to],
            0.0,
            1.0,
        )
    }

    fn lane_of(&mut self, road: RoadId, index: Option<u32>) -> &mut Self {
        let lanes = self.model.roads.find(road).map(|road| road.wear.len());
        self.id(road, Kind::Road).each(lanes.zip(index), |this, (lanes, index)| {
            this.when(lanes == 0, Refusal::NotPossible).within([index], 0.0, lanes as f64 - 1.0)
        })
    }

    fn street(&mut self, street: Option<Street>) -> &mut Self {
        self.each(street, |this, street| {
            this.node(Some(street.from))
                .node(Some(street.to))
                .when(street.from == street.to, Refusal::NotPossible)
                .within(street.length, 0.0, 1e7)
        })
    }

    fn no_preview(&mut self, id: Id) -> &mut Self {
        self.when(self.model.status(id) == Some(Status::Preview), Refusal::NotPossible)
    }

    fn settings(&mut self, settings: Settings) -> &mut Self {
        let Settings { parks, roads, partner_search: search, crews, coverage, matching, .. } =
            settings;
        self.within(
            [parks.base_decay, parks.renter_decay, crews.refill_ticks, crews.ticks_per_100_m],
            0.0,
            1e7,
        )
        .within(
            [
                parks.threshold,
                parks.first_step,
                parks.second_step,
                parks.third_step,
                roads.threshold,
            ],
            0.0,
            100.0,
        )
        .within([parks.magnitude_base, parks.magnitude_first, parks.magnitude_later], 0.0, 100.0)
        .within([parks.range_base, parks.range_step], 0.0, 100.0)
        .within([roads.slowdown], 0.0, 0.99)
        .within([search.rate, search.same, search.any], 0.0, 1.0)
        .when(search.same + search.any > 1.0 + 1e-9, Refusal::NotPossible)
        .within([crews.speed, crews.repair_rate, crews.load], 0.01, 1e6)
        .within([crews.cost_per_day, crews.cost_per_km, crews.cost_per_work], 0.0, 1e6)
        .within([crews.park_points, crews.priority_per_day, crews.search_budget], 1.0, 1e6)
        .within([coverage.search_budget, matching.couples_per_firing], 1.0, 1e6)
        .within([crews.nearby_nodes], 1.0, 1024.0)
        .within([coverage.rounds_per_day], 1.0, 256.0)
    }

    fn command(&mut self, command: Command) -> &mut Self {
        let model = self.model;
        match command {
            SetSettings { settings } => self.settings(settings),
            DefineStat { name } => self.name(&name, &model.stats),
            DefineOption { name } => self.name(&name, &model.options),
            DefinePolicy { policy } => self
                .effects(policy.effects)
                .each(policy.options, |this, option| this.id(option, Kind::Option))
                .each(policy.slider, |this, slider| {
                    this.any([slider.min, slider.max, slider.value])
                }),
            DefineBuildingType { building_type } => self.effects(building_type.effects),
            DefineUpgradeType { upgrade_type } => self.effects(upgrade_type.effects),
            DefineParkType { park_type } => {
                self.within([park_type.pool], 0.0, 32_767.0).each(park_type.coverage, |this, it| {
                    this.within([it.range], 0.0, 1e7)
                        .within([it.capacity], 0.0, 1e9)
                        .any([it.magnitude])
                })
            }
            DefineLaneType { lane_type } => {
                self.within([lane_type.time_factor, lane_type.traffic_factor], 0.0, 1e9)
            }
            SetPolicyActive { policy, .. } => self.id(policy, Kind::Policy),
            SetSlider { policy, value } => self.slider(policy, Some(value)),
            AddDistrict {} | TakeSeekers { .. } => self,
            SetDistrictPolicy { district, policy, slider, .. } => {
                self.district(Some(district)).slider(policy, slider)
            }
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
            SetDistrict { thing, district } => self.thing(thing, TARGETS).district(district),
            SetMaintained { thing, .. } => self.thing(thing, TARGETS),
            SetEfficiency { thing, factors } => {
                self.thing(thing, &[Kind::Building, Kind::Depot]).within(factors, -1e3, 1e3)
            }
            AddNode { x, y } => self.within([x, y], -1e7, 1e7),
            MoveNode { node, x, y } => self.node(Some(node)).within([x, y], -1e7, 1e7),
            SetStreet { road, street } => self.id(road, Kind::Road).street(street),
            AddBuilding { building } => self
                .id(building.building_type, Kind::BuildingType)
                .within(building.efficiency, -1e3, 1e3)
                .node(building.node),
            SetBuildingType { building, building_type } => self
                .id(building, Kind::Building)
                .id(building_type, Kind::BuildingType)
                .modes(building, Some(building_type), None),
            SetSignature { building, .. } => self.id(building, Kind::Building),
            AddUpgrade { building, upgrade } => self
                .id(building, Kind::Building)
                .id(upgrade.upgrade_type, Kind::UpgradeType)
                .modes(building, None, Some(upgrade.upgrade_type)),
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
            SetMaintenance { park, maintenance } => {
                let park_type = model.parks.find(park).map(|park| park.def.park_type);
                self.id(park, Kind::Park).maintenance(park_type, Some(maintenance))
            }
            AddRoad { road } => self
                .when(road.lanes.len() > 255, Refusal::Full)
                .each(road.lanes, Self::lane)
                .district(road.district)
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
            TakeSeeker { citizen } => self
                .id(citizen, Kind::Citizen)
                .when(!model.is_seeking(citizen.into()), Refusal::NotPossible),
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
            Repair { target, amount } => {
                self.thing(target, TARGETS).within(amount, 0.0, 1e9).no_preview(target)
            }
            AddDepot { depot } => self
                .within([depot.crews], 0.0, 1e4)
                .within(depot.efficiency, -1e3, 1e3)
                .node(depot.node),
            SetCrews { depot, crews } => self.id(depot, Kind::Depot).within([crews], 0.0, 1e4),
            SetServices { depot, .. } => self.id(depot, Kind::Depot),
            other => panic!("the model does not know {other:?}"),
        }
    }
}
