//! What a timeline can build and define, and changes that are performed while the city runs.

use burgh::{Kind, ParkTypeId, RoadId, TICKS_PER_DAY};
use burgh_num::Dice;
use burgh_scenario::{Measure, Scenario, Script, TEMPLATE, without_streets};

use super::{Town, map, road};

fn refusal(text: &str) -> String {
    Scenario::parse(text).and_then(|it| it.start()).expect_err(text).to_string()
}

fn bend() -> String {
    map(&[("a", 0, 0), ("b", 300, 100)])
        + &road("a", "b", "type = 'still'", "shape = [[300, 0]]\ntraffic = 50")
}

impl Town {
    fn edit(&mut self, before: &str, after: &str) -> Vec<String> {
        let [before, after] = [before, after].map(|it| Scenario::parse(it).unwrap());
        self.script.perform_edit(&mut self.city, &before, &after).unwrap().entries
    }

    fn garden(&self) -> burgh::ParkTypeDef {
        self.city.park_type(self.city.find::<ParkTypeId>("garden").unwrap()).unwrap()
    }
}

#[test]
fn content_counts_from_its_day_and_may_leave_keys_out() {
    let entry = "[[timeline]]\nday = 2\ncontent.lane_type.tar.time_factor = 2\n";
    let text = map(&[("a", 0, 0), ("b", 1, 0)]) + &road("a", "b", "type = 'tar'", "") + entry;
    assert_eq!(Town::new(&text).daily(4, Measure::MeanWear), [0.5, 1.0, 3.0, 5.0]);
}

#[test]
fn an_entry_uses_what_earlier_ones_defined_and_built_in_a_generated_town() {
    let text = "generate.citizens = 500\ntimeline = [
        { day = 1, content = { park_type.moor.pool = 700, column.rank.on = 'park' } },
        { day = 2, add.park = { name = 'new', type = 'moor', node = 'node#3', columns.rank = 4 } },
        { day = 3, park = 'new', renters = 9 }]";
    let parks = Town::new(text).after(2.0).city.count(Kind::Park);
    let town = Town::new(text).after(3.5);
    assert_eq!(town.city.count(Kind::Park), parks + 1);
    let id = town.script.names().find(|it| it.1 == "new").unwrap().0;
    let park = town.city.park(id.try_into().unwrap()).unwrap();
    assert_eq!((park.pool, park.renters, park.node.unwrap().index()), (700, 9, 3));
    assert_eq!(town.state()["columns"]["rank"]["new"], 4);
}

#[test]
fn an_expectation_can_name_what_the_timeline_defines_and_finds_0_until_then() {
    let text = "timeline = [{ day = 2, content.column.gold = { on = 'city', default = 5 } }]
        expect = [{ day = 1, measure = 'column.gold', under = 1 }, { day = 3, measure = 'column.gold', over = 4 }]";
    let town = Town::new(text).after(1.0);
    let (city, script) = Script::load(&town.script.save(&town.city)).unwrap();
    let town = Town { city, script }.after(2.0);
    assert_eq!(town.script.verdicts().iter().filter(|it| it.is_met()).count(), 2);
    assert!(
        refusal(&text.replace("'column.gold', over", "'column.gild', over"))
            .contains("`gild` is not defined")
    );
}

#[test]
fn a_split_lies_on_the_curve_and_both_halves_keep_their_part_and_their_traffic_through_a_save() {
    let text = bend() + "[[timeline]]\nday = 0\nroad = 'a-b'\nsplit = 0.5\nname = 'c'\n";
    let town = Town::new(&text).after(0.5);
    let (city, script) = Script::load(&town.script.save(&town.city)).unwrap();
    let courses: Vec<_> = city.roads().map(|it| script.course(&city, it).unwrap()).collect();
    assert_eq!(courses[0], [[0.0, 0.0], [200.0, 0.0]]);
    assert_eq!(courses[1], [[200.0, 0.0], [300.0, 0.0], [300.0, 100.0]]);
    assert_eq!(script.name(city.nodes().last().unwrap()), "c");
    // 50 vehicles a day, at 0.01 each.
    let town = Town { city, script }.after(1.5);
    let wear = |road: RoadId| town.city.road(road).unwrap().end_wear;
    assert!(town.city.roads().all(|road| (wear(road) - 1.0).abs() < 1e-3));
}

