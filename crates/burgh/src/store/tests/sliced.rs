//! The column that is made while the city runs.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use burgh_frame::SLICES;

use super::{Luck, Twins, run};
use crate::store::{Sliced, State};

const BLANK: i64 = 7;
const PAGE: usize = Sliced::<i64>::PAGE;
const ROWS: u32 = (4 * PAGE * SLICES) as u32;

#[derive(Clone)]
struct Sevens(Sliced<i64>);

impl Default for Sevens {
    fn default() -> Self {
        Self(Sliced::new(BLANK))
    }
}

impl State for Sevens {
    fn share(&mut self) {
        self.0.share();
    }
}

type Both = Twins<Sevens, BTreeMap<u32, i64>>;

fn expected(both: &Both, index: u32) -> i64 {
    both.model.get(&index).copied().unwrap_or(BLANK)
}

#[test]
fn a_sliced_column_is_written_by_cell_and_by_page() {
    let edit = |both: &mut Both, luck: &mut Luck| {
        let (slice, first) = (luck.below(3), luck.below(4) * PAGE);
        let index = |place| ((first + place) * SLICES + slice) as u32;
        if luck.below(2) == 0 {
            let (index, cell) = (index(luck.below(PAGE)), 6 + luck.below(3) as i64);
            both.store.0.set(index, cell);
            both.model.insert(index, cell);
            return;
        }
        // As in a system, a page has a cell for each thing, and so for every cell that is in use.
        let used = (0..PAGE).rfind(|&place| expected(both, index(place)) != BLANK).unwrap_or(0);
        let mut cells = Vec::from(both.store.0.run(slice, first..first + PAGE));
        cells.resize(used + 1 + luck.below(PAGE - used), BLANK);
        let place = luck.below(cells.len());
        cells[place] = 6 + luck.below(3) as i64;
        both.model.insert(index(place), cells[place]);
        both.store.0.put_page(slice, first, cells);
    };
    run(20, 200, edit, |now, then| {
        let mut suspects = BTreeSet::new();
        now.store.0.unshared(&then.store.0, &mut |index| _ = suspects.insert(index));
        for index in 0..ROWS {
            let cell = expected(now, index);
            assert_eq!(now.store.0.get(index), cell);
            assert!(cell == BLANK || index < now.store.0.rows());
            assert!(cell == expected(then, index) || suspects.contains(&index));
        }
    });
}
