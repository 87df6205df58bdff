//! The `burgh` command, run as a user would.

mod docs;
mod game_state;
#[cfg(target_os = "linux")]
mod outputs;
mod saves;
mod workbench;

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

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_burgh"));
        command.args(line.split_whitespace()).current_dir(&self.0);
        command
    }

    fn run_with(&self, args: &[&str]) -> Run {
        let output = self.command("").args(args).output().unwrap();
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
fn import_writes_a_scenario_whose_reports_credit_the_map() {
    let desk = Desk::new();
    let map = "<osm><node id='1' lat='0' lon='0'/><node id='2' lat='0' lon='0.01'/>\
        <way id='1'><nd ref='1'/><nd ref='2'/><tag k='highway' v='road'/></way></osm>";
    desk.write("hamlet.osm", map);
    let said = desk.ok("import hamlet.osm --out hamlet.toml --citizens 12 --depots 2 --crews 3");
    for part in ["12 citizens", "6 crews in 2 depots", "Assumed: "] {
        assert!(said.contains(part), "{said}");
    }
    for command in
        ["run hamlet.toml", "compare town.toml hamlet.toml", "sweep hamlet.toml --set seed=1..1"]
    {
        desk.ok(&format!("{command} --days 1 --report page.html"));
        assert!(desk.text("page.html").contains("© OpenStreetMap contributors"), "{command}");
    }
    assert!(desk.ok("import hamlet.osm").contains("title = \"hamlet\""));

    let before = desk.text("hamlet.toml");
    desk.write("cut.osm", &map[..100]);
    std::fs::File::create(desk.0.path().join("huge.osm")).unwrap().set_len(2 << 30).unwrap();
    desk.refuses("import cut.osm --out hamlet.toml", "truncated");
    desk.refuses("import town.toml --out hamlet.toml", "not an OpenStreetMap file");
    desk.refuses("import huge.osm --out hamlet.toml", "limit of 1024 MiB");
    desk.refuses("import hamlet.osm --out hamlet.osm", "also reads or writes");
    desk.refuses("run hamlet.osm", "`burgh import`");
    assert_eq!(desk.text("hamlet.toml"), before);
}

#[test]
fn a_report_draws_curves_and_the_doors_that_lack_a_service() {
    let desk = Desk::new();
    desk.write(
        "bend.toml",
        "service.education = {}
        building_type.school.coverage = [{ service = 'education', range = 500, magnitude = 1 }]
        lane_type.tar = {}
        node = [{ name = 'a', x = 0, y = 0, residents = 10 }, { name = 'b', x = 1000, y = 0, residents = 30 }]
        road = [{ from = 'a', to = 'b', length = 1200, shape = [[500, 250]], lanes = [{ type = 'tar' }] }]
        building = [{ type = 'school', node = 'a' }]",
    );
    desk.ok("run bend.toml --days 1 --report page.html");
    // The drawing is 1,000 wide, and has north at the top.
    for part in ["M0 250L500 0L1000 250", "Who has education", "30 of 40 (75%)"] {
        assert!(desk.text("page.html").contains(part), "{part}");
    }
}
