use core::fmt;

use super::error::Error;

/// Why bytes could not be read as a save or a replay.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum LoadError {
    /// They do not begin as such a file does.
    WrongFormat,
    /// They end too soon.
    Truncated {
        /// The bytes that there should at least be.
        expected: u64,
        /// The bytes that there are.
        found: u64,
    },
    /// The checksum does not match, or more bytes follow it.
    Corrupted,
    /// A later release of Burgh wrote them.
    TooNew {
        /// Their format version.
        version: u32,
        /// The newest that this release reads.
        supported: u32,
    },
    /// The checksum matches, but the contents cannot be decoded.
    Malformed {
        /// Where.
        section: &'static str,
    },
    /// The contents describe a city that cannot exist.
    Impossible {
        /// The kind of thing at fault.
        section: &'static str,
        /// Its index.
        row: u32,
        /// What is wrong with it.
        cause: Error,
    },
    /// They use something that a later release of Burgh added.
    #[non_exhaustive]
    UnknownAddition {
        /// The tag under which it is stored.
        tag: u32,
    },
    /// They are a replay of rules that a later release of Burgh corrected.
    #[non_exhaustive]
    NewerRules {
        /// The revision of the rules that recorded it.
        revision: u32,
        /// This release's.
        supported: u32,
    },
    /// Their city needs a system that this build leaves out.
    #[non_exhaustive]
    MissingSystem {
        /// Its name, which is that of its Cargo feature too.
        system: &'static str,
    },
    /// They are of an earlier format, and this build leaves out the Cargo feature `migrations`.
    TooOld,
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongFormat => f.write_str("it is not a Burgh file of this kind"),
            Self::Truncated { expected, found } => {
                write!(f, "it is truncated: {found} bytes of at least {expected}")
            }
            Self::Corrupted => f.write_str("it is corrupted: the checksum does not match"),
            Self::TooNew { version, supported } => write!(
                f,
                "it is from a newer Burgh: its format version is {version}, and this release reads up to {supported}"
            ),
            Self::Malformed { section } => write!(f, "its `{section}` section cannot be decoded"),
            Self::Impossible { section, row, cause } => {
                write!(f, "it describes an impossible city: {section} {row}: {cause}")
            }
            Self::NewerRules { revision, supported } => write!(
                f,
                "it is from a newer Burgh: its rules are of revision {revision}, and this release has {supported}"
            ),
            Self::MissingSystem { system } => Error::MissingSystem { system }.fmt(f),
            Self::TooOld => {
                f.write_str("it is of an earlier format: build Burgh with the feature `migrations`")
            }
            Self::UnknownAddition { tag } => {
                write!(f, "it uses something that only a newer Burgh has (addition {tag})")
            }
        }
    }
}

impl core::error::Error for LoadError {}
