//! The state of a city as JSON, written as it is read, since a large city has a million entries.

use std::collections::{BTreeSet, HashSet};

use burgh::{
    BuildingId, City, ColumnId, ColumnType, DepotId, DistrictId, HouseholdId, Id, Kind, Modifier,
    ParkId, ServiceId, StatId,
};
use burgh_lives::Lives;
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use crate::measure::{self, rounded};
use crate::names::is_of_lives;
use crate::{Script, Verdict};

impl Script {
    /// The state of the city in the shape that `burgh run --json` prints.
    pub fn state<'a>(&'a self, city: &'a City) -> impl Serialize + 'a {
        State::new(city, self)
    }
}

struct State<'a> {
    city: &'a City,
    script: &'a Script,
    out_of_reach: HashSet<Id>,
    /// Those that a service or a rule affects.
    local_stats: BTreeSet<StatId>,
}

/// A map from the names of things to what `describe` says of each.
struct ByName<'a, 'b, K>(&'b State<'a>, Vec<K>, fn(&State<'a>, K) -> Option<Value>);

impl<K: Copy + Into<Id>> Serialize for ByName<'_, '_, K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(state, ids, describe) = self;
        serializer.collect_map(
            ids.iter().filter_map(|&id| Some((state.script.name(id), describe(state, id)?))),
        )
    }
}

/// The cells of one column: for the city's own its value, and else those of things that are not at the default.
struct Cells<'a, 'b>(&'b State<'a>, ColumnId);

impl Serialize for Cells<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(State { city, script, .. }, column) = *self;
        let def = city.column(column).unwrap_or_default();
        let number =
            |it: f64| if def.column_type == ColumnType::Int { json!(it as i64) } else { json!(it) };
        let cell = |id| match city.reference(id, column) {
            Ok(target) => json!(target.map(|it| script.name(it))),
            Err(_) => city.number(id, column).map(number).unwrap_or_default(),
        };
        if def.length > 1 {
            return serializer
                .collect_seq(city.read_column(column, None).into_iter().flatten().map(number));
        }
        let Some(kind) = def.on else { return cell(Id::CITY).serialize(serializer) };
        let default = if def.refers_to.is_some() { Value::Null } else { number(def.default_value) };
        let cells = city.ids(kind).map(|id| (id, cell(id))).filter(|(_, cell)| *cell != default);
        serializer.collect_map(cells.map(|(id, cell)| (script.name(id), cell)))
    }
}

struct Columns<'a, 'b>(&'b State<'a>);

impl Serialize for Columns<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(state) = self;
        let own = state.city.all().filter(|&it: &ColumnId| !is_of_lives(state.city, it.into()));
        serializer.collect_map(own.map(|it| (state.script.name(it), Cells(state, it))))
    }
}

fn modifier(Modifier { absolute, relative, .. }: Modifier) -> Value {
    json!({ "absolute": rounded(absolute), "relative": rounded(relative) })
}

impl<'a> State<'a> {
    fn new(city: &'a City, script: &'a Script) -> Self {
        let effects =
            city.all::<ServiceId>().flat_map(|id| city.service(id)).flat_map(|it| it.effects);
        let of_rules = city.all().flat_map(|id| city.rule(id)).map(|rule| rule.stat);
        let local_stats = effects.map(|effect| effect.stat).chain(of_rules).collect();
        Self { city, script, out_of_reach: city.out_of_reach().into_iter().collect(), local_stats }
    }

    fn is_reachable(&self, id: impl Into<Id>) -> bool {
        !self.out_of_reach.contains(&id.into())
    }

    fn load(&self, source: impl Into<Id>, service: ServiceId) -> f64 {
        self.city.load_on(source, service).map_or(0.0, rounded)
    }

    fn building(&self, id: burgh::BuildingId) -> Option<Value> {
        let building = self.city.building(id).ok()?;
        let given = self.city.building_type(building.building_type).ok()?.coverage.into_iter();
        let load = given.map(|it| (self.script.name(it.service), self.load(id, it.service)));
        Some(json!({
            "efficiency": rounded(building.efficiency),
            "load": load.collect::<Value>(),
            "maintenance": building.maintenance,
            "priority": building.maintenance.map(|_| building.priority),
            "requested": building.maintenance.map(|_| building.request.is_some()),
        }))
    }

    fn stat(&self, id: burgh::StatId) -> Option<Value> {
        self.city.modifier(id).ok().filter(|&pair| pair != Modifier::default()).map(modifier)
    }

    fn district(&self, id: burgh::DistrictId) -> Option<Value> {
        let Self { city, script, .. } = self;
        let district = city.district(id).ok()?;
        let local = city.all::<StatId>().filter_map(|stat| {
            let pair = city
                .local_modifier(id, stat)
                .ok()
                .filter(|&pair| Ok(pair) != city.modifier(stat))?;
            Some((script.name(stat), modifier(pair)))
        });
        Some(json!({
            "options": district.options.iter().map(|&option| script.name(option)).collect::<Value>(),
            "modifiers": local.collect::<Value>(),
        }))
    }

    fn park(&self, id: burgh::ParkId) -> Option<Value> {
        let park = self.city.park(id).ok()?;
        let coverage = park.coverage.map(|it| {
            json!({ "range": rounded(it.range), "capacity": rounded(it.capacity), "magnitude": rounded(it.magnitude) })
        });
        Some(json!({
            "maintenance": park.maintenance,
            "priority": park.priority,
            "requested": park.request.is_some(),
            "coverage": coverage,
            "load": self.load(id, ServiceId::PARKS),
            "reachable": self.is_reachable(id),
        }))
    }

