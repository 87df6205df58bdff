//! Roads, parks, buildings, and whatever else is maintained.

use burgh::{BuildingId, DistrictId, Id, Kind, NodeId, ParkId, RoadId, Status};

use crate::line::{link, phrase};
use crate::sheet::{Sheet, Written};
use crate::words::{modifier, number, on_or_off, percent, unworded};
use crate::{Gauge, coverage, decline, stats, upkeep};

const WORN_OUT: f64 = 10.0;

pub(crate) fn road(sheet: &mut Sheet<'_>, id: RoadId) -> Written {
    let city = sheet.city;
    let road = city.road(id)?;
    let carried: Vec<_> = city
        .all()
        .filter(|&it| city.service(it).is_ok_and(|it| it.carried_by == Some(road.trade)))
        .collect();
    // That nothing crosses it matters more than its wear.
    if road.status == Status::Destroyed {
        sheet.say(match road.passable || road.walkable {
            true => "It is a ruin: nothing crosses it until it is rebuilt.",
            false if carried.is_empty() => "It is a ruin.",
            false => "It is a ruin: it carries nothing until it is rebuilt.",
        });
        upkeep::ruin(sheet, id.into(), road.maintained && !road.native)?;
    }
    sheet.gauge("Wear", road.start_wear.max(road.end_wear), WORN_OUT, Gauge::Wear);
    let [start, end] = [road.start_wear, road.end_wear].map(number);
    if start != end {
        sheet.detail(1, format!("{start} at its start and {end} at its end"));
    }
    match (road.passable, road.walkable) {
        (true, true) => {}
        (true, false) => sheet.say("Crews pass along it, but nobody walks it."),
        (false, true) => {
            sheet.say("People walk it, but no crews pass: it is mended from its ends.")
        }
        (false, false) => {
            sheet.say("Nobody walks or drives along it, and it is mended from its ends.")
        }
    }
    sheet.facts(carried.iter().map(|&service| ("Carries".into(), link(service))))?;
    if road.passable && road.status == Status::Live {
        sheet.say(format!("It allows {} of full speed.", percent(road.speed_factor)));
    }
    if road.status != Status::Destroyed {
        sheet.status(road.status);
    }
    decline::of_road(sheet, id)?;
    upkeep::outlook(sheet, id.into(), road.status, road.request, Some(road.trade))?;

    sheet.heading("Wear by lane");
    sheet.facts(city.lanes(id)?.enumerate().map(|(place, lane)| {
        (phrase![format!("Lane {place}, "), link(lane.lane_type)], number(lane.wear).into())
    }))?;
    sheet.heading("Place");
    match road.street {
        Some(street) => {
            let (length, from, to) = (number(road.length), link(street.from), link(street.to));
            let way = if street.one_way { ", one way" } else { "" };
            sheet.say(phrase![length, " m from ", from, " to ", to, way]);
        }
        None => sheet.say("It has no place in the street network."),
    }
    district(sheet, road.district, city.explain_wear(id)?.district);
    Ok(())
}

/// The district that a thing is in, unless that is only the default one for want of any.
fn district(sheet: &mut Sheet<'_>, own: Option<DistrictId>, is_in: DistrictId) {
    sheet.related("District", own.or((is_in != DistrictId::DEFAULT).then_some(is_in)));
}

fn place(sheet: &mut Sheet<'_>, source: Id, node: Option<NodeId>) -> Written {
    sheet.fact("Stands at", node.map_or("no node".into(), link));
    sheet.facts(
        sheet.city.entrances(source)?.into_iter().map(|node| ("Entrance".into(), link(node))),
    )
}

pub(crate) fn park(sheet: &mut Sheet<'_>, id: ParkId) -> Written {
    let park = sheet.city.park(id)?;
    sheet.gauge("Maintenance", park.maintenance.into(), park.pool.into(), Gauge::Maintenance);
    sheet.status(park.status);
    sheet.fact("Type", link(park.park_type));
    sheet.fact("Renters", number(park.renters));
    place(sheet, id.into(), park.node)?;
    district(sheet, park.district, sheet.city.explain_decay(id)?.district);
    coverage::of_park(sheet, id)?;
    decline::of_pool(sheet, id.into(), park.status, park.request)
}

