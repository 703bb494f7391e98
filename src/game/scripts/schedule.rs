//! Triggers that go by the clock or by memory. A zone with no player costs nothing, but for its `global` ones.

use super::cues::{Occasion, fire, notify};
use super::{listens, triggers_of};
use crate::area::{Cue, ZoneId};
use crate::game::commands;
use crate::game::core::{Game, Thing, Timer, sight};
use crate::rules::{Span, Vnum};
use crate::world::{CharId, ItemId, World};

const TURN: Span = Span::seconds(13);

#[derive(Default)]
pub struct Restless {
    rooms: Vec<Vnum>,
    mobiles: Vec<Vnum>,
    objects: Vec<Vnum>,
}

/// At boot, and after a reload.
pub fn find_global_triggers(game: &mut Game) {
    let atlas = &game.world.atlas;
    let any_in = |vnums: &[Vnum]| {
        vnums.iter().filter_map(|vnum| atlas.triggers.get(vnum)).any(|trigger| trigger.on.contains(Cue::Global))
    };
    game.scripts_mut().restless = Restless {
        rooms: atlas.rooms.values().filter(|proto| any_in(&proto.triggers)).map(|proto| proto.vnum).collect(),
        mobiles: atlas.mobiles.values().filter(|proto| any_in(&proto.triggers)).map(|proto| proto.vnum).collect(),
        objects: atlas.objects.values().filter(|proto| any_in(&proto.triggers)).map(|proto| proto.vnum).collect(),
    };
    game.after(TURN, Timer::GlobalScripts);
}

pub fn wake(game: &mut Game, zone: ZoneId) {
    game.after(TURN, Timer::Scripts(zone));
}

fn things_in(world: &World, zone: ZoneId) -> impl Iterator<Item = Thing> {
    let population = world.zone(zone);
    let people = || population.mobiles.iter().chain(&population.players).copied();
    let items = population
        .rooms
        .iter()
        .flat_map(|&room| world[room].items())
        .copied()
        .chain(people().flat_map(|id| world[id].belongings()));
    population
        .rooms
        .iter()
        .map(|&room| Thing::Room(room))
        .chain(people().map(Thing::Person))
        .chain(items.map(Thing::Item))
}

/// Those with a `global` trigger of that type, in zones that are empty.
fn restless(game: &Game, cue: Cue) -> Vec<Thing> {
    let (world, Restless { rooms, mobiles, objects }) = (&game.world, &game.scripts().restless);
    let mut things: Vec<Thing> = (rooms.iter().filter_map(|&vnum| world.room_id(vnum)).map(Thing::Room))
        .chain(mobiles.iter().flat_map(|&vnum| world.copies_of_mobile(vnum)).map(Thing::Person))
        .chain(objects.iter().flat_map(|&vnum| world.copies_of_object(vnum)).map(Thing::Item))
        .chain(game.scripts().attached.keys().copied())
        .filter(|thing| thing.room(world).is_some_and(|room| world.zone(world[room].proto.zone).players.is_empty()))
        .filter(|&thing| triggers_of(game, thing).any(|trigger| trigger.on.is_superset(cue | Cue::Global)))
        .collect();
    things.sort();
    things.dedup();
    things
}

fn cue_zone(game: &mut Game, zone: ZoneId, occasion: &Occasion) {
    for owner in things_in(&game.world, zone).filter(|&owner| listens(game, owner, occasion.cue)).collect::<Vec<_>>() {
        fire(game, owner, occasion);
    }
}

pub fn zone_turn(game: &mut Game, zone: ZoneId) {
    if !game.world.zone(zone).players.is_empty() {
        wake(game, zone);
        cue_zone(game, zone, &Occasion::new(Cue::Random));
    }
}

/// It also forgets what was noted on things that have gone.
pub fn global_turn(game: &mut Game) {
    game.after(TURN, Timer::GlobalScripts);
    game.states.get_mut::<super::Scripts>().notes.retain(|thing, _| thing.exists(&game.world));
    game.states.get_mut::<super::Scripts>().attached.retain(|thing, _| thing.exists(&game.world));
    game.states.get_mut::<super::Scripts>().traces.retain(|&builder, _| game.world.character(builder).is_some());
    restless(game, Cue::Random).into_iter().for_each(|owner| _ = fire(game, owner, &Occasion::new(Cue::Random)));
}

