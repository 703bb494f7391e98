//! Coming into the world and leaving it.

use crate::game::core::sessions::close;
use crate::game::core::{Game, Happening, Outcome, Personal, Scene, Timer, audit_log, players, saving};
use crate::game::engine::senses::look;
use crate::game::engine::things;
use crate::record::PlayerRecord;
use crate::rules::{Gold, Span};
use crate::text::{ConnectionId, Output, Style};
use crate::world::{CharId, Place, Player};

const STARTING_GOLD: Gold = Gold(100);

pub fn create(game: &mut Game, connection: ConnectionId, player: Player) {
    let me = players::create(game, player, 1, STARTING_GOLD, game.start_room);
    let zone = game.world.atlas.zones[game.world[game.start_room].proto.zone.0].clone();
    for proto in
        zone.starter_kit.iter().filter_map(|vnum| game.world.atlas.objects.get(vnum).cloned()).collect::<Vec<_>>()
    {
        let place =
            things::wear::free_slot(&game.world, me, &proto).map_or(Place::Carried(me), |slot| Place::Worn(me, slot));
        game.world.create_object(&proto, place);
    }
    let greeting = format!("Welcome, {}. Type 'help' or 'hint' at any time.", game.world[me].name());
    arrive(game, connection, me, &greeting, "$n has come into the world.");
    saving::hurry(game);
}

pub fn restore(game: &mut Game, connection: ConnectionId, record: PlayerRecord, is_copyover: bool) {
    let greeting = if is_copyover { "The game is back.".into() } else { format!("Welcome back, {}.", record.name) };
    let me = players::restore(game, record);
    arrive(game, connection, me, &greeting, if is_copyover { "" } else { "$n has entered the game." });
}

/// There is only ever one body, so a second login moves into it and the first is hung up on.
pub fn take_over(game: &mut Game, connection: ConnectionId, me: CharId) {
    game.announce(Happening::Reconnecting(me));
    let greeting = match game.link_of(me) {
        None => "You are back in your body, where you left it.",
        Some(old) => {
            game.sessions.of(old).character = None;
            close(game, old, "Your character has logged in from somewhere else, so this connection is closed.");
            "You take over your body from your other connection."
        }
    };
    arrive(game, connection, me, greeting, "$n has reconnected.");
}

fn arrive(game: &mut Game, connection: ConnectionId, me: CharId, greeting: &str, to_room: &str) {
    let session = game.sessions.of(connection);
    session.character = Some(me);
    let Some(player) = game.world.player_mut(me) else { return };
    game.saving.forget_departed(&player.name);
    (player.last_login, player.last_address) = (game.wall, Some(session.address));
    let origin = format!("from {}, by {}", session.address, session.transport);
    player.visit.link = Some(connection);
    if session.has_screen_reader {
        player.preferences.switches |= crate::world::Switch::Screenreader;
    }
    let display = player.preferences.display();
    game.tell(me, Output::Display(display));
    game.tell(me, Style::Good.on(format!("\n{greeting}\n")));
    // After a copyover there is nothing to tell.
    let is_copyover = to_room.is_empty();
    if !is_copyover {
        audit_log::record(game, me, audit_log::Kind::Login, origin);
        tell_of_lost_class(game, me);
        game.announce(Happening::Greeted(me));
    }
    Scene::of(me).tell_watchers(game, to_room);
    game.announce(Happening::Entering { who: me, is_copyover });
    look::show_room(game, me, look::Detail::Full);
    game.announce(Happening::Entered(me));
}

fn tell_of_lost_class(game: &mut Game, me: CharId) {
    let Ok(Player { lost_class: Some(lost), class, .. }) = game.player(me) else { return };
    let news = format!(
        "This game no longer has your class, {lost}. You play as a {class} until it returns, or the staff give you another."
    );
    game.tell(me, Style::Notice.on(news));
}

/// Pulling the plug is no way out of a fight, so that has to end first.
pub fn leave_if_still_linkless(game: &mut Game, me: CharId) {
    let Some(visit) = game.world[me].player().map(|player| &player.visit).filter(|visit| visit.link.is_none()) else {
        return;
    };
    let left = (visit.link_lost_at + Span::minutes(game.settings.game.linkdead_minutes)).since(game.world.now);
    if left > Span(0) || game.world[me].fighting.is_some() {
        game.after(left.max(Span::ROUND), Timer::Character(me, Personal::LinkLost));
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
    leave(game, me, "Saved. Goodbye, and come back with the tide.");
    Ok(())
}

/// The farewell is said, and the connection closed, once the character is on disk.
pub fn leave(game: &mut Game, me: CharId, farewell: &str) {
    Scene::of(me).tell_watchers(game, "$n has left the game.");
    game.announce(Happening::Leaving(me));
    tracing::info!(name = game.world[me].name(), "left the game");

    if let Some(connection) = game.link_of(me) {
        game.sessions.of(connection).character = None;
        saving::confirm_and_close(game, connection, farewell);
    }
    players::put_away(game, me);
}
