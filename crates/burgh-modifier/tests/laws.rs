//! The examples of the rules, and the laws of stacking.

use burgh_modifier::Mode::{Absolute, InverseRelative, Relative};
use burgh_modifier::strategies::{amount, effect, mode, modifier};
use burgh_modifier::{Effect, Effects, MergeError, Mode, Modifier, efficiency, slider_position};
use burgh_num::strategies::{scalar, seeded};
use burgh_num::{I16F16, I32F32, Scalar};
use proptest::collection::vec;
use proptest::prelude::*;

fn stacked<S: Scalar>(sources: &[(Mode, f64)], value: f64) -> f64 {
    let mut modifier = Modifier::<S>::NONE;
    sources.iter().for_each(|&(mode, amount)| modifier.add(mode, S::from_f64(amount)));
    modifier.apply(S::from_f64(value)).to_f64()
}

fn examples<S: Scalar>(error: f64) {
    let near = |found: f64, expected: f64| {
        assert!((found - expected).abs() <= error * expected.max(1.0), "{found} for {expected}")
    };
    near(stacked::<S>(&[(Absolute, 5.0), (Relative, 0.1), (Relative, 0.1)], 100.0), 127.05);
    near(stacked::<S>(&[(InverseRelative, 0.25)], 100.0), 80.0);
    assert_eq!(stacked::<S>(&[(Relative, -1.5)], 100.0), 0.0);
    assert_eq!(stacked::<S>(&[(Relative, -2.0), (Relative, -2.0)], 100.0), 0.0);
    assert_eq!(stacked::<S>(&[(Relative, -1.0), (Relative, 1e12)], 100.0), 0.0);

    let of = |factors: &[f64]| efficiency(factors.iter().map(|&factor| S::from_f64(factor)));
    assert_eq!(of(&[0.9944, 1.1634]), S::ratio(116, 100));
    assert_eq!([of(&[]), of(&[2.0, 0.0]), of(&[-1.0, -1.0])], [S::ONE, S::ZERO, S::ZERO]);
    assert_eq!(of(&[1e-4; 20]), S::ratio(1, 100));

    let tenth = [Effect::new(0, Relative, S::ZERO, S::ratio(1, 10))];
    let mut building = Effects::<_, _, 4>::new(&tenth).unwrap();
    building.merge(&tenth).unwrap();
    assert_eq!(building.as_slice().len(), 1);
    near(building.as_slice()[0].amount(S::ratio(1, 2)).to_f64(), 0.1);

    for (min, max, value, position) in
        [(2, 10, 4, 0.25), (10, 2, 4, 0.75), (2, 10, 11, 1.0), (2, 10, 1, 0.0), (3, 3, 9, 0.0)]
    {
        let [min, max, value] = [min, max, value].map(S::from_int);
        assert_eq!(slider_position(min, max, value).to_f64(), position);
    }
}

#[test]
fn a_half_rounds_up_whatever_the_order_of_the_factors() {
    let mut factors = [0.25, 0.4, 2.5, 1.9].map(I32F32::from_f64);
    for _ in 0..4 {
        factors.rotate_left(1);
        assert_eq!(efficiency(factors), I32F32::ratio(48, 100));
    }
    let tiny_then_huge = [2f64.powi(-20), 2f64.powi(-20), 2f64.powi(20), 2f64.powi(21)];
    assert_eq!(efficiency(tiny_then_huge.map(I32F32::from_f64)), I32F32::from_int(2));
}

#[test]
fn the_examples_of_the_rules_hold_in_every_type() {
    examples::<f32>(1e-6);
    examples::<I32F32>(1e-8);
    examples::<I16F16>(1e-4);
}

#[test]
fn relative_amounts_compound_and_absolute_ones_add() {
    let mut modifier = Modifier::new(2.0_f32, 0.5);
    [Absolute, Relative].into_iter().for_each(|mode| modifier.add(mode, 0.5));
    assert_eq!((modifier.absolute(), modifier.relative()), (2.5, 1.25));
}

#[test]
fn an_inverse_divides_by_no_less_than_a_thousandth() {
    assert!((stacked::<f32>(&[(InverseRelative, -5.0)], 1.0) - 1000.0).abs() < 1e-3);
    assert!((stacked::<I32F32>(&[(InverseRelative, -1.0)], 1.0) - 1000.0).abs() < 1e-3);
}

