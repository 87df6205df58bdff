//! Holds what the city's queries and events say against the model.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use burgh::*;

use super::numbers::{Real, as_wear, real, real_hundredths};
use super::{Model, fleet, typed};

/// Asserts that a view has these values in these fields.
macro_rules! has {
    ($id:expr, $view:expr, $($field:ident: $value:expr),* $(,)?) => {{
        $(assert_eq!($view.$field, $value, "`{}` of {} in the city and in the model", stringify!($field), $id);)*
    }};
}

fn shows(shown: f64, number: Real) -> bool {
    real(shown) == number || shown == number.to_num::<f64>()
}

fn assert_same_effects(id: Id, shown: &[Effect], defined: &[Effect]) {
    let is_same = |(a, b): (&Effect, &Effect)| {
        (a.stat, a.mode) == (b.stat, b.mode) && shows(a.lo, real(b.lo)) && shows(a.hi, real(b.hi))
    };
    assert!(shown.len() == defined.len() && shown.iter().zip(defined).all(is_same), "{id}");
}

impl Model {
    /// Panics unless these are the events since the last call, in order. Those of cascades are
    /// left to the soak's mirror.
    pub fn assert_events(&mut self, events: &[Event]) {
        use EventKind::*;
        const MODELLED: [EventKind; 9] = [
            RequestOpened,
            RequestClosed,
            RequestUnreachable,
            SeekerAdded,
            SupportPaid,
            CoverageChanged,
            DistrictChanged,
            ModifiersChanged,
            CoupleFormed,
        ];
        let expired = events.iter().filter_map(|event| match *event {
            Event::PolicyExpired { tick, policy, district, .. } => Some((tick, policy, district)),
            _ => None,
        });
        assert_eq!(expired.collect::<Vec<_>>(), std::mem::take(&mut self.expired));
        let modelled = events.iter().filter(|event| MODELLED.contains(&event.kind()));
        assert_eq!(modelled.copied().collect::<Vec<_>>(), self.log[self.events_compared..]);
        self.events_compared = self.log.len();
    }

    /// Panics unless the city is as the model is.
    pub fn assert_state(&self, city: &City) {
        assert_eq!(city.tick(), self.tick);
        assert_eq!(crate::soak::all_ids(city), self.present);
        self.assert_content(city);
        self.assert_modifiers(city);
        self.assert_buildings(city);
        self.assert_parks(city);
        self.assert_roads(city);
        self.assert_people(city);
        self.assert_work(city);
        self.assert_calls(city);
        self.assert_totals(city);
        self.assert_columns(city);
    }

    fn assert_content(&self, city: &City) {
        for &id in &self.present {
            let name = self.names.find(id).map_or("", String::as_str);
            assert_eq!(city.name(id).unwrap_or_default(), name, "{id}");
            assert_eq!(
                city.find_named(id.kind().unwrap(), name),
                self.names.find(id).and(Some(id))
            );
        }
        for (&id, def) in self.policies.iter() {
            let view = city.policy(typed(id)).unwrap();
            has!(id, view, active: def.active, options: def.options);
            assert_same_effects(id, &view.effects, &def.effects);
            let left = self.policy_ends.find(id).map(|until| until.saturating_sub(self.tick));
            assert_eq!(city.policy_ticks_left(typed(id)), Ok(left), "{id}");
        }
        for (&id, def) in self.building_types.iter() {
            let view = city.building_type(typed(id)).unwrap();
            has!(id, view, upkeep: def.upkeep, efficiency_stat: def.efficiency_stat);
            assert_same_effects(id, &view.effects, &def.effects);
            assert!(
                view.coverage
                    .iter()
                    .map(|it| it.service)
                    .eq(def.coverage.iter().map(|it| it.service))
            );
        }
        for (&id, def) in self.services.iter() {
            let view = city.service(typed(id)).unwrap();
            assert_same_effects(id, &view.effects, &def.effects);
            has!(id, view, falloff: def.falloff, carried_by: def.carried_by);
            let parts =
                |it: Demand| (it.column, [it.child, it.teen, it.adult, it.elderly].map(real));
            assert_eq!(view.demand.map(parts), def.demand.map(parts), "{id}");
        }
        for (&id, def) in self.rules.iter() {
            let view = city.rule(typed(id)).unwrap();
            has!(id, view, from: def.from, stat: def.stat, mode: def.mode);
            let point = |it: &CurvePoint| [it.reading, it.amount].map(real);
            assert!(view.curve.iter().map(point).eq(def.curve.iter().map(point)), "{id}");
        }
        for id in city.ids(Kind::Building).chain(city.ids(Kind::Park)) {
            assert!(
                city.entrances(id).unwrap().iter().eq(self
                    .entrances
                    .find(id)
                    .into_iter()
                    .flatten()),
                "{id}"
            );
        }

        for (&id, policies) in self.districts.iter() {
            let view = city.district(typed(id)).unwrap().policies;
            let shown = view.iter().map(|it| (it.policy, it.slider.map(real), it.until));
            assert!(
                shown.eq(policies.iter().map(|(&id, it)| (id, it.slider.map(real), it.until))),
                "{id}"
            );
            assert_eq!(city.district_contents(typed(id)), Ok(self.contents(typed(id))), "{id}");
        }
    }

