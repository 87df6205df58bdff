//! What the systems do on their firings, as the rules word it.

use burgh::*;
use burgh_num::Dice;

use super::numbers::{Pair, Real, as_wear, real, round};
use super::{Building, Citizen, Model, Park, Request, Road, typed};

/// A system's interval, its offset, and what it does on the firing with a number.
type System = (u64, u64, fn(&mut Model, u64));

const SYSTEMS: [System; 9] = [
    (256, 0, Model::refresh),
    (512, 64, Model::support),
    (1024, 128, Model::visit_parks),
    (1024, 192, Model::visit_roads),
    (4096, 384, Model::search),
    (256, 160, Model::pair_up),
    (1024, 640, Model::visit_buildings),
    (256, 8, Model::read_stats),
    (32, 16, Model::miss_deadlines),
];

/// A day's loss is dealt evenly over its 256 visits.
fn share_of_visit(daily: i64, firing: u64) -> i64 {
    let visit = (firing % 256) as i64;
    daily * (visit + 1) / 256 - daily * visit / 256
}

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
            let touches = |end| [lane.span_from, lane.span_to].contains(&end);
            lane.status != Status::Preview && (touches(end) || !touches(1.0 - end))
        };
        let lanes = self.def.lanes.iter().zip(&self.wear);
        lanes.filter(|(lane, _)| counts(lane)).map(|(_, &wear)| wear).max().unwrap_or_default()
    }
}

impl Model {
    /// Runs `ticks` ticks.
    pub fn advance(&mut self, ticks: u64) {
        for _ in 0..ticks {
            for (interval, offset, system) in SYSTEMS {
                if self.tick % interval == offset {
                    system(self, self.tick / interval);
                    self.follow_things();
                }
            }
            self.tick += 1;
        }
        self.advance_witness_to(self.tick);
    }

    pub(super) fn members(&self, household: Id) -> impl Iterator<Item = CitizenDef> {
        let members =
            self.households[household].members.iter().map(|&member| self.citizens[member].def);
        members.filter(|member| member.status != Status::Preview)
    }

    /// What a household lacks of the minimum, if it qualifies.
    fn need(&self, id: Id) -> i64 {
        let (rules, household) = (self.settings.wealth_support, self.households[id].def);
        let counts = |it: CitizenDef| it.status == Status::Live && !it.dead;
        let qualifies = self.members(id).any(counts)
            && household.status == Status::Live
            && household.kind != HouseholdKind::Tourist;
        let (money, goods) = (i64::from(household.money), i64::from(household.goods));
        let rise = (i64::from(rules.minimum) - (money + goods)).min(i64::from(i32::MAX) - money);
        if qualifies { rise.max(0) } else { 0 }
    }

    pub(super) fn support_paid_on(&self, day: u64) -> i64 {
        let paid = self.log.iter().map(|event| match *event {
            Event::SupportPaid { tick, amount, .. } if tick / TICKS_PER_DAY == day => amount.into(),
            _ => 0,
        });
        paid.sum()
    }

    fn pay(&mut self, id: Id, amount: i64) {
        if amount > 0 {
            let money = &mut self.households[id].def.money;
            *money = (i64::from(*money) + amount) as i32;
            let (tick, household, amount) = (self.tick, typed(id), amount as u32);
            self.log.push(Event::SupportPaid { tick, household, amount });
        }
    }

    fn support(&mut self, firing: u64) {
        let (rules, day) = (self.settings.wealth_support, self.tick / TICKS_PER_DAY);
        if !(rules.enabled && rules.support_poor) {
            return;
        }
        self.unmet.remove(&day);
        if let Some(budget) = self.settings.budget.support {
            let left = (budget as i64 - self.support_paid_on(day)).max(0);
            let needs: i64 = self.households.keys().map(|&id| self.need(id)).sum();
            if needs > left {
                self.unmet.insert(day, needs - left);
                return self.ration(left.into(), needs.into());
            }
        }
        let was_short = self.unmet.keys().any(|short| short + 1 == day);
        let turn = if was_short && self.settings.budget.support.is_some() { day } else { 0 };
        for id in self.households.ids_where(|household| household.slice == (firing + turn) % 16) {
            self.pay(id, self.need(id));
        }
    }

    /// Lays all needs end to end, and marks each coin along them, evenly from a random start.
    fn ration(&mut self, money: i128, needs: i128) {
        let start = (needs * i128::from(Dice::new(self.seed, 3, self.tick).roll(0))) >> 32;
        let (coins_up_to, mut place) = (|place| (place * money + start) / needs, 0);
        for id in self.households.ids_where(|_| true) {
            let end = place + i128::from(self.need(id));
            self.pay(id, (coins_up_to(end) - coins_up_to(place)) as i64);
            place = end;
        }
    }

