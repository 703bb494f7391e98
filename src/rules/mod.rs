//! The game's vocabulary, formulas and tables. Everything here is a pure function of its arguments.

pub mod balance;
mod character;
pub mod clan_names;
pub mod depth;
mod dice;
mod gear;
mod geography;
pub mod magic;
pub mod melee;
mod named;
mod names;
pub mod par;
mod perks;
pub mod progress;
pub mod range;
pub mod share;
pub mod skills;
mod time;
mod units;

pub use character::{Alignment, Liquid, MAX_NEED, Needs, Position, Rank, Sex, Size, Stat, Virtue};
pub use dice::Dice;
pub use gear::{Affect, Apply, Slot, WearSpot};
pub use geography::{Direction, DoorState, Sector};
pub(crate) use named::named;
pub use named::{Named, nearest, only_nearest, unknown_name};
pub use names::{Attack, Channel, Class, Element, Group, LONGEST_NAME, Race, Skill, is_plain_name};
pub use perks::{Perk, Perks, plus_percent};
pub use time::{Clock, Pulse, Span, WallTime};
pub use units::{Gold, Network, PlayerName, Serial, Vnum};

/// The one generator behind every roll. Its output is fixed by its seed, on every platform.
pub type Random = rand_pcg::Pcg64Mcg;
