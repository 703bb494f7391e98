//! The blows of one fighter's turn, and what may come of each.

use super::fighter::{self, Defence, Hand, Matchup, Swing};
use super::narration::{self, Cause, Wound};
use super::{hurt, learning, weapon_flags};
use crate::area::ruleset::Moment;
use crate::game::core::{Game, Scene};
use crate::rules::Perk;
use crate::rules::melee::Blow;
use crate::world::{CharId, World};

fn is_fighting(world: &World, attacker: CharId, victim: CharId) -> bool {
    world.character(attacker).is_some_and(|attacker| attacker.fighting == Some(victim))
}

pub(super) fn strike_all(game: &mut Game, attacker: CharId, victim: CharId) {
    let matchup = Matchup::new(&game.world, attacker, victim);
    let off_hand = Matchup::off_hand(&game.world, attacker, victim);
    let mut blows = vec![(&matchup, Hand::Main); matchup.blows_this_round(&mut game.random)];
    if let Some(off_hand) = &off_hand
        && !blows.is_empty()
    {
        blows.push((off_hand, Hand::Off));
    }
    for (matchup, hand) in blows {
        if !is_fighting(&game.world, attacker, victim) {
            return;
        }
        let swing = strike(game, attacker, victim, matchup, hand);
        if swing.defence == Some(Defence::Parry) {
            riposte(game, victim, attacker);
        }
    }
}

fn strike(game: &mut Game, attacker: CharId, victim: CharId, matchup: &Matchup, hand: Hand) -> Swing {
    let weapon = fighter::weapon_in(&game.world, attacker, hand);
    let skill = fighter::skill_for(&game.world, weapon);
    let attack = weapon.map_or_else(|| game.world[attacker].bare_attack(), |weapon| weapon.attack());

    let mut swing = matchup.swing(&mut game.random);
    if hand == Hand::Main {
        swing.blow = weapon_flags::sharpened(game, attacker, swing.blow);
    }
    learning::from_blow(game, attacker, victim, &skill, swing.blow);
    land(game, attacker, victim, swing, Cause::Blow(&attack));
    if swing.blow.damage() > 0 && is_fighting(&game.world, attacker, victim) {
        weapon_flags::envenom(game, attacker, victim);
        if hand == Hand::Main {
            weapon_flags::after_hit(game, attacker, victim);
        }
    }
    swing
}

/// A riposte cannot be riposted, or two fencers could go on for ever.
fn riposte(game: &mut Game, defender: CharId, attacker: CharId) {
    let percent = game.world[defender].perk(Perk::Riposte) as u32;
    if percent > 0 && game.chance(percent) {
        narration::tell(game, Scene::of(defender).target(attacker).routine(), Moment::Riposte);
        let matchup = Matchup::new(&game.world, defender, attacker);
        strike(game, defender, attacker, &matchup, Hand::Main);
    }
}

/// Tells of a swing and deals its damage.
pub fn land(game: &mut Game, attacker: CharId, victim: CharId, swing: Swing, cause: Cause) {
    let mut scene = Scene::of(attacker).target(victim);
    if let Cause::Blow(_) = cause {
        scene = scene.routine();
    }
    match (swing.blow, swing.defence, cause) {
        (Blow::Hit(damage), ..) => {
            let wound = Wound { cause, damage, is_critical: swing.is_critical, remark: None };
            narration::wound(game, attacker, victim, &wound);
            hurt(game, Some(attacker), victim, damage);
        }
        (_, _, Cause::Power { name, .. }) => narration::tell(game, scene.text(name).aside(), Moment::Avoided),
        (_, Some(defence), _) => narration::defence(game, scene, defence),
        (Blow::Miss, ..) => narration::miss(game, scene),
        (Blow::Block, ..) => narration::block(game, scene, victim),
    }
}
