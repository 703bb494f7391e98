//! What a power does to each target, one effect after another.

use super::aim::{self, Target};
use super::{Casting, affects, class_moves, conjuring, hit_points, minions, utility, wits};
use crate::area::{Effect, Lasting, MobileFlag};
use crate::game::core::{Game, Scene};
use crate::game::engine::combat::fighter::{self, Matchup};
use crate::game::engine::combat::{self, learning};
use crate::game::engine::life;
use crate::rules::melee::Rolls;
use crate::rules::{Apply, Attack, Needs, Span, magic};
use crate::text::Style;
use crate::world::{CharId, Vitals, World};

/// Whether a power goes on to its next effect.
#[derive(PartialEq)]
enum Next {
    Continue,
    Stop,
}

pub fn carry_out(game: &mut Game, casting: &Casting, target: &Target) {
    let me = casting.caster;
    match *target {
        Target::People(ref people) => on_people(game, casting, people),
        Target::Item(item) if casting.power.effects.contains(&Effect::Recharge) => conjuring::recharge(game, me, item),
        Target::Item(item) => utility::identify(game, me, item),
        Target::Words(ref words) => utility::locate(game, me, words),
        Target::Far(other) if casting.power.effects.contains(&Effect::Track) => class_moves::track(game, me, other),
        Target::Far(other) if casting.power.effects.contains(&Effect::Gate) => conjuring::gate(game, me, other),
        Target::Far(other) if casting.power.effects.contains(&Effect::Portal) => conjuring::portal(game, me, other),
        Target::Far(other) => utility::summon(game, me, other),
        Target::Lock(closure) => class_moves::pick_lock(game, me, closure),
        Target::Pocket { victim, item } => class_moves::steal(game, me, victim, item),
    }
}

/// The caster comes last, so that a spell that sends a group away finds them all.
fn on_people(game: &mut Game, casting: &Casting, people: &[CharId]) {
    for &person in people {
        if person != casting.caster {
            on_person(game, casting, person);
        }
    }
    if people.contains(&casting.caster) {
        on_person(game, casting, casting.caster);
    }
}

fn on_person(game: &mut Game, casting: &Casting, target: CharId) {
    let me = casting.caster;
    let power = &casting.power;
    if !are_together(&game.world, me, target) {
        return;
    }
    if target != me && aim::would_harm(&game.world, power, target) {
        let hits = roll_to_hit(game, casting, target);
        combat::engage(game, me, target);
        if !hits {
            let scene = Scene::of(me).target(target).text(&power.name);
            scene.show_three(game, "$N avoids your $t.", "You avoid $n's $t.", "$N avoids $n's $t.");
            return;
        }
    }
    for effect in &power.effects {
        if !are_together(&game.world, me, target) {
            return;
        }
        if apply(game, casting, effect, target) == Next::Stop {
            return;
        }
    }
}

/// An earlier effect may have killed either, or put them to flight.
fn are_together(world: &World, one: CharId, other: CharId) -> bool {
    match (world.character(one), world.character(other)) {
        (Some(one), Some(other)) => one.room() == other.room(),
        _ => false,
    }
}

fn roll_to_hit(game: &mut Game, casting: &Casting, target: CharId) -> bool {
    // A blow makes its own roll.
    if matches!(casting.power.effects.first(), Some(Effect::Strike { .. })) {
        return true;
    }
    if casting.power.is_move {
        return class_moves::succeeds(game, casting.caster, game.world[target].level);
    }
    let resistance = wits(&game.world, target) + f64::from(game.world[target].bonus(casting.save));
    let defender = fighter::of(&game.world, target);
    magic::lands(casting.wits, resistance, &defender, Rolls::new(&mut game.random))
}

