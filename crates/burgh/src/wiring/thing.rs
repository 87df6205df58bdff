//! What the commands that take any id need to know of each kind.

use alloc::vec::Vec;

use crate::api::error::Error;
use crate::api::id::*;
use crate::api::number::Number;
use crate::api::words::Status;
use crate::city::City;
use crate::store::{Row, RowSet, sorted_by_key};

/// Each type of id implements what its kind has. The rest is refused as the wrong kind.
pub(crate) trait Thing: Key {
    fn remove(self, _: &mut City) -> Result<(), Error> {
        Err(self.is_no("thing that can be removed"))
    }

    fn status(self, _: &City) -> Result<Status, Error> {
        Err(self.is_no("thing that has a status"))
    }

    fn node(self, _: &City) -> Result<Option<Row<NodeId>>, Error> {
        Err(self.is_no("thing that stands at a node"))
    }

    /// The one that it has itself, not through its node.
    fn district(self, _: &City) -> Result<Option<Row<DistrictId>>, Error> {
        Err(self.is_no("thing that has a district of its own"))
    }

    fn entrances(self, _: &City) -> Result<&[Row<NodeId>], Error> {
        Err(self.is_no("park or building"))
    }

    fn set_efficiency(self, _: &mut City, _: Number) -> Result<(), Error> {
        Err(self.is_no("thing that has an efficiency"))
    }

    // These four are called only once their getter has passed.
    fn set_status(self, _: &mut City, _: Status) -> Result<(), Error> {
        Ok(())
    }

    fn set_node(self, _: &mut City, _: Option<Row<NodeId>>) {}

    fn set_district(self, _: &mut City, _: Option<Row<DistrictId>>) {}

    fn set_entrances(self, _: &mut City, _: Vec<Row<NodeId>>) {}

    /// The node that it stands at is in another district now.
    fn follow_node(self, _: &mut City) {}

    /// Lists all of this kind that stand at a node.
    fn list_at(_: &City, _: Row<NodeId>, _: &mut Vec<Id>) {}

    /// Whether a host would see no change in a thing that two states both have, and whose columns differ.
    fn looks_the_same(self, _: [&City; 2]) -> bool {
        false
    }

    /// Adds the things whose view may differ although their own columns do not.
    fn add_suspects(_: [&City; 2], _: &mut RowSet) {}

    #[inline]
    fn row(self) -> Row<Self> {
        Row::new(self.into().index())
    }

    fn is_no(self, expected: &'static str) -> Error {
        Error::WrongKind { id: self.into(), expected }
    }
}

/// Calls a method of [`Thing`] on an id of any kind.
macro_rules! as_thing {
    ($id:expr, $thing:ident => $call:expr) => {
        match $id.kind() {
            Some(kind) => crate::api::id::by_kind!(kind, K => {
                let $thing = <K as crate::api::id::FromId>::of($id);
                $call
            }),
            None => Err(Error::WrongKind { id: $id, expected: "thing" }),
        }
    };
}

pub(crate) use as_thing;

/// Makes every thing of a kind a suspect.
pub(crate) fn suspect_all(city: &City, kind: Kind, rows: &mut RowSet) {
    (0..city.table(kind).rows()).for_each(|index| rows.insert(index));
}

impl City {
    /// All that stands at a node, in the order of the ids.
    pub(crate) fn standing_at(&self, node: Row<NodeId>) -> Vec<Id> {
        let mut things = Vec::new();
        for &kind in Kind::ALL {
            by_kind!(kind, K => K::list_at(self, node, &mut things));
        }
        sorted_by_key(things.into_iter().map(Id::to_bits), Id::from_bits).collect()
    }

    /// Where a thing stands.
    pub(crate) fn node_of(&self, id: Id) -> Result<Option<Row<NodeId>>, Error> {
        as_thing!(id, thing => thing.node(self))
    }

    pub(crate) fn own_district(&self, id: Id) -> Result<Option<Row<DistrictId>>, Error> {
        as_thing!(id, thing => thing.district(self))
    }

    /// Each thing that can have a district of its own, with that district.
    pub(crate) fn zoned(&self) -> impl Iterator<Item = (Id, Option<Row<DistrictId>>)> {
        let of_kind =
            |&kind| self.table(kind).iter().map_while(|id| Some((id, self.own_district(id).ok()?)));
        Kind::ALL.iter().flat_map(of_kind)
    }
}

impl City {
    /// Whether a trade may differ between two states. Its threshold moves the priority of all its things.
    pub(super) fn has_other_trades(&self, other: &Self) -> bool {
        self.policies.catalog.trades.is_written_since(&other.policies.catalog.trades)
    }
}
