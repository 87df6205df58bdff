//! The state of this folder.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::num::NonZeroU32;

use burgh_household::{self as formula, Profile};

use crate::api::id::*;
use crate::api::words::{Age, HouseholdKind, Sex, Status};
use crate::store::*;

record! {
    #[derive(Copy)]
    struct Household {
        saved 1 status: Status,
        saved 2 kind: HouseholdKind,
        saved 3 moved_in: bool,
        saved 4 goods: i32,
        saved 5 node: Option<Row<NodeId>>,
        /// The others follow through `Citizen::next_member`.
        saved 6 first_member: Option<Row<CitizenId>>,
        cache members: u16,
        /// What it adds to the people at its node. That is its living members, if it is live.
        cache people: u16,
    }
}

impl Value for formula::Floor {}

chunked! {
    struct HouseholdChunks of HouseholdId {
        saved 402 money: Money(i32) = 0,
        /// The least money that support leaves each with.
        cache floor: Floor(formula::Floor) = formula::Floor::NONE,
    }
}

record! {
    #[derive(Copy)]
    struct Citizen {
        saved 1 age: Age,
        saved 2 sex: Sex,
        saved 3 dead: bool,
        saved 4 status: Status,
        /// While they seek: one more than the number of the firing that added them to the list.
        saved 5 ticket: Option<NonZeroU32>,
        saved 6 next_member: Option<Row<CitizenId>>,
        /// The household that lists them. It is none only halfway through a load.
        cache household: Option<Row<HouseholdId>>,
    }
}

chunked! {
    struct CitizenChunks of CitizenId {
        /// Whether each may start to look for a partner.
        cache may_seek: MaySeek(bool) = false,
    }
}

impl Citizen {
    #[inline]
    pub(crate) fn home(&self) -> Row<HouseholdId> {
        self.household.unwrap_or_default()
    }

    /// Whether they count as a member.
    pub(crate) fn counts(&self) -> bool {
        self.status != Status::Preview
    }

    pub(crate) fn is_living(&self) -> bool {
        self.status == Status::Live && !self.dead
    }

    pub(crate) fn is_grown(&self) -> bool {
        match self.age {
            Age::Child | Age::Teen => false,
            Age::Adult | Age::Elderly => true,
        }
    }
}

/// An entry in a queue of seekers. The lower has waited longer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Waiting {
    pub(super) ticket: NonZeroU32,
    pub(super) citizen: Row<CitizenId>,
}

record! {
    #[derive(Copy)]
    struct PeopleTotals {
        saved 1 support_paid: u64,
        saved 2 seekers_added: u64,
        saved 3 seekers_added_last: u32,
        saved 4 couples: u64,
    }
}

record! {
    #[derive(Copy)]
    struct SupportDay {
        saved 1 paid: u64,
        /// What households still lacked at the last firing, for want of budget.
        saved 2 unmet: u64,
    }
}

state! {
    #[derive(Clone, Default)]
    pub(crate) struct People {
        saved 401 households: Table<HouseholdId, Household>,
        nested household_chunks: Chunks<HouseholdChunks>,
        saved 403 citizens: Table<CitizenId, Citizen>,
        nested citizen_chunks: Chunks<CitizenChunks>,
        saved 404 totals: PeopleTotals,
        saved 405 support_days: Daily<SupportDay>,

        /// The citizens with tickets, as `seekers.rs` tells.
        cache queues: Shared<[VecDeque<Waiting>; Profile::ALL.len()]>,
        /// The entries in those that still count.
        cache seekers: u32,
        cache homes: Members<NodeId, HouseholdId>,
        /// What [`ColumnId::AGE`] reads.
        cache ages: Sliced<u8>,
        /// The people who live at each node.
        cache at_node: Column<NodeId, u32>,
        /// It moves on whenever `at_node` changes.
        cache moves: u64,
        /// The nodes at which a household has come, gone or changed, until the wiring takes them.
        cache changed_nodes: RowSet,
        /// One bit for each slice whose floors are from before a change of the settings.
        cache stale_floors: u16,
        /// What all households lack, unless money or floors were written since it was summed.
        cache needs: Option<u64>,
        /// Those whom a firing of the partner search has found.
        cache found: Scratch<Vec<Row<CitizenId>>>,
    }
}

impl People {
    /// In the order in which they joined it.
    #[inline]
    pub(crate) fn members(
        &self,
        household: Row<HouseholdId>,
    ) -> impl Iterator<Item = Row<CitizenId>> {
        let first = self.households[household].first_member;
        core::iter::successors(first, |&member| self.citizens[member].next_member)
    }

    /// The adult and elderly members, the dead included.
    pub(crate) fn grown_members(&self, household: Row<HouseholdId>) -> u32 {
        let members = self.members(household).map(|member| &self.citizens[member]);
        members.filter(|member| member.counts() && member.is_grown()).count() as u32
    }

    /// The live households at a node, in no order that may show.
    #[inline]
    pub(crate) fn live_at(&self, node: Row<NodeId>) -> impl Iterator<Item = Row<HouseholdId>> {
        self.homes.unordered(node).filter(|&row| self.households[row].status == Status::Live)
    }

    pub(crate) fn money(&self, household: Row<HouseholdId>) -> i32 {
        self.household_chunks.get::<Money>(household)
    }
}
