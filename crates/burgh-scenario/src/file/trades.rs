//! The keys of trades, and of the calls that they answer.

use burgh::limits;

use super::table::{NUMBER, tables};

const DEADLINE_MINUTES: i64 = limits::DEADLINE_MINUTES as i64;

tables! {
    /// A number that is left out is that of `[crews]`.
    struct Trade {
        /// The stat that scales the wear and decay of what belongs to it.
        stat: Option<String>,
        /// The percentage of full wear, or of a pool, that its things lose without asking for work. Default: that of `[roads]` or `[parks]`.
        #[schemars(range(max = 100))]
        threshold: Option<u32>,
        /// Whether its work goes at once to the crew that can be there soonest, whatever the budget. Default false.
        urgent: Option<bool>,
        /// The kilometres that a crew drives in a day on new roads: 1,200 is 50 km/h.
        #[schemars(range(min = 0.01, max = 1_000_000))]
        speed: Option<f64>,
        /// The work that a crew does in a day.
        #[schemars(range(min = 0.01, max = 1_000_000))]
        repair_rate: Option<f64>,
        /// The work that a crew can do before it must refill.
        #[schemars(range(min = 0.01, max = 1_000_000))]
        load: Option<f64>,
        /// The ticks that a refill takes.
        #[schemars(range(max = 10_000_000))]
        refill_ticks: Option<u32>,
        /// The cost of keeping one crew for a day.
        #[schemars(range(min = 0, max = 1_000_000))]
        cost_per_day: Option<f64>,
        /// The cost of driving a kilometre.
        #[schemars(range(min = 0, max = 1_000_000))]
        cost_per_km: Option<f64>,
        /// The cost of one unit of work.
        #[schemars(range(min = 0, max = 1_000_000))]
        cost_per_work: Option<f64>,
        /// The most that it may spend in a day, apart from `budget.upkeep`. Left out, it shares that.
        #[schemars(range(min = 0, max = 1e12))]
        budget: Option<f64>,
    }

    struct CallType {
        /// The name of the trade that answers it.
        trade: String,
        /// The work in one call. A crew does its trade's `repair_rate` in a day.
        #[schemars(range(min = 0, max = 1_000_000))]
        work: f64,
        /// When crews are short, the highest goes first. Default 50.
        #[schemars(range(max = 100))]
        priority: Option<u32>,
        /// The minutes from its opening within which a crew must arrive, or the call is missed.
        #[schemars(range(min = 0, max = DEADLINE_MINUTES))]
        deadline_minutes: Option<f64>,
        /// The calls a day for each 1,000 people, which come by chance where they live. Default 0.
        #[schemars(range(min = 0, max = NUMBER))]
        rate: Option<f64>,
        /// A stat, which at each node is applied to that rate. Any name.
        stat: Option<String>,
    }
}
