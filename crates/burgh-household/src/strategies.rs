//! `proptest` strategies for money and seekers.

use proptest::prelude::*;

use crate::Profile;

/// An amount of money or goods: everyday sums, any `i32`, and those at its limits.
pub fn money() -> impl Strategy<Value = i32> + Clone {
    prop_oneof![-5000..=5000, any::<i32>(), i32::MIN..=i32::MIN + 2, i32::MAX - 2..=i32::MAX]
}

/// Any seeker's profile.
pub fn profile() -> impl Strategy<Value = Profile> + Clone {
    proptest::sample::select(&Profile::ALL[..])
}
