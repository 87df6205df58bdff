//! Changing the settings, and the caches that follow from them.

use super::{coverage, crews, dispatch, parks, seekers, wealth};
use crate::rules::Rules;
use crate::{City, Error, Settings};

pub(crate) fn set(city: &mut City, settings: Settings) -> Result<(), Error> {
    let new = Rules::new(&settings)?;
    let old = core::mem::replace(&mut city.rules, new);
    if old.parks != new.parks {
        parks::recache_all(city);
    }
    if old.wealth_support != new.wealth_support {
        wealth::recache_all(city);
    }
    if old.partner_search != new.partner_search {
        seekers::recache_all(city);
    }
    if old.crews.enabled && !new.crews.enabled {
        crews::stand_down_all(city);
        dispatch::stop(city);
    }
    if old.crews != new.crews {
        dispatch::recache_all(city);
    }
    if old.coverage.enabled && !new.coverage.enabled {
        coverage::stop(city);
    }
    Ok(())
}
