#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: &xshell::Shell, _: Args) -> anyhow::Result<()> {
    anyhow::bail!("`cargo xtask bindings` is not built yet")
}
