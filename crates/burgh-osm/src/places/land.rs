//! What the land is used for.

use super::sites::{Areas, sites};
use crate::geometry::{Point, Projection};
use crate::map::Map;
use crate::tags::place::Land;

/// With more points than this, they lie farther apart.
const MOST_POINTS: f64 = 1e6;

pub(super) struct Lands<'a>(Areas<'a>);

impl<'a> Lands<'a> {
    pub(super) fn of(map: &'a Map, projection: &'a Projection) -> Self {
        Self(Areas::new(sites(map, projection, |it| it.land.is_some()).filter(|it| it.area > 0.0)))
    }

    /// The smallest outline says most.
    pub(super) fn at(&self, point: Point) -> Option<Land> {
        self.0.sites[self.0.holding(point).max()?].place.land
    }

    /// The points of a grid that lie on land for homes, each with the square metres that it stands for.
    pub(super) fn for_homes(&self, step: f64) -> impl Iterator<Item = (Point, f64)> {
        let all = self.0.sites.iter().enumerate().filter(|it| it.1.place.land == Some(Land::Homes));
        let boxes = all.map(|(number, site)| (number, site.bounds()));
        let extent: f64 =
            boxes.clone().map(|(_, [low, high])| (high[0] - low[0]) * (high[1] - low[1])).sum();
        let step = step.max((extent / MOST_POINTS).sqrt());
        boxes.flat_map(move |(number, [low, high])| {
            let along = move |axis: usize| {
                ((low[axis] / step).ceil() as i32..=(high[axis] / step).floor() as i32)
                    .map(move |it| f64::from(it) * step)
            };
            let points = along(0).flat_map(move |x| along(1).map(move |y| [x, y]));
            points
                .filter(move |&point| self.0.holding(point).max() == Some(number))
                .map(move |point| (point, step * step))
        })
    }
}
