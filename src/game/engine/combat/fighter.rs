//! A live character, as the formulas see it. Real fights, `consider` and `simulate` all come through here.

use rand::Rng;

use crate::area::{ObjectProto, Weapon};
use crate::game::engine::magic::minions;
use crate::rules::melee::{self, BARE_HANDS, BLIND_HITROLL, Blow, Fighter, Loadout};
use crate::rules::{Affect, Apply, Attack, Perk, Random, Skill, Slot, Stat, Virtue, plus_percent};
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

    pub(super) fn attack(self) -> Attack {
        self.stats.attack.clone()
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

/// Which of a fighter's weapons strikes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hand {
    Main,
    Off,
}

pub(super) fn weapon_in(world: &World, id: CharId, hand: Hand) -> Option<WeaponInUse<'_>> {
    match hand {
        Hand::Main => melee_weapon(world, id),
        Hand::Off => off_hand_weapon(world, id),
    }
}

/// A held weapon strikes only beside a one-handed one, and in place of a shield.
pub fn off_hand_weapon(world: &World, id: CharId) -> Option<WeaponInUse<'_>> {
    let character = &world[id];
    if character.perk(Perk::OffHand) == 0 || character.wearing(Slot::Shield).is_some() {
        return None;
    }
    let is_light = |weapon: &WeaponInUse| weapon.proto.is_light_weapon();
    melee_weapon(world, id).filter(is_light)?;
    WeaponInUse::of(&world[character.wearing(Slot::Hold)?].proto).filter(is_light)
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
    // A weapon's damroll counts for its own blows alone.
    let in_hand = [Slot::Wield, Slot::Hold].into_iter().filter_map(|slot| character.wearing(slot));
    let weapons = in_hand.map(|item| &world[item].proto).filter(|proto| proto.weapon().is_some());
    let wielded_damroll: i32 = weapons.map(|proto| proto.apply(Apply::Damroll)).sum();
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

/// The factor by which depth, a lead in levels, a crowd and protections multiply any damage from the one to the other.
pub fn damage_factor(world: &World, attacker: CharId, victim: CharId) -> f64 {
    let outmatching = outmatching(world, attacker, victim);
    let toughness = super::phases::toughness(world, victim);
    let attacker = &world[attacker];
    let victim = &world[victim];
    let depth = attacker.mobile().map_or(1.0, |mobile| mobile.depth.damage_factor());
    let sanctuary = if victim.has(Affect::Sanctuary) { SANCTUARY_FACTOR } else { 1.0 };
    let protection = if is_protected_from(victim, attacker.alignment.virtue()) { PROTECTION_FACTOR } else { 1.0 };
    depth * outmatching * sanctuary * protection * plus_percent(-victim.perk(Perk::Protection)) / toughness
}

/// A creature that is far above a player deals more, and takes as much less. A minion counts as its master.
fn outmatching(world: &World, attacker: CharId, victim: CharId) -> f64 {
    let attacker = &world[minions::master_or_self(world, attacker)];
    let victim = &world[minions::master_or_self(world, victim)];
    let rule = world.rules().combat.outmatched;
    match (attacker.is_player(), victim.is_player()) {
        (false, true) => plus_percent(rule.edge(victim.level, attacker.level)),
        (true, false) => 1.0 / plus_percent(rule.edge(attacker.level, victim.level)),
        _ => 1.0,
    }
}

fn is_protected_from(victim: &Character, virtue: Virtue) -> bool {
    let protection = match virtue {
        Virtue::Evil => Affect::ProtectEvil,
        Virtue::Good => Affect::ProtectGood,
        Virtue::Neutral => return false,
    };
    victim.has(protection) || (virtue != victim.alignment.virtue() && victim.has(Affect::ProtectAlign))
}

/// A way in which a victim's own skill stops a blow, before the formula has a say.
#[derive(Clone, Copy, PartialEq)]
pub enum Defence {
    Dodge,
    Parry,
    Block,
}

/// The chance of each defence. The sleeping and the stunned have none.
fn defences(world: &World, id: CharId) -> [(Defence, u32); 3] {
    let victim = &world[id];
    let is_alert = victim.is_awake() && victim.stunned_until <= world.now;
    let chance = |perk, is_able: bool| if is_alert && is_able { victim.perk(perk) as u32 } else { 0 };
    let can_parry = !victim.is_player() || melee_weapon(world, id).is_some();
    let dodge = chance(Perk::Dodge, true) * (100 - 2 * world.fumble_percent(id)) / 100;
    let blur = if victim.has(Affect::Evade) { EVADE_PERCENT } else { 0 };
    [
        (Defence::Dodge, dodge + blur),
        (Defence::Parry, chance(Perk::Parry, can_parry)),
        (Defence::Block, chance(Perk::Block, victim.wearing(Slot::Shield).is_some())),
    ]
}

