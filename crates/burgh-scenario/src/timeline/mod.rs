//! Changes on given days. Names are looked up when an entry's moment comes, since an earlier one may
//! have built or defined what it names.

mod actions;
mod words;

use std::sync::Arc;

use burgh::{Id, Kind, TICKS_PER_DAY};

pub(crate) use self::actions::{Action, CHANGES};
use crate::content::ContentReport;
use crate::file::{Additions, Change};
use crate::source::Path;

/// One entry of a timeline.
#[derive(Clone, Debug)]
pub struct TimelineEntry {
    pub(crate) change: Arc<Change>,
    /// Its place in the file's list.
    place: usize,
    pub(crate) is_performed: bool,
}

impl TimelineEntry {
    /// The tick at whose start it is taken.
    pub fn tick(&self) -> u64 {
        (self.change.day * TICKS_PER_DAY as f64) as u64
    }

    /// The kind and the name of the policy or thing that it changes, if it names one.
    pub fn subject(&self) -> Option<(Kind, &str)> {
        self.change.subjects().next()
    }

    /// Whether it came through [`Script::perform`](crate::Script::perform), and not from the scenario's text.
    pub fn is_performed(&self) -> bool {
        self.is_performed
    }

    pub(crate) fn path(&self) -> Path {
        Path::new("timeline").at(self.place)
    }
}

/// A file's entries, in the order in which they are taken.
pub(crate) fn sorted(changes: &[Change], is_performed: bool) -> Vec<TimelineEntry> {
    let entry = |(place, change): (_, &Change)| TimelineEntry {
        change: change.clone().into(),
        place,
        is_performed,
    };
    let mut entries: Vec<_> = changes.iter().enumerate().map(entry).collect();
    entries.sort_by_key(TimelineEntry::tick);
    entries
}

impl Additions {
    /// The kinds of thing that it builds.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = Kind> {
        let kinds = [
            (Kind::Node, self.node.is_some()),
            (Kind::Road, self.road.is_some()),
            (Kind::Park, self.park.is_some()),
            (Kind::Building, self.building.is_some()),
            (Kind::Depot, self.depot.is_some()),
        ];
        kinds.into_iter().filter_map(|(kind, is_built)| is_built.then_some(kind))
    }
}

/// What [`Script::perform`](crate::Script::perform) did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Performed {
    /// The entries, as `perform` takes them.
    pub entries: Vec<String>,
    /// The things that they built, and the calls that they opened.
    pub added: Vec<Id>,
    /// What the last `content` among them did.
    pub report: ContentReport,
}
