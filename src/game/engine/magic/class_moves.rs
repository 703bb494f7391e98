//! The class moves that are more than a blow: backstab, rescue, taunt, disarm, steal, pick and track.

use super::aim::Target;
use crate::area::ruleset::Moment;
use crate::area::{MobileFlag, ObjectFlag, RoomFlag};
use crate::command::{self, Pick, one_or_two_picks};
use crate::game::core::{Game, Outcome, Scene, sight};
use crate::game::engine::combat::{self, fighter, narration};
use crate::game::engine::movement::doors::{self, DoorAction, Openable};
use crate::game::engine::movement::paths;
use crate::game::engine::things::coins::{self, Whose};
use crate::game::engine::things::{carry, limits};
use crate::rules::{Affect, DoorState, Gold, Slot, Span, Stat, skills};
use crate::text::Style;
use crate::world::{CharId, ItemId, Place, Purse, RoomId, World};

const PICKING_PERCENT: u32 = 70;
/// Below this share of its health, a victim is on guard against a backstab.
const ON_GUARD_PERCENT: i32 = 75;
/// Against a rescue, the foe counts as this many levels lower.
const RESCUE_LEVELS: i32 = 5;
/// Against a thief, a watchful victim counts as this many levels higher.
const AWARE_LEVELS: i32 = 10;
/// Against a thief, a victim that is asleep or cannot see them counts as this many levels lower.
const OFF_GUARD_LEVELS: i32 = 5;

/// Rolls for a move against someone of that level.
pub fn succeeds(game: &mut Game, me: CharId, against_level: i32) -> bool {
    let character = &game.world[me];
    let percent = skills::trick_percent(character.level - against_level, character.stat(Stat::Dex));
    game.chance(percent)
}

pub fn may_backstab(world: &World, me: CharId, victim: CharId) -> Outcome {
    if world[me].is_player() && fighter::melee_weapon(world, me).is_none() {
        refuse!("You need to wield a hand weapon for that.");
    }
    if world[me].fighting.is_some() {
        refuse!("You cannot get behind anyone in the middle of a fight.");
    }
    let other = &world[victim];
    if !other.is_awake() {
        return Ok(());
    }
    if other.flagged(MobileFlag::Aware) {
        refuse!("{} is too watchful to be taken from behind.", other.name());
    }
    if other.health_percent() < ON_GUARD_PERCENT && sight::sees(world, victim, me) {
        refuse!("{} is hurt, and on guard. You would have to be unseen.", other.name());
    }
    Ok(())
}

/// The foe from whom `me` would rescue a friend.
pub fn attacker_of(game: &Game, me: CharId, friend: CharId) -> Outcome<CharId> {
    if friend == me {
        refuse!("Name someone to rescue. To save yourself, 'flee'.");
    }
    let mut people = game.world.room_of(me).people().iter().copied();
    let Some(foe) = people.find(|&id| id != me && game.world[id].fighting == Some(friend)) else {
        refuse!("Nobody is attacking {}.", game.world[friend].name());
    };
    combat::may_attack(game, me, foe)?;
    Ok(foe)
}

pub fn rescue(game: &mut Game, me: CharId, friend: CharId) {
    let Ok(foe) = attacker_of(game, me, friend) else { return };
    let scene = Scene::of(me).target(friend);
    if !succeeds(game, me, game.world[foe].level - RESCUE_LEVELS) {
        scene.tell(game, me, "You cannot get between $N and the foe.");
        return;
    }
    scene.show_three(game, "You step in front of $N!", "$n steps in front of you!", "$n steps in front of $N!");
    game.world[foe].fighting = Some(me);
    combat::engage(game, me, foe);
}

/// Makes a creature fight `me`, and keeps it from turning on anyone else for a while. A player fights whom they like.
pub fn taunt(game: &mut Game, me: CharId, foe: CharId, lasts: Span) {
    let until = game.world.now + lasts;
    let Some(mobile) = game.world[foe].mobile_mut() else { return };
    mobile.taunted_until = until;
    if game.world[foe].fighting.replace(me) != Some(me) {
        narration::tell(game, Scene::of(foe).target(me).style(Style::Notice), Moment::Turned);
    }
}

pub fn weapon_to_disarm(world: &World, victim: CharId) -> Outcome<ItemId> {
    match world[victim].wearing(Slot::Wield) {
        Some(weapon) if !world[weapon].has(ObjectFlag::Cursed) => Ok(weapon),
        _ => refuse!("{} has no weapon that could be knocked away.", world[victim].name()),
    }
}

