//! Fills the window that the page has open. Those of features are filled in their own folders.

use super::{abilities, menu};
use crate::game::core::pointing::Subject;
use crate::game::core::{Game, Refusal, find, sight};
use crate::game::engine::senses::{goods, listings};
use crate::game::engine::things::limits;
use crate::text::page::{Action, Row, Sheet, WindowName};
use crate::text::words;
use crate::world::{CharId, ItemId};

const MOST_PLAYERS: usize = 100;

pub(super) fn sheet(game: &mut Game, me: CharId, name: WindowName) -> Sheet {
    let filled = match name {
        WindowName::Pack => Ok(pack(game, me)),
        WindowName::Abilities => Ok(abilities::sheet(game, me)),
        WindowName::Players => Ok(players(game, me)),
        _ => game.fill_window(me, name),
    };
    filled.unwrap_or_else(|refusal| {
        let mut sheet = Sheet::new(name, format!("{name:?}"));
        if let Refusal::Because(why) = refusal {
            sheet.about.push(words::capitalised(&why));
        }
        sheet
    })
}

fn pack(game: &Game, me: CharId) -> Sheet {
    let world = &game.world;
    let mut sheet = Sheet::new(WindowName::Pack, "Pack and equipment");
    let weight = world.burden(me).weight;
    sheet.about.push(format!("You carry {weight} of the {} pounds that you can.", limits::weight_limit(world, me)));

    let is_seen = |&item: &ItemId| sight::sees_item(world, me, item);
    let mut carried = Vec::new();
    for (item, count) in goods::alike(world, find::newest_first(world[me].carried()).filter(is_seen)) {
        carried.push(own_row(game, me, item, count));
    }
    sheet.list("Carried", carried, "You are carrying nothing.");

    let mut worn = Vec::new();
    for (slot, item) in world[me].worn().filter(|(_, item)| is_seen(item)) {
        worn.push(Row { note: listings::slot_label(slot), comparison: None, ..own_row(game, me, item, 1) });
    }
    sheet.list("Worn", worn, "You are using nothing.");
    sheet
}

fn own_row(game: &Game, me: CharId, item: ItemId, count: usize) -> Row {
    let mut row = goods::row(&game.world, me, item, count);
    row.has_menu = true;
    if game.world[item].pool().is_some() {
        row.note = "pooled".into();
    }
    row.actions.extend(menu::likeliest(game, me, Subject::Item(item)));
    row
}

fn players(game: &Game, me: CharId) -> Sheet {
    let world = &game.world;
    let mut rows = Vec::new();
    for id in world.players().filter(|&id| !sight::is_wizinvis_to(world, me, id)).take(MOST_PLAYERS) {
        let note = format!("level {} {}", world[id].level, world[id].race_and_class());
        rows.push(Row { note, ..Row::of_player(world[id].name()) });
    }
    let mut sheet = Sheet::new(WindowName::Players, "Who is playing");
    if rows.len() == MOST_PLAYERS {
        sheet.actions.push(Action::reading("List more", "who"));
    }
    sheet.actions.push(Action::reading("Friends", "friends"));
    sheet.list("Players", rows, "");
    sheet
}
