//! Enforces the layers and folders of `docs/architecture.md`, where `std`, `alloc` and `unsafe` may be,
//! that no imports go in a circle, and that the manual has every command.

mod circles;
mod folders;
mod manual;
mod source;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use self::source::Source;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Layer {
    Numbers,
    Formulas,
    City,
    /// What adds to the city or fits it to an ECS, still without `std`.
    Adapters,
    Hosts,
}

/// Every other crate is a host.
const LAYERS: [(&str, Layer); 11] = [
    ("burgh-num", Layer::Numbers),
    ("burgh-frame", Layer::Numbers),
    ("burgh-modifier", Layer::Formulas),
    ("burgh-maintenance", Layer::Formulas),
    ("burgh-coverage", Layer::Formulas),
    ("burgh-wear", Layer::Formulas),
    ("burgh-household", Layer::Formulas),
    ("burgh-demography", Layer::Formulas),
    ("burgh", Layer::City),
    ("burgh-hecs", Layer::Adapters),
    ("burgh-lives", Layer::Adapters),
];

/// What the layers below the hosts may take from outside, besides optional dependencies.
const LIBRARIES: [(&str, Layer); 12] = [
    ("fixed", Layer::Numbers),
    ("libm", Layer::Numbers),
    ("rand_core", Layer::Numbers),
    ("wyhash", Layer::Numbers),
    ("heapless", Layer::Formulas),
    ("bytemuck", Layer::City),
    ("crc", Layer::City),
    ("hecs", Layer::City),
    ("postcard", Layer::City),
    ("serde", Layer::City),
    ("smallvec", Layer::City),
    ("spin", Layer::Adapters),
];

/// A file longer than this has more than one job, unless it is generated.
const LONGEST_FILE: usize = 600;

/// The core, and all that it is built from.
pub(crate) fn no_std_crates() -> impl Iterator<Item = &'static str> {
    LAYERS.into_iter().filter(|&(_, layer)| layer <= Layer::City).map(|(name, _)| name)
}

fn layer(table: &[(&str, Layer)], name: &str) -> Layer {
    table.iter().find(|(known, _)| *known == name).map_or(Layer::Hosts, |&(_, layer)| layer)
}

fn dependency_fault(user: &str, dependency: &str, is_optional: bool) -> Option<String> {
    let own = layer(&LAYERS, user);
    let allowed = match dependency.starts_with("burgh") {
        _ if own == Layer::Hosts => true,
        true => layer(&LAYERS, dependency) < own,
        false => is_optional || layer(&LIBRARIES, dependency) <= own,
    };
    (!allowed).then(|| format!("{user}, of the layer {own:?}, may not depend on {dependency}"))
}

/// The faults in one source file of a crate below the hosts; `path` is relative to its `src`.
fn source_faults(layer: Layer, path: &str, text: &str) -> Vec<String> {
    let code: Vec<_> = text.lines().map(str::trim).filter(|line| !line.starts_with("//")).collect();
    let has = |wanted: &str| code.iter().any(|line| line.contains(wanted));
    // Test strategies, behind their feature, may use std.
    let is_gated = |place: usize| place > 0 && code[place - 1].starts_with("#[cfg(");
    let links = |name: &str| {
        code.iter()
            .enumerate()
            .any(|(place, line)| line.contains(&format!("extern crate {name}")) && !is_gated(place))
    };
    let (is_root, is_city) = (path == "lib.rs", layer == Layer::City);
    let faults = [
        (is_root && !has("#![no_std]"), "must be #![no_std]"),
        (is_root && !is_city && !has("#![forbid(unsafe_code)]"), "must forbid unsafe code"),
        (links("std"), "may link std only behind a feature"),
        (layer < Layer::City && links("alloc"), "may not allocate"),
        (
            is_city && path != "store/simd.rs" && has("unsafe "),
            "may not use unsafe outside store/simd.rs",
        ),
        (
            is_city && path != "store/chunks.rs" && has("hecs::"),
            "may name hecs only in store/chunks.rs",
        ),
        (
            has("std::time") || has("std::thread") || has("std::fs") || has("std::io"),
            "may use no clock, threads or I/O",
        ),
    ];
    faults.into_iter().filter(|&(holds, _)| holds).map(|(_, fault)| fault.into()).collect()
}

