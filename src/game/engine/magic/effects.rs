//! What a power does to each target, one effect after another.

use super::aim::{self, Target};
use super::{Casting, affects, class_moves, minions, utility, wits};
use crate::area::{Effect, MobileFlag};
use crate::game::core::{Game, Happening, Scene};
use crate::game::engine::combat::fighter::{self, Matchup};
use crate::game::engine::combat::{self, learning};
use crate::game::engine::{life, loot};
use crate::rules::melee::Rolls;
use crate::rules::{Affect, Apply, Element, Skill, Span, magic};
use crate::text::Style;
use crate::world::CharId;

pub fn carry_out(game: &mut Game, casting: &Casting, target: &Target) {
    let me = casting.caster;
    match *target {
        Target::People(ref people) => {
            // The caster comes last, so that a spell that sends a group away finds them all.
            for &person in people.iter().filter(|&&person| person != me).chain(people.iter().find(|&&id| id == me)) {
                on_person(game, casting, person);
            }
        }
        Target::Item(item) => utility::identify(game, me, item),
        Target::Words(ref words) => utility::locate(game, me, words),
        Target::Far(other) if casting.power.effects.contains(&Effect::Track) => class_moves::track(game, me, other),
        Target::Far(other) => utility::summon(game, me, other),
        Target::Lock(closure) => class_moves::pick(game, me, closure),
        Target::Pocket(victim, item) => class_moves::steal(game, me, victim, item),
    }
}

/// An earlier effect may have killed either, or put them to flight.
fn are_together(game: &Game, me: CharId, other: CharId) -> bool {
    game.world.character(me).zip(game.world.character(other)).is_some_and(|(me, other)| me.room() == other.room())
}

fn on_person(game: &mut Game, casting: &Casting, target: CharId) {
    let (me, power) = (casting.caster, &casting.power);
    if !are_together(game, me, target) {
        return;
    }
    if target != me && aim::would_harm(&game.world, power, target) {
        let takes_hold = takes_hold(game, casting, target);
        combat::engage(game, me, target);
        if !takes_hold {
            let scene = Scene::of(me).target(target).text(&power.name);
            return scene.show_three(game, "$N avoids your $t.", "You avoid $n's $t.", "$N avoids $n's $t.");
        }
    }
    for effect in &power.effects {
        if !are_together(game, me, target) || !apply(game, casting, effect, target) {
            return;
        }
    }
}

fn takes_hold(game: &mut Game, casting: &Casting, target: CharId) -> bool {
    match casting.power.effects.first() {
        // A blow makes its own roll.
        Some(Effect::Strike { .. }) => true,
        _ if casting.power.is_move => class_moves::succeeds(game, casting.caster, game.world[target].level),
        _ => {
            let resisting = wits(&game.world, target) + f64::from(game.world[target].bonus(casting.save));
            magic::lands(casting.wits, resisting, &fighter::of(&game.world, target), Rolls::new(&mut game.random))
        }
    }
}

/// Returns whether the effects after it follow.
fn apply(game: &mut Game, casting: &Casting, effect: &Effect, target: CharId) -> bool {
    let (me, virtue) = (casting.caster, game.world[target].alignment.virtue());
    match *effect {
        Effect::Damage { element, power, .. } | Effect::Heal { element, power } => {
            let is_meant_to_heal = matches!(effect, Effect::Heal { .. });
            if element.map_or(is_meant_to_heal, |element| element.heals(virtue, is_meant_to_heal)) {
                let amount = magic::healing(power.into(), casting.skill, Rolls::new(&mut game.random));
                heal(game, casting, target, amount.round() as i32);
                return is_meant_to_heal;
            }
            let dealt = damage(game, casting, target, element, power);
            if matches!(effect, Effect::Damage { drain: true, .. }) && dealt > 1 && game.world.character(me).is_some() {
                heal(game, casting, me, dealt / 2);
            }
        }
        Effect::Strike { percent, attack, .. } => {
            let blow = Matchup::new(&game.world, me, target).blow(&mut game.random).times(f64::from(percent) / 100.0);
            learning::from_blow(
                game,
                me,
                target,
                fighter::skill_for(fighter::melee_weapon(&game.world, me)),
                blow.damage() > 0,
            );
            // An ability has been named already.
            if blow.damage() > 0 && !casting.power.is_ability {
                Scene::of(me).target(target).text(&casting.power.name).show_three(
                    game,
                    "Your $t catches $N.",
                    "$n's $t catches you.",
                    "",
                );
            }
            combat::land(game, me, target, blow, attack);
            return blow.damage() > 0;
        }
        Effect::Affect(ref lasting) => affects::give(game, me, target, &casting.power.name, lasting, casting.skill),
        Effect::Cure(ref ills) => affects::cure(game, me, target, ills),
        Effect::Dispel => affects::dispel(game, me, target),
        Effect::Restore { moves, food, water } => utility::restore(game, me, target, [moves, food, water]),
        Effect::Stun(rounds) => stun(game, target, rounds),
        Effect::Recall => utility::recall(game, target),
        Effect::Teleport => utility::teleport(game, target),
        Effect::ChangeWeather => life::sky::change_weather(game),
        Effect::Conjure { ref name, seconds } => minions::conjure(game, me, name, Span::seconds(seconds.into())),
        Effect::Rescue => class_moves::rescue(game, me, target),
        Effect::Disarm => class_moves::disarm(game, me, target),
        // These are aimed at no one here, which loading has checked.
        Effect::Summon | Effect::Identify | Effect::Locate | Effect::Steal | Effect::Pick | Effect::Track => {}
    }
    true
}

