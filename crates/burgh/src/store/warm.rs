/// Reads values only to have them in the processor's cache.
///
/// Work on things that lie far apart waits for memory, one miss after another. A loop that does
/// nothing but read lets many misses overlap, so a batch is warmed first and worked on afterwards.
/// `docs/performance.md` has what each use gains.
#[inline(always)]
pub(crate) fn warm(values: impl Iterator<Item = u32>) {
    core::hint::black_box(values.fold(0, |all, value| all ^ value));
}

/// The things to warm at a time: few enough to stay in the nearest cache until they are used.
pub(crate) const WARM_BATCH: usize = 64;
