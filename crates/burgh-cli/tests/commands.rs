//! The `burgh` command, run as a user would.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// A folder to work in, with the template as `town.toml`.
struct Desk(tempfile::TempDir);

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.ok("new town.toml");
        desk
    }

    fn run_with(&self, args: &[&str]) -> Run {
        let output = Command::new(env!("CARGO_BIN_EXE_burgh"))
            .args(args)
            .current_dir(&self.0)
            .output()
            .unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().unwrap(), stdout, stderr }
    }

    fn run(&self, line: &str) -> Run {
        self.run_with(&line.split_whitespace().collect::<Vec<_>>())
    }

    #[track_caller]
    fn ok(&self, line: &str) -> String {
        let run = self.run(line);
        assert_eq!(run.status, 0, "burgh {line}\n{}", run.stderr);
        run.stdout
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(line)).unwrap()
    }

    #[track_caller]
    fn refuses(&self, line: &str, cause: &str) {
        let run = self.run(line);
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "burgh {line}");
        assert!(run.stderr.contains(cause), "burgh {line}\n{}", run.stderr);
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }
}

#[test]
fn with_no_command_it_reports_on_the_demo_town() {
    let report = Desk::new().ok("");
    for part in
        ["Roads", "Parks", "Requests", "paid in support", "looking for a partner", "Modifiers"]
    {
        assert!(report.contains(part), "{part}\n{report}");
    }
}

#[test]
fn bad_input_exits_with_2_and_names_the_cause() {
    let desk = Desk::new();
    desk.write("typo.toml", "seed = 1\n[[raod]]\n");
    desk.write("latin.toml", b"seed = 1\ntitle = 'K\xf6ln'");
    desk.ok("run town.toml --days 1 --save day1.burgh");
    desk.write("cut.burgh", &desk.bytes("day1.burgh")[..100]);
    desk.refuses("check typo.toml", "typo.toml:2:3");
    desk.refuses("run typo.toml --json", "did you mean `road`?");
    desk.refuses("run latin.toml", "line 2 is not UTF-8");
    desk.refuses("run missing.toml", "cannot read missing.toml");
    desk.refuses("run cut.burgh", "truncated");
    desk.refuses("run day1.burgh --set seed=1", "is a save");
    desk.refuses("run town.toml --days 100001", "100001");
    desk.refuses("run town.toml --save nowhere/x.burgh", "cannot write nowhere/x.burgh");
    desk.refuses("run town.toml --save town.toml", "also reads or writes");
    desk.refuses("new town.toml", "cannot create town.toml");
    desk.refuses("explain town.toml gren", "did you mean `green`?");
    desk.refuses("sweep town.toml --set seed=1", "exactly one");
    desk.refuses("sweep town.toml --set partner_search.rate=0..2", "must be from 0 to 1");
    assert_eq!(desk.text("town.toml"), burgh_scenario::TEMPLATE);
}

#[test]
fn a_scenario_from_powershell_reads_the_same() {
    let desk = Desk::new();
    let units = "\u{feff}".encode_utf16().chain(burgh_scenario::TEMPLATE.encode_utf16());
    desk.write("wide.toml", units.flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(desk.ok("run wide.toml --days 1 --json"), desk.ok("run town.toml --days 1 --json"));
}

#[test]
fn going_on_from_a_save_gives_the_json_of_an_unbroken_run() {
    let desk = Desk::new();
    desk.ok("run town.toml --set road.0.traffic=70 --ticks 300000 --save town.burgh");
    desk.ok("run town.burgh --ticks 224288 --save town.burgh");
    assert_eq!(
        desk.ok("run town.burgh --days 5 --json"),
        desk.ok("run town.toml --set road.0.traffic=70 --days 7 --json")
    );
}

#[test]
fn diff_names_the_thing_the_field_and_both_values() {
    let desk = Desk::new();
    desk.ok("run town.toml --days 0 --save a.burgh");
    desk.ok("run town.toml --days 0 --save b.burgh --set road.1.lanes.0.wear=2.25");
    let run = desk.run("diff a.burgh b.burgh");
    let words: Vec<_> = run.stdout.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!(
        (run.status, words.join(" ")),
        (1, "hill road (road#1) lanes[0].wear 3.5 2.25".into())
    );
    assert!(desk.ok("diff a.burgh a.burgh").contains("the same"));
}

#[test]
fn a_recorded_run_replays_to_its_hash() {
    let desk = Desk::new();
    let state = desk.json("run town.toml --days 6 --record run.replay --json");
    assert!(desk.ok("replay run.replay").contains(state["hash"].as_str().unwrap()));
    desk.refuses("replay town.toml", "not a Burgh file");
}

#[test]
fn explain_answers_for_each_kind_of_thing() {
    let desk = Desk::new();
    let cases = [
        ("attractiveness", "+9 from building town museum, efficiency 0.9"),
        ("green", "magnitude × 1.2, range × 1.1"),
        ("high street", "makes it ask for work in"),
        ("station flat", "for 300 m of its range of 660 m"),
        ("citizen#1", "they are too young"),
    ];
    for (name, answer) in cases {
        let said = desk.run_with(&["explain", "town.toml", name]).stdout;
        assert!(said.contains(answer), "{said}");
    }
    let said =
        desk.run_with(&["explain", "town.toml", "hill road", "--set", "depot.yard.crews=0"]).stdout;
    assert!(said.contains("no depot on the network has crews"), "{said}");
}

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
    let header = "day,mean_wear,max_wear,park_upkeep,coverage,open_requests,waiting_days,upkeep_cost,support_paid,seekers,couples";
    assert_eq!(
        desk.text("days.csv"),
        format!("{header}\n1,0.5,0.5,0,0,0,0,0,0,0,0\n2,1,1,0,0,0,0,0,0,0,0\n")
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
            page.matches("<svg").count() >= 10 && !page.contains("src=") && !page.contains("href=")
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

/// Runs each `burgh` line of the docs' `console` blocks in order, and checks that the lines shown
/// under it are printed. A line of `…` stands for lines that are left out.
#[test]
fn the_docs_show_what_the_commands_print() {
    let (root, mut commands) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."), 0);
    let pages = std::fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    for page in pages.filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
        let desk = Desk(tempfile::tempdir().unwrap());
        std::fs::create_dir_all(desk.0.path().join("docs/scenarios")).unwrap();
        for entry in std::fs::read_dir(root.join("docs/scenarios")).unwrap().map(Result::unwrap) {
            std::fs::copy(
                entry.path(),
                desk.0.path().join("docs/scenarios").join(entry.file_name()),
            )
            .unwrap();
        }
        let text = std::fs::read_to_string(&page).unwrap();
        let blocks = |language: &'static str| {
            text.split(language).skip(1).map(|rest| rest.split("```").next().unwrap())
        };
        for scenario in blocks("```toml scenario\n") {
            desk.write("example.toml", scenario);
            assert_eq!(desk.run("check example.toml").stderr, "", "{}", page.display());
        }
        for session in blocks("```console\n").flat_map(|block| block.split("$ burgh").skip(1)) {
            let (line, shown) = session.split_once('\n').unwrap();
            let run = desk.run(line);
            let printed = run.stdout + &run.stderr;
            assert_eq!(run.status == 2, shown.starts_with("error"), "burgh{line}\n{printed}");
            for shown in shown.lines().map(str::trim).filter(|&shown| shown != "…") {
                assert!(
                    printed.contains(shown),
                    "{}: burgh{line} does not print\n{shown}\n{printed}",
                    page.display()
                );
            }
            commands += 1;
        }
    }
    assert!(commands > 10);
}
