//! Wealth support.

use burgh_frame::Schedule;
use burgh_household::{Floor, support, supported};

use super::households::Household;
use crate::rules::Rules;
use crate::{City, Event, EventKind, HouseholdKind, Status, simd};

pub(crate) fn is_on(rules: &Rules) -> bool {
    rules.wealth_support.enabled && rules.wealth_support.support_poor
}

pub(crate) fn visit(city: &mut City) {
    let Some(rows) = city.purses.slice(Schedule::WEALTH_SUPPORT.slice(city.tick)) else { return };
    let (Some(mut money), Some(floors)) = (rows.get::<&mut i32>(), rows.get::<&Floor>()) else {
        return;
    };

    if city.inbox.wants(EventKind::SupportPaid) {
        let rises = money
            .iter()
            .zip(&*floors)
            .map(|(&money, &floor)| supported(money, floor).abs_diff(money));
        let payments = &mut city.scratch.payments;
        let paid = rows.ids().iter().zip(rises).filter(|&(_, rise)| rise > 0);
        payments.extend(paid.map(|(&index, rise)| u64::from(index) << 32 | u64::from(rise)));
        payments.sort_unstable();
        for payment in payments.drain(..) {
            let (household, amount) = (city.households.id((payment >> 32) as u32), payment as u32);
            city.inbox.post(Event::SupportPaid { tick: city.tick, household, amount });
        }
    }

    let paid = simd::widest(
        #[inline(always)]
        || support(&mut money, &floors),
    );
    city.counters.support_paid = city.counters.support_paid.saturating_add(paid);
}

fn floor(household: &Household, rules: &Rules) -> Floor {
    let qualifies = household.status == Status::Live
        && household.kind != HouseholdKind::Tourist
        && household.counted_members > 0;
    if qualifies { Floor::new(household.goods, rules.wealth_support.minimum) } else { Floor::NONE }
}

pub(crate) fn recache(city: &mut City, index: u32) {
    *city.purses.get_mut(index) = floor(&city.households[index], &city.rules);
}

pub(crate) fn recache_all(city: &mut City) {
    let floors =
        city.households.iter().map(|(index, household)| (index, floor(household, &city.rules)));
    city.purses.update(floors, |old, new| *old = new);
}
