//! Screens that tell players about themselves and the game.

pub mod help;
pub mod score;
pub mod who;
