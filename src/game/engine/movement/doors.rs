//! Opening and locking doors and lids.

use nom::Parser;
use nom::combinator::opt;

use crate::command::{Fit, Parse, Pick, Which, pick};
use crate::game::core::questions::Act;
use crate::game::core::{Game, Outcome, Scene};
use crate::rules::{Direction, DoorState, Named, Vnum};
use crate::text::words;
use crate::world::{CharId, ItemId, Room, RoomId};

/// What can be done to a door or a lid.
#[derive(Clone, Copy, PartialEq)]
pub enum DoorAction {
    Open,
    Close,
    Lock,
    Unlock,
}

impl DoorAction {
    /// Whether the work would be of any use on a door in that state, even if something else must be done first.
    fn suits(self, state: DoorState) -> bool {
        match self {
            DoorAction::Open => state != DoorState::Open,
            DoorAction::Close => state == DoorState::Open,
            DoorAction::Lock => state != DoorState::Locked,
            DoorAction::Unlock => state == DoorState::Locked,
        }
    }

    fn verb(self) -> &'static str {
        match self {
            DoorAction::Open => "open",
            DoorAction::Close => "close",
            DoorAction::Lock => "lock",
            DoorAction::Unlock => "unlock",
        }
    }
}

/// A door of the room, or the lid of a container.
#[derive(Clone, Copy)]
pub enum Openable {
    Door(Direction),
    Lid(ItemId),
}

/// What doors and lids have in common, so that the commands can treat them alike.
pub struct Lock {
    /// The name has its article, as in "the gate" or "an iron chest".
    pub name: String,
    pub state: DoorState,
    pub key: Option<Vnum>,
    pub pickproof: bool,
}

/// Reads nothing, a name, a direction, or a name and a direction. Which it is depends on what is in the room.
pub fn grammar(input: &str) -> Parse<'_, Pick<'_>> {
    opt(pick).map(|pick| pick.unwrap_or(Pick::first("door"))).parse(input)
}

/// Finds what the player means: a door in the direction given, or else a lid, or else the only door of that name.
/// Of several with one name, those that the work could be done on come first.
pub fn find(game: &Game, me: CharId, pick: &Pick, work: DoorAction) -> Outcome<Openable> {
    let room = game.world.room_of(me);
    let Some((last_word, name)) = pick.words.split_last() else { refuse!("One at a time, please.") };
    let direction = Direction::from_typed(last_word);
    if let Some(way) = direction
        && has_door_called(room, way, name)
    {
        return Ok(Openable::Door(way));
    }

    let mut doors: Vec<Direction> =
        Direction::ALL.iter().copied().filter(|&way| has_door_called(room, way, &pick.words)).collect();
    let is_exact =
        |way: &Direction| room.door(*way).and_then(|door| pick.fit(&door.keywords, "door")) > Some(Fit::Start);
    keep_if_any(&mut doors, is_exact);

    let lidded = game.within_reach(me).filter(|&item| game.world[item].lid.is_some());
    if let Some(&item) = game.items_among(me, pick, lidded).first()
        && (game.is_exactly(pick, item) || !doors.iter().any(is_exact))
    {
        return Ok(Openable::Lid(item));
    }

    keep_if_any(&mut doors, |&way| work.suits(room.door_state(way)));
    keep_if_any(&mut doors, |&way| state_after(&lock_of(game, me, Openable::Door(way)), work).is_ok());
    match doors[..] {
        [] => {}
        [only] => return Ok(Openable::Door(only)),
        // A mobile cannot be asked which it means.
        [first, ..] if !game.world[me].is_player() => return Ok(Openable::Door(first)),
        [first, ..] => {
            let places = words::list(doors.iter().map(|way| way.whereabouts()));
            refuse!("There is one {places}. Say which, as in '{pick} {first}'.");
        }
    }

    if let Ok(item) = game.find_item(me, pick) {
        refuse!("{} has no lid or door.", game.world[item].name());
    }
    if let Some(way) = direction {
        refuse!("You see no such door {}.", way.whereabouts());
    }
    refuse!("You see no '{pick}' here.")
}

/// Narrows a choice of doors, unless that would leave none.
fn keep_if_any(doors: &mut Vec<Direction>, is_better: impl Fn(&Direction) -> bool) {
    if doors.iter().any(&is_better) {
        doors.retain(is_better);
    }
}

fn has_door_called(room: &Room, way: Direction, name: &[&str]) -> bool {
    let Some(door) = room.door(way) else { return false };
    let pick = Pick { which: Which::All, words: name.to_vec() };
    if room.conceals(way) {
        // A hidden door answers only to its own name, which the player must have found out.
        !name.is_empty() && pick.matches(&door.keywords, "")
    } else {
        pick.matches(&door.keywords, "door")
    }
}

