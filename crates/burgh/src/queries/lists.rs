//! The city's own values, and lists of what is in it.

use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::api::error::Error;
use crate::api::event::EventKind;
use crate::api::id::*;
use crate::api::number;
use crate::api::settings::Settings;
use crate::api::{RequestOrder, RequestQuery, Seeker};
use crate::city::City;
use crate::policy::districts::DEFAULT_DISTRICT;
use crate::store::{Row, sort};

/// # Queries
///
/// Lists come in the order of their ids, unless they say otherwise.
impl City {
    /// The ticks run so far, which is also the number of the next one.
    pub fn tick(&self) -> u64 {
        self.journal.tick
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
        EventKind::ALL.iter().copied().filter(|&kind| self.journal.wants(kind))
    }

    /// Whether an id names something in this city.
    pub fn contains(&self, thing: impl Into<Id>) -> bool {
        let id = thing.into();
        id.kind().is_some_and(|kind| self.table(kind).at(id.index()) == Some(id))
    }

    /// How many things of a kind there are, previews and ruins included.
    pub fn count(&self, kind: Kind) -> u32 {
        self.table(kind).count()
    }

    /// All things or definitions of a kind, previews and ruins included.
    pub fn ids(&self, kind: Kind) -> impl Iterator<Item = Id> {
        self.table(kind).iter()
    }

    /// One more than the highest index that a kind has used: the length of a bulk read.
    pub fn index_count(&self, kind: Kind) -> u32 {
        self.table(kind).rows()
    }

    /// The thing of a kind that has an index now, if any: for a place of a bulk read, or to pick one by chance.
    pub fn at_index(&self, kind: Kind, index: u32) -> Option<Id> {
        self.table(kind).at(index)
    }

    /// The same as typed ids: `city.all::<ParkId>()`.
    pub fn all<K: TypedId>(&self) -> impl Iterator<Item = K> {
        self.ids(K::KIND).map(K::of)
    }

    /// The options that the last refresh found on in the whole city.
    pub fn active_options(&self) -> impl Iterator<Item = OptionId> {
        self.policies.options.iter().map(|&option| self.policies.catalog.options.id(option))
    }

    /// The nodes, parks and roads in a district, and the buildings, households and depots at those
    /// nodes. The default district also has the nodes, parks and roads that are in none.
    pub fn district_contents(&self, district: DistrictId) -> Result<Vec<Id>, Error> {
        let row = self.policies.districts.find(district)?;
        let mut things: Vec<Id> = match row == DEFAULT_DISTRICT {
            true => {
                self.zoned().filter(|it| it.1.is_none_or(|it| it == row)).map(|it| it.0).collect()
            }
            false => self
                .zoning
                .list(row)
                .into_iter()
                .filter_map(|(kind, index)| self.table(kind).at(index))
                .collect(),
        };
        let nodes = things.iter().filter(|id| id.kind() == Some(Kind::Node));
        for node in nodes.map(|id| Row::new(id.index())).collect::<Vec<_>>() {
            things.extend(self.standing_at(node));
            things.extend(
                self.network.all_ways(node).iter().map(|way| self.assets.on_link(way.road())),
            );
        }
        things.retain(|&id| {
            self.assets.of_kind(id.kind()).is_none()
                || self.site_of(id).district.unwrap_or(DEFAULT_DISTRICT) == row
        });
        sort(&mut things);
        things.dedup();
        Ok(things)
    }

    /// All nodes.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.all()
    }

    /// All roads.
    pub fn roads(&self) -> impl Iterator<Item = RoadId> {
        self.all()
    }

    /// A household's members, in the order in which they joined it.
    pub fn members(
        &self,
        household: HouseholdId,
    ) -> Result<impl Iterator<Item = CitizenId>, Error> {
        let members = self.people.members(self.people.households.find(household)?);
        Ok(members.map(|member| self.people.citizens.id(member)))
    }

    /// The seekers, longest-waiting first.
    pub fn seekers(&self) -> impl Iterator<Item = Seeker> {
        self.people.list_seekers()
    }

    /// All open requests.
    pub fn requests(&self) -> impl Iterator<Item = RequestId> {
        self.all()
    }

    /// Some or all of them, in an order of the host's choice.
    pub fn list_requests(&self, query: RequestQuery) -> Result<Vec<RequestId>, Error> {
        number::count("group", query.group.unwrap_or(0), burgh_maintenance::GROUPS - 1)?;
        let trade = self.policies.catalog.trades.find_if_given(query.trade)?;
        let call_type = self.policies.catalog.call_types.find_if_given(query.call_type)?;
        let chosen = self.upkeep.requests.iter().filter(|&(row, request)| {
            query.group.is_none_or(|group| group == u32::from(request.group))
                && trade.is_none_or(|trade| trade == request.site.trade)
                && (call_type.is_none()
                    || call_type == self.upkeep.calls[row].map(|it| it.call_type))
        });
        let ranked = chosen.map(|(row, request)| {
            let priority = match query.order {
                RequestOrder::CurrentPriority => {
                    request.current_priority(&self.assets, self.around())
                }
                RequestOrder::OpeningPriority => request.priority,
                RequestOrder::Id => 0,
            };
            (Reverse(priority), row)
        });
        let mut ranked: Vec<_> = ranked.collect();
        sort(&mut ranked);
        Ok(ranked.into_iter().map(|(_, row)| self.upkeep.requests.id(row)).collect())
    }
}
