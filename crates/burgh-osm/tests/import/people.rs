//! How many live in a town, and where.

use crate::sketch::Sketch;
use crate::*;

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

/// A road along which nobody would be guessed to live.
fn highway() -> Sketch {
    let mut map = Sketch::at(0.0, 0.0);
    map.way(&[[0, 0], [1000, 0]], "highway=primary");
    map
}

#[test]
fn a_building_houses_what_its_tags_and_its_land_say() {
    // Each has 900 m² on the ground, which is 15 people a storey.
    let cases = [
        ("building=yes", "", 30),
        ("building=yes", "landuse=residential", 30),
        ("building=yes", "landuse=industrial", 0),
        ("building=yes", "landuse=commercial", 0),
        ("building=yes", "landuse=farmyard", 0),
        ("building=yes", "amenity=school", 0),
        ("building=house", "landuse=farmyard", 30),
        ("building=yes,shop=bakery", "", 0),
        ("building=yes,shop=bakery,building:levels=2", "", 15),
        ("building=yes,shop=bakery,building:levels=5", "landuse=retail", 60),
        ("building=yes,amenity=library,building:levels=5", "", 0),
        ("building=retail,building:flats=10", "landuse=retail", 23),
        ("building=yes,shop=books,building:use=residential", "", 30),
        ("building=apartments", "", 60),
    ];
    for (building, land, people) in cases {
        let mut map = highway();
        map.square([950, 10], 30, "building=house");
        map.square([5, 5], 60, land);
        map.square([10, 10], 30, building);
        assert_eq!(residents_at(&plain(&map), [0, 0]), people, "{building} on {land}");
    }
}

#[test]
fn homes_that_stand_close_are_tall() {
    let mut map = highway();
    (0..400).for_each(|it| _ = map.square([it % 20 * 40, 10 + it / 20 * 40], 30, "building=yes"));
    // Six storeys of 15 people amid the others, and at least two at the edge.
    assert!((400 * 75..=400 * 90).contains(&citizens(&plain(&map))));
}

#[test]
fn people_are_estimated_only_where_their_homes_are_not_drawn() {
    let mut map = highway();
    map.way(&[[1000, 0], [5000, 0]], "highway=primary");
    map.way(&[[0, 0], [0, 500]], "highway=residential");
    map.square([10, 400], 30, "building=house");
    for step in 0..=5 {
        let across = |fixed: i32| (0..=5).map(move |it| [fixed * 200, it * 200]);
        map.way(&Vec::from_iter(across(step).map(|[x, y]| [5000 + x, y])), "highway=residential");
        map.way(&Vec::from_iter(across(step).map(|[y, x]| [5000 + x, y])), "highway=residential");
    }
    map.square([5510, 510], 8, "building=bungalow");
    let (town, notes) = imported(&map, &Options::default());
    // The grid has 12 km of street, and its one stray home houses 1.
    assert_eq!(
        (residents_at(&town, [0, 0]), residents_at(&town, [0, 500]), citizens(&town)),
        (0, 30, 1231)
    );
    assert!(notes.contains("1231 citizens, of whom 97% are estimated"), "{notes}");

    let town = imported(&map, &Options::default().with_citizens(12_310)).0;
    assert!(
        residents_at(&town, [0, 500]).abs_diff(300) <= 1
            && residents_at(&town, [5200, 200]).abs_diff(400) <= 1
    );
}

#[test]
fn residential_land_counts_where_it_has_no_streets_and_works_have_nobody() {
    let mut map = highway();
    map.square([10, 10], 200, "landuse=residential");
    map.way(&[[1000, 0], [1000, 800]], "highway=residential");
    map.square([600, -100], 1000, "landuse=industrial");
    // Four hectares.
    assert_eq!((residents_at(&plain(&map), [0, 0]), citizens(&plain(&map))), (100, 100));
}

#[test]
fn nothing_joins_a_road_that_gives_no_access() {
    for tags in [
        "motorway,oneway=no",
        "primary_link",
        "primary,tunnel=yes",
        "primary,bridge=viaduct",
        "trunk,motorroad=yes",
    ] {
        let mut map = highway();
        map.way(&[[1000, 0], [100, 200]], &format!("highway={tags}"));
        map.square([90, 210], 30, "building=house");
        map.point([95, 205], "leisure=park");
        map.point([96, 205], "amenity=school");
        let town = plain(&map);
        assert_eq!(residents_at(&town, [0, 0]), 30, "{tags}");
        assert!(
            ["park", "building"].iter().all(|it| list(&town, it)[0]["node"] == node([0, 0])),
            "{tags}"
        );
    }
}

#[test]
fn those_of_an_island_go_with_it() {
    let mut map = highway();
    map.square([10, 10], 30, "building=house");
    map.way(&[[1200, 0], [1250, 0]], "highway=residential");
    map.way(&[[1000, 0], [1200, 0]], "route=ferry,foot=yes");
    map.square([1210, 10], 30, "building=apartments");
    map.point([1220, -10], "leisure=park");
    let (town, notes) = imported(&map, &Options::default());
    assert_eq!((citizens(&town), names(&town, "park")), (30, vec![]));
    assert!(
        ["60 residents", "1 park"]
            .iter()
            .all(|it| notes.contains(&format!("{it} on the roads that have no connection"))),
        "{notes}"
    );
}

#[test]
fn a_count_far_below_what_the_map_states_is_said_to_be_in_doubt() {
    for (tags, is_doubted) in [
        ("place=town,population=2 500", true),
        ("place=village,population=35", false),
        ("place=country,population=2500", false),
    ] {
        let mut map = highway();
        map.square([10, 10], 30, "building=house");
        map.point([500, 50], tags);
        let (town, notes) = imported(&map, &Options::default());
        assert_eq!(
            (citizens(&town), notes.contains("has 2500 people")),
            (30, is_doubted),
            "{tags}"
        );
    }
}

#[test]
fn those_of_an_island_with_no_public_road_go_with_it_too() {
    for tags in ["highway=pedestrian", "highway=residential,access=private"] {
        let mut map = highway();
        map.square([10, 10], 30, "building=house");
        map.way(&[[500, 600], [600, 600]], tags);
        map.way(&[[1000, 0], [600, 600]], "route=ferry,foot=yes");
        map.square([510, 610], 30, "building=house");
        let (town, notes) = imported(&map, &Options::default());
        assert_eq!((citizens(&town), notes.contains("1 ferry route")), (30, true), "{notes}");
    }
}

#[test]
fn halls_ruins_and_schools_house_nobody_and_a_tower_does() {
    for (tags, side, people) in [
        ("building=yes,shop=furniture,building:levels=3", 100, 0),
        ("building=yes,building:use=non-residential", 30, 0),
        ("building=house,abandoned=yes", 30, 0),
        ("building=yes,wall=no", 30, 0),
        ("building=yes,name=has a school", 30, 0),
        ("building=houseboat", 30, 15),
        ("building=yes,building:levels=12", 60, 720),
    ] {
        let mut map = highway();
        map.square([10, 10], 30, "building=house");
        map.square([890, 5], 120, "landuse=residential");
        map.square([850, -50], 30, "building=church");
        map.square([900, 10], side, tags);
        if tags.contains("school") {
            map.point([910, 20], "amenity=school");
        }
        assert_eq!(citizens(&plain(&map)), 30 + people, "{tags}");
    }
}
