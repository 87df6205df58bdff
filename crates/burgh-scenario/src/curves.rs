//! The curves of roads, which only drawings use.

use std::collections::BTreeMap;
use std::sync::Arc;

use burgh::{City, Error, Kind, NodeId, RoadId, Split, limits};
use serde::{Deserialize, Serialize};

use crate::file::{self, File};
use crate::names::Names;
use crate::source::{Path, Problem};

type Point = [f64; 2];
/// By the index of the road: the nodes that it was laid between, and its bends.
type Bends = BTreeMap<u32, ([NodeId; 2], Vec<Point>)>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Curves {
    /// Those of the file's roads, which are read from it again.
    #[serde(skip)]
    listed: Arc<Bends>,
    /// Those of the roads that the timeline has built or split.
    later: Arc<Bends>,
}

/// The bends of a road that has any, and that is on the network.
fn bends_of<'a>(
    road: &'a file::Road,
    path: &dyn Fn() -> Path,
) -> Result<Option<&'a Vec<Point>>, Problem> {
    let (Some(shape), path) = (&road.shape, || path().at("shape")) else { return Ok(None) };
    if road.from.is_none() {
        return Err(path().problem("a road with a `shape` needs `from` and `to`"));
    }
    match shape.iter().position(|point| !point.iter().all(|it| it.abs() <= limits::METRES)) {
        Some(far) => Err(path()
            .at(far)
            .problem(format!("a point must lie within {} m of 0 on each axis", limits::METRES))),
        None => Ok(Some(shape)),
    }
}

/// The point at a share of a course's length, and how many whole legs lie before it.
pub fn point_along(course: &[Point], fraction: f64) -> (usize, Point) {
    let length = |leg: &[Point]| libm::hypot(leg[1][0] - leg[0][0], leg[1][1] - leg[0][1]);
    let mut left = fraction * course.windows(2).map(length).sum::<f64>();
    for (place, leg) in course.windows(2).enumerate() {
        if left <= length(leg) || place + 2 == course.len() {
            let share = (left / length(leg).max(f64::MIN_POSITIVE)).min(1.0);
            return (
                place,
                [0, 1].map(|axis| leg[0][axis] + share * (leg[1][axis] - leg[0][axis])),
            );
        }
        left -= length(leg);
    }
    (0, course.first().copied().unwrap_or_default())
}

impl Curves {
    pub(crate) fn is_as_listed(&self) -> bool {
        self.later.is_empty()
    }

    /// The roads of a file are the first of its city, so their places are their indices.
    pub(crate) fn list(&mut self, file: &File, names: &Names) -> Result<(), Problem> {
        let mut listed = Bends::new();
        for (place, road) in file.road.iter().enumerate() {
            if let Some(bends) = bends_of(road, &|| Path::new("road").at(place))?
                && let [Some(from), Some(to)] =
                    [&road.from, &road.to].map(|it| names.lookup(Kind::Node, it.as_ref()?))
            {
                listed.insert(place as u32, ([from, to], bends.clone()));
            }
        }
        self.listed = listed.into();
        Ok(())
    }

    /// Notes the `shape` of a road that has just been built.
    pub(crate) fn add(
        &mut self,
        city: &City,
        id: RoadId,
        road: &file::Road,
        path: &Path,
    ) -> Result<(), Problem> {
        bends_of(road, &|| path.clone()).map(|bends| self.set(city, id, bends.map_or(&[], |it| it)))
    }

    fn set(&mut self, city: &City, road: RoadId, bends: &[Point]) {
        if let Some(street) = city.road(road).ok().and_then(|it| it.street) {
            Arc::make_mut(&mut self.later)
                .insert(road.index(), ([street.from, street.to], bends.into()));
        }
    }

    pub(crate) fn course(&self, city: &City, road: RoadId) -> Result<Vec<Point>, Error> {
        let Some(street) = city.road(road)?.street else { return Ok(Vec::new()) };
        let ends = [street.from, street.to];
        let [from, to] = ends.map(|end| city.node(end).map(|it| [it.x, it.y]));
        let curve = self.later.get(&road.index()).or_else(|| self.listed.get(&road.index()));
        let bends = curve.filter(|it| it.0 == ends).map_or(&[][..], |it| &it.1);
        Ok([&[from?], bends, &[to?]].concat())
    }

    /// Splits a road with the new node on its curve, and gives each half its part of that.
    pub(crate) fn split(
        &mut self,
        city: &mut City,
        road: RoadId,
        fraction: f64,
    ) -> Result<Split, Error> {
        let course = self.course(city, road)?;
        if course.len() <= 2 {
            return city.split_road(road, fraction);
        }
        let (leg, [x, y]) = point_along(&course, fraction);
        let split = city.split_road_at(road, fraction, x, y)?;
        self.set(city, road, &course[1..=leg]);
        self.set(city, split.road, &course[leg + 1..course.len() - 1]);
        Ok(split)
    }
}
