//! An object's values, which mean something else for each type.

use enumset::EnumSet;

use super::dice;
use crate::area::legacy::dialect::{Dialect, Lineage, circle, our_spell, rom};
use crate::area::legacy::reader::Reader;
use crate::area::legacy::scan::values::{clamped, nth, of_bits, optional_vnum, sum};
use crate::area::legacy::written::{Code, Object, Values};
use crate::area::{
    Container, Destination, Function, Furniture, MAX_APPLY, Magic, ObjectProto, ObjectType, Portal, Recovery, Vessel,
    Weapon, WeaponFlag,
};
use crate::rules::progress::MAX_LEVEL;
use crate::rules::{Attack, DoorState, Gold, Liquid, Position, Skill, Vnum};

/// ROM's weapon flag for two hands.
const TWO_HANDED: i64 = 1 << 5;
/// More pounds than anyone can carry.
const BOTTOMLESS: i64 = 100_000;

/// ROM may write any value as the letters of flags.
fn number(value: Code) -> i64 {
    let number = match value {
        Code::Number(number) => number,
        Code::Word(word) => sum(word).unwrap_or(0),
    };
    number.clamp(-1 << 32, 1 << 32)
}

fn amount(value: i64) -> u32 {
    clamped(value, 0, u32::MAX)
}

/// A value that is not used is 0, so that names no key or room.
fn nonzero_vnum(value: i64) -> Option<Vnum> {
    optional_vnum(value).filter(|vnum| vnum.0 != 0)
}

/// Gives the object the function that its values describe. SMAUG's `spells` by name take the place of numbered ones.
pub fn set(object: &Object, spells: Option<Vec<&str>>, proto: &mut ObjectProto, reader: &mut Reader) {
    let [v0, v1, v2, v3, v4, _] = object.values.map(number);
    let is_roms = object.style != Values::Diku;
    let is_mercs = reader.dialect.lineage() == Lineage::Merc;
    let is_smaugs = reader.dialect.is_smaug();
    let mut magic = |slots: &[Code], charges| {
        let named: Option<Vec<Code>> = spells.as_ref().map(|names| names.iter().map(|name| Code::Word(name)).collect());
        let spells = named.as_deref().unwrap_or(slots).iter().filter_map(|&code| spell(code, reader)).collect();
        Function::Magic(Magic { spells, level: clamped(v0, 0, MAX_LEVEL), charges })
    };
    proto.function = match proto.kind {
        ObjectType::Light if is_roms && v2 == 999 => Function::Light { hours: None },
        ObjectType::Light => Function::Light { hours: u32::try_from(v2).ok() },
        ObjectType::Scroll | ObjectType::Potion | ObjectType::Pill => {
            magic(&object.values[1..if is_roms { 5 } else { 4 }], 1)
        }
        // Merc charges them fully, whatever the file says.
        ObjectType::Wand | ObjectType::Staff if is_mercs && !is_roms && !is_smaugs => {
            magic(&object.values[3..4], amount(v1))
        }
        ObjectType::Wand | ObjectType::Staff => magic(&object.values[3..4], amount(v2)),
        ObjectType::Weapon => Function::Weapon(weapon(object, &proto.keywords, reader)),
        // CircleMUD's containers with no capacity hold anything.
        ObjectType::Container if v0 <= 0 && reader.source.plays_like_tbamud() => {
            Function::Container(container(BOTTOMLESS, v1, v2))
        }
        ObjectType::Portal if is_roms => Function::Portal(roms_portal([v0, v1, v2, v3, v4])),
        // Each of the others added portals for itself, nearly always with the room first.
        ObjectType::Portal => {
            let to = destination(if is_smaugs { v3 } else { v0 });
            Function::Portal(Portal { to, takes_cursed: true, ..Portal::default() })
        }
        ObjectType::Furniture if is_roms => furniture(v0, roms_postures(v2), [v3, v4]),
        ObjectType::Furniture if is_smaugs => furniture(v0, roms_postures(v2), [100, 100]),
        ObjectType::Furniture if reader.dialect == Dialect::Tba => furniture(v0, Furniture::USUAL_POSTURES, [100, 100]),
        ObjectType::Container => Function::Container(container(v0, v1, v2)),
        ObjectType::Drink | ObjectType::Fountain => {
            // The fountains of Merc's family never run dry.
            let is_endless = v0 < 0 || v1 < 0 || (is_mercs && proto.kind == ObjectType::Fountain);
            let liquid = match object.values[2] {
                Code::Word(word) if object.style == Values::Rom || sum(word).is_none() => {
                    rom::lookup(rom::LIQUIDS, word)
                }
                _ => nth(&circle::LIQUIDS, v2),
            };
            let capacity = if is_endless { None } else { Some(amount(v0.max(v1))) };
            Function::Vessel(Vessel {
                liquid: liquid.unwrap_or(Liquid::Water),
                capacity,
                amount: amount(v1),
                poisoned: v3 != 0,
            })
        }
        ObjectType::Food => Function::Food { hours: amount(v0), poisoned: v3 != 0 },
        ObjectType::Money if is_smaugs => Function::Money(Gold(amount(object.cost.max(1)).into())),
        ObjectType::Money if object.style == Values::Rom => Function::Money(Gold(amount(v0 + 100 * v1).into())),
        ObjectType::Money => Function::Money(Gold(amount(v0).into())),
        _ => Function::None,
    };
    if proto.kind == ObjectType::Armor {
        // ROM has a value for each kind of blow, and SMAUG a second one for when the armour is whole.
        let armor = match v0 {
            _ if is_roms => (v0 + v1 + v2) / 3,
            0 if is_smaugs => v1,
            _ => v0,
        };
        proto.armor = clamped(armor, -MAX_APPLY, MAX_APPLY);
    }
}

