//! What the controls and the build tools ask for, as commands.

use anyhow::Result;
use burgh::{
    BuildingDef, BuildingTypeId, Command, DepotDef, DepotId, DistrictId, NodeId, ParkDef,
    ParkTypeId, PolicyId, PolicySwitch, RoadId, Status, TradeId,
};
use burgh_explain::words::{counted, number};
use serde::Deserialize;

use crate::town::{Sent, Town};

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(crate) enum Change {
    Switch {
        policy: Sent<PolicyId>,
        active: bool,
    },
    Slider {
        policy: Sent<PolicyId>,
        value: f64,
    },
    Local {
        district: Sent<DistrictId>,
        policy: Sent<PolicyId>,
        active: bool,
        slider: Option<f64>,
    },
    /// With no depot, for all of them.
    Crews {
        depot: Option<Sent<DepotId>>,
        crews: u32,
    },
    Park {
        of: Sent<ParkTypeId>,
        node: Sent<NodeId>,
    },
    Building {
        of: Sent<BuildingTypeId>,
        node: Sent<NodeId>,
    },
    Depot {
        node: Sent<NodeId>,
    },
    /// Makes a ruin of a road, or rebuilds one.
    Cut {
        road: Sent<RoadId>,
    },
    Split {
        road: Sent<RoadId>,
        fraction: f64,
    },
}

impl Change {
    /// Its words, and its commands.
    pub(crate) fn plan(&self, Town { city, script }: Town<'_>) -> Result<(String, Vec<Command>)> {
        let state = |active| if active { "on" } else { "off" };
        let (label, command) = match *self {
            Self::Switch { policy: Sent(policy), active } => (
                format!("Switch {} {}", script.name(policy), state(active)),
                Command::SetPolicy { policy, change: PolicySwitch::default().with_active(active) },
            ),
            Self::Slider { policy: Sent(policy), value } => (
                format!("Set {} to {}", script.name(policy), number(value)),
                Command::SetPolicy { policy, change: PolicySwitch::default().with_slider(value) },
            ),
            Self::Local { district: Sent(district), policy: Sent(policy), active, slider } => {
                let (name, place) = (script.name(policy), script.name(district));
                let label = match slider {
                    Some(value) => format!("Set {name} to {} in {place}", number(value)),
                    None => format!("Switch {name} {} in {place}", state(active)),
                };
                let mut change =
                    PolicySwitch::default().with_active(active).with_district(district);
                change.slider = slider;
                (label, Command::SetPolicy { policy, change })
            }
            Self::Crews { depot: Some(Sent(depot)), crews } => (
                format!("Give {} {}", script.name(depot), counted(crews, "crew")),
                Command::SetCrews { depot, crews },
            ),
            Self::Crews { depot: None, crews } => {
                let commands =
                    city.all::<DepotId>().map(|depot| Command::SetCrews { depot, crews });
                return Ok((
                    format!("Give every depot {}", counted(crews, "crew")),
                    commands.collect(),
                ));
            }
            Self::Park { of: Sent(of), node: Sent(node) } => {
                let mut park = ParkDef::new(of).with_node(node);
                park.district = city.node(node)?.district;
                (
                    format!("Build {} at {}", script.name(of), script.name(node)),
                    Command::AddPark { park },
                )
            }
            Self::Building { of: Sent(of), node: Sent(node) } => (
                format!("Build {} at {}", script.name(of), script.name(node)),
                Command::AddBuilding { building: BuildingDef::new(of).with_node(node) },
            ),
            Self::Depot { node: Sent(node) } => {
                let mut depot = DepotDef::new(node, 1);
                let is_built_in =
                    |trade: &TradeId| [TradeId::ROADS, TradeId::PARKS].contains(trade);
                depot.trades = city.all::<TradeId>().filter(|trade| !is_built_in(trade)).collect();
                (format!("Build a depot at {}", script.name(node)), Command::AddDepot { depot })
            }
            Self::Cut { road: Sent(road) } if city.road(road)?.status == Status::Live => {
                (format!("Cut {}", script.name(road)), Command::Destroy { thing: road.into() })
            }
            Self::Cut { road: Sent(road) } => {
                (format!("Rebuild {}", script.name(road)), Command::Confirm { thing: road.into() })
            }
            Self::Split { road: Sent(road), fraction } => {
                (format!("Split {}", script.name(road)), Command::SplitRoad { road, fraction })
            }
        };
        Ok((label, vec![command]))
    }
}
