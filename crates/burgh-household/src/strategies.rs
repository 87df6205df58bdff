//! `proptest` strategies for money and seekers.

use std::vec::Vec;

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

/// The needs of up to 40 claimants, and money that covers from none to all of them: what a
/// [`Ration`](crate::Ration) shares out.
pub fn shortage() -> impl Strategy<Value = (Vec<u32>, u64)> + Clone {
    let need = prop_oneof![4 => 0..=5000_u32, 1 => 0..=1_u32, 1 => any::<u32>()];
    proptest::collection::vec(need, 0..=40).prop_flat_map(|needs| {
        let all = needs.iter().copied().map(u64::from).sum::<u64>();
        (Just(needs), prop_oneof![0..=all, 0..=all.min(40), Just(all)])
    })
}
