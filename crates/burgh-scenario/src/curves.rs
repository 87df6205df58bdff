//! The curves of roads, which only drawings use.

use std::collections::BTreeMap;

use burgh::{City, Error, Kind, NodeId, RoadId, limits};

use crate::file::File;
use crate::names::Names;
use crate::source::{Path, Problem};

/// By the index of the road: the nodes that it was laid between, and its bends.
#[derive(Debug, Default)]
pub(crate) struct Curves(BTreeMap<u32, ([NodeId; 2], Vec<[f64; 2]>)>);

impl Curves {
    /// The roads of a file are the first of its city, so their places are their indices.
    pub(crate) fn of(file: &File, names: &Names) -> Result<Self, Problem> {
        let mut curves = BTreeMap::new();
        for (place, road) in file.road.iter().enumerate() {
            let Some(shape) = &road.shape else { continue };
            let path = || Path::new("road").at(place).at("shape");
            let [Some(from), Some(to)] =
                [&road.from, &road.to].map(|it| names.lookup(Kind::Node, it.as_ref()?))
            else {
                return Err(path().problem("a road with a `shape` needs `from` and `to`"));
            };
            if let Some(far) =
                shape.iter().position(|point| !point.iter().all(|it| it.abs() <= limits::METRES))
            {
                return Err(path().at(far).problem(format!(
                    "a point must lie within {} m of 0 on each axis",
                    limits::METRES
                )));
            }
            curves.insert(place as u32, ([from, to], shape.clone()));
        }
        Ok(Self(curves))
    }

    pub(crate) fn course(&self, city: &City, road: RoadId) -> Result<Vec<[f64; 2]>, Error> {
        let Some(street) = city.road(road)?.street else { return Ok(Vec::new()) };
        let ends = [street.from, street.to];
        let [from, to] = ends.map(|end| city.node(end).map(|it| [it.x, it.y]));
        let bends = self.0.get(&road.index()).filter(|it| it.0 == ends).map_or(&[][..], |it| &it.1);
        Ok([&[from?], bends, &[to?]].concat())
    }
}
