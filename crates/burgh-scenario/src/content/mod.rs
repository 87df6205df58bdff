//! Takes a file's definitions and settings into a city, by name. A new city is only the case in
//! which none of them is there yet.

mod definitions;
mod loader;
mod policies;
mod report;
mod settings;
mod uses;

use burgh::City;

use self::loader::Loader;
pub(crate) use self::policies::Switches;
pub use self::report::ContentReport;
pub(crate) use self::uses::{Uses, effects, option_uses, stat_uses};
use crate::file::File;
use crate::names::{Names, names_of};
use crate::source::{Problem, Problems};

/// What knows of the files that a city has had.
#[derive(Clone, Copy)]
pub(crate) enum Keeper<'a> {
    /// There is no script, or none that goes into saves.
    City,
    /// A script has these switches from the files that it has seen, and these names, which the city
    /// of an earlier release's save may lack.
    Script(&'a Names, &'a Switches),
}

/// Returns the names of all the city's definitions. After a problem, the city is half changed.
pub(crate) fn load(
    file: &File,
    city: &mut City,
    keeper: Keeper<'_>,
) -> Result<(Names, ContentReport), Vec<Problem>> {
    let names = match keeper {
        Keeper::City => names_of(city, &Names::default()),
        Keeper::Script(known, _) => names_of(city, known),
    };
    let before = match keeper {
        Keeper::City => &Switches::as_if_seen(file, &names),
        Keeper::Script(_, switches) => switches,
    };
    let report = ContentReport::default();
    let mut loader = Loader { city, names, report };
    let mut problems = Problems::default();
    problems.note(loader.settings(file));
    problems.note(loader.stats_and_options(file));
    problems.end_stage()?;

    // By name, not as they stand in the file: moving a table must not change the city.
    problems.each("service", &file.service, |name, it, path| loader.service(name, it, path));
    problems.each("trade", &file.trade, |name, it, path| loader.trade(name, it, path));
    problems.end_stage()?;

    problems.each("policy", &file.policy, |name, it, path| loader.policy(name, it, before, path));
    loader.building_and_upgrade_types(file, &mut problems);
    problems.each("park_type", &file.park_type, |name, it, path| loader.park_type(name, it, path));
    problems.each("lane_type", &file.lane_type, |name, it, path| loader.lane_type(name, it, path));
    problems.end_stage()?;

    problems
        .each("district", &file.district, |name, it, path| loader.district(name, it, before, path));
    problems.end_stage()?;
    loader.report.note_missing(file, loader.city, &loader.names);
    Ok((loader.names, loader.report))
}

/// The same, but after a problem the city is as it was.
pub(crate) fn reload(
    file: &File,
    city: &mut City,
    keeper: Keeper<'_>,
) -> Result<(Names, ContentReport), Vec<Problem>> {
    let before = city.snapshot();
    load(file, city, keeper).inspect_err(|_| city.restore(&before))
}
