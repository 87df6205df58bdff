//! Turns an OpenStreetMap file into a Burgh scenario: streets, parks, residents and depots.
//!
//! It reads `.osm`, `.osm.gz` and `.osm.pbf` from bytes, and gives the same text on every platform.
//!
//! ```
//! let map = br#"<osm>
//!     <node id="1" lat="50.000" lon="8"/>
//!     <node id="2" lat="50.009" lon="8"/>
//!     <way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/></way>
//! </osm>"#;
//! let import = burgh_osm::import(map, &burgh_osm::Options::default().with_citizens(50))?;
//! let (city, _) = burgh_scenario::Scenario::parse(import.scenario())?.start()?;
//! assert_eq!(city.count(burgh::Kind::Citizen), 50);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod depots;
mod error;
mod geometry;
mod limits;
mod map;
mod notes;
mod options;
mod places;
mod reach;
mod read;
mod streets;
mod tags;
mod write;

pub use error::Error;
pub use limits::{MAX_BYTES, MAX_ROADS};
pub use options::Options;
pub use read::is_map;

use crate::notes::Notes;

/// What has come of a map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Import {
    scenario: String,
    notes: Vec<String>,
}

impl Import {
    /// The scenario, as TOML. It carries OpenStreetMap's attribution.
    pub fn scenario(&self) -> &str {
        &self.scenario
    }

    /// What was assumed and what was left out, a sentence each. They also head the scenario.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

/// Reads a map in any of the three formats, and writes a scenario that is known to load.
pub fn import(bytes: &[u8], options: &Options) -> Result<Import, Error> {
    let mut notes = Notes::default();
    let map = read::map(bytes)?;
    let mut streets = streets::split(&map, &mut notes)?;
    let networks = reach::networks(&mut streets, options.depots, &mut notes);
    let doors = places::Doors::new(&streets);
    let parks = places::parks(&map, &doors, &mut notes);
    let residents = places::residents(&map, &doors, &networks, options.citizens, &mut notes);
    drop((doors, map));
    notes.assume("traffic by the class of each road, on lanes that are built for it");
    let depots = depots::place(&streets, &networks, &parks, options, &mut notes);

    let notes = notes.into_sentences();
    let town = write::Town { streets: &streets, parks: &parks, residents, depots };
    let scenario = town.to_toml(options.title.as_deref(), &notes);
    burgh_scenario::Scenario::parse(&scenario)
        .and_then(|scenario| scenario.start())
        .map_err(|errors| Error::beyond_scenario(&errors))?;
    Ok(Import { scenario, notes })
}
