//! Finding things by name: `vnum`, `mwhere` and `owhere`.

use super::load::Series;
use crate::command::Pick;
use crate::game::core::{Game, Outcome, pager, sight};
use crate::rules::Vnum;
use crate::text::Table;
use crate::world::{CharId, RoomId, World};

const MOST_LISTED: usize = 300;

fn list(game: &mut Game, me: CharId, headings: &[&str], rows: Vec<Vec<String>>) -> Outcome {
    let (mut table, is_cut) = (Table::new(headings), rows.len() > MOST_LISTED);
    rows.into_iter().take(MOST_LISTED).for_each(|row| table.row(row));
    if table.is_empty() {
        refuse!("There is nothing like that anywhere.");
    }
    pager::page(
        game,
        me,
        [table.into()].into_iter().chain(is_cut.then(|| "There are more. Add a word.".into())).collect(),
    )
}

fn is_meant(pick: &Pick, vnum: Option<Vnum>, keywords: &str, name: &str) -> bool {
    pick.matches(keywords, name) || vnum.is_some_and(|vnum| pick.is(&vnum.to_string()))
}

fn place(world: &World, room: RoomId) -> String {
    format!("{} [{}]", world[room].proto.name.plain(), world[room].proto.vnum)
}

pub fn vnum(game: &mut Game, me: CharId, (series, pick): (Series, Pick)) -> Outcome {
    let atlas = &game.world.atlas;
    let row = |vnum: Vnum, keywords: &str, name: &str| {
        is_meant(&pick, Some(vnum), keywords, name).then(|| vec![vnum.to_string(), name.into()])
    };
    let rows = match series {
        Series::Mobile => {
            atlas.mobiles.values().filter_map(|proto| row(proto.vnum, &proto.keywords, &proto.name)).collect()
        }
        Series::Object => {
            atlas.objects.values().filter_map(|proto| row(proto.vnum, &proto.keywords, &proto.name)).collect()
        }
        Series::Room => {
            atlas.rooms.values().filter_map(|proto| row(proto.vnum, &proto.name.plain(), &proto.name.plain())).collect()
        }
    };
    list(game, me, &["Vnum", "Name"], rows)
}

pub fn mobiles(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let world = &game.world;
    let found = world.characters().filter(|&(id, it)| {
        is_meant(&pick, it.vnum(), it.keywords(), it.name()) && !sight::is_withdrawn(world, me, id)
    });
    let rows = found.map(|(_, it)| {
        vec![it.vnum().map_or("player".into(), |vnum| vnum.to_string()), it.name().into(), place(world, it.room())]
    });
    list(game, me, &["Vnum", "Who", "Where"], rows.take(MOST_LISTED + 1).collect())
}

pub fn objects(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let world = &game.world;
    let is_in_view = |id| world.bearer(id).is_none_or(|bearer| !sight::is_withdrawn(world, me, bearer));
    let found = world
        .items()
        .filter(|&(id, it)| is_meant(&pick, it.vnum(), &it.proto.keywords, &it.proto.name) && is_in_view(id));
    let rows = found.map(|(id, it)| {
        let inside = world.outwards(id).nth(1).map(|outer| format!("in {}", world[outer].name()));
        let bearer = world.bearer(id).map(|bearer| format!("with {}", world[bearer].name()));
        let room = world
            .room_of_item(id)
            .map_or("held in a pool, a shop, the market or an account".into(), |room| place(world, room));
        let whereabouts: Vec<String> = inside.into_iter().chain(bearer).chain([room]).collect();
        vec![it.vnum().map_or(String::new(), |vnum| vnum.to_string()), it.name().into(), whereabouts.join(", ")]
    });
    list(game, me, &["Vnum", "What", "Where"], rows.take(MOST_LISTED + 1).collect())
}
