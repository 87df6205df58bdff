//! Roads, and what joins them.

use burgh_osm::Options;
use burgh_scenario::Measure;
use serde_json::json;

use crate::sketch::Sketch;
use crate::*;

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
        ("highway=primary,oneway=reversible", 1, both),
        ("highway=residential,oneway=alternating", 1, both),
        ("highway=primary,oneway=reversible,lanes:forward=2,lanes:backward=2", 2, both),
        ("highway=primary,lanes:forward=1,lanes:backward=1,lanes:both_ways=1", 3, both),
        ("highway=primary,lanes:forward=2", 3, both),
        ("highway=primary,lanes:forward=2,lanes:backward=0", 2, both),
        ("highway=primary,oneway=yes,lanes:backward=1", 2, forward),
        ("highway=primary,oneway=yes,lanes:forward=3", 3, forward),
        ("highway=primary,oneway=-1,lanes:backward=2", 2, backward),
        ("highway=motorway_link", 1, forward),
        ("highway=motorway_link,oneway=no", 2, both),
        ("highway=trunk_link", 2, both),
        ("highway=pedestrian,motor_vehicle=delivery", 1, both),
        ("highway=pedestrian,vehicle:conditional=yes @ (6:00-11:00)", 1, both),
        ("highway=residential,motor_vehicle=no", 2, both),
        ("highway=residential,access=no,bus=yes", 2, both),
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
fn a_curve_keeps_its_bends_and_no_point_between_them() {
    let mut map = Sketch::at(10.0, 10.0);
    map.way(&[[0, 0], [150, 201], [300, 400], [450, 200], [600, 0]], "highway=tertiary,name=Bend");
    // The town's centre is halfway between its two junctions.
    assert_eq!(named(&plain(&map), "road", "Bend")["shape"], json!([[0, 400]]));
}

#[test]
fn the_two_nodes_of_a_way_across_the_date_line_are_one() {
    let nodes = [(1, 179.99), (2, 180.0), (3, -180.0), (4, -179.9999)]
        .map(|(id, east)| format!("<node id='{id}' lat='-16' lon='{east}'/>"));
    let ways = [1, 3].map(|id| {
        format!(
            "<way id='{id}'><nd ref='{id}'/><nd ref='{}'/><tag k='highway' v='road'/></way>",
            id + 1
        )
    });
    let import = import(
        format!("<osm>{}{}</osm>", nodes.concat(), ways.concat()).as_bytes(),
        &Options::default(),
    );
    let town = toml::from_str(import.unwrap().scenario()).unwrap();
    assert_eq!(
        (names(&town, "road"), names(&town, "node")),
        (vec!["way 1", "way 3"], vec!["n1", "n2", "n4"])
    );
}

#[test]
fn a_divided_road_that_the_edge_cuts_wears_and_is_mended() {
    let mut map = Sketch::at(0.0, 0.0);
    map.way(&[[0, 0], [0, 30], [0, 500]], "highway=residential");
    map.way(&[[-2000, 0], [0, 0], [2000, 0]], "highway=trunk,oneway=yes,name=Out");
    map.way(&[[4000, 30], [0, 30], [-900, 30]], "highway=trunk,oneway=yes,name=Back");
    let town = plain(&map);
    assert!(
        list(&town, "road").iter().all(|it| (it["native"] == true) == (it["lanes"] == json!([])))
    );
    assert_eq!(names(&town, "road")[6..], ["turn", "turn (2)"]);
    let (city, script) = run(&map, 20);
    assert!((0.1..3.0).contains(&script.measure(&city).get(Measure::MaxWear)));
    assert!(city.roads().all(|it| city.is_reachable(it).unwrap()));
}

#[test]
fn a_one_way_street_that_ends_beside_another_is_joined_to_it() {
    let mut map = crossroads(Sketch::at(0.0, 0.0));
    map.way(&[[1000, 0], [100, 1000]], "highway=residential,oneway=yes,name=Loose");
    let town = plain(&map);
    assert_eq!(named(&town, "road", "Loose")["traffic"], 400);
    assert_eq!(named(&town, "road", "turn")["to"], node([0, 1000]));
}

