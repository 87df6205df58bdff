//! The inverses that depend on what a command turns out to do, since it rounds or stops at a limit.

use alloc::vec::Vec;

use super::order::Order;
use super::rebuild::{restore_lanes, unsplit};
use crate::api::error::Error;
use crate::api::id::*;
use crate::api::{Money, RoadDef};
use crate::city::City;
use crate::store::Row;
use crate::wiring::commands::Command::{self, *};
use crate::wiring::declare_commands::Outcome;

/// What such a command is about to change.
pub(super) enum Before {
    Nothing,
    Road(RoadId, RoadDef),
    Maintenance(Id, Option<u32>),
    Money(Vec<(Row<HouseholdId>, i32)>),
}

/// None for a building with no upkeep.
fn maintenance(city: &City, thing: Id) -> Option<u32> {
    let park = city.park(ParkId::of(thing)).ok().map(|it| it.maintenance);
    park.or_else(|| city.building(BuildingId::of(thing)).ok()?.maintenance)
}

impl Before {
    pub(super) fn of(city: &City, command: &Command) -> Result<Self, Error> {
        let kept_up = |thing| Self::Maintenance(thing, maintenance(city, thing));
        Ok(match *command {
            SplitRoad { road, .. }
            | SplitRoadAt { road, .. }
            | SetLane { road, .. }
            | RevertLane { road, .. } => Self::Road(road, city.road_def(road)?),
            SetMaintenance { thing, .. } => kept_up(thing),
            SetBuildingType { building, .. } => kept_up(building.into()),
            SetParkType { park, .. } => kept_up(park.into()),
            AddMoney { ref money } => {
                let ids: Vec<_> = money.iter().map(|it| it.household).collect();
                let rows = city.people.households.find_set(&ids)?;
                Self::Money(rows.into_iter().map(|row| (row, city.people.money(row))).collect())
            }
            _ => Self::Nothing,
        })
    }

    /// Appends what takes back the difference, now that the command has been carried out.
    pub(super) fn restore(
        self,
        city: &City,
        outcome: &Outcome,
        undo: &mut Order,
    ) -> Result<(), Error> {
        match (self, outcome) {
            (Self::Road(road, whole), Outcome::Split(split)) => {
                unsplit(city, road, split.road, whole, undo)?
            }
            (Self::Road(road, def), _) => {
                restore_lanes(road, &city.road_def(road)?.lanes, def.lanes, undo)
            }
            (Self::Maintenance(thing, old), _) => {
                if let Some(maintenance) = old.filter(|_| old != maintenance(city, thing)) {
                    undo.push(SetMaintenance { thing, maintenance });
                }
            }
            (Self::Money(had), _) => {
                let mut money = Vec::new();
                for (row, had) in had {
                    // The difference may be more than one amount can hold.
                    let mut owed = i64::from(had) - i64::from(city.people.money(row));
                    while owed != 0 {
                        let part = owed.clamp(i32::MIN.into(), i32::MAX.into());
                        money.push(Money::new(city.people.households.id(row), part as i32));
                        owed -= part;
                    }
                }
                undo.push(AddMoney { money });
            }
            (Self::Nothing, _) => {}
        }
        Ok(())
    }
}
