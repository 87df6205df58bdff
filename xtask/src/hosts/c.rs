//! C and C++: the libraries, the header and the CMake file, and programs built against them.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use super::{Hashes, copy_sources, hash_of, package_dir, quietly, target_dir};

const STRICT: &str = "-Wall -Wextra -Wpedantic -Werror";

/// Builds both libraries, and gives the path of the shared one.
pub(super) fn build_libraries(sh: &Shell) -> Result<PathBuf> {
    quietly(cmd!(sh, "cargo build --release --package burgh-ffi"))?;
    Ok(target_dir(sh).join(format!("release/{DLL_PREFIX}burgh_ffi{DLL_SUFFIX}")))
}

pub(super) fn run(sh: &Shell, scratch: &Path) -> Result<Hashes> {
    let shared = build_libraries(sh)?;
    let (package, prefix) = (package_dir(sh, "c")?, scratch.join("prefix"));
    for folder in [&package, &prefix] {
        copy_sources(sh, "crates/burgh-ffi/include", &folder.join("include"))?;
        copy_sources(sh, "crates/burgh-ffi/cmake", &folder.join("lib/cmake/Burgh"))?;
        sh.copy_file(&shared, folder.join("lib"))?;
        sh.copy_file(shared.with_file_name("libburgh_ffi.a"), folder.join("lib"))?;
    }

    let project = scratch.join("c");
    copy_sources(sh, "crates/burgh-ffi/examples", &project)?;
    copy_sources(sh, "crates/burgh-ffi/tests", &project)?;
    let _inside = sh.push_dir(&project);
    // CMake would call the header a system's, and hide its warnings.
    quietly(cmd!(
        sh,
        "cmake -B build -DCMAKE_PREFIX_PATH={prefix} -DCMAKE_NO_SYSTEM_FROM_IMPORTED=ON -DCMAKE_C_FLAGS={STRICT} -DCMAKE_CXX_FLAGS={STRICT}"
    ))?;
    quietly(cmd!(sh, "cmake --build build"))?;

    let valgrind = |program: &str| {
        cmd!(sh, "valgrind --quiet --error-exitcode=9 --leak-check=full build/{program}")
    };
    for test in ["errors", "old_program"] {
        let strict = STRICT.split(' ');
        quietly(cmd!(
            sh,
            "cc -std=c99 -g {strict...} {test}.c -o build/{test} -I{prefix}/include -L{prefix}/lib -Wl,-rpath,{prefix}/lib -lburgh_ffi"
        ))?;
        quietly(valgrind(test))?;
    }
    Ok(vec![("c", hash_of(valgrind("town_c"))?), ("cpp", hash_of(valgrind("town_cpp"))?)])
}
