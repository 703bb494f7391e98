//! What the bots type. Each knows its answer by words that only that answer has.

use crate::bot::name;

pub const SCORE_SIGNS: &[&str] = &["Hit points"];
const PLAIN: [(&str, &[&str]); 3] = [
    ("look", &["[Exits:", "pitch black", "You are blind", "You are asleep"]),
    ("score", SCORE_SIGNS),
    ("inventory", &["You are carrying"]),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Habit {
    Plain,
    Fighting,
    Walking,
    /// And plain between whiles.
    Talking {
        every: usize,
    },
    Trading,
    /// In threes, of whom the first leads from fight to fight and from floor to floor.
    Delving,
}

impl Habit {
    /// A fifth are active, in pairs.
    pub fn mixed(index: usize) -> Habit {
        let active = [Habit::Fighting, Habit::Walking, Habit::Talking { every: 1 }, Habit::Trading];
        active.get(index / 2 % 20).copied().unwrap_or(Habit::Plain)
    }

    /// A line that brings a wait state has no signs, and so is not timed.
    pub fn line(self, index: usize, second: usize) -> (String, &'static [&'static str]) {
        let turn = index / 2 + second;
        let partner = name(index ^ 1);
        // Parties do not move in step with each other.
        let party_turn = index / 3 + second;
        match self {
            Habit::Fighting => (["kill sparring", "kick", "look"][turn % 3].into(), &[]),
            Habit::Walking => (["n", "e", "s", "w", "e", "n", "w", "s"][turn % 8].into(), &[]),
            Habit::Talking { every } if (index + second).is_multiple_of(every) => {
                ("say The tide is on the turn.".into(), &["You say", "You are asleep"])
            }
            Habit::Delving if index.is_multiple_of(3) => (["run", "run", "descend"][party_turn % 3].into(), &[]),
            Habit::Delving if party_turn.is_multiple_of(2) => ("yes".into(), &[]),
            Habit::Trading => {
                let opening = if index.is_multiple_of(2) { format!("trade {partner}") } else { "trade accept".into() };
                ([&opening, "trade add 1 gold", "trade offer", "trade deal"][turn % 4].into(), &[])
            }
            _ => (PLAIN[turn % 3].0.into(), PLAIN[turn % 3].1),
        }
    }
}