pub(crate) fn run(sh: &Shell) -> Result<()> {
    let mut faults = manual::faults(&sh.read_file(manual::TABLE)?, &sh.read_file(manual::PAGE)?);
    let metadata: Value = serde_json::from_str(
        &cmd!(sh, "cargo metadata --no-deps --format-version 1").quiet().read()?,
    )?;
    for package in metadata["packages"].as_array().context("cargo lists no packages")? {
        let name = package["name"].as_str().unwrap_or_default();
        for dependency in package["dependencies"]
            .as_array()
            .into_iter()
            .flatten()
            .filter(|it| it["kind"] != "dev")
        {
            faults.extend(dependency_fault(
                name,
                dependency["name"].as_str().unwrap_or_default(),
                dependency["optional"] == true,
            ));
        }
    }

    // A dependency can bring in an allocator through a feature, with no line of ours to show it.
    for (name, _) in LAYERS.into_iter().filter(|&(_, layer)| layer < Layer::City) {
        let features = cmd!(sh, "cargo tree -p {name} -e normal --prefix none -f '{p} [{f}]'")
            .quiet()
            .read()?;
        let allocates = |line: &&str| {
            line.rsplit('[')
                .next()
                .unwrap_or_default()
                .split([',', ']'])
                .any(|it| it == "std" || it == "alloc")
        };
        faults.extend(
            features
                .lines()
                .filter(allocates)
                .map(|line| format!("{name} may not allocate, but uses {line}")),
        );
    }

    let files = cmd!(sh, "git ls-files --cached --others --exclude-standard -- *.rs *.ts *.cs")
        .quiet()
        .read()?;
    let (mut core, mut rust) = (Vec::new(), BTreeMap::new());
    for path in files.lines().filter(|path| sh.path_exists(Path::new(path))) {
        let text = sh.read_file(path)?;
        if text.lines().count() > LONGEST_FILE
            && !text.lines().take(5).any(|line| line.to_lowercase().contains("generated"))
        {
            faults.push(format!("{path} has more than {LONGEST_FILE} lines: split it"));
        }
        let source = path.strip_prefix("crates/").and_then(|path| path.split_once("/src/"));
        if let Some(("burgh", inner)) = source {
            core.push(Source::read(inner, &text)?);
        }
        if let Some((name, inner)) = source.filter(|(name, _)| layer(&LAYERS, name) != Layer::Hosts)
        {
            faults.extend(
                source_faults(layer(&LAYERS, name), inner, &text)
                    .iter()
                    .map(|fault| format!("{path} {fault}")),
            );
        }
        if path.ends_with(".rs") {
            rust.insert(path, text);
        }
    }
    faults.extend(circles::faults(&rust)?);
    faults.extend(folders::faults(&core).iter().map(|fault| format!("in the core, {fault}")));
    ensure!(faults.is_empty(), "the tree is not tidy:\n  {}", faults.join("\n  "));
    println!("The layers hold, in {} source files.", files.lines().count());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layer_may_use_only_those_before_it() {
        assert_eq!(dependency_fault("burgh-wear", "burgh-num", false), None);
        assert_eq!(dependency_fault("burgh-cli", "clap", false), None);
        assert_eq!(dependency_fault("burgh-wear", "proptest", true), None);
        for (user, dependency) in [
            ("burgh-wear", "burgh-coverage"),
            ("burgh-num", "burgh"),
            ("burgh", "burgh-scenario"),
            ("burgh-wear", "hecs"),
            ("burgh", "clap"),
            ("burgh", "burgh-hecs"),
            ("burgh-hecs", "burgh-scenario"),
        ] {
            assert!(dependency_fault(user, dependency, false).is_some(), "{user} → {dependency}");
        }
    }

    #[test]
    fn formulas_may_not_allocate() {
        let root = "#![no_std]\n#![forbid(unsafe_code)]\n";
        let faults =
            |more: &str| source_faults(Layer::Formulas, "lib.rs", &format!("{root}{more}"));
        assert_eq!(faults("#[cfg(feature = \"proptest\")]\nextern crate std;"), [""; 0]);
        assert_eq!(faults("extern crate alloc;"), ["may not allocate"]);
        assert_eq!(faults("extern crate std;"), ["may link std only behind a feature"]);
        assert_eq!(source_faults(Layer::Formulas, "lib.rs", "").len(), 2);
    }

    #[test]
    fn the_city_keeps_hecs_and_unsafe_in_their_places() {
        for (path, text) in [("api/id.rs", "pub use hecs::Entity;"), ("city.rs", "unsafe { }")] {
            assert_eq!(source_faults(Layer::City, path, text).len(), 1, "{text}");
        }
    }
}
