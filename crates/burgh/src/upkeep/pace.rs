//! How long the crews of a trade take to drive.

use burgh_frame::{Schedule, TICKS_PER_DAY};
use burgh_num::Scalar;

use crate::api::id::TradeId;
use crate::api::number::Number;
use crate::assets::Assets;
use crate::assets::interface::Around;
use crate::store::Row;
use crate::streets::network::Way;
use crate::streets::search::Cost;

/// As the [`Cost`] of a search, it is what the trade's crews keep low: time if it is urgent, and else distance.
#[derive(Clone, Copy)]
pub(crate) struct Pace<'a> {
    around: Around<'a>,
    assets: &'a Assets,
    /// Kilometres a day, on a new road.
    speed: Number,
    is_urgent: bool,
}

impl<'a> Pace<'a> {
    #[inline]
    pub(crate) fn new(trade: Row<TradeId>, assets: &'a Assets, around: Around<'a>) -> Self {
        let (terms, policies) = (around.terms(trade), around.policies);
        // Held above 0, since a crew must get home.
        let modified = |stat| {
            policies.modifier(None, stat).apply(terms.speed).at_least(terms.speed.over_count(100))
        };
        let speed = policies.catalog.crew_speed.map_or(terms.speed, modified);
        Self { around, assets, speed, is_urgent: terms.is_urgent }
    }

    #[inline]
    fn centimetres_per_tick(&self) -> f64 {
        self.speed.to_f64() * (100_000.0 / TICKS_PER_DAY as f64)
    }

    /// The ticks, rounded up, for so many centimetres at a share of full speed.
    #[inline]
    pub(crate) fn ticks_at(&self, centimetres: u32, share: Number) -> u32 {
        let ticks = f64::from(centimetres) / (self.centimetres_per_tick() * share.to_f64());
        let whole = ticks as i32;
        whole.saturating_add((f64::from(whole) < ticks).into()).unsigned_abs()
    }

    /// The same for a road, at the speed that its wear allows.
    #[inline]
    pub(crate) fn ticks_on(&self, way: Way) -> u32 {
        self.ticks_at(way.length, self.assets.speed_on(self.around, way.road()))
    }

    /// The time that a leg of so many ticks adds to a trip. A routine crew begins each one on a firing.
    #[inline]
    pub(crate) fn leg(&self, ticks: u32) -> u64 {
        u64::from(ticks.max(1)).next_multiple_of(if self.is_urgent {
            1
        } else {
            Schedule::CREWS.interval()
        })
    }
}

impl Cost for Pace<'_> {
    #[inline]
    fn of(&self, way: Way) -> u32 {
        if self.is_urgent { self.ticks_on(way).max(1) } else { way.length }
    }

    #[inline]
    fn at_least(&self, centimetres: u32) -> u32 {
        match self.is_urgent {
            true => (f64::from(centimetres) / self.centimetres_per_tick()) as i32 as u32,
            false => centimetres,
        }
    }
}
