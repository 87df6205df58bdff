//! Parks and buildings, as the sources that coverage spreads from.

use burgh_num::Scalar;

use crate::api::event::Event;
use crate::api::features;
use crate::api::id::*;
use crate::api::number::Number;
use crate::api::words::Status;
use crate::assets::Assets;
use crate::assets::buildings::Building;
use crate::assets::interface::Around;
use crate::city::City;
use crate::coverage::footprints::{Offers, SourceKey};
use crate::coverage::spread::{Ground, Sources, Spread};
use crate::policy::catalog::PARKS_SERVICE;
use crate::policy::definitions::{Modifier, Offer, Reach};
use crate::store::Row;
use crate::streets::search::Search;

/// A source's key is its index times `GROUPS`, plus the place of its kind here. Saves hold keys, so
/// the two groups that are not in use leave room for later kinds.
const KINDS: [Kind; 2] = [Kind::Park, Kind::Building];
const GROUPS: u32 = 4;

fn key_of(source: Id) -> Option<Row<SourceKey>> {
    let group = KINDS.iter().position(|&kind| Some(kind) == source.kind())?;
    Some(Row::new(source.index() * GROUPS + group as u32))
}

/// The kind and the index of a source.
pub(crate) fn source_of(key: Row<SourceKey>) -> Option<(Kind, u32)> {
    Some((*KINDS.get(key.place() % GROUPS as usize)?, key.index() / GROUPS))
}

/// The modifier of the stat that is named after a service, where a building stands.
pub(crate) fn service_modifier(
    around: Around<'_>,
    building: &Building,
    service: Row<ServiceId>,
) -> Modifier {
    let stat = around.policies.catalog.services[service].stat;
    stat.map_or(Modifier::NONE, |stat| {
        around.policies.modifier(around.network.district(building.node), stat)
    })
}

/// What a building gives of each of its type's services.
pub(crate) fn building_offers(around: Around<'_>, building: &Building) -> Offers {
    let designed = around.policies.catalog.building_types[building.building_type].coverage.iter();
    let offer = |&Offer { service, reach }: &Offer| {
        let magnitude = service_modifier(around, building, service).apply(reach.magnitude());
        let magnitude = magnitude.times(building.efficiency()).at_least(Number::ZERO);
        Offer { service, reach: Reach::new(reach.range(), reach.capacity(), magnitude) }
    };
    designed.map(offer).collect()
}

pub(crate) struct CitySources<'a> {
    pub(crate) assets: &'a Assets,
    pub(crate) around: Around<'a>,
}

impl Sources for CitySources<'_> {
    fn keys(&self) -> u32 {
        GROUPS * self.assets.parks.table.rows().max(self.assets.buildings.table.rows())
    }

    fn offers(&self, source: Row<SourceKey>) -> Option<(Row<NodeId>, Offers)> {
        let (kind, index) = source_of(source)?;
        if kind == Kind::Park {
            let park = self
                .assets
                .parks
                .table
                .get(Row::new(index))
                .filter(|park| park.status == Status::Live)?;
            return Some((
                park.node?,
                [Offer {
                    service: PARKS_SERVICE,
                    reach: self.assets.parks.coverage(self.around, Row::new(index))?,
                }]
                .into(),
            ));
        }
        let building = self.assets.buildings.table.get(Row::new(index));
        let building = building.filter(|building| building.status == Status::Live)?;
        Some((building.node?, building_offers(self.around, building)))
            .filter(|(_, offers)| !offers.is_empty())
    }
}

impl City {
    pub(crate) fn sources(&self) -> CitySources<'_> {
        CitySources { assets: &self.assets, around: self.around() }
    }

    pub(crate) fn with_ground<R>(
        &mut self,
        work: impl FnOnce(&mut Spread, &Ground<'_>, &mut Search, Around<'_>) -> R,
    ) -> R {
        let Self { rules, policies, network, journal, assets, people, coverage, search, .. } = self;
        let around = Around { tick: journal.tick, rules, policies, network };
        let sources = &CitySources { assets, around };
        work(
            coverage,
            &Ground { sources, network, people: &people.at_node, moves: people.moves },
            search,
            around,
        )
    }
}

pub(crate) fn is_on(city: &City) -> bool {
    features::COVERAGE.is_built && city.rules.coverage.enabled
}

pub(super) fn announce(city: &mut City, has_changed: bool) {
    if has_changed {
        city.journal.post(|tick| Event::CoverageSpread { tick });
    }
}

/// The host has placed, moved, changed or removed a park or building.
pub(super) fn changed(city: &mut City, source: impl Into<Id>) {
    let Some(key) = key_of(source.into()).filter(|_| is_on(city)) else { return };
    if city.sources().offers(key).is_some() {
        return city.coverage.hurry(key, city.journal.tick);
    }
    let has_changed = city.coverage.withdraw(key);
    announce(city, has_changed);
}
