//! Regeneration, hunger and thirst, and lights burning down.

use crate::game::core::{CharacterTimer, Game, Happening, Scene, Timer};
use crate::game::engine::combat::phases;
use crate::rules::{Affect, Needs, Position, Slot, Span, progress};
use crate::text::Style;
use crate::world::{CharId, World};

pub const REGENERATION_INTERVAL: Span = Span::seconds(6);

/// Starts regeneration. Call it whenever a character's vitals may have fallen, because full ones have no timer.
pub fn start_regenerating(game: &mut Game, id: CharId) {
    if game.world[id].vitals != game.world[id].max_vitals() {
        game.after(REGENERATION_INTERVAL, Timer::Character(id, CharacterTimer::Regenerate));
    }
}

pub fn regenerate(game: &mut Game, id: CharId) {
    let [hp_percent, mana_percent] = recovery_percents(&game.world, id);
    let character = &mut game.world[id];
    let max = character.max_vitals();
    let position = character.position();
    let is_hungry_or_thirsty =
        character.player().is_some_and(|player| player.needs.food == 0 || player.needs.water == 0);
    // The poisoned regain no hit points.
    let hp_ceiling =
        if character.has(Affect::Poison) || character.has(Affect::Plague) { character.vitals.hp } else { max.hp };

    let regenerated = |current: i32, ceiling: i32, percent: u64| {
        let usual = progress::regeneration(ceiling, position, is_hungry_or_thirsty) as u64;
        let gain = i32::try_from((usual * percent).div_ceil(100)).unwrap_or(i32::MAX);
        current.saturating_add(gain).min(ceiling)
    };
    let vitals = &mut character.vitals;
    vitals.hp = regenerated(vitals.hp, hp_ceiling, hp_percent);
    vitals.mana = regenerated(vitals.mana, max.mana, mana_percent);
    vitals.moves = regenerated(vitals.moves, max.moves, hp_percent);

    // Once a mobile has recovered, those who hurt it have no more claim on the kill.
    let has_recovered = vitals.hp == max.hp && position != Position::Fighting;
    if has_recovered && let Some(mobile) = character.mobile_mut() {
        mobile.stakes.clear();
        phases::reset(game, id);
    }
    game.announce(Happening::Regenerated(id));
    start_regenerating(game, id);
}

/// The rates of hit points and of mana where someone is. Furniture multiplies the room's.
fn recovery_percents(world: &World, id: CharId) -> [u64; 2] {
    let room = world.room_of(id).proto.recovery;
    let furniture = world.seat_of(id).and_then(|seat| world[seat].proto.furniture());
    let seat = furniture.map(|furniture| furniture.recovery).unwrap_or_default();
    [(room.hp, seat.hp), (room.mana, seat.mana)].map(|(room, seat)| u64::from(room) * u64::from(seat) / 100)
}

/// Passes a game hour for one player, who has a clock of their own. It also saves what regeneration has changed.
pub fn hourly_update(game: &mut Game, me: CharId) {
    game.after(Span::GAME_HOUR, Timer::Character(me, CharacterTimer::BodyClock));
    let Some(player) = game.world.player_mut(me) else { return };
    let before = player.needs;
    let after = before.plus(Needs::ONE_HOUR);
    player.needs = after;

    if before.food == 1 {
        game.tell(me, Style::Notice.on("You are hungry, and heal at half speed until you eat."));
    }
    if before.water == 1 {
        game.tell(me, Style::Notice.on("You are thirsty, and heal at half speed until you drink."));
    }
    if before.is_drunk() && !after.is_drunk() {
        game.tell(me, Style::Notice.on("You are sober again."));
    }
    burn_light(game, me);
}

fn burn_light(game: &mut Game, me: CharId) {
    let Some(light) = game.world[me].wearing(Slot::Light) else { return };
    // A light that belongs to a party's pool is not used up.
    if game.world[light].pool().is_some() {
        return;
    }
    let Some(hours_left) = game.world[light].uses else { return };
    match hours_left {
        0 => return,
        1 => Scene::of(me).item(light).show(game, "Your light goes out: $p is spent.", "$n's light goes out."),
        3 => Scene::of(me).item(light).tell(game, me, "Your light flickers: $p is nearly spent."),
        _ => {}
    }
    game.world.item_mut(light).uses = Some(hours_left - 1);
    game.world.refresh(me);
}
