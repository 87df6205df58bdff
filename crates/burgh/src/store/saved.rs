//! The types that records are made of, and how they are read back.
//!
//! `postcard` writes whole records, and reads only their plain values: the readers that `serde`
//! derives, and a comparison for each record, would make the WebAssembly a tenth larger.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Debug};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::compare::Value;
use super::row::Row;
use crate::api::decimal::Decimal;
use crate::api::encoding::Reader;
use crate::api::id::*;
use crate::api::number::{self, Number, Tally};
use crate::api::words::*;

/// A record, or a field of one. The reader notes bytes that are no such thing.
pub(crate) trait Saved: Serialize + Sized {
    fn read(reader: &mut Reader<'_>) -> Self;
    /// Reads it for a diff.
    fn describe(reader: &mut Reader<'_>) -> Value;
}

pub(crate) type Describe = fn(&mut Reader<'_>) -> Value;

/// A value that `postcard` reads, and that a diff compares whole.
pub(crate) trait Plain: Serialize + DeserializeOwned + Debug + Default {}

impl<T: Plain> Saved for T {
    #[inline]
    fn read(reader: &mut Reader<'_>) -> Self {
        reader.value()
    }

    fn describe(reader: &mut Reader<'_>) -> Value {
        let before = reader.rest();
        let value = Self::read(reader);
        Value::plain(&value, &before[..before.len() - reader.rest().len()])
    }
}

macro_rules! plain {
    ($($type:ty),*) => { $(impl Plain for $type {})* };
}

plain!(bool, u8, u16, u32, u64, i32, i64, Id, Real, Tally);
plain!(Status, Mode, HouseholdKind, Age, Sex);
for_each_id!(plain);

impl<K> Plain for Row<K> {}

impl Saved for String {
    fn read(reader: &mut Reader<'_>) -> Self {
        reader.value::<&str>().into()
    }

    fn describe(reader: &mut Reader<'_>) -> Value {
        // `Debug` for a text would bring Unicode's tables.
        let text: &str = reader.value();
        Value::plain(&format_args!("\"{text}\""), text.as_bytes())
    }
}

impl<A: Saved, B: Saved> Saved for (A, B) {
    fn read(reader: &mut Reader<'_>) -> Self {
        (A::read(reader), B::read(reader))
    }

    fn describe(reader: &mut Reader<'_>) -> Value {
        pair(reader, ["(", ")"], [A::describe, B::describe])
    }
}

impl<T: Saved> Saved for [T; 2] {
    fn read(reader: &mut Reader<'_>) -> Self {
        [T::read(reader), T::read(reader)]
    }

    fn describe(reader: &mut Reader<'_>) -> Value {
        pair(reader, ["[", "]"], [T::describe; 2])
    }
}

fn pair(reader: &mut Reader<'_>, brackets: [&str; 2], both: [Describe; 2]) -> Value {
    Value::group(brackets, &[both[0](reader), both[1](reader)])
}

impl<T: Saved> Saved for Option<T> {
    #[inline]
    fn read(reader: &mut Reader<'_>) -> Self {
        bool::read(reader).then(|| T::read(reader))
    }

    fn describe(reader: &mut Reader<'_>) -> Value {
        optional(reader, T::describe)
    }
}

fn optional(reader: &mut Reader<'_>, inner: Describe) -> Value {
    Value::optional(bool::read(reader).then(|| inner(reader)))
}

impl<T: Saved> Saved for Vec<T> {
    fn read(reader: &mut Reader<'_>) -> Self {
        reader.list(T::read)
    }

    fn describe(reader: &mut Reader<'_>) -> Value {
        list(reader, T::describe)
    }
}

fn list(reader: &mut Reader<'_>, item: Describe) -> Value {
    Value::list(reader.list(item))
}

/// `names` has that of the struct and then those of its fields, with spaces between.
pub(crate) fn describe_record(reader: &mut Reader<'_>, names: &str, fields: &[Describe]) -> Value {
    let mut names = names.split_ascii_whitespace();
    let mut record = Value::record(names.next().unwrap_or_default());
    for (name, field) in names.zip(fields) {
        record = record.with_field(name, field(reader));
    }
    record
}

/// Declares a struct that is written to saves. Once released, its fields are frozen.
macro_rules! fields {
    ($(#[$attribute:meta])* $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty),* $(,)? }) => {
        $(#[$attribute])*
        #[derive(Debug, PartialEq, serde::Serialize)]
        pub(crate) struct $name {
            $($(#[$doc])* pub(crate) $field: $type,)*
        }

        impl crate::store::Saved for $name {
            fn read(reader: &mut crate::api::encoding::Reader<'_>) -> Self {
                Self { $($field: crate::store::Saved::read(reader),)* }
            }

            fn describe(reader: &mut crate::api::encoding::Reader<'_>) -> crate::store::Value {
                let names = concat!(stringify!($name), $(" ", stringify!($field)),*);
                let fields: &[crate::store::Describe] = &[$(<$type as crate::store::Saved>::describe),*];
                crate::store::describe_record(reader, names, fields)
            }
        }
    };
}

pub(crate) use fields;

/// A number in a save, with 32 bits after the point.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Real(i64);

impl Real {
    pub(crate) fn of(number: Number) -> Self {
        Self(number.to_bits())
    }

    pub(crate) fn get(self) -> Number {
        Number::from_bits(self.0)
    }
}

impl Debug for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Decimal(number::show(self.get())).fmt(f)
    }
}
