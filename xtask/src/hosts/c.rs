//! C and C++: programs that find the package with CMake.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use super::agreement::Hashes;
use crate::checkout::{copy_sources, empty_folder, root};
use crate::package::{self, compile, needs, rustc};
use crate::programs::{hash_of, quietly};

/// The programs of `burgh-ffi/tests` that check themselves.
pub(crate) const TESTS: [&str; 8] = [
    "calls",
    "errors",
    "game_state",
    "lives",
    "neighbour_first",
    "neighbour_last",
    "services",
    "whole_city",
];
const STRICT: &str = "-Wall -Wextra -Wpedantic -Werror";

pub(super) fn run(sh: &Shell, scratch: &Path, under_valgrind: bool) -> Result<Hashes> {
    let host = rustc::host(sh)?;
    let (libraries, prefix) = (compile::libraries(sh, &host)?, scratch.join("prefix"));
    needs::check(&libraries)?;
    for folder in [&empty_folder(sh, "c")?, &prefix] {
        package::c::assemble(sh, &libraries, folder)?;
    }
    let start = |program: PathBuf| {
        let command = match under_valgrind {
            true => cmd!(sh, "valgrind --quiet --error-exitcode=9 --leak-check=full {program}"),
            false => sh.cmd(program),
        };
        // Cargo puts its build folder there, and a library in it would stand in for the packaged one.
        command.env_remove("LD_LIBRARY_PATH")
    };
    let strict = ["C", "CXX"].map(|language| format!("-DCMAKE_{language}_FLAGS={STRICT}"));
    let strict = if cfg!(target_env = "msvc") { &[][..] } else { &[&*strict[0], &*strict[1]] };
    let tests = build_tests(sh, &host, &prefix, &scratch.join("c"), strict)?;
    TESTS.iter().try_for_each(|test| quietly(start(tests.join(test))))?;
    let examples = build(sh, "examples", &prefix, &scratch.join("c"), strict)?;
    let [c, cpp] = ["town_c", "town_cpp"].map(|name| hash_of(start(examples.join(name))));
    Ok(vec![("c", c?), ("cpp", cpp?)])
}

/// Builds the tests against the package in `prefix`, and the second Rust library that they link.
pub(crate) fn build_tests(
    sh: &Shell,
    triple: &str,
    prefix: &Path,
    scratch: &Path,
    options: &[&str],
) -> Result<PathBuf> {
    let source = root().join("crates/burgh-ffi/tests/neighbour/lib.rs");
    let library = sh.create_dir(scratch)?.join("neighbour.a");
    // With link-time optimisation, a linker must take all of its symbols or none.
    quietly(cmd!(
        sh,
        "rustc {source} --edition 2024 --crate-type staticlib -Clto --target {triple} -o {library}"
    ))?;
    let neighbour = format!("-DNEIGHBOUR={}", library.display());
    build(sh, "tests", prefix, scratch, &[options, &[&neighbour]].concat())
}

/// Builds a folder of `burgh-ffi` against the package in `prefix`, and gives that of its programs.
fn build(
    sh: &Shell,
    project: &str,
    prefix: &Path,
    scratch: &Path,
    options: &[&str],
) -> Result<PathBuf> {
    for folder in ["examples", "tests"] {
        copy_sources(sh, &format!("crates/burgh-ffi/{folder}"), &scratch.join(folder))?;
    }
    let _inside = sh.push_dir(scratch.join(project));
    // Windows looks for a library beside the program. The `$<1:…>` keeps a generator from adding a
    // folder for the configuration.
    let programs = prefix.join("bin");
    let output = format!("-DCMAKE_RUNTIME_OUTPUT_DIRECTORY=$<1:{}>", programs.display());
    // CMake would call the header a system's, and hide its warnings.
    quietly(cmd!(
        sh,
        "cmake -B build -DCMAKE_PREFIX_PATH={prefix} -DCMAKE_NO_SYSTEM_FROM_IMPORTED=ON {output} {options...}"
    ))?;
    quietly(cmd!(sh, "cmake --build build"))?;
    Ok(programs)
}
