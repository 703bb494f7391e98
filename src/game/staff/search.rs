//! Finding things by name: `vnum`, `mwhere` and `owhere`.

use super::load::ProtoKind;
use crate::command::Pick;
use crate::game::core::{Game, Outcome, pager, sight};
use crate::rules::Vnum;
use crate::text::Table;
use crate::world::{CharId, ItemId, RoomId, World};

const MOST_LISTED: usize = 300;

/// Lists the prototypes of one kind that have a name.
pub fn vnum(game: &mut Game, me: CharId, (kind, pick): (ProtoKind, Pick)) -> Outcome {
    let atlas = &game.world.atlas;
    let mut rows = Vec::new();
    let mut add_if_meant = |vnum: Vnum, keywords: &str, name: &str| {
        if is_meant(&pick, Some(vnum), keywords, name) {
            rows.push(vec![vnum.to_string(), name.into()]);
        }
    };
    match kind {
        ProtoKind::Mobile => {
            for proto in atlas.mobiles.values() {
                add_if_meant(proto.vnum, &proto.keywords, &proto.name);
            }
        }
        ProtoKind::Object => {
            for proto in atlas.objects.values() {
                add_if_meant(proto.vnum, &proto.keywords, &proto.name);
            }
        }
        ProtoKind::Room => {
            for proto in atlas.rooms.values() {
                let name = proto.name.plain();
                add_if_meant(proto.vnum, &name, &name);
            }
        }
    }
    show_matches(game, me, &["Vnum", "Name"], rows)
}

/// Lists where the characters of a name or a vnum are.
pub fn mobiles(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let world = &game.world;
    let found = world
        .characters()
        .filter(|(_, character)| is_meant(&pick, character.vnum(), character.keywords(), character.name()))
        .filter(|&(id, _)| !sight::is_wizinvis_to(world, me, id));
    let mut rows = Vec::new();
    for (_, character) in found.take(MOST_LISTED + 1) {
        let vnum = character.vnum().map_or("player".into(), |vnum| vnum.to_string());
        rows.push(vec![vnum, character.name().into(), room_label(world, character.room())]);
    }
    show_matches(game, me, &["Vnum", "Who", "Where"], rows)
}

/// Lists where the items of a name or a vnum are.
pub fn objects(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let world = &game.world;
    let is_in_view = |id| world.bearer(id).is_none_or(|bearer| !sight::is_wizinvis_to(world, me, bearer));
    let found = world
        .items()
        .filter(|(_, item)| is_meant(&pick, item.vnum(), &item.proto.keywords, &item.proto.name))
        .filter(|&(id, _)| is_in_view(id));
    let mut rows = Vec::new();
    for (id, item) in found.take(MOST_LISTED + 1) {
        let vnum = item.vnum().map_or(String::new(), |vnum| vnum.to_string());
        rows.push(vec![vnum, item.name().into(), whereabouts(world, id)]);
    }
    show_matches(game, me, &["Vnum", "What", "Where"], rows)
}

fn is_meant(pick: &Pick, vnum: Option<Vnum>, keywords: &str, name: &str) -> bool {
    pick.matches(keywords, name) || vnum.is_some_and(|vnum| pick.is(&vnum.to_string()))
}

fn room_label(world: &World, room: RoomId) -> String {
    let proto = &world[room].proto;
    format!("{} [{}]", proto.name.plain(), proto.vnum)
}

/// Says what an item is in, who has it, and in which room.
fn whereabouts(world: &World, item: ItemId) -> String {
    let mut parts = Vec::new();
    if let Some(container) = world.outwards(item).nth(1) {
        parts.push(format!("in {}", world[container].name()));
    }
    if let Some(bearer) = world.bearer(item) {
        parts.push(format!("with {}", world[bearer].name()));
    }
    match world.room_of_item(item) {
        Some(room) => parts.push(room_label(world, room)),
        None => parts.push("held in a pool, a shop, the market or an account".into()),
    }
    parts.join(", ")
}

/// Pages the first `MOST_LISTED` rows, and says so if there are more.
fn show_matches(game: &mut Game, me: CharId, headings: &[&str], rows: Vec<Vec<String>>) -> Outcome {
    if rows.is_empty() {
        refuse!("There is nothing like that anywhere.");
    }
    let has_more = rows.len() > MOST_LISTED;
    let mut table = Table::new(headings);
    for row in rows.into_iter().take(MOST_LISTED) {
        table.row(row);
    }
    let mut outputs = vec![table.into()];
    if has_more {
        outputs.push("There are more. Add a word.".into());
    }
    pager::page(game, me, outputs)
}
