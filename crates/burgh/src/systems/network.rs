//! The street network: nodes, the roads between them, and what stands at them.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::{coverage, crews, households};
use crate::api::error::{at_most, require};
use crate::number::{self, Point};
use crate::store::{Link, Slots};
use crate::{City, Error, Id, Kind, NodeId, RoadId, Status, Street, limits};

pub(crate) type Nodes = Slots<NodeId, Node>;

#[derive(Clone)]
pub(crate) struct Node {
    pub(crate) point: Point,
    /// Cache: the roads that meet here, in order. Inline up to a crossroads, since a search waits
    /// on memory more than on anything else.
    pub(crate) ways: SmallVec<[Way; 4]>,
    /// Cache: the parks and depots here, in order.
    pub(crate) sites: Vec<Id>,
    /// Cache: the households here.
    pub(crate) households: u32,
    /// Cache: their living members.
    pub(crate) people: u32,
}

impl Node {
    pub(crate) fn new(point: Point) -> Self {
        Self { point, ways: SmallVec::new(), sites: Vec::new(), households: 0, people: 0 }
    }

    /// The indices of the parks, or of the depots, that stand here.
    #[inline]
    pub(crate) fn sites(&self, kind: Kind) -> impl Iterator<Item = u32> {
        self.sites.iter().filter(move |site| site.kind() == Some(kind)).map(|site| site.index())
    }

    /// The shortest open way from here to a neighbour.
    pub(crate) fn way_to(&self, neighbour: u32) -> Option<Way> {
        let ways = self.ways.iter().filter(|way| way.open && way.to == neighbour);
        ways.min_by_key(|way| way.length).copied()
    }
}

/// A road as one of its nodes sees it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Way {
    pub(crate) road: u32,
    pub(crate) to: u32,
    /// In centimetres.
    pub(crate) length: u32,
    /// Only a live road can be passed.
    pub(crate) open: bool,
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
    city.spread.fit(city.nodes.rows());
    city.dispatch.islands.fit(city.nodes.rows());
    Ok(city.nodes.id(index))
}

pub(crate) fn move_node(city: &mut City, node: NodeId, x: f64, y: f64) -> Result<(), Error> {
    let index = city.nodes.find(node)?;
    city.nodes[index].point = number::point(x, y)?;
    for way in city.nodes[index].ways.clone() {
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
    while let Some(way) = city.nodes[index].ways.last() {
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
        let others = city.nodes[end].ways.iter().filter(|way| Some(way.road) != road).count();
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
        city.dispatch.notice_new_way(&city.nodes, place);
    }
}

fn unlink(city: &mut City, index: u32) {
    for end in city.roads[index].place.into_iter().flat_map(|place| place.ends) {
        city.nodes[end].ways.retain(|way| way.road != index);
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
        let way = Way { road: index, to, length: *length, open: road.status == Status::Live };
        let ways = &mut city.nodes[from].ways;
        ways.insert(ways.partition_point(|way| way.road < index), way);
    }
}

/// Moves a park or depot between the nodes' lists.
pub(crate) fn move_site(city: &mut City, site: Id, from: Link, to: Link) {
    if let Some(from) = from.get() {
        city.nodes[from].sites.retain(|&other| other != site);
    }
    if let Some(to) = to.get() {
        let sites = &mut city.nodes[to].sites;
        sites.insert(sites.partition_point(|&other| other < site), site);
    }
}
