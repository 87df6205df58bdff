//! Counts and money, since the city began and by the day.

/// Counts since the city began.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Totals {
    /// Requests opened.
    pub requests_opened: u64,
    /// Requests closed.
    pub requests_closed: u64,
    /// The ticks that the closed requests were open, summed.
    pub ticks_waited: u64,
    /// Money paid as wealth support.
    pub support_paid: u64,
    /// Citizens added to the list of seekers.
    pub seekers_added: u64,
    /// Those added by the last firing of the partner search.
    pub seekers_added_last: u32,
    /// Those on the list now.
    pub seekers: u32,
    /// Couples formed by the built-in matchmaker.
    pub couples: u64,
    /// The work that the built-in crews have done.
    pub work_done: f64,
    /// What they have cost.
    pub upkeep_cost: f64,
    /// The kilometres that they have driven.
    pub crew_km: f64,
    /// The ticks that they have spent driving, summed over the crews.
    pub ticks_driving: u64,
    /// The ticks that they have spent at work, likewise.
    pub ticks_working: u64,
}

/// What one day cost, and what its budget held back.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DayFigures {
    /// The support that was paid.
    pub support_spent: f64,
    /// That, and what households still lacked when the budget had run out.
    pub support_wanted: f64,
    /// What the built-in crews were paid: wages, driving and work.
    pub upkeep_spent: f64,
    /// That, what is still owed, and the price of the work that idle crews would have taken on but for
    /// the budget.
    pub upkeep_wanted: f64,
    /// The highest wear that a road had when it was mended. With the highest that one has at the
    /// day's end, it gives the day's peak.
    pub peak_mended_wear: f64,
}

/// The figures of the last two days. A day begins on each multiple of `TICKS_PER_DAY`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Ledger {
    /// The day of the next tick, so far.
    pub today: DayFigures,
    /// The whole day before that.
    pub yesterday: DayFigures,
}
