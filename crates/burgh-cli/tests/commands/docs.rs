//! The docs and their example scenarios say what the command does.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Desk;

const REWRITE: &str = "BURGH_UPDATE_DOCS";
const GAP: &str = "…";

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path())
}

/// A folder with only the examples, where they are in a checkout.
fn checkout() -> Desk {
    let desk = Desk(tempfile::tempdir().unwrap());
    for folder in ["docs/scenarios", "docs/guides"] {
        let copy = desk.0.path().join(folder);
        fs::create_dir_all(&copy).unwrap();
        for path in files_in(folder) {
            fs::copy(&path, copy.join(path.file_name().unwrap())).unwrap();
        }
    }
    desk
}

/// What a line prints, stdout first, and whether it is refused. It may have `'quotes'` and `> FILE`.
fn type_in(desk: &Desk, line: &str) -> (String, bool) {
    let words = line.split('\'').enumerate().flat_map(|(place, part)| match place % 2 {
        0 => part.split_whitespace().collect(),
        _ => vec![part],
    });
    match &words.collect::<Vec<_>>()[..] {
        ["cat", file] => (desk.text(file), false),
        ["burgh", args @ .., ">", file] => {
            let run = desk.run_with(args);
            desk.write(file, run.stdout);
            (run.stderr, run.status == 2)
        }
        ["burgh", args @ ..] => {
            let run = desk.run_with(args);
            (run.stdout + &run.stderr, run.status == 2)
        }
        _ => panic!("the docs can show only `burgh` and `cat`, not `{line}`"),
    }
}

/// The `shown` lines as they should be. Each stretch between gaps is laid over the printed lines
/// that are most like it, and a line that is no part of its printed one is replaced.
fn mended<'a>(shown: &[&'a str], printed: &'a str) -> Vec<&'a str> {
    let printed: Vec<_> = printed.lines().collect();
    let (mut rest, mut stretches) = (&printed[..], Vec::new());
    let fits = |shown: &str, printed: &str| match shown.trim() {
        "" => printed.trim().is_empty(),
        shown => printed.contains(shown),
    };
    for stretch in shown.split(|line| line.trim() == GAP) {
        let unlikeness = |&start: &usize| -> usize {
            let pairs = stretch.iter().zip(&rest[start..]).filter(|(a, b)| !fits(a, b));
            pairs.map(|(shown, printed)| strsim::levenshtein(shown, printed)).sum()
        };
        let start = (0..=rest.len().saturating_sub(stretch.len())).min_by_key(unlikeness).unwrap();
        let pairs = stretch.iter().zip(&rest[start..]);
        let lines: Vec<_> = pairs.map(|(&a, &b)| if fits(a, b) { a } else { b }).collect();
        rest = &rest[start + lines.len()..];
        stretches.push(lines);
    }
    stretches.join(&GAP)
}

#[test]
fn stale_lines_are_replaced_by_those_in_their_place() {
    let printed = "Title\n\n1  0.25\n2  0.75\nState hash 9f\nmet: it was 3";
    let shown = ["1  0.75", "2  0.50", GAP, "met: it was 2"];
    assert_eq!(mended(&shown, printed), ["1  0.25", "2  0.75", GAP, "met: it was 3"]);
    assert_eq!(mended(&[GAP, "State hash", GAP], printed), [GAP, "State hash", GAP]);
    assert_eq!(mended(&["gone"], ""), [""; 0]);
}

