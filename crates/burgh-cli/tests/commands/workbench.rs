//! Expectations, series, reports, comparisons and sweeps.

use crate::Desk;

#[test]
fn a_missed_expectation_exits_with_1_and_says_which() {
    let desk = Desk::new();
    assert!(desk.run("run town.toml").stderr.contains("expectation met"));
    let run = desk.run("run town.toml --set depot.yard.crews=0 --json");
    assert_eq!(run.status, 1);
    assert!(
        run.stderr.contains("missed: by day 30, mean_wear is under 2: it was 10 on day 30"),
        "{}",
        run.stderr
    );
    assert!(desk.run("run town.toml --days 3").stderr.contains("not checked"));
}

/// One road that nobody repairs, whose wear is known: half a point a day.
const LONE_ROAD: &str = "[lane_type.a]\n[[road]]\nlanes = [{ type = 'a' }]\n";

#[test]
fn the_csv_has_a_row_a_day() {
    let desk = Desk::new();
    desk.write("road.toml", LONE_ROAD);
    desk.ok("run road.toml --days 2 --csv days.csv");
    let header = "day,mean_wear,max_wear,park_upkeep,coverage,open_requests,waiting_days,upkeep_cost,support_paid,seekers,couples,\
        wear_by_length,peak_wear,unreachable,crew_km,building_upkeep,upkeep_denied,support_denied,\
        citizens,births,deaths,arrivals,departures,mean_age";
    assert_eq!(
        desk.text("days.csv"),
        format!(
            "{header}\n1,0.5,0.5,0,0,0,0,0,0,0,0,0,0.5,0,0,0,0,0,0,0,0,0,0,0\n2,1,1,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0\n"
        )
    );
}

#[test]
fn compare_and_sweep_give_differences_means_and_spreads() {
    let desk = Desk::new();
    desk.write("road.toml", LONE_ROAD);
    let compared =
        desk.json("compare road.toml road.toml --set-b lane_type.a.time_factor=2 --days 3 --json");
    let more = &compared["difference"];
    assert_eq!(
        (&more["last_day"]["mean_wear"], &more["mean"]["mean_wear"]),
        (&4.5.into(), &3.0.into())
    );

    let swept = desk.json("sweep road.toml --set lane_type.a.time_factor=0..1:0.5 --days 2 --json");
    let wear = swept["points"]
        .as_array()
        .unwrap()
        .iter()
        .map(|point| point["measures"]["mean_wear"]["mean"].as_f64().unwrap());
    assert_eq!(wear.collect::<Vec<_>>(), [0.0, 1.0, 2.0]);

    desk.write("people.toml", "[generate]\ncitizens = 500");
    let seekers = [0, 1].map(|seed| {
        desk.json(&format!("run people.toml --seed {seed} --days 1 --json"))["seekers"]
            .as_array()
            .unwrap()
            .len() as f64
    });
    let swept = desk.json("sweep people.toml --set generate.crews=1..1 --seeds 2 --days 1 --json");
    let spread = &swept["points"][0]["measures"]["seekers"];
    assert!(seekers[0] != seekers[1] && spread["mean"] == (seekers[0] + seekers[1]) / 2.0);
    assert!(
        (spread["sd"].as_f64().unwrap() - (seekers[0] - seekers[1]).abs() / 2_f64.sqrt()).abs()
            < 1e-6
    );
}

#[test]
fn names_stay_text_in_pages_and_csv() {
    let desk = Desk::new();
    let hostile = "=SUM(A1) <script>'公園'</script>";
    let text = ["My town", "green", "high street", "attractiveness", "town museum"].iter();
    desk.write(
        "odd.toml",
        text.fold(burgh_scenario::TEMPLATE.into(), |text: String, name| {
            text.replace(&format!("\"{name}\""), &format!("\"{hostile}\""))
        }),
    );
    for command in
        ["run odd.toml", "compare odd.toml town.toml", "sweep odd.toml --set depot.0.crews=1..2"]
    {
        desk.ok(&format!("{command} --days 2 --report page.html --csv out.csv"));
        let (page, csv) = (desk.text("page.html"), desk.text("out.csv"));
        assert!(page.contains("&lt;script&gt;'公園'") && !page.contains("<script"), "{command}");
        assert!(
            page.matches("<svg").count() >= 5 && !page.contains("src=") && !page.contains("href=")
        );
        assert!(
            csv.lines().flat_map(|line| line.split(',')).all(|cell| !cell.starts_with('=')),
            "{csv}"
        );
        assert_eq!(csv.contains("'=SUM(A1)"), command.starts_with("compare"));
    }
}

