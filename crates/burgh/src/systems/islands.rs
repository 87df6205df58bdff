//! What failed searches have shown of how the network falls apart.
//!
//! A search that finds no crew has seen all that is connected to its request. Those nodes are
//! charted as one island, so that the other requests there need no search of their own.

use alloc::vec::Vec;
use core::num::NonZeroU32;

#[derive(Clone, Default)]
pub(crate) struct Islands {
    /// By the index of the node.
    pub(crate) labels: Vec<u32>,
    /// The label of the island charted last.
    pub(crate) last: u32,
    /// The labels up to this one are void.
    pub(crate) void: u32,
}

impl Islands {
    pub(crate) fn fit(&mut self, nodes: u32) {
        self.labels.resize(nodes as usize, 0);
    }

    /// No street leaves an island, though removals may have split it since it was charted.
    #[inline]
    pub(crate) fn of(&self, node: u32) -> Option<NonZeroU32> {
        NonZeroU32::new(self.labels[node as usize]).filter(|label| label.get() > self.void)
    }

    pub(crate) fn begin_chart(&mut self) {
        if self.last == u32::MAX {
            self.labels.fill(0);
            (self.last, self.void) = (0, 0);
        }
        self.last += 1;
    }

    pub(crate) fn chart(&mut self, node: u32) {
        self.labels[node as usize] = self.last;
    }

    /// A node has become a dead end off `street`.
    pub(crate) fn extend(&mut self, street: u32, dead_end: u32) {
        self.labels[dead_end as usize] = self.labels[street as usize];
    }

    pub(crate) fn void_all(&mut self) {
        self.void = self.last;
    }

    pub(crate) fn forget(&mut self, node: u32) {
        self.labels[node as usize] = 0;
    }
}