fn apply(game: &mut Game, casting: &Casting, effect: &Effect, target: CharId) -> Next {
    let me = casting.caster;
    let heals = aim::would_heal(&game.world, effect, game.world[target].alignment.virtue());
    match *effect {
        Effect::Damage { power, .. } if heals => {
            hit_points::heal(game, casting, target, power);
            return Next::Stop;
        }
        Effect::Damage { ref element, power, drain } => {
            let dealt = hit_points::wound(game, casting, target, element.as_ref(), power);
            if drain {
                hit_points::drain(game, casting, dealt);
            }
        }
        Effect::Heal { power, .. } if heals => hit_points::heal(game, casting, target, power),
        Effect::Heal { ref element, power } => {
            hit_points::wound(game, casting, target, element.as_ref(), power);
        }
        Effect::Strike { percent, ref attack, .. } => return strike(game, casting, target, percent, attack),
        Effect::Affect(ref lasting) => {
            affects::give(game, me, target, &casting.power.name, &grown(lasting, casting.level), casting.skill)
        }
        Effect::Cure(ref ailments) => affects::cure(game, me, target, ailments),
        Effect::Dispel => affects::dispel(game, me, target),
        Effect::Restore { moves, mana, food, water } => {
            let nourishment = Needs { food: food.into(), water: water.into(), drink: 0 };
            utility::restore(game, me, target, Vitals { hp: 0, mana: mana.into(), moves: moves.into() }, nourishment);
        }
        Effect::Stun(rounds) => stun(game, casting, target, rounds),
        Effect::Recall => utility::recall(game, target),
        Effect::Teleport => utility::teleport(game, target),
        Effect::ChangeWeather => life::sky::change_weather(game),
        Effect::Conjure { ref name, seconds } => minions::conjure(game, me, name, Span::seconds(seconds.into())),
        Effect::Rescue => class_moves::rescue(game, me, target),
        Effect::Disarm => class_moves::disarm(game, me, target),
        Effect::Cancel => utility::cancel(game, me, target),
        Effect::Calm => utility::calm(game, me),
        Effect::Reveal => utility::reveal(game, me),
        Effect::ChangeSex => utility::change_sex(game, target),
        Effect::Spring => conjuring::spring(game, me),
        // These are never aimed at a person in the room, which loading has checked.
        Effect::Summon | Effect::Identify | Effect::Locate | Effect::Steal | Effect::Pick | Effect::Track => {}
        Effect::Recharge | Effect::Gate | Effect::Portal => {}
    }
    Next::Continue
}

/// Past level 30 a fight's numbers keep growing, and what a power adds to them keeps up.
fn grown(lasting: &Lasting, level: i32) -> Lasting {
    let mut lasting = lasting.clone();
    for (apply, amount) in &mut lasting.applies {
        if matches!(apply, Apply::Hitroll | Apply::Damroll | Apply::Armor) {
            *amount = (f64::from(*amount) * magic::growth(level)).round() as i32;
        }
    }
    lasting
}

/// Strikes a melee blow with that percent of its damage. The effects after it follow only if it wounds.
fn strike(game: &mut Game, casting: &Casting, target: CharId, percent: u16, attack: &Attack) -> Next {
    let me = casting.caster;
    let matchup = Matchup::new(&game.world, me, target);
    let blow = matchup.blow(&mut game.random).times(f64::from(percent) / 100.0);
    let skill = fighter::melee_skill(&game.world, me);
    learning::from_blow(game, me, target, &skill, blow);

    let wounds = blow.damage() > 0;
    // An ability has been named already.
    if wounds && !casting.power.is_ability {
        let scene = Scene::of(me).target(target).text(&casting.power.name);
        scene.show_three(game, "Your $t catches $N.", "$n's $t catches you.", "");
    }
    combat::land_blow(game, me, target, blow, attack);
    if wounds { Next::Continue } else { Next::Stop }
}

fn stun(game: &mut Game, casting: &Casting, target: CharId, rounds: u8) {
    let is_too_big = casting.power.is_move && game.world[target].size().towers_over(game.world[casting.caster].size());
    let save_percent = game.world[target].bonus(Apply::SaveParalysis).clamp(0, 15) as u32 * 5;
    if is_too_big || game.world[target].flagged(MobileFlag::NoBash) || game.chance(save_percent) {
        Scene::of(target).show(game, "You keep your feet.", "$n keeps $s feet.");
        return;
    }
    let span = Span::ROUND.times(rounds.into());
    game.delay(target, span);
    let now = game.world.now;
    game.world[target].hold_blows(span, now);
    Scene::of(target).style(Style::Notice).show(game, "You are stunned!", "$n is stunned!");

    if let Some(mobile) = game.world[target].mobile_mut()
        && let Some((power, _)) = mobile.winding_up.take()
    {
        Scene::of(target).text(&power.name).style(Style::Good).tell_room(game, "That spoils $n's $t.");
    }
}
