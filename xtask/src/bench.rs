//! Runs the benchmark natively and under Node, and holds the figures against the targets.

mod assembly;
mod tables;
mod targets;

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use xshell::{Shell, cmd};

use crate::targets::{Target, WASM};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print all figures as JSON
    #[arg(long)]
    json: bool,
    /// Fail if a target is missed
    #[arg(long)]
    strict: bool,
    /// Add the wasm target with rustup if it is missing, instead of building its libraries
    #[arg(long)]
    install: bool,
}

const NODE_DRIVER: &str = "
const text = [], host = { seconds: () => performance.now() / 1000, put: (byte) => text.push(byte) };
new WebAssembly.Instance(new WebAssembly.Module(require('node:fs').readFileSync(process.argv[1])), { host }).exports.run();
console.log(Buffer.from(text).toString());
";

pub(crate) fn run(sh: &Shell, args: Args) -> Result<()> {
    let native = |features: &str, engines: &[&str]| {
        let output = cmd!(
            sh,
            "cargo run --quiet --release -p burgh-bench --features={features} -- {engines...}"
        )
        .quiet()
        .read()?;
        anyhow::Ok(serde_json::from_str::<Value>(&output)?)
    };
    let vector_instructions = assembly::vector_instructions(sh)?;
    let mut rows = native("peers", &[])?;
    rows["no_avx2"] = native("", &["burgh"])?["burgh"].take();
    let target = Target::prepare(sh, WASM, args.install)?;
    for (row, flags) in [("wasm", &[][..]), ("wasm_simd", &["-Ctarget-feature=+simd128"])] {
        eprintln!("Running {row}");
        let out = crate::checkout::root().join("target/bench").join(row);
        let build = [
            "--quiet",
            "--release",
            "-p",
            "burgh-bench",
            "--example",
            "bench_wasm",
            "--target-dir",
        ];
        target.cargo(sh, "build", flags).args(build).arg(&out).quiet().run()?;
        let module = out.join(WASM).join("release/examples/bench_wasm.wasm");
        rows[row] =
            serde_json::from_str(&cmd!(sh, "node -e {NODE_DRIVER} {module}").quiet().read()?)?;
    }
    for row in ["no_avx2", "wasm", "wasm_simd"] {
        ensure!(
            rows[row]["hash"] == rows["burgh"]["hash"],
            "{row} ends with another hash than the native run"
        );
    }

    eprintln!("Running npm");
    let save = crate::checkout::root().join("target/bench/city.burgh");
    native("peers", &[&format!("--save={}", save.display())])?;
    rows["npm"] = crate::hosts::js::bench_row(sh, &save, args.install)?;

    let targets = targets::judge(&rows);
    let missed = targets.iter().filter(|target| target["met"] != true).count();
    let report =
        json!({ "rows": rows, "targets": targets, "vector_instructions": vector_instructions });
    if args.json {
        println!("{report:#}");
    } else {
        tables::print(&report);
    }
    ensure!(!args.strict || missed == 0, "{missed} of {} targets are missed", targets.len());
    Ok(())
}
