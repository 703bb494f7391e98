//! A row of the command tables. The dispatcher goes by its flags, and never by its name.

use std::borrow::Cow;
use std::sync::Arc;

use crate::area::Trigger;
use crate::command::Line;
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

/// Like `row!`, for a grammar that reads a sum of money, and so needs the game's words.
macro_rules! money_row {
    ($name:literal, $position:expr, $grammar:expr => $($handler:ident)::+, $usage:literal) => {
        $crate::game::commands::row::Command::new($name, $position, $usage, |game, me, arguments| {
            let parsed = $crate::command::parse(|input| $grammar(game.world.words(), input), arguments)?;
            $($handler)::+(game, me, parsed)
        })
    };
}

/// A command's grammar and its handler, joined.
type Handler = fn(&mut Game, CharId, &str) -> Outcome;

/// Whether a line that starts with a command's name is meant for it.
type Test = fn(&Game, CharId, &Line) -> bool;

/// What a command does.
#[derive(Clone)]
pub enum Action {
    Handler(Handler),
    Script(Arc<Trigger>),
    /// It uses the power of this name.
    Power(String),
    /// It uses the class move whose name starts with the command's.
    Move,
    /// It speaks on the channel of the command's name.
    Channel,
}

/// What a built-in row needs of the data, in order to be a command at all.
#[derive(Clone, Copy, PartialEq)]
pub enum Needs {
    Nothing,
    Power,
    Channel,
    Cycle,
}

/// One command. Each flag is explained at the method that sets it.
#[derive(Clone)]
pub struct Command {
    pub name: Cow<'static, str>,
    /// The lowest position in which it can be used.
    pub position: Position,
    /// The lowest rank that has it.
    pub rank: Rank,
    /// Its forms, parted by ` | `. They may name the game's words, as in `{coins}`.
    pub usage: Cow<'static, str>,
    pub action: Action,
    pub needs: Needs,
    /// The built-in command that this is another name for.
    pub same_as: Option<&'static str>,
    pub signs: &'static [char],
    pub is_spelled_out: bool,
    pub leaves_abbreviations: bool,
    pub is_in_person: bool,
    pub is_by_choice: bool,
    pub is_open_to_imports: bool,
    pub is_speech: bool,
    pub takes_words: bool,
    pub works_while_frozen: bool,
    pub is_beyond_scripts: bool,
    pub is_secret: bool,
    pub is_for_own_body: bool,
    pub yields_to_socials: bool,
    pub is_reflex: bool,
    pub is_step: bool,
    pub keeps_semicolons: bool,
    pub names_power: bool,
    pub is_meant: Option<Test>,
}

impl Command {
    pub const fn new(name: &'static str, position: Position, usage: &'static str, run: Handler) -> Command {
        Command::of(Cow::Borrowed(name), position, Cow::Borrowed(usage), Action::Handler(run))
    }

    pub const fn of(name: Cow<'static, str>, position: Position, usage: Cow<'static, str>, action: Action) -> Command {
        Command {
            name,
            position,
            rank: Rank::Player,
            usage,
            action,
            needs: Needs::Nothing,
            same_as: None,
            signs: &[],
            is_spelled_out: false,
            leaves_abbreviations: false,
            is_in_person: false,
            is_by_choice: false,
            is_open_to_imports: false,
            is_speech: false,
            takes_words: false,
            works_while_frozen: false,
            is_beyond_scripts: false,
            is_secret: false,
            is_for_own_body: false,
            yields_to_socials: false,
            is_reflex: false,
            is_step: false,
            keeps_semicolons: false,
            names_power: false,
            is_meant: None,
        }
    }

    pub const fn rank(mut self, rank: Rank) -> Command {
        self.rank = rank;
        self
    }

    /// Each of these marks stands for the command, with no blank after it.
    pub const fn signs(mut self, signs: &'static [char]) -> Command {
        self.signs = signs;
        self
    }

