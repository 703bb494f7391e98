//! The triggers that run before an act and can forbid it, and those that can send a walker back.

use super::firing::{Occasion, Ways, fire};
use super::memory;
use super::triggers::listens;
use crate::area::Cue;
use crate::game::core::questions::Act;
use crate::game::core::{Game, Outcome, Refusal, Thing};
use crate::rules::{Direction, Named};
use crate::world::{CharId, ItemId, Place, RoomId, World};

pub(super) fn may_act(game: &mut Game, me: CharId, act: Act) -> Outcome {
    match act {
        Act::Command { verb, name, arguments, is_private } => ask_around(game, me, Cue::Command, |occasion| {
            let occasion = if is_private { occasion.only_for(Ways::Tbamuds) } else { occasion };
            occasion.with_typed("arg", arguments).with_typed("cmd", verb).with_command(name)
        }),
        Act::Step { way, to } => may_step(game, me, way, to),
        Act::Door { verb, way } => ask_around(game, me, Cue::Door, |occasion| {
            occasion.with_text("cmd", verb).with_text("direction", way.name())
        }),
        Act::Get(item) => ask_item(game, me, item, Cue::Get),
        Act::Drop(item) => may_drop(game, me, item),
        Act::LetGo(item) => ask_item(game, me, item, Cue::Drop),
        Act::Offer { item, receiver } => may_offer(game, me, item, receiver),
        Act::Put { item, container } => ask_first_item(game, me, item, container, Cue::Drop),
        Act::Give { item, receiver } => may_give(game, me, item, receiver),
        Act::Wear(item) => ask_item(game, me, item, Cue::Wear),
        Act::Remove { item, in_favour_of: None } => ask_item(game, me, item, Cue::Remove),
        Act::Remove { item, in_favour_of: Some(other) } => ask_first_item(game, me, item, other, Cue::Remove),
        Act::Consume { item, verb } => {
            let item = Thing::Item(item);
            ask_one(game, me, item, &[item], Cue::Consume, |occasion| occasion.with_text("command", verb))
        }
        Act::Cast { spell, targets } => may_cast(game, me, spell, targets),
    }
}

fn may_step(game: &mut Game, me: CharId, way: Direction, to: RoomId) -> Outcome {
    ask_around(game, me, Cue::Leave, |occasion| occasion.with_text("direction", way.name()))?;
    let from = way.opposite();
    ask_one(game, me, Thing::Room(to), &[], Cue::Enter, |occasion| {
        occasion.with_text("direction", from.name()).only_for(Ways::NotTbamuds)
    })
}

/// tbaMUD runs a room's `enter` triggers once the walker is in it, and puts them back if one returns 0.
pub(super) fn is_kept_out(game: &mut Game, me: CharId, way: Direction) -> bool {
    let room = Thing::Room(game.world[me].room());
    let with_direction =
        |occasion: Occasion| occasion.with_text("direction", way.opposite().name()).only_for(Ways::Tbamuds);
    ask_one(game, me, room, &[], Cue::Enter, with_direction).is_err()
}

/// The item is asked first, and then the room.
fn may_drop(game: &mut Game, me: CharId, item: ItemId) -> Outcome {
    ask_item(game, me, item, Cue::Drop)?;
    let object = Thing::Item(item);
    let room = Thing::Room(game.world[me].room());
    ask_one(game, me, room, &[object], Cue::Drop, |occasion| occasion.with_thing("object", object))
}

fn may_offer(game: &mut Game, me: CharId, item: ItemId, receiver: CharId) -> Outcome {
    let object = Thing::Item(item);
    let victim = Thing::Person(receiver);
    ask_one(game, me, object, &[object, victim], Cue::Give, |occasion| occasion.with_thing("victim", victim))
}

/// The item is asked first, and then the receiver.
fn may_give(game: &mut Game, me: CharId, item: ItemId, receiver: CharId) -> Outcome {
    may_offer(game, me, item, receiver)?;
    let object = Thing::Item(item);
    let victim = Thing::Person(receiver);
    ask_one(game, me, victim, &[object, victim], Cue::Receive, |occasion| occasion.with_thing("object", object))
}

/// The room is asked first, and then each target.
fn may_cast(game: &mut Game, me: CharId, spell: &str, targets: &[Thing]) -> Outcome {
    let room = Thing::Room(game.world[me].room());
    let with_spell = |occasion: Occasion| occasion.with_text("spell", spell).with_text("spellname", spell);
    ask_one(game, me, room, targets, Cue::Cast, with_spell)?;
    for &target in targets {
        ask_one(game, me, target, targets, Cue::Cast, with_spell)?;
    }
    Ok(())
}

