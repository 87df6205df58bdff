//! Commands on districts, and on what lies in them.

use super::thing::{Thing, as_thing};
use crate::api::error::{Error, reason, require};
use crate::api::event::Event;
use crate::api::id::*;
use crate::city::City;
use crate::policy::districts::{DEFAULT_DISTRICT, District};
use crate::store::{Row, State};

pub(super) fn add(city: &mut City) -> Result<DistrictId, Error> {
    city.policies.districts.insert(District::default()).map(|row| city.policies.districts.id(row))
}

pub(super) fn assign(
    city: &mut City,
    thing: Id,
    district: Option<DistrictId>,
) -> Result<(), Error> {
    let (old, new) = (city.own_district(thing)?, city.policies.districts.find_if_given(district)?);
    if old == new {
        return Ok(());
    }
    as_thing!(thing, thing => {
        thing.set_district(city, new);
        Ok(())
    })?;
    city.zoning.relocate(thing, old, new);
    city.journal.post(|tick| Event::DistrictChanged { tick, thing, district });
    Ok(())
}

impl Thing for DistrictId {
    fn remove(self, city: &mut City) -> Result<(), Error> {
        remove(city, city.policies.districts.find(self)?)
    }
}

fn remove(city: &mut City, row: Row<DistrictId>) -> Result<(), Error> {
    require(row != DEFAULT_DISTRICT, reason::DEFAULT_DISTRICT)?;
    for (kind, index) in city.zoning.list(row) {
        city.table(kind).at(index).map_or(Ok(()), |thing| assign(city, thing, None))?;
    }
    // What lay in it is under the default district now, and its depots follow.
    for depot in city.upkeep.depots_kept_to(row) {
        city.upkeep.change_depot(depot, |depot| {
            if let Some(districts) = &mut depot.districts {
                districts.retain(|&it| it != row && it != DEFAULT_DISTRICT);
                districts.insert(0, DEFAULT_DISTRICT);
            }
        });
        let thing = city.upkeep.depots.id(depot).into();
        city.journal.post(|tick| Event::DistrictChanged { tick, thing, district: None });
    }
    let id = city.policies.districts.id(row);
    city.policies.catalog.put_name(id.into(), None);
    city.erase(row);
    city.journal.removed(id);
    Ok(())
}
