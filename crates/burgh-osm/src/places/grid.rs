//! Sums over square cells.

use std::collections::HashMap;

use crate::geometry::Point;

/// An amount at a point.
pub(super) type Spot = (Point, f64);

pub(super) struct Grid {
    /// The metres of a cell's side.
    size: f64,
    sums: HashMap<[i32; 2], f64>,
}

impl Grid {
    pub(super) fn of(spots: &[Spot], size: f64) -> Self {
        let mut grid = Self { size, sums: HashMap::new() };
        spots.iter().for_each(|&(point, amount)| {
            *grid.sums.entry(cell(point, size)).or_default() += amount
        });
        grid
    }

    /// The sum over the cells of some points, and the eight around each.
    pub(super) fn around(&self, points: impl IntoIterator<Item = Point>) -> f64 {
        let mut own: Vec<_> = points.into_iter().map(|it| cell(it, self.size)).collect();
        own.dedup();
        let mut all: Vec<_> = own
            .into_iter()
            .flat_map(|[x, y]| (0..9).map(move |it| [x + it % 3 - 1, y + it / 3 - 1]))
            .collect();
        all.sort_unstable();
        all.dedup();
        all.iter().filter_map(|it| self.sums.get(it)).sum()
    }
}

pub(super) fn cell(point: Point, size: f64) -> [i32; 2] {
    point.map(|it| (it / size).floor() as i32)
}
