//! What the two protocols have in common: bytes become input, and output becomes bytes.

use std::collections::VecDeque;

use super::telnet::SUBNEGOTIATION_END;
use super::web::Page;
use super::{Received, Terminal};
use crate::text::{Notice, Output};

/// One client's protocol, with its state.
pub enum Codec {
    Telnet(Box<Terminal>),
    Web(Page),
}

/// What came of decoding some input.
pub enum Decoded {
    ForTheGame(Received),
    /// A whole message, which has been answered or ignored.
    Message,
    /// Only part of a line or of a message.
    Part,
}

impl Codec {
    /// What the game would have heard from this client by now.
    pub fn known(&self) -> Vec<Notice> {
        match self {
            Codec::Telnet(terminal) => terminal.known(),
            Codec::Web(page) => page.known(),
        }
    }

    /// Takes bytes up to the end of one message at most, so that no turn is long. The page's come one message at a time.
    pub fn decode(&mut self, inbox: &mut VecDeque<u8>) -> Decoded {
        match self {
            Codec::Telnet(terminal) => decode_telnet(terminal, inbox),
            Codec::Web(page) => {
                let message = Vec::from(std::mem::take(inbox));
                page.receive(&message).map_or(Decoded::Message, Decoded::ForTheGame)
            }
        }
    }

    pub fn show(&mut self, output: &Output) {
        match self {
            Codec::Telnet(terminal) => terminal.show(output),
            Codec::Web(page) => page.show(output),
        }
    }

    /// Adds whatever must be the last that the client is sent.
    pub fn finish(&mut self) {
        if let Codec::Telnet(terminal) = self {
            terminal.finish();
        }
    }

    /// How many bytes are waiting for `take_bytes`.
    pub fn waiting(&self) -> usize {
        match self {
            Codec::Telnet(terminal) => terminal.waiting(),
            Codec::Web(page) => page.waiting(),
        }
    }

    /// All the output so far, as it is to be sent. For the page it is one message.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        match self {
            Codec::Telnet(terminal) => std::mem::take(terminal.outgoing()),
            Codec::Web(page) => page.take_message(),
        }
    }
}

fn decode_telnet(terminal: &mut Terminal, inbox: &mut VecDeque<u8>) -> Decoded {
    let waiting = terminal.waiting();
    while let Some(byte) = inbox.pop_front() {
        let is_in_command = terminal.is_in_command();
        if let Some(received) = terminal.receive(byte) {
            // Most clients end a line with two bytes, and the second would otherwise cost a turn of its own.
            if byte == b'\r'
                && let Some(&second @ (b'\n' | 0)) = inbox.front()
            {
                inbox.pop_front();
                terminal.receive(second);
            }
            return Decoded::ForTheGame(received);
        }
        let was_answered = terminal.waiting() != waiting;
        if is_in_command && (was_answered || byte == SUBNEGOTIATION_END) {
            return Decoded::Message;
        }
    }
    Decoded::Part
}
