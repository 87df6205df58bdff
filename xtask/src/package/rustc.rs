//! Asking the compiler itself, without Cargo.

use std::path::Path;

use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

pub(crate) fn host(sh: &Shell) -> Result<String> {
    Ok(cmd!(sh, "rustc --print host-tuple").quiet().read()?)
}

/// Compiles a library whose one function uses the standard library.
pub(super) fn probe<'a>(sh: &'a Shell, out: &Path) -> Cmd<'a> {
    let code = "#[unsafe(no_mangle)] extern \"C\" fn burgh_probe(n: u8) { println!(\"{n}\") }";
    cmd!(sh, "rustc - --edition 2024 -o {out}").stdin(code).quiet()
}
