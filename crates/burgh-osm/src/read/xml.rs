//! The text format, `.osm`.

use std::borrow::Cow;
use std::io::{BufRead, Take};
use std::str::FromStr;

use quick_xml::encoding::DecodingReader;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::map::Map;
use crate::tags::Tags;
use crate::{Error, MAX_BYTES};

/// A map's root element ends within so many bytes of the start of its file.
const LONGEST_PROLOGUE: u64 = 1 << 16;
/// Far more than any real way or relation has.
const MOST_TAGS: usize = 10_000;

type Xml<R> = Reader<DecodingReader<Take<R>>>;

/// Reads up to and including `<osm>`.
fn open<R: BufRead>(input: R) -> Result<Xml<R>, Error> {
    let mut reader = Reader::from_reader(DecodingReader::new(input.take(LONGEST_PROLOGUE)));
    reader.config_mut().expand_empty_elements = true;
    let mut buffer = Vec::new();
    loop {
        match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(root)) if root.name().0 == "osm" => return Ok(reader),
            Ok(Event::Decl(declaration)) => {
                declaration.encoder().inspect(|encoding| reader.get_mut().set_encoding(encoding));
            }
            // What unpacks it has failed; text that is not text is `InvalidData`.
            Err(quick_xml::Error::Io(error)) if error.kind() != std::io::ErrorKind::InvalidData => {
                return Err(Error::damaged(error));
            }
            Ok(Event::Start(_) | Event::Eof) | Err(_) => return Err(Error::NotAMap),
            Ok(_) => {}
        }
    }
}

pub(super) fn is_map(input: impl BufRead) -> bool {
    open(input).is_ok()
}

pub(super) fn read(input: impl BufRead, map: &mut Map) -> Result<(), Error> {
    let mut reader = open(input)?;
    reader.get_mut().get_mut().set_limit(MAX_BYTES as u64);
    let read = read_elements(&mut reader, map);
    match reader.get_ref().get_ref().limit() {
        0 => Err(Error::over_bytes(MAX_BYTES)),
        _ => read,
    }
}

/// The way or relation that is being read.
#[derive(Default)]
struct Parts {
    /// None if an editor has marked it as deleted.
    id: Option<i64>,
    tags: Vec<(String, String)>,
    nodes: Vec<i64>,
    ways: Vec<(i64, bool)>,
}

/// Reads to the very end, so that a packed file's checksum is checked.
fn read_elements(reader: &mut Xml<impl BufRead>, map: &mut Map) -> Result<(), Error> {
    let (mut buffer, mut parts, mut is_closed) = (Vec::new(), Parts::default(), false);
    loop {
        buffer.clear();
        let event = reader.read_event_into(&mut buffer);
        let located = |cause: String| {
            Error::damaged(format!("{cause}, near byte {}", reader.buffer_position()))
        };
        match event.map_err(|error| located(error.to_string()))? {
            Event::Start(element) => {
                is_closed = false;
                if let Some((id, [latitude, longitude])) =
                    parts.take_in(&element).map_err(located)?
                {
                    map.add_node(id, latitude, longitude)?;
                }
            }
            Event::End(element) => match (element.name().0, parts.id) {
                ("way", Some(id)) => map.add_way(id, &parts.nodes, &Tags(&parts.tags))?,
                ("relation", Some(id)) => map.add_relation(id, &parts.ways, &Tags(&parts.tags))?,
                (name, _) => is_closed = name == "osm",
            },
            Event::Eof if is_closed => return Ok(()),
            Event::Eof => return Err(Error::damaged("it ends before `</osm>`")),
            _ => {}
        }
    }
}

impl Parts {
    /// Notes an element. Returns the id, latitude and longitude of the node that it places, if any.
    fn take_in(&mut self, element: &BytesStart<'_>) -> Result<Option<(i64, [f64; 2])>, String> {
        let element = Element::new(element)?;
        let mut node = None;
        match element.name {
            "node" | "way" | "relation" => {
                let is_deleted = element.is("action", "delete") || element.is("visible", "false");
                *self = Self {
                    id: Some(element.number("id")?).filter(|_| !is_deleted),
                    ..Self::default()
                };
                node = self.id.filter(|_| element.name == "node");
            }
            "nd" if element.get("ref").is_some() => {
                self.nodes.push(element.number("ref")?);
                // Overpass can put a node's place on the reference to it.
                node = self.nodes.last().copied();
            }
            "member" if element.is("type", "way") => {
                self.ways.push((element.number("ref")?, element.is("role", "inner")));
            }
            "tag" if self.tags.len() < MOST_TAGS => {
                let [key, value] = ["k", "v"].map(|key| element.get(key).map(str::to_owned));
                self.tags.extend(key.zip(value));
            }
            _ => {}
        }
        let placed = node.filter(|_| element.get("lat").or(element.get("lon")).is_some());
        placed.map(|id| Ok((id, [element.number("lat")?, element.number("lon")?]))).transpose()
    }
}

struct Element<'a> {
    name: &'a str,
    attributes: Vec<(&'a str, Cow<'a, str>)>,
}

impl<'a> Element<'a> {
    fn new(start: &'a BytesStart<'_>) -> Result<Self, String> {
        let mut attributes = start.attributes();
        let attributes = attributes.with_checks(false).map(|attribute| {
            let attribute = attribute?;
            Ok((attribute.key.0, attribute.normalized_value(XmlVersion::Implicit1_0)?))
        });
        let attributes: Result<_, quick_xml::Error> = attributes.collect();
        Ok(Self {
            name: start.name().0,
            attributes: attributes.map_err(|error| error.to_string())?,
        })
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(other, _)| *other == key).map(|(_, value)| &**value)
    }

    fn is(&self, key: &str, value: &str) -> bool {
        self.get(key) == Some(value)
    }

    fn number<T: FromStr>(&self, key: &str) -> Result<T, String> {
        let text = self.get(key).ok_or_else(|| format!("a `{}` has no `{key}`", self.name))?;
        let refusal =
            |_| format!("the `{key}` of a `{}` must be a number, not `{text:.40}`", self.name);
        text.trim().parse().map_err(refusal)
    }
}
