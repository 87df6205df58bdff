//! The sections of format 1. Each is a count of slots, and each slot a generation and an optional record.

use core::num::NonZeroU32;

use burgh_maintenance::Claim;
use serde::de::DeserializeOwned;

use super::records::{self as old, Hand, effects};
use super::settings;
use crate::api::encoding::Reader;
use crate::api::error::{Error, require};
use crate::api::id::*;
use crate::api::load_error::LoadError;
use crate::assets::buildings::{Building, Upgrade};
use crate::assets::parks::Park;
use crate::assets::wear::Road;
use crate::city::City;
use crate::people::state::{Citizen, Household, Money, PeopleTotals};
use crate::policy::catalog::{Name, PARKS_TRADE, ROADS_TRADE};
use crate::policy::definitions::{LaneType, ParkType};
use crate::policy::districts::{LocalModifier, LocalPolicy};
use crate::save::columns::push_slot;
use crate::save::settings::SavedSettings;
use crate::store::{Cells, Loaded, Row, Slot, impossible};
use crate::streets::network::Link;
use crate::upkeep::state::*;
use crate::upkeep::work::Work;

struct Sections<'a, 'b> {
    city: &'a mut City,
    reader: &'a mut Reader<'b>,
}

impl Sections<'_, '_> {
    /// Reads a table. `fill` puts each record in its row, which is there by then.
    fn table<K: Key, R: DeserializeOwned>(
        &mut self,
        fill: impl Fn(&mut City, Row<K>, R) -> Result<(), Error>,
    ) -> Loaded {
        self.reader.section = K::KIND.name();
        for row in (0..self.reader.take::<u32>()?).map(Row::new) {
            let (generation, record): (u32, Option<R>) = self.reader.take()?;
            push_slot(self.city, K::KIND, Slot { generation, is_vacant: record.is_none() })?;
            record
                .map_or(Ok(()), |record| fill(self.city, row, record))
                .map_err(impossible(row))?;
        }
        Ok(())
    }

    /// The same, where putting a record in place cannot fail.
    fn plain<K: Key, R: DeserializeOwned>(
        &mut self,
        fill: impl Fn(&mut City, Row<K>, R),
    ) -> Loaded {
        self.table(|city, row, record| {
            fill(city, row, record);
            Ok(())
        })
    }

    fn single<R: DeserializeOwned>(&mut self, section: &'static str) -> Result<R, LoadError> {
        self.reader.section = section;
        let (count, _generation, record): (u32, u32, Option<R>) = self.reader.take()?;
        record.filter(|_| count == 1).ok_or(self.reader.malformed())
    }
}

pub(super) fn read(city: &mut City, reader: &mut Reader<'_>) -> Loaded {
    let file = &mut Sections { city, reader };
    let totals = file.single("city")?;
    put_totals(file.city, totals).map_err(|cause| LoadError::Impossible {
        section: "city",
        row: 0,
        cause,
    })?;
    read_definitions(file)?;
    read_assets(file)?;
    read_people(file)?;
    read_upkeep(file)?;
    file.single::<old::Dispatch>("dispatch")?;
    file.single::<old::Spreading>("coverage").map(drop)
}

fn put_totals(city: &mut City, it: old::Totals) -> Result<(), Error> {
    require(it.settings.len() == settings::first().count(), "a setting is missing or unknown")?;
    let values =
        settings::first().zip(&it.settings).map(|((tag, it), &bits)| (tag, it.of_bits(bits)));
    city.rules.put(0, SavedSettings(values.collect())).map_err(Error::from_reason)?;
    (city.seed, city.journal.tick) = (it.seed, it.tick);
    let old::Totals {
        requests_opened, requests_closed, ticks_waited, work_done, upkeep_cost, ..
    } = it;
    city.upkeep.totals =
        UpkeepTotals { requests_opened, requests_closed, ticks_waited, work_done, upkeep_cost };
    let old::Totals { support_paid, seekers_added, seekers_added_last, couples, .. } = it;
    city.people.totals = PeopleTotals { support_paid, seekers_added, seekers_added_last, couples };
    Ok(())
}

fn read_definitions(file: &mut Sections<'_, '_>) -> Loaded {
    file.plain(|City { policies, .. }, row, it: old::Stat| {
        let id = policies.catalog.stats.id(row).into();
        policies.in_force.set(row, it.modifier.modifier());
        policies.catalog.names.to_mut().push(Name { id, text: it.name });
    })?;
    file.plain(|City { policies, .. }, row, it: old::Switch| {
        let id = policies.catalog.options.id(row).into();
        policies.options.to_mut().extend(it.on.then_some(row));
        policies.catalog.names.to_mut().push(Name { id, text: it.name });
    })?;
    file.plain(|city, row, it: old::Policy| city.policies.catalog.policies[row] = it.today())?;
    file.plain(|city, row, it| city.policies.catalog.building_types[row].effects = effects(it))?;
    file.plain(|city, row, it| city.policies.catalog.upgrade_types[row].effects = effects(it))?;
    file.plain(|city, row, old::ParkType { pool, coverage }| {
        let coverage = coverage.map(old::Coverage::reach);
        city.policies.catalog.park_types[row] = ParkType { pool, coverage, decay: None };
    })?;
    file.plain(|city, row, old::LaneType { time_factor, traffic_factor }| {
        city.policies.catalog.lane_types[row] = LaneType { time_factor, traffic_factor };
    })?;
    file.plain(|city, row, it: old::District| {
        let district = &mut city.policies.districts[row];
        let policy = |(policy, slider)| LocalPolicy { policy, slider, until: None };
        let modifier =
            |(stat, pair): (_, old::Pair)| LocalModifier { stat, modifier: pair.modifier() };
        district.policies = it.policies.into_iter().map(policy).collect();
        district.modifiers = it.modifiers.into_iter().map(modifier).collect();
        district.options = it.options;
    })
}

