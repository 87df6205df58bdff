//! What a host hears.

use burgh::{CitizenId, HouseholdId};

/// What has happened to a citizen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LifeEventKind {
    /// They were born.
    Born,
    /// They have come to another stage of life.
    Aged,
    /// They have died, and are removed.
    Died,
    /// They have left home, for a household of their own.
    LeftHome,
    /// They have left their partner, or gone with a parent who did.
    Parted,
    /// They were left with no adult, and another household has taken them in.
    TakenIn,
    /// Their household wants to move to the city, and waits as a preview for the host's answer.
    Applied,
    /// Their household has moved to the city.
    Arrived,
    /// Their household has left the city, and is removed.
    Departed,
}

/// One thing that has happened to one citizen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LifeEvent {
    /// What it was.
    pub kind: LifeEventKind,
    /// When.
    pub tick: u64,
    /// To whom.
    pub citizen: CitizenId,
    /// Their age in years.
    pub years: f64,
    /// Their household, or the last that they had.
    pub household: HouseholdId,
    /// For a move within the city, the household that they have left.
    pub former: Option<HouseholdId>,
}
