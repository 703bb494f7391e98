//! A live character, as the melee formula sees it.

use crate::area::{ObjectProto, Weapon};
use crate::rules::melee::{BARE_HANDS, Fighter, Loadout};
use crate::rules::{Apply, Attack, Slot, Stat};
use crate::world::{CharId, World};

/// How far above their level a player's skills stand.
const PAR: i32 = 4;
const DRUNKEN_HITROLL: i32 = -4;

fn wielded(world: &World, id: CharId) -> Option<(&ObjectProto, &Weapon)> {
    let proto = &world[world[id].wearing(Slot::Wield)?].proto;
    Some((proto, proto.weapon()?))
}

pub fn of(world: &World, id: CharId) -> Fighter {
    let character = &world[id];
    if let Some(mobile) = character.mobile() {
        return Fighter::mobile(mobile.proto.stats);
    }
    let weapon = wielded(world, id);
    let weapon_damroll = weapon.map_or(0, |(proto, _)| proto.apply(Apply::Damroll));
    let armor = || character.worn().map(|(slot, item)| (slot.armor_weight(), world[item].proto.armor));
    let is_drunk = character.player().is_some_and(|player| player.needs.is_drunk());
    Fighter::player(Loadout {
        level: character.level,
        attack_skill: character.level + PAR,
        defence_skill: character.level + PAR,
        dice: weapon.map_or(BARE_HANDS, |(_, weapon)| weapon.damage),
        weapon_damroll,
        hitroll: character.bonus(Apply::Hitroll) + if is_drunk { DRUNKEN_HITROLL } else { 0 },
        damroll: character.bonus(Apply::Damroll) - weapon_damroll,
        strength: character.stat(Stat::Str),
        dexterity: character.stat(Stat::Dex),
        main_armor: armor().fold(0.0, |sum, (weight, armor)| sum + weight * f64::from(armor)),
        minor_armor: armor().filter(|&(weight, _)| weight == 0.0).map(|(_, armor)| armor).sum::<i32>()
            + character.bonus(Apply::Armor),
    })
}

pub fn attack_of(world: &World, id: CharId) -> Attack {
    let own = world[id].mobile().map_or(Attack::Punch, |mobile| mobile.proto.attack);
    wielded(world, id).map_or(own, |(_, weapon)| weapon.attack)
}
