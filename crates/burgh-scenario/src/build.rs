//! Turns a file's tables into commands on a new city.

use std::collections::BTreeMap;

use burgh::*;

use crate::diagnostic::MOST_SHOWN;
use crate::file::{self, File, Service};
use crate::generate;
use crate::names::Names;
use crate::source::{Path, Problem};
use crate::stand_in::StandIn;

type Built = Result<(), Problem>;

struct Builder {
    city: City,
    names: Names,
    stand_in: StandIn,
    problems: Vec<Problem>,
}

pub(crate) fn city(file: &File) -> Result<(City, Names, StandIn), Vec<Problem>> {
    let (names, stand_in, problems) = Default::default();
    let mut builder =
        Builder { city: City::new(file.seed.unwrap_or(0)), names, stand_in, problems };
    builder.settings_and_stats(file);
    builder.end_stage()?;

    // By name, not as they stand in the file: moving a table must not change the city.
    builder.each("policy", &file.policy, Builder::policy);
    builder.each("building_type", &file.building_type, Builder::building_type);
    builder.each("upgrade_type", &file.upgrade_type, Builder::upgrade_type);
    builder.each("park_type", &file.park_type, Builder::park_type);
    builder.each("lane_type", &file.lane_type, Builder::lane_type);
    builder.each("node", file.node.iter().enumerate(), Builder::node);
    builder.end_stage()?;

    builder.names.insert(DistrictId::DEFAULT.into(), "default");
    builder.each("district", &file.district, Builder::district);
    builder.end_stage()?;

    builder.each("building", file.building.iter().enumerate(), Builder::building);
    builder.each("park", file.park.iter().enumerate(), Builder::park);
    builder.each("road", file.road.iter().enumerate(), Builder::road);
    builder.each("household", file.household.iter().enumerate(), Builder::household);
    builder.each("depot", file.depot.iter().enumerate(), Builder::depot);
    builder.end_stage()?;

    let Builder { mut city, mut names, stand_in, .. } = builder;
    if let Some(wanted) = &file.generate {
        generate::add(&mut city, &mut names, wanted)
            .map_err(|error| vec![Path::new("generate").refused(error)])?;
    }
    Ok((city, names, stand_in))
}

/// Each stat that an effect names, with the places where it does.
pub(crate) fn stat_uses(file: &File) -> BTreeMap<&str, Vec<Path>> {
    let policies = file.policy.iter().map(|(name, policy)| ("policy", name, &policy.effects));
    let types = [("building_type", &file.building_type), ("upgrade_type", &file.upgrade_type)];
    let types = types
        .into_iter()
        .flat_map(|(table, types)| types.iter().map(move |(name, of)| (table, name, &of.effects)));
    let mut uses = BTreeMap::<_, Vec<_>>::new();
    for (table, name, effects) in policies.chain(types) {
        for (place, effect) in effects.iter().enumerate() {
            let path = Path::new(table).at(name).at("effects").at(place).at("stat");
            uses.entry(effect.stat.as_str()).or_default().push(path);
        }
    }
    uses
}

pub(crate) fn option_uses(file: &File) -> BTreeMap<&str, Vec<Path>> {
    let mut uses = BTreeMap::<_, Vec<_>>::new();
    for (name, policy) in &file.policy {
        for (place, option) in policy.options.iter().enumerate() {
            uses.entry(option.as_str())
                .or_default()
                .push(Path::new("policy").at(name).at("options").at(place));
        }
    }
    uses
}

impl Builder {
    fn each<K: ToString, T>(
        &mut self,
        table: &str,
        items: impl IntoIterator<Item = (K, T)>,
        build: impl Fn(&mut Self, K, T, &Path) -> Built,
    ) {
        for (key, item) in items {
            if self.problems.len() < MOST_SHOWN {
                let path = Path::new(table).at(key.to_string());
                let problem = build(self, key, item, &path).err();
                self.problems.extend(problem);
            }
        }
    }

    /// Stops before things that refer to faulty ones are reported as well.
    fn end_stage(&mut self) -> Result<(), Vec<Problem>> {
        if self.problems.is_empty() { Ok(()) } else { Err(std::mem::take(&mut self.problems)) }
    }

