//! The commands that show what a character can see.

pub mod appraisal;
pub mod goods;
pub mod listings;
pub mod look;
pub mod map;
