//! The examples of the rules, and the laws of coverage.

use burgh_coverage::strategies::{coverage, slope};
use burgh_coverage::{Coverage, Load, Slope, Steps};
use burgh_num::strategies::{between, scalar, seeded};
use burgh_num::{I16F16, I32F32, Scalar};
use proptest::prelude::*;

#[test]
fn the_steps_begin_where_the_rules_say() {
    let thresholds = [250, 625, 4000].map(|pool| Steps::<f32>::default().thresholds(pool));
    assert_eq!(thresholds, [[75, 150, 226], [188, 375, 563], [1200, 2400, 3601]]);
}

/// Both rise with the maintenance, so they agree everywhere if they do on both sides of each step.
#[test]
fn the_integer_step_is_the_f32_one_for_every_pool() {
    let steps = Steps::<I32F32>::default();
    for pool in 0..=32_767_u16 {
        let edges = steps.thresholds(pool).into_iter().flat_map(|least| [least - 1, least]);
        for level in edges.map(|level| pool.min(level as u16)).chain([0, pool]) {
            let float = (f32::from(level) / f32::from(pool.max(1)) / 0.3).floor();
            assert_eq!(steps.step(pool, level), float as u8, "{level} of {pool}");
        }
    }
}

fn scales<S: Scalar>(error: f64) {
    let designed = Coverage::new(S::from_int(2), S::from_int(7), S::from_int(3));
    for (step, range, magnitude) in [(0, 0.95, 0.95), (1, 1.0, 1.0), (2, 1.05, 1.1), (3, 1.1, 1.2)]
    {
        let scaled = Steps::default().scale(designed, step);
        assert!((scaled.range().to_f64() - 2.0 * range).abs() < error);
        assert!((scaled.magnitude().to_f64() - 3.0 * magnitude).abs() < error);
        assert_eq!(scaled.capacity(), S::from_int(7));
    }
}

