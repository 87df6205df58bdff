//! The distances of some nodes, packed to be kept.

use alloc::vec::Vec;

use super::frontier::Reached;
use super::stamps::{BLOCK, places_in};
use crate::api::id::NodeId;
use crate::store::Row;

pub(super) const UNREACHED: u32 = u32::MAX;

/// Centimetres for each node of a block.
pub(super) type Unpacked = [u32; BLOCK];

#[derive(Clone, Copy, PartialEq)]
struct Head {
    number: u32,
    reached: u32,
    /// Where its distances begin.
    start: u32,
}

/// In the order of the nodes, so a walk through them reads any column of nodes from front to back. They take 4 bytes
/// each, and 12 for each block that has any.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Distances {
    heads: Vec<Head>,
    centimetres: Vec<u32>,
}

/// Those that lie in one block. There is at least one.
#[derive(Clone, Copy)]
pub(crate) struct Block<'a> {
    pub(crate) number: u32,
    /// One bit for each node that has a distance.
    pub(super) reached: u32,
    centimetres: &'a [u32],
}

impl<'a> Block<'a> {
    #[inline]
    pub(crate) fn node(self, place: usize) -> Row<NodeId> {
        Row::new(self.number * BLOCK as u32 + place as u32)
    }

    /// The indices from the first of the block to the last that has a distance.
    #[inline]
    pub(crate) fn rows(self) -> core::ops::Range<u32> {
        let first = self.node(0).index();
        first..first + BLOCK as u32 - self.reached.leading_zeros()
    }

    /// The runs of neighbouring places that have distances: the first place of each, and its distances.
    #[inline(always)]
    pub(crate) fn runs(self) -> impl Iterator<Item = (usize, &'a [u32])> {
        let (mut rest, mut left) = (self.centimetres, self.reached);
        core::iter::from_fn(move || {
            let first = (left != 0).then_some(left.trailing_zeros())?;
            let run = rest.split_off(..(left >> first).trailing_ones() as usize)?;
            // Adding the lowest bit carries through the run, and clears it.
            left &= left.wrapping_add(1 << first);
            Some((first as usize, run))
        })
    }

    /// Each place in the block that has a distance, with that.
    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = (usize, u32)> + use<'a> {
        places_in(self.reached).zip(self.centimetres.iter().copied())
    }
}

impl Distances {
    pub(super) const NONE: Self = Self { heads: Vec::new(), centimetres: Vec::new() };

    #[inline]
    fn open(&self, Head { number, reached, start }: Head) -> Block<'_> {
        let centimetres = &self.centimetres[start as usize..][..reached.count_ones() as usize];
        Block { number, reached, centimetres }
    }

    #[inline]
    pub(crate) fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        self.heads.iter().map(|&head| self.open(head))
    }

    /// Those that are nearer than `limit`.
    pub(crate) fn within(&self, limit: u32) -> impl Iterator<Item = Reached> {
        let all = self.blocks().flat_map(|block| {
            block.iter().map(move |(place, distance)| Reached { node: block.node(place), distance })
        });
        all.filter(move |it| it.distance < limit)
    }

    pub(super) fn len(&self) -> usize {
        self.centimetres.len()
    }

    pub(crate) fn count_within(&self, limit: u32) -> u32 {
        self.centimetres.iter().map(|&it| u32::from(it < limit)).sum()
    }

    #[inline]
    fn head(&self, number: u32) -> Option<Head> {
        // Where they cover the city, a block's number is its place.
        let is_it = |head: &&Head| head.number == number;
        let found = || self.heads.get(self.heads.partition_point(|it| it.number < number));
        self.heads.get(number as usize).filter(is_it).or_else(|| found().filter(is_it)).copied()
    }

    #[inline]
    pub(crate) fn get(&self, node: Row<NodeId>) -> Option<u32> {
        let (head, bit) = (self.head(node.index() / BLOCK as u32)?, 1 << (node.place() % BLOCK));
        let place = head.start + (head.reached & (bit - 1)).count_ones();
        (head.reached & bit != 0).then(|| self.centimetres[place as usize])
    }

    pub(super) fn unpack(&self, number: u32) -> Unpacked {
        let mut all = [UNREACHED; BLOCK];
        let block = self.head(number).map(|head| self.open(head));
        block.into_iter().flat_map(Block::iter).for_each(|(place, it)| all[place] = it);
        all
    }

    pub(super) fn clear(&mut self) {
        self.heads.clear();
        self.centimetres.clear();
    }

    /// Becomes a copy of another, in the room that it has if that is enough.
    pub(super) fn copy(&mut self, other: &Self) {
        self.clear();
        self.heads.reserve_exact(other.heads.len());
        self.centimetres.reserve_exact(other.centimetres.len());
        self.heads.extend_from_slice(&other.heads);
        self.centimetres.extend_from_slice(&other.centimetres);
    }

    /// Appends a block that comes after all others. So does [`pack`](Self::pack).
    pub(super) fn append(&mut self, Block { number, reached, centimetres }: Block<'_>) {
        self.heads.push(Head { number, reached, start: self.centimetres.len() as u32 });
        self.centimetres.extend_from_slice(centimetres);
    }

    pub(super) fn pack(&mut self, number: u32, all: &Unpacked) {
        let (mut reached, mut packed, mut count) = (0, [0; BLOCK], 0);
        for (place, &distance) in all.iter().enumerate() {
            packed[count % BLOCK] = distance;
            reached |= u32::from(distance != UNREACHED) << place;
            count += usize::from(distance != UNREACHED);
        }
        if reached != 0 {
            self.append(Block { number, reached, centimetres: &packed[..count] });
        }
    }

    /// Appends a node that comes after all others.
    pub(crate) fn push(&mut self, Reached { node, distance }: Reached) {
        let (number, bit) = (node.index() / BLOCK as u32, 1 << (node.place() % BLOCK));
        match self.heads.last_mut().filter(|head| head.number == number) {
            Some(head) => head.reached |= bit,
            None => {
                self.heads.push(Head { number, reached: bit, start: self.centimetres.len() as u32 })
            }
        }
        self.centimetres.push(distance);
    }
}
