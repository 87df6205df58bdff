//! What this folder adds to saves, and how it checks and completes what a save gave it.

use alloc::vec::Vec;

use super::pace::MOST_EDITS;
use super::spread::{Coverage, Gift, Ground, Source, SourceKey};
use crate::api::error::{Error, require};
use crate::api::id::{NodeId, ServiceId};
use crate::api::limits;
use crate::api::load_error::LoadError;
use crate::api::number::{self, Point};
use crate::api::part::Part;
use crate::policy::catalog::Catalog;
use crate::store::*;
use crate::streets::search::{Reached, Search};

fn key(row: u32) -> Result<Row<SourceKey>, Error> {
    number::count("source", row, 4 * limits::THINGS).map(Row::new)
}

fields!(GiftRecord { service: Row<ServiceId>, range: Real, strength: Real });
fields!(SourceRecord {
    point: Point,
    size: u32,
    gifts: Vec<GiftRecord>,
    /// Each node, and how much farther it is than the one before.
    doors: Vec<(Row<NodeId>, u32)>,
});

pub(crate) static SOURCES: Section<Coverage, SourceRecord> = Section {
    // A source can be as large as thousands of other rows.
    head: Head { rows_per_share: 1, ..Head::new(60, "source", Part::Services) },
    rows: |it| it.sources.pages.len(),
    capture: |it, row| {
        let (source, mut before) = (it.sources[Row::new(row)].as_ref()?, 0);
        let gift = |it: &Gift| GiftRecord {
            service: it.service,
            range: Real::of(it.range),
            strength: Real::of(it.strength),
        };
        let doors = it.doors(source).map(|door| {
            (door.node, door.distance - core::mem::replace(&mut before, door.distance))
        });
        Some(SourceRecord {
            point: source.point,
            size: source.size,
            gifts: source.gifts.iter().map(gift).collect(),
            doors: doors.collect(),
        })
    },
    restore: |it, row, SourceRecord { point, size, gifts, doors }| {
        require(
            gifts.len() <= limits::SERVICES_PER_BUILDING as usize,
            "it gives too many services",
        )?;
        let gifts = gifts.into_iter().map(|it| Gift {
            service: it.service,
            range: it.range.get(),
            strength: it.strength.get(),
        });
        let mut distance = 0_u32;
        let doors = doors.into_iter().map(|(node, farther)| {
            distance = distance.saturating_add(farther);
            Reached { node, distance }
        });
        let source = Source::loaded(point, gifts.collect(), doors.collect(), size);
        require(
            source.footprint.is_empty() || distance < source.limit(),
            "it has a door beyond its range",
        )?;
        key(row).map(|key| it.sources[key] = Some(source))
    },
};

pub(crate) static URGENT: Section<Coverage, Vec<(Row<SourceKey>, i64)>> = Section {
    head: Head::new(61, "urgent", Part::Searches),
    rows: |_| 1,
    capture: |it, _| it.urgent.first().map(|_| it.urgent.entries().collect()),
    restore: |it, _, entries| {
        in_order(entries.iter().map(|entry| entry.0))?;
        it.unchecked_urgent = entries;
        Ok(())
    },
};

fields!(Round { next: u32, credit: u32, sweep: Option<u32>, edited_at: Vec<Point>, inherits: bool });

pub(crate) static ROUND: Section<Coverage, Round> = Section {
    head: Head::new(62, "round", Part::Searches),
    rows: |_| 1,
    capture: |it, _| {
        let round = Round {
            next: it.turn.0,
            credit: it.turn.1,
            sweep: it.sweep,
            edited_at: it.edited_at.clone(),
            inherits: it.inherited.is_some(),
        };
        (it.turn != (0, 0)
            || round.sweep.is_some()
            || round.inherits
            || !round.edited_at.is_empty())
        .then_some(round)
    },
    restore: |it, _, round| {
        require(
            round.edited_at.len() <= MOST_EDITS && round.credit <= limits::THINGS,
            "its round is impossible",
        )?;
        (it.turn, it.sweep, it.edited_at) =
            ((round.next, round.credit), round.sweep, round.edited_at);
        if round.inherits {
            it.inherited.get_or_insert_default();
        }
        Ok(())
    },
};

impl Coverage {
    /// Checks what a save gave this folder, and works out its caches.
    pub(crate) fn complete(
        &mut self,
        ground: &Ground<'_>,
        catalog: &Catalog,
        is_on: bool,
    ) -> Loaded {
        let blame = |row| move |cause| LoadError::Impossible { section: "source", row, cause };
        let keys = if is_on { ground.sources.keys() } else { 0 };
        require(is_on || (self.inherited.is_none() && self.sweep.is_none()), "coverage is off")
            .map_err(blame(0))?;
        for (source, order) in core::mem::take(&mut self.unchecked_urgent) {
            require(source.index() < keys, "there is no such source")
                .map_err(blame(source.index()))?;
            self.urgent.set(source, order);
        }
        let sources = core::mem::take(&mut self.sources);
        for (row, source) in
            sources.pages.iter().filter_map(|(row, source)| Some((row, source.as_ref()?)))
        {
            require(row < keys, "there is no such source")
                .and_then(|()| {
                    catalog.services.all_present(source.gifts.iter().map(|gift| gift.service))
                })
                .and_then(|()| {
                    ground.network.nodes.all_present(source.footprint.iter().map(|door| door.node))
                })
                .map_err(blame(row))?;
            self.post(source, true);
        }
        self.sources = sources;
        let missed = is_on.then(|| self.missed(ground)).flatten();
        require(missed.is_none(), "it would never be spread").map_err(blame(missed.unwrap_or(0)))
    }

    /// A source that has something to give, and that neither a round nor a hurry would come to.
    fn missed(&self, ground: &Ground<'_>) -> Option<u32> {
        (0..self.sweep.unwrap_or(u32::MAX).min(ground.sources.keys())).find(|&index| {
            let key = Row::new(index);
            self.sources[key].is_none()
                && self.urgent.key(key).is_none()
                && ground.sources.offers(key).is_some()
        })
    }

    /// Compares the caches with those of the same state, freshly loaded. It brings both up to date,
    /// which the caches must not change the result of, so both are copies.
    pub(crate) fn check(
        &mut self,
        fresh: &mut Self,
        ground: &Ground<'_>,
        catalog: &Catalog,
        is_on: bool,
    ) -> Checked {
        agree("a new source would be missed", !is_on || self.missed(ground).is_none())?;
        for catches_up in [false, is_on] {
            if catches_up {
                let [kept, new] =
                    [&mut *self, &mut *fresh].map(|it| it.catch_up(ground, &mut Search::default()));
                agree("a source would miss a change", kept == new)?;
            }
            agree(
                "the size of the footprints is out of date",
                self.total_size == fresh.total_size,
            )?;
            ground.network.nodes.check("its coverage is out of date", |node, _| {
                catalog
                    .services
                    .iter()
                    .all(|(service, _)| self.at(service, node) == fresh.at(service, node))
            })?;
        }
        Ok(())
    }
}
