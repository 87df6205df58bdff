//! The five systems and the matchmaker, as the rules word them.

use burgh::*;
use burgh_num::Dice;

use super::numbers::{Pair, Real, as_wear, hundredths, lerp, real, round};
use super::{Building, Citizen, Model, Park, Refreshed, Request, Road, typed};

/// A system's interval, its offset, and what it does on the firing with a number.
type System = (u64, u64, fn(&mut Model, u64));

const SYSTEMS: [System; 6] = [
    (256, 0, Model::refresh),
    (512, 64, Model::support),
    (1024, 128, Model::visit_parks),
    (1024, 192, Model::visit_roads),
    (4096, 384, Model::search),
    (256, 160, Model::pair_up),
];

impl Road {
    pub(super) fn wearing_lanes(&mut self) -> impl Iterator<Item = (u32, &LaneDef, &mut Real)> {
        let status = self.def.status;
        let lanes = (0..).zip(&self.def.lanes).zip(&mut self.wear);
        lanes
            .map(|((index, lane), wear)| (index, lane, wear))
            .filter(move |(_, lane, _)| ![status, lane.status].contains(&Status::Preview))
    }

    pub(super) fn wear_at(&self, end: f64) -> Real {
        let counts = |lane: &LaneDef| {
            lane.status != Status::Preview && [lane.span_from, lane.span_to].contains(&end)
        };
        let lanes = self.def.lanes.iter().zip(&self.wear);
        lanes.filter(|(lane, _)| counts(lane)).map(|(_, &wear)| wear).max().unwrap_or_default()
    }
}

impl Refreshed {
    fn add_policy(&mut self, policy: &PolicyDef, own_value: Option<f64>) {
        self.options.extend(&policy.options);
        let t = policy.slider.map_or(Real::ZERO, |slider| {
            let [min, max, value] =
                [slider.min, slider.max, own_value.unwrap_or(slider.value)].map(real);
            if min == max {
                Real::ZERO
            } else {
                (value - min).saturating_div(max - min).clamp(Real::ZERO, Real::ONE)
            }
        });
        for effect in &policy.effects {
            self.pairs[effect.stat.index() as usize]
                .add(effect.mode, lerp(real(effect.lo), real(effect.hi), t));
        }
    }
}

impl Model {
    /// Runs `ticks` ticks.
    pub fn advance(&mut self, ticks: u64) {
        for _ in 0..ticks {
            for (interval, offset, system) in SYSTEMS {
                if self.tick % interval == offset {
                    system(self, self.tick / interval);
                }
            }
            self.tick += 1;
        }
    }

    /// A district made since the last refresh has what the city has.
    pub(super) fn in_force(&self, district: impl Into<Id>) -> &Refreshed {
        self.local.find(district).unwrap_or(&self.citywide)
    }

    pub(super) fn pair(&self, district: Option<DistrictId>, stat: StatId) -> Pair {
        let pairs = &self.in_force(district.unwrap_or(DistrictId::DEFAULT)).pairs;
        pairs.get(stat.index() as usize).copied().unwrap_or_default()
    }

    fn add_building(&self, building: &Building, to: &mut Refreshed) {
        let upgrades = building.upgrades.iter().map(|&upgrade| self.upgrades[upgrade]);
        let working = upgrades.filter(|upgrade| upgrade.active && upgrade.status == Status::Live);
        let added = working.flat_map(|upgrade| &self.effects[upgrade.upgrade_type]);
        let mut merged: Vec<(StatId, Mode, Real, Real)> = Vec::new();
        for effect in self.effects[building.def.building_type].iter().chain(added) {
            let (lo, hi) = (real(effect.lo), real(effect.hi));
            match merged.iter_mut().find(|have| (have.0, have.1) == (effect.stat, effect.mode)) {
                Some(have) => {
                    (have.2, have.3) = (have.2.saturating_add(lo), have.3.saturating_add(hi))
                }
                None => merged.push((effect.stat, effect.mode, lo, hi)),
            }
        }
        let efficiency = real(hundredths(&building.def.efficiency) / 100.0);
        for (stat, mode, lo, hi) in merged {
            let is_full = building.def.signature || efficiency == Real::ONE;
            to.pairs[stat.index() as usize]
                .add(mode, if is_full { hi } else { lerp(lo, hi, efficiency) });
        }
    }

