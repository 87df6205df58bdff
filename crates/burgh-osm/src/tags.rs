//! What OpenStreetMap's tags mean to us.

/// A class of road, which becomes a lane type.
#[derive(Debug, PartialEq)]
pub(crate) struct Class {
    pub(crate) name: &'static str,
    /// The values of `highway` that it stands for, with or without `_link`.
    values: &'static [&'static str],
    /// Its lanes where the map gives none: if it is one-way, and if not.
    lanes: [u32; 2],
    /// Vehicles a day on each lane.
    pub(crate) traffic: u32,
    /// The wear that this traffic adds in a day. A road is built for its traffic, so this differs
    /// far less than the traffic does.
    pub(crate) traffic_wear: f64,
    /// Whether people live along it, where the map has no buildings to say so.
    pub(crate) has_homes: bool,
}

#[rustfmt::skip]
pub(crate) static CLASSES: [Class; 7] = [
    Class { name: "motorway", values: &["motorway"], lanes: [2, 4], traffic: 12_500, traffic_wear: 0.25, has_homes: false },
    Class { name: "trunk", values: &["trunk"], lanes: [2, 2], traffic: 8000, traffic_wear: 0.2, has_homes: false },
    Class { name: "primary", values: &["primary"], lanes: [1, 2], traffic: 5000, traffic_wear: 0.2, has_homes: false },
    Class { name: "secondary", values: &["secondary"], lanes: [1, 2], traffic: 3000, traffic_wear: 0.15, has_homes: false },
    Class { name: "tertiary", values: &["tertiary", "busway"], lanes: [1, 2], traffic: 1500, traffic_wear: 0.15, has_homes: true },
    Class { name: "residential", values: &["residential", "unclassified", "living_street", "road"], lanes: [1, 2], traffic: 400, traffic_wear: 0.1, has_homes: true },
    Class { name: "service", values: &["service"], lanes: [1, 1], traffic: 100, traffic_wear: 0.05, has_homes: false },
];

const MOST_LANES: f64 = 32.0;
const MOST_STOREYS: f64 = 200.0;
/// Short enough for a city's names, whatever the script.
const LONGEST_NAME: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Direction {
    Both,
    Forward,
    Backward,
}

/// How well the map gives a road's lanes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LanesTag {
    Plain,
    /// Such as `2;3` or `1.5`.
    Untidy,
    Missing,
}

#[derive(Clone, Debug)]
pub(crate) struct Street {
    pub(crate) class: &'static Class,
    pub(crate) name: Option<String>,
    pub(crate) direction: Direction,
    pub(crate) lanes: u32,
    pub(crate) lanes_tag: LanesTag,
}

#[derive(Clone, Debug)]
pub(crate) enum Feature {
    Street(Box<Street>),
    /// A `highway` that crews do not keep: a path, a track, a driveway or a square.
    OtherHighway,
    Park {
        name: Option<Box<str>>,
    },
    /// `is_certain` is false for a building that says nothing of its use.
    Home {
        storeys: f32,
        is_certain: bool,
    },
}

/// The tags of one way or relation.
pub(crate) struct Tags<'a, T>(pub(crate) &'a [(T, T)]);

