//! The city's state, and its clock.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use burgh_frame::{SLICES, Schedule, Slices};
use burgh_household::Floor;

use crate::number::Tally;
use crate::rules::Rules;
use crate::store::{Agenda, Columns, Inbox, Lanes, Link, Slots};
use crate::systems::{
    buildings, catalog, citizens, coverage, crews, depots, dispatch, districts, households,
    junctions, matching, modifiers, network, parks, requests, roads, search, seekers, wealth,
};
use crate::*;

/// A city: give it [commands](#commands), [`step`](Self::step) it, and read its
/// [events](Self::take_events) and [queries](#queries).
///
/// A clone goes on exactly as the original would, which serves rollback.
#[derive(Clone)]
pub struct City {
    pub(crate) seed: u64,
    pub(crate) tick: u64,
    pub(crate) rules: Rules,
    pub(crate) counters: Counters,
    pub(crate) catalog: catalog::Catalog,

    pub(crate) modifiers: modifiers::Modifiers,
    pub(crate) districts: Slots<DistrictId, districts::District>,
    pub(crate) buildings: Slots<BuildingId, buildings::Building>,
    pub(crate) upgrades: Slots<UpgradeId, buildings::Upgrade>,
    /// Cache: the sum of the buildings' `most_effects`.
    pub(crate) building_effects: u32,

    pub(crate) parks: Slots<ParkId, parks::Park>,
    /// By the index of the park.
    pub(crate) park_upkeep: Vec<parks::Upkeep>,
    pub(crate) roads: Slots<RoadId, roads::Road>,
    /// Cache: the request that targets each road. Apart from the roads, since crews scan it.
    pub(crate) road_requests: Vec<Link>,
    pub(crate) road_slices: Slices,
    pub(crate) lanes: Box<[Lanes; SLICES]>,
    pub(crate) requests: Slots<RequestId, requests::Request>,

    pub(crate) households: Slots<HouseholdId, households::Household>,
    /// Money, and as a cache the floor that support holds it to.
    pub(crate) purses: Columns<i32, Floor>,
    pub(crate) citizens: Slots<CitizenId, citizens::Citizen>,
    /// Cache: whether a citizen may start to look for a partner.
    pub(crate) may_seek: Columns<bool>,
    pub(crate) seekers: seekers::Seekers,

    pub(crate) nodes: network::Nodes,
    /// By the index of the node.
    pub(crate) junctions: Vec<junctions::Junction>,
    pub(crate) depots: Slots<DepotId, depots::Depot>,
    pub(crate) crews: Slots<CrewId, crews::Crew>,
    /// Cache: the crews with no depot, highest index first.
    pub(crate) spare_crews: Vec<u32>,
    /// Cache: the crews that are out, by the tick when their leg ends.
    pub(crate) arrivals: Agenda,
    pub(crate) dispatch: dispatch::Dispatch,
    pub(crate) spread: coverage::Spread,

    pub(crate) inbox: Inbox,
    pub(crate) recording: Option<Box<Replay>>,
    pub(crate) scratch: Scratch,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Counters {
    pub(crate) requests_opened: u64,
    pub(crate) requests_closed: u64,
    pub(crate) ticks_waited: u64,
    pub(crate) support_paid: u64,
    pub(crate) seekers_added: u64,
    pub(crate) seekers_added_last: u32,
    pub(crate) couples: u64,
    pub(crate) work_done: Tally,
    pub(crate) upkeep_cost: Tally,
}

/// Buffers that mean nothing between ticks, kept so that a tick need not allocate.
#[derive(Clone, Default)]
pub(crate) struct Scratch {
    pub(crate) indices: Vec<u32>,
    pub(crate) roads: Vec<u32>,
    /// Index, then amount, in one number.
    pub(crate) payments: Vec<u64>,
    pub(crate) nearby: search::Search,
}

struct System {
    schedule: Schedule,
    is_on: fn(&Rules) -> bool,
    run: fn(&mut City),
}

const SYSTEMS: [System; 8] = [
    System { schedule: Schedule::MODIFIERS, is_on: |_| true, run: modifiers::refresh },
    System { schedule: Schedule::WEALTH_SUPPORT, is_on: wealth::is_on, run: wealth::visit },
    System { schedule: Schedule::PARKS, is_on: |_| true, run: parks::visit },
    System { schedule: Schedule::ROAD_WEAR, is_on: |_| true, run: roads::visit },
    System {
        schedule: Schedule::PARTNER_SEARCH,
        is_on: |rules| rules.partner_search.enabled,
        run: seekers::visit,
    },
    System { schedule: Schedule::CREWS, is_on: |rules| rules.crews.enabled, run: crews::run },
    System {
        schedule: Schedule::COVERAGE,
        is_on: |rules| rules.coverage.enabled,
        run: coverage::run,
    },
    System {
        schedule: Schedule::MATCHING,
        is_on: |rules| rules.matching.enabled,
        run: matching::run,
    },
];

impl City {
    /// An empty city at tick 0, with the default [`Settings`]. The seed decides all its chances.
    pub fn new(seed: u64) -> Self {
        let mut city = Self::bare(seed);
        catalog::define_built_in_stats(&mut city);
        city.districts.insert_with_room(districts::District::default());
        city
    }

