//! `proptest` strategies for coverage.

use burgh_num::strategies::between;
use burgh_num::{I32F32, Scalar};
use proptest::prelude::*;

use crate::{Coverage, Slope};

/// A coverage with a range of 1 to 2,000, a capacity of 0 to 10,000 and a magnitude of 0 to 10.
pub fn coverage<S: Scalar>() -> impl Strategy<Value = Coverage<S>> + Clone {
    (between(1.0, 2000.0), between(0.0, 10_000.0), between(0.0, 10.0))
        .prop_map(|(range, capacity, magnitude)| Coverage::new(range, capacity, magnitude))
}

/// A slope with a strength of 0 to 10 and a range of 0 to 10 km.
pub fn slope() -> impl Strategy<Value = Slope> + Clone {
    (between::<I32F32>(0.0, 10.0), between(0.0, 10_000.0))
        .prop_map(|(strength, range)| Slope::new(strength, range))
}
