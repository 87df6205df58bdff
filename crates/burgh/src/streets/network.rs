//! Nodes, and the links that roads make between them.

use smallvec::SmallVec;

use super::stamps::Stamps;
use crate::api::error::{Error, at_most, reason, require};
use crate::api::id::{DistrictId, Kind, NodeId, RoadId};
use crate::api::limits;
use crate::api::number::{self, Point};
use crate::api::{Street, features};
use crate::store::{Column, Row, Table, Value, record, state};

record! {
    #[derive(Copy)]
    struct Node {
        saved 1 point: Point,
        saved 2 district: Option<Row<DistrictId>>,
    }
}

record! {
    /// Where a road lies.
    #[derive(Copy)]
    struct Link {
        saved 1 ends: [Row<NodeId>; 2],
        /// In centimetres. Unless it was given, it follows the distance between the ends.
        saved 2 length: u32,
        saved 3 length_given: bool,
        saved 4 one_way: bool,
        /// Whether its road can be passed.
        cache is_open: bool,
        /// Whether it carries the services that go on foot.
        cache is_walkable: bool,
    }
}

/// How a search moves along a link.
#[derive(Clone, Copy, PartialEq)]
#[repr(u32)]
pub(crate) enum Travel {
    Walking = 1 << 28,
    /// Where crews pass, whatever the signs say.
    EitherWay = 1 << 29,
    Driving = 1 << 30,
    /// Against the traffic: to find who can drive here.
    Backwards = 1 << 31,
}

/// A link as one of its nodes sees it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Way {
    pub(crate) to: Row<NodeId>,
    /// In centimetres.
    pub(crate) length: u32,
    /// The index of the road, and above it one bit for each kind of [`Travel`] that may take it.
    bits: u32,
}

impl Way {
    #[inline]
    pub(crate) fn road(self) -> Row<RoadId> {
        Row::new(self.bits % limits::THINGS)
    }

    #[inline]
    pub(crate) fn allows(self, travel: Travel) -> bool {
        self.bits & travel as u32 != 0
    }

    /// With the rights of one who comes the other way.
    #[inline]
    pub(crate) fn reversed(self) -> Self {
        let is_one_way = self.allows(Travel::Driving) != self.allows(Travel::Backwards);
        let both = Travel::Driving as u32 | Travel::Backwards as u32;
        Self { bits: self.bits ^ if is_one_way { both } else { 0 }, ..self }
    }
}

impl Value for Way {
    fn references(&self, visit: &mut dyn FnMut(Kind, u32)) {
        self.road().references(visit);
    }
}

state! {
    #[derive(Clone, Default)]
    pub(crate) struct Network {
        saved 301 nodes: Table<NodeId, Node>,
        saved 302 links: Column<RoadId, Option<Link>>,
        /// The links that meet at each node, in the order of their roads. A loop is there once.
        cache ways: Column<NodeId, SmallVec<[Way; 4]>>,
        /// The links that were given a length below the straight line between their ends.
        cache shortcuts: u32,
        /// The ends of each link that was laid or lifted, for repairing kept distances.
        cache edits: Stamps,
    }
}

impl Network {
    #[inline]
    pub(crate) fn all_ways(&self, node: Row<NodeId>) -> &[Way] {
        &self.ways[node]
    }

    #[inline]
    pub(crate) fn ways(&self, node: Row<NodeId>, travel: Travel) -> impl Iterator<Item = Way> {
        self.all_ways(node).iter().copied().filter(move |way| way.allows(travel))
    }

    /// A road as seen from one of its ends, if it may be taken from there.
    #[inline]
    pub(crate) fn way(&self, node: Row<NodeId>, road: Row<RoadId>, travel: Travel) -> Option<Way> {
        let ways = self.all_ways(node);
        let way = ways[ways.binary_search_by_key(&road, |way| way.road()).ok()?];
        way.allows(travel).then_some(way)
    }

    /// Centimetres that no way from a node to the nearest of some points falls short of, but for rounding.
    #[inline]
    pub(crate) fn least_distance(&self, from: Row<NodeId>, to: &[Point]) -> u32 {
        let from = self.nodes[from].point;
        let apart = |it: &&Point| {
            [0, 1]
                .map(|axis| u64::from(it[axis].abs_diff(from[axis])).pow(2) / 2)
                .iter()
                .sum::<u64>()
        };
        to.iter()
            .min_by_key(apart)
            .filter(|_| self.shortcuts == 0)
            .map_or(0, |&to| burgh_num::distance(from, to))
    }

