//! `proptest` strategies for lanes.

use burgh_num::Scalar;
use burgh_num::strategies::between;
use proptest::prelude::*;

use crate::Ends;

/// A wear from 0 to 10.
pub fn wear<S: Scalar>() -> impl Strategy<Value = S> + Clone {
    between(0.0, 10.0)
}

/// A lane as [`road_wear`](crate::road_wear) takes it: its wear, and the ends that it touches.
pub fn lane<S: Scalar>() -> impl Strategy<Value = (S, Ends)> + Clone {
    (wear(), any::<(bool, bool)>().prop_map(|(start, end)| Ends::new(start, end)))
}

/// What one visit adds to a lane: mostly an everyday step, and at times one that wears it out or clears it.
pub fn visit_step<S: Scalar>() -> impl Strategy<Value = S> + Clone {
    prop_oneof![4 => between(0.0, 0.25), 1 => between(-10.0, 10.0)]
}
