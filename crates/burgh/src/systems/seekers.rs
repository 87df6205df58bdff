//! The partner search, and the list of seekers.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::num::NonZeroU32;

use burgh_frame::Schedule;
use burgh_household::{self as formula, Chance, Leanings, Profile};

use super::citizens::Citizen;
use super::households::Household;
use crate::api::error::require;
use crate::store::Slots;
use crate::{
    CitizenId, City, Error, Event, HouseholdKind, Obstacle, Seeker, Sex, Status, Wants, simd,
};

/// A seeker's ticket and index. The lower has waited longer.
pub(crate) type Entry = (NonZeroU32, u32);

/// Cache: the citizens with tickets, as one ordered queue a profile.
#[derive(Clone, Default)]
pub(crate) struct Seekers {
    /// An entry whose citizen no longer holds that ticket is dead, and dropped in passing.
    queues: [VecDeque<Entry>; Profile::ALL.len()],
    pub(crate) len: u32,
}

#[inline]
fn is_live(citizens: &Slots<CitizenId, Citizen>, (ticket, index): Entry) -> bool {
    citizens.get(index).is_some_and(|citizen| citizen.ticket == Some(ticket))
}

pub(crate) fn visit(city: &mut City) {
    let tick = city.tick;
    let firing = Schedule::PARTNER_SEARCH.firing(tick);
    let dice = formula::search_dice(city.seed, firing);
    let rate = Chance::new(city.rules.partner_search.rate);

    let mut found = core::mem::take(&mut city.scratch.indices);
    if let Some(rows) = city.may_seek.slice(Schedule::PARTNER_SEARCH.slice(tick))
        && let Some(mut may_seek) = rows.get::<&mut bool>()
    {
        let keys = rows.ids();
        simd::widest(
            #[inline(always)]
            || formula::search(&may_seek, keys, dice, rate, |row| found.push(row as u32)),
        );
        for row_then_index in &mut found {
            may_seek[*row_then_index as usize] = false;
            *row_then_index = keys[*row_then_index as usize];
        }
    }
    found.sort_unstable();

    let counters = &mut city.counters;
    counters.seekers_added_last = found.len() as u32;
    counters.seekers_added = counters.seekers_added.saturating_add(found.len() as u64);
    let ticket = NonZeroU32::MIN.saturating_add(firing as u32);
    // A loop of its own, so that the reads from far-apart citizens overlap.
    for &index in &found {
        city.citizens[index].ticket = Some(ticket);
    }
    let leanings = leanings(city);
    for index in found.drain(..) {
        enqueue(city, leanings, (ticket, index));
        city.inbox.post(Event::SeekerAdded { tick, citizen: city.citizens.id(index) });
    }
    city.scratch.indices = found;
}

/// Each rule of the search, and whether it keeps this citizen from seeking.
#[inline]
pub(crate) fn obstacles(
    citizen: &Citizen,
    household: &Household,
    grown_members: u32,
) -> [(Obstacle, bool); 7] {
    [
        (Obstacle::NotLive, citizen.def().status != Status::Live),
        (Obstacle::Dead, citizen.def().dead),
        (Obstacle::TooYoung, !citizen.is_grown()),
        (Obstacle::HouseholdNotLive, household.status != Status::Live),
        (Obstacle::NotResident, household.kind != HouseholdKind::Resident),
        (Obstacle::NotMovedIn, !household.moved_in),
        (Obstacle::NotSingle, !formula::is_single(grown_members)),
    ]
}

pub(crate) fn recache(city: &mut City, index: u32, grown_members: u32) {
    let citizen = &city.citizens[index];
    let obstacles = obstacles(citizen, &city.households[citizen.household()], grown_members);
    let eligible = obstacles.iter().all(|&(_, in_the_way)| !in_the_way);
    *city.may_seek.get_mut(index) = eligible && citizen.ticket.is_none();
    if !eligible {
        strike(city, index);
    }
}