impl<T: AsRef<str>> Tags<'_, T> {
    fn get(&self, key: &str) -> Option<&str> {
        let (_, value) = self.0.iter().find(|(other, _)| other.as_ref().trim() == key)?;
        Some(value.as_ref().trim()).filter(|value| !value.is_empty())
    }

    /// The first of a tag's values, in lower case; empty if there is no such tag.
    fn word(&self, key: &str) -> String {
        self.get(key)
            .and_then(|value| value.split(';').next())
            .unwrap_or_default()
            .trim()
            .to_lowercase()
    }

    /// The number that a tag begins with, if that is from 1 to `most`.
    fn number(&self, key: &str, most: f64) -> Option<f64> {
        let digits = self
            .get(key)?
            .split(|letter: char| !letter.is_ascii_digit() && letter != '.')
            .next()?;
        digits.parse().ok().filter(|number| (1.0..=most).contains(number))
    }

    fn name(&self) -> Option<String> {
        let name = self.get("name").or(self.get("ref"))?.replace(char::is_control, " ");
        Some(name.chars().take(LONGEST_NAME).collect::<String>().trim().to_owned())
            .filter(|name| !name.is_empty())
    }

    pub(crate) fn is_multipolygon(&self) -> bool {
        self.word("type") == "multipolygon"
    }

    /// What a way is, if it is anything to us.
    pub(crate) fn feature(&self) -> Option<Feature> {
        match self.get("highway") {
            Some(_) => {
                Some(self.street().map_or(Feature::OtherHighway, |it| Feature::Street(it.into())))
            }
            None => self.area(),
        }
    }

    /// What an outline is, if it is anything to us.
    pub(crate) fn area(&self) -> Option<Feature> {
        self.home().or_else(|| self.park())
    }

    fn street(&self) -> Option<Street> {
        let highway = self.word("highway");
        let main = highway.trim_end_matches("_link");
        let class = CLASSES.iter().find(|class| class.values.contains(&main))?;
        let is_private =
            matches!(&*self.word("service"), "driveway" | "parking_aisle" | "drive-through");
        if is_private || self.word("area") == "yes" {
            return None;
        }
        let is_circle = matches!(&*self.word("junction"), "roundabout" | "circular");
        let direction = match &*self.word("oneway") {
            "yes" | "true" | "1" => Direction::Forward,
            "-1" | "reverse" => Direction::Backward,
            "no" | "false" | "0" | "reversible" | "alternating" => Direction::Both,
            _ if is_circle || highway == "motorway" => Direction::Forward,
            _ => Direction::Both,
        };
        let by_direction = || {
            let [forward, backward] =
                ["lanes:forward", "lanes:backward"].map(|key| self.number(key, MOST_LANES));
            Some(forward? + backward?)
        };
        let stated = self.number("lanes", MOST_LANES).or_else(by_direction);
        let lanes_tag = match (stated, self.get("lanes")) {
            (None, _) => LanesTag::Missing,
            (_, Some(text)) if text.parse::<u32>().is_err() => LanesTag::Untidy,
            _ => LanesTag::Plain,
        };
        let usual = match direction {
            Direction::Both => class.lanes[1],
            _ if main != highway => 1,
            _ => class.lanes[0],
        };
        let lanes = stated.map_or(usual, |lanes| lanes.round() as u32);
        Some(Street { class, name: self.name(), direction, lanes, lanes_tag })
    }

    fn park(&self) -> Option<Feature> {
        let is_green =
            matches!(&*self.word("leisure"), "park" | "garden" | "common" | "recreation_ground")
                || matches!(&*self.word("landuse"), "recreation_ground" | "village_green");
        let is_private = matches!(&*self.word("access"), "private" | "no")
            || self.word("garden:type") == "residential";
        (is_green && !is_private).then(|| Feature::Park { name: self.name().map(Box::from) })
    }

    fn home(&self) -> Option<Feature> {
        const OTHER_USES: [&str; 9] = [
            "amenity", "shop", "office", "tourism", "leisure", "historic", "man_made", "power",
            "railway",
        ];
        let (storeys, is_certain) = match &*self.word("building") {
            "apartments" | "dormitory" => (4.0, true),
            "residential" | "house" | "detached" | "semidetached_house" | "terrace" | "farm" => {
                (2.0, true)
            }
            "bungalow" | "cabin" | "static_caravan" => (1.0, true),
            "yes" if OTHER_USES.iter().all(|key| self.get(key).is_none()) => (2.0, false),
            _ => return None,
        };
        let storeys = self.number("building:levels", MOST_STOREYS).unwrap_or(storeys) as f32;
        Some(Feature::Home { storeys, is_certain })
    }
}
