//! Whom a service is for, what carries it, and the rules that follow from it.

use burgh::ServiceId;

use super::*;

const GUIDE: &str = include_str!("../../../../docs/scenarios/services.toml");

fn school(demand: &str) -> String {
    map(&[("a", 0, 0), ("b", 500, 0), ("c", 3000, 0)])
        + &format!("
        column.pupils.on = 'household'
        column.visitors.on = 'node'
        service.lessons = {{ {demand} }}
        building_type.school.coverage = [{{ service = 'lessons', range = 1000, capacity = 2, magnitude = 1 }}]
        building = [{{ name = 'primary', type = 'school', node = 'a' }}]
        household = [
          {{ node = 'a', columns.pupils = 8, members = [{{ age = 'elderly', sex = 'male' }}, {{ age = 'adult', sex = 'male' }}] }},
          {{ node = 'b', members = [{{ age = 'child', sex = 'male' }}, {{ age = 'teen', sex = 'male' }}] }},
          {{ members = [{{ age = 'child', sex = 'male' }}] }},
        ]
        timeline = [{{ day = 0, node = 'c', columns.visitors = 5 }}]")
        + &road("a", "b", "type = 'still'", "")
}

fn mean(town: &Town, service: &str) -> f64 {
    let service: ServiceId = town.city.find(service).unwrap();
    town.script.service_coverage(&town.city).into_iter().find(|it| it.0 == service).unwrap().1
}

#[test]
fn a_services_load_and_its_measure_are_over_its_demand() {
    for (demand, load, measure) in [
        ("", 3.0, 0.5),
        ("demand = { child = 1 }", 0.5, 0.5),
        ("demand = { child = 6, teen = 2 }", 4.0, 0.25),
        ("demand = { child = 1 }, falloff = 'None'", 1.0, 1.0),
        ("demand = 'pupils'", 8.0, 0.25),
        ("demand = 'visitors'", 0.0, 0.0),
    ] {
        let town = Town::new(&school(demand)).after(0.5);
        assert_near(&town.state()["buildings"]["primary"]["load"]["lessons"], load);
        assert_eq!(
            (mean(&town, "lessons"), &town.state()["people_off_network"]),
            (measure, &1.into()),
            "{demand}"
        );
    }
}

#[test]
fn a_footbridge_and_an_entrance_bring_a_park_nearer() {
    let text = map(&[("a", 0, 0), ("b", 110, 0), ("c", 3000, 0), ("d", 3220, 0)])
        + "park_type.green = { pool = 10, decay = 0, coverage = { range = 1000, capacity = 9, magnitude = 1 } }
           park = [{ name = 'long', type = 'green', node = 'a', entrances = ['c'] }]
           household = [{ name = 'far', node = 'd', members = [{ age = 'adult', sex = 'male' }] },
                        { name = 'near', node = 'b', members = [{ age = 'adult', sex = 'male' }] }]"
        + &road("a", "b", "type = 'still'", "walkable = false")
        + &road("c", "d", "type = 'still'", "passable = false\nwalkable = true");
    let state = Town::new(&text).after(0.5).state();
    assert_near(&state["parks"]["long"]["load"], 0.8);
    assert_near(&state["households"]["far"]["park_coverage"], 1.2 * 0.8);
    assert_near(&state["households"]["near"]["park_coverage"], 0.0);
}

#[test]
fn the_guides_mill_stops_while_its_main_is_burst_and_its_land_value_follows_wear() {
    let mut town = Town::with(GUIDE, &["timeline.1.day=2", "timeline.2.day=4"]);
    for (efficiency, water, jobs) in [(1.0, 1.0, 550.0), (0.0, 0.0, 400.0), (1.0, 1.0, 550.0)] {
        town = town.after(1.5);
        let state = town.state();
        assert_near(&state["buildings"]["paper mill"]["efficiency"], efficiency);
        assert_near(&state["households"]["mill cottage"]["coverage"]["water"], water);
        assert_near(
            &state["households"]["mill cottage"]["modifiers"]["mill_output"]["relative"],
            efficiency - 1.0,
        );
        assert_near(&state["modifiers"]["jobs"]["absolute"], jobs);
    }
    let value = |wear: &str| {
        let state = Town::with(
            GUIDE,
            &[&format!("road.hill road.lanes.0.wear={wear}"), "coverage.enabled=false"],
        )
        .state();
        state["households"]["hill house"]["modifiers"]["land_value"]["relative"].clone()
    };
    assert_eq!([value("0"), value("5"), value("10")], [0.0, -0.15, -0.3]);
}

#[test]
fn rules_and_demands_are_reloaded_layered_and_taken_away() {
    let mut town = Town::new(GUIDE).after(0.5);
    let as_built = town.state()["buildings"].clone();
    let apply = |town: &mut Town, text: &str| {
        let report =
            town.script.apply_content(&mut town.city, &Scenario::parse(text).unwrap()).unwrap();
        town.city.catch_up().unwrap();
        [report.added(), report.changed()].concat()
    };
    assert_eq!(apply(&mut town, GUIDE), [""; 0]);

    let drought = "title = 'drought'
        column.drought = { on = 'node', default = 2 }
        service.education.demand = { elderly = 1 }
        rule.thirst.curve = [[0, -1], [2, 0]]
        rule.rationing = { from = 'column.drought', curve = [[0, 0], [4, -1]], stat = 'mill_output', mode = 'relative' }";
    assert_eq!(
        apply(&mut town, drought),
        ["column.drought", "rule.rationing", "service.education", "rule.thirst"]
    );
    assert_near(&town.state()["buildings"]["paper mill"]["efficiency"], 0.25);
    let demand = town.city.service(town.city.find("education").unwrap()).unwrap().demand;
    assert_eq!(demand, Some(burgh::Demand::default().with_elderly(1.0)));

    let report = burgh_scenario::remove_layer(&mut town.city, "drought").unwrap();
    town.city.catch_up().unwrap();
    assert_eq!(report.retired(), ["column.drought", "rule.rationing"]);
    assert_eq!(town.state()["buildings"], as_built);
}

#[test]
fn one_reload_can_move_a_column_and_stop_reading_it() {
    let file = |on: &str, demand: &str| {
        Scenario::parse(&format!(
            "title = 'mod'\ncolumn.use.on = '{on}'\nservice.water.demand = {demand}"
        ))
        .unwrap()
    };
    let mut city = City::new(0);
    file("node", "'use'").apply_content(&mut city).unwrap();
    let refusal = file("road", "'use'").apply_content(&mut city).unwrap_err().to_string();
    assert!(refusal.contains("on nodes or households"), "{refusal}");
    let report = file("road", "{ adult = 1 }").apply_content(&mut city).unwrap();
    assert_eq!(report.changed(), ["service.water", "column.use"]);
}

#[test]
fn a_mistake_is_named_where_it_stands() {
    let rule = |from: &str, curve: &str| {
        format!("[rule.r]\nfrom = '{from}'\ncurve = {curve}\nstat = 's'\nmode = 'relative'")
    };
    let level = "[[0, 1]]";
    for (text, message) in [
        (rule("wear", "[[0, 1], [5, 2], [5, 3]]"), "must rise, but 5 comes after 5"),
        (rule("wear", "[[9, 1], [2, 2]]"), "must rise, but 2 comes after 9"),
        (rule("wear", "[]"), "`curve` cannot be empty"),
        (rule("wear", "[[0, 1, 2]]"), "`curve` must have 2 values, not 3"),
        (rule("coverage.lesons", level), "did you mean `lessons`?"),
        (rule("lessons", level), "did you mean `coverage.lessons`?"),
        (rule("wear * 2", level), "`from` must be `wear`, `coverage.SERVICE` or `column.NAME`"),
        (rule("waer", level), "did you mean `wear`?"),
        (rule("wear", "[0, 1]"), "it is a list of points"),
        (rule("column.smog", level), "the column `smog` is not defined"),
        (rule("column.pupils", level), "the column `pupils` is on `household`, not on `node`"),
        ("[service.x]\ndemand = 'child'".into(), "write `demand = { child = 1 }`"),
        ("[service.x]\ndemand = { children = 1 }".into(), "unknown key `children`"),
        ("[service.x]\ndemand = { child = -1 }".into(), "`child` must be from 0"),
        ("[service.x]\ndemand = 3".into(), "`demand` must be a table or a name"),
        ("[service.x]\nfalloff = 'square'".into(), "`falloff` cannot be `square`"),
        ("[service.x]\ncarried_by = 'pipes'".into(), "the trade `pipes` is not defined"),
        (
            "[park_type.p]\npool = 1\n[[park]]\ntype = 'p'\nentrances = ['a', 'z']".into(),
            "the node `z` is not defined",
        ),
    ] {
        let errors =
            Scenario::parse(&(school("") + &text)).and_then(|it| it.start()).map(drop).unwrap_err();
        assert!(errors.to_string().contains(message), "{text}\n{errors}");
    }
}

#[test]
fn services_and_rules_that_do_nothing_are_warned_of() {
    let text = GUIDE
        .replace("efficiency_stat = \"mill_output\"", "efficiency_stat = 'yield'")
        .replace("carried_by = \"plumbers\"", "carried_by = 'builders'\ndemand = {}")
        .replace("stat = \"mill_output\"", "stat = 'water'");
    let warnings = Scenario::parse(&text)
        .unwrap()
        .warnings()
        .iter()
        .map(|it| it.message().to_owned())
        .collect::<String>();
    for message in [
        "no rule or effect changes the stat `yield`",
        "no road has the trade `builders`",
        "`water` is for nobody",
        "read `water` for a whole district",
    ] {
        assert!(warnings.contains(message), "{warnings}");
    }
}
