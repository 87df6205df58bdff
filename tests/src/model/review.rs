//! The checks from which the reasons to refuse a command are put together.

use burgh::*;

use super::Model;
use super::refusal::Refusal;

pub(super) struct Review<'a> {
    pub(super) model: &'a Model,
    pub(super) found: Vec<Refusal>,
}

impl Review<'_> {
    pub(super) fn when(&mut self, holds: bool, refusal: Refusal) -> &mut Self {
        self.found.extend(holds.then_some(refusal));
        self
    }

    pub(super) fn thing(&mut self, id: Id, kinds: &[Kind]) -> &mut Self {
        match id.kind().is_some_and(|kind| kinds.contains(&kind)) {
            true => self.when(!self.model.present.contains(&id), Refusal::StaleId),
            false => self.when(true, Refusal::WrongKind),
        }
    }

    pub(super) fn id(&mut self, id: impl Into<Id>, kind: Kind) -> &mut Self {
        self.thing(id.into(), &[kind])
    }

    pub(super) fn each<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        review: impl Fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        items.into_iter().fold(self, review)
    }

    pub(super) fn node(&mut self, node: Option<NodeId>) -> &mut Self {
        self.each(node, |this, node| this.id(node, Kind::Node))
    }

    pub(super) fn district(&mut self, district: Option<DistrictId>) -> &mut Self {
        self.each(district, |this, district| this.id(district, Kind::District))
    }

    pub(super) fn within<N: Into<f64>>(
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

    pub(super) fn any(&mut self, numbers: impl IntoIterator<Item = f64>) -> &mut Self {
        self.within(numbers, -1e9, 1e9)
    }

    pub(super) fn name(&mut self, name: &str, kind: Kind) -> &mut Self {
        let is_taken = self.model.find_named(kind, name).is_some();
        self.when(name.is_empty(), Refusal::NotPossible)
            .when(name.len() > 1024, Refusal::Full)
            .when(is_taken, Refusal::NameTaken)
    }

    pub(super) fn effects(&mut self, effects: Vec<Effect>) -> &mut Self {
        self.each(effects, |this, effect| {
            this.id(effect.stat, Kind::Stat).any([effect.lo, effect.hi])
        })
    }

    pub(super) fn slider(&mut self, policy: PolicyId, value: Option<f64>) -> &mut Self {
        let has_none =
            self.model.policies.find(policy).is_some_and(|policy| policy.slider.is_none());
        self.id(policy, Kind::Policy)
            .any(value)
            .when(has_none && value.is_some(), Refusal::NotPossible)
    }

    pub(super) fn maintenance(
        &mut self,
        park_type: Option<ParkTypeId>,
        maintenance: Option<u32>,
    ) -> &mut Self {
        let park_type = park_type.and_then(|id| self.model.park_types.find(id));
        self.each(park_type, |this, park_type| this.within(maintenance, 0.0, park_type.pool.into()))
    }

    pub(super) fn lane(&mut self, lane: LaneDef) -> &mut Self {
        self.id(lane.lane_type, Kind::LaneType).within([lane.wear], 0.0, 10.0).within(
            [lane.span_from, lane.span_to],
            0.0,
            1.0,
        )
    }

    pub(super) fn lane_of(&mut self, road: RoadId, index: Option<u32>) -> &mut Self {
        let lanes = self.model.roads.find(road).map(|road| road.wear.len());
        self.id(road, Kind::Road).each(lanes.zip(index), |this, (lanes, index)| {
            this.when(lanes == 0, Refusal::NotPossible).within([index], 0.0, lanes as f64 - 1.0)
        })
    }

    pub(super) fn street(&mut self, street: Option<Street>) -> &mut Self {
        self.each(street, |this, street| {
            this.node(Some(street.from))
                .node(Some(street.to))
                .when(street.from == street.to && street.length.is_none(), Refusal::NotPossible)
                .within(street.length, 0.0, 1e7)
        })
    }

    pub(super) fn no_preview(&mut self, id: Id) -> &mut Self {
        self.when(self.model.status(id) == Some(Status::Preview), Refusal::NotPossible)
    }

    pub(super) fn settings(&mut self, settings: Settings) -> &mut Self {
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
        .within(
            [settings.budget.support, settings.budget.upkeep].into_iter().flatten(),
            0.0,
            1e12,
        )
    }

    pub(super) fn policy(&mut self, policy: PolicyDef) -> &mut Self {
        self.effects(policy.effects)
            .each(policy.options, |this, option| this.id(option, Kind::Option))
            .each(policy.slider, |this, slider| this.any([slider.min, slider.max, slider.value]))
    }

    fn coverage(&mut self, range: f64, capacity: Option<f64>, magnitude: f64) -> &mut Self {
        self.within([range], 0.0, 1e7).within(capacity, 0.0, 1e9).any([magnitude])
    }

    fn pool(&mut self, pool: u32, decay: Option<u32>) -> &mut Self {
        self.within([pool], 0.0, 32_767.0).within(decay, 0.0, 1e7)
    }

    pub(super) fn each_once<T: Ord>(&mut self, items: impl IntoIterator<Item = T>) -> &mut Self {
        let mut seen = std::collections::BTreeSet::new();
        self.when(!items.into_iter().all(|item| seen.insert(item)), Refusal::NotPossible)
    }

    pub(super) fn building_type(&mut self, def: BuildingTypeDef) -> &mut Self {
        self.effects(def.effects)
            .ids(def.efficiency_stat, Kind::Stat)
            .each_once(def.coverage.iter().map(|it| it.service))
            .each(def.coverage, |this, it| {
                this.id(it.service, Kind::Service).coverage(it.range, it.capacity, it.magnitude)
            })
            .each(def.upkeep, |this, it| {
                this.id(it.trade, Kind::Trade).pool(it.pool, Some(it.decay))
            })
    }

    pub(super) fn park_type(&mut self, def: ParkTypeDef) -> &mut Self {
        self.pool(def.pool, def.decay)
            .each(def.coverage, |this, it| this.coverage(it.range, Some(it.capacity), it.magnitude))
    }

    pub(super) fn lane_type(&mut self, def: LaneTypeDef) -> &mut Self {
        self.within([def.time_factor, def.traffic_factor], 0.0, 1e9)
    }

    pub(super) fn ids(
        &mut self,
        ids: impl IntoIterator<Item = impl Into<Id>>,
        kind: Kind,
    ) -> &mut Self {
        self.each(ids, |this, id| this.id(id, kind))
    }

    /// A road, a park, or a building with an upkeep.
    pub(super) fn target(&mut self, id: Id) -> &mut Self {
        let is_bare = self.model.buildings.find(id).is_some_and(|it| it.def.maintenance.is_none());
        self.thing(id, &[Kind::Building, Kind::Park, Kind::Road])
            .when(is_bare, Refusal::NotPossible)
    }

    pub(super) fn building_maintenance(
        &mut self,
        building_type: Option<BuildingTypeId>,
        maintenance: Option<u32>,
    ) -> &mut Self {
        let upkeep = building_type.and_then(|id| self.model.building_types.find(id)?.upkeep);
        self.within(maintenance, 0.0, upkeep.map_or(0, |upkeep| upkeep.pool).into())
    }

    pub(super) fn ticks(&mut self, ticks: u64) -> &mut Self {
        self.when(ticks > 1 << 43, Refusal::OutOfRange)
    }
}
