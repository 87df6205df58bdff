use std::fmt;

use burgh_scenario::Diagnostics;

/// Why a map cannot be imported.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// It is not OpenStreetMap's data at all.
    NotAMap,
    /// It is cut short or damaged; here is what the reader found.
    Damaged(String),
    /// It is in a form that cannot be imported; here is which, and what to do.
    Unsupported(String),
    /// The server that wrote it gave up halfway; here is what it said.
    Incomplete(String),
    /// It has no street that a vehicle can drive.
    NoStreets,
    /// It passes a limit; here is which.
    TooLarge(String),
}

/// Text from the file must not steer a terminal or fill it.
fn quotable(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().take(200).collect();
    words.join(" ").chars().take(200).collect::<String>().replace(char::is_control, "\u{fffd}")
}

impl Error {
    pub(crate) fn damaged(cause: impl fmt::Display) -> Self {
        Self::Damaged(quotable(&cause.to_string()))
    }

    pub(crate) fn incomplete(remark: &str) -> Self {
        Self::Incomplete(quotable(remark))
    }

    pub(crate) fn history(sign: &str) -> Self {
        Self::Unsupported(format!(
            "it is a history file: {sign}. Take one moment from it with `osmium time-filter`"
        ))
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
            Self::NotAMap => f.write_str("it is not an OpenStreetMap file (.osm, .osm.gz, .osm.bz2 or .osm.pbf)"),
            Self::Unsupported(cause) => f.write_str(cause),
            Self::Incomplete(remark) => write!(f, "the map is incomplete, since its server said \"{remark}\". Ask again, or for a smaller area"),
            Self::Damaged(cause) => write!(f, "the map is truncated or damaged: {cause}"),
            Self::NoStreets => f.write_str(
                "the map has no streets that a vehicle can drive: export the ways tagged `highway`, with their nodes",
            ),
            Self::TooLarge(cause) => write!(f, "the map is too large: {cause}. Cut out a smaller area"),
        }
    }
}

impl std::error::Error for Error {}