#[test]
fn a_refused_merge_names_its_cause_and_changes_nothing() {
    let on = |stat, mode| Effect::new(stat, mode, 1.0_f32, 2.0);
    let mut building = Effects::<_, _, 2>::new(&[on("fun", Relative)]).unwrap();
    let mismatch = building.merge(&[on("noise", Absolute), on("fun", Absolute)]).unwrap_err();
    assert_eq!(mismatch.to_string(), "modifier mode mismatch for stat \"fun\"");
    assert_eq!(
        building.merge(&[on("noise", Absolute), on("crime", Absolute)]),
        Err(MergeError::Full)
    );
    assert_eq!(building.as_slice(), [on("fun", Relative)]);
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn stacking_follows_the_closed_form(sources in vec((mode(), -0.5..1.0), 0..=4), value in 0.0..100.0) {
        let (mut sum, mut factor) = (value, 1.0_f64);
        for &(mode, amount) in &sources {
            match mode {
                Absolute => sum += amount,
                Relative => factor *= 1.0 + amount,
                _ => factor /= 1.0 + amount,
            }
        }
        // So f32 and fixed point agree within two parts in a million of the largest result, 1,600.
        prop_assert!((stacked::<f32>(&sources, value) - sum * factor).abs() < 2e-3);
        prop_assert!((stacked::<I32F32>(&sources, value) - sum * factor).abs() < 2e-6);
    }

    #[test]
    fn no_relative_amounts_turn_a_value_negative(sources in vec((mode(), scalar::<I32F32>()), 0..6)) {
        let sources = sources.into_iter().filter(|source| source.0 != Absolute);
        let sources: Vec<_> = sources.map(|(mode, amount)| (mode, amount.to_f64())).collect();
        let is_cut_to_nothing = sources.iter().any(|&(mode, amount)| mode == Relative && amount <= -1.0);
        for value in [stacked::<f32>(&sources, 100.0), stacked::<I32F32>(&sources, 100.0)] {
            prop_assert!(if is_cut_to_nothing { value == 0.0 } else { value >= 0.0 }, "{value}");
        }
    }

    #[test]
    fn relative_and_inverse_cancel(before in modifier::<I32F32>(), amount in amount::<I32F32>()) {
        let mut after = before;
        after.add(Relative, amount);
        after.add(InverseRelative, amount);
        prop_assert_eq!(after.absolute(), before.absolute());
        prop_assert!((after.relative() - before.relative()).abs() < 1e-7);
    }

    #[test]
    fn a_larger_amount_moves_a_value_further(before in modifier::<I32F32>(), mode in mode(), amount in amount::<I32F32>()) {
        let with = |amount| {
            let mut after = before;
            after.add(mode, amount);
            after.apply(I32F32::from_int(100))
        };
        prop_assert_eq!(with(amount + I32F32::ratio(1, 100)) > with(amount), mode != InverseRelative);
    }

    #[test]
    fn efficiency_is_the_nearest_hundredth(factors in vec(0.01..2.0, 0..4)) {
        let exact = factors.iter().product::<f64>().max(0.01);
        let float = efficiency(factors.iter().map(|&factor| f32::from_f64(factor))).to_f64();
        let fixed = efficiency(factors.iter().map(|&factor| I32F32::from_f64(factor))).to_f64();
        for found in [float, fixed] {
            prop_assert!((found - exact).abs() < 0.00501);
            prop_assert!((found * 100.0 - (found * 100.0).round()).abs() < 1e-4);
        }
    }

    #[test]
    fn merging_adds_the_ranges_of_a_stat(own in effect::<I32F32>(2), upgrade in effect::<I32F32>(2)) {
        let mut building = Effects::<_, _, 2>::new(&[own]).unwrap();
        let result = building.merge(&[upgrade]);
        let ((lo, hi), (more_lo, more_hi)) = (own.range(), upgrade.range());
        let expected = if own.stat() != upgrade.stat() {
            (Ok(()), vec![own, upgrade])
        } else if own.mode() == upgrade.mode() {
            (Ok(()), vec![Effect::new(own.stat(), own.mode(), lo + more_lo, hi + more_hi)])
        } else {
            (Err(MergeError::ModeMismatch(own.stat())), vec![own])
        };
        prop_assert_eq!((result, building.as_slice().to_vec()), expected);
        prop_assert_eq!((own.amount(I32F32::ZERO), own.amount(I32F32::ONE)), (lo, hi));
    }

    #[test]
    fn any_input_gives_a_result_in_bounds(mode in mode(), fixed in vec(scalar::<I32F32>(), 3), floats in vec(prop::num::f32::ANY, 3)) {
        fn in_bounds<S: Scalar>(mode: Mode, numbers: &[S]) -> bool {
            let mut modifier = Modifier::new(numbers[0], numbers[1]);
            modifier.add(mode, numbers[2]);
            modifier.apply(numbers[0]).to_f64().is_finite()
                && (S::ZERO..=S::ONE).contains(&slider_position(numbers[0], numbers[1], numbers[2]))
                && efficiency(numbers.iter().copied()) >= S::ZERO
        }
        prop_assert!(in_bounds(mode, &fixed) && in_bounds(mode, &floats));
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_curve_is_straight_between_its_points_and_level_beyond(points in prop::collection::btree_map(-1000..1000_i32, -100_000..100_000_i32, 1..6), eighths in -9000..9000_i32) {
        let (points, reading): (Vec<_>, _) = (points.into_iter().map(|(x, y)| [x, y].map(f64::from)).collect(), f64::from(eighths) / 8.0);
        // Each segment adds the part of its rise that the reading has passed.
        let passed = |pair: &[[f64; 2]]| (pair[1][1] - pair[0][1]) * ((reading - pair[0][0]) / (pair[1][0] - pair[0][0])).clamp(0.0, 1.0);
        let exact = points[0][1] + points.windows(2).map(passed).sum::<f64>();
        fn at<S: Scalar>(points: &[[f64; 2]], reading: f64) -> f64 {
            let points: Vec<_> = points.iter().map(|point| point.map(S::from_f64)).collect();
            burgh_modifier::curve(&points, S::from_f64(reading)).to_f64()
        }
        prop_assert!((at::<I32F32>(&points, reading) - exact).abs() < 1e-9);
        prop_assert!((at::<f32>(&points, reading) - exact).abs() < 0.02);
    }

    #[test]
    fn any_curve_gives_an_amount(points in prop::collection::vec([scalar::<I32F32>(), scalar::<I32F32>()], 0..5), reading in scalar::<I32F32>()) {
        let amount = burgh_modifier::curve(&points, reading);
        let amounts = || points.iter().map(|point| point[1]);
        prop_assert!((amounts().min().unwrap_or_default()..=amounts().max().unwrap_or_default()).contains(&amount));
    }
}
