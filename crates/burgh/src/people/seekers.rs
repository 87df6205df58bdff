//! The partner search, and the list of seekers.
//!
//! A firing rolls the dice for each citizen of one slice who may seek. Whoever succeeds gets a *ticket*,
//! the number of that firing, and that is all that a save keeps. The list is a cache of the tickets: one
//! queue for each *profile* (a sex, and what it wants), longest-waiting first. So matching needs only
//! the fronts of six queues, and the whole list is their merge.
//!
//! Taking somebody out of the middle of a queue would be slow. Instead they just lose their ticket, and
//! an entry *counts* only while its citizen holds the ticket that it names. The others are dropped when
//! they come to the front, or all at once when they are more than half of the queues.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::num::NonZeroU32;

use burgh_frame::Schedule;
use burgh_household::{self as formula, Chance, Leanings, Profile};

use super::state::{Citizen, Household, MaySeek, People, Waiting};
use crate::api::error::{Error, reason};
use crate::api::event::Event;
use crate::api::explanations::Obstacle;
use crate::api::id::CitizenId;
use crate::api::settings::PartnerRules;
use crate::api::words::{HouseholdKind, Sex, Status, Wants};
use crate::api::{Seeker, SeekerQuery};
use crate::store::{Journal, Row, Table, WARM_BATCH, sorted_by_key, warm};

pub(crate) fn leanings(seed: u64, rules: &PartnerRules) -> Leanings {
    Leanings::new(seed, rules.same, rules.any)
}

/// Each rule of the search, and whether it keeps this citizen from seeking.
#[inline]
pub(crate) fn obstacles(
    citizen: &Citizen,
    household: &Household,
    grown_members: u32,
) -> [(Obstacle, bool); 7] {
    [
        (Obstacle::NotLive, citizen.status != Status::Live),
        (Obstacle::Dead, citizen.dead),
        (Obstacle::TooYoung, !citizen.is_grown()),
        (Obstacle::HouseholdNotLive, household.status != Status::Live),
        (Obstacle::NotResident, household.kind != HouseholdKind::Resident),
        (Obstacle::NotMovedIn, !household.moved_in),
        (Obstacle::NotSingle, !formula::is_single(grown_members)),
    ]
}

/// The citizen of an entry, if it still counts.
#[inline]
fn holder(citizens: &Table<CitizenId, Citizen>, entry: Waiting) -> Option<&Citizen> {
    citizens.get(entry.citizen).filter(|citizen| citizen.ticket == Some(entry.ticket))
}

/// An entry, and the number of its queue.
#[derive(Clone, Copy)]
struct Listed {
    entry: Waiting,
    queue: usize,
}

impl Listed {
    /// One number, by which entries sort as they wait.
    #[inline]
    fn key(self) -> u64 {
        let Waiting { ticket, citizen } = self.entry;
        u64::from(ticket.get()) << 32 | u64::from(citizen.index()) << 3 | self.queue as u64
    }

    #[inline]
    fn of_key(key: u64) -> Option<Self> {
        let (ticket, citizen) = (NonZeroU32::new((key >> 32) as u32)?, Row::new(key as u32 >> 3));
        Some(Self { entry: Waiting { ticket, citizen }, queue: key as usize % 8 })
    }
}

fn public_wants(profile: Profile) -> Wants {
    match profile.wants() {
        formula::Wants::Same => Wants::Same,
        formula::Wants::Any => Wants::Any,
        _ => Wants::Other,
    }
}

