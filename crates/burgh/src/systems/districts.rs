//! Districts, and the policies that are on in them.

use alloc::vec::Vec;

use super::modifiers::Modifier;
use super::things;
use crate::api::error::require;
use crate::number::Number;
use crate::store::Link;
use crate::{City, DistrictId, Error, PolicyId};

#[derive(Clone, Default)]
pub(crate) struct District {
    /// Each with its own slider value, if any; in the order of the policies.
    pub(crate) policies: Vec<(u32, Option<Number>)>,
    /// What the last refresh gave for the stats that those change; in the order of the stats.
    pub(crate) modifiers: Vec<(u32, Modifier)>,
    /// The options that it found them to switch on, in order.
    pub(crate) options: Vec<u32>,
}

impl District {
    #[inline]
    pub(crate) fn modifier(&self, stat: u32, citywide: &[Modifier]) -> Modifier {
        match self.modifiers.binary_search_by_key(&stat, |local| local.0) {
            Ok(place) => self.modifiers[place].1,
            Err(_) => citywide[stat as usize],
        }
    }
}

pub(crate) fn add(city: &mut City) -> Result<DistrictId, Error> {
    city.districts.insert(District::default()).map(|index| city.districts.id(index))
}

pub(crate) fn set_policy(
    city: &mut City,
    district: DistrictId,
    policy: PolicyId,
    active: bool,
    slider: Option<f64>,
) -> Result<(), Error> {
    let policies = &mut city.districts.by_id_mut(district)?.policies;
    let policy = city.catalog.policies.find(policy)?;
    let slider =
        slider.map(|value| city.catalog.policies[policy].slider_value(value)).transpose()?;
    policies.retain(|on| on.0 != policy);
    if active {
        policies.insert(policies.partition_point(|on| on.0 < policy), (policy, slider));
    }
    city.modifiers.stale = true;
    Ok(())
}

pub(crate) fn remove(city: &mut City, index: u32) -> Result<(), Error> {
    require(index != DistrictId::DEFAULT.index(), "the default district cannot be removed")?;
    let here = Link::to(index);
    let mut from = 0;
    while let Some(park) = city.parks.next(from, |park| park.district == here) {
        things::set_district(city, city.parks.id(park).into(), None)?;
        from = park;
    }
    from = 0;
    while let Some(road) = city.roads.next(from, |road| road.district == here) {
        things::set_district(city, city.roads.id(road).into(), None)?;
        from = road;
    }
    city.districts.remove(index);
    Ok(())
}
