use std::fmt;

use burgh_scenario::Diagnostics;

/// Why a map cannot be imported.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// It is in none of the three formats.
    NotAMap,
    /// It is cut short or damaged; here is what the reader found.
    Damaged(String),
    /// It has no street that a vehicle can drive.
    NoStreets,
    /// It passes a limit; here is which.
    TooLarge(String),
}

impl Error {
    pub(crate) fn damaged(cause: impl fmt::Display) -> Self {
        // The cause may quote the file, which must not steer a terminal or fill it.
        let cause: String = cause.to_string().chars().take(200).collect();
        Self::Damaged(cause.replace(char::is_control, "\u{fffd}"))
    }

    pub(crate) fn beyond_scenario(errors: &Diagnostics) -> Self {
        let cause = errors.iter().next().map(|error| error.message()).unwrap_or_default();
        Self::TooLarge(format!("its scenario would not load, since {cause}"))
    }

    pub(crate) fn over_bytes(limit: usize) -> Self {
        Self::TooLarge(format!("it has more than the limit of {} MiB", limit >> 20))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAMap => f.write_str("it is not an OpenStreetMap file (.osm, .osm.gz or .osm.pbf)"),
            Self::Damaged(cause) => write!(f, "the map is truncated or damaged: {cause}"),
            Self::NoStreets => f.write_str(
                "the map has no streets that a vehicle can drive: export the ways tagged `highway`, with their nodes",
            ),
            Self::TooLarge(cause) => write!(f, "the map is too large: {cause}. Cut out a smaller area"),
        }
    }
}

impl std::error::Error for Error {}
