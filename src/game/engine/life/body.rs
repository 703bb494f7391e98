//! Regeneration, hunger and thirst, and lights burning down.

use crate::game::core::{Game, Happening, Personal, Scene, Timer};
use crate::rules::{Needs, Position, Slot, Span, progress};
use crate::text::Style;
use crate::world::CharId;

const MENDING_STEP: Span = Span::seconds(6);

/// To be called when a character may have fallen below its best. The whole are never looked at.
pub fn start_mending(game: &mut Game, id: CharId) {
    if game.world[id].vitals != game.world[id].max_vitals() {
        game.after(MENDING_STEP, Timer::Character(id, Personal::Regenerate));
    }
}

pub fn regenerate(game: &mut Game, id: CharId) {
    let character = &mut game.world[id];
    let (most, position) = (character.max_vitals(), character.position());
    let is_wanting = character.player().is_some_and(|player| player.needs.food == 0 || player.needs.water == 0);
    let hp_ceiling = if character.has(crate::rules::Affect::Poison) { character.vitals.hp } else { most.hp };
    let vitals = &mut character.vitals;
    for (now, most) in [(&mut vitals.hp, hp_ceiling), (&mut vitals.mana, most.mana), (&mut vitals.moves, most.moves)] {
        *now = most.min(*now + progress::regeneration(most, position, is_wanting));
    }
    let is_whole = vitals.hp == most.hp && position != Position::Fighting;
    if let Some(mobile) = character.mobile_mut().filter(|_| is_whole) {
        mobile.stakes.clear();
    }
    game.announce(Happening::Regenerated(id));
    start_mending(game, id);
}

/// Each player's own game hour. It also saves what regeneration has changed.
pub fn hour(game: &mut Game, me: CharId) {
    game.after(Span::GAME_HOUR, Timer::Character(me, Personal::BodyClock));
    let Some(player) = game.world.player_mut(me) else { return };
    let before = player.needs;
    player.needs = before.plus(Needs::ONE_HOUR);
    let news = [
        (before.food == 1, "You are hungry, and heal at half speed until you eat."),
        (before.water == 1, "You are thirsty, and heal at half speed until you drink."),
        (before.is_drunk() && !player.needs.is_drunk(), "You are sober again."),
    ];
    for (_, text) in news.into_iter().filter(|(is_new, _)| *is_new) {
        game.tell(me, Style::Notice.on(text));
    }
    burn_light(game, me);
}

fn burn_light(game: &mut Game, me: CharId) {
    let Some(light) = game.world[me].wearing(Slot::Light).filter(|&light| game.world[light].pool().is_none()) else {
        return;
    };
    let Some(hours @ 1..) = game.world[light].uses else { return };
    match hours {
        1 => Scene::of(me).item(light).show(game, "Your light goes out: $p is spent.", "$n's light goes out."),
        3 => Scene::of(me).item(light).tell(game, me, "Your light flickers: $p is nearly spent."),
        _ => {}
    }
    game.world.item_mut(light).uses = Some(hours - 1);
    game.world.refresh(me);
}