#[test]
fn the_schema_describes_the_keys() {
    let schema = Desk::new().json("schema");
    let road = &schema["properties"]["road"]["items"];
    assert_eq!(
        (&road["required"][0], &road["additionalProperties"]),
        (&"lanes".into(), &false.into())
    );
    assert_eq!(schema["properties"]["crews"]["properties"]["speed"]["default"], 96.0);
}

#[test]
fn a_sweep_runs_each_value_for_its_own_days() {
    let desk = Desk::new();
    desk.write("road.toml", LONE_ROAD);
    let swept = desk.json("sweep road.toml --set days=1..3 --json");
    let wear =
        [0, 1, 2].map(|place| swept["points"][place]["measures"]["mean_wear"]["mean"].clone());
    assert_eq!(wear, [0.5, 1.0, 1.5]);
    let said = desk.ok("sweep road.toml --set days=1..3 --last 9");
    assert!(said.contains("over the last 3 days of 1 to 3 days"), "{said}");
}

#[test]
fn an_expectation_that_was_not_checked_is_not_passed_in_any_output() {
    let desk = Desk::new();
    desk.write(
        "road.toml",
        format!("{LONE_ROAD}[[expect]]\nday = 2\nmeasure = 'max_wear'\nunder = 1.5"),
    );
    let line = "sweep road.toml --set lane_type.a.time_factor=0.5..1:0.5 --seeds 2";
    let passed = |days: u32| {
        let swept = desk.json(&format!("{line} --days {days} --json"));
        [0, 1].map(|place| swept["points"][place]["seeds_passed"].clone())
    };
    assert_eq!(passed(2), [2, 0]);
    assert_eq!(passed(1), [0, 0]);
    assert!(desk.ok(line).contains("0 of 2"));
    for command in ["run road.toml", "compare road.toml road.toml", line] {
        let run = desk.run(&format!("{command} --days 1 --csv out.csv --report page.html"));
        let json = desk.ok(&format!("{command} --days 1 --json"));
        let csv = (!command.starts_with("run")).then(|| desk.text("out.csv"));
        for said in [run.stdout + &run.stderr, json, desk.text("page.html")].iter().chain(&csv) {
            assert!(said.contains("not checked") && !said.contains("2 of 2"), "{command}\n{said}");
        }
    }

    for command in [line, "compare road.toml road.toml --set-b lane_type.a.time_factor=1"] {
        let flags = ["", "--fail-on-miss", "--fail-on-miss --days 1"];
        assert_eq!(flags.map(|flags| desk.run(&format!("{command} {flags}")).status), [0, 1, 0]);
    }
}

#[test]
fn a_sweep_says_which_measures_the_value_leaves_alone() {
    let desk = Desk::new();
    desk.write("road.toml", LONE_ROAD);
    let said = desk.ok("sweep road.toml --set parks.first_step=1..2 --days 1");
    assert!(
        said.ends_with("The same for every value: mean_wear 0.5, max_wear 0.5, peak_wear 0.5\n"),
        "{said}"
    );
}

#[test]
fn a_report_names_its_overrides() {
    let desk = Desk::new();
    for command in
        ["run town.toml", "compare town.toml town.toml", "sweep town.toml --set seed=1..2"]
    {
        desk.ok(&format!("{command} --set title=<b> --days 1 --report page.html"));
        assert!(desk.text("page.html").contains("<code>title=&lt;b&gt;</code>"), "{command}");
    }
}

#[test]
fn a_name_cannot_reverse_the_figures_after_it() {
    let desk = Desk::new();
    desk.write("odd.toml", burgh_scenario::TEMPLATE.replace("town museum", "museum\u{202e}"));
    desk.ok("run odd.toml --days 1 --report page.html");
    for said in [desk.text("page.html"), desk.ok("explain odd.toml attractiveness")] {
        assert!(said.contains("museum\u{fffd}, efficiency 0.9"), "{said}");
    }
}

