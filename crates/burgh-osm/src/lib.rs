//! Turns an OpenStreetMap file into a Burgh scenario: streets, residents, parks, services and depots.
//!
//! It reads `.osm`, `.osm.gz`, `.osm.bz2` and `.osm.pbf` from bytes, and gives the same text on every platform.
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
mod read;
mod shares;
mod streets;
mod tags;
mod write;

pub use error::Error;
pub use limits::{MAX_BYTES, MAX_ROADS};
pub use options::Options;
pub use read::is_map;

use crate::notes::Notes;
use crate::places::doors::Doors;
use crate::places::{parks, residents, services, stops};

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

/// Reads a map in any of those formats, and writes a scenario that is known to load.
pub fn import(bytes: &[u8], options: &Options) -> Result<Import, Error> {
    let import = convert(&read::map(bytes)?, options)?;
    burgh_scenario::Scenario::parse(&import.scenario)
        .and_then(|scenario| scenario.start())
        .map_err(|errors| Error::beyond_scenario(&errors))?;
    Ok(import)
}

fn convert(map: &map::Map, options: &Options) -> Result<Import, Error> {
    let mut notes = Notes::default();
    let mut streets = streets::streets(map, options.depots, &mut notes)?;
    stops::cut_long_roads(map, &mut streets);
    notes.assume("traffic by the class of each road, on lanes that are built for it");
    let doors = Doors::new(&streets);
    let residents = residents::residents(map, &doors, options.citizens, &mut notes);
    let parks = parks::parks(map, &doors, &mut notes);
    let services = services::services(map, &doors, residents.iter().sum(), &mut notes);
    let depots = depots::place(&streets, &parks, options, &mut notes);

    let notes = notes.into_sentences();
    let town = write::Town::new(&streets, residents, parks, services, depots);
    Ok(Import { scenario: town.to_toml(options.title.as_deref(), &notes), notes })
}
