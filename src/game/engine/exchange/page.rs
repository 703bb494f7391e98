//! What the page's windows for the market and for auctions have in common.

use super::payouts;
use crate::game::core::{Game, find, sight};
use crate::game::engine::senses::goods;
use crate::game::engine::things::limits;
use crate::rules::{Gold, PlayerName};
use crate::text::page::{Action, Field, Row};
use crate::world::{CharId, ItemId, World};

/// Asks for a sum, and suggests what the item is worth.
pub fn price_field(world: &World, label: &str, item: ItemId) -> Field {
    Field::number(format!("{label} of {}", world[item].name()), world[item].value().0.max(1), Gold::MAX.0)
}

/// A row for each kind of thing that the player could part with.
pub fn rows_to_sell(game: &Game, me: CharId, selling: fn(&World, ItemId) -> Action) -> Vec<Row> {
    let world = &game.world;
    let can_go = |&item: &ItemId| sight::sees_item(world, me, item) && limits::may_part_with(game, item).is_ok();
    let kinds = goods::alike(world, find::newest_first(world[me].carried()).filter(can_go));
    let row = |(item, count)| Row { actions: vec![selling(world, item)], ..goods::row(world, me, item, count) };
    kinds.into_iter().map(row).collect()
}

/// The way to collect what waits for the player, if anything does.
pub fn collecting(game: &Game, name: &PlayerName) -> Option<Action> {
    payouts::is_owed(game, name).then(|| Action::new("Collect what waits for you", "collect"))
}
