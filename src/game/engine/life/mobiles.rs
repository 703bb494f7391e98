//! What mobiles do unasked. They act only in zones that have a player in them.

use rand::seq::IndexedRandom;

use crate::area::{MobileFlag, MobileProto, ObjectFlag, RoomFlag, ZoneId};
use crate::game::core::{Game, Happening, Scene, Timer, sight};
use crate::game::engine::combat;
use crate::game::engine::movement::walk;
use crate::game::engine::things::{carry, spill};
use crate::rules::{Affect, Direction, Named, PlayerName, Position, Span, Virtue};
use crate::world::{CharId, Character, ItemId, RoomId, World};

/// The time from one turn of a zone's mobiles to the next.
pub const TURN: Span = Span::seconds(2);

// Each of these is the chance in one turn.
const ATTACK_PERCENT: u32 = 50;
const SCAVENGE_PERCENT: u32 = 3;
const WANDER_PERCENT: u32 = 10;

/// A player whom a mobile would attack.
struct Prey {
    victim: CharId,
    /// Whether the mobile remembers being hurt by them.
    has_grudge: bool,
}

/// Starts the turns of the mobiles in the player's zone.
pub fn wake_zone_of(game: &mut Game, player: CharId) {
    let zone = game.world.room_of(player).proto.zone;
    game.after(TURN, Timer::MobilesAct(zone));
    game.announce(Happening::ZoneWoken(zone));
}

/// Gives a turn to each mobile of the zone that is awake and not fighting.
pub fn act(game: &mut Game, zone: ZoneId) {
    if game.world.zone(zone).players.is_empty() {
        return;
    }
    game.after(TURN, Timer::MobilesAct(zone));
    let mobiles: Vec<CharId> = game.world.zone(zone).mobiles.iter().copied().collect();
    for mobile in mobiles {
        if game.world.character(mobile).is_some_and(has_a_turn) {
            take_turn(game, mobile);
        }
    }
}

/// A sleeper has none, unless it keeps hours and may have to get up.
fn has_a_turn(character: &Character) -> bool {
    character.fighting.is_none() && (character.is_awake() || keeps_hours(character))
}

fn keeps_hours(character: &Character) -> bool {
    character.mobile().is_some_and(|mobile| !mobile.proto.routine.is_empty())
}

fn take_turn(game: &mut Game, me: CharId) {
    if is_controlled(game, me) {
        return;
    }
    // A feature, such as a special procedure, may act in its place.
    if game.takes_turn(me) || !game.world[me].is_awake() {
        return;
    }
    if let Some(prey) = find_prey(game, me) {
        if game.chance(ATTACK_PERCENT) {
            attack(game, me, prey);
        }
    } else if game.world[me].flagged(MobileFlag::Scavenger) && game.chance(SCAVENGE_PERCENT) {
        scavenge(game, me);
    } else if is_free_to_wander(&game.world, me) && game.chance(WANDER_PERCENT) {
        wander(game, me);
    }
}

/// Whether a master, a member of staff or a pursuit decides what the mobile does.
fn is_controlled(game: &Game, me: CharId) -> bool {
    game.world[me].is_under(Affect::Charm)
        || game.puppeteer_of(me).is_some()
        || game.world[me].mobile().is_some_and(|mobile| mobile.pursuit.is_some())
}

fn is_free_to_wander(world: &World, me: CharId) -> bool {
    !world[me].flagged(MobileFlag::Sentinel) && !keeps_hours(&world[me]) && world[me].posture == Position::Standing
}

fn find_prey(game: &Game, me: CharId) -> Option<Prey> {
    let world = &game.world;
    let mobile = world[me].mobile()?;
    for &victim in world.room_of(me).people() {
        let Some(player) = world[victim].player() else { continue };
        let has_grudge = mobile.grudges.contains(&player.name);
        let is_hostile = has_grudge || is_aggressive_to(&mobile.proto, world[victim].alignment.virtue());
        // A wimpy mobile attacks only sleepers.
        let is_afraid = mobile.proto.has(MobileFlag::Wimpy) && world[victim].is_awake();
        if is_hostile && !is_afraid && sight::sees(world, me, victim) && combat::is_fair_fight(game, me, victim) {
            return Some(Prey { victim, has_grudge });
        }
    }
    None
}

