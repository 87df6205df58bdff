//! What this folder adds to saves, and how it checks and completes what a save gave it.

use alloc::vec::Vec;

use super::network::Network;
use crate::api::error::{Error, require};
use crate::api::id::*;
use crate::api::number;
use crate::api::part::Part;
use crate::store::*;

pub(crate) static NODE_DISTRICTS: Section<Network, Row<DistrictId>> = Section {
    head: Head::new(20, "district", Part::Nodes).of(Kind::Node),
    rows: |it| it.nodes.rows(),
    capture: |it, row| it.nodes.get(Row::new(row))?.district,
    restore: |it, row, district| it.nodes.loaded(row).map(|node| node.district = Some(district)),
};

pub(crate) static ONE_WAY: Section<Network, bool> = Section {
    head: Head::new(21, "street.one_way", Part::Roads).of(Kind::Road),
    rows: |it| it.links.pages.len(),
    capture: |it, row| it.links[Row::new(row)]?.one_way.then_some(true),
    restore: |it, row, one_way| {
        require(it.links[Row::new(row)].is_some(), "it has no street")?;
        it.links[Row::new(row)].iter_mut().for_each(|link| link.one_way = one_way);
        Ok(())
    },
};

impl Network {
    /// Checks what a save gave this folder, and works out its caches.
    pub(crate) fn complete(
        &mut self,
        district_exists: impl Fn(Row<DistrictId>) -> Result<(), Error>,
        is_open: impl Fn(Row<RoadId>) -> bool,
    ) -> Loaded {
        self.nodes.validate(|_, node| node.district.map_or(Ok(()), &district_exists))?;
        let links =
            self.links.pages.iter().filter_map(|(row, link)| Some((Row::new(row), (*link)?)));
        for (road, mut link) in links.collect::<Vec<_>>() {
            (self.nodes.all_present(link.ends))
                .and_then(|()| self.check_ends(link.ends, link.length_given, None))
                .and_then(|()| number::centimetres("length", number::show_metres(link.length), 0.0))
                .map_err(impossible(road))?;
            link.is_open = is_open(road);
            self.lay(road, link);
        }
        Ok(())
    }

    /// Compares the caches with those of the same state, freshly loaded.
    pub(crate) fn check_caches(&self, fresh: &Self) -> Checked {
        self.nodes.check("its roads are out of date", |node, _| {
            self.all_ways(node) == fresh.all_ways(node)
                && self
                    .all_ways(node)
                    .iter()
                    .all(|way| self.links[way.road()] == fresh.links[way.road()])
        })
    }
}
