use alloc::vec::Vec;
use core::fmt;

use super::record::Record;
use super::{Pass, each_section};
use crate::City;

/// A part of a city's state that has a hash of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// The seed, the tick, the settings and the totals.
    City,
    /// Stats and options, with the modifiers in force.
    Modifiers,
    /// Policies.
    Policies,
    /// The types of building, upgrade, park and lane.
    Types,
    /// Districts.
    Districts,
    /// Nodes, with their coverage.
    Nodes,
    /// Upgrades.
    Upgrades,
    /// Buildings.
    Buildings,
    /// Parks.
    Parks,
    /// Roads, with their lanes.
    Roads,
    /// Citizens, and who of them seeks a partner.
    Citizens,
    /// Households.
    Households,
    /// Depots.
    Depots,
    /// Crews.
    Crews,
    /// Requests.
    Requests,
    /// The searches that dispatch and coverage have under way.
    Searches,
}

impl Part {
    /// Every part.
    pub const ALL: &[Self] = &[
        Self::City,
        Self::Modifiers,
        Self::Policies,
        Self::Types,
        Self::Districts,
        Self::Nodes,
        Self::Upgrades,
        Self::Buildings,
        Self::Parks,
        Self::Roads,
        Self::Citizens,
        Self::Households,
        Self::Depots,
        Self::Crews,
        Self::Requests,
        Self::Searches,
    ];
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&alloc::format!("{self:?}").to_ascii_lowercase())
    }
}

struct Hashing<'a> {
    city: &'a City,
    part: Part,
    hash: u64,
    bytes: Vec<u8>,
}

impl Pass for Hashing<'_> {
    fn section<R: Record>(&mut self) {
        const CHUNK: usize = 1024;
        if R::PART != self.part {
            return;
        }
        let mut fold = |bytes: &mut Vec<u8>, at_least: usize| {
            if bytes.len() >= at_least {
                self.hash = wyhash::wyhash(bytes, self.hash);
                bytes.clear();
            }
        };
        super::write::<R>(self.city, &mut self.bytes, &mut |bytes| fold(bytes, CHUNK));
        fold(&mut self.bytes, 1);
    }
}

/// # Finding a desync
impl City {
    /// A hash of all that can affect the city's future, the same on every machine. It reads the
    /// whole city.
    ///
    /// Subscriptions and unread events are left out: peers may differ in those. It detects
    /// accidents, not forgery.
    pub fn hash(&self) -> u64 {
        let parts = Part::ALL.iter().map(|&part| self.part_hash(part));
        parts.fold(0, |hash, part| wyhash::wyhash(&part.to_le_bytes(), hash))
    }

    /// The hash of one part, to tell where two cities differ without having both at hand.
    pub fn part_hash(&self, part: Part) -> u64 {
        let mut hashing = Hashing { city: self, part, hash: 0, bytes: Vec::new() };
        each_section(&mut hashing);
        hashing.hash
    }
}
