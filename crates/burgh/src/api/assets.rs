//! Buildings, parks and roads: the `Def` that each is made from, and the view that a query gives.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::content::Coverage;
use super::id::*;
use super::places::Modifier;
use super::setters::setters;
use super::wire::wire;
use super::words::*;

/// A building.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BuildingDef {
    /// Its type.
    #[cfg_attr(burgh_bindgen, required)]
    pub building_type: BuildingTypeId,
    /// Only a live building has effects.
    pub status: Status,
    /// A signature building gives each effect's `hi`, whatever its efficiency.
    pub signature: bool,
    /// The factors whose product is its efficiency. None give 1.
    pub efficiency: Vec<f64>,
    /// Where it stands.
    pub node: Option<NodeId>,
    /// Its maintenance, up to the pool of its type's upkeep. Left out, it starts full.
    pub maintenance: Option<u32>,
    /// Whether it asks for work, if its type has an upkeep. Default true.
    pub maintained: bool,
}

impl Default for BuildingDef {
    fn default() -> Self {
        Self::new(BuildingTypeId::default())
    }
}

impl BuildingDef {
    /// A live building at full efficiency.
    pub fn new(building_type: BuildingTypeId) -> Self {
        Self {
            building_type,
            status: Status::Live,
            signature: false,
            efficiency: Vec::new(),
            node: None,
            maintenance: None,
            maintained: true,
        }
    }
}

setters!(BuildingDef: with_status(status: Status), with_signature(signature: bool), with_efficiency(efficiency: &[f64]), with_node(node: NodeId), with_maintenance(maintenance: u32), with_maintained(maintained: bool));

impl From<Building> for BuildingDef {
    fn from(view: Building) -> Self {
        let Building { building_type, status, signature, node, maintenance, maintained, .. } = view;
        let efficiency = super::number::factors_of(view.base_efficiency);
        Self { building_type, status, signature, efficiency, node, maintenance, maintained }
    }
}

wire!(BuildingDef { building_type, status, signature, efficiency, node, maintenance, maintained });

/// A building.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Building {
    /// Its type.
    pub building_type: BuildingTypeId,
    /// Its status.
    pub status: Status,
    /// Whether it gives its full effects whatever its efficiency.
    pub signature: bool,
    /// The product of its factors and of what neglect leaves, with `efficiency_modifier` applied, in whole hundredths.
    pub efficiency: f64,
    /// Its upgrades, in the order installed.
    pub upgrades: Vec<UpgradeId>,
    /// Where it stands.
    pub node: Option<NodeId>,
    /// The product of its factors alone.
    pub base_efficiency: f64,
    /// Its maintenance, if its type has an upkeep.
    pub maintenance: Option<u32>,
    /// The maintenance that it holds when full; 0 with no upkeep.
    pub pool: u32,
    /// Above 0, it needs work.
    pub priority: i32,
    /// Whether it asks for work.
    pub maintained: bool,
    /// Its open request.
    pub request: Option<RequestId>,
    /// The modifier of its type's `efficiency_stat`, as it last read that at its node.
    pub efficiency_modifier: Modifier,
}

/// An upgrade of a building.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct UpgradeDef {
    /// Its type.
    #[cfg_attr(burgh_bindgen, required)]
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

impl From<Upgrade> for UpgradeDef {
    fn from(Upgrade { upgrade_type, status, active, .. }: Upgrade) -> Self {
        Self { upgrade_type, status, active }
    }
}

wire!(UpgradeDef { upgrade_type, status, active });

/// An upgrade.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Upgrade {
    /// Its type.
    pub upgrade_type: UpgradeTypeId,
    /// Its building.
    pub building: BuildingId,
    /// Its status.
    pub status: Status,
    /// Whether it is switched on.
    pub active: bool,
}

/// A park.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ParkDef {
    /// Its type.
    #[cfg_attr(burgh_bindgen, required)]
    pub park_type: ParkTypeId,
    /// Only a live park decays and covers.
    pub status: Status,
    /// Its maintenance, up to its type's pool. Left out, it starts full.
    pub maintenance: Option<u32>,
    /// Its renters, who make it decay faster.
    pub renters: u32,
    /// Whether it asks for work. Default true.
    pub maintained: bool,
    /// Its district. Left out, it follows its node's.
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

impl From<Park> for ParkDef {
    fn from(view: Park) -> Self {
        let Park { park_type, status, renters, maintained, district, node, .. } = view;
        let maintenance = Some(view.maintenance);
        Self { park_type, status, maintenance, renters, maintained, district, node }
    }
}

wire!(ParkDef { park_type, status, maintenance, renters, maintained, district, node });

