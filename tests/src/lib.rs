//! What the tests that span crates share.

pub mod damage;
pub mod model;
pub mod soak;
pub mod town;

#[cfg(doctest)]
#[doc = include_str!("../../docs/property-testing.md")]
struct PropertyTestingGuide;
