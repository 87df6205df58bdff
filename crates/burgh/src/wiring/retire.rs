//! Retiring definitions: all that used one is pointed at its replacement, and its slot is freed.

use alloc::vec::Vec;

use super::{buildings, calls, definitions, efficiency, parks, roads, sources};
use crate::api::changes::Retirement;
use crate::api::error::{Error, reason, require};
use crate::api::event::Event;
use crate::api::id::*;
use crate::assets::pools::Pooled;
use crate::city::City;
use crate::policy::catalog::is_built_in;
use crate::policy::replace::Swap;
use crate::store::{Row, RowSet, State, sort};

pub(super) fn retire(city: &mut City, retirements: &[Retirement]) -> Result<(), Error> {
    let mut plan = Vec::new();
    for &Retirement { definition: id, replacement } in retirements {
        let kind = id.kind().filter(|kind| kind.is_definition());
        let kind = kind.ok_or(Error::WrongKind { id, expected: "definition" })?;
        for id in [id].into_iter().chain(replacement) {
            city.table(kind).find(id)?;
        }
        require(!is_built_in(id), reason::BUILT_IN)?;
        plan.push((id, replacement));
    }
    sort(&mut plan);
    require(plan.is_sorted_by(|before, after| before.0 < after.0), reason::LISTED_TWICE)?;
    // Follows each chain to its end. One that is longer than the list goes round in a circle.
    for place in 0..plan.len() {
        let ((id, mut replacement), mut steps) = (plan[place], 0..plan.len());
        while let Ok(next) = plan.binary_search_by_key(&replacement, |it| Some(it.0)) {
            steps.next().ok_or(Error::ReplacementCycle { id })?;
            replacement = plan[next].1;
        }
        plan[place].1 = replacement;
    }
    // Users go before what they use, so that a stat can go with the only policy that changed it.
    let order = |id: Id| match id.kind() {
        Some(Kind::Stat | Kind::Option) => 3,
        Some(Kind::Trade | Kind::Column) => 2,
        Some(Kind::Service) => 1,
        _ => 0,
    };
    city.atomically(|city| {
        // The buildings whose effects must be merged anew. That waits until all is replaced, since
        // types may only fit together.
        let mut touched = RowSet::default();
        for turn in 0..4 {
            for &(id, replacement) in &plan {
                if order(id) == turn {
                    retire_one(city, id, replacement, &mut touched)?;
                }
            }
        }
        while let Some(index) = touched.pop_lowest() {
            city.assets.buildings.merge(&city.policies.catalog, Row::new(index))?;
        }
        efficiency::read_anew(city);
        city.policies.catalog.check_columns(&city.game.columns)
    })
}

fn retire_one(city: &mut City, id: Id, new: Option<Id>, touched: &mut RowSet) -> Result<(), Error> {
    let catalog = &city.policies.catalog;
    match id.kind() {
        Some(Kind::Stat) => stat(city, Swap::find(&catalog.stats, id, new)?, touched)?,
        Some(Kind::Option) => {
            let swap = Swap::find(&catalog.options, id, new)?;
            city.policies.replace_option(swap)?;
            city.erase(swap.old);
        }
        Some(Kind::Policy) => {
            let swap = Swap::find(&catalog.policies, id, new)?;
            city.policies.replace_policy(swap);
            city.erase(swap.old);
        }
        Some(Kind::BuildingType) => {
            building_type(city, Swap::find(&catalog.building_types, id, new)?, touched)?
        }
        Some(Kind::UpgradeType) => {
            upgrade_type(city, Swap::find(&catalog.upgrade_types, id, new)?, touched)?
        }
        Some(Kind::ParkType) => park_type(city, Swap::find(&catalog.park_types, id, new)?)?,
        Some(Kind::LaneType) => lane_type(city, Swap::find(&catalog.lane_types, id, new)?)?,
        Some(Kind::Service) => service(city, Swap::find(&catalog.services, id, new)?)?,
        Some(Kind::Column) => column(city, Swap::find(&catalog.columns, id, new)?)?,
        Some(Kind::Rule) => city.erase(catalog.rules.find(id)?),
        Some(Kind::CallType) => call_type(city, Swap::find(&catalog.call_types, id, new)?)?,
        _ => trade(city, Swap::find(&catalog.trades, id, new)?)?,
    }
    city.policies.catalog.put_name(id, None);
    if let Some(replacement) = new {
        city.journal.post(|tick| Event::Replaced { tick, thing: id, replacement });
    }
    city.journal.removed(id);
    Ok(())
}

fn stat(city: &mut City, swap: Swap<StatId>, touched: &mut RowSet) -> Result<(), Error> {
    let scales_a_trade =
        city.policies.catalog.trades.values().any(|trade| trade.stat == Some(swap.old));
    city.policies.replace_stat(swap)?;
    if swap.new.is_some() {
        city.assets.buildings.table.iter().for_each(|(row, _)| touched.insert(row.index()));
    }
    city.erase(swap.old);
    if scales_a_trade {
        definitions::trades_changed(city);
    }
    Ok(())
}

