//! Splits the byte stream into data and commands. A read may end anywhere, so it goes byte by byte.

use super::{IAC, SUBNEGOTIATION, SUBNEGOTIATION_END};

/// A longer subnegotiation is dropped whole.
const MAX_PAYLOAD: usize = 8192;

/// A command that negotiates an option. Its number is its byte on the wire.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
pub enum Verb {
    Will = 251,
    Wont = 252,
    Do = 253,
    Dont = 254,
}

/// One unit of the telnet stream.
#[derive(Debug, PartialEq, Eq)]
pub enum Frame {
    Data(u8),
    Command(u8),
    Negotiation(Verb, u8),
    /// The option's number, then its payload.
    Subnegotiation(Vec<u8>),
}

/// What the next byte is expected to be.
#[derive(Debug, Default)]
enum State {
    #[default]
    Data,
    Command,
    Option(Verb),
    Payload(Vec<u8>),
    PayloadCommand(Vec<u8>),
}

/// The state machine that reads frames.
#[derive(Debug, Default)]
pub struct Decoder(State);

impl Decoder {
    pub fn is_in_command(&self) -> bool {
        !matches!(self.0, State::Data)
    }

    /// Takes one byte, and returns the frame if that byte completes one.
    pub fn push(&mut self, byte: u8) -> Option<Frame> {
        let (state, frame) = match (std::mem::take(&mut self.0), byte) {
            (State::Data, IAC) => (State::Command, None),
            (State::Data, _) | (State::Command, IAC) => (State::Data, Some(Frame::Data(byte))),
            (State::Option(verb), _) => (State::Data, Some(Frame::Negotiation(verb, byte))),
            (State::Payload(payload), IAC) => (State::PayloadCommand(payload), None),
            (State::Payload(mut payload), _) | (State::PayloadCommand(mut payload), IAC) => {
                if payload.len() <= MAX_PAYLOAD {
                    payload.push(byte);
                }
                (State::Payload(payload), None)
            }
            (State::PayloadCommand(payload), SUBNEGOTIATION_END) if payload.len() > MAX_PAYLOAD => (State::Data, None),
            (State::PayloadCommand(payload), SUBNEGOTIATION_END) => (State::Data, Some(Frame::Subnegotiation(payload))),
            // A command within a subnegotiation abandons it.
            (State::Command | State::PayloadCommand(_), _) => match Verb::from_repr(byte) {
                Some(verb) => (State::Option(verb), None),
                None if byte == SUBNEGOTIATION => (State::Payload(Vec::new()), None),
                None => (State::Data, Some(Frame::Command(byte))),
            },
        };
        self.0 = state;
        frame
    }
}
