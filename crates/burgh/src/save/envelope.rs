//! What saves and replays have around their contents: magic, version, length and checksum.

use alloc::vec::Vec;
use core::fmt;

use serde::{Deserialize, Serialize};

use crate::Error;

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
        }
    }
}

impl core::error::Error for LoadError {}

static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
const HEADER: usize = 20;
const CHECKSUM: usize = 4;

pub(crate) struct Format {
    pub(crate) magic: [u8; 8],
    pub(crate) version: u32,
}

impl Format {
    pub(crate) fn seal(&self, write_body: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
        let mut bytes = [&self.magic[..], &self.version.to_le_bytes(), &[0; 8]].concat();
        write_body(&mut bytes);
        let length = (bytes.len() - HEADER) as u64;
        bytes[12..HEADER].copy_from_slice(&length.to_le_bytes());
        bytes.extend_from_slice(&CRC.checksum(&bytes).to_le_bytes());
        bytes
    }

    pub(crate) fn open<'a>(&self, bytes: &'a [u8]) -> Result<Reader<'a>, LoadError> {
        if bytes.iter().zip(self.magic).any(|(&found, expected)| found != expected) {
            return Err(LoadError::WrongFormat);
        }
        let number = |at: core::ops::Range<usize>| {
            let digits = bytes.get(at).unwrap_or_default();
            digits.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
        };
        let (version, found) = (number(8..12) as u32, bytes.len() as u64);
        let expected = number(12..HEADER).saturating_add((HEADER + CHECKSUM) as u64);
        if found < expected {
            return Err(LoadError::Truncated { expected, found });
        }
        let end = bytes.len() - CHECKSUM;
        if found > expected || u64::from(CRC.checksum(&bytes[..end])) != number(end..bytes.len()) {
            return Err(LoadError::Corrupted);
        }
        match version {
            0 => Err(LoadError::Malformed { section: "header" }),
            _ if version > self.version => {
                Err(LoadError::TooNew { version, supported: self.version })
            }
            _ => Ok(Reader(&bytes[HEADER..end])),
        }
    }
}

pub(crate) fn put<T: Serialize + ?Sized>(bytes: &mut Vec<u8>, value: &T) {
    *bytes = postcard::to_extend(value, core::mem::take(bytes)).expect("a `Vec` takes any record");
}

pub(crate) struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub(crate) fn take<T: Deserialize<'a>>(
        &mut self,
        section: &'static str,
    ) -> Result<T, LoadError> {
        let (value, rest) =
            postcard::take_from_bytes(self.0).or(Err(LoadError::Malformed { section }))?;
        self.0 = rest;
        Ok(value)
    }

    pub(crate) fn finish(self) -> Result<(), LoadError> {
        if self.0.is_empty() { Ok(()) } else { Err(LoadError::Malformed { section: "end" }) }
    }
}
