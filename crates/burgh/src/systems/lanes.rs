//! Commands on the lanes of a road: their make-up, traffic and repair.

use alloc::vec::Vec;

use burgh_num::Scalar;

use super::{modifiers, roads};
use crate::api::error::{at_most, require};
use crate::number::{self, Number, Wear};
use crate::store::Lane;
use crate::{City, Error, LaneDef, RoadId, StatId, Traffic, limits};

pub(crate) fn check(city: &City, def: &LaneDef) -> Result<(Lane, Wear), Error> {
    let span = |at: f64| -> Result<u16, Error> {
        let units = libm::round(number::check("span", at, 0.0, 1.0)? * f64::from(Lane::WHOLE_SPAN));
        // Rounding must not make a lane touch an end that it only comes near.
        let near_an_end = at > 0.0 && at < 1.0;
        Ok(if near_an_end { (units as u16).clamp(1, Lane::WHOLE_SPAN - 1) } else { units as u16 })
    };
    let lane = Lane {
        lane_type: city.catalog.lane_types.find(def.lane_type)? as u16,
        span: [span(def.span_from)?, span(def.span_to)?],
        status: def.status,
    };
    Ok((lane, number::wear(def.wear)?))
}

/// The row of a road's lane number `lane`.
fn row(city: &City, road: u32, lane: u32) -> Result<usize, Error> {
    let rows = city.roads[road].rows();
    require(!rows.is_empty(), "the road has no lanes")?;
    Ok(rows.start + number::count("lane", lane, rows.len() as u32 - 1)? as usize)
}

/// Gives a road other lanes.
pub(crate) fn replace(city: &mut City, index: u32, lanes: &[(Lane, Wear)]) {
    put(city, index, lanes);
    roads::recache(city, index);
}

/// The same, with their caches still to fill.
pub(crate) fn put(city: &mut City, index: u32, lanes: &[(Lane, Wear)]) {
    let old = city.roads[index];
    let columns = &mut city.lanes[usize::from(old.slice)];
    columns.free(old.rows(), |road, first_lane| city.roads[road].first_lane = first_lane);
    let road = &mut city.roads[index];
    // A road with no lanes is not told when rows move, so it must not point at any.
    road.first_lane = if lanes.is_empty() { 0 } else { columns.push(index, lanes) };
    road.lane_count = lanes.len() as u8;
}

fn copy_of(city: &City, index: u32) -> Vec<(Lane, Wear)> {
    let road = &city.roads[index];
    road.lanes(city).rows(road.rows()).collect()
}

pub(crate) fn add(city: &mut City, road: RoadId, def: LaneDef) -> Result<(), Error> {
    let index = city.roads.find(road)?;
    let mut lanes = copy_of(city, index);
    lanes.push(check(city, &def)?);
    at_most("lanes in one road", lanes.len(), limits::LANES_PER_ROAD)?;
    replace(city, index, &lanes);
    Ok(())
}

pub(crate) fn set(city: &mut City, road: RoadId, lane: u32, def: LaneDef) -> Result<(), Error> {
    let index = city.roads.find(road)?;
    let row = row(city, index, lane)?;
    let checked = check(city, &def)?;
    let columns = &mut city.lanes[usize::from(city.roads[index].slice)];
    (columns.details[row], columns.wear[row]) = checked;
    roads::recache(city, index);
    Ok(())
}

pub(crate) fn remove(city: &mut City, road: RoadId, lane: u32) -> Result<(), Error> {
    let index = city.roads.find(road)?;
    row(city, index, lane)?;
    let mut lanes = copy_of(city, index);
    lanes.remove(lane as usize);
    replace(city, index, &lanes);
    Ok(())
}

pub(crate) fn add_traffic(city: &mut City, traffic: &[Traffic]) -> Result<(), Error> {
    for entry in traffic {
        let index = city.roads.find(entry.road)?;
        entry.lane.map(|lane| row(city, index, lane)).transpose()?;
    }
    for entry in traffic {
        let road = &city.roads[entry.road.index()];
        let wear_rate = modifiers::at(city, road.district, StatId::WEAR_RATE).relative();
        let wear_rate = modifiers::Modifier::new(Number::ZERO, wear_rate);
        let (skipped, taken) = entry.lane.map_or((0, usize::MAX), |lane| (lane as usize, 1));
        let columns = &mut city.lanes[usize::from(road.slice)];
        for row in road.rows().skip(skipped).take(taken) {
            let lane = &columns.details[row];
            if road.wears(lane) {
                let factor = city.catalog.lane_types[lane.lane_type.into()].traffic_factor;
                let amount = burgh_wear::traffic_wear(wear_rate.apply(factor), entry.vehicles);
                columns.wear[row] = burgh_wear::worn(columns.wear[row], number::to_wear(amount));
            }
        }
    }
    Ok(())
}

/// Takes `amount(wear)` off each of a road's lanes, but for previews.
pub(crate) fn repair(city: &mut City, index: u32, amount: impl Fn(Number) -> Number) {
    let road = &city.roads[index];
    let columns = &mut city.lanes[usize::from(road.slice)];
    for row in road.rows().filter(|&row| road.wears(&columns.details[row])) {
        let wear = number::from_wear(columns.wear[row]);
        columns.wear[row] = number::to_wear(burgh_wear::repaired(wear, amount(wear)));
    }
}

/// The sum of the wear that `repair` could take off a road.
pub(crate) fn total_wear(city: &City, index: u32) -> Number {
    let road = &city.roads[index];
    let lanes = road.lanes(city).rows(road.rows()).filter(|(lane, _)| road.wears(lane));
    lanes.fold(Number::ZERO, |sum, (_, wear)| sum.plus(number::from_wear(wear)))
}
