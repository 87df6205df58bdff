//! The check that every cache holds what it would if it were worked out anew.

#[cfg(test)]
mod tests;

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use burgh_household::Floor;

use crate::store::{Key, Slots};
use crate::systems::{modifiers, parks, seekers};
use crate::{City, Id};

/// A fault in Burgh itself, found by [`City::check_invariants`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BrokenInvariant {
    thing: Option<Id>,
    what: String,
}

impl fmt::Display for BrokenInvariant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("broken invariant")?;
        self.thing.map_or(Ok(()), |thing| write!(f, " at {thing}"))?;
        write!(f, ": {}", self.what)
    }
}

impl core::error::Error for BrokenInvariant {}

type Checked = Result<(), BrokenInvariant>;

fn whole(what: &str, holds: bool) -> Checked {
    if holds { Ok(()) } else { Err(BrokenInvariant { thing: None, what: what.into() }) }
}

fn each<K: Key, T>(
    table: &Slots<K, T>,
    what: &str,
    mut holds: impl FnMut(u32, &T) -> bool,
) -> Checked {
    match table.iter().find(|&(index, thing)| !holds(index, thing)) {
        Some((index, _)) => {
            Err(BrokenInvariant { thing: Some(table.id(index).into()), what: what.into() })
        }
        None => Ok(()),
    }
}

fn same_entries(kept: &[(i64, u32)], fresh: &[(i64, u32)]) -> bool {
    let [kept_entries, fresh_entries] = [kept, fresh].map(|entries| {
        let mut entries = Vec::from(entries);
        entries.sort_unstable();
        entries
    });
    kept_entries == fresh_entries && kept.first() == kept_entries.first()
}

impl City {
    /// Checks that everything refers to things that are there, and works out every cache anew to
    /// compare it with the one that commands and ticks have kept up.
    ///
    /// It is meant for tests, and costs a save and a load.
    pub fn check_invariants(&self) -> Result<(), BrokenInvariant> {
        // A load checks all that a save holds, and a save holds no caches.
        let broken = |what| BrokenInvariant { thing: None, what };
        let mut fresh = City::load(&self.save()).map_err(|error| broken(error.to_string()))?;
        if let Some(difference) = self.diff(&fresh, 1).first() {
            return Err(broken(alloc::format!("a load changes {difference}")));
        }
        self.check_people(&fresh)?;
        self.check_streets(&fresh)?;
        self.check_crews(&fresh)?;
        self.check_parks(&mut fresh)?;
        self.check_modifiers(&mut fresh)
    }

    fn check_people(&self, fresh: &City) -> Checked {
        each(
            &self.households,
            "its counts or its support floor are out of date",
            |index, kept| {
                let new = &fresh.households[index];
                (kept.counted_members, kept.people) == (new.counted_members, new.people)
                    && self.purses.get::<Floor>(index) == fresh.purses.get(index)
            },
        )?;
        each(&self.citizens, "their household or leave to seek is out of date", |index, kept| {
            kept.household() == fresh.citizens[index].household()
                && self.may_seek.get::<bool>(index) == fresh.may_seek.get::<bool>(index)
        })?;
        let same_seekers =
            self.seekers.len == fresh.seekers.len && seekers::list(self).eq(seekers::list(fresh));
        whole("the list of seekers is out of date", same_seekers)?;
        let slices = |city: &City| {
            [city.purses.slices(), city.may_seek.slices(), &city.road_slices].map(Clone::clone)
        };
        whole("the sizes of the slices are out of date", slices(self) == slices(fresh))
    }

    fn check_streets(&self, fresh: &City) -> Checked {
        each(&self.roads, "its request, length or lanes are out of date", |index, kept| {
            let new = &fresh.roads[index];
            let (lanes, new_lanes) = (kept.lanes(self), new.lanes(fresh));
            kept.place == new.place
                && self.road_requests[index as usize] == fresh.road_requests[index as usize]
                && lanes.roads[kept.rows()] == new_lanes.roads[new.rows()]
                && lanes.watched[kept.rows()] == new_lanes.watched[new.rows()]
                && (lanes.steps_stale || lanes.steps[kept.rows()] == new_lanes.steps[new.rows()])
        })?;
        each(&self.nodes, "its roads, sites or people are out of date", |index, kept| {
            let new = &fresh.nodes[index];
            (&kept.sites, kept.households) == (&new.sites, new.households)
                && self.junctions[index as usize] == fresh.junctions[index as usize]
        })
    }

    fn check_crews(&self, fresh: &City) -> Checked {
        each(&self.depots, "its crews are out of date", |index, kept| {
            (kept.roster, &kept.idle) == (fresh.depots[index].roster, &fresh.depots[index].idle)
        })?;
        each(&self.crews, "its request is out of date", |index, kept| {
            kept.request == fresh.crews[index].request
        })?;
        whole("the list of spare crews is out of date", self.spare_crews == fresh.spare_crews)?;
        let [kept, new] = [self, fresh].map(|city| {
            let dispatch = &city.dispatch;
            let plain =
                [&city.arrivals, &dispatch.queues[0], &dispatch.queues[1], &dispatch.backed_off];
            let plain = plain.map(|agenda| (0, agenda.entries()));
            plain.into_iter().chain(dispatch.held.entries()).collect::<Vec<_>>()
        });
        let same_queues = kept.len() == new.len()
            && kept
                .iter()
                .zip(new)
                .all(|(kept, new)| kept.0 == new.0 && same_entries(kept.1, new.1));
        whole("a queue of crews or requests is out of date", same_queues)
    }

    fn check_parks(&self, fresh: &mut City) -> Checked {
        each(&self.parks, "its request, decay or coverage is out of date", |index, kept| {
            let upkeep = self.park_upkeep[index as usize];
            if upkeep.look_below != parks::LOOK {
                // Visits pass this park over, so looking at it must change nothing.
                parks::look_at(fresh, index);
            }
            let (new, new_upkeep) = (&fresh.parks[index], fresh.park_upkeep[index as usize]);
            (kept.request, kept.coverage, kept.district)
                == (new.request, new.coverage, new.district)
                && (upkeep.daily_loss, upkeep.look_below)
                    == (new_upkeep.daily_loss, new_upkeep.look_below)
        })
    }

    fn check_modifiers(&self, fresh: &mut City) -> Checked {
        each(&self.upgrades, "its building is out of date", |index, kept| {
            kept.building == fresh.upgrades[index].building
        })?;
        each(&self.buildings, "its effects are out of date", |index, kept| {
            let new = &fresh.buildings[index];
            (kept.most_effects, &kept.effects, &kept.amounts)
                == (new.most_effects, &new.effects, &new.amounts)
        })?;
        whole(
            "the count of effects is out of date",
            self.building_effects == fresh.building_effects,
        )?;
        if self.modifiers.stale {
            return Ok(());
        }
        modifiers::refresh(fresh);
        whole(
            "a refresh that is skipped would change the modifiers",
            self.diff(fresh, 1).is_empty(),
        )
    }
}
