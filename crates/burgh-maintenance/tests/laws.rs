//! The examples of the rules, and the laws of decay and of crews.

use burgh_maintenance::crew::*;
use burgh_maintenance::neglect::{condition, condition_holds_to};
use burgh_maintenance::strategies::{days, park, upkeep};
use burgh_maintenance::{Claim, Upkeep, group, loss_on_visit, visits_to_lose};
use burgh_num::strategies::{scalar, seeded};
use burgh_num::{I16F16, I32F32, Scalar};
use proptest::prelude::*;

#[test]
fn a_full_park_first_asks_after_the_visits_in_the_rules() {
    let rules = Upkeep::default();
    // It asks once it has lost 26, 63 and 401, at 400 in 256 visits.
    for (pool, visits) in [(250, 17), (625, 41), (4000, 257)] {
        let mut level = pool;
        let asks = (0..=255).cycle().take(500).position(|visit| {
            level = rules.decayed(level, 0, visit);
            rules.priority(pool, level) > 0
        });
        assert_eq!(asks, Some(visits - 1));
    }
}

#[test]
fn a_day_costs_exactly_what_the_settings_say() {
    for (base_decay, renters, loss) in [(400, 0, 400), (90, 0, 90), (400, 3, 550), (0, 1, 50)] {
        let mut rules = Upkeep::default();
        rules.base_decay = base_decay;
        let left = (0..=255).fold(4000, |level, visit| rules.decayed(level, renters, visit));
        assert_eq!(4000 - left, loss);
    }
    assert_eq!(Upkeep::default().decayed(100, u32::MAX, 0), 0);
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
    fn any_256_visits_in_a_row_take_a_days_loss(rules in upkeep(), (pool, level) in park(), renters in 0..100_u32, first: u8) {
        let left = (0..=255).fold(level, |level, visit| rules.decayed(level, renters, first.wrapping_add(visit)));
        prop_assert_eq!(u32::from(left), u32::from(level).saturating_sub(rules.base_decay + rules.renter_decay * renters));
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

    #[test]
    fn neglect_costs_nothing_from_nine_tenths_on_and_then_evenly_up_to_three_quarters((pool, kept) in park()) {
        let percent = if pool == 0 { 100.0 } else { (100.0 * f64::from(kept) / f64::from(pool)).floor() };
        let exact = 0.25 + 0.75 * percent.min(90.0) / 90.0;
        prop_assert!((condition::<I32F32>(pool, kept).to_f64() - exact).abs() < 1e-9);
        prop_assert!((condition::<f32>(pool, kept).to_f64() - exact).abs() < 1e-6);
        prop_assert_eq!(condition::<I32F32>(pool, kept) == 1, 10 * u32::from(kept) >= 9 * u32::from(pool));
    }

    #[test]
    fn a_condition_holds_just_as_far_down_as_it_says((pool, kept) in park()) {
        let (least, at) = (condition_holds_to(pool, kept), |kept| condition::<I32F32>(pool, kept));
        prop_assert!(least <= kept && at(least) == at(kept));
        prop_assert!(least == 0 || at(least - 1) < at(kept));
    }

    #[test]
    fn a_daily_loss_stops_at_the_limit_of_its_type(rules in upkeep(), renters in prop_oneof![0..100_u32, any::<u32>()]) {
        let exact = u64::from(rules.base_decay) + u64::from(rules.renter_decay) * u64::from(renters);
        prop_assert_eq!(u64::from(rules.daily_loss(renters)), exact.min(u32::MAX.into()));
    }

    #[test]
    fn dispatch_counts_a_day_of_driving_as_four_of_waiting(drive in days::<I32F32>(), backlog in days::<I32F32>()) {
        prop_assert_eq!(allowance(drive), I32F32::from_num(0.125) + 4 * (drive + drive));
        prop_assert_eq!(delay(backlog, drive), backlog + drive + 4 * drive);
    }

    #[test]
    fn a_crews_share_shrinks_with_the_wait_to_a_quarter_of_a_day(waited in days::<I32F32>()) {
        let expected = (1.5 - waited.to_f64()).max(0.25);
        let share = burgh_maintenance::crew::share_beside_idle_crews(waited);
        prop_assert!((share.to_f64() - expected).abs() < 1e-9);
    }

    #[test]
    fn patience_grows_by_a_quarter_of_the_wait_and_all_of_the_backlog(waited in days::<I32F32>(), backlog in days::<I32F32>()) {
        let expected = waited.to_f64() / 4.0 + backlog.to_f64() + 1.0 / 128.0;
        prop_assert!((patience(waited, backlog).to_f64() - expected).abs() < 1e-9);
    }

    #[test]
    fn a_percentile_is_never_too_low_and_at_most_a_64th_too_high(
        times in prop::collection::vec((any::<u64>(), 0..64_u32), 1..60),
        percent in 1..=100_u8,
    ) {
        use burgh_maintenance::histogram::{BUCKETS, bucket, percentile};
        let mut times: Vec<_> = times.into_iter().map(|(bits, shift)| bits >> shift).collect();
        let mut counts = vec![0; BUCKETS];
        times.iter().for_each(|&time| counts[bucket(time)] += 1);
        times.sort_unstable();
        let exact = times[(times.len() * usize::from(percent)).div_ceil(100) - 1];
        prop_assert!((exact..=exact.saturating_add(exact / 64)).contains(&percentile(&counts, percent)));
    }

    #[test]
    fn urgent_work_ranks_by_priority_and_then_by_age(one in (0..=100_u8, 0..1_u64 << 43), other in (0..=100_u8, 0..1_u64 << 43)) {
        let rank = |(priority, since)| burgh_maintenance::crew::urgent_rank(since, priority);
        prop_assert_eq!(rank(one).cmp(&rank(other)), other.0.cmp(&one.0).then(one.1.cmp(&other.1)));
    }
}
