//! The effects that wound and heal.

use super::Casting;
use crate::game::core::{Game, Happening, Scene};
use crate::game::engine::combat::{self, fighter, learning};
use crate::game::engine::loot;
use crate::rules::melee::Rolls;
use crate::rules::{Affect, Element, Skill, magic};
use crate::text::Style;
use crate::world::{CharId, World};

const GLOBE_FACTOR: f64 = 0.5;

/// Deals a spell's damage, and returns how many hit points that took. A target that absorbs the element is healed.
pub fn wound(game: &mut Game, casting: &Casting, target: CharId, element: Option<&Element>, strength: u16) -> i32 {
    let me = casting.caster;
    let weakness = weakness_to(&game.world, target, element);
    let damage = roll_damage(game, casting, target, strength, weakness);
    if let Some(element) = element {
        game.announce(Happening::ElementTried { who: me, target, element });
    }
    if weakness < 0.0 {
        Scene::of(me).target(target).text(&casting.power.name).tell(game, me, "$N drinks in your $t!");
        heal_by(game, casting, target, -damage);
        return 0;
    }

    narrate_wound(game, casting, target, damage, weakness);
    if damage > 0 {
        learning::record_wound(game, target, me);
        if casting.is_own {
            learning::teach(game, me, target, &Skill::MAGIC, learning::LESSONS_A_SPELL);
        }
    }
    let dealt = damage.min(game.world[target].vitals.hp);
    let attacker = if target == me { None } else { Some(me) };
    combat::hurt(game, attacker, target, damage);
    dealt
}

/// What the target's resistances multiply damage of that element by.
pub fn weakness_to(world: &World, target: CharId, element: Option<&Element>) -> f64 {
    element.map_or(1.0, |element| world.rules().multiplier(element, |element| world[target].resistance(element)))
}

fn roll_damage(game: &mut Game, casting: &Casting, target: CharId, strength: u16, weakness: f64) -> i32 {
    let world = &game.world;
    let caster = &world[casting.caster];
    let defender = fighter::of(world, target);
    let base = magic::damage(strength.into(), casting.skill, casting.level, &defender, Rolls::new(&mut game.random));
    let is_mobiles_ability = casting.power.is_ability && !caster.is_player();
    let maturity = if is_mobiles_ability { magic::maturity(caster.level) } else { 1.0 };
    let globe = if world[target].has(Affect::Globe) { GLOBE_FACTOR } else { 1.0 };
    let usual_factor = fighter::damage_factor(world, casting.caster, target);
    (base * maturity * weakness * globe * usual_factor).round() as i32
}

fn narrate_wound(game: &mut Game, casting: &Casting, target: CharId, damage: i32, weakness: f64) {
    let me = casting.caster;
    let name = &casting.power.name;
    let scene = Scene::of(me).target(target);
    let to_target = if damage == 0 { " and does no harm.".into() } else { format!(". [{damage}]") };
    if target == me {
        scene.texts(name, &to_target).style(Style::Bad).show(game, "The $t strikes you$T", "");
        return;
    }
    let to_caster = ending_for_caster(damage, weakness);
    scene.texts(name, &to_caster).style(Style::Item).tell(game, me, "Your $t strikes $N$T");
    scene.texts(name, &to_target).style(Style::Bad).tell(game, target, "$n's $t strikes you$T");
    scene.text(name).tell_room(game, "$n's $t strikes $N.");
}

/// Only the caster is told how the target stands to the element.
fn ending_for_caster(damage: i32, weakness: f64) -> String {
    if weakness == 0.0 {
        ", who is immune.".into()
    } else if damage == 0 {
        " and does no harm.".into()
    } else if weakness < 1.0 {
        format!(", who resists part of it. [{damage}]")
    } else if weakness == 1.0 {
        format!(". [{damage}]")
    } else {
        format!(" at a weak point! [{damage}]")
    }
}

/// Heals the caster by half of what a draining spell has dealt.
pub fn drain(game: &mut Game, casting: &Casting, dealt: i32) {
    let is_wounded =
        game.world.character(casting.caster).is_some_and(|caster| caster.vitals.hp < caster.max_vitals().hp);
    if dealt > 1 && is_wounded {
        heal_by(game, casting, casting.caster, dealt / 2);
    }
}

pub fn heal(game: &mut Game, casting: &Casting, target: CharId, strength: u16) {
    let amount = magic::healing(strength.into(), casting.skill, casting.level, Rolls::new(&mut game.random));
    heal_by(game, casting, target, amount.round() as i32);
}

fn heal_by(game: &mut Game, casting: &Casting, target: CharId, amount: i32) {
    let character = &mut game.world[target];
    let healed = amount.min(character.max_vitals().hp - character.vitals.hp);
    character.vitals.hp += healed;
    let hurt_by = character.last_hurt_by;
    game.world.touch(target);
    narrate_healing(game, casting.caster, target, healed);
    if healed == 0 || !game.world[target].is_player() {
        return;
    }

    if let Some(creature) = hurt_by
        && learning::is_real_fight(game, target, creature)
    {
        credit_healer(game, casting, creature, healed);
    } else if casting.is_own {
        learning::explain_idle_healing(game, casting.caster);
    }
}

fn narrate_healing(game: &mut Game, me: CharId, target: CharId, healed: i32) {
    let scene = Scene::of(me).target(target).style(Style::Good);
    if healed == 0 {
        if target == me {
            game.tell(me, "You have no wounds to heal.");
        } else {
            scene.tell(game, me, "$N has no wounds to heal.");
        }
        return;
    }
    let amount = format!("[+{healed}]");
    if target == me {
        scene.text(&amount).show(game, "Your wounds close. $t", "$n's wounds close.");
    } else {
        scene.text(&amount).show_three(game, "You heal $N. $t", "$n heals you. $t", "$n heals $N.");
    }
}

/// Healing the wounds that a creature is giving counts as a part in the fight against it.
fn credit_healer(game: &mut Game, casting: &Casting, creature: CharId, healed: i32) {
    if let Some(stake) = loot::stake(game, casting.caster, creature) {
        stake.effort.healed += healed as u64;
    }
    if casting.is_own {
        learning::teach(game, casting.caster, creature, &Skill::MAGIC, learning::LESSONS_A_SPELL);
    }
}
