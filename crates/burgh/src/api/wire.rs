//! The arguments of commands as bytes, for replays and for the network.
//!
//! Plain values are as `postcard` has them. A struct is the number of its fields and then those, so it
//! can gain a field and every older file still reads: what a file lacks takes its default.

use alloc::string::String;
use alloc::vec::Vec;

use super::encoding::{Reader, put};
use super::id::*;
use super::load_error::LoadError;
use super::settings::{SettingValues, Settings};
use super::words::*;

pub(crate) trait ToWire {
    fn write(&self, bytes: &mut Vec<u8>);
}

pub(crate) trait FromWire: Sized {
    fn read(reader: &mut Reader<'_>) -> Result<Self, LoadError>;
}

macro_rules! as_postcard_has_it {
    ($($type:ty),*) => {$(
        impl crate::api::wire::ToWire for $type {
            fn write(&self, bytes: &mut Vec<u8>) {
                crate::api::encoding::put(bytes, self);
            }
        }

        impl crate::api::wire::FromWire for $type {
            fn read(reader: &mut crate::api::encoding::Reader<'_>) -> Result<Self, crate::api::load_error::LoadError> {
                reader.take()
            }
        }
    )*};
}

pub(super) use as_postcard_has_it;

as_postcard_has_it!(bool, u32, i32, u64, i64, f64, String);
as_postcard_has_it!(Kind, Status, Mode, HouseholdKind, Age, Sex);

impl ToWire for Id {
    fn write(&self, bytes: &mut Vec<u8>) {
        put(bytes, self);
    }
}

impl FromWire for Id {
    fn read(reader: &mut Reader<'_>) -> Result<Self, LoadError> {
        reader.take().map(reader.rename)
    }
}

macro_rules! as_any_id {
    ($($type:ty),*) => {$(
        impl ToWire for $type {
            fn write(&self, bytes: &mut Vec<u8>) {
                Id::from(*self).write(bytes);
            }
        }

        impl FromWire for $type {
            fn read(reader: &mut Reader<'_>) -> Result<Self, LoadError> {
                Id::read(reader).map(Self::of)
            }
        }
    )*};
}

for_each_id!(as_any_id);

impl<T: ToWire + ?Sized> ToWire for &T {
    fn write(&self, bytes: &mut Vec<u8>) {
        T::write(self, bytes);
    }
}

impl ToWire for str {
    fn write(&self, bytes: &mut Vec<u8>) {
        put(bytes, self);
    }
}

impl<T: ToWire> ToWire for Option<T> {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.is_some().write(bytes);
        self.iter().for_each(|value| value.write(bytes));
    }
}

impl<T: FromWire> FromWire for Option<T> {
    fn read(reader: &mut Reader<'_>) -> Result<Self, LoadError> {
        bool::read(reader)?.then(|| T::read(reader)).transpose()
    }
}

impl<T: ToWire> ToWire for [T] {
    fn write(&self, bytes: &mut Vec<u8>) {
        (self.len() as u64).write(bytes);
        self.iter().for_each(|item| item.write(bytes));
    }
}

impl<T: ToWire> ToWire for Vec<T> {
    fn write(&self, bytes: &mut Vec<u8>) {
        self[..].write(bytes);
    }
}

impl<T: FromWire> FromWire for Vec<T> {
    fn read(reader: &mut Reader<'_>) -> Result<Self, LoadError> {
        // Nothing is reserved for the length, which may be false.
        (0..u64::read(reader)?).map(|_| T::read(reader)).collect()
    }
}

/// Gives a struct its wire form. The order is frozen: a new field goes at the end.
macro_rules! wire {
    ($name:ident { $($field:ident),* }) => {
        const _: () = {
            use crate::api::encoding::Reader;
            use crate::api::load_error::LoadError;
            use crate::api::wire::{FromWire, ToWire};

            impl ToWire for $name {
                fn write(&self, bytes: &mut alloc::vec::Vec<u8>) {
                    let Self { $($field),* } = self;
                    ([$(stringify!($field)),*].len() as u32).write(bytes);
                    $($field.write(bytes);)*
                }
            }

            impl FromWire for $name {
                fn read(reader: &mut Reader<'_>) -> Result<Self, LoadError> {
                    let (mut fields, mut value) = (0..u32::read(reader)?, Self::default());
                    $(if fields.next().is_some() {
                        value.$field = FromWire::read(reader)?;
                    })*
                    match fields.next() {
                        Some(_) => Err(LoadError::UnknownAddition { tag: reader.tag }),
                        None => Ok(value),
                    }
                }
            }
        };
    };
}

pub(super) use wire;

impl ToWire for Settings {
    fn write(&self, bytes: &mut Vec<u8>) {
        put(bytes, &self.values());
    }
}

impl FromWire for Settings {
    fn read(reader: &mut Reader<'_>) -> Result<Self, LoadError> {
        let values: SettingValues = reader.take()?;
        Self::from_values(&values).ok_or(LoadError::UnknownAddition { tag: reader.tag })
    }
}
