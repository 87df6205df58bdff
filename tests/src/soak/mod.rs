//! One random city, driven hard and checked against the plain model and an unbroken twin.

mod agreement;
mod calls;
mod history;
mod mirror;
mod orders;
mod promises;
mod queries;
mod spending;
mod waits;

use std::collections::BTreeSet;

pub use agreement::assert_answers_agree;
use burgh::strategies::Plan;
use burgh::*;
use burgh_num::Dice;
pub use promises::coverage_is_at_most_a_day_old;
pub use queries::{all_ids, ask_everything};

use self::calls::Calls;
use self::history::{History, Move};
use self::mirror::Mirror;
use self::spending::Spending;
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
    /// Times that it went back to a snapshot, and caught up again.
    pub rollbacks: u64,
    /// Batches and previews that were refused whole.
    pub batches_refused: u64,
    /// Orders that were undone and redone by their inverses.
    pub undone: u64,
    /// Cells that a sliced system of the game's wrote.
    pub cells_written: u64,
    /// Things that `changed_since` listed.
    pub changes: u64,
    /// Times that a day's budget was spent in full.
    pub budgets_spent: u64,
    /// The events of each kind, in the order of `EventKind::ALL`.
    pub events: [u64; EventKind::ALL.len()],
    /// Forecasts that came true.
    pub forecasts: u64,
    /// Nodes with coverage that the shortest paths confirmed.
    pub doors: u64,
    /// Reachable requests that crews were seen to serve.
    pub served: u64,
    /// Answers to what a request waits for that came true.
    pub waits: u64,
    /// Days on which a budget held nothing back, and said so.
    pub ample_budgets: u64,
}

