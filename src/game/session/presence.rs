//! How a player comes into the world and leaves it.

use super::{archetypes, password, starting, tokens};
use crate::game::core::sessions::close;
use crate::game::core::{CharacterTimer, Game, Happening, Outcome, Scene, Timer, audit_log, players, saving};
use crate::game::engine::senses::look;
use crate::game::engine::things::wear;
use crate::record::PlayerRecord;
use crate::rules::{Gold, Span};
use crate::text::{ConnectionId, Output, Style};
use crate::world::{CharId, Player, Switch};

/// The way in which a connection comes to have a body.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Entry {
    NewCharacter,
    Login,
    /// The body was still in the world, without a link.
    Reconnect,
    /// The body was still in the world, on another connection.
    TakeOver,
    /// The player stayed connected while the game restarted.
    Copyover,
}

impl Entry {
    fn greeting(self, name: &str) -> String {
        match self {
            Entry::NewCharacter => format!("Welcome, {name}. Type 'help' or 'hint' at any time."),
            Entry::Login => format!("Welcome back, {name}."),
            Entry::Reconnect => "You are back in your body, where you left it.".into(),
            Entry::TakeOver => "You take over your body from your other connection.".into(),
            Entry::Copyover => "The game is back.".into(),
        }
    }

    /// What those in the room are told, if anything.
    fn to_room(self) -> Option<&'static str> {
        match self {
            Entry::NewCharacter => Some("$n has come into the world."),
            Entry::Login => Some("$n has entered the game."),
            Entry::Reconnect | Entry::TakeOver => Some("$n has reconnected."),
            Entry::Copyover => None,
        }
    }
}

pub(super) fn create(game: &mut Game, connection: ConnectionId, player: Player) {
    let room = starting::room(game, &player);
    let me = players::create(game, player, 1, Gold::NONE, room);
    let address = game.sessions.of(connection).address;
    let why_less = starting::outfit(game, me, address);
    arrive(game, connection, me, Entry::NewCharacter);
    if let Some(reason) = why_less {
        game.tell(me, Style::Notice.on(reason));
    }
    saving::hurry(game);
}

pub(super) fn restore(game: &mut Game, connection: ConnectionId, record: PlayerRecord, entry: Entry) {
    let me = players::restore(game, record);
    arrive(game, connection, me, entry);
}

/// There is only ever one body, so a second login moves into it and the first is hung up on.
pub(super) fn take_over(game: &mut Game, connection: ConnectionId, me: CharId) {
    game.announce(Happening::Reconnecting(me));
    let Some(old) = game.link_of(me) else {
        arrive(game, connection, me, Entry::Reconnect);
        return;
    };
    game.sessions.of(old).character = None;
    close(game, old, "Your character has logged in from somewhere else, so this connection is closed.");
    arrive(game, connection, me, Entry::TakeOver);
}

fn arrive(game: &mut Game, connection: ConnectionId, me: CharId, entry: Entry) {
    let session = game.sessions.of(connection);
    session.character = Some(me);
    let Some(player) = game.world.player_mut(me) else { return };
    game.saving.forget_departed(&player.name);
    player.last_login = game.wall;
    player.last_address = Some(session.address);
    player.visit.link = Some(connection);
    player.visit.is_in_browser = session.page.is_some();
    if session.has_screen_reader {
        player.preferences.switches |= Switch::Screenreader;
    }

    let origin = format!("from {}, by {}", session.address, session.transport);
    let display = player.preferences.display();
    let greeting = entry.greeting(player.name.as_str());
    game.tell(me, Output::Display(display));
    game.tell(me, Style::Good.on(format!("\n{greeting}\n")).advice());

    // A copyover is no new login, so there is nothing to log and no news to tell.
    let is_copyover = entry == Entry::Copyover;
    if !is_copyover {
        audit_log::record(game, me, audit_log::Kind::Login, origin);
        archetypes::tell_of_losses(game, me);
        game.announce(Happening::Greeted(me));
        password::urge_change_if_old(game, me);
    }
    if let Some(template) = entry.to_room() {
        Scene::of(me).tell_watchers(game, template);
    }
    game.announce(Happening::Entering { who: me, is_copyover });
    look::show_room(game, me, look::Detail::Full);
    if !is_copyover {
        wear::warn_of_heavy_armor(game, me);
    }
    game.announce(Happening::Entered(me));
}

/// Logs out a player whose link has been lost for long enough.
pub fn leave_if_still_linkless(game: &mut Game, me: CharId) {
    let Some(player) = game.world[me].player() else { return };
    if player.visit.link.is_some() {
        return;
    }
    let deadline = player.visit.link_lost_at + Span::minutes(game.settings.game.linkdead_minutes);
    let left = deadline.since(game.world.now);
    // Pulling the plug is no way out of a fight, so that has to end first.
    if left > Span(0) || game.world[me].fighting.is_some() {
        game.after(left.max(Span::ROUND), Timer::Character(me, CharacterTimer::LinkLost));
    } else {
        leave(game, me, "");
    }
}

pub fn quit(game: &mut Game, me: CharId, party: Option<&str>) -> Outcome {
    game.player(me)?;
    if party.is_some() {
        refuse!("'quit' on its own leaves the game. To leave a party, use the slash: '/quit PARTY'.");
    }
    if game.world[me].fighting.is_some() {
        refuse!("You cannot quit in the middle of a fight. Win it, or flee.");
    }
    let farewell = format!("Saved. {}", game.world.rules().farewell);
    tokens::end_all(game, me);
    leave(game, me, &farewell);
    Ok(())
}

/// Takes a player out of the game. The farewell is said, and the connection closed, once the character is on disk.
pub fn leave(game: &mut Game, me: CharId, farewell: &str) {
    Scene::of(me).tell_watchers(game, "$n has left the game.");
    game.announce(Happening::Leaving(me));
    tracing::info!(name = game.world[me].name(), "left the game");

    if let Some(connection) = game.link_of(me) {
        game.sessions.of(connection).character = None;
        saving::confirm_and_close(game, connection, farewell);
    }
    players::unload(game, me);
}
