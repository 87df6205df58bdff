//! The C package: a prefix for CMake to find.

use std::path::Path;

use anyhow::Result;
use xshell::Shell;

use super::platforms::Libraries;
use crate::checkout::{copy_licences, copy_sources, version};

pub(crate) fn assemble(sh: &Shell, libraries: &Libraries, prefix: &Path) -> Result<()> {
    let (lib, cmake) = (prefix.join("lib"), prefix.join("lib/cmake/Burgh"));
    copy_sources(sh, "crates/burgh-ffi/include", &prefix.join("include"))?;
    copy_sources(sh, "crates/burgh-ffi/cmake", &cmake)?;
    let versions = include_str!("BurghConfigVersion.cmake.in")
        .replace("@VERSION@", &version(sh)?)
        .replace("@POINTER_SIZE@", &libraries.processor.pointer_size().to_string());
    sh.write_file(cmake.join("BurghConfigVersion.cmake"), versions)?;
    copy_licences(sh, &prefix.join("share/licenses/Burgh"))?;

    let imports = libraries.imports();
    if let Some(shared) = libraries.shared() {
        let folder = if imports.is_some() { prefix.join("bin") } else { lib.clone() };
        sh.copy_file(shared, sh.create_dir(folder)?)?;
    }
    imports.into_iter().chain([libraries.archive()]).try_for_each(|it| Ok(sh.copy_file(it, &lib)?))
}
