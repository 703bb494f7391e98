//! No free kills: a mobile that is shot comes for the shooter, or else gets out of the line.

use super::{attack, may_attack};
use crate::area::RoomFlag;
use crate::game::core::{Game, Personal, Scene, Timer, sight};
use crate::game::engine::movement::{paths, walk};
use crate::rules::{Direction, Named, Position, Span};
use crate::world::{CharId, Pursuit, RoomId};

/// Half a round, so that it gains on an archer who stops to shoot.
const STRIDE: Span = Span::seconds(1);
const PATIENCE: Span = Span::seconds(60);
const COVER_LASTS: Span = Span::minutes(3);

fn may_enter(game: &Game, mobile: CharId, from: RoomId, way: Direction) -> bool {
    let is_barred = |to: RoomId| {
        !(game.world[to].proto.flags & (RoomFlag::NoMobiles | RoomFlag::Peaceful | RoomFlag::DeathTrap)).is_empty()
    };
    walk::way_from(&game.world, mobile, from, way).is_ok_and(|(to, _)| !is_barred(to))
}

fn way_to(game: &Game, mobile: CharId, goal: RoomId) -> Option<Direction> {
    paths::first_step(&game.world, game.world[mobile].room(), goal, |from, way| may_enter(game, mobile, from, way))
}

fn set(game: &mut Game, mobile: CharId, pursuit: Option<Pursuit>) {
    if let Some(state) = game.world[mobile].mobile_mut() {
        state.pursuit = pursuit;
        game.after(STRIDE, Timer::Character(mobile, Personal::Pursue));
    }
}

pub fn hunt(game: &mut Game, mobile: CharId, quarry: CharId) {
    set(game, mobile, Some(Pursuit::Hunting { quarry, until: game.world.now + PATIENCE }));
}

/// `line` is the way that the shot flew. One that cannot reach the shooter is under cover at once, before it moves.
pub fn answer_shot(game: &mut Game, target: CharId, shooter: CharId, line: Direction) {
    game.world[target].posture = Position::Standing;
    let (now, can_come) = (game.world.now, way_to(game, target, game.world[shooter].room()).is_some());
    let Some(mobile) = game.world[target].mobile_mut() else { return };
    if can_come {
        return set(game, target, Some(Pursuit::Hunting { quarry: shooter, until: now + PATIENCE }));
    }
    mobile.covered_until = now + COVER_LASTS;
    Scene::of(shooter).target(target).tell(game, shooter, "$N cannot get at you, and makes for cover.");
    let is_aside = |&way: &Direction| {
        way != line && way != line.opposite() && may_enter(game, target, game.world[target].room(), way)
    };

    if let Some(way) = Direction::ALL.iter().copied().find(is_aside) {
        set(game, target, Some(Pursuit::Dodging(way)));
    }
}

pub fn stride(game: &mut Game, me: CharId) {
    let Some((pursuit, home)) = game.world[me].mobile().and_then(|mobile| Some((mobile.pursuit?, mobile.home))) else {
        return;
    };
    if game.world[me].position() != Position::Standing {
        return set(game, me, Some(pursuit));
    }
    let (way, next) = match pursuit {
        Pursuit::Dodging(way) => (Some(way), None),
        Pursuit::GoingHome => way_to(game, me, home).map_or((None, None), |way| (Some(way), Some(pursuit))),
        Pursuit::Hunting { quarry, until } => {
            let goal = game.world.character(quarry).map(|quarry| quarry.room()).filter(|_| until > game.world.now);
            let way = goal.and_then(|goal| way_to(game, me, goal));
            (way, Some(if way.is_some() { pursuit } else { Pursuit::GoingHome }))
        }
    };
    set(game, me, next);
    if let Some(way) = way {
        drop(walk::step(game, me, way));
    }
    if let Pursuit::Hunting { quarry, .. } = pursuit
        && game.world.character(me).is_some()
        && game.world.room_of(me).people().contains(&quarry)
        && sight::sees(&game.world, me, quarry)
        && may_attack(game, me, quarry).is_ok()
    {
        attack(game, me, quarry);
    }
}
