//! `proptest` strategies for numbers.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::Scalar;

/// A configuration that runs the same `cases` every time, and writes no files.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(7);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// A number from `min` to `max`, as [`Scalar::from_f64`] rounds it. Both ends come up often.
pub fn between<S: Scalar>(min: f64, max: f64) -> impl Strategy<Value = S> + Clone {
    prop_oneof![8 => min..=max, 1 => Just(min), 1 => Just(max)].prop_map(S::from_f64)
}

/// Any finite number of the type: of every size, with zero and both limits.
pub fn scalar<S: Scalar>() -> impl Strategy<Value = S> + Clone {
    let sized = (-1.0..1.0, -40..40).prop_map(|(digits, power)| libm::scalbn(digits, power));
    let special = proptest::sample::select(&[0.0, 1.0, -1.0, f64::MAX, f64::MIN][..]);
    prop_oneof![3 => sized, 1 => special].prop_map(S::from_f64)
}
