//! The efficiency that buildings take from a stat at their node.
//!
//! Efficiency feeds stats and coverage, and those feed the stat, so this is where chains and loops close. A
//! building keeps what it last read, and reads again in its *turn*, once a round. A loop therefore takes one
//! step a round, whether or not it ever settles, and no firing has to solve it.
//!
//! A building that is placed or changed reads out of turn, once the sources that were waiting have been spread.
//! Until then a new one works in full, and if it gives a service it does so for a whole round. Otherwise a power
//! station would find no water before the pump that was waiting for its power had started, and neither would run.

use burgh_frame::Schedule;

use super::sources;
use crate::api::features;
use crate::api::id::BuildingId;
use crate::city::City;
use crate::store::Row;

/// The buildings that one firing reads out of turn.
const MOST_OUT_OF_TURN: u32 = 1024;

/// Tells whether its efficiency changed.
fn read(city: &mut City, row: Row<BuildingId>) -> bool {
    let buildings = &city.assets.buildings;
    let (building, stat) =
        (&buildings.table[row], buildings.stat_read(&city.policies.catalog, row));
    let new = stat.map(|stat| city.modifier_at(building.node, stat));
    let Some(new) = new.filter(|&new| new != building.modifier) else { return false };

    let (before, buildings) = (building.efficiency(), &mut city.assets.buildings);
    buildings.change(row, |building| building.modifier = new);
    let is_changed = buildings.table[row].efficiency() != before;
    // Its doors follow at once, so that a link of a chain takes one round and not two.
    let key = sources::key_of(buildings.table.id(row).into());
    if let Some(key) = key.filter(|&key| is_changed && city.coverage.knows(key)) {
        city.coverage.queue(key, city.journal.tick.cast_signed());
    }
    is_changed
}

/// Reads those whose turn it is on the firing with this number. Tells whether any efficiency changed.
pub(super) fn read_in_turn(city: &mut City, firing: u64) -> bool {
    let (turns, mut is_changed) = (city.rules.coverage.turns_in_round(), false);
    let first = (firing % u64::from(turns)) as u32;
    for index in (first..city.assets.buildings.table.rows()).step_by(turns as usize) {
        let (buildings, row) = (&city.assets.buildings, Row::new(index));
        if buildings.readers.contains(index) && buildings.unread.key(row).is_none() {
            is_changed |= read(city, row);
        }
    }
    is_changed
}

/// The same for all that may read out of turn by this tick.
pub(super) fn read_all_due(city: &mut City, tick: u64) -> bool {
    let mut is_changed = false;
    while let Some(row) = city.assets.buildings.unread.due(tick) {
        city.assets.buildings.unread.remove(row);
        is_changed |= read(city, row);
    }
    is_changed
}

/// One firing.
pub(super) fn run(city: &mut City) {
    let tick = city.journal.tick;
    read_in_turn(city, Schedule::RULES.firing(tick));
    let last_refresh = Schedule::MODIFIERS.tick_of(Schedule::MODIFIERS.firing(tick));
    for _ in 0..MOST_OUT_OF_TURN {
        let unread = &mut city.assets.buildings.unread;
        let is_ready = |&row: &_| unread.key(row).is_some_and(|due| city.coverage.has_served(due));
        let Some(row) = unread.due(last_refresh).filter(is_ready) else { break };
        unread.remove(row);
        read(city, row);
    }
}

/// What buildings read is defined otherwise now.
pub(super) fn read_anew(city: &mut City) {
    let rows = if is_on(city) { city.assets.buildings.table.rows() } else { 0 };
    let (assets, around) = city.assets_mut();
    (0..rows).map(Row::new).for_each(|row| {
        if assets.buildings.readers.contains(row.index()) {
            assets.buildings.read_anew(around, row);
        }
    });
}

pub(super) fn is_on(city: &City) -> bool {
    features::RULES.is_built && city.assets.buildings.readers.len() > 0
}
