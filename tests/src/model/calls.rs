//! Calls, as a host with vehicles of its own sees them, and the numbers of trades.

use burgh::*;

use super::numbers::real;
use super::refusal::Refusal;
use super::review::Review;
use super::{CallType, Model, OpenCall, typed};

const AT_NODES: &[Kind] = &[Kind::Node, Kind::Building, Kind::Park, Kind::Household, Kind::Depot];

impl Model {
    /// The node at which a thing that is there stands, or that it is.
    pub(super) fn place_of(&self, id: Id) -> Option<NodeId> {
        let places = [
            self.nodes.find(id).map(|_| typed(id)),
            self.buildings.find(id).and_then(|it| it.def.node),
            self.parks.find(id).and_then(|it| it.def.node),
            self.households.find(id).and_then(|it| it.def.node),
            self.depots.find(id).and_then(|it| it.node),
        ];
        places.into_iter().flatten().next()
    }

    /// Whether a call is open at a thing that does not decay.
    pub(super) fn is_only_called(&self, id: Id) -> bool {
        let has_pool = self.buildings.find(id).is_some_and(|it| it.def.maintenance.is_some());
        let is_called = self.requests.values().any(|it| it.call.is_some() && it.target == id);
        is_called && !has_pool && self.parks.find(id).is_none()
    }

    fn call(&mut self, id: Id) -> &mut OpenCall {
        self.requests[id].call.as_mut().unwrap()
    }

    pub(super) fn open_call(&mut self, target: Id, call_type: CallTypeId) -> Id {
        let CallTypeDef { priority, deadline_minutes, .. } = self.call_types[call_type].def;
        let ticks =
            deadline_minutes.map(|it| ((real(it).to_bits() as u128 * 262_144 / 1440) >> 32) as u64);
        let (id, node) = (self.open(target, priority as i32), self.place_of(target).unwrap());
        let deadline = ticks.map(|ticks| self.tick + ticks);
        self.requests[id].call =
            Some(OpenCall { call_type, node, priority, deadline, reached: None, missed: false });
        self.call_types[call_type].counts[0] += 1;
        id
    }

    pub(super) fn set_call_priority(&mut self, id: Id, priority: u32) {
        self.call(id).priority = priority;
    }

    fn miss_if_late(&mut self, id: Id) {
        let (tick, call) = (self.tick, self.call(id));
        if call.reached.is_none() && !call.missed && call.deadline.is_some_and(|it| it < tick) {
            call.missed = true;
            let call_type = call.call_type;
            self.call_types[call_type].counts[3] += 1;
        }
    }

    pub(super) fn miss_deadlines(&mut self, _: u64) {
        self.requests
            .ids_where(|it| it.call.is_some())
            .into_iter()
            .for_each(|id| self.miss_if_late(id));
    }

    pub(super) fn arrive(&mut self, id: Id) {
        self.miss_if_late(id);
        let (tick, opened, call) = (self.tick, self.requests[id].opened, self.call(id));
        if call.reached.is_none() {
            call.reached = Some(tick);
            let call_type = call.call_type;
            self.call_types[call_type].waits.push(tick - opened);
        }
    }

    /// Closes any request. A call is done, or else cancelled.
    pub(super) fn end(&mut self, id: Id, is_done: bool) {
        if let Some(call_type) = self.requests[id].call.as_ref().map(|it| it.call_type) {
            if is_done {
                self.arrive(id)
            } else {
                self.miss_if_late(id)
            }
            self.call_types[call_type].counts[if is_done { 1 } else { 2 }] += 1;
        }
        self.close(id);
    }

    /// Each call that is `looked_at` goes where its target is, and is cancelled if that is nowhere.
    pub(super) fn follow_calls(&mut self, looked_at: impl Fn(NodeId) -> bool) {
        for id in
            self.requests.ids_where(|it| it.call.as_ref().is_some_and(|it| looked_at(it.node)))
        {
            match self.place_of(self.requests[id].target) {
                Some(node) => self.call(id).node = node,
                None => self.end(id, false),
            }
        }
    }

    pub(super) fn hand_on_calls(&mut self, old: Id, new: Id) {
        let (old, new) = (self.call_types[old].clone(), &mut self.call_types[new]);
        new.waits.extend(old.waits);
        new.counts.iter_mut().zip(old.counts).for_each(|(count, more)| *count += more);
    }

