use core::convert::Infallible;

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

    /// As many draws for `thing` as it needs, as a generator for `rand`.
    ///
    /// ```
    /// use rand::RngExt;
    ///
    /// let dice = burgh_num::Dice::new(7, 100, 0);
    /// let floors: u32 = dice.rng(42).random_range(1..=12);
    /// assert_eq!(floors, dice.rng(42).random_range(1..=12));
    /// ```
    pub fn rng(self, thing: u64) -> Draws {
        // Hashed, since a state next to another thing's would give the same draws, one step later.
        Draws(wyhash::wyhash(&thing.to_le_bytes(), self.0))
    }
}

/// One thing's stream of draws, from [`Dice::rng`]. It is a generator of `rand_core` 0.10, and is not
/// fit for secrets.
///
/// The stream is the same on every target and in every release. What `rand` makes of it may change
/// with `rand`'s version.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draws(u64);

impl rand_core::TryRng for Draws {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.try_next_u64().map(|draw| (draw >> 32) as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(wyhash::wyrng(&mut self.0))
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        rand_core::utils::fill_bytes_via_next_word(bytes, || self.try_next_u64())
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
