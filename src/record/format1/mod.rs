//! Save format 1, frozen, and its one conversion to today's records.
//!
//! Databases, backups and exports in format 1 must open for good, so nothing in this folder may change. The parts of a
//! format 1 record also serve as the first version of each section that they became.

mod convert;
mod parts;
mod types;

pub use parts::*;
pub use types::*;
