//! `follow` and `unfollow`, which choose whom a character walks after.

use std::iter;

use crate::command::Pick;
use crate::game::core::{Game, Outcome, Scene};
use crate::world::{CharId, Switch};

/// Whom a character follows, unless that leader has left the game.
fn leader_of(game: &Game, id: CharId) -> Option<CharId> {
    game.world[id].leader.filter(|&leader| game.world.character(leader).is_some())
}

/// Whether `follower` follows `leader`, directly or through others.
fn is_led_by(game: &Game, follower: CharId, leader: CharId) -> bool {
    let mut leaders = iter::successors(leader_of(game, follower), |&id| leader_of(game, id));
    leaders.any(|id| id == leader)
}

pub fn follow(game: &mut Game, me: CharId, pick: Option<Pick>) -> Outcome {
    let Some(pick) = pick else {
        let leader = leader_of(game, me).map_or("nobody", |leader| game.world[leader].name());
        return game.reply(me, format!("You are following {leader}."));
    };
    let leader = game.find_person(me, &pick)?;
    if leader == me {
        return unfollow(game, me, ());
    }
    let name = game.world[leader].name();
    if leader_of(game, me) == Some(leader) {
        refuse!("You are following {name} already.");
    }
    if game.world[leader].wants(Switch::Nofollow) {
        refuse!("{name} does not want followers.");
    }
    if is_led_by(game, leader, me) {
        refuse!("{name} is following you, so you would go round in circles.");
    }
    game.world[me].leader = Some(leader);
    Scene::of(me).target(leader).show_three(game, "You now follow $N.", "$n now follows you.", "");
    Ok(())
}

pub fn unfollow(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let leader = leader_of(game, me).ok_or("You are not following anyone.")?;
    game.world[me].leader = None;
    Scene::of(me).target(leader).show_three(game, "You stop following $N.", "$n stops following you.", "");
    Ok(())
}
