//! Roads, parks and buildings.

use burgh::{BuildingId, ParkId, RoadId};

use crate::line::{link, phrase};
use crate::sheet::{Sheet, Written};
use crate::words::{number, on_or_off, percent};
use crate::{Gauge, coverage, decline, stats, upkeep};

const WORN_OUT: f64 = 10.0;

pub(crate) fn road(sheet: &mut Sheet<'_>, id: RoadId) -> Written {
    let city = sheet.city;
    let road = city.road(id)?;
    sheet.gauge("Wear", road.start_wear.max(road.end_wear), WORN_OUT, Gauge::Wear);
    let [start, end] = [road.start_wear, road.end_wear].map(number);
    if start != end {
        sheet.detail(1, format!("{start} at its start and {end} at its end"));
    }
    sheet.say(match road.passable {
        true => format!("It allows {} of full speed.", percent(road.speed_factor)),
        false => "It carries no crews and no coverage, and is mended from its ends.".into(),
    });
    sheet.status(road.status);
    decline::of_road(sheet, id)?;
    upkeep::outlook(sheet, id.into(), road.request, road.trade)?;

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
    sheet.related("District", road.district);
    Ok(())
}

pub(crate) fn park(sheet: &mut Sheet<'_>, id: ParkId) -> Written {
    let park = sheet.city.park(id)?;
    sheet.gauge("Maintenance", park.maintenance.into(), park.pool.into(), Gauge::Maintenance);
    sheet.status(park.status);
    sheet.fact("Type", link(park.park_type));
    sheet.fact("Renters", number(park.renters));
    sheet.fact("Stands at", park.node.map_or("no node".into(), link));
    sheet.related("District", park.district);
    coverage::of_park(sheet, id)?;
    decline::of_pool(sheet, id.into(), park.request)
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
    if building.signature {
        sheet.detail(1, "As a signature building, it gives its full effects whatever that is.");
    }
    sheet.fact("Stands at", building.node.map_or("no node".into(), link));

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
        coverage::of_building(sheet, &why, district.unwrap_or(burgh::DistrictId::DEFAULT))?;
    }
    if design.coverage.is_empty() || design.effects.len() + more.len() > 0 {
        stats::contributions(sheet, id.into(), &design.effects, &more)?;
    }
    decline::of_pool(sheet, id.into(), building.request)
}
