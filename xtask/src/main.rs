//! The project's own checks and builds, one file a command.

mod bench;
mod bindings;
mod checkout;
mod cross;
mod hosts;
mod native;
mod package;
mod playground;
mod programs;
mod soak;
mod targets;
mod tidy;

use clap::Parser;
use xshell::Shell;

/// Burgh's own checks and builds.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Enforces the layers and the core's folders, where std, alloc and unsafe may be, and no import circles.
    Tidy,
    /// Runs one scene on every target, and compares the bits.
    Cross(cross::Args),
    /// Takes this machine's hashes of that scene as the golden ones.
    Bless,
    /// Drives random cities against the plain model and an unbroken twin.
    Soak(soak::Args),
    /// Measures Burgh against Bevy, hecs and bare arrays, natively and under Node.
    Bench(bench::Args),
    /// Generates the C, C# and TypeScript bindings from the Rust API.
    Bindings(bindings::Args),
    /// Builds the package for C, C# or JavaScript, and tests nothing.
    Package(package::Args),
    /// Builds every host's package, runs its example, and compares the hashes.
    Hosts(hosts::Args),
    /// Builds the playground and serves it on localhost.
    Playground(playground::Args),
}

fn main() -> anyhow::Result<()> {
    let sh = Shell::new()?;
    sh.change_dir(checkout::root());
    match Task::parse() {
        Task::Tidy => tidy::run(&sh),
        Task::Cross(args) => cross::run(&sh, args),
        Task::Bless => cross::bless(&sh),
        Task::Soak(args) => soak::run(&sh, args),
        Task::Bench(args) => bench::run(&sh, args),
        Task::Bindings(args) => bindings::run(&sh, args),
        Task::Package(args) => package::run(&sh, args),
        Task::Hosts(args) => hosts::run(&sh, args),
        Task::Playground(args) => playground::run(&sh, args),
    }
}
