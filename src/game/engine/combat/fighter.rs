//! A live character, as the formulas see it. Real fights, `consider` and `simulate` all come through here.

use rand::Rng;

use crate::area::{ObjectProto, Weapon};
use crate::rules::melee::{self, BARE_HANDS, BLIND_HITROLL, Blow, Fighter, Loadout};
use crate::rules::{Affect, Apply, Attack, Random, Skill, Slot, Stat, Virtue};
use crate::world::{CharId, Character, Player, World};

const DRUNKEN_HITROLL: i32 = -4;
const EVADE_PERCENT: u32 = 15;
const HASTE_PERCENT: u32 = 50;
const SLOW_PERCENT: u32 = 33;
const SANCTUARY_FACTOR: f64 = 0.5;
const PROTECTION_FACTOR: f64 = 0.75;

/// An object that is being used as a weapon.
#[derive(Clone, Copy)]
pub struct WeaponInUse<'a> {
    proto: &'a ObjectProto,
    stats: &'a Weapon,
}

impl<'a> WeaponInUse<'a> {
    /// Returns `None` if the object is not a weapon.
    pub(super) fn of(proto: &'a ObjectProto) -> Option<WeaponInUse<'a>> {
        let stats = proto.weapon()?;
        Some(WeaponInUse { proto, stats })
    }
}

/// The wielded weapon, unless it is a ranged one, which is no use hand to hand.
pub fn melee_weapon(world: &World, id: CharId) -> Option<WeaponInUse<'_>> {
    let wielded = world[id].wearing(Slot::Wield)?;
    WeaponInUse::of(&world[wielded].proto).filter(|weapon| weapon.stats.range.is_none())
}

/// The skill that the character's blows use and train.
pub fn melee_skill(world: &World, id: CharId) -> Skill {
    skill_for(world, melee_weapon(world, id))
}

pub(super) fn skill_for(world: &World, weapon: Option<WeaponInUse>) -> Skill {
    weapon.map_or(Skill::UNARMED, |weapon| world.rules().skill_or_unarmed(&weapon.stats.skill))
}

/// The kind of blow that the character strikes, such as a slash or a bite.
pub(super) fn attack_of(world: &World, id: CharId) -> Attack {
    if let Some(weapon) = melee_weapon(world, id) {
        return weapon.stats.attack.clone();
    }
    world[id].bare_attack()
}

/// The character as it fights hand to hand.
pub fn of(world: &World, id: CharId) -> Fighter {
    armed_with(world, id, melee_weapon(world, id))
}

pub(super) fn armed_with(world: &World, id: CharId, weapon: Option<WeaponInUse>) -> Fighter {
    let character = &world[id];
    match character.player() {
        Some(player) => of_player(world, character, player, weapon),
        None => of_mobile(character),
    }
}

fn of_mobile(character: &Character) -> Fighter {
    let mobile = character.mobile().expect("it is a mobile");
    let base = Fighter::mobile(mobile.proto.stats);
    Fighter {
        atk: (base.atk + f64::from(hitroll(character)) / 2.0).max(1.0),
        def: (base.def + f64::from(character.bonus(Apply::Armor)) / 10.0).max(1.0),
        damroll: character.bonus(Apply::Damroll).into(),
        ..base
    }
}