    pub(super) fn threshold(&self, trade: TradeId, usual: u32) -> u32 {
        self.trades[trade].threshold.unwrap_or(usual)
    }

    pub(super) fn assert_calls(&self, city: &City) {
        for (&id, request) in self.requests.iter() {
            let view = city.request(typed(id)).unwrap();
            let shown = view.call.map(|it| {
                (
                    it.call_type,
                    it.node,
                    it.deadline,
                    it.reached,
                    it.missed,
                    view.current_priority,
                    view.trade,
                )
            });
            let expected = request.call.as_ref().map(|it| {
                let trade = self.call_types[it.call_type].def.trade;
                (
                    it.call_type,
                    it.node,
                    it.deadline,
                    it.reached,
                    it.missed,
                    it.priority as i32,
                    trade,
                )
            });
            assert_eq!(shown, expected, "{id}");
        }
        for (&id, CallType { def, counts, waits }) in self.call_types.iter() {
            let parts = |it: CallTypeDef| {
                (
                    it.trade,
                    it.stat,
                    it.priority,
                    real(it.work),
                    real(it.rate),
                    it.deadline_minutes.map(real),
                )
            };
            assert_eq!(parts(city.call_type(typed(id)).unwrap()), parts(*def), "{id}");
            let it = city.call_totals(typed(id)).unwrap();
            assert_eq!(
                ([it.opened, it.done, it.cancelled, it.missed], it.reached),
                (*counts, waits.len() as u64)
            );
            let mut minutes: Vec<_> =
                waits.iter().map(|&it| it as f64 * 1440.0 / 262_144.0).collect();
            minutes.sort_by(f64::total_cmp);
            let Some(&worst) = minutes.last() else { continue };
            let (mean, p90) = (
                minutes.iter().sum::<f64>() / minutes.len() as f64,
                minutes[(9 * minutes.len()).div_ceil(10) - 1],
            );
            assert!(
                (it.mean_minutes - mean).abs() < 1e-6 && it.worst_minutes == worst,
                "{it:?}, not {minutes:?}"
            );
            assert!((p90..=p90 * 65.0 / 64.0).contains(&it.p90_minutes), "{it:?}, not {minutes:?}");
        }
        for (&id, def) in self.trades.iter() {
            let parts = |it: TradeDef| {
                let numbers = [
                    it.speed,
                    it.repair_rate,
                    it.load,
                    it.cost_per_day,
                    it.cost_per_km,
                    it.cost_per_work,
                ];
                let budget = it.budget.map(|it| (it * 1_048_576.0).floor());
                (
                    it.stat,
                    it.threshold,
                    it.urgent,
                    it.refill_ticks,
                    numbers.map(|it| it.map(real)),
                    budget,
                )
            };
            assert_eq!(parts(city.trade(typed(id)).unwrap()), parts(*def), "{id}");
        }
    }
}

impl Review<'_> {
    pub(super) fn trade(&mut self, def: TradeDef) -> &mut Self {
        self.ids(def.stat, Kind::Stat)
            .within(def.threshold, 0.0, 100.0)
            .within([def.speed, def.repair_rate, def.load].into_iter().flatten(), 0.01, 1e6)
            .within(
                [def.cost_per_day, def.cost_per_km, def.cost_per_work].into_iter().flatten(),
                0.0,
                1e6,
            )
            .within(def.refill_ticks, 0.0, 1e7)
            .within(def.budget, 0.0, 1e12)
    }

    pub(super) fn call_type(&mut self, def: CallTypeDef) -> &mut Self {
        self.id(def.trade, Kind::Trade)
            .ids(def.stat, Kind::Stat)
            .within([def.work], 0.0, 1e6)
            .within([def.priority], 0.0, 100.0)
            .within(def.deadline_minutes, 0.0, 1e7)
            .within([def.rate], 0.0, 1e9)
    }

    pub(super) fn place(&mut self, target: Id) -> &mut Self {
        let is_nowhere =
            self.model.present.contains(&target) && self.model.place_of(target).is_none();
        self.thing(target, AT_NODES).no_preview(target).when(is_nowhere, Refusal::NotPossible)
    }

    pub(super) fn call(&mut self, request: RequestId) -> &mut Self {
        let is_other = self.model.requests.find(request).is_some_and(|it| it.call.is_none());
        self.id(request, Kind::Request).when(is_other, Refusal::NotPossible)
    }
}
