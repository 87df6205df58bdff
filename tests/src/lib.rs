//! What the tests that span crates share.

pub mod damage;
pub mod doors;
pub mod model;
pub mod plain;
pub mod soak;
pub mod town;

#[cfg(doctest)]
#[doc = include_str!("../../docs/property-testing.md")]
struct PropertyTestingGuide;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/determinism.md")]
struct DeterminismGuide;

#[cfg(doctest)]
#[doc = include_str!("../../docs/guides/rollback.md")]
struct RollbackGuide;

#[cfg(doctest)]
#[doc = include_str!("../../docs/guides/lives.md")]
struct LivesGuide;
