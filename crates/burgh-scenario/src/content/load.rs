//! Takes whole definitions and tables of settings into a city, by name. A new city is only the case in
//! which none of them is there yet.

use burgh::City;

use super::loader::Loader;
use super::policies::Listed;
use super::report::ContentReport;
use crate::file::File;
use crate::names::Names;
use crate::source::{Problem, Problems};

/// `names` has those of the city's definitions, and comes back with the new ones. After a problem, the city is
/// half changed.
pub(crate) fn load(
    file: &File,
    city: &mut City,
    names: Names,
    before: &Listed,
) -> Result<(Names, ContentReport), Vec<Problem>> {
    let mut loader = Loader { city, names, report: ContentReport::default() };
    let mut problems = Problems::default();
    problems.note(loader.lives(file));
    problems.note(loader.settings(file));
    problems.note(loader.stats_and_options(file));
    problems.end_stage()?;

    // By name, not as they stand in the file: moving a table must not change the city.
    problems.each("trade", &file.trade, |name, it, path| loader.trade(name, it, path));
    // A column that is read now may change only once its readers have.
    let (read, unread): (Vec<_>, Vec<_>) =
        file.column.iter().partition(|(name, _)| loader.is_read(name));
    problems.each("column", unread, |name, it, path| loader.column(name, it, path));
    problems.end_stage()?;

    problems.each("service", &file.service, |name, it, path| loader.service(name, it, path));
    problems.end_stage()?;

    problems.each("rule", &file.rule, |name, it, path| loader.rule(name, it, path));
    problems.each("call_type", &file.call_type, |name, it, path| loader.call_type(name, it, path));
    problems.each("column", read, |name, it, path| loader.column(name, it, path));
    problems.each("policy", &file.policy, |name, it, path| loader.policy(name, it, path));
    loader.building_and_upgrade_types(file, &mut problems);
    problems.each("park_type", &file.park_type, |name, it, path| loader.park_type(name, it, path));
    problems.each("lane_type", &file.lane_type, |name, it, path| loader.lane_type(name, it, path));
    problems.end_stage()?;

    problems
        .each("district", &file.district, |name, it, path| loader.district(name, it, before, path));
    problems.end_stage()?;
    Ok((loader.names, loader.report))
}
