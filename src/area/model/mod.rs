//! The one model behind every format.

mod mobile;
mod object;
mod quest;
mod room;
mod shop;
mod zone;

pub use mobile::*;
pub use object::*;
pub use quest::*;
pub use room::*;
pub use shop::*;
pub use zone::*;

use super::Source;
use crate::rules::{Vnum, named};
use crate::text::Markup;

/// Something to look at that is not a thing in itself.
#[derive(Debug, Clone, PartialEq)]
pub struct Extra {
    pub keywords: String,
    pub text: Markup,
}

named! {
    /// In the order of tbaMUD's numbers.
    pub enum OwnerKind as "kind of owner" { Mobile, Object, Room }
}

/// A DG trigger, as written.
#[derive(Debug, Clone, PartialEq)]
pub struct Trigger {
    pub vnum: Vnum,
    pub source: Source,
    pub name: String,
    pub owner: OwnerKind,
    /// One bit for each event; what a bit means depends on the owner.
    pub events: u32,
    pub number: i32,
    pub text: String,
    pub script: String,
}
