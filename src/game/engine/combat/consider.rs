//! `consider`, which plays the fight out beforehand.

use super::fighter::Matchup;
use crate::command::Pick;
use crate::game::core::{Game, Outcome, Scene};
use crate::rules::depth::Depth;
use crate::rules::{Random, progress};
use crate::world::{CharId, World};

const FIGHTS: usize = 100;
/// A fight that lasts longer than this counts as lost.
const MAX_ROUNDS: usize = 300;
/// The verdict goes by a fight with bad luck, which only so many in a hundred are worse than.
const UNLUCKY_FIGHTS: usize = 5;

pub fn consider(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let foe = game.find_person(me, &pick)?;
    if foe == me {
        refuse!("It would be a draw.");
    }
    let world = &game.world;
    let odds = estimate_odds(world, me, foe);
    let has_powers = world[foe].mobile().is_some_and(|mobile| !mobile.proto.casts.is_empty());
    let is_boss = world[foe].is_boss();
    let unlucky_percent = i64::from(odds.unlucky_cost) * 100 / i64::from(world[me].vitals.hp.max(1));
    let verdict = match (odds.wins, unlucky_percent) {
        (95.., ..15) if !has_powers => "$N would hardly scratch you.",
        (95.., ..50) if !is_boss => "You should beat $N with ease.",
        (75.., _) => "You should beat $N, but it will hurt.",
        (35.., _) => "A fight with $N could go either way.",
        (5.., _) => "$N would probably kill you.",
        _ => "$N would certainly kill you.",
    };
    let mut sentences = vec![verdict.to_owned()];
    if odds.wins >= 95 && unlucky_percent >= 15 {
        let hit_points = &world.words().hit_points;
        sentences.push(match odds.usual_cost {
            0 => format!("With bad luck you could lose {} {hit_points}.", odds.unlucky_cost),
            usual => format!("Expect to lose {usual} {hit_points}, or {} with bad luck.", odds.unlucky_cost),
        });
    }
    if is_boss {
        sentences.push("That goes by blows alone, and this is a boss: bring friends, and see 'help bosses'.".into());
    } else if has_powers {
        sentences.push("That goes by blows alone, and it has other tricks.".into());
    }
    if odds.wins < 75 && world[me].health_percent() < 75 {
        sentences.push("You are hurt; 'rest' first.".into());
    }
    Scene::of(me).target(foe).tell(game, me, &sentences.join(" "));
    tell_of_levels(game, me, foe);
    Ok(())
}

fn tell_of_levels(game: &mut Game, me: CharId, foe: CharId) {
    let Some(depth) = game.world[foe].mobile().map(|mobile| mobile.depth) else { return };
    let level = game.world[me].level;
    let foes_level = game.world[foe].level;
    if depth != Depth::default() {
        game.tell(me, format!("Depth has hardened it: {depth}."));
    }
    if game.world.rules().combat.outmatched.edge(level, foes_level) > 0 {
        game.tell(me, "It is far enough above your level to hit you harder, and to shrug off part of what you do.");
    }
    if level - foes_level > progress::WEAK_GAP {
        game.tell(me, game.world.words().fill("It is too weak to be worth any {experience}."));
    }
}

/// How a character fares over many fights with one foe. The costs are in hit points.
struct Odds {
    wins: usize,
    usual_cost: i32,
    unlucky_cost: i32,
}

/// Plays fights of blows alone. It has a random generator of its own, so that the game's is left untouched.
fn estimate_odds(world: &World, me: CharId, foe: CharId) -> Odds {
    let my_attack = Matchup::new(world, me, foe);
    let my_off_hand = Matchup::off_hand(world, me, foe);
    let foes_attack = Matchup::new(world, foe, me);
    let mut random = Random::new(1);
    let mut wins = 0;
    let mut costs = Vec::new();
    for _ in 0..FIGHTS {
        let mut cost = 0;
        let mut foes_hp = world[foe].vitals.hp;
        for _ in 0..MAX_ROUNDS {
            foes_hp -= damage_in_a_round(&my_attack, &mut random);
            foes_hp -= my_off_hand.as_ref().map_or(0, |off_hand| off_hand.swing(&mut random).blow.damage());
            if foes_hp <= 0 {
                wins += 1;
                break;
            }
            cost += damage_in_a_round(&foes_attack, &mut random);
            if cost >= world[me].vitals.hp {
                break;
            }
        }
        costs.push(cost);
    }
    costs.sort_unstable();
    Odds { wins, usual_cost: costs[FIGHTS / 2], unlucky_cost: costs[FIGHTS - UNLUCKY_FIGHTS] }
}

fn damage_in_a_round(matchup: &Matchup, random: &mut Random) -> i32 {
    let blows = matchup.blows_this_round(random);
    (0..blows).map(|_| matchup.swing(random).blow.damage()).sum()
}