    pub(super) fn open(&mut self, target: Id, priority: i32) -> Id {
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
            Request {
                target,
                priority,
                opened: tick,
                group,
                dispatch_index: 0,
                with_host: false,
                call: None,
            },
        );
        self.log.push(Event::RequestOpened { tick, request: typed(id), target, priority });
        id
    }

    pub(super) fn park_priority(&self, park: &Park) -> i32 {
        let pool = i64::from(self.park_types[park.def.park_type].pool);
        (pool
            - park.maintenance
            - pool * i64::from(self.threshold(TradeId::PARKS, self.settings.parks.threshold)) / 100)
            as i32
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
        let entertainment = self.pair(self.park_district(park), StatId::PARK_ENTERTAINMENT);
        Some([
            range,
            real(designed.capacity),
            entertainment.apply(real(designed.magnitude).saturating_mul(strength)),
        ])
    }

    /// What a live park loses in a day.
    pub(super) fn park_loss(&self, park: &Park) -> i64 {
        let rules = self.settings.parks;
        let renters = u64::from(rules.renter_decay) * u64::from(park.def.renters);
        let base = self.park_types[park.def.park_type].decay.unwrap_or(rules.base_decay);
        let plain = u64::from(base) + renters;
        let modifier = self.trade_pair(self.park_district(park), TradeId::PARKS);
        round(modifier.apply(Real::saturating_from_num(plain))).max(0)
    }

    fn visit_parks(&mut self, firing: u64) {
        for id in self.parks.ids_where(|park| park.def.status == Status::Live) {
            let loss = share_of_visit(self.park_loss(&self.parks[id]), firing);
            self.parks[id].maintenance = (self.parks[id].maintenance - loss).max(0);
            let priority = self.park_priority(&self.parks[id]);
            if priority > 0 && self.parks[id].def.maintained && self.request_for(id).is_none() {
                self.open(id, priority);
            }
            self.cover(id);
        }
    }

    fn cover(&mut self, park: Id) {
        let coverage = self.earned_coverage(&self.parks[park]);
        if std::mem::replace(&mut self.parks[park].coverage, coverage) != coverage {
            self.log.push(Event::CoverageChanged { tick: self.tick, park: typed(park) });
        }
    }

    pub(super) fn put_in_force(&mut self) {
        self.refresh(0);
        let live = self.parks.ids_where(|park| park.def.status == Status::Live);
        live.into_iter().for_each(|park| self.cover(park));
    }

    pub(super) fn building_priority(&self, building: &Building) -> i32 {
        let pool = self.upkeep(building).map_or(0, |upkeep| upkeep.pool);
        let trade = self.upkeep(building).map_or(TradeId::PARKS, |upkeep| upkeep.trade);
        let borne = pool * self.threshold(trade, self.settings.parks.threshold) / 100;
        (pool - building.def.maintenance.unwrap_or(0)).cast_signed() - borne.cast_signed()
    }

    /// What a live building loses in a day.
    pub(super) fn building_loss(&self, building: &Building) -> i64 {
        self.upkeep(building).map_or(0, |upkeep| {
            let modifier = self.trade_pair(self.district_at(building.def.node), upkeep.trade);
            round(modifier.apply(Real::from_num(upkeep.decay))).max(0)
        })
    }

    fn visit_buildings(&mut self, firing: u64) {
        for id in self.buildings.ids_where(|it| it.def.status == Status::Live) {
            let loss = share_of_visit(self.building_loss(&self.buildings[id]), firing);
            let def = &mut self.buildings[id].def;
            def.maintenance = def.maintenance.map(|it| it.saturating_sub(loss as u32));
            let (asks, priority) = (def.maintained, self.building_priority(&self.buildings[id]));
            if asks && priority > 0 && self.request_for(id).is_none() {
                self.open(id, priority);
            }
        }
    }

    pub(super) fn wear_rate(&self, road: &Road) -> Pair {
        self.trade_pair(self.road_district(road), road.def.trade.unwrap_or(TradeId::ROADS))
    }

    pub(super) fn road_priority(&self, road: &Road) -> i32 {
        (road.wear_at(0.0).max(road.wear_at(1.0)) * 10).to_num::<i32>()
            - self
                .threshold(road.def.trade.unwrap_or(TradeId::ROADS), self.settings.roads.threshold)
                as i32
    }

    fn visit_roads(&mut self, firing: u64) {
        for id in self
            .roads
            .ids_where(|road| road.slice == firing % 16 && road.def.status != Status::Preview)
        {
            let (rate, native) = (self.wear_rate(&self.roads[id]), self.roads[id].def.native);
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
        let (rules, mut left) = (self.settings.matching, Vec::new());
        for _ in 0..if rules.enabled { rules.couples_per_firing } else { 0 } {
            let list = || self.seekers.iter().map(|seeker| seeker.0);
            let mut pairs = list().flat_map(|a| list().map(move |b| (a, b)));
            let suit = |a, b| a != b && self.accepts(a, b) && self.accepts(b, a);
            let first = pairs.find(|&(a, b)| suit(a, b));
            drop(pairs);
            let Some((first, _)) = first else { break };
            let second = list().find(|&it| suit(first, it) && self.keep_all_gaps([first, it]));
            let Some(second) = second else {
                self.seekers.retain(|it| it.0 != first);

                continue;
            };
            let (household, former) =
                (self.citizens[first].household, self.citizens[second].household);
            left.extend(self.households[former].def.node);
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
        left.into_iter().for_each(|node| self.follow_calls(|it| it == node));
    }
}
