//! The settings of earlier formats: the first 38 in a row, and later ones by tags of their own.

use crate::api::encoding::Reader;
use crate::api::load_error::LoadError;
use crate::api::number::{Number, Tally, show};
use crate::api::settings::SettingValues;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Type {
    Flag,
    Count,
    Signed,
    Real,
    Money,
}

/// The type of each of the first 38, with the tag that it has today.
pub(super) fn first() -> impl Iterator<Item = (u32, Type)> {
    (1..=38).map(|tag| match tag {
        14 | 15 | 17 | 21 | 34 | 37 => (tag, Type::Flag),
        16 => (tag, Type::Signed),
        7..=11 | 13 | 18..=20 | 22..=24 | 31..=33 => (tag, Type::Real),
        _ => (tag, Type::Count),
    })
}

/// The same for a later one. Tag 1 was `wealth_support.living_only`, which has none today.
pub(super) fn later(tag: u32) -> Result<(Option<u32>, Type), LoadError> {
    match tag {
        1 => Ok((None, Type::Flag)),
        2 => Ok((Some(39), Type::Flag)),
        3 | 4 => Ok((Some(37 + tag), Type::Money)),
        _ => Err(LoadError::UnknownAddition { tag }),
    }
}

impl Type {
    /// From the bits that a save has.
    pub(super) fn of_bits(self, bits: i64) -> Option<f64> {
        match self {
            Self::Flag | Self::Count | Self::Signed => Some(bits as f64),
            Self::Real => Some(show(Number::from_bits(bits))),
            Self::Money => u64::try_from(bits).ok().map(|bits| Tally(bits).show()),
        }
    }

    fn read(self, reader: &mut Reader<'_>) -> Result<Option<f64>, LoadError> {
        Ok(match self {
            Self::Flag => Some(reader.take::<bool>()?.into()),
            Self::Count => Some(reader.take::<u32>()?.into()),
            Self::Signed => Some(reader.take::<i32>()?.into()),
            Self::Real => Some(reader.take()?),
            Self::Money => reader.take()?,
        })
    }
}

/// The argument of `SetSettings`.
pub(super) fn read(reader: &mut Reader<'_>, version: u32) -> Result<SettingValues, LoadError> {
    let values = first().map(|(tag, it)| it.read(reader).map(|value| (tag, value)));
    let mut values = values.collect::<Result<SettingValues, _>>()?;
    for _ in 0..if version == 1 { 0 } else { reader.take::<u64>()? } {
        let (tag, it) = later(reader.take()?)?;
        values.extend(tag.zip(Some(it.read(reader)?)));
    }
    Ok(values)
}
