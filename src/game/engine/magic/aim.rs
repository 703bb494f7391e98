//! What a power is used on, and whether that is allowed. It goes by what the power would do, not by its name.

use super::{class_moves, minions, utility};
use crate::area::{Aim, Effect, Lasting, Power};
use crate::command::{self, Pick};
use crate::game::core::{Game, Outcome, Thing, find, sight};
use crate::game::engine::combat::{self, openings};
use crate::game::engine::movement::doors::Openable;
use crate::rules::{Affect, Virtue};
use crate::world::{CharId, ItemId, World};

/// What a power is used on.
pub enum Target {
    People(Vec<CharId>),
    Item(ItemId),
    /// This is someone in another room.
    Far(CharId),
    Words(String),
    Lock(Openable),
    /// This is something to steal. With no item, it is the victim's coins.
    Pocket {
        victim: CharId,
        item: Option<ItemId>,
    },
}

impl Target {
    /// One spell of a scroll may have done away with the target of the next.
    pub fn still_exists(&self, world: &World) -> bool {
        match *self {
            Target::Item(item) | Target::Lock(Openable::Lid(item)) => world.item(item).is_some(),
            Target::Far(id) => world.character(id).is_some(),
            Target::Pocket { victim, item } => {
                world.character(victim).is_some() && item.is_none_or(|item| world.item(item).is_some())
            }
            Target::People(_) | Target::Words(_) | Target::Lock(_) => true,
        }
    }

    /// The people and items that are aimed at, whose scripts may stop the spell.
    pub fn things(&self) -> Vec<Thing> {
        match *self {
            Target::People(ref people) => people.iter().map(|&id| Thing::Person(id)).collect(),
            Target::Item(item) | Target::Lock(Openable::Lid(item)) => vec![Thing::Item(item)],
            Target::Far(id) | Target::Pocket { victim: id, item: None } => vec![Thing::Person(id)],
            Target::Pocket { victim, item: Some(item) } => vec![Thing::Item(item), Thing::Person(victim)],
            Target::Words(_) | Target::Lock(_) => Vec::new(),
        }
    }
}

/// Finds the target that `words` name, or the power's usual one if there are none.
pub fn find(game: &Game, me: CharId, power: &Power, words: Option<&str>) -> Outcome<Target> {
    let name = &power.name;
    let pick = words.map(|words| command::parse(command::pick, words)).transpose()?;
    let required = |what: &str| pick.as_ref().ok_or_else(|| format!("Name {what} for {name}."));
    match power.aim {
        Aim::Foes => all_foes(game, me, power),
        Aim::Party => all_allies(game, me, power),
        Aim::Item => {
            let item = game.find_item(me, required("an item")?)?;
            Ok(Target::Item(item))
        }
        Aim::Far => utility::find_far(game, me, power, required("someone")?),
        Aim::Words if power.effects.contains(&Effect::Pick) => class_moves::find_lock(game, me, pick),
        Aim::Words if power.effects.contains(&Effect::Steal) => class_moves::find_pocket(game, me, words),
        Aim::Words => Ok(Target::Words(required("something")?.words.join(" "))),
        Aim::Myself => {
            if let Some(pick) = &pick
                && game.find_person(me, pick).ok() != Some(me)
            {
                refuse!("You can use {name} only on yourself.");
            }
            at_person(game, me, power, me)
        }
        Aim::Friend => {
            let friend = match &pick {
                Some(pick) => find_person(game, me, pick)?,
                None => me,
            };
            at_person(game, me, power, friend)
        }
        Aim::Foe => {
            let foe = match (&pick, game.world[me].fighting) {
                (Some(pick), _) => find_person(game, me, pick)?,
                (None, Some(foe)) => foe,
                (None, None) => refuse!("You are not fighting, so name a target for {name}."),
            };
            at_person(game, me, power, foe)
        }
    }
}

