//! Creatures that fall on whoever walks in. Others attack only in their turn, so a runner is past them by then.

use crate::area::MobileFlag;
use crate::game::core::{Game, Scene, sight};
use crate::game::engine::combat;
use crate::rules::progress::WEAK_GAP;
use crate::rules::{Affect, Position};
use crate::world::CharId;

/// Starts the fights, whose first blows come in the next round.
pub(super) fn spring_on(game: &mut Game, victim: CharId) {
    if !game.world[victim].is_player() {
        return;
    }
    let people = game.world.room_of(victim).people().iter().copied();
    let ambushers: Vec<CharId> = people.filter(|&id| would_spring(game, id, victim)).collect();
    for ambusher in ambushers {
        Scene::of(ambusher).target(victim).show_three(game, "", "$n sets upon you!", "$n sets upon $N!");
        combat::engage(game, ambusher, victim);
    }
}

fn would_spring(game: &Game, ambusher: CharId, victim: CharId) -> bool {
    let world = &game.world;
    let creature = &world[ambusher];
    if !creature.flagged(MobileFlag::Ambusher) {
        return false;
    }
    let is_ready = creature.is_awake() && creature.position() != Position::Fighting;
    let is_its_own = !creature.is_under(Affect::Charm) && game.puppeteer_of(ambusher).is_none();
    let is_outclassed = world[victim].level - creature.level > WEAK_GAP;
    let is_unheard = world[victim].has(Affect::Sneak) && !creature.flagged(MobileFlag::Aware);
    let notices = !is_unheard && sight::sees(world, ambusher, victim);
    is_ready && is_its_own && !is_outclassed && notices && combat::is_fair_fight(game, ambusher, victim)
}