/// A park.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Park {
    /// Its type.
    pub park_type: ParkTypeId,
    /// Its status.
    pub status: Status,
    /// Its maintenance.
    pub maintenance: u32,
    /// The maintenance that it holds when full.
    pub pool: u32,
    /// Above 0, it needs work.
    pub priority: i32,
    /// Its renters.
    pub renters: u32,
    /// Whether it asks for work.
    pub maintained: bool,
    /// Its open request.
    pub request: Option<RequestId>,
    /// The coverage that its last visit gave it.
    pub coverage: Option<Coverage>,
    /// Its own district. With none, it follows its node's.
    pub district: Option<DistrictId>,
    /// Where it stands.
    pub node: Option<NodeId>,
}

/// A lane of a road.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LaneDef {
    /// Its type.
    #[cfg_attr(burgh_bindgen, required)]
    pub lane_type: LaneTypeId,
    /// A preview lane neither wears nor counts for its road.
    pub status: Status,
    /// Its wear, 0 to 10.
    pub wear: f64,
    /// Where along its road it begins, 0 to 1, kept to four places. Default 0.
    pub span_from: f64,
    /// Where it ends. Default 1. A lane counts for the ends of the road that it touches exactly,
    /// and for both if it touches neither.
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

wire!(LaneDef { lane_type, status, wear, span_from, span_to });

/// A road's place in the street network.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Street {
    /// The node at its start.
    #[cfg_attr(burgh_bindgen, required)]
    pub from: NodeId,
    /// The node at its end. It may be the one at its start, if the length is given.
    #[cfg_attr(burgh_bindgen, required)]
    pub to: NodeId,
    /// Its length in metres. Left out, it follows the distance between the nodes.
    pub length: Option<f64>,
    /// Whether crews pass only from `from` to `to`. Services pass both ways.
    pub one_way: bool,
}

impl Street {
    /// A straight street.
    pub fn new(from: NodeId, to: NodeId) -> Self {
        Self { from, to, length: None, one_way: false }
    }
}

setters!(Street: with_length(length: f64), with_one_way(one_way: bool));

wire!(Street { from, to, length, one_way });

/// A road.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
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
    /// Its district. Left out, it follows that of its start, or else of its end.
    pub district: Option<DistrictId>,
    /// Its place. Left out, it is off the network.
    pub street: Option<Street>,
    /// The trade that mends it, and whose stat scales its wear. Left out, it is `roads`.
    pub trade: Option<TradeId>,
    /// Whether crews pass along it; a pipe is mended from its ends. Default true.
    pub passable: bool,
    /// Whether it carries the services that go on foot. Left out, it does while it is passable.
    pub walkable: Option<bool>,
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
            trade: None,
            passable: true,
            walkable: None,
        }
    }
}

setters!(RoadDef: with_status(status: Status), with_native(native: bool), with_maintained(maintained: bool), with_district(district: DistrictId), with_street(street: Street), with_trade(trade: TradeId), with_passable(passable: bool), with_walkable(walkable: bool));

wire!(RoadDef { lanes, status, native, maintained, district, street, trade, passable, walkable });

/// A road.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Road {
    /// Its status.
    pub status: Status,
    /// Whether it came with the map.
    pub native: bool,
    /// Whether it asks for work.
    pub maintained: bool,
    /// How many lanes it has.
    pub lanes: u32,
    /// The largest wear among the lanes that count for its start.
    pub start_wear: f64,
    /// The largest wear among the lanes that count for its end.
    pub end_wear: f64,
    /// Above 0, it needs work.
    pub priority: i32,
    /// The share of full speed that its wear allows.
    pub speed_factor: f64,
    /// The open request that targets it.
    pub request: Option<RequestId>,
    /// The open request whose claim on it holds.
    pub claimed_by: Option<RequestId>,
    /// Its own district. With none, it follows that of its start, or else of its end.
    pub district: Option<DistrictId>,
    /// Its place in the network, as it was given.
    pub street: Option<Street>,
    /// Its length in metres; 0 off the network.
    pub length: f64,
    /// The update frame in which it is visited, 0 to 15.
    pub slice: u32,
    /// The trade that mends it.
    pub trade: TradeId,
    /// Whether crews pass along it while it is live.
    pub passable: bool,
    /// Whether it carries the services that go on foot, while it is live.
    pub walkable: bool,
}

/// Vehicles that passed along a road: one row of a bulk write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Traffic {
    /// The road.
    #[cfg_attr(burgh_bindgen, required)]
    pub road: RoadId,
    /// How many passed.
    #[cfg_attr(burgh_bindgen, required)]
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

wire!(Traffic { road, vehicles, lane });

/// The two new things that `split_road` makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Split {
    /// The junction.
    pub node: NodeId,
    /// The road from there to the old end. The old road now ends at the junction.
    pub road: RoadId,
}
