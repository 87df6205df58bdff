//! The containers that keep things in some order.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::borrow::Borrow;

use burgh_frame::TICKS_PER_DAY;
use smallvec::SmallVec;

use super::{Twins, run};
use crate::api::event::{Event, EventKind};
use crate::api::id::*;
use crate::store::*;

#[test]
fn a_row_set_is_a_set() {
    let edit = |Twins { store, model }: &mut Twins<RowSet, BTreeSet<u32>>,
                luck: &mut super::Luck| {
        let most = [70, 9000][luck.below(2)];
        let row = luck.below(most) as u32;
        match luck.below(4) {
            0 => assert_eq!(store.pop_lowest(), model.pop_first()),
            1 => _ = (store.remove(row), model.remove(&row)),
            _ => _ = (store.insert(row), model.insert(row)),
        }
        assert_eq!((store.contains(row), store.len()), (model.contains(&row), model.len() as u32));
    };
    run(20, 600, edit, |now, then| {
        assert!(now.store.iter().eq(now.model.iter().copied()));
        assert!(
            now.store
                .differing(&then.store)
                .eq(now.model.symmetric_difference(&then.model).copied())
        );
    });
}

#[test]
fn an_agenda_gives_the_lowest_key_first() {
    type Both = Twins<Agenda<CrewId>, BTreeMap<u32, i64>>;
    let first = |model: &BTreeMap<u32, i64>| model.iter().map(|(&it, &key)| (key, it)).min();
    let edit = |Twins { store, model }: &mut Both, luck: &mut super::Luck| {
        let (thing, key) = (luck.below(60) as u32, luck.below(30) as i64 - 5);
        match luck.below(4) {
            0 => _ = (store.remove(Row::new(thing)), model.remove(&thing)),
            1 => _ = (store.put(thing, Some(key)), model.insert(thing, key)),
            _ => _ = (store.set(Row::new(thing), key), model.insert(thing, key)),
        }
        let due = first(model).filter(|&(key, _)| key <= 0).map(|(_, thing)| Row::new(thing));
        assert_eq!(store.due(0), due);
    };
    run(20, 400, edit, |now, _| {
        let Twins { mut store, mut model } = now.clone();
        let saved = (0..store.rows()).filter_map(|row| Some((row, (*store.cell(row)?.borrow())?)));
        assert_eq!(saved.collect::<BTreeMap<_, _>>(), model);
        assert!(store.things().map(Row::index).collect::<BTreeSet<_>>().iter().eq(model.keys()));
        while let Some((key, thing)) = first(&model) {
            assert_eq!(
                (store.first(), store.key(Row::new(thing))),
                (Some(Row::new(thing)), Some(key))
            );
            _ = (store.remove(Row::new(thing)), model.remove(&thing));
        }
        assert_eq!(store.first(), None);
    });
}

#[test]
fn lines_keep_their_labels_apart_and_their_order() {
    type Both = Twins<Lines<u8, RequestId>, BTreeMap<u32, (u8, i64)>>;
    let edit = |Twins { store, model }: &mut Both, luck: &mut super::Luck| {
        let (thing, label, key) =
            (luck.below(60) as u32, (luck.below(15) + 1).ilog2() as u8, luck.below(30) as i64);
        if let Some((label, key)) = model.remove(&thing) {
            store.remove(label, (key, Row::new(thing)));
        }
        if luck.below(3) > 0 {
            store.insert(label, (key, Row::new(thing)));
            model.insert(thing, (label, key));
        }
    };
    run(20, 400, edit, |Twins { store, model }, _| {
        let mut lines = BTreeMap::<u8, BTreeSet<_>>::new();
        for (&thing, &(label, key)) in model {
            lines.entry(label).or_default().insert((key, Row::new(thing)));
        }
        assert!(store.all().iter().map(|it| it.0).eq(lines.keys().copied()));
        for ((_, line), entries) in store.all().iter().zip(lines.values()) {
            assert!(line.iter().eq(entries.iter().copied()));
            assert_eq!(
                (Some(&line.first()), line.len() as usize),
                (entries.first(), entries.len())
            );
            for entry in (0..31).map(|key| (key, Row::new(30))) {
                assert_eq!(line.count_before(entry) as usize, entries.range(..entry).count());
            }
        }
    });
}

