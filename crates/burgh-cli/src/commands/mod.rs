//! One module a command, or a pair that belong together.

pub(crate) mod compare;
pub(crate) mod desync;
pub(crate) mod explain;
pub(crate) mod files;
pub(crate) mod import;
pub(crate) mod run;
pub(crate) mod sweep;
