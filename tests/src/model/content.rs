//! Definitions that change or go.

use std::collections::BTreeMap;

use burgh::*;

use super::{Model, typed};

pub(super) const DEFINITIONS: &[Kind] = &[
    Kind::Stat,
    Kind::Option,
    Kind::Policy,
    Kind::BuildingType,
    Kind::UpgradeType,
    Kind::ParkType,
    Kind::LaneType,
    Kind::Service,
    Kind::Trade,
    Kind::Column,
    Kind::Rule,
    Kind::CallType,
];

pub(super) fn is_built_in(id: Id) -> bool {
    let stats =
        [StatId::PARK_ENTERTAINMENT, StatId::WEAR_RATE, StatId::PARK_DECAY, StatId::REPAIR_RATE];
    stats.map(Id::from).contains(&id)
        || [ServiceId::PARKS.into(), TradeId::ROADS.into(), TradeId::PARKS.into()].contains(&id)
}

/// What takes the place of each in the end; none if the replacements go round in a circle.
pub(super) fn successors(list: &[Retirement]) -> Option<BTreeMap<Id, Option<Id>>> {
    let next = |id: Option<Id>| list.iter().find(|it| Some(it.definition) == id);
    let last = |first: &Retirement| {
        let chain = std::iter::successors(Some(first), |it| next(it.replacement));
        let last = chain.take(list.len()).last()?.replacement;
        next(last).is_none().then_some((first.definition, last))
    };
    list.iter().map(last).collect()
}

/// Points each of these at the successor of what it names. Tells whether one has none.
fn redirect<'a, K>(
    uses: impl IntoIterator<Item = &'a mut K>,
    successors: &BTreeMap<Id, Option<Id>>,
) -> bool
where
    K: Copy + Into<Id> + TryFrom<Id> + 'a,
{
    let mut is_stranded = false;
    for used in uses {
        match successors.get(&(*used).into()) {
            Some(&Some(new)) => *used = new.try_into().ok().unwrap(),
            Some(None) => is_stranded = true,
            None => {}
        }
    }
    is_stranded
}

impl Model {
    pub(super) fn find_named(&self, kind: Kind, name: &str) -> Option<Id> {
        self.names.iter().find(|(id, own)| id.kind() == Some(kind) && *own == name).map(|it| *it.0)
    }

    pub(super) fn redefine(&mut self, change: Redefinition) {
        match change {
            Redefinition::Policy(id, def) => self.redefine_policy(id, def),
            Redefinition::BuildingType(id, def) => self.building_types[id] = def,
            Redefinition::UpgradeType(id, def) => self.upgrade_types[id] = def,
            Redefinition::ParkType(id, def) => self.park_types[id] = def,
            Redefinition::LaneType(id, def) => self.lane_types[id] = def,
            Redefinition::Service(id, def) => self.services[id] = def,
            Redefinition::Rule(id, def) => self.rules[id] = def,
            Redefinition::CallType(id, def) => self.call_types[id].def = def,
            Redefinition::Trade(id, def) => self.trades[id] = def,
            Redefinition::Column(id, def) => {
                self.columns[id] = self.columns[id].redefined(def).unwrap()
            }
            other => panic!("the model does not know {other:?}"),
        }
    }

    fn redefine_policy(&mut self, policy: PolicyId, def: PolicyDef) {
        self.policy_ends.retain(|&id, _| id != policy.into() || def.active);
        for on in self.districts.values_mut().filter_map(|policies| policies.get_mut(&policy)) {
            on.slider = def.slider.and(on.slider);
        }
        self.policies[policy] = def;
    }

    /// Nothing holds more than its pool. A building that gains an upkeep starts full, and one that
    /// loses it needs no more work. One that loses its stat, or is not live, forgets what it read.
    pub(super) fn fit_pools(&mut self) {
        for park in self.parks.values_mut() {
            park.maintenance =
                park.maintenance.min(self.park_types[park.def.park_type].pool.into());
        }
        for id in self.buildings.ids_where(|_| true) {
            let pool = self.upkeep(&self.buildings[id]).map(|upkeep| upkeep.pool);
            let def = &mut self.buildings[id].def;
            def.maintenance = pool.map(|pool| def.maintenance.unwrap_or(pool).min(pool));
            if self.building_types[def.building_type].efficiency_stat.is_none()
                || def.status != Status::Live
            {
                self.buildings[id].stat = Default::default();
            }
            if let (None, Some(request)) = (pool, self.request_for(id)) {
                self.close(request);
            }
        }
    }

    /// Each upgrade must agree in mode with its building's type and with all upgrades before it.
    pub(super) fn has_mode_mismatch(&self) -> bool {
        self.buildings.values().any(|building| {
            let own = self.building_types.find(building.def.building_type);
            let mut seen = own.map(|it| it.effects.clone()).unwrap_or_default();
            let types = building.upgrades.iter().map(|&it| self.upgrades[it].upgrade_type);
            let added = types.filter_map(|it| self.upgrade_types.find(it));
            added.flat_map(|it| &it.effects).any(|effect| {
                seen.push(*effect);
                seen.iter().any(|have| have.stat == effect.stat && have.mode != effect.mode)
            })
        })
    }

