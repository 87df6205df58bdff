//! The nodes besides its own from which a park or building is entered.

use alloc::vec::Vec;

use crate::api::error::at_most;
use crate::api::id::{Key, NodeId};
use crate::api::{features, limits};
use crate::store::*;

state! {
    #[derive(Clone)]
    pub(crate) struct Entrances<K> {
        /// In order.
        saved 1 entrances: Column<K, Vec<Row<NodeId>>> where COVERAGE,
        /// The indices of the things that have one at each node, in order.
        cache users: Column<NodeId, Vec<u32>>,
    }
}

// Deriving it would ask the same of `K`.
impl<K> Default for Entrances<K> {
    fn default() -> Self {
        Self { entrances: Column::default(), users: Column::default() }
    }
}

impl<K: Key> Entrances<K> {
    #[inline]
    pub(crate) fn of(&self, thing: Row<K>) -> &[Row<NodeId>] {
        if features::COVERAGE.is_built { &self.entrances[thing] } else { &[] }
    }

    pub(crate) fn at(&self, node: Row<NodeId>) -> impl Iterator<Item = Row<K>> {
        self.users[node].iter().map(|&index| Row::new(index))
    }

    /// For nodes that are in order. Call it with none before the thing is erased.
    pub(crate) fn set(&mut self, thing: Row<K>, nodes: Vec<Row<NodeId>>) {
        if !features::COVERAGE.is_built || self.of(thing) == nodes {
            return;
        }
        for node in core::mem::replace(&mut self.entrances[thing], nodes) {
            self.users[node].retain(|&user| user != thing.index());
        }
        self.list(thing);
    }

    fn list(&mut self, thing: Row<K>) {
        for &node in &self.entrances[thing] {
            let users = &mut self.users[node];
            users.insert(users.partition_point(|&user| user < thing.index()), thing.index());
        }
    }

    pub(super) fn complete(&mut self) -> Loaded {
        let rows = if features::COVERAGE.is_built { self.entrances.pages.len() } else { 0 };
        for thing in (0..rows).map(Row::new) {
            (at_most("entrances", self.of(thing).len(), limits::ENTRANCES))
                .and(in_order(self.of(thing)))
                .map_err(impossible(thing))?;
            self.list(thing);
        }
        Ok(())
    }

    pub(super) fn check_caches(&self, fresh: &Self) -> Checked {
        let mut nodes = (0..self.users.pages.len().max(fresh.users.pages.len())).map(Row::new);
        agree(
            "a list of entrances is out of date",
            nodes.all(|node| self.users[node] == fresh.users[node]),
        )
    }
}
