//! The arithmetic against `f64`, and the dice against pinned values.

use std::collections::BTreeSet;

use burgh_num::strategies::{between, scalar, seeded};
use burgh_num::{Chance, Dice, I5F27, I16F16, I32F32, Scalar, distance};
use proptest::prelude::*;

/// Worked out with a separate implementation of wyhash and wyrand. Saves depend on them.
#[test]
fn the_dice_give_the_pinned_rolls() {
    let vectors = [
        ((0, 0, 0, 0), 0x5c957e64),
        ((7, 1, 0, 0), 0xcd28688e),
        ((7, 1, 0, 1), 0x1ab51c35),
        ((7, 1, 1, 0), 0x4642fae2),
        ((7, 2, 0, 0), 0x5ce6c151),
        ((8, 1, 0, 0), 0x4207398e),
        ((1 << 40, 1, 1 << 33, 1 << 40), 0xda88a195),
        ((u64::MAX, u64::MAX, u64::MAX, u64::MAX), 0x378b541f),
    ];
    for ((seed, purpose, visit, thing), roll) in vectors {
        assert_eq!(Dice::new(seed, purpose, visit).roll(thing), roll);
    }
}

/// Worked out in the same way.
#[test]
fn a_things_stream_is_pinned_and_shares_no_draw_with_its_neighbours() {
    use rand::Rng;
    let stream = |thing| {
        let mut draws = Dice::new(7, 1, 0).rng(thing);
        std::iter::repeat_with(move || draws.next_u64())
    };
    assert!(stream(42).take(2).eq([0x1cf522e9fc2b17e1, 0x1c22fb429d793394]));
    let all: BTreeSet<u64> = (0..100).flat_map(|thing| stream(thing).take(100)).collect();
    assert_eq!(all.len(), 100 * 100);

    let mut bytes = [0; 11];
    Dice::new(7, 1, 0).rng(42).fill_bytes(&mut bytes);
    assert!(stream(42).flat_map(u64::to_le_bytes).take(11).eq(bytes));
}

#[test]
fn a_signalling_nan_is_clamped_as_a_quiet_one_is() {
    let nan = std::hint::black_box(f32::from_bits(0x7fa0_0000));
    assert_eq!([nan.at_least(0.0), nan.at_most(10.0), nan.sat()], [0.0, 10.0, 0.0]);
}

#[test]
fn a_chance_covers_exactly_its_share_of_the_rolls() {
    assert!(!Chance::new(0.0_f32).covers(0) && !Chance::new(f32::NAN).covers(0));
    assert!(Chance::new(1.0_f32).covers(u32::MAX));
    assert_eq!(Chance::new(7.0_f32), Chance::new(I32F32::ONE));
    assert!(Chance::new(0.25_f32).covers((1 << 30) - 1) && !Chance::new(0.25_f32).covers(1 << 30));
}

#[test]
fn a_success_on_one_visit_says_nothing_of_the_next() {
    let lucky = |visit, thing| Dice::new(7, 1, visit).roll(thing) < 1 << 30;
    let twice = (0..64_000).filter(|&thing| lucky(0, thing) && lucky(1, thing)).count();
    // 4,000 are expected, with a standard deviation of 61.
    assert!((3750..4250).contains(&twice), "{twice}");
}

#[test]
fn distance_rounds_down_and_stops_at_the_limit() {
    assert_eq!(distance([1, -2], [4, 2]), 5);
    assert_eq!(distance([0, 0], [2, 2]), 2);
    assert_eq!(distance([i32::MIN; 2], [i32::MAX; 2]), u32::MAX);
    // With an even `side`, the square of this distance is one short of (side² / 2 + 1)².
    for side in (2..60_000).step_by(2) {
        let long = i64::from(side).pow(2) / 2;
        assert_eq!(i64::from(distance([0, 0], [long as i32, side])), long);
    }
}

#[test]
fn signed_zeros_give_the_same_bits_everywhere() {
    assert_eq!((-0.0_f32).at_least(0.0).to_bits(), 0);
    assert_eq!((-0.0_f32).at_most(0.0).to_bits(), 0);
    assert_eq!(1.0_f32.over(-0.0), f32::MAX);
}

