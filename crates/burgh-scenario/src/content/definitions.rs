//! Trades, columns and the kinds of type.

use burgh::*;

use super::loader::{Commands, Loader};
use crate::file::{self, File};
use crate::source::{Path, Problem, Problems};

type Loaded = Result<(), Problem>;

impl Loader<'_> {
    pub(super) fn effects(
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

    pub(super) fn trade(&mut self, name: &str, of: &file::Trade, path: &Path) -> Loaded {
        let mut def = TradeDef::default();
        def.stat = self.names.find_optional(Kind::Stat, &of.stat, path)?.or(match name {
            "roads" => Some(StatId::WEAR_RATE),
            "parks" => Some(StatId::PARK_DECAY),
            _ => None,
        });
        (def.threshold, def.urgent, def.budget) =
            (of.threshold, of.urgent == Some(true), of.budget);
        (def.speed, def.repair_rate, def.load) = (of.speed, of.repair_rate, of.load);
        (def.refill_ticks, def.cost_per_day) = (of.refill_ticks, of.cost_per_day);
        (def.cost_per_km, def.cost_per_work) = (of.cost_per_km, of.cost_per_work);
        let commands = Commands {
            kind: Kind::Trade,
            read: City::trade,
            define: City::define_trade,
            redefine: |city, id, def| city.redefine(&[Redefinition::Trade(id, def)]),
        };
        self.put(&commands, name, def, path)
    }

    pub(super) fn call_type(&mut self, name: &str, of: &file::CallType, path: &Path) -> Loaded {
        let mut def =
            CallTypeDef::new(self.names.find_trade(&of.trade, &path.at("trade"))?, of.work);
        (def.priority, def.rate) =
            (of.priority.unwrap_or(def.priority), of.rate.unwrap_or(def.rate));
        def.deadline_minutes = of.deadline_minutes;
        def.stat = self.names.find_optional(Kind::Stat, &of.stat, path)?;
        let commands = Commands {
            kind: Kind::CallType,
            read: City::call_type,
            define: City::define_call_type,
            redefine: |city, id, def| city.redefine(&[Redefinition::CallType(id, def)]),
        };
        self.put(&commands, name, def, path)
    }

    pub(super) fn column(&mut self, name: &str, of: &file::Column, path: &Path) -> Loaded {
        let on = file::kind_of_table(&of.on);
        let def = match of.refers_to() {
            Some(kind) => ColumnDef::reference(on, kind),
            None if of.r#type.as_deref() == Some("real") => ColumnDef::real(on),
            None => ColumnDef::int(on),
        };
        let mut def =
            def.with_default(of.default.unwrap_or(0.0)).with_merge(of.merge.unwrap_or_default());
        (def.least_gap, def.most_gap) = (of.least_gap.unwrap_or(0.0), of.most_gap);
        let commands = Commands {
            kind: Kind::Column,
            read: City::column,
            define: City::define_column,
            redefine: |city, id, def| city.redefine(&[Redefinition::Column(id, def)]),
        };
        self.put(&commands, name, def, path)
    }

    pub(super) fn park_type(&mut self, name: &str, of: &file::ParkType, path: &Path) -> Loaded {
        let mut def = ParkTypeDef::new(of.pool);
        def.coverage =
            of.coverage.as_ref().map(|it| Coverage::new(it.range, it.capacity, it.magnitude));
        def.decay = of.decay;
        let commands = Commands {
            kind: Kind::ParkType,
            read: City::park_type,
            define: City::define_park_type,
            redefine: |city, id, def| city.redefine(&[Redefinition::ParkType(id, def)]),
        };
        self.put(&commands, name, def, path)
    }

    pub(super) fn lane_type(&mut self, name: &str, of: &file::LaneType, path: &Path) -> Loaded {
        let commands = Commands {
            kind: Kind::LaneType,
            read: City::lane_type,
            define: City::define_lane_type,
            redefine: |city, id, def| city.redefine(&[Redefinition::LaneType(id, def)]),
        };
        self.put(&commands, name, of.def(), path)
    }

    fn building_type(
        &self,
        of: &file::BuildingType,
        path: &Path,
    ) -> Result<BuildingTypeDef, Problem> {
        let mut def = BuildingTypeDef::new(self.effects(&of.effects, false, path)?);
        for (place, given) in of.coverage.iter().enumerate() {
            let path = path.at("coverage").at(place).at("service");
            let service = self.names.find(Kind::Service, &given.service, &path)?;
            if def.coverage.iter().any(|earlier| earlier.service == service) {
                return Err(
                    path.problem(format!("the service `{}` is listed twice", given.service))
                );
            }
            let mut coverage = ServiceCoverage::new(service, given.range, given.magnitude);
            coverage.capacity = given.capacity;
            def.coverage.push(coverage);
        }
        def.efficiency_stat = self.names.find_optional(Kind::Stat, &of.efficiency_stat, path)?;
        if let Some(upkeep) = &of.upkeep {
            let trade = self.names.find_trade(&upkeep.trade, &path.at("upkeep").at("trade"))?;
            def.upkeep = Some(BuildingUpkeep::new(trade, upkeep.pool, upkeep.decay));
        }
        Ok(def)
    }

    /// Those that are there already change in one command, since a building and its upgrade may
    /// only fit each other once both have changed.
    pub(super) fn building_and_upgrade_types(&mut self, file: &File, problems: &mut Problems) {
        let (mut changes, mut touched) = (Vec::new(), Vec::new());
        problems.each("building_type", &file.building_type, |name, of, path| {
            let def = self.building_type(of, path)?;
            let Some(id) = self.names.lookup(Kind::BuildingType, name) else {
                let id =
                    self.city.define_building_type(def).map_err(|error| path.refused(error))?;
                return self.added(id.into(), name, path);
            };
            if self.city.building_type(id).as_ref() != Ok(&def) {
                changes.push(Redefinition::BuildingType(id, def));
                touched.push((Id::from(id), path.clone()));
            }
            Ok(())
        });
        problems.each("upgrade_type", &file.upgrade_type, |name, of, path| {
            let def = UpgradeTypeDef::new(self.effects(&of.effects, false, path)?);
            let Some(id) = self.names.lookup(Kind::UpgradeType, name) else {
                let id = self.city.define_upgrade_type(def).map_err(|error| path.refused(error))?;
                return self.added(id.into(), name, path);
            };
            if self.city.upgrade_type(id).as_ref() != Ok(&def) {
                changes.push(Redefinition::UpgradeType(id, def));
                touched.push((Id::from(id), path.clone()));
            }
            Ok(())
        });

        let Some((_, first)) = touched.first() else { return };
        let read = |city: &City, id: Id| {
            (
                id.try_into().and_then(|id| city.building_type(id)),
                id.try_into().and_then(|id| city.upgrade_type(id)),
            )
        };
        let before: Vec<_> = touched.iter().map(|&(id, _)| read(self.city, id)).collect();
        problems.note(self.city.redefine(&changes).map_err(|error| first.refused(error)));
        let changed =
            touched.iter().zip(before).filter(|((id, _), before)| read(self.city, *id) != *before);
        self.report.changed.extend(changed.map(|((_, path), _)| path.to_string()));
    }
}
