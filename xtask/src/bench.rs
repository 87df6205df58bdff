//! Runs the benchmark natively and under Node, and holds the figures against the targets.

use anyhow::{Context, Result, ensure};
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

const ROWS: [(&str, &str); 10] = [
    ("burgh", "Burgh"),
    ("bevy", "Bevy"),
    ("bevy_shortcuts", "Bevy with two shortcuts"),
    ("hecs", "hecs"),
    ("floor", "Bare arrays"),
    ("no_avx2", "Burgh without AVX2"),
    ("wasm", "Burgh, wasm"),
    ("wasm_simd", "Burgh, wasm with simd128"),
    ("ten_times", "Burgh, ten times the city"),
    ("all_systems", "Burgh, all systems"),
];

const SYSTEMS: [&str; 8] =
    ["modifiers", "parks", "roads", "wealth", "partners", "crews", "coverage", "matching"];

/// What is compared, the row above and the row below the line, their figure, and the highest ratio.
const TARGETS: [(&str, &str, &str, &str, f64); 9] = [
    ("A day, against Bevy", "burgh", "bevy", "day_ms", 0.01),
    ("A day, against bare arrays", "burgh", "floor", "day_ms", 1.5),
    ("Worst tick, against Bevy's", "burgh", "bevy", "worst_tick_us", 0.01),
    ("Memory, against Bevy's", "burgh", "bevy", "megabytes", 0.25),
    ("Bulk writes, against Bevy's", "burgh", "bevy", "writes_ms", 1.0),
    ("Ten times the city: time", "ten_times", "burgh", "day_ms", 12.0),
    ("Ten times the city: memory", "ten_times", "burgh", "megabytes", 11.0),
    ("A day of all systems, against Bevy's five", "all_systems", "bevy", "day_ms", 0.2),
    ("Their worst tick, against Bevy's", "all_systems", "bevy", "worst_tick_us", 0.05),
];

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
    let vector_instructions = vector_instructions(sh)?;
    let mut rows = native("peers", &[])?;
    rows["no_avx2"] = native("", &["burgh"])?["burgh"].take();
    let target = Target::prepare(sh, WASM, args.install)?;
    for (row, flags) in [("wasm", &[][..]), ("wasm_simd", &["-Ctarget-feature=+simd128"])] {
        eprintln!("Running {row}");
        let out = crate::root().join("target/bench").join(row);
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

    let figure = |row: &str, key: &str| rows[row][key].as_f64();
    let targets = TARGETS.map(|(what, above, below, key, most)| {
        let over = |below: &str| Some(figure(above, key)? / figure(below, key)?);
        let met = over(below).is_some_and(|ratio| ratio <= most);
        let with_shortcuts = over(&format!("{below}_shortcuts"));
        json!({ "what": what, "ratio": over(below), "most": most, "met": met, "with_shortcuts": with_shortcuts })
    });
    let missed = targets.iter().filter(|target| target["met"] != true).count();
    let report =
        json!({ "rows": rows, "targets": targets, "vector_instructions": vector_instructions });
    if args.json {
        println!("{report:#}");
    } else {
        print_tables(&report);
    }
    ensure!(!args.strict || missed == 0, "{missed} of {} targets are missed", TARGETS.len());
    Ok(())
}

/// Fails unless the assembly of the wear and support kernels works on eight numbers at a time.
fn vector_instructions(sh: &Shell) -> Result<Value> {
    if !cfg!(target_arch = "x86_64") {
        return Ok(Value::Null);
    }
    let assembly = crate::root().join("target/bench/burgh.s");
    let emit = format!("--emit=asm={}", assembly.display());
    // With LTO, the vectoriser would not run until a program is linked.
    let _as_in_a_default_build = sh.push_env("CARGO_PROFILE_RELEASE_LTO", "false");
    cmd!(sh, "cargo clean --quiet --release -p burgh --target-dir target/bench/assembly")
        .quiet()
        .run()?;
    cmd!(sh, "cargo rustc --quiet --release -p burgh --target-dir target/bench/assembly -- {emit} -Ccodegen-units=1").quiet().run()?;
    let assembly = sh.read_file(assembly)?;
    let kernels: Vec<_> = assembly
        .split(".cfi_endproc")
        .filter(|function| {
            function.lines().any(|line| line.contains("with_avx2") && line.ends_with(':'))
        })
        .collect();
    let count = |kernel: &str, name: &str| {
        kernel.lines().filter(|line| line.contains(name) && line.contains("%ymm")).count()
    };
    // Wear is held under its limit and compared with the alarm; support is summed in 64 bits.
    let signs = [("wear_lanes", ["vpminsd", "vpcmpgtd"]), ("support", ["vpmaxsd", "vpaddq"])];
    let found = signs.into_iter().map(|(name, signs)| {
        let kernel = kernels.iter().find(|kernel| signs.iter().all(|sign| count(kernel, sign) > 0));
        Ok((
            name,
            count(kernel.with_context(|| format!("the {name} kernel is not vectorised"))?, "\tvp"),
        ))
    });
    found.collect()
}

fn print_tables(report: &Value) {
    let show = |figure: &Value| {
        figure.as_f64().map_or("–".into(), |it| format!("{it:.*}", usize::from(it < 100.0)))
    };
    println!(
        "| | a day, ms | worst tick, µs | bulk writes, ms | service, ms | memory, MB |\n|---|--:|--:|--:|--:|--:|"
    );
    for (row, label) in ROWS {
        let cells = ["day_ms", "worst_tick_us", "writes_ms", "service_ms", "megabytes"]
            .map(|key| show(&report["rows"][row][key]));
        println!("| {label} | {} |", cells.join(" | "));
    }

    let ratio = |figure: &Value| match figure.as_f64() {
        Some(small @ ..0.3) => format!("1/{:.1}", 1.0 / small),
        Some(other) => format!("{other:.2}×"),
        None => String::new(),
    };
    println!("\n| | at most | measured | | if Bevy takes the shortcuts |\n|---|--:|--:|---|--:|");
    for target in report["targets"].as_array().into_iter().flatten() {
        let verdict = if target["met"] == true { "met" } else { "**missed**" };
        println!(
            "| {} | {} | {} | {verdict} | {} |",
            target["what"].as_str().unwrap_or_default(),
            ratio(&target["most"]),
            ratio(&target["ratio"]),
            ratio(&target["with_shortcuts"])
        );
    }

    println!(
        "\n| a day, ms | Burgh | Bare arrays | Bevy | Burgh, all systems |\n|---|--:|--:|--:|--:|"
    );
    for system in SYSTEMS {
        let cells = ["burgh", "floor", "bevy", "all_systems"]
            .map(|row| show(&report["rows"][row]["systems"][system]["day_ms"]));
        println!("| {system} | {} |", cells.join(" | "));
    }

    let all = &report["rows"]["all_systems"];
    println!("\nWith all systems, in one more week: {}", all["upkeep"]);
    println!("Building or removing a road takes at most {} µs.", show(&all["worst_edit_us"]));
    println!("256-bit instructions in the kernels: {}", report["vector_instructions"]);
}
