//! The commands `kill`, `assist`, `flee` and `wimpy`.

use std::iter;

use rand::seq::IndexedRandom;

use super::{attack, come_to_aid, may_attack};
use crate::area::RoomFlag;
use crate::command::Pick;
use crate::game::core::{Game, Outcome, Scene, sight};
use crate::game::engine::life::mobiles;
use crate::game::engine::movement::walk;
use crate::rules::{Direction, Named, Span};
use crate::text::Style;
use crate::world::{CharId, World};

const FLEE_PERCENT: u32 = 75;

pub fn kill(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let victim = game.find_person(me, &pick)?;
    // "kill crab" among several crabs means the one that is being fought.
    if let Some(foe) = game.world[me].fighting
        && (foe == victim || game.person_among(me, &pick, iter::once(foe)).is_some())
    {
        refuse!("You are fighting {} already.", game.world[foe].name());
    }
    may_attack(game, me, victim)?;
    attack(game, me, victim);
    Ok(())
}

pub fn assist(game: &mut Game, me: CharId, pick: Option<Pick>) -> Outcome {
    let friend = match pick {
        Some(pick) => game.find_person(me, &pick)?,
        None => other_player_fighting(&game.world, me).ok_or("Nobody here needs your help.")?,
    };
    let Some(foe) = game.world[friend].fighting else {
        refuse!("{} is not fighting.", game.world[friend].name());
    };
    if game.world[me].fighting == Some(foe) {
        refuse!("You are in that fight already.");
    }
    may_attack(game, me, foe)?;
    come_to_aid(game, me, friend, foe);
    Ok(())
}

fn other_player_fighting(world: &World, me: CharId) -> Option<CharId> {
    let mut people = world.room_of(me).people().iter().copied();
    people.find(|&id| {
        id != me && world[id].is_player() && world[id].fighting.is_some() && !sight::is_wizinvis_to(world, me, id)
    })
}

pub fn flee(game: &mut Game, me: CharId, (): ()) -> Outcome {
    if game.world[me].fighting.is_none() {
        refuse!("You are not fighting anyone.");
    }
    let ways: Vec<Direction> = Direction::ALL.iter().copied().filter(|&way| can_flee(&game.world, me, way)).collect();
    let Some(&way) = ways.choose(&mut game.random) else {
        refuse!("There is no way out that you can take!");
    };
    if !game.chance(FLEE_PERCENT) {
        game.delay(me, Span::ROUND);
        Scene::of(me).show(game, "You try to flee, but cannot get clear!", "$n tries to flee, but cannot get clear!");
        return Ok(());
    }
    game.tell(me, Style::Notice.on(format!("You flee {way}!")));
    walk::step_saying(game, me, way, "$n flees $t!")
}

fn can_flee(world: &World, me: CharId, way: Direction) -> bool {
    let Ok((to, _)) = walk::check_step(world, me, way) else { return false };
    if world[me].is_player() { !world[to].has(RoomFlag::DeathTrap) } else { mobiles::may_wander_to(world, me, to) }
}

pub fn wimpy(game: &mut Game, me: CharId, hit_points: Option<u64>) -> Outcome {
    let max_hp = game.world[me].max_vitals().hp;
    if let Some(hit_points) = hit_points {
        let threshold = match i32::try_from(hit_points) {
            Ok(threshold) if threshold <= max_hp => threshold,
            _ => refuse!("You have only {max_hp} {} at best.", game.world.words().hit_points),
        };
        game.player_mut(me)?.preferences.wimpy = threshold;
    }
    match game.player(me)?.preferences.wimpy {
        0 => game.reply(me, format!("You fight to the end. 'wimpy {}' would have you flee in time.", max_hp / 3)),
        threshold => {
            game.reply(me, format!("You flee when you have fewer than {threshold} {}.", game.world.words().hit_points))
        }
    }
}
