//! The examples of the rules, and the laws of decay and of crews.

use burgh_maintenance::crew::*;
use burgh_maintenance::strategies::{park, upkeep};
use burgh_maintenance::{Claim, Upkeep, group, loss_on_visit, visits_to_lose};
use burgh_num::strategies::{scalar, seeded};
use burgh_num::{I16F16, I32F32, Scalar};
use proptest::prelude::*;

#[test]
fn a_full_park_first_asks_after_the_visits_in_the_rules() {
    let rules = Upkeep::default();
    for (pool, visits) in [(250, 26), (625, 63), (4000, 401)] {
        let levels = std::iter::successors(Some(pool), |&level| Some(rules.decayed(level, 0)));
        assert_eq!(
            levels.take(500).position(|level| rules.priority(pool, level) > 0),
            Some(visits)
        );
    }
}

#[test]
fn the_remainder_of_a_visit_is_lost() {
    let costs =
        [0, 2, 3, 7, 8, u32::MAX].map(|renters| 100 - Upkeep::default().decayed(100, renters));
    assert_eq!(costs, [1, 1, 2, 2, 3, 100]);
}

#[test]
fn a_claim_lapses_when_the_dispatch_index_moves_on() {
    let claim = Claim::new('r', 4);
    assert_eq!(claim.request(), 'r');
    assert_eq!([Some(4), Some(5), None].map(|index| claim.holds(index)), [true, false, false]);
}

#[test]
fn requests_are_dealt_into_32_groups() {
    assert_eq!([0, 1, 31, 32, 69, u64::MAX].map(group), [0, 1, 31, 0, 5, 31]);
}

fn crew_examples<S: Scalar>() {
    let n = S::from_f64;
    let fleets = [(4, 1.0), (4, 0.625), (4, 0.01), (4, 0.0), (0, 2.0), (4, -1.0)];
    assert_eq!(fleets.map(|(crews, efficiency)| fleet(crews, n(efficiency))), [4, 3, 1, 0, 0, 0]);
    assert_eq!(road_work(n(3.0), n(250.0)), n(7.5));
    assert_eq!(park_work::<S>(250, 100), n(2.5));
    let shifts = [(1.0, 2.0, 3.0), (5.0, 2.0, 3.0), (5.0, 4.0, 3.0), (5.0, 4.0, -3.0)];
    let shifts = shifts.map(|(needed, load, rate)| shift(n(needed), n(load), n(rate)).to_f64());
    assert_eq!(shifts, [1.0, 2.0, 3.0, 0.0]);
    let ticks = [(3.0, 2.0), (1.0, 64.0), (0.0, 0.0), (-1.0, 2.0)];
    assert_eq!(ticks.map(|(amount, rate)| ticks_for(n(amount), n(rate))), [393_216, 4096, 0, 0]);
    assert_eq!(ticks_for(n(1.0), n(0.0)), i32::MAX as u32);
}

#[test]
fn crew_arithmetic_is_the_same_in_every_type() {
    crew_examples::<f32>();
    crew_examples::<I32F32>();
    crew_examples::<I16F16>();
    assert_eq!(ticks_for(1.0_f32, 3.0), 87_382);
}

#[test]
fn rank_weighs_waiting_against_urgency_and_distance() {
    assert_eq!(
        [(1, 4000), (2000, 4000), (-5, 4000), (1, 0)].map(|(p, pool)| park_urgency(p, pool)),
        [1, 50, 0, 100]
    );
    assert_eq!(rank(1000, 20, 10), 1000 - 2 * 262_144);
    assert_eq!(rank(u64::MAX, 0, 0), i64::MAX);
    assert_eq!(rank_from_afar(-7, 250, 1000), 2493);
    assert_eq!(rank_from_afar(i64::MAX - 1, u32::MAX, u32::MAX), i64::MAX);
}

#[test]
fn retries_double_up_to_an_eighth_of_a_day() {
    assert_eq!(
        [0, 1, 5, 255].map(|failures| retry_tick(0, failures)),
        [1024, 2048, 32_768, 32_768]
    );
    assert_eq!([5000, u64::MAX].map(|now| retry_tick(now, 1)), [6144, u64::MAX]);
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_visit_follows_the_rule(rules in upkeep(), (pool, level) in park(), renters in 0..100_u32) {
        let cost = (rules.base_decay + rules.renter_decay * renters) / 256;
        prop_assert_eq!(u32::from(rules.decayed(level, renters)), u32::from(level).saturating_sub(cost));
        prop_assert!(rules.decayed(level, renters + 1) <= rules.decayed(level, renters));
        let (whole, left) = (i32::from(pool), i32::from(level));
        prop_assert_eq!(Upkeep::default().priority(pool, level), whole - left - whole / 10);
        prop_assert!(rules.priority(pool, pool) <= 0 && rules.priority(pool, 0) >= rules.priority(pool, level));
    }

    #[test]
    fn a_days_losses_are_even_and_add_up(daily in 0..1_000_000_u32) {
        let losses = (0..=255).map(|visit| u32::from(loss_on_visit(daily, visit)));
        prop_assert!(losses.clone().all(|loss| loss == daily / 256 || loss == daily.div_ceil(256)));
        prop_assert_eq!(losses.sum::<u32>(), daily);
    }

    #[test]
    fn visits_to_lose_counts_the_visits(amount in 0..40_u16, daily in 1..1500_u32, first: u8) {
        let mut lost = 0;
        let visits = (0..20_000).position(|visit: u32| {
            let enough = lost >= amount;
            lost += loss_on_visit(daily, first.wrapping_add(visit as u8));
            enough
        });
        prop_assert_eq!(visits_to_lose(amount, daily, first), visits.map(|visits| visits as u32));
        prop_assert_eq!(visits_to_lose(amount, 0, first), (amount == 0).then_some(0));
    }

    #[test]
    fn any_input_gives_a_result_in_bounds(a in scalar::<I32F32>(), b in scalar::<I32F32>(), count: u32, small: u16, tick: u64, byte: u8) {
        prop_assert!(ticks_for(a, b) <= i32::MAX as u32 && fleet(count, a) <= i32::MAX as u32);
        prop_assert!(shift(road_work(a, b), b, park_work(small, count)) >= 0);
        prop_assert!(retry_tick(tick, byte) >= tick && rank(tick, count, small.into()) <= rank(tick, 0, 1));
        prop_assert!(visits_to_lose(small, count, byte).is_some() || count == 0);
        prop_assert!(u32::from(loss_on_visit(count, byte)) <= count.div_ceil(256));
    }
}
