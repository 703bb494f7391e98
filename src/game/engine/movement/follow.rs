//! `follow` and `unfollow`, which choose whom a character walks after.

use std::{iter, mem};

use crate::command::{Pick, Which};
use crate::game::core::{Game, Happening, Outcome, Scene, find, scene, sight};
use crate::game::engine::magic::{affects, minions};
use crate::rules::Span;
use crate::text::Style;
use crate::world::{CharId, Switch, World};

/// The most who may walk after one leader. Each step is told to all of them, for each of them.
const MAX_TRAIN: usize = 50;
const SHAKEN_OFF_FOR: Span = Span::minutes(5);

/// Whom a character follows, unless that leader has left the game.
fn leader_of(game: &Game, id: CharId) -> Option<CharId> {
    game.world[id].leader.filter(|&leader| game.world.character(leader).is_some())
}

/// Whether `follower` follows `leader`, directly or through others.
fn is_led_by(game: &Game, follower: CharId, leader: CharId) -> bool {
    let mut leaders = iter::successors(leader_of(game, follower), |&id| leader_of(game, id));
    leaders.any(|id| id == leader)
}

/// Whether a leader, or the master of one, does not want this follower.
fn is_unwelcome(world: &World, follower: CharId, leader: CharId) -> bool {
    let master = minions::master_or_self(world, leader);
    let is_own_minion = minions::master_or_self(world, follower) == master;
    let is_refused = world[master].wants(Switch::Nofollow) || scene::ignores(world, master, follower);
    !is_own_minion && (is_refused || is_shaken_off(world, follower, master))
}

fn is_shaken_off(world: &World, follower: CharId, leader: CharId) -> bool {
    let Some(follower) = world[follower].player() else { return false };
    let Some(leader) = world[leader].player() else { return false };
    leader.visit.shaken_off.get(&follower.name).is_some_and(|&until| until > world.now)
}

/// The one at the head of the train that a character is in.
fn head_of(game: &Game, id: CharId) -> CharId {
    iter::successors(Some(id), |&id| leader_of(game, id)).last().unwrap_or(id)
}

/// Sends away the players who follow `me` or their minions, and are no longer welcome.
pub fn shed_followers(game: &mut Game, me: CharId) {
    let world = &game.world;
    let follows_unwelcome = |id: CharId| {
        leader_of(game, id)
            .is_some_and(|leader| minions::master_or_self(world, leader) == me && is_unwelcome(world, id, leader))
    };
    let followers: Vec<CharId> = world.players().filter(|&id| follows_unwelcome(id)).collect();
    for follower in followers {
        set_leader(game, follower, None);
        if !sight::is_wizinvis_to(&game.world, me, follower) {
            Scene::of(me).target(follower).tell(game, me, "$N no longer follows you.");
        }
        Scene::of(me).tell(game, follower, "$n does not want you to follow.");
    }
}

pub fn follow(game: &mut Game, me: CharId, pick: Option<Pick>) -> Outcome {
    let Some(pick) = pick else {
        let known = leader_of(game, me).filter(|&leader| !sight::is_wizinvis_to(&game.world, me, leader));
        let leader = known.map_or("nobody", |leader| game.world[leader].name());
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
    if is_unwelcome(&game.world, me, leader) {
        refuse!("{name} does not want followers.");
    }
    if is_led_by(game, leader, me) {
        refuse!("{name} is following you, so you would go round in circles.");
    }
    let heads = [head_of(game, leader), me];
    let people = game.world.room_of(me).people().iter();
    if people.filter(|&&id| heads.iter().any(|&head| is_led_by(game, id, head))).count() >= MAX_TRAIN {
        refuse!("No more than {MAX_TRAIN} can follow one leader.");
    }
    set_leader(game, me, Some(leader));
    tell_both(game, me, leader, "You now follow $N.", "$n now follows you.");
    let could_group = game.world[me].is_player() && game.group_of(me).is_empty();
    if could_group && !sight::is_wizinvis_to(&game.world, leader, me) {
        Scene::of(me).style(Style::Faint).tell(game, leader, "'group $n' would share your kills with $m.");
    }
    Ok(())
}

pub fn unfollow(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let leader = leader_of(game, me).ok_or("You are not following anyone.")?;
    set_leader(game, me, None);
    tell_both(game, me, leader, "You stop following $N.", "$n stops following you.");
    Ok(())
}

/// `lose`: is rid of one follower, or of all the players who follow. They cannot follow again for a while.
pub fn lose(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let world = &game.world;
    let is_behind_me = |&id: &CharId| {
        let follows = leader_of(game, id).is_some_and(|leader| minions::master_or_self(world, leader) == me);
        follows && id != me && !sight::is_wizinvis_to(world, me, id)
    };
    let mut followers: Vec<CharId> = world.players().filter(is_behind_me).collect();
    if pick.which != Which::All {
        let minions =
            world[me].minions.iter().copied().filter(|&id| world.character(id).is_some()).filter(is_behind_me);
        let among = followers.into_iter().chain(minions);
        followers = pick.choose_best(among, |&id| find::person_fit(&pick, world, id));
    }
    match followers[..] {
        [] if pick.which == Which::All => refuse!("No player is following you."),
        [] => refuse!("Nobody called '{pick}' is following you. 'lose all' is rid of any whom you cannot see."),
        [minion] if !world[minion].is_player() => {
            Scene::of(me).target(minion).tell(game, me, "You send $N away.");
            affects::end_charm(game, minion);
            Ok(())
        }
        _ => shake_off(game, me, followers),
    }
}

fn shake_off(game: &mut Game, me: CharId, followers: Vec<CharId>) -> Outcome {
    let now = game.world.now;
    game.player_mut(me)?.visit.shaken_off.retain(|_, until| *until > now);
    for follower in followers {
        let name = game.name_of(follower)?;
        game.player_mut(me)?.visit.shaken_off.insert(name, now + SHAKEN_OFF_FOR);
    }
    shed_followers(game, me);
    game.reply(
        me,
        format!("Those you lose cannot follow you again for {SHAKEN_OFF_FOR}. 'nofollow' keeps everyone off."),
    )
}

fn set_leader(game: &mut Game, me: CharId, leader: Option<CharId>) {
    let former = mem::replace(&mut game.world[me].leader, leader);
    // To follow another of one's group is not to part from it.
    let stays_with_group = leader.is_some_and(|leader| game.group_of(me).contains(&leader));
    if let Some(former) = former
        && !stays_with_group
    {
        game.announce(Happening::Unfollowed { who: me, leader: former });
    }
}

/// A leader is not told of staff who are hidden from them.
fn tell_both(game: &mut Game, me: CharId, leader: CharId, to_me: &str, to_leader: &str) {
    let to_leader = if sight::is_wizinvis_to(&game.world, leader, me) { "" } else { to_leader };
    Scene::of(me).target(leader).show_three(game, to_me, to_leader, "");
}
