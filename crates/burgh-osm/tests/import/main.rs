//! Maps drawn in metres, and the scenarios that they must give.

mod files;
mod parks;
mod people;
mod services;
mod sketch;
mod streets;

use burgh::Kind;
use burgh_osm::{Options, import};
use burgh_scenario::{Measure, Scenario};
use serde_json::Value;

use crate::sketch::Sketch;

/// The scenario's tables, and the notes as one text.
fn imported(map: &Sketch, options: &Options) -> (Value, String) {
    let import = import(map.xml().as_bytes(), options).unwrap();
    (toml::from_str(import.scenario()).unwrap(), import.notes().join("\n"))
}

fn list<'a>(scenario: &'a Value, table: &str) -> &'a [Value] {
    scenario[table].as_array().map_or(&[], Vec::as_slice)
}

#[track_caller]
fn named<'a>(scenario: &'a Value, table: &str, name: &str) -> &'a Value {
    list(scenario, table).iter().find(|it| it["name"] == name).expect(name)
}

/// Where the node stands that `key` of a thing names, to the metre.
fn place(scenario: &Value, thing: &Value, key: &str) -> [i32; 2] {
    let node = named(scenario, "node", thing[key].as_str().unwrap());
    ["x", "y"].map(|axis| node[axis].as_f64().unwrap().round() as i32)
}

fn plain(map: &Sketch) -> Value {
    imported(map, &Options::default()).0
}

fn names<'a>(scenario: &'a Value, table: &str) -> Vec<&'a str> {
    list(scenario, table).iter().map(|it| it["name"].as_str().unwrap()).collect()
}

/// The name of the node that a sketch has at a point.
fn node(point: [i32; 2]) -> String {
    format!("n{}", Sketch::default().node(point))
}

fn residents_at(scenario: &Value, point: [i32; 2]) -> u64 {
    named(scenario, "node", &node(point))["residents"].as_u64().unwrap_or(0)
}

fn citizens(scenario: &Value) -> u64 {
    list(scenario, "node").iter().filter_map(|it| it["residents"].as_u64()).sum()
}

/// The city after so many days.
fn run(map: &Sketch, days: u64) -> (burgh::City, burgh_scenario::Script) {
    let import = import(map.xml().as_bytes(), &Options::default()).unwrap();
    let (mut city, mut script) = Scenario::parse(import.scenario()).unwrap().start().unwrap();
    assert_eq!(script.findings(&city).warnings(), [""; 0]);
    script.advance(&mut city, days * burgh::TICKS_PER_DAY);
    (city, script)
}

/// Two streets of 2 km that cross at (0, 0).
fn crossroads(mut map: Sketch) -> Sketch {
    map.way(&[[-1000, 0], [0, 0], [1000, 0]], "highway=primary,name=High Street");
    map.way(&[[0, -1000], [0, 0], [0, 1000]], "highway=residential,name=Mill Lane");
    map
}

/// The crossroads with a little of everything.
fn village() -> Sketch {
    let mut map = crossroads(Sketch::at(48.0, 11.0));
    map.way(&[[1000, 0], [0, 1000]], "highway=motorway,name=Größe & <Söhne> \"Weg\"");
    map.square([0, -1000], 50, "highway=residential,junction=roundabout,name=Circle");
    map.square([20, 20], 30, "building=apartments");
    map.square([-900, 20], 60, "leisure=park,name=Green");
    let edge = map.square([100, 600], 300, "");
    map.relation(&[(edge, "outer")], "type=multipolygon,leisure=park");
    map
}

#[test]
fn each_network_gets_depots_with_twice_the_crews_that_its_work_needs() {
    let mut map = Sketch::at(0.0, 0.0);
    let line = |y| (0..=40).map(|step| [step * 1000, y]).collect::<Vec<_>>();
    for pair in line(0).windows(2).chain(line(5000)[..11].windows(2)) {
        map.way(pair, "highway=primary");
    }
    let crews = |options: Options| {
        let (town, _) = imported(&map, &options);
        list(&town, "depot").iter().map(|it| it["crews"].as_u64().unwrap()).collect::<Vec<_>>()
    };
    // A kilometre needs 2 lanes × 10 × a wear of 0.7 = 14 work a day, and a crew does 240.
    assert_eq!(crews(Options::default()), [5, 2]);
    assert_eq!(crews(Options::default().with_depots(3)), [3, 3, 2]);
    assert_eq!(crews(Options::default().with_depots(1).with_crews(9)), [9]);
    assert_eq!(crews(Options::default().with_depots(0)), [0; 0]);
    assert_eq!(crews(Options::default().with_depots(500)).len(), 52);
}

#[test]
fn an_import_runs_well_at_once_and_carries_its_attribution() {
    let options = Options::default().with_title("A \"town\"\n[crews]").with_citizens(77);
    let import = import(village().xml().as_bytes(), &options).unwrap();
    let scenario = Scenario::parse(import.scenario()).unwrap();
    assert_eq!(scenario.warnings().to_string(), "");
    assert_eq!(scenario.title(), Some("A \"town\"\n[crews]"));
    assert!(scenario.attribution().unwrap().contains("© OpenStreetMap contributors"));

    let (mut city, mut script) = scenario.start().unwrap();
    assert!(script.names().any(|(_, name)| name == "Größe & <Söhne> \"Weg\""));
    assert_eq!(city.count(Kind::Citizen), 77);
    script.advance(&mut city, 20 * burgh::TICKS_PER_DAY);
    let measures = script.measure(&city);
    assert!(measures.get(Measure::Coverage) > 0.0 && measures.get(Measure::ParkUpkeep) > 85.0);
}
