//! What the lines say of small towns whose right answers can be worked out by hand.

use burgh::{Activity, City, CrewId, Id, Kind, TICKS_PER_DAY};
use burgh_explain::{Explainer, Line, kinds};
use burgh_scenario::{DEMO, Scenario, Script, TEMPLATE};

struct Town {
    city: City,
    script: Script,
}

impl Town {
    fn new(text: &str, overrides: &[&str]) -> Self {
        let overrides: Vec<_> = overrides.iter().map(|&it| it.into()).collect();
        let (city, script) = Scenario::parse_with(text, &overrides).unwrap().start().unwrap();
        Self { city, script }
    }

    fn run(&mut self, ticks: u64) {
        self.script.advance(&mut self.city, ticks);
    }

    fn id(&self, name: &str) -> Id {
        self.script.names().find(|&(_, given)| given == name).unwrap().0
    }

    fn text(&self, lines: Result<Vec<Line>, burgh::Error>) -> String {
        lines.unwrap().iter().map(|line| line.plain(|id| self.script.name(id)) + "\n").collect()
    }

    fn why(&self, thing: impl Into<Id>) -> String {
        self.text(Explainer::new(&self.city).explain(thing))
    }

    #[track_caller]
    fn says(&self, name: &str, wanted: &[&str]) {
        let said = self.why(self.id(name));
        assert!(wanted.iter().all(|line| said.contains(line)), "{wanted:#?} is not in\n{said}");
    }
}

#[test]
fn every_kind_of_thing_has_words_of_its_own() {
    let rule = "from = 'wear'\ncurve = [[0, 0]]\nstat = 'noise'\nmode = 'absolute'";
    let call = "[call_type.litter]\ntrade = 'parks'\nwork = 1\nrate = 5";
    let mut town = Town::new(
        &format!("{DEMO}\n[column.mood]\non = 'household'\n[rule.ruts]\n{rule}\n{call}"),
        &[],
    );
    town.run(3 * TICKS_PER_DAY);
    for kind in kinds() {
        let things: Vec<_> = town.city.ids(kind).collect();
        assert_eq!(things.len(), town.city.count(kind) as usize, "{kind}");
        assert!(!things.is_empty(), "the town has no {kind}");
        for thing in things.into_iter().take(20) {
            let said = town.why(thing);
            assert!(!said.is_empty() && !said.lines().any(|it| it.starts_with('(')), "{said}");
        }
    }
}

#[test]
fn a_building_shows_its_sum() {
    let mut town = Town::new(
        r#"
        building_type.museum.effects = [{ stat = "fame", mode = "absolute", value = 10 }]
        upgrade_type.wing.effects = [{ stat = "fame", mode = "absolute", range = [2, 6] }]
        building = [{ name = "b", type = "museum", efficiency = [0.5], upgrades = [{ type = "wing" }] }]
        "#,
        &[],
    );
    town.run(256);
    town.says(
        "b",
        &[
            "fame: +9\n",
            "+5 the building itself: 0 to +10, at efficiency 0.5",
            "+4 upgrade wing: +2 to +6, at efficiency 0.5",
        ],
    );
}

#[test]
fn a_household_that_moved_says_where_its_people_went() {
    let mut town = Town::new(TEMPLATE, &[]);
    let earlier = town.city.clone();
    let [flat, house] = ["station flat", "hill house"].map(|name| town.id(name));
    town.city.merge_households(flat.try_into().unwrap(), house.try_into().unwrap()).unwrap();
    let said = town.text(Explainer::new(&town.city).with_earlier(&earlier).explain(house));
    assert!(said.contains("citizen#2 now lives in station flat"), "{said}");

    town.city.remove(flat).unwrap();
    let said = town.text(Explainer::new(&town.city).with_earlier(&earlier).explain(house));
    assert_eq!(said, "It is no longer in the city.\n");
}

#[test]
fn no_crew_is_at_work_and_on_its_way_at_once() {
    let (mut town, mut seen) = (Town::new(DEMO, &[]), 0);
    while town.city.tick() < 3 * TICKS_PER_DAY {
        town.run(4096);
        for (id, crew) in town.city.all::<CrewId>().map(|id| (id, town.city.crew(id).unwrap())) {
            if crew.activity == Activity::Repairing {
                let said = town.why(id) + &crew.request.map(|it| town.why(it)).unwrap_or_default();
                assert!(said.contains("It is at work") && !said.contains("on its way"), "{said}");
                seen += 1;
            }
        }
    }
    assert!(seen > 100);
}

