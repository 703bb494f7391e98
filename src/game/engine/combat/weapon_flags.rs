//! What a player's weapon does on top of its damage. A mobile's numbers are its builder's, whatever it wields.

use rand::Rng;

use super::hurt;
use crate::area::{Lasting, WeaponFlag};
use crate::game::core::{Game, Scene};
use crate::game::engine::magic::affects;
use crate::rules::melee::Blow;
use crate::rules::skills::PAR;
use crate::rules::{Affect, Alignment, Apply, Element, Perk, Slot};
use crate::text::Style;
use crate::world::{CharId, ItemId, World};

const SHARP_PERCENT: u32 = 12;
const POISON_PERCENT: i32 = 20;
const POISON_SECONDS: u32 = 12;

fn weapon_with(world: &World, attacker: CharId, flag: WeaponFlag) -> Option<ItemId> {
    let attacker = world.character(attacker).filter(|attacker| attacker.is_player())?;
    let has_flag = |&item: &ItemId| {
        world[item].proto.weapon().is_some_and(|weapon| weapon.flags.contains(flag) && weapon.range.is_none())
    };
    attacker.wearing(Slot::Wield).filter(has_flag)
}

pub(super) fn sharpened(game: &mut Game, attacker: CharId, blow: Blow) -> Blow {
    let is_sharp = weapon_with(&game.world, attacker, WeaponFlag::Sharp).is_some();
    if is_sharp && game.chance(SHARP_PERCENT) { blow.times(2.0) } else { blow }
}

/// Follows a blow that has wounded, for as long as the two are still fighting.
pub(super) fn after_hit(game: &mut Game, attacker: CharId, victim: CharId) {
    use WeaponFlag::{Flaming, Frost, Poison, Shocking, Vampiric};
    for flag in [Poison, Vampiric, Flaming, Frost, Shocking] {
        let Some(weapon) = weapon_with(&game.world, attacker, flag) else { continue };
        if game.world[attacker].fighting != Some(victim) {
            return;
        }
        let level = game.world[weapon].proto.level;
        match flag.most_damage(level) {
            Some(most) => wound(game, attacker, victim, weapon, flag, most),
            None => poison(game, attacker, victim, level, POISON_PERCENT),
        }
    }
}

fn wound(game: &mut Game, attacker: CharId, victim: CharId, weapon: ItemId, flag: WeaponFlag, most: i32) {
    let (element, verb) = match flag {
        WeaponFlag::Flaming => ("fire", "burns"),
        WeaponFlag::Frost => ("water", "chills"),
        WeaponFlag::Shocking => ("wind", "shocks"),
        _ => ("dark", "drains"),
    };
    let rolled = game.random.random_range(1..=most);
    let world = &game.world;
    let element = world.rules().element_id(&Element::new(element));
    let weakness = world.rules().multiplier(&element, |element| world[victim].resistance(element));
    let damage = (f64::from(rolled) * weakness).round() as i32;
    if damage <= 0 {
        return;
    }
    let amount = format!("[{damage}]");
    let scene = Scene::of(attacker).target(victim).item(weapon).texts(verb, &amount).routine();
    scene.style(Style::Item).tell(game, attacker, "$p $t $N. $T");
    scene.style(Style::Bad).tell(game, victim, "$p $t you. $T");
    if flag == WeaponFlag::Vampiric {
        let wielder = &mut game.world[attacker];
        wielder.vitals.hp = (wielder.vitals.hp + damage / 2).min(wielder.max_vitals().hp);
        wielder.alignment = Alignment::clamped(i64::from(wielder.alignment.value()) - 1);
        game.world.touch(attacker);
    }
    hurt(game, Some(attacker), victim, damage);
}

/// Follows a wound from one who has the perk of venom.
pub(super) fn envenom(game: &mut Game, attacker: CharId, victim: CharId) {
    let percent = game.world[attacker].perk(Perk::Venom);
    if percent > 0 {
        poison(game, attacker, victim, game.world[attacker].level + PAR, percent);
    }
}

/// Each point of the victim's save against spells takes a tenth off the chance.
fn poison(game: &mut Game, attacker: CharId, victim: CharId, level: i32, percent: i32) {
    let save = game.world[victim].bonus(Apply::SaveSpell).clamp(0, 10);
    if game.world[victim].has(Affect::Poison) || !game.chance((percent * (10 - save) / 10) as u32) {
        return;
    }
    let feels = "Poison runs in your veins!".into();
    let lasting =
        Lasting { seconds: POISON_SECONDS, gives: vec![Affect::Poison], hostile: true, feels, ..Lasting::default() };
    affects::give(game, attacker, victim, "venom", &lasting, f64::from(level.max(1)));
}
