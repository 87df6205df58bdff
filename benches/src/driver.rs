//! The host's day, and the stopwatch.

use burgh_frame::{Schedule, TICKS_PER_DAY};
use serde_json::{Value, json};

/// Days in which the city settles, and days that are then averaged. The worst tick is of all.
pub const DAYS: (u64, u64) = (6, 3);

pub(crate) const FIVE_SYSTEMS: [Schedule; 5] = [
    Schedule::MODIFIERS,
    Schedule::WEALTH_SUPPORT,
    Schedule::PARKS,
    Schedule::ROAD_WEAR,
    Schedule::PARTNER_SEARCH,
];

/// One implementation of the rules, with its host's side.
pub trait Engine {
    /// The systems that it runs.
    fn schedules(&self) -> Vec<Schedule> {
        FIVE_SYSTEMS.into()
    }
    /// Runs up to and including `tick`, the next on which a system fires.
    fn fire(&mut self, tick: u64);
    /// Changes every household's money, by its handle.
    fn pay(&mut self);
    /// Changes every building's efficiency.
    fn set_efficiencies(&mut self, round: u64);
    /// Repairs and closes every open request, and takes every seeker.
    fn serve(&mut self);
    /// Removes or builds a road, where there is a network.
    fn edit_streets(&mut self, _round: u64) {}
    /// What all engines must agree on.
    fn results(&mut self) -> Results;
    /// The bytes of its host's own lists, which do not count as the engine's.
    fn host_bytes(&self) -> usize;
}

/// The state at the end, and the history that led to it.
#[derive(Clone, Debug, Default)]
pub struct Results {
    pub(crate) money: Vec<i32>,
    pub(crate) wear: Vec<i32>,
    pub(crate) maintenance: Vec<u16>,
    /// The requests that were served, and the sum of their priorities.
    pub(crate) requests: (u64, i64),
    /// The seekers that were taken, and the sum of their keys.
    pub(crate) seekers: (u64, u64),
    pub(crate) support_paid: u64,
    /// Each stat's pair, then each park's magnitude. The peers compute these in `f32`.
    pub(crate) reals: Vec<f64>,
}

impl Results {
    pub(crate) fn count_request(&mut self, priority: i32) {
        self.requests = (self.requests.0 + 1, self.requests.1 + i64::from(priority));
    }

    pub(crate) fn count_seeker(&mut self, key: u32) {
        self.seekers = (self.seekers.0 + 1, self.seekers.1 + u64::from(key));
    }

    /// Panics unless the two are the same: exactly, but for the reals, which may differ by 0.1%.
    pub fn assert_same(&self, other: &Self, who: &str) {
        assert!(self.money == other.money, "{who} differs in money");
        assert!(self.wear == other.wear, "{who} differs in wear");
        assert!(self.maintenance == other.maintenance, "{who} differs in maintenance");
        let history = |it: &Self| (it.requests, it.seekers, it.support_paid, it.reals.len());
        assert_eq!(history(self), history(other), "{who} differs in requests, seekers or support");
        for (left, right) in self.reals.iter().zip(&other.reals) {
            assert!(
                (left - right).abs() <= 1e-3 * left.abs().max(0.01),
                "{who} has {right} for {left}"
            );
        }
    }
}

/// Seconds, for each timed tick and each of the host's turns.
#[derive(Clone, Default)]
pub struct Times {
    ticks: Vec<(u64, f64)>,
    writes: Vec<f64>,
    service: Vec<f64>,
    edits: Vec<f64>,
    /// The longest tick of each run, interruptions by the operating system included.
    longest: Vec<f64>,
}

/// Plays all [`DAYS`] on an engine. `now` gives seconds.
pub fn play(engine: &mut impl Engine, now: impl Fn() -> f64) -> Times {
    let schedules = engine.schedules();
    let mut times = Times::default();
    let time = |work: &mut dyn FnMut()| {
        let start = now();
        work();
        now() - start
    };
    for tick in (0..(DAYS.0 + DAYS.1) * TICKS_PER_DAY)
        .filter(|&tick| schedules.iter().any(|it| it.fires(tick)))
    {
        if tick == DAYS.0 * TICKS_PER_DAY {
            times.writes.clear();
            times.service.clear();
        }
        let round = |per_day: u64| {
            tick.is_multiple_of(TICKS_PER_DAY / per_day).then_some(tick / (TICKS_PER_DAY / per_day))
        };
        times.writes.extend(round(32).map(|_| time(&mut || engine.pay())));
        times.writes.extend(round(16).map(|round| time(&mut || engine.set_efficiencies(round))));
        times.service.extend(round(4).map(|_| time(&mut || engine.serve())));
        times.edits.extend(round(16).map(|round| time(&mut || engine.edit_streets(round))));
        times.ticks.push((tick, time(&mut || engine.fire(tick))));
    }
    times.longest.push(times.ticks.iter().map(|tick| tick.1).fold(0.0, f64::max));
    times
}

impl Times {
    /// Keeps the lesser time of each tick. Runs are identical, so what differs is noise.
    #[must_use]
    pub fn least(mut self, other: Self) -> Self {
        self.ticks.iter_mut().zip(other.ticks).for_each(|(own, other)| own.1 = own.1.min(other.1));
        for (own, other) in [
            (&mut self.writes, other.writes),
            (&mut self.service, other.service),
            (&mut self.edits, other.edits),
        ] {
            own.iter_mut().zip(other).for_each(|(own, other)| *own = own.min(other));
        }
        self.longest.extend(other.longest);
        self
    }

    /// The figures: milliseconds a day, and microseconds for single ticks.
    pub fn to_json(&self) -> Value {
        let per_day =
            |times: &mut dyn Iterator<Item = f64>| times.sum::<f64>() * 1e3 / DAYS.1 as f64;
        let worst = |times: &mut dyn Iterator<Item = f64>| times.fold(0.0, f64::max) * 1e6;
        let figures = |ticks: Vec<(u64, f64)>| {
            let settled =
                || ticks.iter().filter(|it| it.0 >= DAYS.0 * TICKS_PER_DAY).map(|it| it.1);
            json!({
                "day_ms": per_day(&mut settled()),
                "worst_tick_us": worst(&mut ticks.iter().map(|it| it.1)),
                "worst_settled_tick_us": worst(&mut settled()),
            })
        };
        let systems = burgh::systems().filter_map(|(name, schedule)| {
            let own: Vec<_> =
                self.ticks.iter().copied().filter(|it| schedule.fires(it.0)).collect();
            (!own.is_empty()).then(|| (name, figures(own)))
        });
        let mut longest = self.longest.clone();
        longest.sort_by(f64::total_cmp);
        let mut all = figures(self.ticks.clone());
        all["worst_tick_with_noise_us"] = json!(longest[longest.len() / 2] * 1e6);
        all["writes_ms"] = json!(per_day(&mut self.writes.iter().copied()));
        all["service_ms"] = json!(per_day(&mut self.service.iter().copied()));
        let parts =
            ["day_ms", "writes_ms", "service_ms"].map(|part| all[part].as_f64().unwrap_or(0.0));
        all["whole_day_ms"] = json!(parts.iter().sum::<f64>());
        all["worst_edit_us"] = json!(worst(&mut self.edits.iter().copied()));
        all["systems"] = systems.collect();
        all
    }
}
