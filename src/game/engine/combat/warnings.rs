//! Powers that a creature warns of, and the answers to them: a stun, `brace` and `duck`.

use std::sync::Arc;

use super::narration;
use crate::area::ruleset::Moment;
use crate::area::{Aim, Answer, Power};
use crate::game::core::{Game, Outcome, Scene, sight};
use crate::rules::Span;
use crate::text::{Style, words};
use crate::world::{CharId, WindUp, World};

/// What is left of a power's damage for one who has answered it.
pub const ANSWERED_FACTOR: f64 = 0.2;

/// Warns the room of a power that the mobile is about to use.
pub fn wind_up(game: &mut Game, me: CharId, power: &Arc<Power>, warning: &str) {
    let when = match power.windup {
        1 => "Next round".to_owned(),
        rounds => format!("In {rounds} rounds"),
    };
    let foe = game.world[me].fighting;
    for reader in game.awake_players_in(game.world[me].room()) {
        let (whom, is_at_risk) = match (power.aim, foe) {
            (Aim::Foes, _) => (", at everyone".to_owned(), true),
            (Aim::Foe, Some(foe)) if foe == reader => (", at you".to_owned(), true),
            (Aim::Foe, Some(foe)) => (format!(", at {}", sight::name_for(&game.world, reader, foe)), false),
            _ => (String::new(), false),
        };
        let news = format!("{when}: {}{whom}.{}", power.name, advice(power, is_at_risk));
        Scene::of(me).texts(warning, &news).style(Style::Notice).tell(game, reader, "$n $t! $T");
    }
    let due = game.world.now + Span::ROUND.times(power.windup.into());
    if let Some(mobile) = game.world[me].mobile_mut() {
        mobile.winding_up = Some(WindUp { power: power.clone(), due, answered: Vec::new() });
    }
}

fn advice(power: &Power, is_at_risk: bool) -> String {
    let in_words = |answer: &Answer| match answer {
        Answer::Stun => Some("a stun spoils it".to_owned()),
        Answer::Brace | Answer::Duck => is_at_risk.then(|| format!("type '{answer}'")),
    };
    let mut answers = power.answers().to_vec();
    answers.sort_by_key(|&answer| answer == Answer::Stun);
    let sentences: Vec<String> = answers.iter().filter_map(in_words).map(|text| words::capitalised(&text)).collect();
    // On a line of its own, it is never broken by wrapping, which a client's trigger would miss.
    if sentences.is_empty() { String::new() } else { format!("\n{}!", sentences.join("! ")) }
}

/// What the creature is winding up, unless the fight that it was for has been broken off.
pub fn pending(world: &World, id: CharId) -> Option<&WindUp> {
    let wind_up = world[id].mobile()?.winding_up.as_ref()?;
    let is_current = world[id].fighting.is_some() && world.now <= wind_up.due + Span::ROUND;
    is_current.then_some(wind_up)
}

/// The creatures here that are winding something up.
pub fn threats(world: &World, me: CharId) -> impl Iterator<Item = (CharId, &WindUp)> {
    world.room_of(me).people().iter().filter_map(|&id| Some((id, pending(world, id)?)))
}

/// The commands `brace` and `duck`. They cost the next blow, and can be used in a wait state.
pub fn answer(game: &mut Game, me: CharId, answer: Answer, (): ()) -> Outcome {
    let world = &game.world;
    let Some((_, first)) = threats(world, me).next() else {
        refuse!("Nothing is coming at you. When a creature warns of an attack, you are told whether to {answer}.");
    };
    let is_met = |(_, wind_up): &(CharId, &WindUp)| wind_up.power.answers().contains(&answer);
    let creatures: Vec<CharId> = threats(world, me).filter(is_met).map(|(creature, _)| creature).collect();
    if creatures.is_empty() {
        refuse!("That is no help against {}.{}", first.power.name, advice(&first.power, true));
    }
    if world[me].stunned_until > world.now {
        refuse!("You are stunned, and cannot {answer}.");
    }
    if creatures.iter().all(|&creature| answer_of(world, me, creature).is_some()) {
        refuse!("You are ready for it already.");
    }

    for creature in creatures {
        if let Some(wind_up) = game.world[creature].mobile_mut().and_then(|mobile| mobile.winding_up.as_mut()) {
            wind_up.answered.push((me, answer));
        }
    }
    let now = game.world.now;
    game.world[me].hold_blows(Span::ROUND, now);
    let scene = Scene::of(me).aside();
    match answer {
        Answer::Duck => scene.show(game, "You duck, and keep low.", "$n ducks."),
        Answer::Brace | Answer::Stun => scene.show(game, "You brace yourself.", "$n braces $mself."),
    }
    Ok(())
}

/// How `me` has answered what the creature is winding up or is using now.
pub fn answer_of(world: &World, me: CharId, creature: CharId) -> Option<Answer> {
    let wind_up = world[creature].mobile()?.winding_up.as_ref()?;
    wind_up.answered.iter().find(|&&(who, _)| who == me).map(|&(_, answer)| answer)
}

pub fn tell_answered(game: &mut Game, creature: CharId, target: CharId, power: &Power, answer: Answer) {
    let moment = if answer == Answer::Duck { Moment::Ducked } else { Moment::Braced };
    let scene = Scene::of(creature).target(target).text(&power.name).style(Style::Good).aside();
    narration::tell(game, scene, moment);
}

/// Whether the creature is in the middle of something that no stun can stop.
pub fn is_unstoppable(world: &World, id: CharId) -> bool {
    pending(world, id).is_some_and(|wind_up| !wind_up.power.answers().contains(&Answer::Stun))
}

/// Ends what a creature that has just been stunned was winding up.
pub fn spoil(game: &mut Game, id: CharId) {
    if let Some(mobile) = game.world[id].mobile_mut()
        && let Some(wind_up) = mobile.winding_up.take()
    {
        Scene::of(id).text(&wind_up.power.name).style(Style::Good).tell_room(game, "That spoils $n's $t.");
    }
}
