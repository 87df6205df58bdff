//! The plain enums that definitions and views share.

use serde::{Deserialize, Serialize};

/// Whether a thing takes part in the city.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// In use.
    #[default]
    Live,
    /// Placed by a build tool and not yet confirmed. No system touches it.
    Preview,
    /// Still there, as a ruin. Systems skip it, except that roads and lanes still wear.
    Destroyed,
}

/// How an effect's amount enters its stat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    /// Added to the value.
    #[default]
    Absolute,
    /// Multiplies the value by 1 + amount.
    Relative,
    /// Divides the value by 1 + amount.
    InverseRelative,
}

/// Why a household is in the city.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HouseholdKind {
    /// It lives here.
    #[default]
    Resident,
    /// It works here: it gets support, but its members seek no partner.
    Commuter,
    /// It is visiting: no support, and no seeking.
    Tourist,
}

/// A citizen's stage of life.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Age {
    /// Too young to seek a partner.
    Child,
    /// Still too young.
    Teen,
    /// Grown.
    #[default]
    Adult,
    /// Grown, and old.
    Elderly,
}

/// A citizen's sex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sex {
    /// Female.
    #[default]
    Female,
    /// Male.
    Male,
}

/// The sex of the partner that a citizen wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Wants {
    /// Their own.
    Same,
    /// The other.
    Other,
    /// Either.
    Any,
}
