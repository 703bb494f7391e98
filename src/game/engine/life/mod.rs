//! What the world does by itself: regeneration, mobiles' turns, zone resets, and the time and the weather.

pub mod body;
pub mod loose;
pub mod mobiles;
mod pass;
pub mod resets;
pub mod respawns;
mod restoring;
pub mod sky;

use crate::game::core::feature::StateKind;
use crate::game::core::questions::Answers;
use crate::game::core::{CharacterTimer, Feature, Game, Happening, Outcome, Timer};
use crate::rules::{PlayerName, Span};

pub const FEATURE: Feature = Feature {
    name: "life",
    states: &[StateKind::of::<sky::Weather>(), StateKind::of::<respawns::Delayed>()],
    hears: Some(hear),
    answers: Answers { may_delete: Some(may_delete), ..Answers::NONE },
    ..Feature::NONE
};

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Started => sky::schedule_next_hour(game),
        // A delayed respawn is known by its place in its zone's resets, which a reload may have changed.
        Happening::Reloaded => *game.states.get_mut() = respawns::Delayed::default(),
        Happening::Deleted(name) => mobiles::forget_player(game, name),
        Happening::Entered(me) => {
            game.after(Span::GAME_HOUR, Timer::Character(me, CharacterTimer::BodyClock));
            body::start_regenerating(game, me);
            mobiles::wake_zone_of(game, me);
        }
        _ => {}
    }
}

fn may_delete(game: &Game, name: &PlayerName) -> Outcome {
    if game.world.items().any(|(_, item)| item.corpse_owner() == Some(name)) {
        refuse!("Empty your corpse first.");
    }
    Ok(())
}
