//! Trades with their own numbers, and the types of call that they answer.

use burgh_frame::TICKS_PER_DAY;

use crate::api::TradeDef;
use crate::api::error::Error;
use crate::api::id::*;
use crate::api::number::{self, Number, Tally};
use crate::api::settings::CrewRules;
use crate::store::{Row, record};

record! {
    #[derive(Copy)]
    struct Trade {
        saved 1 stat: Option<Row<StatId>>,
        saved 2 threshold: Option<u32>,
    }
}

record! {
    /// What a trade states of its crews. It lies apart from [`Trade`], so that a build without crews has no code for it.
    #[derive(Copy)]
    struct OwnTerms {
        saved 1 is_urgent: bool,
        saved 2 speed: Option<Number>,
        saved 3 repair_rate: Option<Number>,
        saved 4 load: Option<Number>,
        saved 5 refill_ticks: Option<u32>,
        saved 6 cost_per_day: Option<Number>,
        saved 7 cost_per_km: Option<Number>,
        saved 8 cost_per_work: Option<Number>,
        saved 9 budget: Option<Tally>,
    }
}

/// What the crews of a trade go by: its own numbers, or else those of the settings.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    pub(crate) is_urgent: bool,
    pub(crate) speed: Number,
    pub(crate) repair_rate: Number,
    pub(crate) load: Number,
    pub(crate) refill_ticks: u32,
    pub(crate) cost_per_day: Number,
    pub(crate) cost_per_km: Number,
    pub(crate) cost_per_work: Number,
}

impl OwnTerms {
    #[inline]
    pub(crate) fn or(&self, usual: &CrewRules) -> Terms {
        Terms {
            is_urgent: self.is_urgent,
            speed: self.speed.unwrap_or(usual.speed),
            repair_rate: self.repair_rate.unwrap_or(usual.repair_rate),
            load: self.load.unwrap_or(usual.load),
            refill_ticks: self.refill_ticks.unwrap_or(usual.refill_ticks),
            cost_per_day: self.cost_per_day.unwrap_or(usual.cost_per_day),
            cost_per_km: self.cost_per_km.unwrap_or(usual.cost_per_km),
            cost_per_work: self.cost_per_work.unwrap_or(usual.cost_per_work),
        }
    }

    /// Each number has the range of its setting.
    pub(super) fn check(def: &TradeDef) -> Result<Self, Error> {
        let within = |field, value: Option<f64>, min| {
            value.map(|it| number::within(field, it, min, 1e6)).transpose()
        };
        let refill_ticks = def.refill_ticks.map(|it| number::count("refill_ticks", it, 10_000_000));
        let budget = def.budget.map(|it| number::check("budget", it, 0.0, 1e12));
        Ok(Self {
            is_urgent: def.urgent,
            speed: within("speed", def.speed, 0.01)?,
            repair_rate: within("repair_rate", def.repair_rate, 0.01)?,
            load: within("load", def.load, 0.01)?,
            refill_ticks: refill_ticks.transpose()?,
            cost_per_day: within("cost_per_day", def.cost_per_day, 0.0)?,
            cost_per_km: within("cost_per_km", def.cost_per_km, 0.0)?,
            cost_per_work: within("cost_per_work", def.cost_per_work, 0.0)?,
            budget: budget.transpose()?.map(Tally::from_f64),
        })
    }
}

record! {
    #[derive(Copy)]
    struct CallType {
        saved 1 trade: Row<TradeId>,
        saved 2 work: Number,
        saved 3 priority: u32,
        saved 4 deadline_minutes: Option<Number>,
        saved 5 rate: Number,
        saved 6 stat: Option<Row<StatId>>,
    }
}

impl CallType {
    pub(crate) fn deadline_ticks(&self) -> Option<u64> {
        let ticks = i128::from(self.deadline_minutes?.to_bits()) * i128::from(TICKS_PER_DAY) / 1440;
        Some((ticks >> Number::FRAC_NBITS) as u64)
    }
}
