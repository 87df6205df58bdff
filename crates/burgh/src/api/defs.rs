//! What things are made from. Start from `new` or `default`, then use `with_…` or set the fields.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::{
    Age, BuildingTypeId, DistrictId, HouseholdId, HouseholdKind, LaneTypeId, Mode, NodeId,
    OptionId, ParkTypeId, RoadId, Sex, StatId, Status, UpgradeTypeId,
};

macro_rules! setters {
    ($def:ident: $($setter:ident($field:ident: $type:ty)),* $(,)?) => {
        impl $def {
            $(
                #[doc = concat!("The same, with `", stringify!($field), "` set.")]
                #[must_use]
                pub fn $setter(mut self, $field: $type) -> Self {
                    self.$field = $field.into();
                    self
                }
            )*
        }
    };
}

/// What a policy, building or upgrade does to one stat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Effect {
    /// The stat.
    pub stat: StatId,
    /// How the amount enters it.
    pub mode: Mode,
    /// The amount at a slider's minimum, without a slider, and at efficiency 0.
    pub lo: f64,
    /// The amount at a slider's maximum, and at efficiency 1.
    pub hi: f64,
}

impl Effect {
    /// An effect whose amount runs from `lo` to `hi`; `lo` may be the larger.
    pub fn new(stat: StatId, mode: Mode, lo: f64, hi: f64) -> Self {
        Self { stat, mode, lo, hi }
    }
}

/// A policy's slider.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Slider {
    /// The value that gives each effect's `lo`.
    pub min: f64,
    /// The value that gives each effect's `hi`.
    pub max: f64,
    /// Where it stands. Beyond an end, it counts as that end.
    pub value: f64,
}

impl Slider {
    /// A slider standing at `value`.
    pub fn new(min: f64, max: f64, value: f64) -> Self {
        Self { min, max, value }
    }
}

/// A policy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PolicyDef {
    /// Whether it is on in the whole city. Default true.
    pub active: bool,
    /// The options that it switches on.
    pub options: Vec<OptionId>,
    /// Its slider, if it has one.
    pub slider: Option<Slider>,
    /// What it does to stats.
    pub effects: Vec<Effect>,
}

impl Default for PolicyDef {
    fn default() -> Self {
        Self { active: true, options: Vec::new(), slider: None, effects: Vec::new() }
    }
}

impl PolicyDef {
    /// An active policy with these effects.
    pub fn new(effects: impl Into<Vec<Effect>>) -> Self {
        Self { effects: effects.into(), ..Self::default() }
    }
}

setters!(PolicyDef: with_active(active: bool), with_options(options: &[OptionId]), with_slider(slider: Slider));

/// A type of building.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BuildingTypeDef {
    /// What each such building does to stats.
    pub effects: Vec<Effect>,
}

impl BuildingTypeDef {
    /// A type with these effects.
    pub fn new(effects: impl Into<Vec<Effect>>) -> Self {
        Self { effects: effects.into() }
    }
}

/// A type of upgrade.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UpgradeTypeDef {
    /// What each such upgrade adds to its building's effects.
    pub effects: Vec<Effect>,
}

impl UpgradeTypeDef {
    /// A type with these effects.
    pub fn new(effects: impl Into<Vec<Effect>>) -> Self {
        Self { effects: effects.into() }
    }
}

/// What a park gives its neighbourhood.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Coverage {
    /// The metres along the streets at which it has fallen to nothing.
    pub range: f64,
    /// The people that it serves in full.
    pub capacity: f64,
    /// Its strength at the park's gate.
    pub magnitude: f64,
}

impl Coverage {
    /// A coverage from its three parts.
    pub fn new(range: f64, capacity: f64, magnitude: f64) -> Self {
        Self { range, capacity, magnitude }
    }
}

/// A type of park.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ParkTypeDef {
    /// The maintenance that such a park holds when full, 0 to 32,767.
    pub pool: u32,
    /// Its coverage before upkeep and modifiers, if it has any.
    pub coverage: Option<Coverage>,
}

impl ParkTypeDef {
    /// A type with this pool and no coverage.
    pub fn new(pool: u32) -> Self {
        Self { pool, coverage: None }
    }
}

setters!(ParkTypeDef: with_coverage(coverage: Coverage));

/// A type of lane.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LaneTypeDef {
    /// Wear per day, at least 0. Default 0.5.
    pub time_factor: f64,
    /// Wear per vehicle, at least 0. Default 0.01.
    pub traffic_factor: f64,
}

