//! What `cargo xtask soak` runs: `soak FIRST_SEED CITIES`.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

use burgh::{EventKind, TICKS_PER_DAY};
use burgh_tests::soak::{Tally, run};

const COMMANDS_PER_CITY: u64 = 2000;
/// A few failing seeds tell more than one does.
const MOST_FAILURES: u32 = 10;

fn main() -> ExitCode {
    let numbers: Result<Vec<u64>, _> = std::env::args().skip(1).map(|word| word.parse()).collect();
    let Ok(&[first, cities]) = numbers.as_deref() else {
        eprintln!("usage: soak FIRST_SEED CITIES");
        return ExitCode::FAILURE;
    };
    let (mut tally, mut failures) = (Tally::default(), 0);
    for seed in (0..cities).map(|city| first.wrapping_add(city)) {
        if catch_unwind(AssertUnwindSafe(|| run(seed, COMMANDS_PER_CITY, &mut tally))).is_err() {
            eprintln!(
                "seed {seed} failed. To repeat it: cargo xtask soak --seed {seed} --cities 1"
            );
            failures += 1;
        }
        if failures == MOST_FAILURES {
            break;
        }
    }
    if failures > 0 {
        return ExitCode::FAILURE;
    }
    let Tally {
        commands,
        refused,
        ticks,
        breaks,
        rollbacks,
        batches_refused,
        changes,
        budgets_spent,
        events,
        forecasts,
        doors,
        served,
        waits,
        ample_budgets,
        undone,
        cells_written,
    } = tally;
    println!("no fault in {cities} cities from seed {first}");
    let counts = [
        (commands, "commands"),
        (refused, "of them refused"),
        (ticks / TICKS_PER_DAY, "days"),
        (breaks, "reloads and clones"),
        (rollbacks, "rollbacks"),
        (batches_refused, "batches refused whole"),
        (changes, "changes that views confirmed"),
        (budgets_spent, "budgets spent in full"),
        (forecasts, "forecasts that came true"),
        (doors, "covered nodes that shortest paths confirmed"),
        (served, "reachable requests served in time"),
        (waits, "explanations of a wait that came true"),
        (ample_budgets, "budgets that held nothing back, and said so"),
        (undone, "orders undone, redone and undone again"),
        (cells_written, "cells that sliced systems wrote"),
    ];
    counts.iter().for_each(|(count, what)| println!("{count:>12} {what}"));
    events.iter().zip(EventKind::ALL).for_each(|(count, kind)| println!("{count:>12} {kind:?}"));
    ExitCode::SUCCESS
}
