//! The firings of those systems whose work spans folders.

use super::sources;
use crate::api::id::Id;

use crate::assets::Assets;
use crate::assets::interface::Maintained;
use crate::assets::pools::Pooled;
use crate::city::City;
use crate::store::{Row, WARM_BATCH};

/// Refreshes the modifiers, and the rates that follow from them. Tells whether any stat changed.
pub(super) fn modifiers(city: &mut City) -> bool {
    let buildings = &mut city.assets.buildings;
    city.policies.changed |= core::mem::take(&mut buildings.changed);
    let is_changed = city.policies.refresh(buildings.amounts(), &mut city.journal);
    if is_changed {
        let (assets, around) = city.assets_mut();
        assets.all_mut().for_each(|kind| kind.modifiers_changed(around));
    }
    is_changed
}

/// Visits all things of a kind that has pools.
pub(super) fn pools<P: Pooled>(city: &mut City, kind: impl Fn(&mut Assets) -> &mut P) {
    let (mut notable, mut works) = (core::mem::take(&mut *city.indices), city.works());
    let around = works.around();
    kind(works.assets).pools_mut().drain(P::SCHEDULE.firing(around.tick) as u8, &mut notable);
    for row in notable.drain(..).map(Row::new) {
        let things = kind(works.assets);
        if let Some((priority, id)) =
            things.asks(around, row).zip(things.table_ids().at(row.index()))
        {
            works.open(id, priority);
        }
        kind(works.assets).finish_visit(around, row, works.journal);
    }
    *city.indices = notable;
}

pub(super) fn roads(city: &mut City) {
    let (mut needy, mut works) = (core::mem::take(&mut *city.indices), city.works());
    let around = works.around();
    works.assets.roads.visit(around, &mut needy);
    for batch in needy.chunks(WARM_BATCH) {
        works.assets.roads.warm_for_requests(around, batch.iter().copied().map(Row::new));
        for &index in batch {
            let road: Id = works.assets.roads.table.id(Row::new(index)).into();
            if works.upkeep.claimant(road).is_none() {
                works.open(road, works.assets.roads.priority(around, index));
            }
        }
    }
    needy.clear();
    *city.indices = needy;
}

pub(super) fn coverage(city: &mut City) {
    let has_changed = city.with_ground(|coverage, ground, repair, around| {
        coverage.run(ground, repair, &around.rules.coverage, around.tick)
    });
    sources::announce(city, has_changed);
}
