//! `cargo xtask cross`: runs one scene on every target that can be run, and compares the bits.

mod cortex_m;
mod player;
mod windows;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;
use object::{Object, ObjectSection, SectionKind};
use xshell::{Shell, cmd};

use self::player::{Player, Report};
use self::windows::Wine;
use crate::checkout::{root, target_dir};
use crate::package::{compile, rustc};
use crate::programs::require;
use crate::targets::{Target, WASM};
use crate::tidy;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The targets to compare with this machine; all if none is named
    #[arg(value_parser = PossibleValuesParser::new(TARGETS.map(|(triple, _)| triple)))]
    only: Vec<String>,
    /// Add missing targets with rustup, instead of building their libraries under target/
    #[arg(long)]
    install: bool,
    /// Take the native hashes as the golden ones, after a change that is meant to move them
    #[arg(long)]
    bless: bool,
}

/// What is done for a target.
#[derive(Clone, Copy)]
enum Trial {
    /// The scene runs under Node.
    Node,
    /// The scene runs on this board of QEMU's.
    Board(&'static str),
    /// The scene is linked with Debian's cross compiler, and runs under QEMU's user mode.
    Linux { linker: &'static str, emulator: &'static str },
    /// The scene, the command line and the C example run under Wine.
    Wine,
    /// The libraries are type-checked and their packaging is rehearsed, which needs no linker.
    TypeCheck,
    /// Only the formula crates are built: `hecs` needs atomics that this processor lacks.
    Formulas,
}

const TARGETS: [(&str, Trial); 11] = [
    (WASM, Trial::Node),
    ("thumbv7em-none-eabihf", Trial::Board("mps2-an386")),
    ("thumbv7m-none-eabi", Trial::Board("mps2-an385")),
    (
        "aarch64-unknown-linux-gnu",
        Trial::Linux { linker: "aarch64-linux-gnu-gcc", emulator: "qemu-aarch64-static" },
    ),
    (
        "i686-unknown-linux-gnu",
        Trial::Linux { linker: "i686-linux-gnu-gcc", emulator: "qemu-i386-static" },
    ),
    (windows::TRIPLE, Trial::Wine),
    ("x86_64-pc-windows-msvc", Trial::TypeCheck),
    ("aarch64-apple-darwin", Trial::TypeCheck),
    ("aarch64-apple-ios", Trial::TypeCheck),
    ("aarch64-linux-android", Trial::TypeCheck),
    ("thumbv6m-none-eabi", Trial::Formulas),
];
const GOLDEN: &str = "tests/golden/golden.txt";
const SCENE: [&str; 5] = ["--quiet", "--release", "-p", "burgh-golden", "--example"];

const NODE_DRIVER: &str = "
const fs = require('node:fs');
const scene = new WebAssembly.Instance(new WebAssembly.Module(fs.readFileSync(process.argv[1]))).exports;
const say = (key, bits) => console.log(key, BigInt.asUintN(64, bits).toString(16).padStart(16, '0'));
say('hash', scene.play());
say('formulas', scene.formulas());
const own = [];
for (let byte; (byte = scene.next_byte()) >= 0; ) own.push(byte);
fs.writeFileSync('own.burgh', Buffer.from(own));
for (const byte of fs.readFileSync('foreign.burgh')) scene.push_byte(byte);
say('resumed', scene.resume());
";

pub(crate) fn run(sh: &Shell, args: Args) -> Result<()> {
    let out = root().join("target/cross");
    let _target_dir = sh.push_env("CARGO_TARGET_DIR", &out);
    cmd!(sh, "cargo build {SCENE...} scene_native --example small_native").run()?;
    if args.bless {
        write_golden(sh, "release")?;
    }
    let town = Scene::new(sh, "scene_native", "hash")?;
    let small = Scene::new(sh, "small_native", "small")?;

    let mut faults = town.judge(sh, &rustc::host(sh)?, &town.native)?;
    let is_wanted = |triple| args.only.is_empty() || args.only.iter().any(|it| it == triple);
    for (triple, trial) in TARGETS.into_iter().filter(|&(triple, _)| is_wanted(triple)) {
        let target = Target::prepare(sh, triple, args.install)?;
        if let Some(player) = prepare(sh, &target, trial).with_context(|| format!("on {triple}"))? {
            faults.extend(town.judge(sh, triple, &player)?);
        } else {
            println!("{triple:<28} compiles");
        }
        if let Trial::Board(board) = trial {
            let player = cortex_m::small_player(sh, &target, board)?;
            faults.extend(small.judge(sh, &format!("small {triple}"), &player)?);
        }
    }
    ensure!(
        faults.is_empty(),
        "the targets do not all give the golden hashes:\n  {}",
        faults.join("\n  ")
    );
    println!(
        "All that ran give the golden hash, go on from each other's saves, and agree on the f32 formulas."
    );
    Ok(())
}

/// Takes this machine's hashes as the golden ones, and tries no other target.
pub(crate) fn bless(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo build --quiet --package burgh-golden --examples").run()?;
    write_golden(sh, "debug")
}

fn write_golden(sh: &Shell, profile: &str) -> Result<()> {
    let (town, _) = Player::native(sh, profile, "scene_native").play(sh, None)?;
    let (small, _) = Player::native(sh, profile, "small_native").play(sh, None)?;
    let text = format!(
        "hash {}\nformulas {}\nsmall {}\n",
        town.get("hash"),
        town.get("formulas"),
        small.get("hash")
    );
    print!("{text}");
    Ok(sh.write_file(GOLDEN, text)?)
}

/// Builds what the trial needs, and gives the scene if the target can run it.
fn prepare<'a>(sh: &'a Shell, target: &Target, trial: Trial) -> Result<Option<Player<'a>>> {
    let examples = target_dir(sh).join(target.triple).join("release/examples");
    let build_scene = |example: &str, flags: &[&str]| {
        target.cargo(sh, "build", flags).args(SCENE).arg(example).quiet().run()
    };
    Ok(Some(match trial {
        Trial::Node => {
            require(sh, "node", "Node.js")?;
            build_scene("scene_wasm", &[])?;
            Player::new(examples.join("scene_wasm.wasm"), |wasm| {
                Ok(cmd!(sh, "node -e {NODE_DRIVER} {wasm}").quiet().read()?)
            })
        }
        Trial::Board(board) => {
            // No source tells the boards apart, so the one with no floating point stands for both.
            if !target.triple.ends_with("hf") {
                check(sh, target, tidy::no_std_crates().chain(["burgh-hecs"]))?;
                cortex_m::lint(sh, target)?;
            }
            cortex_m::player(sh, target, board)?
        }
        Trial::Linux { linker, emulator } => {
            require(sh, linker, "that cross compiler, with its C library")?;
            require(sh, emulator, "qemu-user-static")?;
            // A static program needs no foreign loader.
            let flags = [&format!("-Clinker={linker}"), "-Ctarget-feature=+crt-static"];
            build_scene("scene_native", &flags)?;
            Player::new(examples.join("scene_native"), move |program| {
                Ok(cmd!(sh, "{emulator} {program}").quiet().read()?)
            })
        }
        Trial::Wine => {
            let wine = Wine::start(sh)?;
            let built = windows::build(sh, target)?;
            windows::try_hosts(sh, &built, &wine)?;
            Player::new(built.join("examples/scene_native.exe"), move |program| {
                Ok(wine.command(program).read()?)
            })
        }
        Trial::TypeCheck => {
            check(sh, target, ["burgh-ffi", "burgh-hecs"])?;
            compile::rehearse(sh, target.triple)?;
            return Ok(None);
        }
        Trial::Formulas => {
            let uses_hecs = |name: &&str| *name == "burgh";
            let formulas = tidy::no_std_crates().filter(|name| !uses_hecs(name));
            let packages = formulas.flat_map(|name| ["-p", name]);
            target.cargo(sh, "build", &[]).arg("--quiet").args(packages).quiet().run()?;
            return Ok(None);
        }
    }))
}

