//! The binary format, `.osm.pbf`.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};

use osmpbf::{BlobDecode, BlobReader, Element, RelMemberType};

use crate::Error;
use crate::map::Map;
use crate::tags::Tags;

/// A file this large has more elements than a map may, so it need not be read to be refused.
const MAX_BYTES: usize = 256 << 20;
const KNOWN_FEATURES: [&str; 3] = ["OsmSchema-V0.6", "DenseNodes", "LocationsOnWays"];

/// The first block names its type in the first few bytes.
pub(super) fn is_map(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0, 0]) && bytes.windows(9).take(64).any(|window| window == b"OSMHeader")
}

pub(super) fn read(bytes: &[u8], map: &mut Map) -> Result<(), Error> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::over_bytes(MAX_BYTES));
    }
    // `osmpbf` panics on a relation's member of an unknown type.
    catch_unwind(AssertUnwindSafe(|| read_blocks(bytes, map)))
        .unwrap_or_else(|_| Err(Error::damaged("a block breaks the format's rules")))
}

fn read_blocks(bytes: &[u8], map: &mut Map) -> Result<(), Error> {
    let mut file = Cursor::new(bytes);
    while file.position() < bytes.len() as u64 {
        let start = file.position();
        let broken = || Error::damaged(format!("the block at byte {start} cannot be read"));
        let blob = BlobReader::new(&mut file).next().and_then(Result::ok).ok_or_else(broken)?;
        match blob.decode().map_err(|_| broken())? {
            BlobDecode::OsmHeader(header) => {
                let mut needed = header.required_features().iter();
                if let Some(feature) = needed.find(|it| !KNOWN_FEATURES.contains(&it.as_str())) {
                    return Err(Error::damaged(format!(
                        "it needs `{feature}`, which a plain extract does not"
                    )));
                }
            }
            BlobDecode::OsmData(block) => {
                block.elements().try_for_each(|element| add(element, map))?
            }
            // The format lets writers add blocks of their own, but one with no type is a stump.
            BlobDecode::Unknown("") => return Err(broken()),
            BlobDecode::Unknown(_) => {}
        }
    }
    Ok(())
}

fn add(element: Element<'_>, map: &mut Map) -> Result<(), Error> {
    match element {
        Element::Node(node) => map.add_node(node.id(), node.lat(), node.lon()),
        Element::DenseNode(node) => map.add_node(node.id(), node.lat(), node.lon()),
        Element::Way(way) => {
            let nodes: Vec<_> = way.refs().collect();
            for (&id, at) in nodes.iter().zip(way.node_locations()) {
                map.add_node(id, at.lat(), at.lon())?;
            }
            map.add_way(way.id(), &nodes, &Tags(&way.tags().collect::<Vec<_>>()))
        }
        Element::Relation(relation) => {
            let ways = relation.members().filter(|it| it.member_type == RelMemberType::Way);
            let ways: Vec<_> =
                ways.map(|it| (it.member_id, matches!(it.role(), Ok("inner")))).collect();
            map.add_relation(relation.id(), &ways, &Tags(&relation.tags().collect::<Vec<_>>()))
        }
    }
}
