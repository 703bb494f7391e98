//! A live character, as the formulas see it. Real fights, `consider` and `simulate` all come through here.

use rand::Rng;

use crate::area::{ObjectProto, Weapon};
use crate::rules::melee::{self, BARE_HANDS, Blow, Fighter, Loadout};
use crate::rules::{Affect, Apply, Attack, Random, Skill, Slot, Stat, Virtue};
use crate::world::{CharId, World};

const DRUNKEN_HITROLL: i32 = -4;
const BLIND_HITROLL: i32 = -6;
const EVADE_PERCENT: u32 = 15;
const HASTE_PERCENT: u32 = 50;

pub type Arms<'a> = Option<(&'a ObjectProto, &'a Weapon)>;

/// A bow is no use hand to hand.
pub fn melee_weapon(world: &World, id: CharId) -> Arms<'_> {
    let proto = &world[world[id].wearing(Slot::Wield)?].proto;
    Some((proto, proto.weapon().filter(|weapon| weapon.range.is_none())?))
}

pub fn skill_for(arms: Arms) -> Skill {
    arms.map_or(Skill::Unarmed, |(_, weapon)| weapon.skill)
}

pub fn of(world: &World, id: CharId) -> Fighter {
    armed_with(world, id, melee_weapon(world, id))
}

pub fn armed_with(world: &World, id: CharId, arms: Arms) -> Fighter {
    let character = &world[id];
    let hitroll = character.bonus(Apply::Hitroll) + if character.has(Affect::Blind) { BLIND_HITROLL } else { 0 };
    let Some(player) = character.player() else {
        let own = character.mobile().map(|mobile| Fighter::mobile(mobile.proto.stats)).expect("it is a mobile");
        return Fighter {
            atk: (own.atk + f64::from(hitroll) / 2.0).max(1.0),
            def: (own.def + f64::from(character.bonus(Apply::Armor)) / 10.0).max(1.0),
            damroll: character.bonus(Apply::Damroll).into(),
            ..own
        };
    };
    let defence_skill = player.skill(Skill::Defence).rank;
    let shield_share = (f64::from(player.skill(Skill::Shield).rank) / f64::from(defence_skill)).min(1.0);
    let (mut main_armor, mut minor_armor) = (0.0, character.bonus(Apply::Armor));
    for (slot, armor) in character.worn().map(|(slot, item)| (slot, world[item].proto.armor)) {
        match slot.armor_weight() {
            0.0 => minor_armor += armor,
            weight => main_armor += weight * f64::from(armor) * if slot == Slot::Shield { shield_share } else { 1.0 },
        }
    }
    let wielded_damroll = character.wearing(Slot::Wield).map_or(0, |item| world[item].proto.apply(Apply::Damroll));
    Fighter::player(Loadout {
        level: character.level,
        attack_skill: player.skill(skill_for(arms)).rank,
        defence_skill,
        dice: arms.map_or(BARE_HANDS, |(_, weapon)| weapon.damage),
        weapon_damroll: arms.map_or(0, |(proto, _)| proto.apply(Apply::Damroll)),
        hitroll: hitroll + if player.needs.is_drunk() { DRUNKEN_HITROLL } else { 0 },
        damroll: character.bonus(Apply::Damroll) - wielded_damroll,
        strength: character.stat(Stat::Str),
        dexterity: character.stat(Stat::Dex),
        main_armor,
        minor_armor,
    })
}

pub fn attack_of(world: &World, id: CharId) -> Attack {
    let own = world[id].mobile().map_or(Attack::Punch, |mobile| mobile.proto.attack);
    melee_weapon(world, id).map_or(own, |(_, weapon)| weapon.attack)
}

/// What depth and protections make of any damage from the one to the other.
pub fn damage_factor(world: &World, attacker: CharId, victim: CharId) -> f64 {
    let (attacker, victim) = (&world[attacker], &world[victim]);
    let virtue = attacker.alignment.virtue();
    let is_warded = (virtue == Virtue::Evil && victim.has(Affect::ProtectEvil))
        || (virtue == Virtue::Good && victim.has(Affect::ProtectGood))
        || (virtue != Virtue::Neutral && virtue != victim.alignment.virtue() && victim.has(Affect::ProtectAlign));
    let depth = attacker.mobile().map_or(1.0, |mobile| mobile.depth.damage_factor());
    depth * if victim.has(Affect::Sanctuary) { 0.5 } else { 1.0 } * if is_warded { 0.75 } else { 1.0 }
}

/// One character striking at another, worked out once for any number of blows.
pub struct Matchup {
    attacker: Fighter,
    victim: Fighter,
    factor: f64,
    is_hasted: bool,
    is_evaded: bool,
}

impl Matchup {
    pub fn new(world: &World, attacker: CharId, victim: CharId) -> Matchup {
        Matchup::with(world, attacker, of(world, attacker), victim)
    }

    pub fn with(world: &World, attacker: CharId, fighter: Fighter, victim: CharId) -> Matchup {
        Matchup {
            attacker: fighter,
            victim: of(world, victim),
            factor: damage_factor(world, attacker, victim),
            is_hasted: world[attacker].has(Affect::Haste),
            is_evaded: world[victim].has(Affect::Evade),
        }
    }

    pub fn blows_this_round(&self, random: &mut Random) -> u32 {
        1 + u32::from(self.is_hasted && random.random_ratio(HASTE_PERCENT, 100))
    }

    pub fn blow(&self, random: &mut Random) -> Blow {
        if self.is_evaded && random.random_ratio(EVADE_PERCENT, 100) {
            return Blow::Miss;
        }
        melee::strike(&self.attacker, &self.victim, random).times(self.factor)
    }
}
