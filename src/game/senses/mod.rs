//! What characters can see, and the commands that show it.

pub mod look;
pub mod map;
pub mod sight;
pub mod survey;