/// Deals the seekers into their queues anew.
pub(crate) fn recache_all(city: &mut City) {
    let key = |(index, citizen): (u32, &Citizen)| {
        Some(u64::from(citizen.ticket?.get()) << 32 | u64::from(index))
    };
    let mut keys: Vec<u64> = city.citizens.iter().filter_map(key).collect();
    keys.sort_unstable();
    city.seekers = Seekers::default();
    let leanings = leanings(city);
    for index in keys.into_iter().map(|key| key as u32) {
        city.citizens[index].ticket.inspect(|&ticket| enqueue(city, leanings, (ticket, index)));
    }
}

fn leanings(city: &City) -> Leanings {
    Leanings::new(city.seed, city.rules.partner_search.same, city.rules.partner_search.any)
}

#[inline]
fn profile(city: &City, leanings: Leanings, index: u32) -> Profile {
    let wants = leanings.wants(city.citizens.id(index).to_bits());
    Profile::new(city.citizens[index].def().sex == Sex::Female, wants)
}

pub(crate) fn wants(city: &City, index: u32) -> Wants {
    public_wants(profile(city, leanings(city), index))
}

fn public_wants(profile: Profile) -> Wants {
    match profile.wants() {
        formula::Wants::Same => Wants::Same,
        formula::Wants::Any => Wants::Any,
        _ => Wants::Other,
    }
}

#[inline]
fn enqueue(city: &mut City, leanings: Leanings, entry: Entry) {
    let queue = profile(city, leanings, entry.1).index();
    city.seekers.queues[queue].push_back(entry);
    city.seekers.len += 1;
}

/// Takes a citizen off the list, if they are on it.
pub(crate) fn strike(city: &mut City, index: u32) {
    if city.citizens[index].ticket.take().is_none() {
        return;
    }
    let Seekers { queues, len } = &mut city.seekers;
    *len -= 1;
    if queues.iter().map(VecDeque::len).sum::<usize>() > 2 * *len as usize + 64 {
        for queue in queues {
            queue.retain(|&entry| is_live(&city.citizens, entry));
        }
    }
}

/// Takes a citizen off the list, free to start looking again.
pub(crate) fn release(city: &mut City, index: u32) {
    strike(city, index);
    *city.may_seek.get_mut(index) = true;
}

/// The two longest-waiting seekers of each profile.
pub(crate) fn fronts(city: &mut City) -> [[Option<Entry>; 2]; Profile::ALL.len()] {
    city.seekers.queues.each_mut().map(|queue| {
        [0, 1].map(|place| {
            while queue.get(place).is_some_and(|&entry| !is_live(&city.citizens, entry)) {
                queue.remove(place);
            }
            queue.get(place).copied()
        })
    })
}

/// All seekers, longest-waiting first.
pub(crate) fn list(city: &City) -> impl Iterator<Item = Seeker> {
    let live = |entry: &&Entry| is_live(&city.citizens, **entry);
    let mut queues =
        city.seekers.queues.each_ref().map(|queue| queue.iter().filter(live).peekable());
    core::iter::from_fn(move || {
        let fronts = queues.iter_mut().enumerate();
        let (&(ticket, index), queue) =
            fronts.filter_map(|(queue, entries)| Some((*entries.peek()?, queue))).min()?;
        queues[queue].next();
        let citizen = &city.citizens[index];
        Some(Seeker {
            citizen: city.citizens.id(index),
            household: city.households.id(citizen.household()),
            sex: citizen.def().sex,
            wants: public_wants(Profile::ALL[queue]),
            since: Schedule::PARTNER_SEARCH.tick_of(u64::from(ticket.get() - 1)),
        })
    })
}

pub(crate) fn take(city: &mut City, most: u32) -> Result<Vec<Seeker>, Error> {
    let taken: Vec<_> = list(city).take(most as usize).collect();
    let indices = || taken.iter().map(|seeker| seeker.citizen.index());
    indices().for_each(|index| city.citizens[index].ticket = None);
    city.seekers.len -= taken.len() as u32;
    city.may_seek.update(indices().map(|index| (index, true)), |flag, may| *flag = may);
    // They were at the fronts, where looking drops the dead.
    fronts(city);
    Ok(taken)
}

pub(crate) fn take_one(city: &mut City, citizen: CitizenId) -> Result<(), Error> {
    require(city.citizens.by_id(citizen)?.ticket.is_some(), "the citizen is not seeking")?;
    release(city, citizen.index());
    Ok(())
}