#[test]
fn a_series_has_only_whole_days() {
    let desk = Desk::new();
    // Two idle crews, at 100 a day each.
    desk.write(
        "idle.toml",
        "crews = {}\nnode = [{ name = 'a', x = 0, y = 0 }]\ndepot = [{ node = 'a', crews = 2 }]",
    );
    desk.ok("run idle.toml --ticks 65536 --save ours");
    desk.write("hosts", burgh::City::load(&desk.bytes("ours")).unwrap().save());
    let costs = |save: &str| {
        desk.ok(&format!("run {save} --days 3 --csv days.csv"));
        let csv = desk.text("days.csv");
        let rows = csv.lines().skip(1).map(|row| row.split(',').collect::<Vec<_>>());
        rows.map(|row| format!("{}: {}", row[0], row[7])).collect::<Vec<_>>()
    };
    assert_eq!(costs("ours"), ["1: 200", "2: 200", "3: 200"]);
    assert_eq!(costs("hosts"), ["2: 200", "3: 200"]);
    assert!(desk.ok("run ours --ticks 9").contains("So far today"));
    assert_eq!(
        desk.json("compare ours hosts --days 3 --json")["difference"]["mean"]["upkeep_cost"],
        0.0
    );
}

#[test]
fn a_report_says_what_was_run_and_draws_no_flat_zero() {
    let desk = Desk::new();
    desk.ok("sweep town.toml --set crews.speed=50..100:50 --seeds 1 --days 2 --report page.html");
    let page = desk.text("page.html");
    let parts = [
        "crews.speed: The kilometres that a crew drives",
        "Each run has 1 crew",
        "of 2 days",
        "A seed has passed if by day 30, mean_wear is under 2",
    ];
    parts.iter().for_each(|part| assert!(page.contains(part), "{part}"));

    desk.write("road.toml", LONE_ROAD);
    desk.ok("run road.toml --days 1 --report page.html");
    let page = desk.text("page.html");
    assert!(page.contains("<strong>Mean wear") && !page.contains("<strong>Seekers"));
}

#[test]
fn a_long_axis_label_has_room_for_all_its_digits() {
    let desk = Desk::new();
    let poor = "household = [{ members = [{ age = 'adult', sex = 'male' }] }]";
    desk.write("dear.toml", format!("wealth_support.minimum = 2_000_000_000\n{poor}"));
    desk.ok("run dear.toml --days 2 --report page.html");
    let page = desk.text("page.html");
    let (before, _) = page.split_once("\n2,000,000,000\n</text>").unwrap();
    let (_, label) = before.rsplit_once("<text x=\"").unwrap();
    // It is set to end at x, in letters of under 8 pixels.
    let x: usize = label.split('"').next().unwrap().parse().unwrap();
    assert!(x >= 8 * "2,000,000,000".len(), "{x}");
}

#[test]
fn check_and_reports_tell_of_reach_fleets_and_driving() {
    let desk = Desk::new();
    let checked = desk.run("check town.toml --set road.1.one_way=true");
    assert!(checked.stdout.contains("roads: at least 1 crew"), "{}", checked.stdout);
    assert_eq!(checked.stderr, "warning: no depot can reach 1 road and get back: `hill road`\n");

    for (speed, is_slow) in [(1, true), (96, false)] {
        let said = desk
            .ok(&format!("run town.toml --days 9 --set crews.speed={speed} --report page.html"));
        assert_eq!(
            [said, desk.text("page.html")].map(|it| it.contains("goes to driving")),
            [is_slow; 2]
        );
    }
}

#[test]
fn a_report_begins_with_what_passed_and_says_whose_overrides_they_are() {
    let desk = Desk::new();
    desk.ok("sweep town.toml --set crews.speed=50..100:50 --seeds 1 --days 2 --report page.html");
    assert!(desk.text("page.html").contains("<th>crews.speed</th><th>passed</th>"));

    desk.ok("compare town.toml town.toml --set-b depot.yard.crews=0 --report page.html");
    let page = desk.text("page.html");
    let top = &page[..page.find("<table").unwrap()];
    let parts = ["A: expectations met", "B: expectations missed", "B is run with <code>depot.yard"];
    parts.iter().for_each(|part| assert!(top.contains(part), "{part}"));
    assert!(!top.contains("A is run with"));
}

#[test]
fn a_series_that_the_timeline_defines_is_0_until_then() {
    let desk = Desk::new();
    let text = "column.z = { on = 'city', default = 7 }
        timeline = [{ day = 1, content.column.a = { on = 'city', default = 3 } }]";
    desk.write("later.toml", text);
    desk.ok("run later.toml --days 2 --csv days.csv");
    let table = desk.text("days.csv");
    let ends = table.lines().zip([",column.z,column.a", ",7,0", ",7,3"]);
    assert_eq!(ends.filter(|(line, end)| line.ends_with(end)).count(), 3, "{table}");
}
