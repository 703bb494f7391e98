//! Questions that take the next line for their answer, and the slow work between them.

use super::{login, password};
use crate::game::{Answer, Game, Outcome, Request, Secret};
use crate::rules::{Class, Named, PlayerName};
use crate::text::{Asks, ConnectionId, Prompt};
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
    Composing(Box<super::composing::Composition>),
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
    super::ask(game, connection, request);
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

/// Each step returns the dialog that follows it, or `None` when there is nothing more to ask.
pub fn reply(game: &mut Game, connection: ConnectionId, dialog: Dialog, line: String) {
    let next = match dialog {
        Dialog::Name => login::name(game, connection, line.trim()),
        Dialog::Create(name) => login::confirm(game, connection, name, line.trim()),
        Dialog::Class(name, hash) => login::class(game, connection, name, hash, line.trim()),
        Dialog::Password(challenge) => password::check(game, connection, challenge, Secret(line)),
        Dialog::NewPassword(purpose) => password::choose(game, connection, purpose, Secret(line)),
        Dialog::RepeatPassword(purpose, first) => password::repeat(game, connection, purpose, first, Secret(line)),
        Dialog::Composing(text) => super::composing::line(game, connection, text, line),
        waiting => Some(waiting),
    };
    go_on(game, connection, next);
}

pub fn answer(game: &mut Game, connection: ConnectionId, answer: Answer) {
    let Some(dialog) = game.sessions.all.get_mut(&connection).and_then(|session| session.dialog.take()) else { return };
    game.sessions.resume(connection);
    let next = match (dialog, answer) {
        (Dialog::LookUp(name), Answer::Player(stored)) => login::looked_up(game, connection, name, stored),
        (Dialog::Entering(claimant), Answer::Player(stored)) => login::enter(game, connection, claimant, stored),
        (Dialog::Password(challenge), Answer::Verified(is_right)) => {
            password::checked(game, connection, challenge, is_right)
        }
        (Dialog::Returning(name), Answer::Player(stored)) => login::returned(game, connection, name, stored),
        (Dialog::Awaiting(then), answer) => game.sessions.of(connection).character.and_then(|me| {
            let outcome = then(game, answer);
            game.report(me, outcome);
            None
        }),
        (Dialog::Hashing(purpose), Answer::Hash(hash)) => password::hashed(game, connection, purpose, hash),
        _ => {
            game.send(connection, "The server could not finish that. Nothing was changed; please try again.");
            game.sessions.of(connection).character.is_none().then_some(Dialog::Name)
        }
    };
    go_on(game, connection, next);
}

fn go_on(game: &mut Game, connection: ConnectionId, next: Option<Dialog>) {
    if let Some(session) = game.sessions.all.get_mut(&connection) {
        // The step itself may have begun another.
        session.dialog = session.dialog.take().or(next);
    }
}
