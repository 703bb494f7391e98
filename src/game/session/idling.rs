//! No camping: whoever types nothing for long enough is warned, saved and logged out.

use super::presence;
use crate::game::core::{Game, Personal, Timer};
use crate::rules::Span;
use crate::text::Style;
use crate::world::CharId;

const WARNING: Span = Span::seconds(30);

pub fn note_activity(game: &mut Game, me: CharId) {
    let now = game.world.now;
    game.world[me].player_mut().into_iter().for_each(|player| player.visit.active_at = now);
    if game.settings.game.idle_minutes > 0 {
        game.after(
            Span(Span::minutes(game.settings.game.idle_minutes).0 - WARNING.0),
            Timer::Character(me, Personal::Idle),
        );
    }
}

pub fn review(game: &mut Game, me: CharId) {
    let Some(active_at) = game.world[me].player().map(|player| player.visit.active_at) else { return };
    let allowed = Span::minutes(game.settings.game.idle_minutes);
    match (active_at + allowed).since(game.world.now) {
        Span(0) => {
            presence::leave(game, me, &format!("You were idle for {allowed}, so you have been saved and logged out."))
        }
        left if left <= WARNING => {
            game.tell(
                me,
                Style::Notice.on(format!("You are idle. Type any command within {left}, or you will be logged out.")),
            );
            game.after(left, Timer::Character(me, Personal::Idle));
        }
        left => game.after(Span(left.0 - WARNING.0), Timer::Character(me, Personal::Idle)),
    }
}
