//! Households and their members: adding, changing, merging and removing them.

use burgh_household::pooled;

use super::seekers::leanings;
use super::state::{Citizen, Household, Money, People};
use crate::api::error::{Error, at_most, reason, require};
use crate::api::event::Event;
use crate::api::id::*;
use crate::api::settings::Rules;
use crate::api::words::{Age, Status};
use crate::api::{self, CitizenDef, HouseholdDef};
use crate::api::{features, limits};
use crate::game::state::Game;
use crate::store::{Journal, Row, State, slice_of};
use crate::streets::network::Network;

/// What a change to a household needs besides the people.
pub(crate) struct Registry<'a> {
    pub(crate) people: &'a mut People,
    pub(crate) game: &'a mut Game,
    pub(crate) rules: &'a Rules,
    pub(crate) network: &'a Network,
    pub(crate) journal: &'a mut Journal,
}

impl People {
    pub(crate) fn set_node(&mut self, row: Row<HouseholdId>, node: Option<Row<NodeId>>) {
        let Household { node: old, people, .. } = self.households[row];
        if old != node {
            self.households[row].node = node;
            self.homes.relocate(row, old, node);
            self.count_at(old, -i32::from(people));
            self.count_at(node, people.into());
        }
    }

    fn count_at(&mut self, node: Option<Row<NodeId>>, more: i32) {
        let Some(node) = node else { return };
        // Asking first spares a snapshot's page.
        if features::COVERAGE.is_built && !self.changed_nodes.contains(node.index()) {
            self.changed_nodes.insert(node.index());
        }
        if more != 0 {
            self.at_node[node] = self.at_node[node].wrapping_add_signed(more);
            self.moves += 1;
        }
    }

    pub(crate) fn add_household(
        &mut self,
        def: HouseholdDef,
        node: Option<Row<NodeId>>,
    ) -> Result<HouseholdId, Error> {
        let HouseholdDef { status, kind, moved_in, money, goods, node: _ } = def;
        let row = self.households.insert(Household {
            status,
            kind,
            moved_in,
            goods,
            ..Household::default()
        })?;
        self.household_chunks.set::<Money>(row, money);
        self.set_node(row, node);
        Ok(self.households.id(row))
    }

    pub(crate) fn household_view(
        &self,
        network: &Network,
        row: Row<HouseholdId>,
    ) -> api::Household {
        let household = &self.households[row];
        api::Household {
            status: household.status,
            kind: household.kind,
            moved_in: household.moved_in,
            money: self.money(row),
            goods: household.goods,
            members: household.members.into(),
            node: network.nodes.id_if_any(household.node),
            slice: slice_of(row).into(),
        }
    }

    #[inline]
    pub(crate) fn citizen_view(
        &self,
        seed: u64,
        rules: &Rules,
        row: Row<CitizenId>,
    ) -> api::Citizen {
        let citizen = &self.citizens[row];
        api::Citizen {
            household: self.households.id(citizen.home()),
            age: citizen.age,
            sex: citizen.sex,
            dead: citizen.dead,
            status: citizen.status,
            seeking: citizen.ticket.is_some(),
            wants: self.wants(leanings(seed, &rules.partner_search), row),
            slice: slice_of(row).into(),
        }
    }

    #[inline]
    pub(crate) fn write_money(
        &mut self,
        money: &[api::Money],
        new: impl Fn(i32, i32) -> i32,
    ) -> Result<(), Error> {
        self.needs = None;
        let (ids, new) = (self.households.all_ids(), |old, it: &api::Money| new(old, it.amount));
        self.household_chunks.write_each::<Money, _>(ids, money, |it| it.household, new)
    }

    pub(crate) fn add_money_by_index(&mut self, amounts: &[i32]) -> Result<(), Error> {
        at_most("amounts", amounts.len(), limits::THINGS)?;
        self.needs = None;
        let ids = self.households.all_ids();
        self.household_chunks.write_by_index::<Money, _>(
            ids,
            amounts,
            #[inline(always)]
            |old, more| old.saturating_add(more),
        );
        Ok(())
    }

    fn room_in(&self, household: Row<HouseholdId>, more: u16) -> Result<(), Error> {
        let members = self.households[household].members + more;
        at_most("members of one household", members.into(), limits::MEMBERS)
    }

    fn set_age_column(&mut self, row: Row<CitizenId>, age: Option<Age>) {
        if features::COLUMNS.is_built {
            self.ages.set(row.index(), age.map_or(0, |age| age as u8 + 1));
        }
    }
}

