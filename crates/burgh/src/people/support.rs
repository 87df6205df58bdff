//! Wealth support, and its budget.

use burgh_frame::{SLICES, Schedule, TICKS_PER_DAY};
use burgh_household::{self as formula, Ration, support, supported};
use burgh_num::Dice;

use super::state::{Floor, Household, Money, People};
use crate::api::event::{Event, EventKind};
use crate::api::id::HouseholdId;
use crate::api::settings::{Rules, WealthRules};
use crate::api::words::HouseholdKind;
use crate::store::{Journal, Row, widest};

/// The purpose of the dice that say where a ration's rounding starts. 1 and 2 are the partner search's.
const RATION_PURPOSE: u64 = 3;

pub(super) fn floor(household: &Household, rules: &WealthRules) -> formula::Floor {
    let qualifies = household.kind != HouseholdKind::Tourist && household.people > 0;
    if qualifies {
        formula::Floor::new(household.goods, rules.minimum)
    } else {
        formula::Floor::NONE
    }
}

#[inline(always)]
fn need(money: i32, floor: formula::Floor) -> u32 {
    supported(money, floor).abs_diff(money)
}

impl People {
    pub(crate) fn pay_support(&mut self, rules: &Rules, seed: u64, journal: &mut Journal) {
        let tick = journal.tick;
        // While money runs out each day, the slices take turns at being the first after midnight.
        let was_short = rules.budget.support.is_some() && self.support_days.at(tick)[1].unmet > 0;
        let turn = if was_short { (tick / TICKS_PER_DAY % SLICES as u64) as u8 } else { 0 };
        let slice = (Schedule::WEALTH_SUPPORT.slice(tick) + turn) % SLICES as u8;
        let (mut paid, mut unmet) = (0, 0);
        let budget = rules.budget.support.map(|budget| {
            let left = budget.whole().saturating_sub(self.support_days.at(tick)[0].paid);
            (left, self.sum_needs(&rules.wealth_support))
        });
        match budget {
            // Paying slice by slice would leave nothing for the later ones, so all share at once.
            Some((left, needs)) if needs > left => {
                if left > 0 {
                    let roll = Dice::new(seed, RATION_PURPOSE, tick).roll(0);
                    self.ration(Ration::new(left, needs, roll), journal);
                }
                (paid, unmet) = (left, needs - left);
            }
            _ => paid += self.pay_slice(slice, &rules.wealth_support, journal),
        }
        self.needs = budget.map(|(_, needs)| needs - paid);
        self.totals.support_paid = self.totals.support_paid.saturating_add(paid);
        let today = self.support_days.today(tick);
        (today.paid, today.unmet) = (today.paid.saturating_add(paid), unmet);
    }

    fn pay_slice(&mut self, slice: u8, rules: &WealthRules, journal: &mut Journal) -> u64 {
        self.renew_floors(slice, rules);
        let mut paid = 0;
        for (chunk, (money, floors)) in self.household_chunks.due::<(&mut Money, &Floor)>(slice) {
            if journal.wants(EventKind::SupportPaid) {
                let needs =
                    money.iter().zip(floors.iter()).map(|(&money, &floor)| need(money, floor));
                for (place, amount) in needs.enumerate().filter(|&(_, amount)| amount > 0) {
                    let household = self.households.id(Row::new(chunk.index(place)));
                    journal.post(|tick| Event::SupportPaid { tick, household, amount });
                }
            }
            let (money, floors) = (&mut money[..], &floors[..]);
            paid += widest(
                #[inline(always)]
                || support(money, floors),
            );
        }
        paid
    }

    fn sum_needs(&mut self, rules: &WealthRules) -> u64 {
        self.needs.unwrap_or_else(|| {
            (0..SLICES as u8).for_each(|slice| self.renew_floors(slice, rules));
            let chunks = self.household_chunks.all::<(&Money, &Floor)>();
            let households =
                chunks.flat_map(|(_, (money, floors))| money.iter().zip(floors.iter()));
            households.map(|(&money, &floor)| u64::from(need(money, floor))).sum()
        })
    }

    /// Pays each household its share, in the order of their ids.
    fn ration(&mut self, mut ration: Ration, journal: &mut Journal) {
        let households = &self.households;
        self.household_chunks.in_order::<(&mut Money, &Floor)>(|row, (money, floors), place| {
            let amount = Some(need(money[place], floors[place]))
                .filter(|&need| need > 0)
                .map_or(0, |need| ration.share(need));
            if amount > 0 {
                money[place] = money[place].saturating_add_unsigned(amount);
                journal.post(|tick| Event::SupportPaid {
                    tick,
                    household: households.id(row),
                    amount,
                });
            }
        });
    }

    /// The settings have changed: each slice takes them up when it is next visited.
    pub(crate) fn mark_floors_stale(&mut self) {
        (self.stale_floors, self.needs) = (u16::MAX, None);
    }

    fn renew_floors(&mut self, slice: u8, rules: &WealthRules) {
        if self.stale_floors >> slice & 1 == 1 {
            self.stale_floors &= !(1 << slice);
            for (chunk, floors) in self.household_chunks.due::<&mut Floor>(slice) {
                for (place, old) in floors.iter_mut().enumerate() {
                    let household = self.households.get(Row::new(chunk.index(place)));
                    *old =
                        household.map_or(formula::Floor::NONE, |household| floor(household, rules));
                }
            }
        }
    }

    pub(super) fn renew_floor(&mut self, household: Row<HouseholdId>, rules: &WealthRules) {
        self.household_chunks.set::<Floor>(household, floor(&self.households[household], rules));
        self.needs = None;
    }
}
