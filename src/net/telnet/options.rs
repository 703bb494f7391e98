//! Option negotiation that cannot loop (RFC 1143).
//!
//! We never agree to an option that we did not ask for, and never answer a message that changes nothing, except to
//! refuse. A client may turn an option off and on again, and `Terminal` ends that if it goes on for ever.

use super::{IAC, Verb};

/// Who performs an option.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Side {
    Server,
    Client,
}

/// How far the negotiation of one option has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
enum State {
    Asked,
    On,
    /// The client has said no, and may change its mind.
    Declined,
}

/// The state of each option that we have asked for. One that is not listed is off.
#[derive(Debug, Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Options(Vec<(Side, u8, State)>);

impl Options {
    pub fn is_on(&self, side: Side, option: u8) -> bool {
        self.0.contains(&(side, option, State::On))
    }

    /// Asks for an option to be turned on, unless it has been asked for already.
    pub fn ask(&mut self, side: Side, option: u8, out: &mut Vec<u8>) {
        if self.find(side, option).is_none() {
            self.0.push((side, option, State::Asked));
            send(side, true, option, out);
        }
    }

    /// Turns an option off. It does not wait for the acknowledgement, which TinTin++ never sends.
    pub fn withdraw(&mut self, side: Side, option: u8, out: &mut Vec<u8>) {
        if let Some(index) = self.find(side, option) {
            self.0.swap_remove(index);
            send(side, false, option, out);
        }
    }

    /// Stops offering an option that the client has turned off.
    pub fn forget(&mut self, side: Side, option: u8) {
        self.0.retain(|&known| known != (side, option, State::Declined));
    }

    /// Answers the client. If the option has just come on or gone off, it returns the side and whether it is now on.
    pub fn receive(&mut self, verb: Verb, option: u8, out: &mut Vec<u8>) -> Option<(Side, bool)> {
        let side = if matches!(verb, Verb::Do | Verb::Dont) { Side::Server } else { Side::Client };
        let wants_on = matches!(verb, Verb::Do | Verb::Will);
        let Some(index) = self.find(side, option) else {
            if wants_on {
                send(side, false, option, out);
            }
            return None;
        };
        let (_, _, state) = &mut self.0[index];
        match (*state, wants_on) {
            (State::On, true) | (State::Declined, false) => return None,
            (State::Asked, true) => *state = State::On,
            (State::Asked, false) => {
                *state = State::Declined;
                return None;
            }
            (State::Declined, true) => {
                *state = State::On;
                send(side, true, option, out);
            }
            (State::On, false) => {
                *state = State::Declined;
                send(side, false, option, out);
            }
        }
        Some((side, wants_on))
    }

    fn find(&self, side: Side, option: u8) -> Option<usize> {
        self.0.iter().position(|&(its_side, its_option, _)| its_side == side && its_option == option)
    }
}

fn send(side: Side, on: bool, option: u8, out: &mut Vec<u8>) {
    let verb = match (side, on) {
        (Side::Server, true) => Verb::Will,
        (Side::Server, false) => Verb::Wont,
        (Side::Client, true) => Verb::Do,
        (Side::Client, false) => Verb::Dont,
    };
    out.extend([IAC, verb as u8, option]);
}
