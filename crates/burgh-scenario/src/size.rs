//! Refuses a scenario whose city would take too much memory, before it takes any.

use crate::file::File;
use crate::source::{Path, Problem};
use crate::{MAX_CITIZENS, generate};

const MAX_LANES: u64 = 20_000_000;

/// Refuses a file whose few words stand for too many things.
pub(crate) fn check_city(file: &File) -> Result<(), Problem> {
    let later = file.timeline.iter().filter_map(|it| it.add.as_ref()?.road.as_ref());
    let lanes = file
        .road
        .iter()
        .chain(later)
        .flat_map(|road| &road.lanes)
        .map(|lane| lane.count.unwrap_or(1));
    let lanes = lanes.map(u64::from).chain(file.generate.iter().map(generate::lanes_of));
    let residents = file.node.iter().filter_map(|node| node.residents);
    let citizens = residents.chain(file.generate.iter().map(|it| it.citizens)).map(u64::from);
    let counts = [
        (lanes.sum::<u64>(), MAX_LANES, "lanes"),
        (citizens.sum(), MAX_CITIZENS.into(), "citizens"),
    ];
    counts.into_iter().find(|(count, limit, _)| count > limit).map_or(
        Ok(()),
        |(count, limit, what)| {
            let millions = limit / 1_000_000;
            Err(Path::default().problem(format!(
                "a scenario can make at most {millions} million {what}, not {count}"
            )))
        },
    )
}
