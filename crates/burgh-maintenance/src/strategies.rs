//! `proptest` strategies for parks, buildings and their upkeep.

use burgh_num::Scalar;
use burgh_num::strategies::between;
use proptest::prelude::*;

use crate::{MAX_POOL, Upkeep};

/// A park or a building as (pool, maintenance), with the maintenance in `0..=pool`.
pub fn park() -> impl Strategy<Value = (u16, u16)> + Clone {
    prop_oneof![0..=20_u16, 0..=MAX_POOL].prop_flat_map(|pool| (Just(pool), 0..=pool))
}

/// Rules of upkeep, with decays up to ten times the default and any threshold.
pub fn upkeep() -> impl Strategy<Value = Upkeep> + Clone {
    (0..=4000_u32, 0..=500_u32, 0..=100_u8).prop_map(|(base_decay, renter_decay, threshold)| {
        Upkeep { base_decay, renter_decay, threshold }
    })
}

/// The days of a drive or of a backlog, as dispatch weighs them: 0 to 10.
pub fn days<S: Scalar>() -> impl Strategy<Value = S> + Clone {
    between(0.0, 10.0)
}