/// Runs the `entry` and `greet` triggers after a step. Returns whether the walker is to be sent back.
pub(super) fn is_turned_back(game: &mut Game, me: CharId, way: Direction) -> bool {
    let room = game.world[me].room();
    let greeters = greeters(game, me);
    memory::recognise(game, me);
    let is_refused = may_stay(game, me, way, greeters).is_err();
    // A walker whom a script has moved elsewhere is left there.
    is_refused && Thing::Person(me).room(&game.world) == Some(room)
}

/// The mobiles here that have a `greet` or a `greet-all` trigger, each once.
pub(super) fn greeters(game: &Game, me: CharId) -> Vec<Thing> {
    let mut greeters = listeners_around(game, me, Cue::Greet);
    for owner in listeners_around(game, me, Cue::GreetAll) {
        if !listens(game, owner, Cue::Greet) {
            greeters.push(owner);
        }
    }
    greeters
}

fn may_stay(game: &mut Game, me: CharId, way: Direction, greeters: Vec<Thing>) -> Outcome {
    ask_one(game, me, Thing::Person(me), &[], Cue::Entry, |occasion| occasion)?;
    if greeters.is_empty() {
        return Ok(());
    }
    let occasion = Occasion::by(Cue::Greet, me).with_text("direction", way.opposite().name());
    ask(game, me, &greeters, &[], &occasion)
}

/// The things around someone that have a trigger of that type. The room and its mobiles always count. What lies there
/// counts for commands and for leaving, and what is worn or carried counts only for commands.
pub(super) fn listeners_around(game: &Game, me: CharId, cue: Cue) -> Vec<Thing> {
    let character = &game.world[me];
    let room = game.world.room_of(me);
    let mut listeners = Vec::new();
    let mut consider = |owner: Thing| {
        if listens(game, owner, cue) {
            listeners.push(owner);
        }
    };
    consider(Thing::Room(character.room()));
    for &other in room.people() {
        if other != me {
            consider(Thing::Person(other));
        }
    }
    if cue == Cue::Command {
        for item in character.belongings() {
            consider(Thing::Item(item));
        }
    }
    if matches!(cue, Cue::Command | Cue::Leave) {
        for &item in room.items() {
            consider(Thing::Item(item));
        }
    }
    listeners
}

fn ask_around(game: &mut Game, me: CharId, cue: Cue, add_variables: impl FnOnce(Occasion) -> Occasion) -> Outcome {
    let owners = listeners_around(game, me, cue);
    if owners.is_empty() {
        return Ok(());
    }
    let occasion = add_variables(Occasion::by(cue, me));
    ask(game, me, &owners, &[], &occasion)
}

fn ask_item(game: &mut Game, me: CharId, item: ItemId, cue: Cue) -> Outcome {
    let item = Thing::Item(item);
    ask_one(game, me, item, &[item], cue, |occasion| occasion)
}

/// Only the first item is asked, but both must stay where they are.
fn ask_first_item(game: &mut Game, me: CharId, item: ItemId, other: ItemId, cue: Cue) -> Outcome {
    let item = Thing::Item(item);
    ask_one(game, me, item, &[item, Thing::Item(other)], cue, |occasion| occasion)
}

fn ask_one(
    game: &mut Game,
    me: CharId,
    owner: Thing,
    involved: &[Thing],
    cue: Cue,
    add_variables: impl FnOnce(Occasion) -> Occasion,
) -> Outcome {
    if !listens(game, owner, cue) {
        return Ok(());
    }
    let occasion = add_variables(Occasion::by(cue, me));
    ask(game, me, &[owner], involved, &occasion)
}

/// Fires each owner's triggers in turn. It refuses if one forbids the act, or has moved the actor or one of the things
/// that the act is done to or with.
fn ask(game: &mut Game, me: CharId, owners: &[Thing], involved: &[Thing], occasion: &Occasion) -> Outcome {
    let before = locations(&game.world, me, involved);
    for &owner in owners {
        let result = fire(game, owner, occasion);
        let is_forbidden = result.is_some_and(|result| forbids(occasion.cue, result));
        if is_forbidden || locations(&game.world, me, involved) != before {
            return Err(Refusal::Silent);
        }
    }
    Ok(())
}

/// A `command` trigger returns 0 to let the command through. Any other returns 0 to forbid the act.
fn forbids(cue: Cue, result: i64) -> bool {
    if cue == Cue::Command { result != 0 } else { result == 0 }
}

/// Where a thing is, for noticing that a script has moved or destroyed it.
#[derive(PartialEq)]
struct Location {
    room: Option<RoomId>,
    /// Only an item has a place.
    place: Option<Place>,
}

fn locations(world: &World, me: CharId, involved: &[Thing]) -> Vec<Location> {
    let locate = |thing: Thing| {
        let item = thing.item().and_then(|id| world.item(id));
        Location { room: thing.room(world), place: item.map(|item| item.place()) }
    };
    involved.iter().copied().chain([Thing::Person(me)]).map(locate).collect()
}
