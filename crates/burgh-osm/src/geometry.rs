//! Points on the globe and on the plane. `libm` makes the results the same on every platform.
use rstar::PointDistance;
use rstar::primitives::Line;

/// The Earth's mean radius, in metres.
const RADIUS: f64 = 6_371_008.8;

/// Metres east and north.
pub(crate) type Point = [f64; 2];

/// A place on the globe, in ten-millionths of a degree, as OpenStreetMap keeps it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Location {
    latitude: i32,
    longitude: i32,
}

type Vector = [f64; 3];

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn chord(a: Vector, b: Vector) -> f64 {
    let between = [0, 1, 2].map(|axis| a[axis] - b[axis]);
    RADIUS * dot(between, between).sqrt()
}

impl Location {
    /// None for degrees that are not on the globe.
    pub(crate) fn new(latitude: f64, longitude: f64) -> Option<Self> {
        let [latitude, longitude] = [latitude, longitude].map(|degrees| (degrees * 1e7).round());
        (latitude.abs() <= 90e7 && longitude.abs() <= 180e7)
            .then_some(Self { latitude: latitude as i32, longitude: longitude as i32 })
    }

    /// An id for a node that has only a place, far below any that an editor gives. With no place, one that no node has.
    pub(crate) fn as_id(location: Option<Self>) -> i64 {
        location.map_or(i64::MIN, |it| {
            i64::MIN / 2 + (i64::from(it.latitude) << 32) + i64::from(it.longitude)
        })
    }

    /// If it lies on the meridian of 180°: its latitude, and whether it is given as east.
    pub(crate) fn on_the_seam(self) -> Option<(i32, bool)> {
        (self.longitude.abs() >= 1_800_000_000 - 10).then_some((self.latitude, self.longitude > 0))
    }

    /// From the Earth's centre. Unlike degrees, this has no seam at the date line.
    fn direction(self) -> Vector {
        let [(up, out), (sine, cosine)] = [self.latitude, self.longitude]
            .map(|angle| libm::sincos((f64::from(angle) / 1e7).to_radians()));
        [out * cosine, out * sine, up]
    }

    /// The one in the middle from south to north. Unlike a mean, a stray cannot pull it away.
    pub(crate) fn median(locations: impl Iterator<Item = Self>) -> Option<Self> {
        let mut locations: Vec<_> = locations.collect();
        locations.sort_unstable_by_key(|it| (it.latitude, it.longitude));
        locations.get(locations.len() / 2).copied()
    }

    pub(crate) fn is_beyond(self, metres: f64, other: Self) -> bool {
        // No way is longer than that along a meridian and then the equator, which takes no sines to tell.
        let apart = u64::from(self.latitude.abs_diff(other.latitude))
            + u64::from(self.longitude.abs_diff(other.longitude));
        (apart as f64 / 1e7).to_radians() * RADIUS > metres
            && chord(self.direction(), other.direction()) > metres
    }
}

/// The globe as seen from far above one place: an orthographic projection.
pub(crate) struct Projection {
    east: Vector,
    north: Vector,
}

impl Projection {
    pub(crate) fn around(locations: impl Iterator<Item = Location>) -> Self {
        let [x, y, z] = locations
            .map(Location::direction)
            .fold([0.0; 3], |sum, next| [0, 1, 2].map(|axis| sum[axis] + next[axis]));
        let (up, out) = libm::sincos(libm::atan2(z, libm::hypot(x, y)));
        let (sine, cosine) = libm::sincos(libm::atan2(y, x));
        Self { east: [-sine, cosine, 0.0], north: [-up * cosine, -up * sine, out] }
    }

    pub(crate) fn project(&self, location: Location) -> Point {
        self.flatten(location.direction())
    }

    /// A line on the plane, and its length on the globe.
    pub(crate) fn trace(&self, line: impl Iterator<Item = Location>) -> (Vec<Point>, f64) {
        let directions: Vec<_> = line.map(Location::direction).collect();
        (
            directions.iter().map(|&it| self.flatten(it)).collect(),
            directions.array_windows().map(|&[a, b]| chord(a, b)).sum(),
        )
    }

    fn flatten(&self, direction: Vector) -> Point {
        [self.east, self.north].map(|axis| RADIUS * dot(axis, direction))
    }
}

pub(crate) fn distance(a: Point, b: Point) -> f64 {
    libm::hypot(a[0] - b[0], a[1] - b[1])
}

pub(crate) fn length(line: &[Point]) -> f64 {
    line.array_windows().map(|&[a, b]| distance(a, b)).sum()
}

/// Leaves a line so much of its length, and gives the rest. Both have the point between them.
pub(crate) fn split_off(line: &mut Vec<Point>, share: f64) -> Vec<Point> {
    let (mut left, mut place) = (share * length(line), 1);
    while place + 1 < line.len() && left > distance(line[place - 1], line[place]) {
        left -= distance(line[place - 1], line[place]);
        place += 1;
    }
    let (from, to) = (line[place - 1], line[place]);
    let share = (left / distance(from, to)).min(1.0);
    let middle = [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]));
    let rest = [&[middle], &line[place..]].concat();
    line.splice(place.., [middle]);
    rest
}

/// Cuts a line into stretches of at most `step` metres, and gives the middle and the length of each.
pub(crate) fn stretches(line: &[Point], step: f64) -> impl Iterator<Item = (Point, f64)> {
    line.array_windows().flat_map(move |&[a, b]| {
        let (length, steps) = (distance(a, b), (distance(a, b) / step).ceil());
        (0..steps as u32).map(move |place| {
            let share = (f64::from(place) + 0.5) / steps;
            ([0, 1].map(|axis| a[axis] + share * (b[axis] - a[axis])), length / steps)
        })
    })
}

/// The points of a line that keep it within `tolerance` of itself, its ends among them (Douglas and Peucker, 1973).
pub(crate) fn simplified(line: &[Point], tolerance: f64) -> Vec<Point> {
    // The worst case takes the square of the points. OpenStreetMap allows a way only so many.
    const MOST_AT_ONCE: usize = 2000;
    let (mut kept, last) = (Vec::from_iter(line.first().copied()), line.len().saturating_sub(1));
    let mut pending: Vec<_> =
        (0..last).step_by(MOST_AT_ONCE).rev().map(|it| (it, last.min(it + MOST_AT_ONCE))).collect();
    while let Some((start, end)) = pending.pop() {
        let chord = Line::new(line[start], line[end]);
        let off = |place: usize| {
            if chord.from == chord.to {
                chord.from.distance_2(&line[place])
            } else {
                chord.distance_2(&line[place])
            }
        };
        match (start + 1..end).map(|place| (off(place), place)).max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((squared, place)) if squared > tolerance * tolerance => {
                pending.extend([(place, end), (start, place)])
            }
            _ => kept.push(line[end]),
        }
    }
    kept
}

/// The area inside an outline. One that is not closed is closed by a straight line.
pub(crate) fn area(outline: &[Point]) -> f64 {
    let Some(&[x0, y0]) = outline.first() else { return 0.0 };
    let fan = outline
        .array_windows()
        .map(|&[[x1, y1], [x2, y2]]| (x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0));
    fan.sum::<f64>().abs() / 2.0
}

/// The lowest and the highest corner of the box around some points.
pub(crate) fn bounds(points: impl Iterator<Item = Point>) -> [Point; 2] {
    points.fold([[f64::MAX; 2], [f64::MIN; 2]], |[low, high], point| {
        [
            [0, 1].map(|axis| low[axis].min(point[axis])),
            [0, 1].map(|axis| high[axis].max(point[axis])),
        ]
    })
}
