//! From bytes to a map.

mod pbf;
mod xml;

use std::io::BufReader;

use flate2::bufread::MultiGzDecoder;

use crate::map::Map;
use crate::{Error, MAX_BYTES};

const GZIP: &[u8] = &[0x1f, 0x8b];

/// Whether a file begins as a map in one of the three formats does.
pub fn is_map(bytes: &[u8]) -> bool {
    if bytes.starts_with(GZIP) {
        xml::is_map(BufReader::new(MultiGzDecoder::new(bytes)))
    } else {
        pbf::is_map(bytes) || xml::is_map(bytes)
    }
}

pub(crate) fn map(bytes: &[u8]) -> Result<Map, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::over_bytes(MAX_BYTES));
    }
    let mut map = Map::default();
    if bytes.starts_with(GZIP) {
        xml::read(BufReader::new(MultiGzDecoder::new(bytes)), &mut map)?;
    } else if pbf::is_map(bytes) {
        pbf::read(bytes, &mut map)?;
    } else {
        xml::read(bytes, &mut map)?;
    }
    map.sort();
    Ok(map)
}
