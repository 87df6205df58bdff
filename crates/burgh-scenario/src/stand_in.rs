//! Daily traffic and money, in place of a host's.

use std::collections::BTreeMap;
use std::sync::Arc;

use burgh::{CitizenId, City, HouseholdId, Money, RoadId, Status, TICKS_PER_DAY, Traffic};
use burgh_num::Dice;
use serde::{Deserialize, Serialize};

use crate::file;

/// Each road and household has its day's amount at one of this many turns, so that the whole city
/// does not jump at midnight.
const TURNS: u64 = 16;
pub(crate) const TICKS_PER_TURN: u64 = TICKS_PER_DAY / TURNS;
const DICE_PURPOSE: u64 = 100;

/// What single roads and households have stated.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct StandIn {
    traffic: BTreeMap<RoadId, u32>,
    /// With a member, whom the money follows if the household moves in with another.
    balances: BTreeMap<HouseholdId, (i32, Option<CitizenId>)>,
}

fn dice(city: &City) -> Dice {
    Dice::new(city.seed(), DICE_PURPOSE, 0)
}

impl file::StandIn {
    fn varied(&self, dice: &Dice, average: f64, thing: u64) -> f64 {
        let side = f64::from(dice.roll(thing)) / f64::from(u32::MAX) * 2.0 - 1.0;
        average * (1.0 + side * self.spread.unwrap_or(0.0))
    }

    fn traffic_on(&self, dice: &Dice, road: RoadId) -> u32 {
        (self.varied(dice, self.traffic.unwrap_or(0).into(), road.to_bits()) + 0.5) as u32
    }
}

impl StandIn {
    /// The vehicles a day on each of a road's lanes.
    pub(crate) fn traffic(&self, city: &City, usual: &file::StandIn, road: RoadId) -> u32 {
        self.traffic.get(&road).copied().unwrap_or_else(|| usual.traffic_on(&dice(city), road))
    }

    pub(crate) fn set_traffic(&mut self, road: RoadId, vehicles: u32) {
        self.traffic.insert(road, vehicles);
    }

    /// Gives the second half of a split road what the first has stated.
    pub(crate) fn share_traffic(self: &mut Arc<Self>, from: RoadId, to: RoadId) {
        if let Some(&vehicles) = self.traffic.get(&from) {
            Arc::make_mut(self).set_traffic(to, vehicles);
        }
    }

    pub(crate) fn set_balance(&mut self, city: &City, household: HouseholdId, balance: i32) {
        let member = city.members(household).ok().and_then(|mut members| members.next());
        self.balances.insert(household, (balance, member));
    }

    /// Gives the commands of the turn that begins on the city's next tick. The file itself lists
    /// the first `listed` households.
    pub(crate) fn take_turn(
        &self,
        city: &mut City,
        usual: &file::StandIn,
        listed: usize,
    ) -> Result<(), burgh::Error> {
        let turn = city.tick() / TICKS_PER_TURN % TURNS;
        let is_due = |index: u32| u64::from(index) % TURNS == turn;
        let dice = dice(city);

        let stated =
            self.traffic.iter().filter(|&(&road, _)| is_due(road.index()) && city.contains(road));
        let mut traffic: Vec<_> =
            stated.map(|(&road, &vehicles)| Traffic::new(road, vehicles)).collect();
        if usual.traffic.is_some() {
            let others = city
                .roads()
                .filter(|road| is_due(road.index()) && !self.traffic.contains_key(road));
            traffic.extend(others.map(|road| Traffic::new(road, usual.traffic_on(&dice, road))));
        }

        let is_live = |id| city.household(id).is_ok_and(|it| it.status == Status::Live);
        let stated = self.balances.iter().filter(|(household, _)| is_due(household.index()));
        let stated = stated.filter_map(|(&household, &(balance, member))| {
            let moved_to =
                member.and_then(|member| city.citizen(member).ok()).map(|member| member.household);
            let household = moved_to.unwrap_or(household);
            is_live(household).then_some(Money::new(household, balance))
        });
        let mut money: Vec<_> = stated.collect();
        // All in one turn: to look through every household sixteen times a day would cost a large city
        // more than its systems do.
        if turn == 0 && usual.income.or(usual.costs).is_some() {
            // Generated households are live, and have no names for a timeline to change that by.
            // Reading each one would add over half to a large city's day.
            let is_paid = |id: HouseholdId| id.index() as usize >= listed || is_live(id);
            let others = city
                .all::<HouseholdId>()
                .filter(|&id| !self.balances.contains_key(&id) && is_paid(id));
            money.extend(others.map(|household| {
                let income =
                    usual.varied(&dice, usual.income.unwrap_or(0).into(), household.to_bits())
                        as i32;
                Money::new(household, income.saturating_sub(usual.costs.unwrap_or(0)))
            }));
        }

        if !traffic.is_empty() {
            city.add_traffic(&traffic)?;
        }
        if !money.is_empty() {
            city.add_money(&money)?;
        }
        Ok(())
    }
}
