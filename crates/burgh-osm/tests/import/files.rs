//! The formats, and files that are no whole map.

use burgh_osm::{Error, Options, import, is_map};

use crate::sketch::{Sketch, blob, blob_in_field, field};
use crate::{crossroads, village};

fn read(bytes: impl AsRef<[u8]>) -> Result<burgh_osm::Import, Error> {
    import(bytes.as_ref(), &Options::default())
}

#[test]
fn every_way_of_saving_a_map_gives_the_same_scenario() {
    let (map, xml) = (village(), village().xml());
    let lines: Vec<_> = xml.lines().collect();
    let (head, body) = lines[..lines.len() - 1].split_at(2);
    let reversed =
        [head, &body.iter().rev().copied().collect::<Vec<_>>(), body, &["</osm>"]].concat();
    let deleted = "<way id='99' action='delete'><nd ref='1' lat='48' lon='11'/><tag k='highway' v='road'/></way>";
    let wide = format!("\u{feff}{}", xml.replace("UTF-8", "UTF-16"));
    let files = [
        map.gzip(),
        map.bzip2(),
        map.pbf(1),
        format!("\u{feff}{}\r\n", xml.replace('\n', "\r\n")).into(),
        reversed.join("\n").into(),
        xml.replace("</osm>", &format!("<!-- edited -->{deleted}</osm>")).into(),
        wide.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        xml.replace("UTF-8", "ISO-8859-1").chars().map(|letter| letter as u8).collect(),
    ];
    let expected = read(&xml).unwrap();
    for (place, file) in files.iter().enumerate() {
        assert!(is_map(file), "{place}");
        assert_eq!(read(file).as_ref(), Ok(&expected), "{place}");
    }
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    let map = village();
    for file in [map.xml().into(), map.gzip(), map.bzip2(), map.pbf(1)] {
        for length in 0..file.len() {
            match read(&file[..length]) {
                Err(Error::Damaged(_)) => {}
                Err(Error::NotAMap | Error::NoStreets) if length < 64 => {}
                other => panic!("{length} of {} bytes: {other:?}", file.len()),
            }
        }
    }
    let longer = [map.pbf(1), vec![0, 0]].concat();
    assert!(matches!(read(longer), Err(Error::Damaged(_))));
}

#[test]
fn a_foreign_or_broken_file_gets_its_cause() {
    let xml = village().xml();
    let mut far = crossroads(Sketch::at(0.0, 0.0)).xml();
    far = far.replacen("lat=\"0.0000000\"", "lat=\"60\"", 1);
    let cases: [(&[u8], &str); 9] = [
        (b"", "not an OpenStreetMap file"),
        (b"<svg></svg>", "not an OpenStreetMap file"),
        (b"title = 'a scenario'", "not an OpenStreetMap file"),
        (b"\x89PNG\r\n\x1a\n\xff\xff", "not an OpenStreetMap file"),
        (b"<osm/>", "no streets"),
        (
            &xml.replacen("lat=\"48.", "lat=\"48,", 1).into_bytes(),
            "`lat` of a `node` must be a number",
        ),
        (&xml.replacen("lat=\"48.", "lat=\"148.", 1).into_bytes(), "not on the globe"),
        (&village().pbf(7), "damaged"),
        (far.as_bytes(), "more than 1000 km from its centre"),
    ];
    for (file, cause) in cases {
        let error = read(file).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(is_map(file), !cause.starts_with("not an"));
    }
}

