use burgh_num::Scalar;

/// How far a park reaches, how many it serves, and how well.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Coverage<S> {
    range: S,
    capacity: S,
    magnitude: S,
}

impl<S: Scalar> Coverage<S> {
    /// A coverage from its three parts.
    pub const fn new(range: S, capacity: S, magnitude: S) -> Self {
        Self { range, capacity, magnitude }
    }

    /// The distance at which it has fallen to nothing.
    pub fn range(&self) -> S {
        self.range
    }

    /// The load that it serves in full.
    pub fn capacity(&self) -> S {
        self.capacity
    }

    /// Its strength at the park's gate.
    pub fn magnitude(&self) -> S {
        self.magnitude
    }

    /// The share left at `distance`: 1 at the gate, falling evenly to 0 at the range.
    #[inline]
    pub fn falloff(&self, distance: S) -> S {
        self.range.minus(distance).over(self.range).sat()
    }

    /// The share left under a `load`: 1 up to the capacity, then `capacity / load`. The load is the demand at
    /// each door times its [`falloff`](Self::falloff), summed.
    #[inline]
    pub fn crowding(&self, load: S) -> S {
        if load > S::ZERO { self.capacity.over(load).sat() } else { S::ONE }
    }

    /// What arrives at its own door: `magnitude · crowding`, and no less than 0.
    #[inline]
    pub fn strength(&self, load: S) -> S {
        let (magnitude, capacity) =
            (self.magnitude.at_least(S::ZERO), self.capacity.at_least(S::ZERO));
        if load > capacity { magnitude.times_ratio(capacity, load) } else { magnitude }
    }

    /// What arrives at a door under a load of so many whole `people`: [`strength`](Self::strength) times
    /// [`falloff`](Self::falloff).
    #[inline]
    pub fn at_door(&self, distance: S, people: u32) -> S {
        self.strength(S::ONE.times_count(people)).times(self.falloff(distance))
    }
}
