//! The efficiency that buildings take from a stat at their node.
//!
//! Efficiency feeds stats and coverage, and those feed the stat, so this is where chains and loops close. A
//! building keeps what it last read, and reads again once a round. A loop therefore takes one step a round,
//! whether or not it ever settles, and no firing has to solve it.
//!
//! A building that is placed or changed reads out of turn, but only when the sources that were waiting then
//! have been spread. Until that it works on as it did, and a new one in full. Otherwise a pump that needs
//! power and a power station that needs water would each find the other missing, and neither would ever start.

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
        (&buildings.table[row], buildings.efficiency_stat(&city.policies.catalog, row));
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

/// One firing.
pub(super) fn run(city: &mut City) {
    let tick = city.journal.tick;
    let last_refresh = Schedule::MODIFIERS.tick_of(Schedule::MODIFIERS.firing(tick));
    let firings = Schedule::RULES.firings_per_day() / city.rules.coverage.rounds_per_day.max(2);
    let first = (Schedule::RULES.firing(tick) % u64::from(firings)) as u32;
    for index in (first..city.assets.buildings.table.rows()).step_by(firings as usize) {
        let (buildings, row) = (&city.assets.buildings, Row::new(index));
        if buildings.readers.contains(index) && buildings.unread.key(row).is_none() {
            read(city, row);
        }
    }
    for _ in 0..MOST_OUT_OF_TURN {
        let unread = &mut city.assets.buildings.unread;
        let is_ready =
            |&row: &_| unread.key(row).is_some_and(|since| city.coverage.has_served(since));
        let Some(row) = unread.due(last_refresh).filter(is_ready) else { break };
        unread.remove(row);
        read(city, row);
    }
}

/// A whole round at once. Tells whether any efficiency changed.
pub(super) fn read_all(city: &mut City) -> bool {
    let (mut is_changed, rows) = (false, rows_to_scan(city));
    for row in (0..rows).map(Row::new) {
        if city.assets.buildings.readers.contains(row.index()) {
            city.assets.buildings.unread.remove(row);
            is_changed |= read(city, row);
        }
    }
    is_changed
}

/// What buildings read is defined otherwise now.
pub(super) fn read_anew(city: &mut City) {
    let rows = rows_to_scan(city);
    let (assets, around) = city.assets_mut();
    for row in (0..rows).map(Row::new) {
        if assets.buildings.readers.contains(row.index()) {
            assets.buildings.read_anew(around, row);
        }
    }
}

pub(super) fn is_on(city: &City) -> bool {
    features::RULES.is_built && city.assets.buildings.readers.len() > 0
}

fn rows_to_scan(city: &City) -> u32 {
    if is_on(city) { city.assets.buildings.table.rows() } else { 0 }
}
