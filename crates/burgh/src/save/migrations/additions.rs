//! What format 2 has after the sections of format 1. An *addition* is a tag, a length in bytes, and rows:
//! each an index and a record. Rows at their default are left out.

use alloc::string::String;
use alloc::vec::Vec;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::records::{self as old, effects, records};
use super::settings;
use crate::api::encoding::Reader;
use crate::api::error::{Error, require};
use crate::api::id::*;
use crate::api::load_error::LoadError;
use crate::api::number::{Number, Point, Tally, Wear};
use crate::city::City;
use crate::coverage::footprints::{Contribution, SavedFootprint, saved_doors};
use crate::coverage::ground::Sources;
use crate::coverage::spread::Round;
use crate::people::state::SupportDay;
use crate::policy::catalog::{BUILT_IN_NAMES, BUILT_IN_TRADES, Name};
use crate::policy::definitions::{BuildingDecay, Offer};
use crate::policy::trades::Trade;
use crate::save::columns::push_slot;
use crate::save::settings::SavedSettings;
use crate::store::{Cells, Daily, Loaded, Row, Slot, sort, sorted_by_key};
use crate::streets::frontier::Reached;
use crate::streets::route::Route;
use crate::upkeep::state::*;

/// What a save says of the coverage that was not spread yet.
#[derive(Default)]
pub(super) struct Unspread {
    /// The sources from this key on were waiting, without being in a queue.
    pub(super) from: Option<u32>,
    /// It has the sums at the doors and not their sources, as format 1 does.
    pub(super) has_only_sums: bool,
}

records! {
    Trip { job: Option<(RequestId, Option<Number>)>, turns: Vec<Row<RoadId>>, steps: u32 }
    Books { centimetres: u64, ticks_driving: u64, ticks_working: u64, wages: Tally, driving: Tally, owed: Tally }
    Source {
        _point: Point, size: u32, gifts: Vec<(Row<ServiceId>, Number, Number)>,
        doors: Vec<(Row<NodeId>, u32)>,
    }
    OldRound { left: u32, credit: u32, unspread_from: Option<u32>, edited_at: Vec<Point>, inherits: bool }
}

/// The slots of a table whose first things are built in. Only those that were redefined are in the file.
type Slots<R> = Vec<(u32, Option<R>)>;

struct Addition<'a, 'b> {
    city: &'a mut City,
    rows: Reader<'b>,
}

impl Addition<'_, '_> {
    fn each<R: DeserializeOwned>(
        &mut self,
        mut put: impl FnMut(&mut City, u32, R) -> Result<(), Error>,
    ) -> Loaded {
        while !self.rows.is_at_end() {
            let (row, record) = self.rows.take()?;
            put(self.city, row, record).map_err(|cause| LoadError::Impossible {
                section: "addition",
                row,
                cause,
            })?;
        }
        Ok(())
    }

    /// Rows that belong to things which must be there.
    fn of<K: Key, R: DeserializeOwned>(&mut self, put: impl Fn(&mut City, Row<K>, R)) -> Loaded {
        self.each(|city, row, record| {
            require(city.table(K::KIND).is_present(row), "it belongs to nothing")?;
            put(city, Row::new(row), record);
            Ok(())
        })
    }

    fn single<R: DeserializeOwned>(&mut self, mut put: impl FnMut(&mut City, R)) -> Loaded {
        self.each(|city, row, record| {
            require(row == 0, "there is only one").map(|()| put(city, record))
        })
    }

    fn slots<R: DeserializeOwned>(&mut self, slots: &mut Slots<R>) -> Loaded {
        self.each(|_, row, slot| {
            require(row as usize <= slots.len(), "a slot before it is missing")?;
            slots.splice(row as usize..slots.len().min(row as usize + 1), [slot]);
            Ok(())
        })
    }
}

fn fill_table<K: Key, R>(
    city: &mut City,
    slots: Slots<R>,
    put: impl Fn(&mut City, Row<K>, R),
) -> Loaded {
    for (row, (generation, record)) in (0..).map(Row::new).zip(slots) {
        push_slot(city, K::KIND, Slot { generation, is_vacant: record.is_none() })?;
        record.into_iter().for_each(|record| put(city, row, record));
    }
    Ok(())
}

