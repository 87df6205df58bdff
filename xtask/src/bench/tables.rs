//! The benchmark's figures as Markdown.

use serde_json::Value;

/// The key of a figure or a row, and its label.
type Labelled = (&'static str, &'static str);

const ROWS: [Labelled; 15] = [
    ("burgh", "Burgh"),
    ("bevy", "Bevy"),
    ("bevy_shortcuts", "Bevy with two shortcuts"),
    ("hecs", "hecs"),
    ("floor", "Bare arrays"),
    ("no_avx2", "Burgh without AVX2"),
    ("wasm", "Burgh, wasm"),
    ("wasm_simd", "Burgh, wasm with simd128"),
    ("npm", "Burgh, the npm package"),
    ("ten_times", "Burgh, ten times the city"),
    ("all_systems", "Burgh, all systems"),
    ("ten_times_all_systems", "Burgh, all systems and ten times the city"),
    ("calls", "Burgh, all systems and 10,000 urgent calls a day"),
    ("unused_call_type", "Burgh, all systems and an unused type of call"),
    ("real_ranges", "Burgh, real ranges and eight services"),
];

const DAY: [Labelled; 6] = [
    ("whole_day_ms", "the whole day, ms"),
    ("day_ms", "ticks, ms"),
    ("writes_ms", "bulk writes, ms"),
    ("service_ms", "service, ms"),
    ("worst_tick_us", "worst tick, µs"),
    ("megabytes", "memory, MB"),
];

const FRAME: [Labelled; 17] = [
    ("frame/frame_ms", "A frame, ms"),
    ("frame/rollback_ms", "A frame that rolls back eight, ms"),
    ("frame/snapshot_ms", "`snapshot`, ms"),
    ("frame/restore_ms", "`restore`, ms"),
    ("frame/eight_snapshots_megabytes", "Eight snapshots beyond the first, MB"),
    ("frame/sync_hash_ms", "`sync_hash`, ms"),
    ("frame/fill_wear_ms", "`fill_wear`, ms"),
    ("frame/worst_roads_ms", "`worst` 20 roads, ms"),
    ("frame/changed_roads_ms", "`changed_since` for roads, ms"),
    ("frame/first_what_if_ms", "The first `what_if` after a frame, ms"),
    ("frame/what_if_ms", "Each further one, with a new park, ms"),
    ("upkeep/new_park_ticks", "Ticks until a new park shows"),
    ("state/hash_ms", "`hash`, ms"),
    ("state/clone_ms", "`clone`, ms"),
    ("state/save_ms", "`save`, ms"),
    ("state/load_ms", "`load`, ms"),
    ("state/save_megabytes", "A save, MB"),
];

const HITCHES: [Labelled; 6] = [
    ("worst_command_ms", "The worst command, ms"),
    ("all_roads_ask_tick_ms", "The worst tick when all roads ask at once, ms"),
    ("parallel_roads_tick_ms", "The worst tick with 1,024 parallel roads, ms"),
    ("refresh_with_districts_ms", "A refresh with 100 districts, ms"),
    ("efficiency_of_many_depots_ms", "Setting the efficiency of 10,000 depots, ms"),
    ("long_line_megabytes", "1,000 crews on a line of 100,000 streets, MB"),
];

const GROWTH: [Labelled; 12] = [
    ("ledger", "`ledger`, with 1,000 and 100,000 open requests"),
    ("explain_request", "`explain_request`, likewise"),
    ("ledger_after_load", "`ledger`, likewise and just after a load"),
    ("ledger_after_edit", "`ledger`, likewise and just after an edit"),
    ("frame_with_backlog", "A frame with a snapshot, likewise"),
    ("one_kept_depot", "A day of 200 depots, with none and with one kept to its district"),
    ("many_kept_depots", "The same with none and with 100"),
    ("ledger_with_districts", "`ledger` with 100 depots kept to districts: light and heavy wear"),
    ("keeping_a_depot", "Keeping one more of them, and the next firing"),
    ("one_way_flip", "The firing after a one-way street is turned, on 5,000 and 500,000 nodes"),
    ("unread_events", "A frame with a snapshot, with 10,000 and a million unread events"),
    ("what_if_after_load", "`what_if` after a command, in a city and in the same one loaded"),
];

