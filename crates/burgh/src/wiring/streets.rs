//! Commands and queries on the street network, and all that must follow an edit of it.

use super::thing::{Thing, as_thing};
use super::{calls, entrances, things};
use crate::api::error::Error;
use crate::api::event::Event;
use crate::api::id::*;
use crate::api::number::{self, show_metres};
use crate::api::{self, Street, features};
use crate::city::City;
use crate::store::{Row, State};
use crate::streets::network::{Link, Node};

pub(super) fn add_node(city: &mut City, x: f64, y: f64) -> Result<NodeId, Error> {
    let row = city.network.nodes.insert(Node { point: number::point(x, y)?, district: None })?;
    city.islands.node_added(row);
    Ok(city.network.nodes.id(row))
}

pub(super) fn move_node(city: &mut City, node: NodeId, x: f64, y: f64) -> Result<(), Error> {
    let row = city.network.nodes.find(node)?;
    city.network.move_node(row, number::point(x, y)?);
    for way in city.network.all_ways(row) {
        city.coverage.street_changed(&city.network, [row, way.to]);
    }
    Ok(())
}

/// # Queries on nodes
impl City {
    /// A node.
    pub fn node(&self, node: NodeId) -> Result<api::Node, Error> {
        let row = self.network.nodes.find(node)?;
        let (node, ways) = (&self.network.nodes[row], self.network.all_ways(row));
        Ok(api::Node {
            x: show_metres(node.point[0]),
            y: show_metres(node.point[1]),
            roads: ways.iter().map(|way| self.assets.roads.table.id(way.road())).collect(),
            people: self.people.at_node[row],
            district: self.policies.districts.id_if_any(node.district),
        })
    }
}

impl Thing for NodeId {
    fn remove(self, city: &mut City) -> Result<(), Error> {
        let (district, row) = (self.district(city)?, self.row());
        calls::cancel_at(city, row);
        city.standing_at(row)
            .into_iter()
            .try_for_each(|thing| things::set_node(city, thing, None))?;
        entrances::close_all_at(city, row)?;
        while let Some(way) = city.network.all_ways(row).first() {
            move_road(city, way.road(), None);
        }
        city.works().leave_node(row);
        city.coverage.node_removed(row);
        city.zoning.relocate(self, district, None);
        city.erase(row);
        city.journal.removed(self);
        Ok(())
    }

    fn district(self, city: &City) -> Result<Option<Row<DistrictId>>, Error> {
        Ok(city.network.nodes.by_id(self)?.district)
    }

    /// What stands at it or ends there follows, unless that has a district of its own.
    fn set_district(self, city: &mut City, district: Option<Row<DistrictId>>) {
        let row = self.row();
        city.network.nodes[row].district = district;
        calls::follow_at(city, Some(row));
        for id in city.standing_at(row) {
            _ = as_thing!(id, thing => {
                thing.follow_node(city);
                Ok(())
            });
        }
        for place in 0..city.network.all_ways(row).len() {
            follow_district(city, city.network.all_ways(row)[place].road());
        }
    }

    fn looks_the_same(self, [now, then]: [&City; 2]) -> bool {
        let mut services =
            [now, then].into_iter().flat_map(|it| it.policies.catalog.services.iter());
        services.all(|(it, _)| now.coverage.at(it, self.row()) == then.coverage.at(it, self.row()))
            && now.node(self) == then.node(self)
    }
}

pub(super) fn set_street(
    city: &mut City,
    road: RoadId,
    street: Option<Street>,
) -> Result<(), Error> {
    let row = city.assets.roads.table.find(road)?;
    move_road(city, row, city.network.check(street, Some(row))?);
    Ok(())
}

fn move_road(city: &mut City, row: Row<RoadId>, link: Option<Link>) {
    if city.network.links[row].map(|link| link.ends) != link.map(|link| link.ends) {
        city.journal
            .post(|tick| Event::StreetChanged { tick, road: city.assets.roads.table.id(row) });
    }
    lay_road(city, row, link);
}

/// Has a road's wear and its request follow the district that it is in now.
pub(super) fn follow_district(city: &mut City, row: Row<RoadId>) {
    let (assets, around) = city.assets_mut();
    assets.roads.change(around, row, |_, _| {});
    let road = assets.roads.table.id(row);
    city.works().site_changed(road.into());
}

/// Lays a road anew, as its place has changed or it has opened or closed.
pub(super) fn lay_road(city: &mut City, row: Row<RoadId>, link: Option<Link>) {
    let link = link.map(|link| city.assets.roads.opened(row, link));
    let before = city.network.links[row];
    let [old, new] = [before, link].map(|link| link.filter(|link| link.is_open));
    let [old_course, new_course] =
        [old, new].map(|link| link.map(|link| (link.ends, link.one_way)));
    if let Some(old) = old.filter(|old| new.is_none_or(|new| new.ends != old.ends)) {
        city.works().leave_road(row, old.ends);
    }

    let district = city.network.district_along(row);
    city.network.lift(row);
    if let Some(old) = old.filter(|_| old_course != new_course) {
        city.upkeep.relabelled(&city.islands.closed(&city.network, &mut city.search, old));
    }
    let new = link.map(|link| city.network.lay(row, link)).filter(|link| link.is_open);
    if let Some(new) = new.filter(|_| old_course != new_course) {
        city.upkeep.relabelled(&city.islands.opened(&city.network, &mut city.search, new));
    }

    if district != city.network.district_along(row) {
        follow_district(city, row);
    }
    let road = city.assets.roads.table.id(row);
    city.works().site_changed(road.into());

    let carrier = city.assets.roads.table[row].carrier();
    let is_pipe = features::COVERAGE.is_built
        && carrier.is_some_and(|trade| city.policies.catalog.is_carrier(trade));
    let [old, new] = [before, city.network.links[row]].map(|link| {
        link.filter(|it| it.is_walkable || is_pipe).map(|it| (it.ends, it.length, it.is_walkable))
    });
    if old != new {
        old.into_iter()
            .chain(new)
            .for_each(|(ends, ..)| city.coverage.street_changed(&city.network, ends));
    }
}
