//! What there is to ask about.

use burgh::Kind::{self, Building, Citizen, Crew, Depot, Household, Node, Park, Request, Road};

const ASKED_ABOUT_MOST: &[Kind] =
    &[Road, Park, Building, Depot, Crew, Request, Household, Citizen, Node];

/// Every kind of thing, with those that people ask about most first.
pub fn kinds() -> impl Iterator<Item = Kind> {
    let others = Kind::ALL.iter().filter(|kind| !ASKED_ABOUT_MOST.contains(kind));
    ASKED_ABOUT_MOST.iter().chain(others).copied()
}
