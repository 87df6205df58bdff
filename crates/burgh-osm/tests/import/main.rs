//! Maps drawn in metres, and the scenarios that they must give.

mod files;
mod sketch;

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
fn ways_are_split_at_junctions_and_centred_anywhere_on_the_globe() {
    for (latitude, longitude) in [(0.0, 0.0), (64.0, -21.0), (-17.0, 179.999)] {
        let (town, _) = imported(&crossroads(Sketch::at(latitude, longitude)), &Options::default());
        let ends = |name| ["from", "to"].map(|key| place(&town, named(&town, "road", name), key));
        assert_eq!(ends("High Street"), [[-1000, 0], [0, 0]]);
        assert_eq!(ends("High Street (2)"), [[0, 0], [1000, 0]]);
        assert_eq!(ends("Mill Lane (2)"), [[0, 0], [0, 1000]]);
        assert_eq!((list(&town, "road").len(), list(&town, "node").len()), (4, 5));
    }
}

#[test]
fn a_length_follows_the_curve_and_a_closed_way_is_a_loop() {
    let mut map = Sketch::at(10.0, 10.0);
    map.way(&[[0, 0], [300, 400], [300, 400], [600, 0]], "highway=tertiary,ref=B 12");
    map.square([600, 0], 50, "highway=residential");
    let (town, _) = imported(&map, &Options::default());
    let [bend, circle] = ["B 12", "way 2"].map(|name| named(&town, "road", name));
    assert_eq!([&bend["length"], &circle["length"]], [1000, 200]);
    assert_eq!(circle["from"], circle["to"]);
}

#[test]
fn tags_give_lanes_and_directions_however_untidy() {
    let (both, forward, backward) = (None, Some([1000, 0]), Some([0, 1000]));
    let cases = [
        ("highway=residential", 2, both),
        ("highway=residential,lanes=2;3", 2, both),
        ("highway=Primary ,lanes= 3 ", 3, both),
        ("highway=primary,lanes=1.5", 2, both),
        ("highway=primary,lanes=0", 2, both),
        ("highway=primary,lanes=9999", 2, both),
        ("highway=service,lanes=two", 1, both),
        ("highway=primary,lanes:forward=2,lanes:backward=1", 3, both),
        ("highway=primary,oneway=yes", 1, forward),
        ("highway=primary,oneway=True,lanes=4", 4, forward),
        ("highway=primary,oneway=-1", 1, backward),
        ("highway=primary,oneway=reversible", 2, both),
        ("highway=primary,junction=roundabout", 1, forward),
        ("highway=motorway", 2, forward),
        ("highway=motorway,oneway=no", 4, both),
        ("highway=motorway_link,oneway=1", 1, forward),
    ];
    for (tags, lanes, start) in cases {
        let mut map = crossroads(Sketch::at(0.0, 0.0));
        map.way(&[[1000, 0], [0, 1000]], &format!("{tags},name=it"));
        let (town, _) = imported(&map, &Options::default());
        let road = named(&town, "road", "it");
        let found = (road["one_way"] == true).then(|| place(&town, road, "from"));
        assert_eq!((&road["lanes"][0]["count"], found), (&lanes.into(), start), "{tags}");
    }
}

#[test]
fn what_is_cut_off_or_cannot_be_reached_is_noted_and_does_not_wear() {
    let mut map = crossroads(Sketch::at(0.0, 0.0));
    map.way(&[[1000, 0], [1100, 0], [1200, 0], [1300, 0], [1320, 0]], "highway=primary,name=Cut");
    map.lose([1200, 0]);
    map.way(&[[0, 1000], [0, 1200]], "highway=motorway,name=Exit");
    map.way(&[[0, 0], [50, 50]], "highway=footway");
    let (town, notes) = imported(&map, &Options::default());
    assert_eq!(named(&town, "road", "Cut")["length"], 100);
    assert_eq!(named(&town, "road", "Exit")["native"], true);
    assert_eq!(list(&town, "road").len(), 6);
    for note in [
        "1 way in part or whole",
        "1 road with no connection",
        "1 way that crews",
        "1 road that one-way",
    ] {
        assert!(notes.contains(note), "{note}\n{notes}");
    }
}

#[test]
fn a_stray_way_far_from_the_town_changes_nothing_else() {
    let (mut map, mut clean) = (village(), village());
    for map in [&mut map, &mut clean] {
        map.way(&[[1000, 0], [1500, 0]], "highway=residential,name=East Lane");
    }
    map.way(&[[0, -4_000_000], [50, -4_000_000]], "highway=residential,name=Stray");
    let (town, notes) = imported(&map, &Options::default());
    assert_eq!(town, imported(&clean, &Options::default()).0);
    assert!(notes.contains("1 way more than 1000 km from the rest"), "{notes}");
}

#[test]
fn parks_are_sized_by_their_outlines() {
    let mut map = crossroads(Sketch::at(0.0, 0.0));
    map.square([900, 10], 30, "leisure=garden,name=Tiny");
    map.square([800, 10], 30, "leisure=garden,access=private");
    map.square([5000, 5000], 30, "leisure=park,name=Remote");
    // 25 hectares from two halves that run opposite ways, with and without a hole of 9.
    let north = map.way(&[[-1500, 10], [-1500, 510], [-1000, 510]], "");
    let south = map.way(&[[-1500, 10], [-1000, 10], [-1000, 510]], "");
    let lake = map.square([-1400, 100], 300, "natural=water");
    map.relation(
        &[(north, "outer"), (south, "outer")],
        "type=multipolygon,leisure=park,name=Whole",
    );
    map.relation(
        &[(north, "outer"), (lake, "inner"), (south, "")],
        "type=multipolygon,leisure=park,name=Holed",
    );
    let (town, notes) = imported(&map, &Options::default());
    let parks = list(&town, "park").iter();
    let parks: Vec<_> =
        parks.map(|it| (it["type"].as_str().unwrap(), place(&town, it, "node"))).collect();
    assert_eq!(parks, [("pocket", [1000, 0]), ("large", [-1000, 0]), ("medium", [-1000, 0])]);
    assert!(notes.contains("1 park with no outline within"), "{notes}");
}

#[test]
fn residents_follow_floor_area() {
    let mut map = crossroads(Sketch::at(0.0, 0.0));
    map.square([900, 10], 30, "building=apartments,building:levels=6");
    map.square([10, 900], 30, "building=yes");
    map.square([-900, 10], 30, "building=yes,amenity=school");
    map.square([-800, 10], 4, "building=yes");
    map.square([-700, 10], 30, "building=industrial");
    let residents = |map: &Sketch, options: Options| {
        let (town, _) = imported(map, &options);
        list(&town, "node").iter().filter_map(|node| node["residents"].as_u64()).collect::<Vec<_>>()
    };
    // 900 m² × 2 and × 6 storeys, at 60 m² each.
    assert_eq!(residents(&map, Options::default()), [30, 90]);
    assert_eq!(residents(&map, Options::default().with_citizens(1001)), [250, 751]);
    assert_eq!(residents(&crossroads(Sketch::at(0.0, 0.0)), Options::default()), [50, 100, 50]);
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
