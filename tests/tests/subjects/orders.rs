//! Orders, in which a command names what an earlier one makes.

use burgh::*;
use burgh_tests::town::Town;

/// A node 500 m north of the origin, and a road to it.
fn road_north(town: &Town, start: NodeId) -> Order {
    let mut order = Order::new();
    let end = order.push(Command::AddNode { x: 0.0, y: 500.0 }).id();
    order.push(Command::AddRoad { road: town.two_lanes(0.0).with_street(Street::new(start, end)) });
    order
}

#[test]
fn an_order_builds_to_its_own_node_whoever_was_first() {
    let mut town = Town::default();
    town.start_recording(1000);
    let [start] = town.places([(0.0, 0.0)]);
    let sent = Command::encode(&road_north(&town, start));
    town.places([(9000.0, 9000.0)]);

    let order = Command::decode(&sent).unwrap();
    let preview = town.what_if(&order).unwrap();
    let made = town.apply_all(&order).unwrap();
    let (end, road): (NodeId, RoadId) = (made[0].id().unwrap(), made[1].id().unwrap());
    let replayed = town.stop_recording().unwrap().verify().unwrap();
    for built in [&town, &preview, &replayed].map(|city: &City| city.road(road).unwrap()) {
        assert_eq!((built.length, built.street.unwrap().to), (500.0, end));
    }
}

#[test]
fn orders_that_are_joined_end_to_end_each_keep_their_meaning() {
    let mut town = Town::default();
    let starts = town.places([(0.0, 0.0), (0.0, 300.0)]);
    let both = starts.map(|start| Vec::from(road_north(&town, start))).concat();
    let made = town.apply_all(&both).unwrap();
    for (at, length) in [(0, 500.0), (2, 200.0)] {
        let road = town.road(made[at + 1].id().unwrap()).unwrap();
        assert_eq!((Some(road.street.unwrap().to), road.length), (made[at].id(), length));
    }
}

#[test]
fn an_order_names_both_things_that_a_split_makes_and_a_column_that_it_declares() {
    let mut town = Town::default();
    let road = town.row(0.0, 1).1[0];
    let mut order = Order::new();
    let split = order.push(Command::SplitRoad { road, fraction: 0.25 }).split();
    let column = ColumnDef::reference(Kind::Road, Kind::Node);
    let column = order.push(Command::DefineColumn { column }).id();
    let target = Some(split.node.into());
    order.push(Command::SetReference { thing: split.road.into(), column, target });

    let made = town.apply_all(&order).unwrap();
    let (half, booth): (RoadId, _) = (made[0].id().unwrap(), made[1].id().unwrap());
    let node = town.reference(half, booth).unwrap().unwrap();
    assert_eq!(town.node(node.try_into().unwrap()).unwrap().x, 25.0);
}

#[test]
fn a_name_that_nothing_in_the_batch_makes_is_refused() {
    let mut town = Town::default();
    let [start] = town.places([(0.0, 0.0)]);
    let order = road_north(&town, start);
    let before = town.save();
    for first in [None, Some(Command::AddDistrict {}), Some(Command::CatchUp {})] {
        let batch: Vec<_> = first.into_iter().chain([order[1].clone()]).collect();
        let refusal = town.apply_all(&batch).unwrap_err();
        assert_eq!(refusal.index as usize, batch.len() - 1);
        assert!(refusal.to_string().contains("the command 1 before"), "{refusal}");
    }
    assert!(town.apply(order[1].clone()).is_err() && town.save() == before);
}
