//! Reading a city. Nothing here changes it.

mod definitions;
mod explain_coverage;
mod explain_stat;
mod explain_waits;
mod lists;
mod things;

use burgh_num::Scalar;

use crate::number::show;
use crate::systems::catalog::ParkCoverage;
use crate::systems::modifiers;
use crate::{Coverage, Modifier};

/// Exact, so that an explanation's parts recombine to it.
fn show_modifier(modifier: modifiers::Modifier) -> Modifier {
    Modifier { absolute: modifier.absolute().to_f64(), relative: modifier.relative().to_f64() }
}

fn show_coverage(coverage: ParkCoverage) -> Coverage {
    Coverage::new(show(coverage.range()), show(coverage.capacity()), show(coverage.magnitude()))
}
