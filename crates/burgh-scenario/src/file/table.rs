//! How a table of the file is declared, and the bounds that its numbers share.

use burgh::limits;

pub(super) const NUMBER: i64 = limits::NUMBER as i64;
pub(super) const METRES: i64 = limits::METRES as i64;
pub(super) const FACTOR: i64 = limits::EFFICIENCY_FACTOR as i64;
pub(super) const DECAY: u32 = limits::DECAY;
pub(super) const POOL: u32 = 32_767;

macro_rules! tables {
    ($($(#[$attribute:meta])* struct $name:ident {
        $($(#[$field_attribute:meta])* $field:ident: $type:ty,)*
    })*) => {$(
        #[derive(Clone, Debug, serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        $(#[$attribute])*
        pub(crate) struct $name {
            $($(#[$field_attribute])* pub(crate) $field: $type,)*
        }
    )*};
}

pub(super) use tables;
