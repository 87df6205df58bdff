//! What has changed since a snapshot. Pages that the two still share are passed over.

use alloc::vec::Vec;

use crate::api::error::Error;
use crate::api::id::*;
use crate::api::views::{Household, Request, Road};
use crate::city::City;
use crate::frame::snapshot::Snapshot;
use crate::store::{Row, Rows};

impl City {
    /// The things of a kind that were added, changed or removed since a snapshot, in order. A removed
    /// one is listed by the id that it had, for which [`contains`](Self::contains) is now false.
    ///
    /// *Changed* means that its view differs, for a node the coverage of any service too. Left out is
    /// what would list nearly everything: the wear that time brings to a road, a request's
    /// `current_priority`, and a household's `park_coverage`, which is its node's.
    ///
    /// It costs what was written since. Any snapshot will do, but one from before a load shares
    /// nothing, and then every thing is compared.
    pub fn changed_since(&self, snapshot: &Snapshot, kind: Kind) -> Vec<Id> {
        let then = snapshot.city();
        let is_changed =
            |id: Id| !self.is_untouched(then, kind, id.index()) && !self.is_same(then, id);
        self.differing(then, kind, &self.unshared(then, kind), &is_changed)
    }

    /// The things of a kind that a snapshot has and the city has not, in order. It compares no views,
    /// so it costs far less than [`changed_since`](Self::changed_since) where much was written.
    pub fn removed_since(&self, snapshot: &Snapshot, kind: Kind) -> Vec<Id> {
        let then = snapshot.city();
        // These are written in bulk, in columns that say nothing of who is there.
        let rows = match kind {
            Kind::Node => self.network.unshared(&then.network).collect(),
            Kind::Road => self.assets.roads.table.unshared(&then.assets.roads.table).collect(),
            Kind::Household => self.people.households.unshared(&then.people.households).collect(),
            _ => self.unshared(then, kind),
        };
        let mut ids = self.differing(then, kind, &rows, &|_| false);
        ids.retain(|&id| !self.contains(id));
        ids
    }

    /// The ids in some rows that only one of two states has, or that both have and `is_changed`.
    fn differing(
        &self,
        then: &Self,
        kind: Kind,
        rows: &[Rows],
        is_changed: &dyn Fn(Id) -> bool,
    ) -> Vec<Id> {
        let mut changed = Vec::new();
        let as_key = |rows: &Rows| u64::from(rows.start) << 32 | u64::from(rows.end);
        let mut runs: Vec<u64> = rows.iter().map(as_key).collect();
        runs.sort_unstable();
        let (tables, mut done) = ([then, self].map(|city| city.table(kind)), 0);
        for rows in runs.into_iter().map(|key| (key >> 32) as u32..key as u32) {
            for index in rows.start.max(done)..rows.end {
                match tables.map(|table| table.id_at(index)) {
                    [Some(old), Some(new)] if old == new => {
                        if is_changed(new) {
                            changed.push(new);
                        }
                    }
                    [old, new] => changed.extend(old.min(new).into_iter().chain(old.max(new))),
                }
            }
            done = done.max(rows.end);
        }
        changed
    }

    /// The rows of a kind in which two states may differ.
    fn unshared(&self, other: &Self, kind: Kind) -> Vec<Rows> {
        let mut rows = Vec::new();
        macro_rules! look_in {
            ($($($field:ident).+),*) => {{ $(rows.extend(self.$($field).+.unshared(&other.$($field).+));)* }};
        }
        match kind {
            Kind::Node => {
                look_in!(network, people.at_node.pages);
                self.coverage.unshared(&other.coverage, &mut rows);
            }
            Kind::Building => look_in!(
                policies.buildings.table,
                assets.buildings.upkeep.pools.pages,
                assets.buildings.upkeep.care.pages
            ),
            Kind::Upgrade => look_in!(policies.buildings.upgrades),
            Kind::Park => look_in!(
                assets.parks.table,
                assets.parks.upkeep.pools.pages,
                assets.parks.upkeep.care.pages
            ),
            Kind::Road if self.rules.roads == other.rules.roads => {
                look_in!(assets.roads.table, network.links.pages, upkeep.claims.pages);
                // A claim lapses with a change to its request, and is not written then.
                if self.upkeep.requests.unshared(&other.upkeep.requests).next().is_some() {
                    let claimed = self.upkeep.claims.pages.iter().filter(|it| it.1.is_some());
                    rows.extend(claimed.map(|(index, _)| index..index + 1));
                }
            }
            Kind::Household => {
                look_in!(people.households);
                self.people.purses.unshared(&other.people.purses, &mut rows);
            }
            Kind::Citizen
                if self.rules.partner_search == other.rules.partner_search
                    && self.seed == other.seed =>
            {
                look_in!(people.citizens)
            }
            Kind::Request => {
                look_in!(upkeep.requests);
                // A request's trade is its target's.
                let (roads, buildings) = (&self.assets.roads.table, &self.assets.buildings.upkeep);
                let of_roads = roads
                    .unshared(&other.assets.roads.table)
                    .flatten()
                    .filter_map(|index| roads.get(Row::new(index))?.request);
                let of_buildings = buildings
                    .pools
                    .pages
                    .unshared(&other.assets.buildings.upkeep.pools.pages)
                    .flatten()
                    .filter_map(|index| buildings.care[Row::new(index)].request);
                rows.extend(of_roads.chain(of_buildings).map(|row| row.index()..row.index() + 1));
            }
            // These are few, or change with every tick.
            _ => rows.push(0..self.table(kind).row_count().max(other.table(kind).row_count())),
        }
        rows
    }

