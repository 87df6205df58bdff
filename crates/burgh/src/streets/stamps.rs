//! When something last happened to each node, for those who look only now and then.

use crate::api::id::NodeId;
use crate::store::{Pages, Row, State};

/// Nodes whose indices differ only below this lie in one *block*, and have a bit each in a `u32`.
pub(crate) const BLOCK: usize = 32;

/// The bits that are set in a block's mask, lowest first.
#[inline]
pub(crate) fn places_in(mut mask: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let place = (mask != 0).then_some(mask.trailing_zeros() as usize % BLOCK);
        mask &= mask.wrapping_sub(1);
        place
    })
}

/// Stamps outlive their nodes, since an index may be used again.
#[derive(Clone, Default)]
pub(crate) struct Stamps {
    now: u64,
    of_node: Pages<u64>,
    /// The latest of each block, so that a look at an untouched one is a single read.
    of_block: Pages<u64>,
}

impl Stamps {
    #[inline]
    pub(crate) fn now(&self) -> u64 {
        self.now
    }

    pub(crate) fn stamp(&mut self, node: Row<NodeId>) {
        self.now += 1;
        *self.of_node.touch(node.index()) = self.now;
        *self.of_block.touch(node.index() / BLOCK as u32) = self.now;
    }

    /// The mask of a block's nodes that were stamped after `then`.
    #[inline]
    pub(crate) fn since(&self, then: u64, block: u32) -> u32 {
        let is_later = |stamps: &Pages<u64>, row| stamps.get(row).is_some_and(|&it| it > then);
        if self.now == then || !is_later(&self.of_block, block) {
            return 0;
        }
        let bit = |place| u32::from(is_later(&self.of_node, block * BLOCK as u32 + place)) << place;
        (0..BLOCK as u32).map(bit).sum()
    }
}

impl State for Stamps {
    fn share(&mut self) {
        self.of_node.share();
        self.of_block.share();
    }
}
