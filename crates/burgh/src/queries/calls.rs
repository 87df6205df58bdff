//! Views of calls, and how they have fared.

use burgh_num::Scalar;

use crate::api::error::Error;
use crate::api::id::*;
use crate::api::number::{Number, show};
use crate::api::{Call, CallTotals};
use crate::city::City;
use crate::store::Row;

/// # Queries on calls
impl City {
    /// The counts and response times of a type of call.
    pub fn call_totals(&self, call_type: CallTypeId) -> Result<CallTotals, Error> {
        let row = self.policies.catalog.call_types.find(call_type)?;
        Ok(self.upkeep.responses[row].show(self.journal.tick))
    }

    /// The calls a day that a type's `rate` and `stat` give for the people at a node: for a host that opens them by chance.
    pub fn call_rate_at(&self, node: NodeId, call_type: CallTypeId) -> Result<f64, Error> {
        let (node, it) =
            (self.network.nodes.find(node)?, self.policies.catalog.call_types.by_id(call_type)?);
        let people = self.people.at_node[node];
        let stat = it.stat.filter(|_| people > 0);
        let rate = stat.map_or(it.rate, |stat| self.modifier_at(Some(node), stat).apply(it.rate));
        Ok(show(rate.at_least(Number::ZERO)) * f64::from(people) / 1000.0)
    }

    pub(super) fn show_call(&self, row: Row<RequestId>) -> Option<Call> {
        let call = self.upkeep.calls[row]?;
        Some(Call {
            call_type: self.policies.catalog.call_types.id(call.call_type),
            node: self.network.nodes.id(self.upkeep.node_of_call(row)?),
            deadline: call.deadline,
            reached: call.reached,
            missed: call.is_missed,
        })
    }
}
