//! Random definitions, names and retirements.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::draw::Draw;
use crate::policy::catalog::{CREW_SPEED, is_built_in};
use crate::*;

const DEFINITIONS: &[Kind] = &[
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

impl Draw<'_> {
    /// From so few that a service often has the name of a stat.
    pub(super) fn name(&mut self) -> String {
        if self.goes_wild() {
            return "n".repeat(self.pick(&[0, 1, limits::NAME_BYTES as usize + 1]));
        }
        match self.below(12) {
            0 => "parks".into(),
            1 => CREW_SPEED.into(),
            number => format!("name {number}"),
        }
    }

    pub(super) fn nameable(&mut self) -> Id {
        let kinds = self.pick(&[DEFINITIONS, DEFINITIONS, &[Kind::Service, Kind::District]]);
        self.thing(kinds)
    }

    pub(super) fn effects(&mut self) -> Vec<Effect> {
        self.up_to(3, |draw| {
            let stat: StatId = draw.id();
            // A stat has a usual mode, or most upgrades would be refused.
            let modes = [Mode::Relative, Mode::InverseRelative, Mode::Absolute];
            let place = if draw.one_in(4) { draw.below(3) } else { stat.index() % 3 };
            Effect::new(stat, modes[place as usize], draw.real(-0.5, 1.0), draw.real(-0.5, 1.0))
        })
    }

    pub(super) fn policy(&mut self) -> PolicyDef {
        let slider =
            self.mostly(4, |d| Slider::new(d.real(0.0, 1.0), d.real(0.0, 3.0), d.real(0.0, 3.0)));
        PolicyDef {
            active: self.one_in(2),
            options: self.up_to(2, Self::id),
            slider,
            effects: self.effects(),
        }
    }

    pub(super) fn lane_type(&mut self) -> LaneTypeDef {
        LaneTypeDef { time_factor: self.real(0.0, 4.0), traffic_factor: self.real(0.0, 0.2) }
    }

    fn pool(&mut self) -> u32 {
        let most = self.pick(&[10, 700, 700, 5000]);
        self.count(0, most)
    }

    pub(super) fn park_type(&mut self) -> ParkTypeDef {
        let coverage = self.mostly(5, |draw| {
            Coverage::new(draw.real(0.0, 900.0), draw.real(0.0, 30.0), draw.real(0.0, 5.0))
        });
        let decay = self.one_in(3).then(|| self.count(0, 2000));
        ParkTypeDef { pool: self.pool(), coverage, decay }
    }

    pub(super) fn building_type(&mut self) -> BuildingTypeDef {
        let mut coverage = self.up_to(3, |draw| ServiceCoverage {
            service: draw.id(),
            range: draw.real(0.0, 900.0),
            capacity: draw.mostly(2, |draw| draw.real(0.0, 30.0)),
            magnitude: draw.real(-0.5, 3.0),
        });
        if !self.goes_wild() {
            coverage.sort_by_key(|it| it.service);
            coverage.dedup_by_key(|it| it.service);
        }
        let upkeep = self.mostly(3, |d| BuildingUpkeep::new(d.id(), d.pool(), d.count(0, 2000)));
        let efficiency_stat = self.one_in(2).then(|| self.local_stat());
        BuildingTypeDef { effects: self.effects(), coverage, upkeep, efficiency_stat }
    }

    pub(super) fn upgrade_type(&mut self) -> UpgradeTypeDef {
        UpgradeTypeDef::new(self.effects())
    }

    pub(super) fn service(&mut self) -> ServiceDef {
        let demand = match self.below(3) {
            0 => None,
            1 => Some(Demand::from_column(self.column_on(&[Kind::Node, Kind::Household]))),
            _ => {
                let [child, teen, adult, elderly] = [(); 4].map(|()| self.real(0.0, 9.0));
                Some(Demand {
                    child,
                    teen,
                    adult,
                    elderly,
                    column: self.goes_wild().then(|| self.id()),
                })
            }
        };
        ServiceDef {
            effects: self.effects(),
            demand,
            falloff: self.pick(&[Falloff::Linear, Falloff::Linear, Falloff::None]),
            carried_by: self.one_in(3).then(|| self.id()),
        }
    }

    /// Mostly a column on one of these kinds, if there is one.
    fn column_on(&mut self, kinds: &[Kind]) -> ColumnId {
        let city = self.city;
        let is_on_them = |&id: &ColumnId| {
            city.column(id).is_ok_and(|it| it.on.is_some_and(|on| kinds.contains(&on)))
        };
        let fitting: Vec<_> = city.all().filter(is_on_them).collect();
        if fitting.is_empty() || self.one_in(8) { self.id() } else { self.pick(&fitting) }
    }

    /// Mostly the same one, so that rules and buildings make chains and loops.
    fn local_stat(&mut self) -> StatId {
        if self.one_in(3) { self.id() } else { StatId::REPAIR_RATE }
    }

    pub(super) fn rule(&mut self) -> RuleDef {
        let from = match self.below(4) {
            0 => ColumnId::WEAR.into(),
            1 => self.column_on(&[Kind::Node]).into(),
            _ => self.thing(&[Kind::Service]),
        };
        let mut curve = self.up_to(4, |d| CurvePoint::new(d.real(-0.5, 2.0), d.real(-1.0, 1.0)));
        if !self.one_in(10) {
            curve.push(CurvePoint::new(0.0, self.real(-1.0, 0.5)));
            curve.sort_by(|a, b| a.reading.total_cmp(&b.reading));
            curve.dedup_by_key(|point| point.reading);
        }
        let mode =
            self.pick(&[Mode::Relative, Mode::Relative, Mode::InverseRelative, Mode::Absolute]);
        RuleDef { from, curve, stat: self.local_stat(), mode }
    }

    pub(super) fn trade(&mut self) -> TradeDef {
        TradeDef {
            stat: self.mostly(3, Self::id),
            threshold: self.one_in(4).then(|| self.count(0, 40)),
            urgent: self.one_in(3),
            speed: self.one_in(3).then(|| self.real(5.0, 1500.0)),
            repair_rate: self.one_in(4).then(|| self.real(20.0, 1000.0)),
            load: self.one_in(4).then(|| self.real(2.0, 300.0)),
            refill_ticks: self.one_in(4).then(|| self.count(0, 2000)),
            cost_per_day: self.one_in(5).then(|| self.real(0.0, 200.0)),
            cost_per_km: self.one_in(5).then(|| self.real(0.0, 5.0)),
            cost_per_work: self.one_in(5).then(|| self.real(0.0, 5.0)),
            budget: self.one_in(5).then(|| self.daily_budget()),
        }
    }

    pub(super) fn call_type(&mut self) -> CallTypeDef {
        CallTypeDef {
            trade: self.id(),
            work: self.real(0.0, 12.0),
            priority: self.count(0, 100),
            deadline_minutes: self.mostly(3, |d| d.real(0.0, 60.0)),
            rate: self.real(0.0, 50.0),
            stat: self.one_in(3).then(|| self.local_stat()),
        }
    }

    /// At times a chain, in which a replacement goes too.
    pub(super) fn retirements(&mut self) -> Vec<Retirement> {
        let mut list = Vec::<Retirement>::new();
        while list.is_empty() || self.one_in(3) {
            let chained = list.last().and_then(|last| last.replacement).filter(|_| self.one_in(2));
            let definition = chained.unwrap_or_else(|| self.thing(DEFINITIONS));
            let kind = definition.kind().unwrap_or(Kind::Stat);
            let replacement = self.mostly(4, |draw| draw.thing(&[kind]));
            let is_hopeless = is_built_in(definition) || replacement == Some(definition);
            self.came_up_short |= is_hopeless && !self.one_in(4);
            list.push(Retirement { definition, replacement });
        }
        list
    }
}
