//! Runs the named engines in turn, or all, checks that they agree, and prints their figures as JSON.
//! `--save=PATH` writes the reference city to a file.

use std::alloc::System;
use std::time::Instant;

use burgh::City;
use burgh_bench::blueprint::Blueprint;
use burgh_bench::driver::{Engine, Results, Times, play};
use burgh_bench::on_arrays::OnArrays;
use burgh_bench::on_burgh::{OnBurgh, Setup};
use burgh_bench::stopwatch::{least_milliseconds, milliseconds};
use burgh_bench::{frames, game_system, hitches, lives};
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

fn inspect_city(OnBurgh { city, .. }: &mut OnBurgh, figures: &mut Value) {
    let (hash, save) = (city.hash(), city.save());
    let (load_ms, loaded) = milliseconds(|| City::load(&save).unwrap());
    assert_eq!(loaded.hash(), hash);
    figures["hash"] = json!(format!("{hash:016x}"));
    figures["state"] = json!({
        "hash_ms": least_milliseconds(RUNS, || city.hash()),
        "save_ms": least_milliseconds(RUNS, || city.save()),
        "load_ms": load_ms,
        "clone_ms": least_milliseconds(RUNS, || city.clone()),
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
    run("burgh", &|| measure(|| OnBurgh::new(&plan, Setup::FiveSystems), inspect_city));
    run("floor", &|| measure(|| OnArrays::new(&plan), |_, _| {}));
    #[cfg(feature = "peers")]
    {
        use burgh_bench::{on_bevy::OnBevy, on_hecs::OnHecs};
        run("bevy", &|| measure(|| OnBevy::new(&plan, false), |_, _| {}));
        run("bevy_shortcuts", &|| measure(|| OnBevy::new(&plan, true), |_, _| {}));
        run("hecs", &|| measure(|| OnHecs::new(&plan), |_, _| {}));
    }

    for (name, setup) in [("all_systems", Setup::AllSystems), ("real_ranges", Setup::RealRanges)] {
        let inspect = |engine: &mut OnBurgh, figures: &mut Value| {
            inspect_city(engine, figures);
            figures["upkeep"] = engine.assert_keeps_up();
            figures["frame"] = frames::measure(engine.city.clone(), bytes_held);
        };
        if is_wanted(name) {
            report[name] = measure(|| OnBurgh::new(&plan, setup), inspect).0;
        }
    }
    for (name, setup) in [("calls", Setup::Calls), ("unused_call_type", Setup::UnusedCallType)] {
        let inspect = |engine: &mut OnBurgh, figures: &mut Value| {
            figures["calls"] = engine.assert_answers_calls()
        };
        if is_wanted(name) {
            report[name] = measure(|| OnBurgh::new(&plan, setup), inspect).0;
        }
    }
    if is_wanted("hitches") {
        report["hitches"] = hitches::measure(&plan, bytes_held);
    }
    if is_wanted("game_system") {
        report["game_system"] =
            game_system::measure(&OnBurgh::new(&plan, Setup::FiveSystems).city, bytes_held);
    }
    if is_wanted("lives") {
        report["lives"] = lives::measure(CITIZENS, bytes_held);
    }
    if is_wanted("copy") {
        let (from, mut to) = (vec![1_u8; 90_000_000], vec![2_u8; 90_000_000]);
        let copy = || std::hint::black_box(&mut to).copy_from_slice(&from);
        report["copy"] = json!({ "ms": least_milliseconds(9, copy) });
    }
    if let Some(path) = named.iter().find_map(|it| it.strip_prefix("--save=")) {
        std::fs::write(path, OnBurgh::new(&plan, Setup::FiveSystems).city.save()).unwrap();
    }
    if is_wanted("ten_times") {
        let plan = Blueprint::new(10 * CITIZENS);
        report["ten_times"] = measure(|| OnBurgh::new(&plan, Setup::FiveSystems), inspect_city).0;
    }
    if is_wanted("ten_times_all_systems") {
        let plan = Blueprint::new(10 * CITIZENS);
        report["ten_times_all_systems"] =
            measure(|| OnBurgh::new(&plan, Setup::AllSystems), |_, _| {}).0;
    }
    if named.iter().any(|it| it == "growth") {
        report["growth"] = burgh_bench::growth::measure().unwrap();
    }
    println!("{report}");
}
