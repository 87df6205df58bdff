//! `proptest` strategies for modifiers and effects, with amounts such as games use.

use burgh_num::Scalar;
use burgh_num::strategies::between;
use proptest::prelude::*;

use crate::{Effect, Mode, Modifier};

/// Any mode.
pub fn mode() -> impl Strategy<Value = Mode> + Clone {
    proptest::sample::select(&[Mode::Absolute, Mode::Relative, Mode::InverseRelative][..])
}

/// An amount from −0.5 to 1: in a relative mode, from halving a value to doubling it.
pub fn amount<S: Scalar>() -> impl Strategy<Value = S> + Clone {
    between(-0.5, 1.0)
}

/// An effect on one of the stats `0..stats`, with a range of two [`amount`]s.
pub fn effect<S: Scalar>(stats: u32) -> impl Strategy<Value = Effect<u32, S>> + Clone {
    (0..stats.max(1), mode(), amount(), amount())
        .prop_map(|(stat, mode, lo, hi)| Effect::new(stat, mode, lo, hi))
}

/// What up to four sources give, each with an [`amount`].
pub fn modifier<S: Scalar>() -> impl Strategy<Value = Modifier<S>> + Clone {
    proptest::collection::vec((mode(), amount()), 0..=4).prop_map(|sources| {
        let mut modifier = Modifier::NONE;
        sources.into_iter().for_each(|(mode, amount)| modifier.add(mode, amount));
        modifier
    })
}
