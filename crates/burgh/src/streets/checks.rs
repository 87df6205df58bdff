//! How this folder checks and completes what a save gave it.

use super::network::{Link, Network};
use crate::api::id::*;
use crate::api::number;
use crate::store::*;

impl Network {
    /// Checks what a save gave this folder, and works out its caches. `opened` says who may pass a road's link.
    pub(crate) fn complete(&mut self, opened: impl Fn(Row<RoadId>, Link) -> Link) -> Loaded {
        self.nodes.validate(|_, node| number::check_point(node.point))?;
        for road in (0..self.links.pages.len()).map(Row::new) {
            let Some(link) = self.links[road] else { continue };
            let length = number::show_metres(if link.length_given { link.length } else { 0 });
            (self.check_ends(link.ends, link.length_given, None))
                .and_then(|()| number::centimetres("length", length, 0.0))
                .map_err(impossible(road))?;
            self.lay(road, opened(road, link));
        }
        self.edits = Default::default();
        Ok(())
    }

    /// Compares the caches with those of the same state, freshly loaded.
    pub(crate) fn check_caches(&self, fresh: &Self) -> Checked {
        self.nodes.check("its roads are out of date", |node, _| {
            self.all_ways(node) == fresh.all_ways(node)
                && self
                    .all_ways(node)
                    .iter()
                    .all(|way| self.links[way.road()] == fresh.links[way.road()])
        })
    }
}
