//! The city's own numbers, as a host gets them.

use burgh_num::Scalar;

use crate::api::Modifier;
use crate::api::number::show;
use crate::policy::definitions::{self, Reach, UNCROWDED};

/// Exact, so that an explanation's parts recombine to it.
pub(super) fn show_modifier(modifier: definitions::Modifier) -> Modifier {
    Modifier { absolute: modifier.absolute().to_f64(), relative: modifier.relative().to_f64() }
}

pub(super) fn show_capacity(reach: Reach) -> Option<f64> {
    (reach.capacity() != UNCROWDED).then(|| show(reach.capacity()))
}
