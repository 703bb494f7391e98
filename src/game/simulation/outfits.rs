//! The gear that a contender fights in.

use std::sync::Arc;

use super::{ARENA, Contender};
use crate::area::{Function, ObjectProto, ObjectType, Outfit, Weapon};
use crate::rules::{Affect, Apply, Attack, Named, Skill, Slot, named, par};

/// The protections that the best gear gives, each with the level from which it does.
const BEST_AFFECTS: [(i32, Affect); 3] = [(10, Affect::Evade), (15, Affect::Sanctuary), (15, Affect::Haste)];
/// The five main pieces, in the order in which they are given up for light ones. Each has its usual weight, in tenths
/// of a pound for each point of armour.
const PIECES: [(Slot, u32); 5] =
    [(Slot::Body, 26), (Slot::Legs, 10), (Slot::Shield, 12), (Slot::Feet, 7), (Slot::Head, 6)];
/// Armour that is better than this is no heavier.
const HEAVIEST_ARMOR: i32 = 9;

named! {
    /// How well a contender is equipped.
    pub enum Gear as "gear" { None, Par, Best, Heavy, Dual }
}

/// Makes a contender's gear.
///
/// Par is the best weapon and five pieces of the best armour that the balance matrix allows, with light pieces as far
/// as the class needs them. Heavy has none of those, and dual has a second weapon for the shield. Best is armour in every
/// slot, each piece with the largest budget spent on defence, and every protection of its band.
pub(super) fn make(contender: &Contender, par: par::Gear, armor_limit: Option<u32>) -> Outfit {
    let weapon = Arc::new(weapon(par));
    let mut outfit = match contender.gear {
        Gear::None => return Vec::new(),
        Gear::Par | Gear::Dual => five_pieces(par, armor_limit),
        Gear::Heavy => five_pieces(par, None),
        Gear::Best => {
            let piece = Arc::new(best_armor(contender.level, par));
            Slot::ALL.iter().filter(|&&slot| slot != Slot::Wield).map(|&slot| (slot, piece.clone())).collect()
        }
    };
    if contender.gear == Gear::Dual {
        outfit.retain(|&(slot, _)| slot != Slot::Shield);
        outfit.push((Slot::Hold, weapon.clone()));
    }
    outfit.push((Slot::Wield, weapon));
    outfit
}

/// A light piece has two thirds of the armour, at a quarter of the weight.
fn five_pieces(par: par::Gear, limit: Option<u32>) -> Outfit {
    let weight_of = |tenths: u32| tenths * par.armor.clamp(0, HEAVIEST_ARMOR) as u32 / 10;
    let mut total: u32 = PIECES.iter().map(|&(_, tenths)| weight_of(tenths)).sum();
    let mut outfit = Vec::new();
    for (slot, tenths) in PIECES {
        let mut piece = ObjectProto { weight: weight_of(tenths), ..armor(par.armor) };
        if limit.is_some_and(|limit| total > limit) {
            total -= piece.weight - piece.weight / 4;
            piece.weight /= 4;
            piece.armor = (piece.armor * 2 + 1) / 3;
        }
        outfit.push((slot, Arc::new(piece)));
    }
    outfit
}

fn plain_gear() -> ObjectProto {
    ObjectProto::plain(ARENA, "gear".into(), "some gear".into(), Default::default())
}

fn weapon(par: par::Gear) -> ObjectProto {
    let damage = par.dice();
    // The contender is as good at every skill, so one that every game has will do.
    let weapon = Weapon {
        skill: Skill::UNARMED,
        damage,
        two_handed: false,
        flags: Default::default(),
        attack: Attack::HIT,
        range: None,
    };
    ObjectProto { kind: ObjectType::Weapon, function: Function::Weapon(weapon), ..plain_gear() }
}

fn armor(armor: i32) -> ObjectProto {
    ObjectProto { kind: ObjectType::Armor, armor, ..plain_gear() }
}

fn best_armor(level: i32, par: par::Gear) -> ObjectProto {
    let reached = BEST_AFFECTS.into_iter().filter(|&(from_level, _)| level >= from_level);
    ObjectProto {
        applies: vec![(Apply::Dex, 6), (Apply::Armor, 30)],
        affects: reached.map(|(_, affect)| affect).collect(),
        weight: 0,
        ..armor(par.armor)
    }
}