/// Our name for the spell, if there is one in that slot.
fn spell(code: Code, reader: &mut Reader) -> Option<String> {
    let name = match code {
        Code::Number(..=0) => return None,
        Code::Number(number) => match (reader.spells.get(&number), reader.dialect.spell(number)) {
            (Some(own), _) => own.clone(),
            (None, Some(ours)) => return Some(ours.into()),
            (None, None) => {
                reader.warn(format!("there is no spell {number}"));
                return None;
            }
        },
        Code::Word(word) => word.to_lowercase(),
    };
    let is_a_spell = name.contains(char::is_alphabetic) && !["reserved", "none", "(null)"].contains(&name.as_str());
    if is_a_spell { Some(our_spell(&name).into()) } else { None }
}

fn weapon(object: &Object, keywords: &str, reader: &mut Reader) -> Weapon {
    let [class, count, sides, attack, flags, _] = object.values;
    let attacks = if object.style == Values::Diku { reader.dialect.tables().attacks } else { rom::EARLY_ROM.attacks };
    let attack = match attack {
        Code::Word(word) => rom::attack(word),
        Code::Number(number) => nth(attacks, number).map_or(Attack::HIT, Attack::new),
    };
    let class = match (object.style, class) {
        (Values::Diku, _) => "",
        (Values::EarlyRom, Code::Number(number)) => nth(rom::WEAPON_CLASSES, number).unwrap_or(""),
        (_, Code::Word(word)) => word,
        (_, Code::Number(_)) => "",
    };
    let flags = if object.style == Values::Diku { 0 } else { number(flags) };
    if flags >> 8 != 0 {
        reader.no_effect("a weapon flag that ROM does not have");
    }
    Weapon {
        skill: rom::lookup(rom::WEAPON_SKILLS, class).map_or_else(|| weapon_skill(keywords, &attack), Skill::new),
        damage: dice([number(count), number(sides), 0], reader),
        two_handed: flags & TWO_HANDED != 0,
        flags: weapon_flags(flags),
        range: None,
        attack,
    }
}

pub fn weapon_flags(bits: i64) -> EnumSet<WeaponFlag> {
    of_bits(bits as u128, &rom::WEAPON_FLAGS).collect()
}

fn destination(room: i64) -> Destination {
    match room {
        -1 => Destination::Random,
        _ => nonzero_vnum(room).map_or(Destination::Nowhere, Destination::Room),
    }
}

fn roms_portal([uses, door, gate, room, key]: [i64; 5]) -> Portal {
    const ASTRAY_PERCENT: u32 = 4;
    let [is_door, is_closed, is_locked, is_pickproof] = [0, 1, 2, 5].map(|bit| door >> bit & 1 == 1);
    let [takes_cursed, goes_astray, is_random] = [1, 3, 4].map(|bit| gate >> bit & 1 == 1);
    let state = match (is_closed, is_locked) {
        (true, true) => Some(DoorState::Locked),
        (true, false) => Some(DoorState::Closed),
        _ => is_door.then_some(DoorState::Open),
    };
    Portal {
        to: if is_random { Destination::Random } else { destination(room) },
        uses: Some(amount(uses)).filter(|&uses| uses > 0),
        door: state,
        key: nonzero_vnum(key),
        pickproof: is_pickproof,
        takes_cursed,
        astray: if goes_astray { ASTRAY_PERCENT } else { 0 },
    }
}

/// Each posture has three bits, for at, on and in.
fn roms_postures(bits: i64) -> EnumSet<Position> {
    let postures = [(0, Position::Standing), (3, Position::Sitting), (6, Position::Resting), (9, Position::Sleeping)];
    postures.into_iter().filter(|(first, _)| bits >> first & 0b111 != 0).map(|(_, posture)| posture).collect()
}

fn furniture(people: i64, postures: EnumSet<Position>, rates: [i64; 2]) -> Function {
    if postures.is_empty() {
        return Function::None;
    }
    let [hp, mana] = rates.map(|rate| clamped(rate, 0, u16::MAX));
    Function::Furniture(Furniture { people: clamped(people, 1, 1000), postures, recovery: Recovery { hp, mana } })
}

/// Where the files name no skill, it is told from the weapon's name and its kind of blow.
fn weapon_skill(keywords: &str, attack: &Attack) -> Skill {
    let is_axe = |word: &str| ["axe", "hatchet", "halberd", "cleaver"].iter().any(|axe| word.ends_with(axe));
    match attack.as_str() {
        _ if keywords.to_lowercase().split(' ').any(is_axe) => Skill::new("axe"),
        "slash" | "pierce" | "stab" | "sting" | "claw" | "bite" => Skill::new("sword"),
        _ => Skill::new("club"),
    }
}

pub fn container(capacity: i64, flags: i64, key: i64) -> Container {
    const CLOSEABLE: i64 = 1;
    const PICKPROOF: i64 = 2;
    const CLOSED: i64 = 4;
    const LOCKED: i64 = 8;
    let has = |flag: i64| flags & flag != 0;
    let lid = if has(CLOSED) && has(LOCKED) {
        Some(DoorState::Locked)
    } else if has(CLOSED) {
        Some(DoorState::Closed)
    } else if has(CLOSEABLE) {
        Some(DoorState::Open)
    } else {
        None
    };
    Container { capacity: amount(capacity), lid, key: nonzero_vnum(key), pickproof: has(PICKPROOF) }
}
