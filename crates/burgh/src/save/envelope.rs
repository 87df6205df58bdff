//! What saves and replays have around their contents: magic, version, length and checksum.

use alloc::vec::Vec;

use crate::api::encoding::Reader;
use crate::api::load_error::LoadError;

/// Sixteen tables of 1 KB are five times as fast as one, but a web page would miss the room. A chip has
/// less still, and saves so small that it needs no table.
const TABLES: usize = match (cfg!(target_os = "none"), cfg!(target_family = "wasm")) {
    (true, _) => 0,
    (_, true) => 1,
    _ => 16,
};
type Tables = crc::Table<TABLES>;
static CRC: crc::Crc<u32, Tables> = crc::Crc::<u32, Tables>::new(&crc::CRC_32_ISO_HDLC);
const HEADER: usize = 20;
const CHECKSUM: usize = 4;

pub(crate) type Sink<'a> = &'a mut dyn FnMut(&[u8]);

pub(crate) struct Format {
    pub(crate) magic: [u8; 8],
    pub(crate) version: u32,
}

impl Format {
    fn header(&self, length: u64) -> Vec<u8> {
        [&self.magic[..], &self.version.to_le_bytes(), &length.to_le_bytes()].concat()
    }

    pub(crate) fn seal(&self, write_body: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
        let mut bytes = self.header(0);
        write_body(&mut bytes);
        let header = self.header((bytes.len() - HEADER) as u64);
        bytes[..HEADER].copy_from_slice(&header);
        bytes.extend_from_slice(&CRC.checksum(&bytes).to_le_bytes());
        bytes
    }

    /// The same bytes, a piece at a time. The body is written twice, since its length comes first.
    pub(crate) fn stream(&self, write_body: &dyn Fn(Sink<'_>), sink: Sink<'_>) {
        let (mut length, mut checksum) = (0, CRC.digest());
        write_body(&mut |piece| length += piece.len() as u64);
        let mut send = |piece: &[u8]| {
            checksum.update(piece);
            sink(piece);
        };
        send(&self.header(length));
        write_body(&mut send);
        sink(&checksum.finalize().to_le_bytes());
    }

    /// The format version of a file, and its body.
    pub(crate) fn open<'a>(&self, bytes: &'a [u8]) -> Result<(u32, Reader<'a>), LoadError> {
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
            _ => Ok((version, Reader::new(&bytes[HEADER..end], "header"))),
        }
    }
}