#[test]
fn a_request_gives_its_priority_now() {
    let mut town = Town::new(TEMPLATE, &["depot.yard.crews=0"]);
    town.run(4 * TICKS_PER_DAY);
    let road = town.city.road(town.id("hill road").try_into().unwrap()).unwrap();
    assert!(road.priority > town.city.request(road.request.unwrap()).unwrap().priority);
    town.says("hill road", &[&format!("Its priority is now {}.", road.priority)]);
}

#[test]
fn the_overview_leaves_spare_crews_out() {
    let mut town = Town::new(TEMPLATE, &["depot.yard.crews=5"]);
    town.city.set_crews(town.id("yard").try_into().unwrap(), 2).unwrap();
    assert_eq!(town.city.count(Kind::Crew), 5);
    assert!(town.text(Explainer::new(&town.city).overview()).contains("Crews: 2\n"));
}

#[test]
fn a_long_list_is_cut_and_counted() {
    let town = Town::new(TEMPLATE, &["depot.yard.crews=5"]);
    let said = town.text(Explainer::new(&town.city).with_most_listed(2).explain(town.id("yard")));
    assert!(said.ends_with("crew#1 is ready at its depot.\nand 3 more\n"), "{said}");
}

/// Three nodes in a line, 300 m and 200 m apart, with a service and a trade of a game's own.
const GAME: &str = r#"
    service.health.effects = [{ stat = "land_value", mode = "relative", range = [0, 0.5] }]
    trade.plumbers.stat = "corrosion"
    district = { lower = {}, upper = {} }
    lane_type.asphalt = {}
    policy.salt.effects = [{ stat = "wear_rate", mode = "relative", value = 0.5 }]
    policy.curfew.active = false
    park_type.lawn = { pool = 4000, coverage = { range = 600, capacity = 500, magnitude = 1.5 } }
    building_type.clinic.coverage = [{ service = "health", range = 400, magnitude = 2 }]
    building_type.clinic.upkeep = { trade = "plumbers", pool = 1000, decay = 10 }
    node = [
      { name = "a", x = 0, y = 0, district = "lower" },
      { name = "b", x = 300, y = 0 },
      { name = "c", x = 500, y = 0 },
    ]
    road = [
      { name = "street", from = "a", to = "b", lanes = [{ type = "asphalt" }], traffic = 16 },
      { name = "ramp", from = "b", to = "c", one_way = true, lanes = [{ type = "asphalt", wear = 5 }] },
      { name = "pipe", from = "a", to = "b", trade = "plumbers", passable = false, lanes = [{ type = "asphalt" }] },
    ]
    park = [{ name = "green", type = "lawn", node = "a", renters = 1 }]
    building = [{ name = "surgery", type = "clinic", node = "a", efficiency = [0.5] }]
    depot = [{ name = "yard", node = "a", serves = ["roads", "plumbers"] }]
    timeline = [{ day = 0, policy = "curfew", active = true, for_days = 4 }]
"#;

#[test]
fn a_road_says_what_wears_it_and_when_it_was_mended() {
    let mut town = Town::new(GAME, &["depot.yard.crews=0"]);
    town.run(2 * TICKS_PER_DAY);
    town.says(
        "street",
        &[
            "Time: 0.75 a day\nasphalt wears by 0.5 a day\n",
            "Traffic: 0.24 yesterday\n0 so far today\neach vehicle adds 0.015 to its lane\n",
            "wear_rate, included above: +50%\n+50% from policy salt",
            "Last mended: no repair on record",
        ],
    );
    town.says("pipe", &["Time: 0.5 a day", "Trade: plumbers", "mended from its ends"]);
    assert!(!town.why(town.id("pipe")).contains("salt"));
    town.city.repair(town.id("street"), None).unwrap();
    town.run(TICKS_PER_DAY / 4);
    town.says("street", &["Last mended: 6 hours ago"]);
}

#[test]
fn a_park_says_what_it_loses_and_a_ruin_that_it_gives_nothing() {
    let mut town = Town::new(GAME, &[]);
    town.says("a", &["Not in force yet: until it has spread, the door has 0."]);
    town.run(4096);
    // 450 a day is less than 2 for each of 256 visits.
    town.says("green", &["Decay: 450 a day\n400 to begin with\n+50 for its renters\nLast"]);
    town.city.destroy(town.id("green")).unwrap();
    town.says("green", &["No door gets anything from it: it is not live."]);
    assert!(!town.why(town.id("green")).contains("Coverage 1"));
    town.says("a", &["No park coverage"]);
}

