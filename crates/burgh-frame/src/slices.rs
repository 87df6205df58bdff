/// The slices that a sliced system's things are spread over.
pub const SLICES: usize = 16;

/// How many things of one kind each slice holds. A slice's number is taken modulo [`SLICES`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Slices([u32; SLICES]);

impl Slices {
    /// Puts a new thing in the emptiest slice, the lowest on a tie, and returns that slice.
    pub fn join(&mut self) -> u8 {
        let emptiest = (0..SLICES as u8).min_by_key(|&slice| self.count(slice)).unwrap_or(0);
        self.rejoin(emptiest);
        emptiest
    }

    /// Counts a thing that already has its slice, as when loading a save.
    pub fn rejoin(&mut self, slice: u8) {
        self.0[usize::from(slice) % SLICES] = self.count(slice).saturating_add(1);
    }

    /// Takes a thing out of its slice.
    pub fn leave(&mut self, slice: u8) {
        self.0[usize::from(slice) % SLICES] = self.count(slice).saturating_sub(1);
    }

    /// The things in a slice.
    pub fn count(&self, slice: u8) -> u32 {
        self.0[usize::from(slice) % SLICES]
    }
}
