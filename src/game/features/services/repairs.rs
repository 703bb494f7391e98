//! `repair`. Weapons and armour never wear out here, so what a repair shop mends is what gets used up.

use super::{must_find, pay};
use crate::area::{Function, MobileFlag, ObjectType};
use crate::command::Pick;
use crate::game::core::{Game, Outcome, Scene, audit_log};
use crate::game::engine::things::limits;
use crate::rules::Gold;
use crate::text::{Style, Table};
use crate::world::{CharId, Item, ItemId};

/// Filling a thing costs this percentage of the worth that it gains, so that it never pays to sell it afterwards.
const PRICE_PERCENT: u64 = 120;
/// A charge costs at least so much for each of its levels, however cheap the wand.
const LEAST_A_LEVEL: u64 = 5;

/// What it costs to fill the item, if it can be filled and needs it.
fn price(item: &Item) -> Option<Gold> {
    let lacking = u64::from(item.uses_lacking());
    let least = match (&item.proto.function, item.proto.kind) {
        _ if lacking == 0 => return None,
        (Function::Magic(magic), ObjectType::Wand | ObjectType::Staff) => {
            lacking * LEAST_A_LEVEL * magic.level.max(1) as u64
        }
        (Function::Light { .. }, _) => 1,
        _ => return None,
    };
    let gain = item.proto.value.0 - item.value().0;
    Some(Gold((gain * PRICE_PERCENT).div_ceil(100).max(least)))
}

pub fn repair(game: &mut Game, me: CharId, pick: Option<Pick>) -> Outcome {
    let smith = must_find(game, me, MobileFlag::Repairer, "repair shop")?;
    let Some(pick) = pick else { return estimate(game, me) };
    let Some(&item) = game.items_among(me, &pick, game.world[me].belongings()).first() else {
        refuse!("You have no '{pick}'.");
    };
    limits::must_be_own(game, item)?;
    let Some(price) = price(&game.world[item]) else {
        refuse!("{} needs no repair. Only wands, staves and lights ever do.", game.world[item].name());
    };
    pay(game, me, price)?;
    fill(game, me, item);
    let sum = game.world.coins(price);
    let entry = format!("paid {sum} to {}, to repair {}", game.world[smith].name(), game.world[item].name());
    audit_log::record(game, me, audit_log::Kind::Sale, entry);
    let scene = Scene::of(me).target(smith).item(item).text(&sum);
    scene.show(game, "$N makes $p as good as new, for $t.", "$N repairs $p for $n.");
    Ok(())
}

fn fill(game: &mut Game, me: CharId, id: ItemId) {
    let item = game.world.item_mut(id);
    let lacking = item.uses_lacking();
    item.uses = item.uses.map(|left| left + lacking);
    // A light that is worn may have come on again.
    game.world.refresh(me);
}

fn estimate(game: &mut Game, me: CharId) -> Outcome {
    let mut table = Table::new(&["Price", "Item"]);
    for item in game.world[me].belongings().map(|item| &game.world[item]) {
        if let Some(price) = price(item) {
            table.row([format!("{:>5}", price.0), item.name().into()]);
        }
    }
    if table.is_empty() {
        refuse!("Nothing of yours needs repair. Weapons and armour never wear out; wands, staves and lights do.");
    }
    game.tell(me, table);
    game.reply(me, Style::Faint.on("'repair ITEM' has one filled again."))
}