    fn hand_on_policy(&mut self, old: Id, new: Option<Id>) {
        let last = |ends: &[Option<u64>]| *ends.iter().max_by_key(|it| it.unwrap_or(u64::MAX))?;
        if let Some(new) = new.filter(|_| self.policies[old].active) {
            let on = [old, new].into_iter().filter(|&it| self.policies[it].active);
            let ends: Vec<_> = on.map(|it| self.policy_ends.find(it).copied()).collect();
            self.switch(new, true, last(&ends));
        }
        for policies in self.districts.values_mut() {
            if let Some((mut on, new)) = policies.remove(&typed(old)).zip(new) {
                on.slider = self.policies[new].slider.and(on.slider);
                let old_end = on.until;
                let kept = policies.entry(typed(new)).or_insert(on);
                kept.until = last(&[old_end, kept.until]);
            }
        }
    }

    /// Gives the values of the columns that are retired to their replacements. Tells whether all fit.
    pub(super) fn hand_over_columns(&mut self, list: &[Retirement]) -> bool {
        let mut columns =
            successors(list).unwrap().into_iter().filter(|it| it.0.kind() == Some(Kind::Column));
        columns.all(|(old, new)| new.is_none_or(|new| self.hand_over_cells(old, new)))
    }

    /// Retires them all at once, and tells whether that leaves anything without what it uses.
    pub(super) fn retire(&mut self, list: &[Retirement]) -> bool {
        let successors = &successors(list).unwrap();
        self.hand_over_columns(list);
        for (&old, &new) in successors {
            match old.kind().unwrap() {
                Kind::Policy => self.hand_on_policy(old, new),
                Kind::CallType => new.into_iter().for_each(|new| self.hand_on_calls(old, new)),
                // Requests close type by type.
                Kind::BuildingType => {
                    let successor = new.and_then(|new| self.building_types.find(new));
                    if successor.is_some_and(|it| it.upkeep.is_none()) {
                        for id in self.buildings.ids_where(|it| old == it.def.building_type.into())
                        {
                            self.request_for(id).into_iter().for_each(|it| self.close(it));
                        }
                    }
                }
                // A type that gives both keeps what it gave of the replacement.
                Kind::Service => {
                    for gifts in self.building_types.values_mut().map(|it| &mut it.coverage) {
                        let gives_new = gifts.iter().any(|it| Some(it.service.into()) == new);
                        gifts.retain(|it| !(gives_new && old == it.service.into()));
                        redirect(gifts.iter_mut().map(|it| &mut it.service), &[(old, new)].into());
                    }
                }
                _ => {}
            }
            macro_rules! remove_from {
                ($($table:ident)*) => { $(self.$table.remove(&old);)* };
            }
            remove_from!(present names policies policy_ends building_types upgrade_types);
            remove_from!(park_types lane_types services trades columns rules call_types);
            for in_force in self.local.values_mut().chain([&mut self.citywide]) {
                in_force.pairs.retain(|&stat, _| old != stat.into());
                in_force.options.retain(|&option| old != option.into());
            }
        }

        let effects = (self.policies.values_mut().flat_map(|it| &mut it.effects))
            .chain(self.building_types.values_mut().flat_map(|it| &mut it.effects))
            .chain(self.upgrade_types.values_mut().flat_map(|it| &mut it.effects))
            .chain(self.services.values_mut().flat_map(|it| &mut it.effects));
        let mut is_stranded = redirect(effects.map(|effect| &mut effect.stat), successors);
        macro_rules! redirect {
            ($($table:ident: $uses:expr;)*) => {
                $(is_stranded |= redirect(self.$table.values_mut().flat_map($uses), successors);)*
            };
        }
        redirect! {
            trades: |it| &mut it.stat;
            policies: |it| &mut it.options;
            building_types: |it| it.coverage.iter_mut().map(|gift| &mut gift.service);
            building_types: |it| it.upkeep.as_mut().map(|upkeep| &mut upkeep.trade);
            buildings: |it| [&mut it.def.building_type];
            upgrades: |it| [&mut it.upgrade_type];
            parks: |it| [&mut it.def.park_type];
            roads: |it| it.def.lanes.iter_mut().map(|lane| &mut lane.lane_type);
            roads: |it| &mut it.def.trade;
            depots: |it| &mut it.trades;
            building_types: |it| &mut it.efficiency_stat;
            services: |it| &mut it.carried_by;
            services: |it| it.demand.iter_mut().flat_map(|demand| &mut demand.column);
            rules: |it| [&mut it.stat];
            rules: |it| [&mut it.from];
            call_types: |it| [&mut it.def.trade];
            call_types: |it| &mut it.def.stat;
            requests: |it| it.call.as_mut().map(|call| &mut call.call_type);
        }
        is_stranded
    }
}