pub(crate) fn building(sheet: &mut Sheet<'_>, id: BuildingId) -> Written {
    let city = sheet.city;
    let (building, why) = (city.building(id)?, city.explain_building(id)?);
    if let Some(maintenance) = building.maintenance {
        sheet.gauge("Maintenance", maintenance.into(), building.pool.into(), Gauge::Maintenance);
    }
    sheet.status(building.status);
    sheet.fact("Type", link(building.building_type));
    sheet.fact("Efficiency", number(why.efficiency));
    if why.condition < 1.0 {
        let [base, condition] = [why.base_efficiency, why.condition].map(number);
        sheet.detail(1, format!("{base} if it were kept up, × {condition} for neglect"));
    }
    if let Some((stat, local)) = why.efficiency_stat.zip(why.stat.as_ref()) {
        let own = number(why.own_efficiency);
        sheet.detail(
            1,
            phrase![
                own,
                " by itself, with ",
                link(stat),
                " here applied: ",
                modifier(local.in_force)
            ],
        );
        let when = match why.reads_from.is_some() {
            true => "It has yet to read that stat, which is",
            false => "From its next turn, within a round",
        };
        if local.pending && modifier(local.value) != modifier(local.in_force) {
            sheet.detail(1, format!("{when}: {}", modifier(local.value)));
        }
        stats::sources(sheet, &local.sources)?;
    }
    if building.signature {
        sheet.detail(1, "As a signature building, it gives its full effects whatever that is.");
    }
    place(sheet, id.into(), building.node)?;

    sheet.heading("Upgrades");
    let mut more = Vec::new();
    for &upgrade in &building.upgrades {
        let upgrade = city.upgrade(upgrade)?;
        sheet.fact(link(upgrade.upgrade_type), on_or_off(upgrade.active));
        more.extend(city.upgrade_type(upgrade.upgrade_type)?.effects);
    }
    let design = city.building_type(building.building_type)?;
    if !design.coverage.is_empty() {
        let district =
            building.node.map_or(Ok(None), |node| city.node(node).map(|it| it.district))?;
        coverage::of_building(sheet, id, &why, district.unwrap_or(DistrictId::DEFAULT))?;
    }
    if design.coverage.is_empty() || design.effects.len() + more.len() > 0 {
        stats::contributions(sheet, id.into(), &design.effects, &more)?;
    }
    decline::of_pool(sheet, id.into(), building.status, building.request)
}

/// For a kind that has no words of its own: what the city tells of all things that are maintained.
pub(crate) fn of_any_kind(sheet: &mut Sheet<'_>, kind: Kind, id: Id) -> Written {
    let city = sheet.city;
    if city.forecast(id).is_err() {
        sheet.say(unworded(kind));
        return Ok(());
    }
    let open = city.requests().find(|&it| city.request(it).is_ok_and(|it| it.target == id));
    // No query gives the status of any kind. With this one, nothing is said of ruins.
    let status = Status::Live;
    if city.explain_decay(id).is_ok_and(|why| why.trade.is_some()) {
        return decline::of_pool(sheet, id, status, open);
    }
    let trade = open.map(|it| city.request(it)).transpose()?.map(|it| it.trade);
    upkeep::outlook(sheet, id, status, open, trade)
}

#[cfg(test)]
mod tests {
    use burgh::{City, LaneDef, LaneTypeDef, ParkDef, ParkTypeDef, RoadDef, TICKS_PER_DAY};

    use super::*;

    fn in_general_words(city: &City, thing: impl Into<Id>) -> String {
        let (id, mut sheet) = (thing.into(), Sheet::new(city, None, usize::MAX));
        of_any_kind(&mut sheet, id.kind().unwrap(), id).unwrap();
        sheet.into_lines().iter().map(|line| line.plain(|id| id.to_string()) + "\n").collect()
    }

    #[test]
    fn a_maintained_kind_needs_no_words_of_its_own() {
        let mut city = City::new(0);
        let garden = city.define_park_type(ParkTypeDef::new(4000)).unwrap();
        let park = city.add_park(ParkDef::new(garden).with_maintenance(0)).unwrap();
        let asphalt = city.define_lane_type(LaneTypeDef::default()).unwrap();
        let road = city.add_road(RoadDef::new([LaneDef::new(asphalt)])).unwrap();
        city.advance(TICKS_PER_DAY);

        let said = in_general_words(&city, park);
        assert!(said.contains("Decay: ") && said.contains("park#0 asked for work"), "{said}");
        let said = in_general_words(&city, road);
        assert!(said.contains("Time alone makes it ask for work in"), "{said}");
        assert_eq!(in_general_words(&city, garden), "(ParkType)\n");
    }
}
