//! Players talking to each other.

pub mod channels;
pub mod socials;
pub mod speech;
