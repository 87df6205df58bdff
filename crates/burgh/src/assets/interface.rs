//! All that upkeep knows of the things that it keeps up.

use crate::api::error::{Error, reason, require};
use crate::api::explanations::Outlook;
use crate::api::id::*;
use crate::api::number::Number;
use crate::api::settings::Rules;
use crate::api::words::Status;
use crate::policy::state::Policies;
use crate::policy::trades::Terms;
use crate::store::{Ids, Row, record};
use crate::streets::network::Network;

/// What an asset may read of the city around it.
#[derive(Clone, Copy)]
pub(crate) struct Around<'a> {
    pub(crate) tick: u64,
    pub(crate) rules: &'a Rules,
    pub(crate) policies: &'a Policies,
    pub(crate) network: &'a Network,
}

impl Around<'_> {
    #[inline]
    pub(crate) fn terms(&self, trade: Row<TradeId>) -> Terms {
        self.policies.catalog.terms[trade].or(&self.rules.crews)
    }

    /// The percentage that the things of a trade lose without asking for work, if its own or else the `usual`.
    #[inline]
    pub(crate) fn threshold(&self, trade: Row<TradeId>, usual: u32) -> u8 {
        self.policies.catalog.trades[trade].threshold.unwrap_or(usual) as u8
    }
}

record! {
    /// Where a crew can do some work.
    #[derive(Copy)]
    struct Access {
        /// One node twice, unless the work lies between two.
        saved 1 nodes: [Row<NodeId>; 2],
        /// The link that a crew drives along while it works. With none, it works standing.
        saved 2 along: Option<Row<RoadId>>,
        /// Whether that takes it from the first node to the second, and never back.
        saved 3 one_way: bool,
    }
}

impl Access {
    pub(crate) fn at(node: Row<NodeId>) -> Self {
        Self { nodes: [node; 2], along: None, one_way: false }
    }

    /// The nodes from which the work can begin.
    #[inline]
    pub(crate) fn entries(&self) -> &[Row<NodeId>] {
        &self.nodes[..if self.one_way || self.nodes[0] == self.nodes[1] { 1 } else { 2 }]
    }
}

record! {
    /// The place and the trade of some work: all that decides who may do it.
    #[derive(Copy)]
    struct Site {
        saved 1 status: Status,
        saved 2 trade: Row<TradeId>,
        saved 3 district: Option<Row<DistrictId>>,
        /// None off the network.
        saved 4 access: Option<Access>,
    }
}

/// How a pool of maintenance drains, before modifiers.
#[derive(Clone, Copy)]
pub(crate) struct Decay {
    pub(crate) trade: Row<TradeId>,
    pub(crate) size: u16,
    /// What it would lose in a day if it stood empty.
    pub(crate) base: u32,
    pub(crate) per_day: u32,
}

#[derive(Default)]
pub(crate) struct PoolState {
    /// None for a thing that needs no upkeep.
    pub(crate) decay: Option<Decay>,
    pub(crate) maintenance: u16,
    pub(crate) daily_loss: u32,
    /// The tick on which it was last mended.
    pub(crate) mended: Option<u64>,
}

#[derive(Clone, Copy)]
pub(crate) enum Mend {
    Whole,
    /// So many units of a crew's work, which are less than it needs.
    Work(Number),
    /// So much in its own unit: wear off each lane, or points of maintenance.
    Amount(Number),
}

/// One kind of asset. Each `index` is that of one that exists.
pub(crate) trait Maintained {
    fn things(&self) -> &Ids;
    /// Whether it decays at all.
    fn is_kept_up(&self, around: Around<'_>, index: u32) -> bool;
    fn site(&self, around: Around<'_>, index: u32) -> Site;
    fn request(&self, index: u32) -> Option<Row<RequestId>>;
    /// While it has one it asks for no other.
    fn set_request(&mut self, around: Around<'_>, index: u32, request: Option<Row<RequestId>>);
    fn set_maintained(&mut self, around: Around<'_>, index: u32, maintained: bool);
    /// False if it has been given up, or came with the map. It then has no request.
    fn is_maintained(&self, index: u32) -> bool;
    /// Above 0, it needs work.
    fn priority(&self, around: Around<'_>, index: u32) -> i32;
    /// A priority of this asset on the scale that all kinds share, 0 to 100.
    fn urgency(&self, around: Around<'_>, index: u32, priority: i32) -> u8;
    /// How far it is from new, 0 to 1.
    fn damage(&self, around: Around<'_>, index: u32) -> Number;
    /// The work that would make it as good as new.
    fn work(&self, around: Around<'_>, index: u32) -> Number;
    fn mend(&mut self, around: Around<'_>, index: u32, mend: Mend);
    /// The tick on which it will ask for work, at today's rates, if it has no request.
    fn next_request(&self, around: Around<'_>, index: u32) -> Result<u64, Outlook>;
    /// Follows a change to the settings, or to the stat or threshold of some trade.
    fn rates_changed(&mut self, around: Around<'_>);
    /// Follows a refresh that has changed some modifier.
    fn modifiers_changed(&mut self, around: Around<'_>);

    /// Whether things of this kind have a pool of maintenance.
    fn has_pools(&self) -> bool {
        false
    }

    fn pool(&self, _around: Around<'_>, _index: u32) -> PoolState {
        PoolState::default()
    }

    fn set_maintenance(&mut self, _: Around<'_>, _index: u32, _to: u32) -> Result<(), Error> {
        require(false, reason::NO_POOL)
    }
}

/// All of a kind that are kept up, in order.
pub(crate) fn kept_up(assets: &dyn Maintained, around: Around<'_>) -> impl Iterator<Item = Id> {
    assets.things().iter().filter(move |id| assets.is_kept_up(around, id.index()))
}

pub(super) fn unless(holds: bool, outlook: Outlook) -> Result<(), Outlook> {
    if holds { Err(outlook) } else { Ok(()) }
}
