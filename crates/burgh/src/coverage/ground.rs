//! All that coverage reads of the city, and the searches of it.

use smallvec::SmallVec;

use crate::api::id::{Kind, NodeId, RoadId, ServiceId, TradeId};
use crate::game::columns::Columns;
use crate::people::state::People;
use crate::policy::definitions::Offer;
use crate::policy::services::Service;
use crate::store::{Row, Subject, Table};
use crate::streets::network::{Network, Travel, Way};
use crate::streets::repair::{Kept, Repair};

/// What the wiring numbers parks and buildings by.
#[derive(Clone, Copy, Default)]
pub(crate) struct SourceKey;

impl Subject for SourceKey {
    const KIND: Option<Kind> = None;
}

pub(crate) type Offers = SmallVec<[Offer; 1]>;

/// The trade whose roads carry a service, or none for those that are walked.
pub(crate) type Carrier = Option<Row<TradeId>>;

/// Where a source stands, and what it offers at this moment.
pub(crate) struct Source<'a> {
    pub(crate) node: Option<Row<NodeId>>,
    pub(crate) entrances: &'a [Row<NodeId>],
    pub(crate) offers: Offers,
}

impl Source<'_> {
    /// The nodes from which its distances count.
    pub(crate) fn starts(&self) -> impl Iterator<Item = Row<NodeId>> {
        self.node.into_iter().chain(self.entrances.iter().copied())
    }

    pub(crate) fn offer(&self, service: Row<ServiceId>) -> Option<Offer> {
        self.offers.iter().copied().find(|offer| offer.service == service)
    }
}

pub(crate) trait Sources {
    /// One more than the highest key that is in use.
    fn keys(&self) -> u32;
    /// None if it gives nothing.
    fn get(&self, key: Row<SourceKey>) -> Option<Source<'_>>;
    /// The trade whose services a link carries, if any.
    fn carrier(&self, link: Row<RoadId>) -> Carrier;
}

#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub(crate) sources: &'a dyn Sources,
    pub(crate) services: &'a Table<ServiceId, Service>,
    pub(crate) network: &'a Network,
    pub(crate) people: &'a People,
    pub(crate) columns: &'a Columns,
}

impl Ground<'_> {
    /// Works out the doors within `limit` centimetres of the nearest of some starts, from those that were `kept`.
    pub(crate) fn search(
        &self,
        repair: &mut Repair,
        kept: &Kept,
        starts: impl Iterator<Item = Row<NodeId>>,
        carrier: Carrier,
        limit: u32,
    ) {
        let carries = |way: Way| match carrier {
            None => way.allows(Travel::Walking),
            Some(_) => self.sources.carrier(way.road()) == carrier,
        };
        repair.run(self.network, kept, starts, limit, &carries);
    }
}
