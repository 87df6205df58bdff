//! The definitions as the city holds them: checked, in fixed point, and referring by row.

use alloc::vec::Vec;

use burgh_modifier as formula;
use burgh_num::Scalar;

use crate::api;
use crate::api::content::Coverage;
use crate::api::error::{Error, reason, require};
use crate::api::id::*;
use crate::api::number::{self, Number, show};
use crate::api::words::Mode;
use crate::store::{Cell, Row, Value, plain_cells, record};

pub(crate) type StatEffect = formula::Effect<Row<StatId>, Number>;
pub(crate) type Modifier = formula::Modifier<Number>;
/// The range, capacity and magnitude with which a source gives a service.
pub(crate) type Reach = burgh_coverage::Coverage<Number>;

/// The capacity of a source that is never crowded.
pub(crate) const UNCROWDED: Number = Number::MAX;

plain_cells!(Modifier, Reach);

impl Value for StatEffect {
    fn references(&self, visit: &mut dyn FnMut(Kind, u32)) {
        self.stat().references(visit);
    }
}

impl Cell for StatEffect {}

/// What an effect adds to its stat at a refresh.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Amount {
    pub(crate) stat: Row<StatId>,
    pub(crate) mode: formula::Mode,
    pub(crate) amount: Number,
}

impl Value for Amount {}

impl Amount {
    /// `strength` is how far along its range the effect is.
    #[inline]
    pub(crate) fn of(effect: &StatEffect, strength: Number) -> Self {
        let (mode, amount) = effect.mode().direct(effect.amount(strength));
        Self { stat: effect.stat(), mode, amount }
    }
}

record! {
    #[derive(Copy)]
    struct SliderState {
        saved 1 min: Number,
        saved 2 max: Number,
        saved 3 value: Number,
    }
}

record! {
    struct Policy {
        saved 1 active: bool,
        /// The tick from which on it is off, if it is on for a time.
        saved 2 until: Option<u64>,
        saved 3 options: Vec<Row<OptionId>>,
        saved 4 slider: Option<SliderState>,
        saved 5 effects: Vec<StatEffect>,
    }
}

impl Policy {
    /// Where its slider stands in 0..=1, at `value` or else at its own.
    pub(crate) fn position(&self, value: Option<Number>) -> Number {
        self.slider.map_or(Number::ZERO, |SliderState { min, max, value: own }| {
            formula::slider_position(min, max, value.unwrap_or(own))
        })
    }

    pub(crate) fn slider_value(&self, value: f64) -> Result<Number, Error> {
        require(self.slider.is_some(), reason::NO_SLIDER)?;
        number::any("slider", value)
    }
}

record! {
    /// What a source offers of one service.
    #[derive(Copy)]
    struct Offer {
        saved 1 service: Row<ServiceId>,
        saved 2 reach: Reach,
    }
}

record! {
    struct BuildingType {
        saved 1 effects: Vec<StatEffect>,
        saved 2 coverage: Vec<Offer>,
        saved 3 upkeep: Option<BuildingDecay>,
        saved 4 efficiency_stat: Option<Row<StatId>>,
    }
}

record! {
    #[derive(Copy)]
    struct BuildingDecay {
        saved 1 trade: Row<TradeId>,
        saved 2 pool: u16,
        saved 3 per_day: u32,
    }
}

record! {
    struct UpgradeType {
        saved 1 effects: Vec<StatEffect>,
    }
}

record! {
    #[derive(Copy)]
    struct ParkType {
        saved 1 pool: u16,
        saved 2 coverage: Option<Reach>,
        saved 3 decay: Option<u32>,
    }
}

record! {
    #[derive(Copy)]
    struct LaneType {
        saved 1 time_factor: Number,
        saved 2 traffic_factor: Number,
    }
}

pub(crate) fn show_coverage(reach: Reach) -> Coverage {
    Coverage::new(show(reach.range()), show(reach.capacity()), show(reach.magnitude()))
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

/// Exact, so that an explanation's parts recombine to it.
pub(crate) fn show_modifier(modifier: Modifier) -> api::Modifier {
    api::Modifier { absolute: modifier.absolute().to_f64(), relative: modifier.relative().to_f64() }
}

pub(crate) fn show_capacity(reach: Reach) -> Option<f64> {
    (reach.capacity() != UNCROWDED).then(|| show(reach.capacity()))
}
