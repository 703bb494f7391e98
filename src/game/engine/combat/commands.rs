//! The commands `kill`, `assist`, `flee`, `wimpy` and `consider`.

use std::iter;

use rand::seq::IndexedRandom;

use super::fighter::Matchup;
use super::{attack, come_to_aid, may_attack};
use crate::area::RoomFlag;
use crate::command::Pick;
use crate::game::core::{Game, Outcome, Scene, sight};
use crate::game::engine::life::mobiles;
use crate::game::engine::movement::walk;
use crate::rules::depth::Depth;
use crate::rules::{Direction, Named, Random, Span, progress};
use crate::text::Style;
use crate::world::{CharId, World};

const FLEE_PERCENT: u32 = 75;
/// `consider` plays this many fights.
const SIMULATED_FIGHTS: u32 = 100;
/// A simulated fight that lasts longer than this counts as lost.
const MAX_SIMULATED_ROUNDS: usize = 300;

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

pub fn consider(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let foe = game.find_person(me, &pick)?;
    if foe == me {
        refuse!("It would be a draw.");
    }
    let odds = estimate_odds(&game.world, me, foe);
    let has_powers = game.world[foe].mobile().is_some_and(|mobile| !mobile.proto.casts.is_empty());
    let verdict = match (odds.fights_won, odds.hp_lost) {
        (0.95.., ..0.2) if !has_powers => "$N would hardly scratch you.",
        (0.95.., ..0.5) => "You should beat $N with ease.",
        (0.75.., _) => "You should beat $N, but it will hurt.",
        (0.35.., _) => "A fight with $N could go either way.",
        (0.05.., _) => "$N would probably kill you.",
        _ => "$N would certainly kill you.",
    };
    let caveat = if has_powers { " That goes by blows alone, and it has other tricks." } else { "" };
    let should_rest = odds.fights_won < 0.75 && game.world[me].health_percent() < 75;
    let advice = if should_rest { " You are hurt; 'rest' first." } else { "" };
    Scene::of(me).target(foe).tell(game, me, &format!("{verdict}{caveat}{advice}"));

    if let Some(mobile) = game.world[foe].mobile()
        && mobile.depth != Depth::default()
    {
        game.tell(me, format!("Depth has hardened it: {}.", mobile.depth));
    }
    if game.world[me].level - game.world[foe].level > progress::WEAK_GAP {
        game.tell(me, game.world.words().fill("It is too weak to be worth any {experience}."));
    }
    Ok(())
}

/// How a character fares over many simulated fights with one foe.
struct Odds {
    /// The share of the fights that it wins, from 0 to 1.
    fights_won: f64,
    /// The share of its hit points that it loses on average, from 0 to 1.
    hp_lost: f64,
}

/// Simulates fights of blows alone. It has a random generator of its own, so that the game's is left untouched.
fn estimate_odds(world: &World, me: CharId, foe: CharId) -> Odds {
    let my_attack = Matchup::new(world, me, foe);
    let foes_attack = Matchup::new(world, foe, me);
    let mut random = Random::new(1);
    let mut wins = 0.0;
    let mut hp_lost = 0.0;
    for _ in 0..SIMULATED_FIGHTS {
        let mut my_hp = world[me].vitals.hp;
        let mut foes_hp = world[foe].vitals.hp;
        for _ in 0..MAX_SIMULATED_ROUNDS {
            if my_hp <= 0 {
                break;
            }
            foes_hp -= damage_in_a_round(&my_attack, &mut random);
            if foes_hp <= 0 {
                break;
            }
            my_hp -= damage_in_a_round(&foes_attack, &mut random);
        }
        if foes_hp <= 0 {
            wins += 1.0;
            hp_lost += 1.0 - f64::from(my_hp) / f64::from(world[me].vitals.hp);
        } else {
            hp_lost += 1.0;
        }
    }
    let fights = f64::from(SIMULATED_FIGHTS);
    Odds { fights_won: wins / fights, hp_lost: hp_lost / fights }
}

fn damage_in_a_round(matchup: &Matchup, random: &mut Random) -> i32 {
    let blows = matchup.blows_this_round(random);
    (0..blows).map(|_| matchup.blow(random).damage()).sum()
}
