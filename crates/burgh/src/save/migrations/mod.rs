//! The readers of formats 1 and 2. **What they read is frozen.** They fill today's columns and give
//! today's commands, so nothing else knows of those formats, but for `Command::SetBuiltInTrades`.

mod additions;
mod commands;
mod records;
mod sections;
mod settings;

use super::complete;
use alloc::vec::Vec;

use crate::api::encoding::Reader;
use crate::api::event::Event;
use crate::api::features;
use crate::api::id::Id;
use crate::api::load_error::LoadError;
use crate::city::City;
use crate::store::Loaded;
use crate::wiring::commands::Command;
use crate::wiring::sources;

/// Commands of earlier formats have numbers below this.
pub(crate) const FIRST_COMMAND: u32 = 100;

fn require_built() -> Loaded {
    if cfg!(feature = "migrations") { Ok(()) } else { Err(LoadError::TooOld) }
}

/// Reads the arguments of a command with an earlier number.
pub(crate) fn read_command(
    number: u32,
    reader: &mut Reader<'_>,
    version: u32,
) -> Result<Command, LoadError> {
    require_built().and_then(|()| commands::read(number, reader, version))
}

/// Reads the revision of the rules with which a replay begins. Format 1 has none.
pub(crate) fn read_revision(reader: &mut Reader<'_>, version: u32) -> Result<u32, LoadError> {
    if version == 1 { Ok(1) } else { reader.take() }
}

/// Fills a bare city from what follows a save's attachment.
pub(super) fn read_save(city: &mut City, mut reader: Reader<'_>, version: u32) -> Loaded {
    require_built()?;
    sections::read(city, &mut reader)?;
    reader.section = "events";
    let (wanted, events): (u64, Vec<Event>) = reader.take()?;
    if version == 1 && !reader.is_at_end() {
        return reader.finish();
    }
    let mut unspread = additions::read(city, reader)?;
    if version == 1 {
        unspread = additions::Unspread { from: Some(0), has_only_sums: true };
    }

    let has_crews =
        city.upkeep.effort != Default::default() || city.upkeep.owed != Default::default();
    let has_coverage = !city.coverage.is_dormant() || city.coverage.round != Default::default();
    for (feature, is_needed) in [(features::CREWS, has_crews), (features::COVERAGE, has_coverage)] {
        if is_needed && !feature.is_built {
            return Err(LoadError::MissingSystem { system: feature.name });
        }
    }
    complete::things(city)?;
    place_requests(city);
    if let Some(first) = unspread.from.filter(|_| sources::is_on(city)) {
        city.with_ground(|coverage, ground, _, _| coverage.queue_all(ground, first, -1));
    }
    complete::work(city)?;
    if unspread.has_only_sums && sources::is_on(city) {
        city.with_ground(|coverage, ground, repair, _| coverage.catch_up(ground, repair));
    }
    (city.journal.wanted, city.journal.events) = (wanted, events.into());
    correct_requests(city);
    Ok(())
}

/// A request had no site of its own.
fn place_requests(city: &mut City) {
    for row in city.upkeep.requests.select(|_| true) {
        let target = city.upkeep.requests[row].target();
        if city.assets.find(city.around(), target).is_ok() {
            city.upkeep.requests[row].site = city.assets.site(city.around(), target);
        }
    }
}

/// Earlier rules called a request unreachable where there was no depot at all, and left it open when
/// its target was given up. The host hears of its closing as it would have at the time.
fn correct_requests(city: &mut City) {
    if !city.upkeep.has_depots() {
        for row in city.upkeep.requests.select(|request| request.unreachable) {
            city.upkeep.requests[row].unreachable = false;
        }
    }
    let is_given_up = |target: Id| !city.assets.of(target).is_maintained(target.index());
    for row in city.upkeep.requests.select(|request| is_given_up(request.target())) {
        let target = city.upkeep.requests[row].target();
        city.works().call_off(target);
    }
}
