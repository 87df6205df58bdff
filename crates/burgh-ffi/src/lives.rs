//! `burgh-lives` as methods of the city. The generator binds each `pub` function here, with its doc.
#![expect(unreachable_pub, reason = "the generator reads `pub` items")]

use burgh::{CitizenId, City, HouseholdId, NodeId};
use burgh_lives::{Census, LifeEvent, LifeExplanation, Lives, LivesSettings, LivesTotals};

use crate::failure::{Failure, Fault};

/// Without the feature, this lets the linker drop all of lives.
#[inline(always)]
fn require_included() -> Result<(), Failure> {
    let remedy = "this build has no lives: in JavaScript, take `init` from \"burgh/content\"";
    if cfg!(feature = "lives") { Ok(()) } else { Err(Failure::new(Fault::NotIncluded, remedy)) }
}

#[inline(always)]
fn of(city: &City) -> Result<Lives, Failure> {
    require_included().and_then(|()| Ok(Lives::of(city)?))
}

/// Starts lives in the city, or gives them other settings, and gives an age to everybody who has none. Switching lives
/// on switches matching on too.
pub fn start_lives(city: &mut City, settings: LivesSettings) -> Result<(), Failure> {
    require_included()?;
    Ok(Lives::start(city, &settings).map(drop)?)
}

/// The settings of lives that are in force.
pub fn lives_settings(city: &City) -> Result<LivesSettings, Failure> {
    Ok(of(city)?.settings(city)?)
}

/// Runs `ticks` ticks of the city with its lives, in place of `advance`, and gives what happened to whom.
pub fn advance_lives(city: &mut City, ticks: u64) -> Result<Vec<LifeEvent>, Failure> {
    let mut events = Vec::new();
    of(city)?.advance(city, ticks, |_, event| events.push(event))?;
    Ok(events)
}

/// Sets a citizen's age in years, from 0 to 1,000, and with it their stage of life.
pub fn set_years(city: &mut City, citizen: CitizenId, years: f64) -> Result<(), Failure> {
    Ok(of(city)?.set_years(city, citizen, years)?)
}

/// Says whose child somebody is, for matching and for fostering. Tell it of parents before their children.
pub fn set_parents(
    city: &mut City,
    child: CitizenId,
    mother: Option<CitizenId>,
    father: Option<CitizenId>,
) -> Result<(), Failure> {
    Ok(of(city)?.set_parents(city, child, mother, father)?)
}

/// Lets a household move in that has applied, at `node` or else where it meant to. To refuse one, remove it.
pub fn admit(city: &mut City, household: HouseholdId, node: Option<NodeId>) -> Result<(), Failure> {
    Ok(of(city)?.admit(city, household, node)?)
}

/// The years that have passed since lives were started. A citizen's age is this, less their cell of the column `lives.born`.
pub fn lives_year(city: &City) -> Result<f64, Failure> {
    Ok(of(city)?.year(city)?)
}

/// The people who have come and gone since lives were started.
pub fn lives_totals(city: &City) -> Result<LivesTotals, Failure> {
    Ok(of(city)?.totals(city)?)
}

/// Counts everybody by age and sex. It reads every citizen.
pub fn census(city: &City) -> Result<Census, Failure> {
    Ok(of(city)?.census(city)?)
}

/// A citizen's age and kin, what may happen to them, and why.
pub fn explain_life(city: &City, citizen: CitizenId) -> Result<LifeExplanation, Failure> {
    Ok(of(city)?.explain(city, citizen)?)
}
