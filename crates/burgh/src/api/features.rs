//! The systems that a build can leave out.
//!
//! All code is compiled in every build, so every set of features is checked at once. These constants
//! make what is left out unreachable, and the linker drops it. A city that would need it is refused, so
//! two builds that both accept a city give the same bits.

use super::error::Error;
use super::id::Kind;

/// A system that has a Cargo feature of the same name.
#[derive(Clone, Copy)]
pub(crate) struct Feature {
    pub(crate) name: &'static str,
    pub(crate) is_built: bool,
}

/// What every build has.
const CORE: Feature = Feature::new("core", true);
pub(crate) const BUILDINGS: Feature = Feature::new("buildings", cfg!(feature = "buildings"));
pub(crate) const COLUMNS: Feature = Feature::new("columns", cfg!(feature = "columns"));
pub(crate) const COVERAGE: Feature = Feature::new("coverage", cfg!(feature = "coverage"));
pub(crate) const CREWS: Feature = Feature::new("crews", cfg!(feature = "crews"));
pub(crate) const MATCHING: Feature = Feature::new("matching", cfg!(feature = "matching"));
pub(crate) const RULES: Feature = Feature::new("rules", cfg!(feature = "rules"));
pub(crate) const UNDO: Feature = Feature::new("undo", cfg!(feature = "undo"));

impl Feature {
    pub(crate) const fn new(name: &'static str, is_built: bool) -> Self {
        Self { name, is_built }
    }

    /// The one without which there are no things of a kind.
    pub(crate) const fn of(kind: Kind) -> Self {
        match kind {
            Kind::Depot | Kind::Crew | Kind::CallType => CREWS,
            Kind::Column => COLUMNS,
            Kind::Rule => RULES,
            _ => CORE,
        }
    }

    /// Refuses what needs the system, if it is left out.
    #[inline]
    pub(crate) fn require_if(self, is_needed: bool) -> Result<(), Error> {
        match is_needed && !self.is_built {
            true => Err(Error::MissingSystem { system: self.name }),
            false => Ok(()),
        }
    }
}