impl People {
    pub(crate) fn search_partners(
        &mut self,
        rules: &PartnerRules,
        seed: u64,
        journal: &mut Journal,
    ) {
        let firing = Schedule::PARTNER_SEARCH.firing(journal.tick);
        let (dice, rate) = (formula::search_dice(seed, firing), Chance::new(rules.rate));
        let mut found = core::mem::take(&mut *self.found);
        let slice = Schedule::PARTNER_SEARCH.slice(journal.tick);
        for (chunk, may_seek) in self.citizen_chunks.due::<&mut MaySeek>(slice) {
            let (first, key) = (found.len(), |place| chunk.index(place));
            formula::search_by(may_seek, key, dice, rate, |place| found.push(Row::new(key(place))));
            found[first..].iter().for_each(|&row| may_seek[chunk.place(row)] = false);
        }

        self.totals.seekers_added_last = found.len() as u32;
        self.totals.seekers_added = self.totals.seekers_added.saturating_add(found.len() as u64);
        let ticket = NonZeroU32::MIN.saturating_add(firing as u32);

        let leanings = leanings(seed, rules);
        for row in found.drain(..) {
            self.citizens[row].ticket = Some(ticket);
            self.enqueue(leanings, Waiting { ticket, citizen: row });
            journal.post(|tick| Event::SeekerAdded { tick, citizen: self.citizens.id(row) });
        }
        *self.found = found;

        if self.queues.iter().map(VecDeque::len).sum::<usize>() > 2 * self.seekers as usize + 64 {
            for queue in self.queues.to_mut() {
                queue.retain(|&entry| holder(&self.citizens, entry).is_some());
            }
        }
    }

    /// Works out whether a citizen may seek, and takes them off the list if not.
    pub(super) fn update_may_seek(
        &mut self,
        row: Row<CitizenId>,
        grown_members: u32,
        journal: &mut Journal,
    ) {
        let citizen = &self.citizens[row];
        let obstacles = obstacles(citizen, &self.households[citizen.home()], grown_members);
        let eligible = obstacles.iter().all(|&(_, in_the_way)| !in_the_way);
        self.citizen_chunks.set::<MaySeek>(row, eligible && citizen.ticket.is_none());
        if !eligible && self.remove_seeker(row) {
            journal.post(|tick| Event::SeekerDropped { tick, citizen: self.citizens.id(row) });
        }
    }

    /// Makes the queues anew from the tickets: after a load, or when what citizens want has changed.
    pub(crate) fn requeue_seekers(&mut self, leanings: Leanings) {
        let ticket_of =
            |(citizen, it): (_, &Citizen)| Some(Waiting { ticket: it.ticket?, citizen });
        let keys = self
            .citizens
            .iter()
            .filter_map(ticket_of)
            .map(|entry| Listed { entry, queue: 0 }.key());
        let seekers: Vec<_> = sorted_by_key(keys, Listed::of_key).flatten().collect();
        (self.queues, self.seekers) = Default::default();
        seekers.into_iter().for_each(|listed| self.enqueue(leanings, listed.entry));
    }

    #[inline]
    fn profile(&self, leanings: Leanings, row: Row<CitizenId>) -> Profile {
        let wants = leanings.wants(self.citizens.id(row).to_bits());
        Profile::new(self.citizens[row].sex == Sex::Female, wants)
    }

    pub(crate) fn wants(&self, leanings: Leanings, row: Row<CitizenId>) -> Wants {
        public_wants(self.profile(leanings, row))
    }

    #[inline]
    fn enqueue(&mut self, leanings: Leanings, entry: Waiting) {
        let queue = self.profile(leanings, entry.citizen).index();
        self.queues.to_mut()[queue].push_back(entry);
        self.seekers += 1;
    }

    /// Takes a citizen off the list, and tells whether they were on it.
    pub(super) fn remove_seeker(&mut self, row: Row<CitizenId>) -> bool {
        let was_seeking = self.citizens[row].ticket.is_some();
        if was_seeking {
            self.citizens[row].ticket = None;
            self.seekers -= 1;
        }
        was_seeking
    }

    /// Takes a citizen off the list, free to start looking again.
    #[inline]
    pub(super) fn release(&mut self, row: Row<CitizenId>) {
        self.remove_seeker(row);
        self.citizen_chunks.set::<MaySeek>(row, true);
    }

    /// The two longest-waiting seekers of each profile.
    pub(super) fn fronts(&mut self) -> [[Option<Waiting>; 2]; Profile::ALL.len()] {
        self.queues.to_mut().each_mut().map(|queue| {
            [0, 1].map(|place| {
                while queue.get(place).is_some_and(|&entry| holder(&self.citizens, entry).is_none())
                {
                    queue.remove(place);
                }
                queue.get(place).copied()
            })
        })
    }