fn building_type(
    city: &mut City,
    swap: Swap<BuildingTypeId>,
    touched: &mut RowSet,
) -> Result<(), Error> {
    for row in city.assets.buildings.table.select(|building| building.building_type == swap.old) {
        let new = swap.needed_by(city.assets.buildings.table.id(row))?;
        touched.insert(row.index());
        let had_upkeep = buildings::has_upkeep(city, row);
        city.assets.buildings.table[row].building_type = new;
        if had_upkeep { buildings::follow(city, row) } else { buildings::follow_as_new(city, row) }
    }
    city.erase(swap.old);
    Ok(())
}

fn upgrade_type(
    city: &mut City,
    swap: Swap<UpgradeTypeId>,
    touched: &mut RowSet,
) -> Result<(), Error> {
    let upgrades = &mut city.assets.buildings.upgrades;
    for upgrade in upgrades.values().filter(|it| it.upgrade_type == swap.old) {
        upgrade.building.into_iter().for_each(|row| touched.insert(row.index()));
    }
    swap.in_table(upgrades, |it| it.upgrade_type == swap.old, |it, new| it.upgrade_type = new)?;
    city.erase(swap.old);
    Ok(())
}

fn park_type(city: &mut City, swap: Swap<ParkTypeId>) -> Result<(), Error> {
    for row in city.assets.parks.table.select(|park| park.park_type == swap.old) {
        let new = swap.needed_by(city.assets.parks.table.id(row))?;
        parks::change(city, row, |park| park.park_type = new);
    }
    city.erase(swap.old);
    Ok(())
}

fn lane_type(city: &mut City, swap: Swap<LaneTypeId>) -> Result<(), Error> {
    let (assets, around) = city.assets_mut();
    for row in assets.roads.table.select(|_| true) {
        if assets.roads.lanes.of(row).any(|lane| lane.type_row() == swap.old) {
            let new = swap.needed_by(assets.roads.table.id(row))?.index() as u16;
            assets.roads.change(around, row, |_, lanes| {
                lanes
                    .iter_mut()
                    .filter(|lane| lane.type_row() == swap.old)
                    .for_each(|lane| lane.lane_type = new);
            });
        }
    }
    city.erase(swap.old);
    Ok(())
}

fn service(city: &mut City, swap: Swap<ServiceId>) -> Result<(), Error> {
    city.policies.replace_service(swap)?;
    let has_changed = city.coverage.remove_service(swap.old, city.journal.tick);
    sources::announce(city, has_changed);
    city.erase(swap.old);
    Ok(())
}

fn column(city: &mut City, swap: Swap<ColumnId>) -> Result<(), Error> {
    city.policies.replace_column(swap)?;
    if let Some(new) = swap.new {
        city.game.columns.hand_over(swap.old, new)?;
        sources::column_written(city, new, None);
    }
    city.erase(swap.old);
    Ok(())
}

fn call_type(city: &mut City, swap: Swap<CallTypeId>) -> Result<(), Error> {
    let upkeep = &mut city.upkeep;
    for row in upkeep.requests.select(|request| request.work.is_call()) {
        if let Some(call) = upkeep.calls[row].as_mut().filter(|call| call.call_type == swap.old) {
            call.call_type = swap.needed_by(upkeep.requests.id(row))?;
        }
    }
    if let Some(new) = swap.new {
        let old = upkeep.responses[swap.old].clone();
        upkeep.responses[new].take_over(city.journal.tick, &old);
    }
    city.erase(swap.old);
    calls::follow_types(city);
    Ok(())
}

fn trade(city: &mut City, swap: Swap<TradeId>) -> Result<(), Error> {
    let mut kept_up = city.assets.buildings.table.select(|_| true);
    kept_up.retain(|&row| {
        city.assets.buildings.decay(city.around(), row).is_some_and(|decay| decay.trade == swap.old)
    });
    for service in city.policies.catalog.services.select(|it| it.carrier == Some(swap.old)) {
        city.coverage.service_changed(service, city.journal.tick);
    }
    city.policies.replace_trade(swap)?;
    calls::follow_types(city);
    kept_up.into_iter().for_each(|row| buildings::follow(city, row));
    for row in city.assets.roads.table.select(|road| road.trade == swap.old) {
        let new = swap.needed_by(city.assets.roads.table.id(row))?;
        roads::change(city, row, |road| road.trade = new);
    }
    for row in city.upkeep.depots.select(|depot| depot.trades.contains(&swap.old)) {
        let new = swap.needed_by(city.upkeep.depots.id(row))?;
        city.upkeep.change_depot(row, |depot| {
            depot.trades.retain(|trade| *trade != swap.old && *trade != new);
            depot.trades.insert(depot.trades.partition_point(|&trade| trade < new), new);
        });
    }
    for crew in city.upkeep.crews.select(|crew| crew.trade == Some(swap.old)) {
        city.upkeep.set_trade(crew, swap.new);
    }
    city.assets.roads.trades.retain(|&trade| trade != swap.old);
    city.erase(swap.old);
    Ok(())
}
