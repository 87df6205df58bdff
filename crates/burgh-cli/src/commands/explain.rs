use std::path::PathBuf;

use anyhow::{Result, anyhow};
use burgh::{City, Id, Kind};
use burgh_explain::Explainer;
use burgh_explain::words::{counted, in_days};

use crate::input::{Input, Length, Town};
use crate::series::{self, Series};
use crate::verdicts::Passed;
use crate::{output, text};

/// By then every system has visited everything once.
const TICKS_TO_SETTLE: u64 = burgh::TICKS_PER_DAY / 4;

#[derive(clap::Args)]
#[command(mut_arg("days", |days| days.help("Days to run first [default: a quarter day for a scenario, none for a save]")))]
pub(crate) struct Args {
    /// A scenario or a save
    file: PathBuf,
    /// The name of any thing, stat or type; or an id such as road#12, citizen#3 or request#0
    name: String,
    /// Override a scenario value
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    length: Length,
}

pub(crate) fn run(args: &Args) -> Passed {
    let input = Input::open(&args.file)?;
    let mut town = input.start(&args.set)?;
    let ticks = args.length.given().unwrap_or(if input.is_save() { 0 } else { TICKS_TO_SETTLE });
    let earlier = town.city.clone();
    Series::run(&mut town, ticks, 0, &series::progress(ticks));

    let explainer = Explainer::new(&town.city).with_earlier(&earlier);
    let days = counted(in_days(town.city.tick()), "day");
    let mut sections = Vec::new();
    for (kind, thing) in find(&town, &earlier, &args.name)? {
        let name = text::heading(&town.script.name(thing));
        let lines = town.indented(&explainer.explain(thing)?);
        sections.push(format!("{name} ({kind}), after {days}\n{lines}"));
    }
    output::print(&sections.join("\n"))?;
    Ok(true)
}

/// All that has this name, or had it: kinds have names of their own, so there may be several.
fn find(town: &Town, earlier: &City, name: &str) -> Result<Vec<(Kind, Id)>> {
    let Town { city, script, label } = town;
    let named = script.names().filter(|&(_, given)| given == name).map(|(id, _)| id);
    let kind = Kind::ALL.iter().find(|kind| name.starts_with(&format!("{kind}#")));
    let of_kind = kind.into_iter().flat_map(|&kind| city.ids(kind).chain(earlier.ids(kind)));
    let numbered = of_kind.filter(|id| id.to_string() == name).take(1);
    let found: Vec<_> = named.chain(numbered).filter_map(|id| Some((id.kind()?, id))).collect();
    if !found.is_empty() {
        return Ok(found);
    }
    let name = text::printable(name);
    let distance = |known: &&str| strsim::osa_distance(&known.to_lowercase(), &name.to_lowercase());
    let nearest = script.names().map(|(_, known)| known).min_by_key(distance);
    let help = nearest.map(|it| format!("; did you mean `{}`?", text::printable(it)));
    Err(anyhow!("nothing in {label} is called `{name}`{}", help.unwrap_or_default()))
}
