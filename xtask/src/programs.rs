//! Running other programs.

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

/// Runs a command, and shows what it printed only if it fails.
pub(crate) fn quietly(command: Cmd) -> Result<()> {
    eprintln!("$ {command}");
    let command = command.ignore_status();
    let output = command.output()?;
    let [out, errors] = [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    ensure!(output.status.success(), "`{command}` failed:\n{out}{errors}");
    Ok(())
}

/// Runs an example, whose last line is its hash.
pub(crate) fn hash_of(example: Cmd) -> Result<u64> {
    let output = example.read()?;
    let hash = output.lines().last().and_then(|line| u64::from_str_radix(line, 16).ok());
    hash.with_context(|| format!("`{example}` printed no hash:\n{output}"))
}

/// Fails with the remedy if a program is missing.
pub(crate) fn require(sh: &Shell, program: &str, package: &str) -> Result<()> {
    let version = cmd!(sh, "{program} --version").quiet().ignore_stderr().read();
    version.map(drop).with_context(|| format!("{program} is missing: install {package}"))
}
