//! Rules, the local stats that they add to, and the efficiency that buildings take from those.
//!
//! A rule may read a door whose coverage is still on its way, and a new building waits for such doors. The
//! model has no pace, so it asks its *witness* what the doors have and whether a building has read its stat
//! yet. What the building must then have read is the model's own work, and `doors.rs` checks the doors.

use std::rc::Rc;

use burgh::*;

use super::numbers::{Pair, Real, lerp, real};
use super::refusal::Refusal;
use super::review::Review;
use super::{Model, typed};

fn along(curve: &[CurvePoint], reading: Real) -> Real {
    let points: Vec<_> = curve
        .iter()
        .map(|it| [it.reading, it.amount].map(|it| i128::from(real(it).to_bits())))
        .collect();
    let x = i128::from(reading.to_bits()).clamp(points[0][0], points[points.len() - 1][0]);
    let segment = points.windows(2).find(|pair| x < pair[1][0]);
    let y = segment.map_or(points[points.len() - 1][1], |pair| {
        let ([x0, y0], [x1, y1]) = (pair[0], pair[1]);
        y0 + (y1 - y0) * (x - x0) / (x1 - x0)
    });
    Real::from_bits(y as i64)
}

impl Model {
    fn witness(&self) -> &City {
        self.witness.as_ref().unwrap()
    }

    pub(super) fn witness_mut(&mut self) -> &mut City {
        Rc::make_mut(self.witness.as_mut().unwrap())
    }

    pub(super) fn advance_witness_to(&mut self, tick: u64) {
        let city = self.witness_mut();
        city.advance(tick - city.tick());
    }

    /// A stat at a node, where the doors are as this city has them.
    pub(super) fn local_pair(&self, node: Option<NodeId>, stat: StatId, doors: &City) -> Pair {
        let (mut pair, is_on) =
            (self.pair(self.district_at(node), stat), self.settings.coverage.enabled);
        let coverage = |service| {
            real(node.map_or(0.0, |node| doors.coverage_at(node, typed(service)).unwrap()))
        };
        for (&service, def) in self.services.iter().filter(|_| is_on) {
            for effect in def.effects.iter().filter(|effect| effect.stat == stat) {
                let t = coverage(service).min(Real::ONE);
                pair.add(effect.mode, lerp(real(effect.lo), real(effect.hi), t));
            }
        }
        for rule in self.rules.values().filter(|rule| rule.stat == stat) {
            let reading = match (rule.from.kind(), self.columns.find(rule.from)) {
                (Some(Kind::Service), _) if !is_on => continue,
                (Some(Kind::Service), _) => coverage(rule.from),
                (_, Some(column)) => {
                    node.map_or(column.default(), |node| column.cells[&node.into()]).real()
                }
                _ => self.worst_wear(node),
            };
            pair.add(rule.mode, along(&rule.curve, reading));
        }
        pair
    }

    fn worst_wear(&self, node: Option<NodeId>) -> Real {
        let ends_there = |street: Street| [Some(street.from), Some(street.to)].contains(&node);
        let roads = self
            .roads
            .values()
            .filter(|it| it.def.status == Status::Live && it.def.street.is_some_and(ends_there));
        roads.flat_map(|road| [road.wear_at(0.0), road.wear_at(1.0)]).max().unwrap_or_default()
    }

    /// Each building that has a stat to read, and what it would read now.
    fn readings(&self, doors: &City) -> Vec<(Id, Pair)> {
        let stat = |def: &BuildingDef| self.building_types[def.building_type].efficiency_stat;
        let buildings = self.buildings.iter().filter(|it| it.1.def.status == Status::Live);
        buildings
            .filter_map(|(&id, it)| Some((id, self.local_pair(it.def.node, stat(&it.def)?, doors))))
            .collect()
    }

    pub(super) fn read_stats(&mut self, _: u64) {
        self.advance_witness_to(self.tick + 1);
        for (id, now) in self.readings(self.witness()) {
            let has = self.witness().building(typed(id)).unwrap().efficiency_modifier;
            if !self.buildings[id].stat.is(has) {
                assert!(now.is(has), "{id} has read {has:?}, not {now:?}");
                self.buildings[id].stat = now;
            }
        }
    }

