//! The laws of support, of the partner search and of matching.

use burgh_household::strategies::{money, profile, shortage};
use burgh_household::*;
use burgh_num::I32F32;
use burgh_num::strategies::seeded;
use proptest::collection::vec;
use proptest::prelude::*;

#[test]
fn two_grown_members_are_not_single() {
    assert_eq!([0, 1, 2, 3].map(is_single), [true, true, false, false]);
}

#[test]
fn the_sum_of_many_of_the_largest_payments_is_exact() {
    let (mut money, floors) = (vec![i32::MIN; 200_000], vec![Floor::new(0, i32::MAX); 200_000]);
    assert_eq!(support(&mut money, &floors), 200_000 * u64::from(u32::MAX));
}

/// Saves depend on the purposes, 1 and 2.
#[test]
fn the_draws_keep_their_keys() {
    assert_eq!(search_dice(7, 9), Dice::new(7, 1, 9));
    for citizen in 0..100 {
        let by_quarter = [Wants::Same, Wants::Any, Wants::Any, Wants::Other];
        let expected = by_quarter[Dice::new(7, 2, 0).roll(citizen) as usize >> 30];
        assert_eq!(Leanings::new(7, 0.25_f32, 0.5).wants(citizen), expected);
    }
}

#[test]
fn the_default_shares_come_out() {
    let (same, any) = (I32F32::ratio(4, 100), I32F32::ratio(6, 100));
    let count = |wanted| {
        (0..50_000).filter(|&citizen| Leanings::new(7, same, any).wants(citizen) == wanted).count()
    };
    let (keys, mut seekers): (Vec<u32>, usize) = ((0..50_000).collect(), 0);
    search(&[true; 50_000], &keys, search_dice(7, 0), Chance::new(0.08_f32), |_| seekers += 1);
    // Four standard deviations are at most 243.
    for (found, expected) in
        [(count(Wants::Same), 2000), (count(Wants::Any), 3000), (seekers, 4000)]
    {
        assert!(found.abs_diff(expected) < 243, "{found} for {expected}");
    }
}

#[test]
fn two_suit_when_each_is_what_the_other_wants() {
    let people = || {
        [false, true]
            .into_iter()
            .flat_map(|female| [Wants::Same, Wants::Other, Wants::Any].map(|wants| (female, wants)))
    };
    let accepts =
        |(female, wants), other| wants == Wants::Any || (wants == Wants::Same) == (female == other);
    for a in people() {
        let profile = Profile::new(a.0, a.1);
        assert_eq!((Profile::ALL[profile.index()], profile.wants()), (profile, a.1));
        for b in people() {
            assert_eq!(profile.suits(Profile::new(b.0, b.1)), accepts(a, b.0) && accepts(b, a.0));
        }
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn support_follows_the_rule(rows in vec((money(), money()), 0..40), minimum in money()) {
        let rule = |&(money, goods): &(i32, i32)| {
            let shortfall = i64::from(minimum) - (i64::from(money) + i64::from(goods));
            (i64::from(money) + shortfall.max(0)).min(i32::MAX.into()) as i32
        };
        let floors: Vec<_> = rows.iter().map(|row| Floor::new(row.1, minimum)).collect();
        let mut purses: Vec<_> = rows.iter().map(|row| row.0).collect();
        let paid = support(&mut purses, &floors);
        prop_assert_eq!(&purses, &rows.iter().map(rule).collect::<Vec<_>>());
        prop_assert_eq!(paid, rows.iter().map(|row| u64::from(rule(row).abs_diff(row.0))).sum::<u64>());
        prop_assert_eq!(support(&mut purses, &floors), 0);
        prop_assert_eq!(supported(minimum, Floor::NONE), minimum);
    }

    #[test]
    fn pooling_keeps_every_coin(kept in money(), brought in money()) {
        let ((held, rest), sum) = (pooled(kept, brought), i64::from(kept) + i64::from(brought));
        prop_assert_eq!(i64::from(held), sum.clamp(i32::MIN.into(), i32::MAX.into()));
        prop_assert_eq!(i64::from(held) + i64::from(rest), sum);
    }

    #[test]
    fn the_search_kernel_is_the_scalar_rule(may_seek in vec(any::<bool>(), 0..200), keys in vec(any::<u32>(), 0..200), seed: u64) {
        let (dice, mut found) = (search_dice(seed, 3), Vec::new());
        search(&may_seek, &keys, dice, Chance::new(0.5_f32), |row| found.push(row));
        let rows = 0..may_seek.len().min(keys.len());
        prop_assert!(rows.filter(|&row| may_seek[row] && dice.roll(keys[row].into()) < 1 << 31).eq(found));
    }

    #[test]
    fn the_longest_waiting_who_suit_pair_first(list in vec(profile(), 0..8)) {
        let pairs = (0..list.len()).flat_map(|a| (a + 1..list.len()).map(move |b| (a, b)));
        let expected = pairs.map(|(a, b)| (list[a], list[b])).find(|(a, b)| a.suits(*b));
        let fronts = Profile::ALL.map(|profile| {
            let mut queue = (0..list.len()).filter(|&place| list[place] == profile);
            [queue.next(), queue.next()]
        });
        prop_assert_eq!(next_couple(&fronts).map(|(a, b)| (Profile::ALL[a], Profile::ALL[b])), expected);
    }

    #[test]
    fn a_ration_pays_out_all_the_money_and_each_their_share_to_a_coin((needs, money) in shortage(), roll: u32) {
        let all: u64 = needs.iter().copied().map(u64::from).sum();
        let (mut ration, mut plenty, mut paid) = (Ration::new(money, all, roll), Ration::new(u64::MAX, all, roll), 0);
        for need in needs {
            let (share, exact) = (ration.share(need), u128::from(need) * u128::from(money));
            prop_assert!((u128::from(share) * u128::from(all)).abs_diff(exact) < u128::from(all.max(1)));
            prop_assert!(share <= need && plenty.share(need) == need);
            paid += u64::from(share);
        }
        prop_assert_eq!(paid, money);
    }

    #[test]
    fn over_all_rolls_a_place_in_the_line_counts_for_nothing((needs, money) in shortage()) {
        let (all, mut sums) = (needs.iter().copied().map(u64::from).sum(), vec![0.0; needs.len()]);
        for roll in 0..256 {
            let mut ration = Ration::new(money, all, roll << 24);
            sums.iter_mut().zip(&needs).for_each(|(sum, &need)| *sum += f64::from(ration.share(need)));
        }
        for (sum, need) in sums.into_iter().zip(needs) {
            prop_assert!((sum / 256.0 - f64::from(need) * money as f64 / all.max(1) as f64).abs() < 0.01);
        }
    }
}
