//! From bytes to a map.

mod pbf;
mod xml;

use std::io::{BufRead, BufReader, Read};

use bzip2::bufread::MultiBzDecoder;
use flate2::bufread::MultiGzDecoder;

use crate::map::Map;
use crate::{Error, MAX_BYTES};

/// How files begin that are packed in a way that we cannot undo.
const OTHER_PACKINGS: [(&[u8], &str); 5] = [
    (b"\xfd7zXZ\0", "xz"),
    (b"\x28\xb5\x2f\xfd", "zstd"),
    (b"\x04\x22\x4d\x18", "lz4"),
    (b"PK\x03\x04", "zip"),
    (b"7z\xbc\xaf\x27\x1c", "7z"),
];

fn unpacked(bytes: &[u8]) -> Box<dyn BufRead + '_> {
    match bytes {
        [0x1f, 0x8b, ..] => Box::new(BufReader::new(MultiGzDecoder::new(bytes))),
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => Box::new(BufReader::new(MultiBzDecoder::new(bytes))),
        _ => Box::new(bytes),
    }
}

/// Why a map that is in a form of OpenStreetMap's other than ours cannot be read.
fn other_form(bytes: &[u8]) -> Option<Error> {
    let mut start = Vec::new();
    _ = unpacked(bytes).take(4096).read_to_end(&mut start);
    let text = String::from_utf8_lossy(&start);
    let is_json = text.trim_start_matches('\u{feff}').trim_start().starts_with('{');
    let cause = if is_json && text.contains("\"elements\"") {
        "it is JSON. Ask Overpass for `[out:xml]`"
    } else if is_json && text.contains("\"FeatureCollection\"") {
        "it is GeoJSON. Export the raw OpenStreetMap data, or ask Overpass for `[out:xml]`"
    } else if start.starts_with(b"\xff\xe0\x04o5") {
        "it is in the format o5m. Convert it with `osmium cat FILE -o map.osm.pbf`"
    } else if pbf::is_map(&start) && !pbf::is_map(bytes) {
        "it is a .pbf that has been packed once more. Unpack it first"
    } else {
        return None;
    };
    Some(Error::Unsupported(cause.into()))
}

/// Whether a file begins as OpenStreetMap's data does, even in a form for which [`import`](crate::import) has only a message.
pub fn is_map(bytes: &[u8]) -> bool {
    pbf::is_map(bytes) || xml::is_map(unpacked(bytes)) || other_form(bytes).is_some()
}

pub(crate) fn map(bytes: &[u8]) -> Result<Map, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::over_bytes(MAX_BYTES));
    } else if let Some((_, packing)) = OTHER_PACKINGS.iter().find(|it| bytes.starts_with(it.0)) {
        return Err(Error::Unsupported(format!(
            "it is packed with {packing}. Unpack it first; only gzip and bzip2 are read"
        )));
    }
    other_form(bytes).map_or(Ok(()), Err)?;
    let mut map = Map::default();
    match pbf::is_map(bytes) {
        true => pbf::read(bytes, &mut map)?,
        false => xml::read(unpacked(bytes), &mut map)?,
    }
    map.sort();
    Ok(map)
}
