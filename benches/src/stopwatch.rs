//! Timing single calls.

use std::hint::black_box;
use std::time::Instant;

/// The time that some work takes, and what it gave. Dropping that is not timed.
pub fn milliseconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let output = black_box(work());
    (start.elapsed().as_secs_f64() * 1e3, output)
}

/// The least time of several identical runs: the rest is noise.
pub fn least_milliseconds<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    (0..runs).map(|_| milliseconds(&mut work).0).fold(f64::INFINITY, f64::min)
}

/// The middle one of times that differ by their work as well as by noise.
pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