    fn assert_modifiers(&self, city: &City) {
        assert!(city.active_options().eq(self.citywide.options.iter().copied()));
        for stat in city.all::<StatId>() {
            let pair = self.citywide.pair(stat);
            assert!(pair.is(city.modifier(stat).unwrap()), "{stat} is not {pair:?}");
        }
        for district in city.all::<DistrictId>() {
            assert!(
                city.district(district)
                    .unwrap()
                    .options
                    .iter()
                    .eq(&self.in_force(district).options)
            );
            for stat in city.all::<StatId>() {
                let pair = self.pair(Some(district), stat);
                assert!(
                    pair.is(city.local_modifier(district, stat).unwrap()),
                    "{stat} in {district} is not {pair:?}"
                );
            }
        }
    }

    fn assert_buildings(&self, city: &City) {
        for (&id, building) in self.buildings.iter() {
            let (view, def) = (city.building(typed(id)).unwrap(), &building.def);
            has!(id, view, building_type: def.building_type, status: def.status, node: def.node);
            has!(id, view, signature: def.signature);
            let efficiency = self.efficiency(building);
            assert!(
                view.efficiency == efficiency
                    || (efficiency > 1e5 && shows(view.efficiency, real_hundredths(efficiency))),
                "{view:?}, not {efficiency}"
            );
            has!(id, view, maintenance: def.maintenance, maintained: def.maintained);
            assert!(
                building.stat.is(view.efficiency_modifier),
                "{view:?}, not {:?}",
                building.stat
            );
            has!(id, view, priority: self.building_priority(building), request: self.request_for(id).map(typed));
            let loss = if def.status == Status::Live { self.building_loss(building) } else { 0 };
            has!(id, city.explain_decay(id).unwrap(), per_day: loss as u32);
            assert!(view.upgrades.into_iter().map(Id::from).eq(building.upgrades.iter().copied()));
            for &upgrade in &building.upgrades {
                let (view, def) = (city.upgrade(typed(upgrade)).unwrap(), self.upgrades[upgrade]);
                has!(upgrade, view, building: typed(id), status: def.status, active: def.active);
                has!(upgrade, view, upgrade_type: def.upgrade_type);
            }
        }
    }

    fn assert_parks(&self, city: &City) {
        for (&id, park) in self.parks.iter() {
            let (view, def) = (city.park(typed(id)).unwrap(), park.def);
            has!(id, view, park_type: def.park_type, status: def.status, renters: def.renters);
            has!(id, view, maintained: def.maintained, district: def.district, node: def.node);
            has!(id, view, maintenance: park.maintenance as u32, priority: self.park_priority(park));
            has!(id, view, request: self.request_for(id).map(typed));
            let loss = if def.status == Status::Live { self.park_loss(park) } else { 0 };
            has!(id, city.explain_decay(id).unwrap(), per_day: loss as u32);
            let shown =
                view.coverage.into_iter().flat_map(|it| [it.range, it.capacity, it.magnitude]);
            let agree = shown.zip(park.coverage.into_iter().flatten()).all(|(a, b)| shows(a, b));
            assert!(
                agree && view.coverage.is_some() == park.coverage.is_some(),
                "{view:?}, not {:?}",
                park.coverage
            );
        }
    }

    fn assert_roads(&self, city: &City) {
        for (&id, road) in self.roads.iter() {
            let (view, def) = (city.road(typed(id)).unwrap(), &road.def);
            has!(id, view, status: def.status, native: def.native, maintained: def.maintained);
            has!(id, view, district: def.district, slice: road.slice as u32);
            has!(id, view, priority: self.road_priority(road), lanes: def.lanes.len() as u32);
            has!(id, view, request: self.request_for(id).map(typed), claimed_by: self.claimant(road).map(typed));
            has!(id, view, trade: def.trade.unwrap_or(TradeId::ROADS), passable: def.passable);
            has!(id, view, walkable: def.walkable.unwrap_or(def.passable));
            let types = city.lanes(typed(id)).unwrap().map(|lane| lane.lane_type);
            assert!(types.eq(def.lanes.iter().map(|lane| lane.lane_type)), "{id}");
            let lanes = city.lanes(typed(id)).unwrap().map(|lane| lane.wear);
            let shown: Vec<_> = lanes
                .chain([view.start_wear, view.end_wear])
                .map(|wear| as_wear(real(wear)))
                .collect();
            assert_eq!(
                shown,
                [&road.wear[..], &[road.wear_at(0.0), road.wear_at(1.0)]].concat(),
                "{id}"
            );

            let ends = |street: Street| (street.from, street.to, street.one_way);
            assert_eq!(view.street.map(ends), def.street.map(ends), "{id}");
            let length = def.street.map_or(0.0, |street| {
                let (from, to) = (self.nodes[street.from].point, self.nodes[street.to].point);
                street.length.unwrap_or((from.0 - to.0).hypot(from.1 - to.1))
            });
            assert!(
                (view.length - length).abs() < 0.011,
                "{id} is {} m, not {length}",
                view.length
            );
        }
    }

