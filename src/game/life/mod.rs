//! What the world does by itself: bodies mend, mobiles roam, zones reset, the sky turns.

pub mod body;
pub mod mobiles;
pub mod resets;
pub mod respawns;
pub mod sky;
mod specials;
