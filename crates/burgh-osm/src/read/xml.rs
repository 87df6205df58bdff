//! The text format, `.osm`.

use std::borrow::Cow;
use std::io::{BufRead, Take};
use std::str::FromStr;

use quick_xml::encoding::DecodingReader;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::geometry::Location;
use crate::map::{Entry, Map};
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
            Ok(Event::Start(root)) => {
                return match root.name().0 {
                    "osm" => Ok(reader),
                    "osmChange" => Err(Error::Unsupported(
                        "it holds only changes. Apply them to a map with `osmium apply-changes`"
                            .into(),
                    )),
                    // What a server sends when it is too busy to begin.
                    "html" => Err(server_error(&text_until(&mut reader, "html"))),
                    _ => Err(Error::NotAMap),
                };
            }
            // What openstreetmap.org's Export sends for too large an area.
            Ok(Event::Text(text)) if text.starts_with("You requested too many") => {
                return Err(Error::incomplete(&text));
            }
            Ok(Event::Decl(declaration)) => {
                declaration.encoder().inspect(|encoding| reader.get_mut().set_encoding(encoding));
            }
            // What unpacks it has failed; text that is not text is `InvalidData`.
            Err(quick_xml::Error::Io(error)) if error.kind() != std::io::ErrorKind::InvalidData => {
                return Err(Error::damaged(error));
            }
            Ok(Event::Eof) | Err(_) => return Err(Error::NotAMap),
            Ok(_) => {}
        }
    }
}

/// For the text of a web page. That of an error has the word, or begins with a status such as 504.
fn server_error(page: &str) -> Error {
    let status = page.split_whitespace().next().and_then(|it| it.parse::<u16>().ok());
    match page.find("Error") {
        _ if status.is_some_and(|it| (400..600).contains(&it)) => Error::incomplete(page),
        Some(start) => Error::incomplete(&page[start..]),
        None => Error::NotAMap,
    }
}

/// The text before the end of an element, or as much of it as can be read.
fn text_until(reader: &mut Xml<impl BufRead>, element: &str) -> String {
    let (mut buffer, mut text) = (Vec::new(), String::new());
    while (text.len() as u64) < LONGEST_PROLOGUE {
        buffer.clear();
        match reader.read_event_into(&mut buffer) {
            Ok(Event::Text(piece)) => text += &piece,
            Ok(Event::CData(piece)) => text += &piece,
            Ok(Event::GeneralRef(name)) => text += resolve_predefined_entity(&name).unwrap_or(" "),
            Ok(Event::End(end)) if end.name().0 == element => break,
            Ok(Event::End(end)) if matches!(end.name().0, "title" | "h1" | "p") => text += " ",
            Ok(Event::Eof) | Err(_) => break,
            Ok(_) => {}
        }
    }
    text
}

pub(super) fn is_map(input: impl BufRead) -> bool {
    !matches!(open(input), Err(Error::NotAMap | Error::Damaged(_)))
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

/// The node, way or relation that is being read.
#[derive(Default)]
struct Parts {
    /// None if an editor has marked it as deleted.
    entry: Option<Entry>,
    tags: Vec<(String, String)>,
    /// Those of a way, or of a relation's member that comes with its geometry.
    nodes: Vec<i64>,
    ways: Vec<(i64, bool)>,
    /// The node that stands for it, where Overpass gives only its middle.
    centre: Option<i64>,
}

/// Reads to the very end, so that a packed file's checksum is checked.
fn read_elements(reader: &mut Xml<impl BufRead>, map: &mut Map) -> Result<(), Error> {
    let (mut buffer, mut parts, mut is_closed) = (Vec::new(), Parts::default(), false);
    loop {
        buffer.clear();
        let taken = match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(element)) if matches!(element.name().0, "remark" | "error") => {
                Err(Error::incomplete(&text_until(reader, element.name().0)))
            }
            Ok(Event::Start(element)) => {
                is_closed = false;
                Element::new(&element).and_then(|element| parts.start(&element, map))
            }
            Ok(Event::End(element)) => {
                is_closed = element.name().0 == "osm";
                parts.end(element.name().0, map)
            }
            Ok(Event::Eof) if is_closed => return Ok(()),
            Ok(Event::Eof) => return Err(Error::damaged("it ends before `</osm>`")),
            Ok(_) => Ok(()),
            Err(error) => Err(Error::damaged(error)),
        };
        taken.map_err(|error| match error {
            Error::Damaged(cause) => {
                Error::Damaged(format!("{cause}, near byte {}", reader.buffer_position()))
            }
            other => other,
        })?;
    }
}

