//! Writes the scenario.

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Write};

use toml_writer::{ToTomlValue, TomlStringBuilder};

use crate::depots::Depot;
use crate::geometry::{self, Point};
use crate::places::parks::{PARK_SIZES, Park};
use crate::places::services::{self, Buildings, Facility, Named, Services};
use crate::streets::roads::{Fate, Road, Streets};
use crate::tags::street::{CLASSES, Role};

const ATTRIBUTION: &str = "Map data © OpenStreetMap contributors, under the Open Database License (ODbL): openstreetmap.org/copyright";

/// Two nodes may lie on one spot, but a road has a length.
const SHORTEST_ROAD: f64 = 0.1;

pub(crate) struct Town<'a> {
    streets: &'a Streets<'a>,
    /// The junctions that the scenario has, in order.
    junctions: Vec<usize>,
    /// The point that becomes (0, 0).
    centre: Point,
    /// For each junction.
    residents: Vec<u32>,
    parks: Vec<Park>,
    services: Services,
    depots: Vec<Depot>,
}

fn quoted(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}

/// To ten centimetres, and never `-0`.
fn rounded(metres: f64) -> f64 {
    (metres * 10.0).round() / 10.0 + 0.0
}

/// Tells apart things of one kind that share a name: `High Street`, `High Street (2)`.
#[derive(Default)]
struct Namer {
    uses: HashMap<String, u32>,
    taken: HashSet<String>,
}

impl Namer {
    fn unique(&mut self, name: &str) -> String {
        // A scenario keeps `road#12` and the like for things with no name.
        let name =
            ["road#", "park#", "building#", "depot#"].iter().fold(name.to_owned(), |name, it| {
                match name.strip_prefix(it) {
                    Some(rest) => format!("{} #{rest}", it.trim_end_matches('#')),
                    None => name,
                }
            });
        let uses = self.uses.entry(name.clone()).or_default();
        loop {
            *uses += 1;
            let numbered = if *uses == 1 { name.clone() } else { format!("{name} ({uses})") };
            if self.taken.insert(numbered.clone()) {
                return quoted(&numbered);
            }
        }
    }
}

impl<'a> Town<'a> {
    pub(crate) fn new(
        streets: &'a Streets<'a>,
        residents: Vec<u32>,
        parks: Vec<Park>,
        services: Services,
        depots: Vec<Depot>,
    ) -> Self {
        let mut junctions: Vec<_> =
            streets.roads.iter().filter(|it| it.is_in_scenario()).flat_map(|it| it.ends).collect();
        junctions.sort_unstable();
        junctions.dedup();
        let [low, high] = geometry::bounds(junctions.iter().map(|&it| streets.junctions[it].point));
        let centre = [0, 1].map(|axis| low[axis].midpoint(high[axis]));
        Self { streets, junctions, centre, residents, parks, services, depots }
    }

    fn point(&self, point: Point) -> Point {
        [0, 1].map(|axis| rounded(point[axis] - self.centre[axis]))
    }

    pub(crate) fn to_toml(&self, title: Option<&str>, notes: &[String]) -> String {
        let mut text = String::from(
            "# Imported from OpenStreetMap. A junction is named after its node there.\n#\n",
        );
        text.extend(notes.iter().map(|note| format!("# {note}\n")));
        self.write(title, &mut text).expect("a string takes any text");
        text
    }

