//! The game's vocabulary, formulas and tables. Everything here is a pure function of its arguments.

pub mod balance;
mod character;
pub mod depth;
mod dice;
mod gear;
mod geography;
pub mod magic;
pub mod melee;
mod named;
pub mod progress;
pub mod range;
pub mod share;
pub mod skills;
mod time;
mod units;

pub use character::{Alignment, Class, Liquid, MAX_NEED, Needs, Position, Rank, Sex, Stat, Virtue};
pub use dice::Dice;
pub use gear::{Affect, Apply, Attack, Element, Skill, Slot, WearSpot};
pub use geography::{Direction, DoorState, Sector};
pub(crate) use named::named;
pub use named::{Named, nearest};
pub use time::{Date, Pulse, Span, WallTime};
pub use units::{Gold, Network, PlayerName, Serial, Vnum};

/// The one generator behind every roll. Its output is fixed by its seed, on every platform.
pub type Random = rand_pcg::Pcg64Mcg;
