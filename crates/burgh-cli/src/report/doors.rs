//! The map of one service: how much of it arrives at each door that needs it.

use anyhow::Result;
use burgh::{BuildingId, ParkId, ServiceId};
use maud::{Markup, html};

use super::plan::{Plan, SCALE, legend, triangle};
use crate::input::Town;

const BOUNDS: [f64; 4] = [1.0, 0.5, 0.2, f64::MIN_POSITIVE];
const LABELS: [&str; 5] = ["1 or more", "0.5 to 1", "0.2 to 0.5", "under 0.2", "none"];

pub(super) fn draw(
    Town { city, script, .. }: &Town,
    plan: &Plan,
    service: ServiceId,
) -> Result<Markup> {
    let mut doors = SCALE.map(|_| String::new());
    for node in city.nodes().filter(|&it| city.demand_at(it, service).is_ok_and(|it| it > 0.0)) {
        let (coverage, [x, y]) = (city.coverage_at(node, service)?, plan.at(node));
        doors[BOUNDS.iter().filter(|&&bound| coverage < bound).count()] += &format!("M{x} {y}h0");
    }
    let gives_it = |of| {
        city.building_type(of).is_ok_and(|it| it.coverage.iter().any(|it| it.service == service))
    };
    let buildings = city.all::<BuildingId>().filter_map(|id| {
        let building = city.building(id).ok().filter(|it| gives_it(it.building_type))?;
        Some((script.name(id), building.node?))
    });
    let parks = city.all::<ParkId>().filter(|_| service == ServiceId::PARKS);
    let parks = parks.filter_map(|id| Some((script.name(id), city.park(id).ok()?.node?)));
    let pen = plan.pen;
    let body = html! {
        g fill="none" stroke-linecap="round" stroke-linejoin="round" {
            path d=(plan.roads().map(|it| it.1).collect::<String>()) stroke="#dedcd6" stroke-width=(pen / 2.0) {}
            @for (path, colour) in doors.iter().zip(SCALE) { path d=(path) stroke=(colour) stroke-width=(pen * 2.5) {} }
        }
        g fill="#fff" stroke="#222" stroke-width=(pen / 3.0) {
            @for (name, node) in buildings.chain(parks) {
                path d=(triangle(plan.at(node), (pen * 1.5).max(3.0))) { title { (name) } }
            }
        }
    };
    Ok(html! {
        (plan.frame("Doors by coverage", &body))
        (legend("Coverage at the door", "dot", LABELS))
        p.legend { span { "▽ Source" } }
    })
}
