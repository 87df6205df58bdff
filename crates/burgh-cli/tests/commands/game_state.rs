//! The game's own columns, and mods.

use serde_json::json;

use crate::Desk;

#[test]
fn columns_are_in_the_series_the_state_explanations_and_differences() {
    let desk = Desk::new();
    desk.write(
        "game.toml",
        "column.mood = { on = 'household', type = 'real', default = 0.5 }
        household = [{ name = 'weavers', members = [] }, { name = 'smiths', members = [] }]
        timeline = [{ day = 1.5, household = 'weavers', columns = { mood = 1 } }]",
    );
    let state =
        desk.json("run game.toml --days 2 --json --csv days.csv --save a.burgh --record a.replay");
    assert_eq!(state["columns"], json!({ "mood": { "weavers": 1.0 } }));
    let csv = desk.text("days.csv");
    let last: Vec<_> = csv.lines().map(|line| line.rsplit(',').next().unwrap()).collect();
    assert_eq!((last[0], &last[last.len() - 2..]), ("column.mood", &["0.5", "0.75"][..]));
    assert!(desk.ok("explain a.burgh weavers").contains("mood: 1"));
    assert!(desk.ok("replay a.replay").contains(state["hash"].as_str().unwrap()));

    desk.ok("run game.toml --days 2 --set timeline.0.columns.mood=2 --save b.burgh");
    let said = desk.run("diff a.burgh b.burgh").stdout;
    assert!(said.contains("weavers") && said.contains("columns.mood"), "{said}");
}

#[test]
fn mods_stack_are_reloaded_and_are_taken_away_from_a_save() {
    let desk = Desk::new();
    let town = |wear| {
        format!(
            "lane_type.tar = {{ {wear} }}\nroad = [{{ name = 'r', lanes = [{{ type = 'tar' }}] }}]"
        )
    };
    let wear_in_a_day = |options: &str| {
        let state = desk.json(&format!("run town.burgh --days 1 --json {options}"));
        state["roads"]["r"]["wear"][0].as_f64().unwrap()
    };
    desk.write("town.toml", town("time_factor = 0.25"));
    desk.write("a.toml", "lane_type.tar.time_factor = 1");
    desk.write("b.toml", "lane_type.tar.time_factor = 2");
    let run =
        desk.run("run town.toml --days 0 --content a.toml --content ./b.toml --save town.burgh");
    let overlap = "Set by both a.toml and b.toml, which overrides it: lane_type.tar.time_factor";
    assert!(run.stderr.contains(overlap), "{}", run.stderr);

    assert_eq!(wear_in_a_day(""), 2.0);
    assert_eq!(wear_in_a_day("--content a.toml"), 2.0);
    assert_eq!(wear_in_a_day("--remove-content b.toml"), 1.0);
    let bare = "--remove-content a.toml --remove-content b.toml";
    assert_eq!(wear_in_a_day(bare), 0.25);
    desk.write("b.toml", "lane_type.tar.traffic_factor = 2");
    assert_eq!(wear_in_a_day("--content b.toml"), 1.0);
    desk.write("town.toml", town(""));
    assert_eq!(wear_in_a_day(&format!("{bare} --content town.toml")), 0.5);
    desk.refuses("run town.burgh --remove-content c.toml", "no layer `c.toml`");
}

#[test]
fn a_file_is_known_from_another_folder_and_once_it_is_deleted() {
    let desk = Desk::new();
    std::fs::create_dir(desk.0.path().join("saves")).unwrap();
    desk.write("mod.toml", "crews.speed = 5");
    desk.write("saves/other.toml", "crews.load = 5");
    desk.ok("run town.toml --days 0 --content mod.toml --save saves/town.burgh");
    desk.write("mod.toml", "crews.load = 7");
    let mut reload =
        desk.command("run town.burgh --days 0 --content ../mod.toml --content other.toml");
    let said = reload.current_dir(desk.0.path().join("saves")).output().unwrap().stderr;
    let said = String::from_utf8(said).unwrap();
    assert!(
        said.contains("crews.speed") && said.contains("both mod.toml and other.toml"),
        "{said}"
    );

    std::fs::remove_file(desk.0.path().join("mod.toml")).unwrap();
    let run = desk.run("run saves/town.burgh --days 0 --remove-content ./mod.toml");
    assert!(run.stderr.contains("Changed: crews.speed"), "{}", run.stderr);
}
