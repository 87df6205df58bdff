//! Writes today's formats into `tests/fixtures/`: `fixtures NAME` gives `NAME.burgh`, `NAME.replay`
//! and, from `NAME.toml` and `NAME-patch.toml`, `NAME-scenario.burgh`. From `NAME-busy.toml` come
//! three more that have every system on and crews under way, and their state as JSON.
//! It never replaces a file, since an old fixture stands for what users have saved.

use std::collections::HashSet;
use std::fs;

use burgh::strategies::Plan;
use burgh::*;
use burgh_scenario::Scenario;
use burgh_tests::damage::specimen;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Its attachment is its hash. A load runs no system, so that holds whatever becomes of the rules.
fn save() -> Result<Vec<u8>> {
    let mut city = specimen()?;
    city.subscribe(EventKind::ALL);
    city.remove(city.all::<CitizenId>().last().ok_or("no citizen")?)?;
    Ok(city.save_with(&city.hash().to_le_bytes()))
}

/// The first three commands of each kind that a city accepts. The crews stay off, so that it verifies
/// however they are dispatched.
fn replay() -> Result<Vec<u8>> {
    let (mut city, mut given) = (City::new(7), HashSet::new());
    city.start_recording(TICKS_PER_DAY / 4);
    // Seekers are too rare to leave to chance.
    let home = city.add_household(HouseholdDef::default())?;
    let single = city.add_citizen(home, CitizenDef::new(Age::Adult, Sex::Male))?;
    while city.seekers().next().is_none() {
        city.advance(TICKS_PER_DAY / 4);
    }
    city.take_seekers(SeekerQuery::only(single))?;
    for seed in 0..100_000 {
        let mut command = Plan::new(seed).command(&city);
        if let Command::SetSettings { settings } = &mut command {
            settings.crews.enabled = false;
        }
        let kind = std::mem::discriminant(&command);
        // At first it takes any, to have things for the rarer ones to name.
        let turn = (0..3).find(|&turn| !given.contains(&(kind, turn)));
        if (turn.is_some() || seed < 600) && city.apply(command).is_ok() {
            given.extend(turn.map(|turn| (kind, turn)));
            city.advance(1000);
        }
    }
    Ok(city.stop_recording().ok_or("no recording")?.to_bytes())
}

/// A day of a scenario, and a day more with the content of a patch.
fn scenario_save(stem: &str) -> Result<Vec<u8>> {
    let (mut city, mut script) =
        Scenario::parse(&fs::read_to_string(format!("{stem}.toml"))?)?.start()?;
    let patch = Scenario::parse(&fs::read_to_string(format!("{stem}-patch.toml"))?)?;
    script.advance(&mut city, TICKS_PER_DAY);
    script.apply_content(&mut city, &patch)?;
    script.advance(&mut city, TICKS_PER_DAY);
    Ok(script.save(&city))
}

/// Two days of a scenario and a host's own commands, which end in the middle of everything.
fn busy(stem: &str) -> Result<[(&'static str, Vec<u8>); 4]> {
    let (mut city, mut script) =
        Scenario::parse(&fs::read_to_string(format!("{stem}-busy.toml"))?)?.start()?;
    script.advance(&mut city, TICKS_PER_DAY / 4);
    city.start_recording(TICKS_PER_DAY / 4);
    script.advance(&mut city, TICKS_PER_DAY);
    let mut settings = city.settings();
    settings.wealth_support.minimum += 100;
    city.set_settings(settings)?;
    let (node, trade) = (city.nodes().last().ok_or("no node")?, city.all::<TradeId>().last());
    city.add_depot(DepotDef::new(node, 1).with_trades(trade.as_slice()))?;
    script.advance(&mut city, TICKS_PER_DAY / 2);
    city.subscribe(EventKind::ALL);
    script.advance(&mut city, TICKS_PER_DAY / 8);

    let road = city.all::<CrewId>().find_map(|crew| city.crew(crew).ok()?.road);
    city.split_road(road.ok_or("no crew is under way")?, 0.5)?;
    city.set_node(city.all::<ParkId>().last().ok_or("no park")?, Some(node))?;
    let replay = city.stop_recording().ok_or("no recording")?;
    Ok([
        ("-busy.burgh", city.save_with(b"the host's own")),
        ("-busy.replay", replay.to_bytes()),
        ("-busy-scenario.burgh", script.save(&city)),
        ("-busy-scenario.json", serde_json::to_vec(&script.state(&city))?),
    ])
}

fn main() -> Result<()> {
    let name = std::env::args().nth(1).ok_or("usage: fixtures NAME")?;
    let stem = format!("{}/fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
    let files =
        [(".burgh", save()?), (".replay", replay()?), ("-scenario.burgh", scenario_save(&stem)?)];
    for (ending, bytes) in files.into_iter().chain(busy(&stem)?) {
        let path = format!("{stem}{ending}");
        if !fs::exists(&path)? {
            fs::write(path, bytes)?;
        }
    }
    Ok(())
}
