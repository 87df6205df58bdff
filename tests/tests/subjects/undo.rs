//! The inverses of orders, while the city runs on. The soak tries the inverse of every command.

use burgh::Command::*;
use burgh::*;
use burgh_tests::town::Town;

/// Gives an order as a peer would get it, lets an hour pass, and returns its inverse.
#[track_caller]
fn give(town: &mut Town, order: &[Command]) -> Order {
    let done = town.apply_undoable(&Command::decode(&Command::encode(order)).unwrap()).unwrap();
    town.days(1.0 / 24.0);
    done.inverse
}

#[test]
fn a_stack_of_orders_is_undone_and_redone_though_its_things_get_new_ids() {
    let mut town = Town::still();
    town.start_recording(TICKS_PER_DAY / 8);
    let [start] = town.places([(0.0, 0.0)]);
    let mut build = Order::new();
    let end = build.push(AddNode { x: 400.0, y: 0.0 }).id();
    build.push(AddRoad { road: town.two_lanes(0.0).with_street(Street::new(start, end)) });
    let mut stack = vec![give(&mut town, &build)];
    let road = town.roads().next().unwrap();
    stack.push(give(&mut town, &[SplitRoad { road, fraction: 0.25 }]));
    stack.push(give(&mut town, &[Remove { thing: road.into() }]));

    let lengths = |town: &Town| {
        let mut all: Vec<_> = town.roads().map(|it| town.road(it).unwrap().length as u32).collect();
        all.sort_unstable();
        all
    };
    for _ in 0..2 {
        let mut redo = Vec::new();
        for expected in [&[100, 300][..], &[400], &[]] {
            redo.push(give(&mut town, &stack.pop().unwrap()));
            assert_eq!(lengths(&town), expected);
        }
        assert!(town.nodes().eq([start]));
        for expected in [&[400][..], &[100, 300], &[300]] {
            stack.push(give(&mut town, &redo.pop().unwrap()));
            assert_eq!(lengths(&town), expected);
        }
    }
    assert_eq!(town.stop_recording().unwrap().verify().unwrap().hash(), town.hash());
}

#[test]
fn an_undo_leaves_what_another_player_did_meanwhile() {
    let mut town = Town::default();
    let treasury = town.define_column(ColumnDef::int(None).with_default(1000.0)).unwrap();
    let buy = |x, price: f64| {
        [AddNode { x, y: 0.0 }, AddNumber { thing: Id::CITY, column: treasury, amount: -price }]
    };
    let mine = give(&mut town, &buy(1.0, 100.0));
    give(&mut town, &buy(2.0, 30.0));
    give(&mut town, &mine);
    assert_eq!(town.number(Id::CITY, treasury), Ok(970.0));
    assert!(town.nodes().map(|it| town.node(it).unwrap().x).eq([2.0]));

    let before = town.save();
    assert_eq!(town.apply_all(&mine).unwrap_err().index, 1);
    assert!(town.save() == before);
}

#[test]
fn an_undo_does_not_take_away_what_another_has_come_to_use() {
    let mut town = Town::default();
    let [start] = town.places([(0.0, 0.0)]);
    let citizen = town.family(HouseholdDef::default(), &[(Age::Adult, Sex::Male)]).1[0];
    let node = give(&mut town, &[AddNode { x: 5.0, y: 0.0 }]);
    let home = give(&mut town, &[AddHousehold { household: HouseholdDef::default() }]);
    let (end, household) = (town.nodes().last().unwrap(), town.all().last().unwrap());
    let road = town.join(start, end, 0.0);
    town.move_citizen(citizen, household).unwrap();
    for inverse in [&node, &home] {
        assert_eq!(town.refused(|town| Ok(town.apply_all(inverse)?)), "in_use");
    }
    town.remove(road).unwrap();
    town.apply_all(&node).unwrap();
}

#[test]
fn what_a_removal_set_loose_goes_back_unless_it_was_given_another_place() {
    let mut town = Town::default();
    let (nodes, roads) = town.row(0.0, 2);
    let [east, west] = [(); 2].map(|()| town.add_district().unwrap());
    let depots =
        [(); 2].map(|()| town.add_depot(DepotDef::default().with_districts(&[east])).unwrap());
    let toll = town.define_column(ColumnDef::int(Kind::Node)).unwrap();
    town.set_number(nodes[1], toll, 3.0).unwrap();

    let inverse =
        give(&mut town, &[Remove { thing: nodes[1].into() }, Remove { thing: east.into() }]);
    town.set_street(roads[0], Some(Street::new(nodes[0], nodes[2]))).unwrap();
    town.set_depot_districts(depots[0], &[west]).unwrap();
    town.retire(&[Retirement::unused(toll)]).unwrap();
    town.apply_all(&inverse).unwrap();

    let ends = |road| town.road(road).unwrap().street.map(|it| [it.from, it.to].map(Id::from));
    assert_eq!(ends(roads[0]), Some([nodes[0].into(), nodes[2].into()]));
    assert_eq!(ends(roads[1]), Some([town.current(nodes[1]).unwrap(), nodes[2].into()]));
    let east = town.current(east).unwrap().try_into().unwrap();
    assert_eq!(depots.map(|it| town.depot(it).unwrap().districts), [[west], [east]]);
}