    fn refresh(&mut self, _: u64) {
        let mut citywide =
            Refreshed { pairs: vec![Pair::default(); self.stats.len()], ..Default::default() };
        for policy in self.policies.values().filter(|policy| policy.active) {
            citywide.add_policy(policy, None);
        }
        for building in self.buildings.values().filter(|it| it.def.status == Status::Live) {
            self.add_building(building, &mut citywide);
        }
        for before in self.local.values_mut().chain([&mut self.citywide]) {
            before.pairs.resize(self.stats.len(), Pair::default());
        }
        let mut changed = citywide != self.citywide;
        for (&district, policies) in self.districts.iter() {
            let mut local = citywide.clone();
            policies
                .iter()
                .for_each(|(&policy, &value)| local.add_policy(&self.policies[policy], value));
            changed |= local != *self.in_force(district);
            self.local.insert(district, local);
        }
        self.citywide = citywide;
        self.log.extend(changed.then_some(Event::ModifiersChanged { tick: self.tick }));
    }

    fn members(&self, household: Id) -> impl Iterator<Item = CitizenDef> {
        let members =
            self.households[household].members.iter().map(|&member| self.citizens[member].def);
        members.filter(|member| member.status != Status::Preview)
    }

    fn support(&mut self, firing: u64) {
        let rules = self.settings.wealth_support;
        if !(rules.enabled && rules.support_poor) {
            return;
        }
        for id in self.households.ids_where(|household| household.slice == firing % 16) {
            let has_members = self.members(id).next().is_some();
            let household = &mut self.households[id].def;
            let (money, goods) = (i64::from(household.money), i64::from(household.goods));
            let rise =
                (i64::from(rules.minimum) - (money + goods)).min(i64::from(i32::MAX) - money);
            if has_members
                && household.status == Status::Live
                && household.kind != HouseholdKind::Tourist
                && rise > 0
            {
                household.money = (money + rise) as i32;
                self.log.push(Event::SupportPaid {
                    tick: self.tick,
                    household: typed(id),
                    amount: rise as u32,
                });
            }
        }
    }

    fn open(&mut self, target: Id, priority: i32) {
        let (tick, id) = (self.tick, self.new_id(Kind::Request));
        let opened_before = self
            .generations
            .range((Kind::Request, 0)..(Kind::Depot, 0))
            .map(|it| it.1)
            .sum::<u64>()
            - 1;
        let group = (opened_before % 32) as u32;
        self.requests.insert(
            id,
            Request { target, priority, opened: tick, group, dispatch_index: 0, with_host: false },
        );
        self.log.push(Event::RequestOpened { tick, request: typed(id), target, priority });
    }

    pub(super) fn park_priority(&self, park: &Park) -> i32 {
        let pool = i64::from(self.park_types[park.def.park_type].pool);
        (pool - park.maintenance - pool * i64::from(self.settings.parks.threshold) / 100) as i32
    }

    fn earned_coverage(&self, park: &Park) -> Option<[Real; 3]> {
        let (rules, park_type) = (self.settings.parks, self.park_types[park.def.park_type]);
        let (designed, m, q) =
            (park_type.coverage?, 100 * park.maintenance as u32, park_type.pool.max(1));
        let reached =
            [m >= rules.first_step * q, m >= rules.second_step * q, m > rules.third_step * q];
        let n: i64 = reached.into_iter().map(i64::from).sum();
        let strength = real(rules.magnitude_base)
            + real(rules.magnitude_first) * n.min(1)
            + real(rules.magnitude_later) * (n - 1).max(0);
        let range = real(designed.range)
            .saturating_mul(real(rules.range_base) + real(rules.range_step) * n);
        let entertainment = self.pair(park.def.district, StatId::PARK_ENTERTAINMENT);
        Some([
            range,
            real(designed.capacity),
            entertainment.apply(real(designed.magnitude).saturating_mul(strength)),
        ])
    }

    fn visit_parks(&mut self, firing: u64) {
        for id in self.parks.ids_where(|park| park.def.status == Status::Live) {
            let (rules, def) = (self.settings.parks, self.parks[id].def);
            let cost = (u64::from(rules.base_decay)
                + u64::from(rules.renter_decay) * u64::from(def.renters))
                / 256;
            // `park_decay` changes a day's loss, which is then dealt evenly over its visits.
            let daily = self
                .pair(def.district, StatId::PARK_DECAY)
                .apply(Real::saturating_from_num(cost * 256));
            let (daily, visit) = (round(daily).max(0), (firing % 256) as i64);
            let loss = daily * (visit + 1) / 256 - daily * visit / 256;
            self.parks[id].maintenance = (self.parks[id].maintenance - loss).max(0);

            let priority = self.park_priority(&self.parks[id]);
            if priority > 0 && def.maintained && self.request_for(id).is_none() {
                self.open(id, priority);
            }
            let coverage = self.earned_coverage(&self.parks[id]);
            if std::mem::replace(&mut self.parks[id].coverage, coverage) != coverage {
                self.log.push(Event::CoverageChanged { tick: self.tick, park: typed(id) });
            }
            self.set_district(id, def.district.or(Some(DistrictId::DEFAULT)));
        }
    }

