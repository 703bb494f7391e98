//! The servers whose ways an area may follow.

use crate::rules::named;

named! {
    /// The server that an area was written for. Its scripts, resets and shops then behave as they do there.
    pub enum CodeBase as "code base" { Diku, Circle, Tbamud, Merc, Rom, Smaug }
}

const DIKU: &str = "This world comes from DikuMUD, by Sebastian Hammer, Michael Seifert,\n  \
                    Hans Henrik Staerfeldt, Tom Madsen and Katja Nyboe.";

/// A notice that a code base's licence asks for.
pub struct Credit {
    /// A text that has this word has given the credit already.
    pub mark: &'static str,
    pub notice: String,
}

impl CodeBase {
    pub fn title(self) -> &'static str {
        match self {
            CodeBase::Diku => "DikuMUD",
            CodeBase::Circle => "CircleMUD",
            CodeBase::Tbamud => "tbaMUD",
            CodeBase::Merc => "Merc",
            CodeBase::Rom => "ROM",
            CodeBase::Smaug => "SMAUG",
        }
    }

    /// Those whom a game with one of its worlds must name.
    pub fn credits(self) -> Vec<Credit> {
        let credit = |mark, notice: &str| Credit { mark, notice: notice.into() };
        let diku = credit("Nyboe", DIKU);
        let merc = credit("Merc", "It draws on Merc, by Furey, Hatchet and Kahn.");
        match self {
            CodeBase::Diku => vec![diku],
            CodeBase::Circle | CodeBase::Tbamud => {
                vec![diku, credit("Elson", "It draws on CircleMUD, by Jeremy Elson.")]
            }
            CodeBase::Merc => vec![diku, merc],
            CodeBase::Rom => {
                vec![diku, merc, credit("Taylor", "It is based on ROM 2.4 beta, copyright 1993-1998 Russ Taylor.")]
            }
            CodeBase::Smaug => {
                vec![diku, merc, credit("Thoric", "It draws on SMAUG, by Thoric (Derek Snider) and others.")]
            }
        }
    }
}