#[test]
fn a_service_is_explained_from_its_building_to_a_stat_at_the_door() {
    let mut town = Town::new(GAME, &[]);
    town.run(4096);
    town.says(
        "surgery",
        &["health 1, out to 400 m\nits type gives 2; × 0.5 for its efficiency", "Decay: 10 a day"],
    );
    town.says(
        "b",
        &[
            "health 0.25\n0.25 from surgery, whose magnitude is 1\n× 0.25 for 300 m of its range",
            "land_value: +12.5%\n+12.5% from service health, coverage 0.25",
        ],
    );
    town.says("c", &["No health: no source is in range"]);
    town.says("land_value", &["At each door, by its coverage\nhealth: 0% to +50%"]);
    let health = town.city.find_named(Kind::Service, "health").unwrap();
    assert!(town.why(health).ends_with("Given by\nclinic\n"));

    town.city.set_maintenance(town.id("surgery"), 100).unwrap();
    town.says("surgery", &["Maintenance: 100 of 1,000", "0.5 if it were kept up, × 0."]);
}

#[test]
fn trades_districts_and_timed_policies_are_explained() {
    let mut town = Town::new(GAME, &[]);
    town.run(TICKS_PER_DAY);
    town.says("plumbers", &["Wear and decay follow: corrosion", "Served by\nyard\n"]);
    town.says("yard", &["Serves: roads, plumbers"]);
    town.says("lower", &["1 node\na\n"]);
    town.says("curfew", &["In the city: on for another 3 days"]);
}

#[test]
fn a_road_with_no_way_back_is_cut_off_unless_it_is_native() {
    let town = Town::new(GAME, &[]);
    assert!(town.city.cut_off().contains(&town.id("ramp")));

    let town = Town::new(GAME, &["road.ramp.native=true"]);
    assert_eq!(town.city.is_reachable(town.id("ramp")), Ok(false));
    assert!(!town.city.cut_off().contains(&town.id("ramp")));
}

#[test]
fn a_request_says_that_it_waits_for_a_way_back_for_money_or_as_a_ruin() {
    let mut town = Town::new(GAME, &[]);
    town.run(TICKS_PER_DAY / 2);
    town.says("ramp", &["200 m from b to c, one way", "can get there and back"]);
    let overview = town.text(Explainer::new(&town.city).overview());
    assert!(overview.contains("Out of any depot's reach\n") && overview.contains("\nramp\n"));

    for (change, wanted) in
        [("budget.upkeep=0", "It waits for money"), ("road.ramp.status=destroyed", "a ruin alone")]
    {
        let mut town = Town::new(GAME, &["road.ramp.one_way=false", change]);
        town.run(TICKS_PER_DAY / 2);
        town.says("ramp", &[wanted]);
    }
}

#[test]
fn the_money_is_itemised_and_held_against_the_budget() {
    let text = r#"
        budget.upkeep = 500
        wealth_support.minimum = 100
        budget.support = 30
        node = [{ name = "a", x = 0, y = 0 }]
        depot = [{ node = "a", crews = 2 }]
        household = [{ members = [{ age = "adult", sex = "male" }] }]
    "#;
    let mut town = Town::new(text, &[]);
    assert_eq!(Explainer::new(&town.city).money(), []);
    town.run(TICKS_PER_DAY);
    let said = town.text(Ok(Explainer::new(&town.city).money()));
    for wanted in [
        "Upkeep so far: 200\n200 on wages\nUpkeep yesterday: 200 of a budget of 500\n",
        "Support yesterday: 30 of a budget of 30\n100 was wanted\n",
    ] {
        assert!(said.contains(wanted), "{said}");
    }
}

#[test]
fn check_and_the_overview_agree_on_what_is_out_of_reach() {
    let cases = [
        (&[][..], true),
        (&["road.ramp.maintained=false"], false),
        (&["road.ramp.status=preview"], false),
        (&["road.ramp.status=destroyed", "depot.yard.serves=['parks']"], false),
        (
            &["road.ramp.status=destroyed", "depot.yard.serves=['parks']", "crews.mend_ruins=true"],
            true,
        ),
    ];
    for (overrides, is_listed) in cases {
        let town = Town::new(GAME, overrides);
        let overview = town.text(Explainer::new(&town.city).overview());
        let check = town.script.findings(&town.city).warnings().concat();
        assert_eq!(
            [overview.contains("ramp"), check.contains("ramp")],
            [is_listed; 2],
            "{overrides:?}"
        );
    }
}

