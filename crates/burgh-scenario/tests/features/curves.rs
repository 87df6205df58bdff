//! The shapes of roads.

use burgh::RoadId;
use burgh_scenario::{Scenario, Script};

use crate::{Town, map, road};

fn bent(shape: &str) -> String {
    let more = format!("length = 500\nshape = {shape}");
    map(&[("a", 0, 0), ("b", 300, 0)]) + &road("a", "b", "type = 'tar'", &more)
}

#[test]
fn a_road_is_drawn_through_its_bends_also_after_a_save() {
    let Town { city, script } = Town::new(&bent("[[0, 100], [300, 100.5]]"));
    let (loaded, resumed) = Script::load(&script.save(&city)).unwrap();
    let road: RoadId = city.roads().next().unwrap();
    let course = [[0.0, 0.0], [0.0, 100.0], [300.0, 100.5], [300.0, 0.0]];
    assert_eq!(script.course(&city, road).unwrap(), course);
    assert_eq!(resumed.course(&loaded, road).unwrap(), course);
}

#[test]
fn a_shape_that_cannot_be_drawn_is_refused() {
    let loose = "lane_type.tar = {}\nroad = [{ lanes = [{ type = 'tar' }], shape = [[1, 2]] }]";
    for (text, cause) in [
        (bent("[[0, nan]]"), "finite"),
        (bent("[[1e30, 0]]"), "must lie within"),
        (bent("[[1, 2, 3]]"), "2"),
        (loose.into(), "needs `from` and `to`"),
    ] {
        let refusal = Scenario::parse(&text).and_then(|it| it.start()).err().unwrap().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
