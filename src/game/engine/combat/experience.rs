//! Earning XP, and the levels that it brings.

use crate::game::core::{Game, Happening, Scene};
use crate::game::engine::life;
use crate::rules::progress;
use crate::rules::share::Contribution;
use crate::text::{Style, words};
use crate::world::{CharId, Stake};

/// Divides a slain mobile's XP among the players who hurt it, by how much.
pub fn share_out(game: &mut Game, slain: CharId) {
    let Some(mobile) = game.world[slain].mobile() else { return };
    let (proto, stakes) = (mobile.proto.clone(), mobile.stakes.clone());
    let worth = proto
        .xp
        .unwrap_or_else(|| progress::mobile_xp(proto.level, proto.stats, game.world.atlas.balance.mobile(proto.level)));
    let worth = (worth as f64 * mobile.depth.xp_factor()).round() as u64;
    // What a minion or another mobile took off it earns nobody anything.
    let all_damage = u128::from(stakes.iter().map(|stake| stake.effort.given).sum::<u64>().max(mobile.max_hp as u64));
    for Stake { player: name, party, effort } in stakes {
        let xp = (u128::from(worth) * u128::from(effort.given) / all_damage) as u64;
        let Some(earner) = game.world.player_named(&name) else { continue };
        let is_too_weak = game.world[earner].level - proto.level > progress::WEAK_GAP;
        let took_part = effort.given > 0 || effort.healed > 0;
        let is_earned = worth > 0 && took_part && !is_too_weak;
        game.announce(Happening::KillCounted { who: earner, slain, is_earned });
        if is_too_weak {
            game.tell(
                earner,
                format!("You gain no experience or insight: it was more than {} levels below you.", progress::WEAK_GAP),
            );
        } else if let Some(pool) = party.filter(|&pool| worth > 0 && game.pool_name(pool).is_some()) {
            game.announce(Happening::Pooled { pool, earner: &name, earned: Contribution { xp, ..effort } });
        } else if xp > 0 {
            gain(game, earner, xp);
        }
    }
}

/// XP from outside a fight. It goes to the player's pool, if they have one.
pub fn award(game: &mut Game, me: CharId, xp: u64) {
    let Some(earner) = game.world[me].player().map(|player| player.name.clone()) else { return };
    match game.active_pool(me) {
        Some(pool) => {
            let earned = Contribution { xp, ..Contribution::default() };
            game.announce(Happening::Pooled { pool, earner: &earner, earned });
        }
        None => gain(game, me, xp),
    }
}

/// XP that is the player's own, with any levels that it brings.
pub fn gain(game: &mut Game, me: CharId, xp: u64) {
    let Some(player) = game.world.player_mut(me) else { return };
    player.xp = player.xp.saturating_add(xp);
    let total = player.xp;
    game.tell(me, Style::Good.on(format!("You gain {}.", words::count(xp, "experience point"))));
    while game.world[me].level < game.settings.game.level_cap
        && total >= progress::xp_for_level(game.world[me].level + 1)
    {
        let level = game.world[me].level + 1;
        let gained = set_level(game, me, level);
        game.tell(me, Style::Good.on(format!("You rise to level {level}! {gained}")));
        crate::game::engine::magic::commands::announce_new(game, me);
        Scene::of(me).text(&level.to_string()).tell_room(game, "$n rises to level $t!");
    }
}

/// Returns a sentence on what it brought.
pub fn set_level(game: &mut Game, me: CharId, level: i32) -> String {
    let character = &mut game.world[me];
    let before = character.max_vitals();
    character.level = level;
    let after = character.max_vitals();
    character.vitals.hp += (after.hp - before.hp).max(0);
    character.vitals.mana += (after.mana - before.mana).max(0);
    game.world.refresh(me);
    game.world.touch(me);
    life::body::start_mending(game, me);
    format!(
        "Hit points {:+}, mana {:+}, moves {:+}.",
        after.hp - before.hp,
        after.mana - before.mana,
        after.moves - before.moves
    )
}

pub fn lose_by_death(game: &mut Game, me: CharId) {
    let level = game.world[me].level;
    let Some(player) = game.world.player_mut(me) else { return };
    let lost = progress::xp_lost_by_death(level, player.xp);
    player.xp -= lost;
    if lost > 0 {
        game.tell(me, format!("You lose {}.", words::count(lost, "experience point")));
    }
}
