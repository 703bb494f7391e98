//! The formats of other servers of the Diku family, as those servers publish them.

pub mod circle;
mod classic;
pub mod colour;
mod cursor;
pub mod diku;
pub mod merc;
mod tables;
#[cfg(test)]
mod tests;
mod texts;
mod tokens;

pub use tables::numbered_direction;

use super::{Atlas, Findings, Numbered, Severity};

/// The server whose format a file is in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Diku,
    Circle,
    Tba,
    Merc,
    Rom,
}

impl Dialect {
    /// Whether it is Merc, or ROM, which descends from Merc.
    fn is_merc_family(self) -> bool {
        matches!(self, Dialect::Merc | Dialect::Rom)
    }
}

/// Adds prototypes to the atlas. A repeated vnum is only a warning, since the original servers tolerate it.
fn add_all<P: Numbered>(protos: Vec<P>, atlas: &mut Atlas, findings: &mut Findings) {
    for proto in protos {
        proto.add_to(atlas, findings, Severity::Warning);
    }
}
