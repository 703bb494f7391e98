//! Making and unmaking: `load`, `purge` and `zreset`.

use crate::area::{ObjectFlag, ZoneId};
use crate::command::Pick;
use crate::game::building;
use crate::game::core::{Game, Happening, Outcome, Scene, Thing, reach};
use crate::game::engine::life;
use crate::game::engine::things::limits;
use crate::rules::{Rank, Vnum, named};
use crate::text::words;
use crate::world::{CharId, ItemId, Place};

named! {
    pub enum Series as "kind of thing" { Object, Mobile, Room }
}

pub fn load(game: &mut Game, me: CharId, (series, vnum): (Series, Vnum)) -> Outcome {
    let (room, missing) = (game.world[me].room(), || format!("There is no {series} {vnum}."));
    let name = match series {
        Series::Room => refuse!("'goto {vnum}' takes you to a room."),
        Series::Mobile => {
            let proto = game.world.atlas.mobiles.get(&vnum).ok_or_else(missing)?.clone();
            let mobile = game.world.create_mobile(&proto, room, None, &mut game.random);
            game.announce(Happening::Loaded(Thing::Person(mobile)));
            proto.name.clone()
        }
        Series::Object => {
            let proto = game.world.atlas.objects.get(&vnum).ok_or_else(missing)?.clone();
            limits::room_on_floor(&game.world, room)?;
            let item = game.world.create_object(&proto, Place::Floor(room));
            game.announce(Happening::Loaded(Thing::Item(item)));
            if proto.has(ObjectFlag::Fixed)
                || game.world[item].is_money()
                || limits::room_for(&game.world, me, me, &[item], &[]).is_err()
            {
                format!("{}, on the ground", proto.name)
            } else {
                game.world.move_item(item, Place::Carried(me));
                proto.name.clone()
            }
        }
    };
    Scene::of(me).text(&name).show(game, "You create $t.", "$n creates $t.");
    Ok(())
}

fn must_be_in_charge(game: &Game, me: CharId, zone: ZoneId) -> Outcome {
    if game.world[me].rank() >= Rank::Moderator {
        Ok(())
    } else {
        building::may_build(game, me, &game.world.atlas.zones[zone.0])
    }
}

/// What a player has owned goes only by name, and a player's corpse never does.
pub fn purge(game: &mut Game, me: CharId, pick: Option<Pick>) -> Outcome {
    must_be_in_charge(game, me, game.world.room_of(me).proto.zone)?;
    let (world, room) = (&game.world, game.world.room_of(me));
    let is_players = |item: ItemId| {
        world.tree(item).into_iter().any(|inner| world[inner].is_claimed() || world[inner].corpse_owner().is_some())
    };
    let (mobiles, items): (Vec<CharId>, Vec<ItemId>) =
        match pick.as_ref().map(|pick| (pick, game.find_person(me, pick))) {
            None => (
                room.people()
                    .iter()
                    .copied()
                    .filter(|&id| !world[id].is_player() && game.puppeteer_of(id).is_none())
                    .collect(),
                room.items().iter().copied().filter(|&item| !is_players(item)).collect(),
            ),
            Some((_, Ok(player))) if world[player].is_player() => refuse!("A player cannot be purged."),
            Some((_, Ok(mobile))) => (vec![reach::must_outrank(game, me, mobile).map(|()| mobile)?], Vec::new()),
            Some((pick, Err(_))) => match game.find_item(me, pick)? {
                item if world[item].corpse_owner().is_some() => refuse!("A player's corpse cannot be purged."),
                item => (Vec::new(), vec![limits::must_be_own(game, item).map(|()| item)?]),
            },
        };
    let names = mobiles.iter().map(|&id| world[id].name().into()).chain(items.iter().map(|&item| world[item].name()));
    let gone = words::list(words::tally(names));
    if gone.is_empty() {
        refuse!("There is nothing here to purge. What a player has owned goes only if you name it.");
    }
    mobiles.into_iter().for_each(|mobile| life::mobiles::dismiss(game, mobile));
    items.into_iter().for_each(|item| game.world.destroy_item(item));
    Scene::of(me).text(&gone).show(game, "You purge $t.", "$n makes $t vanish.");
    Ok(())
}

pub fn zreset(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let zones: Vec<ZoneId> = match typed {
        Some("all" | "*") => (0..game.world.atlas.zones.len()).map(ZoneId).collect(),
        _ => vec![building::lists::zone(game, me, typed.filter(|&typed| typed != "."))?],
    };
    zones.iter().try_for_each(|&zone| must_be_in_charge(game, me, zone))?;
    zones.iter().for_each(|&zone| life::resets::reset(game, zone, false));
    let what = if let [only] = zones[..] {
        game.world.atlas.zones[only.0].name.clone()
    } else {
        words::count(zones.len(), "area")
    };
    game.reply(me, format!("You reset {what}."))
}