    #[inline]
    pub(crate) fn straight_line(&self, ends: [Row<NodeId>; 2]) -> u32 {
        burgh_num::distance(self.nodes[ends[0]].point, self.nodes[ends[1]].point)
    }

    /// Lengths and places in a file are rounded, so half a metre does not count.
    fn is_shortcut(&self, link: Link) -> bool {
        link.length_given && link.length.saturating_add(50) < self.straight_line(link.ends)
    }

    pub(crate) fn district(&self, node: Option<Row<NodeId>>) -> Option<Row<DistrictId>> {
        self.nodes[node?].district
    }

    /// The district of a road that has none of its own: that of its start, or else of its end.
    #[inline]
    pub(crate) fn district_along(&self, road: Row<RoadId>) -> Option<Row<DistrictId>> {
        self.links[road]?.ends.into_iter().find_map(|end| self.nodes[end].district)
    }

    /// Checks a place for a new road, or for the one in this row. The link is not open yet.
    pub(crate) fn check(
        &self,
        street: Option<Street>,
        road: Option<Row<RoadId>>,
    ) -> Result<Option<Link>, Error> {
        let Some(Street { from, to, length, one_way }) = street else { return Ok(None) };
        let ends = [self.nodes.find(from)?, self.nodes.find(to)?];
        self.check_ends(ends, length.is_some(), road)?;
        let centimetres = number::centimetres("length", length.unwrap_or(0.0), 0.0)?.unsigned_abs();
        Ok(Some(Link {
            ends,
            length: centimetres,
            length_given: length.is_some(),
            one_way,
            is_open: false,
            is_walkable: false,
        }))
    }

    pub(super) fn check_ends(
        &self,
        ends: [Row<NodeId>; 2],
        has_length: bool,
        road: Option<Row<RoadId>>,
    ) -> Result<(), Error> {
        require(ends[0] != ends[1] || has_length, reason::LOOP_WITHOUT_LENGTH)?;
        ends.into_iter().try_for_each(|end| {
            let others = self.all_ways(end).iter().filter(|way| Some(way.road()) != road).count();
            at_most("roads at one node", others + 1, limits::ROADS_PER_NODE)
        })
    }

    fn stamp(&mut self, link: Link) {
        if features::COVERAGE.is_built || features::CREWS.is_built {
            link.ends.into_iter().for_each(|end| self.edits.stamp(end));
        }
    }

    /// Takes a road off the network, and returns where it lay.
    pub(crate) fn lift(&mut self, road: Row<RoadId>) -> Option<Link> {
        let link = self.links[road]?;
        self.links[road] = None;
        self.stamp(link);
        self.shortcuts -= u32::from(self.is_shortcut(link));
        for end in link.ends {
            if let Ok(place) = self.ways[end].binary_search_by_key(&road, |way| way.road()) {
                self.ways[end].remove(place);
            }
        }
        Some(link)
    }

    /// For a road that is off the network.
    pub(crate) fn lay(&mut self, road: Row<RoadId>, mut link: Link) -> Link {
        let [start, end] = link.ends;
        if !link.length_given {
            link.length = self.straight_line(link.ends);
        }
        self.shortcuts += u32::from(self.is_shortcut(link));
        self.links[road] = Some(link);
        self.stamp(link);
        let sides = [(start, end, Travel::Driving), (end, start, Travel::Backwards)];
        for (from, to, with_the_traffic) in sides.into_iter().take(if start == end { 1 } else { 2 })
        {
            let travels = match link {
                Link { is_open: false, .. } => 0,
                Link { one_way: true, .. } => Travel::EitherWay as u32 | with_the_traffic as u32,
                _ => Travel::EitherWay as u32 | Travel::Driving as u32 | Travel::Backwards as u32,
            };
            let on_foot = if link.is_walkable { Travel::Walking as u32 } else { 0 };
            let ways = &mut self.ways[from];
            let way = Way { to, length: link.length, bits: road.index() | travels | on_foot };
            ways.insert(ways.partition_point(|way| way.road() < road), way);
        }
        link
    }

    /// The lengths of its roads follow, unless they were given.
    pub(crate) fn move_node(&mut self, node: Row<NodeId>, point: Point) {
        let roads = self.ways[node].clone().into_iter().map(Way::road);
        let lifted: SmallVec<[_; 4]> =
            roads.filter_map(|road| Some((road, self.lift(road)?))).collect();
        self.nodes[node].point = point;
        for (road, link) in lifted {
            self.lay(road, link);
        }
    }
}