fn read_assets(file: &mut Sections<'_, '_>) -> Loaded {
    file.plain(|city, row, it: old::Node| city.network.nodes[row].point = it.point)?;
    file.plain(|city, row, old::Upgrade { upgrade_type, status, active }| {
        city.assets.buildings.upgrades[row] =
            Upgrade { upgrade_type, status, active, building: None };
    })?;
    file.plain(|city, row, it: old::Building| {
        let old::Building { building_type, status, signature, node, .. } = it;
        let (base_efficiency, upgrades) = (it.efficiency, it.upgrades.into());
        city.assets.buildings.table[row] = Building {
            building_type,
            status,
            signature,
            base_efficiency,
            node,
            upgrades,
            ..Building::default()
        };
    })?;
    file.plain(|city, row, it: old::Park| {
        let old::Park { park_type, status, renters, district, node, .. } = it;
        let (parks, coverage) = (&mut city.assets.parks, it.coverage.map(old::Coverage::reach));
        parks.table[row] = Park { park_type, status, renters, district, node, coverage };
        parks.upkeep.pool[row].maintenance = it.maintenance;
        parks.upkeep.care[row].is_left_alone = !it.maintained;
    })?;
    file.table(|city, row, it: old::Road| {
        let old::Road { status, native, maintained, district, .. } = it;
        city.assets.roads.table[row] =
            Road { status, native, maintained, district, passable: true, ..Road::default() };
        let link = it.street.map(|old::Street { ends, length }| Link {
            ends,
            length: length.unwrap_or(0),
            length_given: length.is_some(),
            ..Link::default()
        });
        city.network.links.set(row, link);
        city.upkeep.claims.set(row, it.claim.map(|(request, index)| Claim::new(request, index)));
        city.assets
            .roads
            .lanes
            .put(row.index(), it.lanes.into_iter().map(old::Lane::today).collect())
            .map_err(Error::from_reason)
    })
}

fn read_people(file: &mut Sections<'_, '_>) -> Loaded {
    file.plain(|city, row, old::Citizen { age, sex, dead, status, ticket, .. }| {
        let ticket = NonZeroU32::new(ticket);
        city.people.citizens[row] =
            Citizen { age, sex, dead, status, ticket, ..Citizen::default() };
    })?;
    file.table(|City { people, .. }, row, it: old::Household| {
        let mut first_member = None;
        for &member in it.members.iter().rev() {
            people.citizens.loaded(member.index())?.next_member = first_member.replace(member);
        }
        let old::Household { status, kind, moved_in, goods, node, .. } = it;
        people.households[row] =
            Household { status, kind, moved_in, goods, node, first_member, ..Household::default() };
        people.household_chunks.set::<Money>(row, it.money);
        Ok(())
    })
}

fn read_upkeep(file: &mut Sections<'_, '_>) -> Loaded {
    file.plain(|city, row, old::Depot { status, crews, efficiency, node, serves, cost }| {
        let trades = [ROADS_TRADE, PARKS_TRADE].into_iter().zip(serves);
        let trades = trades.filter_map(|(trade, serves)| serves.then_some(trade)).collect();
        let staffing = Staffing { status, crews, efficiency };
        city.upkeep.depots[row] = Depot { staffing, node, trades, cost, ..Depot::default() };
    })?;
    // A crew keeps its job, and finds its way anew when its leg ends.
    file.plain(|city, row, old::Crew { depot, load, leg, helps, .. }| {
        let leg = leg.map(|old::Leg { task, origin, to, road, began, ends }| {
            let task = match task {
                old::Task::Drive => Task::Drive,
                old::Task::Repair { target, work, finishes } => {
                    Task::Repair(Repair { target, work, finishes })
                }
                old::Task::Refill => Task::Refill,
            };
            Leg { task, origin, to, road, began, ends, early: 0 }
        });
        let job = helps.map(|request| Job { request, share: Some(load) });
        city.upkeep.crews[row] = Crew { depot, leg, load, job, ..Crew::default() };
    })?;
    file.table(|City { upkeep, .. }, row, it: old::Request| {
        let assignee = match it.hand {
            Hand::Queue => Assignee::Nobody,
            Hand::BackedOff { until, .. } => Assignee::Held { until, depot: None },
            Hand::Crew(crew) => {
                let job = Job { request: upkeep.requests.id(row), share: None };
                upkeep.crews.loaded(crew.index())?.job = Some(job);
                Assignee::Crew(crew)
            }
            Hand::Host => Assignee::Host,
        };
        upkeep.requests[row] = Request {
            work: Work::Mend(it.target),
            priority: it.priority,
            opened: it.opened,
            dispatch_index: it.dispatch_index,
            group: it.group,
            assignee,
            waiting_since: it.waiting_since,
            urgency: it.urgency,
            failures: it.failures,
            unreachable: it.unreachable,
            ..Request::default()
        };
        Ok(())
    })
}
