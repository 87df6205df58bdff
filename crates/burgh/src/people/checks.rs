//! How this folder checks and completes what a save gave it.

use burgh_frame::Schedule;
use burgh_household::Leanings;

use super::households::Registry;
use super::state::{Floor, MaySeek, People};
use crate::api::error::{Error, at_most, require};
use crate::api::id::HouseholdId;
use crate::api::limits;
use crate::store::*;
use crate::streets::network::Network;

impl Registry<'_> {
    /// Checks what a save gave this folder, and works out its caches.
    pub(crate) fn complete(&mut self, leanings: Leanings) -> Loaded {
        self.people.requeue_seekers(leanings);
        self.people.household_chunks.grow_to(self.people.households.rows());
        self.people.citizen_chunks.grow_to(self.people.citizens.rows());
        let mut from = 0;
        while let Some(row) = self.people.households.next_from(from) {
            from = row.index() + 1;
            self.complete_household(row).map_err(impossible(row))?;
        }
        self.people.citizens.validate(|_, citizen| {
            let since =
                citizen.ticket.map(|it| Schedule::PARTNER_SEARCH.tick_of((it.get() - 1).into()));
            let now = self.journal.tick;
            require(since.is_none_or(|since| since < now), "they began to seek in the future")?;
            require(citizen.household.is_some(), "they have no household")
        })
    }

    fn complete_household(&mut self, row: Row<HouseholdId>) -> Result<(), Error> {
        let people = &mut *self.people;
        let (seekers, mut next, mut members) =
            (people.seekers, people.households[row].first_member, 0);
        while let Some(member) = next {
            let citizen = &mut people.citizens[member];
            require(citizen.household.replace(row).is_none(), "a citizen is a member twice")?;
            (next, members) = (citizen.next_member, members + 1);
        }
        at_most("members of one household", members, limits::MEMBERS)?;
        people.homes.relocate(row, None, people.households[row].node);
        self.renew(row);
        require(self.people.seekers == seekers, "a member who may not seek a partner is seeking")
    }
}

impl People {
    /// Compares the caches with those of the same state, freshly loaded.
    pub(crate) fn check(&self, fresh: &Self, network: &Network) -> Checked {
        let mut needs = 0;
        self.households.check("its counts or its support floor are out of date", |row, kept| {
            let (money, floor) = (fresh.money(row), fresh.household_chunks.get::<Floor>(row));
            needs += u64::from(burgh_household::supported(money, floor).abs_diff(money));
            let floor_may_lag = self.stale_floors >> slice_of(row) & 1 == 1;
            *kept == fresh.households[row]
                && (floor_may_lag || self.household_chunks.get::<Floor>(row) == floor)
        })?;
        agree("the sum of needs is out of date", self.needs.is_none_or(|kept| kept == needs))?;
        network.nodes.check("its people are out of date", |node, _| {
            self.at_node[node] == fresh.at_node[node]
                && self.homes.sorted(node) == fresh.homes.sorted(node)
        })?;
        self.citizens.check("their household or leave to seek is out of date", |row, kept| {
            let [may_seek, should] = [self, fresh].map(|it| it.citizen_chunks.get::<MaySeek>(row));
            *kept == fresh.citizens[row]
                && may_seek == should
                && self.ages.get(row.index()) == fresh.ages.get(row.index())
        })?;
        let same_seekers =
            self.seekers == fresh.seekers && self.list_seekers().eq(fresh.list_seekers());
        agree("the list of seekers is out of date", same_seekers)
    }
}
