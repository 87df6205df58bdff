use burgh_num::{I32F32, Scalar};

/// A strength that falls evenly to 0 at a range, made ready for many doors: it divides once, where
/// [`Coverage::at_door`](crate::Coverage::at_door) divides for each.
///
/// ```
/// use burgh_num::I32F32;
///
/// let slope = burgh_coverage::Slope::new(I32F32::from_num(2), I32F32::from_num(500));
/// assert_eq!((slope.at(12_500), slope.limit()), (I32F32::from_num(1.5), 50_000));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slope {
    strength: u64,
    /// What each centimetre takes off, with 32 more bits after the point than the strength has.
    per_centimetre: u128,
    limit: u32,
}

impl Slope {
    /// From the strength at the source's door, and the range in metres.
    pub fn new(strength: I32F32, range: I32F32) -> Self {
        let [strength, range_bits] =
            [strength, range].map(|it| it.to_bits().max(0).cast_unsigned());
        let per_centimetre = (u128::from(strength) << 64).checked_div(u128::from(range_bits) * 100);
        Self { strength, per_centimetre: per_centimetre.unwrap_or(0), limit: Self::limit_of(range) }
    }

    /// The same with no falloff: every door in range gets all of the strength.
    pub fn level(strength: I32F32, range: I32F32) -> Self {
        Self { per_centimetre: 0, ..Self::new(strength, range) }
    }

    /// The centimetres from which on a door is out of a range that is given in metres.
    pub fn limit_of(range: I32F32) -> u32 {
        let centimetres = range.times_count(100).round_to_int().max(1).unsigned_abs();
        if range > I32F32::ZERO { centimetres } else { 0 }
    }

    /// The centimetres from which on it gives nothing.
    #[inline]
    pub fn limit(&self) -> u32 {
        self.limit
    }

    /// What a door gets at this many centimetres.
    #[inline]
    pub fn at(&self, centimetres: u32) -> I32F32 {
        let strength = if centimetres < self.limit { self.strength } else { 0 };
        // In two halves, since a product of 128 bits is slow on most targets.
        let (whole, fraction) =
            ((self.per_centimetre >> 32) as u64, u64::from(self.per_centimetre as u32));
        let centimetres = u64::from(centimetres);
        let lost = whole
            .wrapping_mul(centimetres)
            .wrapping_add((fraction * centimetres + (1 << 31)) >> 32);
        I32F32::from_bits(strength.saturating_sub(lost).cast_signed())
    }
}
