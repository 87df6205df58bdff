//! The nodes, ways and outlines of a map.

use std::ops::Range;

use crate::Error;
use crate::geometry::Location;
use crate::limits::MAX_ELEMENTS;
use crate::tags::{Feature, Tags};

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

    /// Call it once all has been added.
    pub(crate) fn sort(&mut self) {
        sort(&mut self.locations, |&(id, _)| id);
        sort(&mut self.ways, |way| way.id);
        sort(&mut self.multipolygons, |area| area.id);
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

    pub(crate) fn add_node(&mut self, id: i64, latitude: f64, longitude: f64) -> Result<(), Error> {
        let location = Location::new(latitude, longitude).ok_or_else(|| {
            Error::damaged(format!("node {id} is not on the globe, at {latitude}, {longitude}"))
        })?;
        self.locations.push((id, location));
        self.count(1)
    }

    /// A way with no tags is kept too, since a later relation may be made of it.
    pub(crate) fn add_way(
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
    pub(crate) fn add_relation(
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
