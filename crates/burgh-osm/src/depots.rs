//! Places depots so that each has the same work, and sizes their fleets.

use burgh::{CrewSettings, LaneTypeDef, ParkSettings, limits};

use crate::Options;
use crate::geometry::{self, Point};
use crate::notes::{Notes, counted};
use crate::places::parks::Park;
use crate::shares::share_out;
use crate::streets::roads::Streets;

const METRES_PER_DEPOT: f64 = 120_000.0;
/// Crews drive and refill too, so a fleet is this many times what the work alone would need.
const MARGIN: f64 = 2.0;

pub(crate) struct Depot {
    pub(crate) junction: usize,
    pub(crate) crews: u32,
}

/// A junction, with the work a day on its parks and on its half of each of its roads.
struct Load {
    junction: usize,
    point: Point,
    work: f64,
}

pub(crate) fn place(
    streets: &Streets<'_>,
    parks: &[Park],
    options: &Options,
    notes: &mut Notes,
) -> Vec<Depot> {
    let (crews, networks) = (CrewSettings::default(), &streets.networks);
    // Not 0, so that even a network with no work has a centre.
    let mut work = vec![f64::EPSILON; streets.junctions.len()];
    for (road, lanes) in streets.mended() {
        let wear = LaneTypeDef::default().time_factor + lanes.class.traffic_wear;
        let daily = wear * f64::from(lanes.count) * road.metres / 100.0;
        road.ends.iter().for_each(|&end| work[end] += daily / 2.0);
    }
    for park in parks {
        work[park.junction] +=
            f64::from(ParkSettings::default().base_decay) / f64::from(crews.park_points);
    }

    let metres: f64 = streets.mended().map(|it| it.0.metres).sum();
    let usual = ((metres / METRES_PER_DEPOT).ceil() as u32).max(networks.len() as u32);
    let Some(spare) = options.depots.unwrap_or(usual).checked_sub(networks.len() as u32) else {
        return Vec::new();
    };
    let weights: Vec<f64> =
        networks.iter().map(|it| it.iter().map(|&junction| work[junction]).sum()).collect();
    let mut sites = Vec::new();
    for (network, extra) in networks.iter().zip(share_out(spare, &weights)) {
        let load = |&junction: &usize| Load {
            junction,
            point: streets.junctions[junction].point,
            work: work[junction],
        };
        let mut loads: Vec<_> = network.iter().map(load).collect();
        divide(&mut loads, network.len().min(1 + extra as usize), &mut sites);
    }

    let depots = sites.into_iter().map(|(junction, work)| {
        let needed = (MARGIN * work / crews.repair_rate).ceil() as u32;
        Depot { junction, crews: options.crews.unwrap_or(needed.min(limits::CREWS_PER_DEPOT)) }
    });
    let depots: Vec<_> = depots.collect();
    let fleet = counted(depots.iter().map(|depot| depot.crews as usize).sum(), "crew");
    let margin = if options.crews.is_none() { ", twice what the work alone needs" } else { "" };
    notes.assume(format!(
        "{}, each amid its share of the work, with {fleet} in all{margin}",
        counted(depots.len(), "depot")
    ));
    let unplaced = options.depots.map_or(0, |wanted| wanted as usize - depots.len());
    notes.leave_out(unplaced, "depot", "for want of a free junction");
    depots
}

/// Cuts the junctions into `depots` areas of like work, always across the longer side, and gives
/// each area's most central junction with its work.
fn divide(loads: &mut [Load], depots: usize, sites: &mut Vec<(usize, f64)>) {
    let all: f64 = loads.iter().map(|load| load.work).sum();
    if depots == 1 {
        let centre =
            [0, 1].map(|axis| loads.iter().map(|it| it.point[axis] * it.work).sum::<f64>() / all);
        let away = |load: &Load| geometry::distance(load.point, centre);
        let nearest = loads.iter().min_by(|a, b| away(a).total_cmp(&away(b)));
        return sites.extend(nearest.map(|load| (load.junction, all)));
    }
    let [low, high] = geometry::bounds(loads.iter().map(|load| load.point));
    let axis = usize::from(high[1] - low[1] > high[0] - low[0]);
    loads.sort_by(|a, b| a.point[axis].total_cmp(&b.point[axis]));
    let (first, second) = (depots / 2, depots - depots / 2);
    let mut left = all * first as f64 / depots as f64;
    let within_share = loads.iter().take_while(|load| {
        left -= load.work;
        left + load.work / 2.0 > 0.0
    });
    let cut = within_share.count().clamp(first, loads.len() - second);
    let (before, after) = loads.split_at_mut(cut);
    divide(before, first, sites);
    divide(after, second, sites);
}
