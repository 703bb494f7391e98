//! The happenings that set triggers off. The acts that a trigger can forbid are in `permission`.

use super::firing::Occasion;
use super::permission::{greeters, listeners_around};
use super::queue::{self, Queued, enqueue, notify};
use super::triggers::{attach, listens};
use super::{fights, memory, run, schedule, variables};
use crate::area::Cue;
use crate::game::core::{Audience, Game, Happening, Scene, Thing};
use crate::text::Style;
use crate::world::CharId;

pub(super) fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Started | Happening::Reloaded => schedule::find_global_triggers(game),
        Happening::HourStruck(hour) => schedule::hour_struck(game, hour),
        Happening::ZoneWoken(zone) => schedule::schedule_zone_turn(game, zone),
        Happening::Entered(me) => schedule::logged_in(game, me),
        Happening::Narrated { scene, template, audience } => narrated(game, scene, template, audience),
        Happening::Said { who, text } => said(game, who, text),
        Happening::Told { who, mobile, text } => {
            notify(game, Thing::Person(mobile), Cue::Speech, |cue| Occasion::by(cue, who).with_typed("speech", text));
        }
        Happening::TimerRang(item) => notify(game, Thing::Item(item), Cue::Timer, Occasion::new),
        Happening::TalkedTo { who, mobile } => {
            notify(game, Thing::Person(mobile), Cue::Talk, |cue| Occasion::by(cue, who));
        }
        Happening::GaveCoins { who, receiver, amount } => {
            let occasion = |cue| Occasion::by(cue, who).with_amount("amount", amount.0 as i64);
            notify(game, Thing::Person(receiver), Cue::Bribe, occasion);
        }
        Happening::Engaging { fighter, foe } if game.world[fighter].fighting.is_none() => {
            notify(game, Thing::Person(fighter), Cue::Engage, |cue| Occasion::by(cue, foe));
        }
        Happening::Fighting { fighter, foe } => fights::round(game, fighter, foe),
        Happening::RoomReset(room) => notify(game, Thing::Room(room), Cue::ZoneReset, Occasion::new),
        Happening::Transported(who) => transported(game, who),
        Happening::Issued(item) => schedule::start_item_timer(game, item),
        Happening::Loaded(thing) => schedule::loaded(game, thing),
        Happening::TriggerReset { owner, trigger } => attach(game, owner, trigger),
        Happening::VariableReset { owner, context, name, value } => {
            // A reset has nobody to tell if the variable does not fit.
            let _ = variables::store(game, owner, context, name, Some(value.into()));
        }
        _ => {}
    }
}

/// Magic has no doorway to be stopped in, so these triggers run once it is too late to forbid.
fn transported(game: &mut Game, who: CharId) {
    let occasion = |cue| Occasion::by(cue, who).with_text("direction", "none");
    notify(game, Thing::Room(game.world[who].room()), Cue::Enter, occasion);
    notify(game, Thing::Person(who), Cue::Entry, occasion);
    for greeter in greeters(game, who) {
        enqueue(game, Queued::Fire(greeter, occasion(Cue::Greet)));
    }
    memory::recognise(game, who);
}

fn said(game: &mut Game, speaker: CharId, text: &str) {
    for owner in listeners_around(game, speaker, Cue::Speech) {
        let occasion = Occasion::by(Cue::Speech, speaker).with_typed("speech", text);
        enqueue(game, Queued::Fire(owner, occasion));
    }
}

/// Mobiles with an `act` trigger are shown what players are. Speech has a trigger type of its own.
fn narrated(game: &mut Game, scene: &Scene, template: &str, audience: Audience) {
    if template.is_empty() || scene.style == Style::Speech || queue::is_full(game) {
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
    run::count_steps(game, watchers.len());
    for mobile in watchers {
        let seen = scene.worded(&game.world, mobile, template);
        notify(game, Thing::Person(mobile), Cue::Act, |_| occasion_of(scene).with_typed("arg", seen.as_str()));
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
            occasion = occasion.with_thing(name, part);
        }
    }
    occasion
}
