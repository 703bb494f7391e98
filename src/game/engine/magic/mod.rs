//! Spells, class moves and creatures' abilities: one mechanism of costs, cooldowns, targets and effects.
//!
//! `aim` finds the target and refuses what is not allowed. Only then is anything paid, and `effects` carried out.

pub mod affects;
mod aim;
mod class_moves;
pub mod commands;
mod conjuring;
mod effects;
mod hit_points;
pub mod items;
pub mod minions;
mod scripted;
pub mod tactics;
mod utility;

use std::sync::Arc;

use aim::Target;
pub use scripted::{cast_as_character, cast_through_stand_in};

use crate::area::{Effect, MobileProto, ObjectFlag, Power, RoomFlag};
use crate::game::core::questions::Act;
use crate::game::core::{Feature, Game, Happening, Outcome, Refusal, Scene};
use crate::game::engine::combat::fighter;
use crate::game::engine::life;
use crate::game::engine::movement::doors::Openable;
use crate::rules::{Affect, Apply, Skill, Span, Stat, magic};
use crate::world::{CharId, Character, Player, World};

pub const FEATURE: Feature = Feature { name: "magic", hears: Some(hear), ..Feature::NONE };

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Entered(me) => affects::set_timers(game, me),
        Happening::Leaving(me) => minions::release_all(game, me),
        _ => {}
    }
}

/// One use of a power.
struct Casting {
    caster: CharId,
    power: Arc<Power>,
    /// The caster's level, or the item's.
    level: i32,
    /// This is the MATK of the formulas.
    skill: f64,
    /// This is the INT of the formulas.
    wits: f64,
    /// The apply that helps the target to resist.
    save: Apply,
    /// Whether the power is the caster's own. An item's magic teaches its user nothing.
    is_own: bool,
}

impl Casting {
    fn own(world: &World, caster: CharId, power: &Arc<Power>) -> Casting {
        Casting {
            caster,
            power: power.clone(),
            level: world[caster].level,
            skill: casting_skill(world, caster, power),
            wits: wits(world, caster),
            save: power.save.unwrap_or(Apply::SaveSpell),
            is_own: true,
        }
    }
}

fn casting_skill(world: &World, caster: CharId, power: &Power) -> f64 {
    let Some(player) = world[caster].player() else { return fighter::of(world, caster).atk };
    // A creature's ability goes by the player's best skill, so that it is as good to one class as to another.
    let rank = if power.is_ability { best_skill_rank(world, player) } else { player.skill(&Skill::MAGIC).rank };
    f64::from(rank)
}

fn best_skill_rank(world: &World, player: &Player) -> i32 {
    world.rules().skills.iter().map(|skill| player.skill(&skill.id).rank).max().expect("there are skills")
}

fn wits(world: &World, id: CharId) -> f64 {
    let character = &world[id];
    if character.is_player() {
        magic::player_wits(character.stat(Stat::Int), character.level)
    } else {
        magic::mobile_wits(character.level)
    }
}

/// The power with no element to its healing, so that it heals the good and the evil alike.
pub fn for_anyone(power: &Arc<Power>) -> Arc<Power> {
    let mut power = Power::clone(power);
    for effect in &mut power.effects {
        if let Effect::Heal { element, .. } = effect {
            *element = None;
        }
    }
    Arc::new(power)
}

/// Whether a power that heals, cures or restores would find anything to do.
pub fn would_help(world: &World, power: &Power, id: CharId) -> bool {
    let character = &world[id];
    let most = character.max_vitals();
    let has_cursed_thing = || character.belongings().any(|item| world[item].has(ObjectFlag::Cursed));
    power.effects.iter().any(|effect| match effect {
        Effect::Heal { .. } => character.vitals.hp < most.hp,
        Effect::Cure(ailments) if ailments.contains(&Affect::Curse) && has_cursed_thing() => true,
        Effect::Cure(ailments) => ailments.iter().any(|&ailment| character.is_under(ailment)),
        Effect::Restore { moves, mana, .. } => {
            (*moves > 0 && character.vitals.moves < most.moves) || (*mana > 0 && character.vitals.mana < most.mana)
        }
        _ => true,
    })
}

