//! The searches that the first dispatch and coverage could have under way between ticks. They are
//! written empty and read only to be passed over: what they were looking for is still waiting, and
//! today's searches end within a tick.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::table::single;
use crate::api::error::Error;
use crate::api::part::Part;
use crate::city::City;
use crate::policy::records::ReachRecord;
use crate::store::*;

fields!(ReachedV1 { node: u32, distance: u32, from: u32 });
fields!(#[derive(Default)] SearchV1 { settled: Vec<ReachedV1>, frontier: Vec<ReachedV1> });

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum PhaseV1 {
    #[default]
    Idle,
    Searching {
        request: u32,
        spoiled: bool,
    },
    Charting(u32),
}

impl Plain for PhaseV1 {}

fields!(
    #[derive(Default)]
    DispatchV1 { phase: PhaseV1, dispatch_search: SearchV1, last_island: u32, void_islands: u32 }
);
fields!(TurnV1 { coverage: ReachRecord, people: u32, credited: Option<u32> });
fields!(#[derive(Default)] SpreadV1 { next_park: Option<u32>, turn: Option<TurnV1>, coverage_search: SearchV1 });
single!(DISPATCH: DispatchV1, "dispatch" in Searches);
single!(SPREAD: SpreadV1, "coverage" in Searches);

trait Unused: Default {
    fn of(_: &City) -> Self {
        Self::default()
    }

    fn put_in(self, _: &mut City) -> Result<(), Error> {
        Ok(())
    }
}

impl Unused for DispatchV1 {}
impl Unused for SpreadV1 {}
