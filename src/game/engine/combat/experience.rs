//! Earning XP, and the levels that it brings.

use crate::game::core::{Game, Happening, Scene};
use crate::game::engine::{life, magic};
use crate::rules::progress;
use crate::rules::share::Contribution;
use crate::text::{Style, words};
use crate::world::{CharId, Mobile, Stake, World};

/// Divides a slain mobile's XP among the players who hurt it, in proportion to their damage.
pub(super) fn share_out(game: &mut Game, slain: CharId) {
    let Some(mobile) = game.world[slain].mobile() else { return };
    let slain_level = mobile.proto.level;
    let worth = xp_worth(&game.world, mobile);
    let players_damage: u64 = mobile.stakes.iter().map(|stake| stake.effort.given).sum();
    // What a minion or another mobile took off it earns nobody anything.
    let all_damage = players_damage.max(mobile.max_hp as u64);

    for Stake { player: name, party, effort, .. } in mobile.stakes.clone() {
        let xp = (u128::from(worth) * u128::from(effort.given) / u128::from(all_damage)) as u64;
        let Some(earner) = game.world.player_named(&name) else { continue };
        let is_too_weak = earned_level(game, earner) - slain_level > progress::WEAK_GAP;
        let took_part = effort.given > 0 || effort.healed > 0;
        let is_earned = worth > 0 && took_part && !is_too_weak;
        game.announce(Happening::KillCounted { who: earner, slain, is_earned });

        if is_too_weak {
            let gap = progress::WEAK_GAP;
            let is_by_pool = game.world[earner].level - slain_level <= gap;
            let experience = &game.world.words().experience;
            let counting =
                if is_by_pool { format!(", counting the {experience} that you have pooled") } else { String::new() };
            let news =
                format!("You gain no {experience} or insight: it was more than {gap} levels below you{counting}.");
            game.tell(earner, news);
        } else if let Some(pool) = party
            && worth > 0
            && game.pool_name(pool).is_some()
        {
            let earned = Contribution { xp, ..effort };
            game.announce(Happening::Pooled { pool, earner: &name, earned });
        } else if xp > 0 {
            gain(game, earner, xp);
        }
    }
}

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

/// The XP that the whole of a kill is worth.
fn xp_worth(world: &World, mobile: &Mobile) -> u64 {
    let proto = &mobile.proto;
    let base = match proto.xp {
        Some(xp) => xp,
        None => progress::mobile_xp(proto.level, proto.stats, world.atlas.balance.mobile(proto.level)),
    };
    (base as f64 * mobile.depth.xp_factor()).round() as u64
}

/// Gives XP that was earned outside a fight. It goes to the player's pool, if they have one.
pub fn award(game: &mut Game, me: CharId, xp: u64) {
    let Some(player) = game.world[me].player() else { return };
    let earner = player.name.clone();
    match game.active_pool(me) {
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