pub(super) fn read(city: &mut City, mut reader: Reader<'_>) -> Result<Unspread, LoadError> {
    reader.section = "additions";
    let mut all: Vec<(u32, &[u8])> = Vec::new();
    while !reader.is_at_end() {
        all.push(reader.take()?);
    }
    if !all.is_sorted_by(|before, after| before.0 < after.0) {
        return Err(reader.malformed());
    }

    // The others may refer to services and trades, so those go first.
    let mut services = Vec::from([(1, Some(Vec::new()))]);
    let mut trades = Vec::from(BUILT_IN_TRADES.map(|trade| (1, Some(trade.stat))));
    for &(tag, rows) in &all {
        let mut addition = Addition { city, rows: Reader::new(rows, "additions") };
        match tag {
            10 => addition.slots(&mut services)?,
            11 => addition.slots(&mut trades)?,
            _ => {}
        }
    }
    fill_table(city, services, |city, row, it| {
        city.policies.catalog.services[row].effects = effects(it)
    })?;
    fill_table(city, trades, |city, row, stat| {
        city.policies.catalog.trades[row] = Trade { stat, threshold: None }
    })?;
    city.policies
        .catalog
        .names
        .to_mut()
        .extend(BUILT_IN_NAMES.map(|(id, text)| Name { id, text: text.into() }));

    let mut unspread = Unspread::default();
    for (tag, rows) in all {
        let it = &mut Addition { city, rows: Reader::new(rows, "additions") };
        match tag {
            10 | 11 => {}
            ..20 => read_definitions(tag, it)?,
            20..50 => read_things(tag, it)?,
            50..60 => read_upkeep(tag, it)?,
            60.. => read_coverage(tag, it, &mut unspread)?,
        }
    }
    sort(city.policies.catalog.names.to_mut());
    Ok(unspread)
}

fn read_definitions(tag: u32, it: &mut Addition<'_, '_>) -> Loaded {
    match tag {
        1 => it.each(|city, row, later: Vec<(u32, i64)>| {
            let mut values = city.rules.settings().values();
            for (tag, bits) in later {
                let (tag, it) =
                    settings::later(tag).map_err(|_| Error::from_reason("a setting is unknown"))?;
                values.extend(tag.map(|tag| (tag, it.of_bits(bits))));
            }
            city.rules.put(row, SavedSettings(values)).map_err(Error::from_reason)
        }),
        12 => it.single(|city, names: Vec<(Id, String)>| {
            city.policies
                .catalog
                .names
                .to_mut()
                .extend(names.into_iter().map(|(id, text)| Name { id, text }))
        }),
        13 => it.of(|city, row, offers: Vec<(_, old::Coverage)>| {
            let offers =
                offers.into_iter().map(|(service, it)| Offer { service, reach: it.reach() });
            city.policies.catalog.building_types[row].coverage = offers.collect();
        }),
        14 => it.of(|city, row, (trade, pool, per_day)| {
            city.policies.catalog.building_types[row].upkeep =
                Some(BuildingDecay { trade, pool, per_day });
        }),
        15 => it.of(|city, row, decay| city.policies.catalog.park_types[row].decay = Some(decay)),
        16 => it.of(|city, row, until| city.policies.catalog.policies[row].until = Some(until)),
        17 => it.of(|city, row, times: Vec<_>| {
            let policies = city.policies.districts[row].policies.iter_mut();
            policies.zip(times).for_each(|(on, until)| on.until = until);
        }),
        _ => Err(LoadError::UnknownAddition { tag }),
    }
}

fn read_things(tag: u32, it: &mut Addition<'_, '_>) -> Loaded {
    match tag {
        20 => it.of(|city, row, district| city.network.nodes[row].district = Some(district)),
        21 => it.of(|city, row, one_way| {
            city.network.links[row].iter_mut().for_each(|link| link.one_way = one_way)
        }),
        30 => it.single(|city, (day, figures): (_, [_; 2])| {
            let figures = figures.map(|(paid, unmet)| SupportDay { paid, unmet });
            city.people.support_days = Daily { day, figures };
        }),
        40 => it.of(|city, row, (trade, passable)| {
            let road = &mut city.assets.roads.table[row];
            (road.trade, road.passable) = (trade, passable);
        }),
        41 => it.of(|city, row, mended| city.assets.roads.mended[row] = mended),
        42 => it.of(|city, row, (day, figures): (_, [Number; 2])| {
            city.assets.roads.traffic[row] = Daily { day, figures }
        }),
        43 => it.single(|city, (day, figures): (_, [Wear; 2])| {
            city.assets.roads.peak = Daily { day, figures }
        }),
        44 => it.of(|city, row, tick: u64| {
            city.assets.parks.upkeep.mended[row] = tick.saturating_add(1)
        }),
        45 => it.of(|city, row, (maintenance, maintained): (_, bool)| {
            let upkeep = &mut city.assets.buildings.upkeep;
            (upkeep.pool[row].maintenance, upkeep.care[row].is_left_alone) =
                (maintenance, !maintained);
        }),
        46 => it.of(|city, row, tick: u64| {
            city.assets.buildings.upkeep.mended[row] = tick.saturating_add(1)
        }),
        _ => Err(LoadError::UnknownAddition { tag }),
    }
}