#[test]
fn what_is_not_the_towns_is_there_only_to_reach_what_is() {
    let links = [
        "highway=service,access=private",
        "highway=residential,motor_vehicle=private",
        "highway=residential,access=private,motor_vehicle=delivery",
        "highway=residential,access=no",
        "highway=track",
        "route=ferry,motorcar=yes",
        "route=ferry",
    ];
    for link in links {
        let mut map = crossroads(Sketch::at(0.0, 0.0));
        map.way(&[[1000, 0], [1400, 0]], &format!("{link},name=Needed"));
        map.way(&[[1400, 0], [1500, 0]], "highway=residential,name=Beyond");
        map.way(&[[0, -1000], [0, -9000]], &format!("{link},name=Dead End"));
        map.way(&[[0, 1000], [-1000, 0]], &format!("{link},foot=no,name=Short Cut"));
        let (town, notes) = imported(&map, &Options::default());
        assert_eq!(names(&town, "road")[4..], ["Needed", "Beyond"], "{link}");
        assert_eq!(named(&town, "road", "Needed")["lanes"], json!([]));
        assert_eq!(named(&town, "road", "Beyond")["traffic"], 400);
        assert!(notes.contains("Left out: 2 "), "{notes}");
    }
}

#[test]
fn a_footway_is_there_only_if_it_shortens_a_walk() {
    let mut map = crossroads(Sketch::at(0.0, 0.0));
    map.way(&[[0, 1000], [500, 1000], [800, 1000], [1000, 1000]], "highway=residential,name=Top");
    map.way(&[[500, 1000], [650, 1020], [800, 1000]], "highway=footway,name=Pavement");
    map.way(&[[1000, 0], [1000, 500]], "highway=footway,name=Bridge");
    map.way(&[[1000, 500], [1000, 1000]], "highway=steps,name=Steps");
    map.way(&[[1000, 0], [1100, 500], [1000, 1000]], "highway=path,name=Longer");
    map.way(&[[-1000, 0], [0, 1000]], "highway=path,access=private,name=Shut");
    map.way(&[[-1000, 0], [0, -1000]], "highway=cycleway,foot=no,name=Wheels");
    let town = plain(&map);
    assert_eq!(names(&town, "road")[4..], ["Top", "Bridge", "Steps"]);
    let bridge = named(&town, "road", "Bridge");
    assert_eq!([&bridge["passable"], &bridge["walkable"]], [false, true]);
}

#[test]
fn nobody_walks_on_a_motorway_or_where_it_is_forbidden() {
    let cases = [
        ("motorway", false),
        ("motorway_link", false),
        ("trunk,motorroad=yes", false),
        ("primary,foot=no", false),
        ("trunk", true),
        ("primary,foot=use_sidepath", true),
    ];
    for (tags, is_walked) in cases {
        let mut map = crossroads(Sketch::at(0.0, 0.0));
        map.way(&[[1000, 0], [0, 1000]], &format!("highway={tags},name=it"));
        assert_eq!(named(&plain(&map), "road", "it")["walkable"] != false, is_walked, "{tags}");
    }
}

#[test]
fn the_sides_of_one_avenue_are_joined_wherever_they_are_cut() {
    let mut map = Sketch::default();
    map.way(&[[0, 0], [0, 30], [0, 500]], "highway=residential");
    map.way(&[[0, 0], [3000, 0]], "highway=primary,oneway=yes,name=Avenue");
    map.way(&[[1500, 30], [0, 30]], "highway=primary,oneway=yes,name=Avenue");
    let town = plain(&map);
    assert!(["Avenue", "Avenue (2)"].iter().all(|it| named(&town, "road", it)["traffic"] == 5000));
}