#[test]
fn members_are_listed_at_their_places() {
    type Both = Twins<Members<NodeId, ParkId>, BTreeMap<u32, u32>>;
    let edit = |Twins { store, model }: &mut Both, luck: &mut super::Luck| {
        let (member, to) =
            (luck.below(30) as u32 * 9, (luck.below(4) > 0).then(|| luck.below(4) as u32));
        store.relocate(Row::new(member), model.remove(&member).map(Row::new), to.map(Row::new));
        model.extend(to.map(|to| (member, to)));
    };
    run(20, 400, edit, |Twins { store, model }, _| {
        for place in 0..5 {
            let members = model.iter().filter(|it| *it.1 == place).map(|(&it, _)| Row::new(it));
            assert_eq!(store.sorted(Row::new(place)), members.collect::<Vec<_>>());
            let has = |(&it, &at): (&u32, &u32)| {
                store.has(Row::new(it), Some(Row::new(place))) == (at == place)
            };
            assert!(model.iter().all(has) && store.has(Row::FIRST, None));
        }
    });
}

#[test]
fn pages_hold_only_what_was_touched_and_runs_lie_within_one() {
    let mut pages = Pages::<u64, 100>::default();
    assert_eq!(
        [Pages::<u64>::PAGE, Pages::<u64, 100>::PAGE, Pages::<[u8; 5000]>::PAGE],
        [64, 128, 1]
    );
    assert_eq!([Pages::<[u8; 12]>::PAGE, Pages::<()>::PAGE], [64, 1 << 24]);
    *pages.touch(260) = 5;
    pages.run_mut(257..260).copy_from_slice(&[1, 2, 3]);
    assert_eq!((pages.len(), pages.get(3), pages.run(258..261)), (261, None, &[2, 3, 5][..]));
    assert!(pages.run_mut(0..0).is_empty() && pages.run_mut(900..900).is_empty());
    pages
        .pages_mut()
        .for_each(|(first, page)| page.iter_mut().for_each(|it| *it += u64::from(first)));
    assert!(pages.iter().eq((256..).zip(&[256, 257, 258, 259, 261])));
    *pages.touch(131) = 9;
    assert_eq!(pages.run(131..132), [9]);

    pages.share();
    let snapshot = pages.clone();
    assert!(pages.run_mut(257..257).is_empty() && pages.unshared(&snapshot).next().is_none());
}

#[test]
fn clones_of_a_log_go_their_own_ways_and_a_long_one_drops() {
    let mut log = Log::default();
    (0..200_000).for_each(|entry| log.push(entry));
    let mut branch = log.clone();
    branch.push(-1);
    assert_eq!((log.last(), branch.last()), (Some(&199_999), Some(&-1)));
    drop(log);
    assert!(branch.oldest_first().copied().eq((0..200_000).chain([-1])));
}

#[test]
fn a_daily_figure_is_yesterdays_for_one_day() {
    let mut daily = Daily::<u32>::default();
    *daily.today(3 * TICKS_PER_DAY) += 2;
    *daily.today(4 * TICKS_PER_DAY - 1) += 3;
    assert_eq!([3, 4, 5].map(|day| daily.at(day * TICKS_PER_DAY)), [[5, 0], [0, 5], [0, 0]]);
    *daily.today(4 * TICKS_PER_DAY) += 1;
    assert_eq!(daily.at(4 * TICKS_PER_DAY), [1, 5]);
}

#[test]
fn a_journal_keeps_only_what_is_wanted() {
    let mut journal =
        Journal { tick: 7, wanted: 1 << EventKind::Removed as u32, ..Journal::default() };
    journal.post(|tick| Event::ModifiersChanged { tick });
    journal.removed(StatId::WEAR_RATE);
    assert_eq!(
        journal.events.drain().as_slice(),
        [Event::Removed { tick: 7, thing: StatId::WEAR_RATE.into() }]
    );
}

#[test]
fn a_short_list_grows_in_one_large_step() {
    let mut list = SmallVec::new();
    (0..4).for_each(|index| push_with_room(&mut list, Row::<RoadId>::new(index)));
    assert!(!list.spilled());
    push_with_room(&mut list, Row::new(4));
    assert!(list.capacity() >= 64 && list.iter().map(|row| row.index()).eq(0..5));
}