    /// The witness, with its doors up to date and each building held at the efficiency that it has here.
    fn doors_now(&self) -> City {
        let mut city = self.witness().clone();
        for (&id, def) in self.building_types.iter() {
            let mut held = def.clone();
            (held.upkeep, held.efficiency_stat) = (None, None);
            city.redefine(&[Redefinition::BuildingType(typed(id), held)]).unwrap();
        }
        for (&id, building) in self.buildings.iter() {
            // No one factor may pass 1,000, and powers of two lose nothing.
            let factors = [self.efficiency(building) / 512_f64.powi(3), 512.0, 512.0, 512.0];
            city.set_efficiency(id, &factors).unwrap();
        }
        city.catch_up().unwrap();
        city
    }

    /// Some buildings read their stats at once, and all follows from that. Tells whether any efficiency changed.
    fn read_together(&mut self, ids: &[Id]) -> bool {
        let all = |model: &Self| {
            ids.iter().map(|&id| model.efficiency(&model.buildings[id])).collect::<Vec<_>>()
        };
        let (before, readings) = (all(self), self.readings(&self.doors_now()));
        for (id, now) in readings.into_iter().filter(|it| ids.contains(&it.0)) {
            self.buildings[id].stat = now;
        }
        let is_changed = all(self) != before;
        if is_changed {
            self.put_in_force();
        }
        is_changed
    }

    /// Each building has its turn by its index, from the next firing on. Those that wait read before or after the first round.
    pub(super) fn catch_up(&mut self) {
        self.put_in_force();
        let (turns, next) = (
            1024 / u64::from(self.settings.coverage.rounds_per_day.max(2)),
            (self.tick + 247) / 256,
        );
        let mut readers: Vec<_> =
            self.readings(self.witness()).into_iter().map(|it| it.0).collect();
        let turn = |id: &Id| (u64::from(id.index()) + turns - next % turns) % turns;
        readers.sort_by_key(turn);
        let due = |&id: &Id| self.witness().explain_building(typed(id)).unwrap().reads_from;
        let at_once: Vec<_> = readers
            .iter()
            .copied()
            .filter(|id| due(id).is_some_and(|it| it <= self.tick))
            .collect();
        let (mut new, mut old): (Vec<_>, Vec<_>) =
            readers.iter().partition(|id| due(id) > Some(self.tick));
        if !at_once.is_empty() {
            self.read_together(&at_once);
        }
        for _ in 0..64 {
            let groups = old
                .chunk_by(|a, b| turn(a) == turn(b))
                .chain([&new[..]])
                .filter(|it| !it.is_empty());
            if groups.filter(|group| self.read_together(group)).count() == 0 {
                break;
            }
            (new, old) = (Vec::new(), readers.clone());
        }
    }

    /// Whether a column is there, and is not one of numbers on these kinds.
    fn is_unfit(&self, column: Id, kinds: &[Kind]) -> bool {
        let fits = |def: ColumnDef| {
            def.refers_to.is_none() && def.on.is_some_and(|on| kinds.contains(&on))
        };
        self.columns.find(column).is_some_and(|it| !fits(it.def))
    }

    pub(super) fn reads_an_unfit_column(&self) -> bool {
        let mut demands = self.services.values().filter_map(|it| it.demand?.column);
        demands.any(|column| self.is_unfit(column.into(), &[Kind::Node, Kind::Household]))
            || self.rules.values().any(|rule| self.is_unfit(rule.from, &[Kind::Node]))
    }
}

impl Review<'_> {
    pub(super) fn service(&mut self, def: ServiceDef) -> &mut Self {
        self.effects(def.effects).ids(def.carried_by, Kind::Trade).each(
            def.demand,
            |this, demand| {
                let weights = [demand.child, demand.teen, demand.adult, demand.elderly];
                this.within(weights, 0.0, 1e9)
                    .ids(demand.column, Kind::Column)
                    .when(demand.column.is_some() && weights != [0.0; 4], Refusal::NotPossible)
            },
        )
    }

    pub(super) fn rule(&mut self, def: RuleDef) -> &mut Self {
        let rises = def.curve.windows(2).all(|pair| real(pair[0].reading) < real(pair[1].reading));
        self.id(def.stat, Kind::Stat)
            .any(def.curve.iter().flat_map(|point| [point.reading, point.amount]))
            .when(def.curve.is_empty() || !rises, Refusal::NotPossible)
            .each(Some(def.from).filter(|&it| it != ColumnId::WEAR.into()), |this, from| {
                this.thing(from, &[Kind::Service, Kind::Column])
            })
    }
}
