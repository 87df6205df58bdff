//! Services, whom they are for and what carries them, and the rules that turn what holds at a node into stats.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::content::Effect;
use super::id::*;
use super::setters::setters;
use super::wire::{as_postcard_has_it, wire};
use super::words::Mode;

/// How a service weakens with distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Falloff {
    /// Evenly, to nothing at the range.
    #[default]
    Linear,
    /// Not at all, until it ends at the range.
    None,
}

as_postcard_has_it!(Falloff);

/// Whom a service is for: what one living person of each age asks of it, or else a column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Demand {
    /// What a child counts for, at least 0.
    pub child: f64,
    /// The same for a teen.
    pub teen: f64,
    /// The same for an adult.
    pub adult: f64,
    /// The same for an elderly person.
    pub elderly: f64,
    /// One of the game's columns of numbers, on nodes or on households. Only live households count, and a
    /// number below 0 counts as none.
    pub column: Option<ColumnId>,
}

impl Demand {
    /// The demand that a column holds.
    pub fn from_column(column: ColumnId) -> Self {
        Self { column: Some(column), ..Self::default() }
    }
}

setters!(Demand: with_child(child: f64), with_teen(teen: f64), with_adult(adult: f64), with_elderly(elderly: f64));

wire!(Demand { child, teen, adult, elderly, column });

/// A service, such as health care, water or noise, that buildings give to the doors around them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ServiceDef {
    /// What it does to stats at each node: `lo` with no coverage, `hi` with 1 or more.
    pub effects: Vec<Effect>,
    /// Whom it is for. Left out, every living person counts 1.
    pub demand: Option<Demand>,
    /// How it weakens with distance. Demand is weighed the same way.
    pub falloff: Falloff,
    /// The trade whose live roads alone carry it, passable or not. Left out, it goes on foot.
    pub carried_by: Option<TradeId>,
}

impl ServiceDef {
    /// A service with these local effects.
    pub fn new(effects: impl Into<Vec<Effect>>) -> Self {
        Self { effects: effects.into(), ..Self::default() }
    }
}

setters!(ServiceDef: with_demand(demand: Demand), with_falloff(falloff: Falloff), with_carried_by(carried_by: TradeId));

wire!(ServiceDef { effects, demand, falloff, carried_by });

/// A point of a rule's curve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CurvePoint {
    /// What the rule reads.
    #[cfg_attr(burgh_bindgen, required)]
    pub reading: f64,
    /// What it then adds to its stat.
    #[cfg_attr(burgh_bindgen, required)]
    pub amount: f64,
}

impl CurvePoint {
    /// A point from its two parts.
    pub fn new(reading: f64, amount: f64) -> Self {
        Self { reading, amount }
    }
}

wire!(CurvePoint { reading, amount });

/// A rule: it reads something at each node, and adds to a stat there.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RuleDef {
    /// What it reads: a service, for its coverage; one of the game's columns of numbers on nodes; or
    /// `ColumnId::WEAR`, for the worst of the node's live roads.
    #[cfg_attr(burgh_bindgen, required)]
    pub from: Id,
    /// The amount for each reading: straight between these points, and level beyond them. Their readings must rise.
    #[cfg_attr(burgh_bindgen, required)]
    pub curve: Vec<CurvePoint>,
    /// The stat.
    #[cfg_attr(burgh_bindgen, required)]
    pub stat: StatId,
    /// How the amount enters it.
    pub mode: Mode,
}

impl RuleDef {
    /// A rule whose curve has these points, each a reading and its amount.
    pub fn new(from: impl Into<Id>, curve: &[[f64; 2]], stat: StatId, mode: Mode) -> Self {
        let curve =
            curve.iter().map(|&[reading, amount]| CurvePoint::new(reading, amount)).collect();
        Self { from: from.into(), curve, stat, mode }
    }
}

wire!(RuleDef { from, curve, stat, mode });
