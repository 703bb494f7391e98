//! Commands for those who run the game.

pub mod inspect;
pub mod powers;
pub mod ranks;
