//! What a search reads of a node. Searches wait on memory more than on anything else, so this is
//! one cache line, apart from the rest of the node.

use smallvec::SmallVec;

/// All of it is a cache. It is empty where there is no node.
#[derive(Clone, Default, PartialEq)]
#[repr(align(64))]
pub(crate) struct Junction {
    /// The roads that meet here, in order.
    pub(crate) ways: SmallVec<[Way; 4]>,
    /// The living members of the households here.
    pub(crate) people: u32,
    /// How many parks and depots stand here.
    pub(crate) sites: u32,
}

const _: () = assert!(size_of::<Junction>() == 64);

impl Junction {
    #[inline]
    pub(crate) fn open_ways(&self) -> impl Iterator<Item = Way> {
        self.ways.iter().copied().filter(|way| way.length != Way::CLOSED)
    }

    /// The shortest open way from here to a neighbour.
    #[inline]
    pub(crate) fn way_to(&self, neighbour: u32) -> Option<Way> {
        self.open_ways().filter(|way| way.to == neighbour).min_by_key(|way| way.length)
    }
}

/// A road as one of its nodes sees it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Way {
    pub(crate) road: u32,
    pub(crate) to: u32,
    /// In centimetres.
    pub(crate) length: u32,
}

impl Way {
    /// The length of a road that is not live, and so cannot be passed. No two nodes are this far apart.
    pub(crate) const CLOSED: u32 = u32::MAX;
}
