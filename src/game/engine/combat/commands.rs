//! `kill`, `assist`, `flee`, `wimpy` and `consider`.

use rand::seq::IndexedRandom;

use super::fighter::Matchup;
use super::{attack, come_to_aid, may_attack};
use crate::area::RoomFlag;
use crate::command::Pick;
use crate::game::core::{Game, Outcome, Scene};
use crate::game::engine::life::mobiles;
use crate::game::engine::movement::walk;
use crate::rules::{Direction, Named, Random, Span, progress};
use crate::text::Style;
use crate::world::CharId;

const FLEE_PERCENT: u32 = 75;

pub fn kill(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let victim = game.find_person(me, &pick)?;
    // "kill crab" among several crabs means the one that is being fought.
    let foe = game.world[me]
        .fighting
        .filter(|&foe| foe == victim || game.person_among(me, &pick, [foe].into_iter()).is_some());
    if let Some(foe) = foe {
        refuse!("You are fighting {} already.", game.world[foe].name());
    }
    may_attack(game, me, victim)?;
    attack(game, me, victim);
    Ok(())
}

pub fn assist(game: &mut Game, me: CharId, pick: Option<Pick>) -> Outcome {
    let in_need = |&id: &CharId| id != me && game.world[id].is_player() && game.world[id].fighting.is_some();
    let friend = match pick {
        Some(pick) => game.find_person(me, &pick)?,
        None => game.world.room_of(me).people().iter().copied().find(in_need).ok_or("Nobody here needs your help.")?,
    };
    let foe = game.world[friend].fighting.ok_or_else(|| format!("{} is not fighting.", game.world[friend].name()))?;
    if game.world[me].fighting == Some(foe) {
        refuse!("You are in that fight already.");
    }
    may_attack(game, me, foe)?;
    come_to_aid(game, me, friend, foe);
    Ok(())
}

pub fn flee(game: &mut Game, me: CharId, (): ()) -> Outcome {
    if game.world[me].fighting.is_none() {
        refuse!("You are not fighting anyone.");
    }
    let is_safe = |&way: &Direction| match walk::way(&game.world, me, way) {
        Ok((to, _)) if game.world[me].is_player() => !game.world[to].has(RoomFlag::DeathTrap),
        Ok((to, _)) => mobiles::may_wander_to(&game.world, me, to),
        Err(_) => false,
    };
    let ways: Vec<Direction> = Direction::ALL.iter().copied().filter(is_safe).collect();
    let &way = ways.choose(&mut game.random).ok_or("There is no way out that you can take!")?;
    if !game.chance(FLEE_PERCENT) {
        game.delay(me, Span::ROUND);
        Scene::of(me).show(game, "You try to flee, but cannot get clear!", "$n tries to flee, but cannot get clear!");
        return Ok(());
    }
    game.tell(me, Style::Notice.on(format!("You flee {way}!")));
    walk::step_saying(game, me, way, "$n flees $t!")
}

pub fn wimpy(game: &mut Game, me: CharId, hit_points: Option<u64>) -> Outcome {
    let most = game.world[me].max_vitals().hp;
    if let Some(hit_points) = hit_points {
        let fitting = i32::try_from(hit_points).ok().filter(|&hit_points| hit_points <= most);
        game.player_mut(me)?.preferences.wimpy =
            fitting.ok_or_else(|| format!("You have only {most} hit points at best."))?;
    }
    match game.player(me)?.preferences.wimpy {
        0 => game.reply(me, format!("You fight to the end. 'wimpy {}' would have you flee in time.", most / 3)),
        below => game.reply(me, format!("You flee when you have fewer than {below} hit points.")),
    }
}

/// The share of fights won and of hit points lost, by blows alone. It leaves the game's own dice untouched.
fn rehearse(world: &crate::world::World, me: CharId, foe: CharId) -> (f64, f64) {
    const FIGHTS: u32 = 100;
    const MOST_ROUNDS: usize = 300;
    let (matchups, mut random) = ([Matchup::new(world, me, foe), Matchup::new(world, foe, me)], Random::new(1));
    let (mut wins, mut lost) = (0.0, 0.0);
    for _ in 0..FIGHTS {
        let mut hp = [world[me].vitals.hp, world[foe].vitals.hp];
        for side in (0..2 * MOST_ROUNDS).map(|turn| turn % 2) {
            if hp[side] <= 0 {
                break;
            }
            for _ in 0..matchups[side].blows_this_round(&mut random) {
                hp[1 - side] -= matchups[side].blow(&mut random).damage();
            }
        }
        wins += f64::from(hp[1] <= 0);
        lost += if hp[1] <= 0 { 1.0 - f64::from(hp[0]) / f64::from(world[me].vitals.hp) } else { 1.0 };
    }
    (wins / f64::from(FIGHTS), lost / f64::from(FIGHTS))
}

pub fn consider(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let foe = game.find_person(me, &pick)?;
    if foe == me {
        refuse!("It would be a draw.");
    }
    let (wins, hp_lost) = rehearse(&game.world, me, foe);
    let has_tricks = game.world[foe].mobile().is_some_and(|mobile| !mobile.proto.casts.is_empty());
    let verdict = match (wins, hp_lost) {
        (0.95.., ..0.2) if !has_tricks => "$N would hardly scratch you.",
        (0.95.., ..0.5) => "You should beat $N with ease.",
        (0.75.., _) => "You should beat $N, but it will hurt.",
        (0.35.., _) => "A fight with $N could go either way.",
        (0.05.., _) => "$N would probably kill you.",
        _ => "$N would certainly kill you.",
    };
    let caveat = if has_tricks { " That goes by blows alone, and it has other tricks." } else { "" };
    let wounds = if wins < 0.75 && game.world[me].health_percent() < 75 { " You are hurt; 'rest' first." } else { "" };
    Scene::of(me).target(foe).tell(game, me, &format!("{verdict}{caveat}{wounds}"));
    if let Some(depth) =
        game.world[foe].mobile().map(|mobile| mobile.depth).filter(|&depth| depth != Default::default())
    {
        game.tell(me, format!("Depth has hardened it: {depth}."));
    }

    if game.world[me].level - game.world[foe].level > progress::WEAK_GAP {
        game.tell(me, "It is too weak to be worth any experience.");
    }
    Ok(())
}
