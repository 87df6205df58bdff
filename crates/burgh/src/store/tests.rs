//! Each container against a plain `Vec`, under random edits, with snapshots taken and restored in any
//! order. Pages and chunks are small in tests, so these cross many borders.

mod columns;
mod lists;
mod records;
mod sliced;

use alloc::vec::Vec;

use burgh_num::Dice;

use super::State;

/// Seeded draws.
pub(crate) struct Luck(Dice, u64);

impl Luck {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Dice::new(seed, 0, 0), 0)
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.1 += 1;
        self.0.roll(self.1) as usize % bound
    }

    fn one_of<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())])
    }
}

/// A container, and what it should hold.
#[derive(Clone, Default)]
struct Twins<S, M> {
    store: S,
    model: M,
}

/// Makes random edits to a container and its model. `check` gets them as they are, and an earlier
/// snapshot of both; in the end it gets every snapshot, which no later edit may have changed.
fn run<S: State + Clone + Default, M: Clone + Default>(
    seeds: u64,
    steps: usize,
    edit: impl Fn(&mut Twins<S, M>, &mut Luck),
    check: impl Fn(&Twins<S, M>, &Twins<S, M>),
) {
    for seed in 0..seeds {
        let mut luck = Luck::new(seed);
        let (mut now, mut snapshots) = (Twins::<S, M>::default(), Vec::from([Twins::default()]));
        for _ in 0..steps {
            let earlier = luck.below(snapshots.len());
            match luck.below(40) {
                0 | 1 => {
                    now.store.share();
                    snapshots.push(now.clone());
                }
                2 => now = snapshots[earlier].clone(),
                3 if earlier > 0 => _ = snapshots.remove(earlier),
                4 => now = now.clone(),
                5..8 => check(&now, &snapshots[earlier]),
                _ => edit(&mut now, &mut luck),
            }
        }
        snapshots.iter().for_each(|snapshot| check(snapshot, &now));
    }
}