    /// It is too dangerous to be typed by accident, so it has no abbreviation.
    pub const fn spelled_out(mut self) -> Command {
        self.is_spelled_out = true;
        self
    }

    /// Only its whole name means it, since the start of that has always meant a staff command.
    pub const fn whole_name(mut self) -> Command {
        self.leaves_abbreviations = true;
        self
    }

    /// Nobody can be made to use it.
    pub const fn in_person(mut self) -> Command {
        self.is_in_person = true;
        self
    }

    /// Nobody can be made to use it, but a game's own scripts and commands may take its word.
    pub const fn by_choice(mut self) -> Command {
        self.is_by_choice = true;
        self
    }

    /// Though it is `in_person`, the triggers of an area that plays like tbaMUD are offered it, as in 'board ship'.
    pub const fn open_to_imports(mut self) -> Command {
        self.is_open_to_imports = true;
        self
    }

    /// The muted cannot use it.
    pub const fn speech(mut self) -> Command {
        self.is_speech = true;
        self
    }

    /// Its argument is words for people to read, so a script's references in it become names.
    pub const fn words(mut self) -> Command {
        self.takes_words = true;
        self
    }

    /// The frozen can still use it.
    pub const fn while_frozen(mut self) -> Command {
        self.works_while_frozen = true;
        self
    }

    /// No script can take it over, or make anyone use it.
    pub const fn beyond_scripts(mut self) -> Command {
        self.is_beyond_scripts = true;
        self
    }

    /// The line may have a password in it by mistake, so it is not shown to whoever snoops.
    pub const fn secret(mut self) -> Command {
        self.is_secret = true;
        self
    }

    /// Typed in full, it is run by the player even while they have switched into a mobile.
    pub const fn own_body(mut self) -> Command {
        self.is_for_own_body = true;
        self
    }

    /// It is a command only while the data has a power, a channel or a cycle of its name. The row keeps its abbreviations.
    pub const fn needs(mut self, needs: Needs) -> Command {
        self.needs = needs;
        self
    }

    /// It is newer than the socials, which keep the abbreviations that they had. A game's own move or channel of the
    /// same name takes its place.
    pub const fn after_socials(mut self) -> Command {
        self.yields_to_socials = true;
        self
    }

    /// It runs even in a wait state, ahead of the lines that are waiting.
    pub const fn reflex(mut self) -> Command {
        self.is_reflex = true;
        self
    }

    /// It takes the player to another room, so an attack that is typed after it is not meant for the present foe.
    pub const fn step(mut self) -> Command {
        self.is_step = true;
        self
    }

    /// A semicolon in its argument never starts another command.
    pub const fn with_semicolons(mut self) -> Command {
        self.keeps_semicolons = true;
        self
    }

    /// Its argument starts with the name of the power that it uses.
    pub const fn names_power(mut self) -> Command {
        self.names_power = true;
        self
    }

    /// Its name meant something else before it came, and still does in a line that fails this test.
    pub const fn only_if(mut self, test: Test) -> Command {
        self.is_meant = Some(test);
        self
    }

    /// The name by which scripts and help know it.
    pub fn usual_name(&self) -> &str {
        self.same_as.unwrap_or(&self.name)
    }

    pub fn forms(&self) -> impl Iterator<Item = &str> {
        self.usage.split(" | ")
    }

    /// The forms to show someone whose arguments fit none. Of a long list, it is those with their first word.
    pub fn forms_for(&self, arguments: &str) -> Vec<&str> {
        const MOST_SHOWN: usize = 12;
        let all: Vec<&str> = self.forms().collect();
        let first = arguments.split_whitespace().next().unwrap_or("").to_lowercase();
        let has_first =
            |form: &&str| form.split(' ').nth(1).is_some_and(|words| words.split('|').any(|word| word == first));
        let near: Vec<&str> = all.iter().copied().filter(has_first).collect();
        if all.len() <= MOST_SHOWN || near.is_empty() { all } else { near }
    }
}
