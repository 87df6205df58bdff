//! Changes to definitions that are there.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::calls::CallTypeDef;
use super::columns::ColumnDef;
use super::content::*;
use super::encoding::Reader;
use super::id::*;
use super::load_error::LoadError;
use super::services::{RuleDef, ServiceDef};
use super::trades::TradeDef;
use super::wire::{FromWire, ToWire, wire};

/// A definition that is to go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Retirement {
    /// The stat, option, policy, type, service, trade, column or rule.
    #[cfg_attr(burgh_bindgen, required)]
    pub definition: Id,
    /// The one of the same kind that takes its place. Left out, nothing may be using it.
    /// A column's values go to its replacement where that has its default, or else are dropped.
    pub replacement: Option<Id>,
}

impl Retirement {
    /// Retires a definition in favour of another.
    pub fn new(definition: impl Into<Id>, replacement: impl Into<Id>) -> Self {
        Self { definition: definition.into(), replacement: Some(replacement.into()) }
    }

    /// Retires a definition that nothing uses.
    pub fn unused(definition: impl Into<Id>) -> Self {
        Self { definition: definition.into(), replacement: None }
    }
}

wire!(Retirement { definition, replacement });

/// A definition, and what it is to be from now on. It keeps its id and its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Redefinition {
    /// A policy, with its switch and slider. It stays on in its districts.
    Policy(PolicyId, PolicyDef),
    /// A type of building. Each such building must still fit its upgrades, and keeps as much
    /// maintenance as the new pool holds. One that had no upkeep starts full.
    BuildingType(BuildingTypeId, BuildingTypeDef),
    /// A type of upgrade. Each such upgrade must still fit its building.
    UpgradeType(UpgradeTypeId, UpgradeTypeDef),
    /// A type of park. Each such park keeps as much maintenance as the new pool holds.
    ParkType(ParkTypeId, ParkTypeDef),
    /// A type of lane. Lanes keep their wear.
    LaneType(LaneTypeId, LaneTypeDef),
    /// A service. Its sources are spread anew.
    Service(ServiceId, ServiceDef),
    /// A trade. Its crews go by the new numbers from their next road on.
    Trade(TradeId, TradeDef),
    /// A column. Things keep their values, so a new default is for new things. One that holds more than
    /// its default stays on its kind, and changes its type only if every value fits. It must still
    /// suit the services and rules that read it.
    Column(ColumnId, ColumnDef),
    /// A rule.
    Rule(RuleId, RuleDef),
    /// A type of call. Open calls follow its trade, and keep their work, priority and deadline.
    CallType(CallTypeId, CallTypeDef),
}

/// Each variant is named after its `Kind`, whose number stands for it on the wire.
macro_rules! redefinitions {
    ($($kind:ident),*) => {
        impl Redefinition {
            /// The definition that it changes.
            pub fn id(&self) -> Id {
                match self {
                    $(Self::$kind(id, _) => (*id).into(),)*
                }
            }
        }

        impl ToWire for Redefinition {
            fn write(&self, bytes: &mut Vec<u8>) {
                let (kind, definition): (_, &dyn ToWire) = match self {
                    $(Self::$kind(_, definition) => (Kind::$kind as u32, definition),)*
                };
                kind.write(bytes);
                self.id().write(bytes);
                definition.write(bytes);
            }
        }

        impl FromWire for Redefinition {
            fn read(reader: &mut Reader<'_>) -> Result<Self, LoadError> {
                match u32::read(reader)? {
                    $(tag if tag == Kind::$kind as u32 => {
                        Ok(Self::$kind(FromWire::read(reader)?, FromWire::read(reader)?))
                    })*
                    tag => Err(LoadError::UnknownAddition { tag }),
                }
            }
        }
    };
}

redefinitions!(
    Policy,
    BuildingType,
    UpgradeType,
    ParkType,
    LaneType,
    Service,
    Trade,
    Column,
    Rule,
    CallType
);
