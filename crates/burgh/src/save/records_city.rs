//! The record of the city itself, and the last step of a load.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::diff::{Compare, Differences};
use super::record::{fields, single};
use crate::api::error::require;
use crate::city::Counters;
use crate::number::Tally;
use crate::rules::Rules;
use crate::store::Link;
use crate::systems::catalog::BUILT_IN_STATS;
use crate::systems::{dispatch, households, requests, seekers};
use crate::{City, DistrictId, Error, Id, Kind, limits};

fields!(CityV1 {
    seed: u64,
    tick: u64,
    settings: SettingsV1,
    requests_opened: u64,
    requests_closed: u64,
    ticks_waited: u64,
    support_paid: u64,
    seekers_added: u64,
    seekers_added_last: u32,
    couples: u64,
    work_done: u64,
    upkeep_cost: u64,
});
single!(CityV1: "city" in City);

impl CityV1 {
    fn of(city: &City) -> Self {
        // What is passed over here has a section of its own, or is a cache or the host's inbox.
        #[rustfmt::skip]
        let City {
            seed, tick, rules, counters,
            catalog: _, modifiers: _, districts: _, buildings: _, upgrades: _, building_effects: _,
            parks: _, park_upkeep: _, roads: _, road_requests: _, road_slices: _, lanes: _, requests: _,
            households: _, purses: _, citizens: _, may_seek: _, seekers: _, nodes: _, junctions: _, depots: _,
            crews: _, spare_crews: _, arrivals: _, dispatch: _, spread: _,
            inbox: _, recording: _, scratch: _,
        } = *city;
        #[rustfmt::skip]
        let Counters {
            requests_opened, requests_closed, ticks_waited, support_paid, seekers_added,
            seekers_added_last, couples, work_done: Tally(work_done), upkeep_cost: Tally(upkeep_cost),
        } = counters;
        Self {
            seed,
            tick,
            settings: SettingsV1(rules.to_bits().into()),
            requests_opened,
            requests_closed,
            ticks_waited,
            support_paid,
            seekers_added,
            seekers_added_last,
            couples,
            work_done,
            upkeep_cost,
        }
    }

    fn put_in(self, city: &mut City) -> Result<(), Error> {
        require(self.tick <= limits::TICKS, "its tick is past the last one")?;
        (city.seed, city.tick) = (self.seed, self.tick);
        city.rules = Rules::from_bits(&self.settings.0)
            .ok_or(Error::NotPossible { reason: "a setting is missing or out of range" })?;
        city.counters = Counters {
            requests_opened: self.requests_opened,
            requests_closed: self.requests_closed,
            ticks_waited: self.ticks_waited,
            support_paid: self.support_paid,
            seekers_added: self.seekers_added,
            seekers_added_last: self.seekers_added_last,
            couples: self.couples,
            work_done: Tally(self.work_done),
            upkeep_cost: Tally(self.upkeep_cost),
        };
        Ok(())
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct SettingsV1(Vec<i64>);

impl Compare for SettingsV1 {
    fn compare(&self, other: &Self, differences: &mut Differences) {
        for ((&(name, show), &left), &right) in Rules::FIELDS.iter().zip(&self.0).zip(&other.0) {
            differences.field(format_args!(".{name}"), &show(left), &show(right));
        }
    }
}

impl Compare for f64 {}

/// Checks what no single record can, and fills the caches that span sections.
pub(super) fn complete(city: &mut City) -> Result<(), Error> {
    let has_built_in = (0..).zip(BUILT_IN_STATS).all(|(index, name)| {
        city.catalog.stats.by_id(Id::new(Kind::Stat, index, 1)).is_ok_and(|stat| stat == name)
    });
    require(has_built_in, "a built-in stat is missing")?;
    require(city.districts.find(DistrictId::DEFAULT).is_ok(), "the default district is missing")?;
    let all_installed = city.upgrades.values().all(|upgrade| upgrade.building != Link::NONE);
    require(all_installed, "an upgrade has no building")?;
    let all_housed =
        city.citizens.iter().all(|(index, citizen)| citizen.next_member != Link::to(index));
    require(all_housed, "a citizen has no household")?;
    let claims_hold = (city.roads.iter())
        .all(|(index, road)| road.claim.is_none() || requests::claimant(city, index).is_some());
    require(claims_hold, "a road is claimed by no open request")?;
    super::records_crews::complete(city)?;

    city.modifiers.stale = true;
    crate::systems::parks::recache_all(city);
    for road in 0..city.roads.rows() {
        if city.roads.get(road).is_some() {
            crate::systems::roads::recache(city, road);
        }
    }
    seekers::recache_all(city);
    let seekers = city.seekers.len;
    for household in 0..city.households.rows() {
        if city.households.get(household).is_some() {
            households::recache(city, household);
        }
    }
    require(city.seekers.len == seekers, "a citizen who may not seek a partner is seeking")?;
    dispatch::recache_all(city);
    Ok(())
}