struct Run<'a> {
    city: City,
    /// It is never loaded, cloned or restored, and never sees a refused command.
    twin: City,
    /// None where the built-in crews may run.
    model: Option<Model>,
    mirror: Mirror,
    history: History,
    spending: Spending,
    calls: Calls,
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
    let (mirror, (history, spending, calls, ever_seen)) = (Mirror::of(&city), Default::default());
    let mut run = Run { city, twin, model, mirror, history, spending, calls, ever_seen, tally };

    if run.model.is_some() {
        let mut settings = Settings::default();
        settings.crews.enabled = false;
        run.give(Command::SetSettings { settings });
    }

    for number in 0..commands {
        let dice = Dice::new(seed, 100, number);
        let one_in = |purpose, odds| dice.roll(purpose).is_multiple_of(odds);
        let plan = Plan::new(u64::from(dice.roll(0)) << 32 | u64::from(dice.roll(1)));
        // Half of the cities stay free of extreme numbers, which drown the subtle ones.
        let wild = seed % 4 >= 2 && one_in(2, 3);
        if one_in(11, 30) {
            run.give_batch(dice, wild);
        } else {
            run.give(run.draw(plan, wild, &run.city));
        }
        if one_in(16, 8) {
            let plan = Plan::new(dice.roll(17).into());
            run.tally.undone +=
                orders::inverses_undo_and_redo(&run.city, &[run.draw(plan, wild, &run.city)]);
        }
        if one_in(18, 20) {
            run.run_system(dice.roll(19));
        }
        if one_in(12, 15) {
            run.history.take_snapshot(&mut run.city);
        }
        if one_in(13, 40) {
            run.tally.rollbacks += run.history.roll_back(&mut run.city, dice.roll(14));
        }
        if one_in(15, 100) {
            run.tally.changes += run.history.confirm_changes(&run.city, dice.roll(14));
        }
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
            assert_eq!(run.city.sync_hash(number), run.twin.sync_hash(number));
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
    fn draw(&self, plan: Plan, wild: bool, city: &City) -> Command {
        let mut command = if wild { plan.wild_command(city) } else { plan.command(city) };
        if let (Command::SetSettings { settings }, Some(_)) = (&mut command, &self.model) {
            settings.crews.enabled = false;
        }
        command
    }

    fn give(&mut self, command: Command) {
        let bytes = Command::encode(std::slice::from_ref(&command));
        // As text, since NaN is not equal to itself.
        assert_eq!(format!("{:?}", Command::decode(&bytes).unwrap()), format!("[{command:?}]"));
        let answer = self.city.apply(command.clone());
        self.follow(command, answer);
    }

    /// Has all the others follow a command that the city has answered.
    fn follow(&mut self, command: Command, answer: Result<Outcome, Error>) {
        self.tally.commands += 1;
        if let Some(model) = &mut self.model {
            model.follow(&command, &answer);
        }
        let Ok(outcome) = answer else { return self.tally.refused += 1 };
        self.mirror.follow(&command, &outcome);
        self.calls.follow(&command);
        assert_eq!(self.twin.apply(command.clone()), Ok(outcome));
        self.history.moves.push(Move::Give(command));
        self.tally.budgets_spent += self.spending.look(&self.twin);
    }

    /// Previews a few commands, then gives them as a batch. A clone that gets them one by one says what to expect.
    fn give_batch(&mut self, dice: Dice, wild: bool) {
        let (mut expected, before) = (self.city.clone(), self.city.save());
        let (commands, answers): (Vec<_>, Vec<_>) = (20..24)
            .map(|purpose| {
                let command = self.draw(Plan::new(dice.roll(purpose).into()), wild, &expected);
                // A batch finds a thing by an id that it once had, and a single command does not.
                let command = command.with_ids(&|id| expected.current(id).unwrap_or(id));
                (command.clone(), expected.apply(command))
            })
            .unzip();
        expected.catch_up().unwrap();
        let refusal = answers.iter().position(Result::is_err);

        let order = orders::without_guesses(&commands, &answers);
        self.tally.undone += orders::inverses_undo_and_redo(&self.city, &order);
        let preview = self.city.what_if(&order).map(|city| city.hash());
        assert_eq!(
            preview.map_err(|it| it.index as usize),
            refusal.map_or(Ok(expected.hash()), Err)
        );
        assert!(self.city.save() == before, "a preview of {commands:?} leaves a trace");
        match self.city.apply_all(&order) {
            Ok(outcomes) => {
                assert!(outcomes.into_iter().map(Ok).eq(answers.iter().cloned()));
                commands.into_iter().zip(answers).for_each(|(it, answer)| self.follow(it, answer));
            }
            Err(BatchError { index, error, .. }) => {
                assert_eq!(
                    refusal.map(|at| (at, answers[at].clone())),
                    Some((index as usize, Err(error)))
                );
                assert!(self.city.save() == before, "{commands:?} are refused, and leave a trace");
                self.tally.batches_refused += 1;
            }
        }
    }

    /// The city runs a sliced system, and all the others set the same cells one by one.
    fn run_system(&mut self, roll: u32) {
        for command in orders::run_system(&mut self.city, roll) {
            self.tally.cells_written += 1;
            self.follow(command, Ok(Outcome::Done));
        }
    }

    /// It stops at midnight, where the day's spending is closed.
    fn advance(&mut self, ticks: u64) {
        let ticks = ticks.min(TICKS_PER_DAY - self.city.tick() % TICKS_PER_DAY);
        self.city.advance(ticks);
        let steps = ticks % 8;
        (0..steps).for_each(|_| self.twin.step());
        self.twin.advance(ticks - steps);
        if let Some(model) = &mut self.model {
            model.advance(ticks);
        }
        self.history.moves.push(Move::Advance(ticks));
        self.tally.budgets_spent += self.spending.look(&self.twin);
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
        self.history.moves.push(Move::TakeEvents);
        self.mirror.hear(&self.city, &events);
        self.calls.hear(&self.city, &events);
        events.iter().for_each(|event| self.tally.events[event.kind() as usize] += 1);
    }

    fn compare_state(&mut self) {
        self.compare_events();
        self.mirror.assert_is(&self.city);
        assert_eq!(self.city.hash(), self.twin.hash(), "{:#?}", self.city.diff(&self.twin, 5));
        // The twin's caches have been kept up the longest.
        self.twin.check_invariants().unwrap();
        if let Some(model) = &self.model {
            model.assert_state(&self.city);
            model.assert_doors(&self.twin);
        }
    }

    fn look_closely(&mut self) {
        self.city.check_invariants().unwrap();
        for (answer, twins) in ask_everything(&self.city).iter().zip(ask_everything(&self.twin)) {
            assert_eq!(*answer, twins);
        }
        [&self.city, &self.twin].into_iter().for_each(assert_answers_agree);
        let present = all_ids(&self.twin);
        self.ever_seen.extend(&present);
        for id in &self.ever_seen {
            assert_eq!(self.city.contains(*id), present.contains(id), "{id}");
        }
        self.tally.forecasts += promises::forecasts_come_true(self.city.clone());
        self.tally.doors += promises::coverage_is_at_most_a_day_old(self.city.clone());
        if self.model.is_none() {
            calls::no_urgent_call_waits_for_an_idle_crew(self.city.clone());
            self.tally.served += promises::no_reachable_request_starves(self.city.clone());
            self.tally.waits += waits::waits_come_true(self.city.clone());
            self.tally.ample_budgets += waits::only_a_budget_that_binds_wants_more(&self.city);
        } else {
            // Here the crews have never run, so much is waiting.
            let share = (self.city.tick() % 8) as f64 / 8.0;
            self.tally.waits += waits::money_goes_as_foretold(self.city.clone(), share);
        }
    }
}
