//! Creatures that serve someone for a while: the charmed and the conjured.

use std::mem;
use std::sync::Arc;

use super::affects;
use crate::area::{MobileFlag, MobileProto};
use crate::game::core::{CharacterTimer, Game, Outcome, Scene, Timer};
use crate::game::engine::combat::{self, pursuit};
use crate::game::engine::life::mobiles;
use crate::game::engine::things::spill;
use crate::rules::{Affect, Gold, Position, Span, Vnum};
use crate::text::{Markup, words};
use crate::world::{CharId, TimedAffect, World};

const MAX_MINIONS: usize = 2;
/// A conjured creature has this share of its master's level.
const LEVEL_PERCENT: i32 = 60;
/// The vnum of every mobile that magic has made.
pub const CONJURED: Vnum = Vnum(u32::MAX);

pub fn master_or_self(world: &World, id: CharId) -> CharId {
    match world[id].leader {
        Some(leader) if world[id].is_under(Affect::Charm) && world.character(leader).is_some() => leader,
        _ => id,
    }
}

/// Refuses a master who has as many minions as are allowed.
pub fn must_have_room(world: &World, me: CharId) -> Outcome {
    let still_serves = |&id: &CharId| world.character(id).is_some() && master_or_self(world, id) == me;
    let serving = world[me].minions.iter().copied().filter(still_serves).count();
    if serving >= MAX_MINIONS {
        refuse!("You cannot command more than {MAX_MINIONS} creatures at once.");
    }
    Ok(())
}

/// Makes a creature that has been charmed follow its master.
pub(super) fn add(game: &mut Game, master: CharId, minion: CharId) {
    let mut minions = mem::take(&mut game.world[master].minions);
    minions.retain(|&id| id != minion && game.world.character(id).is_some());
    minions.push(minion);
    game.world[master].minions = minions;

    // A master may follow only a player, because two mobiles that followed each other would do so for ever.
    let leader = game.world[master].leader.and_then(|leader| game.world.character(leader));
    if !leader.is_some_and(|leader| leader.is_player()) {
        game.world[master].leader = None;
    }
    game.world[minion].leader = Some(master);
    Scene::of(minion).target(master).show_three(game, "", "$n now follows you, and fights at your side.", "");
}

/// Frees a minion whose charm has ended. A conjured one vanishes, and any other makes for home.
pub(super) fn release(game: &mut Game, minion: CharId) {
    game.world[minion].leader = None;
    if game.world[minion].vnum() == Some(CONJURED) {
        game.after(Span(0), Timer::Character(minion, CharacterTimer::Vanish));
    } else {
        Scene::of(minion).tell_room(game, "$n shakes off a charm.");
        if !game.world[minion].is_under(Affect::Sleep) {
            game.world[minion].posture = Position::Standing;
        }
        game.world[minion].disturb();
        pursuit::go_home(game, minion);
    }
}

/// Frees all who serve a master, who is leaving the game.
pub(super) fn release_all(game: &mut Game, master: CharId) {
    for minion in game.world[master].minions.clone() {
        if game.world.character(minion).is_some_and(|minion| minion.leader == Some(master)) {
            affects::end_charm(game, minion);
        }
    }
}

/// Takes a conjured creature out of the world. Its things fall to the floor.
pub fn vanish(game: &mut Game, minion: CharId) {
    Scene::of(minion).tell_room(game, "$n melts away.");
    let belongings = game.world[minion].belongings().collect();
    spill::onto_floor(game, belongings, game.world[minion].room());
    mobiles::dismiss(game, minion);
}

pub(super) fn conjure(game: &mut Game, me: CharId, name: &str, lasts: Span) {
    let look = Markup::new(&format!("{} hovers here, awaiting orders.", words::capitalised(name)));
    let level = game.world[me].level * LEVEL_PERCENT / 100;
    let plain = MobileProto::plain(CONJURED, name.into(), name.into(), look, level);
    let proto = MobileProto { stats: game.world.atlas.balance.mobile(plain.level), ..plain };
    create(game, me, proto, lasts, "$n takes shape.");
}

/// Makes a minion that melts away in the end. It is worth nothing, so that it cannot be farmed.
pub fn create(game: &mut Game, me: CharId, model: MobileProto, lasts: Span, arrival: &str) -> CharId {
    let flags = MobileFlag::Sentinel | MobileFlag::NoCharm;
    let proto = MobileProto { vnum: CONJURED, gold: Gold::NONE, xp: Some(0), flags, ..model };
    let room = game.world[me].room();
    let minion = game.world.create_mobile(&Arc::new(proto), room, None, &mut game.random);
    Scene::of(minion).tell_room(game, arrival);

    let charm = TimedAffect {
        source: "conjuring".into(),
        until: game.world.now + lasts,
        gives: Affect::Charm.into(),
        applies: Vec::new(),
        hostile: false,
        venom: 0,
        caster: Some(me),
    };
    affects::add(game, minion, charm);
    add(game, me, minion);

    if let Some(foe) = game.world[me].fighting
        && combat::may_attack(game, minion, foe).is_ok()
    {
        combat::engage(game, minion, foe);
    }
    minion
}
