//! Records: cells with named fields, for what is read together and so should lie together.
//!
//! A record is saved as a number with one bit for each saved field that is not at its default, and
//! then those fields. So a record can gain a field, and older saves give it its default.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, Deserialize, SeqAccess, Visitor};

/// Declares a record. A field is `saved`, with a number from 1 to 32 that is higher than those
/// before it and is never used again, or a `cache`, which a load works out.
macro_rules! record {
    ($(#[$attribute:meta])* struct $name:ident {
        $($(#[$doc:meta])* $how:ident $($number:literal)? $field:ident: $type:ty,)*
    }) => {
        $(#[$attribute])*
        #[derive(Clone, Default, PartialEq)]
        pub(crate) struct $name {
            $($(#[$doc])* pub(crate) $field: $type,)*
        }

        const _: () = {
            use core::fmt;

            use serde::ser::SerializeTuple;

            use crate::store::{Cell, Comparison, Record, RecordVisitor, State, Value, is_blank, record};

            let mut last = 0;
            $(
                record!(@line $how $($number)?);
                $(assert!(last < $number, "the numbers of a record's fields must rise"); last = $number;)?
            )*
            assert!(last <= 32, "a record has at most 32 saved fields");

            impl State for $name {}

            impl Value for $name {
                fn references(&self, visit: &mut dyn FnMut(crate::api::id::Kind, u32)) {
                    $(self.$field.references(visit);)*
                }
            }

            impl Cell for $name {
                #[inline]
                fn same(&self, other: &Self) -> bool {
                    true $($(&& record!(@saved $number self.$field.same(&other.$field)))?)*
                }

                fn compare(&self, other: &Self, comparison: &mut Comparison<'_>) {
                    $($(record!(@saved $number comparison.part(
                        format_args!(concat!(".", stringify!($field))),
                        &self.$field,
                        &other.$field,
                    ));)?)*
                }
            }

            impl fmt::Debug for $name {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    let mut f = f.debug_struct(stringify!($name));
                    $($(record!(@saved $number f.field(stringify!($field), &self.$field));)?)*
                    f.finish()
                }
            }

            impl serde::Serialize for $name {
                fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    let present = 0 $($(| u32::from(!is_blank(&self.$field)) << ($number - 1))?)*;
                    let mut fields = serializer.serialize_tuple(1 + u32::count_ones(present) as usize)?;
                    fields.serialize_element(&present)?;
                    $($(if present & 1 << ($number - 1) != 0 {
                        fields.serialize_element(&self.$field)?;
                    })?)*
                    fields.end()
                }
            }

            impl<'de> serde::Deserialize<'de> for $name {
                fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    deserializer.deserialize_tuple(33, RecordVisitor::default())
                }
            }

            impl Record for $name {
                const FIELDS: u32 = 0 $($(| 1 << ($number - 1))?)*;

                fn read<'de, A: serde::de::SeqAccess<'de>>(
                    &mut self,
                    present: u32,
                    fields: &mut A,
                ) -> Result<(), A::Error> {
                    $($(Self::read_field(present >> ($number - 1), fields, &mut self.$field)?;)?)*
                    Ok(())
                }
            }
        };
    };
    (@line saved $number:literal) => {};
    (@line cache) => {};
    // Repeats an expression only for the fields that have a number.
    (@saved $number:literal $expression:expr) => { $expression };
}

pub(crate) use record;

pub(crate) trait Record: Default {
    /// One bit for each saved field.
    const FIELDS: u32;

    /// Reads the fields whose bits are set.
    fn read<'de, A: SeqAccess<'de>>(
        &mut self,
        present: u32,
        fields: &mut A,
    ) -> Result<(), A::Error>;

    /// Reads one, if the lowest bit is set.
    fn read_field<'de, A: SeqAccess<'de>, T: Deserialize<'de>>(
        bit: u32,
        fields: &mut A,
        field: &mut T,
    ) -> Result<(), A::Error> {
        if bit & 1 == 1 {
            *field = fields.next_element()?.ok_or(de::Error::custom("a field is missing"))?;
        }
        Ok(())
    }
}

#[derive(Default)]
pub(crate) struct RecordVisitor<R>(PhantomData<R>);

impl<'de, R: Record> Visitor<'de> for RecordVisitor<R> {
    type Value = R;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a record")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<R, A::Error> {
        let (present, mut record): (u32, _) = (fields.next_element()?.unwrap_or(0), R::default());
        if present & !R::FIELDS != 0 {
            return Err(de::Error::custom("it has a field of a later release"));
        }
        record.read(present, &mut fields).map(|()| record)
    }
}
