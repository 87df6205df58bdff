use alloc::vec::Vec;

use crate::systems::{households, seekers};
use crate::*;

/// # Queries
///
/// Lists come in the order of their ids, unless they say otherwise.
impl City {
    /// The ticks run so far, which is also the number of the next one.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The seed that the city began with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The settings.
    pub fn settings(&self) -> Settings {
        self.rules.settings()
    }

    /// The kinds of event that are being kept.
    pub fn subscriptions(&self) -> impl Iterator<Item = EventKind> {
        EventKind::ALL.iter().copied().filter(|&kind| self.inbox.wants(kind))
    }

    /// Counts since the city began.
    pub fn totals(&self) -> Totals {
        let counters = &self.counters;
        Totals {
            requests_opened: counters.requests_opened,
            requests_closed: counters.requests_closed,
            ticks_waited: counters.ticks_waited,
            support_paid: counters.support_paid,
            seekers_added: counters.seekers_added,
            seekers_added_last: counters.seekers_added_last,
            seekers: self.seekers.len,
            couples: counters.couples,
            work_done: counters.work_done.show(),
            upkeep_cost: counters.upkeep_cost.show(),
        }
    }

    /// Whether an id names something in this city.
    pub fn contains(&self, thing: impl Into<Id>) -> bool {
        let id = thing.into();
        id.kind().is_some_and(|kind| self.table(kind).contains(id))
    }

    /// How many things of a kind there are, previews and ruins included.
    pub fn count(&self, kind: Kind) -> u32 {
        self.table(kind).count()
    }

    /// All stats.
    pub fn stats(&self) -> impl Iterator<Item = StatId> {
        self.catalog.stats.ids()
    }

    /// All options, on or off.
    pub fn options(&self) -> impl Iterator<Item = OptionId> {
        self.catalog.options.ids()
    }

    /// The options that the last refresh found on in the whole city.
    pub fn active_options(&self) -> impl Iterator<Item = OptionId> {
        self.modifiers.options.iter().map(|&option| self.catalog.options.id(option))
    }

    /// All policies.
    pub fn policies(&self) -> impl Iterator<Item = PolicyId> {
        self.catalog.policies.ids()
    }

    /// All types of building.
    pub fn building_types(&self) -> impl Iterator<Item = BuildingTypeId> {
        self.catalog.building_types.ids()
    }

    /// All types of upgrade.
    pub fn upgrade_types(&self) -> impl Iterator<Item = UpgradeTypeId> {
        self.catalog.upgrade_types.ids()
    }

    /// All types of park.
    pub fn park_types(&self) -> impl Iterator<Item = ParkTypeId> {
        self.catalog.park_types.ids()
    }

    /// All types of lane.
    pub fn lane_types(&self) -> impl Iterator<Item = LaneTypeId> {
        self.catalog.lane_types.ids()
    }

    /// All districts.
    pub fn districts(&self) -> impl Iterator<Item = DistrictId> {
        self.districts.ids()
    }

    /// All nodes.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.nodes.ids()
    }

    /// All buildings.
    pub fn buildings(&self) -> impl Iterator<Item = BuildingId> {
        self.buildings.ids()
    }

    /// All upgrades.
    pub fn upgrades(&self) -> impl Iterator<Item = UpgradeId> {
        self.upgrades.ids()
    }

    /// All parks.
    pub fn parks(&self) -> impl Iterator<Item = ParkId> {
        self.parks.ids()
    }

    /// All roads.
    pub fn roads(&self) -> impl Iterator<Item = RoadId> {
        self.roads.ids()
    }

    /// All households.
    pub fn households(&self) -> impl Iterator<Item = HouseholdId> {
        self.households.ids()
    }

    /// All citizens.
    pub fn citizens(&self) -> impl Iterator<Item = CitizenId> {
        self.citizens.ids()
    }

    /// A household's members, in the order in which they joined it.
    pub fn members(
        &self,
        household: HouseholdId,
    ) -> Result<impl Iterator<Item = CitizenId>, Error> {
        let members = households::members(self, self.households.find(household)?);
        Ok(members.map(|member| self.citizens.id(member)))
    }

    /// All depots.
    pub fn depots(&self) -> impl Iterator<Item = DepotId> {
        self.depots.ids()
    }

    /// All crews, the spare ones included.
    pub fn crews(&self) -> impl Iterator<Item = CrewId> {
        self.crews.ids()
    }

    /// The seekers, longest-waiting first.
    pub fn seekers(&self) -> impl Iterator<Item = Seeker> {
        seekers::list(self)
    }

    /// All open requests.
    pub fn requests(&self) -> impl Iterator<Item = RequestId> {
        self.requests.ids()
    }

    /// All open requests, by the priority at their opening: highest first, and ties by id.
    pub fn requests_by_priority(&self) -> Vec<RequestId> {
        let key = |priority: i32| u64::from(i32::MAX.abs_diff(priority)) << 32;
        let keys =
            self.requests.iter().map(|(index, request)| key(request.priority) | u64::from(index));
        let mut keys: Vec<u64> = keys.collect();
        keys.sort_unstable();
        keys.into_iter().map(|key| self.requests.id(key as u32)).collect()
    }

    /// The open requests in one of the groups 0 to 31.
    pub fn requests_in_group(&self, group: u32) -> Result<impl Iterator<Item = RequestId>, Error> {
        let group = crate::number::count("group", group, burgh_maintenance::GROUPS - 1)? as u8;
        let requests = self.requests.iter().filter(move |(_, request)| request.group == group);
        Ok(requests.map(|(index, _)| self.requests.id(index)))
    }

    fn table(&self, kind: Kind) -> &dyn Table {
        match kind {
            Kind::Stat => &self.catalog.stats,
            Kind::Option => &self.catalog.options,
            Kind::Policy => &self.catalog.policies,
            Kind::BuildingType => &self.catalog.building_types,
            Kind::UpgradeType => &self.catalog.upgrade_types,
            Kind::ParkType => &self.catalog.park_types,
            Kind::LaneType => &self.catalog.lane_types,
            Kind::District => &self.districts,
            Kind::Node => &self.nodes,
            Kind::Building => &self.buildings,
            Kind::Upgrade => &self.upgrades,
            Kind::Park => &self.parks,
            Kind::Road => &self.roads,
            Kind::Household => &self.households,
            Kind::Citizen => &self.citizens,
            Kind::Request => &self.requests,
            Kind::Depot => &self.depots,
            Kind::Crew => &self.crews,
        }
    }
}

trait Table {
    fn contains(&self, id: Id) -> bool;
    fn count(&self) -> u32;
}

impl<K: crate::store::Key, T> Table for crate::store::Slots<K, T> {
    fn contains(&self, id: Id) -> bool {
        self.find(id).is_ok()
    }

    fn count(&self) -> u32 {
        self.len()
    }
}
