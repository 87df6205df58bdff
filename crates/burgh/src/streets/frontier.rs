//! The nodes that a search has yet to go beyond.

use alloc::collections::BinaryHeap;
use core::cmp::Reverse;

use crate::api::id::NodeId;
use crate::store::Row;

/// A node, with the centimetres of the shortest path to it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Reached {
    pub(crate) node: Row<NodeId>,
    pub(crate) distance: u32,
}

/// Nearest first, and ties by index: each is its distance and its node in one number.
#[derive(Default)]
pub(super) struct Frontier(BinaryHeap<Reverse<u64>>);

impl Frontier {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub(super) fn push(&mut self, Reached { node, distance }: Reached) {
        self.0.push(Reverse(u64::from(distance) << 32 | u64::from(node.index())));
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Reached> {
        let Reverse(entry) = self.0.pop()?;
        Some(Reached { node: Row::new(entry as u32), distance: (entry >> 32) as u32 })
    }
}
