//! The project's own checks and builds, one file a command.

mod bindings;
mod hosts;
mod playground;
mod soak;
mod targets;

use std::path::Path;

use clap::Parser;
use xshell::Shell;

/// Burgh's own checks and builds.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Drives random cities against the plain model and an unbroken twin.
    Soak(soak::Args),
    /// Generates the C, C# and TypeScript bindings from the Rust API.
    Bindings(bindings::Args),
    /// Builds every host's package, runs its example, and compares the hashes.
    Hosts(hosts::Args),
    /// Builds the playground and serves it on localhost.
    Playground(playground::Args),
}

fn main() -> anyhow::Result<()> {
    let sh = Shell::new()?;
    sh.change_dir(root());
    match Task::parse() {
        Task::Soak(args) => soak::run(&sh, args),
        Task::Bindings(args) => bindings::run(&sh, args),
        Task::Hosts(args) => hosts::run(&sh, args),
        Task::Playground(args) => playground::run(&sh, args),
    }
}

/// The root of the checkout.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the checkout")
}