impl Default for LaneTypeDef {
    fn default() -> Self {
        Self { time_factor: 0.5, traffic_factor: 0.01 }
    }
}

setters!(LaneTypeDef: with_time_factor(time_factor: f64), with_traffic_factor(traffic_factor: f64));

/// A building.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BuildingDef {
    /// Its type.
    pub building_type: BuildingTypeId,
    /// Only a live building has effects.
    pub status: Status,
    /// A signature building gives each effect's `hi`, whatever its efficiency.
    pub signature: bool,
    /// The factors whose product is its efficiency. None give 1.
    pub efficiency: Vec<f64>,
    /// Where it stands.
    pub node: Option<NodeId>,
}

impl BuildingDef {
    /// A live building at full efficiency.
    pub fn new(building_type: BuildingTypeId) -> Self {
        Self { building_type, ..Self::default() }
    }
}

setters!(BuildingDef: with_status(status: Status), with_signature(signature: bool), with_efficiency(efficiency: &[f64]), with_node(node: NodeId));

/// An upgrade of a building.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UpgradeDef {
    /// Its type.
    pub upgrade_type: UpgradeTypeId,
    /// Only a live upgrade has effects.
    pub status: Status,
    /// Whether it is switched on. Default true.
    pub active: bool,
}

impl Default for UpgradeDef {
    fn default() -> Self {
        Self::new(UpgradeTypeId::default())
    }
}

impl UpgradeDef {
    /// A live, active upgrade.
    pub fn new(upgrade_type: UpgradeTypeId) -> Self {
        Self { upgrade_type, status: Status::Live, active: true }
    }
}

setters!(UpgradeDef: with_status(status: Status), with_active(active: bool));

/// A park.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ParkDef {
    /// Its type.
    pub park_type: ParkTypeId,
    /// Only a live park decays and covers.
    pub status: Status,
    /// Its maintenance, up to its type's pool. Left out, it starts full.
    pub maintenance: Option<u32>,
    /// Its renters, who make it decay faster.
    pub renters: u32,
    /// Whether it asks for work. Default true.
    pub maintained: bool,
    /// Its district. Left out, its first visit puts it in the default one.
    pub district: Option<DistrictId>,
    /// Where it stands.
    pub node: Option<NodeId>,
}

impl Default for ParkDef {
    fn default() -> Self {
        Self::new(ParkTypeId::default())
    }
}

impl ParkDef {
    /// A live, full, maintained park.
    pub fn new(park_type: ParkTypeId) -> Self {
        Self {
            park_type,
            status: Status::Live,
            maintenance: None,
            renters: 0,
            maintained: true,
            district: None,
            node: None,
        }
    }
}

setters!(ParkDef: with_status(status: Status), with_maintenance(maintenance: u32), with_renters(renters: u32), with_maintained(maintained: bool), with_district(district: DistrictId), with_node(node: NodeId));

/// A lane of a road.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LaneDef {
    /// Its type.
    pub lane_type: LaneTypeId,
    /// A preview lane neither wears nor counts for its road.
    pub status: Status,
    /// Its wear, 0 to 10.
    pub wear: f64,
    /// Where along its road it begins, 0 to 1, kept to four places. Default 0.
    pub span_from: f64,
    /// Where it ends. Default 1. A lane counts for the ends of the road that it touches exactly.
    pub span_to: f64,
}

impl Default for LaneDef {
    fn default() -> Self {
        Self::new(LaneTypeId::default())
    }
}

impl LaneDef {
    /// A new lane along the whole road.
    pub fn new(lane_type: LaneTypeId) -> Self {
        Self { lane_type, status: Status::Live, wear: 0.0, span_from: 0.0, span_to: 1.0 }
    }

    /// The same, with its span set.
    #[must_use]
    pub fn with_span(self, span_from: f64, span_to: f64) -> Self {
        Self { span_from, span_to, ..self }
    }
}

setters!(LaneDef: with_status(status: Status), with_wear(wear: f64));

/// A road's place in the street network. Crews and coverage pass a live road both ways.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Street {
    /// The node at its start.
    pub from: NodeId,
    /// The node at its end; another one.
    pub to: NodeId,
    /// Its length in metres. Left out, it follows the distance between the nodes.
    pub length: Option<f64>,
}

impl Street {
    /// A straight street.
    pub fn new(from: NodeId, to: NodeId) -> Self {
        Self { from, to, length: None }
    }
}

