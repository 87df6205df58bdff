//! The built-in matchmaker.

use burgh_household::next_couple;

use super::{households, seekers};
use crate::{City, Event};

pub(crate) fn run(city: &mut City) {
    for _ in 0..city.rules.matching.couples_per_firing {
        if city.seekers.len < 2 {
            return;
        }
        let fronts = seekers::fronts(city);
        let couple = next_couple(&fronts).and_then(|(first, second)| {
            Some((fronts[first][0]?.1, fronts[second][usize::from(first == second)]?.1))
        });
        let Some((first, second)) = couple else { return };
        pair(city, first, second);
    }
}

fn pair(city: &mut City, first: u32, second: u32) {
    let [household, former] =
        [first, second].map(|citizen| city.households.id(city.citizens[citizen].household()));
    // With two grown members the merged household is not single, which takes both off the list.
    if households::merge(city, household, former).is_ok() {
        city.counters.couples = city.counters.couples.saturating_add(1);
        let (first, second) = (city.citizens.id(first), city.citizens.id(second));
        city.inbox.post(Event::CoupleFormed { tick: city.tick, first, second, household, former });
    } else {
        // Too many members for one household: both stay as they are, and may look again.
        seekers::release(city, first);
        seekers::release(city, second);
    }
}