/// Every power that the character has, in the order of the data.
pub fn known(world: &World, id: CharId) -> impl Iterator<Item = &Arc<Power>> {
    let character = &world[id];
    world.atlas.powers.iter().filter(move |power| knows(character, power))
}

fn knows(character: &Character, power: &Power) -> bool {
    match character.player() {
        Some(player) => {
            player.learnt.contains(&power.name)
                || character.level_for(power).is_some_and(|needed| needed <= character.level)
        }
        None => character.mobile().is_some_and(|mobile| mobile_knows(&mobile.proto, character.level, power)),
    }
}

fn mobile_knows(proto: &MobileProto, level: i32, power: &Power) -> bool {
    if proto.casts.contains(&power.name) {
        return true;
    }
    let Some(special) = proto.special else { return false };
    special.powers().iter().any(|&(needed, name)| needed <= level && name == power.name)
}

/// What is left of the power's cooldown.
pub fn time_to_ready(world: &World, id: CharId, power: &Power) -> Span {
    world[id].cooldowns.get(&power.name).map_or(Span(0), |ready| ready.since(world.now))
}

fn must_allow_magic(world: &World, me: CharId) -> Outcome {
    if world.room_of(me).has(RoomFlag::NoMagic) {
        refuse!("No {} works in this place.", world.rules().skill_name(&Skill::MAGIC));
    }
    Ok(())
}

/// Refuses a power that is cooling down, that costs too much, or that does not work in this room.
pub fn must_be_usable(world: &World, me: CharId, power: &Power) -> Outcome {
    let Power { name, mana, moves, .. } = power;
    let wait = time_to_ready(world, me, power);
    if wait > Span(0) {
        refuse!("You can use {name} again in {wait}.");
    }
    let vitals = world[me].vitals;
    if vitals.mana < i32::from(*mana) {
        refuse!("You need {mana} {} for {name}, and have {}. Resting brings it back.", world.words().mana, vitals.mana);
    }
    if vitals.moves < i32::from(*moves) {
        refuse!(
            "You need {moves} {} for {name}, and have {}. Resting brings them back.",
            world.words().moves,
            vitals.moves
        );
    }
    let is_spell = !power.is_move && !power.is_ability;
    if is_spell {
        must_allow_magic(world, me)?;
    }
    Ok(())
}

/// Uses a power that the character knows on whatever `words` pick out.
fn aim_and_use(game: &mut Game, me: CharId, power: &Arc<Power>, words: Option<&str>) -> Outcome {
    must_be_usable(&game.world, me, power)?;
    let target = aim::find(game, me, power, words)?;
    if !power.is_move {
        game.may_act(me, Act::Cast { spell: &power.name, targets: &target.things() })?;
    }
    match target {
        Target::Lock(Openable::Door(way)) => game.may_act(me, Act::Door { verb: "pick", way })?,
        Target::Pocket { item: Some(item), .. } => game.may_act(me, Act::Get(item))?,
        _ => {}
    }
    if !target.still_exists(&game.world) {
        return Err(Refusal::Silent);
    }
    use_power(game, me, power, target);
    Ok(())
}

/// Pays for a power and carries it out. The caller has checked both the cost and the target.
fn use_power(game: &mut Game, me: CharId, power: &Arc<Power>, target: Target) {
    pay(game, me, power);
    game.announce(Happening::PowerUsed { who: me, power: &power.name });
    if power.is_ability {
        Scene::of(me).text(&power.name).show(game, "You use $t.", "$n uses $t.");
    } else if !power.is_move {
        let words = game.world.words();
        let to_caster = format!("You {} $t.", words.cast);
        let to_room = format!("$n {} $t.", words.casts);
        Scene::of(me).text(&power.name).show(game, &to_caster, &to_room);
    }
    let casting = Casting::own(&game.world, me, power);
    effects::carry_out(game, &casting, &target);
}

fn pay(game: &mut Game, me: CharId, power: &Power) {
    let vitals = &mut game.world[me].vitals;
    vitals.mana -= i32::from(power.mana);
    vitals.moves -= i32::from(power.moves);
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
fn hold_players_blows(world: &mut World, me: CharId, wait: Span) {
    if world[me].is_player() {
        let now = world.now;
        world[me].hold_blows(wait, now);
    }
}