/// Among several alike, the one that is being fought is meant.
fn find_person(game: &Game, me: CharId, pick: &Pick) -> Outcome<CharId> {
    let foe = game.world[me].fighting;
    let Some(person) = game.person_among(me, pick, foe.into_iter()) else { return game.find_person(me, pick) };
    // The foe comes first, unless the words only start its name and are the whole of another's.
    let is_partial = |id: CharId| find::only_starts_name(pick, &game.world, id);
    match game.find_person(me, pick) {
        Ok(other) if is_partial(person) && !is_partial(other) => Ok(other),
        _ => Ok(person),
    }
}

/// Aims at one person, if that is allowed and would do something.
pub fn at_person(game: &Game, me: CharId, power: &Power, person: CharId) -> Outcome<Target> {
    let world = &game.world;
    if would_harm(world, power, person)
        && let Err(refusal) = combat::may_attack(game, me, person)
    {
        if power.aim == Aim::Foe {
            return Err(refusal);
        }
        // The caster meant to help, and needs to be told why this would be an attack.
        let whom = if person == me { "you" } else { world[person].name() };
        let virtue = world[person].alignment.virtue();
        refuse!("{} harms the {virtue}, so it would harm {whom}. See 'help elements'.", power.name);
    }
    must_be_applicable(game, me, power, person)?;
    Ok(Target::People(vec![person]))
}

/// Aims at every enemy here whom the power would harm.
pub fn all_foes(game: &Game, me: CharId, power: &Power) -> Outcome<Target> {
    let world = &game.world;
    let is_target = |&other: &CharId| {
        would_harm(world, power, other)
            && is_enemy(game, me, other)
            && must_be_applicable(game, me, power, other).is_ok()
    };
    let foes: Vec<CharId> = world.room_of(me).people().iter().copied().filter(is_target).collect();
    if foes.is_empty() {
        combat::must_not_be_peaceful(world, me)?;
        refuse!("There is nobody here whom {} would harm.", power.name);
    }
    Ok(Target::People(foes))
}

/// Aims at every ally here whom the power would help.
pub fn all_allies(game: &Game, me: CharId, power: &Power) -> Outcome<Target> {
    let world = &game.world;
    let is_target = |&other: &CharId| {
        !would_harm(world, power, other)
            && are_allies(game, me, other)
            && !sight::is_wizinvis_to(world, me, other)
            && must_be_applicable(game, me, power, other).is_ok()
    };
    let allies: Vec<CharId> = world.room_of(me).people().iter().copied().filter(is_target).collect();
    if allies.is_empty() {
        refuse!("There is nobody here whom {} would help.", power.name);
    }
    Ok(Target::People(allies))
}

/// Players and their minions are one side, and all other mobiles the other. Whoever attacks me is an enemy too.
fn is_enemy(game: &Game, me: CharId, other: CharId) -> bool {
    let world = &game.world;
    let sides_with_players = |id| world[minions::master_or_self(world, id)].is_player();
    let is_opposed = sides_with_players(me) != sides_with_players(other)
        || world[other].fighting == Some(me)
        || game.is_duelling(me);
    let is_hidden = sight::is_wizinvis_to(world, me, other) && world[other].fighting.is_none();
    is_opposed && !is_hidden && combat::may_attack(game, me, other).is_ok()
}

/// A player's allies are their group, their active party and their followers, and a mobile's are the mobiles that are fighting.
///
/// A minion counts as its master.
pub fn are_allies(game: &Game, me: CharId, other: CharId) -> bool {
    let world = &game.world;
    let me = minions::master_or_self(world, me);
    let other = minions::master_or_self(world, other);
    match (world[me].player(), world[other].player()) {
        (Some(_), Some(player)) => {
            let is_partner = game.active_pool(me).is_some_and(|pool| game.shares_in_pool(pool, &player.name));
            me == other || is_partner || game.group_of(me).contains(&other) || world[other].leader == Some(me)
        }
        (None, None) => me == other || world[other].fighting.is_some(),
        _ => false,
    }
}

