use burgh_frame::for_each_set;
use burgh_num::{Chance, Dice, Scalar};

const SEARCH_PURPOSE: u64 = 1;
const WANTS_PURPOSE: u64 = 2;

/// The sex of the partner that a seeker wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wants {
    /// Their own.
    Same,
    /// The other.
    Other,
    /// Either.
    Any,
}

/// Decides what each citizen [`Wants`], for life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leanings {
    dice: Dice,
    same: Chance,
    same_or_any: Chance,
}

impl Leanings {
    /// The share `same` want their own sex, the share `any` want either, and the rest the other.
    pub fn new<S: Scalar>(seed: u64, same: S, any: S) -> Self {
        let dice = Dice::new(seed, WANTS_PURPOSE, 0);
        Self { dice, same: Chance::new(same), same_or_any: Chance::new(same.plus(any)) }
    }

    /// What the citizen with this key wants.
    #[inline]
    pub fn wants(self, citizen: u64) -> Wants {
        let roll = self.dice.roll(citizen);
        if self.same.covers(roll) {
            Wants::Same
        } else if self.same_or_any.covers(roll) {
            Wants::Any
        } else {
            Wants::Other
        }
    }
}

/// Whether a household with this many adult or elderly members, the dead included, lets them seek.
#[inline]
pub fn is_single(grown_members: u32) -> bool {
    grown_members < 2
}

/// The dice for one firing of the partner search.
pub fn search_dice(seed: u64, firing: u64) -> Dice {
    Dice::new(seed, SEARCH_PURPOSE, firing)
}

/// Visits a slice's citizens. Each who may seek rolls with their key, and `found` gets the row of
/// each whose roll succeeds, in order. Rows beyond the shorter column are left alone.
#[inline(always)]
pub fn search(may_seek: &[bool], keys: &[u32], dice: Dice, rate: Chance, found: impl FnMut(usize)) {
    search_by(&may_seek[..may_seek.len().min(keys.len())], |row| keys[row], dice, rate, found);
}

/// The same as [`search`], where each citizen's key follows from their row.
#[inline(always)]
pub fn search_by(
    may_seek: &[bool],
    key: impl Fn(usize) -> u32,
    dice: Dice,
    rate: Chance,
    mut found: impl FnMut(usize),
) {
    for_each_set(may_seek, |row| {
        if rate.covers(dice.roll(key(row).into())) {
            found(row);
        }
    });
}
