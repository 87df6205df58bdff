//! Commands and queries on households and citizens.

use alloc::vec::Vec;

use super::calls;
use super::thing::{Thing, suspect_all};
use crate::api::error::Error;
use crate::api::id::*;
use crate::api::words::Status;
use crate::api::{Citizen, Household, Seeker, SeekerQuery};
use crate::city::City;
use crate::people::seekers::leanings;
use crate::store::{Row, RowSet};

/// # Queries on people
impl City {
    /// A household.
    pub fn household(&self, household: HouseholdId) -> Result<Household, Error> {
        Ok(self.people.household_view(&self.network, self.people.households.find(household)?))
    }

    /// A citizen.
    #[inline]
    pub fn citizen(&self, citizen: CitizenId) -> Result<Citizen, Error> {
        Ok(self.people.citizen_view(self.seed, &self.rules, self.people.citizens.find(citizen)?))
    }
}

pub(super) fn merge(
    city: &mut City,
    household: HouseholdId,
    former: HouseholdId,
) -> Result<(), Error> {
    let node = city.people.households.by_id(former).ok().and_then(|it| it.node);
    city.registry().merge(household, former).map(|()| calls::follow_at(city, node))
}

pub(super) fn match_seekers(city: &mut City) {
    let (mut left, has_calls) = (core::mem::take(&mut *city.indices), city.has_calls());
    city.registry().match_seekers(|node| left.extend(has_calls.then_some(node.index())));
    left.drain(..).for_each(|node| calls::follow_at(city, Some(Row::new(node))));
    *city.indices = left;
}

pub(super) fn take_seekers(city: &mut City, query: SeekerQuery) -> Result<Vec<Seeker>, Error> {
    city.people.take_seekers(leanings(city.seed, &city.rules.partner_search), query)
}

impl Thing for HouseholdId {
    fn remove(self, city: &mut City) -> Result<(), Error> {
        city.people.households.find(self).map(|row| city.registry().remove_household(row))
    }

    fn status(self, city: &City) -> Result<Status, Error> {
        Ok(city.people.households.by_id(self)?.status)
    }

    fn set_status(self, city: &mut City, status: Status) -> Result<(), Error> {
        city.registry().change_household(self, |household| household.status = status)
    }

    fn node(self, city: &City) -> Result<Option<Row<NodeId>>, Error> {
        Ok(city.people.households.by_id(self)?.node)
    }

    fn set_node(self, city: &mut City, node: Option<Row<NodeId>>) {
        city.people.set_node(self.row(), node);
    }

    fn list_at(City { people, .. }: &City, node: Row<NodeId>, things: &mut Vec<Id>) {
        things.extend(people.homes.unordered(node).map(|row| Id::from(people.households.id(row))));
    }

    fn looks_the_same(self, [now, then]: [&City; 2]) -> bool {
        now.household(self) == then.household(self)
    }
}

impl Thing for CitizenId {
    fn remove(self, city: &mut City) -> Result<(), Error> {
        city.people.citizens.find(self).map(|row| city.registry().remove_citizen(row))
    }

    fn status(self, city: &City) -> Result<Status, Error> {
        Ok(city.people.citizens.by_id(self)?.status)
    }

    fn set_status(self, city: &mut City, status: Status) -> Result<(), Error> {
        city.registry().change_citizen(self, |citizen| citizen.status = status)
    }

    fn looks_the_same(self, [now, then]: [&City; 2]) -> bool {
        now.citizen(self) == then.citizen(self)
    }

    /// What they want follows from the seed and the settings.
    fn add_suspects([now, then]: [&City; 2], rows: &mut RowSet) {
        if now.rules.partner_search != then.rules.partner_search || now.seed != then.seed {
            suspect_all(now, Kind::Citizen, rows);
        }
    }
}
