//! The steps of a dialog: what follows a typed answer, or the result of slow work.

use super::{archetypes, login, password, resume, tokens};
use crate::game::core::dialog::Dialog;
use crate::game::core::{Answer, Game, text_editor};
use crate::text::{ConnectionId, Secret};

/// Takes a typed answer. Each step returns the dialog that follows it, or `None` when there is nothing more to ask.
pub(super) fn reply(game: &mut Game, connection: ConnectionId, dialog: Dialog, line: String) {
    let next = match dialog {
        Dialog::Name => login::take_name(game, connection, line.trim()),
        Dialog::Create(name) => login::confirm_new_name(game, connection, name, line.trim()),
        Dialog::Race(newcomer) => archetypes::take_race(game, connection, newcomer, line.trim()),
        Dialog::Class(newcomer) => archetypes::take_class(game, connection, newcomer, line.trim()),
        Dialog::Password(check) => password::verify(game, connection, check, Secret(line)),
        Dialog::NewPassword(purpose) => password::choose(game, connection, purpose, Secret(line)),
        Dialog::RepeatPassword(purpose, first) => password::repeat(game, connection, purpose, first, Secret(line)),
        Dialog::Editing(draft) => text_editor::take_line(game, connection, draft, &line),
        waiting => Some(waiting),
    };
    set_next_dialog(game, connection, next);
}

/// Takes the result of the slow work that a dialog was waiting for.
pub fn answer(game: &mut Game, connection: ConnectionId, answer: Answer) {
    let Some(session) = game.sessions.all.get_mut(&connection) else { return };
    let Some(dialog) = session.dialog.take() else { return };
    game.sessions.resume(connection);
    let next = match (dialog, answer) {
        (Dialog::LookUp(name), Answer::Player(stored)) => login::looked_up(game, connection, name, stored),
        (Dialog::Entering(pending), Answer::Player(stored)) => {
            let next = login::enter(game, connection, pending, stored);
            if let Some(me) = game.sessions.all.get(&connection).and_then(|session| session.character) {
                tokens::note_password(game, me);
            }
            next
        }
        (Dialog::Password(check), Answer::Verified(is_right)) => password::verified(game, connection, check, is_right),
        (Dialog::Returning(name), Answer::Player(stored)) => {
            login::enter_after_copyover(game, connection, name, stored)
        }
        (Dialog::Resuming(name, request), Answer::Player(stored)) => {
            resume::enter(game, connection, name, request, stored)
        }
        (Dialog::Awaiting(then), answer) => {
            if let Some(me) = game.sessions.of(connection).character {
                let outcome = then(game, answer);
                game.report(me, outcome);
            }
            None
        }
        (Dialog::Hashing(purpose), Answer::Hash(hash)) => password::hashed(game, connection, purpose, hash),
        _ => {
            game.send(connection, "The server could not finish that. Nothing was changed; please try again.");
            let is_playing = game.sessions.of(connection).character.is_some();
            if is_playing { None } else { Some(Dialog::Name) }
        }
    };
    set_next_dialog(game, connection, next);
}

fn set_next_dialog(game: &mut Game, connection: ConnectionId, next: Option<Dialog>) {
    let Some(session) = game.sessions.all.get_mut(&connection) else { return };
    // The step itself may have begun another dialog, which then stands.
    if session.dialog.is_none() {
        session.dialog = next;
    }
}
