//! Tables, columns and chunks, declared together as the city declares its own.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::borrow::Borrow;

use super::{Luck, Twins, run};
use crate::api::encoding::{Reader, put};
use crate::api::error::Error;
use crate::api::id::*;
use crate::api::limits;
use crate::store::*;

record! {
    #[derive(Copy)]
    struct Thing {
        saved 1 size: u32,
        saved 2 friend: Option<Row<RoadId>>,
    }
}

chunked! {
    struct ThingChunks of RoadId {
        saved 3 coins: Coins(i32) = 0,
        cache level: Level(u8) = 9,
    }
}

state! {
    #[derive(Clone, Default)]
    struct Things {
        saved 1 table: Table<RoadId, Thing>,
        history 2 notes: Column<RoadId, u64> as Types,
        nested 10 chunks: Chunks<ThingChunks>,
        cache extras: Vec<Column<RoadId, u32>>,
        /// Of another kind, which nothing that happens to a road may touch.
        cache others: Column<NodeId, u32>,
        saved 4 edits: u32,
        saved 5 sizes: Shared<Vec<u32>>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Plain {
    generation: u32,
    is_present: bool,
    size: u32,
    friend: Option<u32>,
    note: u64,
    coins: i32,
    level: u8,
    extra: u32,
}

const UNUSED: Plain = Plain {
    generation: 1,
    is_present: false,
    size: 0,
    friend: None,
    note: 0,
    coins: 0,
    level: 9,
    extra: 0,
};

type Both = Twins<Things, Vec<Plain>>;

fn at(model: &[Plain], index: u32) -> Plain {
    model.get(index as usize).copied().unwrap_or(UNUSED)
}

fn id_at(model: &[Plain], index: u32) -> Option<Id> {
    let plain = at(model, index);
    plain.is_present.then(|| Id::new(Kind::Road, index, plain.generation))
}

fn present(model: &[Plain]) -> Vec<u32> {
    (0..model.len() as u32).filter(|&index| at(model, index).is_present).collect()
}

fn add(Twins { store, model }: &mut Both, size: u32) {
    let index = model.iter().position(|it| !it.is_present).unwrap_or(model.len());
    model.resize(model.len().max(index + 1), UNUSED);
    (model[index].is_present, model[index].size) = (true, size);
    assert_eq!(store.table.insert(Thing { size, friend: None }), Ok(Row::new(index as u32)));
}

fn remove(Twins { store, model }: &mut Both, index: u32) {
    for row in store.table.select(|thing| thing.friend == Some(Row::new(index))) {
        (store.table[row].friend, model[row.place()].friend) = (None, None);
    }
    store.others[Row::new(index)] = 7;
    store.erase(Row::<RoadId>::new(index));
    store.erase(Row::<ParkId>::new(0));
    assert_eq!(store.others[Row::new(index)], 7);
    model[index as usize] = Plain { generation: at(model, index).generation + 1, ..UNUSED };
}

fn write_many(Twins { store, model }: &mut Both, luck: &mut Luck) {
    let (all, count) = (present(model), [3, 40, 600][luck.below(3)]);
    let mut draw = || Some((store.table.id(Row::new(luck.one_of(&all)?)), luck.below(9) as i32));
    let mut writes: Vec<_> = (0..count).filter_map(|_| draw()).collect();
    let stale = RoadId::of(Id::new(Kind::Road, 0, 0));
    let is_refused = luck.below(5) == 0;
    writes.extend(is_refused.then_some((stale, 1)));
    let new = |old: i32, write: &(RoadId, i32)| old.wrapping_mul(3).wrapping_add(write.1);
    let written =
        store.chunks.write_each::<Coins, _>(store.table.all_ids(), &writes, |it| it.0, new);
    assert_eq!(written.err(), is_refused.then_some(Error::StaleId { id: stale.into() }));
    for write in writes.iter().filter(|_| !is_refused) {
        let coins = &mut model[write.0.index() as usize].coins;
        *coins = new(*coins, write);
    }
}

fn edit(both: &mut Both, luck: &mut Luck) {
    let value = luck.below(4) as u8;
    let Some(index) = luck.one_of(&present(&both.model)).filter(|_| luck.below(6) > 0) else {
        return (0..[1, 1, 20, 900][luck.below(4)]).for_each(|size| add(both, size));
    };
    let (Twins { store, model }, row) = (&mut *both, Row::new(index));
    let friend = luck.one_of(&present(model));
    let plain = &mut model[index as usize];
    match luck.below(11) {
        0 => (store.table[row].size, plain.size) = (value.into(), value.into()),
        1 => (store.table[row].friend, plain.friend) = (friend.map(Row::new), friend),
        2 => {
            store.notes.set(row, value.into());
            plain.note = value.into();
        }
        3 => {
            store.chunks.set::<Level>(row, value);
            plain.level = value;
        }
        4 => {
            store.extras.resize_with(2, Column::default);
            (store.extras[1][row], plain.extra) = (value.into(), value.into());
        }
        5 => write_many(both, luck),
        6 => {
            let amounts: Vec<_> = (0..luck.below(model.len() + 40) as i32).collect();
            store.chunks.write_by_index::<Coins, _>(
                store.table.all_ids(),
                &amounts,
                i32::wrapping_add,
            );
            let paid = model.iter_mut().zip(amounts).filter(|(plain, _)| plain.is_present);
            paid.for_each(|(plain, amount)| plain.coins = plain.coins.wrapping_add(amount));
        }
        7 => {
            // The same index again, so that only the id that a friend stands for changes.
            let befriended = store.table.select(|thing| thing.friend == Some(row));
            remove(both, index);
            while !both.model[index as usize].is_present {
                add(both, 0);
            }
            for other in befriended.into_iter().filter(|&other| other != row) {
                (both.store.table[other].friend, both.model[other.place()].friend) =
                    (Some(row), Some(index));
            }
        }
        _ => remove(both, index),
    }
}

fn assert_holds(Twins { store, model }: &Both) {
    let (all, ids) = (present(model), store.table.all_ids());
    assert_eq!((store.table.len(), store.table.rows()), (all.len() as u32, model.len() as u32));
    assert!(store.table.iter().map(|(row, _)| row.index()).eq(all.iter().copied()));
    assert!(store.table.values().map(|it| it.size).eq(all.iter().map(|&it| at(model, it).size)));
    assert!(ids.iter().eq(all.iter().filter_map(|&index| id_at(model, index))));
    let mut notes = alloc::vec![(0, 0); model.len() + 70];
    store.notes.fill(&mut notes, |row, &note| (row.index(), note));
    for index in 0..model.len() as u32 + 70 {
        let (row, plain) = (Row::new(index), at(model, index));
        let thing = store.table.get(row).copied();
        let found = Plain {
            generation: store.table.id(row).to_bits() as u32,
            is_present: thing.is_some(),
            size: thing.map_or(0, |it| it.size),
            friend: thing.and_then(|it| it.friend).map(Row::index),
            note: store.notes[row],
            coins: store.chunks.get::<Coins>(row),
            level: store.chunks.get::<Level>(row),
            extra: store.extras.get(1).map_or(0, |extras| extras[row]),
        };
        assert_eq!((found, notes[row.place()]), (plain, (index, plain.note)));
        assert_eq!(store.notes.get(row), Some(plain.note).filter(|&note| note != 0));
        let id = Id::new(Kind::Road, index, plain.generation);
        assert_eq!(store.table.find(id).ok(), plain.is_present.then_some(row));
        assert!(store.table.by_id(Id::new(Kind::Road, index, plain.generation + 1)).is_err());
        assert_eq!(store.table.id_if_any(Some(row)), Some(RoadId::of(id)));
        assert_eq!(
            store.table.next_from(index).map(Row::index),
            all.get(all.partition_point(|&it| it < index)).copied()
        );
    }
}

/// Every thing is in the slice of its index, once and in order.
fn assert_slices(Twins { store, model }: &Both) {
    let (mut chunks, mut in_order) = (store.chunks.clone(), Vec::new());
    chunks.write_by_index::<Coins, i32>(store.table.all_ids(), &[], |old, _| old);
    for slice in 0..16 {
        let mut visited = Vec::new();
        for (chunk, (coins, levels)) in chunks.due::<(&Coins, &Level)>(slice) {
            for place in 0..coins.len().max(levels.len()) {
                let row = Row::<RoadId>::new(chunk.index(place));
                assert_eq!((chunk.place(row), slice_of(row)), (place, slice));
                visited.push((row.place(), coins[place], levels[place]));
            }
        }
        let due = model.iter().enumerate().skip(slice.into()).step_by(16);
        assert!(due.map(|(index, it)| (index, it.coins, it.level)).eq(visited));
    }
    chunks.in_order::<&Coins>(|row, coins, place| in_order.push((row.place(), coins[place])));
    assert!(model.iter().map(|it| it.coins).enumerate().eq(in_order));
}

fn assert_changes(now: &Both, then: &Both) {
    let has_other_id = |index| id_at(&now.model, index) != id_at(&then.model, index);
    let differs = |&index: &u32| {
        let [new, old] = [now, then].map(|it| Plain { generation: 0, ..at(&it.model, index) });
        has_other_id(index) || new != old || new.friend.is_some_and(has_other_id)
    };
    let changed = |kind| {
        let is_reused = &|kind, index| kind == Kind::Road && has_other_id(index);
        let mut changes = Changes { kind, rows: RowSet::default(), is_reused };
        now.store.changes(&then.store, &mut changes);
        changes.rows.iter().collect::<Vec<_>>()
    };
    let rows = 0..now.model.len().max(then.model.len()) as u32;
    let (found, expected): (Vec<u32>, Vec<u32>) =
        (changed(Kind::Road), rows.clone().filter(differs).collect());
    assert_eq!(found, expected);
    assert!(changed(Kind::Park).is_empty());
    let mut reused = RowSet::default();
    now.store.table.all_ids().changes(then.store.table.all_ids(), &mut reused);
    assert!(reused.iter().eq(rows.clone().filter(|&index| has_other_id(index))));
    let is_resized = rows.into_iter().any(|it| at(&now.model, it).size != at(&then.model, it).size);
    assert!(!is_resized || now.store.table.is_written_since(&then.store.table));
}

/// The cells of each saved column, by its tag and as bytes.
#[derive(Default)]
struct File(BTreeMap<u32, Vec<(u32, Vec<u8>)>>, Vec<String>);

impl Visitor for File {
    fn column<Which, C: Cells<Which>>(&mut self, head: Head, [column, _]: [&C; 2]) {
        let Head { tag, name, part, is_hashed, .. } = head;
        self.1.push(format!("{tag} {name} {:?} {part:?} {is_hashed}", C::KIND));
        let cells = self.0.entry(tag).or_default();
        for row in 0..column.rows() {
            if let Some(cell) = column.cell(row).filter(|cell| !is_blank(cell.borrow())) {
                put(&mut cells.push_mut((row, Vec::new())).1, cell.borrow());
            }
        }
    }
}

impl Loader for File {
    fn column<Which, C: Cells<Which>>(&mut self, head: Head, column: &mut C) {
        for (row, bytes) in &self.0[&head.tag] {
            column.put(*row, Reader::new(bytes, "").take().unwrap()).unwrap();
        }
    }
}

fn assert_loads(Twins { store, model }: &Both) {
    let (mut file, mut loaded, mut store) = (File::default(), Things::default(), store.clone());
    (store.edits, *store.sizes.to_mut()) = (5, Vec::from([1, 2]));
    Things::visit([&store; 2], 0, &mut file);
    let ids = store.ids(Kind::Road).unwrap();
    for slot in (0..=ids.rows()).filter_map(|index| ids.slot(index)) {
        loaded.push_slot(Kind::Road, slot);
        loaded.push_slot(Kind::Park, slot);
    }
    loaded.load(0, &mut file);
    assert_eq!((loaded.edits, &loaded.sizes[..]), (5, &[1, 2][..]));
    let model = model.iter().map(|&it| Plain { level: UNUSED.level, extra: 0, ..it }).collect();
    assert_holds(&Twins { store: loaded, model });
}

#[test]
fn declared_columns_are_plain_lists_under_edits_and_snapshots() {
    run(6, 500, edit, |now, then| {
        assert_holds(now);
        assert_slices(now);
        assert_changes(now, then);
        assert_loads(now);
    });
}

#[test]
fn each_line_declares_what_it_says() {
    let (mut file, mut things) = (File::default(), Things::default());
    Things::visit([&things; 2], 100, &mut file);
    let lines = [
        "101 table Some(Road) None true",
        "102 notes Some(Road) Some(Types) false",
        "113 coins Some(Road) None true",
        "104 edits None None true",
        "105 sizes None None true",
    ];
    assert_eq!(file.1, lines);
    assert!(things.ids(Kind::Node).is_none());
    assert!(things.edits.put(1, 5).is_err() && things.sizes.put(1, Vec::new()).is_err());
}

#[test]
fn a_snapshot_shares_every_page_and_a_write_copies_one() {
    let mut both = Both::default();
    (0..3000).for_each(|size| add(&mut both, size));
    remove(&mut both, 5);
    let (store, last) = (&mut both.store, Row::new(2999));
    store.extras.push(Column::default());
    (0..3000).map(Row::new).for_each(|row| store.extras[0][row] = 1);
    store.chunks.set::<Coins>(last, 1);
    store.sizes.to_mut().push(1);
    store.share();

    let mut then = store.clone();
    let copied = |store: &Things, then: &Things| {
        store.extras[0].pages.unshared(&then.extras[0].pages).collect::<Vec<_>>()
    };
    let arrays = |store: &mut Things| {
        store.chunks.all::<&Coins>().map(|it| it.1.as_ptr()).collect::<Vec<_>>()
    };
    store.extras[0].set(last, 1);
    store.chunks.set::<Coins>(last, 1);
    assert!(copied(store, &then).is_empty() && !store.table.is_written_since(&then.table));
    assert!(core::ptr::eq(&*store.sizes, &*then.sizes) && arrays(store) == arrays(&mut then));

    store.extras[0].set(Row::new(130), 2);
    store.chunks.set::<Coins>(last, 2);
    assert!(copied(store, &then).into_iter().eq(core::iter::once(128..256)));
    assert_eq!(arrays(store).into_iter().zip(arrays(&mut then)).filter(|(a, b)| a != b).count(), 1);
}

#[test]
fn a_chunk_grows_by_halves_up_to_its_size() {
    let (mut coins, mut steps) = (Coins::default(), Vec::new());
    for _ in 0..192 {
        coins.grow_to(coins.len() + 1);
        steps.push(coins.array().capacity());
    }
    steps.dedup();
    assert_eq!(steps, [4, 8, 12, 18, 27, 40, 60, 90, 135, 192]);
}

#[test]
fn a_few_writes_copy_only_their_own_chunks() {
    let mut both = Both::default();
    (0..3000).for_each(|size| add(&mut both, size));
    let Things { table, chunks, .. } = &mut both.store;
    chunks.set::<Coins>(Row::new(2999), 1);
    chunks.share();
    let (mut then, writes) = (chunks.clone(), [table.id(Row::new(7)); 40]);
    chunks.write_each::<Coins, _>(table.all_ids(), &writes, |&id| id, |old, _| old + 1).unwrap();
    let pairs = chunks.all::<&Coins>().zip(then.all::<&Coins>());
    assert_eq!(pairs.filter(|(now, then)| now.1.as_ptr() != then.1.as_ptr()).count(), 1);
}

#[test]
fn a_table_refuses_what_is_not_there_or_does_not_fit() {
    let mut stats = Table::<StatId, u32>::default();
    let rows: Vec<_> = (0..limits::DEFINITIONS).map(|it| stats.insert(it).unwrap()).collect();
    assert!(matches!(stats.insert(0), Err(Error::Full { .. })));
    let [first, second, third] = [0, 1, 2].map(|index| stats.id(rows[index]));
    assert_eq!(stats.find_set(&[third, first, third]), Ok(Vec::from([rows[0], rows[2]])));
    assert_eq!(
        [Some(third), None].map(|id| stats.find_if_given(id)),
        [Ok(Some(rows[2])), Ok(None)]
    );
    assert!(matches!(stats.find(Id::new(Kind::Road, 0, 1)), Err(Error::WrongKind { .. })));

    stats.erase(rows[1]);
    assert!(stats.room_for(1).is_ok() && stats.room_for(2).is_err());
    assert!(stats.find_set(&[second]).is_err() && stats.loaded(1).is_err());
    assert_eq!(stats.loaded(2).copied(), Ok(2));
    let stale = stats.check("it is too large", |_, &value| value < 2).unwrap_err();
    assert_eq!((stale.thing, stale.what), (Some(third.into()), "it is too large"));
    let refusal = stats.validate(|_, &value| in_order([value, 2])).unwrap_err();
    assert_eq!(
        format!("{refusal}"),
        "it describes an impossible city: stat 2: a list is out of order"
    );
    assert!(agree("", true).is_ok() && agree("", false).is_err());
}
