//! The triggers that a fight sets off, and putting off a death or a flight until scripts can safely run.

use std::mem;

use super::firing::{Occasion, fire};
use super::queue::{Queued, enqueue, notify};
use super::triggers::{listens, triggers_of};
use crate::area::Cue;
use crate::game::commands::{self, Will};
use crate::game::core::{Game, Thing};
use crate::game::engine::combat;
use crate::rules::{Direction, Named};
use crate::world::{CharId, RoomId};

/// Queues a fighter's `fight` and `hit-percent` triggers for this round.
pub(super) fn round(game: &mut Game, fighter: CharId, foe: CharId) {
    let owner = Thing::Person(fighter);
    let health = game.world[fighter].health_percent();
    notify(game, owner, Cue::Fight, |cue| Occasion::by(cue, foe));
    notify(game, owner, Cue::HitPercent, |cue| Occasion::by(cue, foe).with_amount("amount", health.into()));
}

/// A `damage` trigger runs in the middle of a blow, so it pauses for a pulse before it changes anything.
pub(super) fn adjust_damage(game: &mut Game, attacker: CharId, victim: CharId, damage: i32) -> i32 {
    let owner = Thing::Person(victim);
    if !listens(game, owner, Cue::Damage) {
        return damage;
    }
    let occasion = Occasion::by(Cue::Damage, attacker).with_thing("victim", owner).with_amount("damage", damage.into());
    match fire(game, owner, &occasion) {
        Some(result) => result.clamp(0, i32::MAX.into()) as i32,
        None => damage,
    }
}

/// A mobile with a `death` trigger stays on its feet until that has run. Returns whether this one does.
pub(super) fn delay_death(game: &mut Game, victim: CharId, killer: Option<CharId>) -> bool {
    let owner = Thing::Person(victim);
    if !listens(game, owner, Cue::Death) {
        return false;
    }
    game.world[victim].vitals.hp = 1;
    game.world.disengage(victim);
    let was_dying = mem::replace(&mut game.scripts_mut().notes_mut(owner).is_dying, true);
    if !was_dying {
        enqueue(game, Queued::Death { victim, killer });
    }
    true
}

/// Carries out a death that was delayed. The trigger may purge the victim or the killer first.
pub(super) fn die(game: &mut Game, victim: CharId, killer: Option<CharId>) {
    let occasion = match killer {
        Some(killer) => Occasion::by(Cue::Death, killer),
        None => Occasion::new(Cue::Death),
    };
    fire(game, Thing::Person(victim), &occasion);
    if game.world.character(victim).is_some() {
        let killer = killer.filter(|&killer| game.world.character(killer).is_some());
        combat::death::die(game, victim, killer);
    }
}

/// Where a script could see someone flee, the flight waits until the blow is over. Returns whether it does.
pub(super) fn delay_flight(game: &mut Game, me: CharId) -> bool {
    let here = game.world[me].room();
    let mut neighbours = Direction::ALL.iter().filter_map(|&way| game.world.beyond(here, way));
    let is_watched = neighbours.any(|room| has_any_trigger(game, room)) || has_any_trigger(game, here);
    if is_watched {
        enqueue(game, Queued::Flight(me));
    }
    is_watched
}

/// Whether the room, or anyone or anything in it, has a trigger.
fn has_any_trigger(game: &Game, room: RoomId) -> bool {
    let is_scripted = |thing: Thing| triggers_of(game, thing).next().is_some();
    game.world[room].people().iter().any(|&id| is_scripted(Thing::Person(id)))
        || game.world[room].items().iter().any(|&id| is_scripted(Thing::Item(id)))
        || is_scripted(Thing::Room(room))
}

/// Carries out a flight that was delayed, if the fight is still on.
pub(super) fn flee(game: &mut Game, me: CharId) {
    let is_fighting = game.world.character(me).is_some_and(|character| character.fighting.is_some());
    if is_fighting {
        let outcome = commands::perform(game, me, "flee", Will::Compelled);
        game.report(me, outcome);
    }
}
