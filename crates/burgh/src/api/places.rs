//! Nodes and districts, and the policies and modifiers that hold in a place.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::id::*;
use super::setters::setters;
use super::wire::wire;

/// A node of the street network.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// Metres east.
    pub x: f64,
    /// Metres north.
    pub y: f64,
    /// The roads that meet here.
    pub roads: Vec<RoadId>,
    /// The living members of the live households here.
    pub people: u32,
    /// Its district. With none, it is under the default one.
    pub district: Option<DistrictId>,
}

/// A district.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct District {
    /// The policies that are on here, on top of the city's.
    pub policies: Vec<DistrictPolicy>,
    /// The options that are on here, the city's included.
    pub options: Vec<OptionId>,
}

/// A policy that is on in one district.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DistrictPolicy {
    /// The policy.
    pub policy: PolicyId,
    /// Where its slider stands here, unless it follows the city's.
    pub slider: Option<f64>,
    /// The tick on which it goes off here, if it is on for a time.
    pub until: Option<u64>,
}

impl DistrictPolicy {
    /// What would switch it on so, on this tick.
    pub(crate) fn switch(self, tick: u64) -> PolicySwitch {
        let ticks = self.until.map(|until| until.saturating_sub(tick));
        PolicySwitch { ticks, slider: self.slider, ..PolicySwitch::on() }
    }
}

/// A change to a policy: on or off, where, for how long and at what value.
///
/// ```
/// # use burgh::*;
/// # let mut city = City::new(7);
/// # let quiet = city.define_policy(PolicyDef::default().with_slider(Slider::new(0.0, 4.0, 1.0)))?;
/// # let old_town = city.add_district()?;
/// city.set_policy(quiet, PolicySwitch::off())?;
/// city.set_policy(quiet, PolicySwitch::on().with_district(old_town).with_ticks(TICKS_PER_DAY))?;
/// city.set_policy(quiet, PolicySwitch::default().with_slider(3.0))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PolicySwitch {
    /// On or off. Left out, it stays as it is.
    pub active: Option<bool>,
    /// The district in which it holds, on top of the city's policies. Left out, the whole city.
    pub district: Option<DistrictId>,
    /// The first refresh after so many ticks switches it off again. It must be switched on too.
    pub ticks: Option<u64>,
    /// Where its slider goes. Left out, it stays, but a district that switches the policy on follows the city's.
    pub slider: Option<f64>,
}

impl PolicySwitch {
    /// On, in the whole city and for good.
    pub fn on() -> Self {
        Self::default().with_active(true)
    }

    /// Off, in the whole city.
    pub fn off() -> Self {
        Self::default().with_active(false)
    }
}

setters!(PolicySwitch: with_active(active: bool), with_district(district: DistrictId), with_ticks(ticks: u64), with_slider(slider: f64));

wire!(PolicySwitch { active, district, ticks, slider });

/// All that policies and buildings have added to one stat.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Modifier {
    /// What is added to a value first.
    pub absolute: f64,
    /// The share by which the sum then grows.
    pub relative: f64,
}

impl Modifier {
    /// `(value + absolute)(1 + relative)`.
    pub fn apply(self, value: f64) -> f64 {
        (value + self.absolute) * (1.0 + self.relative)
    }
}