fn is_aggressive_to(proto: &MobileProto, virtue: Virtue) -> bool {
    let flag = match virtue {
        Virtue::Good => MobileFlag::AttacksGood,
        Virtue::Neutral => MobileFlag::AttacksNeutral,
        Virtue::Evil => MobileFlag::AttacksEvil,
    };
    proto.has(MobileFlag::Aggressive) || proto.has(flag)
}

fn attack(game: &mut Game, me: CharId, prey: Prey) {
    if prey.has_grudge {
        Scene::of(me).target(prey.victim).show_three(game, "", "$n remembers you!", "$n remembers $N!");
    }
    combat::attack(game, me, prey.victim);
}

/// Picks up the most valuable thing on the floor.
fn scavenge(game: &mut Game, me: CharId) {
    let world = &game.world;
    let wanted = world.room_of(me).items().iter().copied().filter(|&item| would_scavenge(world, me, item));
    if let Some(best) = wanted.max_by_key(|&item| world[item].proto.value) {
        let _ = carry::take_if_allowed(game, me, best);
    }
}

fn would_scavenge(world: &World, me: CharId, item: ItemId) -> bool {
    !world[item].has(ObjectFlag::Fixed) && !world[item].is_money() && may_pick_up(world, me, item)
}

/// A mobile that cannot be fought would never give a thing back, so it leaves players' things alone.
pub fn may_pick_up(world: &World, me: CharId, item: ItemId) -> bool {
    let is_safe = combat::is_protected(world, me) || world.room_of(me).has(RoomFlag::Peaceful);
    !is_safe || !world.holds_players(item)
}

/// Takes a mobile out of the world. What players have owned stays behind.
pub fn dismiss(game: &mut Game, mobile: CharId) {
    game.announce(Happening::Vanishing(mobile));
    let world = &game.world;
    let kept = world[mobile].belongings().filter(|&item| world.holds_players(item)).collect();
    spill::onto_floor(game, kept, game.world[mobile].room());
    game.world.remove_character(mobile);
}

/// Has every mobile forget a character that has been deleted, so that a namesake inherits no grudge and no claim.
pub(super) fn forget_player(game: &mut Game, name: &PlayerName) {
    let everyone: Vec<CharId> = game.world.characters().map(|(id, _)| id).collect();
    for id in everyone {
        if let Some(mobile) = game.world[id].mobile_mut() {
            mobile.grudges.retain(|grudge| grudge != name);
            mobile.stakes.retain(|stake| stake.player != *name);
            mobile.learning.remove(name);
        }
    }
}

pub fn may_wander_to(world: &World, me: CharId, to: RoomId) -> bool {
    let would_stray = world[me].flagged(MobileFlag::StayArea) && world[to].proto.zone != world.room_of(me).proto.zone;
    let is_barred = world[to].has(RoomFlag::NoMobiles) || world[to].has(RoomFlag::DeathTrap);
    !would_stray && !is_barred
}

/// Tries a random way among the six main ones and whatever diagonals there are, so a mobile lingers in dead ends.
pub fn wander(game: &mut Game, me: CharId) {
    let room = game.world.room_of(me);
    let ways: Vec<Direction> =
        Direction::ALL.iter().copied().filter(|&way| way.is_classic() || room.exit(way).is_some()).collect();
    let Some(&way) = ways.choose(&mut game.random) else { return };
    let Some(to) = game.world.open_way(game.world[me].room(), way) else { return };
    if may_wander_to(&game.world, me, to) {
        let _ = walk::step(game, me, way);
    }
}
