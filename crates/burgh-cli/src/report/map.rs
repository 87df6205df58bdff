use std::collections::BTreeMap;

use anyhow::Result;
use burgh::{BuildingId, DepotId, Kind, NodeId, ParkId, Status};
use burgh_explain::words::number;
use maud::{Markup, html};

use crate::input::Town;

const SIZE: f64 = 1000.0;
/// Beyond this many, roads of one colour share a path and have no tooltips.
const ROADS_NAMED: u32 = 5000;

/// From good to bad, darker all the way, so that it reads without colour too.
const SCALE: [&str; 5] = ["#b9d3df", "#f0b44c", "#e0722f", "#a82a4f", "#3b0f4f"];
const WEAR_BOUNDS: [f64; 4] = [1.1, 2.5, 5.0, 8.0];
const WEAR_LABELS: [&str; 5] = ["under 1.1", "1.1 to 2.5", "2.5 to 5", "5 to 8", "8 to 10"];
const UPKEEP_BOUNDS: [f64; 4] = [0.85, 0.6, 0.3, 0.1];
const UPKEEP_LABELS: [&str; 5] = ["over 85%", "60 to 85%", "30 to 60%", "10 to 30%", "under 10%"];

pub(super) fn draw(Town { city, script, .. }: &Town) -> Result<Markup> {
    let nodes = city.nodes().map(|id| city.node(id).map(|node| (id, [node.x, -node.y])));
    let nodes = nodes.collect::<Result<BTreeMap<_, _>, _>>()?;
    if nodes.is_empty() {
        return Ok(html! { p { "There is no map: this city has no nodes." } });
    }
    let along = |axis: usize| nodes.values().map(move |point| point[axis]);
    let low = [0, 1].map(|axis| along(axis).fold(f64::MAX, f64::min));
    let extent = [0, 1].map(|axis| along(axis).fold(f64::MIN, f64::max) - low[axis]);
    let scale = SIZE / extent[0].max(extent[1]).max(1.0);
    let at = |node: NodeId| {
        [0, 1].map(|axis| ((nodes[&node][axis] - low[axis]) * scale * 10.0).round() / 10.0)
    };
    let pen = (170.0 / (nodes.len() as f64).sqrt()).clamp(0.6, 9.0);

    let is_named = city.count(Kind::Road) <= ROADS_NAMED;
    let (mut named, mut merged) = (Vec::new(), SCALE.map(|_| String::new()));
    for (id, road) in city.roads().flat_map(|id| city.road(id).map(|road| (id, road))) {
        let Some(street) = road.street else { continue };
        let (wear, [x1, y1], [x2, y2]) =
            (road.start_wear.max(road.end_wear), at(street.from), at(street.to));
        let (class, path) = (
            WEAR_BOUNDS.iter().filter(|&&bound| wear >= bound).count(),
            match street.from == street.to {
                true => format!("M{x1} {y1}a{pen:.1} {pen:.1} 0 1 0 .1 0"),
                false => format!("M{x1} {y1}L{x2} {y2}"),
            },
        );
        match is_named {
            true => named.push((
                path,
                class,
                road.status != Status::Live || !road.passable,
                format!("{}: wear {}", script.name(id), number(wear)),
            )),
            false => merged[class] += &path,
        }
    }

    let [width, height] = extent.map(|metres| metres * scale + 60.0);
    Ok(html! {
        svg.map viewBox=(format!("-30 -30 {width:.0} {height:.0}")) role="img" aria-label="Roads by wear and parks by upkeep" {
            g fill="none" stroke-width=(pen) stroke-linecap="round" {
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
                        @let (side, half) = (pen * 4.0, pen * 2.0);
                        path d=(format!("M{x} {y}l{half:.1} -{side:.1}h-{side:.1}z")) fill=(SCALE[class]) {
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
        }
        @for (subject, shape, labels) in [("Road wear", "line", WEAR_LABELS), ("Upkeep of parks and buildings", "dot", UPKEEP_LABELS)] {
            p.legend {
                strong { (subject) }
                @for (label, colour) in labels.iter().zip(SCALE) { span { i.(shape) style={ "background:" (colour) } {} (label) } }
            }
        }
        p.legend { span { i.square {} "Depot" } span { "● Park" } span { "▼ Building" } span { "Dotted: closed to crews" } }
    })
}