#[test]
fn a_ruined_road_says_first_that_nothing_crosses_it_and_whether_it_will_be_mended() {
    for (change, outlook) in [
        ("crews.mend_ruins=false", "No crew will mend it: the setting `crews.mend_ruins` is off."),
        (
            "crews.mend_ruins=true",
            "Crews mend its wear from its ends, but that does not rebuild it.",
        ),
        ("road.street.maintained=false", "No crew will mend it: it is not kept up."),
    ] {
        let town = Town::new(GAME, &["road.street.status=destroyed", change]);
        let said = town.why(town.id("street"));
        let first = format!("It is a ruin: nothing crosses it until it is rebuilt.\n{outlook}\n");
        assert!(said.starts_with(&first) && !said.contains("full speed"), "{said}");
        assert_eq!(said.contains("ask for work in"), change == "crews.mend_ruins=true", "{said}");
    }
}

#[test]
fn a_wait_for_money_has_its_figures() {
    for (budget, figures) in [
        (
            "budget.upkeep=80",
            "Wages of 100 a day use up the budget of 80, so no work is ever paid for.",
        ),
        (
            "budget.upkeep=101",
            "Of today's budget of 101, wages take 100, and 0 is not yet spent or promised.",
        ),
    ] {
        let mut town = Town::new(GAME, &["road.ramp.one_way=false", budget]);
        town.run(TICKS_PER_DAY / 2);
        town.says("ramp", &["It waits for money.", figures, "Its own work costs"]);
    }
}

#[test]
fn a_main_that_is_told_at_dawn_that_it_waits_for_money_gets_no_crew_that_day() {
    let mut town =
        Town::new(include_str!("../../../docs/scenarios/services.toml"), &["budget.upkeep=375"]);
    let (main, mut days_without_money) = (town.id("west main"), 0);
    for _ in 0..40 {
        let (said, dawn) = (town.why(main), town.city.tick());
        town.run(TICKS_PER_DAY);
        let is_mended =
            town.city.explain_wear(main.try_into().unwrap()).unwrap().last_mended >= Some(dawn);
        if said.contains("asked for work") {
            assert_eq!(said.contains("It waits for money"), !is_mended, "at tick {dawn}\n{said}");
            days_without_money += u32::from(!is_mended);
        }
    }
    assert!(days_without_money >= 3);
}

#[test]
fn a_cut_says_where_it_stops_and_a_request_names_districts_as_its_cause() {
    let mut town =
        Town::new(GAME, &["policy.salt.effects.0.value=-1.5", "depot.yard.districts=['upper']"]);
    town.run(TICKS_PER_DAY / 2);
    town.says("wear_rate", &["-150% (stops at -100%) from policy salt", "turns 100 into 0"]);
    town.says("ramp", &["kept to other districts"]);
    town.says("street", &["District: lower"]);
}

#[test]
fn a_thing_shows_its_columns_and_what_refers_to_it() {
    let town = Town::new(
        "column.mood = { on = 'household', type = 'real', default = 0.5, merge = 'mean' }
        column.workplace = { on = 'household', type = 'building' }
        column.treasury = { on = 'city', default = 900 }
        building_type.works = {}
        building = [{ name = 'mill', type = 'works' }]
        household = [
            { name = 'weavers', members = [], columns = { mood = 0.75, workplace = 'mill' } },
            { name = 'idlers', members = [] },
        ]",
        &[],
    );
    town.says("weavers", &["mood: 0.75", "workplace: mill"]);
    town.says("idlers", &["mood: 0.5", "workplace: none"]);
    town.says("mill", &["It is the workplace of", "weavers"]);
    town.says("mood", &["a real number for each household", "their mean", "Set for: 1 thing"]);
    assert!(town.text(Explainer::new(&town.city).overview()).contains("treasury: 900"));
}

#[test]
fn a_dry_mill_names_its_rule_and_a_school_its_load() {
    let mut town =
        Town::new(include_str!("../../../docs/scenarios/services.toml"), &["timeline.1.day=0"]);
    town.run(TICKS_PER_DAY / 4);
    let rule = "-100% from rule thirst, the coverage of water at 0 (so far -100%)";
    town.says(
        "paper mill",
        &["Efficiency: 0\n1 by itself, with mill_output here applied: -100%\n", rule],
    );
    town.says(
        "mill cottage",
        &[
            "No water: no source is in range along the roads of plumbers.",
            rule,
            "from rule potholes, wear at ",
        ],
    );
    town.says("east main", &["it carries nothing until it is rebuilt", "Carries: water"]);
    town.says(
        "thirst",
        &["it reads the coverage of water, and adds to mill_output", "At 0: -100%\nAt 1: 0%"],
    );
    town.says("education", &["Demand: 1 for a child, 1 for a teen"]);
    town.says(
        "water",
        &["Demand with none of it: 151 of 1,802 (8.", "has 0, for a demand of 151."],
    );
    // All but the 151 at the mill.
    town.says(
        "water tower",
        &["its load is 1,651, from a demand of 1,651 in range\n450 from market: 450 × 1 at 500 m"],
    );
}
