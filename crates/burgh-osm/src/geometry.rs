//! Points on the globe and on the plane. `libm` makes the results the same on every platform.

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

    pub(crate) fn metres_to(self, other: Self) -> f64 {
        chord(self.direction(), other.direction())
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
        let direction = location.direction();
        [self.east, self.north].map(|axis| RADIUS * dot(axis, direction))
    }
}

pub(crate) fn distance(a: Point, b: Point) -> f64 {
    libm::hypot(a[0] - b[0], a[1] - b[1])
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