/// One attempt to strike.
#[derive(Clone, Copy)]
pub struct Swing {
    pub blow: Blow,
    pub is_critical: bool,
    pub defence: Option<Defence>,
}

impl Swing {
    pub fn times(self, factor: f64) -> Swing {
        Swing { blow: self.blow.times(factor), ..self }
    }
}

/// One character striking at another, worked out once for any number of blows.
pub struct Matchup {
    attacker: Fighter,
    victim: Fighter,
    damage_factor: f64,
    /// Each hundred is a blow, and the rest is the chance of another.
    extra_blow_percent: u32,
    attacker_is_slow: bool,
    critical_percent: u32,
    critical_factor: f64,
    defences: [(Defence, u32); 3],
}

impl Matchup {
    pub fn new(world: &World, attacker: CharId, victim: CharId) -> Matchup {
        Matchup::with_fighter(world, attacker, of(world, attacker), victim)
    }

    /// The matchup of the attacker's second weapon, if they fight with one.
    pub fn off_hand(world: &World, attacker: CharId, victim: CharId) -> Option<Matchup> {
        let weapon = off_hand_weapon(world, attacker)?;
        let mut matchup = Matchup::with_fighter(world, attacker, armed_with(world, attacker, Some(weapon)), victim);
        matchup.damage_factor *= f64::from(world[attacker].perk(Perk::OffHand)) / 100.0;
        Some(matchup)
    }

    /// Like `new`, but `fighter` takes the place of the attacker's melee figures.
    pub(super) fn with_fighter(world: &World, attacker: CharId, fighter: Fighter, victim: CharId) -> Matchup {
        let striker = &world[attacker];
        let critical = world.rules().combat.critical;
        let by_class = striker.class().map_or(0, |class| class.extra_damage(striker.level));
        let own_factor = plus_percent(by_class) * plus_percent(striker.perk(Perk::Damage));
        let haste = if striker.has(Affect::Haste) { HASTE_PERCENT } else { 0 };
        Matchup {
            attacker: fighter,
            victim: of(world, victim),
            damage_factor: own_factor * damage_factor(world, attacker, victim),
            extra_blow_percent: haste + striker.perk(Perk::ExtraBlow) as u32,
            attacker_is_slow: striker.has(Affect::Slow),
            critical_percent: (u32::from(critical.chance) + striker.perk(Perk::Critical) as u32).min(100),
            critical_factor: f64::from(critical.damage) / 100.0,
            defences: defences(world, victim),
        }
    }

    pub(super) fn blows_this_round(&self, random: &mut Random) -> usize {
        if self.attacker_is_slow && happens(SLOW_PERCENT, random) {
            return 0;
        }
        let sure_blows = 1 + self.extra_blow_percent as usize / 100;
        sure_blows + usize::from(happens(self.extra_blow_percent % 100, random))
    }

    pub fn swing(&self, random: &mut Random) -> Swing {
        for (defence, percent) in self.defences {
            if happens(percent, random) {
                return Swing { blow: Blow::Miss, is_critical: false, defence: Some(defence) };
            }
        }
        let blow = melee::strike(&self.attacker, &self.victim, random);
        let is_critical = blow.damage() > 0 && happens(self.critical_percent, random);
        let factor = if is_critical { self.critical_factor } else { 1.0 };
        Swing { blow: blow.times(self.damage_factor * factor), is_critical, defence: None }
    }

    /// About the mean damage of one swing.
    pub fn mean_blow(&self) -> f64 {
        let landing: f64 = self.defences.iter().map(|&(_, percent)| 1.0 - f64::from(percent) / 100.0).product();
        let criticals = 1.0 + f64::from(self.critical_percent) / 100.0 * (self.critical_factor - 1.0);
        melee::mean_damage(&self.attacker, &self.victim) * self.damage_factor * landing * criticals
    }

    pub fn mean_blows_a_round(&self) -> f64 {
        1.0 + f64::from(self.extra_blow_percent) / 100.0
    }
}

fn happens(percent: u32, random: &mut Random) -> bool {
    percent > 0 && random.random_ratio(percent, 100)
}

/// How hard the character would strike with that object against a creature of their level, if it is a weapon.
pub fn force_of(world: &World, id: CharId, proto: &ObjectProto) -> Option<f64> {
    let fighter = armed_with(world, id, Some(WeaponInUse::of(proto)?));
    let foe = Fighter::mobile(world.atlas.balance.mobile(world[id].level));
    Some(melee::mean_damage(&fighter, &foe))
}
