//! Questions that take the next line for their answer, and the slow work between them.

use std::sync::Arc;

use super::text_editor::Draft;
use super::{Answer, Game, Outcome, Request, sessions};
use crate::area::{Archetype, Ruleset};
use crate::rules::{Class, PlayerName, Race};
use crate::text::page::Resume;
use crate::text::{Asks, Prompt, Secret};
use crate::world::CharId;

/// What a connection is being asked, or what it waits for, when it is not taking commands.
pub enum Dialog {
    Name,
    /// Waits for the record, to learn whether the name is new.
    LookUp(PlayerName),
    /// Asks whether to make a new character of this name.
    Create(PlayerName),
    /// Asks for the password, and then waits for it to be checked.
    Password(PasswordCheck),
    NewPassword(Purpose),
    RepeatPassword(Purpose, Secret),
    /// Waits for the hash of a new password.
    Hashing(Purpose),
    /// Asks a new character's race, in a game that has two or more.
    Race(Newcomer),
    Class(Newcomer),
    /// Waits for the record once more: while we talked, someone may have played this character or taken the name.
    Entering(PendingLogin),
    /// The player is in the text editor.
    Editing(Box<Draft>),
    /// Waits for the record of someone who was playing before a copyover.
    Returning(PlayerName),
    /// Waits for the record of someone whose page has offered a token.
    Resuming(PlayerName, Resume),
    /// A command waits for slow work, and then goes on.
    Awaiting(Callback),
}

/// The rest of a command, to be run with the result of its slow work.
type Callback = Box<dyn FnOnce(&mut Game, Answer) -> Outcome + Send>;

/// Ends a handler by asking for slow work. `then` is run with the answer, unless the link is lost meanwhile.
pub fn await_answer(
    game: &mut Game,
    me: CharId,
    request: Request,
    then: impl FnOnce(&mut Game, Answer) -> Outcome + Send + 'static,
) -> Outcome {
    let connection = game.link_of(me).ok_or("You need a connection for that.")?;
    sessions::ask(game, connection, request);
    game.sessions.of(connection).dialog = Some(Dialog::Awaiting(Box::new(then)));
    Ok(())
}

/// Why a password is being asked for.
pub enum Purpose {
    Login(PlayerName),
    Change,
    Delete,
    MakeCodes,
    /// A recovery code with this digest has been given for that character.
    Recover {
        name: PlayerName,
        digest: String,
    },
}

/// A password that is being asked for, with what is needed to check it.
pub struct PasswordCheck {
    pub purpose: Purpose,
    pub hash: String,
    /// The digests of the recovery codes that will do in its place.
    pub codes: Vec<String>,
    pub failures: u32,
    /// The client gave the password, and must be told how it went.
    pub is_automatic: bool,
    /// The character was last played from this address.
    pub is_at_home: bool,
}

/// Someone who has given or chosen a password, and is about to enter the game.
pub struct PendingLogin {
    pub name: PlayerName,
    pub hash: String,
    /// The class and the race, if this is a new character.
    pub new_as: Option<(Class, Option<Race>)>,
    /// The digest of the recovery code that was given, if one was. The hash is then that of a new password.
    pub recovery_code: Option<String>,
}

/// A new character, as far as it has been made.
pub struct Newcomer {
    pub name: PlayerName,
    pub hash: String,
    pub race: Option<Race>,
}

impl Newcomer {
    /// The classes that it may choose from.
    pub fn classes<'a>(&self, rules: &'a Ruleset) -> Vec<&'a Arc<Archetype>> {
        let race = self.race.as_ref().and_then(|race| rules.race(race.as_str()));
        rules.classes_for(race.map(|race| &**race)).collect()
    }
}

impl Dialog {
    /// The question to show, or `None` while the dialog waits for the server.
    pub fn prompt(&self, rules: &Ruleset) -> Option<Prompt> {
        let (text, asks) = match self {
            Dialog::Name => ("Name: ".to_owned(), Asks::Name),
            Dialog::Editing(draft) => {
                return Some(Prompt { draft: draft.opening_text(), ..Prompt::new("] ", Asks::Text) });
            }
            Dialog::Create(name) => (format!("Create {name}? (y/n) "), Asks::YesOrNo),
            Dialog::Password(PasswordCheck { purpose: Purpose::Change, .. }) => {
                ("Current password: ".into(), Asks::Password)
            }
            Dialog::Password(_) => ("Password: ".into(), Asks::Password),
            Dialog::NewPassword(Purpose::Change | Purpose::Recover { .. }) => {
                ("New password: ".into(), Asks::NewPassword)
            }
            Dialog::NewPassword(_) => ("Password: ".into(), Asks::NewPassword),
            Dialog::RepeatPassword(..) => ("Repeat password: ".into(), Asks::NewPassword),
            Dialog::Race(_) => return Some(choice("Race", Asks::Race, rules.playable_races())),
            Dialog::Class(newcomer) => return Some(choice("Class", Asks::Class, newcomer.classes(rules))),
            Dialog::LookUp(_)
            | Dialog::Hashing(_)
            | Dialog::Entering(_)
            | Dialog::Returning(_)
            | Dialog::Resuming(..)
            | Dialog::Awaiting(_) => return None,
        };
        Some(Prompt::new(text, asks))
    }
}

fn choice<'a>(what: &str, asks: Asks, among: impl IntoIterator<Item = &'a Arc<Archetype>>) -> Prompt {
    let choices: Vec<String> = among.into_iter().map(|archetype| archetype.name.clone()).collect();
    let text = format!("{what} ({}): ", choices.join(", "));
    Prompt { choices, ..Prompt::new(text, asks) }
}