/// Each operation is within `step + share · |result|` of the exact result, kept to the limits.
macro_rules! arithmetic {
    ($module:ident: $type:ty, step = $step:expr, share = $share:expr) => {
        mod $module {
            use super::*;

            type S = $type;

            fn near(found: S, exact: f64) -> bool {
                let exact = exact.clamp(Scalar::to_f64(S::MIN), Scalar::to_f64(S::MAX));
                (Scalar::to_f64(found) - exact).abs() <= $step + $share * exact.abs()
            }

            #[test]
            fn dividing_by_zero_gives_a_limit() {
                let quotients = [1, -1, 0].map(|n| S::from_int(n).over(<S as Scalar>::ZERO));
                assert_eq!(quotients, [S::MAX, S::MIN, <S as Scalar>::ZERO]);
                assert_eq!([1, -1, 0].map(|n| S::ratio(n, 0)), quotients);
                assert_eq!(S::from_f64(f64::NAN), <S as Scalar>::ZERO);
            }

            #[test]
            fn a_product_is_zero_only_if_a_factor_is_not_above_zero() {
                for factor in [0.0, -1.0, f64::NAN] {
                    assert_eq!(<S as Scalar>::product([2.0, factor, factor]), <S as Scalar>::ZERO);
                }
                assert!(<S as Scalar>::product([1e-300; 3]) > <S as Scalar>::ZERO);
            }

            #[test]
            fn halves_round_away_from_zero() {
                assert_eq!([5, -5].map(|n| S::ratio(n, 2).round_to_int()), [3, -3]);
                assert_eq!(S::ratio(-1, 8).round_to_hundredths(), S::ratio(-13, 100));
            }

            proptest! {
                #![proptest_config(seeded(1024))]

                #[test]
                fn operations_follow_f64(a in scalar::<S>(), b in scalar::<S>(), count: u32) {
                    let (x, y) = (Scalar::to_f64(a), Scalar::to_f64(b));
                    prop_assert!(near(a.plus(b), x + y) && near(a.minus(b), x - y));
                    prop_assert!(near(a.times(b), x * y));
                    prop_assert!(y == 0.0 || near(a.over(b), x / y));
                    for count in [count, count % 4] {
                        prop_assert!(near(a.times_count(count), x * f64::from(count)));
                        prop_assert!(near(a.over_count(count), x / f64::from(count.max(1))));
                    }
                    prop_assert!(near(a.at_least(b), x.max(y)) && near(a.at_most(b), x.min(y)));
                    prop_assert!(near(a.sat(), x.clamp(0.0, 1.0)));
                    prop_assert_eq!(a.round_to_int(), x.round() as i32);
                    prop_assert_eq!(a.ceil_to_int(), x.ceil() as i32);
                    let moved = (Scalar::to_f64(a.round_to_hundredths()) - x).abs();
                    prop_assert!(moved <= 0.005 + 8.0 * $step + $share * x.abs());
                    if y != 0.0 {
                        let percent = (x / y * 100.0).clamp(i32::MIN.into(), i32::MAX.into());
                        let off = (f64::from(a.percent_of(b)) - percent).abs();
                        prop_assert!(off <= 1.0 + $share * percent.abs());
                    }
                }

                #[test]
                fn conversions_follow_f64(value in -1e3..1e3, numerator: i32, denominator in 1..i32::MAX) {
                    prop_assert!(near(S::from_f64(value), value));
                    let exact = f64::from(numerator) / f64::from(denominator);
                    prop_assert!(near(S::ratio(numerator, denominator), exact));
                    prop_assert!(near(S::ratio(numerator, -denominator), -exact));
                }

                #[test]
                fn products_follow_f64(factors in prop::collection::vec(0.01..2.0, 0..4)) {
                    let exact = factors.iter().product();
                    prop_assert!(near(<S as Scalar>::product(factors), exact));
                }

                #[test]
                fn lerp_is_not_clamped(a in between::<S>(-2.0, 2.0), b in between::<S>(-2.0, 2.0), t in between::<S>(-1.0, 2.0)) {
                    let [x, y, share] = [a, b, t].map(Scalar::to_f64);
                    let found = Scalar::to_f64(Scalar::lerp(a, b, t));
                    prop_assert!((found - (x + share * (y - x))).abs() <= $step + 8.0 * $share);
                }
            }
        }
    };
}

arithmetic!(float: f32, step = 1e-37, share = 2.4e-7);
arithmetic!(wide: I32F32, step = 0.5_f64.powi(32), share = 1e-15);
arithmetic!(narrow: I16F16, step = 0.5_f64.powi(16), share = 1e-15);
arithmetic!(wear: I5F27, step = 0.5_f64.powi(27), share = 1e-15);

proptest! {
    #![proptest_config(seeded(1024))]

    #[test]
    fn no_f32_gives_nan_or_infinity(a in prop::num::f32::ANY, b in prop::num::f32::ANY, count: u32) {
        let results = [
            a.plus(b), a.minus(b), a.times(b), a.over(b), a.times_count(count), a.over_count(count),
            a.round_to_hundredths(), a.sat(), Scalar::lerp(a, b, a), f32::from_f64(a.into()),
        ];
        prop_assert!(results.iter().all(|result| result.is_finite()), "{results:?}");
    }

    #[test]
    fn fixed_point_lerp_reaches_both_ends(a in scalar::<I32F32>(), b in scalar::<I32F32>(), t in scalar::<I32F32>()) {
        prop_assert_eq!([I32F32::ZERO, I32F32::ONE].map(|t| Scalar::lerp(a, b, t)), [a, b]);
        prop_assert_eq!(Scalar::lerp(a, b, t) < a, a != I32F32::MIN && t != 0 && a != b && (t < 0) == (a < b));
    }

    #[test]
    fn fixed_point_rounds_outwards(value in -1e3..1e3_f64) {
        prop_assert!(I16F16::from_f64(value).to_f64().abs() >= value.abs());
    }
}
