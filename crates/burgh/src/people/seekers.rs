//! The partner search, and the list of seekers.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::num::NonZeroU32;

use burgh_frame::Schedule;
use burgh_household::{self as formula, Chance, Leanings, Profile};

use super::state::{Citizen, Household, People, Waiting};
use crate::api::error::{Error, reason, require};
use crate::api::event::Event;
use crate::api::explanations::Obstacle;
use crate::api::id::CitizenId;
use crate::api::settings::PartnerRules;
use crate::api::views::Seeker;
use crate::api::words::{HouseholdKind, Sex, Status, Wants};
use crate::store::{Journal, Row, Slots, WARM_BATCH, warm};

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
        (Obstacle::NotLive, citizen.traits.status != Status::Live),
        (Obstacle::Dead, citizen.traits.dead),
        (Obstacle::TooYoung, !citizen.is_grown()),
        (Obstacle::HouseholdNotLive, household.status != Status::Live),
        (Obstacle::NotResident, household.kind != HouseholdKind::Resident),
        (Obstacle::NotMovedIn, !household.moved_in),
        (Obstacle::NotSingle, !formula::is_single(grown_members)),
    ]
}

#[inline]
fn is_live(citizens: &Slots<CitizenId, Citizen>, (ticket, row): Waiting) -> bool {
    citizens.get(row).is_some_and(|citizen| citizen.ticket == Some(ticket))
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
        let mut found = core::mem::take(&mut *self.pairs);
        self.may_seek.visit(Schedule::PARTNER_SEARCH.slice(journal.tick), |block| {
            let first = found.len();
            formula::search(&block.first, &block.things, dice, rate, |row| found.push(row as u64));
            for row_then_index in &mut found[first..] {
                block.first.to_mut()[*row_then_index as usize] = false;
                *row_then_index = block.things[*row_then_index as usize].into();
            }
        });
        found.sort_unstable();

        self.totals.seekers_added_last = found.len() as u32;
        self.totals.seekers_added = self.totals.seekers_added.saturating_add(found.len() as u64);
        let ticket = NonZeroU32::MIN.saturating_add(firing as u32);
        warm(found.iter().map(|&index| self.citizens[Row::new(index as u32)].home().index()));
        let leanings = leanings(seed, rules);
        for row in found.drain(..).map(|index| Row::new(index as u32)) {
            self.citizens[row].ticket = Some(ticket);
            self.enqueue(leanings, (ticket, row));
            journal.post(|tick| Event::SeekerAdded { tick, citizen: self.citizens.id(row) });
        }
        *self.pairs = found;

        if self.queues.iter().map(VecDeque::len).sum::<usize>() > 2 * self.seekers as usize + 64 {
            for queue in self.queues.to_mut() {
                queue.retain(|&entry| is_live(&self.citizens, entry));
            }
        }
    }

    /// Works out whether a citizen may seek, and takes them off the list if not.
    pub(super) fn renew_leave_to_seek(
        &mut self,
        row: Row<CitizenId>,
        grown_members: u32,
        journal: &mut Journal,
    ) {
        let citizen = &self.citizens[row];
        let obstacles = obstacles(citizen, &self.households[citizen.home()], grown_members);
        let eligible = obstacles.iter().all(|&(_, in_the_way)| !in_the_way);
        self.may_seek.set_first(row, eligible && citizen.ticket.is_none());
        if !eligible && self.strike(row) {
            journal.post(|tick| Event::SeekerDropped { tick, citizen: self.citizens.id(row) });
        }
    }

    /// Deals these seekers into their queues anew.
    pub(super) fn deal(&mut self, leanings: Leanings, seekers: Vec<Waiting>) {
        let mut keys: Vec<u64> = seekers
            .iter()
            .map(|it| u64::from(it.0.get()) << 32 | u64::from(it.1.index()))
            .collect();
        keys.sort_unstable();
        (self.queues, self.seekers) = Default::default();
        for row in keys.into_iter().map(|key| Row::new(key as u32)) {
            self.citizens[row].ticket.inspect(|&ticket| self.enqueue(leanings, (ticket, row)));
        }
    }

    /// What citizens want has changed.
    pub(crate) fn deal_anew(&mut self, leanings: Leanings) {
        let entries = self.queues.iter().flatten().copied();
        self.deal(leanings, entries.filter(|&entry| is_live(&self.citizens, entry)).collect());
    }

    #[inline]
    fn profile(&self, leanings: Leanings, row: Row<CitizenId>) -> Profile {
        let wants = leanings.wants(self.citizens.id(row).to_bits());
        Profile::new(self.citizens[row].traits.sex == Sex::Female, wants)
    }

    pub(crate) fn wants(&self, leanings: Leanings, row: Row<CitizenId>) -> Wants {
        public_wants(self.profile(leanings, row))
    }

    #[inline]
    fn enqueue(&mut self, leanings: Leanings, entry: Waiting) {
        let queue = self.profile(leanings, entry.1).index();
        self.queues.to_mut()[queue].push_back(entry);
        self.seekers += 1;
    }

    /// Takes a citizen off the list, and tells whether they were on it.
    pub(super) fn strike(&mut self, row: Row<CitizenId>) -> bool {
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
        self.strike(row);
        self.may_seek.set_first(row, true);
    }

    /// The two longest-waiting seekers of each profile.
    pub(super) fn fronts(&mut self) -> [[Option<Waiting>; 2]; Profile::ALL.len()] {
        self.queues.to_mut().each_mut().map(|queue| {
            [0, 1].map(|place| {
                while queue.get(place).is_some_and(|&entry| !is_live(&self.citizens, entry)) {
                    queue.remove(place);
                }
                queue.get(place).copied()
            })
        })
    }

    /// The entries of all queues in order, the dead included, each with its queue.
    fn entries(&self) -> impl Iterator<Item = (Waiting, usize)> {
        let mut queues = self.queues.each_ref().map(|queue| queue.iter());
        // As one number, the lowest is found without a branch.
        let key = |entry: Option<&Waiting>, queue: usize| {
            entry.map_or(u64::MAX, |it| {
                u64::from(it.0.get()) << 32 | u64::from(it.1.index()) << 3 | queue as u64
            })
        };
        let mut fronts: [u64; Profile::ALL.len()] =
            core::array::from_fn(|queue| key(queues[queue].next(), queue));
        core::iter::from_fn(move || {
            let first = fronts.into_iter().min().filter(|&first| first != u64::MAX)?;
            let queue = first as usize % 8;
            fronts[queue] = key(queues[queue].next(), queue);
            Some(((NonZeroU32::new((first >> 32) as u32)?, Row::new(first as u32 >> 3)), queue))
        })
    }

    /// None for an entry that is dead.
    #[inline]
    fn seeker(&self, ((ticket, row), queue): (Waiting, usize)) -> Option<Seeker> {
        let citizen = self.citizens.get(row).filter(|citizen| citizen.ticket == Some(ticket))?;
        Some(Seeker {
            citizen: self.citizens.id(row),
            household: self.households.id(citizen.home()),
            sex: citizen.traits.sex,
            wants: public_wants(Profile::ALL[queue]),
            since: Schedule::PARTNER_SEARCH.tick_of(u64::from(ticket.get() - 1)),
        })
    }

    /// All seekers, longest-waiting first.
    pub(crate) fn list_seekers(&self) -> impl Iterator<Item = Seeker> {
        self.entries().filter_map(|entry| self.seeker(entry))
    }

    pub(crate) fn take_seekers(&mut self, most: u32) -> Vec<Seeker> {
        let count = most.min(self.seekers) as usize;
        let (mut taken, mut batch) =
            (Vec::with_capacity(count), Vec::with_capacity(count.min(WARM_BATCH)));
        while taken.len() < count {
            let first = taken.len();
            batch.extend(self.entries().take(WARM_BATCH.min(count - first)));
            let citizens = || batch.iter().filter_map(|((_, row), _)| self.citizens.get(*row));
            warm(citizens().map(|citizen| citizen.home().index()));
            warm(citizens().map(|citizen| self.households[citizen.home()].goods.cast_unsigned()));
            for entry in batch.drain(..) {
                self.queues.to_mut()[entry.1].pop_front();
                taken.extend(self.seeker(entry));
            }
            let rows = taken[first..].iter().map(|seeker| Row::new(seeker.citizen.index()));
            rows.clone().for_each(|row| _ = self.strike(row));
            self.may_seek.set_each_first(rows, true);
        }
        taken
    }

    pub(crate) fn take_seeker(&mut self, citizen: CitizenId) -> Result<(), Error> {
        let row = self.citizens.find(citizen)?;
        require(self.citizens[row].ticket.is_some(), reason::NOT_SEEKING)
            .map(|()| self.release(row))
    }
}
