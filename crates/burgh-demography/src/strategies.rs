//! `proptest` strategies for life tables.

use std::vec::Vec;

use proptest::collection::vec;
use proptest::prelude::*;

use crate::gompertz_makeham;

/// The chance of dying within a year: mostly small, and sometimes 0 or 1.
pub fn chance() -> impl Strategy<Value = f64> + Clone {
    prop_oneof![8 => 0.0..0.05, 2 => 0.0..=1.0, 1 => Just(0.0), 1 => Just(1.0)]
}

/// What [`LifeTable::new`](crate::LifeTable::new) takes: a human table, milder or harsher, or any chances.
pub fn chances() -> impl Strategy<Value = Vec<f64>> + Clone {
    let human =
        |factor: f64| (0..=110).map(|year| (factor * gompertz_makeham(year)).min(1.0)).collect();
    prop_oneof![(0.2..20.0).prop_map(human), vec(chance(), 1..80)]
}
