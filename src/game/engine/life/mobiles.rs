//! What mobiles do unasked. They act only in zones that have a player in them.

use rand::seq::IndexedRandom;

use crate::area::{MobileFlag, ObjectFlag, RoomFlag, ZoneId};
use crate::game::core::{Game, Happening, Scene, Timer, sight};
use crate::game::engine::combat;
use crate::game::engine::movement::walk;
use crate::game::engine::things::carry;
use crate::rules::{Direction, Named, Position, Span, Virtue};
use crate::world::{CharId, ItemId, RoomId, World};

pub const TURN: Span = Span::seconds(2);
// Each is the chance in one turn.
const ATTACK_PERCENT: u32 = 50;
const SCAVENGE_PERCENT: u32 = 3;
const WANDER_PERCENT: u32 = 10;

pub fn wake_zone_of(game: &mut Game, player: CharId) {
    let zone = game.world.room_of(player).proto.zone;
    game.after(TURN, Timer::MobilesAct(zone));
    game.announce(Happening::ZoneWoken(zone));
}

pub fn act(game: &mut Game, zone: ZoneId) {
    if game.world.zone(zone).players.is_empty() {
        return;
    }
    game.after(TURN, Timer::MobilesAct(zone));
    for mobile in game.world.zone(zone).mobiles.iter().copied().collect::<Vec<_>>() {
        if game.world.character(mobile).is_some_and(|character| character.is_awake() && character.fighting.is_none()) {
            take_turn(game, mobile);
        }
    }
}

fn take_turn(game: &mut Game, me: CharId) {
    if game.world[me].is_under(crate::rules::Affect::Charm)
        || game.puppeteer_of(me).is_some()
        || game.world[me].mobile().is_some_and(|mobile| mobile.pursuit.is_some())
    {
        return;
    }
    if game.takes_turn(me) {
        return;
    }
    if let Some((victim, is_grudge)) = prey(game, me) {
        if game.chance(ATTACK_PERCENT) {
            if is_grudge {
                Scene::of(me).target(victim).show_three(game, "", "$n remembers you!", "$n remembers $N!");
            }
            combat::attack(game, me, victim);
        }
    } else if game.world[me].flagged(MobileFlag::Scavenger) && game.chance(SCAVENGE_PERCENT) {
        scavenge(game, me);
    } else if !game.world[me].flagged(MobileFlag::Sentinel)
        && game.world[me].posture == Position::Standing
        && game.chance(WANDER_PERCENT)
    {
        wander(game, me);
    }
}

/// Whom it would attack, and whether out of a grudge.
fn prey(game: &Game, me: CharId) -> Option<(CharId, bool)> {
    let (world, mobile) = (&game.world, game.world[me].mobile()?);
    let hated = |virtue| match virtue {
        Virtue::Good => MobileFlag::AttacksGood,
        Virtue::Neutral => MobileFlag::AttacksNeutral,
        Virtue::Evil => MobileFlag::AttacksEvil,
    };
    world.room_of(me).people().iter().find_map(|&other| {
        let is_grudge = mobile.grudges.contains(&world[other].player()?.name);
        let is_hostile =
            mobile.proto.has(MobileFlag::Aggressive) || mobile.proto.has(hated(world[other].alignment.virtue()));
        let dares = !(mobile.proto.has(MobileFlag::Wimpy) && world[other].is_awake());
        ((is_grudge || is_hostile) && dares && sight::sees(world, me, other) && combat::is_fair_fight(game, me, other))
            .then_some((other, is_grudge))
    })
}

/// One that cannot be killed would never give a thing back, so it leaves players' things alone.
fn scavenge(game: &mut Game, me: CharId) {
    let world = &game.world;
    let is_fair_game = |item: ItemId| !world[item].is_claimed() || !world[me].flagged(MobileFlag::Protected);
    let wanted = |&item: &ItemId| !world[item].has(ObjectFlag::Fixed) && !world[item].is_money() && is_fair_game(item);
    if let Some(best) =
        world.room_of(me).items().iter().copied().filter(wanted).max_by_key(|&item| world[item].proto.value)
    {
        drop(carry::take(game, me, best));
    }
}

/// Takes a mobile out of the world. What players have owned stays behind.
pub fn dismiss(game: &mut Game, mobile: CharId) {
    game.announce(Happening::Vanishing(mobile));
    game.world.dismiss(mobile);
}

pub fn may_wander_to(world: &World, me: CharId, to: RoomId) -> bool {
    let would_stray = world[me].flagged(MobileFlag::StayArea) && world[to].proto.zone != world.room_of(me).proto.zone;
    !(would_stray || world[to].has(RoomFlag::NoMobiles) || world[to].has(RoomFlag::DeathTrap))
}

/// It picks among all six main ways and whatever diagonals there are, so it lingers in dead ends.
pub fn wander(game: &mut Game, me: CharId) {
    let room = game.world.room_of(me);
    let ways: Vec<Direction> =
        Direction::ALL.iter().copied().filter(|&way| way.is_classic() || room.exit(way).is_some()).collect();
    let Some(&way) = ways.choose(&mut game.random) else { return };
    if game.world.open_way(game.world[me].room(), way).is_some_and(|to| may_wander_to(&game.world, me, to)) {
        drop(walk::step(game, me, way));
    }
}
