//! The table of intervals, and the laws of update frames.

use burgh_frame::strategies::schedule;
use burgh_frame::{Schedule, Slices, TICKS_PER_DAY, for_each_set};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn each_system_has_the_interval_and_visits_of_the_rules() {
    let table = [
        (Schedule::MODIFIERS, 256, false, 1024),
        (Schedule::WEALTH_SUPPORT, 512, true, 32),
        (Schedule::PARKS, 1024, false, 256),
        (Schedule::ROAD_WEAR, 1024, true, 16),
        (Schedule::PARTNER_SEARCH, 4096, true, 4),
    ];
    assert_eq!(TICKS_PER_DAY, 262_144);
    assert!(Schedule::MODIFIERS.fires(0));
    for (system, interval, sliced, visits) in table {
        let firings: Vec<_> = (0..TICKS_PER_DAY).filter(|&tick| system.fires(tick)).collect();
        assert_eq!((system.interval(), system.firings_per_day()), (interval, firings.len() as u32));
        for slice in 0..16 {
            let due = firings.iter().filter(|&&tick| !sliced || system.slice(tick) == slice);
            assert_eq!(due.count(), visits);
        }
    }
}

#[test]
fn an_interval_must_divide_a_day_and_exceed_the_offset() {
    for (interval, offset) in [(0, 0), (3, 0), (8, 8), (8, 9), (1 << 19, 0)] {
        assert_eq!(Schedule::new(interval, offset), None);
    }
    assert_eq!(Schedule::new(512, 64), Some(Schedule::WEALTH_SUPPORT));
}

#[test]
fn ticks_stop_at_the_limit() {
    let parks = Schedule::PARKS;
    let ticks = [parks.next(u64::MAX), parks.next_visit(u64::MAX, 3), parks.tick_of(u64::MAX)];
    assert_eq!(ticks, [u64::MAX; 3]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn next_is_the_first_firing(system in schedule(), tick in 0..1_u64 << 60, slice in 0..16_u8) {
        let (next, interval) = (system.next(tick), system.interval());
        prop_assert!(system.fires(next) && (tick..tick + interval).contains(&next));
        prop_assert_eq!(system.firing(tick), tick / interval);
        prop_assert_eq!(system.tick_of(next / interval), next);
        let visit = system.next_visit(tick, slice);
        prop_assert!(system.fires(visit) && (tick..tick + 16 * interval).contains(&visit));
        prop_assert_eq!(visit / interval % 16, u64::from(slice));
    }

    #[test]
    fn a_thing_joins_the_emptiest_slice_under_churn(churn in vec(prop::option::weighted(0.3, 0..1000_usize), 0..120)) {
        let (mut slices, mut things) = (Slices::default(), Vec::new());
        for leaver in churn {
            let count = |slice| things.iter().filter(|&&thing| thing == slice).count() as u32;
            prop_assert!((0..16).all(|slice| slices.count(slice) == count(slice)));
            let emptiest = (0..16).map(|slice| (count(slice), slice)).min().unwrap().1;
            match leaver.filter(|_| !things.is_empty()) {
                Some(leaver) => slices.leave(things.swap_remove(leaver % things.len())),
                None => {
                    prop_assert_eq!(slices.join(), emptiest);
                    things.push(emptiest);
                }
            }
        }
    }

    #[test]
    fn a_slice_is_taken_modulo_sixteen(slice: u8) {
        let mut slices = Slices::default();
        slices.leave(slice);
        slices.rejoin(slice);
        prop_assert_eq!((slices.count(slice), slices.count(slice % 16)), (1, 1));
    }

    #[test]
    fn for_each_set_is_a_filter(flags in vec(any::<bool>(), 0..260)) {
        let mut expected = (0..flags.len()).filter(|&row| flags[row]);
        for_each_set(&flags, |row| assert_eq!(Some(row), expected.next()));
        prop_assert_eq!(expected.next(), None);
    }
}
