//! Spells, class moves and creatures' abilities: one mechanism of costs, cooldowns, targets and effects.
//!
//! `aim` finds the target and refuses what is not allowed. Only then is anything paid, and `effects` carried out.

pub mod affects;
mod aim;
mod class_moves;
pub mod commands;
mod conjuring;
mod costs;
pub mod describe;
mod effects;
mod hit_points;
pub mod items;
pub mod minions;
mod scripted;
pub mod tactics;
mod utility;

use std::sync::Arc;

use aim::Target;
pub use aim::would_harm;
use costs::{hold_players_blows, must_allow_magic};
pub use costs::{mana_cost, must_be_usable, time_to_ready};
pub use hit_points::{mean_damage, mean_healing};
pub use scripted::{cast_as_character, cast_through_stand_in};

use crate::area::ruleset::Moment;
use crate::area::{Aim, Effect, ObjectFlag, Power};
use crate::game::core::questions::Act;
use crate::game::core::{Feature, Game, Happening, Outcome, Refusal, Scene};
use crate::game::engine::combat::{fighter, narration};
use crate::game::engine::movement::doors::Openable;
use crate::rules::{Affect, Apply, Skill, Stat, magic};
use crate::text::Style;
use crate::world::{CharId, Player, World};

pub const FEATURE: Feature = Feature { name: "magic", hears: Some(hear), ..Feature::NONE };

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Entered(me) => affects::set_timers(game, me),
        Happening::Leaving(me) => minions::release_all(game, me),
        _ => {}
    }
}

/// One use of a power.
#[derive(Clone)]
struct Casting {
    caster: CharId,
    power: Arc<Power>,
    /// The caster's level, or the item's.
    level: i32,
    /// The magical attack behind the casting, which the formulas call MATK.
    skill: f64,
    /// The intelligence behind the casting, which the formulas call INT.
    wits: f64,
    /// The apply that helps the target to resist.
    save: Apply,
    /// Whether the power is the caster's own. An item's magic teaches its user nothing.
    is_own: bool,
    /// What the state of the target, or its answer to a warning, multiplies damage and healing by.
    factor: f64,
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
            factor: 1.0,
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
    world.atlas.powers.iter().filter(move |power| character.knows(power))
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

/// Uses a power on that person, or on whomever its aim takes in. It is for one who plays without typing.
pub fn use_on(game: &mut Game, me: CharId, power: &Arc<Power>, person: CharId) -> Outcome {
    let target = target_for(game, me, power, person)?;
    use_power(game, me, power, target);
    Ok(())
}

/// Those whom `use_on` would affect, if it can be used now.
pub fn would_affect(game: &Game, me: CharId, power: &Power, person: CharId) -> Option<Vec<CharId>> {
    match target_for(game, me, power, person) {
        Ok(Target::People(people)) => Some(people),
        _ => None,
    }
}

fn target_for(game: &Game, me: CharId, power: &Power, person: CharId) -> Outcome<Target> {
    must_be_usable(&game.world, me, power)?;
    match power.aim {
        Aim::Foe | Aim::Friend => aim::at_person(game, me, power, person),
        _ => aim::find(game, me, power, None),
    }
}

/// Pays for a power and carries it out. The caller has checked both the cost and the target.
fn use_power(game: &mut Game, me: CharId, power: &Arc<Power>, target: Target) {
    costs::pay(game, me, power);
    game.announce(Happening::PowerUsed { who: me, power: &power.name });
    let scene = Scene::of(me).text(&power.name).aside();
    if power.is_ability {
        scene.show(game, "You use $t.", "$n uses $t.");
    } else if !power.is_move {
        let words = game.world.words();
        let to_caster = format!("You {} $t.", words.cast);
        let to_room = format!("$n {} $t.", words.casts);
        scene.show(game, &to_caster, &to_room);
    }
    if power.is_delicate() && fumbles(game, me) {
        narration::tell(game, scene.style(Style::Bad), Moment::Fumbled);
        return;
    }
    let casting = Casting::own(&game.world, me, power);
    effects::carry_out(game, &casting, &target);
}

/// Rolls for whether heavy armour spoils a spell or a piece of stealth.
pub fn fumbles(game: &mut Game, me: CharId) -> bool {
    let percent = game.world.fumble_percent(me);
    percent > 0 && game.chance(percent)
}
