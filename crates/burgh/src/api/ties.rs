//! What an inverse keeps of a thing that was removed.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::Street;
use super::id::*;
use super::wire::wire;

/// What a removal cut off from a thing, for `reinstate` to give back.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Ties {
    /// The id that it had, and any that it had before an earlier undo.
    pub former_ids: Vec<Id>,
    /// Its own cells, and the references to it.
    pub cells: Vec<TiedCell>,
    /// What stood, ended or had an entrance at a node, or was given a district or kept to it.
    pub things: Vec<TiedThing>,
}

wire!(Ties { former_ids, cells, things });

/// One cell of a column, as it was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TiedCell {
    /// The column.
    #[cfg_attr(burgh_bindgen, required)]
    pub column: ColumnId,
    /// The thing that had the cell. Left out, the city.
    pub holder: Option<Id>,
    /// What a reference named.
    pub target: Option<Id>,
    /// Or else, the number.
    pub number: Option<f64>,
}

wire!(TiedCell { column, holder, target, number });

/// A thing that lost its place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TiedThing {
    /// The thing.
    #[cfg_attr(burgh_bindgen, required)]
    pub thing: Id,
    /// Where a road lay.
    pub street: Option<Street>,
    /// The districts that a depot was kept to.
    pub districts: Vec<DistrictId>,
    /// Whether the node was one of its entrances, rather than where it stood.
    pub is_entrance: bool,
}

wire!(TiedThing { thing, street, districts, is_entrance });