/// Runs the commands of each page's `console` blocks in order, and checks that the lines shown under
/// them are printed. A line of `…` stands for lines that are left out.
#[test]
fn the_docs_show_what_the_commands_print() {
    let (mut commands, mut stale) = (0, String::new());
    let pages = files_in("docs").chain(files_in("docs/guides"));
    let pages = pages.filter(|path| path.extension().is_some_and(|it| it == "md"));
    for page in pages.chain([root().join("README.md")]) {
        let (desk, text) = (checkout(), fs::read_to_string(&page).unwrap());
        let name = page.file_name().unwrap().display();
        for rest in text.split("```toml scenario\n").skip(1) {
            desk.write("example.toml", rest.split("```").next().unwrap());
            assert_eq!(desk.run("check example.toml").stderr, "", "{name}");
        }

        let (mut lines, mut rewritten) = (text.lines().peekable(), Vec::new());
        let mut in_console = false;
        while let Some(line) = lines.next() {
            rewritten.push(line.to_owned());
            if line.starts_with("```") {
                in_console = line == "```console";
            }
            let Some(command) = line.strip_prefix("$ ").filter(|_| in_console) else { continue };
            let is_output = |line: &&str| !line.starts_with("$ ") && !line.starts_with("```");
            let shown: Vec<_> = std::iter::from_fn(|| lines.next_if(is_output)).collect();
            let (printed, is_refused) = type_in(&desk, command);
            let shows_error = shown.first().is_some_and(|line| line.starts_with("error"));
            assert_eq!(is_refused, shows_error, "{name}: {command}\n{printed}");
            let right = mended(&shown, &printed);
            if right != shown {
                let [shown, right] = [&shown, &right].map(|lines| lines.join("\n"));
                stale +=
                    &format!("{name}: `{command}` is shown with\n{shown}\nbut prints\n{right}\n\n");
            }
            rewritten.extend(right.into_iter().map(String::from));
            commands += 1;
        }
        if std::env::var_os(REWRITE).is_some() && text.lines().ne(&rewritten) {
            fs::write(&page, rewritten.join("\n") + "\n").unwrap();
        }
    }
    assert!(
        stale.is_empty() || std::env::var_os(REWRITE).is_some(),
        "{stale}To rewrite the pages, run `{REWRITE}=1 cargo test -p burgh-cli docs`. Then check \
         that the text around each block still holds."
    );
    assert!(commands > 10);
}

/// The answers that `docs/workbench.md` gives.
#[test]
fn each_example_answers_its_question() {
    let desk = checkout();
    for path in files_in("docs/scenarios") {
        let name = path.file_name().unwrap().display();
        let run = desk.run(&format!("run docs/scenarios/{name} --json"));
        assert!(run.status == 0 && run.stderr.contains("expectation met"), "{}", run.stderr);
        assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    }
    let compare = |name: &str, a: &str, b: &str| {
        let file = format!("docs/scenarios/{name}.toml");
        desk.json(&format!("compare {file} {file} --set {a} --set-b {b} --json"))
    };
    let more = |sides: &serde_json::Value, period: &str, measure: &str| {
        sides["difference"][period][measure].as_f64().unwrap()
    };

    let crews = compare("crews", "generate.crews=3", "generate.crews=2");
    assert!(crews["a"]["missed"] == 0 && crews["b"]["missed"] != 0);

    // A crew costs 100 a day, and the same work is done in the end.
    let bridge = compare("bridge", "depot.east.crews=1", "depot.east.crews=0");
    assert!(bridge["a"]["missed"] == 0 && bridge["b"]["missed"] == 1);
    assert!((-110.0..-90.0).contains(&more(&bridge, "mean", "upkeep_cost")));

    let slider = |value: u32| format!("policy.festivals.slider.value={value}");
    let gain = |value| more(&compare("festivals", &slider(0), &slider(value)), "mean", "coverage");
    assert!(gain(1) > 0.0 && gain(6) < 0.0);

    let generations = compare("generations", "lives.fertility=2.05", "lives.fertility=1.5");
    assert!((1600.0..2400.0).contains(&generations["b"]["last_day"]["citizens"].as_f64().unwrap()));

    let stations = compare("stations", "depot.second.node=ford", "depot.second.node=bridge");
    let p90 = |side: &str| stations[side]["last_day"]["p90.fire"].as_f64().unwrap();
    assert!(p90("a") < 3.0 && (4.5..5.0).contains(&p90("b")));

    let valley = compare("valley", "road.3.status=live", "road.3.status=destroyed");
    assert!(
        valley["a"]["mean"]["missed.fire"] == 0.0 && more(&valley, "mean", "missed.fire") > 0.0
    );

    // Of 1,750 people, 700 live above the hill main.
    let water = compare("water", "road.13.status=preview", "road.13.status=live");
    assert_eq!(more(&water, "last_day", "coverage.water"), 0.4);

    assert!(desk.ok("explain docs/scenarios/schools.toml building#1").contains("its load is 643"));
    assert!(desk.ok("explain docs/scenarios/smoke.toml node#3").contains("-45% from rule smoke"));

    let support = compare("support", "wealth_support.minimum=1000", "wealth_support.minimum=2000");
    assert!(more(&support, "last_day", "support_paid") > 0.0);
}
