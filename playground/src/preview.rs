//! "What if?": what a change would do at once, worked out on a copy. What is lost altogether comes first.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;
use burgh::{Activity, City, CrewId, Id, Kind, NodeId, ServiceId, StatId, Status, TradeId};
use burgh_explain::words::{modifier, number};
use serde::Serialize;
use serde_json::{Value, json};

use crate::changes::{self, Change};
use crate::layers::{self, Field, Layer};
use crate::places::{self, people_in_words};
use crate::session::Session;
use crate::town::{Sent, Town, sent};

/// A door's coverage, and the minutes to it, must change by this much to be worth a word.
const LEAST_COVERAGE: f64 = 0.02;
const LEAST_MINUTES: f64 = 0.25;
/// The map marks so many doors, evenly picked.
const MOST_DOORS: usize = 1500;

/// A node, with its value before and after.
type Door = (NodeId, f64, f64);

/// In the order in which they are told.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
enum Tone {
    First,
    Alarm,
    Loss,
    Gain,
    Plain,
}

#[derive(Serialize)]
struct Finding {
    tone: Tone,
    label: String,
    value: String,
    /// Who, or why.
    detail: Option<String>,
}

struct Comparison<'a> {
    before: Town<'a>,
    after: Town<'a>,
    findings: Vec<Finding>,
    /// The layer in which the most is at stake, how much that is, and the doors that change in it.
    shown: Option<(Value, f64, Vec<[f64; 3]>)>,
}

/// Puts the changed city on the map, and gives what differs.
pub(crate) fn of(session: &mut Session, change: &Change) -> Result<Value> {
    // Both have what the scenario itself does at this moment.
    let mut copy = |entries: &[String]| -> Result<_> {
        let (mut city, mut script) =
            (session.replay_mut().caught_up()?, session.present().script.clone());
        let done = script.perform(&mut city, entries).map_err(changes::refusal)?;
        city.catch_up()?;
        Ok((city, script, done))
    };
    let (old, old_script, _) = copy(&[])?;
    let (city, script, done) = copy(&change.entries(Town { city: &old, script: &old_script })?)?;
    let (before, after) =
        (Town { city: &old, script: &old_script }, Town { city: &city, script: &script });
    let mut comparison = Comparison { before, after, findings: Vec::new(), shown: None };
    // Those that the user's first change of a moment sets off.
    let now = Vec::from_iter(old_script.timeline().iter().filter(|it| it.tick() == old.tick()));
    for entry in now.iter().filter(|_| !now.iter().any(|it| it.is_performed())) {
        comparison.say(
            Tone::First,
            "First, the scenario does this now",
            String::new(),
            Some(entry.to_string()),
        );
    }
    comparison.cut_off()?;
    old.all().try_for_each(|service| comparison.coverage(service))?;
    old.all()
        .try_for_each(|trade| comparison.reach(trade, matches!(change, Change::Depot { .. })))?;
    comparison.out_of_reach();
    comparison.totals();

    let Comparison { mut findings, shown, .. } = comparison;
    findings.sort_by_key(|it| it.tone);
    let (layer, doors) = shown.map_or(Default::default(), |it| (it.0, it.2));
    let doors: Vec<_> = doors.iter().step_by(doors.len() / MOST_DOORS + 1).collect();
    let preview = json!({ "label": changes::step(after, &done)["label"], "entries": done.entries, "findings": findings, "layer": layer, "doors": doors });
    session.show_preview(city, script);
    Ok(preview)
}

/// For each node by its index, one that stands for all that can be walked or driven to from there.
fn islands(city: &City) -> Result<Vec<usize>> {
    fn root(parents: &mut [usize], mut node: usize) -> usize {
        while parents[node] != node {
            (node, parents[node]) = (parents[node], parents[parents[node]]);
        }
        node
    }
    let mut parents: Vec<_> = (0..city.index_count(Kind::Node) as usize).collect();
    for road in city.roads().map(|id| city.road(id)) {
        let road = road?;
        if let Some(street) =
            road.street.filter(|_| road.status == Status::Live && (road.passable || road.walkable))
        {
            let [from, to] =
                [street.from, street.to].map(|it| root(&mut parents, it.index() as usize));
            parents[from] = to;
        }
    }
    Ok((0..parents.len()).map(|node| root(&mut parents, node)).collect())
}

