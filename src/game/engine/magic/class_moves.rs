//! The class moves that are more than a blow: rescue, disarm, steal, pick and track.

use super::aim::Target;
use crate::area::{MobileFlag, ObjectFlag, RoomFlag};
use crate::command::{self, Pick, one_or_two_picks};
use crate::game::core::{Game, Outcome, Scene, sight};
use crate::game::engine::combat::{self, fighter};
use crate::game::engine::movement::doors::{self, Closure};
use crate::game::engine::movement::paths;
use crate::game::engine::things::{carry, limits};
use crate::rules::{Affect, DoorState, Gold, Slot, Stat, skills};
use crate::world::{CharId, ItemId, Place, Purse, World};

const PICKING_PERCENT: u32 = 70;

pub fn succeeds(game: &mut Game, me: CharId, against_level: i32) -> bool {
    game.chance(skills::trick_percent(game.world[me].level - against_level, game.world[me].stat(Stat::Dex)))
}

pub fn may_backstab(world: &World, me: CharId, victim: CharId) -> Outcome {
    let other = &world[victim];
    if world[me].is_player() && fighter::melee_weapon(world, me).is_none() {
        refuse!("You need to wield a hand weapon for that.");
    } else if world[me].fighting.is_some() {
        refuse!("You cannot get behind anyone in the middle of a fight.");
    } else if other.is_awake() && other.flagged(MobileFlag::Aware) {
        refuse!("{} is too watchful to be taken from behind.", other.name());
    } else if other.health_percent() < 75 && sight::sees(world, victim, me) && other.is_awake() {
        refuse!("{} is hurt, and on guard. You would have to be unseen.", other.name());
    }
    Ok(())
}

pub fn assailant(game: &Game, me: CharId, friend: CharId) -> Outcome<CharId> {
    if friend == me {
        refuse!("Name someone to rescue. To save yourself, 'flee'.");
    }
    let attacks_them = |&id: &CharId| id != me && game.world[id].fighting == Some(friend);
    let foe = game.world.room_of(me).people().iter().copied().find(attacks_them);
    let foe = foe.ok_or_else(|| format!("Nobody is attacking {}.", game.world[friend].name()))?;
    combat::may_attack(game, me, foe).map(|()| foe)
}

pub fn rescue(game: &mut Game, me: CharId, friend: CharId) {
    let Ok(foe) = assailant(game, me, friend) else { return };
    if !succeeds(game, me, game.world[foe].level - 5) {
        return Scene::of(me).target(friend).tell(game, me, "You cannot get between $N and the foe.");
    }
    Scene::of(me).target(friend).show_three(
        game,
        "You step in front of $N!",
        "$n steps in front of you!",
        "$n steps in front of $N!",
    );
    game.world[foe].fighting = Some(me);
    combat::engage(game, me, foe);
}

pub fn weapon_of(world: &World, victim: CharId) -> Outcome<ItemId> {
    let weapon = world[victim].wearing(Slot::Wield).filter(|&weapon| !world[weapon].has(ObjectFlag::Cursed));
    weapon.ok_or_else(|| format!("{} has no weapon that could be knocked away.", world[victim].name()).into())
}

/// The weapon stays with its owner, so that nobody loses one for good.
pub fn disarm(game: &mut Game, me: CharId, victim: CharId) {
    let Ok(weapon) = weapon_of(&game.world, victim) else { return };
    let to_victim = "$n knocks $p from your grip! Wield it again.";
    Scene::of(me).target(victim).item(weapon).show_three(
        game,
        "You knock $p from $N's grip!",
        to_victim,
        "$n disarms $N!",
    );
    game.world.move_item(weapon, Place::Carried(victim));
}

pub fn find_pocket(game: &Game, me: CharId, words: Option<&str>) -> Outcome<Target> {
    let (what, Some(whom)) = command::parse(one_or_two_picks, words.unwrap_or(""))? else {
        refuse!("Say what and from whom, as in 'steal coins guard'.");
    };
    let (world, victim) = (&game.world, game.find_person(me, &whom)?);
    let name = world[victim].name();
    if world[victim].is_player() {
        refuse!("Players cannot steal from each other.");
    } else if world[me].fighting.is_some() || world[victim].fighting.is_some() {
        refuse!("Not in the middle of a fight.");
    }
    combat::may_attack(game, me, victim)?;
    if what.matches("coins gold", "") {
        return if world[victim].gold() == Gold::NONE {
            refuse!("{name} has no coins.")
        } else {
            Ok(Target::Pocket(victim, None))
        };
    }
    let loose = world[victim].carried().iter().copied().filter(|_| !world[victim].has(Affect::HideEq));
    let &item = game
        .items_among(me, &what, loose)
        .first()
        .ok_or_else(|| format!("{name} has no '{what}' that is not being worn."))?;
    limits::room_for(world, me, me, &[item], &[])?;
    Ok(Target::Pocket(victim, Some(item)))
}

/// What is stolen is loot like any other, and so goes to the thief's party.
pub fn steal(game: &mut Game, me: CharId, victim: CharId, item: Option<ItemId>) {
    let is_off_guard = !game.world[victim].is_awake() || !sight::sees(&game.world, victim, me);
    let wariness =
        if game.world[victim].flagged(MobileFlag::Aware) { 10 } else { 0 } - if is_off_guard { 5 } else { 0 };
    if !succeeds(game, me, game.world[victim].level + wariness) {
        Scene::of(me).target(victim).show(game, "$N catches your hand!", "$N catches $n stealing!");
        return combat::attack(game, victim, me);
    }
    Scene::of(me).target(victim).tell(game, me, "$N notices nothing.");
    let half = Gold(game.world[victim].gold().0.div_ceil(2));
    let loot = item.map_or_else(|| carry::pile_coins(game, Purse::Character(victim), half, Place::Carried(victim)), Ok);
    let outcome = loot.and_then(|loot| carry::take(game, me, loot));
    game.report(me, outcome);
}

pub fn find_lock(game: &Game, me: CharId, pick: Option<Pick>) -> Outcome<Target> {
    let closure = doors::find(game, me, &pick.unwrap_or(Pick::first("door")))?;
    let lock = doors::lock_of(game, me, closure);
    if lock.state != DoorState::Locked {
        refuse!("{} is not locked.", lock.name);
    } else if lock.pickproof {
        refuse!("The lock of {} is too good to pick. It needs its key.", lock.name);
    }
    Ok(Target::Lock(closure))
}

pub fn pick(game: &mut Game, me: CharId, closure: Closure) {
    if !game.chance(PICKING_PERCENT) {
        return game.tell(me, "The lock holds. You could try again.");
    }
    doors::set(game, me, closure, DoorState::Closed);
    Scene::of(me).text(&doors::lock_of(game, me, closure).name).show(
        game,
        "You pick the lock of $t.",
        "$n picks the lock of $t.",
    );
}

pub fn track(game: &mut Game, me: CharId, quarry: CharId) {
    let world = &game.world;
    let leaves_a_trail =
        |room: crate::world::RoomId, _| !world[room].has(RoomFlag::NoTrack) && !world[quarry].has(Affect::NoTrack);
    match paths::first_step(world, world[me].room(), world[quarry].room(), leaves_a_trail) {
        Some(way) => game.tell(me, format!("The trail of {} leads {way}.", world[quarry].name())),
        None => game.tell(me, "You find no trail that you could follow."),
    }
}
