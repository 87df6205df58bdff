//! Households and citizens: their support, and their search for partners.

pub(crate) mod checks;
pub(crate) mod households;
pub(crate) mod matching;
pub(crate) mod seekers;
pub(crate) mod state;
pub(crate) mod support;
