//! The binary format, `.osm.pbf`.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};

use osmpbf::{BlobDecode, BlobReader, Element, RelMemberType};

use crate::Error;
use crate::map::{Entry, Map};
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
        let block = &bytes[start as usize..file.position() as usize];
        match blob.decode().map_err(|_| other_compression(block).unwrap_or_else(broken))? {
            BlobDecode::OsmHeader(header) => {
                let mut needed = header.required_features().iter().map(String::as_str);
                match needed.find(|it| !KNOWN_FEATURES.contains(it)) {
                    Some("HistoricalInformation") => {
                        return Err(Error::history("its header says so"));
                    }
                    Some(feature) => {
                        return Err(Error::damaged(format!(
                            "it needs `{feature}`, which a plain extract does not"
                        )));
                    }
                    None => {}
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

/// `osmpbf` takes a block that is not packed with zlib for an empty one. A block is the length of its header, that header,
/// and then its unpacked size and its data, in a field whose number tells the compression.
fn other_compression(block: &[u8]) -> Option<Error> {
    let (length, rest) = block.split_first_chunk()?;
    let mut fields = rest.get(u32::from_be_bytes(*length) as usize..)?;
    if let [0x10, size @ ..] = fields {
        fields = &size[size.iter().position(|&byte| byte < 0x80)? + 1..];
    }
    let name =
        ["lzma", "bzip2", "lz4", "zstd"].get(usize::from(fields.first()? >> 3).checked_sub(4)?)?;
    Some(Error::Unsupported(format!(
        "its blocks are compressed with {name}, and only zlib is read. Write it again with `osmium cat FILE -o map.osm.pbf`"
    )))
}

fn add(element: Element<'_>, map: &mut Map) -> Result<(), Error> {
    let mut begin = |kind, id, version: Option<i32>| {
        let entry = Entry {
            kind,
            id,
            version: version.and_then(|it| it.try_into().ok()).filter(|&it| it > 0),
        };
        map.begin(entry).map(|()| entry)
    };
    match element {
        Element::Node(node) => {
            begin("node", node.id(), node.info().version())?;
            map.tag_node(node.id(), &Tags(&node.tags().collect::<Vec<_>>()));
            map.add_node(node.id(), [node.lat(), node.lon()])
        }
        Element::DenseNode(node) => {
            begin("node", node.id(), node.info().map(|it| it.version()))?;
            map.tag_node(node.id(), &Tags(&node.tags().collect::<Vec<_>>()));
            map.add_node(node.id(), [node.lat(), node.lon()])
        }
        Element::Way(way) => {
            let (entry, nodes) =
                (begin("way", way.id(), way.info().version())?, Vec::from_iter(way.refs()));
            for (&id, at) in nodes.iter().zip(way.node_locations()) {
                map.add_node(id, [at.lat(), at.lon()])?;
            }
            map.add_way(entry, &nodes, &Tags(&way.tags().collect::<Vec<_>>()))
        }
        Element::Relation(relation) => {
            begin("relation", relation.id(), relation.info().version())?;
            let ways = relation.members().filter(|it| it.member_type == RelMemberType::Way);
            let ways: Vec<_> =
                ways.map(|it| (it.member_id, matches!(it.role(), Ok("inner")))).collect();
            map.add_relation(relation.id(), &ways, &Tags(&relation.tags().collect::<Vec<_>>()))
        }
    }
}
