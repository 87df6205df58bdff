//! A file's definitions and settings: taking them into a city, and the layers in which they stack.

mod definitions;
mod edit;
mod first;
mod layer;
pub(crate) mod layering;
mod load;
mod loader;
mod policies;
mod present;
mod report;
mod services;
mod settings;
mod stack;
mod uses;

pub(crate) use self::edit::edit;
pub(crate) use self::first::SavedSwitches;
pub(crate) use self::layer::Layer;
pub(crate) use self::load::load;
pub use self::report::{ContentReport, Overlap};
pub(crate) use self::uses::{Uses, effects, option_uses, stat_uses};
