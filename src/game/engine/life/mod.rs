//! What the world does by itself: regeneration, mobiles' turns, zone resets, and the time and the weather.

mod ambush;
pub mod body;
pub mod loose;
pub mod mobiles;
pub mod pass;
pub mod resets;
pub mod respawns;
mod restoring;
pub mod sky;

use crate::game::core::feature::StateKind;
use crate::game::core::questions::Answers;
use crate::game::core::{CharacterTimer, Feature, Game, Happening, Outcome, Timer};
use crate::game::engine::things::disposal::{self, Fate};
use crate::rules::{PlayerName, Span};
use crate::world::ItemId;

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
        Happening::Deleted(name) => {
            mobiles::forget_player(game, name);
            while let Some(corpse) = corpse_of(game, name) {
                disposal::destroy(game, corpse, Fate::Erased);
            }
        }
        Happening::Arrived(who) => ambush::spring_on(game, who),
        Happening::Entered(me) => {
            game.after(Span::GAME_HOUR, Timer::Character(me, CharacterTimer::BodyClock));
            body::start_regenerating(game, me);
            mobiles::wake_zone_of(game, me);
        }
        _ => {}
    }
}

fn corpse_of(game: &Game, name: &PlayerName) -> Option<ItemId> {
    game.world.items().find(|(_, item)| item.corpse_owner() == Some(name)).map(|(id, _)| id)
}

fn may_delete(game: &Game, name: &PlayerName) -> Outcome {
    if corpse_of(game, name).is_some() {
        refuse!("Empty your corpse first.");
    }
    Ok(())
}
