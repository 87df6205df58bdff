//! The tags of what is driven or walked along.

use super::Tags;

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
}

#[rustfmt::skip]
pub(crate) static CLASSES: [Class; 7] = [
    Class { name: "motorway", values: &["motorway"], lanes: [2, 4], traffic: 12_500, traffic_wear: 0.25 },
    Class { name: "trunk", values: &["trunk"], lanes: [2, 2], traffic: 8000, traffic_wear: 0.2 },
    Class { name: "primary", values: &["primary"], lanes: [1, 2], traffic: 5000, traffic_wear: 0.2 },
    Class { name: "secondary", values: &["secondary"], lanes: [1, 2], traffic: 3000, traffic_wear: 0.15 },
    Class { name: "tertiary", values: &["tertiary", "busway"], lanes: [1, 2], traffic: 1500, traffic_wear: 0.15 },
    Class { name: "residential", values: &["residential", "unclassified", "living_street", "road"], lanes: [1, 2], traffic: 400, traffic_wear: 0.1 },
    Class { name: "service", values: &["service", "pedestrian"], lanes: [1, 1], traffic: 100, traffic_wear: 0.05 },
];

const MOST_LANES: f64 = 32.0;
/// The keys that say whether cars may pass, besides `access`. The narrowest comes first, and overrides the rest.
const CAR_KEYS: [&str; 3] = ["motorcar", "motor_vehicle", "vehicle"];
const OPEN: &str = "yes designated official permissive destination delivery";
const CLOSED: &str = "private no";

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

/// What the town has to mend.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lanes {
    pub(crate) class: &'static Class,
    pub(crate) count: u32,
    pub(crate) tag: LanesTag,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// The town's own.
    Public(Lanes),
    Private,
    /// A track, a driveway or a parking aisle.
    Minor,
    /// One that takes cars.
    Ferry,
    /// No vehicle passes.
    Path,
    /// Made up, to stand for the roads beyond the map's edge.
    Turn,
}

#[derive(Clone, Debug)]
pub(crate) struct Street {
    pub(crate) role: Role,
    pub(crate) name: Option<Box<str>>,
    pub(crate) direction: Direction,
    pub(crate) is_walkable: bool,
    pub(crate) is_ferry: bool,
    /// Whether a front door could open on it.
    pub(crate) gives_access: bool,
    /// Whether people live along it, even if no home is drawn.
    pub(crate) is_residential: bool,
}

impl Street {
    pub(crate) fn lanes(&self) -> Option<Lanes> {
        if let Role::Public(lanes) = self.role { Some(lanes) } else { None }
    }
}

