//! The engine: one set of rules for moving, things, fights, magic and life, which are free to call each other.
//!
//! It names no feature. It tells them what has happened with a `Happening`, and asks them what `core::questions` lists.

pub mod combat;
pub mod exchange;
pub mod life;
pub mod loot;
pub mod magic;
pub mod movement;
pub mod senses;
pub mod talk;
pub mod things;
