//! What came of a run's expectations.

use burgh_scenario::Verdict;

use crate::input::Town;
use crate::{output, text};

/// Whether all was as hoped; if not, the exit status is 1.
pub(crate) type Passed = anyhow::Result<bool>;

/// From best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// There are no expectations.
    None,
    Met,
    NotChecked,
    Missed,
}

impl Standing {
    pub(crate) fn of(verdict: &Verdict) -> Self {
        match (verdict.is_missed(), verdict.is_met()) {
            (true, _) => Self::Missed,
            (_, true) => Self::Met,
            _ => Self::NotChecked,
        }
    }

    /// That of the run's worst expectation.
    pub(crate) fn of_all(town: &Town) -> Self {
        town.script.verdicts().iter().map(Self::of).max().unwrap_or(Self::None)
    }

    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Met => "met",
            Self::NotChecked => "not checked",
            Self::Missed => "missed",
        }
    }
}

/// Whether a miss is a failure, where a command often shows one on purpose.
#[derive(clap::Args)]
pub(crate) struct Strictness {
    /// Exit with 1 if any run misses an expectation
    #[arg(long)]
    fail_on_miss: bool,
}

impl Strictness {
    pub(crate) fn passes(&self, mut runs: impl Iterator<Item = Standing>) -> bool {
        !(self.fail_on_miss && runs.any(|standing| standing == Standing::Missed))
    }
}

/// Says on stderr what came of each expectation.
pub(crate) fn tell(town: &Town) {
    for verdict in town.script.verdicts() {
        let outcome = format!("expectation {}", Standing::of(verdict).words());
        let outcome = if verdict.is_missed() { text::alarming(&outcome) } else { outcome };
        let [label, verdict] = [&town.label, &verdict.to_string()].map(|it| text::printable(it));
        output::tell(&format!("{label}: {outcome}: {verdict}\n"));
    }
}
