//! Hashes of the whole city, of a part, and of one round's share.

use alloc::vec::Vec;

use super::columns::{self, Selection};
use crate::api::id::Part;
use crate::city::City;

fn hash_of(city: &City, selection: Selection) -> u64 {
    let (mut hash, mut bytes) = (0, columns::piece());
    let mut fold = |bytes: &mut Vec<u8>| hash = wyhash::wyhash(bytes.drain(..).as_slice(), hash);
    columns::write(city, selection, &mut bytes, Some(&mut fold));
    fold(&mut bytes);
    hash
}

/// # Finding a desync
impl City {
    /// A hash of all that can affect the city's future, the same on every machine. It reads the
    /// whole city; for every frame, see [`sync_hash`](Self::sync_hash).
    ///
    /// Subscriptions, unread events and what only explains the past are left out: peers may differ
    /// in those. It detects accidents, not forgery.
    pub fn hash(&self) -> u64 {
        let parts = Part::ALL.iter().map(|&part| self.part_hash(part));
        parts.fold(0, |hash, part| wyhash::wyhash(&part.to_le_bytes(), hash))
    }

    /// The hash of one part, to tell where two cities differ without having both at hand.
    pub fn part_hash(&self, part: Part) -> u64 {
        hash_of(self, Selection::Hash(part))
    }

    /// A hash of one share of the city, cheap enough for every frame. Each round covers the tick, the
    /// settings, the totals and the size of every table. Any 1,021 rounds that are evenly spaced, up to
    /// 1,020 apart, cover all that [`hash`](Self::hash) does: so pass the frame's number, however
    /// often you compare.
    ///
    /// Cities with the same `hash` give the same value, whatever their history of loads and restores.
    pub fn sync_hash(&self, round: u64) -> u64 {
        hash_of(self, Selection::Share(round))
    }
}