pub fn lock_of(game: &Game, me: CharId, openable: Openable) -> Lock {
    match openable {
        Openable::Door(way) => {
            let room = game.world.room_of(me);
            let door = room.door(way);
            Lock {
                name: format!("the {}", door.map_or("door", |door| door.name())),
                state: room.door_state(way),
                key: door.and_then(|door| door.key),
                pickproof: door.is_some_and(|door| door.pickproof),
            }
        }
        Openable::Lid(id) => {
            let item = &game.world[id];
            let container = item.proto.container();
            let portal = item.proto.portal();
            Lock {
                name: item.name().into(),
                state: item.lid.unwrap_or(DoorState::Open),
                key: container.and_then(|container| container.key).or(portal.and_then(|portal| portal.key)),
                pickproof: container.is_some_and(|container| container.pickproof)
                    || portal.is_some_and(|portal| portal.pickproof),
            }
        }
    }
}

/// The commands `open`, `close`, `lock` and `unlock`.
pub fn operate(game: &mut Game, me: CharId, work: DoorAction, pick: Pick) -> Outcome {
    let openable = find(game, me, &pick, work)?;
    work_on(game, me, work, openable)
}

/// Unlocks a door if need be and opens it, for a player who has `autodoor` on.
pub(super) fn unlock_and_open(game: &mut Game, me: CharId, way: Direction) -> Outcome {
    if game.world.room_of(me).door_state(way) == DoorState::Locked {
        work_on(game, me, DoorAction::Unlock, Openable::Door(way))?;
    }
    work_on(game, me, DoorAction::Open, Openable::Door(way))
}

fn work_on(game: &mut Game, me: CharId, work: DoorAction, openable: Openable) -> Outcome {
    let lock = lock_of(game, me, openable);
    let next = state_after(&lock, work)?;
    if matches!(work, DoorAction::Lock | DoorAction::Unlock) {
        must_have_key(game, me, &lock)?;
    }
    let verb = work.verb();
    if let Openable::Door(way) = openable {
        game.may_act(me, Act::Door { verb, way })?;
    }
    set(game, me, openable, next);
    Scene::of(me).texts(verb, &lock.name).show(game, "You $t $T.", "$n $ts $T.");
    Ok(())
}

fn state_after(lock: &Lock, work: DoorAction) -> Outcome<DoorState> {
    use DoorState::{Closed, Locked, Open};
    let name = &lock.name;
    match (work, lock.state) {
        (DoorAction::Open, Closed) => Ok(Open),
        (DoorAction::Open, Open) => refuse!("{name} is already {Open}."),
        (DoorAction::Open, Locked) => refuse!("{name} is locked."),
        (DoorAction::Close, Open) => Ok(Closed),
        (DoorAction::Close, Closed | Locked) => refuse!("{name} is already {Closed}."),
        (DoorAction::Lock, Closed) => Ok(Locked),
        (DoorAction::Lock, Open) => refuse!("You have to close {name} first."),
        (DoorAction::Lock, Locked) => refuse!("{name} is already {Locked}."),
        (DoorAction::Unlock, Locked) => Ok(Closed),
        (DoorAction::Unlock, Open | Closed) => refuse!("{name} is not locked."),
    }
}

fn must_have_key(game: &Game, me: CharId, lock: &Lock) -> Outcome {
    let Some(key) = lock.key else { refuse!("{} has no keyhole.", lock.name) };
    let has_key = game.world[me].belongings().any(|item| game.world[item].vnum() == Some(key));
    if !has_key {
        refuse!("{} needs a key that you are not holding.", lock.name);
    }
    Ok(())
}

/// Sets the state of a lid, or of both sides of a door.
pub fn set(game: &mut Game, me: CharId, openable: Openable, state: DoorState) {
    match openable {
        Openable::Lid(item) => game.world.item_mut(item).lid = Some(state),
        Openable::Door(way) => set_door(game, me, way, state),
    }
}

fn set_door(game: &mut Game, me: CharId, way: Direction, state: DoorState) {
    let here = game.world[me].room();
    game.world[here].set_door(way, state);

    // The door has another side only if the room beyond leads straight back.
    let back = way.opposite();
    let Some(there) = game.world.beyond(here, way) else { return };
    if game.world.beyond(there, back) != Some(here) {
        return;
    }
    let was_shut = game.world[there].is_shut(back);
    game.world[there].set_door(back, state);
    tell_if_moved(game, there, back, was_shut);
}

/// Tells a room that a door has opened or closed, with nobody there to be seen doing it.
pub fn tell_if_moved(game: &mut Game, room: RoomId, way: Direction, was_shut: bool) {
    if was_shut != game.world[room].is_shut(way)
        && let Some(door) = game.world[room].door(way)
    {
        let verb = if was_shut { "opens" } else { "closes" };
        let news = format!("The {} {} {verb}.", door.name(), way.whereabouts());
        game.tell_room(room, news);
    }
}
