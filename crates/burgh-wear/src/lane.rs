use burgh_frame::{SLICES, Schedule, for_each_set};
use burgh_num::Scalar;

const VISITS_PER_DAY: u32 = Schedule::ROAD_WEAR.firings_per_day() / SLICES as u32;

/// The most that a lane can wear: 10.
#[inline(always)]
pub fn max_wear<S: Scalar>() -> S {
    S::from_int(10)
}

/// A lane's wear per visit, from its wear per day. Time never mends a lane.
#[inline]
pub fn step<S: Scalar>(time_factor: S) -> S {
    time_factor.over_count(VISITS_PER_DAY).at_least(S::ZERO)
}

/// The step of a native road's lanes, which takes any wear back to 0.
#[inline]
pub fn native_step<S: Scalar>() -> S {
    S::ZERO.minus(max_wear())
}

/// The wear from `vehicles` passing. Traffic never mends a lane.
#[inline]
pub fn traffic_wear<S: Scalar>(traffic_factor: S, vehicles: u32) -> S {
    traffic_factor.times_count(vehicles).at_least(S::ZERO)
}

/// `wear + amount`, kept in 0..=10.
#[inline(always)]
pub fn worn<S: Scalar>(wear: S, amount: S) -> S {
    wear.plus(amount).at_most(max_wear()).at_least(S::ZERO)
}

/// A lane's wear after `visits` visits that each add `step`.
///
/// In fixed point it is exactly what so many calls of [`worn`] give, so wear can be worked out when
/// it is read. In `f32`, those calls drift.
#[inline(always)]
pub fn worn_after<S: Scalar>(wear: S, step: S, visits: u32) -> S {
    worn(wear, step.times_count(visits))
}

/// `wear − amount`, kept in 0..=10.
#[inline]
pub fn repaired<S: Scalar>(wear: S, amount: S) -> S {
    worn(wear, S::ZERO.minus(amount))
}

/// Visits a slice's lanes: each is [`worn`] by its step. Calls `alarmed` with the row of each
/// watched lane that is then at or above `alarm`, in order.
///
/// The loop has no branch, so that it vectorises. Rows beyond the shortest column are left alone.
#[inline(always)]
pub fn wear_lanes<S: Scalar>(
    wear: &mut [S],
    steps: &[S],
    watched: &[bool],
    alarm: S,
    mut alarmed: impl FnMut(usize),
) {
    const BLOCK: usize = 1024;
    let mut raised = [false; BLOCK];
    let blocks = wear.chunks_mut(BLOCK).zip(steps.chunks(BLOCK)).zip(watched.chunks(BLOCK));
    for (block, ((wear, steps), watched)) in blocks.enumerate() {
        let rows = wear.len().min(steps.len()).min(watched.len());
        for row in 0..rows {
            wear[row] = worn(wear[row], steps[row]);
            raised[row] = watched[row] & (wear[row] >= alarm);
        }
        for_each_set(&raised[..rows], |row| alarmed(block * BLOCK + row));
    }
}

/// How many visits take a lane from `wear` to at least `level`; `None` if no number does.
///
/// It is exact in fixed point. In `f32`, the visits themselves drift.
pub fn visits_until<S: Scalar>(wear: S, step: S, level: S) -> Option<u32> {
    if wear >= level {
        return Some(0);
    }
    // Put this way round, a NaN is never reached.
    (level <= max_wear() && step > S::ZERO).then(|| {
        let visits = level.minus(wear).to_f64() / step.to_f64();
        let whole = visits as u32;
        whole.saturating_add(u32::from(f64::from(whole) < visits)).max(1)
    })
}
