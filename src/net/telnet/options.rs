//! Option negotiation that cannot loop (RFC 1143).
//!
//! We never agree to an option that we did not ask for, and never answer a message that changes nothing, except to
//! refuse. So no answer of ours invites another.

use super::{IAC, Verb};

/// Who performs an option.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Side {
    Server,
    Client,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
enum State {
    Asked,
    On,
    /// The client said no, and may change its mind once.
    Declined,
}

/// An option that is not listed is off.
#[derive(Debug, Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Options(Vec<(Side, u8, State)>);

impl Options {
    pub fn is_on(&self, side: Side, option: u8) -> bool {
        self.0.contains(&(side, option, State::On))
    }

    pub fn ask(&mut self, side: Side, option: u8, out: &mut Vec<u8>) {
        if self.find(side, option).is_none() {
            self.0.push((side, option, State::Asked));
            send(side, true, option, out);
        }
    }

    /// Does not wait for the acknowledgement, which TinTin++ never sends.
    pub fn withdraw(&mut self, side: Side, option: u8, out: &mut Vec<u8>) {
        if let Some(index) = self.find(side, option) {
            self.0.swap_remove(index);
            send(side, false, option, out);
        }
    }

    /// Returns whether the option has just come on, or just gone off.
    pub fn receive(&mut self, verb: Verb, option: u8, out: &mut Vec<u8>) -> Option<(Side, bool)> {
        let side = if matches!(verb, Verb::Do | Verb::Dont) { Side::Server } else { Side::Client };
        let wants_on = matches!(verb, Verb::Do | Verb::Will);
        let Some(index) = self.find(side, option) else {
            if wants_on {
                send(side, false, option, out);
            }
            return None;
        };
        match (self.0[index].2, wants_on) {
            (State::On, true) | (State::Declined, false) => return None,
            (State::Asked, true) => self.0[index].2 = State::On,
            (State::Asked, false) => {
                self.0[index].2 = State::Declined;
                return None;
            }
            (State::Declined, true) => {
                self.0[index].2 = State::On;
                send(side, true, option, out);
            }
            (State::On, false) => self.withdraw(side, option, out),
        }
        Some((side, wants_on))
    }

    fn find(&self, side: Side, option: u8) -> Option<usize> {
        self.0.iter().position(|entry| (entry.0, entry.1) == (side, option))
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
