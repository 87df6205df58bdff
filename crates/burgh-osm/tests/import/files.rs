//! The three formats, and files that are no whole map.

use burgh_osm::{Error, Options, import, is_map};

use crate::sketch::Sketch;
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
    for file in [map.xml().into(), map.gzip(), map.pbf(1)] {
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
fn a_map_with_too_many_roads_is_refused() {
    let to_and_fro = "<nd ref='1'/><nd ref='2'/>".repeat(burgh_osm::MAX_ROADS / 2 + 1);
    let nodes = "<node id='1' lat='0' lon='0'/><node id='2' lat='0' lon='0.1'/>";
    let error = read(format!(
        "<osm>{nodes}<way id='1'>{to_and_fro}<tag k='highway' v='road'/></way></osm>"
    ));
    assert!(error.unwrap_err().to_string().contains("300001 roads, and the limit is 300000"));
}
