//! The commands of earlier formats. A struct among their arguments is the fields that it began with,
//! then the number of later fields that follow, then those. Format 1 has no such number.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::settings;
use crate::api::changes::*;
use crate::api::content::*;
use crate::api::encoding::Reader;
use crate::api::id::*;
use crate::api::load_error::LoadError;
use crate::api::services::ServiceDef;
use crate::api::settings::Settings;
use crate::api::trades::TradeDef;
use crate::api::words::*;
use crate::api::{assets::*, people::*, places::*, upkeep::*};
use crate::wiring::commands::Command;

struct Input<'a, 'b> {
    reader: &'a mut Reader<'b>,
    version: u32,
}

impl Input<'_, '_> {
    fn next<T: Argument>(&mut self) -> Result<T, LoadError> {
        T::read(self)
    }
}

trait Argument: Sized {
    fn read(input: &mut Input<'_, '_>) -> Result<Self, LoadError>;
}

macro_rules! plain {
    ($($type:ty),*) => {$(
        impl Argument for $type {
            fn read(input: &mut Input<'_, '_>) -> Result<Self, LoadError> {
                input.reader.take()
            }
        }
    )*};
}

plain!(bool, u32, i32, u64, f64, String, Id, Status, Mode, HouseholdKind, Age, Sex);
for_each_id!(plain);

impl<T: Argument> Argument for Option<T> {
    fn read(input: &mut Input<'_, '_>) -> Result<Self, LoadError> {
        input.next::<bool>()?.then(|| input.next()).transpose()
    }
}

impl<T: Argument> Argument for Vec<T> {
    fn read(input: &mut Input<'_, '_>) -> Result<Self, LoadError> {
        (0..input.next::<u64>()?).map(|_| input.next()).collect()
    }
}

macro_rules! structs {
    ($($name:ty { $($first:ident),* $(; $($later:ident),*)? })*) => {$(
        impl Argument for $name {
            fn read(input: &mut Input<'_, '_>) -> Result<Self, LoadError> {
                let mut value = Self::default();
                $(value.$first = input.next()?;)*
                let mut later = 0..if input.version == 1 { 0 } else { input.next::<u32>()? };
                $($(if later.next().is_some() {
                    value.$later = input.next()?;
                })*)?
                later.next().map_or(Ok(value), |_| Err(input.reader.malformed()))
            }
        }
    )*};
}

structs! {
    Effect { stat, mode, lo, hi }
    Slider { min, max, value }
    PolicyDef { active, options, slider, effects }
    BuildingTypeDef { effects; coverage, upkeep }
    UpgradeTypeDef { effects }
    Coverage { range, capacity, magnitude }
    ParkTypeDef { pool, coverage; decay }
    LaneTypeDef { time_factor, traffic_factor }
    BuildingDef { building_type, status, signature, efficiency, node; maintenance, maintained }
    UpgradeDef { upgrade_type, status, active }
    ParkDef { park_type, status, maintenance, renters, maintained, district, node }
    LaneDef { lane_type, status, wear, span_from, span_to }
    Street { from, to, length; one_way }
    RoadDef { lanes, status, native, maintained, district, street; trade, passable }
    HouseholdDef { status, kind, moved_in, money, goods, node }
    CitizenDef { age, sex, dead, status }
    FlaggedDepot { crews, node, status, efficiency, serves_roads, serves_parks; trades, districts }
    Traffic { road, vehicles, lane }
    Money { household, amount }
    ServiceDef { effects }
    ServiceCoverage { service, range, capacity, magnitude }
    TradeDef { stat }
    BuildingUpkeep { trade, pool, decay }
    TypeChange<BuildingTypeId, BuildingTypeDef> { id, definition }
    TypeChange<UpgradeTypeId, UpgradeTypeDef> { id, definition }
    Retirement { definition, replacement }
}

#[derive(Default)]
struct TypeChange<K, D> {
    id: K,
    definition: D,
}

/// A depot, with a flag for each built-in trade.
#[derive(Default)]
struct FlaggedDepot {
    crews: u32,
    node: Option<NodeId>,
    status: Status,
    efficiency: Vec<f64>,
    serves_roads: bool,
    serves_parks: bool,
    trades: Vec<TradeId>,
    districts: Vec<DistrictId>,
}

impl Argument for DepotDef {
    fn read(input: &mut Input<'_, '_>) -> Result<Self, LoadError> {
        let old: FlaggedDepot = input.next()?;
        let FlaggedDepot { crews, node, status, efficiency, mut trades, districts, .. } = old;
        trades.extend(old.serves_roads.then_some(TradeId::ROADS));
        trades.extend(old.serves_parks.then_some(TradeId::PARKS));
        Ok(Self { crews, node, status, efficiency, trades, districts })
    }
}

