//! What the records of the format have in common.
//!
//! Records are apart from the city's own structs, so that those can change while the format stays.
//! A record's `capture` names every field of its struct: a new one does not compile until it is
//! either saved or passed over as a cache.

use core::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Part;
use super::diff::Compare;
use crate::api::error::require;
use crate::number::{self, Number};
use crate::store::{Key, Link, Slots};
use crate::{City, Error, Kind};

/// One index of a table: vacant ones are saved too, so that stale ids stay stale.
#[derive(Serialize, Deserialize)]
pub(super) struct Slot<R> {
    pub(super) generation: u32,
    pub(super) thing: Option<R>,
}

pub(super) trait Record: Serialize + DeserializeOwned + Compare {
    const NAME: &'static str;
    const PART: Part;
    /// None for a section that holds one record of the city's own.
    const KIND: Option<Kind>;
    const SINGLE: bool = Self::KIND.is_none();

    fn rows(city: &City) -> u32;
    fn capture(city: &City, row: u32) -> Slot<Self>;
    fn restore(city: &mut City, row: u32, slot: Slot<Self>) -> Result<(), Error>;
}

/// Declares a struct of the format.
macro_rules! fields {
    ($(#[$doc:meta])* $name:ident { $($field:ident: $type:ty),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub(super) struct $name {
            $($field: $type,)*
        }

        impl super::diff::Compare for $name {
            fn compare(&self, other: &Self, differences: &mut super::diff::Differences) {
                $(differences.field(format_args!(concat!(".", stringify!($field))), &self.$field, &other.$field);)*
            }
        }
    };
}

/// Makes a section of a table. The record has `of(city, row, &thing)` and `to_thing(city, row)`;
/// `after` sees each slot once it is in the table.
macro_rules! table {
    ($record:ident: $kind:ident in $part:ident at $($table:ident).+ $(, after $after:expr)?) => {
        impl super::record::Record for $record {
            const NAME: &'static str = crate::Kind::$kind.name();
            const PART: super::Part = super::Part::$part;
            const KIND: Option<crate::Kind> = Some(crate::Kind::$kind);

            fn rows(city: &City) -> u32 {
                city.$($table).+.rows()
            }

            fn capture(city: &City, row: u32) -> super::record::Slot<Self> {
                let thing = city.$($table).+.get(row).map(|thing| Self::of(city, row, thing));
                super::record::Slot { generation: city.$($table).+.generation(row), thing }
            }

            fn restore(city: &mut City, row: u32, slot: super::record::Slot<Self>) -> Result<(), Error> {
                let thing = slot.thing.as_ref().map(|record| record.to_thing(city, row)).transpose()?;
                city.$($table).+.restore(slot.generation, thing)?;
                $(($after)(city, row, slot.thing)?;)?
                Ok(())
            }
        }
    };
}

/// Makes a section of one record, which has `of(city)` and `put_in(city)`.
macro_rules! single {
    ($record:ident: $name:literal in $part:ident) => {
        impl super::record::Record for $record {
            const NAME: &'static str = $name;
            const PART: super::Part = super::Part::$part;
            const KIND: Option<crate::Kind> = None;

            fn rows(_: &City) -> u32 {
                1
            }

            fn capture(city: &City, _: u32) -> super::record::Slot<Self> {
                super::record::Slot { generation: 1, thing: Some(Self::of(city)) }
            }

            fn restore(
                city: &mut City,
                _: u32,
                slot: super::record::Slot<Self>,
            ) -> Result<(), Error> {
                slot.thing.ok_or(Error::NotPossible { reason: "it is missing" })?.put_in(city)
            }
        }
    };
}

pub(super) use {fields, single, table};

/// A number with 32 bits after the point.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Real(i64);

impl Real {
    pub(super) fn of(number: Number) -> Self {
        Self(number.to_bits())
    }

    pub(super) fn get(self) -> Number {
        Number::from_bits(self.0)
    }
}

impl fmt::Debug for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        number::show(self.get()).fmt(f)
    }
}

impl Compare for Real {}

/// Checks that a saved index names a thing.
pub(super) fn present<K: Key, T>(table: &Slots<K, T>, index: u32) -> Result<u32, Error> {
    require(table.get(index).is_some(), "it refers to something that is not there").map(|()| index)
}

pub(super) fn link<K: Key, T>(table: &Slots<K, T>, index: Option<u32>) -> Result<Link, Error> {
    index.map_or(Ok(Link::NONE), |index| present(table, index).map(Link::to))
}

pub(super) fn in_order(indices: impl Iterator<Item = u32>) -> Result<(), Error> {
    require(indices.is_sorted_by(|before, after| before < after), "a list is out of order")
}
