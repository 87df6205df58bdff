//! Parks: how many, how large, and where they are entered.

use crate::sketch::Sketch;
use crate::*;

#[test]
fn parks_are_sized_by_their_outlines() {
    let mut map = crossroads(Sketch::at(0.0, 0.0));
    map.square([900, 10], 30, "leisure=garden,name=Tiny");
    map.square([800, 10], 30, "leisure=garden,access=private");
    map.square([5000, 5000], 30, "leisure=park,name=Remote");
    // 25 hectares from two halves that run opposite ways, and as many with a hole of 9.
    let north = map.way(&[[-1500, 10], [-1500, 510], [-1000, 510]], "");
    let south = map.way(&[[-1500, 10], [-1000, 10], [-1000, 510]], "");
    let lake = map.square([-1400, -400], 300, "natural=water");
    map.relation(
        &[(north, "outer"), (south, "outer")],
        "type=multipolygon,leisure=park,name=Whole",
    );
    let edge = map.square([-1500, -510], 500, "");
    map.relation(&[(edge, ""), (lake, "inner")], "type=multipolygon,leisure=park,name=Holed");
    let (town, notes) = imported(&map, &Options::default());
    let parks = list(&town, "park").iter();
    let parks: Vec<_> =
        parks.map(|it| (it["type"].as_str().unwrap(), place(&town, it, "node"))).collect();
    assert_eq!(parks, [("pocket", [1000, 0]), ("large", [-1000, 0]), ("medium", [-1000, 0])]);
    assert!(notes.contains("1 park with no street within"), "{notes}");
}

#[test]
fn a_park_counts_once_however_it_is_mapped() {
    let mut map = crossroads(Sketch::at(0.0, 0.0));
    // An L, whose middle lies outside it.
    let corners = [[10, 10], [510, 10], [510, 110], [110, 110], [110, 510], [10, 510], [10, 10]];
    let outline = map.way(&corners, "leisure=park,highway=footway");
    map.relation(&[(outline, "outer")], "type=multipolygon,leisure=park");
    map.square([20, 20], 5, "leisure=garden");
    map.point([50, 300], "leisure=park,name=Elbow");
    map.point([300, 300], "leisure=park,name=Dot");
    map.square([-200, 10], 50, "leisure=park,name=Square");
    map.point([-210, 30], "leisure=park,name=Square");
    assert_eq!(names(&plain(&map), "park"), ["Elbow", "Square", "Dot"]);
}

#[test]
fn a_park_is_entered_from_every_street_around_it() {
    let mut map = Sketch::at(0.0, 0.0);
    let corners = [[0, 0], [3000, 0], [3000, 100], [0, 100], [0, 0]];
    corners.windows(2).for_each(|side| _ = map.way(side, "highway=residential"));
    map.way(&[[0, 0], [-400, 0]], "highway=residential");
    map.way(&[[10, 10], [2990, 10], [2990, 90], [10, 90], [10, 10]], "leisure=park");
    let town = plain(&map);
    let park = &list(&town, "park")[0];
    let mut gates: Vec<_> = list(park, "entrances")
        .iter()
        .chain([&park["node"]])
        .map(|it| it.as_str().unwrap())
        .collect();
    gates.sort_unstable();
    assert_eq!(gates[..4], [[0, 0], [0, 100], [3000, 0], [3000, 100]].map(node));
    // Its border is tried every 50 m, and none of those points is over 600 m from a gate.
    let spots =
        Vec::from_iter(gates.iter().map(|it| place(&town, &serde_json::json!({ "at": it }), "at")));
    for (x, y) in (-1300..=1700).step_by(100).flat_map(|x| [(x, -50), (x, 50)]) {
        assert!(spots.iter().any(|it| it[1] == y && it[0].abs_diff(x) <= 625), "{x} {y} {spots:?}");
    }
}