#[test]
fn what_is_a_map_but_no_whole_one_of_today_gets_its_cause() {
    let ending =
        |text: &str| village().xml().replace("</osm>", &format!("{text}</osm>")).into_bytes();
    let cases = [
        (
            ending("<remark> runtime error:\n out of &quot;memory&quot; </remark>"),
            "runtime error: out of \"memory\"",
        ),
        (ending("<error>timeout</error>"), "incomplete, since its server said \"timeout\""),
        (b"<html><title>504 Gateway Time-out</title></html>".into(), "\"504 Gateway Time-out\""),
        (b"You requested too many nodes (limit is 50000).".into(), "too many nodes"),
        (
            b"<html><body><p><strong>Error</strong>: too busy</p></body></html>".into(),
            "\"Error: too busy\"",
        ),
        (
            ending("<way id='7' version='1'/><way id='7' version='2' visible='false'/>"),
            "history file",
        ),
        (blob("OSMHeader", &field(4, "HistoricalInformation".into())), "history file"),
        (b"<osmChange/>".into(), "only changes"),
        (b"\xef\xbb\xbf\n{ \"version\": 0.6, \"elements\": [] }".into(), "[out:xml]"),
        (blob_in_field(6, "OSMHeader", &[]), "lz4"),
        ([blob("OSMHeader", &[]), blob_in_field(7, "OSMData", &[])].concat(), "zstd"),
    ];
    for (file, cause) in cases {
        let error = read(&file).unwrap_err().to_string();
        assert!(error.contains(cause) && !error.contains("damaged") && is_map(&file), "{error}");
    }
    assert!(read(b"\xfd7zXZ\0\0").unwrap_err().to_string().contains("packed with xz"));
}

#[test]
fn a_way_that_is_listed_twice_counts_with_its_tags_and_its_nodes() {
    let xml = village().xml();
    let way = xml.lines().find(|line| line.starts_with("<way")).unwrap();
    let (nodes, tags) = way.split_at(way.find("<tag").unwrap());
    let [bare, only_tags] = [format!("{nodes}</way>"), format!("<way id=\"1\">{tags}")];
    for twice in [[&*bare, way], [way, &bare], [&only_tags, &bare], [&bare, &only_tags]] {
        assert_eq!(read(xml.replace(way, &twice.concat())), read(&xml), "{twice:?}");
    }
}

#[test]
fn a_node_that_libosmium_has_no_place_for_is_missing() {
    let [mut marked, mut lost] = [village(), village()];
    marked.misplace([-1000, 0]);
    lost.lose([-1000, 0]);
    assert_eq!(read(marked.pbf(1)).unwrap(), read(lost.xml()).unwrap());
}

#[test]
fn the_members_of_a_multipolygon_may_bring_their_own_geometry() {
    let member = |id: u32, corners: [[f64; 2]; 3]| {
        let nodes =
            corners.map(|[north, east]| format!("<nd lat='{north}' lon='{east}'/>")).concat();
        format!("<member type='way' ref='{id}' role='outer'>{nodes}</member>")
    };
    // Two halves of 31 hectares, which run opposite ways. Each alone would be a medium park.
    let halves = [
        member(8, [[0.0, 0.0], [0.005, 0.0], [0.005, 0.005]]),
        member(9, [[0.0, 0.0], [0.0, 0.005], [0.005, 0.005]]),
    ];
    let tags = "<tag k='type' v='multipolygon'/><tag k='leisure' v='park'/>";
    let relation = format!("<relation id='1'>{}{tags}</relation></osm>", halves.concat());
    let import = read(crossroads(Sketch::at(0.0, 0.0)).xml().replace("</osm>", &relation)).unwrap();
    assert!(import.scenario().contains("name = \"relation 1\"\ntype = \"large\""));
}

#[test]
fn a_map_with_too_many_roads_is_refused() {
    let to_and_fro = "<nd ref='1'/><nd ref='2'/>".repeat(burgh_osm::MAX_ROADS / 2 + 1);
    let nodes = "<node id='1' lat='0' lon='0'/><node id='2' lat='0' lon='0.1'/>";
    let error = read(format!(
        "<osm>{nodes}<way id='1'>{to_and_fro}<tag k='highway' v='road'/></way></osm>"
    ));
    assert!(error.unwrap_err().to_string().contains("300001 roads, and the limit is 300000"));
}