/// A lane wears by half a point a day, and a park loses 400.
#[test]
fn an_undo_repairs_nothing() {
    let mut town = Town::default();
    let [a, b] = town.places([(0.0, 0.0), (100.0, 0.0)]);
    let [narrowed, resurfaced, road] = [(); 3].map(|()| town.lay(Street::new(a, b), 3, 1.0));
    let next = town.split_road(road, 0.5).unwrap().road;
    let lane = LaneDef::new(town.asphalt);
    (0..3).for_each(|index| town.set_lane(next, index, lane.with_wear(3.0)).unwrap());
    let (garden, park_type) = (town.garden, town.define_park_type(ParkTypeDef::new(4000)).unwrap());
    let park = town.add_park(ParkDef::new(garden)).unwrap();

    let edits = [
        RemoveLane { road: narrowed, index: 0 },
        SetLane { road: resurfaced, index: 1, lane },
        JoinRoads { road, next },
        SetParkType { park, park_type },
    ];
    let inverse = town.apply_undoable(&edits).unwrap().inverse;
    town.days(4.0);
    town.apply_all(&inverse).unwrap();
    let next = town.current(next).unwrap().try_into().unwrap();
    let wear = |road| town.lanes(road).unwrap().map(|it| it.wear).collect::<Vec<_>>();
    assert_eq!(
        [narrowed, resurfaced, road, next].map(wear),
        [[1.0, 3.0, 3.0], [3.0; 3], [3.0; 3], [5.0; 3]]
    );
    assert_eq!(town.park(park).map(|it| (it.park_type, it.maintenance)), Ok((garden, 2400)));
}

#[test]
fn an_undo_takes_back_no_more_than_a_command_did() {
    let mut town = Town::default();
    let road = town.row(0.0, 1).1[0];
    let home = town.family(HouseholdDef::default().with_money(2_000_000_000), &[]).0;
    let street = town.road(road).unwrap().street;
    let money = vec![Money::new(home, 1_000_000_000)];
    let inverse = give(
        &mut town,
        &[SplitRoadAt { road, fraction: 0.5, x: 50.0, y: 900.0 }, AddMoney { money }],
    );
    town.apply_all(&inverse).unwrap();
    assert_eq!(town.road(road).map(|it| (it.street, it.length)), Ok((street, 100.0)));
    assert_eq!(town.household(home).unwrap().money, 2_000_000_000);
}

#[test]
fn a_removed_household_comes_back_with_its_people_cells_and_references_even_after_a_load() {
    let mut town = Town::default();
    let members = [(Age::Adult, Sex::Female), (Age::Child, Sex::Male)];
    let (home, people) = town.family(HouseholdDef::default().with_money(70), &members);
    let [near, far] = [(); 2].map(|()| town.family(HouseholdDef::default(), &[]).0);
    let rent = town.define_column(ColumnDef::int(Kind::Citizen)).unwrap();
    let knows = ColumnDef::reference(Kind::Household, Kind::Household);
    let knows = town.define_column(knows).unwrap();
    town.set_number(people[1], rent, 3.0).unwrap();
    for (holder, target) in [(home, near), (near, home), (far, home)] {
        town.set_reference(holder, knows, Some(target.into())).unwrap();
    }

    let inverse = give(&mut town, &[Remove { thing: home.into() }]);
    town.set_reference(far, knows, Some(near.into())).unwrap();
    town.apply_all(&inverse).unwrap();
    let city = City::load(&town.save()).unwrap();
    let new = city.current(home).unwrap();
    assert_eq!(city.household(new.try_into().unwrap()).unwrap().money, 70);
    assert_eq!(city.number(new, ColumnId::PEOPLE), Ok(2.0));
    assert_eq!(city.number(city.current(people[1]).unwrap(), rent), Ok(3.0));
    let known = [new, near.into(), far.into()].map(|it| city.reference(it, knows).unwrap());
    assert_eq!(known, [Some(near.into()), Some(new), Some(near.into())]);
    assert!(town.take_events().iter().any(
        |it| matches!(*it, Event::Replaced { thing, replacement, .. } if (thing, replacement) == (home.into(), new))
    ));

    // Otherwise the same undo, given twice, would make two of it.
    assert_eq!(town.apply_all(&inverse).unwrap_err().error.code(), "not_removed");
}

#[test]
fn an_order_with_a_command_that_has_no_inverse_is_refused_whole() {
    let mut town = Town::default();
    let road = town.row(0.0, 1).1[0];
    let before = town.save();
    let traffic = AddTraffic { traffic: vec![Traffic::new(road, 5)] };
    let refusal = town.apply_undoable(&[AddDistrict {}, traffic]).unwrap_err();
    assert_eq!((refusal.index, refusal.error.code()), (1, "no_inverse"));
    assert!(town.save() == before);
}
