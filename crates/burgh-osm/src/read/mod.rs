//! From bytes to the nodes, ways and outlines of a map.

mod pbf;
mod xml;

use std::io::BufReader;
use std::ops::Range;

use flate2::bufread::MultiGzDecoder;

use crate::geometry::Location;
use crate::tags::{Feature, Tags};
use crate::{Error, MAX_BYTES};

/// The most nodes, ways, relations and references to them, together. This bounds the memory.
const MAX_ELEMENTS: usize = 50_000_000;
const GZIP: &[u8] = &[0x1f, 0x8b];

pub(crate) struct Way {
    pub(crate) id: i64,
    nodes: Range<usize>,
    pub(crate) feature: Option<Feature>,
}

/// An area whose outline is made of several ways.
pub(crate) struct Multipolygon {
    pub(crate) id: i64,
    pub(crate) outer: Vec<i64>,
    pub(crate) inner: Vec<i64>,
    pub(crate) feature: Feature,
}

/// Each list is in the order of its ids once the map is read, however the file had them.
#[derive(Default)]
pub(crate) struct Map {
    locations: Vec<(i64, Location)>,
    pub(crate) ways: Vec<Way>,
    way_nodes: Vec<i64>,
    pub(crate) multipolygons: Vec<Multipolygon>,
    elements: usize,
}

impl Map {
    pub(crate) fn location(&self, node: i64) -> Option<Location> {
        let place = self.locations.binary_search_by_key(&node, |&(id, _)| id).ok()?;
        Some(self.locations[place].1)
    }

    pub(crate) fn way(&self, id: i64) -> Option<&Way> {
        Some(&self.ways[self.ways.binary_search_by_key(&id, |way| way.id).ok()?])
    }

    pub(crate) fn nodes_of(&self, way: &Way) -> &[i64] {
        &self.way_nodes[way.nodes.clone()]
    }

    fn count(&mut self, elements: usize) -> Result<(), Error> {
        self.elements += elements;
        if self.elements > MAX_ELEMENTS {
            let millions = MAX_ELEMENTS / 1_000_000;
            return Err(Error::TooLarge(format!(
                "it has more than {millions} million nodes, ways and references to them"
            )));
        }
        Ok(())
    }

    fn add_node(&mut self, id: i64, latitude: f64, longitude: f64) -> Result<(), Error> {
        let location = Location::new(latitude, longitude).ok_or_else(|| {
            Error::damaged(format!("node {id} is not on the globe, at {latitude}, {longitude}"))
        })?;
        self.locations.push((id, location));
        self.count(1)
    }

    /// A way with no tags is kept too, since a later relation may be made of it.
    fn add_way(
        &mut self,
        id: i64,
        nodes: &[i64],
        tags: &Tags<'_, impl AsRef<str>>,
    ) -> Result<(), Error> {
        self.count(1 + nodes.len())?;
        let start = self.way_nodes.len();
        self.way_nodes.extend(nodes);
        self.ways.push(Way { id, nodes: start..self.way_nodes.len(), feature: tags.feature() });
        Ok(())
    }

    /// `ways` has the id of each member that is a way, and whether it is a hole.
    fn add_relation(
        &mut self,
        id: i64,
        ways: &[(i64, bool)],
        tags: &Tags<'_, impl AsRef<str>>,
    ) -> Result<(), Error> {
        if let Some(feature) = tags.area().filter(|_| tags.is_multipolygon()) {
            let [outer, inner] = [false, true].map(|is_hole| {
                ways.iter().filter(|way| way.1 == is_hole).map(|&(id, _)| id).collect()
            });
            self.multipolygons.push(Multipolygon { id, outer, inner, feature });
        }
        self.count(1 + ways.len())
    }
}

/// Sorts by id. Joined extracts and some queries list a thing twice, and its first entry counts.
fn sort<T>(list: &mut Vec<T>, id: impl Fn(&T) -> i64) {
    list.sort_by_key(&id);
    list.dedup_by_key(|item| id(item));
}

/// Whether a file begins as a map in one of the three formats does.
pub fn is_map(bytes: &[u8]) -> bool {
    if bytes.starts_with(GZIP) {
        xml::is_map(BufReader::new(MultiGzDecoder::new(bytes)))
    } else {
        pbf::is_map(bytes) || xml::is_map(bytes)
    }
}

pub(crate) fn map(bytes: &[u8]) -> Result<Map, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::over_bytes(MAX_BYTES));
    }
    let mut map = Map::default();
    if bytes.starts_with(GZIP) {
        xml::read(BufReader::new(MultiGzDecoder::new(bytes)), &mut map)?;
    } else if pbf::is_map(bytes) {
        pbf::read(bytes, &mut map)?;
    } else {
        xml::read(bytes, &mut map)?;
    }
    sort(&mut map.locations, |&(id, _)| id);
    sort(&mut map.ways, |way| way.id);
    sort(&mut map.multipolygons, |area| area.id);
    Ok(map)
}