    fn settings_and_stats(&mut self, file: &File) {
        let mut settings = Settings::default();
        settings.parks = file.parks.unwrap_or_default();
        settings.roads = file.roads.unwrap_or_default();
        settings.partner_search = file.partner_search.unwrap_or_default();
        settings.crews = file.crews.unwrap_or_default();
        settings.coverage = file.coverage.unwrap_or_default();
        settings.matching = file.matching.unwrap_or_default();
        if let Some(support) = &file.wealth_support {
            settings.wealth_support.enabled = support.enabled.unwrap_or(true);
            settings.wealth_support.support_poor = support.support_poor.unwrap_or(true);
            settings.wealth_support.minimum = support.minimum;
        }
        if let Err(error) = self.city.set_settings(settings) {
            let about_shares = matches!(error, Error::NotPossible { .. });
            let path = if about_shares { Path::new("partner_search") } else { Path::default() };
            self.problems.push(path.refused(error));
        }

        let Self { city, names, problems, .. } = self;
        let stats = stat_uses(file).into_iter().filter(|(name, _)| city.find_stat(name).is_none());
        let stats: Vec<_> = stats.collect();
        let refused = stats
            .iter()
            .find_map(|(name, uses)| Some(uses[0].refused(city.define_stat(name).err()?)));
        problems.extend(refused);
        let options = option_uses(file);
        let refused = options
            .iter()
            .find_map(|(name, uses)| Some(uses[0].refused(city.define_option(name).err()?)));
        problems.extend(refused);
        for stat in city.stats() {
            names.insert(stat.into(), city.stat_name(stat).unwrap_or_default());
        }
        for option in city.options() {
            names.insert(option.into(), city.option_name(option).unwrap_or_default());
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
        self.names.give(id, name, path).map(|()| id)
    }

    fn effects(
        &self,
        effects: &[file::Effect],
        in_policy: bool,
        path: &Path,
    ) -> Result<Vec<Effect>, Problem> {
        let effect = |(place, effect): (usize, &file::Effect)| {
            let path = path.at("effects").at(place);
            let [lo, hi] = match (effect.range, effect.value) {
                (Some(range), None) => range,
                (None, Some(value)) => [if in_policy { value } else { 0.0 }, value],
                _ => {
                    return Err(
                        path.problem("an effect needs either `range` or `value`, and not both")
                    );
                }
            };
            Ok(Effect::new(self.names.find(Kind::Stat, &effect.stat, &path)?, effect.mode, lo, hi))
        };
        effects.iter().enumerate().map(effect).collect()
    }

    fn policy(&mut self, name: &String, policy: &file::Policy, path: &Path) -> Built {
        let mut def = PolicyDef::new(self.effects(&policy.effects, true, path)?);
        def.active = policy.active.unwrap_or(true);
        def.options =
            policy.options.iter().filter_map(|option| self.city.find_option(option)).collect();
        def.slider = policy.slider.as_ref().map(|at| Slider::new(at.min, at.max, at.value));
        let added = self.city.define_policy(def);
        self.named(added, Some(name), path).map(drop)
    }

    fn building_type(&mut self, name: &String, of: &file::Effects, path: &Path) -> Built {
        let def = BuildingTypeDef::new(self.effects(&of.effects, false, path)?);
        let added = self.city.define_building_type(def);
        self.named(added, Some(name), path).map(drop)
    }

    fn upgrade_type(&mut self, name: &String, of: &file::Effects, path: &Path) -> Built {
        let def = UpgradeTypeDef::new(self.effects(&of.effects, false, path)?);
        let added = self.city.define_upgrade_type(def);
        self.named(added, Some(name), path).map(drop)
    }

    fn park_type(&mut self, name: &String, of: &file::ParkType, path: &Path) -> Built {
        let mut def = ParkTypeDef::new(of.pool);
        def.coverage =
            of.coverage.as_ref().map(|it| Coverage::new(it.range, it.capacity, it.magnitude));
        let added = self.city.define_park_type(def);
        self.named(added, Some(name), path).map(drop)
    }

    fn lane_type(&mut self, name: &String, of: &file::LaneType, path: &Path) -> Built {
        let mut def = LaneTypeDef::default();
        def.time_factor = of.time_factor.unwrap_or(def.time_factor);
        def.traffic_factor = of.traffic_factor.unwrap_or(def.traffic_factor);
        let added = self.city.define_lane_type(def);
        self.named(added, Some(name), path).map(drop)
    }

    fn node(&mut self, _: usize, node: &file::Node, path: &Path) -> Built {
        let added = self.city.add_node(node.x, node.y);
        self.named(added, Some(&node.name), path).map(drop)
    }

    fn district(&mut self, name: &String, district: &file::District, path: &Path) -> Built {
        let id = match name.as_str() {
            "default" => DistrictId::DEFAULT,
            _ => {
                let added = self.city.add_district();
                self.named(added, Some(name), path)?
            }
        };
        district.policies.iter().enumerate().try_for_each(|(place, on)| {
            let path = path.at("policies").at(place);
            let policy = self.names.find(Kind::Policy, &on.policy, &path.at("policy"))?;
            self.city
                .set_district_policy(id, policy, true, on.slider)
                .map_err(|error| path.refused(error))
        })
    }

    fn node_of(&self, name: &Option<String>, path: &Path) -> Result<Option<NodeId>, Problem> {
        self.names.find_optional(Kind::Node, name, &path.at("node"))
    }

    fn district_of(
        &self,
        name: &Option<String>,
        path: &Path,
    ) -> Result<Option<DistrictId>, Problem> {
        self.names.find_optional(Kind::District, name, &path.at("district"))
    }

    fn building(&mut self, _: usize, building: &file::Building, path: &Path) -> Built {
        let mut def = BuildingDef::new(self.names.find(
            Kind::BuildingType,
            &building.r#type,
            &path.at("type"),
        )?);
        def.status = building.status.unwrap_or_default();
        def.signature = building.signature.unwrap_or(false);
        def.efficiency = building.efficiency.clone().unwrap_or_default();
        def.node = self.node_of(&building.node, path)?;
        let added = self.city.add_building(def);
        let id = self.named(added, building.name.as_ref(), path)?;
        for (place, upgrade) in building.upgrades.iter().flatten().enumerate() {
            let path = path.at("upgrades").at(place);
            let def = UpgradeDef::new(self.names.find(
                Kind::UpgradeType,
                &upgrade.r#type,
                &path.at("type"),
            )?)
            .with_active(upgrade.active.unwrap_or(true))
            .with_status(upgrade.status.unwrap_or_default());
            self.city.add_upgrade(id, def).map_err(|error| path.refused(error))?;
        }
        Ok(())
    }

    fn park(&mut self, _: usize, park: &file::Park, path: &Path) -> Built {
        let mut def =
            ParkDef::new(self.names.find(Kind::ParkType, &park.r#type, &path.at("type"))?);
        def.status = park.status.unwrap_or_default();
        def.maintenance = park.maintenance;
        def.renters = park.renters.unwrap_or(0);
        def.maintained = park.maintained.unwrap_or(true);
        def.district = self.district_of(&park.district, path)?;
        def.node = self.node_of(&park.node, path)?;
        let added = self.city.add_park(def);
        self.named(added, park.name.as_ref(), path).map(drop)
    }

    fn road(&mut self, _: usize, road: &file::Road, path: &Path) -> Built {
        let mut def = RoadDef::default();
        for (place, lane) in road.lanes.iter().enumerate() {
            let lane_type = self.names.find(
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
        let from = self.names.find_optional(Kind::Node, &road.from, &path.at("from"))?;
        def.street = match (from, self.names.find_optional(Kind::Node, &road.to, &path.at("to"))?) {
            (Some(from), Some(to)) => {
                let straight = Street::new(from, to);
                Some(road.length.map_or(straight, |length| straight.with_length(length)))
            }
            (None, None) if road.length.is_none() => None,
            _ => return Err(path.problem("a road on the network needs both `from` and `to`")),
        };
        let added = self.city.add_road(def);
        let id = self.named(added, road.name.as_ref(), path)?;
        road.traffic.inspect(|&vehicles| self.stand_in.set_traffic(id, vehicles));
        Ok(())
    }

    fn household(&mut self, _: usize, household: &file::Household, path: &Path) -> Built {
        let mut def = HouseholdDef::default();
        def.status = household.status.unwrap_or_default();
        def.kind = household.kind.unwrap_or_default();
        def.moved_in = household.moved_in.unwrap_or(true);
        def.money = household.money.unwrap_or(0);
        def.goods = household.goods.unwrap_or(0);
        def.node = self.node_of(&household.node, path)?;
        let added = self.city.add_household(def);
        let id = self.named(added, household.name.as_ref(), path)?;
        for (place, member) in household.members.iter().enumerate() {
            let def =
                CitizenDef::new(member.age, member.sex).with_dead(member.dead.unwrap_or(false));
            self.city
                .add_citizen(id, def)
                .map_err(|error| path.at("members").at(place).refused(error))?;
        }
        if household.income.or(household.costs).is_some() {
            let balance =
                household.income.unwrap_or(0).saturating_sub(household.costs.unwrap_or(0));
            self.stand_in.set_balance(&self.city, id, balance);
        }
        Ok(())
    }

    fn depot(&mut self, _: usize, depot: &file::Depot, path: &Path) -> Built {
        let serves = |service| depot.serves.as_ref().is_none_or(|serves| serves.contains(&service));
        let mut def = DepotDef::default();
        def.crews = depot.crews.unwrap_or(def.crews);
        def.node = self.node_of(&depot.node, path)?;
        def.status = depot.status.unwrap_or_default();
        def.efficiency = depot.efficiency.clone().unwrap_or_default();
        (def.serves_roads, def.serves_parks) = (serves(Service::Roads), serves(Service::Parks));
        let added = self.city.add_depot(def);
        self.named(added, depot.name.as_ref(), path).map(drop)
    }
}
