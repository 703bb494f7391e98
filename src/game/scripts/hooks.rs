//! Where scripts meet the rest of the game: the happenings and the acts that can set a trigger off.

use super::cues::{self, Occasion};
use super::{attach, listens, schedule, variables};
use crate::area::Cue;
use crate::game::core::questions::Act;
use crate::game::core::{Audience, Game, Happening, Outcome, Scene, Thing};
use crate::text::Style;
use crate::world::{CharId, ItemId};

pub fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Started | Happening::Reloaded => schedule::find_global_triggers(game),
        Happening::HourStruck(hour) => schedule::hour(game, hour),
        Happening::ZoneWoken(zone) => schedule::wake(game, zone),
        Happening::Entered(me) => schedule::logged_in(game, me),
        Happening::Narrated { scene, template, audience } => narrated(game, scene, template, audience),
        Happening::Said { who, text } => cues::speech(game, who, text),
        Happening::TalkedTo { who, mobile } => {
            cues::notify(game, Thing::Person(mobile), || Occasion::by(Cue::Talk, who), Cue::Talk);
        }
        Happening::GaveCoins { who, receiver, amount } => cues::bribe(game, who, receiver, amount),
        Happening::Engaging { fighter, foe } if game.world[fighter].fighting.is_none() => {
            cues::notify(game, Thing::Person(fighter), || Occasion::by(Cue::Engage, foe), Cue::Engage);
        }
        Happening::Fighting { fighter, foe } => cues::round(game, fighter, foe),
        Happening::RoomReset(room) => {
            cues::notify(game, Thing::Room(room), || Occasion::new(Cue::ZoneReset), Cue::ZoneReset);
        }
        Happening::Loaded(thing) => schedule::loaded(game, thing),
        Happening::TriggerReset { owner, trigger } => attach(game, owner, trigger),
        Happening::VariableReset { owner, context, name, value } => variables::keep(game, owner, context, name, value),
        _ => {}
    }
}

pub fn may_act(game: &mut Game, me: CharId, act: Act) -> Outcome {
    match act {
        Act::Command { verb, arguments } => cues::command(game, me, verb, arguments),
        Act::Step { way, to } => cues::before_step(game, me, way, to),
        Act::Door { verb, way } => cues::door(game, me, verb, way),
        Act::Get(item) => cues::permit_with(game, me, item, Cue::Get),
        Act::Drop(item) => cues::dropping(game, me, item),
        Act::Put { item, container } => permit_with_both(game, me, item, container, Cue::Drop),
        Act::Give { item, receiver } => cues::gift(game, me, item, receiver),
        Act::Wear(item) => cues::permit_with(game, me, item, Cue::Wear),
        Act::Remove { item, in_favour_of: None } => cues::permit_with(game, me, item, Cue::Remove),
        Act::Remove { item, in_favour_of: Some(other) } => permit_with_both(game, me, item, other, Cue::Remove),
        Act::Consume { item, verb } => {
            let item = Thing::Item(item);
            cues::permit(game, me, item, &[item], Cue::Consume, |occasion| occasion.with("command", verb))
        }
        Act::Cast { spell, targets } => permit_cast(game, me, spell, targets),
    }
}

/// The first item is asked, and both must stay where they are.
fn permit_with_both(game: &mut Game, me: CharId, item: ItemId, other: ItemId, cue: Cue) -> Outcome {
    let things = [Thing::Item(item), Thing::Item(other)];
    cues::permit(game, me, things[0], &things, cue, |occasion| occasion)
}

/// The room is asked first, and then each target.
fn permit_cast(game: &mut Game, me: CharId, spell: &str, targets: &[Thing]) -> Outcome {
    let room = Thing::Room(game.world[me].room());
    for &owner in [room].iter().chain(targets) {
        let with_spell = |occasion: Occasion| occasion.with("spell", spell).with("spellname", spell);
        cues::permit(game, me, owner, targets, Cue::Cast, with_spell)?;
    }
    Ok(())
}

/// Mobiles with an `act` trigger are shown what players are. Speech has a trigger type of its own.
fn narrated(game: &mut Game, scene: &Scene, template: &str, audience: Audience) {
    if template.is_empty() || scene.style == Style::Speech {
        return;
    }
    let is_watching = |&id: &CharId| id != scene.actor && listens(game, Thing::Person(id), Cue::Act);
    let watchers: Vec<CharId> = match audience {
        Audience::Target(target) => [target].into_iter().filter(is_watching).collect(),
        Audience::Onlookers => {
            let people = game.world.room_of(scene.actor).people().iter().copied();
            people.filter(|&id| Some(id) != scene.target).filter(is_watching).collect()
        }
    };
    for mobile in watchers {
        let seen = scene.worded(&game.world, mobile, template);
        cues::notify(game, Thing::Person(mobile), || occasion_of(scene).typed("arg", seen.as_str()), Cue::Act);
    }
}

fn occasion_of(scene: &Scene) -> Occasion {
    let parts = [
        ("victim", scene.target.map(Thing::Person)),
        ("object", scene.items[0].map(Thing::Item)),
        ("target", scene.items[1].map(Thing::Item)),
    ];
    let mut occasion = Occasion::by(Cue::Act, scene.actor);
    for (name, part) in parts {
        if let Some(part) = part {
            occasion = occasion.about(name, part);
        }
    }
    occasion
}
