//! Changing the settings. Each cache is touched only if a setting that it follows from has changed.

use super::{sources, visits};
use crate::api::error::Error;
use crate::api::settings::{Rules, Settings};
use crate::city::City;
use crate::people::seekers::leanings;

pub(super) fn set(city: &mut City, settings: Settings) -> Result<(), Error> {
    let new = Rules::new(&settings)?;
    let old = core::mem::replace(&mut city.rules, new);
    let (assets, around) = city.assets_mut();
    if old.parks != new.parks {
        assets.parks.renew_all(around);
    }
    if old.roads.threshold != new.roads.threshold {
        assets.roads.doubt_steps();
    }
    if old.parks.threshold != new.parks.threshold {
        assets.buildings.renew_all(around);
        visits::pass_on_neglect(city);
    }
    let [old_floors, new_floors] =
        [old, new].map(|it| (it.wealth_support.minimum, it.wealth_support.living_only));
    if old_floors != new_floors {
        city.people.doubt_floors();
    }
    let [old_wants, new_wants] =
        [old, new].map(|it| (it.partner_search.same, it.partner_search.any));
    if old_wants != new_wants {
        city.people.deal_anew(leanings(city.seed, &new.partner_search));
    }

    if old.crews.enabled && !new.crews.enabled {
        city.upkeep.stand_down_all(&mut city.journal);
        city.upkeep.stop();
        city.islands.forget();
    }
    let [old_queues, new_queues] =
        [old, new].map(|it| (it.crews.priority_per_day, it.crews.mend_ruins));
    if old_queues != new_queues {
        city.upkeep.unsettle_all();
    }
    match (old.coverage.enabled, new.coverage.enabled) {
        (false, true) => city.coverage.sweep = Some(0),
        (true, false) => {
            let had_any = core::mem::take(&mut city.coverage).reaches_any_door();
            sources::announce(city, had_any);
        }
        _ => {}
    }
    Ok(())
}