pub fn would_harm(world: &World, power: &Power, target: CharId) -> bool {
    let virtue = world[target].alignment.virtue();
    power.effects.iter().any(|effect| match effect {
        Effect::Damage { .. } | Effect::Heal { .. } => !would_heal(world, effect, virtue),
        Effect::Affect(lasting) => lasting.hostile,
        Effect::Strike { .. } | Effect::Stun(_) | Effect::Dispel | Effect::Disarm => true,
        Effect::Smash { .. } | Effect::Taunt(_) => true,
        _ => false,
    })
}

/// Some elements heal or wound by the virtue of their target, whatever the caster meant.
pub fn would_heal(world: &World, effect: &Effect, virtue: Virtue) -> bool {
    let (Effect::Damage { element, .. } | Effect::Heal { element, .. }) = effect else { return false };
    let is_meant_to_heal = matches!(effect, Effect::Heal { .. });
    match element.as_ref().and_then(|element| world.rules().element(element)) {
        Some(element) => element.would_heal(virtue, is_meant_to_heal),
        None => is_meant_to_heal,
    }
}

/// Refuses a power that would be wasted on this person, or that has an effect which they cannot be given.
fn must_be_applicable(game: &Game, me: CharId, power: &Power, person: CharId) -> Outcome {
    let world = &game.world;
    if person != me && !would_harm(world, power, person) {
        game.may_aid(me, person)?;
    }
    must_have_something_to_mend(world, me, power, person)?;
    openings::must_be_open(world, me, power, person)?;
    for effect in &power.effects {
        match effect {
            Effect::Cancel | Effect::ChangeSex if !are_allies(game, me, person) => {
                refuse!("You can use {} only on yourself, your active party, and those who follow you.", power.name)
            }
            Effect::Strike { from_behind: true, .. } => class_moves::may_backstab(world, me, person)?,
            Effect::Rescue => {
                class_moves::attacker_of(game, me, person)?;
            }
            Effect::Disarm => {
                class_moves::weapon_to_disarm(world, person)?;
            }
            Effect::Recall | Effect::Teleport => utility::may_send(game, me, person)?,
            Effect::Conjure { .. } => minions::must_have_room(world, me)?,
            Effect::Escape if world[me].fighting.is_none() => refuse!("You are in no fight to slip out of."),
            // One who escapes is out of the fight by the time that they hide.
            Effect::Affect(_) if power.effects.contains(&Effect::Escape) => {}
            Effect::Affect(lasting) => may_give_affect(world, me, lasting, person)?,
            _ => {}
        }
    }
    Ok(())
}

/// Refuses a power that only heals and cures, if it would find nothing to do. So it costs nothing.
fn must_have_something_to_mend(world: &World, me: CharId, power: &Power, person: CharId) -> Outcome {
    let only_mends = power.effects.iter().all(|effect| matches!(effect, Effect::Heal { .. } | Effect::Cure(_)));
    if !only_mends || would_harm(world, power, person) || super::would_help(world, power, person) {
        return Ok(());
    }
    let who = if person == me { "You have".into() } else { format!("{} has", world[person].name()) };
    if power.effects.iter().any(|effect| matches!(effect, Effect::Heal { .. })) {
        refuse!("{who} no wounds to heal.");
    }
    refuse!("{who} nothing that {} would lift.", power.name)
}

fn may_give_affect(world: &World, me: CharId, lasting: &Lasting, person: CharId) -> Outcome {
    let other = &world[person];
    if lasting.gives.contains(&Affect::Charm) {
        if other.is_player() || other.level > world[me].level {
            refuse!("You can charm only a creature of your own level or below.");
        }
        return minions::must_have_room(world, me);
    }
    if lasting.gives.contains(&Affect::Hide) && other.fighting.is_some() {
        let who = if person == me { "You" } else { sight::name_for(world, me, person) };
        refuse!("{who} cannot hide in a fight.");
    }
    Ok(())
}
