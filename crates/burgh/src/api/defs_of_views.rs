//! The definitions that would make a thing again, from its view.

use super::defs::*;
use super::views::*;

impl From<Building> for BuildingDef {
    fn from(view: Building) -> Self {
        let Building { building_type, status, signature, node, maintenance, maintained, .. } = view;
        let efficiency = super::number::factors_of(view.base_efficiency);
        Self { building_type, status, signature, efficiency, node, maintenance, maintained }
    }
}

impl From<Upgrade> for UpgradeDef {
    fn from(Upgrade { upgrade_type, status, active, .. }: Upgrade) -> Self {
        Self { upgrade_type, status, active }
    }
}

impl From<Park> for ParkDef {
    fn from(view: Park) -> Self {
        let Park { park_type, status, renters, maintained, district, node, .. } = view;
        let maintenance = Some(view.maintenance);
        Self { park_type, status, maintenance, renters, maintained, district, node }
    }
}

impl From<Household> for HouseholdDef {
    fn from(Household { status, kind, moved_in, money, goods, node, .. }: Household) -> Self {
        Self { status, kind, moved_in, money, goods, node }
    }
}

impl From<Citizen> for CitizenDef {
    fn from(Citizen { age, sex, dead, status, .. }: Citizen) -> Self {
        Self { age, sex, dead, status }
    }
}
