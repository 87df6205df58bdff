//! Calls that come by chance, in place of a host's.
//!
//! At each turn of the stand-in, the calls of that turn are drawn ahead. The times between those of one type
//! are exponential, which makes them a Poisson process, and each falls on a node by that node's share of the
//! rate. The dice are keyed by turn and type, so two runs that differ only in their depots have the same calls.

use std::cmp::Reverse;

use burgh::{CallTypeId, City, Kind, NodeId, RequestId, RequestState, TICKS_PER_DAY};
use burgh_num::Dice;
use serde::{Deserialize, Serialize};

use crate::limits::MAX_CALLS_PER_DAY;
use crate::stand_in::TICKS_PER_TURN;

const DICE_PURPOSE: u64 = 150;

/// The calls that are still to come in this turn, with their ticks, the next one last.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Callers(Vec<(u64, CallTypeId, NodeId)>);

/// Each node where calls of a type can come, with how many come there in a day.
pub(crate) fn rates(city: &City, call_type: CallTypeId) -> Vec<(NodeId, f64)> {
    if city.call_type(call_type).is_ok_and(|it| it.rate == 0.0 && it.stat.is_none()) {
        return Vec::new();
    }
    let rates =
        city.nodes().filter_map(|node| Some((node, city.call_rate_at(node, call_type).ok()?)));
    rates.filter(|&(_, rate)| rate > 0.0).collect()
}

impl Callers {
    /// For the turn that begins on the city's next tick.
    pub(crate) fn take_turn(&mut self, city: &mut City) {
        if city.count(Kind::CallType) == 0 {
            return;
        }
        let hopeless: Vec<_> = city.requests().filter(|&it| is_hopeless(city, it)).collect();
        hopeless.into_iter().for_each(|call| _ = city.cancel_call(call));
        city.all().for_each(|call_type| self.draw(city, call_type));
        self.0.sort_by_key(|&call| Reverse(call));
    }

    fn draw(&mut self, city: &City, call_type: CallTypeId) {
        let (mut nodes, mut all) = (rates(city, call_type), 0.0);
        for (_, rate) in &mut nodes {
            all += *rate;
            *rate = all;
        }
        let Some(&(last, _)) = nodes.last() else { return };
        let dice = Dice::new(city.seed(), DICE_PURPOSE, city.tick() / TICKS_PER_TURN);
        let mut rolls = u64::from(call_type.index()) << 32;
        let mut between_0_and_1 = || {
            rolls += 1;
            (f64::from(dice.roll(rolls)) + 0.5) / (f64::from(u32::MAX) + 1.0)
        };
        let (mean_gap, mut ticks) = (TICKS_PER_DAY as f64 / all.min(MAX_CALLS_PER_DAY.into()), 0.0);
        loop {
            ticks -= mean_gap * libm::log(between_0_and_1());
            if ticks >= TICKS_PER_TURN as f64 {
                return;
            }
            let share = all * between_0_and_1();
            let node = nodes.get(nodes.partition_point(|&(_, so_far)| so_far <= share));
            self.0.push((city.tick() + ticks as u64, call_type, node.map_or(last, |it| it.0)));
        }
    }

    /// Opens those whose time has come, and returns the tick of the next.
    pub(crate) fn open_due(&mut self, city: &mut City) -> Option<u64> {
        while let Some((_, call_type, node)) = self.0.pop_if(|call| call.0 <= city.tick()) {
            // Its node or its type may have gone since it was drawn.
            _ = city.open_call(node, call_type);
        }
        self.0.last().map(|call| call.0)
    }
}

/// Whether a request is a call that nobody can reach, and that is missed or a day old.
fn is_hopeless(city: &City, id: RequestId) -> bool {
    city.request(id).is_ok_and(|request| {
        let is_old = city.tick() - request.opened >= TICKS_PER_DAY;
        request.call.is_some_and(|call| call.missed || is_old)
            && match request.state {
                RequestState::Unreachable => true,
                RequestState::Waiting => {
                    !city.settings().crews.enabled || city.count(Kind::Depot) == 0
                }
                _ => false,
            }
    })
}
