use crate::Wants;

/// All that matters about a seeker for matching: their sex and what they want.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile {
    female: bool,
    wants: Wants,
}

impl Profile {
    /// Every profile, each at its [`index`](Self::index).
    pub const ALL: [Self; 6] = [
        Self::new(false, Wants::Same),
        Self::new(true, Wants::Same),
        Self::new(false, Wants::Other),
        Self::new(true, Wants::Other),
        Self::new(false, Wants::Any),
        Self::new(true, Wants::Any),
    ];

    /// A seeker's profile.
    pub const fn new(female: bool, wants: Wants) -> Self {
        Self { female, wants }
    }

    /// Its place in [`ALL`](Self::ALL), for keeping one queue a profile.
    pub const fn index(self) -> usize {
        self.wants as usize * 2 + self.female as usize
    }

    /// What a seeker with this profile wants.
    pub const fn wants(self) -> Wants {
        self.wants
    }

    /// Whether each is what the other wants.
    pub fn suits(self, other: Self) -> bool {
        let refused = if self.female == other.female { Wants::Other } else { Wants::Same };
        self.wants != refused && other.wants != refused
    }
}

/// Picks the next couple from one queue a profile, in constant time: the longest-waiting seeker
/// whom anyone suits, and the longest-waiting who suits them.
///
/// `fronts[i]` holds the first two of the queue for `Profile::ALL[i]`, as values that are lower
/// for a longer wait. The result is the queues to pop, in order; it may name one twice.
pub fn next_couple<T: Ord + Copy>(fronts: &[[Option<T>; 2]; 6]) -> Option<(usize, usize)> {
    let couples = (0..6).flat_map(|first| (0..6).map(move |second| (first, second)));
    couples
        .filter(|&(first, second)| Profile::ALL[first].suits(Profile::ALL[second]))
        .filter_map(|(first, second)| {
            let waits = (fronts[first][0]?, fronts[second][usize::from(first == second)]?);
            Some((waits, (first, second)))
        })
        .min()
        .map(|(_, queues)| queues)
}

/// Pools two households' money, or their goods: what one `i32` holds of the sum, and the rest.
pub fn pooled(kept: i32, brought: i32) -> (i32, i32) {
    let held = kept.saturating_add(brought);
    (held, brought - (held - kept))
}
