//! Cutting a road in two at a new junction, and joining two into one.

use alloc::vec::Vec;

use burgh_num::Scalar;

use super::streets::follow_district;
use super::thing::Thing;
use crate::api::error::{Error, at_most, reason, require};
use crate::api::event::Event;
use crate::api::id::*;
use crate::api::number::{self, Number, Point};
use crate::api::{Split, limits};
use crate::assets::interface::Maintained;
use crate::assets::lanes::Lane;
use crate::assets::wear::Road;
use crate::city::City;
use crate::store::{Row, State};
use crate::streets::network::{Link, Node};

fn link_of(city: &City, road: Row<RoadId>) -> Result<Link, Error> {
    city.network.links[road].ok_or(Error::from_reason(reason::OFF_NETWORK))
}

/// Without a `point`, the junction lies on the straight line between the road's ends.
pub(super) fn split(
    city: &mut City,
    road: RoadId,
    fraction: f64,
    point: Option<Point>,
) -> Result<Split, Error> {
    let row = city.assets.roads.table.find(road)?;
    let link = link_of(city, row)?;
    let share = number::within("fraction", fraction, 0.0, 1.0)?;
    require(share > Number::ZERO && share < Number::ONE, reason::SPLIT_AT_END)?;
    city.assets.roads.table.room_for(1)?;
    let [start, end] = link.ends.map(|end| city.network.nodes[end]);
    let district = if fraction <= 0.5 { start.district } else { end.district };
    let point = point.unwrap_or_else(|| number::between(start.point, end.point, share));
    let junction = city.network.nodes.insert(Node { point, district })?;

    let (assets, around) = city.assets_mut();
    let lanes: Vec<_> = assets.roads.lanes.of(row).collect();
    let ([first_lanes, second_lanes], whole) =
        (Lane::halves(&lanes, fraction), assets.roads.table[row]);
    assets.roads.replace_lanes(around, row, &first_lanes);
    let second = assets.roads.add(around, whole, &second_lanes);
    assets.roads.set_walkable(second, assets.roads.walkable[row]);
    let split =
        Split { node: city.network.nodes.id(junction), road: city.assets.roads.table.id(second) };
    city.zoning.relocate(split.node, None, district);
    city.zoning.relocate(split.road, None, whole.district);
    city.game.columns.copy(row, second);

    // What is connected to what stays as it was, so none of `lay_road` applies.
    let length = share.times_count(link.length).round_to_int().unsigned_abs().min(link.length);
    city.network.lift(row);
    city.network.lay(row, Link { ends: [link.ends[0], junction], length, ..link });
    city.network
        .lay(second, Link { ends: [junction, link.ends[1]], length: link.length - length, ..link });
    city.islands.link_split(link, junction);
    city.coverage.street_changed(&city.network, link.ends);
    city.journal.post(|tick| Event::StreetChanged { tick, road });

    [row, second].into_iter().for_each(|half| follow_district(city, half));
    let mut works = city.works();
    works.follow_split(link.ends, junction, [row, second], share);
    // The new half asks at once, so that a crew on the old one finds it and need not come back.
    let priority = works.assets.roads.priority(works.around(), second.index());
    if whole.request.is_some() && whole.asks() && priority > 0 {
        works.open(split.road.into(), priority);
    }
    Ok(split)
}

/// Two roads that can be joined, and what they would be as one.
pub(crate) struct Joint {
    halves: [Row<RoadId>; 2],
    pub(crate) junction: Row<NodeId>,
    pub(crate) link: Link,
    /// The share of the whole that the first half is. It lies between the ends even if a half has no length.
    pub(crate) fraction: f64,
    pub(crate) lanes: Vec<Lane>,
}

impl Joint {
    pub(crate) fn check(city: &City, road: RoadId, next: RoadId) -> Result<Self, Error> {
        let (roads, network) = (&city.assets.roads, &city.network);
        let halves = [roads.table.find(road)?, roads.table.find(next)?];
        let (first, second) = (link_of(city, halves[0])?, link_of(city, halves[1])?);
        let (junction, ends) = (first.ends[1], [first.ends[0], second.ends[1]]);
        require(junction == second.ends[0] && !ends.contains(&junction), reason::NOT_END_TO_START)?;
        let is_bare = network.all_ways(junction).len() == 2
            && city.standing_at(junction).is_empty()
            && city.calls_at(junction).is_empty()
            && city.entered_at(junction).is_empty();
        require(is_bare, reason::JUNCTION_IN_USE)?;
        let [one, other] =
            halves.map(|half| (Road { request: None, ..roads.table[half] }, roads.walkable[half]));
        require(one == other && first.one_way == second.one_way, reason::ROADS_DIFFER)?;

        let length = first.length.saturating_add(second.length);
        number::check("length", number::show_metres(length), 0.0, limits::METRES)?;
        // A split rounds its junction and each half to the centimetre, so two of those are not yet a bend.
        let is_straight = ends[0] != ends[1] && length.abs_diff(network.straight_line(ends)) <= 2;
        let length_given = first.length_given || second.length_given || !is_straight;
        let fraction = (f64::from(first.length) / f64::from(length.max(1))).clamp(1e-6, 1.0 - 1e-6);
        let [before, after] = halves.map(|half| roads.lanes.of(half).collect::<Vec<_>>());
        let lanes = Lane::joined(&before, &after, fraction);
        at_most("lanes in one road", lanes.len(), limits::LANES_PER_ROAD)?;
        Ok(Self {
            halves,
            junction,
            link: Link { ends, length, length_given, ..first },
            fraction,
            lanes,
        })
    }
}

pub(super) fn join(city: &mut City, road: RoadId, next: RoadId) -> Result<(), Error> {
    let Joint { halves: [row, second], junction, link, fraction, lanes } =
        Joint::check(city, road, next)?;
    city.works().follow_join(link.ends, junction, [row, second], Number::from_f64(fraction));
    let (assets, around) = city.assets_mut();
    assets.roads.replace_lanes(around, row, &lanes);

    // As in a split, what is connected to what stays as it was.
    city.coverage.street_changed(&city.network, [link.ends[0], junction]);
    city.coverage.street_changed(&city.network, link.ends);
    city.network.lift(second);
    city.network.lift(row);
    city.network.lay(row, link);
    city.journal.post(|tick| Event::StreetChanged { tick, road });
    follow_district(city, row);

    city.zoning.relocate(next, city.assets.roads.table[second].district, None);
    city.erase(second);
    city.journal.removed(next);
    city.network.nodes.id(junction).remove(city)
}