    /// The seekers of one profile, longest-waiting first.
    pub(super) fn waiting(&self, profile: Profile) -> impl Iterator<Item = Waiting> {
        self.queues[profile.index()]
            .iter()
            .copied()
            .filter(|&it| holder(&self.citizens, it).is_some())
    }

    /// The entries of all queues in order, whether they count or not.
    fn entries(&self) -> impl Iterator<Item = Listed> {
        let mut queues = self.queues.each_ref().map(|queue| queue.iter());
        // As numbers, the lowest is found without a branch.
        let key = |entry: Option<&Waiting>, queue| {
            entry.map_or(u64::MAX, |&entry| Listed { entry, queue }.key())
        };
        let mut fronts: [u64; Profile::ALL.len()] =
            core::array::from_fn(|queue| key(queues[queue].next(), queue));
        core::iter::from_fn(move || {
            let first = Listed::of_key(fronts.into_iter().min().filter(|&key| key != u64::MAX)?)?;
            fronts[first.queue] = key(queues[first.queue].next(), first.queue);
            Some(first)
        })
    }

    /// None for an entry that no longer counts.
    #[inline]
    fn seeker(&self, Listed { entry, queue }: Listed) -> Option<Seeker> {
        let citizen = holder(&self.citizens, entry)?;
        Some(Seeker {
            citizen: self.citizens.id(entry.citizen),
            household: self.households.id(citizen.home()),
            sex: citizen.sex,
            wants: public_wants(Profile::ALL[queue]),
            since: Schedule::PARTNER_SEARCH.tick_of(u64::from(entry.ticket.get() - 1)),
        })
    }

    /// All seekers, longest-waiting first.
    pub(crate) fn list_seekers(&self) -> impl Iterator<Item = Seeker> {
        self.entries().filter_map(|entry| self.seeker(entry))
    }

    pub(crate) fn take_seekers(
        &mut self,
        leanings: Leanings,
        query: SeekerQuery,
    ) -> Result<Vec<Seeker>, Error> {
        let Some(citizen) = self.citizens.find_if_given(query.citizen)? else {
            return self.take_first(query.most.min(self.seekers) as usize);
        };
        let ticket = self.citizens[citizen]
            .ticket
            .ok_or(Error::NotPossible { reason: reason::NOT_SEEKING })?;
        let queue = self.profile(leanings, citizen).index();
        let seeker = self.seeker(Listed { entry: Waiting { ticket, citizen }, queue });
        Ok(seeker
            .filter(|_| query.most > 0)
            .inspect(|_| self.release(citizen))
            .into_iter()
            .collect())
    }

    fn take_first(&mut self, count: usize) -> Result<Vec<Seeker>, Error> {
        let (mut taken, mut batch) =
            (Vec::with_capacity(count), Vec::with_capacity(count.min(WARM_BATCH)));
        while taken.len() < count {
            batch.extend(self.entries().take(WARM_BATCH.min(count - taken.len())));
            let rows = batch.iter().map(|it| it.entry.citizen);
            let homes = rows.clone().filter_map(|row| self.citizens.get(row)).map(Citizen::home);
            warm(homes.clone().map(Row::index));
            warm(rows.map(|row| self.citizens.touch_id(row)));
            warm(homes.map(|home| self.households.touch_id(home)));
            for listed in batch.drain(..) {
                self.queues.to_mut()[listed.queue].pop_front();
                if let Some(seeker) = self.seeker(listed) {
                    self.remove_seeker(listed.entry.citizen);
                    taken.push(seeker);
                }
            }
        }
        let ids = self.citizens.all_ids();
        self.citizen_chunks.write_each::<MaySeek, _>(ids, &taken, |it| it.citizen, |_, _| true)?;
        Ok(taken)
    }
}

#[cfg(test)]
mod tests;
