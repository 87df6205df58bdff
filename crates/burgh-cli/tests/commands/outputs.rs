//! Outputs as a Unix shell sets them up, and outputs that fail.

use std::fs::{self, File};
use std::process::Stdio;

use crate::Desk;

#[test]
fn dev_stdout_adds_to_the_file_that_the_shell_opened() {
    let desk = Desk::new();
    desk.write("log", "earlier\n");
    let log = File::options().append(true).open(desk.0.path().join("log")).unwrap();
    let mut command = desk.command("run town.toml --days 1 --csv /dev/stdout");
    assert!(command.stdout(log).stderr(Stdio::null()).status().unwrap().success());
    let log = desk.text("log");
    assert!(log.starts_with("earlier\nday,mean_wear") && log.contains("\nMy town\n"), "{log}");
}

#[test]
fn a_link_is_written_through_even_if_it_leads_to_no_file_yet() {
    let desk = Desk::new();
    let link = |target, name| std::os::unix::fs::symlink(target, desk.0.path().join(name)).unwrap();
    fs::create_dir(desk.0.path().join("runs")).unwrap();
    link("runs/latest", "days.csv");
    link("first.csv", "runs/latest");
    link("circle", "circle");
    desk.ok("run town.toml --days 1 --csv days.csv");
    assert!(
        desk.text("runs/first.csv").starts_with("day,")
            && desk.0.path().join("days.csv").is_symlink()
    );
    desk.refuses("run town.toml --csv days.csv --save runs/first.csv", "also reads or writes");
    desk.refuses("run town.toml --csv circle", "circle");
}

#[test]
fn a_full_stderr_changes_no_exit_status() {
    let desk = Desk::new();
    for (line, status) in [("run town.toml --days 1", 0), ("run missing.toml", 2)] {
        let full = File::options().write(true).open("/dev/full").unwrap();
        assert_eq!(desk.command(line).stderr(full).output().unwrap().status.code(), Some(status));
    }
}

#[test]
fn one_output_that_fails_loses_no_other() {
    let desk = Desk::new();
    let run = desk.run(
        "run town.toml --days 1 --record /dev/full --csv /dev/full --save kept --report kept.html",
    );
    assert_eq!((run.status, run.stderr.matches("cannot write /dev/full").count()), (2, 2));
    assert!(run.stdout.contains("State hash") && desk.text("kept.html").ends_with("</html>"));
    assert_eq!(desk.json("run kept --days 0 --json")["tick"], burgh::TICKS_PER_DAY);
}

#[test]
fn an_interrupt_while_a_file_is_written_leaves_nothing_hidden() {
    let desk = Desk::new();
    let line = "run --citizens 100000 --days 0 --save city.burgh";
    let mut child = desk.command(line).stdout(Stdio::null()).spawn().unwrap();
    let hidden = || {
        let files = fs::read_dir(&desk.0).unwrap().flatten();
        files.filter(|file| file.file_name().to_string_lossy().starts_with('.')).collect::<Vec<_>>()
    };
    while child.try_wait().unwrap().is_none() {
        if hidden().iter().any(|file| file.metadata().is_ok_and(|it| it.len() > 0)) {
            let id = rustix::process::Pid::from_child(&child);
            rustix::process::kill_process(id, rustix::process::Signal::INT).unwrap();
            child.wait().unwrap();
        }
    }
    assert!(hidden().is_empty());
    desk.ok("check city.burgh");
}
