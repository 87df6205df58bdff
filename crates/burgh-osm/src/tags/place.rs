//! The tags of what has an outline, or is mapped as a point in place of one.

use super::Tags;

const MOST_STOREYS: f64 = 200.0;
const MOST_FLATS: f64 = 5000.0;
/// From so many storeys on, those above a shop are flats wherever it stands, unless it is as large as a hall.
const SURELY_FLATS: f64 = 3.0;

/// What serves the people around it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Amenity {
    Park,
    School,
    Hospital,
    Clinic,
    FireStation,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Building {
    Home {
        /// Those that are lived in, unless nothing tells.
        storeys: Option<f32>,
        flats: Option<f32>,
        sign: Sign,
    },
    Other,
}

/// What shows that a building is lived in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sign {
    /// Its tags say so.
    Stated,
    /// It has several storeys above a shop.
    AboveShop,
    /// Nothing says what else it is.
    Guess,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Land {
    Homes,
    /// Works, shops, offices, and the grounds of schools and hospitals.
    Work,
    /// Farms and parks.
    Open,
}

/// One outline can be several things, as a clinic in a block of flats is.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub(crate) amenity: Option<Amenity>,
    /// That of the amenity.
    pub(crate) name: Option<Box<str>>,
    pub(crate) building: Option<Building>,
    pub(crate) land: Option<Land>,
}

impl<T: AsRef<str>> Tags<'_, T> {
    pub(crate) fn place(&self) -> Option<Place> {
        self.0.first()?;
        let (amenity, building) = (self.amenity(), self.has("building").then(|| self.building()));
        let land = building.is_none().then(|| self.land(amenity)).flatten();
        (amenity.is_some() || building.is_some() || land.is_some()).then(|| Place {
            amenity,
            name: amenity.and_then(|_| self.name()),
            building,
            land,
        })
    }

    /// The people of the settlement whose name this node stands for.
    pub(crate) fn population(&self) -> Option<u32> {
        let digits = self.get("population").filter(|_| self.is("place", "city town village"))?;
        digits.replace([' ', ','], "").parse().ok()
    }

    fn amenity(&self) -> Option<Amenity> {
        let is_green = self.is("leisure", "park garden common recreation_ground")
            || self.is("landuse", "recreation_ground village_green");
        let is_private =
            || self.is("access", "private no") || self.is("garden:type", "residential private");
        let amenity = match (&*self.word("amenity"), &*self.word("healthcare")) {
            ("school", _) => Amenity::School,
            ("fire_station", _) => Amenity::FireStation,
            ("hospital", _) | ("", "hospital") => Amenity::Hospital,
            ("clinic", _) | ("" | "doctors", "clinic" | "centre") => Amenity::Clinic,
            _ if is_green && !is_private() => Amenity::Park,
            _ => return None,
        };
        // Imports of place names have brought in many a school that closed a century ago.
        let is_gone = self.is("disused", "yes")
            || self.is("abandoned", "yes")
            || self.get("name").is_some_and(|it| it.ends_with("(historical)"));
        (!is_gone).then_some(amenity)
    }

    fn land(&self, amenity: Option<Amenity>) -> Option<Land> {
        const WORK: &str = "industrial commercial retail railway port depot garages quarry landfill military construction education";
        const OPEN: &str = "farmland farmyard farm meadow orchard vineyard greenhouse_horticulture plant_nursery allotments cemetery";
        match amenity {
            _ if self.is("landuse", "residential") => Some(Land::Homes),
            Some(Amenity::Park) => Some(Land::Open),
            Some(_) => Some(Land::Work),
            None if self.is("landuse", OPEN)
                || self.is("leisure", "sports_centre golf_course")
                || self.is("tourism", "camp_site") =>
            {
                Some(Land::Open)
            }
            None => (self.is("landuse", WORK)
                || self.is("amenity", "university college prison")
                || self.is("man_made", "works wastewater_plant")
                || self.is("aeroway", "aerodrome")
                || self.is("power", "plant substation"))
            .then_some(Land::Work),
        }
    }

    fn building(&self) -> Building {
        const OTHER_USES: [&str; 11] = [
            "amenity",
            "shop",
            "office",
            "craft",
            "tourism",
            "leisure",
            "historic",
            "man_made",
            "power",
            "railway",
            "healthcare",
        ];
        let (levels, flats) = (
            self.number("building:levels", MOST_STOREYS),
            self.number("building:flats", MOST_FLATS),
        );
        let is_lived_in = flats.is_some()
            || self
                .get("building:use")
                .is_some_and(|it| it.split(';').any(|it| it.trim() == "residential"));
        let has_shop = (self.has("shop") && !self.is("shop", "mall department_store"))
            || self.is("amenity", "restaurant cafe bar pub fast_food pharmacy bank");
        let has_other_use =
            || OTHER_USES.iter().any(|key| self.has(key)) || self.get("building:use").is_some();
        let is_empty = ["abandoned", "disused", "ruins"].iter().any(|key| self.has(key))
            || self.is("wall", "no");
        let (usual, sign): (Option<f64>, _) = match &*self.word("building") {
            _ if is_empty => return Building::Other,
            "apartments" | "dormitory" => (Some(4.0), Sign::Stated),
            "house" | "detached" | "semidetached_house" | "terrace" | "farm" => {
                (Some(2.0), Sign::Stated)
            }
            "bungalow" | "cabin" | "static_caravan" | "stilt_house" | "ger" | "houseboat"
            | "trullo" => (Some(1.0), Sign::Stated),
            "residential" => (None, Sign::Stated),
            _ if is_lived_in => (None, Sign::Stated),
            "yes" if has_shop && levels >= Some(SURELY_FLATS) => (None, Sign::AboveShop),
            "yes" if has_shop && levels >= Some(2.0) => (None, Sign::Guess),
            "yes" if !has_other_use() => (None, Sign::Guess),
            _ => return Building::Other,
        };
        let storeys =
            levels.or(usual).map(|it| (it - f64::from(u8::from(has_shop))).max(1.0) as f32);
        Building::Home { storeys, flats: flats.map(|it| it as f32), sign }
    }
}
