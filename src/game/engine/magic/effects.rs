//! What a power does to each target, one effect after another.

use super::aim::{self, Target};
use super::{Casting, affects, class_moves, conjuring, hit_points, minions, utility, wits};
use crate::area::ruleset::Moment;
use crate::area::{Effect, Lasting, MobileFlag};
use crate::game::core::{Game, Scene};
use crate::game::engine::combat::fighter::{self, Matchup};
use crate::game::engine::combat::narration::{self, Cause};
use crate::game::engine::combat::openings::{self, Origin};
use crate::game::engine::combat::{self, learning, warnings};
use crate::game::engine::life;
use crate::rules::melee::Rolls;
use crate::rules::{Apply, Attack, Needs, Span, magic};
use crate::text::Style;
use crate::world::{CharId, Switch, Vitals, World};

/// Whether a power goes on to its next effect.
#[derive(PartialEq)]
enum Next {
    Continue,
    Stop,
}

pub fn carry_out(game: &mut Game, casting: &Casting, target: &Target) {
    let me = casting.caster;
    if !matches!(target, Target::People(_)) {
        tell_line(game, casting, None);
    }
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
    let is_attack = target != me && aim::would_harm(&game.world, power, target);
    if is_attack {
        let hits = roll_to_hit(game, casting, target);
        combat::engage(game, me, target);
        if !hits {
            narration::tell(game, Scene::of(me).target(target).text(&power.name).aside(), Moment::Avoided);
            return;
        }
    }

    let mut casting = casting.clone();
    let mut effects = &power.effects[..];
    if power.warning.is_some()
        && let Some(answer) = warnings::answer_of(&game.world, target, me)
    {
        warnings::tell_answered(game, me, target, power, answer);
        casting.factor = warnings::ANSWERED_FACTOR;
        // A little of the damage gets through, and nothing else.
        effects = &effects[..effects.iter().take_while(|effect| changes_hit_points(effect)).count()];
    } else if casting.is_own {
        casting.factor = openings::seize(game, me, power, target);
    }
    if effects.first().is_some_and(|effect| !changes_hit_points(effect)) {
        tell_line(game, &casting, Some(target));
    }
    for effect in effects {
        if !are_together(&game.world, me, target) || apply(game, &casting, effect, target) == Next::Stop {
            return;
        }
    }
    if let Some(opening) = &power.opens
        && are_together(&game.world, me, target)
        && game.world[me].is_player()
    {
        openings::open(game, me, target, opening, Origin::Power);
    }
}

/// Such an effect tells the power's line itself, with the amount.
fn changes_hit_points(effect: &Effect) -> bool {
    matches!(effect, Effect::Damage { .. } | Effect::Heal { .. } | Effect::Strike { .. } | Effect::Smash { .. })
}

fn tell_line(game: &mut Game, casting: &Casting, target: Option<CharId>) {
    let Some(line) = &casting.power.line else { return };
    let mut scene = Scene::of(casting.caster).text(&casting.power.name);
    scene.target = target;
    if game.world[casting.caster].fighting.is_some() {
        scene = scene.aside();
    }
    scene.narrate(game, line);
}

/// An earlier effect may have killed either, or put them to flight.
fn are_together(world: &World, one: CharId, other: CharId) -> bool {
    match (world.character(one), world.character(other)) {
        (Some(one), Some(other)) => one.room() == other.room(),
        _ => false,
    }
}

fn roll_to_hit(game: &mut Game, casting: &Casting, target: CharId) -> bool {
    // A blow makes its own roll, and nobody can sidestep an insult or a flood.
    if matches!(casting.power.effects.first(), Some(Effect::Strike { .. } | Effect::Smash { .. } | Effect::Taunt(_))) {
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
        Effect::Smash { ref element, percent } => hit_points::smash(game, casting, target, element.as_ref(), percent),
        Effect::Taunt(seconds) => class_moves::taunt(game, me, target, Span::seconds(seconds.into())),
        Effect::Escape => game.world.disengage(me),
        Effect::Strike { percent, ref attack, .. } => return strike(game, casting, target, percent, attack),
        Effect::Affect(ref lasting) => {
            let is_told = casting.power.line.is_some() && casting.power.effects.first() == Some(effect);
            let lasting = grown(lasting, casting.level);
            let give = if is_told { affects::give_quietly } else { affects::give };
            give(game, me, target, &casting.power.name, &lasting, casting.skill);
        }
        Effect::Cure(ref ailments) => {
            let is_all_it_does = casting.power.effects.len() == 1;
            if !affects::cure(game, me, target, ailments) && is_all_it_does {
                game.tell(me, Style::Faint.on("There is nothing of the kind to lift."));
            }
        }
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
    let swing = matchup.swing(&mut game.random).times(casting.factor * f64::from(percent) / 100.0);
    let skill = fighter::melee_skill(&game.world, me);
    learning::from_blow(game, me, target, &skill, swing.blow);

    let cause = match &casting.power.line {
        Some(line) => Cause::Power { name: &casting.power.name, line: Some(line) },
        // An ability has been named already, so its blow needs only its verb.
        None if casting.power.is_ability && !game.world[me].wants(Switch::Condense) => Cause::Blow(attack),
        None => Cause::Power { name: &casting.power.name, line: None },
    };
    combat::land(game, me, target, swing, cause);
    if swing.blow.damage() > 0 { Next::Continue } else { Next::Stop }
}

fn stun(game: &mut Game, casting: &Casting, target: CharId, rounds: u8) {
    let is_too_big = casting.power.is_move && game.world[target].size().towers_over(game.world[casting.caster].size());
    let save_percent = game.world[target].bonus(Apply::SaveParalysis).clamp(0, 15) as u32 * 5;
    let is_rooted = game.world[target].flagged(MobileFlag::NoBash) || warnings::is_unstoppable(&game.world, target);
    if is_too_big || is_rooted || game.chance(save_percent) {
        Scene::of(target).show(game, "You keep your feet.", "$n keeps $s feet.");
        return;
    }
    let span = Span::ROUND.times(rounds.into());
    game.delay(target, span);
    let now = game.world.now;
    game.world[target].hold_blows(span, now);
    game.world[target].stunned_until = now + span;
    Scene::of(target).style(Style::Notice).show(game, "You are stunned!", "$n is stunned!");
    warnings::spoil(game, target);
}