fn of_player(world: &World, character: &Character, player: &Player, weapon: Option<WeaponInUse>) -> Fighter {
    let defence_skill = player.skill(&Skill::DEFENCE).rank;
    // A shield counts in full only once the shield skill has caught up with defence.
    let shield_share = (f64::from(player.skill(&Skill::SHIELD).rank) / f64::from(defence_skill)).min(1.0);
    let mut main_armor = 0.0;
    let mut minor_armor = character.bonus(Apply::Armor);
    for (slot, item) in character.worn() {
        let armor = world[item].proto.armor;
        let weight = slot.armor_weight();
        if weight == 0.0 {
            minor_armor += armor;
        } else {
            let share = if slot == Slot::Shield { shield_share } else { 1.0 };
            main_armor += weight * f64::from(armor) * share;
        }
    }

    let drunkenness = if player.needs.is_drunk() { DRUNKEN_HITROLL } else { 0 };
    let wielded_damroll = character.wearing(Slot::Wield).map_or(0, |item| world[item].proto.apply(Apply::Damroll));
    Fighter::player(Loadout {
        level: character.level,
        attack_skill: player.skill(&skill_for(world, weapon)).rank,
        defence_skill,
        dice: weapon.map_or(BARE_HANDS, |weapon| weapon.stats.damage),
        weapon_damroll: weapon.map_or(0, |weapon| weapon.proto.apply(Apply::Damroll)),
        hitroll: hitroll(character) + drunkenness,
        damroll: character.bonus(Apply::Damroll) - wielded_damroll,
        strength: character.stat(Stat::Str),
        dexterity: character.stat(Stat::Dex),
        main_armor,
        minor_armor,
    })
}

fn hitroll(character: &Character) -> i32 {
    let blindness = if character.has(Affect::Blind) { BLIND_HITROLL } else { 0 };
    character.bonus(Apply::Hitroll) + blindness
}

/// The factor by which depth and protective spells multiply any damage from the one to the other.
pub fn damage_factor(world: &World, attacker: CharId, victim: CharId) -> f64 {
    let attacker = &world[attacker];
    let victim = &world[victim];
    let depth = attacker.mobile().map_or(1.0, |mobile| mobile.depth.damage_factor());
    let sanctuary = if victim.has(Affect::Sanctuary) { SANCTUARY_FACTOR } else { 1.0 };
    let protection = if is_protected_from(victim, attacker.alignment.virtue()) { PROTECTION_FACTOR } else { 1.0 };
    depth * sanctuary * protection
}

fn is_protected_from(victim: &Character, virtue: Virtue) -> bool {
    let protection = match virtue {
        Virtue::Evil => Affect::ProtectEvil,
        Virtue::Good => Affect::ProtectGood,
        Virtue::Neutral => return false,
    };
    victim.has(protection) || (virtue != victim.alignment.virtue() && victim.has(Affect::ProtectAlign))
}

/// One character striking at another, worked out once for any number of blows.
pub struct Matchup {
    attacker: Fighter,
    victim: Fighter,
    damage_factor: f64,
    attacker_has_haste: bool,
    attacker_is_slow: bool,
    victim_can_evade: bool,
}

impl Matchup {
    pub fn new(world: &World, attacker: CharId, victim: CharId) -> Matchup {
        Matchup::with_fighter(world, attacker, of(world, attacker), victim)
    }

    /// Like `new`, but `fighter` takes the place of the attacker's melee figures.
    pub(super) fn with_fighter(world: &World, attacker: CharId, fighter: Fighter, victim: CharId) -> Matchup {
        Matchup {
            attacker: fighter,
            victim: of(world, victim),
            damage_factor: damage_factor(world, attacker, victim),
            attacker_has_haste: world[attacker].has(Affect::Haste),
            attacker_is_slow: world[attacker].has(Affect::Slow),
            victim_can_evade: world[victim].has(Affect::Evade),
        }
    }

    pub(super) fn blows_this_round(&self, random: &mut Random) -> u32 {
        if self.attacker_is_slow && random.random_ratio(SLOW_PERCENT, 100) {
            return 0;
        }
        if self.attacker_has_haste && random.random_ratio(HASTE_PERCENT, 100) { 2 } else { 1 }
    }

    pub fn blow(&self, random: &mut Random) -> Blow {
        if self.victim_can_evade && random.random_ratio(EVADE_PERCENT, 100) {
            return Blow::Miss;
        }
        melee::strike(&self.attacker, &self.victim, random).times(self.damage_factor)
    }
}
