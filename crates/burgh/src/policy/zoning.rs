//! What lies in each district, so that listing or removing one need not scan the city.

use alloc::vec::Vec;

use super::districts::DEFAULT_DISTRICT;
use crate::api::id::{DistrictId, Id, Kind};
use crate::store::{Members, Row, Share};

/// The kinds of thing that have a district of their own, in the order of their ids.
pub(crate) const ZONED: [Kind; 3] = [Kind::Node, Kind::Park, Kind::Road];

/// All of it is a cache. The default district has no list, so a city without others pays nothing.
#[derive(Clone, Default)]
pub(crate) struct Zoning([Members<DistrictId, Id>; ZONED.len()]);

impl Share for Zoning {
    fn share(&mut self) {
        self.0.iter_mut().for_each(Share::share);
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
        if let Some(place) = ZONED.iter().position(|&kind| Some(kind) == thing.kind()) {
            self.0[place].relocate(Row::new(thing.index()), from, to);
        }
    }

    /// Each thing's kind and index, in order. For any district but the default one.
    pub(crate) fn list(&self, district: Row<DistrictId>) -> Vec<(Kind, u32)> {
        let lists = ZONED.into_iter().zip(&self.0);
        lists
            .flat_map(|(kind, it)| {
                it.sorted(district).into_iter().map(move |row| (kind, row.index()))
            })
            .collect()
    }
}