    /// Most rows of a page that was written are as they were. For the kinds that are many, the rows
    /// tell that far sooner than views do.
    fn is_untouched(&self, other: &Self, kind: Kind, index: u32) -> bool {
        // Between the two, a row that this one points at may have passed to another thing.
        let still = |kind, at: u32| self.table(kind).id_at(at) == other.table(kind).id_at(at);
        match kind {
            Kind::Road => {
                let (row, roads) = (Row::new(index), &self.assets.roads);
                let (road, link) = (&roads.table[row], self.network.links[row]);
                self.rules.roads == other.rules.roads
                    && link == other.network.links[row]
                    && self.upkeep.claims[row].is_none()
                    && other.upkeep.claims[row].is_none()
                    && roads.is_same(&other.assets.roads, row)
                    && still(Kind::Trade, road.trade.index())
                    && road.district.is_none_or(|it| still(Kind::District, it.index()))
                    && road.request.is_none_or(|it| still(Kind::Request, it.index()))
                    && link.is_none_or(|it| it.ends.iter().all(|it| still(Kind::Node, it.index())))
                    && roads.lanes(row).all(|it| still(Kind::LaneType, it.lane_type.into()))
            }
            Kind::Household => {
                let row = Row::new(index);
                let state = |Self { people, .. }: &Self| {
                    (people.households[row], people.money(row), people.members(row).count())
                };
                state(self) == state(other)
                    && self.people.households[row]
                        .node
                        .is_none_or(|it| still(Kind::Node, it.index()))
            }
            _ => false,
        }
    }

    /// For a thing that both have.
    fn is_same(&self, other: &Self, id: Id) -> bool {
        fn same<K: Key, V: PartialEq>(
            cities: [&City; 2],
            id: Id,
            view: impl Fn(&City, K) -> Result<V, Error>,
        ) -> bool {
            view(cities[0], K::of(id)) == view(cities[1], K::of(id))
        }
        let (both, index) = ([self, other], id.index());
        let Some(kind) = id.kind() else { return true };
        let has_same_name = self.policies.catalog.name(id) == other.policies.catalog.name(id);
        has_same_name
            && match kind {
                Kind::Stat => same(both, id, City::modifier),
                Kind::Option => {
                    same(both, id, |city, id| Ok(city.active_options().any(|on| on == id)))
                }
                Kind::Policy => same(both, id, City::policy),
                Kind::BuildingType => same(both, id, City::building_type),
                Kind::UpgradeType => same(both, id, City::upgrade_type),
                Kind::ParkType => same(both, id, City::park_type),
                Kind::LaneType => same(both, id, City::lane_type),
                Kind::Service => same(both, id, City::service),
                Kind::Trade => same(both, id, City::trade),
                Kind::District => same(both, id, City::district),
                Kind::Node => {
                    let covered_alike = |(service, _)| {
                        self.coverage.at(service, Row::new(index))
                            == other.coverage.at(service, Row::new(index))
                    };
                    both.iter()
                        .flat_map(|it| it.policies.catalog.services.iter())
                        .all(covered_alike)
                        && same(both, id, City::node)
                }
                Kind::Building => same(both, id, City::building),
                Kind::Upgrade => same(both, id, City::upgrade),
                Kind::Park => same(both, id, City::park),
                Kind::Road => {
                    // Wear is compared apart, as of the same visit.
                    let has_same_rules = self.rules.roads == other.rules.roads;
                    let view = |city: &City, id| {
                        let road = city.road(id)?;
                        let unworn = Road {
                            start_wear: 0.0,
                            end_wear: 0.0,
                            priority: 0,
                            speed_factor: 0.0,
                            ..road
                        };
                        Ok(if has_same_rules { unworn } else { road })
                    };
                    self.assets.roads.is_same(&other.assets.roads, Row::new(index))
                        && same(both, id, view)
                }
                Kind::Household => same(both, id, |city, id| {
                    Ok(Household { park_coverage: 0.0, ..city.household(id)? })
                }),
                Kind::Citizen => same(both, id, City::citizen),
                Kind::Request => same(both, id, |city, id| {
                    Ok(Request { current_priority: 0, ..city.request(id)? })
                }),
                Kind::Depot => {
                    same(both, id, |city, id| Ok((city.depot(id)?, city.depot_def(id)?)))
                }
                Kind::Crew => same(both, id, City::crew),
            }
    }
}
