//! What other things have to do with one that is removed, or made anew.

use std::collections::BTreeSet;

use burgh::Command::*;
use burgh::*;

use super::cells::Cell;
use super::{Model, typed};

impl Model {
    pub(super) fn is_used(&self, id: Id) -> bool {
        let nodes = (self.buildings.values().map(|it| it.def.node))
            .chain(self.parks.values().map(|it| it.def.node))
            .chain(self.households.values().map(|it| it.def.node))
            .chain(self.depots.values().map(|it| it.node))
            .flatten()
            .chain(self.entrances.values().flatten().copied())
            .chain(
                self.roads.values().flat_map(|it| it.def.street).flat_map(|it| [it.from, it.to]),
            );
        let districts = (self.nodes.values().map(|it| it.district))
            .chain(self.parks.values().map(|it| it.def.district))
            .chain(self.roads.values().map(|it| it.def.district))
            .flatten()
            .chain(self.depots.values().flat_map(|it| it.districts.clone()));
        nodes.map(Id::from).chain(districts.map(Id::from)).any(|it| it == id)
            || self.households.find(id).is_some_and(|it| !it.members.is_empty())
            || self.buildings.find(id).is_some_and(|it| !it.upgrades.is_empty())
    }

    fn attempt(&mut self, command: Option<Command>) {
        if let Some(command) = command.filter(|it| self.refusals(it).is_empty()) {
            self.carry_out(command);
        }
    }

    pub(super) fn reinstate(&mut self, thing: Id, ties: Ties) {
        self.successors.extend(ties.former_ids.into_iter().map(|former| (former, thing)));
        for TiedCell { column, holder, target, number, .. } in ties.cells {
            let holder = holder.map_or(Id::CITY, |it| self.current(it).unwrap_or(it));
            let target = target.and_then(|it| self.current(it));
            let cell = self.columns.find(column).and_then(|it| it.cells.get(&holder));
            let is_free = cell == Some(&Cell::Reference(None)) && target == Some(thing);
            self.attempt(match number {
                Some(value) => (holder == thing).then_some(SetNumber { thing, column, value }),
                None => (holder == thing || is_free).then_some(SetReference {
                    thing: holder,
                    column,
                    target,
                }),
            });
        }
        for tied in ties.things {
            self.attempt(self.way_back(thing, tied));
        }
    }

    /// The command that gives a thing its place back, if it has found no other.
    fn way_back(
        &self,
        place: Id,
        TiedThing { thing, street, districts, is_entrance, .. }: TiedThing,
    ) -> Option<Command> {
        let (thing, now) = (self.current(thing)?, |id| self.current(id).unwrap_or(id));
        let nodes = [
            self.buildings.find(thing).map(|it| it.def.node),
            self.parks.find(thing).map(|it| it.def.node),
            self.households.find(thing).map(|it| it.def.node),
            self.depots.find(thing).map(|it| it.node),
        ];
        let own_districts = [
            self.nodes.find(thing).map(|it| it.district),
            self.parks.find(thing).map(|it| it.def.district),
            self.roads.find(thing).map(|it| it.def.district),
        ];
        match (place.kind()?, street, self.depots.find(thing)) {
            (Kind::Node, ..) if is_entrance => {
                let nodes =
                    self.entrances.find(thing).into_iter().flatten().copied().chain([typed(place)]);
                Some(SetEntrances { thing, nodes: nodes.collect() })
            }
            (Kind::Node, Some(_), _) => {
                let is_off = self.roads.find(thing)?.def.street.is_none();
                is_off.then(|| SetStreet { road: typed(thing), street }.with_ids(&now))
            }
            (Kind::Node, None, _) => {
                nodes.contains(&Some(None)).then(|| SetNode { thing, node: Some(typed(place)) })
            }
            (Kind::District, _, Some(depot)) => {
                let left = districts
                    .iter()
                    .map(|&it| now(it.into()))
                    .map(|it| if it == place { DistrictId::DEFAULT.into() } else { it });
                let is_as_left = left.collect::<BTreeSet<Id>>()
                    == depot.districts.iter().map(|&it| it.into()).collect();
                is_as_left
                    .then(|| SetDepotDistricts { depot: typed(thing), districts }.with_ids(&now))
            }
            (Kind::District, ..) => own_districts
                .contains(&Some(None))
                .then(|| SetDistrict { thing, district: Some(typed(place)) }),
            _ => None,
        }
    }
}
