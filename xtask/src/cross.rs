//! Runs one scene on four targets, and compares the bits.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use object::{Object, ObjectSection, SectionKind};
use xshell::{Shell, cmd};

use crate::targets::{Target, WASM};
use crate::tidy;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Add missing targets with rustup, instead of building their libraries under target/
    #[arg(long)]
    install: bool,
    /// Take the native hashes as the golden ones, after a change that is meant to move them
    #[arg(long)]
    bless: bool,
}

/// Each Cortex-M target, with the QEMU board that has its processor.
const BOARDS: [(&str, &str); 2] =
    [("thumbv7em-none-eabihf", "mps2-an386"), ("thumbv7m-none-eabi", "mps2-an385")];
const GOLDEN: &str = "crates/burgh-scene/golden.txt";
const FIRMWARE: &str = "crates/burgh-firmware/Cargo.toml";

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

/// The `key value` lines that a run printed.
struct Report(BTreeMap<String, String>);

impl Report {
    fn new(output: &str) -> Self {
        let pairs = output.lines().filter_map(|line| line.split_once(' '));
        Self(pairs.map(|(key, value)| (key.into(), value.into())).collect())
    }

    fn get(&self, key: &str) -> &str {
        self.0.get(key).map_or("missing", String::as_str)
    }
}

pub(crate) fn run(sh: &Shell, args: Args) -> Result<()> {
    let out = crate::root().join("target/cross");
    let _target_dir = sh.push_env("CARGO_TARGET_DIR", &out);
    cmd!(sh, "node --version")
        .quiet()
        .read()
        .context("Node.js is missing: install it from nodejs.org or with your package manager")?;
    let qemu = qemu(sh, &out)?;
    let desk = sh.create_temp_dir()?;
    let at_desk = || sh.push_dir(desk.path());

    cmd!(sh, "cargo build --quiet --profile small -p burgh-scene --example scene_native").run()?;
    let native =
        out.join("small/examples/scene_native").with_extension(std::env::consts::EXE_EXTENSION);
    let run_native = || {
        let _desk = at_desk();
        anyhow::Ok(Report::new(&cmd!(sh, "{native}").quiet().read()?))
    };
    let first = run_native()?;
    let native_save = sh.read_binary_file(desk.path().join("own.burgh"))?;
    if args.bless {
        sh.write_file(
            GOLDEN,
            format!("hash {}\nformulas {}\n", first.get("hash"), first.get("formulas")),
        )?;
    }
    let golden = Report::new(&sh.read_file(GOLDEN)?);

    let mut faults = Vec::new();
    let mut judge = |triple: &str, code: u64, play: &dyn Fn() -> Result<String>| {
        let (own, foreign) = (desk.path().join("own.burgh"), desk.path().join("foreign.burgh"));
        sh.remove_path(&own)?;
        sh.write_file(&foreign, &native_save)?;
        let report = {
            let _desk = at_desk();
            Report::new(&play()?)
        };
        sh.copy_file(&own, &foreign)?;
        let returned = run_native()?;
        let checks = [
            ("the state hash", report.get("hash"), "hash"),
            ("the hash of the f32 formulas", report.get("formulas"), "formulas"),
            ("the hash after going on from the native save", report.get("resumed"), "hash"),
            ("the native hash after going on from its save", returned.get("resumed"), "hash"),
        ];
        for (what, found, key) in
            checks.into_iter().filter(|&(_, found, key)| found != golden.get(key))
        {
            faults.push(format!("{triple}: {what} is {found}, not {}", golden.get(key)));
        }
        print!("{triple:<25} {}  {code:>7} bytes of code", report.get("hash"));
        if report.0.contains_key("heap") {
            print!(
                ", {} bytes of heap, {} instructions a day",
                report.get("heap"),
                report.get("instructions")
            );
        }
        println!();
        anyhow::Ok(())
    };

    let host = cmd!(sh, "rustc --print host-tuple").quiet().read()?;
    judge(&host, code_size(&native)?, &|| Ok(cmd!(sh, "{native}").quiet().read()?))?;

    let target = with_libraries(sh, WASM, args.install)?;
    let scene = ["--quiet", "--profile", "small", "-p", "burgh-scene", "--example", "scene_wasm"];
    target.cargo(sh, "build", &[]).args(scene).quiet().run()?;
    let wasm = out.join(WASM).join("small/examples/scene_wasm.wasm");
    judge(WASM, wasm.metadata()?.len(), &|| {
        Ok(cmd!(sh, "node -e {NODE_DRIVER} {wasm}").quiet().read()?)
    })?;

    for (triple, board) in BOARDS {
        let target = with_libraries(sh, triple, args.install)?;
        let firmware = |subcommand| {
            target
                .cargo(sh, subcommand, &[])
                .args(["--quiet", "--release", "--locked", "--manifest-path", FIRMWARE])
                .quiet()
        };
        for program in [&["--bin", "formulas"][..], &["--bin", "town", "--features", "town"]] {
            firmware("clippy").args(program).args(["--", "-D", "warnings"]).run()?;
            firmware("build").args(program).run()?;
        }
        let [town, formulas] =
            ["town", "formulas"].map(|name| out.join(triple).join("release").join(name));
        judge(triple, code_size(&town)?, &|| {
            Ok(emulate(sh, &qemu, board, &town)? + "\n" + &emulate(sh, &qemu, board, &formulas)?)
        })?;
    }

    ensure!(
        faults.is_empty(),
        "the targets do not all give the golden hashes:\n  {}",
        faults.join("\n  ")
    );
    println!(
        "All four give the golden hash, go on from each other's saves, and agree on the f32 formulas."
    );
    Ok(())
}