impl Parts {
    fn start(&mut self, element: &Element<'_>, map: &mut Map) -> Result<(), Error> {
        if let Some(kind) = ["node", "way", "relation"].into_iter().find(|&it| it == element.name) {
            let entry = Entry {
                kind,
                id: element.number("id")?,
                version: element.get("version").and_then(|it| it.parse().ok()),
            };
            let is_deleted = element.is("action", "delete") || element.is("visible", "false");
            map.begin(entry)?;
            *self = Self { entry: Some(entry).filter(|_| !is_deleted), ..Self::default() };
        }
        let Some(entry) = self.entry else { return Ok(()) };
        let placed = match element.name {
            "node" => entry.id,
            // Overpass can put a node's place on the reference to it, or in the stead of one.
            "nd" => {
                let id = if element.get("ref").is_some() {
                    element.number("ref")?
                } else {
                    element.id_by_place()?
                };
                self.nodes.push(id);
                id
            }
            "center" => *self.centre.insert(element.id_by_place()?),
            "member" if element.is("type", "way") => {
                self.ways.push((element.number("ref")?, element.is("role", "inner")));
                return Ok(());
            }
            "tag" if self.tags.len() < MOST_TAGS => {
                let [key, value] = ["k", "v"].map(|key| element.get(key).map(str::to_owned));
                self.tags.extend(key.zip(value));
                return Ok(());
            }
            _ => return Ok(()),
        };
        element.degrees()?.map_or(Ok(()), |degrees| map.add_node(placed, degrees))
    }

    fn end(&mut self, name: &str, map: &mut Map) -> Result<(), Error> {
        let (Some(entry), tags) = (self.entry, &Tags(&self.tags)) else { return Ok(()) };
        if let Some(centre) = self.centre.filter(|_| name == entry.kind) {
            map.tag_centre(centre, tags);
        }
        match (name, self.ways.last()) {
            ("node", _) => map.tag_node(entry.id, tags),
            ("way", _) => map.add_way(entry, &self.nodes, tags)?,
            ("member", Some(&(id, _))) if !self.nodes.is_empty() => map.add_way(
                Entry { kind: "way", id, version: None },
                &std::mem::take(&mut self.nodes),
                &Tags::<&str>(&[]),
            )?,
            ("relation", _) => map.add_relation(entry.id, &self.ways, tags)?,
            _ => {}
        }
        Ok(())
    }
}

struct Element<'a> {
    name: &'a str,
    attributes: Vec<(&'a str, Cow<'a, str>)>,
}

impl<'a> Element<'a> {
    fn new(start: &'a BytesStart<'_>) -> Result<Self, Error> {
        let mut attributes = start.attributes();
        let attributes = attributes.with_checks(false).map(|attribute| {
            let attribute = attribute?;
            Ok((attribute.key.0, attribute.normalized_value(XmlVersion::Implicit1_0)?))
        });
        let attributes: Result<_, quick_xml::Error> = attributes.collect();
        Ok(Self { name: start.name().0, attributes: attributes.map_err(Error::damaged)? })
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(other, _)| *other == key).map(|(_, value)| &**value)
    }

    fn is(&self, key: &str, value: &str) -> bool {
        self.get(key) == Some(value)
    }

    fn number<T: FromStr>(&self, key: &str) -> Result<T, Error> {
        let text = self
            .get(key)
            .ok_or_else(|| Error::damaged(format!("a `{}` has no `{key}`", self.name)))?;
        let refusal = |_| {
            Error::damaged(format!(
                "the `{key}` of a `{}` must be a number, not `{text:.40}`",
                self.name
            ))
        };
        text.trim().parse().map_err(refusal)
    }

    fn id_by_place(&self) -> Result<i64, Error> {
        Ok(Location::as_id(self.degrees()?.and_then(|[north, east]| Location::new(north, east))))
    }

    /// Its latitude and longitude, if it has them.
    fn degrees(&self) -> Result<Option<[f64; 2]>, Error> {
        self.get("lat")
            .or(self.get("lon"))
            .map(|_| Ok([self.number("lat")?, self.number("lon")?]))
            .transpose()
    }
}