impl Registry<'_> {
    /// Removes a citizen whom no household lists any more, and returns the one who came after them.
    fn forget(&mut self, row: Row<CitizenId>) -> Option<Row<CitizenId>> {
        let people = &mut *self.people;
        self.journal.removed(people.citizens.id(row));
        people.remove_seeker(row);
        people.set_age_column(row, None);
        let next = people.citizens[row].next_member;
        people.erase(row);
        self.game.erase(row);
        next
    }

    pub(crate) fn remove_household(&mut self, row: Row<HouseholdId>) {
        let people = &mut *self.people;
        people.set_node(row, None);
        let (id, mut next) = (people.households.id(row), people.households[row].first_member);
        people.erase(row);
        people.needs = None;
        self.game.erase(row);
        while let Some(member) = next {
            next = self.forget(member);
        }
        self.journal.removed(id);
    }

    /// Works out all that follows from a household's make-up.
    pub(super) fn renew(&mut self, row: Row<HouseholdId>) {
        let people = &mut *self.people;
        let (mut members, mut living, mut grown) = (0, 0, 0);
        for member in people.members(row).map(|member| &people.citizens[member]) {
            members += 1;
            living += u16::from(member.is_living());
            grown += u32::from(member.counts() && member.is_grown());
        }
        let household = &mut people.households[row];
        let living = if household.status == Status::Live { living } else { 0 };
        let (node, more, mut next) = (
            household.node,
            i32::from(living) - i32::from(household.people),
            household.first_member,
        );
        (household.members, household.people) = (members, living);
        people.count_at(node, more);
        people.renew_floor(row, &self.rules.wealth_support);
        while let Some(member) = next {
            people.update_may_seek(member, grown, self.journal);
            let citizen = people.citizens[member];
            people.set_age_column(member, citizen.is_living().then_some(citizen.age));
            next = citizen.next_member;
        }
    }

    pub(crate) fn change_household(
        &mut self,
        id: impl Into<Id>,
        change: impl FnOnce(&mut Household),
    ) -> Result<(), Error> {
        let row = self.people.households.find(id)?;
        change(&mut self.people.households[row]);
        self.renew(row);
        Ok(())
    }

    pub(crate) fn change_citizen(
        &mut self,
        id: impl Into<Id>,
        change: impl FnOnce(&mut Citizen),
    ) -> Result<(), Error> {
        let row = self.people.citizens.find(id)?;
        change(&mut self.people.citizens[row]);
        self.renew(self.people.citizens[row].home());
        Ok(())
    }

    /// Appends a citizen, and any who follow them, to a household's members.
    fn append(&mut self, household: Row<HouseholdId>, first: Option<Row<CitizenId>>) {
        let people = &mut *self.people;
        match people.members(household).last() {
            Some(last) => people.citizens[last].next_member = first,
            None => people.households[household].first_member = first,
        }
        let mut next = first;
        while let Some(member) = next {
            people.citizens[member].household = Some(household);
            next = people.citizens[member].next_member;
        }
        self.renew(household);
    }

    fn move_out(&mut self, row: Row<CitizenId>) {
        let people = &mut *self.people;
        let household = people.citizens[row].home();
        let before = people.members(household).take_while(|&member| member != row).last();
        let after = people.citizens[row].next_member.take();
        match before {
            Some(before) => people.citizens[before].next_member = after,
            None => people.households[household].first_member = after,
        }
        self.renew(household);
    }

    pub(crate) fn add_citizen(
        &mut self,
        household: HouseholdId,
        CitizenDef { age, sex, dead, status }: CitizenDef,
    ) -> Result<CitizenId, Error> {
        let household = self.people.households.find(household)?;
        self.people.room_in(household, 1)?;
        let row = self.people.citizens.insert(Citizen {
            age,
            sex,
            dead,
            status,
            ..Citizen::default()
        })?;
        let id = self.people.citizens.id(row);
        self.append(household, Some(row));
        Ok(id)
    }

    pub(crate) fn move_citizen(
        &mut self,
        citizen: CitizenId,
        household: HouseholdId,
    ) -> Result<(), Error> {
        let (row, household) =
            (self.people.citizens.find(citizen)?, self.people.households.find(household)?);
        if self.people.citizens[row].home() != household {
            self.people.room_in(household, 1)?;
            self.move_out(row);
            self.append(household, Some(row));
        }
        Ok(())
    }

    pub(crate) fn remove_citizen(&mut self, row: Row<CitizenId>) {
        self.move_out(row);
        self.forget(row);
    }

    pub(crate) fn merge(
        &mut self,
        household: HouseholdId,
        former: HouseholdId,
    ) -> Result<(), Error> {
        let people = &mut *self.people;
        let (kept, gone) = (people.households.find(household)?, people.households.find(former)?);
        require(kept != gone, reason::SELF_MERGE)?;
        people.room_in(kept, people.households[gone].members)?;
        self.journal.post(|tick| Event::HouseholdsMerged { tick, household, former });

        if people.households[kept].node.is_none()
            && let Some(node) = people.households[gone].node
        {
            people.set_node(kept, Some(node));
            self.journal.post(|tick| Event::NodeChanged {
                tick,
                thing: household.into(),
                node: Some(self.network.nodes.id(node)),
            });
        }
        let (money, money_left) = pooled(people.money(kept), people.money(gone));
        let (goods, goods_left) =
            pooled(people.households[kept].goods, people.households[gone].goods);
        for (row, money, goods) in [(kept, money, goods), (gone, money_left, goods_left)] {
            people.household_chunks.set::<Money>(row, money);
            people.households[row].goods = goods;
        }

        self.game.columns.merge(kept, gone);
        let movers = people.households[gone].first_member.take();
        self.append(kept, movers);
        match (money_left, goods_left) {
            (0, 0) => self.remove_household(gone),
            _ => self.renew(gone),
        }
        Ok(())
    }
}
