//! Creatures that serve someone for a while: the charmed and the conjured.

use std::sync::Arc;

use super::affects;
use crate::area::{MobileFlag, MobileProto};
use crate::game::core::{Game, Happening, Outcome, Personal, Scene, Timer};
use crate::game::engine::combat;
use crate::rules::{Affect, Span, Vnum};
use crate::text::{Markup, words};
use crate::world::{CharId, Place, Timed, World};

const MOST_AT_ONCE: usize = 2;
/// A conjured creature has this share of its master's level.
const LEVEL_PERCENT: i32 = 60;
pub(super) const CONJURED: Vnum = Vnum(u32::MAX);

pub fn master_or_self(world: &World, id: CharId) -> CharId {
    world[id]
        .leader
        .filter(|&leader| world[id].is_under(Affect::Charm) && world.character(leader).is_some())
        .unwrap_or(id)
}

pub fn must_have_room(world: &World, me: CharId) -> Outcome {
    let serves = |&&id: &&CharId| world.character(id).is_some() && master_or_self(world, id) == me;
    if world[me].minions.iter().filter(serves).count() >= MOST_AT_ONCE {
        refuse!("You cannot command more than {MOST_AT_ONCE} creatures at once.");
    }
    Ok(())
}

pub fn enthral(game: &mut Game, master: CharId, minion: CharId) {
    let mut minions = std::mem::take(&mut game.world[master].minions);
    minions.retain(|&id| id != minion && game.world.character(id).is_some());
    minions.push(minion);
    game.world[master].minions = minions;
    // Two who followed each other would do so for ever.
    game.world[master].leader = game.world[master]
        .leader
        .filter(|&leader| game.world.character(leader).is_some_and(|leader| leader.is_player()));
    game.world[minion].leader = Some(master);
    Scene::of(minion).target(master).show_three(game, "", "$n now follows you, and fights at your side.", "");
}

pub fn release(game: &mut Game, minion: CharId) {
    game.world[minion].leader = None;
    if game.world[minion].vnum() == Some(CONJURED) {
        game.after(Span(0), Timer::Character(minion, Personal::Vanish));
    } else {
        Scene::of(minion).tell_room(game, "$n shakes off a charm.");
    }
}

/// Frees all who serve a master, who is leaving the game.
pub(super) fn release_all(game: &mut Game, master: CharId) {
    for minion in game.world[master].minions.clone() {
        if game.world.character(minion).is_some_and(|minion| minion.leader == Some(master)) {
            affects::end(game, minion, |timed| timed.gives.contains(Affect::Charm));
        }
    }
}

pub fn vanish(game: &mut Game, minion: CharId) {
    game.announce(Happening::Vanishing(minion));
    Scene::of(minion).tell_room(game, "$n melts away.");
    let floor = Place::Floor(game.world[minion].room());
    game.world[minion].belongings().collect::<Vec<_>>().into_iter().for_each(|item| game.world.move_item(item, floor));
    game.world.remove_character(minion);
}

pub fn conjure(game: &mut Game, me: CharId, name: &str, lasts: Span) {
    let look = Markup::new(&format!("{} hovers here, awaiting orders.", words::capitalised(name)));
    let plain =
        MobileProto::plain(CONJURED, name.into(), name.into(), look, game.world[me].level * LEVEL_PERCENT / 100);
    bind(
        game,
        me,
        MobileProto { stats: game.world.atlas.balance.mobile(plain.level), ..plain },
        lasts,
        "$n takes shape.",
    );
}

/// Makes a servant that melts away in the end. It is worth nothing, so that it cannot be farmed.
pub fn bind(game: &mut Game, me: CharId, plain: MobileProto, lasts: Span, arrival: &str) {
    let proto = MobileProto {
        vnum: CONJURED,
        gold: crate::rules::Gold::NONE,
        xp: Some(0),
        flags: MobileFlag::Sentinel | MobileFlag::NoCharm,
        ..plain
    };
    let minion = game.world.create_mobile(&Arc::new(proto), game.world[me].room(), None, &mut game.random);
    Scene::of(minion).tell_room(game, arrival);
    let until = game.world.now + lasts;
    let bond = Timed {
        source: "conjuring".into(),
        until,
        gives: Affect::Charm.into(),
        applies: Vec::new(),
        hostile: false,
        venom: 0,
        caster: Some(me),
    };
    affects::add(game, minion, bond);
    enthral(game, me, minion);
    if let Some(foe) = game.world[me].fighting.filter(|&foe| combat::may_attack(game, minion, foe).is_ok()) {
        combat::engage(game, minion, foe);
    }
}
