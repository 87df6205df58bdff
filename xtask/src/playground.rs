#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: &xshell::Shell, _: Args) -> anyhow::Result<()> {
    anyhow::bail!("`cargo xtask playground` is not built yet")
}
