use crate::Scalar;

/// Random draws keyed by (seed, purpose, visit, thing).
///
/// A draw depends on its key alone, so no order of visits and no other thing can change it.
///
/// ```
/// use burgh_num::{Chance, Dice};
///
/// let dice = Dice::new(7, 1, 0);
/// let lucky = (0..10_000).filter(|&citizen| Chance::new(0.25_f32).covers(dice.roll(citizen)));
/// assert!((2_350..2_650).contains(&lucky.count()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dice(u64);

impl Dice {
    /// The dice for one `visit` of the system that `purpose` stands for.
    pub fn new(seed: u64, purpose: u64, visit: u64) -> Self {
        let mut key = [0; 24];
        for (bytes, word) in key.chunks_exact_mut(8).zip([seed, purpose, visit]) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        Self(wyhash::wyhash(&key, 0))
    }

    /// The draw for `thing`, uniform over all of `u32`.
    #[inline]
    pub fn roll(self, thing: u64) -> u32 {
        // wyrand's state advances by this constant, so this is its output number `thing`.
        const STRIDE: u64 = 0xa076_1d64_78bd_642f;
        let mut state = self.0.wrapping_add(thing.wrapping_mul(STRIDE));
        (wyhash::wyrng(&mut state) >> 32) as u32
    }
}

/// A probability, held as the number of [`Dice`] rolls out of 2³² that succeed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chance(u64);

impl Chance {
    /// The chance for a probability, which is clamped to 0..=1. 0 never succeeds and 1 always does.
    pub fn new<S: Scalar>(probability: S) -> Self {
        Self((probability.sat().to_f64() * 4_294_967_296.0) as u64)
    }

    /// Whether a roll succeeds.
    #[inline]
    pub fn covers(self, roll: u32) -> bool {
        u64::from(roll) < self.0
    }
}
