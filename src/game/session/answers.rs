//! The steps of a dialog: what follows a typed answer, or the result of slow work.

use super::{login, password};
use crate::game::core::dialog::Dialog;
use crate::game::core::{Answer, Game};
use crate::text::{ConnectionId, Secret};

/// Each step returns the dialog that follows it, or `None` when there is nothing more to ask.
pub fn reply(game: &mut Game, connection: ConnectionId, dialog: Dialog, line: String) {
    let next = match dialog {
        Dialog::Name => login::name(game, connection, line.trim()),
        Dialog::Create(name) => login::confirm(game, connection, name, line.trim()),
        Dialog::Class(name, hash) => login::class(game, connection, name, hash, line.trim()),
        Dialog::Password(challenge) => password::check(game, connection, challenge, Secret(line)),
        Dialog::NewPassword(purpose) => password::choose(game, connection, purpose, Secret(line)),
        Dialog::RepeatPassword(purpose, first) => password::repeat(game, connection, purpose, first, Secret(line)),
        Dialog::Composing(text) => crate::game::core::text_editor::line(game, connection, text, line),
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
