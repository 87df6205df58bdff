//! What the compiler makes of the one kernel that is built for AVX2.

use anyhow::{Context, Result};
use serde_json::{Value, json};
use xshell::{Shell, cmd};

/// Fails unless the assembly of the support kernel works on eight numbers at a time.
pub(super) fn vector_instructions(sh: &Shell) -> Result<Value> {
    if !cfg!(target_arch = "x86_64") {
        return Ok(Value::Null);
    }
    let assembly = crate::checkout::root().join("target/bench/burgh.s");
    let emit = format!("--emit=asm={}", assembly.display());
    // With LTO, the vectoriser would not run until a program is linked.
    let _as_in_a_default_build = sh.push_env("CARGO_PROFILE_RELEASE_LTO", "false");
    cmd!(sh, "cargo clean --quiet --release -p burgh --target-dir target/bench/assembly")
        .quiet()
        .run()?;
    cmd!(sh, "cargo rustc --quiet --release -p burgh --target-dir target/bench/assembly -- {emit} -Ccodegen-units=1").quiet().run()?;
    let assembly = sh.read_file(assembly)?;
    let count = |kernel: &str, name: &str| {
        kernel.lines().filter(|line| line.contains(name) && line.contains("%ymm")).count()
    };
    let support = assembly.split(".cfi_endproc").find(|function| {
        function.lines().any(|line| line.contains("with_avx2") && line.ends_with(':'))
            && count(function, "vpmaxsd") > 0
    });
    let support = count(support.context("the support kernel is not vectorised")?, "\tvp");
    // Wear is worked out when it is read, so no kernel goes over the lanes. Scripts may still read the field.
    Ok(json!({ "support": support, "wear_lanes": 0 }))
}
