//! Opening and locking doors and lids.

use nom::Parser;
use nom::combinator::opt;

use crate::command::{Parse, Pick, Which, pick};
use crate::game::core::questions::Act;
use crate::game::core::{Game, Outcome, Scene};
use crate::rules::{Direction, DoorState, Named, Vnum};
use crate::text::words;
use crate::world::{CharId, ItemId};

#[derive(Clone, Copy, PartialEq)]
pub enum Work {
    Open,
    Close,
    Lock,
    Unlock,
}

#[derive(Clone, Copy)]
pub enum Closure {
    Door(Direction),
    Lid(ItemId),
}

/// All that matters of a door or a lid.
pub struct Lock {
    /// "the gate", "an iron chest".
    pub name: String,
    pub state: DoorState,
    pub key: Option<Vnum>,
    pub pickproof: bool,
}

/// Nothing, a name, a direction, or a name and a direction. Which it is depends on what is there.
pub fn grammar(input: &str) -> Parse<'_, Pick<'_>> {
    opt(pick).map(|pick| pick.unwrap_or(Pick::first("door"))).parse(input)
}

pub fn find(game: &Game, me: CharId, pick: &Pick) -> Outcome<Closure> {
    let room = game.world.room_of(me);
    let (name, direction) = match pick.words.split_last() {
        Some((last, rest)) => Direction::from_typed(last).map_or((&pick.words[..], None), |way| (rest, Some(way))),
        None => refuse!("One at a time, please."),
    };
    let is_called = |way: Direction, words: &[&str]| {
        let pick = Pick { which: Which::All, words: words.to_vec() };
        // A hidden door answers only to its own name, which the player must have found out.
        let generic = if room.conceals(way) { "" } else { "door" };
        room.door(way)
            .is_some_and(|door| pick.matches(&door.keywords, generic) && !(room.conceals(way) && words.is_empty()))
    };
    if let Some(way) = direction.filter(|&way| is_called(way, name)) {
        return Ok(Closure::Door(way));
    }
    let lidded = game.within_reach(me).filter(|&item| game.world[item].lid.is_some());
    if let Some(&item) = game.items_among(me, pick, lidded).first() {
        return Ok(Closure::Lid(item));
    }
    let doors: Vec<Direction> = Direction::ALL.iter().copied().filter(|&way| is_called(way, &pick.words)).collect();
    match (&doors[..], direction, game.find_item(me, pick)) {
        ([only], ..) => Ok(Closure::Door(*only)),
        ([first, ..], ..) => refuse!(
            "There is one {}. Say which, as in '{pick} {first}'.",
            words::list(doors.iter().map(|way| way.whereabouts()))
        ),
        (_, _, Ok(item)) => refuse!("{} has no lid or door.", game.world[item].name()),
        (_, Some(way), _) => refuse!("You see no such door {}.", way.whereabouts()),
        _ => refuse!("You see no '{pick}' here."),
    }
}

pub fn lock_of(game: &Game, me: CharId, closure: Closure) -> Lock {
    match closure {
        Closure::Door(way) => {
            let (room, door) = (game.world.room_of(me), game.world.room_of(me).door(way));
            let name = format!("the {}", door.map_or("door", |door| door.name()));
            Lock {
                name,
                state: room.door_state(way),
                key: door.and_then(|door| door.key),
                pickproof: door.is_some_and(|door| door.pickproof),
            }
        }
        Closure::Lid(id) => {
            let item = &game.world[id];
            let key = item.proto.container().and_then(|container| container.key);
            Lock {
                name: item.name().into(),
                state: item.lid.unwrap_or(DoorState::Open),
                key,
                pickproof: item.proto.container().is_some_and(|container| container.pickproof),
            }
        }
    }
}

pub fn work(game: &mut Game, me: CharId, work: Work, pick: Pick) -> Outcome {
    work_on(game, me, work, find(game, me, &pick)?)
}

/// For `autodoor`.
pub fn get_through(game: &mut Game, me: CharId, way: Direction) -> Outcome {
    if game.world.room_of(me).door_state(way) == DoorState::Locked {
        work_on(game, me, Work::Unlock, Closure::Door(way))?;
    }
    work_on(game, me, Work::Open, Closure::Door(way))
}

fn work_on(game: &mut Game, me: CharId, work: Work, closure: Closure) -> Outcome {
    use DoorState::{Closed, Locked, Open};
    let Lock { name, state, key, .. } = lock_of(game, me, closure);
    let has_key = key.is_some() && game.world[me].belongings().any(|item| game.world[item].vnum() == key);
    let (next, verb) = match (work, state) {
        (Work::Open, Closed) => (Open, "open"),
        (Work::Close, Open) => (Closed, "close"),
        (Work::Lock, Closed) if has_key => (Locked, "lock"),
        (Work::Unlock, Locked) if has_key => (Closed, "unlock"),
        (Work::Open, Locked) => refuse!("{name} is locked."),
        (Work::Open, Open) | (Work::Close, _) | (Work::Lock, Locked) => {
            refuse!("{name} is already {}.", if work == Work::Close { Closed } else { state })
        }
        (Work::Lock, Open) => refuse!("You have to close {name} first."),
        (Work::Unlock, Open | Closed) => refuse!("{name} is not locked."),
        _ if key.is_none() => refuse!("{name} has no keyhole."),
        _ => refuse!("{name} needs a key that you are not holding."),
    };
    if let Closure::Door(way) = closure {
        game.may_act(me, Act::Door { verb, way })?;
    }
    set(game, me, closure, next);
    Scene::of(me).texts(verb, &name).show(game, "You $t $T.", "$n $ts $T.");
    Ok(())
}

/// Moves both sides of a door.
pub fn set(game: &mut Game, me: CharId, closure: Closure, state: DoorState) {
    let way = match closure {
        Closure::Lid(item) => return game.world.item_mut(item).lid = Some(state),
        Closure::Door(way) => way,
    };
    let (here, back) = (game.world[me].room(), way.opposite());
    game.world[here].set_door(way, state);
    let Some(there) = game.world.beyond(here, way).filter(|&there| game.world.beyond(there, back) == Some(here)) else {
        return;
    };
    let was_shut = game.world[there].is_shut(back);
    game.world[there].set_door(back, state);
    if let Some(door) = game.world[there].door(back).filter(|_| was_shut != (state != DoorState::Open)) {
        let news = format!("The {} {} {}.", door.name(), back.whereabouts(), if was_shut { "opens" } else { "closes" });
        game.tell_room(there, news);
    }
}
