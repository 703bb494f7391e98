//! Reads an `[[object]]`, and the key that says what its type does.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::document::Fields;
use super::{Entry, ExtraSpec, extras};
use crate::area::{
    Ammo, Container, Destination, Findings, Function, Furniture, MAX_APPLY, Magic, ObjectFlag, ObjectProto, ObjectType,
    Portal, Range, Recovery, Restriction, Ruleset, Vessel, Weapon, WeaponFlag,
};
use crate::rules::progress::MAX_LEVEL;
use crate::rules::{
    Affect, Apply, Attack, Dice, DoorState, Gold, Group, Liquid, Position, Skill, Vnum, WearSpot, range,
};
use crate::text::{Markup, words};

// An `[[object]]` table. Each spec below it is the value of the key that it is named for.
#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ObjectSpec {
    /// Required. Its number.
    vnum: Option<Vnum>,
    /// Required. The words that players call it by.
    keywords: Option<String>,
    /// Required. Its name in a sentence.
    name: Option<String>,
    /// Required. Its line in the room.
    look: Option<String>,
    /// Shown by `look` and `examine`.
    description: String,
    /// Details to look at.
    extras: Vec<ExtraSpec>,
    /// Required. What kind of thing it is.
    #[serde(rename = "type")]
    kind: Option<ObjectType>,
    /// Where it can be worn.
    wear: Vec<WearSpot>,
    /// In pounds.
    weight: u32,
    /// In coins.
    value: u32,
    /// The lowest level that can use it.
    level: i32,
    /// Its AC apply; higher is better.
    armor: i32,
    /// Its properties.
    flags: Vec<ObjectFlag>,
    /// The classes, races and alignments that can use it.
    only: Vec<Group>,
    /// The classes, races and alignments that cannot use it.
    anti: Vec<Group>,
    /// What it adds to its wearer; positive is always a benefit.
    applies: BTreeMap<Apply, i32>,
    /// The affects that its wearer has.
    affects: Vec<Affect>,
    /// Required for a weapon.
    weapon: Option<WeaponSpec>,
    /// How long a light burns; for ever by default.
    light: Option<LightSpec>,
    /// Required for a container.
    container: Option<ContainerSpec>,
    /// What a drink or fountain holds; endless water by default.
    drink: Option<DrinkSpec>,
    /// Required for food.
    food: Option<FoodSpec>,
    /// What money is worth; `value` by default.
    coins: Option<u32>,
    /// Required for a potion, pill, scroll, wand or staff.
    magic: Option<MagicSpec>,
    /// Required for ammunition.
    ammo: Option<AmmoSpec>,
    /// Required for a portal.
    portal: Option<PortalSpec>,
    /// Lets furniture be used; without it, it is scenery.
    furniture: Option<FurnitureSpec>,
    /// Which of the game's boards it shows; `general` by default.
    board: Option<String>,
    /// Its triggers' vnums.
    triggers: Vec<Vnum>,
    /// Its MOBprogs.
    programs: Vec<crate::area::Program>,
    /// The game hours until its `timer` triggers fire.
    timer: u32,
    /// The rules of `check` that it waives.
    allow: crate::area::Waivers,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct WeaponSpec {
    /// Required. One of the game's weapon skills.
    skill: Skill,
    /// Required. Dice for its blows.
    damage: Dice,
    /// Whether it takes both hands.
    #[serde(default)]
    two_handed: bool,
    /// What it adds to a wound.
    #[serde(default)]
    flags: Vec<WeaponFlag>,
    /// The verb of its blows; by default its skill's.
    attack: Option<Attack>,
    /// The range, in rooms, at which it does most; 1 by default.
    min: Option<u32>,
    /// The range at which a shot is spent, up to 10. A ranged weapon needs it.
    max: Option<u32>,
    /// The `kind` of ammunition that it shoots. Without it, the weapon is thrown.
    ammo: Option<String>,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct AmmoSpec {
    /// Required. The word that a weapon's `ammo` names, such as `arrow`.
    kind: String,
    /// Required. Dice that add to the weapon's.
    damage: Dice,
    /// Required. The pieces in a bundle, from 1 to 1000.
    count: u32,
    /// The percentage that can be picked up after their shot; 50 by default.
    recovered: Option<u32>,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct LightSpec {
    /// Required. The game hours for which it burns.
    hours: u32,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct ContainerSpec {
    /// Required. The pounds that it holds.
    capacity: u32,
    /// Its lid's state after each reset. Without it, the container cannot be shut.
    lid: Option<DoorState>,
    /// The key's vnum.
    key: Option<Vnum>,
    /// Whether the lock resists picking.
    #[serde(default)]
    pickproof: bool,
}

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct DrinkSpec {
    /// What it holds; `water` by default.
    liquid: Option<Liquid>,
    /// How much it can hold. Without it, it never runs dry.
    capacity: Option<u32>,
    /// How much it holds at first; `capacity` by default.
    amount: Option<u32>,
    /// Whether it poisons the drinker.
    poisoned: bool,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct FoodSpec {
    /// Required. The game hours for which it keeps hunger off.
    hours: u32,
    /// Whether it poisons the eater.
    #[serde(default)]
    poisoned: bool,
}

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct MagicSpec {
    /// The spell that it casts.
    spell: Option<String>,
    /// Several spells, which it casts together.
    spells: Vec<String>,
    /// The level of its spells; 1 by default.
    level: Option<i32>,
    /// The uses of a wand or staff; 1 by default.
    charges: Option<u32>,
}

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct PortalSpec {
    /// The room that it leads to. It needs this or `random`.
    to: Option<Vnum>,
    /// Whether it leads to any room.
    random: bool,
    /// The uses after which it fades; endless by default.
    uses: Option<u32>,
    /// Lets it be shut like a door, and says how it starts.
    state: Option<DoorState>,
    /// The key's vnum.
    key: Option<Vnum>,
    /// Whether the lock resists picking.
    pickproof: bool,
    /// Whether it takes those who could not `recall`.
    takes_cursed: bool,
    /// The percent chance that it leads to a random room.
    astray: u32,
}

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct FurnitureSpec {
    /// How many it takes; 1 by default.
    people: Option<u32>,
    /// How it can be used; sitting, resting and sleeping by default.
    postures: Option<Vec<Position>>,
    /// Percentages of the usual recovery, for `hp` (and moves) and `mana`.
    recovery: Recovery,
}

pub fn build(entry: Entry<ObjectSpec>, rules: &Ruleset, findings: &mut Findings) -> Option<ObjectProto> {
    let (mut spec, mut fields) = entry.open("the object", findings);
    fields.numbered(spec.vnum);
    let kind = fields.required("type", spec.kind);
    let function = kind.and_then(|kind| function(kind, &mut spec, rules, &mut fields));
    let strays = [
        ("weapon", spec.weapon.is_some()),
        ("light", spec.light.is_some()),
        ("container", spec.container.is_some()),
        ("drink", spec.drink.is_some()),
        ("food", spec.food.is_some()),
        ("coins", spec.coins.is_some()),
        ("magic", spec.magic.is_some()),
        ("ammo", spec.ammo.is_some()),
        ("portal", spec.portal.is_some()),
        ("furniture", spec.furniture.is_some()),
        ("board", spec.board.is_some()),
    ];
    for (key, is_present) in strays {
        if is_present && let Some(kind) = kind {
            fields.invalid(
                key,
                format_args!("an object of type '{kind}' has no use for it; remove it or change the type"),
            );
        }
    }
    let apply_range = -MAX_APPLY..=MAX_APPLY;
    Some(ObjectProto {
        keywords: fields.text("keywords", spec.keywords),
        name: fields.text("name", spec.name),
        look: Markup::new(&fields.required("look", spec.look).unwrap_or_default()),
        description: Markup::new(&spec.description),
        extras: extras(spec.extras),
        kind: kind.unwrap_or(ObjectType::Other),
        function: function.unwrap_or(Function::None),
        wear: spec.wear.into_iter().collect(),
        weight: spec.weight,
        value: Gold(spec.value.into()),
        level: fields.within("level", spec.level, 0..=MAX_LEVEL),
        armor: fields.within("armor", spec.armor, apply_range.clone()),
        flags: spec.flags.into_iter().collect(),
        restriction: Restriction { only: spec.only, anti: spec.anti },
        applies: spec
            .applies
            .into_iter()
            .map(|(apply, n)| (apply, fields.within("applies", n, apply_range.clone())))
            .collect(),
        affects: spec.affects.into_iter().collect(),
        triggers: spec.triggers,
        programs: spec.programs,
        timer: spec.timer,
        rolled: None,
        allow: fields.waivers(spec.allow),
        vnum: fields.vnum?,
        source: fields.source,
    })
}

/// Takes the type's own key out of `spec`, so that any left there are strays.
fn function(kind: ObjectType, spec: &mut ObjectSpec, rules: &Ruleset, fields: &mut Fields) -> Option<Function> {
    Some(match kind {
        ObjectType::Weapon => {
            let written = fields.required("weapon", spec.weapon.take())?;
            Function::Weapon(weapon(written, rules, fields))
        }
        ObjectType::Light => Function::Light { hours: spec.light.take().map(|light| light.hours) },
        ObjectType::Money => Function::Money(Gold(spec.coins.take().unwrap_or(spec.value).into())),
        ObjectType::Container => {
            let ContainerSpec { capacity, lid, key, pickproof } =
                fields.required("container", spec.container.take())?;
            Function::Container(Container { capacity, lid, key, pickproof })
        }
        ObjectType::Drink | ObjectType::Fountain => {
            let DrinkSpec { liquid, capacity, amount, poisoned } = spec.drink.take().unwrap_or_default();
            let most = capacity.unwrap_or(u32::MAX);
            let amount = fields.within("drink", amount.or(capacity).unwrap_or(0), 0..=most);
            Function::Vessel(Vessel { liquid: liquid.unwrap_or(Liquid::Water), capacity, amount, poisoned })
        }
        ObjectType::Ammo => {
            let AmmoSpec { kind, damage, count, recovered } = fields.required("ammo", spec.ammo.take())?;
            let count = fields.within("ammo", count, 1..=1000);
            let recovered = fields.within("ammo", recovered.unwrap_or(Ammo::USUALLY_RECOVERED), 0..=100);
            Function::Ammo(Ammo { kind: kind.to_lowercase(), damage, count, recovered })
        }
        ObjectType::Food => {
            let FoodSpec { hours, poisoned } = fields.required("food", spec.food.take())?;
            Function::Food { hours, poisoned }
        }
        ObjectType::Portal => {
            let written = fields.required("portal", spec.portal.take())?;
            Function::Portal(portal(written, fields))
        }
        ObjectType::Furniture => Function::Furniture(furniture(spec.furniture.take()?, fields)),
        ObjectType::Board => Function::Board(spec.board.take().map_or("general".into(), |name| name.to_lowercase())),
        ObjectType::Potion | ObjectType::Pill | ObjectType::Scroll | ObjectType::Wand | ObjectType::Staff => {
            let magic = fields.required("magic", spec.magic.take())?;
            let spells = magic.spell.iter().chain(&magic.spells);
            Function::Magic(Magic {
                spells: spells.map(|spell| spell.to_lowercase()).collect(),
                level: fields.within("magic", magic.level.unwrap_or(1), 0..=MAX_LEVEL),
                charges: magic.charges.unwrap_or(1),
            })
        }
        _ => Function::None,
    })
}

fn portal(spec: PortalSpec, fields: &mut Fields) -> Portal {
    let to = match (spec.to, spec.random) {
        (Some(room), false) => Destination::Room(room),
        (None, true) => Destination::Random,
        (None, false) if fields.source.imported => Destination::Nowhere,
        _ => {
            fields.invalid("portal", "it needs either a room in 'to', or random = true");
            Destination::Nowhere
        }
    };
    if spec.state.is_none() && (spec.key.is_some() || spec.pickproof) && !fields.source.imported {
        fields.invalid("portal", "only one that shuts has a key or is pickproof; add state = \"locked\"");
    }
    Portal {
        to,
        uses: spec.uses.map(|uses| fields.within("portal", uses, 1..=u32::MAX)),
        door: spec.state,
        key: spec.key,
        pickproof: spec.pickproof,
        takes_cursed: spec.takes_cursed,
        astray: fields.within("portal", spec.astray, 0..=100),
    }
}

fn furniture(spec: FurnitureSpec, fields: &mut Fields) -> Furniture {
    let postures = spec.postures.map_or(Furniture::USUAL_POSTURES, |postures| postures.into_iter().collect());
    if postures.is_empty() || postures.contains(Position::Fighting) {
        fields.invalid("furniture", "its postures are one or more of standing, sitting, resting and sleeping");
    }
    Furniture {
        people: fields.within("furniture", spec.people.unwrap_or(1), 1..=1000),
        postures,
        recovery: spec.recovery,
    }
}

fn weapon(spec: WeaponSpec, rules: &Ruleset, fields: &mut Fields) -> Weapon {
    let skill = rules.skill(&spec.skill).or_else(|| Ruleset::stock().skill(&spec.skill));
    let has_range_keys = spec.min.is_some() || spec.max.is_some() || spec.ammo.is_some();
    let is_ranged = skill.and_then(|skill| skill.is_ranged).unwrap_or(has_range_keys);
    if has_range_keys && !is_ranged {
        let ranged = rules.weapon_skills().filter(|skill| skill.is_ranged != Some(false));
        let choices = words::alternatives(ranged.map(|skill| format!("skill = \"{}\"", skill.name)));
        let needed = if choices.is_empty() { "a skill with ranged = true" } else { &choices };
        fields.invalid("weapon", format_args!("'min', 'max' and 'ammo' need {needed}"));
    }
    let usual_attack = skill.map_or(Attack::HIT, |skill| skill.attack.clone());
    Weapon {
        range: if is_ranged { reach(&spec, fields) } else { None },
        skill: spec.skill,
        damage: spec.damage,
        two_handed: spec.two_handed,
        flags: spec.flags.iter().collect(),
        attack: spec.attack.unwrap_or(usual_attack),
    }
}

fn reach(spec: &WeaponSpec, fields: &mut Fields) -> Option<Range> {
    let min = spec.min.unwrap_or(1);
    let max = spec.max.unwrap_or(0);
    if min == 0 || max <= min || max > range::LONGEST {
        let needs = format!("it needs a 'min' of at least 1, and a 'max' above that, up to {}", range::LONGEST);
        fields.invalid("weapon", needs);
        return None;
    }
    Some(Range { min, max, ammo: spec.ammo.as_ref().map(|kind| kind.to_lowercase()) })
}