    fn roads(&self) -> impl Iterator<Item = &Road<'a>> {
        self.streets.roads.iter().filter(|road| road.is_in_scenario())
    }

    fn node(&self, junction: usize) -> String {
        match self.streets.junctions[junction].id {
            Some(id) => format!("\"n{id}\""),
            None => format!("\"stop {junction}\""),
        }
    }

    fn write(&self, title: Option<&str>, out: &mut String) -> fmt::Result {
        writeln!(out, "\ntitle = {}", quoted(title.unwrap_or("An imported town")))?;
        writeln!(out, "question = \"How many crews does it need?\"")?;
        writeln!(out, "attribution = {}\ndays = 30", quoted(ATTRIBUTION))?;
        writeln!(out, "\n[partner_search]\nenabled = false")?;
        self.write_types(out)?;
        self.write_services(out)?;
        self.write_depots(out)?;
        let mut namer = Namer::default();
        for Buildings { facility, all, .. } in &self.services.buildings {
            for Named { name, junction } in all {
                let (name, node) = (namer.unique(name), self.node(*junction));
                writeln!(
                    out,
                    "\n[[building]]\nname = {name}\ntype = \"{}\"\nnode = {node}",
                    facility.name
                )?;
            }
        }
        let mut namer = Namer::default();
        for Park { name, size, junction, entrances } in &self.parks {
            let (name, node) = (namer.unique(name), self.node(*junction));
            writeln!(out, "\n[[park]]\nname = {name}\ntype = \"{}\"\nnode = {node}", size.name)?;
            write_list(out, "entrances", entrances.iter().map(|&it| self.node(it)))?;
        }
        self.write_roads(out)?;
        self.write_nodes(out)
    }

    fn write_types(&self, out: &mut String) -> fmt::Result {
        for class in CLASSES.iter().filter(|&class| {
            self.roads().filter_map(|it| it.street.lanes()).any(|it| it.class == class)
        }) {
            let (wear, vehicles) = (class.traffic_wear, class.traffic);
            let factor = (wear / f64::from(vehicles) * 1e9).round() / 1e9;
            writeln!(out, "\n[lane_type.{}]", class.name)?;
            writeln!(out, "traffic_factor = {factor} # {vehicles} vehicles add a wear of {wear}")?;
        }
        for size in PARK_SIZES.iter().filter(|&size| self.parks.iter().any(|it| it.size == size)) {
            writeln!(out, "\n[park_type.{}]\npool = {}", size.name, size.pool)?;
            let (range, capacity) = (size.range, size.capacity);
            writeln!(
                out,
                "coverage = {{ range = {range}, capacity = {capacity}, magnitude = 1 }}"
            )?;
        }
        Ok(())
    }

    fn write_services(&self, out: &mut String) -> fmt::Result {
        let by_service =
            self.services.buildings.chunk_by(|a, b| a.facility.service == b.facility.service);
        for service in by_service.map(|it| it[0].facility.service) {
            writeln!(out, "\n[service.{service}]")?;
            if service == services::EDUCATION {
                writeln!(out, "demand = {{ child = 1, teen = 1 }}")?;
            }
        }
        for Buildings { facility: Facility { name, service, range, .. }, capacity, .. } in
            &self.services.buildings
        {
            writeln!(out, "\n[building_type.{name}]")?;
            writeln!(
                out,
                "coverage = [{{ service = \"{service}\", range = {range}, capacity = {capacity}, magnitude = 1 }}]"
            )?;
        }
        if self.services.stations.is_empty() {
            return Ok(());
        }
        let (speed, rate, deadline) =
            (services::ENGINE_KM_PER_HOUR, services::CALL_RATE, services::DEADLINE_MINUTES);
        writeln!(out, "\n[trade.fire]\nurgent = true\nspeed = {} # {speed} km/h", 24 * speed)?;
        writeln!(out, "repair_rate = 24 # so one unit of work takes an hour\nload = 4")?;
        writeln!(
            out,
            "# Engines are not paid for from the upkeep.\ncost_per_day = 0\ncost_per_km = 0\ncost_per_work = 0"
        )?;
        writeln!(
            out,
            "\n[call_type.fire]\ntrade = \"fire\"\nwork = 1\ndeadline_minutes = {deadline}"
        )?;
        writeln!(out, "rate = {rate} # a day, for each 1,000 people")
    }

    fn write_depots(&self, out: &mut String) -> fmt::Result {
        let mut namer = Namer::default();
        let mut write = |out: &mut String, name: &str, junction, crews| {
            writeln!(
                out,
                "\n[[depot]]\nname = {}\nnode = {}\ncrews = {crews}",
                namer.unique(name),
                self.node(junction)
            )
        };
        for (number, &Depot { junction, crews }) in (1..).zip(&self.depots) {
            write(out, &format!("depot {number}"), junction, crews)?;
        }
        for Named { name, junction } in &self.services.stations {
            write(out, name, *junction, self.services.engines)?;
            writeln!(out, "serves = [\"fire\"]")?;
        }
        Ok(())
    }

    fn write_roads(&self, out: &mut String) -> fmt::Result {
        let mut namer = Namer::default();
        for road @ Road { way, street, ends, shape, metres, fate } in self.roads() {
            let name = match &street.name {
                Some(name) => namer.unique(name),
                None if street.role == Role::Turn => namer.unique("turn"),
                None => namer.unique(&format!("way {way}")),
            };
            let [from, to] = ends.map(|end| self.node(end));
            writeln!(out, "\n[[road]]\nname = {name}\nfrom = {from}\nto = {to}")?;
            writeln!(out, "length = {}", rounded(metres.max(SHORTEST_ROAD)))?;
            match street.lanes() {
                Some(it) => writeln!(
                    out,
                    "lanes = [{{ type = \"{}\", count = {} }}]",
                    it.class.name, it.count
                )?,
                None => writeln!(out, "lanes = []")?,
            }
            if road.is_one_way() {
                writeln!(out, "one_way = true")?;
            }
            match street.lanes().filter(|_| *fate == Fate::Kept) {
                Some(it) => writeln!(out, "traffic = {}", it.class.traffic)?,
                None => writeln!(out, "native = true")?,
            }
            if *fate == Fate::Footway {
                writeln!(out, "passable = false\nwalkable = true")?;
            } else if !street.is_walkable {
                writeln!(out, "walkable = false")?;
            }
            // Whole metres are enough to draw by.
            let bends = shape[1..shape.len() - 1]
                .iter()
                .map(|&it| self.point(it).map(|it| it.round() as i64));
            write_list(out, "shape", bends.map(|[x, y]| format!("[{x}, {y}]")))?;
        }
        Ok(())
    }

    fn write_nodes(&self, out: &mut String) -> fmt::Result {
        for &junction in &self.junctions {
            let [x, y] = self.point(self.streets.junctions[junction].point);
            writeln!(out, "\n[[node]]\nname = {}\nx = {x}\ny = {y}", self.node(junction))?;
            if let residents @ 1.. = self.residents[junction] {
                writeln!(out, "residents = {residents}")?;
            }
        }
        Ok(())
    }
}

/// Nothing for an empty one.
fn write_list(out: &mut String, key: &str, items: impl Iterator<Item = String>) -> fmt::Result {
    let items: Vec<_> = items.collect();
    if items.is_empty() { Ok(()) } else { writeln!(out, "{key} = [{}]", items.join(", ")) }
}
