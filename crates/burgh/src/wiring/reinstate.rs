//! Giving a thing that an undo has made anew the place of the one that was removed.

use alloc::vec::Vec;

use super::{columns, crews, districts, entrances, streets, things};
use crate::api::Street;
use crate::api::error::{Error, reason, require};
use crate::api::event::Event;
use crate::api::features;
use crate::api::id::*;
use crate::api::load_error::LoadError;
use crate::api::ties::{TiedCell, TiedThing, Ties};
use crate::city::City;

impl City {
    /// The id that a thing has now: the same if it is there, or that of the thing which an undo has put in its place.
    pub fn current(&self, thing: impl Into<Id>) -> Option<Id> {
        let id = thing.into();
        match self.contains(id) {
            true => Some(id),
            false => self.table(id.kind()?).at(self.game.successors.successor(id)?),
        }
    }

    fn was_removed(&self, id: Id) -> bool {
        id.kind().is_some_and(|kind| self.table(kind).has_had(id))
    }

    /// Checks the former ids that a save gave.
    pub(crate) fn complete_successors(&mut self) -> Result<(), LoadError> {
        let mut successors = core::mem::take(&mut self.game.successors);
        let result = successors.complete(&|id| self.was_removed(id));
        self.game.successors = successors;
        result
    }

    /// A thing's number, within what a command may set. A sliced system can go beyond that.
    pub(crate) fn settable(&self, thing: Id, column: ColumnId) -> Result<f64, Error> {
        let limit = self.any_column(column)?.declaration().limit();
        Ok(self.number(thing, column)?.clamp(-limit, limit))
    }

    /// All that a removal would cut off from a thing that is there.
    pub(crate) fn ties(&self, thing: Id) -> Ties {
        let mut cells = Vec::new();
        for column in self.all::<ColumnId>() {
            let (target, number) =
                (self.reference(thing, column), self.settable(thing, column).ok());
            if target.is_ok() || number.is_some() {
                cells.push(TiedCell {
                    column,
                    holder: Some(thing),
                    target: target.ok().flatten(),
                    number,
                });
            }
            for holder in self.referrers(thing, column).into_iter().flatten() {
                let holder = Some(holder).filter(|&it| it != Id::CITY);
                cells.push(TiedCell { column, holder, target: Some(thing), number: None });
            }
        }
        let tied = |id| match thing.kind() {
            Some(Kind::Node) => TiedThing {
                thing: id,
                street: self.street_of(id).flatten(),
                ..TiedThing::default()
            },
            _ => TiedThing {
                thing: id,
                districts: self.districts_of(id).unwrap_or_default(),
                ..TiedThing::default()
            },
        };
        let former_ids =
            self.game.successors.former_ids(thing).iter().copied().chain([thing]).collect();
        let entered = |id| TiedThing { thing: id, is_entrance: true, ..TiedThing::default() };
        let things = self
            .placed_in(thing)
            .into_iter()
            .map(tied)
            .chain(self.entered_from(thing).into_iter().map(entered));
        Ties { former_ids, cells, things: things.collect() }
    }

    fn street_of(&self, road: Id) -> Option<Option<Street>> {
        self.road(RoadId::of(road)).ok().map(|it| it.street)
    }

    fn districts_of(&self, depot: Id) -> Option<Vec<DistrictId>> {
        self.depot(DepotId::of(depot)).ok().map(|it| it.districts)
    }

    /// The same id, if its thing has gone for good.
    fn now(&self, id: impl Into<Id> + Copy) -> Id {
        self.current(id).unwrap_or(id.into())
    }
}

pub(super) fn reinstate(city: &mut City, thing: Id, ties: Ties) -> Result<(), Error> {
    features::UNDO.require_if(true)?;
    let kind = thing.kind().ok_or(Error::WrongKind { id: thing, expected: "thing" })?;
    city.table(kind).find(thing)?;
    for &former in &ties.former_ids {
        let is_free = former.kind() == Some(kind)
            && city.was_removed(former)
            && city.current(former).is_none();
        require(is_free, reason::NOT_REMOVED)?;
    }
    for &former in &ties.former_ids {
        city.game.successors.insert(kind, former, thing);
    }
    if let Some(&former) = ties.former_ids.last() {
        city.journal.post(|tick| Event::Replaced { tick, thing: former, replacement: thing });
    }

    // The city has run on. What has gone since, or has found another place, is passed over.
    ties.cells.into_iter().for_each(|cell| _ = give_cell_back(city, thing, cell));
    ties.things.into_iter().for_each(|tied| _ = give_place_back(city, thing, tied));
    Ok(())
}

fn give_cell_back(city: &mut City, thing: Id, cell: TiedCell) -> Result<(), Error> {
    let TiedCell { column, holder, target, number } = cell;
    let holder = holder.map_or(Id::CITY, |it| city.now(it));
    let target = target.and_then(|it| city.current(it));
    match number {
        Some(number) if holder == thing => columns::set_number(city, thing, column, number),
        None if holder == thing
            || (target == Some(thing) && city.reference(holder, column)?.is_none()) =>
        {
            columns::set_reference(city, holder, column, target)
        }
        _ => Ok(()),
    }
}

/// Puts a thing back at a node or in a district, if it is still as the removal left it.
fn give_place_back(city: &mut City, place: Id, tied: TiedThing) -> Result<(), Error> {
    let id = city.now(tied.thing);
    match (place.kind(), tied.street) {
        (Some(Kind::Node), _) if tied.is_entrance => {
            let mut nodes = city.entrances(id)?;
            nodes.push(NodeId::of(place));
            entrances::set(city, id, &nodes)
        }
        (Some(Kind::Node), Some(street)) if city.street_of(id) == Some(None) => {
            let [from, to] = [street.from, street.to].map(|end| NodeId::of(city.now(end)));
            let street = Street { from, to, ..street };
            streets::set_street(city, RoadId::of(id), Some(street))
        }
        (Some(Kind::Node), None) if city.node_of(id)?.is_none() => {
            things::set_node(city, id, Some(NodeId::of(place)))
        }
        (Some(Kind::District), _) if id.kind() == Some(Kind::Depot) => {
            let then: Vec<_> =
                tied.districts.iter().map(|&it| DistrictId::of(city.now(it))).collect();
            // The removal put the default district in this one's place.
            let left: Vec<_> = then
                .iter()
                .map(|&it| if place == it.into() { DistrictId::DEFAULT } else { it })
                .collect();
            let now = city.districts_of(id).unwrap_or_default();
            let is_as_left =
                left.iter().all(|it| now.contains(it)) && now.iter().all(|it| left.contains(it));
            if is_as_left { crews::set_districts(city, DepotId::of(id), &then) } else { Ok(()) }
        }
        (Some(Kind::District), _) if city.own_district(id)?.is_none() => {
            districts::assign(city, id, Some(DistrictId::of(place)))
        }
        _ => Ok(()),
    }
}
