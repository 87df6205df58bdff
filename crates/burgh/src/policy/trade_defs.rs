//! Trades and types of call, from and to the form in which hosts give them.

use super::catalog::Catalog;
use super::trades::{CallType, OwnTerms, Trade};
use crate::api::error::Error;
use crate::api::id::*;
use crate::api::number::{self, Tally, show};
use crate::api::{CallTypeDef, TradeDef, features, limits};
use crate::store::Row;

impl Catalog {
    pub(crate) fn check_trade(&self, def: &TradeDef) -> Result<(Trade, OwnTerms), Error> {
        let TradeDef { stat, threshold, .. } = *def;
        number::count("threshold", threshold.unwrap_or(0), 100)?;
        let trade = Trade { stat: self.stats.find_if_given(stat)?, threshold };
        features::CREWS.require_if(*def != TradeDef { stat, threshold, ..TradeDef::default() })?;
        Ok((
            trade,
            if features::CREWS.is_built { OwnTerms::check(def)? } else { Default::default() },
        ))
    }

    pub(crate) fn trade_def(&self, row: Row<TradeId>) -> TradeDef {
        let (Trade { stat, threshold }, own) = (self.trades[row], self.terms[row]);
        TradeDef {
            stat: self.stats.id_if_any(stat),
            threshold,
            urgent: own.is_urgent,
            speed: own.speed.map(show),
            repair_rate: own.repair_rate.map(show),
            load: own.load.map(show),
            refill_ticks: own.refill_ticks,
            cost_per_day: own.cost_per_day.map(show),
            cost_per_km: own.cost_per_km.map(show),
            cost_per_work: own.cost_per_work.map(show),
            budget: own.budget.map(Tally::show),
        }
    }

    pub(crate) fn check_call_type(&self, def: &CallTypeDef) -> Result<CallType, Error> {
        features::CREWS.require_if(true)?;
        let minutes = |it| number::within("deadline_minutes", it, 0.0, limits::DEADLINE_MINUTES);
        Ok(CallType {
            trade: self.trades.find(def.trade)?,
            work: number::within("work", def.work, 0.0, 1e6)?,
            priority: number::count("priority", def.priority, 100)?,
            deadline_minutes: def.deadline_minutes.map(minutes).transpose()?,
            rate: number::within("rate", def.rate, 0.0, limits::NUMBER)?,
            stat: self.stats.find_if_given(def.stat)?,
        })
    }

    pub(crate) fn call_type_def(&self, row: Row<CallTypeId>) -> CallTypeDef {
        let it = &self.call_types[row];
        CallTypeDef {
            trade: self.trades.id(it.trade),
            work: show(it.work),
            priority: it.priority,
            deadline_minutes: it.deadline_minutes.map(show),
            rate: show(it.rate),
            stat: self.stats.id_if_any(it.stat),
        }
    }
}