impl<T: AsRef<str>> Tags<'_, T> {
    pub(crate) fn street(&self) -> Option<Street> {
        let highway = self.word("highway");
        let (is_link, main) = (highway.ends_with("_link"), highway.trim_end_matches("_link"));
        let (direction, is_single_file) = self.direction(main);
        let role = match CLASSES.iter().find(|class| class.values.contains(&main)) {
            Some(_) if main == "pedestrian" && !self.is_open_to_vehicles() => Role::Path,
            Some(_) if self.is_private() => self.private_role(),
            Some(_)
                if self.is("service", "driveway parking_aisle drive-through")
                    || self.is("area", "yes") =>
            {
                Role::Minor
            }
            Some(class) => Role::Public(self.lanes(class, direction, is_single_file, is_link)),
            None => self.other_role()?,
        };
        let is_for_cars_alone = main == "motorway" || self.is("motorroad", "yes");
        let is_walkable = match role {
            _ if self.is("foot", "no") || main == "motorway" => false,
            _ if self.is("foot", OPEN) => true,
            Role::Path | Role::Minor => !self.is("foot", CLOSED) && !self.is("access", CLOSED),
            _ => !is_for_cars_alone,
        };
        let is_in_tunnel = self.has("tunnel") && !self.is("tunnel", "building_passage");
        let gives_access =
            is_walkable && !(is_for_cars_alone || is_link || is_in_tunnel || self.has("bridge"));
        Some(Street {
            role,
            name: self.name(),
            // A crew may take any way that is not the town's in either direction.
            direction: if matches!(role, Role::Public(_)) { direction } else { Direction::Both },
            is_walkable,
            is_ferry: self.is("route", "ferry"),
            gives_access,
            is_residential: gives_access && matches!(main, "residential" | "living_street"),
        })
    }

    fn other_role(&self) -> Option<Role> {
        if self.is("route", "ferry") {
            // One that names only pedestrians takes nothing else.
            let takes_cars = self.admits_cars().unwrap_or(!self.is("foot", OPEN));
            return Some(if takes_cars { Role::Ferry } else { Role::Path });
        }
        let is_path = self.is("highway", "footway path steps cycleway bridleway");
        match self.is("highway", "track") || (is_path && self.is_open_to_vehicles()) {
            true if self.is_private() => Some(self.private_role()),
            true => Some(Role::Minor),
            false => is_path.then_some(Role::Path),
        }
    }

    fn admits_cars(&self) -> Option<bool> {
        CAR_KEYS.iter().find(|key| self.get(key).is_some()).map(|key| self.is(key, OPEN))
    }

    /// For some of them, or at some hours, is enough for a crew.
    fn is_open_to_vehicles(&self) -> bool {
        let at_some_hours = |key: &&str| self.is_open_when(&format!("{key}:conditional"));
        self.admits_cars().unwrap_or(self.is("access", "destination delivery"))
            || ["psv", "bus"].iter().any(|key| self.is(key, OPEN))
            || CAR_KEYS.iter().any(at_some_hours)
    }

    /// For a tag such as `delivery @ (06:00-11:00)`.
    fn is_open_when(&self, key: &str) -> bool {
        self.word(key)
            .split('@')
            .next()
            .is_some_and(|value| OPEN.split(' ').any(|it| it == value.trim()))
    }

    /// A street that only bans cars is still the town's.
    fn is_private(&self) -> bool {
        let for_cars = CAR_KEYS.iter().find(|key| self.get(key).is_some());
        let is_closed = match &*self.word("access") {
            "private" => {
                !for_cars.is_some_and(|key| self.is(key, "yes designated permissive destination"))
            }
            "no" | "customers" | "military" => !self.is_open_to_vehicles(),
            _ => for_cars.is_some_and(|key| self.is(key, "private")),
        };
        is_closed || self.is("ownership", "private")
    }

    /// One that all may walk can shorten a walk, as a track can.
    fn private_role(&self) -> Role {
        if self.is("foot", OPEN) { Role::Minor } else { Role::Private }
    }

    /// And whether its traffic goes one way at a time.
    fn direction(&self, highway: &str) -> (Direction, bool) {
        match &*self.word("oneway") {
            "yes" | "true" | "1" => (Direction::Forward, true),
            "-1" | "reverse" => (Direction::Backward, true),
            "reversible" | "alternating" => (Direction::Both, true),
            "no" | "false" | "0" => (Direction::Both, false),
            _ if highway == "motorway" || self.is("junction", "roundabout circular") => {
                (Direction::Forward, true)
            }
            _ => (Direction::Both, false),
        }
    }

    fn lanes(
        &self,
        class: &'static Class,
        direction: Direction,
        is_single_file: bool,
        is_link: bool,
    ) -> Lanes {
        let [one_way, two_way] = if is_link { [1, 2] } else { class.lanes }.map(f64::from);
        let all = self.number("lanes", MOST_LANES);
        let [forward, backward, middle] = ["lanes:forward", "lanes:backward", "lanes:both_ways"]
            .map(|key| self.number(key, MOST_LANES).or(self.is(key, "0").then_some(0.0)));
        let by_direction = forward.or(backward).or(middle).map(|_| {
            let [forward, backward] = match (direction, is_single_file) {
                // The other side of a one-way street, if it has one, is a bus lane.
                (Direction::Forward, _) => [forward.unwrap_or(one_way), backward.unwrap_or(0.0)],
                (Direction::Backward, _) => [forward.unwrap_or(0.0), backward.unwrap_or(one_way)],
                // The same lanes serve both in turn.
                (_, true) => [forward.unwrap_or(0.0).max(backward.unwrap_or(0.0)), 0.0],
                _ => [forward, backward].map(|it| it.unwrap_or((two_way / 2.0).ceil())),
            };
            forward + backward + middle.unwrap_or(0.0)
        });
        let stated = all.or(by_direction.filter(|&it| it > 0.0));
        let tag = match (stated, self.get("lanes")) {
            (None, _) => LanesTag::Missing,
            (_, Some(text)) if text.parse::<u32>().is_err() => LanesTag::Untidy,
            _ => LanesTag::Plain,
        };
        let count = stated.unwrap_or(if is_single_file { one_way } else { two_way });
        Lanes { class, count: count.min(MOST_LANES).round() as u32, tag }
    }
}
