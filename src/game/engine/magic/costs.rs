//! What a power costs in mana, moves and time, and the paying of it.

use crate::area::{Power, RoomFlag};
use crate::game::core::{Game, Outcome};
use crate::game::engine::life;
use crate::rules::{Perk, Skill, Span};
use crate::world::{CharId, World};

/// What is left of the power's cooldown.
pub fn time_to_ready(world: &World, id: CharId, power: &Power) -> Span {
    world[id].cooldowns.get(&power.name).map_or(Span(0), |ready| ready.since(world.now))
}

/// The mana that the power costs this character.
pub fn mana_cost(world: &World, id: CharId, power: &Power) -> i32 {
    let usual = i32::from(power.mana);
    usual - usual * world[id].perk(Perk::Thrift) / 100
}

pub(super) fn must_allow_magic(world: &World, me: CharId) -> Outcome {
    if world.room_of(me).has(RoomFlag::NoMagic) {
        refuse!("No {} works in this place.", world.rules().skill_name(&Skill::MAGIC));
    }
    Ok(())
}

/// Refuses a power that is cooling down, that costs too much, or that does not work in this room.
pub fn must_be_usable(world: &World, me: CharId, power: &Power) -> Outcome {
    let Power { name, moves, .. } = power;
    if power.is_passive() {
        refuse!("{name} works by itself, and needs no command.");
    }
    let wait = time_to_ready(world, me, power);
    if wait > Span(0) {
        refuse!("You can use {name} again in {wait}.");
    }
    let vitals = world[me].vitals;
    let mana = mana_cost(world, me, power);
    if vitals.mana < mana {
        refuse!("You need {mana} {} for {name}, and have {}. Resting brings it back.", world.words().mana, vitals.mana);
    }
    if vitals.moves < i32::from(*moves) {
        refuse!(
            "You need {moves} {} for {name}, and have {}. Resting brings them back.",
            world.words().moves,
            vitals.moves
        );
    }
    if power.is_spell() {
        must_allow_magic(world, me)?;
    }
    Ok(())
}

/// A boss uses the powers of its phases whether or not it can pay, so nothing goes below zero.
pub(super) fn pay(game: &mut Game, me: CharId, power: &Power) {
    let mana = mana_cost(&game.world, me, power);
    let vitals = &mut game.world[me].vitals;
    vitals.mana = (vitals.mana - mana).max(0);
    vitals.moves = (vitals.moves - i32::from(power.moves)).max(0);
    start_cooldown(&mut game.world, me, power);

    let wait = Span::ROUND.times(power.wait.into());
    game.delay(me, wait);
    if !power.is_move {
        hold_players_blows(&mut game.world, me, wait);
    }
    game.world.touch(me);
    life::body::start_regenerating(game, me);
}

fn start_cooldown(world: &mut World, me: CharId, power: &Power) {
    let now = world.now;
    let character = &mut world[me];
    character.cooldowns.retain(|_, ready| *ready > now);
    if power.cooldown > 0 {
        let usual = Span::seconds(power.cooldown.into());
        let factor = character.mobile().map_or(1.0, |mobile| mobile.depth.cooldown_factor());
        let cooldown = Span((usual.0 as f64 * factor).round() as u64);
        character.cooldowns.insert(power.name.clone(), now + cooldown);
    }
}

/// A player strikes no blows while casting. A mobile's power has taken the place of its blow already.
pub(super) fn hold_players_blows(world: &mut World, me: CharId, wait: Span) {
    if world[me].is_player() {
        let now = world.now;
        world[me].hold_blows(wait, now);
    }
}
