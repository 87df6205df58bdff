//! The nodes, ways and outlines of a map.

use std::cmp::Reverse;
use std::ops::Range;

use crate::Error;
use crate::geometry::Location;
use crate::limits::MAX_ELEMENTS;
use crate::tags::Tags;
use crate::tags::place::Place;
use crate::tags::street::Street;

/// The degrees that libosmium writes for a node whose place it does not know.
const UNKNOWN_DEGREES: f64 = i32::MAX as f64 / 1e7;

pub(crate) struct Way {
    pub(crate) id: i64,
    version: Option<u32>,
    nodes: Range<usize>,
    pub(crate) street: Option<Box<Street>>,
    pub(crate) place: Option<Place>,
}

/// An area whose outline is made of several ways.
pub(crate) struct Multipolygon {
    pub(crate) id: i64,
    pub(crate) outer: Vec<i64>,
    pub(crate) inner: Vec<i64>,
    pub(crate) place: Place,
}

/// One entry of a file.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Entry {
    /// `node`, `way` or `relation`.
    pub(crate) kind: &'static str,
    pub(crate) id: i64,
    pub(crate) version: Option<u32>,
}

/// Each list is in the order of its ids once the map is read, however the file had them.
#[derive(Default)]
pub(crate) struct Map {
    pub(crate) nodes: Vec<(i64, Location)>,
    /// The nodes that stand for a place.
    pub(crate) points: Vec<(i64, Place)>,
    pub(crate) ways: Vec<Way>,
    way_nodes: Vec<i64>,
    pub(crate) multipolygons: Vec<Multipolygon>,
    /// The most people that any one settlement is said to have.
    pub(crate) stated_population: u32,
    elements: usize,
    last: Option<Entry>,
}

impl Map {
    /// A node's place in [`nodes`](Self::nodes).
    pub(crate) fn find(&self, node: i64) -> Option<usize> {
        self.nodes.binary_search_by_key(&node, |&(id, _)| id).ok()
    }

    pub(crate) fn way(&self, id: i64) -> Option<&Way> {
        Some(&self.ways[self.ways.binary_search_by_key(&id, |way| way.id).ok()?])
    }

    pub(crate) fn nodes_of(&self, way: &Way) -> &[i64] {
        &self.way_nodes[way.nodes.clone()]
    }

    /// Call it once all has been added. Joined extracts and some queries list a thing twice, and not always whole.
    pub(crate) fn sort(&mut self) {
        sort(&mut self.nodes, |&(id, _)| id);
        sort(&mut self.points, |&(id, _)| id);
        self.multipolygons.sort_by_key(|it| it.outer.is_empty());
        sort(&mut self.multipolygons, |area| area.id);
        self.ways.sort_by_key(|way| {
            (way.id, Reverse(way.version), way.street.is_none() && way.place.is_none())
        });
        self.ways.dedup_by(|other, best| {
            if other.id == best.id && best.nodes.is_empty() {
                best.nodes = other.nodes.clone();
            }
            other.id == best.id
        });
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

    /// Is told of each entry, deleted or not. Nothing else shows that a file has the history, but that it lists the versions
    /// of one thing in a row.
    pub(crate) fn begin(&mut self, entry: Entry) -> Result<(), Error> {
        let Entry { kind, id, version } = entry;
        match self.last.replace(entry) {
            Some(last)
                if (last.kind, last.id) == (kind, id)
                    && last.version.zip(version).is_some_and(|it| it.0 != it.1) =>
            {
                Err(Error::history(&format!("it has several versions of {kind} {id}")))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn add_node(
        &mut self,
        id: i64,
        [latitude, longitude]: [f64; 2],
    ) -> Result<(), Error> {
        match Location::new(latitude, longitude) {
            Some(location) => self.nodes.push((id, location)),
            None if (latitude - UNKNOWN_DEGREES).abs() < 1e-6 => {}
            None => {
                return Err(Error::damaged(format!(
                    "node {id} is not on the globe, at {latitude}, {longitude}"
                )));
            }
        }
        self.count(1)
    }

    pub(crate) fn tag_node(&mut self, id: i64, tags: &Tags<'_, impl AsRef<str>>) {
        self.stated_population = self.stated_population.max(tags.population().unwrap_or(0));
        self.points.extend(
            tags.place()
                .filter(|it| it.amenity.is_some() || it.building.is_some())
                .map(|it| (id, it)),
        );
    }

    /// For the middle of an outline. The file may have that too, and a building would then count twice.
    pub(crate) fn tag_centre(&mut self, id: i64, tags: &Tags<'_, impl AsRef<str>>) {
        let amenity = tags.place().filter(|it| it.amenity.is_some());
        self.points.extend(amenity.map(|it| (id, Place { building: None, ..it })));
    }

    /// A way with no tags is kept too, since a later relation may be made of it.
    pub(crate) fn add_way(
        &mut self,
        Entry { id, version, .. }: Entry,
        nodes: &[i64],
        tags: &Tags<'_, impl AsRef<str>>,
    ) -> Result<(), Error> {
        self.count(1 + nodes.len())?;
        let start = self.way_nodes.len();
        self.way_nodes.extend(nodes);
        let (street, place) = (tags.street().map(Box::new), tags.place());
        self.ways.push(Way { id, version, nodes: start..self.way_nodes.len(), street, place });
        Ok(())
    }

    /// `ways` has the id of each member that is a way, and whether it is a hole.
    pub(crate) fn add_relation(
        &mut self,
        id: i64,
        ways: &[(i64, bool)],
        tags: &Tags<'_, impl AsRef<str>>,
    ) -> Result<(), Error> {
        if let Some(place) = tags.place().filter(|_| tags.is_multipolygon()) {
            let [outer, inner] = [false, true].map(|is_hole| {
                ways.iter().filter(|way| way.1 == is_hole).map(|&(id, _)| id).collect()
            });
            self.multipolygons.push(Multipolygon { id, outer, inner, place });
        }
        self.count(1 + ways.len())
    }
}

/// Sorts by id, and keeps the first entry of each.
fn sort<T>(list: &mut Vec<T>, id: impl Fn(&T) -> i64) {
    list.sort_by_key(&id);
    list.dedup_by_key(|item| id(item));
}