    fn assert_people(&self, city: &City) {
        for (&id, household) in self.households.iter() {
            let (view, def) = (city.household(typed(id)).unwrap(), household.def);
            has!(id, view, status: def.status, kind: def.kind, moved_in: def.moved_in, node: def.node);
            has!(id, view, money: def.money, goods: def.goods, slice: household.slice as u32);
            assert!(
                city.members(typed(id))
                    .unwrap()
                    .map(Id::from)
                    .eq(household.members.iter().copied())
            );
        }
        for (&id, citizen) in self.citizens.iter() {
            let (view, def) = (city.citizen(typed(id)).unwrap(), citizen.def);
            has!(id, view, age: def.age, sex: def.sex, dead: def.dead, status: def.status);
            has!(id, view, household: typed(citizen.household), slice: citizen.slice as u32);
            has!(id, view, seeking: self.is_seeking(id), wants: self.wants(id));
            let obstacles = city.explain_citizen(typed(id)).unwrap().obstacles;
            assert_eq!(
                obstacles.iter().all(|&rule| rule == Obstacle::SearchOff),
                self.may_seek(citizen),
                "{id}"
            );
        }
        let seekers = city.seekers().map(|seeker| (seeker.citizen.into(), seeker.since));
        assert_eq!(seekers.collect::<Vec<_>>(), self.seekers);
    }

    fn assert_work(&self, city: &City) {
        for (&id, request) in self.requests.iter() {
            let view = city.request(typed(id)).unwrap();
            let state =
                if request.with_host { RequestState::WithHost } else { RequestState::Waiting };
            has!(id, view, target: request.target, priority: request.priority, opened: request.opened);
            has!(id, view, dispatch_index: request.dispatch_index, group: request.group, state: state);
            let alike = RequestQuery::default().with_group(request.group).with_trade(view.trade);
            let alike = city.list_requests(alike.with_order(RequestOrder::Id)).unwrap();
            let is_alike = |&id: &RequestId| {
                self.requests[id].group == request.group
                    && city.request(id).unwrap().trade == view.trade
            };
            assert!(city.requests().filter(is_alike).eq(alike));
        }
        let mut by_priority = self.requests.ids_where(|_| true);
        by_priority.sort_by_key(|&id| Reverse(self.requests[id].priority));
        assert!(
            city.list_requests(RequestQuery::default().with_order(RequestOrder::OpeningPriority))
                .unwrap()
                .into_iter()
                .map(Id::from)
                .eq(by_priority)
        );
        for (&id, def) in self.depots.iter() {
            let view = city.depot(typed(id)).unwrap();
            has!(id, view, status: def.status, node: def.node, fleet: fleet(def) as u32, idle: view.fleet);
            let again = city.depot_def(typed(id)).unwrap();
            has!(id, view, trades: again.trades, districts: again.districts);
            assert!(again.trades.iter().eq(BTreeSet::from_iter(&def.trades)), "{id}");
            assert!(again.districts.iter().eq(BTreeSet::from_iter(&def.districts)), "{id}");
        }
        for (&id, depot) in self.crews.iter() {
            has!(id, city.crew(typed(id)).unwrap(), depot: depot.map(typed));
        }
    }

    fn assert_totals(&self, city: &City) {
        let count = |kind| self.log.iter().filter(|event| event.kind() == kind).count() as u64;
        let paid = self.log.iter().map(|event| match event {
            Event::SupportPaid { amount, .. } => u64::from(*amount),
            _ => 0,
        });
        has!(
            "the totals", city.totals(),
            requests_opened: count(EventKind::RequestOpened),
            requests_closed: count(EventKind::RequestClosed),
            ticks_waited: self.ticks_waited,
            support_paid: paid.sum::<u64>(),
            seekers_added: count(EventKind::SeekerAdded),
            seekers_added_last: self.seekers_added_last,
            seekers: self.seekers.len() as u32,
            couples: count(EventKind::CoupleFormed), );
        let (ledger, today) = (city.ledger(), self.tick / TICKS_PER_DAY);
        for (figures, day) in [(ledger.today, today), (ledger.yesterday, today.wrapping_sub(1))] {
            let (spent, unmet) = (self.support_paid_on(day), self.unmet.get(&day).unwrap_or(&0));
            has!("the ledger", figures, support_spent: spent as f64, support_wanted: (spent + unmet) as f64);
        }
    }
}
