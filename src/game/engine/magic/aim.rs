//! What a power is used on, and whether that is allowed. It goes by what the power would do, not by its name.

use super::{class_moves, minions, utility};
use crate::area::{Aim, Effect, Power};
use crate::command::{self, Pick, pick};
use crate::game::core::{Game, Outcome, sight};
use crate::game::engine::combat;
use crate::game::engine::movement::doors::Closure;
use crate::rules::Affect;
use crate::world::{CharId, ItemId, World};

pub enum Target {
    People(Vec<CharId>),
    Item(ItemId),
    /// Someone anywhere.
    Far(CharId),
    Words(String),
    Lock(Closure),
    /// Whose, and the item, or `None` for coins.
    Pocket(CharId, Option<ItemId>),
}

pub fn would_harm(world: &World, power: &Power, target: CharId) -> bool {
    let virtue = world[target].alignment.virtue();
    power.effects.iter().any(|effect| match effect {
        Effect::Damage { element, .. } => !element.is_some_and(|element| element.heals(virtue, false)),
        Effect::Heal { element, .. } => element.is_some_and(|element| !element.heals(virtue, true)),
        Effect::Affect(lasting) => lasting.hostile,
        Effect::Strike { .. } | Effect::Stun(_) | Effect::Dispel | Effect::Disarm => true,
        _ => false,
    })
}

pub fn are_allies(game: &Game, me: CharId, other: CharId) -> bool {
    let world = &game.world;
    let (me, other) = (minions::master_or_self(world, me), minions::master_or_self(world, other));
    match (world[me].player(), world[other].player()) {
        (Some(_), Some(player)) => {
            let is_partner = game.active_pool(me).is_some_and(|pool| game.shares_in_pool(pool, &player.name));
            me == other || is_partner || world[other].leader == Some(me)
        }
        (None, None) => me == other || world[other].fighting.is_some(),
        _ => false,
    }
}

/// Everyone here whom the power would harm and who may be attacked, or else every ally whom it would help.
pub fn crowd(game: &Game, me: CharId, power: &Power, is_attack: bool) -> Outcome<Target> {
    let world = &game.world;
    let is_enemy = |other: CharId| {
        let [mine, theirs] = [me, other].map(|id| world[minions::master_or_self(world, id)].is_player());
        (mine != theirs || world[other].fighting == Some(me)) && combat::may_attack(game, me, other).is_ok()
    };
    let is_meant = |&other: &CharId| {
        would_harm(world, power, other) == is_attack
            && if is_attack { is_enemy(other) } else { are_allies(game, me, other) }
            && must_have_a_point(game, me, power, other).is_ok()
    };
    match world.room_of(me).people().iter().copied().filter(is_meant).collect::<Vec<_>>() {
        nobody if nobody.is_empty() => {
            combat::must_not_be_peaceful(world, me).or_else(|refusal| if is_attack { Err(refusal) } else { Ok(()) })?;
            refuse!("There is nobody here whom {} would {}.", power.name, if is_attack { "harm" } else { "help" })
        }
        people => Ok(Target::People(people)),
    }
}

pub fn find(game: &Game, me: CharId, power: &Power, words: Option<&str>) -> Outcome<Target> {
    let (name, world) = (&power.name, &game.world);
    let picked = words.map(|words| command::parse(pick, words)).transpose()?;
    let needed = |what: &str| picked.as_ref().ok_or_else(|| format!("Name {what} for {name}."));
    let person = match (power.aim, &picked) {
        (Aim::Foes | Aim::Party, _) => return crowd(game, me, power, power.aim == Aim::Foes),
        (Aim::Item, _) => return Ok(Target::Item(game.find_item(me, needed("an item")?)?)),
        (Aim::Far, _) => return utility::find_far(game, me, power, needed("someone")?),
        (Aim::Words, _) if power.effects.contains(&Effect::Pick) => return class_moves::find_lock(game, me, picked),
        (Aim::Words, _) if power.effects.contains(&Effect::Steal) => return class_moves::find_pocket(game, me, words),
        (Aim::Words, _) => return Ok(Target::Words(needed("something")?.words.join(" "))),
        (Aim::Myself, Some(pick)) if game.find_person(me, pick).ok() != Some(me) => {
            refuse!("You can use {name} only on yourself.")
        }
        (Aim::Myself, _) | (Aim::Friend, None) => me,
        (Aim::Foe, None) => {
            world[me].fighting.ok_or_else(|| format!("You are not fighting, so name a target for {name}."))?
        }
        (Aim::Foe | Aim::Friend, Some(pick)) => person(game, me, pick)?,
    };
    one(game, me, power, person)
}

/// Among several alike, the one that is being fought is meant.
fn person(game: &Game, me: CharId, pick: &Pick) -> Outcome<CharId> {
    game.person_among(me, pick, game.world[me].fighting.into_iter()).map_or_else(|| game.find_person(me, pick), Ok)
}

pub fn one(game: &Game, me: CharId, power: &Power, person: CharId) -> Outcome<Target> {
    let (world, name) = (&game.world, &power.name);
    if would_harm(world, power, person) {
        if power.aim != Aim::Foe {
            let (whom, virtue) =
                (if person == me { "you" } else { world[person].name() }, world[person].alignment.virtue());
            let why = format!("{name} harms the {virtue}, so it would harm {whom}. See 'help elements'.");
            combat::may_attack(game, me, person).map_err(|_| why)?;
        }
        combat::may_attack(game, me, person)?;
    }
    must_have_a_point(game, me, power, person)?;
    Ok(Target::People(vec![person]))
}

fn must_have_a_point(game: &Game, me: CharId, power: &Power, person: CharId) -> Outcome {
    let (world, other) = (&game.world, &game.world[person]);
    let only_heals = matches!(power.effects[..], [Effect::Heal { .. }]) && !would_harm(world, power, person);
    if only_heals && other.vitals.hp >= other.max_vitals().hp {
        refuse!(
            "{} no wounds to heal.",
            if person == me { "You have".into() } else { format!("{} has", other.name()) }
        );
    }
    power.effects.iter().try_for_each(|effect| match effect {
        Effect::Strike { from_behind: true, .. } => class_moves::may_backstab(world, me, person),
        Effect::Rescue => class_moves::assailant(game, me, person).map(drop),
        Effect::Disarm => class_moves::weapon_of(world, person).map(drop),
        Effect::Recall | Effect::Teleport => utility::may_send(game, me, person),
        Effect::Conjure { .. } => minions::must_have_room(world, me),
        Effect::Affect(lasting) if lasting.gives.contains(&Affect::Charm) => {
            if other.is_player() || other.level > world[me].level {
                refuse!("You can charm only a creature of your own level or below.");
            }
            minions::must_have_room(world, me)
        }
        Effect::Affect(lasting) if lasting.gives.contains(&Affect::Hide) && other.fighting.is_some() => {
            refuse!("{} cannot hide in a fight.", if person == me { "You" } else { sight::name_for(world, me, person) })
        }
        _ => Ok(()),
    })
}

impl Target {
    /// One spell of a scroll may have done away with the target of the next.
    pub fn still_exists(&self, world: &World) -> bool {
        match *self {
            Target::Item(item) | Target::Lock(Closure::Lid(item)) => world.item(item).is_some(),
            Target::Far(id) => world.character(id).is_some(),
            Target::Pocket(id, item) => {
                world.character(id).is_some() && item.is_none_or(|item| world.item(item).is_some())
            }
            Target::People(_) | Target::Words(_) | Target::Lock(_) => true,
        }
    }
}
