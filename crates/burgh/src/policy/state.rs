//! The state of this folder, and the commands that switch policies.

use alloc::vec::Vec;

use super::catalog::{BUILT_IN_STATS, Catalog};
use super::definitions::{Modifier, Policy};
use super::districts::{Citywide, DEFAULT_DISTRICT, District, LocalPolicy};
use crate::api::error::Error;
use crate::api::id::*;
use crate::store::{Row, Scratch, Shared, State, Table, state};

state! {
    #[derive(Clone, Default)]
    pub(crate) struct Policies {
        nested catalog: Catalog,
        saved 220 districts: Table<DistrictId, District>,
        /// What the last refresh gave for the whole city.
        saved 221 in_force: Citywide,
        /// The options that it found on, in order.
        saved 222 options: Shared<Vec<Row<OptionId>>> as Modifiers,
        /// A source of modifiers has changed since. When none has, a refresh would give the same again.
        cache changed: bool,
        /// No policy's time runs out before this tick.
        cache next_expiry: u64,
        cache next_modifiers: Scratch<Vec<Modifier>>,
        cache next_options: Scratch<Vec<Row<OptionId>>>,
        /// The stats that the last refresh changed, in the city or in a district.
        cache changed_stats: Scratch<Vec<Row<StatId>>>,
    }
}

impl Policies {
    /// The kind of a definition or district that exists.
    pub(crate) fn nameable(&self, id: Id) -> Result<Kind, Error> {
        let table = id.kind().and_then(|kind| Some((kind, self.ids(kind)?)));
        let (kind, ids) =
            table.ok_or(Error::WrongKind { id, expected: "definition or district" })?;
        ids.find(id).map(|_| kind)
    }

    pub(crate) fn define_built_ins(&mut self) {
        self.catalog.define_built_ins();
        for name in BUILT_IN_STATS {
            self.define_stat(name).unwrap_or_else(|_| panic!("a built-in stat is refused"));
        }
        self.districts.insert_with_room(District::default());
    }

    /// A stat's modifier for a thing in `district`; with none, it is under the default one.
    #[inline]
    pub(crate) fn modifier(
        &self,
        district: Option<Row<DistrictId>>,
        stat: Row<StatId>,
    ) -> Modifier {
        let own = self.districts[district.unwrap_or(DEFAULT_DISTRICT)].own_modifier(stat);
        own.unwrap_or_else(|| self.in_force[stat])
    }

    /// The modifier of a trade's wear and decay.
    #[inline]
    pub(crate) fn trade_modifier(
        &self,
        district: Option<Row<DistrictId>>,
        trade: Row<TradeId>,
    ) -> Modifier {
        self.catalog.trades[trade].stat.map_or(Modifier::NONE, |stat| self.modifier(district, stat))
    }

    pub(crate) fn define_stat(&mut self, name: &str) -> Result<StatId, Error> {
        self.catalog.check_name(Kind::Stat, name)?;
        let row = self.catalog.stats.insert(())?;
        let id = self.catalog.stats.id(row);
        self.catalog.put_name(id.into(), Some(name));
        Ok(id)
    }

    pub(crate) fn define_option(&mut self, name: &str) -> Result<OptionId, Error> {
        self.catalog.check_name(Kind::Option, name)?;
        let row = self.catalog.options.insert(())?;
        let id = self.catalog.options.id(row);
        self.catalog.put_name(id.into(), Some(name));
        Ok(id)
    }

    /// Switches a policy for the whole city, for good or `until` a tick.
    pub(crate) fn switch(&mut self, row: Row<PolicyId>, active: bool, until: Option<u64>) {
        let policy = &mut self.catalog.policies[row];
        (policy.active, policy.until) = (active, until);
        self.expect_expiry(until);
    }

    pub(crate) fn switch_in(
        &mut self,
        district: Row<DistrictId>,
        policy: Row<PolicyId>,
        on: Option<LocalPolicy>,
    ) {
        self.districts[district].switch(policy, on);
        self.expect_expiry(on.and_then(|on| on.until));
    }

    fn expect_expiry(&mut self, until: Option<u64>) {
        self.next_expiry = self.next_expiry.min(until.unwrap_or(u64::MAX));
        self.changed = true;
    }

    /// Changes what a policy does, here and in each district where it is on.
    pub(crate) fn change_policy(&mut self, row: Row<PolicyId>, change: impl FnOnce(&mut Policy)) {
        change(&mut self.catalog.policies[row]);
        let has_slider = self.catalog.policies[row].slider.is_some();
        for district in self.districts.select(|district| district.local(row).is_ok()) {
            let district = &mut self.districts[district];
            if let (Ok(place), false) = (district.local(row), has_slider) {
                district.policies[place].slider = None;
            }
            district.is_current = false;
        }
        self.changed = true;
    }

    /// Has the next refresh work out every district anew.
    pub(crate) fn mark_districts_stale(&mut self) {
        for row in self.districts.select(|district| district.is_current) {
            self.districts[row].is_current = false;
        }
        self.changed = true;
    }
}
