//! A page comes back by its token: into its own waiting session if there is one, or else as by any login.

use super::login::{self, Found};
use super::presence::{self, Entry};
use super::{state, tokens};
use crate::game::core::dialog::Dialog;
use crate::game::core::page_link::Abandoned;
use crate::game::core::players::Stored;
use crate::game::core::sessions::{ask, close};
use crate::game::core::{Game, Request, audit_log, page_link};
use crate::rules::PlayerName;
use crate::text::page::{Resume, SignIn};
use crate::text::update::Update;
use crate::text::{ConnectionId, Output};
use crate::world::CharId;

/// It is ignored anywhere but at the name prompt.
pub fn begin(game: &mut Game, connection: ConnectionId, resume: Resume) {
    if !matches!(game.sessions.of(connection).dialog, Some(Dialog::Name)) {
        return;
    }
    match PlayerName::parse(&resume.name) {
        Some(name) if tokens::is_known(game, &name, &tokens::digest(&resume.token.0)) => {
            ask(game, connection, Request::Player(name.clone()));
            game.sessions.of(connection).dialog = Some(Dialog::Resuming(name, resume));
        }
        _ => game.send(connection, Update::SignIn(SignIn::Refused)),
    }
}

/// Takes the character's record, and lets the page in if its token still holds.
pub(super) fn enter(
    game: &mut Game,
    connection: ConnectionId,
    name: PlayerName,
    resume: Resume,
    stored: Stored,
) -> Option<Dialog> {
    let token = tokens::digest(&resume.token.0);
    let found = login::find_character(game, connection, &name, stored).unwrap_or(Found::New);
    let is_valid = found.credentials(game).is_some_and(|current| tokens::is_valid(game, &name, &current.hash, &token));
    if !is_valid {
        game.send(connection, Update::SignIn(SignIn::Refused));
        return Some(Dialog::Name);
    }
    if login::close_if_banned(game, connection, &name, &found) {
        return None;
    }
    match found {
        Found::Playing(me) if resume.is_automatic && is_played_elsewhere(game, connection, me) => {
            close(game, connection, "You are playing somewhere else now.");
            return None;
        }
        Found::Playing(me) if game.page_of(me).is_some_and(|page| page.token.as_ref() == Some(&token)) => {
            carry_on(game, connection, me, resume.seen);
        }
        Found::Playing(me) => {
            send_what_was_missed(game, connection, me, &token, resume.seen);
            presence::take_over(game, connection, me);
        }
        Found::Offline(record) => presence::restore(game, connection, *record, Entry::Login),
        Found::New => return Some(Dialog::Name),
    }
    let me = game.sessions.all.get(&connection)?.character?;
    tokens::note_use(game, me, token);
    None
}

fn tab_of(game: &Game, connection: ConnectionId) -> Option<&str> {
    Some(&game.sessions.all[&connection].page.as_ref()?.tab)
}

fn is_played_elsewhere(game: &Game, connection: ConnectionId, me: CharId) -> bool {
    match game.page_of(me) {
        Some(page) => !page.is_away && Some(page.tab.as_str()) != tab_of(game, connection),
        None => game.link_of(me).is_some(),
    }
}

/// Sends the text that went to this browser while its link was dead, and nobody knew yet.
fn send_what_was_missed(game: &mut Game, connection: ConnectionId, me: CharId, token: &str, seen: u64) {
    let Some(page) = game.states.get::<Abandoned>().0.get(&me) else { return };
    if page.token.as_deref() == Some(token) {
        for output in page.transcript.since(seen) {
            game.send_quietly(connection, output);
        }
    }
}

/// Moves the player from their old session to this one. Nobody else can tell, and nothing of theirs is broken off.
fn carry_on(game: &mut Game, connection: ConnectionId, me: CharId, seen: u64) {
    let Some(old_connection) = game.link_of(me) else { return };
    page_link::drop_waiting_lines(game, old_connection);
    let is_same_tab = game.page_of(me).map(|page| page.tab.as_str()) == tab_of(game, connection);
    let old = game.sessions.of(old_connection);
    old.character = None;
    let old_address = old.address;
    let transcript = old.page.as_mut().map(|page| std::mem::take(&mut page.transcript)).unwrap_or_default();
    let dialog = old.dialog.take_if(|dialog| match dialog {
        Dialog::Editing(_) => true,
        // Whoever has only stolen the token must not come in at the choosing of a new password.
        Dialog::Password(_) | Dialog::NewPassword(_) | Dialog::RepeatPassword(..) => is_same_tab && old.waiting == 0,
        _ => false,
    });
    let history = std::mem::take(&mut old.history);
    let shown = std::mem::take(&mut old.shown);
    close(game, old_connection, "You are playing in another tab now.");

    let missed = transcript.since(seen);
    let session = game.sessions.of(connection);
    session.character = Some(me);
    session.dialog = dialog;
    session.history = history;
    session.shown = shown;
    if let Some(page) = &mut session.page {
        page.transcript = transcript;
    }
    let address = session.address;
    let Some(player) = game.world.player_mut(me) else { return };
    player.visit.link = Some(connection);
    player.last_address = Some(address);
    let display = player.preferences.display();
    if address != old_address {
        audit_log::record(game, me, audit_log::Kind::Login, format!("from {address}, by web"));
    }
    game.send_quietly(connection, Output::Display(display));
    state::send_all(game, me);
    for output in missed {
        game.send_quietly(connection, output);
    }
}
