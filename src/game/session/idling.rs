//! The idle timer, which prevents camping: whoever types nothing for long enough is warned, saved and logged out.

use super::presence;
use crate::game::core::{CharacterTimer, Game, Timer};
use crate::rules::Span;
use crate::text::Style;
use crate::world::CharId;

/// How long before the logout the warning comes.
const WARNING: Span = Span::seconds(30);

pub(super) fn note_activity(game: &mut Game, me: CharId) {
    let now = game.world.now;
    if let Some(player) = game.world[me].player_mut() {
        player.visit.active_at = now;
    }
    if game.settings.game.idle_minutes > 0 {
        let allowed = Span::minutes(game.settings.game.idle_minutes);
        set_timer_for_warning(game, me, allowed);
    }
}

fn set_timer_for_warning(game: &mut Game, me: CharId, time_left: Span) {
    let until_warning = Span(time_left.0 - WARNING.0);
    game.after(until_warning, Timer::Character(me, CharacterTimer::Idle));
}

/// Runs when the idle timer fires. The player may have typed something since it was set.
pub fn review(game: &mut Game, me: CharId) {
    let Some(player) = game.world[me].player() else { return };
    let allowed = Span::minutes(game.settings.game.idle_minutes);
    let deadline = player.visit.active_at + allowed;
    let left = deadline.since(game.world.now);
    if left == Span(0) {
        let farewell = format!("You were idle for {allowed}, so you have been saved and logged out.");
        presence::leave(game, me, &farewell);
    } else if left <= WARNING {
        let warning = format!("You are idle. Type any command within {left}, or you will be logged out.");
        game.tell(me, Style::Notice.on(warning));
        game.after(left, Timer::Character(me, CharacterTimer::Idle));
    } else {
        set_timer_for_warning(game, me, left);
    }
}
