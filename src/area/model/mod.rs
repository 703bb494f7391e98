//! The one model behind every format.

mod code_base;
mod cycle;
mod dungeon;
mod finds;
mod habits;
mod label;
mod loot;
mod mobile;
mod object;
mod phase;
mod program;
mod quest;
mod room;
mod shop;
mod trigger;
mod zone;

use crate::text::Markup;
pub use code_base::*;
pub use cycle::*;
pub use dungeon::*;
pub use finds::*;
pub use habits::*;
pub use label::Label;
pub use loot::*;
pub use mobile::*;
pub use object::*;
pub use phase::{Phase, Quarry};
pub use program::*;
pub use quest::*;
pub use room::*;
pub use shop::*;
pub use trigger::*;
pub use zone::*;

/// The default of several keys.
fn one() -> u32 {
    1
}

/// Something to look at that is not a thing in itself.
#[derive(Debug, Clone, PartialEq)]
pub struct Extra {
    pub keywords: String,
    pub text: Markup,
}

/// The rules of the check that a builder has waived, each with its reason.
pub type Waivers = std::collections::BTreeMap<String, String>;
