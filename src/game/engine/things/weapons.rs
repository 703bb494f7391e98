//! Changing weapons: `swap` between a bow and a hand weapon, and `dual` for a second one.

use std::mem;

use super::wear;
use crate::command::Pick;
use crate::game::core::{Game, Outcome};
use crate::game::engine::combat::{fighter, ranged};
use crate::rules::{Perk, Slot};
use crate::world::{CharId, ItemId, World};

/// `swap`: takes up a bow in place of a hand weapon and a shield, or those again in place of the bow.
pub fn swap(game: &mut Game, me: CharId, pick: Option<Pick>) -> Outcome {
    game.player(me)?;
    let named = pick.map(|pick| game.find_one_carried(me, &pick)).transpose()?;
    let wants_bow = match named {
        Some(item) if game.world[item].proto.weapon().is_none() => refuse!("{} is no weapon.", game.world[item].name()),
        Some(item) => game.world[item].proto.is_ranged_weapon(),
        None => !ranged::wields_launcher(&game.world, me),
    };
    if wants_bow {
        let bow = named.or_else(|| best_weapon(&game.world, me, true));
        let bow = bow.ok_or("You carry nothing to shoot with. 'swap WEAPON' changes to another hand weapon.")?;
        return wear::put_on_at(game, me, bow, Slot::Wield);
    }

    let mut laid_aside = mem::take(&mut game.player_mut(me)?.visit.laid_aside);
    laid_aside.retain(|(_, item)| game.world[me].carried().contains(item));
    let before = |slot: Slot| laid_aside.iter().find(|&&(own, _)| own == slot).map(|&(_, item)| item);
    let weapon = named.or(before(Slot::Wield)).or_else(|| best_weapon(&game.world, me, false));
    let weapon = weapon.ok_or("You carry no hand weapon. 'remove' what you wield, to fight bare-handed.")?;
    wear::put_on_at(game, me, weapon, Slot::Wield)?;

    let world = &game.world;
    let other_hand = match before(Slot::Hold) {
        Some(second) => Some((Slot::Hold, second)),
        None => before(Slot::Shield).or_else(|| best_shield(world, me)).map(|shield| (Slot::Shield, shield)),
    };
    match other_hand {
        Some((slot, item))
            if world[me].carried().contains(&item) && wear::is_free(world, me, &world[item].proto, slot) =>
        {
            wear::put_on_at(game, me, item, slot)
        }
        _ => Ok(()),
    }
}

fn usable(world: &World, me: CharId) -> impl Iterator<Item = ItemId> {
    world[me].carried().iter().copied().filter(move |&item| wear::may_use(world, me, &world[item].proto).is_ok())
}

fn best_weapon(world: &World, me: CharId, ranged: bool) -> Option<ItemId> {
    let of_kind = usable(world, me).filter(|&item| world[item].proto.is_ranged_weapon() == ranged);
    let rated = of_kind.filter_map(|item| Some((item, fighter::force_of(world, me, &world[item].proto)?)));
    rated.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(item, _)| item)
}

fn best_shield(world: &World, me: CharId) -> Option<ItemId> {
    let shields = usable(world, me).filter(|&item| world[item].proto.slots().any(|slot| slot == Slot::Shield));
    shields.max_by_key(|&item| world[item].proto.armor)
}

/// `dual`: wields a second weapon, in place of a shield.
pub fn dual(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let world = &game.world;
    if world[me].perk(Perk::OffHand) == 0 {
        let teaching = world.atlas.powers.iter().filter(|power| power.passive.contains_key(&Perk::OffHand));
        match teaching.filter_map(|power| world[me].level_for(power)).min() {
            Some(level) => refuse!("You learn to fight with two weapons at level {level}."),
            None => refuse!("Your class does not fight with two weapons."),
        }
    }
    let item = game.find_one_carried(me, &pick)?;
    let is_light = |item: ItemId| world[item].proto.is_light_weapon();
    if !is_light(item) {
        refuse!("A second weapon must be a hand weapon for one hand, and {} is not.", world[item].name());
    }
    if !world[me].wearing(Slot::Wield).is_some_and(is_light) {
        refuse!("First 'wield' a hand weapon that needs only one hand.");
    }
    wear::put_on_at(game, me, item, Slot::Hold)
}
