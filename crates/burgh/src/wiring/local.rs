//! A stat at a node: what the district has, then what the services and the rules add there.
//!
//! None of it is stored. It is worked out from the doors, the roads and the columns whenever it is read.

use burgh_modifier::Mode;
use burgh_num::Scalar;

use crate::api::features;
use crate::api::id::*;
use crate::api::number::{self, Number};
use crate::api::words::Status;
use crate::city::City;
use crate::policy::definitions::{Modifier, StatEffect, formula_mode};
use crate::policy::rules::Rule;
use crate::store::Row;

impl City {
    /// With no node, for a thing off the network.
    pub(crate) fn modifier_at(&self, node: Option<Row<NodeId>>, stat: Row<StatId>) -> Modifier {
        let mut modifier = self.policies.modifier(self.network.district(node), stat);
        let coverage = |service| self.coverage_in_force(node, service);
        for (service, effect) in self.local_effects(stat) {
            modifier.add(effect.mode(), effect.amount(coverage(service).sat()));
        }
        for (_, rule) in self.local_rules(stat) {
            rule.add_to(&mut modifier, self.reading(rule, node, coverage));
        }
        modifier
    }

    /// The most that any district has, with each service and rule where it gives most.
    pub(crate) fn modifier_at_best(&self, stat: Row<StatId>) -> Modifier {
        let districts =
            self.policies.districts.iter().map(|(row, _)| self.policies.modifier(Some(row), stat));
        let mut best = districts.fold(self.policies.modifier(None, stat), |best, it| {
            Modifier::new(best.absolute().max(it.absolute()), best.relative().max(it.relative()))
        });
        let mut add_most = |mode: Mode, amounts: &mut dyn Iterator<Item = Number>| {
            best.add(mode, amounts.max_by_key(|&it| mode.direct(it).1).unwrap_or_default());
        };
        for (_, effect) in self.local_effects(stat) {
            add_most(
                effect.mode(),
                &mut [Number::ZERO, Number::ONE].into_iter().map(|it| effect.amount(it)),
            );
        }
        for (_, rule) in self.local_rules(stat) {
            add_most(formula_mode(rule.mode), &mut rule.curve.iter().map(|point| point[1]));
        }
        best
    }

    pub(crate) fn coverage_in_force(
        &self,
        node: Option<Row<NodeId>>,
        service: Row<ServiceId>,
    ) -> Number {
        node.map_or(Number::ZERO, |node| self.coverage.at(service, node))
    }

    /// What the services do to a stat. With coverage off, they do nothing.
    pub(crate) fn local_effects(
        &self,
        stat: Row<StatId>,
    ) -> impl Iterator<Item = (Row<ServiceId>, &StatEffect)> {
        let services =
            self.policies.catalog.services.iter().filter(|_| self.rules.coverage.enabled);
        let effects = services
            .flat_map(|(row, service)| service.effects.iter().map(move |effect| (row, effect)));
        effects.filter(move |(_, effect)| effect.stat() == stat)
    }

    /// The rules on a stat. With coverage off, those that read a service are left out too.
    pub(crate) fn local_rules(
        &self,
        stat: Row<StatId>,
    ) -> impl Iterator<Item = (Row<RuleId>, &Rule)> {
        let can_read = |rule: &Rule| rule.service.is_none() || self.rules.coverage.enabled;
        let rules = self.policies.catalog.rules.iter().filter(|_| features::RULES.is_built);
        rules.filter(move |(_, rule)| rule.stat == stat && can_read(rule))
    }

    /// What a rule reads at a node that has this `coverage` of each service.
    pub(crate) fn reading(
        &self,
        rule: &Rule,
        node: Option<Row<NodeId>>,
        coverage: impl FnOnce(Row<ServiceId>) -> Number,
    ) -> Number {
        match (rule.service, rule.column) {
            (Some(service), _) => coverage(service),
            (_, Some(column)) => self.game.columns.get(column).real(node.map(Row::index)),
            (None, None) => {
                let roads = &self.assets.roads;
                let meeting =
                    node.iter().flat_map(|&node| self.network.all_ways(node)).map(|way| way.road());
                let live = meeting.filter(|&road| roads.table[road].status == Status::Live);
                number::from_wear(live.map(|road| roads.lanes.wear(road)).max().unwrap_or_default())
            }
        }
    }
}
