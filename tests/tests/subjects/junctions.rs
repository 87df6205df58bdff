//! Splitting a road at a point of the host's, and joining two.

use burgh::*;
use burgh_tests::town::Town;

#[test]
fn a_curved_road_is_split_at_its_own_point_and_joined_again_with_its_length() {
    let mut town = Town::still();
    let [west, east] = town.places([(0.0, 0.0), (200.0, 0.0)]);
    let road = town.lay(Street::new(west, east).with_length(400.0), 2, 3.0);
    let before = town.road_def(road).unwrap();
    let split = town.split_road_at(road, 0.25, 10.0, 90.0).unwrap();
    assert_eq!(town.node(split.node).map(|it| (it.x, it.y)), Ok((10.0, 90.0)));
    assert_eq!([road, split.road].map(|it| town.road(it).unwrap().length), [100.0, 300.0]);

    town.join_roads(road, split.road).unwrap();
    assert_eq!(town.road_def(road), Ok(before));
    assert!(!town.contains(split.node) && !town.contains(split.road));
    town.check_invariants().unwrap();
}

#[test]
fn a_join_keeps_the_work_to_be_done_and_the_request_of_either_half() {
    let mut town = Town::still();
    let road = town.row(0.0, 1).1[0];
    let next = town.split_road(road, 0.75).unwrap().road;
    town.wear(next, 8.0);
    town.run_until(|town| town.requests().count() == 1);
    let request = town.requests().next().unwrap();

    town.join_roads(road, next).unwrap();
    assert!((town.wear_of(road) - 0.25 * 8.0).abs() < 1e-3);
    assert_eq!(town.road(road).map(|it| (it.lanes, it.request)), Ok((2, Some(request))));
    assert_eq!(town.request(request).unwrap().target, road.into());
    town.check_invariants().unwrap();
}

#[test]
fn a_crew_stays_where_it_is_through_a_join_and_finishes_its_work() {
    // On the way there, at work and on the way back, before the junction and beyond it.
    for (job, passes) in [(2, 1), (1, 1), (2, 2)] {
        for x in [110.0, 170.0] {
            let mut town = Town::still();
            let (nodes, roads) = town.row(0.0, 3);
            let next = town.split_road(roads[1], 0.4).unwrap().road;
            town.wear(roads[job], 6.0);
            (job == 1).then(|| town.wear(next, 6.0));
            town.add_depot(DepotDef::new(nodes[0], 1)).unwrap();
            let east = |town: &Town| town.first_crew().position.unwrap().x;
            town.run_until(|town| east(town) > x);
            if passes == 2 {
                town.run_until(|town| east(town) < x + 15.0 && town.requests().count() == 0);
            }

            let before = east(&town);
            town.join_roads(roads[1], next).unwrap();
            assert!((east(&town) - before).abs() < 1.0, "{} after {before}", east(&town));
            town.check_invariants().unwrap();
            town.run_until(|town| town.requests().count() == 0 && east(town) == 0.0);
            assert_eq!(town.wear_of(roads[job]), 0.0);
        }
    }
}

#[test]
fn roads_are_joined_only_where_nothing_would_be_lost() {
    let mut town = Town::default();
    let (nodes, roads) = town.row(0.0, 5);
    town.family(HouseholdDef::default().with_node(nodes[1]), &[]);
    town.join(nodes[2], nodes[5], 0.0);
    town.set_passable(roads[3], false).unwrap();
    for (road, next, code) in [
        (1, 0, "not_end_to_start"),
        (0, 2, "not_end_to_start"),
        (0, 1, "junction_in_use"),
        (1, 2, "junction_in_use"),
        (2, 3, "roads_differ"),
    ] {
        assert_eq!(town.refused(|town| town.join_roads(roads[road], roads[next])), code);
    }
}
