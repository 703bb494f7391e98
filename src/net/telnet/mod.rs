//! The telnet protocol (RFC 854), with no I/O.

mod frames;
mod options;

pub use frames::{Decoder, Frame, Verb};
pub use options::{Options, Side};

pub const IAC: u8 = 255;
pub const SUBNEGOTIATION: u8 = 250;
pub const GO_AHEAD: u8 = 249;
pub const ERASE_LINE: u8 = 248;
pub const ERASE_CHARACTER: u8 = 247;
pub const ARE_YOU_THERE: u8 = 246;
pub const INTERRUPT: u8 = 244;
pub const SUBNEGOTIATION_END: u8 = 240;
pub const END_OF_RECORD: u8 = 239;

pub mod option {
    pub const ECHO: u8 = 1;
    pub const END_OF_RECORD: u8 = 25;
    pub const WINDOW_SIZE: u8 = 31;
}
