//! Lives, as a host sees them.

mod demography;
mod families;
mod hosting;
mod town;
