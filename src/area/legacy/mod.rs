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

use super::{Atlas, Findings, Numbered, Severity};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Diku,
    Circle,
    Tba,
    Merc,
    Rom,
}

impl Dialect {
    fn is_merc_line(self) -> bool {
        matches!(self, Dialect::Merc | Dialect::Rom)
    }
}

fn add_all<P: Numbered>(protos: Vec<P>, atlas: &mut Atlas, findings: &mut Findings) {
    protos.into_iter().for_each(|proto| proto.add_to(atlas, findings, Severity::Warning));
}
