//! The commands that move someone at once: `goto`, `at`, `transfer` and `teleport`.

use nom::Parser;
use nom::branch::alt;

use super::poofs::{self, Poof};
use crate::area::RoomFlag;
use crate::command::{self, Parse, pick, vnum, word};
use crate::game::commands::{self, Will};
use crate::game::core::{Game, Outcome, Scene, Stay, reach};
use crate::game::engine::movement::walk;
use crate::rules::{Position, Rank, Vnum};
use crate::text::words;
use crate::world::{CharId, RoomId};

/// A room, given by its vnum or by the name of someone in it.
pub enum Destination<'a> {
    Room(Vnum),
    Someone(&'a str),
}

/// Reads a destination that runs to the end of the line.
pub fn destination(input: &str) -> Parse<'_, Destination<'_>> {
    alt((vnum.map(Destination::Room), command::text.map(Destination::Someone))).parse(input)
}

pub fn one_word_destination(input: &str) -> Parse<'_, Destination<'_>> {
    alt((vnum.map(Destination::Room), word.map(Destination::Someone))).parse(input)
}

/// Finds the room that is meant, and refuses a private one that is in use.
fn find_room(game: &Game, me: CharId, destination: Destination) -> Outcome<RoomId> {
    let world = &game.world;
    let room = match destination {
        Destination::Room(vnum) => world.room_id(vnum).ok_or_else(|| format!("There is no room {vnum}."))?,
        Destination::Someone(typed) => {
            let pick = command::parse(pick, typed)?;
            let someone = reach::anyone(game, me, &pick)?;
            world[someone].room()
        }
    };
    let other_players = world[room].people().iter().filter(|&&id| id != me && world[id].is_player()).count();
    if world[room].has(RoomFlag::Private) && other_players >= 2 && world[me].rank() < Rank::Admin {
        refuse!("That room is private, and in use.");
    }
    Ok(room)
}

/// Moves a character to a room. Nobody sees it if the character is offline.
fn teleport(game: &mut Game, who: CharId, room: RoomId) {
    if reach::is_offline(game, who) {
        walk::change_room(game, who, room, Stay::Brief);
        return;
    }
    game.world[who].posture = Position::Standing;
    walk::relocate(game, who, room, Scene::of(who), ["$n vanishes.", "$n appears out of nowhere."]);
}

pub fn goto(game: &mut Game, me: CharId, destination: Destination) -> Outcome {
    let room = find_room(game, me, destination)?;
    let departure = poofs::line(game, me, Poof::Out);
    let arrival = poofs::line(game, me, Poof::In);
    game.world[me].posture = Position::Standing;
    walk::relocate(game, me, room, Scene::of(me).texts(&departure, &arrival), ["$t", "$T"]);
    Ok(())
}

/// Runs one command in another room, and comes back unless the command itself has moved its user.
pub fn at(game: &mut Game, me: CharId, (destination, line): (Destination, &str)) -> Outcome {
    let home = game.world[me].room();
    let room = find_room(game, me, destination)?;
    walk::change_room(game, me, room, Stay::Brief);
    let outcome = commands::perform(game, me, line, Will::Own);
    let is_still_there = game.world.character(me).is_some_and(|character| character.room() == room);
    if is_still_there {
        walk::change_room(game, me, home, Stay::Brief);
    }
    outcome
}

/// Sends someone to a destination, or with none brings them here.
pub fn transfer(game: &mut Game, me: CharId, (whom, destination): (&str, Option<Destination>)) -> Outcome {
    let room = match destination {
        Some(destination) => find_room(game, me, destination)?,
        None => game.world[me].room(),
    };
    if whom.eq_ignore_ascii_case("all") {
        for other in reach::all_below(game, me) {
            transfer_one(game, me, other, room)?;
        }
        return Ok(());
    }
    reach::with_anyone(game, me, whom, move |game, other| transfer_one(game, me, other, room))
}

fn transfer_one(game: &mut Game, me: CharId, other: CharId, room: RoomId) -> Outcome {
    reach::must_be_self_or_below(game, me, other)?;
    let news = format!("{} is now at {}.", game.world[other].name(), game.world[room].proto.name.plain());
    Scene::of(me).tell(game, other, "$n has transferred you.");
    teleport(game, other, room);
    game.reply(me, words::capitalised(&news))
}
