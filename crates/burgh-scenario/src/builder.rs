//! Turns a file's things into commands on a city.

use std::collections::BTreeSet;
use std::sync::Arc;

use burgh::*;
use burgh_lives::{Lives, LivesSettings};

use crate::names::{Finder, Names};
use crate::source::{Path, Problem, Problems};
use crate::stand_in::StandIn;
use crate::{cells, file, settlers};

type Built = Result<(), Problem>;

pub(crate) struct Builder<'a> {
    pub(crate) city: &'a mut City,
    pub(crate) names: &'a mut Names,
    stand_in: &'a mut Arc<StandIn>,
    lives: Option<Lives>,
    pub(crate) added: Vec<Id>,
    /// They are set once all is built, since one may name a thing that comes later.
    cells: Vec<(Id, &'a file::Cells, Path)>,
}

impl<'a> Builder<'a> {
    pub(crate) fn new(
        city: &'a mut City,
        names: &'a mut Names,
        stand_in: &'a mut Arc<StandIn>,
    ) -> Self {
        Self {
            lives: Lives::of(city).ok(),
            city,
            names,
            stand_in,
            added: Vec::new(),
            cells: Vec::new(),
        }
    }

    fn finder(&self) -> Finder<'_> {
        self.names.in_city(self.city)
    }

    /// Sets the cells of what has been built.
    pub(crate) fn set_cells(&mut self) -> Result<(), Vec<Problem>> {
        let mut problems = Problems::default();
        for (thing, cells, path) in std::mem::take(&mut self.cells) {
            problems.note(cells::commands(thing, cells, self.finder(), &path).and_then(
                |commands| {
                    commands.into_iter().try_for_each(|(path, it)| {
                        self.city.apply(it).map(drop).map_err(|error| path.refused(error))
                    })
                },
            ));
        }
        problems.end_stage()
    }

    pub(crate) fn give_cells(&mut self, thing: impl Into<Id>, cells: &'a file::Cells, path: &Path) {
        if cells.is_some() {
            self.cells.push((thing.into(), cells, path.clone()));
        }
    }

    /// Names what a command has just added, or reports its refusal.
    fn named<K: Copy + Into<Id>>(
        &mut self,
        added: Result<K, Error>,
        name: Option<&String>,
        path: &Path,
    ) -> Result<K, Problem> {
        let id = added.map_err(|error| path.refused(error))?;
        self.added.push(id.into());
        self.names.give(id, name.map(String::as_str), path).map(|()| id)
    }

    pub(crate) fn node(&mut self, node: &'a file::Node, path: &Path) -> Built {
        let added = self.city.add_node(node.x, node.y);
        let id = self.named(added, Some(&node.name), path)?;
        self.give_cells(id, &node.columns, path);
        match self.district_of(&node.district, path)? {
            None => Ok(()),
            district => self.city.set_district(id, district).map_err(|error| path.refused(error)),
        }
    }

    fn node_of(&self, name: &Option<String>, path: &Path) -> Result<Option<NodeId>, Problem> {
        self.finder().find_optional(Kind::Node, name, &path.at("node"))
    }

    fn district_of(
        &self,
        name: &Option<String>,
        path: &Path,
    ) -> Result<Option<DistrictId>, Problem> {
        self.finder().find_optional(Kind::District, name, &path.at("district"))
    }

    fn entrances(&mut self, thing: Id, names: &Option<Vec<String>>, path: &Path) -> Built {
        let (Some(names), path) = (names, path.at("entrances")) else { return Ok(()) };
        let find =
            |(place, name): (usize, &String)| self.finder().find(Kind::Node, name, &path.at(place));
        let nodes = names.iter().enumerate().map(find).collect::<Result<Vec<_>, _>>()?;
        self.city.set_entrances(thing, &nodes).map_err(|error| path.refused(error))
    }

    pub(crate) fn building(&mut self, building: &'a file::Building, path: &Path) -> Built {
        let mut def = BuildingDef::new(self.finder().find(
            Kind::BuildingType,
            &building.r#type,
            &path.at("type"),
        )?);
        def.status = building.status.unwrap_or_default();
        def.signature = building.signature.unwrap_or(false);
        def.efficiency = building.efficiency.clone().unwrap_or_default();
        def.node = self.node_of(&building.node, path)?;
        def.maintenance = building.maintenance;
        def.maintained = building.maintained.unwrap_or(true);
        let added = self.city.add_building(def);
        let id = self.named(added, building.name.as_ref(), path)?;
        self.give_cells(id, &building.columns, path);
        self.entrances(id.into(), &building.entrances, path)?;
        for (place, upgrade) in building.upgrades.iter().flatten().enumerate() {
            let path = path.at("upgrades").at(place);
            let def = UpgradeDef::new(self.finder().find(
                Kind::UpgradeType,
                &upgrade.r#type,
                &path.at("type"),
            )?)
            .with_active(upgrade.active.unwrap_or(true))
            .with_status(upgrade.status.unwrap_or_default());
            let added = self.city.add_upgrade(id, def).map_err(|error| path.refused(error))?;
            self.give_cells(added, &upgrade.columns, &path);
        }
        Ok(())
    }

    pub(crate) fn park(&mut self, park: &'a file::Park, path: &Path) -> Built {
        let mut def =
            ParkDef::new(self.finder().find(Kind::ParkType, &park.r#type, &path.at("type"))?);
        def.status = park.status.unwrap_or_default();
        def.maintenance = park.maintenance;
        def.renters = park.renters.unwrap_or(0);
        def.maintained = park.maintained.unwrap_or(true);
        def.district = self.district_of(&park.district, path)?;
        def.node = self.node_of(&park.node, path)?;
        let added = self.city.add_park(def);
        let id = self.named(added, park.name.as_ref(), path)?;
        self.give_cells(id, &park.columns, path);
        self.entrances(id.into(), &park.entrances, path)
    }

    pub(crate) fn road(&mut self, road: &'a file::Road, path: &Path) -> Built {
        let mut def = RoadDef::default();
        for (place, lane) in road.lanes.iter().enumerate() {
            let lane_type = self.finder().find(
                Kind::LaneType,
                &lane.r#type,
                &path.at("lanes").at(place).at("type"),
            )?;
            let [from, to] = lane.span.unwrap_or([0.0, 1.0]);
            let one = LaneDef::new(lane_type)
                .with_span(from, to)
                .with_wear(lane.wear.unwrap_or(0.0))
                .with_status(lane.status.unwrap_or_default());
            // One too many is enough for the city to refuse.
            let room = limits::LANES_PER_ROAD as usize + 1 - def.lanes.len();
            def.lanes.extend(std::iter::repeat_n(one, room.min(lane.count.unwrap_or(1) as usize)));
        }
        def.status = road.status.unwrap_or_default();
        def.native = road.native.unwrap_or(false);
        def.maintained = road.maintained.unwrap_or(true);
        def.district = self.district_of(&road.district, path)?;
        def.trade = road
            .trade
            .as_ref()
            .map(|it| self.finder().find_trade(it, &path.at("trade")))
            .transpose()?;
        def.passable = road.passable.unwrap_or(true);
        def.walkable = road.walkable;
        let one_way = road.one_way.unwrap_or(false);
        let from = self.finder().find_optional(Kind::Node, &road.from, &path.at("from"))?;
        def.street =
            match (from, self.finder().find_optional(Kind::Node, &road.to, &path.at("to"))?) {
                (Some(from), Some(to)) if from == to && road.length.is_none() => {
                    let problem =
                        path.at("to").problem("a road that ends where it begins needs a `length`");
                    return Err(problem);
                }
                (Some(from), Some(to)) => {
                    let straight = Street::new(from, to).with_one_way(one_way);
                    Some(road.length.map_or(straight, |length| straight.with_length(length)))
                }
                (None, None) if road.length.is_none() && !one_way => None,
                _ => return Err(path.problem("a road on the network needs both `from` and `to`")),
            };
        let added = self.city.add_road(def);
        let id = self.named(added, road.name.as_ref(), path)?;
        self.give_cells(id, &road.columns, path);
        road.traffic.inspect(|&vehicles| Arc::make_mut(self.stand_in).set_traffic(id, vehicles));
        Ok(())
    }

    pub(crate) fn household(&mut self, household: &'a file::Household, path: &Path) -> Built {
        let mut def = HouseholdDef::default();
        def.status = household.status.unwrap_or_default();
        def.kind = household.kind.unwrap_or_default();
        def.moved_in = household.moved_in.unwrap_or(true);
        def.money = household.money.unwrap_or(0);
        def.goods = household.goods.unwrap_or(0);
        def.node = self.node_of(&household.node, path)?;
        let added = self.city.add_household(def);
        let id = self.named(added, household.name.as_ref(), path)?;
        self.give_cells(id, &household.columns, path);
        for (place, member) in household.members.iter().enumerate() {
            self.member(id, member, &path.at("members").at(place))?;
        }
        if household.income.or(household.costs).is_some() {
            let balance =
                household.income.unwrap_or(0).saturating_sub(household.costs.unwrap_or(0));
            Arc::make_mut(self.stand_in).set_balance(self.city, id, balance);
        }
        Ok(())
    }

    fn member(&mut self, household: HouseholdId, member: &'a file::Member, path: &Path) -> Built {
        let stage =
            member.age.or_else(|| member.years.map(|it| LivesSettings::default().stage(it)));
        let stage = stage.ok_or_else(|| path.problem("a member lacks the key `age`"))?;
        let def = CitizenDef::new(stage, member.sex).with_dead(member.dead.unwrap_or(false));
        let added = self.city.add_citizen(household, def);
        let citizen = self.named(added, member.name.as_ref(), path)?;
        self.give_cells(citizen, &member.columns, path);
        let Some((lives, years)) = self.lives.zip(member.years).filter(|_| !def.dead) else {
            return Ok(());
        };
        let years = settlers::with_birthday(self.city, citizen, years);
        lives.set_years(self.city, citizen, years).map_err(|error| path.refused(error))
    }

    pub(crate) fn depot(&mut self, depot: &'a file::Depot, path: &Path) -> Built {
        let mut def = DepotDef::default();
        def.crews = depot.crews.unwrap_or(def.crews);
        def.node = self.node_of(&depot.node, path)?;
        def.status = depot.status.unwrap_or_default();
        def.efficiency = depot.efficiency.clone().unwrap_or_default();
        if let Some(names) = &depot.serves {
            let find = |(place, name): (usize, &String)| {
                self.finder().find_trade(name, &path.at("serves").at(place))
            };
            def.trades = names.iter().enumerate().map(find).collect::<Result<_, _>>()?;
        }
        let find = |(place, name): (usize, &String)| {
            self.finder().find(Kind::District, name, &path.at("districts").at(place))
        };
        let districts = depot.districts.iter().flatten().enumerate().map(find);
        def.districts.extend(districts.collect::<Result<BTreeSet<DistrictId>, _>>()?);
        let added = self.city.add_depot(def);
        self.named(added, depot.name.as_ref(), path)
            .map(|id| self.give_cells(id, &depot.columns, path))
    }
}
