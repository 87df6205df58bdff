//! Schools, health and fire cover.

use burgh::{CallTypeId, ServiceId};

use crate::sketch::Sketch;
use crate::*;

/// 10,000 people, half at the crossing and half 5 km east of it.
fn town() -> Sketch {
    let mut map = crossroads(Sketch::at(0.0, 0.0));
    map.way(&[[1000, 0], [5000, 0]], "highway=primary");
    for x in [10, 4900] {
        map.square([x, 10], 100, "building=apartments,building:levels=30");
    }
    map
}

#[test]
fn each_school_and_hospital_counts_once_and_together_they_have_room_for_the_town() {
    let mut map = town();
    map.square([-300, 10], 200, "amenity=school");
    map.square([-250, 50], 50, "amenity=school,building=school,name=Hill School");
    map.point([-900, 10], "amenity=school,name=West School");
    map.point([-950, 10], "amenity=school,name=Old School (historical)");
    map.square([10, -900], 200, "amenity=hospital,name=General");
    map.point([50, -800], "amenity=clinic,name=Eye Ward");
    map.point([10, 900], "healthcare=clinic,name=Surgery");
    let (town, notes) = imported(&map, &Options::default());
    assert_eq!(names(&town, "building"), ["Hill School", "West School", "General", "Surgery"]);
    let capacity =
        |of: &str| town["building_type"][of]["coverage"][0]["capacity"].as_u64().unwrap();
    // 3,760 are young, and a hospital is ten clinics.
    assert_eq!(["school", "hospital", "clinic"].map(capacity), [1880, 9100, 910]);
    assert!(
        notes.contains("for 2 schools on the map, a guess") && notes.contains("any fire station"),
        "{notes}"
    );
}

#[test]
fn an_import_tells_who_is_far_from_a_school() {
    let mut map = town();
    map.point([-10, 10], "amenity=school");
    let (city, _) = run(&map, 1);
    let education: ServiceId = city.find("education").unwrap();
    let doors = city.nodes().filter(|&it| city.node(it).unwrap().people > 0);
    let doors: Vec<_> = doors
        .map(|it| {
            (city.coverage_at(it, education).unwrap(), city.demand_at(it, education).unwrap())
        })
        .collect();
    assert_eq!(doors.iter().map(|it| it.0).collect::<Vec<_>>(), [1.0, 0.0]);
    assert!(doors.iter().all(|it| (it.1 / 5000.0 - burgh_scenario::YOUNG_SHARE).abs() < 0.02));
}

#[test]
fn an_import_tells_how_long_an_engine_takes() {
    let mut map = town();
    map.point([-10, 10], "amenity=fire_station,name=depot 1");
    assert_eq!(names(&plain(&map), "depot"), ["depot 1", "depot 1 (2)"]);
    let (city, _) = run(&map, 100);
    let calls = city.call_totals(city.find::<CallTypeId>("fire").unwrap()).unwrap();
    // 30 are expected, and 5 km take 6 minutes on a new road.
    assert!(
        (15..50).contains(&calls.reached) && (6.0..8.0).contains(&calls.worst_minutes),
        "{calls:?}"
    );
}

#[test]
fn a_village_in_the_middle_of_a_long_road_keeps_its_school() {
    let mut map = Sketch::default();
    map.way(&[[0, 0], [4000, 300], [8000, 0]], "highway=primary,name=Valley Road");
    map.square([3900, 310], 30, "building=house");
    map.point([4100, 310], "amenity=school");
    let town = plain(&map);
    let home = list(&town, "node").iter().find(|it| it["residents"] == 30).unwrap();
    assert_eq!(list(&town, "building")[0]["node"], home["name"]);
    let lengths =
        Vec::from_iter(list(&town, "road").iter().map(|it| it["length"].as_f64().unwrap()));
    // Each half is 4,011 m long, and the house stands 84 m before the bend.
    assert!((lengths[0] - 3927.0).abs() < 5.0 && (lengths[1] - 4095.0).abs() < 5.0, "{lengths:?}");
}

#[test]
fn a_hospital_in_a_clinic_counts_and_so_does_a_school_given_by_its_middle() {
    let mut map = Sketch::default();
    map.way(&[[0, 0], [1000, 0]], "highway=primary");
    map.square([10, 10], 100, "amenity=clinic");
    map.point([50, 50], "amenity=hospital");
    let school = "<way id='99'><center lat='0.0002' lon='0.008'/><nd ref='7'/><tag k='amenity' v='school'/></way></osm>";
    let import =
        import(map.xml().replace("</osm>", school).as_bytes(), &Options::default()).unwrap();
    let town: Value = toml::from_str(import.scenario()).unwrap();
    assert_eq!(
        Vec::from_iter(list(&town, "building").iter().map(|it| &it["type"])),
        ["school", "hospital", "clinic"]
    );
}