pub(super) fn read(
    number: u32,
    reader: &mut Reader<'_>,
    version: u32,
) -> Result<Command, LoadError> {
    let it = &mut Input { reader, version };
    let redefine = |change| Command::Redefine { changes: vec![change] };
    let switch = PolicySwitch::default();
    Ok(match number {
        0 => {
            let settings = Settings::from_values(&settings::read(it.reader, version)?);
            Command::SetSettings { settings: settings.ok_or(it.reader.malformed())? }
        }
        8 => Command::SetPolicy { policy: it.next()?, change: switch.with_active(it.next()?) },
        9 => Command::SetPolicy { policy: it.next()?, change: switch.with_slider(it.next()?) },
        71 => Command::SetPolicy {
            policy: it.next()?,
            change: PolicySwitch::on().with_ticks(it.next()?),
        },
        11 | 72 => {
            let (district, policy) = (Some(it.next()?), it.next()?);
            let switch = if number == 11 {
                switch.with_active(it.next()?)
            } else {
                PolicySwitch::on().with_ticks(it.next()?)
            };
            Command::SetPolicy {
                policy,
                change: PolicySwitch { district, slider: it.next()?, ..switch },
            }
        }
        30 | 78 => Command::SetMaintenance { thing: it.next()?, maintenance: it.next()? },
        48 => Command::TakeSeekers { query: SeekerQuery::first(it.next()?) },
        49 => Command::TakeSeekers { query: SeekerQuery::only(it.next()?) },
        61 => redefine(Redefinition::Policy(it.next()?, it.next()?)),
        62 => redefine(Redefinition::BuildingType(it.next()?, it.next()?)),
        63 => redefine(Redefinition::UpgradeType(it.next()?, it.next()?)),
        64 => redefine(Redefinition::ParkType(it.next()?, it.next()?)),
        65 => redefine(Redefinition::LaneType(it.next()?, it.next()?)),
        66 => redefine(Redefinition::Service(it.next()?, it.next()?)),
        67 => redefine(Redefinition::Trade(it.next()?, it.next()?)),
        68 => {
            let buildings: Vec<TypeChange<BuildingTypeId, _>> = it.next()?;
            let upgrades: Vec<TypeChange<UpgradeTypeId, _>> = it.next()?;
            let buildings =
                buildings.into_iter().map(|it| Redefinition::BuildingType(it.id, it.definition));
            let upgrades =
                upgrades.into_iter().map(|it| Redefinition::UpgradeType(it.id, it.definition));
            Command::Redefine { changes: buildings.chain(upgrades).collect() }
        }
        _ => read_unchanged(number, it)?,
    })
}

/// The commands that still have the same arguments.
fn read_unchanged(number: u32, input: &mut Input<'_, '_>) -> Result<Command, LoadError> {
    macro_rules! table {
        ($($number:literal $variant:ident { $($argument:ident),* })*) => {
            match number {
                $($number => Ok(Command::$variant { $($argument: input.next()?),* }),)*
                tag => Err(LoadError::UnknownAddition { tag }),
            }
        };
    }
    table! {
        1 DefineStat { name }
        2 DefineOption { name }
        3 DefinePolicy { policy }
        4 DefineBuildingType { building_type }
        5 DefineUpgradeType { upgrade_type }
        6 DefineParkType { park_type }
        7 DefineLaneType { lane_type }
        10 AddDistrict {}
        12 Confirm { thing }
        13 Destroy { thing }
        14 Remove { thing }
        15 SetNode { thing, node }
        16 SetDistrict { thing, district }
        17 SetMaintained { thing, maintained }
        18 SetEfficiency { thing, factors }
        19 AddNode { x, y }
        20 MoveNode { node, x, y }
        21 SetStreet { road, street }
        22 AddBuilding { building }
        23 SetBuildingType { building, building_type }
        24 SetSignature { building, signature }
        25 AddUpgrade { building, upgrade }
        26 SetUpgradeActive { upgrade, active }
        27 AddPark { park }
        28 SetParkType { park, park_type }
        29 SetRenters { park, renters }
        31 AddRoad { road }
        32 SetNative { road, native }
        33 AddLane { road, lane }
        34 SetLane { road, index, lane }
        35 RemoveLane { road, index }
        36 AddTraffic { traffic }
        37 AddHousehold { household }
        38 SetHouseholdKind { household, kind }
        39 SetMovedIn { household, moved_in }
        40 SetGoods { household, goods }
        41 SetMoney { money }
        42 AddMoney { money }
        43 MergeHouseholds { household, former }
        44 AddCitizen { household, citizen }
        45 SetAge { citizen, age }
        46 SetDead { citizen, dead }
        47 MoveCitizen { citizen, household }
        50 Dispatch { request }
        51 ReleaseRequest { request }
        52 ClaimRoad { request, road }
        53 Repair { target, amount }
        54 CloseRequest { request }
        55 AddDepot { depot }
        56 SetCrews { depot, crews }
        57 SetBuiltInTrades { depot, roads, parks }
        58 DefineService { service }
        59 DefineTrade { trade }
        60 SetName { definition, name }
        69 Retire { retirements }
        70 SetUpgradeType { upgrade, upgrade_type }
        73 SetTrade { road, trade }
        74 SetPassable { road, passable }
        75 SplitRoad { road, fraction }
        76 SetDepotTrades { depot, trades }
        77 SetDepotDistricts { depot, districts }
        79 CompleteRequests { requests }
        80 CatchUp {}
        81 AddMoneyByIndex { amounts }
    }
}