    pub(super) fn road_priority(&self, road: &Road) -> i32 {
        (road.wear_at(0.0).max(road.wear_at(1.0)) * 10).to_num::<i32>()
            - self.settings.roads.threshold as i32
    }

    fn visit_roads(&mut self, firing: u64) {
        for id in self
            .roads
            .ids_where(|road| road.slice == firing % 16 && road.def.status != Status::Preview)
        {
            let (rate, native) = (
                self.pair(self.roads[id].def.district, StatId::WEAR_RATE),
                self.roads[id].def.native,
            );
            for (_, lane, wear) in self.roads[id].wearing_lanes() {
                let per_day = rate.apply(real(self.lane_types[lane.lane_type].time_factor));
                *wear = if native { Real::ZERO } else { as_wear(*wear + as_wear(per_day / 16)) };
            }
            let (road, priority) = (&self.roads[id], self.road_priority(&self.roads[id]));
            if !native
                && priority > 0
                && road.def.maintained
                && self.request_for(id).or(self.claimant(road)).is_none()
            {
                self.open(id, priority);
            }
        }
    }

    pub(super) fn is_seeking(&self, citizen: Id) -> bool {
        self.seekers.iter().any(|seeker| seeker.0 == citizen)
    }

    pub(super) fn may_seek(&self, citizen: &Citizen) -> bool {
        let is_grown = |def: &CitizenDef| matches!(def.age, Age::Adult | Age::Elderly);
        let (def, home) = (citizen.def, self.households[citizen.household].def);
        (def.status, def.dead, is_grown(&def)) == (Status::Live, false, true)
            && (home.status, home.kind, home.moved_in)
                == (Status::Live, HouseholdKind::Resident, true)
            && self.members(citizen.household).filter(is_grown).count() < 2
    }

    pub(super) fn drop_those_who_may_not_seek(&mut self) {
        let mut seekers = std::mem::take(&mut self.seekers);
        seekers.retain(|seeker| {
            self.citizens.find(seeker.0).is_some_and(|citizen| self.may_seek(citizen))
        });
        self.seekers = seekers;
    }

    fn search(&mut self, firing: u64) {
        let rules = self.settings.partner_search;
        if !rules.enabled {
            return;
        }
        self.seekers_added_last = 0;
        for id in self
            .citizens
            .ids_where(|citizen| citizen.slice == firing % 16 && self.may_seek(citizen))
        {
            let roll = Dice::new(self.seed, 1, firing).roll(id.index().into());
            if !self.is_seeking(id) && Real::from_bits(roll.into()) < real(rules.rate) {
                self.seekers.push((id, self.tick));
                self.seekers_added_last += 1;
                self.log.push(Event::SeekerAdded { tick: self.tick, citizen: typed(id) });
            }
        }
    }

    pub(super) fn wants(&self, citizen: Id) -> Wants {
        let rules = self.settings.partner_search;
        match Real::from_bits(Dice::new(self.seed, 2, 0).roll(citizen.to_bits()).into()) {
            roll if roll < real(rules.same) => Wants::Same,
            roll if roll < real(rules.same) + real(rules.any) => Wants::Any,
            _ => Wants::Other,
        }
    }

    fn accepts(&self, seeker: Id, other: Id) -> bool {
        let alike = self.citizens[seeker].def.sex == self.citizens[other].def.sex;
        [Wants::Any, if alike { Wants::Same } else { Wants::Other }].contains(&self.wants(seeker))
    }

    fn pair_up(&mut self, _: u64) {
        let rules = self.settings.matching;
        for _ in 0..if rules.enabled { rules.couples_per_firing } else { 0 } {
            let list = || self.seekers.iter().map(|seeker| seeker.0);
            let mut pairs = list().flat_map(|a| list().map(move |b| (a, b)));
            let couple = pairs.find(|&(a, b)| a != b && self.accepts(a, b) && self.accepts(b, a));
            drop(pairs);
            let Some((first, second)) = couple else { return };
            let (household, former) =
                (self.citizens[first].household, self.citizens[second].household);
            self.merge(household, former);
            self.drop_those_who_may_not_seek();
            let (first, second, household, former) =
                (typed(first), typed(second), typed(household), typed(former));
            self.log.push(Event::CoupleFormed {
                tick: self.tick,
                first,
                second,
                household,
                former,
            });
        }
    }
}