#[test]
fn each_step_scales_range_and_magnitude_in_every_type() {
    scales::<f32>(1e-6);
    scales::<I32F32>(1e-8);
    scales::<I16F16>(2e-4);
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn the_step_follows_the_integer_rule(pool: u16, level: u16) {
        let (m, q) = (10 * u32::from(level), u32::from(pool.max(1)));
        let expected = u8::from(m >= 3 * q) + u8::from(m >= 6 * q) + u8::from(m > 9 * q);
        prop_assert_eq!(Steps::<f32>::default().step(pool, level), expected);
    }

    #[test]
    fn both_types_follow_the_formula_at_the_door(park in coverage::<f32>(), distance in between::<f32>(0.0, 2500.0), people in 0..20_000_u32) {
        let numbers = [park.range(), park.capacity(), park.magnitude(), distance].map(f64::from);
        let [range, capacity, magnitude, metres] = numbers;
        let crowding = if f64::from(people) <= capacity { 1.0 } else { capacity / f64::from(people) };
        let exact = magnitude * crowding * (1.0 - metres / range).max(0.0);
        prop_assert!((park.at_door(distance, people).to_f64() - exact).abs() < 1e-5);
        let [range, capacity, magnitude, metres] = numbers.map(I32F32::from_f64);
        let fixed = Coverage::new(range, capacity, magnitude).at_door(metres, people);
        prop_assert!((fixed.to_f64() - exact).abs() < 1e-7);
    }

    #[test]
    fn distance_and_crowds_only_take_away(park in coverage::<I32F32>(), distance in between::<I32F32>(0.0, 2500.0), people in 0..20_000_u32) {
        let here = park.at_door(distance, people);
        prop_assert!(park.at_door(distance + I32F32::ONE, people) <= here);
        prop_assert!(park.at_door(distance, people + 1) <= here);
        prop_assert_eq!(park.at_door(I32F32::ZERO, 0), park.magnitude());
        prop_assert_eq!(park.at_door(park.range(), people), I32F32::ZERO);
    }

    #[test]
    fn any_input_gives_shares_in_bounds(a in scalar::<I32F32>(), b in scalar::<I32F32>(), x in prop::num::f32::ANY, y in prop::num::f32::ANY, people: u32, step: u8) {
        fn in_bounds<S: Scalar>(a: S, b: S, people: u32, step: u8) -> bool {
            let park = Steps::default().scale(Coverage::new(a, b, a), step);
            [park.falloff(b), park.crowding(a), park.crowding(b)].iter().all(|share| (S::ZERO..=S::ONE).contains(share))
                && park.at_door(b, people).to_f64().is_finite()
        }
        prop_assert!(in_bounds(a, b, people, step) && in_bounds(x, y, people, step));
    }

    #[test]
    fn strength_is_the_magnitude_thinned_by_the_crowd_and_never_negative(capacity in 0..5000_u32, magnitude in -10.0..10.0_f64, people in 0..20_000_u32) {
        let exact = magnitude.max(0.0) * if people > capacity { f64::from(capacity) / f64::from(people) } else { 1.0 };
        let numbers = [100.0, capacity.into(), magnitude];
        let [range, capacity, magnitude] = numbers.map(I32F32::from_f64);
        let fixed = Coverage::new(range, capacity, magnitude);
        prop_assert!((fixed.strength(I32F32::from_num(people)).to_f64() - exact).abs() < 1e-8);
        prop_assert_eq!(fixed.at_door(I32F32::ZERO, people), fixed.strength(I32F32::from_num(people)));
        let [range, capacity, magnitude] = numbers.map(f32::from_f64);
        prop_assert!((Coverage::new(range, capacity, magnitude).strength(people as f32).to_f64() - exact).abs() < 1e-5);
    }

    #[test]
    fn a_crowded_source_shares_out_just_its_magnitude_times_its_capacity(source in coverage::<I32F32>(), falls: bool, doors in prop::collection::vec((0..5000_u32, 0.0..1.0_f64), 0..40)) {
        let range = source.range();
        let doors = doors.iter().map(|&(demand, share)| (demand, (share * f64::from(Slope::limit_of(range))) as u32));
        let doors: Vec<_> = doors.chain([(10_001, 0)]).collect();
        let (mut sum, mut exact) = (Load::default(), 0.0);
        for &(demand, centimetres) in &doors {
            sum.add(I32F32::from_num(demand), centimetres);
            exact += f64::from(demand) * if falls { 1.0 - f64::from(centimetres) / 100.0 / range.to_f64() } else { 1.0 };
        }
        let load = if falls { sum.with_falloff(range) } else { sum.in_full() };
        prop_assert!((load.to_f64() - exact).abs() < 1e-6);

        let slope = if falls { Slope::new } else { Slope::level }(source.strength(load), range);
        let served: f64 = doors.iter().map(|&(demand, centimetres)| f64::from(demand) * slope.at(centimetres).to_f64()).sum();
        prop_assert!((served - source.magnitude().to_f64() * source.capacity().to_f64()).abs() < 1e-4);
    }

    #[test]
    fn any_load_lies_between_0_and_its_demand(doors in prop::collection::vec((scalar::<I32F32>(), any::<u32>()), 0..9), range in scalar::<I32F32>()) {
        let mut load = Load::default();
        doors.into_iter().for_each(|(demand, centimetres)| load.add(demand, centimetres));
        prop_assert!((I32F32::ZERO..=load.in_full()).contains(&load.with_falloff(range)));
    }

    #[test]
    fn a_slope_is_the_straight_line_to_its_range(strength in between::<I32F32>(0.0, 10.0), range in 1..1_000_000_u32, share in 0.0..1.2_f64) {
        let slope = Slope::new(strength, I32F32::from_f64(f64::from(range) / 100.0));
        let door = (share * f64::from(range)) as u32;
        let exact = strength.to_f64() * (1.0 - f64::from(door) / f64::from(range)).max(0.0);
        prop_assert!((slope.at(door).to_f64() - exact).abs() < 1e-6);
        prop_assert_eq!((slope.at(0), slope.limit(), slope.at(range)), (strength, range, I32F32::ZERO));
    }

    #[test]
    fn a_slope_only_falls_and_never_below_0(everyday in slope(), a in scalar::<I32F32>(), b in scalar::<I32F32>(), near in 0..1_000_000_u32, farther: u32) {
        for slope in [everyday, Slope::new(a, b)] {
            let doors = [0, near, near + 1, farther.max(near + 1), u32::MAX].map(|door| slope.at(door));
            prop_assert!(doors.is_sorted_by(|near, far| near >= far) && doors[4] == 0, "{doors:?}");
        }
        prop_assert_eq!((Slope::new(a, b).limit(), Slope::limit_of(b) == 0), (Slope::limit_of(b), b <= 0));
    }
}