const GAME_SYSTEM: [Labelled; 3] = [
    ("day_ms", "A day of a game's own system, ms"),
    ("bare_day_ms", "The same loop on bare arrays, ms"),
    ("snapshot_megabytes", "What one firing adds to a snapshot, MB"),
];

const LIVES: [Labelled; 6] = [
    ("day_ms", "A day of lives, ms"),
    ("ticks_ms", "The core's ticks on that day, with matching, ms"),
    ("events_per_day", "Events a day"),
    ("first_megabytes", "Memory after ten years, MB"),
    ("last_megabytes", "Memory after a hundred, MB"),
    ("last_citizens", "Citizens then"),
];

fn show(figure: Option<&Value>) -> String {
    let decimals = |figure: f64| usize::from(figure < 100.0) + usize::from(figure < 1.0);
    figure.and_then(Value::as_f64).map_or("–".into(), |it| format!("{it:.*}", decimals(it)))
}

fn print_table(
    corner: &str,
    rows: &[(&str, &str)],
    columns: &[(&str, &str)],
    cell: impl Fn(&str, &str) -> String,
) {
    let heads: Vec<_> = columns.iter().map(|column| column.1).collect();
    println!("| {corner} | {} |\n|---|{}", heads.join(" | "), "--:|".repeat(columns.len()));
    for (row, label) in rows {
        let cells: Vec<_> = columns.iter().map(|column| cell(row, column.0)).collect();
        println!("| {label} | {} |", cells.join(" | "));
    }
    println!();
}

pub(super) fn print(report: &Value) {
    let rows = &report["rows"];
    let at = |path: String| show(rows.pointer(&path));
    print_table("", &ROWS, &DAY, |row, key| at(format!("/{row}/{key}")));

    let systems = rows["all_systems"]["systems"].as_object().into_iter().flatten();
    let systems: Vec<_> = systems.map(|(name, _)| (name.as_str(), name.as_str())).collect();
    let cities = [("all_systems", "All systems"), ("real_ranges", "Real ranges")];
    let engines =
        [("burgh", "Burgh"), ("floor", "Bare arrays"), ("bevy", "Bevy"), cities[0], cities[1]];
    print_table("ticks, ms a day", &systems, &engines, |system, row| {
        at(format!("/{row}/systems/{system}/day_ms"))
    });
    print_table("", &FRAME, &cities, |key, row| at(format!("/{row}/{key}")));
    print_table("", &HITCHES, &[("hitches", "")], |key, row| at(format!("/{row}/{key}")));

    print_table("µs", &GROWTH, &[("0", "small"), ("1", "large")], |key, place| {
        at(format!("/hitches/growth_us/{key}/{place}"))
    });
    print_table("", &GAME_SYSTEM, &[("game_system", "")], |key, row| at(format!("/{row}/{key}")));

    print_table("", &LIVES, &[("lives", "")], |key, row| at(format!("/{row}/{key}")));

    let ratio = |figure: &Value| match figure.as_f64() {
        Some(small @ ..0.3) => format!("1/{:.1}", 1.0 / small),
        Some(other) => format!("{other:.2}×"),
        None => String::new(),
    };
    println!("| | at most | measured | | if Bevy takes the shortcuts |\n|---|--:|--:|---|--:|");
    for target in report["targets"].as_array().into_iter().flatten() {
        let verdict = if target["met"] == true { "met" } else { "**missed**" };
        let [most, measured, with_shortcuts] =
            ["most", "ratio", "with_shortcuts"].map(|key| ratio(&target[key]));
        let what = target["what"].as_str().unwrap_or_default();
        println!("| {what} | {most} | {measured} | {verdict} | {with_shortcuts} |");
    }

    println!("\nCopying 90 MB takes {} ms.", at("/copy/ms".into()));
    println!("With all systems, in one more week: {}", rows["all_systems"]["upkeep"]);
    println!(
        "Building or removing a road takes at most {} µs.",
        at("/all_systems/worst_edit_us".into())
    );
    println!("256-bit instructions in the kernels: {}", report["vector_instructions"]);
}
