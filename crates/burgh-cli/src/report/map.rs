//! The map of upkeep: roads by wear, and parks and buildings by maintenance.

use anyhow::Result;
use burgh::{BuildingId, DepotId, Kind, ParkId, Status};
use burgh_explain::words::number;
use maud::{Markup, html};

use super::plan::{Plan, SCALE, legend, triangle};
use crate::input::Town;

/// Beyond this many, roads of one colour share a path and have no tooltips.
const ROADS_NAMED: u32 = 5000;

const WEAR_BOUNDS: [f64; 4] = [1.1, 2.5, 5.0, 8.0];
const WEAR_LABELS: [&str; 5] = ["under 1.1", "1.1 to 2.5", "2.5 to 5", "5 to 8", "8 to 10"];
const UPKEEP_BOUNDS: [f64; 4] = [0.85, 0.6, 0.3, 0.1];
const UPKEEP_LABELS: [&str; 5] = ["over 85%", "60 to 85%", "30 to 60%", "10 to 30%", "under 10%"];

pub(super) fn draw(Town { city, script, .. }: &Town, plan: &Plan) -> Result<Markup> {
    let (at, pen) = (|node| plan.at(node), plan.pen);

    let is_named = city.count(Kind::Road) <= ROADS_NAMED;
    let (mut named, mut merged, mut laneless) =
        (Vec::new(), SCALE.map(|_| String::new()), String::new());
    for (id, path) in plan.roads() {
        let road = city.road(id)?;
        let wear = road.start_wear.max(road.end_wear);
        let class = WEAR_BOUNDS.iter().filter(|&&bound| wear >= bound).count();
        match is_named {
            _ if city.lanes(id)?.next().is_none() => laneless += &path,
            true => named.push((
                path,
                class,
                road.status != Status::Live || !road.passable,
                format!("{}: wear {}", script.name(id), number(wear)),
            )),
            false => merged[class] += &path,
        }
    }

    let body = html! {
        g fill="none" stroke-width=(pen) stroke-linecap="round" stroke-linejoin="round" {
            @if !laneless.is_empty() { path d=(laneless) stroke="#bbb" stroke-width=(pen / 3.0) {} }
            @for (path, colour) in merged.iter().zip(SCALE).filter(|_| !is_named) { path d=(path) stroke=(colour) {} }
            @for (path, class, is_closed, tooltip) in &named {
                path.closed[*is_closed] d=(path) stroke=(SCALE[*class]) { title { (tooltip) } }
            }
        }
        g stroke="#222" stroke-width=(pen / 4.0) {
            @for (id, park) in city.all::<ParkId>().flat_map(|id| city.park(id).map(|park| (id, park))) {
                @if let Some([x, y]) = park.node.map(at) {
                    @let upkeep = f64::from(park.maintenance) / f64::from(park.pool.max(1));
                    @let class = UPKEEP_BOUNDS.iter().filter(|&&bound| upkeep < bound).count();
                    circle cx=(x) cy=(y) r=(pen * 2.0) fill=(SCALE[class]) {
                        title { (script.name(id)) ": " (number(100.0 * upkeep)) "% kept" }
                    }
                }
            }
            @for (id, building) in city.all::<BuildingId>().flat_map(|id| city.building(id).map(|it| (id, it))) {
                @if let Some(([x, y], kept)) = building.node.map(at).zip(building.maintenance) {
                    @let upkeep = f64::from(kept) / f64::from(building.pool.max(1));
                    @let class = UPKEEP_BOUNDS.iter().filter(|&&bound| upkeep < bound).count();
                    path d=(triangle([x, y], pen * 2.0)) fill=(SCALE[class]) {
                        title { (script.name(id)) ": " (number(100.0 * upkeep)) "% kept" }
                    }
                }
            }
            @for id in city.all::<DepotId>() {
                @if let Some([x, y]) = city.depot(id)?.node.map(at) {
                    rect x=(x - pen * 1.5) y=(y - pen * 1.5) width=(pen * 3.0) height=(pen * 3.0) fill="#fff" {
                        title { (script.name(id)) }
                    }
                }
            }
        }
    };
    Ok(html! {
        (plan.frame("Roads by wear and parks by upkeep", &body))
        (legend("Road wear", "line", WEAR_LABELS))
        (legend("Upkeep of parks and buildings", "dot", UPKEEP_LABELS))
        p.legend { span { i.square {} "Depot" } span { "● Park" } span { "▼ Building" } span { "Dotted: closed to crews" } span { "Thin: no lanes, such as a footway" } }
    })
}
