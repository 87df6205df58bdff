//! A seeded city of any size: a bent grid of streets, with a river down the middle.

use burgh::*;
use burgh_lives::Lives;
use burgh_num::Dice;

use crate::file::Generate;
use crate::names::Names;
use crate::settlers;

const BLOCK_METRES: f64 = 100.0;
/// Every fourth line of the grid is a wide one, and bridges the river.
const MAIN_LINE: u32 = 4;
const ROADS_PER_DEPOT: u32 = 500;
const CREWS_PER_STATION: u32 = 2;
/// With the default settings and some traffic, this leaves a crew time to spare.
const LANES_PER_CREW: u32 = 160;
/// Ten households, of 2.5 members on average.
const SIZES: [u32; 10] = [1, 3, 2, 4, 1, 3, 2, 5, 1, 3];
/// The children and teens among the people that a scenario without lives makes, on average.
pub const YOUNG_SHARE: f64 = 0.376;
const MEAN_LANES: u32 = 6;
const GRID_DICE: u64 = 101;
const RESIDENTS_DICE: u64 = 102;

/// A town is given names while it has no more lines than this has words.
const WORDS: [&str; 32] = [
    "Alder", "Birch", "Cedar", "Dock", "Elm", "Ferry", "Granary", "Hazel", "Ivy", "Juniper",
    "Kiln", "Linden", "Mill", "Nettle", "Orchard", "Poplar", "Quarry", "Rowan", "Sorrel",
    "Tannery", "Upland", "Vine", "Willow", "Yew", "Abbey", "Beacon", "Canal", "Dune", "Forge",
    "Harbour", "Market", "Tower",
];

struct Luck {
    dice: Dice,
    rolls: u64,
}

impl Luck {
    fn below(&mut self, bound: u32) -> u32 {
        self.rolls += 1;
        ((u64::from(self.dice.roll(self.rolls)) * u64::from(bound)) >> 32) as u32
    }

    fn with_wealth(&mut self, def: HouseholdDef) -> HouseholdDef {
        def.with_money(self.below(8000).cast_signed()).with_goods(self.below(1000).cast_signed())
    }
}

struct Generator<'a> {
    city: &'a mut City,
    names: &'a mut Names,
    luck: Luck,
    /// The nodes in a row of the grid.
    width: u32,
    nodes: Vec<NodeId>,
    districts: Vec<DistrictId>,
}

/// Houses so many people at each of some nodes.
pub(crate) fn add_residents(
    city: &mut City,
    names: &mut Names,
    homes: impl Iterator<Item = (NodeId, u32)>,
) -> Result<(), Error> {
    let (mut generator, mut sizes) =
        (Generator::new(city, names, RESIDENTS_DICE), SIZES.into_iter().cycle());
    if let Ok(lives) = Lives::of(generator.city) {
        let home = |node| generator.luck.with_wealth(HouseholdDef::default().with_node(node));
        return settlers::add(generator.city, lives, homes, home);
    }
    for (node, mut people) in homes {
        while people > 0
            && let Some(size) = sizes.next()
        {
            people -= generator.household(HouseholdDef::default().with_node(node), size, people)?;
        }
    }
    Ok(())
}

pub(crate) fn add(city: &mut City, names: &mut Names, wanted: &Generate) -> Result<(), Error> {
    let roads = roads_of(wanted);
    let mut generator = Generator::new(city, names, GRID_DICE);
    generator.width = (roads * 2 / 3).isqrt() + 2;
    let lanes = generator.streets(roads, wanted.lanes.unwrap_or(MEAN_LANES))?;
    for (place, &node) in generator.nodes.iter().enumerate() {
        let district = generator.district(place);
        generator.city.set_district(node, district)?;
    }
    generator.parks(wanted.parks.unwrap_or(wanted.citizens.div_ceil(500)))?;
    generator.buildings(wanted.citizens.div_ceil(500))?;
    let depots = wanted.depots.unwrap_or(roads.div_ceil(ROADS_PER_DEPOT));
    let crews = lanes.div_ceil(LANES_PER_CREW * depots.max(1)).min(limits::CREWS_PER_DEPOT);
    generator.depots(depots, wanted.crews.unwrap_or(crews), wanted.stations.unwrap_or(0))?;
    generator.households(wanted.citizens)
}

fn roads_of(wanted: &Generate) -> u32 {
    (wanted.citizens / 10).max(1)
}

