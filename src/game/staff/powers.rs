//! `goto`, `load` and `shutdown`.

use nom::Parser;
use nom::branch::alt;

use crate::area::{ObjectFlag, RoomFlag};
use crate::command::{Parse, Pick, pick, vnum};
use crate::game::movement::walk;
use crate::game::things::limits;
use crate::game::{Game, Outcome, Scene, saving};
use crate::rules::{Position, Rank, Vnum, named};
use crate::world::{CharId, Place};

pub enum Destination<'a> {
    Room(Vnum),
    Someone(Pick<'a>),
}

pub fn destination(input: &str) -> Parse<'_, Destination<'_>> {
    alt((vnum.map(Destination::Room), pick.map(Destination::Someone))).parse(input)
}

/// In the same room, or else anywhere.
pub fn find_anyone(game: &Game, me: CharId, pick: &Pick) -> Option<CharId> {
    let world = &game.world;
    let is_meant = |&id: &CharId| pick.matches(world[id].keywords(), world[id].name());
    let by_name = world.players().find(|&id| pick.is(world[id].name()));
    let among = |ids: &mut dyn Iterator<Item = CharId>| pick.choose(ids.filter(is_meant)).pop();
    (pick.is_self().then_some(me).or(by_name))
        .or_else(|| among(&mut world.room_of(me).people().iter().rev().copied()))
        .or_else(|| among(&mut world.characters().map(|(id, _)| id)))
}

pub fn goto(game: &mut Game, me: CharId, destination: Destination) -> Outcome {
    let room = match destination {
        Destination::Room(vnum) => game.world.room_id(vnum).ok_or_else(|| format!("There is no room {vnum}."))?,
        Destination::Someone(pick) => {
            game.world[find_anyone(game, me, &pick).ok_or_else(|| format!("There is nobody called '{pick}'."))?].room()
        }
    };
    let others = game.world[room].people().iter().filter(|&&id| id != me && game.world[id].is_player()).count();
    if game.world[room].has(RoomFlag::Private) && others >= 2 && game.world[me].rank() < Rank::Admin {
        refuse!("That room is private, and in use.");
    }
    game.world[me].posture = Position::Standing;
    walk::relocate(game, me, room, Scene::of(me), ["$n vanishes.", "$n appears out of nowhere."]);
    Ok(())
}

named! {
    pub enum Series as "kind of thing" { Object, Mobile }
}

pub fn load(game: &mut Game, me: CharId, (series, vnum): (Series, Vnum)) -> Outcome {
    let (room, missing) = (game.world[me].room(), || format!("There is no {series} {vnum}."));
    let name = match series {
        Series::Mobile => {
            let proto = game.world.atlas.mobiles.get(&vnum).ok_or_else(missing)?.clone();
            game.world.create_mobile(&proto, room, None, &mut game.random);
            proto.name.clone()
        }
        Series::Object => {
            let proto = game.world.atlas.objects.get(&vnum).ok_or_else(missing)?.clone();
            limits::room_on_floor(&game.world, room)?;
            let item = game.world.create_object(&proto, Place::Floor(room));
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
    tracing::info!(by = game.world[me].name(), %series, %vnum, "loaded");
    Scene::of(me).text(&name).show(game, "You create $t.", "$n creates $t.");
    Ok(())
}

pub fn shutdown(game: &mut Game, me: CharId, (): ()) -> Outcome {
    tracing::info!(by = game.world[me].name(), "shutting down");
    saving::stop(game);
    Ok(())
}
