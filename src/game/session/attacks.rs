//! Attacks that were typed ahead. Once their fight is over they would fail, or start another that nobody meant.

use super::input;
use crate::game::commands;
use crate::game::core::sessions::Line;
use crate::game::core::{Effect, Game};
use crate::text::{Style, words};
use crate::world::CharId;

/// Drops the attacks that wait for a player whose fight has just ended, up to any step to another room.
pub(super) fn drop_waiting(game: &mut Game, me: CharId) {
    if game.world.character(me).is_none_or(|character| character.fighting.is_some()) {
        return;
    }
    let Some(connection) = game.link_of(me) else { return };
    let Some(session) = game.sessions.all.get(&connection).filter(|session| session.dialog.is_none()) else { return };
    let mut places = Vec::new();
    for (place, queued) in session.queue.iter().enumerate() {
        let lines = match &queued.line {
            Line::Typed(input) => input::commands_of(game, me, &input.line, &session.history),
            Line::Expanded(line) => vec![line.clone()],
        };
        if lines.iter().any(|line| commands::is_a_step(game, me, line)) {
            break;
        }
        if !lines.is_empty() && lines.iter().all(|line| commands::is_an_attack(game, me, line)) {
            places.push(place);
        }
    }
    if places.is_empty() {
        return;
    }

    for &place in places.iter().rev() {
        let dropped = game.sessions.of(connection).queue.remove(place);
        if dropped.is_some_and(|queued| queued.line.is_typed()) {
            game.effects.push(Effect::LineTaken(connection));
        }
    }
    let news = format!("The fight is over: {} dropped.", words::count(places.len(), "waiting attack"));
    game.tell(me, Style::Faint.on(news));
}
