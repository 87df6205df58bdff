//! What wears a road, what a park or building loses, and when each will ask for work.

use burgh_frame::{SLICES, Schedule};
use burgh_num::Scalar;

use crate::api::error::Error;
use crate::api::explanations::*;
use crate::api::id::*;
use crate::api::number::{self, show};
use crate::assets::wear::Roads;
use crate::city::City;
use crate::policy::definitions::Modifier;
use crate::policy::definitions::show_modifier;
use crate::policy::districts::DEFAULT_DISTRICT;

impl City {
    /// What wears a road each day, and when it was last mended.
    pub fn explain_wear(&self, road: RoadId) -> Result<WearExplanation, Error> {
        let (roads, around, catalog) = (&self.assets.roads, self.around(), &self.policies.catalog);
        let row = roads.table.find(road)?;
        let (road, visits_per_day) =
            (&roads.table[row], Schedule::ROAD_WEAR.firings_per_day() / SLICES as u32);
        let modifier = road.modifier(around, row);
        let lanes = roads.lanes.of(row).map(|lane| {
            let per_day =
                number::from_wear(road.step(around, modifier, &lane)).times_count(visits_per_day);
            LaneWear {
                lane_type: catalog.lane_types.id(lane.type_row()),
                wear: show(lane.wear),
                time_factor: show(catalog.lane_types[lane.type_row()].time_factor),
                per_day: if road.native { 0.0 } else { show(per_day) },
                per_vehicle: if road.wears(&lane) {
                    show(Roads::per_vehicle(around, modifier, &lane))
                } else {
                    0.0
                },
            }
        });
        let [traffic_today, traffic_yesterday] =
            roads.traffic[row].at(around.tick).map(Scalar::to_f64);
        Ok(WearExplanation {
            trade: catalog.trades.id(road.trade),
            stat: catalog.stats.id_if_any(catalog.trades[road.trade].stat),
            district: self
                .policies
                .districts
                .id(road.district_of(around, row).unwrap_or(DEFAULT_DISTRICT)),
            modifier: show_modifier(modifier),
            lanes: lanes.collect(),
            traffic_today,
            traffic_yesterday,
            last_mended: roads.mended[row].checked_sub(1),
        })
    }

    /// What a park or building loses in a day, and when it was last mended.
    pub fn explain_decay(&self, thing: impl Into<Id>) -> Result<DecayExplanation, Error> {
        let (id, around, catalog) = (thing.into(), self.around(), &self.policies.catalog);
        let assets = self.assets.of_kind(id.kind()).filter(|assets| assets.has_pools());
        let assets = assets
            .ok_or(Error::WrongKind { id, expected: "thing that has a pool of maintenance" })?;
        let pool = assets.pool(around, assets.things().find(id)?);
        let trade = pool.decay.map(|decay| decay.trade);
        let district = self.site_of(id).district;
        Ok(DecayExplanation {
            trade: catalog.trades.id_if_any(trade),
            stat: catalog.stats.id_if_any(trade.and_then(|trade| catalog.trades[trade].stat)),
            district: self.policies.districts.id(district.unwrap_or(DEFAULT_DISTRICT)),
            base: pool.decay.map_or(0, |decay| decay.base),
            from_renters: pool.decay.map_or(0, |decay| decay.per_day - decay.base),
            modifier: show_modifier(
                trade.map_or(Modifier::NONE, |trade| self.policies.trade_modifier(district, trade)),
            ),
            per_day: pool.daily_loss,
            last_mended: pool.mended,
        })
    }

    /// When a road, park or building will next ask for work, at today's rates and without traffic.
    pub fn forecast(&self, target: impl Into<Id>) -> Result<Forecast, Error> {
        let target = target.into();
        self.assets.find(self.around(), target)?;
        let tick = match self.assets.request(target) {
            Some(_) => Err(Outlook::Requested),
            None if self.upkeep.claimant(target).is_some() => Err(Outlook::Claimed),
            None => self.assets.of(target).next_request(self.around(), target.index()),
        };
        Ok(Forecast { outlook: tick.err().unwrap_or(Outlook::WillAsk), tick: tick.ok() })
    }
}