    fn road(&self, id: burgh::RoadId) -> Option<Value> {
        let road = self.city.road(id).ok()?;
        Some(json!({
            "wear": [rounded(road.start_wear), rounded(road.end_wear)],
            "lanes": self.city.lanes(id).ok()?.map(|lane| rounded(lane.wear)).collect::<Value>(),
            "priority": road.priority,
            "requested": road.request.or(road.claimed_by).is_some(),
            "reachable": self.is_reachable(id),
        }))
    }

    fn household(&self, id: burgh::HouseholdId) -> Option<Value> {
        let Self { city, script, local_stats, .. } = self;
        let household = city.household(id).ok()?;
        let coverage = city
            .all::<ServiceId>()
            .filter_map(|it| Some((script.name(it), rounded(city.coverage_at(id, it).ok()?))));
        let modifiers = local_stats
            .iter()
            .filter_map(|&it| Some((script.name(it), modifier(city.local_modifier(id, it).ok()?))));
        Some(json!({
            "money": household.money,
            "goods": household.goods,
            "members": household.members,
            "park_coverage": rounded(city.coverage_at(id, ServiceId::PARKS).ok()?),
            "coverage": coverage.collect::<Value>(),
            "modifiers": modifiers.collect::<Value>(),
        }))
    }

    fn depot(&self, id: burgh::DepotId) -> Option<Value> {
        let depot = self.city.depot(id).ok()?;
        Some(
            json!({ "fleet": depot.fleet, "idle": depot.idle, "upkeep_cost": rounded(depot.upkeep_cost) }),
        )
    }

    fn calls(&self, id: burgh::CallTypeId) -> Option<Value> {
        let it = self.city.call_totals(id).ok()?;
        Some(json!({
            "opened": it.opened,
            "reached": it.reached,
            "done": it.done,
            "cancelled": it.cancelled,
            "missed": it.missed,
            "mean_minutes": rounded(it.mean_minutes),
            "p90_minutes": rounded(it.p90_minutes),
            "worst_minutes": rounded(it.worst_minutes),
        }))
    }

    fn lives(&self) -> Option<Value> {
        let lives = Lives::of(self.city).ok()?;
        let (totals, census) = (lives.totals(self.city).ok()?, lives.census(self.city).ok()?);
        Some(json!({
            "citizens": census.citizens,
            "births": totals.births,
            "deaths": totals.deaths,
            "arrivals": totals.arrivals,
            "departures": totals.departures,
            "mean_age": rounded(census.mean_age),
            "by_age": census.female.iter().zip(census.male).map(|(female, male)| female + male).collect::<Value>(),
        }))
    }

    fn seeker(&self, seeker: burgh::Seeker) -> Option<Value> {
        let member =
            self.city.members(seeker.household).ok()?.position(|member| member == seeker.citizen);
        Some(
            json!({ "household": self.script.name(seeker.household), "member": member, "wants": seeker.wants }),
        )
    }
}

impl Serialize for State<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Self { city, script, .. }, totals) = (self, self.city.totals());
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("tick", &city.tick())?;
        map.serialize_entry("hash", &format!("{:016x}", city.hash()))?;
        map.serialize_entry(
            "options",
            &city.active_options().map(|id| script.name(id)).collect::<Value>(),
        )?;
        map.serialize_entry(
            "modifiers",
            &ByName(self, city.all::<StatId>().collect(), Self::stat),
        )?;
        map.serialize_entry(
            "districts",
            &ByName(self, city.all::<DistrictId>().collect(), Self::district),
        )?;
        map.serialize_entry(
            "buildings",
            &ByName(self, city.all::<BuildingId>().collect(), Self::building),
        )?;
        map.serialize_entry("parks", &ByName(self, city.all::<ParkId>().collect(), Self::park))?;
        map.serialize_entry("roads", &ByName(self, city.roads().collect(), Self::road))?;
        map.serialize_entry(
            "households",
            &ByName(self, city.all::<HouseholdId>().collect(), Self::household),
        )?;
        map.serialize_entry("depots", &ByName(self, city.all::<DepotId>().collect(), Self::depot))?;
        map.serialize_entry("columns", &Columns(self))?;
        map.serialize_entry(
            "seekers",
            &city.seekers().filter_map(|seeker| self.seeker(seeker)).collect::<Value>(),
        )?;
        let (opened, closed, open) =
            (totals.requests_opened, totals.requests_closed, city.count(Kind::Request));
        map.serialize_entry(
            "requests",
            &json!({ "opened": opened, "closed": closed, "open": open }),
        )?;
        map.serialize_entry("calls", &ByName(self, city.all().collect(), Self::calls))?;
        self.lives().map_or(Ok(()), |lives| map.serialize_entry("lives", &lives))?;
        map.serialize_entry("people_off_network", &city.people_off_network())?;
        map.serialize_entry("support_paid", &totals.support_paid)?;
        map.serialize_entry("couples", &totals.couples)?;
        map.serialize_entry("upkeep_cost", &rounded(totals.upkeep_cost))?;
        map.serialize_entry("crew_km", &rounded(totals.crew_km))?;
        let day = measure::day_figures(city);
        let money = |spent, wanted| json!({ "spent": rounded(spent), "wanted": rounded(wanted) });
        let (support, upkeep) = (
            money(day.support_spent, day.support_wanted),
            money(day.upkeep_spent, day.upkeep_wanted),
        );
        map.serialize_entry("budget", &json!({ "support": support, "upkeep": upkeep }))?;
        let verdicts = script.verdicts().iter().map(Verdict::to_json);
        map.serialize_entry("expectations", &verdicts.collect::<Value>())?;
        map.end()
    }
}
