//! Questions that take the next line for their answer, and the slow work between them.

use super::{Answer, Game, Outcome, Request, sessions};
use crate::rules::{Class, Named, PlayerName};
use crate::text::{Asks, Prompt, Secret};
use crate::world::CharId;

pub enum Dialog {
    Name,
    /// Waits for the record, to learn whether the name is new.
    LookUp(PlayerName),
    Create(PlayerName),
    /// Asks, and then waits for the verdict.
    Password(Challenge),
    NewPassword(Purpose),
    RepeatPassword(Purpose, Secret),
    Hashing(Purpose),
    Class(PlayerName, String),
    /// Waits for the record once more: while we talked, someone may have played this character or taken the name.
    Entering(Claimant),
    Composing(Box<crate::game::core::text_editor::Composition>),
    /// Waits for the record of someone who was playing before a copyover.
    Returning(PlayerName),
    /// A command waits for slow work, and then goes on.
    Awaiting(Sequel),
}

type Sequel = Box<dyn FnOnce(&mut Game, Answer) -> Outcome + Send>;

/// A handler's last step. `then` is not run if the link is lost meanwhile.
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

pub enum Purpose {
    Login(PlayerName),
    Change,
    Delete,
}

pub struct Challenge {
    pub purpose: Purpose,
    pub hash: String,
    pub failures: u32,
    /// The client gave the password, and must be told how it went.
    pub is_automatic: bool,
    /// The character was last played from this address.
    pub is_at_home: bool,
}

pub struct Claimant {
    pub name: PlayerName,
    pub hash: String,
    pub new_as: Option<Class>,
}

impl Dialog {
    pub fn prompt(&self) -> Option<Prompt> {
        let (text, asks) = match self {
            Dialog::Name => ("Name: ".to_owned(), Asks::Name),
            Dialog::Composing(_) => ("] ".into(), Asks::Text),
            Dialog::Create(name) => (format!("Create {name}? (y/n) "), Asks::YesOrNo),
            Dialog::Password(Challenge { purpose: Purpose::Change, .. }) => {
                ("Current password: ".into(), Asks::Password)
            }
            Dialog::Password(_) => ("Password: ".into(), Asks::Password),
            Dialog::NewPassword(Purpose::Change) => ("New password: ".into(), Asks::NewPassword),
            Dialog::NewPassword(_) => ("Password: ".into(), Asks::NewPassword),
            Dialog::RepeatPassword(..) => ("Repeat password: ".into(), Asks::NewPassword),
            Dialog::Class(..) => (format!("Class ({}): ", Class::names()), Asks::Class),
            Dialog::LookUp(_)
            | Dialog::Hashing(_)
            | Dialog::Entering(_)
            | Dialog::Returning(_)
            | Dialog::Awaiting(_) => return None,
        };
        Some(Prompt { text: text.into(), asks })
    }
}
