//! Small maps drawn in metres, and written in each format.

use std::io::Write;

use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};

const METRES_PER_DEGREE: f64 = 111_195.08;

type Tags = Vec<(String, String)>;

#[derive(Clone, Default)]
pub(crate) struct Sketch {
    /// The latitude and longitude of the point (0, 0).
    origin: [f64; 2],
    nodes: Vec<(i64, [f64; 2])>,
    ways: Vec<(Vec<i64>, Tags)>,
    points: Vec<(i64, Tags)>,
    relations: Vec<(Vec<(i64, &'static str)>, Tags)>,
}

/// From `highway=service,name=Back Lane`.
fn tags(text: &str) -> Tags {
    let pairs = text.split(',').filter_map(|pair| pair.split_once('='));
    pairs.map(|(key, value)| (key.into(), value.into())).collect()
}

impl Sketch {
    pub(crate) fn at(latitude: f64, longitude: f64) -> Self {
        Self { origin: [latitude, longitude], ..Self::default() }
    }

    /// The id of the node at a point, which is made if there is none.
    pub(crate) fn node(&mut self, [x, y]: [i32; 2]) -> i64 {
        let id = 1_000_000 * (i64::from(x) + 100_000) + i64::from(y) + 100_000;
        let [latitude, longitude] = self.origin;
        let east = longitude + f64::from(x) / METRES_PER_DEGREE / latitude.to_radians().cos();
        let place = [latitude + f64::from(y) / METRES_PER_DEGREE, (east + 180.0) % 360.0 - 180.0];
        if self.nodes.iter().all(|&(other, _)| other != id) {
            self.nodes.push((id, place));
        }
        id
    }

    pub(crate) fn lose(&mut self, point: [i32; 2]) {
        let id = self.node(point);
        self.nodes.retain(|&(other, _)| other != id);
    }

    pub(crate) fn way(&mut self, points: &[[i32; 2]], text: &str) -> i64 {
        let nodes = points.iter().map(|&point| self.node(point)).collect();
        self.ways.push((nodes, tags(text)));
        self.ways.len() as i64
    }

    /// A node with tags, which only the XML has.
    pub(crate) fn point(&mut self, point: [i32; 2], text: &str) {
        let id = self.node(point);
        self.points.push((id, tags(text)));
    }

    pub(crate) fn square(&mut self, [x, y]: [i32; 2], side: i32, text: &str) -> i64 {
        self.way(&[[x, y], [x + side, y], [x + side, y + side], [x, y + side], [x, y]], text)
    }

    pub(crate) fn relation(&mut self, ways: &[(i64, &'static str)], text: &str) {
        self.relations.push((ways.into(), tags(text)));
    }

    pub(crate) fn xml(&self) -> String {
        let escaped =
            |text: &str| text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
        let tags = |tags: &Tags| -> String {
            tags.iter()
                .map(|(key, value)| format!("<tag k=\"{key}\" v=\"{}\"/>", escaped(value)))
                .collect()
        };
        let mut text =
            String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<osm version=\"0.6\">\n");
        for (id, [latitude, longitude]) in &self.nodes {
            let own: String =
                self.points.iter().filter(|it| it.0 == *id).map(|it| tags(&it.1)).collect();
            text += &format!(
                "<node id=\"{id}\" lat=\"{latitude:.7}\" lon=\"{longitude:.7}\">{own}</node>\n"
            );
        }
        for (id, (nodes, its_tags)) in (1..).zip(&self.ways) {
            let nodes: String = nodes.iter().map(|node| format!("<nd ref=\"{node}\"/>")).collect();
            text += &format!("<way id=\"{id}\">{nodes}{}</way>\n", tags(its_tags));
        }
        for (id, (ways, its_tags)) in (1..).zip(&self.relations) {
            let member = |(way, role): &(i64, &str)| {
                format!("<member type=\"way\" ref=\"{way}\" role=\"{role}\"/>")
            };
            let members: String = ways.iter().map(member).collect();
            text += &format!("<relation id=\"{id}\">{members}{}</relation>\n", tags(its_tags));
        }
        text + "</osm>"
    }

    pub(crate) fn gzip(&self) -> Vec<u8> {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(self.xml().as_bytes()).unwrap();
        encoder.finish().unwrap()
    }

    pub(crate) fn bzip2(&self) -> Vec<u8> {
        let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
        encoder.write_all(self.xml().as_bytes()).unwrap();
        encoder.finish().unwrap()
    }

    /// Leaves a node with the place that libosmium gives one that is missing.
    pub(crate) fn misplace(&mut self, point: [i32; 2]) {
        let id = self.node(point);
        self.nodes.iter_mut().filter(|it| it.0 == id).for_each(|it| it.1 = [214.748_364_7; 2]);
    }

    /// By the field numbers of `osmformat.proto`. `member_type` is 1 for a way.
    pub(crate) fn pbf(&self, member_type: u64) -> Vec<u8> {
        let mut strings = vec![String::new()];
        let mut string = |text: &str| {
            strings.push(text.into());
            strings.len() as u64 - 1
        };
        let degrees =
            |axis: usize| deltas(self.nodes.iter().map(|node| (node.1[axis] * 1e7).round() as i64));
        let dense = [
            field(1, deltas(self.nodes.iter().map(|node| node.0))),
            field(8, degrees(0)),
            field(9, degrees(1)),
        ];
        let mut groups = vec![field(2, dense.concat())];
        let mut head = |id: u64, tags: &Tags| {
            let keys = field(2, tags.iter().flat_map(|tag| varint(string(&tag.0))).collect());
            [
                vec![1 << 3],
                varint(id),
                keys,
                field(3, tags.iter().flat_map(|tag| varint(string(&tag.1))).collect()),
            ]
            .concat()
        };
        for (id, (nodes, tags)) in (1..).zip(&self.ways) {
            groups
                .push(field(3, [head(id, tags), field(8, deltas(nodes.iter().copied()))].concat()));
        }
        let heads: Vec<_> =
            (1..).zip(&self.relations).map(|(id, (_, tags))| head(id, tags)).collect();
        for (head, (ways, _)) in heads.into_iter().zip(&self.relations) {
            let roles = field(8, ways.iter().flat_map(|way| varint(string(way.1))).collect());
            let types = field(10, varint(member_type).repeat(ways.len()));
            groups.push(field(
                4,
                [head, roles, field(9, deltas(ways.iter().map(|way| way.0))), types].concat(),
            ));
        }
        let table = field(1, strings.into_iter().flat_map(|text| field(1, text.into())).collect());
        let block = [table].into_iter().chain(groups.into_iter().map(|group| field(2, group)));
        [
            blob("OSMHeader", &field(4, "OsmSchema-V0.6".into())),
            blob("OSMData", &block.flatten().collect::<Vec<_>>()),
        ]
        .concat()
    }
}

fn varint(value: u64) -> Vec<u8> {
    if value < 128 {
        vec![value as u8]
    } else {
        [vec![value as u8 | 128], varint(value >> 7)].concat()
    }
}

fn deltas(values: impl Iterator<Item = i64>) -> Vec<u8> {
    let steps = values.scan(0, |last, value| Some(value - std::mem::replace(last, value)));
    steps.flat_map(|step| varint((step << 1 ^ step >> 63) as u64)).collect()
}

pub(crate) fn field(number: u64, bytes: Vec<u8>) -> Vec<u8> {
    [varint(number << 3 | 2), varint(bytes.len() as u64), bytes].concat()
}

pub(crate) fn blob(kind: &str, message: &[u8]) -> Vec<u8> {
    blob_in_field(3, kind, message)
}

/// Each compression has a field of its own, and zlib's is 3.
pub(crate) fn blob_in_field(number: u64, kind: &str, message: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(message).unwrap();
    let body =
        [vec![2 << 3], varint(message.len() as u64), field(number, encoder.finish().unwrap())]
            .concat();
    let header = [field(1, kind.into()), vec![3 << 3], varint(body.len() as u64)].concat();
    [(header.len() as u32).to_be_bytes().into(), header, body].concat()
}
