//! Players talking to each other.

pub mod acting;
pub mod channels;
pub mod socials;
pub mod speech;
