//! What the compiler makes of the kernels that are built for AVX2.

use anyhow::{Context, Result};
use serde_json::{Value, json};
use xshell::{Shell, cmd};

/// Fails unless each of them works on 256 bits at a time.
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
    // Each is known by an instruction that the other kernels have no use for.
    let kernel = |what: &str, instruction: &str| {
        let found = assembly.split(".cfi_endproc").find(|function| {
            function.lines().any(|line| line.contains("with_avx2") && line.ends_with(':'))
                && count(function, instruction) > 0
        });
        found
            .map(|it| count(it, "\tvp"))
            .with_context(|| format!("the kernel of {what} is not vectorised"))
    };
    // Wear is worked out when it is read, so no kernel goes over the lanes. Scripts may still read the field.
    Ok(json!({
        "bulk_writes": kernel("bulk writes", "vblendvps")?,
        "posting": kernel("posting", "vpsubq")?,
        "support": kernel("wealth support", "vpmaxsd")?,
        "wear_lanes": 0,
    }))
}