    /// A city without even the built-in stats and district, for a save to fill.
    pub(crate) fn bare(seed: u64) -> Self {
        Self {
            seed,
            tick: 0,
            rules: Rules::new(&Settings::default()).expect("the defaults are in range"),
            counters: Default::default(),
            catalog: Default::default(),
            modifiers: Default::default(),
            districts: Default::default(),
            buildings: Default::default(),
            upgrades: Default::default(),
            building_effects: 0,
            parks: Default::default(),
            park_upkeep: Default::default(),
            roads: Default::default(),
            road_requests: Default::default(),
            road_slices: Default::default(),
            lanes: Default::default(),
            requests: Default::default(),
            households: Default::default(),
            purses: Default::default(),
            citizens: Default::default(),
            may_seek: Default::default(),
            seekers: Default::default(),
            nodes: Default::default(),
            junctions: Default::default(),
            depots: Default::default(),
            crews: Default::default(),
            spare_crews: Default::default(),
            arrivals: Default::default(),
            dispatch: Default::default(),
            spread: Default::default(),
            inbox: Default::default(),
            recording: None,
            scratch: Default::default(),
        }
    }

    /// Runs one tick.
    pub fn step(&mut self) {
        self.advance(1);
    }

    /// Runs `ticks` ticks, with the result of so many steps, but skips those on which nothing fires.
    pub fn advance(&mut self, ticks: u64) {
        let end = self.tick.saturating_add(ticks).min(limits::TICKS);
        while self.tick < end {
            let checkpoint = self.recording.as_ref().map(|replay| replay.next_checkpoint());
            self.run_until(checkpoint.map_or(end, |checkpoint| checkpoint.min(end)));
            if checkpoint == Some(self.tick) {
                self.record_checkpoint();
            }
        }
    }

    fn run_until(&mut self, end: u64) {
        // No two systems share a tick, so the soonest is the only one that fires on it.
        while let Some((tick, system)) = SYSTEMS
            .iter()
            .filter(|system| (system.is_on)(&self.rules))
            .map(|system| (system.schedule.next(self.tick), system))
            .min_by_key(|&(tick, _)| tick)
            .filter(|&(tick, _)| tick < end)
        {
            self.tick = tick;
            (system.run)(self);
            self.tick += 1;
        }
        self.tick = end;
    }

    /// Chooses the kinds of event to keep from now on; at first, none are. Those kept wait until
    /// they are read, however many ticks pass.
    ///
    /// This is no command: it changes neither the simulation nor the hash. A save keeps it.
    pub fn subscribe(&mut self, kinds: &[EventKind]) {
        self.inbox.wanted = kinds.iter().fold(0, |wanted, &kind| wanted | 1 << kind as u32);
    }

    /// Takes the events that have not been read, oldest first.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.drain_events().collect()
    }

    /// The same as [`take_events`](Self::take_events), without allocating. All are taken, even if
    /// the iterator is dropped early.
    pub fn drain_events(&mut self) -> impl ExactSizeIterator<Item = Event> {
        self.inbox.events.drain(..)
    }
}

impl fmt::Debug for City {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("City")
            .field("seed", &self.seed)
            .field("tick", &self.tick)
            .finish_non_exhaustive()
    }
}
