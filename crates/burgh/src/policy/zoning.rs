//! What lies in each district, so that listing or removing one need not scan the city.

use alloc::vec::Vec;

use super::districts::DEFAULT_DISTRICT;
use crate::api::id::{DistrictId, Id, Kind};
use crate::store::{Members, Row, state};

state! {
    /// The default district has no list, so a city without others pays nothing.
    #[derive(Clone, Default)]
    pub(crate) struct Zoning {
        /// By the number of the kind.
        cache lists: Vec<Members<DistrictId, Id>>,
    }
}

impl Zoning {
    pub(crate) fn relocate(
        &mut self,
        thing: impl Into<Id>,
        from: Option<Row<DistrictId>>,
        to: Option<Row<DistrictId>>,
    ) {
        let (thing, [from, to]) =
            (thing.into(), [from, to].map(|it| it.filter(|&it| it != DEFAULT_DISTRICT)));
        if let Some(kind) = thing.kind().filter(|_| from != to) {
            self.lists.resize_with(self.lists.len().max(kind as usize + 1), Members::default);
            self.lists[kind as usize].relocate(Row::new(thing.index()), from, to);
        }
    }

    /// Each thing's kind and index, in order. For any district but the default one.
    pub(crate) fn list(&self, district: Row<DistrictId>) -> Vec<(Kind, u32)> {
        let lists = Kind::ALL.iter().zip(&self.lists);
        lists
            .flat_map(|(&kind, it)| {
                it.sorted(district).into_iter().map(move |row| (kind, row.index()))
            })
            .collect()
    }
}