fn damage(game: &mut Game, casting: &Casting, target: CharId, element: Option<Element>, power: u16) -> i32 {
    let (world, me) = (&game.world, casting.caster);
    let plain = magic::damage(power.into(), casting.skill, &fighter::of(world, target), Rolls::new(&mut game.random));
    let weakness = element.map_or(1.0, |element| magic::multiplier(element, |other| world[target].resistance(other)));
    let globe = if world[target].has(Affect::Globe) { 0.5 } else { 1.0 };
    let maturity =
        if casting.power.is_ability && !world[me].is_player() { magic::maturity(world[me].level) } else { 1.0 };
    let damage = (plain * maturity * weakness * globe * fighter::damage_factor(world, me, target)).round() as i32;
    if let Some(element) = element {
        game.announce(Happening::ElementTried { who: me, target, element });
    }
    let scene = Scene::of(me).target(target);
    if weakness < 0.0 {
        scene.text(&casting.power.name).tell(game, me, "$N drinks in your $t!");
        heal(game, casting, target, -damage);
        return 0;
    }
    let how = match weakness {
        0.0 => ", who is immune.".into(),
        _ if damage == 0 => " and does no harm.".into(),
        ..1.0 => format!(", who resists part of it. [{damage}]"),
        1.0 => format!(". [{damage}]"),
        _ => format!(" at a weak point! [{damage}]"),
    };
    let ending = if damage == 0 { " and does no harm.".into() } else { format!(". [{damage}]") };
    if target == me {
        scene.texts(&casting.power.name, &ending).style(Style::Bad).show(game, "The $t strikes you$T", "");
    } else {
        scene.texts(&casting.power.name, &how).style(Style::Item).tell(game, me, "Your $t strikes $N$T");
        scene.texts(&casting.power.name, &ending).style(Style::Bad).tell(game, target, "$n's $t strikes you$T");
        scene.text(&casting.power.name).tell_room(game, "$n's $t strikes $N.");
    }
    if damage > 0 {
        learning::note_blood(game, target, me);
        if casting.is_own {
            learning::teach(game, me, target, Skill::Magic, learning::LESSONS_A_SPELL);
        }
    }
    let dealt = damage.min(game.world[target].vitals.hp);
    combat::hurt(game, Some(me).filter(|&me| me != target), target, damage);
    dealt
}

fn heal(game: &mut Game, casting: &Casting, target: CharId, amount: i32) {
    let (me, character) = (casting.caster, &mut game.world[target]);
    let healed = amount.min(character.max_vitals().hp - character.vitals.hp);
    character.vitals.hp += healed;
    let hurt_by = character.last_hurt_by;
    game.world.touch(target);
    let (amount, scene) = (format!("[+{healed}]"), Scene::of(me).target(target).style(Style::Good));
    match (target == me, healed) {
        (true, 0) => game.tell(me, "You have no wounds to heal."),
        (false, 0) => scene.tell(game, me, "$N has no wounds to heal."),
        (true, _) => scene.text(&amount).show(game, "Your wounds close. $t", "$n's wounds close."),
        (false, _) => scene.text(&amount).show_three(game, "You heal $N. $t", "$n heals you. $t", "$n heals $N."),
    }
    if healed == 0 || !game.world[target].is_player() {
        return;
    }
    match hurt_by.filter(|&creature| learning::is_real_fight(game, target, creature)) {
        Some(creature) => {
            loot::stake(game, me, creature).into_iter().for_each(|stake| stake.effort.healed += healed as u64);
            if casting.is_own {
                learning::teach(game, me, creature, Skill::Magic, learning::LESSONS_A_SPELL);
            }
        }
        None if casting.is_own => learning::explain_idle_healing(game, me),
        None => {}
    }
}

fn stun(game: &mut Game, target: CharId, rounds: u8) {
    let stands_firm = game.world[target].bonus(Apply::SaveParalysis).clamp(0, 15) as u32 * 5;
    if game.world[target].flagged(MobileFlag::NoBash) || game.chance(stands_firm) {
        return Scene::of(target).show(game, "You keep your feet.", "$n keeps $s feet.");
    }
    let span = Span::ROUND.times(rounds.into());
    game.delay(target, span);
    let now = game.world.now;
    game.world[target].hold_blows(span, now);
    Scene::of(target).style(Style::Notice).show(game, "You are stunned!", "$n is stunned!");
    if let Some((power, _)) = game.world[target].mobile_mut().and_then(|mobile| mobile.winding_up.take()) {
        Scene::of(target).text(&power.name).style(Style::Good).tell_room(game, "That spoils $n's $t.");
    }
}
