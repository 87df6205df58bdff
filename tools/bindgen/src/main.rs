//! Writes Burgh's bindings from its Rust API. Run it as `cargo xtask bindings`.

mod c;
mod changes;
mod csharp;
mod model;
mod resolve;
mod rust;
mod settings;
mod source;
#[cfg(test)]
mod tests;
mod typescript;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::source::Source;

/// A module of the core whose types no binding has.
const FOR_RUST_HOSTS: &str = "crates/burgh/src/links.rs";

fn main() -> Result<()> {
    let only_check = std::env::args().any(|argument| argument == "--check");
    let sh = in_checkout()?;
    let api = resolve::resolve(&read_source(&sh)?)?;
    for (path, text) in outputs(&sh, &api)? {
        if sh.read_file(path).ok().as_ref() != Some(&text) {
            ensure!(!only_check, "{path} lags behind the Rust API: run `cargo xtask bindings`");
            sh.write_file(path, text)?;
            println!("wrote {path}");
        }
    }
    Ok(())
}

fn in_checkout() -> Result<Shell> {
    let sh = Shell::new()?;
    sh.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    Ok(sh)
}

fn read_source(sh: &Shell) -> Result<Source> {
    let mut source = Source::default();
    let mut paths: Vec<PathBuf> = [
        "crates/burgh-ffi/src/lives.rs",
        "crates/burgh-ffi/src/extras.rs",
        "crates/burgh-ffi/src/failure.rs",
        "crates/burgh-lives/src",
        "crates/burgh/src",
    ]
    .map(Into::into)
    .into();
    while let Some(path) = paths.pop() {
        if path.ends_with(FOR_RUST_HOSTS) {
            continue;
        }
        if path.extension().is_some_and(|extension| extension == "rs") {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            source.add_file(&name, &sh.read_file(&path)?)?;
        } else if sh.current_dir().join(&path).is_dir() {
            paths.extend(sh.read_dir(&path)?.into_iter().rev());
        }
    }
    Ok(source)
}

fn outputs(sh: &Shell, api: &model::Api) -> Result<Vec<(&'static str, String)>> {
    let formatted =
        |code: String| cmd!(sh, "rustfmt --edition 2024").stdin(code).read().map(|it| it + "\n");
    Ok(vec![
        ("crates/burgh-ffi/src/generated.rs", formatted(rust::glue(api))?),
        ("crates/burgh-ffi/src/generated_codes.rs", formatted(rust::codes(api))?),
        ("crates/burgh-ffi/include/burgh.h", c::header(api)),
        ("bindings/csharp/Runtime/Types.g.cs", csharp::types(api)),
        ("bindings/csharp/Runtime/City.g.cs", csharp::city(api)),
        ("bindings/typescript/src/types.ts", typescript::types(api)),
        ("bindings/typescript/src/methods.ts", typescript::methods(api)),
    ])
}
