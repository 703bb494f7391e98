//! Standing, sitting, resting, sleeping and waking.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::preceded;

use crate::command::{Parse, Pick, keyword, pick};
use crate::game::core::{Game, Outcome, Scene, gates};
use crate::game::engine::magic::affects;
use crate::rules::{Affect, Position};
use crate::text::words;
use crate::world::{CharId, ItemId, World};

/// The four commands of posture. Each may name a piece of furniture.
pub fn change(game: &mut Game, me: CharId, to: Position, furniture: Option<Pick>) -> Outcome {
    let from = game.world[me].posture;
    let old_seat = game.world.seat_of(me);
    let seat = match furniture {
        Some(pick) => Some(find_seat(game, me, to, &pick)?),
        // One stays on a bed when going from resting to sleeping, but not when standing up.
        None => old_seat.filter(|&seat| to != Position::Standing && suits(&game.world, seat, to)),
    };
    if to == from && seat == old_seat {
        refuse!("You are {to} already.");
    }
    if game.world[me].is_under(Affect::Sleep) {
        refuse!("You are under {} of sleep, and cannot wake yet.", words::with_article(&game.world.words().spell));
    }
    let is_getting_up = matches!(to, Position::Standing | Position::Fighting);
    if !is_getting_up && game.world[me].fighting.is_some() {
        // The gate words the refusal, so that it is the same as for any other command in a fight.
        return gates::require_position(game, me, Position::Standing);
    }

    let [to_actor, to_room] = match to {
        Position::Standing if from == Position::Sleeping => ["You wake and stand up.", "$n wakes and stands up."],
        Position::Standing | Position::Fighting => ["You stand up.", "$n stands up."],
        Position::Sitting => ["You sit down.", "$n sits down."],
        Position::Resting => ["You settle down to rest.", "$n settles down to rest."],
        Position::Sleeping => ["You lie down and go to sleep.", "$n lies down and goes to sleep."],
    };
    game.world[me].posture = to;
    game.world[me].seat = seat;
    let Some(seat) = seat else {
        Scene::of(me).show(game, to_actor, to_room);
        return Ok(());
    };
    let [to_actor, to_room] = [to_actor, to_room].map(|line| format!("{} on $p.", line.trim_end_matches('.')));
    Scene::of(me).item(seat).show(game, &to_actor, &to_room);
    Ok(())
}

/// Reads nothing, or a piece of furniture, as in "on the bench". `sit down` and `stand up` name none.
pub fn grammar(input: &str) -> Parse<'_, Option<Pick<'_>>> {
    let direction = opt(alt((keyword("down"), keyword("up"))));
    let preposition = opt(alt((keyword("on"), keyword("in"), keyword("at"))));
    preceded((direction, preposition), opt(pick)).parse(input)
}

fn suits(world: &World, item: ItemId, posture: Position) -> bool {
    world[item].proto.furniture().is_some_and(|furniture| furniture.postures.contains(posture))
}

fn find_seat(game: &Game, me: CharId, posture: Position, pick: &Pick) -> Outcome<ItemId> {
    let world = &game.world;
    let named = game.items_among(me, pick, world.room_of(me).items().iter().copied());
    let Some(&seat) = named.first() else { refuse!("You see no '{pick}' here.") };
    let furniture = match world[seat].proto.furniture() {
        Some(furniture) if furniture.postures.contains(posture) => furniture,
        _ => refuse!("{} is not for {posture} on.", world[seat].name()),
    };
    let people = world.room_of(me).people().iter();
    let occupants = people.filter(|&&other| other != me && world.seat_of(other) == Some(seat)).count();
    if occupants >= furniture.people as usize {
        refuse!("There is no more room on {}.", world[seat].name());
    }
    Ok(seat)
}

pub fn wake(game: &mut Game, me: CharId, pick: Option<Pick>) -> Outcome {
    let sleeper = match pick {
        Some(pick) => game.find_person(me, &pick)?,
        None => me,
    };
    if sleeper == me {
        if game.world[me].is_awake() {
            refuse!("You are awake already.");
        }
        return change(game, me, Position::Standing, None);
    }

    gates::require_position(game, me, Position::Resting)?;
    if game.world[sleeper].is_awake() {
        refuse!("{} is awake already.", game.world[sleeper].name());
    }
    gates::must_not_be_ignored(game, me, sleeper)?;
    game.world[sleeper].disturb();
    affects::end_sleep(game, sleeper);
    game.world[sleeper].posture = Position::Sitting;
    Scene::of(me).target(sleeper).show_three(game, "You wake $N.", "$n wakes you, and you sit up.", "$n wakes $N.");
    Ok(())
}
