//! Scenario files: a city written in TOML, with a [`Script`] that stands in for its host.
//!
//! ```
//! use burgh_scenario::{Measure, Scenario};
//!
//! let scenario = Scenario::parse(r#"
//!     [lane_type.asphalt]
//!
//!     [[road]]
//!     name = "high street"
//!     lanes = [{ type = "asphalt", count = 2 }]
//!     traffic = 50
//! "#)?;
//! let (mut city, mut script) = scenario.start()?;
//! script.advance(&mut city, 2 * burgh::TICKS_PER_DAY);
//! assert_eq!(script.measure(&city).get(Measure::MeanWear), 2.0);
//! # Ok::<(), burgh_scenario::Diagnostics>(())
//! ```

mod build;
mod builder;
mod calls;
mod cells;
mod content;
mod curves;
mod diagnostic;
mod editor_schema;
mod file;
mod findings;
mod generate;
mod limits;
mod measure;
mod named_measures;
mod names;
mod outline;
mod overrides;
mod perform;
mod rewrite;
mod scenario;
mod schema;
mod script;
mod settlers;
mod shape;
mod size;
mod source;
mod stand_in;
mod state;
mod take;
mod text_size;
mod timeline;
mod tree;
mod verdict;
mod warnings;

pub use content::{ContentReport, Overlap};
// For the playground, which draws crews on their curves.
#[doc(hidden)]
pub use curves::point_along;
pub use diagnostic::{Diagnostic, Diagnostics};
pub use editor_schema::{describe_key, json_schema};
pub use findings::Findings;
// For the importer, which sizes its schools by it.
#[doc(hidden)]
pub use generate::YOUNG_SHARE;
pub use limits::{MAX_BYTES, MAX_CALLS_PER_DAY, MAX_CITIZENS, MAX_DAYS};
pub use measure::{Measure, Measures};
pub use named_measures::NamedMeasure;
// For the playground, whose editor leaves out the streets of a large town.
#[doc(hidden)]
pub use outline::without_streets;
pub use rewrite::with_overrides;
pub use scenario::{Scenario, layers, remove_layer};
pub use script::{ResumeError, Script};
pub use timeline::{Performed, TimelineEntry};
pub use verdict::Verdict;

/// The demo town.
pub const DEMO: &str = include_str!("../scenarios/demo.toml");
/// A generated city with every system on. Override `generate.citizens` for its size.
pub const GENERATED: &str = include_str!("../scenarios/generated.toml");
/// A small, commented scenario to start from.
pub const TEMPLATE: &str = include_str!("../scenarios/template.toml");
