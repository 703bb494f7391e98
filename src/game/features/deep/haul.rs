//! The haul: what a party has earned by clearing floors, and has not brought up yet. Until then it is nobody's.

use rand::Rng;
use rand::seq::SliceRandom;

use super::{ExpeditionId, creatures, news};
use crate::game::core::{Game, audit_log};
use crate::game::engine::exchange::payouts;
use crate::game::engine::loot;
use crate::game::engine::things::describe::describe;
use crate::game::engine::things::{disposal, rolled};
use crate::rules::{Gold, PlayerName, share};
use crate::world::{ItemId, Place, Purse, VaultId};

/// At the limit of depth, a floor pays this many times what the first does.
const DEEPEST_PAY: f64 = 4.0;
const PLAYERS_AN_ITEM: usize = 3;
const MOST_ITEMS: usize = 300;

/// How much of their part of the haul those who leave may keep.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kept {
    All,
    Half,
}

/// Adds what the floor that has just been cleared is worth, and returns that in words.
pub(super) fn add_floor(game: &mut Game, id: ExpeditionId) -> String {
    let expedition = game.expedition(id);
    let dungeon = expedition.dungeon.clone();
    let floor = expedition.floor.number;
    let size = expedition.members.len();
    if expedition.floors_cleared == 0 {
        // The fares have been held until now, so that a restart would give them back.
        game.world.move_gold_up_to(Purse::Vault(id), Purse::Outside, Gold::MAX);
    }

    let atlas = &game.world.atlas;
    let factor = 1.0 + (DEEPEST_PAY - 1.0) * creatures::progress(atlas, &dungeon, floor);
    let level = creatures::level(atlas, &dungeon, floor) as i32;
    let each = (f64::from(dungeon.haul.gold) * factor) as u64;
    let gold = game.world.move_gold_up_to(Purse::Outside, Purse::Vault(id), Gold(each * size as u64));

    let count = if dungeon.has_guardian_on(floor) { size } else { size.div_ceil(PLAYERS_AN_ITEM) };
    let room = MOST_ITEMS.saturating_sub(game.world[id].items().len());
    let mut items = Vec::new();
    if let Some(table) = &dungeon.haul.loot {
        for _ in 0..count.min(room) {
            items.extend(rolled::create(game, table, level, floor, Place::Vault(id)));
        }
    }
    describe(&game.world, &items, gold, "nothing")
}

/// Those who take their part of a haul.
pub(super) struct Takers<'a> {
    pub names: &'a [PlayerName],
    /// How many have a part in it, themselves among them.
    pub out_of: usize,
    pub pool: Option<VaultId>,
    pub kept: Kept,
}

/// Pays their part to their party's pool if they still have one, and otherwise deals it out among them.
pub(super) fn pay(game: &mut Game, id: ExpeditionId, takers: &Takers) {
    let vault = Purse::Vault(id);
    let part = u128::from(game.world[id].gold().0) * takers.names.len() as u128 / takers.out_of as u128;
    let mut gold = Gold(part as u64);
    let mut items = game.world[id].items().to_vec();
    items.shuffle(&mut game.random);
    // What does not divide evenly is rounded by chance.
    let luck = game.random.random_range(0..takers.out_of);
    items.truncate((items.len() * takers.names.len() + luck) / takers.out_of);

    if takers.kept == Kept::Half {
        let lost_items = items.split_off(items.len().div_ceil(2));
        let lost_gold = game.world.move_gold_up_to(vault, Purse::Outside, Gold(gold.0 / 2));
        gold = Gold(gold.0 - lost_gold.0);
        let lost = describe(&game.world, &lost_items, lost_gold, "");
        if !lost.is_empty() {
            tell_all(game, takers.names, &format!("Half of the haul is lost: {lost}."));
        }
        for item in lost_items {
            disposal::discard(game, item);
        }
    }
    if gold == Gold::NONE && items.is_empty() {
        return;
    }
    match takers.pool.filter(|&pool| loot::can_take(game, pool, takers.names, gold, items.len())) {
        Some(pool) => {
            let goods = describe(&game.world, &items, gold, "");
            let party = game.pool_name(pool).unwrap_or_default();
            let text = format!("The haul goes to the pool of {party}: {goods}. Type 'share' to divide it.");
            tell_all(game, takers.names, &text);
            loot::add_prize(game, pool, takers.names, vault, gold, &items);
        }
        None => deal_out(game, id, takers.names, gold, &items),
    }
}

fn deal_out(game: &mut Game, id: ExpeditionId, names: &[PlayerName], gold: Gold, items: &[ItemId]) {
    let mut names = names.to_vec();
    names.shuffle(&mut game.random);
    let parts = share::apportion(gold.0, &vec![1; names.len()]);
    for (index, name) in names.iter().enumerate() {
        let gold = Gold(parts[index]);
        let own: Vec<ItemId> = items.iter().copied().skip(index).step_by(names.len()).collect();
        let goods = describe(&game.world, &own, gold, "nothing");
        game.tell_now_or_later(name, news(format!("Your part of the haul: {goods}.")));
        audit_log::record_by(game, name.to_string(), audit_log::Kind::Share, format!("brought up {goods}"));
        payouts::pay(game, name, Purse::Vault(id), gold, &own);
    }
}

fn tell_all(game: &mut Game, names: &[PlayerName], text: &str) {
    for name in names {
        game.tell_now_or_later(name, news(text));
    }
}

/// Removes the vault once all have been paid. What is left would have overflowed every purse.
pub(super) fn close(game: &mut Game, id: ExpeditionId) {
    game.world.move_gold_up_to(Purse::Vault(id), Purse::Outside, Gold::MAX);
    game.world.remove_vault(id);
}
