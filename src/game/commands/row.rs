//! A row of the command tables. The dispatcher goes by its flags, and never by its name.

use crate::game::core::{Game, Outcome};
use crate::rules::{Position, Rank};
use crate::world::CharId;

/// Makes a row. A value in brackets after the handler is passed to it too, so that several rows can share one.
macro_rules! row {
    ($name:literal, $position:expr, $grammar:expr => $($handler:ident)::+ $([$variant:expr])?, $usage:literal) => {
        $crate::game::commands::row::Command::new($name, $position, $usage, |game, me, arguments| {
            $($handler)::+(game, me, $($variant,)? $crate::command::parse($grammar, arguments)?)
        })
    };
}

/// A command's grammar and its handler, joined.
type Handler = fn(&mut Game, CharId, &str) -> Outcome;

/// One command. Each flag is explained at the method that sets it.
pub struct Command {
    pub name: &'static str,
    /// The lowest position in which it can be used.
    pub position: Position,
    /// The lowest rank that has it.
    pub rank: Rank,
    /// Its forms, parted by ` | `.
    usage: &'static str,
    pub run: Handler,
    pub signs: &'static [char],
    pub is_spelled_out: bool,
    pub is_in_person: bool,
    pub is_speech: bool,
    pub takes_words: bool,
    pub works_while_frozen: bool,
    pub is_beyond_scripts: bool,
    pub is_secret: bool,
    pub is_for_own_body: bool,
}

impl Command {
    pub const fn new(name: &'static str, position: Position, usage: &'static str, run: Handler) -> Command {
        Command {
            name,
            position,
            rank: Rank::Player,
            usage,
            run,
            signs: &[],
            is_spelled_out: false,
            is_in_person: false,
            is_speech: false,
            takes_words: false,
            works_while_frozen: false,
            is_beyond_scripts: false,
            is_secret: false,
            is_for_own_body: false,
        }
    }

    pub const fn rank(self, rank: Rank) -> Command {
        Command { rank, ..self }
    }

    /// Each of these marks stands for the command, with no blank after it.
    pub const fn signs(self, signs: &'static [char]) -> Command {
        Command { signs, ..self }
    }

    /// It is too dangerous to be typed by accident, so it has no abbreviation.
    pub const fn spelled_out(self) -> Command {
        Command { is_spelled_out: true, ..self }
    }

    /// Nobody can be made to use it.
    pub const fn in_person(self) -> Command {
        Command { is_in_person: true, ..self }
    }

    /// The muted cannot use it.
    pub const fn speech(self) -> Command {
        Command { is_speech: true, ..self }
    }

    /// Its argument is words for people to read, so a script's references in it become names.
    pub const fn words(self) -> Command {
        Command { takes_words: true, ..self }
    }

    /// The frozen can still use it.
    pub const fn while_frozen(self) -> Command {
        Command { works_while_frozen: true, ..self }
    }

    /// No script can take it over, or make anyone use it.
    pub const fn beyond_scripts(self) -> Command {
        Command { is_beyond_scripts: true, ..self }
    }

    /// The line may have a password in it by mistake, so it is not shown to whoever snoops.
    pub const fn secret(self) -> Command {
        Command { is_secret: true, ..self }
    }

    /// Typed in full, it is run by the player even while they have switched into a mobile.
    pub const fn own_body(self) -> Command {
        Command { is_for_own_body: true, ..self }
    }

    pub fn forms(&self) -> impl Iterator<Item = &'static str> {
        self.usage.split(" | ")
    }
}
