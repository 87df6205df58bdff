//! One random city, driven hard and checked against the plain model and an unbroken twin.

mod promises;
mod queries;

use std::collections::BTreeSet;

use burgh::strategies::Plan;
use burgh::*;
use burgh_num::Dice;
pub use queries::{all_ids, ask_everything};

use crate::model::Model;

/// What runs have done, to show that they reach what they are meant to.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Commands given.
    pub commands: u64,
    /// Those that were refused.
    pub refused: u64,
    /// Ticks run.
    pub ticks: u64,
    /// Times that the city was replaced by its save or its clone.
    pub breaks: u64,
    /// The events of each kind, in the order of `EventKind::ALL`.
    pub events: [u64; EventKind::ALL.len()],
    /// Forecasts that came true.
    pub forecasts: u64,
    /// Nodes with coverage that the shortest paths confirmed.
    pub doors: u64,
    /// Reachable requests that crews were seen to serve.
    pub served: u64,
}

struct Run<'a> {
    city: City,
    /// It is never saved or cloned, and never sees a refused command.
    twin: City,
    /// None where the built-in crews may run.
    model: Option<Model>,
    open: BTreeSet<RequestId>,
    ever_opened: BTreeSet<RequestId>,
    ever_seen: BTreeSet<Id>,
    tally: &'a mut Tally,
}

/// Drives the city of `seed` with so many commands, and panics at the first fault. The crews stay
/// off for an even seed, so that the model can follow.
pub fn run(seed: u64, commands: u64, tally: &mut Tally) -> City {
    let [mut city, mut twin] = [seed; 2].map(City::new);
    city.subscribe(EventKind::ALL);
    twin.subscribe(EventKind::ALL);
    twin.start_recording(TICKS_PER_DAY / 2);
    let model = seed.is_multiple_of(2).then(|| Model::new(seed));
    let (open, ever_opened, ever_seen) = Default::default();
    let mut run = Run { city, twin, model, open, ever_opened, ever_seen, tally };

    for number in 0..commands {
        let dice = Dice::new(seed, 100, number);
        let one_in = |purpose, odds| dice.roll(purpose).is_multiple_of(odds);
        let plan = Plan::new(u64::from(dice.roll(0)) << 32 | u64::from(dice.roll(1)));
        // Half of the cities stay free of extreme numbers, which drown the subtle ones.
        let wild = seed % 4 >= 2 && one_in(2, 3);
        run.give(if wild { plan.wild_command(&run.city) } else { plan.command(&run.city) });
        if one_in(3, 3) {
            let most = if one_in(4, 24) { 32_768 } else { 512 };
            run.advance((dice.roll(5) % most).into());
        }
        // Unread events must outlast a save too.
        if one_in(6, 60) {
            run.break_off(one_in(7, 3));
        }
        if one_in(8, 2) {
            run.compare_events();
        }
        if one_in(9, 50) {
            run.compare_state();
        }
        if one_in(10, 800) {
            run.look_closely();
        }
    }
    run.compare_state();
    run.look_closely();
    let replay = run.twin.stop_recording().unwrap().to_bytes();
    assert_eq!(Replay::from_bytes(&replay).unwrap().verify().unwrap().hash(), run.city.hash());
    run.city
}

impl Run<'_> {
    fn give(&mut self, mut command: Command) {
        if let (Command::SetSettings { settings }, Some(_)) = (&mut command, &self.model) {
            settings.crews.enabled = false;
        }
        let answer = self.city.apply(command.clone());
        self.tally.commands += 1;
        if let Some(model) = &mut self.model {
            model.follow(&command, &answer);
        }
        match &answer {
            Ok(_) => assert_eq!(self.twin.apply(command), answer),
            Err(_) => self.tally.refused += 1,
        }
    }

    fn advance(&mut self, ticks: u64) {
        self.city.advance(ticks);
        let steps = ticks % 8;
        (0..steps).for_each(|_| self.twin.step());
        self.twin.advance(ticks - steps);
        if let Some(model) = &mut self.model {
            model.advance(ticks);
        }
        self.tally.ticks += ticks;
    }

    fn break_off(&mut self, by_clone: bool) {
        self.city =
            if by_clone { self.city.clone() } else { City::load(&self.city.save()).unwrap() };
        self.tally.breaks += 1;
    }

    fn compare_events(&mut self) {
        let events = self.city.take_events();
        assert_eq!(events, self.twin.take_events());
        if let Some(model) = &mut self.model {
            model.assert_events(&events);
        }
        for event in events {
            self.tally.events[event.kind() as usize] += 1;
            let is_in_turn = match event {
                Event::RequestOpened { request, .. } => {
                    self.ever_opened.insert(request) && self.open.insert(request)
                }
                Event::RequestUnreachable { request, .. } => self.open.contains(&request),
                Event::RequestClosed { request, .. } => self.open.remove(&request),
                _ => true,
            };
            assert!(is_in_turn, "{event:?} is out of turn");
        }
    }

    fn compare_state(&mut self) {
        self.compare_events();
        assert!(
            self.city.requests().eq(self.open.iter().copied()),
            "a request came or went unannounced"
        );
        assert_eq!(self.city.hash(), self.twin.hash(), "{:#?}", self.city.diff(&self.twin, 5));
        // The twin's caches have been kept up the longest.
        self.twin.check_invariants().unwrap();
        if let Some(model) = &self.model {
            model.assert_state(&self.city);
        }
    }

    fn look_closely(&mut self) {
        self.city.check_invariants().unwrap();
        assert_eq!(ask_everything(&self.city), ask_everything(&self.twin));
        let present = all_ids(&self.twin);
        self.ever_seen.extend(&present);
        for id in &self.ever_seen {
            assert_eq!(self.city.contains(*id), present.contains(id), "{id}");
        }
        self.tally.forecasts += promises::forecasts_come_true(self.city.clone());
        self.tally.doors += promises::coverage_follows_shortest_paths(self.city.clone());
        if self.model.is_none() {
            self.tally.served += promises::no_reachable_request_starves(self.city.clone());
        }
    }
}
