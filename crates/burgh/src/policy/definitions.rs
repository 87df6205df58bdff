//! The definitions as the city holds them: checked, in fixed point, and referring by row.

use alloc::vec::Vec;

use burgh_modifier as formula;

use crate::api::error::{Error, reason, require};
use crate::api::id::*;
use crate::api::number::{self, Number};
use crate::api::words::Mode;
use crate::store::Row;

pub(crate) type StatEffect = formula::Effect<Row<StatId>, Number>;
pub(crate) type Modifier = formula::Modifier<Number>;
/// The range, capacity and magnitude with which a source gives a service.
pub(crate) type Reach = burgh_coverage::Coverage<Number>;

/// The capacity of a source that is never crowded.
pub(crate) const UNCROWDED: Number = Number::MAX;

#[derive(Clone, PartialEq)]
pub(crate) struct Policy {
    pub(crate) active: bool,
    /// The tick from which on it is off, if it is on for a time.
    pub(crate) until: Option<u64>,
    pub(crate) options: Vec<Row<OptionId>>,
    /// Minimum, maximum and value.
    pub(crate) slider: Option<[Number; 3]>,
    pub(crate) effects: Vec<StatEffect>,
}

impl Policy {
    /// Where its slider stands in 0..=1, at `value` or else at its own.
    pub(crate) fn position(&self, value: Option<Number>) -> Number {
        self.slider.map_or(Number::ZERO, |[min, max, own]| {
            formula::slider_position(min, max, value.unwrap_or(own))
        })
    }

    pub(crate) fn slider_value(&self, value: f64) -> Result<Number, Error> {
        require(self.slider.is_some(), reason::NO_SLIDER)?;
        number::any("slider", value)
    }
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct BuildingType {
    pub(crate) effects: Vec<StatEffect>,
    pub(crate) coverage: Vec<(Row<ServiceId>, Reach)>,
    pub(crate) upkeep: Option<BuildingDecay>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct BuildingDecay {
    pub(crate) trade: Row<TradeId>,
    pub(crate) pool: u16,
    pub(crate) per_day: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ParkType {
    pub(crate) pool: u16,
    pub(crate) coverage: Option<Reach>,
    pub(crate) decay: Option<u32>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct LaneType {
    pub(crate) time_factor: Number,
    pub(crate) traffic_factor: Number,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Service {
    pub(crate) effects: Vec<StatEffect>,
    /// Cache: the stat that has its name.
    pub(crate) stat: Option<Row<StatId>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Trade {
    pub(crate) stat: Option<Row<StatId>>,
}

pub(crate) fn formula_mode(mode: Mode) -> formula::Mode {
    match mode {
        Mode::Absolute => formula::Mode::Absolute,
        Mode::Relative => formula::Mode::Relative,
        Mode::InverseRelative => formula::Mode::InverseRelative,
    }
}

pub(crate) fn public_mode(mode: formula::Mode) -> Mode {
    match mode {
        formula::Mode::Absolute => Mode::Absolute,
        formula::Mode::Relative => Mode::Relative,
        _ => Mode::InverseRelative,
    }
}
