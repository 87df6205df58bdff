//! Reads for a renderer: one value for each thing, into the caller's buffer.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

use burgh_num::Scalar;

use crate::api::error::{Error, reason};
use crate::api::id::*;
use crate::api::number::show_metres;
use crate::api::words::Status;
use crate::assets::interface::kept_up;
use crate::city::City;
use crate::store::Row;

/// Writes `WIDTH` numbers for each of `rows` things, and NaN in the rest. Returns the length needed.
fn fill<const WIDTH: usize>(
    buffer: &mut [f32],
    rows: u32,
    value: impl Fn(u32) -> Option<[f32; WIDTH]>,
) -> u32 {
    let (places, rest) = buffer.as_chunks_mut();
    for (index, place) in (0..).zip(places) {
        *place = (index < rows).then(|| value(index)).flatten().unwrap_or([f32::NAN; WIDTH]);
    }
    rest.fill(f32::NAN);
    rows * WIDTH as u32
}

/// # Overlays
///
/// Each `fill_…` writes the value of the thing with [`index`](Id::index) `i` to place `i`, and NaN
/// where there is none. It allocates nothing, and returns the length that would hold all.
impl City {
    /// Each road's wear, 0 to 10: the higher of its two ends'.
    pub fn fill_wear(&self, buffer: &mut [f32]) -> u32 {
        let roads = &self.assets.roads;
        roads.lanes.fill_wear(buffer, |wear| wear.map_or(f32::NAN, |wear| wear.to_f64() as f32));
        roads.table.rows()
    }

    /// The share of its pool that each park, or each building with an upkeep, holds: 0 to 1.
    pub fn fill_maintenance(&self, kind: Kind, buffer: &mut [f32]) -> Result<u32, Error> {
        let assets = self.assets.of_kind(Some(kind)).filter(|assets| assets.has_pools());
        let assets = assets.ok_or(Error::NotPossible { reason: reason::NO_POOL })?;
        Ok(fill(buffer, assets.things().rows(), |index| {
            let pool =
                assets.things().is_present(index).then(|| assets.pool(self.around(), index))?;
            let size = pool.decay?.size;
            Some([if size == 0 { 1.0 } else { f32::from(pool.maintenance) / f32::from(size) }])
        }))
    }

    /// A service's coverage at each node.
    pub fn fill_coverage(&self, service: ServiceId, buffer: &mut [f32]) -> Result<u32, Error> {
        let (service, nodes) = (self.policies.catalog.services.find(service)?, &self.network.nodes);
        Ok(fill(buffer, nodes.rows(), |index| {
            nodes
                .get(Row::new(index))
                .map(|_| [self.coverage.at(service, Row::new(index)).to_f64() as f32])
        }))
    }

    /// Each crew's metres east and north at this very tick, in places `2i` and `2i + 1`.
    pub fn fill_crew_positions(&self, buffer: &mut [f32]) -> u32 {
        fill(buffer, self.upkeep.crews.rows(), |index| {
            Some(
                self.point_of(self.upkeep.crews.get(Row::new(index))?)?
                    .map(|at| show_metres(at) as f32),
            )
        })
    }

    /// The `most` roads, parks or buildings that are farthest from new: worst first, and ties by id.
    /// Previews are left out, and so are buildings with no upkeep.
    pub fn worst(&self, kind: Kind, most: u32) -> Result<Vec<Id>, Error> {
        let assets = self
            .assets
            .of_kind(Some(kind))
            .ok_or(Error::NotPossible { reason: reason::NOT_KEPT_UP })?;
        // The best of those that are listed so far is on top.
        let (around, mut listed) = (self.around(), BinaryHeap::new());
        kept_up(assets, around).for_each(|id| {
            let entry = (-assets.damage(around, id.index()).to_bits(), id);
            let is_worse =
                listed.len() < most as usize || listed.peek().is_some_and(|best| entry < *best);
            if is_worse && assets.site(around, id.index()).status != Status::Preview {
                listed.push(entry);
                if listed.len() > most as usize {
                    listed.pop();
                }
            }
        });
        Ok(listed.into_sorted_vec().into_iter().map(|(_, id)| id).collect())
    }
}