/// The weapon stays with its owner, so that nobody loses one for good.
pub fn disarm(game: &mut Game, me: CharId, victim: CharId) {
    let Ok(weapon) = weapon_to_disarm(&game.world, victim) else { return };
    let scene = Scene::of(me).target(victim).item(weapon);
    let to_victim = "$n knocks $p from your grip! Wield it again.";
    scene.show_three(game, "You knock $p from $N's grip!", to_victim, "$n disarms $N!");
    game.world.move_item(weapon, Place::Carried(victim));
}

/// Finds what is to be stolen, and from whom.
pub fn find_pocket(game: &Game, me: CharId, words: Option<&str>) -> Outcome<Target> {
    let (what, Some(whom)) = command::parse(one_or_two_picks, words.unwrap_or(""))? else {
        refuse!("Say what and from whom, as in 'steal {} guard'.", game.world.words().coins);
    };
    let world = &game.world;
    let victim = game.find_person(me, &whom)?;
    if world[victim].is_player() {
        refuse!("Players cannot steal from each other.");
    }
    if world[me].fighting.is_some() || world[victim].fighting.is_some() {
        refuse!("Not in the middle of a fight.");
    }
    combat::may_attack(game, me, victim)?;

    let name = world[victim].name();
    let means_coins = what.matches(&world.words().money_keywords(), "");
    if means_coins && world[victim].gold() > Gold::NONE {
        return Ok(Target::Pocket { victim, item: None });
    }
    let within_reach = if world[victim].has(Affect::HideEq) { &[] } else { world[victim].carried() };
    let matching = game.items_among(me, &what, within_reach.iter().copied());
    let Some(&item) = matching.first() else {
        if means_coins {
            refuse!("{name} has no {}.", world.words().coins);
        }
        refuse!("{name} has no '{what}' that is not being worn.");
    };
    limits::room_for(world, me, me, &[item], &[])?;
    Ok(Target::Pocket { victim, item: Some(item) })
}

/// Steals the item, or with none half of the victim's coins. It is loot like any other, and goes to the thief's party.
pub fn steal(game: &mut Game, me: CharId, victim: CharId, item: Option<ItemId>) {
    let scene = Scene::of(me).target(victim);
    if !succeeds(game, me, level_against_thief(&game.world, victim, me)) {
        scene.show(game, "$N catches your hand!", "$N catches $n stealing!");
        combat::attack(game, victim, me);
        return;
    }
    scene.tell(game, me, "$N notices nothing.");
    game.world[victim].disturb();
    let outcome = match item {
        Some(item) => carry::take(game, me, item),
        None => take_half_of_coins(game, me, victim),
    };
    game.report(me, outcome);
}

fn level_against_thief(world: &World, victim: CharId, thief: CharId) -> i32 {
    let mut level = world[victim].level;
    if world[victim].flagged(MobileFlag::Aware) {
        level += AWARE_LEVELS;
    }
    if !world[victim].is_awake() || !sight::sees(world, victim, thief) {
        level -= OFF_GUARD_LEVELS;
    }
    level
}

fn take_half_of_coins(game: &mut Game, me: CharId, victim: CharId) -> Outcome {
    let half = Gold(game.world[victim].gold().0.div_ceil(2));
    let pile = coins::pile_up(game, Purse::Character(victim), half, Place::Carried(victim), Whose::Games)?;
    carry::take(game, me, pile)
}

pub fn find_lock(game: &Game, me: CharId, pick: Option<Pick>) -> Outcome<Target> {
    let pick = pick.unwrap_or(Pick::first("door"));
    let openable = doors::find(game, me, &pick, DoorAction::Unlock)?;
    let lock = doors::lock_of(game, me, openable);
    if lock.state != DoorState::Locked {
        refuse!("{} is not locked.", lock.name);
    }
    if lock.pickproof {
        refuse!("The lock of {} is too good to pick. It needs its key.", lock.name);
    }
    Ok(Target::Lock(openable))
}

pub fn pick_lock(game: &mut Game, me: CharId, openable: Openable) {
    if !game.chance(PICKING_PERCENT) {
        game.tell(me, "The lock holds. You could try again.");
        return;
    }
    doors::set(game, me, openable, DoorState::Closed);
    let lock = doors::lock_of(game, me, openable);
    Scene::of(me).text(&lock.name).show(game, "You pick the lock of $t.", "$n picks the lock of $t.");
}

pub fn track(game: &mut Game, me: CharId, quarry: CharId) {
    let world = &game.world;
    let shows_trail = |room: RoomId, _| !world[room].has(RoomFlag::NoTrack) && !world[quarry].has(Affect::NoTrack);
    match paths::first_step(world, world[me].room(), world[quarry].room(), shows_trail) {
        Some(way) => game.tell(me, format!("The trail of {} leads {way}.", world[quarry].name())),
        None => game.tell(me, "You find no trail that you could follow."),
    }
}
