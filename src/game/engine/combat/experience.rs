//! Earning XP, and the levels that it brings.

use crate::game::core::{Game, Happening, Scene};
use crate::game::engine::{life, magic};
use crate::rules::progress;
use crate::rules::share::Contribution;
use crate::text::{Style, words};
use crate::world::CharId;

/// The level that a player would have if the XP that they have pooled were paid out. A rule that keeps the strong from
/// something goes by this, or a party of one would be a way round it.
pub fn earned_level(game: &Game, me: CharId) -> i32 {
    let mut level = game.world[me].level;
    let Some(player) = game.world[me].player() else { return level };
    let pooled = game.pooled_xp(&player.name);
    let xp = player.xp.saturating_add(pooled);
    while pooled > 0 && level < game.settings.game.level_cap && xp >= progress::xp_for_level(level + 1) {
        level += 1;
    }
    level
}

/// Gives XP that was earned outside a fight. It goes to the player's pool, if they have one that keeps XP.
pub fn award(game: &mut Game, me: CharId, xp: u64) {
    let Some(player) = game.world[me].player() else { return };
    let earner = player.name.clone();
    match game.active_pool(me).filter(|&pool| !game.pays_at_once(pool)) {
        Some(pool) => {
            let earned = Contribution { xp, ..Contribution::default() };
            game.announce(Happening::Pooled { pool, earner: &earner, earned });
        }
        None => gain(game, me, xp),
    }
}

/// Gives XP that is the player's own, with any levels that it brings.
pub fn gain(game: &mut Game, me: CharId, xp: u64) {
    let Some(player) = game.world.player_mut(me) else { return };
    player.xp = player.xp.saturating_add(xp);
    let total = player.xp;
    game.tell(me, Style::Good.on(format!("You gain {}.", game.world.words().points(xp))));
    while game.world[me].level < game.settings.game.level_cap
        && total >= progress::xp_for_level(game.world[me].level + 1)
    {
        level_up(game, me);
    }
}

fn level_up(game: &mut Game, me: CharId) {
    let level = game.world[me].level + 1;
    let gains = set_level(game, me, level);
    game.tell(me, Style::Good.on(format!("You rise to level {level}! {gains}")));
    magic::commands::tell_new_powers(game, me);
    Scene::of(me).text(&level.to_string()).tell_room(game, "$n rises to level $t!");
    game.announce(Happening::LevelGained(me));
}

/// Sets the level, and returns a sentence on how that changed the character's vitals.
pub fn set_level(game: &mut Game, me: CharId, level: i32) -> String {
    let character = &mut game.world[me];
    let before = character.max_vitals();
    character.level = level;
    let after = character.max_vitals();
    let hp = after.hp - before.hp;
    let mana = after.mana - before.mana;
    let moves = after.moves - before.moves;

    character.vitals.hp += hp.max(0);
    character.vitals.mana += mana.max(0);
    game.world.refresh(me);
    game.world.touch(me);
    life::body::start_regenerating(game, me);
    let names = game.world.words();
    format!("{} {hp:+}, {} {mana:+}, {} {moves:+}.", words::capitalised(&names.hit_points), names.mana, names.moves)
}

pub(super) fn lose_by_death(game: &mut Game, me: CharId) {
    let level = game.world[me].level;
    let Some(player) = game.world.player_mut(me) else { return };
    let lost = progress::xp_lost_by_death(level, player.xp);
    player.xp -= lost;
    if lost > 0 {
        game.tell(me, format!("You lose {}.", game.world.words().points(lost)));
    }
}