impl Comparison<'_> {
    fn say(&mut self, tone: Tone, label: impl Into<String>, value: String, detail: Option<String>) {
        self.findings.push(Finding { tone, label: label.into(), value, detail });
    }

    /// Says of the people at some nodes how many they are, and who.
    fn say_of(&mut self, tone: Tone, label: String, nodes: &[NodeId], detail: Option<String>) {
        let people: u32 =
            nodes.iter().flat_map(|&id| self.after.city.node(id)).map(|it| it.people).sum();
        if !nodes.is_empty() {
            let detail =
                detail.or_else(|| (tone != Tone::Gain).then(|| self.after.who_lives_at(nodes)));
            self.say(tone, label, people_in_words(people.into()), detail);
        }
    }

    /// Where the streets fall apart, all but the part with the most people is cut off. Where they join, it is the reverse.
    fn cut_off(&mut self) -> Result<()> {
        let (people, [old, new]) = (
            places::people(self.before.city),
            [islands(self.before.city)?, islands(self.after.city)?],
        );
        for (tone, label, whole, parts) in [
            (Tone::Alarm, "Cut off from the rest of the town", &old, &new),
            (Tone::Gain, "Joined to the rest of the town", &new, &old),
        ] {
            let mut sizes = BTreeMap::<_, BTreeMap<_, (f64, u32)>>::new();
            for node in self.before.city.nodes().map(|id| id.index() as usize) {
                let size = sizes.entry(whole[node]).or_default().entry(parts[node]).or_default();
                *size = (size.0 + people[node], size.1 + 1);
            }
            let largest = |parts: &BTreeMap<usize, (f64, u32)>| {
                parts
                    .iter()
                    .max_by(|a, b| a.1.0.total_cmp(&b.1.0).then(a.1.1.cmp(&b.1.1)))
                    .map(|it| *it.0)
            };
            let main: HashSet<_> = sizes.values().filter_map(largest).collect();
            let is_apart = |node: usize| people[node] > 0.0 && !main.contains(&parts[node]);
            let nodes: Vec<_> =
                self.before.city.nodes().filter(|id| is_apart(id.index() as usize)).collect();
            self.say_of(tone, label.into(), &nodes, Some(self.after.who_lives_at(&nodes)));
        }

        Ok(())
    }

    /// What needs upkeep, and would lose or gain a depot.
    fn out_of_reach(&mut self) {
        let [old, new] = [self.before, self.after].map(|it| it.city.cut_off());
        for (tone, label, these, others) in [
            (Tone::Alarm, "No crew could get to", &new, &old),
            (Tone::Gain, "Crews could get to", &old, &new),
        ] {
            let others: HashSet<_> = others.iter().collect();
            let things: Vec<Id> = these.iter().copied().filter(|it| !others.contains(it)).collect();
            if !things.is_empty() {
                self.say(
                    tone,
                    label,
                    burgh_explain::words::counted(things.len() as f64, "thing"),
                    Some(self.after.some_of(&things)),
                );
            }
        }
    }

    /// Both fields of a layer, and the nodes that count in it.
    fn doors(&self, layer: Layer) -> Result<([Field; 2], Vec<Door>)> {
        let [old, new] = [layer.field(self.before.city)?, layer.field(self.after.city)?];
        let nodes = self.before.city.nodes().map(|id| (id, id.index() as usize));
        let doors = nodes
            .filter(|it| new.weights[it.1] > 0.0)
            .map(|(id, at)| (id, old.values[at], new.values[at]))
            .collect();
        Ok(([old, new], doors))
    }

    /// Offers a layer for the map, with each door's gain.
    fn show(&mut self, layer: Value, stake: f64, gains: impl Iterator<Item = (NodeId, f64)>) {
        let doors: Vec<_> = gains
            .flat_map(|(id, gain)| self.before.city.node(id).map(|it| [it.x, it.y, gain]))
            .collect();
        if !doors.is_empty() && self.shown.as_ref().is_none_or(|it| stake > it.1) {
            self.shown = Some((layer, stake, doors));
        }
    }

    fn coverage(&mut self, service: ServiceId) -> Result<()> {
        let (fields, mut doors) = self.doors(Layer::Coverage(Sent(service)))?;
        let falls_to_nothing = |old: f64, new: f64| old > 0.0 && new == 0.0;
        doors.retain(|&(_, old, new)| {
            (new - old).abs() >= LEAST_COVERAGE || falls_to_nothing(old, new)
        });
        let nodes = |is_one: &dyn Fn(f64, f64) -> bool| {
            Vec::from_iter(doors.iter().filter(|it| is_one(it.1, it.2)).map(|it| it.0))
        };
        let (none, less) = (nodes(&falls_to_nothing), nodes(&|old, new| new < old && new > 0.0));
        let best = doors.iter().max_by(|a, b| (a.2 - a.1).total_cmp(&(b.2 - b.1)));
        let (Some(&(best, ..)), name) = (best, self.after.script.name(service).into_owned()) else {
            return Ok(());
        };

        self.say_of(Tone::Alarm, format!("Left with no {name}"), &none, None);
        self.say_of(Tone::Loss, format!("With less {name}"), &less, None);
        self.say_of(
            Tone::Gain,
            format!("With more {name}"),
            &nodes(&|old, new| new > old),
            self.reason(best, service)?,
        );
        self.compare(&format!("Coverage: {name}"), fields.map(|it| number(mean(&it))));
        // What is lost weighs more than what is gained.
        let stake = doors
            .iter()
            .map(|it| if it.2 < it.1 { 10.0 * (it.1 - it.2) } else { it.2 - it.1 })
            .sum();
        self.show(
            json!({ "kind": "coverage", "of": sent(service) }),
            stake,
            doors.iter().map(|it| (it.0, it.2 - it.1)),
        );
        Ok(())
    }

    /// Why a door gains: from the source whose amount there grows the most.
    fn reason(&self, door: NodeId, service: ServiceId) -> Result<Option<String>> {
        let [old, new] = [self.before, self.after].map(|it| it.city.explain_service(door, service));
        let (old, new) = (old?.sources, new?.sources);
        let earlier = |source: Id| old.iter().find(|it| it.source == source);
        let gain =
            |it: &burgh::SourceInReach| it.amount - earlier(it.source).map_or(0.0, |it| it.amount);
        Ok(new.iter().max_by(|a, b| gain(a).total_cmp(&gain(b))).map(|best| {
            let name = self.after.script.name(best.source);
            match earlier(best.source) {
                _ if !self.before.city.contains(best.source) => "from what is built".into(),
                None => format!("since {name} comes into reach"),
                Some(old) if best.distance < old.distance => {
                    format!("since the way to {name} is shorter")
                }
                Some(old) if best.crowding > old.crowding => {
                    format!("since fewer people get to {name}, and it is less crowded")
                }
                Some(_) => format!("since {name} gives more"),
            }
        }))
    }

    /// The drive from the nearest depot. It matters only for a trade that has calls.
    fn reach(&mut self, trade: TradeId, is_of_depot: bool) -> Result<()> {
        let city = self.before.city;
        if !layers::has_calls(city, trade) {
            return Ok(());
        }
        let (fields, mut doors) = self.doors(Layer::Reach(Sent(trade)))?;
        let (name, deadline) =
            (self.after.script.name(trade).into_owned(), layers::deadline(city, trade));
        let is_in_time = |minutes: f64| minutes <= deadline.unwrap_or(f64::INFINITY);
        doors.retain(|&(_, old, new)| {
            (new - old).abs() >= LEAST_MINUTES
                || old.is_nan() != new.is_nan()
                || is_in_time(old) != is_in_time(new)
        });
        let nodes = |is_one: &dyn Fn(f64, f64) -> bool| {
            Vec::from_iter(doors.iter().filter(|it| is_one(it.1, it.2)).map(|it| it.0))
        };
        let within = deadline.map_or(String::new(), |it| format!(" within {} min", number(it)));

        self.say_of(
            Tone::Alarm,
            format!("No {name} crew could reach"),
            &nodes(&|old, new| new.is_nan() && !old.is_nan()),
            None,
        );
        self.say_of(
            Tone::Alarm,
            format!("No longer reached by {name}{within}"),
            &nodes(&|old, new| is_in_time(old) && !is_in_time(new) && !new.is_nan()),
            None,
        );
        self.say_of(
            Tone::Loss,
            format!("Reached later by {name}"),
            &nodes(&|old, new| new > old),
            None,
        );
        let newly = nodes(&|old, new| !is_in_time(old) && is_in_time(new));
        self.say_of(
            Tone::Gain,
            format!("Newly reached by {name}{within}"),
            &newly,
            Some(self.after.who_lives_at(&newly)),
        );
        let why = if is_of_depot { "from what is built" } else { "since the way is open" };
        self.say_of(
            Tone::Gain,
            format!("Reached sooner by {name}"),
            &nodes(&|old, new| new < old),
            Some(why.into()),
        );
        // A mean over fewer people would read as good news.
        if !doors.is_empty() && doors.iter().all(|it| !it.1.is_nan() && !it.2.is_nan()) {
            self.compare(&format!("Mean minutes: {name}"), fields.map(|it| number(mean(&it))));
        }
        let gain = |old: f64, new: f64| {
            if old.is_nan() {
                1.0
            } else if new.is_nan() {
                -1.0
            } else {
                (old - new) / old.max(new)
            }
        };
        let gains = doors.iter().map(|it| (it.0, gain(it.1, it.2)));
        self.show(
            json!({ "kind": "reach", "of": sent(trade) }),
            gains.clone().map(|it| it.1.abs()).sum(),
            gains,
        );
        Ok(())
    }

    fn compare(&mut self, label: &str, [old, new]: [String; 2]) {
        if old != new {
            self.say(Tone::Plain, label, format!("{old} → {new}"), None);
        }
    }

    fn totals(&mut self) {
        let (cities, script) = ([self.before.city, self.after.city], self.after.script);
        for stat in cities[0].all::<StatId>() {
            self.compare(
                &script.name(stat),
                cities.map(|city| city.modifier(stat).map(modifier).unwrap_or_default()),
            );
        }
        let is_working = |city: &City, id| city.building(id).is_ok_and(|it| it.efficiency > 0.0);
        let stopped =
            cities[0].all().filter(|&id| is_working(cities[0], id) && !is_working(cities[1], id));
        let stopped: Vec<_> = stopped.map(Id::from).collect();
        if !stopped.is_empty() {
            self.say(
                Tone::Alarm,
                "Would stand still",
                burgh_explain::words::counted(stopped.len() as f64, "building"),
                Some(self.after.some_of(&stopped)),
            );
        }
        let crews = |city: &City| {
            city.all::<CrewId>()
                .flat_map(|id| city.crew(id))
                .filter(|it| it.activity != Activity::Spare)
                .count()
        };
        self.compare("Crews", cities.map(|city| number(crews(city) as f64)));
        self.compare("Roads", cities.map(|city| number(city.count(Kind::Road))));
    }
}

fn mean(field: &Field) -> f64 {
    let counted =
        field.values.iter().zip(&field.weights).filter(|it| !it.0.is_nan() && *it.1 > 0.0);
    let (sum, weight) =
        counted.fold((0.0, 0.0), |all, (value, weight)| (all.0 + value * weight, all.1 + weight));
    sum / f64::max(weight, f64::MIN_POSITIVE)
}
