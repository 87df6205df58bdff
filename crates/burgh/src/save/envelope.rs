//! What saves and replays have around their contents: magic, version, length and checksum.

use alloc::vec::Vec;

use crate::api::encoding::Reader;
use crate::api::load_error::LoadError;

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
            _ => Ok(Reader::new(&bytes[HEADER..end], version)),
        }
    }
}
