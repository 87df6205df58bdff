//! What no host can see of lanes: where they lie, and what a save may say of them.

use alloc::vec::Vec;

use super::*;
use crate::api::content::LaneTypeDef;
use crate::policy::catalog::check_lane_type;

fn lanes(count: usize) -> Vec<Lane> {
    alloc::vec![Lane::default(); count]
}

#[test]
fn runs_fill_a_page_before_the_next_and_are_used_again() {
    let (mut all, page) = (Lanes::default(), LanePages::PAGE);
    let mut first_lane = |road, count| {
        all.replace(Row::new(road), &lanes(count));
        all.gauges[Row::new(road)].first_lane as usize
    };
    let widths = [page - 8, 5, 3, page - 2, 3, 2];
    let firsts: Vec<_> = (0..).zip(widths).map(|(road, count)| first_lane(road, count)).collect();
    assert_eq!(firsts, [0, page - 8, page - 3, page, 2 * page, 2 * page + 3]);
    first_lane(1, 0);
    assert_eq!(first_lane(6, 5), page - 8);
}

#[test]
fn a_snapshot_shares_the_lanes() {
    let mut all = Lanes::default();
    all.replace(Row::FIRST, &lanes(2));
    all.share();
    assert_eq!(all.rows.unshared(&all.clone().rows).next(), None);
}

#[test]
fn a_road_whose_most_worn_lane_also_wears_fastest_is_read_from_its_gauge() {
    let has_leader = |steps: [i32; 2]| {
        let mut all = Lanes::default();
        all.replace(Row::FIRST, &lanes(2));
        all.change(Row::FIRST, |lanes| {
            lanes[0].wear = Wear::ONE;
            lanes.iter_mut().zip(steps).for_each(|(lane, it)| lane.step = Wear::from_bits(it));
        });
        all.gauges[Row::FIRST].has_leader
    };
    assert_eq!([[2, 1], [1, 1], [1, 2]].map(has_leader), [true, true, false]);
}

#[test]
fn a_span_touches_an_end_only_if_it_is_given_so() {
    assert_eq!([0.0, 1e-9, 1.0 - 1e-9, 1.0].map(Lane::span_units), [0, 1, 9999, 10_000]);
}

#[test]
fn a_save_may_not_give_too_many_lanes_an_unknown_type_or_too_long_a_span() {
    let most = limits::LANES_PER_ROAD as usize;
    let fits = |count| Lanes::default().put(0, lanes(count).into()).is_ok();
    assert_eq!([most, most + 1, most + 2].map(fits), [true, false, false]);

    let mut catalog = Catalog::default();
    catalog.lane_types.insert(check_lane_type(LaneTypeDef::default()).unwrap()).unwrap();
    let is_valid = |(lane_type, end)| {
        Lane { lane_type, span: [0, end], ..Lane::default() }.validate(&catalog).is_ok()
    };
    assert_eq!([(0, 10_000), (1, 10_000), (0, 10_001)].map(is_valid), [true, false, false]);
}
