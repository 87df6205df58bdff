//! Building the native libraries, with the flags and the linker that each platform needs.

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

use super::archive;
use super::needs::{ANDROID_PAGE, GLIBC};
use super::platforms::{Libraries, System};
use super::rustc::probe;
use crate::checkout::{root, target_dir};
use crate::programs::quietly;

/// Where `.ci/install` puts cargo-zigbuild.
const ZIGBUILD: &str = "target/tools/zigbuild/bin";

pub(crate) fn libraries(sh: &Shell, triple: &str) -> Result<Libraries> {
    let libraries = Libraries::found_in(triple, target_dir(sh).join(triple).join("release"))?;
    let kinds = if libraries.shared().is_some() { "staticlib,cdylib" } else { "staticlib" };
    let (cargo, target) = match (libraries.system, zigbuild(sh)) {
        (System::Linux, Some(zig)) => (zig, format!("{triple}.{}.{}", GLIBC[0], GLIBC[1])),
        (System::Musl, Some(zig)) => (zig, triple.into()),
        (System::MacOs, Some(zig)) if !cfg!(target_os = "macos") => {
            // Left to itself, Zig would require a far later macOS than Rust does.
            let oldest =
                cmd!(sh, "rustc --print deployment-target --target {triple}").quiet().read()?;
            (zig.envs(oldest.split_once('=')), triple.into())
        }
        _ => (sh.cmd("cargo"), triple.into()),
    };
    // Cargo refuses a shared library for musl unless it sees this itself.
    let own = sh.var("RUSTFLAGS").unwrap_or_default();
    let for_musl = (libraries.system == System::Musl)
        .then(|| ("RUSTFLAGS", format!("{own} -Ctarget-feature=-crt-static")));
    let what = ["rustc", "--release", "--package", "burgh-ffi", "--lib", "--crate-type", kinds];
    quietly(
        cargo
            .envs(for_musl)
            .args(what)
            .args(["--target", &target, "--"])
            .args(flags(libraries.system)),
    )?;
    archive::seal(sh, &libraries)?;
    Ok(libraries)
}

/// It links against any glibc that is named, and for macOS from any system.
fn zigbuild(sh: &Shell) -> Option<Cmd<'_>> {
    let (fetched, cache) = (root().join(ZIGBUILD), target_dir(sh).join("zig"));
    let command = || match fetched.exists() {
        true => cmd!(sh, "{fetched}/cargo-zigbuild")
            .env("CARGO_ZIGBUILD_PYTHON_PATH", fetched.join("python")),
        false => sh.cmd("cargo-zigbuild"),
    };
    command().arg("--version").quiet().ignore_stderr().read().ok()?;
    Some(command().env("CARGO_ZIGBUILD_CACHE_DIR", &cache).env("ZIG_GLOBAL_CACHE_DIR", &cache))
}

/// For the last crate alone.
fn flags(system: System) -> Vec<String> {
    let link = |argument: &str| format!("-Clink-arg=-Wl,{argument}");
    // Without a name of its own, a program would look for the library where it was built.
    let soname = link("-soname,libburgh_ffi.so");
    let mut flags = match system {
        System::Android => {
            let pages =
                format!("-z,max-page-size={ANDROID_PAGE},-z,common-page-size={ANDROID_PAGE}");
            vec![soname, link(&pages)]
        }
        System::Linux | System::Musl => vec![soname],
        System::MacOs => vec![link("-install_name,@rpath/libburgh_ffi.dylib")],
        // Else the DLL needs the Visual C++ runtime, which is no part of Windows.
        System::Msvc => vec!["-Ctarget-feature=+crt-static".into()],
        System::Ios | System::MinGw => Vec::new(),
    };
    // It makes one object of all the Rust code, in which next to nothing else is global.
    flags.push("-Clto=fat".into());
    flags
}

/// Builds and seals a static library of one function as the real one would be. That needs no linker,
/// so it tries the flags and the sealing for a target that has none here.
pub(crate) fn rehearse(sh: &Shell, triple: &str) -> Result<()> {
    let scratch = sh.create_temp_dir()?;
    let libraries = Libraries::found_in(triple, scratch.path().into())?;
    let options = ["--crate-type=staticlib", "--print=native-static-libs", "--target", triple];
    let notes = probe(sh, &libraries.raw_archive()).args(options).args(flags(libraries.system));
    let notes = notes.read_stderr()?;
    ensure!(
        libraries.system != System::Msvc || notes.contains("/defaultlib:libcmt"),
        "the DLL would not hold its own C runtime: {notes}"
    );
    archive::seal(sh, &libraries)
}

/// This machine's linker stands in for Android's: it takes the same flags, and pages of 4 KB
/// without them.
#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn the_flags_for_android_give_its_pages() {
    let sh = Shell::new().unwrap();
    let scratch = sh.create_temp_dir().unwrap();
    let android = Libraries::found_in("x86_64-linux-android", scratch.path().into()).unwrap();
    let with_flags_for = |system| {
        let build = probe(&sh, &android.shared().unwrap()).arg("--crate-type=cdylib");
        build.args(flags(system)).run().unwrap();
        super::needs::check(&android)
    };
    with_flags_for(System::Android).unwrap();
    let error = with_flags_for(System::Linux).unwrap_err();
    assert!(format!("{error:#}").contains("pages of 4096 bytes"), "{error:#}");
}