/// Prepares a target, and builds every no_std crate for it.
fn with_libraries(sh: &Shell, triple: &'static str, may_install: bool) -> Result<Target> {
    let target = Target::prepare(sh, triple, may_install)?;
    let packages = tidy::no_std_crates().flat_map(|name| ["-p", name]);
    target
        .cargo(sh, "build", &[])
        .args(["--quiet", "--profile", "small", "--no-default-features"])
        .args(packages)
        .quiet()
        .run()?;
    Ok(target)
}

/// The bytes of code and constants in a program.
fn code_size(program: &Path) -> Result<u64> {
    let bytes = std::fs::read(program)?;
    let file = object::File::parse(&*bytes)?;
    use SectionKind::{Data, ReadOnlyData, ReadOnlyString, Text};
    let is_code = |kind| matches!(kind, Text | ReadOnlyData | ReadOnlyString | Data);
    Ok(file
        .sections()
        .filter(|section| is_code(section.kind()))
        .map(|section| section.size())
        .sum())
}

fn emulate(sh: &Shell, qemu: &Path, board: &str, firmware: &Path) -> Result<String> {
    let options =
        "-display none -nic none -monitor none -serial none -icount shift=0,sleep=off".split(' ');
    let run = cmd!(
        sh,
        "{qemu} -M {board} {options...} -semihosting-config enable=on,target=native -kernel {firmware}"
    );
    let output = run.quiet().ignore_status().output()?;
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(output.status.success(), "{} failed on {board}:\n{printed}", firmware.display());
    Ok(printed)
}

/// The installed QEMU, or else Debian's, unpacked under `target/`.
fn qemu(sh: &Shell, out: &Path) -> Result<PathBuf> {
    let home = out.join("qemu");
    let unpacked = home.join("usr/bin/qemu-system-arm");
    let libraries = || {
        ["usr/lib", "lib"].map(|folder| sh.read_dir(home.join(folder)).unwrap_or_default()).concat()
    };
    let works = |qemu: &Path| cmd!(sh, "{qemu} --version").quiet().ignore_stderr().read().is_ok();
    if works("qemu-system-arm".as_ref()) {
        return Ok("qemu-system-arm".into());
    }
    if !unpacked.exists() {
        // Installing it instead can make apt remove a newer qemu-utils.
        let plan = cmd!(sh, "apt-get install --simulate --no-install-recommends qemu-system-arm")
            .quiet()
            .ignore_stderr()
            .read();
        let plan = plan.unwrap_or_default();
        let packages: Vec<_> =
            plan.lines().filter_map(|line| line.strip_prefix("Inst ")?.split(' ').next()).collect();
        if packages.is_empty() {
            bail!(
                "qemu-system-arm is missing: install QEMU, or on Debian run `apt-get update` so that it can be fetched"
            );
        }
        eprintln!("qemu-system-arm is not installed: unpacking it in {}", home.display());
        let downloads = sh.create_temp_dir()?;
        let _downloads = sh.push_dir(downloads.path());
        cmd!(sh, "apt-get download -qq {packages...}").quiet().ignore_stderr().run()?;
        sh.create_dir(&home)?;
        for package in sh.read_dir(".")? {
            cmd!(sh, "dpkg -x {package} {home}").quiet().run()?;
        }
    }
    let inherited = sh.var_os("LD_LIBRARY_PATH").unwrap_or_default();
    let folders = libraries()
        .into_iter()
        .chain(std::env::split_paths(&inherited))
        .filter(|folder| folder.is_dir());
    sh.set_var("LD_LIBRARY_PATH", std::env::join_paths(folders)?);
    ensure!(
        works(&unpacked),
        "the QEMU in {} does not start: install qemu-system-arm",
        home.display()
    );
    Ok(unpacked)
}
