//! Changing the settings. Each cache is touched only if a setting that it follows from has changed.

use super::{efficiency, sources};
use crate::api::error::Error;
use crate::api::features;
use crate::api::settings::{Rules, Settings};
use crate::city::City;
use crate::people::seekers::leanings;

pub(super) fn set(city: &mut City, settings: Settings) -> Result<(), Error> {
    let new = Rules::new(&settings)?;
    features::MATCHING.require_if(new.matching.enabled)?;
    features::COVERAGE
        .require_if(new.coverage.enabled && city.policies.catalog.gives_services())?;
    let old = core::mem::replace(&mut city.rules, new);
    let (assets, around) = city.assets_mut();
    if old.parks != new.parks {
        assets
            .all_mut()
            .filter(|kind| kind.has_pools())
            .for_each(|kind| kind.rates_changed(around));
    }
    if old.roads.threshold != new.roads.threshold {
        assets.roads.mark_rates_stale();
    }
    if old.wealth_support.minimum != new.wealth_support.minimum {
        city.people.mark_floors_stale();
    }
    let [old_wants, new_wants] =
        [old, new].map(|it| (it.partner_search.same, it.partner_search.any));
    if old_wants != new_wants {
        city.people.requeue_seekers(leanings(city.seed, &new.partner_search));
    }

    match (old.crews.enabled, new.crews.enabled) {
        (false, true) if city.upkeep.has_depots() => city.works().start(),
        (true, false) if city.upkeep.has_depots() => city.works().stop(),
        _ => {}
    }
    let [old_queues, new_queues] =
        [old, new].map(|it| (it.crews.priority_per_day, it.crews.mend_ruins));
    if old_queues != new_queues {
        city.upkeep.unsettle_all();
    }
    match (old.coverage.enabled, new.coverage.enabled) {
        (false, true) if features::COVERAGE.is_built => {
            efficiency::read_anew(city);
            city.with_ground(|coverage, ground, _, around| {
                coverage.queue_all(ground, 0, around.tick.cast_signed())
            })
        }
        (true, false) => {
            let had_any = core::mem::take(&mut city.coverage).reaches_any_door();
            sources::announce(city, had_any);
        }
        _ => {}
    }
    Ok(())
}
