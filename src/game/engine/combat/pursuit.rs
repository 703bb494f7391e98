//! Mobiles hunting their attackers.
//!
//! A mobile that is shot comes for the shooter, or else gets out of the line of fire, so that no kill is free.

use super::{attack, may_attack};
use crate::area::RoomFlag;
use crate::game::core::{CharacterTimer, Game, Scene, Timer, sight};
use crate::game::engine::movement::{paths, walk};
use crate::rules::{Direction, Named, Position, Span};
use crate::text::Style;
use crate::world::{CharId, Pursuit, RoomId, World};

/// A step takes half a round, so that a hunter gains on an archer who stops to shoot.
const STEP_TIME: Span = Span::seconds(1);
const HUNT_LASTS: Span = Span::seconds(60);
const COVER_LASTS: Span = Span::minutes(3);

pub fn hunt(game: &mut Game, mobile: CharId, quarry: CharId) {
    let until = game.world.now + HUNT_LASTS;
    set_pursuit(game, mobile, Some(Pursuit::Hunting { quarry, until }));
}

/// Has a mobile walk back to where it was made.
pub fn go_home(game: &mut Game, mobile: CharId) {
    set_pursuit(game, mobile, Some(Pursuit::GoingHome));
}

/// Has a mobile react to a shot from another room. `line` is the way that the shot flew.
pub(super) fn react_to_shot(game: &mut Game, target: CharId, shooter: CharId, line: Direction) {
    game.world[target].posture = Position::Standing;
    game.world[target].disturb();
    let now = game.world.now;
    let can_reach_shooter = way_to(&game.world, target, game.world[shooter].room()).is_some();
    let Some(mobile) = game.world[target].mobile_mut() else { return };
    if can_reach_shooter {
        hunt(game, target, shooter);
        return;
    }

    // It is under cover at once, before it has moved.
    mobile.covered_until = now + COVER_LASTS;
    Scene::of(shooter).target(target).tell(game, shooter, "$N cannot get at you, and makes for cover.");
    let room = game.world[target].room();
    let mut sideways = Direction::ALL.iter().copied().filter(|&way| way != line && way != line.opposite());
    if let Some(way) = sideways.find(|&way| may_go(&game.world, target, room, way)) {
        set_pursuit(game, target, Some(Pursuit::Dodging(way)));
    }
}

/// Takes the next step of the mobile's pursuit, if it has one.
pub fn take_step(game: &mut Game, me: CharId) {
    let Some(mobile) = game.world[me].mobile() else { return };
    let Some(pursuit) = mobile.pursuit else { return };
    let home = mobile.home;
    if game.world[me].position() != Position::Standing {
        // It tries again later.
        set_pursuit(game, me, Some(pursuit));
        return;
    }

    let way = next_step(&game.world, me, pursuit, home);
    let next_pursuit = match (pursuit, way) {
        (Pursuit::Hunting { .. } | Pursuit::GoingHome, Some(_)) => Some(pursuit),
        (Pursuit::Hunting { .. }, None) => Some(Pursuit::GoingHome),
        (Pursuit::GoingHome, None) | (Pursuit::Dodging(_), _) => None,
    };
    set_pursuit(game, me, next_pursuit);
    if let Some(way) = way {
        let _ = walk::step(game, me, way);
    }
    if let Pursuit::Hunting { quarry, .. } = pursuit
        && has_caught_up(&game.world, me, quarry)
        && may_attack(game, me, quarry).is_ok()
    {
        if super::ranged::wields_launcher(&game.world, quarry) {
            game.tell(quarry, Style::Notice.on("It is upon you. 'swap' takes up a hand weapon."));
        }
        attack(game, me, quarry);
    }
}

fn next_step(world: &World, me: CharId, pursuit: Pursuit, home: RoomId) -> Option<Direction> {
    match pursuit {
        Pursuit::Dodging(way) => Some(way),
        Pursuit::GoingHome => way_to(world, me, home),
        Pursuit::Hunting { quarry, until } => {
            if until <= world.now {
                return None;
            }
            way_to(world, me, world.character(quarry)?.room())
        }
    }
}

/// The hunter may not have survived its step.
fn has_caught_up(world: &World, hunter: CharId, quarry: CharId) -> bool {
    world.character(hunter).is_some()
        && world.room_of(hunter).people().contains(&quarry)
        && sight::sees(world, hunter, quarry)
}

fn set_pursuit(game: &mut Game, id: CharId, pursuit: Option<Pursuit>) {
    if let Some(mobile) = game.world[id].mobile_mut() {
        mobile.pursuit = pursuit;
        game.after(STEP_TIME, Timer::Character(id, CharacterTimer::Pursue));
    }
}

fn way_to(world: &World, mobile: CharId, goal: RoomId) -> Option<Direction> {
    paths::first_step(world, world[mobile].room(), goal, |from, way| may_go(world, mobile, from, way))
}

fn may_go(world: &World, mobile: CharId, from: RoomId, way: Direction) -> bool {
    let Ok((to, _)) = walk::check_step_from(world, mobile, from, way) else { return false };
    let barred = RoomFlag::NoMobiles | RoomFlag::Peaceful | RoomFlag::DeathTrap;
    world[to].proto.flags.is_disjoint(barred)
}
