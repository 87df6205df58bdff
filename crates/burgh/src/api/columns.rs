//! The game's own columns: how one is declared, and those of ours that read the same way.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::id::*;
use super::limits;
use super::setters::setters;
use super::wire::{as_postcard_has_it, wire};

/// What the cells of a column hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ColumnType {
    /// A whole number.
    #[default]
    Int,
    /// A real number, in fixed point with 32 bits after the point.
    Real,
    /// Another thing, or none. It is cleared when that thing is removed.
    Reference,
}

/// What a household's cell becomes when another household moves in with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Merge {
    /// It stays as it is.
    #[default]
    Keep,
    /// The sum of the two, within what a command may set.
    Sum,
    /// Halfway between the two, rounded towards zero.
    Mean,
    /// The lower of the two.
    Min,
    /// The higher of the two.
    Max,
}

as_postcard_has_it!(ColumnType, Merge);

/// A column of the game's own: one value for each thing of a kind, or one for the city.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ColumnDef {
    /// The kind of thing that has a cell: any but `Column`. Left out, the city has the only one.
    pub on: Option<Kind>,
    /// What a cell holds.
    pub column_type: ColumnType,
    /// For a reference, and only then: the kind of thing that it names.
    pub refers_to: Option<Kind>,
    /// The number that a new thing starts with. A reference starts as none.
    pub default_value: f64,
    /// For numbers on households.
    pub merge: Merge,
    /// For numbers on the city: how many it holds, for a table that is read and written whole. Default 1.
    pub length: u32,
    /// For numbers on citizens: matching passes over two whose cells lie closer than this. With 1, whole numbers
    /// must differ. A cell at the default fits any other.
    pub least_gap: f64,
    /// The same for two whose cells lie farther apart than this.
    pub most_gap: Option<f64>,
}

impl Default for ColumnDef {
    fn default() -> Self {
        let (on, column_type, refers_to, default_value, merge, least_gap, most_gap) =
            Default::default();
        Self { on, column_type, refers_to, default_value, merge, length: 1, least_gap, most_gap }
    }
}

impl ColumnDef {
    /// Whole numbers on a kind of thing, or with `None` on the city.
    pub fn int(on: impl Into<Option<Kind>>) -> Self {
        Self { on: on.into(), ..Self::default() }
    }

    /// The same for real numbers.
    pub fn real(on: impl Into<Option<Kind>>) -> Self {
        Self { column_type: ColumnType::Real, ..Self::int(on) }
    }

    /// The same for references to things of the kind `to`.
    pub fn reference(on: impl Into<Option<Kind>>, to: Kind) -> Self {
        Self { column_type: ColumnType::Reference, refers_to: Some(to), ..Self::int(on) }
    }
}

setters!(ColumnDef: with_default(default_value: f64), with_merge(merge: Merge), with_length(length: u32), with_least_gap(least_gap: f64), with_most_gap(most_gap: f64));

wire!(ColumnDef { on, column_type, refers_to, default_value, merge, length, least_gap, most_gap });

/// These are read as the game's own are, and cannot be written. They are no definitions, so no list has them.
impl ColumnId {
    /// A household's money.
    pub const MONEY: Self = Self::built_in(0);
    /// The worth of a household's goods.
    pub const GOODS: Self = Self::built_in(1);
    /// A household's living members; 0 unless it is live.
    pub const PEOPLE: Self = Self::built_in(2);
    /// A reference from a household to the node where it lives.
    pub const HOME: Self = Self::built_in(3);
    /// A citizen's stage of life: 1 child, 2 teen, 3 adult, 4 elderly; 0 for the dead and for previews.
    pub const AGE: Self = Self::built_in(4);
    /// A citizen's sex: 0 female, 1 male.
    pub const SEX: Self = Self::built_in(5);
    /// A reference from a citizen to their household.
    pub const HOUSEHOLD: Self = Self::built_in(6);
    /// The people who live at a node.
    pub const RESIDENTS: Self = Self::built_in(7);
    /// A road's wear, as a real from 0 to 10: the higher of its two ends'.
    pub const WEAR: Self = Self::built_in(8);
    /// A building's efficiency, as a real.
    pub const EFFICIENCY: Self = Self::built_in(9);

    pub(crate) fn is_built_in(self) -> bool {
        (Self::MONEY..=Self::EFFICIENCY).contains(&self)
    }

    const fn built_in(number: u32) -> Self {
        Self::from_bits(Id::new(Kind::Column, limits::COLUMNS + number, 1).to_bits())
    }
}

/// A cell that a sliced system changed, as a replay has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WrittenCell {
    /// The index of its thing.
    pub index: u32,
    /// A whole number, the bits of a real, or one more than the index that a reference names.
    pub bits: i64,
}

impl WrittenCell {
    /// New bits for the thing with an index.
    pub fn new(index: u32, bits: i64) -> Self {
        Self { index, bits }
    }
}

wire!(WrittenCell { index, bits });
