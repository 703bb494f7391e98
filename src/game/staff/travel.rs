//! `goto`, `at`, `transfer` and `teleport`.

use nom::Parser;
use nom::branch::alt;

use crate::area::RoomFlag;
use crate::command::{self, Parse, pick, vnum, word};
use crate::game::commands::{self, Will};
use crate::game::core::{Game, Outcome, Scene, Stay, reach};
use crate::game::engine::movement::walk;
use crate::rules::{Position, Rank, Vnum};
use crate::world::{CharId, RoomId};

pub enum Destination<'a> {
    Room(Vnum),
    Someone(&'a str),
}

/// Up to the end of the line.
pub fn destination(input: &str) -> Parse<'_, Destination<'_>> {
    alt((vnum.map(Destination::Room), command::text.map(Destination::Someone))).parse(input)
}

pub fn one_word_destination(input: &str) -> Parse<'_, Destination<'_>> {
    alt((vnum.map(Destination::Room), word.map(Destination::Someone))).parse(input)
}

fn find(game: &Game, me: CharId, destination: Destination) -> Outcome<RoomId> {
    let room = match destination {
        Destination::Room(vnum) => game.world.room_id(vnum).ok_or_else(|| format!("There is no room {vnum}."))?,
        Destination::Someone(typed) => game.world[reach::anyone(game, me, &command::parse(pick, typed)?)?].room(),
    };
    let others = game.world[room].people().iter().filter(|&&id| id != me && game.world[id].is_player()).count();
    if game.world[room].has(RoomFlag::Private) && others >= 2 && game.world[me].rank() < Rank::Admin {
        refuse!("That room is private, and in use.");
    }
    Ok(room)
}

fn whisk(game: &mut Game, who: CharId, room: RoomId) {
    if reach::is_offline(game, who) {
        return walk::change_room(game, who, room, Stay::Brief);
    }
    game.world[who].posture = Position::Standing;
    walk::relocate(game, who, room, Scene::of(who), ["$n vanishes.", "$n appears out of nowhere."]);
}

pub fn goto(game: &mut Game, me: CharId, destination: Destination) -> Outcome {
    whisk(game, me, find(game, me, destination)?);
    Ok(())
}

pub fn at(game: &mut Game, me: CharId, (destination, line): (Destination, &str)) -> Outcome {
    let (home, room) = (game.world[me].room(), find(game, me, destination)?);

    walk::change_room(game, me, room, Stay::Brief);
    let outcome = commands::perform(game, me, line, Will::Own);
    if game.world.character(me).is_some_and(|character| character.room() == room) {
        walk::change_room(game, me, home, Stay::Brief);
    }
    outcome
}

pub fn transfer(game: &mut Game, me: CharId, (whom, destination): (&str, Option<Destination>)) -> Outcome {
    let room = destination.map_or(Ok(game.world[me].room()), |destination| find(game, me, destination))?;
    let send = move |game: &mut Game, other: CharId| {
        reach::must_be_self_or_below(game, me, other)?;
        let news = format!("{} is now at {}.", game.world[other].name(), game.world[room].proto.name.plain());
        Scene::of(me).tell(game, other, "$n has transferred you.");
        whisk(game, other, room);
        game.reply(me, crate::text::words::capitalised(&news))
    };
    if whom.eq_ignore_ascii_case("all") {
        return reach::all_below(game, me).into_iter().try_for_each(|other| send(game, other));
    }
    reach::with_anyone(game, me, whom, send)
}
