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
use crate::coverage::ground::{Carrier, Ground, Offers, Source, SourceKey, Sources};
use crate::coverage::spread::Spread;
use crate::game::columns::Columns;
use crate::people::state::People;
use crate::policy::catalog::PARKS_SERVICE;
use crate::policy::definitions::{Modifier, Offer, Reach};
use crate::store::Row;
use crate::streets::repair::Repair;

/// A source's key is its index times `GROUPS`, plus the place of its kind here. Saves hold keys, so
/// the two groups that are not in use leave room for later kinds.
const KINDS: [Kind; 2] = [Kind::Park, Kind::Building];
const GROUPS: u32 = 4;

pub(crate) fn key_of(source: Id) -> Option<Row<SourceKey>> {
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

impl<'a> CitySources<'a> {
    fn ground(&'a self, people: &'a People, columns: &'a Columns) -> Ground<'a> {
        let Around { policies, network, .. } = self.around;
        Ground { sources: self, services: &policies.catalog.services, network, people, columns }
    }
}

impl Sources for CitySources<'_> {
    fn keys(&self) -> u32 {
        GROUPS * self.assets.parks.table.rows().max(self.assets.buildings.table.rows())
    }

    fn carrier(&self, link: Row<RoadId>) -> Carrier {
        self.assets.roads.table[link].carrier()
    }

    fn get(&self, key: Row<SourceKey>) -> Option<Source<'_>> {
        let ((kind, index), Assets { parks, buildings, .. }) = (source_of(key)?, self.assets);
        let source = if kind == Kind::Park {
            let row = Row::new(index);
            let park = parks.table.get(row).filter(|park| park.status == Status::Live)?;
            let offer = Offer { service: PARKS_SERVICE, reach: parks.coverage(self.around, row)? };
            Source { node: park.node, entrances: parks.entrances.of(row), offers: [offer].into() }
        } else {
            let row = Row::new(index);
            let building =
                buildings.table.get(row).filter(|building| building.status == Status::Live)?;
            let offers = building_offers(self.around, building);
            Source { node: building.node, entrances: buildings.entrances.of(row), offers }
        };
        (source.starts().next().is_some() && !source.offers.is_empty()).then_some(source)
    }
}

impl City {
    pub(crate) fn sources(&self) -> CitySources<'_> {
        CitySources { assets: &self.assets, around: self.around() }
    }

    /// For a query. `sources` are the city's own.
    pub(crate) fn ground<'a>(&'a self, sources: &'a CitySources<'a>) -> Ground<'a> {
        sources.ground(&self.people, &self.game.columns)
    }

    pub(crate) fn with_ground<R>(
        &mut self,
        work: impl FnOnce(&mut Spread, &Ground<'_>, &mut Repair, Around<'_>) -> R,
    ) -> R {
        let Self {
            rules, policies, network, journal, assets, people, game, coverage, repair, ..
        } = self;
        let around = Around { tick: journal.tick, rules, policies, network };
        coverage.demands.take_changes(&mut people.changed_nodes);
        work(
            coverage,
            &CitySources { assets, around }.ground(people, &game.columns),
            repair,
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
    if city.sources().get(key).is_some() {
        return city.coverage.hurry(key, city.journal.tick);
    }
    let has_changed = city.coverage.withdraw(key);
    announce(city, has_changed);
}

/// Some cells of a column have been written: the one with an index, or else any number of them.
pub(crate) fn column_written(city: &mut City, column: Row<ColumnId>, index: Option<u32>) {
    city.forget_preview();
    let (services, demands) = (&city.policies.catalog.services, &mut city.coverage.demands);
    if !features::COVERAGE.is_built || demands.services.is_empty() {
        return;
    }
    for (service, _) in services.iter().filter(|(_, it)| it.column() == Some(column)) {
        match (index, city.game.columns.get(column).declaration.on) {
            (None, _) => demands.forget(service),
            (Some(node), Some(Kind::Node)) => demands.forget_at(Row::new(node)),
            (Some(home), _) => city.people.households[Row::new(home)]
                .node
                .into_iter()
                .for_each(|node| demands.forget_at(node)),
        }
    }
}
