//! The lanes of a road that is cut in two, and of two that are joined.

use alloc::vec::Vec;

use super::lanes::Lane;
use crate::api::number::Wear;

impl Lane {
    /// The lanes that each side has once a road is cut at `fraction` of its length.
    pub(crate) fn halves(lanes: &[Self], fraction: f64) -> [Vec<Self>; 2] {
        [[0.0, fraction], [fraction, 1.0]]
            .map(|half| lanes.iter().filter_map(|lane| lane.clipped(half)).collect())
    }

    /// The lanes of one road that is made of two, which meet at `fraction` of its length.
    ///
    /// A lane that runs up to the junction goes on in the next such lane of its type, status and direction on
    /// the other side. The two become one, with their mean wear by length, so the work to be done stays the same.
    pub(crate) fn joined(first: &[Self], second: &[Self], fraction: f64) -> Vec<Self> {
        let (mut lanes, mut rest) = (Vec::new(), second);
        let [before, after] = [[0.0, fraction], [fraction, 1.0]];
        for &lane in first {
            let Some(place) = rest.iter().position(|&next| lane.goes_on_in(next)) else {
                lanes.push(lane.placed(before));
                continue;
            };
            lanes.extend(rest[..place].iter().map(|lane| lane.placed(after)));
            lanes.push(lane.placed(before).extended(rest[place].placed(after), lane.is_forwards()));
            rest = &rest[place + 1..];
        }
        lanes.extend(rest.iter().map(|lane| lane.placed(after)));
        lanes
    }

    fn is_forwards(self) -> bool {
        self.span[0] < self.span[1]
    }

    fn goes_on_in(self, next: Self) -> bool {
        let has_length = self.span[0] != self.span[1] && next.span[0] != next.span[1];
        has_length
            && self.span.contains(&Self::WHOLE_SPAN)
            && next.span.contains(&0)
            && (self.lane_type, self.status, self.is_forwards())
                == (next.lane_type, next.status, next.is_forwards())
    }

    /// What is left of it on the stretch of its road between two fractions, if anything.
    fn clipped(self, [from, to]: [f64; 2]) -> Option<Self> {
        let span =
            self.span.map(|at| (f64::from(at) / f64::from(Self::WHOLE_SPAN) - from) / (to - from));
        let is_outside = span.iter().all(|&at| at <= 0.0) || span.iter().all(|&at| at >= 1.0);
        let is_point_within = span[0] == span[1] && (0.0..=1.0).contains(&span[0]);
        (!is_outside || is_point_within)
            .then(|| Self { span: span.map(|at| Self::span_units(at.clamp(0.0, 1.0))), ..self })
    }

    /// The same lane, now that its road is the stretch between two fractions of a longer one.
    fn placed(self, [from, to]: [f64; 2]) -> Self {
        let place = |at| {
            let share = f64::from(at) / f64::from(Self::WHOLE_SPAN);
            Self::span_units(from * (1.0 - share) + to * share)
        };
        Self { span: self.span.map(place), ..self }
    }

    fn extended(self, next: Self, is_forwards: bool) -> Self {
        let span =
            if is_forwards { [self.span[0], next.span[1]] } else { [next.span[0], self.span[1]] };
        let [own, other] = [self, next].map(|it| i64::from(it.span[0].abs_diff(it.span[1])));
        let more = i64::from(next.wear.to_bits()) - i64::from(self.wear.to_bits());
        let wear = self.wear.to_bits().saturating_add((more * other / (own + other).max(1)) as i32);
        Self { span, wear: Wear::from_bits(wear), ..self }
    }
}
