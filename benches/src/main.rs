//! Runs the named engines in turn, or all, checks that they agree, and prints their figures as JSON.

use std::alloc::System;
use std::time::Instant;

use burgh::City;
use burgh_bench::blueprint::Blueprint;
use burgh_bench::driver::{Engine, Results, Times, play};
use burgh_bench::on_burgh::OnBurgh;
use serde_json::{Value, json};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const CITIZENS: usize = 1_000_000;
const RUNS: usize = 3;

fn bytes_held() -> usize {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated - stats.bytes_deallocated
}

/// Builds and plays an engine several times. `inspect` adds figures of its own after the last.
fn measure<E: Engine>(
    build: impl Fn() -> E,
    inspect: impl Fn(&mut E, &mut Value),
) -> (Value, Results) {
    let start = Instant::now();
    let now = || start.elapsed().as_secs_f64();
    let earlier: Vec<_> = (1..RUNS).map(|_| play(&mut build(), now)).collect();
    let mut engine = build();
    let mut figures = earlier.into_iter().fold(play(&mut engine, now), Times::least).to_json();
    inspect(&mut engine, &mut figures);
    let results = engine.results();
    let with_engine = bytes_held() - engine.host_bytes();
    drop(engine);
    figures["megabytes"] = json!((with_engine - bytes_held()) as f64 / 1e6);
    (figures, results)
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let output = work();
    (start.elapsed().as_secs_f64() * 1e3, output)
}

fn inspect_city(OnBurgh { city, .. }: &mut OnBurgh, figures: &mut Value) {
    let ((hash_ms, hash), (save_ms, save)) =
        (milliseconds(|| city.hash()), milliseconds(|| city.save()));
    let (load_ms, loaded) = milliseconds(|| City::load(&save).unwrap());
    assert_eq!(loaded.hash(), hash);
    figures["hash"] = json!(format!("{hash:016x}"));
    figures["state"] = json!({
        "hash_ms": hash_ms,
        "save_ms": save_ms,
        "load_ms": load_ms,
        "clone_ms": milliseconds(|| city.clone()).0,
        "save_megabytes": save.len() as f64 / 1e6,
    });
}

fn main() {
    let named: Vec<String> = std::env::args().skip(1).collect();
    let is_wanted = |name: &str| {
        let is_wanted = named.is_empty() || named.iter().any(|it| it == name);
        is_wanted.then(|| eprintln!("Running {name}")).is_some()
    };
    let (plan, mut report) = (Blueprint::new(CITIZENS), json!({}));

    let mut first: Option<Results> = None;
    let mut run = |name: &str, measure: &dyn Fn() -> (Value, Results)| {
        if is_wanted(name) {
            let (figures, results) = measure();
            first.get_or_insert_with(|| results.clone()).assert_same(&results, name);
            report[name] = figures;
        }
    };
    run("burgh", &|| measure(|| OnBurgh::new(&plan, false), inspect_city));
    #[cfg(feature = "peers")]
    {
        use burgh_bench::{on_arrays::OnArrays, on_bevy::OnBevy, on_hecs::OnHecs};
        run("floor", &|| measure(|| OnArrays::new(&plan), |_, _| {}));
        run("bevy", &|| measure(|| OnBevy::new(&plan, false), |_, _| {}));
        run("bevy_shortcuts", &|| measure(|| OnBevy::new(&plan, true), |_, _| {}));
        run("hecs", &|| measure(|| OnHecs::new(&plan), |_, _| {}));
    }

    if is_wanted("all_systems") {
        let inspect = |engine: &mut OnBurgh, figures: &mut Value| {
            inspect_city(engine, figures);
            figures["upkeep"] = engine.assert_keeps_up();
        };
        report["all_systems"] = measure(|| OnBurgh::new(&plan, true), inspect).0;
    }
    if is_wanted("ten_times") {
        let plan = Blueprint::new(10 * CITIZENS);
        report["ten_times"] = measure(|| OnBurgh::new(&plan, false), inspect_city).0;
    }
    println!("{report}");
}
