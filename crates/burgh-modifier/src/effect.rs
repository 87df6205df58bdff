use core::fmt;

use burgh_num::Scalar;

use crate::Mode;

/// What a source does to one stat. `K` is whatever the game names its stats by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Effect<K, S> {
    stat: K,
    mode: Mode,
    lo: S,
    hi: S,
}

impl<K: Copy, S: Scalar> Effect<K, S> {
    /// An effect whose amount runs from `lo` to `hi`; `lo` may be the larger.
    pub const fn new(stat: K, mode: Mode, lo: S, hi: S) -> Self {
        Self { stat, mode, lo, hi }
    }

    /// The stat that it changes.
    pub fn stat(&self) -> K {
        self.stat
    }

    /// How its amount enters the stat's modifier.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Its range, (lo, hi). A signature building gives hi.
    pub fn range(&self) -> (S, S) {
        (self.lo, self.hi)
    }

    /// `lerp(lo, hi, t)`, where `t` is a [`slider_position`] or an [`efficiency`].
    #[inline]
    pub fn amount(&self, t: S) -> S {
        self.lo.lerp(self.hi, t)
    }
}

/// Where a slider stands, in 0..=1; 0 when `min` equals `max`.
pub fn slider_position<S: Scalar>(min: S, max: S, value: S) -> S {
    if min == max { S::ZERO } else { value.minus(min).over(max.minus(min)).sat() }
}

/// A building's efficiency: the product of its factors, in whole hundredths. It may exceed 1.
///
/// It is 0 when a factor is 0 or less, and otherwise at least 0.01.
///
/// ```
/// assert_eq!(burgh_modifier::efficiency([0.9944_f32, 1.1634]), 1.16);
/// ```
pub fn efficiency<S: Scalar>(factors: impl IntoIterator<Item = S>) -> S {
    let product = S::product(factors.into_iter().map(S::to_f64));
    if product == S::ZERO {
        S::ZERO
    } else {
        product.round_to_hundredths().at_least(S::ratio(1, 100))
    }
}

/// The effects of one building, at most `N`, with those of its upgrades merged in.
///
/// ```
/// use burgh_modifier::{Effect, Effects, Mode};
///
/// let tenth = [Effect::new("fun", Mode::Relative, 0.0_f32, 0.1)];
/// let mut museum = Effects::<_, _, 8>::new(&tenth)?;
/// museum.merge(&tenth)?;
/// assert_eq!(museum.as_slice()[0].amount(0.5), 0.1);
/// # Ok::<(), burgh_modifier::MergeError<&str>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Effects<K, S, const N: usize>(heapless::Vec<Effect<K, S>, N>);

impl<K: Copy + PartialEq, S: Scalar, const N: usize> Effects<K, S, N> {
    /// Starts from a building type's effects. Those with the same stat and mode add.
    ///
    /// # Errors
    /// [`MergeError::Full`] if more than `N` remain.
    pub fn new(own: &[Effect<K, S>]) -> Result<Self, MergeError<K>> {
        let mut effects = Self(heapless::Vec::new());
        own.iter().try_for_each(|effect| effects.add(effect))?;
        Ok(effects)
    }

    /// Merges an upgrade's effects: for the same stat the ranges add, and a new stat is appended.
    ///
    /// # Errors
    /// A stat that is there in another mode, or one too many. Nothing has changed then.
    pub fn merge(&mut self, upgrade: &[Effect<K, S>]) -> Result<(), MergeError<K>> {
        // Checked first and not tried on a copy, which would double the stack that it takes.
        let mut count = self.0.len();
        for (place, effect) in upgrade.iter().enumerate() {
            let earlier = self.0.iter().chain(&upgrade[..place]);
            let mut on_its_stat = earlier.filter(|have| have.stat == effect.stat).peekable();
            count += usize::from(on_its_stat.peek().is_none());
            if on_its_stat.any(|have| have.mode != effect.mode) {
                return Err(MergeError::ModeMismatch(effect.stat));
            }
            if count > N {
                return Err(MergeError::Full);
            }
        }
        upgrade.iter().try_for_each(|effect| self.add(effect))
    }

    /// The effects, in the order in which their stats first came.
    pub fn as_slice(&self) -> &[Effect<K, S>] {
        &self.0
    }

    fn add(&mut self, effect: &Effect<K, S>) -> Result<(), MergeError<K>> {
        match self.0.iter_mut().find(|have| (have.stat, have.mode) == (effect.stat, effect.mode)) {
            Some(have) => {
                have.lo = have.lo.plus(effect.lo);
                have.hi = have.hi.plus(effect.hi);
                Ok(())
            }
            None => self.0.push(*effect).map_err(|_| MergeError::Full),
        }
    }
}

/// Why effects could not be merged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MergeError<K> {
    /// The building already changes this stat in another mode.
    ModeMismatch(K),
    /// The list has no room for another effect.
    Full,
}

impl<K: fmt::Debug> fmt::Display for MergeError<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ModeMismatch(stat) => write!(f, "modifier mode mismatch for stat {stat:?}"),
            Self::Full => f.write_str("too many effects in one building"),
        }
    }
}

impl<K: fmt::Debug> core::error::Error for MergeError<K> {}