/// The lanes that it will make, on average.
pub(crate) fn lanes_of(wanted: &Generate) -> u64 {
    u64::from(roads_of(wanted) * wanted.lanes.unwrap_or(MEAN_LANES))
}

/// A smooth wave between −1 and 1 with period 1, from arithmetic that is the same everywhere.
fn wave(phase: f64) -> f64 {
    let at = phase.fract() * 2.0 - 1.0;
    4.0 * at * (1.0 - at.abs())
}

impl<'a> Generator<'a> {
    fn new(city: &'a mut City, names: &'a mut Names, purpose: u64) -> Self {
        let (dice, districts) =
            (Dice::new(city.seed(), purpose, 0), city.all::<DistrictId>().skip(1).collect());
        Self { city, names, luck: Luck { dice, rolls: 0 }, width: 0, nodes: Vec::new(), districts }
    }

    fn below(&mut self, bound: u32) -> u32 {
        self.luck.below(bound)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    fn name(&mut self, id: impl Into<Id>, word: u32, name: impl FnOnce(&str) -> String) {
        let (id, is_town) = (id.into(), self.width as usize <= WORDS.len());
        if let Some(name) = WORDS.get(word as usize).filter(|_| is_town).map(|word| name(word))
            && !self.names.is_taken(id, &name)
        {
            self.names.insert(id, &name);
        }
    }

    /// The scenario's districts are bands from west to east.
    fn district(&self, node: usize) -> Option<DistrictId> {
        self.districts
            .get(node % self.width as usize * self.districts.len() / self.width as usize)
            .copied()
    }

    /// Lays the grid row by row until it has `roads` roads, and returns its lanes.
    fn streets(&mut self, roads: u32, mean_lanes: u32) -> Result<u32, Error> {
        let mut types: Vec<_> = self.city.all::<LaneTypeId>().collect();
        if types.is_empty() {
            types.push(self.city.define_lane_type(LaneTypeDef::default())?);
        }
        let (mut built, mut lanes, river) = (0, 0, self.width * 3 / 5);
        while built < roads {
            let place = self.nodes.len();
            let (column, row) = (place as u32 % self.width, place as u32 / self.width);
            let (east, north) = (f64::from(column), f64::from(row));
            let x = east + 0.6 * wave(north / 13.0) + if column >= river { 0.8 } else { 0.0 };
            let y = north + 0.5 * wave(east / 17.0 + 0.2);
            let [x, y] = [x, y].map(|blocks| blocks * BLOCK_METRES + f64::from(self.below(17)));
            let node = self.city.add_node(x, y)?;
            self.nodes.push(node);

            let has_west = column > 0 && (column != river || row.is_multiple_of(MAIN_LINE));
            let south = (row > 0).then(|| (place - self.width as usize, column, "Avenue", row));
            let west = has_west.then(|| (place - 1, row, "Street", column));
            for (neighbour, line, suffix, block) in
                south.into_iter().chain(west).take((roads - built) as usize)
            {
                let count = match line % MAIN_LINE {
                    0 => mean_lanes + self.below(mean_lanes + 1),
                    _ => 2 + self.below((mean_lanes * 5 / 3).saturating_sub(3).max(1)),
                };
                let lane =
                    LaneDef::new(self.pick(&types)).with_wear(f64::from(self.below(110)) / 100.0);
                let mut road = RoadDef::new(vec![lane; count as usize])
                    .with_street(Street::new(self.nodes[neighbour], node));
                road.district = self.district(place);
                let road = self.city.add_road(road)?;
                self.name(road, line, |word| format!("{word} {suffix} {block}"));
                (built, lanes) = (built + 1, lanes + count);
            }
        }
        Ok(lanes)
    }

    /// The place of the node for thing `number` of `count`, spread evenly over the map.
    fn spot(&self, number: u32, count: u32) -> usize {
        const GOLDEN_SECTION: f64 = 0.381_966_011_250_105;
        let rows = self.nodes.len() as u32 / self.width;
        let column = (f64::from(number) + 0.5) / f64::from(count) * f64::from(self.width);
        let row = (0.3 + f64::from(number) * GOLDEN_SECTION).fract() * f64::from(rows);
        (row as usize * self.width as usize + column as usize).min(self.nodes.len() - 1)
    }

    fn parks(&mut self, count: u32) -> Result<(), Error> {
        let mut types: Vec<_> = self.city.all::<ParkTypeId>().collect();
        if types.is_empty() {
            let plain = ParkTypeDef::new(4000).with_coverage(Coverage::new(600.0, 1500.0, 1.0));
            types.push(self.city.define_park_type(plain)?);
        }
        for (number, &park_type) in (0..count).zip(types.iter().cycle()) {
            let (place, pool) = (self.spot(number, count), self.city.park_type(park_type)?.pool);
            let mut park = ParkDef::new(park_type)
                .with_node(self.nodes[place])
                .with_renters(self.below(4))
                .with_maintenance(pool - self.below(pool / 10));
            park.district = self.district(place);
            let park = self.city.add_park(park)?;
            self.name(park, number, |word| format!("{word} Park"));
        }
        Ok(())
    }

    fn buildings(&mut self, count: u32) -> Result<(), Error> {
        let types: Vec<_> = self.city.all::<BuildingTypeId>().collect();
        let upgrades: Vec<_> = self.city.all::<UpgradeTypeId>().collect();
        for (number, &building_type) in (0..count).zip(types.iter().cycle()) {
            let (place, efficiency) =
                (self.below(self.nodes.len() as u32), f64::from(60 + self.below(60)) / 100.0);
            let def = BuildingDef::new(building_type)
                .with_node(self.nodes[place as usize])
                .with_efficiency(&[efficiency]);
            let building = self.city.add_building(def)?;
            let kind = self.names.of(building_type.into()).into_owned();
            self.name(building, number, |word| format!("{word} {kind}"));
            if !upgrades.is_empty() && self.below(2) == 0 {
                let upgrade = UpgradeDef::new(self.pick(&upgrades));
                match self.city.add_upgrade(building, upgrade) {
                    // Not every upgrade has to fit every type of building.
                    Ok(_) | Err(Error::ModeMismatch { .. }) => {}
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(())
    }

    fn depots(&mut self, count: u32, crews: u32, stations: u32) -> Result<(), Error> {
        let is_for_stations =
            |&id: &TradeId| stations > 0 && self.city.trade(id).is_ok_and(|it| it.urgent);
        let (urgent, trades): (Vec<_>, Vec<_>) = self.city.all().partition(is_for_stations);
        for number in 0..count {
            // Beside a park rather than on it, where there are as many of each.
            let place = (self.spot(number, count) + 1).min(self.nodes.len() - 1);
            let depot = self
                .city
                .add_depot(DepotDef::new(self.nodes[place], crews).with_trades(&trades))?;
            self.name(depot, number, |word| format!("{word} Depot"));
        }
        for number in 0..stations {
            let place = self.spot(number, stations).saturating_sub(2);
            let station = DepotDef::new(self.nodes[place], CREWS_PER_STATION).with_trades(&urgent);
            let station = self.city.add_depot(station)?;
            self.name(station, number, |word| format!("{word} Station"));
        }
        Ok(())
    }

    fn households(&mut self, mut citizens: u32) -> Result<(), Error> {
        if let Ok(lives) = Lives::of(self.city) {
            let Self { city, luck, nodes, .. } = self;
            return settlers::add(city, lives, [((), citizens)].into_iter(), |()| {
                let node = nodes[luck.below(nodes.len() as u32) as usize];
                luck.with_wealth(HouseholdDef::default().with_node(node))
            });
        }
        for size in SIZES.into_iter().cycle() {
            if citizens == 0 {
                break;
            }
            let kind = match self.below(20) {
                0 => HouseholdKind::Tourist,
                1 => HouseholdKind::Commuter,
                _ => HouseholdKind::Resident,
            };
            let place = self.below(self.nodes.len() as u32);
            let def = HouseholdDef::default().with_kind(kind).with_node(self.nodes[place as usize]);
            citizens -= self.household(def, size, citizens)?;
        }
        Ok(())
    }

    /// Adds a household of `size`, or of the people `left` if they are fewer, and returns how many.
    fn household(&mut self, def: HouseholdDef, size: u32, left: u32) -> Result<u32, Error> {
        let household = self.city.add_household(self.luck.with_wealth(def))?;
        let grown = if size <= 2 && self.below(3) == 0 { Age::Elderly } else { Age::Adult };
        let grown_members = if self.below(5) == 0 { 1 } else { 2 };
        for member in 0..size.min(left) {
            let age =
                if member < grown_members { grown } else { self.pick(&[Age::Child, Age::Teen]) };
            let sex = self.pick(&[Sex::Female, Sex::Male]);
            self.city.add_citizen(household, CitizenDef::new(age, sex))?;
        }
        Ok(size.min(left))
    }
}
