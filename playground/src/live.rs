//! What moves on the map from frame to frame: crews, calls, and the selection.

use anyhow::Result;
use burgh::{Activity, CallTypeId, Crew, CrewId, Id, Kind, NodeId, RequestQuery, RoadId};
use serde_json::{Value, json};

use crate::places::node_of;
use crate::town::{Town, sent};

type Point = [f64; 2];

/// With more calls open, the map shows the first of them.
const MOST_CALLS: usize = 500;
const MOST_ROUTES: usize = 20;

pub(crate) fn of(town @ Town { city, .. }: Town<'_>, selected: Option<Id>) -> Result<Value> {
    let (mut crews, mut calls, mut routes) = (Vec::new(), Vec::new(), Vec::new());
    for id in city.all::<CrewId>() {
        let crew = city.crew(id)?;
        let is_out = !matches!(crew.activity, Activity::Idle | Activity::Refilling);
        let Some([x, y]) = is_out.then(|| position(town, &crew)).flatten() else { continue };
        let is_on_call =
            crew.request.is_some_and(|it| city.request(it).is_ok_and(|it| it.call.is_some()));
        let is_urgent =
            is_on_call || crew.trade.is_some_and(|it| city.trade(it).is_ok_and(|it| it.urgent));
        crews.push(json!({ "id": sent(id), "x": x, "y": y, "isWorking": crew.activity == Activity::Repairing, "isUrgent": is_urgent }));
        if crew.activity == Activity::Driving
            && (selected == Some(id.into()) || (is_on_call && routes.len() < MOST_ROUTES))
        {
            routes.push(way_ahead(town, id, &crew)?);
        }
    }
    for call_type in city.all::<CallTypeId>() {
        for id in city
            .list_requests(RequestQuery::default().with_call_type(call_type))?
            .into_iter()
            .take(MOST_CALLS - calls.len())
        {
            let at = city.request(id)?.call.and_then(|it| point(town, it.node));
            calls.extend(at.map(|[x, y]| json!({ "id": sent(id), "x": x, "y": y })));
        }
    }
    let selection = selected.and_then(|id| whereabouts(town, id)).unwrap_or_default();
    Ok(json!({ "crews": crews, "calls": calls, "routes": routes, "selection": selection }))
}

fn point(town: Town<'_>, node: NodeId) -> Option<Point> {
    town.city.node(node).ok().map(|it| [it.x, it.y])
}

/// Where a thing is: the course of a road, and nowhere if it is gone or off the network.
fn whereabouts(town @ Town { city, script }: Town<'_>, id: Id) -> Option<Vec<Point>> {
    match id.kind()? {
        Kind::Road => script.course(city, id.try_into().ok()?).ok(),
        Kind::Crew => Some(vec![position(town, &city.crew(id.try_into().ok()?).ok()?)?]),
        Kind::Request => whereabouts(town, city.request(id.try_into().ok()?).ok()?.target),
        _ => Some(vec![point(town, node_of(city, id)?)?]),
    }
}

/// The city puts a crew on the straight line between two nodes. The map has it as far along the curve.
fn position(town: Town<'_>, crew: &Crew) -> Option<Point> {
    rest_of_road(town, crew)
        .and_then(|it| it.first().copied())
        .or(crew.position.map(|it| [it.x, it.y]))
}

/// From a crew to the end of the road that it is on.
fn rest_of_road(town: Town<'_>, crew: &Crew) -> Option<Vec<Point>> {
    let course = course(town, crew.road?, crew.forwards)?;
    let (leg, at) = burgh_scenario::point_along(&course, crew.progress);
    Some([&[at], &course[leg + 1..]].concat())
}

fn course(Town { city, script }: Town<'_>, road: RoadId, forwards: bool) -> Option<Vec<Point>> {
    let course = script.course(city, road).ok().filter(|it| it.len() >= 2)?;
    Some(if forwards { course } else { course.into_iter().rev().collect() })
}

fn way_ahead(town: Town<'_>, id: CrewId, crew: &Crew) -> Result<Vec<Point>> {
    let (mut way, mut at) = (rest_of_road(town, crew).unwrap_or_default(), crew.heading);
    for road in town.city.crew_route(id)? {
        let Some(street) = town.city.road(road)?.street else { break };
        let forwards = at == Some(street.from);
        way.extend(course(town, road, forwards).into_iter().flatten());
        at = Some(if forwards { street.to } else { street.from });
    }
    Ok(way)
}
