//! The effects that wound and heal.

use std::sync::Arc;

use super::Casting;
use crate::area::ruleset::Moment;
use crate::area::{Effect, Line, Power, View};
use crate::game::core::{Game, Happening, Scene};
use crate::game::engine::combat::narration::{self, Cause, Wound};
use crate::game::engine::combat::{self, fighter, learning};
use crate::game::engine::loot;
use crate::rules::melee::Rolls;
use crate::rules::{Affect, Element, Perk, Skill, magic, par, plus_percent};
use crate::text::Style;
use crate::world::{CharId, World};

const GLOBE_FACTOR: f64 = 0.5;

/// Deals a spell's damage, and returns how many hit points that took. A target that absorbs the element is healed.
pub fn wound(game: &mut Game, casting: &Casting, target: CharId, element: Option<&Element>, strength: u16) -> i32 {
    let defender = fighter::of(&game.world, target);
    let base = magic::damage(strength.into(), casting.skill, casting.level, &defender, Rolls::new(&mut game.random));
    deal(game, casting, target, element, base * spell_factor(&game.world, casting, target))
}

/// Deals damage that goes by the caster's level, and that no armour turns.
pub fn smash(game: &mut Game, casting: &Casting, target: CharId, element: Option<&Element>, percent: u16) {
    deal(game, casting, target, element, smash_damage(casting, percent));
}

fn smash_damage(casting: &Casting, percent: u16) -> f64 {
    f64::from(par::hit_points(casting.level)) * f64::from(percent) / 100.0
}

fn deal(game: &mut Game, casting: &Casting, target: CharId, element: Option<&Element>, base: f64) -> i32 {
    let me = casting.caster;
    let weakness = weakness_to(&game.world, target, element);
    let damage = (base * casting.factor * weakness * fighter::damage_factor(&game.world, me, target)).round() as i32;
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

/// What the caster's age and perks, and the target's globe, multiply a spell's damage by.
fn spell_factor(world: &World, casting: &Casting, target: CharId) -> f64 {
    let caster = &world[casting.caster];
    let is_mobiles_ability = casting.power.is_ability && !caster.is_player();
    let maturity = if is_mobiles_ability { magic::maturity(caster.level) } else { 1.0 };
    let globe = if world[target].has(Affect::Globe) { GLOBE_FACTOR } else { 1.0 };
    maturity * globe * own_factor(world, casting, Perk::SpellPower)
}

/// A perk adds to the caster's own powers, and not to an item's.
fn own_factor(world: &World, casting: &Casting, perk: Perk) -> f64 {
    if casting.is_own { plus_percent(world[casting.caster].perk(perk)) } else { 1.0 }
}

/// About the mean damage of one effect of the character's own power, before any opening.
pub fn mean_damage(world: &World, me: CharId, power: &Arc<Power>, effect: &Effect, target: CharId) -> f64 {
    let casting = Casting::own(world, me, power);
    let base = match *effect {
        Effect::Damage { power: strength, .. } => {
            let defender = fighter::of(world, target);
            let damage = magic::damage(strength.into(), casting.skill, casting.level, &defender, Rolls::MIDDLING);
            damage * spell_factor(world, &casting, target)
        }
        Effect::Smash { percent, .. } => smash_damage(&casting, percent),
        _ => 0.0,
    };
    base * weakness_to(world, target, effect.element()) * fighter::damage_factor(world, me, target)
}

/// About the mean of what the character's own power heals.
pub fn mean_healing(world: &World, me: CharId, power: &Arc<Power>, strength: u16) -> f64 {
    let casting = Casting::own(world, me, power);
    let amount = magic::healing(strength.into(), casting.skill, casting.level, Rolls::MIDDLING);
    amount * own_factor(world, &casting, Perk::Healing)
}

/// A power that was meant the other way round, such as a cure that harms the evil, does not have its own line.
fn own_line(casting: &Casting, does_heal: bool) -> Option<&Line> {
    let is_meant_to_heal = matches!(casting.power.effects.first(), Some(Effect::Heal { .. }));
    if is_meant_to_heal == does_heal { casting.power.line.as_ref() } else { None }
}

fn narrate_wound(game: &mut Game, casting: &Casting, target: CharId, damage: i32, weakness: f64) {
    let remark = if weakness == 0.0 {
        Some(Moment::Immune)
    } else if damage == 0 || weakness == 1.0 {
        None
    } else if weakness < 1.0 {
        Some(Moment::Resisted)
    } else {
        Some(Moment::WeakPoint)
    };
    let cause = Cause::Power { name: &casting.power.name, line: own_line(casting, false) };
    narration::wound(game, casting.caster, target, &Wound { cause, damage, is_critical: false, remark });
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
    let factor = casting.factor * own_factor(&game.world, casting, Perk::Healing);
    heal_by(game, casting, target, (amount * factor).round() as i32);
}

fn heal_by(game: &mut Game, casting: &Casting, target: CharId, amount: i32) {
    let character = &mut game.world[target];
    let healed = amount.min(character.max_vitals().hp - character.vitals.hp);
    character.vitals.hp += healed;
    let hurt_by = character.last_hurt_by;
    game.world.touch(target);
    narrate_healing(game, casting, target, healed);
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

fn narrate_healing(game: &mut Game, casting: &Casting, target: CharId, healed: i32) {
    let me = casting.caster;
    let scene = Scene::of(me).target(target).text(&casting.power.name).style(Style::Good).aside();
    if healed == 0 {
        // A power that does more than heal is not wasted on the unhurt.
        if casting.power.effects.len() == 1 {
            scene.tell(
                game,
                me,
                if target == me { "You have no wounds to heal." } else { "$N has no wounds to heal." },
            );
        }
        return;
    }
    let Some(line) = own_line(casting, true).cloned().or_else(|| narration::line_for(game, Moment::Healed)) else {
        return;
    };
    let with_amount = |view| format!("{} [+{healed}]", line.to(view));
    if target == me {
        scene.show(game, &with_amount(View::ActorOnSelf), line.to(View::RoomOnSelf));
    } else {
        scene.show_three(game, &with_amount(View::Actor), &with_amount(View::Target), line.to(View::Room));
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
