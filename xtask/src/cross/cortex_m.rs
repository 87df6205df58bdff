//! The firmware, and QEMU's boards to run it on.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use xshell::{Cmd, Shell, cmd};

use super::player::Player;
use crate::checkout::target_dir;
use crate::targets::Target;

const FIRMWARE: &str = "firmware/Cargo.toml";
/// Each is built by itself, since the features of one would add to the others.
const PROGRAMS: [&[&str]; 3] = [
    &["--bin", "formulas"],
    &["--bin", "town", "--features", "town"],
    &["--bin", "small", "--features", "small"],
];
/// Puts the save where `firmware/memory/small/memory.x` says that it is.
const MAP_THE_SAVE: [&str; 2] = ["-device", "loader,file=foreign.burgh,addr=0x100000"];

fn firmware<'a>(sh: &'a Shell, target: &Target, subcommand: &str) -> Cmd<'a> {
    let options = ["--quiet", "--locked", "--manifest-path", FIRMWARE];
    target.cargo(sh, subcommand, &[]).args(options).quiet()
}

pub(super) fn lint(sh: &Shell, target: &Target) -> Result<()> {
    for program in PROGRAMS {
        firmware(sh, target, "clippy").args(program).args(["--", "-D", "warnings"]).run()?;
    }
    Ok(())
}

/// Builds all firmwares, and gives the full town, which the formulas with no allocator go with.
pub(super) fn player<'a>(sh: &'a Shell, target: &Target, board: &'a str) -> Result<Player<'a>> {
    let qemu = qemu(sh, &target_dir(sh))?;
    for program in PROGRAMS {
        firmware(sh, target, "build").arg("--release").args(program).run()?;
    }
    let folder = target_dir(sh).join(target.triple).join("release");
    Ok(Player::new(folder.join("town"), move |town| {
        let formulas = emulate(sh, &qemu, board, &folder.join("formulas"), &[])?;
        Ok(emulate(sh, &qemu, board, town, &[])? + "\n" + &formulas)
    }))
}

/// The small town, which [`player`] has built.
pub(super) fn small_player<'a>(
    sh: &'a Shell,
    target: &Target,
    board: &'a str,
) -> Result<Player<'a>> {
    let (qemu, small) =
        (qemu(sh, &target_dir(sh))?, target_dir(sh).join(target.triple).join("release/small"));
    Ok(Player::new(small, move |small| emulate(sh, &qemu, board, small, &MAP_THE_SAVE)))
}

fn emulate(sh: &Shell, qemu: &Path, board: &str, firmware: &Path, more: &[&str]) -> Result<String> {
    let options =
        "-display none -nic none -monitor none -serial none -icount shift=0,sleep=off".split(' ');
    let run = cmd!(
        sh,
        "{qemu} -M {board} {options...} {more...} -semihosting-config enable=on,target=native -kernel {firmware}"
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
