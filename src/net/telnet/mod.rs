//! The telnet protocol (RFC 854), with no I/O.

mod deflate;
mod frames;
pub mod gmcp;
pub mod identity;
pub mod links;
pub mod msdp;
mod options;
pub mod wire;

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

/// In a subnegotiation of TTYPE, this starts the client's answer.
pub const IS: u8 = 0;
/// In a subnegotiation of TTYPE, this asks for an answer.
pub const SEND: u8 = 1;

/// Writes a subnegotiation. An IAC in the payload is doubled, so that it is not read as a command.
pub fn subnegotiate(option: u8, payload: &[u8], out: &mut Vec<u8>) {
    out.extend([IAC, SUBNEGOTIATION, option]);
    for &byte in payload {
        if byte == IAC {
            out.push(IAC);
        }
        out.push(byte);
    }
    out.extend([IAC, SUBNEGOTIATION_END]);
}

/// The numbers of the options that we know.
pub mod option {
    pub const ECHO: u8 = 1;
    pub const TERMINAL_TYPE: u8 = 24;
    pub const END_OF_RECORD: u8 = 25;
    pub const WINDOW_SIZE: u8 = 31;
    pub const ENVIRONMENT: u8 = 39;
    pub const CHARSET: u8 = 42;
    pub const MSDP: u8 = 69;
    pub const MSSP: u8 = 70;
    pub const MCCP2: u8 = 86;
    pub const MXP: u8 = 91;
    pub const GMCP: u8 = 201;
}