pub fn hour(game: &mut Game, hour: u32) {
    let occasion = Occasion::new(Cue::Time).counted("time", hour.into());
    restless(game, Cue::Time).into_iter().for_each(|owner| _ = fire(game, owner, &occasion));
    if game.world.atlas.triggers.values().any(|trigger| trigger.on.contains(Cue::Time)) {
        for zone in (0..game.world.atlas.zones.len())
            .map(ZoneId)
            .filter(|&zone| !game.world.zone(zone).players.is_empty())
            .collect::<Vec<_>>()
        {
            cue_zone(game, zone, &occasion);
        }
    }
}

/// A reset, a script or a builder has made it.
pub fn loaded(game: &mut Game, thing: Thing) {
    notify(game, thing, || Occasion::new(Cue::Load), Cue::Load);
    thing.item().into_iter().for_each(|item| wind_up(game, item));
}

/// Timers are not saved, so those of a player's things start again.
pub fn logged_in(game: &mut Game, me: CharId) {
    game.world[me].belongings().collect::<Vec<_>>().into_iter().for_each(|item| wind_up(game, item));
    notify(game, Thing::Room(game.world[me].room()), || Occasion::by(Cue::Login, me), Cue::Login);
}

fn wind_up(game: &mut Game, item: ItemId) {
    let (thing, hours) = (Thing::Item(item), game.world[item].proto.timer);
    if hours > 0
        && listens(game, thing, Cue::Timer)
        && game.scripts().notes.get(&thing).is_none_or(|notes| notes.timer.is_none())
    {
        set_timer(game, thing, Span::GAME_HOUR.times(hours));
    }
}

/// No time at all cancels it.
pub(super) fn set_timer(game: &mut Game, owner: Thing, span: Span) {
    let due = Some(game.world.now + span).filter(|_| span > Span(0));
    game.scripts_mut().notes.entry(owner).or_default().timer = due;
    timer_is_due(game, owner);
}

/// It is looked at every few seconds, so that setting a timer again and again adds nothing to the game's own.
pub fn timer_is_due(game: &mut Game, owner: Thing) {
    let (now, Some(notes)) = (game.world.now, game.scripts_mut().notes.get_mut(&owner)) else { return };
    match notes.timer.map(|due| due.since(now)) {
        Some(Span(0)) => {
            notes.timer = None;
            fire(game, owner, &Occasion::new(Cue::Timer));
        }
        Some(left) => game.after(left.min(Span::seconds(4)), Timer::ScriptClock(owner)),
        None => {}
    }
}

/// Mobiles with a `memory` trigger meet those whom they have been told to remember.
pub(super) fn recall_faces(game: &mut Game, walker: CharId) {
    if game.scripts().notes.is_empty() {
        return;
    }
    let others = game.world.room_of(walker).people().iter().filter(|&&other| other != walker);
    let pairs = others.flat_map(|&other| [(other, walker), (walker, other)]);
    let recalls = |&(mobile, face): &(CharId, CharId)| {
        listens(game, Thing::Person(mobile), Cue::Memory) && sight::sees(&game.world, mobile, face)
    };
    for (mobile, face) in pairs.filter(recalls).collect::<Vec<_>>() {
        let memory = &mut game.scripts_mut().notes.entry(Thing::Person(mobile)).or_default().memory;
        if let Some((_, line)) = memory.extract_if(.., |(other, _)| *other == face).last() {
            let occasion = Occasion::by(Cue::Memory, face);
            crate::game::scripts::enqueue(
                game,
                if line.is_empty() {
                    crate::game::scripts::Queued::Cue(Thing::Person(mobile), occasion)
                } else {
                    crate::game::scripts::Queued::Order(mobile, line)
                },
            );
        }
    }
}

pub(super) fn obey(game: &mut Game, who: CharId, line: &str) {
    let verb = crate::script::first_word(line).0.trim_start_matches('/');
    let is_barred =
        commands::resolve(crate::rules::Rank::Player, verb).is_some_and(|command| command.is_beyond_scripts);
    if game.world.character(who).is_some() && !is_barred {
        let outcome = commands::perform(game, who, line, commands::Will::Compelled);
        game.report(who, outcome);
    }
}
