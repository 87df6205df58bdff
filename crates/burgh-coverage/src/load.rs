use burgh_num::I32F32;

/// The demand on one source, summed door by door. Like a [`Slope`](crate::Slope), it divides once for all
/// of them, so no order of the doors changes a bit.
///
/// ```
/// use burgh_num::I32F32;
///
/// let mut load = burgh_coverage::Load::default();
/// load.add(I32F32::from_num(200), 0);
/// load.add(I32F32::from_num(3000), 90_000);
/// assert_eq!(load.with_falloff(I32F32::from_num(1000)), 200 + 300);
/// assert_eq!(load.in_full(), 3200);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Load {
    /// The bits of the demands.
    demand: u128,
    /// Those of each demand times its centimetres.
    distances: u128,
}

fn narrow(bits: u128) -> I32F32 {
    I32F32::from_bits(bits.try_into().unwrap_or(i64::MAX))
}

impl Load {
    /// That of so many `people` in all, whose distances add up to so many `centimetres`.
    ///
    /// ```
    /// // Two people at the door, and three who live 900 m off.
    /// let load = burgh_coverage::Load::of_people(2 + 3, 3 * 90_000);
    /// assert_eq!(load.with_falloff(burgh_num::I32F32::from_num(1350)), 2 + 1);
    /// ```
    #[inline]
    pub fn of_people(people: u64, centimetres: u64) -> Self {
        Self {
            demand: u128::from(people) << I32F32::FRAC_NBITS,
            distances: u128::from(centimetres) << I32F32::FRAC_NBITS,
        }
    }

    /// Adds a door that is in range. A demand below 0 counts as none.
    #[inline]
    pub fn add(&mut self, demand: I32F32, centimetres: u32) {
        let demand = u128::from(demand.to_bits().max(0).cast_unsigned());
        // It would take 2^33 doors to wrap.
        self.demand = self.demand.wrapping_add(demand);
        self.distances = self.distances.wrapping_add(demand * u128::from(centimetres));
    }

    /// `Σ demand`: the load with no falloff. It stops at the largest number.
    pub fn in_full(self) -> I32F32 {
        narrow(self.demand)
    }

    /// `Σ demand · (1 − distance / range)`, for a range in metres. It stops at the largest number.
    pub fn with_falloff(self, range: I32F32) -> I32F32 {
        let range = u128::from(range.to_bits().max(1).cast_unsigned()) * 100;
        // In two parts, since `distances << 32` might not fit.
        let (whole, rest) = (self.distances / range, self.distances % range);
        let lost = whole.saturating_mul(1 << 32).saturating_add((rest << 32) / range);
        narrow(self.demand.saturating_sub(lost))
    }
}
