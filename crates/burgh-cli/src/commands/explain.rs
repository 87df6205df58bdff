use std::path::PathBuf;

use anyhow::{Result, anyhow};
use burgh::{City, Id, Kind};

use crate::input::{Input, Length, Town};
use crate::series::{self, Series};
use crate::{Passed, explanation, output, text};

/// By then every system has visited everything once.
const TICKS_TO_SETTLE: u64 = burgh::TICKS_PER_DAY / 4;

#[derive(clap::Args)]
#[command(mut_arg("days", |days| days.help("Days to run first [default: a quarter day for a scenario, none for a save]")))]
pub(crate) struct Args {
    /// A scenario or a save
    file: PathBuf,
    /// A stat, policy, district, building, park, road, household, node or depot; or an id such as
    /// road#12, citizen#3 or request#0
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
    Series::run(&mut town, ticks, 0, &series::progress(ticks));

    let mut sections = Vec::new();
    for (kind, thing) in find(&town, &args.name)? {
        let days = text::counted(text::in_days(town.city.tick()), "day");
        let mut section =
            format!("{} ({kind}), after {days}\n", text::heading(&town.script.name(thing)));
        for (depth, line) in explanation::of(&town, thing)?.0 {
            section += &format!("{}{}\n", "  ".repeat(depth + 1), text::printable(&line));
        }
        sections.push(section);
    }
    output::print(&sections.join("\n"))?;
    Ok(true)
}

/// All that has this name: kinds have names of their own, so there may be several.
fn find(Town { city, script, label }: &Town, name: &str) -> Result<Vec<(Kind, Id)>> {
    let named: Vec<_> =
        script.names().filter(|&(_, given)| given == name).map(|(id, _)| id).collect();
    let by_id = explainable(city)
        .filter(|id| named.contains(id) || (name.contains('#') && id.to_string() == name));
    let found: Vec<_> = by_id.filter_map(|id| Some((id.kind()?, id))).collect();
    let name = text::printable(name);
    match (found.is_empty(), named.first()) {
        (false, _) => Ok(found),
        (_, Some(&id)) if city.contains(id) => {
            Err(anyhow!("`{name}` is a type or an option: ask about a thing or a stat"))
        }
        (_, Some(_)) => Err(anyhow!(
            "`{name}` is gone by then: it was removed, or moved in with another household"
        )),
        (_, None) => {
            let distance =
                |known: &&str| strsim::osa_distance(&known.to_lowercase(), &name.to_lowercase());
            let nearest = script.names().map(|(_, known)| known).min_by_key(distance);
            let help = nearest.map(|it| format!("; did you mean `{}`?", text::printable(it)));
            Err(anyhow!("nothing in {label} is called `{name}`{}", help.unwrap_or_default()))
        }
    }
}

fn explainable(city: &City) -> impl Iterator<Item = Id> {
    (city.stats().map(Id::from))
        .chain(city.policies().map(Id::from))
        .chain(city.districts().map(Id::from))
        .chain(city.buildings().map(Id::from))
        .chain(city.upgrades().map(Id::from))
        .chain(city.parks().map(Id::from))
        .chain(city.roads().map(Id::from))
        .chain(city.households().map(Id::from))
        .chain(city.citizens().map(Id::from))
        .chain(city.nodes().map(Id::from))
        .chain(city.depots().map(Id::from))
        .chain(city.requests().map(Id::from))
}