setters!(Street: with_length(length: f64));

/// A road.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RoadDef {
    /// Its lanes.
    pub lanes: Vec<LaneDef>,
    /// A preview does not wear. A ruin does, but cannot be passed.
    pub status: Status,
    /// A native road came with the map: each visit clears its wear.
    pub native: bool,
    /// Whether it asks for work. Default true.
    pub maintained: bool,
    /// Its district.
    pub district: Option<DistrictId>,
    /// Its place. Left out, it is off the network.
    pub street: Option<Street>,
}

impl Default for RoadDef {
    fn default() -> Self {
        Self::new([])
    }
}

impl RoadDef {
    /// A live, maintained road with these lanes.
    pub fn new(lanes: impl Into<Vec<LaneDef>>) -> Self {
        Self {
            lanes: lanes.into(),
            status: Status::Live,
            native: false,
            maintained: true,
            district: None,
            street: None,
        }
    }
}

setters!(RoadDef: with_status(status: Status), with_native(native: bool), with_maintained(maintained: bool), with_district(district: DistrictId), with_street(street: Street));

/// A household. Its members are added one by one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HouseholdDef {
    /// Only a live household is visited.
    pub status: Status,
    /// Why it is in the city.
    pub kind: HouseholdKind,
    /// Whether it has arrived. Default true.
    pub moved_in: bool,
    /// Its money.
    pub money: i32,
    /// The worth of its goods.
    pub goods: i32,
    /// Where it lives.
    pub node: Option<NodeId>,
}

impl Default for HouseholdDef {
    fn default() -> Self {
        let (status, kind) = Default::default();
        Self { status, kind, moved_in: true, money: 0, goods: 0, node: None }
    }
}

setters!(HouseholdDef: with_status(status: Status), with_kind(kind: HouseholdKind), with_moved_in(moved_in: bool), with_money(money: i32), with_goods(goods: i32), with_node(node: NodeId));

/// A citizen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CitizenDef {
    /// Their stage of life.
    pub age: Age,
    /// Their sex.
    pub sex: Sex,
    /// The dead stay members of their household until they are removed.
    pub dead: bool,
    /// A preview does not count as a member yet. A destroyed citizen counts as the dead do.
    pub status: Status,
}

impl CitizenDef {
    /// A living citizen.
    pub fn new(age: Age, sex: Sex) -> Self {
        Self { age, sex, ..Self::default() }
    }
}

setters!(CitizenDef: with_dead(dead: bool), with_status(status: Status));

/// A depot of repair crews.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DepotDef {
    /// Its crews at efficiency 1. Default 1.
    pub crews: u32,
    /// Where it stands. Off the network it sends no crew.
    pub node: Option<NodeId>,
    /// Only a live depot has crews.
    pub status: Status,
    /// The factors whose product scales its fleet. None give 1.
    pub efficiency: Vec<f64>,
    /// Whether its crews repair roads. Default true.
    pub serves_roads: bool,
    /// Whether its crews tend parks. Default true.
    pub serves_parks: bool,
}

impl Default for DepotDef {
    fn default() -> Self {
        Self {
            crews: 1,
            node: None,
            status: Status::Live,
            efficiency: Vec::new(),
            serves_roads: true,
            serves_parks: true,
        }
    }
}

impl DepotDef {
    /// A live depot for roads and parks.
    pub fn new(node: NodeId, crews: u32) -> Self {
        Self { node: Some(node), crews, ..Self::default() }
    }
}

setters!(DepotDef: with_status(status: Status), with_efficiency(efficiency: &[f64]), with_serves_roads(serves_roads: bool), with_serves_parks(serves_parks: bool));

/// Vehicles that passed along a road: one row of a bulk write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Traffic {
    /// The road.
    pub road: RoadId,
    /// How many passed.
    pub vehicles: u32,
    /// The lane that they took, counting from 0. Left out, that many took each lane.
    pub lane: Option<u32>,
}

impl Traffic {
    /// So many vehicles on each lane of a road.
    pub fn new(road: RoadId, vehicles: u32) -> Self {
        Self { road, vehicles, lane: None }
    }
}

setters!(Traffic: with_lane(lane: u32));

/// An amount of money for a household: one row of a bulk write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Money {
    /// The household.
    pub household: HouseholdId,
    /// The amount.
    pub amount: i32,
}

impl Money {
    /// An amount for a household.
    pub fn new(household: HouseholdId, amount: i32) -> Self {
        Self { household, amount }
    }
}
