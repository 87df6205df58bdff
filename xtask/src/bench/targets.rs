//! The targets: ratios of two figures from one run.

use serde_json::{Value, json};

const COPY: &str = "/copy/ms";

/// Stands below the line of a figure that is judged by itself.
const ALONE: &str = "";

/// What is compared, the figures above and below the line, and the highest ratio.
#[rustfmt::skip]
const TARGETS: &[(&str, &str, &str, f64)] = &[
    ("The whole day, against bare arrays", "/burgh/whole_day_ms", "/floor/whole_day_ms", 1.5),
    ("The whole day, against Bevy", "/burgh/whole_day_ms", "/bevy/whole_day_ms", 1.0 / 35.0),
    ("A day, against Bevy", "/burgh/day_ms", "/bevy/day_ms", 0.01),
    ("A day, against bare arrays", "/burgh/day_ms", "/floor/day_ms", 1.0),
    ("Worst tick, against Bevy's", "/burgh/worst_tick_us", "/bevy/worst_tick_us", 0.01),
    ("Memory, against Bevy's", "/burgh/megabytes", "/bevy/megabytes", 0.25),
    ("Bulk writes, against Bevy's", "/burgh/writes_ms", "/bevy/writes_ms", 1.0),
    ("Ten times the city: time", "/ten_times/day_ms", "/burgh/day_ms", 12.0),
    ("Ten times the city: memory", "/ten_times/megabytes", "/burgh/megabytes", 11.0),
    ("A day of all systems, against Bevy's five", "/all_systems/day_ms", "/bevy/day_ms", 1.0 / 6.0),
    ("A day with real ranges, against Bevy's five", "/real_ranges/day_ms", "/bevy/day_ms", 1.0 / 3.0),
    ("The worst tick of all systems, against copying 90 MB", "/all_systems/worst_tick_us", COPY, 0.25),
    ("The worst tick with real ranges, against copying 90 MB", "/real_ranges/worst_tick_us", COPY, 0.25),
    ("Ten times the city with all systems: time", "/ten_times_all_systems/day_ms", "/all_systems/day_ms", 12.0),
    ("Memory with all systems, MB", "/all_systems/megabytes", ALONE, 110.0),
    ("Memory with real ranges, MB", "/real_ranges/megabytes", ALONE, 300.0),
    ("Rolling back eight with real ranges, against copying 90 MB", "/real_ranges/frame/rollback_ms", COPY, 1.0),
    ("what_if with real ranges, against copying 90 MB", "/real_ranges/frame/what_if_ms", COPY, 0.5),
    ("hash, against copying 90 MB", "/all_systems/state/hash_ms", COPY, 4.0),
    ("save, against copying 90 MB", "/all_systems/state/save_ms", COPY, 8.0),
    ("load, against copying 90 MB", "/all_systems/state/load_ms", COPY, 16.0),
    ("The npm package's whole day, against the Rust build for wasm", "/npm/whole_day_ms", "/wasm/whole_day_ms", 1.5),
    ("10,000 urgent calls a day, against all systems", "/calls/day_ms", "/all_systems/day_ms", 1.25),
    ("An unused type of call, against all systems", "/unused_call_type/day_ms", "/all_systems/day_ms", 1.02),
    ("A snapshot, against copying 90 MB", "/all_systems/frame/snapshot_ms", COPY, 0.1),
    ("A restore, against copying 90 MB", "/all_systems/frame/restore_ms", COPY, 0.1),
    ("Eight snapshots, against the city's memory", "/all_systems/frame/eight_snapshots_megabytes", "/all_systems/megabytes", 0.5),
    ("sync_hash, against hash", "/all_systems/frame/sync_hash_ms", "/all_systems/state/hash_ms", 1.0 / 300.0),
    ("clone, against save", "/all_systems/state/clone_ms", "/all_systems/state/save_ms", 0.5),
    ("All roads' wear, against copying 90 MB", "/all_systems/frame/fill_wear_ms", COPY, 0.1),
    ("The worst command, against copying 90 MB", "/hitches/worst_command_ms", COPY, 0.1),
    ("A game's own sliced system, against bare arrays", "/game_system/day_ms", "/game_system/bare_day_ms", 1.3),
    ("A day of lives, against the five systems' whole day", "/lives/day_ms", "/burgh/whole_day_ms", 1.0),
    ("Memory after a century of lives, against a decade", "/lives/last_megabytes", "/lives/first_megabytes", 1.1),
];

/// Each target with its ratio. One whose figures are missing is not met.
pub(super) fn judge(rows: &Value) -> Vec<Value> {
    let unit = |path: &str| if path.ends_with("_us") { 1e-3 } else { 1.0 };
    let figure = |path: &str| {
        if path == ALONE { Some(1.0) } else { Some(rows.pointer(path)?.as_f64()? * unit(path)) }
    };
    let judged = TARGETS.iter().map(|&(what, above, below, most)| {
        let over = |below: &str| Some(figure(above)? / figure(below)?);
        let met = over(below).is_some_and(|ratio| ratio <= most);
        let with_shortcuts = below.strip_prefix("/bevy/").and_then(|key| over(&format!("/bevy_shortcuts/{key}")));
        json!({ "what": what, "ratio": over(below), "most": most, "met": met, "with_shortcuts": with_shortcuts })
    });
    judged.collect()
}
