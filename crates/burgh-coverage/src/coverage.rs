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

    /// The people that it serves in full.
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

    /// The share left with `people` in reach: 1 up to the capacity, then `capacity / people`.
    #[inline]
    pub fn crowding(&self, people: u32) -> S {
        if people == 0 { S::ONE } else { self.capacity.over_count(people).sat() }
    }

    /// What arrives at its own door: `magnitude · crowding`, and no less than 0.
    #[inline]
    pub fn strength(&self, people: u32) -> S {
        self.magnitude.times(self.crowding(people)).at_least(S::ZERO)
    }

    /// What arrives at a door: [`strength`](Self::strength) times [`falloff`](Self::falloff).
    #[inline]
    pub fn at_door(&self, distance: S, people: u32) -> S {
        self.strength(people).times(self.falloff(distance))
    }
}