fn check<'a>(sh: &Shell, target: &Target, crates: impl IntoIterator<Item = &'a str>) -> Result<()> {
    let packages = crates.into_iter().flat_map(|name| ["-p", name]);
    let no_std = target.triple.contains("-none-").then_some("--no-default-features");
    Ok(target.cargo(sh, "check", &[]).arg("--quiet").args(no_std).args(packages).quiet().run()?)
}

/// A scene as this machine plays it, with every system built in.
struct Scene<'a> {
    native: Player<'a>,
    save: Vec<u8>,
    /// What the golden file calls its hash.
    key: &'static str,
}

impl<'a> Scene<'a> {
    fn new(sh: &'a Shell, example: &str, key: &'static str) -> Result<Self> {
        let native = Player::native(sh, "release", example);
        Ok(Self { save: native.play(sh, None)?.1, native, key })
    }

    /// Plays it on a target, swaps saves with this machine, and gives what is not golden.
    fn judge(&self, sh: &Shell, row: &str, player: &Player) -> Result<Vec<String>> {
        let golden = Report::new(&sh.read_file(GOLDEN)?);
        let (report, save) = player.play(sh, Some(&self.save))?;
        let (returned, _) = self.native.play(sh, Some(&save))?;
        print!(
            "{row:<28} {}  {:>7} bytes of code",
            report.get("hash"),
            code_size(&player.program)?
        );
        for (key, unit) in [("heap", "bytes of heap"), ("instructions", "instructions a day")] {
            report.count(key).inspect(|count| print!(", {count} {unit}"));
        }
        println!();
        let mut checks = vec![
            ("the state hash", report.get("hash"), self.key),
            ("the hash after going on from the native save", report.get("resumed"), self.key),
            ("the native hash after going on from its save", returned.get("resumed"), self.key),
        ];
        if returned.0.contains_key("formulas") {
            checks.push(("the hash of the f32 formulas", report.get("formulas"), "formulas"));
        }
        let wrong = checks.into_iter().filter(|&(_, found, key)| found != golden.get(key));
        let word =
            |(what, found, key)| format!("{row}: {what} is {found}, not {}", golden.get(key));
        Ok(wrong.map(word).collect())
    }
}

/// The bytes of code and constants in a program.
fn code_size(program: &Path) -> Result<u64> {
    let bytes = std::fs::read(program)?;
    if program.extension().is_some_and(|it| it == "wasm") {
        return Ok(bytes.len() as u64);
    }
    let file = object::File::parse(&*bytes)?;
    use SectionKind::{Data, ReadOnlyData, ReadOnlyString, Text};
    let is_code = |kind| matches!(kind, Text | ReadOnlyData | ReadOnlyString | Data);
    Ok(file
        .sections()
        .filter(|section| is_code(section.kind()))
        .map(|section| section.size())
        .sum())
}