fn read_upkeep(tag: u32, it: &mut Addition<'_, '_>) -> Loaded {
    match tag {
        50 => it.of(|city, row, (trades, districts): (Vec<_>, _)| {
            let depot = &mut city.upkeep.depots[row];
            depot.trades.extend(trades);
            depot.districts = districts;
        }),
        51 => it.of(|city, row, Trip { job, turns, steps }| {
            let crew = &mut city.upkeep.crews[row];
            crew.job = job.map(|(request, share)| Job { request, share });
            crew.route = Route { turns: turns.into(), steps };
        }),
        52 => it.of(|city, row, (booked, held_for)| {
            let request = &mut city.upkeep.requests[row];
            match &mut request.assignee {
                Assignee::Held { depot, .. } => *depot = held_for,
                _ => request.booked = booked,
            }
        }),
        53 => it.single(
            |city, Books { centimetres, ticks_driving, ticks_working, wages, driving, owed }| {
                city.upkeep.effort =
                    Effort { centimetres, ticks_driving, ticks_working, wages, driving };
                city.upkeep.owed = owed;
            },
        ),
        54 => it.single(|city, (day, figures): (_, [_; 2])| {
            let figures = figures.map(|(paid, unpaid)| UpkeepDay { paid, unpaid });
            city.upkeep.days = Daily { day, figures };
        }),
        55 => {
            it.of(|city, row, (work, cost)| city.upkeep.by_trade[row] = TradeTotals { work, cost })
        }
        56 => it.of(|city, row, (centimetres, ticks)| {
            city.upkeep.crews[row].prepaid = Prepaid { centimetres, ticks }
        }),
        _ => Err(LoadError::UnknownAddition { tag }),
    }
}

fn read_coverage(tag: u32, it: &mut Addition<'_, '_>, unspread: &mut Unspread) -> Loaded {
    let keys = it.city.sources().keys();
    let is_source = |key| require(key < keys, "there is no such source");
    match tag {
        60 => it.each(|city, key, Source { size, gifts, doors, .. }| {
            is_source(key)?;
            let contribution = |(service, range, strength)| Contribution {
                service,
                range,
                strength,
                ..Contribution::default()
            };
            let contributions = gifts.into_iter().map(contribution).collect();
            // They were nearest first, each with how much farther it is than the one before.
            let mut distance = 0_u32;
            let keys = doors.into_iter().map(|(node, farther)| {
                distance = distance.saturating_add(farther);
                u64::from(Row::<NodeId>::index(node)) << 32 | u64::from(distance)
            });
            let door =
                |key: u64| Reached { node: Row::new((key >> 32) as u32), distance: key as u32 };
            let doors: Vec<_> = sorted_by_key(keys, door).collect();
            require(doors.windows(2).all(|it| it[0].node != it[1].node), "it has a door twice")?;
            let doors = saved_doors(doors.into_iter());
            city.coverage
                .footprints
                .put(key, Vec::from([SavedFootprint { size, contributions, doors }]))
                .map_err(Error::from_reason)
        }),
        61 | 63 => it.each(|City { coverage, .. }, _, line: Vec<(u32, i64)>| {
            let agenda = if tag == 61 { &mut coverage.placed } else { &mut coverage.waiting };
            line.into_iter().try_for_each(|(key, order)| {
                is_source(key).map(|()| agenda.set(Row::new(key), order))
            })
        }),
        62 => it.single(|city, OldRound { left, credit, unspread_from, edited_at, inherits }| {
            city.coverage.round = Round { left, credit, edited_at };
            *unspread = Unspread { from: unspread_from, has_only_sums: inherits };
        }),
        _ => Err(LoadError::UnknownAddition { tag }),
    }
}
