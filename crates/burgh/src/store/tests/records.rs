//! Records as bytes, and in a diff.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use burgh_num::Scalar;

use crate::api::encoding::{Reader, put};
use crate::api::id::*;
use crate::api::load_error::LoadError;
use crate::api::number::{Number, Wear};
use crate::store::*;

record! {
    struct Earlier {
        saved 1 size: u32,
        saved 3 roads: Vec<Row<RoadId>>,
    }
}

record! {
    struct Later {
        saved 1 size: u32,
        cache hint: u32,
        saved 3 roads: Vec<Row<RoadId>>,
        saved 4 inner: Option<Earlier>,
        saved 9 days: Daily<u32>,
    }
}

fn bytes(cell: &impl Cell) -> Vec<u8> {
    let mut bytes = Vec::new();
    put(&mut bytes, cell);
    bytes
}

fn differences<T: Cell>(left: &T, right: &T) -> Vec<String> {
    let mut all = Vec::new();
    let mut note = |path: &str, left: &dyn core::fmt::Debug, right: &dyn core::fmt::Debug| {
        all.push(format!("{path}: {left:?} | {right:?}"));
    };
    Comparison::new(Default::default(), &mut note).part(format_args!(""), left, right);
    all
}

#[test]
fn a_record_is_its_fields_that_are_not_at_their_default() {
    let later = Later { hint: 8, roads: Vec::from([Row::new(7)]), ..Later::default() };
    assert_eq!(bytes(&later), [0b100, 1, 7]);
    assert!(is_blank(&Later { hint: 8, ..Later::default() }) && !is_blank(&later));
}

#[test]
fn a_record_can_gain_a_field_and_an_earlier_reader_says_so() {
    let earlier = Earlier { size: 300, roads: Vec::from([Row::new(7)]) };
    let mut later: Later = Reader::new(&bytes(&earlier), "").take().unwrap();
    assert_eq!(later, Later { size: 300, roads: earlier.roads.clone(), ..Later::default() });
    assert_eq!(Reader::new(&bytes(&later), "").take(), Ok(earlier));
    later.days.day = 1;
    let refusal = Reader::new(&bytes(&later), "").take::<Earlier>();
    assert_eq!(refusal, Err(LoadError::UnknownAddition { tag: 0 }));
}

#[test]
fn a_diff_names_the_innermost_saved_fields() {
    let roads = |indices: &[u32]| indices.iter().copied().map(Row::new).collect();
    let inner = |size| Some(Earlier { size, roads: Vec::new() });
    let left = Later { roads: roads(&[1, 2]), inner: inner(4), ..Later::default() };
    let days = Daily { day: 1, figures: [2, 3] };
    let right = Later { size: 0, hint: 5, roads: roads(&[1, 3, 4]), inner: inner(6), days };
    let expected = [
        "roads.length: 2 | 3",
        "roads[1]: 2 | 3",
        "inner.size: 4 | 6",
        "days.day: 0 | 1",
        "days.today: 0 | 2",
        "days.yesterday: 0 | 3",
    ];
    assert_eq!(differences(&left, &right), expected);
    let without = Later { inner: None, ..left.clone() };
    assert_eq!(
        differences(&left, &without),
        ["inner: Some(Earlier { size: 4, roads: [] }) | None"]
    );
}

#[test]
fn a_diff_shows_numbers_as_they_were_given() {
    assert_eq!(differences(&Number::ZERO, &Number::from_f64(0.1)), [": 0.0 | 0.1"]);
    assert_eq!(differences(&Wear::ZERO, &Wear::from_f64(2.3)), [": 0.0 | 2.3"]);
}

#[test]
fn a_cell_has_changed_if_a_row_in_it_stands_for_another_thing() {
    let is_reused = &|kind, index| (kind, index) == (Kind::Road, 2);
    let changes = Changes { kind: Kind::Park, rows: RowSet::default(), is_reused };
    let with = |indices: [u32; 2]| Earlier { size: 0, roads: indices.map(Row::new).into() };
    let cells = [[1, 3], [2, 3], [1, 2]].map(with);
    assert_eq!(cells.map(|cell| changes.differ(&cell, &cell)), [false, true, true]);
}

#[test]
fn a_record_refers_to_all_the_rows_within_it() {
    let inner = Some(Earlier { size: 0, roads: Vec::from([Row::new(5)]) });
    let (later, mut all) =
        (Later { roads: Vec::from([Row::new(2)]), inner, ..Later::default() }, Vec::new());
    later.references(&mut |kind, index| all.push((kind, index)));
    assert_eq!(all, [(Kind::Road, 2), (Kind::Road, 5)]);
}
