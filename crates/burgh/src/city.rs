//! The city: one field for each folder's state, and the bundles in which those are lent out.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use crate::api::features;
use crate::api::id::Kind;
use crate::api::settings::Rules;
use crate::assets::Assets;
use crate::assets::interface::Around;
use crate::coverage::spread::Spread;
use crate::game::state::Game;
use crate::people::households::Registry;
use crate::people::state::People;
use crate::policy::state::Policies;
use crate::policy::zoning::Zoning;
use crate::store::{Ids, Journal, Log, RowSet, Scratch, State, state};
use crate::streets::islands::Islands;
use crate::streets::network::Network;
use crate::streets::repair::Repair;
use crate::streets::search::Search;
use crate::upkeep::state::{Upkeep, Works};

state! {
    /// A city: give it [commands](#commands), [`step`](Self::step) it, and read its
    /// [events](Self::take_events) and [queries](#queries).
    ///
    /// A clone goes on exactly as the original would. For rollback, a [`snapshot`](Self::snapshot) is
    /// far cheaper.
    #[derive(Clone)]
    pub struct City {
        saved 101 seed: u64,
        nested journal: Journal,
        saved 102 rules: Rules,
        nested policies: Policies,
        nested zoning: Zoning,
        nested network: Network,
        nested islands: Islands,
        nested people: People,
        nested assets: Assets,
        nested upkeep: Upkeep,
        nested coverage: Spread,
        nested game: Game,
        cache recording: Option<Recording>,
        /// The command that is being tried, while a replay is recorded.
        cache draft: Scratch<Vec<u8>>,
        cache search: Scratch<Search>,
        cache repair: Scratch<Repair>,
        /// From a preview until the next command or tick.
        cache caught_up: Scratch<Option<Box<CaughtUp>>>,
        cache indices: Scratch<Vec<u32>>,
        /// For the copies that the game's sliced systems work on.
        cache spare_pages: Scratch<Vec<Vec<i64>>>,
    }
}

impl State for Rules {}

/// The coverage that a city would have after catching up, from which each of its previews starts.
#[derive(Clone)]
pub(crate) struct CaughtUp {
    pub(crate) coverage: Spread,
    /// The nodes of whose people it has not been told yet.
    pub(crate) changed_nodes: RowSet,
}

/// A replay that is under way. Clones and snapshots share all of it.
#[derive(Clone)]
pub(crate) struct Recording {
    pub(crate) start: Arc<[u8]>,
    pub(crate) interval: u64,
    /// Each in its wire form, with its tick.
    pub(crate) commands: Log<(u64, Vec<u8>)>,
    pub(crate) command_count: u64,
    pub(crate) checkpoints: Log<Checkpoint>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Checkpoint {
    pub(crate) tick: u64,
    /// How many commands had been given by then.
    pub(crate) commands: u64,
    /// In the order of `Part::ALL`.
    pub(crate) hashes: Vec<u64>,
}

impl City {
    /// An empty city at tick 0, with the default [`Settings`](crate::Settings). The seed decides all its chances.
    pub fn new(seed: u64) -> Self {
        Self::with(seed, Rules::default(), || {
            let mut policies = Policies::default();
            policies.define_built_ins();
            policies
        })
    }

    /// A city without even the built-in definitions, for a save to fill.
    pub(crate) fn bare(seed: u64) -> Self {
        Self::with(seed, Rules::default(), Policies::default)
    }

    /// All is made where it stays, since a microcontroller's stack has no room for a copy. The `rules` are
    /// made beforehand, so that their stack does not come on top of this.
    fn with(seed: u64, rules: Rules, policies: fn() -> Policies) -> Self {
        Self {
            seed,
            rules,
            journal: Default::default(),
            policies: policies(),
            zoning: Default::default(),
            network: Default::default(),
            islands: Default::default(),
            people: Default::default(),
            assets: Default::default(),
            upkeep: Default::default(),
            coverage: Default::default(),
            game: Default::default(),
            recording: None,
            draft: Default::default(),
            search: Default::default(),
            repair: Default::default(),
            caught_up: Default::default(),
            indices: Default::default(),
            spare_pages: Default::default(),
        }
    }

    #[inline]
    pub(crate) fn around(&self) -> Around<'_> {
        Around {
            tick: self.journal.tick,
            rules: &self.rules,
            policies: &self.policies,
            network: &self.network,
        }
    }

    #[inline]
    pub(crate) fn assets_mut(&mut self) -> (&mut Assets, Around<'_>) {
        let Self { rules, policies, network, journal, assets, .. } = self;
        (assets, Around { tick: journal.tick, rules, policies, network })
    }

    #[inline]
    pub(crate) fn works(&mut self) -> Works<'_> {
        let Self {
            upkeep,
            assets,
            islands,
            game,
            journal,
            search,
            repair,
            rules,
            policies,
            network,
            ..
        } = self;
        Works { upkeep, assets, islands, game, journal, search, repair, rules, policies, network }
    }

    #[inline]
    pub(crate) fn registry(&mut self) -> Registry<'_> {
        let Self { people, game, rules, network, journal, .. } = self;
        Registry { people, game, rules, network, journal }
    }

    pub(crate) fn table(&self, kind: Kind) -> &Ids {
        State::ids(self, kind).expect("every kind has a table")
    }

    /// For whatever may change the city.
    #[inline]
    pub(crate) fn forget_preview(&mut self) {
        if features::COVERAGE.is_built && self.caught_up.is_some() {
            *self.caught_up = None;
        }
    }

    /// A copy that shares every page with this city, until one of the two writes to it.
    pub(crate) fn branch(&mut self) -> Box<Self> {
        self.share();
        Box::new(self.clone())
    }

    /// Becomes another city, and keeps its own buffers.
    pub(crate) fn turn_into(&mut self, mut other: Box<Self>) {
        core::mem::swap(self, &mut other);
        core::mem::swap(&mut self.search, &mut other.search);
        core::mem::swap(&mut self.repair, &mut other.repair);
        core::mem::swap(&mut self.indices, &mut other.indices);
        core::mem::swap(&mut self.spare_pages, &mut other.spare_pages);
    }

    /// Makes a change of several steps, and undoes it if one of them fails.
    pub(crate) fn atomically<R, E>(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<R, E>,
    ) -> Result<R, E> {
        let before = self.branch();
        change(self).inspect_err(|_| self.turn_into(before))
    }
}

impl fmt::Debug for City {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("City")
            .field("seed", &self.seed)
            .field("tick", &self.journal.tick)
            .finish_non_exhaustive()
    }
}
