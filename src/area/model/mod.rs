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

/// The rules of the check that a builder has waived, each with its reason.
pub type Waivers = std::collections::BTreeMap<String, String>;

named! {
    /// What sets a trigger off.
    pub enum Cue as "trigger type" {
        Global, Random, Command, Speech, Act, Death, Greet, GreetAll, Entry, Receive, Fight, HitPercent, Bribe, Load,
        Memory, Cast, Leave, Door, Time, Damage, Timer, Get, Drop, Give, Wear, Remove, Consume, ZoneReset, Enter, Login,
    }
}

named! {
    pub enum ProgramDialect as "dialect" { Merc, Rom }
}

/// A MOBprog, as written.
#[derive(Debug, Clone, PartialEq, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Program {
    pub dialect: ProgramDialect,
    pub on: String,
    #[serde(default)]
    pub text: String,
    pub script: String,
}

/// A DG trigger, as written.
#[derive(Debug, Clone, PartialEq)]
pub struct Trigger {
    pub vnum: Vnum,
    pub source: Source,
    pub name: String,
    pub on: enumset::EnumSet<Cue>,
    pub number: i32,
    pub text: String,
    pub script: String,
}