#[test]
fn a_slip_in_such_an_entry_shows_when_the_scenario_is_read() {
    let slips = [
        ("content.park_type.moor.coverage.range = 1", "lacks the key `pool`"),
        ("content.node = []", "unknown key `node`"),
        ("content.reset = ['nothing']", "is no setting"),
        ("add.park = { type = 'moor' }", "`moor` is not defined"),
        ("add.node = { name = 'a', x = 0, y = 0 }", "used twice"),
        ("add.node = { name = 'c', x = 0, y = 0, residents = 2 }", "from the start"),
        ("add = {}", "changes nothing"),
        ("node = 'a'\nsplit = 0.5", "a node has no `split`"),
        ("road = 'a-b'\nname = 'c'", "goes with a `road` and `split`"),
        ("road = 'a-b'\nsplit = 0.5\nname = 'b'", "used twice"),
        ("road = 'road#1'\nsplit = 0.5", "`road#1` is not defined"),
    ];
    for (keys, cause) in slips {
        let message = refusal(&format!("{}[[timeline]]\nday = 9\n{keys}", bend()));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn what_is_performed_comes_after_the_scenarios_own_entry_and_is_all_or_nothing() {
    let mut town = Town::new(TEMPLATE).after(5.0);
    let before = town.script.save(&town.city);
    let half_good = ["depot = 'yard', crews = 2", "depot = 'yrd', crews = 2"];
    for entries in [
        &half_good[..],
        &["crews = 1 }, { day = 0"],
        &["day = 1"],
        &["depot = 'yard', crews = 2 }] #"],
    ] {
        assert!(town.script.perform(&mut town.city, entries).is_err(), "{entries:?}");
        assert!(town.script.save(&town.city) == before);
    }
    town.script.perform(&mut town.city, &["policy = 'festivals', active = false"]).unwrap();
    let town = town.after(1.0);
    assert!(!town.city.policy(town.city.find("festivals").unwrap()).unwrap().active);
    let words = town.script.timeline().iter().map(|it| (it.to_string(), it.is_performed()));
    assert_eq!(
        Vec::from_iter(words),
        [("Switch festivals on".into(), false), ("Switch festivals off".into(), true)]
    );
}

#[test]
fn an_edit_is_the_keys_that_differ_and_what_it_has_lost_goes_back_to_its_default() {
    let texts = [
        "park_type.garden = { pool = 10, decay = 3, coverage = { range = 5, capacity = 7, magnitude = 1 } }",
        "park_type.garden = { pool = 20 }\n[matching]",
        "park_type.garden = { pool = 20, coverage = { range = 6, capacity = 9, magnitude = 1 } }",
    ];
    let mut town = Town::new(texts[0]);
    assert!(town.edit(texts[0], &format!("# a note\n{}", texts[0])).is_empty());
    for [before, after] in [[0, 1], [1, 2], [2, 1], [1, 0]].map(|it| it.map(|place| texts[place])) {
        town.edit(before, after);
        let fresh = Town::new(after);
        assert_eq!(
            (town.garden(), town.city.settings()),
            (fresh.garden(), fresh.city.settings()),
            "{after}"
        );
    }
    let larger = texts[0].replace("pool = 10", "pool = 30");
    assert_eq!(
        town.edit(texts[0], &larger),
        ["content = { park_type = { garden = { pool = 30 } } }"]
    );

    let [before, after] =
        [&larger, "\npark_type.garden = {}"].map(|it| Scenario::parse(it).unwrap());
    let errors = town.script.perform_edit(&mut town.city, &before, &after).unwrap_err();
    assert_eq!(errors.iter().next().unwrap().position().map(|it| it.0), Some(2));
}

#[test]
fn the_text_of_any_history_ends_on_its_hash() {
    let inline = "timeline = [\n { day = 1, policy = 'festivals', active = true }, # on\n]\n";
    let bare = TEMPLATE.replace("[[timeline]]\nday = 5\npolicy = \"festivals\"\nactive = true", "");
    let generated = format!("{bare}\n[generate]\ncitizens = 300\n[district.north]\n[lives]");
    let texts = [TEMPLATE.replace("day = 5", "day = 1"), format!("{inline}{bare}"), generated];
    for seed in 0..12 {
        let (dice, mut rolls) = (Dice::new(seed, 0, 0), 0..);
        let mut roll = |sides: u32| dice.roll(rolls.next().unwrap()) % sides;
        let mut text = texts[seed as usize % 3].clone();
        let mut town = Town::new(&text);
        for _ in 0..12 {
            let [node, road] = [Kind::Node, Kind::Road]
                .map(|kind| format!("{kind}#{}", roll(town.city.count(kind))));
            let entries = [
                format!("policy = 'festivals', active = {}", roll(2) == 0),
                format!("policy = 'festivals', district = 'default', slider = {}", roll(40)),
                format!("depot = 'depot#0', crews = {}", roll(4)),
                format!("road = '{road}', status = '{}'", ["live", "destroyed"][roll(2) as usize]),
                format!("road = '{road}', split = 0.{}", 1 + roll(9)),
                format!("add.park = {{ type = 'garden', node = '{node}' }}"),
                format!("add.depot = {{ node = '{node}' }}"),
            ];
            if let Some(entry) = entries.get(roll(8) as usize) {
                town.script.perform(&mut town.city, &[entry]).unwrap();
            } else {
                let edited =
                    text.replace("pool = ", &format!("pool = {} # was ", 1000 + roll(9000)));
                town.edit(&std::mem::replace(&mut text, edited), &text);
            }
            let to_midnight = TICKS_PER_DAY - town.city.tick() % TICKS_PER_DAY;
            town.script.advance(
                &mut town.city,
                [0, 1 + u64::from(roll(9000)), to_midnight][roll(3) as usize],
            );
            if roll(4) == 0 {
                (town.city, town.script) = Script::load(&town.script.save(&town.city)).unwrap();
            }
        }
        town.script.advance(&mut town.city, 1);
        let mut again = Town::new(&town.script.effective_text());
        again.script.advance(&mut again.city, town.city.tick());
        assert_eq!(again.city.hash(), town.city.hash(), "seed {seed}");
        assert_eq!(again.script.measure(&again.city), town.script.measure(&town.city));
    }
}

#[test]
fn long_lists_of_streets_read_as_short_ones_do() {
    let node = |n| {
        format!(
            "[[node]] # {}\nname = 'n{n}'\nx = {n}\ny = 0\n[node.columns]\nrank = 1\n",
            "-".repeat(300)
        )
    };
    let nodes: String = (0..2000).map(node).collect();
    let (head, tail) =
        ("title = '''\n[[node]]\n'''\ncolumn.rank.on = 'node'\n", "[[depot]]\nnode = 'n1999'");
    let text = format!("{head}{nodes}{tail}");
    assert_eq!(without_streets(&text), (format!("{head}{tail}"), nodes));
    // With an override the text is parsed whole.
    assert_eq!(Town::new(&text).city.hash(), Town::with(&text, &["seed=0"]).city.hash());
    for (good, bad) in [
        ("x = 1500\n", "x = 'far'\n"),
        ("x = 1500\n", "x = = 1\n"),
        ("'n1500'", "'n3'"),
        ("node = 'n1999'", "node = 'n'"),
    ] {
        let text = text.replace(good, bad);
        let whole = Scenario::parse_with(&text, &["seed=0".into()]).and_then(|it| it.start());
        assert_eq!(refusal(&text), whole.unwrap_err().to_string());
    }
}
