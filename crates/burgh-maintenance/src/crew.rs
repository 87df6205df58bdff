//! The arithmetic of repair crews.
//!
//! One unit of *work* takes one point of wear off 100 m of one lane. A crew's load and its repair
//! rate are in that unit.

use burgh_frame::TICKS_PER_DAY;
use burgh_num::Scalar;

/// The crews that a depot fields: `crews · efficiency`, rounded, and at least one unless either
/// is 0.
pub fn fleet<S: Scalar>(crews: u32, efficiency: S) -> u32 {
    let exact = efficiency.times_count(crews);
    if exact > S::ZERO { exact.round_to_int().max(1).unsigned_abs() } else { 0 }
}

/// The work in a road, from the sum of its lanes' wear and its length in metres.
#[inline]
pub fn road_work<S: Scalar>(total_wear: S, length: S) -> S {
    total_wear.times(length.over_count(100))
}

/// The work in a park that lacks `missing` points of maintenance.
#[inline]
pub fn park_work<S: Scalar>(missing: u16, points_per_work: u32) -> S {
    S::from_int(missing.into()).over_count(points_per_work)
}

/// The work that a crew takes on in one go: no more than is needed, than it carries, or than it
/// can do in a day.
#[inline]
pub fn shift<S: Scalar>(needed: S, load: S, rate_per_day: S) -> S {
    needed.at_most(load).at_most(rate_per_day).at_least(S::ZERO)
}

/// The ticks, rounded up, that `amount` of work or distance takes at `per_day`.
#[inline]
pub fn ticks_for<S: Scalar>(amount: S, per_day: S) -> u32 {
    // The product is exact in `f64`, and `I16F16` could hold only an eighth of a day's ticks.
    let ticks = amount.over(per_day).to_f64() * TICKS_PER_DAY as f64;
    let whole = ticks as i32;
    whole.saturating_add((f64::from(whole) < ticks).into()).max(0).unsigned_abs()
}

/// A park's priority as a percentage of its pool, rounded up, so that it compares with a road's.
pub fn park_urgency(priority: i32, pool: u16) -> u32 {
    priority.max(0).unsigned_abs().saturating_mul(100).div_ceil(u32::from(pool.max(1)))
}

/// A request's place in the queue, lowest first: the tick when it began to wait, brought forward
/// by its urgency.
///
/// A day's waiting counts as `points_per_day` of urgency, so an old request passes any new one in
/// the end.
pub fn rank(waiting_since: u64, urgency: u32, points_per_day: u32) -> i64 {
    let head_start = u64::from(urgency) * TICKS_PER_DAY / u64::from(points_per_day.max(1));
    i64::try_from(waiting_since).unwrap_or(i64::MAX) - head_start.cast_signed()
}

/// The same for urgent work: the highest urgency first, however new, and the oldest among equals.
/// That holds for ticks below 2⁴⁸.
pub fn urgent_rank(waiting_since: u64, urgency: u8) -> i64 {
    (waiting_since % (1 << 48)).cast_signed() - (i64::from(urgency) << 48)
}

/// A request's [`rank`] as a crew `metres` away sees it: each 100 m counts as `ticks_per_100_m`
/// less waiting. The lowest wins.
#[inline]
pub fn rank_from_afar(rank: i64, metres: u32, ticks_per_100_m: u32) -> i64 {
    rank.saturating_add_unsigned(u64::from(metres) * u64::from(ticks_per_100_m) / 100)
}

/// The tick on which to try again after `failures` earlier tries failed too.
///
/// The wait doubles from 1,024 ticks to an eighth of a day. It ends on a multiple of itself, so
/// that requests come back together and are ranked against each other.
pub fn retry_tick(now: u64, failures: u8) -> u64 {
    let wait = 1024 << failures.min(5);
    (now - now % wait).saturating_add(wait)
}

/// A day of driving counts as this many days of waiting, when dispatch weighs one against the other.
const DRIVING_WEIGHT: u32 = 4;

/// The days that a request may wait for a crew which is out, before a fresh one is worth sending
/// from `drive` days away: an eighth of a day, and four times the drive there and back.
#[inline]
pub fn allowance<S: Scalar>(drive: S) -> S {
    S::ratio(1, 8).plus(drive.times_count(2 * DRIVING_WEIGHT))
}

/// The most days of work that one crew books while others of its depot stand idle: a day and a half,
/// less the days that the work has `waited` already, and at least a quarter of a day.
#[inline]
pub fn share_beside_idle_crews<S: Scalar>(waited: S) -> S {
    S::ratio(3, 2).minus(waited).at_least(S::ratio(1, 4))
}

/// What a crew that is out must set against an [`allowance`]: the days of work that it has booked,
/// and the `detour` in days, which is both waiting and driving.
#[inline]
pub fn delay<S: Scalar>(backlog: S, detour: S) -> S {
    backlog.plus(detour.times_count(1 + DRIVING_WEIGHT))
}

/// The days of driving by which an idle crew may be farther off than a depot whose crews are all out,
/// for a request that has `waited` so many days, behind a `backlog` of so many days' work for that
/// depot: a quarter of the wait, all of the backlog, and a little from the start.
pub fn patience<S: Scalar>(waited: S, backlog: S) -> S {
    waited.plus(S::ratio(1, 32)).over_count(DRIVING_WEIGHT).plus(backlog)
}
