//! The street network: nodes, the roads between them, and what stands at them.

use alloc::vec::Vec;

use super::junctions::{Junction, Way};
use super::{coverage, crews, households};
use crate::api::error::{at_most, require};
use crate::number::{self, Point};
use crate::store::{Link, Slots, make_room};
use crate::{City, Error, Id, Kind, NodeId, RoadId, Status, Street, limits};

pub(crate) type Nodes = Slots<NodeId, Node>;

/// Its roads and people are in its [`Junction`].
#[derive(Clone)]
pub(crate) struct Node {
    pub(crate) point: Point,
    /// Cache: the parks and depots here, in order.
    pub(crate) sites: Vec<Id>,
    /// Cache: the households here.
    pub(crate) households: u32,
}

impl Node {
    pub(crate) fn new(point: Point) -> Self {
        Self { point, sites: Vec::new(), households: 0 }
    }
}

/// The indices of the parks, or of the depots, that stand at a node.
#[inline]
pub(crate) fn sites(city: &City, node: u32, kind: Kind) -> impl Iterator<Item = u32> {
    let has_any = city.junctions[node as usize].sites > 0;
    let sites = if has_any { &city.nodes[node].sites[..] } else { &[] };
    sites.iter().filter(move |site| site.kind() == Some(kind)).map(|site| site.index())
}

/// Lengthens the columns that go by the index of the node.
pub(crate) fn fit_columns(city: &mut City) {
    let rows = city.nodes.rows();
    make_room(&mut city.junctions, 1);
    city.junctions.resize(rows as usize, Junction::default());
    city.spread.fit(rows);
    city.dispatch.islands.fit(rows);
}

/// Where a road lies.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Place {
    pub(crate) ends: [u32; 2],
    /// In centimetres. Unless it was given, it is a cache of the distance between the ends.
    pub(crate) length: u32,
    pub(crate) length_given: bool,
}

pub(crate) fn add_node(city: &mut City, x: f64, y: f64) -> Result<NodeId, Error> {
    let index = city.nodes.insert(Node::new(number::point(x, y)?))?;
    fit_columns(city);
    Ok(city.nodes.id(index))
}

pub(crate) fn move_node(city: &mut City, node: NodeId, x: f64, y: f64) -> Result<(), Error> {
    let index = city.nodes.find(node)?;
    city.nodes[index].point = number::point(x, y)?;
    for way in city.junctions[index as usize].ways.clone() {
        unlink(city, way.road);
        link(city, way.road);
    }
    Ok(())
}

pub(crate) fn remove_node(city: &mut City, index: u32) {
    let here = Link::to(index);
    for site in core::mem::take(&mut city.nodes[index].sites) {
        match site.kind() {
            Some(Kind::Park) => city.parks[site.index()].node = Link::NONE,
            _ => city.depots[site.index()].node = Link::NONE,
        }
    }
    while let Some(way) = city.junctions[index as usize].ways.last() {
        place_road(city, way.road, None);
    }
    for building in city.buildings.values_mut().filter(|building| building.node == here) {
        building.node = Link::NONE;
    }
    let mut from = 0;
    while city.nodes[index].households > 0
        && let Some(household) = city.households.next(from, |household| household.node == here)
    {
        households::put_at(city, household, Link::NONE);
        from = household;
    }
    crews::recall_where(city, |leg| leg.to == index);
    coverage::forget_node(city, index);
    city.dispatch.search.forget(index);
    city.dispatch.islands.forget(index);
    city.nodes.remove(index);
    city.junctions[index as usize] = Junction::default();
}

/// Checks a place for a new road, or for the road with this index.
pub(crate) fn check_street(
    city: &City,
    street: Option<Street>,
    road: Option<u32>,
) -> Result<Option<Place>, Error> {
    let Some(street) = street else { return Ok(None) };
    let ends = [city.nodes.find(street.from)?, city.nodes.find(street.to)?];
    check_ends(city, ends, road)?;
    let length =
        street.length.map(|length| number::centimetres("length", length, 0.0)).transpose()?;
    let length_given = length.is_some();
    Ok(Some(Place { ends, length: length.unwrap_or(0).unsigned_abs(), length_given }))
}

pub(crate) fn check_ends(city: &City, ends: [u32; 2], road: Option<u32>) -> Result<(), Error> {
    require(ends[0] != ends[1], "a road must join two different nodes")?;
    ends.into_iter().try_for_each(|end| {
        let others =
            city.junctions[end as usize].ways.iter().filter(|way| Some(way.road) != road).count();
        at_most("roads at one node", others + 1, limits::ROADS_PER_NODE)
    })
}

pub(crate) fn set_street(
    city: &mut City,
    road: RoadId,
    street: Option<Street>,
) -> Result<(), Error> {
    let index = city.roads.find(road)?;
    place_road(city, index, check_street(city, street, Some(index))?);
    Ok(())
}

/// Lays a road anew, as its place or its status has changed.
pub(crate) fn place_road(city: &mut City, index: u32, place: Option<Place>) {
    let road = city.roads[index];
    let open_ends = place.filter(|_| road.status == Status::Live).map(|place| place.ends);
    if road.place.is_some_and(|old| Some(old.ends) != open_ends) {
        crews::recall_where(city, |leg| leg.road == Link::to(index));
    }
    unlink(city, index);
    city.roads[index].place = place;
    link(city, index);
    if let Some(place) = city.roads[index].place.filter(|_| open_ends.is_some()) {
        city.dispatch.notice_new_way(&city.junctions, place);
    }
}

fn unlink(city: &mut City, index: u32) {
    for end in city.roads[index].place.into_iter().flat_map(|place| place.ends) {
        city.junctions[end as usize].ways.retain(|way| way.road != index);
    }
}

/// Enters a road at both its nodes.
pub(crate) fn link(city: &mut City, index: u32) {
    let road = &mut city.roads[index];
    let Some(Place { ends: [start, end], length, length_given }) = &mut road.place else { return };
    if !*length_given {
        *length = burgh_num::distance(city.nodes[*start].point, city.nodes[*end].point);
    }
    for (from, to) in [(*start, *end), (*end, *start)] {
        let length = if road.status == Status::Live { *length } else { Way::CLOSED };
        let way = Way { road: index, to, length };
        let ways = &mut city.junctions[from as usize].ways;
        ways.insert(ways.partition_point(|way| way.road < index), way);
    }
}

/// Moves a park or depot between the nodes' lists.
pub(crate) fn move_site(city: &mut City, site: Id, from: Link, to: Link) {
    if let Some(from) = from.get() {
        city.nodes[from].sites.retain(|&other| other != site);
        city.junctions[from as usize].sites -= 1;
    }
    if let Some(to) = to.get() {
        let sites = &mut city.nodes[to].sites;
        sites.insert(sites.partition_point(|&other| other < site), site);
        city.junctions[to as usize].sites += 1;
    }
}
