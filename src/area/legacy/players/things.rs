//! A saved object: its prototype, with what the file says is different.

use std::sync::Arc;

use super::Context;
use crate::area::legacy::dialect::{Lineage, circle, our_spell, rom};
use crate::area::legacy::protos;
use crate::area::legacy::scan::values::{clamped, nth};
use crate::area::legacy::written::{Code, Flags};
use crate::area::{Extra, Function, MAX_APPLY, ObjectFlag, ObjectProto, ObjectType};
use crate::rules::progress::MAX_LEVEL;
use crate::rules::{Dice, DoorState, Gold, Liquid, Vnum};
use crate::text::Markup;

/// One of a character's things, with its numbers on its own server's scale.
#[derive(Debug)]
pub struct OldItem {
    /// It is `None` for a thing that no builder wrote, such as a letter.
    pub written: Option<Arc<ObjectProto>>,
    pub own: Arc<ObjectProto>,
    pub uses: Option<u32>,
    pub liquid: Option<Liquid>,
    pub is_poisoned: Option<bool>,
    pub lid: Option<DoorState>,
    /// The game hours until it decays.
    pub timer: Option<u32>,
    pub contents: Vec<OldItem>,
}

/// What a file says of one object. Each part that it leaves out is the prototype's.
#[derive(Default)]
pub struct Saved<'a> {
    pub vnum: i64,
    pub keywords: Option<&'a str>,
    pub name: Option<&'a str>,
    pub look: Option<&'a str>,
    pub description: Option<&'a str>,
    pub extras: Vec<(&'a str, &'a str)>,
    pub keeps_own_extras: bool,
    pub flags: Option<u128>,
    pub affects: Option<u128>,
    pub weight: Option<i64>,
    pub cost: Option<i64>,
    pub level: Option<i64>,
    pub timer: Option<i64>,
    pub values: Vec<i64>,
    /// A weapon's values are its least and its most damage, and no dice.
    pub has_mercs_values: bool,
    /// Each is a value's place, from 1, and a spell's name.
    pub spells: Vec<(i64, &'a str)>,
    /// Each is a location and an amount.
    pub applies: Vec<(i64, i64)>,
    pub loses_own_applies: bool,
    /// The bits of the weapon flags that spells have added for good.
    pub weapon_flags: i64,
}

/// The vnum by which tbaMUD marks a thing with no prototype.
const NO_PROTOTYPE: i64 = 65535;

/// Returns `None` if the world has no such object.
pub fn build(saved: &Saved, context: &mut Context) -> Option<OldItem> {
    let vnum = Vnum(u32::try_from(saved.vnum).ok()?);
    let written = context.objects.get(&vnum).cloned();
    let mut own = match (&written, saved.name) {
        (Some(written), _) => ObjectProto::clone(written),
        (None, Some(_)) if saved.vnum == NO_PROTOTYPE => {
            ObjectProto::plain(vnum, String::new(), String::new(), Markup::default())
        }
        (None, _) => return None,
    };
    set_texts(saved, &mut own, context);
    set_numbers(saved, &mut own, context);
    let timer = saved.timer.and_then(|hours| u32::try_from(hours).ok()).filter(|&hours| hours > 0);
    let mut state = State::default();
    if let [v0, v1, v2, v3, ..] = saved.values[..] {
        set_values(saved, [v0, v1, v2, v3], &mut own, &mut state, context);
    }
    set_spells(saved, &mut own);
    // Thousands of characters have the same few things, so an unchanged one is shared.
    let own = written.clone().filter(|written| **written == own).unwrap_or_else(|| Arc::new(own));
    let State { uses, liquid, is_poisoned, lid } = state;
    Some(OldItem { written, own, uses, liquid, is_poisoned, lid, timer, contents: Vec::new() })
}

/// What use has made of a thing.
#[derive(Default)]
struct State {
    uses: Option<u32>,
    liquid: Option<Liquid>,
    is_poisoned: Option<bool>,
    lid: Option<DoorState>,
}

fn set_texts(saved: &Saved, object: &mut ObjectProto, context: &Context) {
    let markup = |text: &str| context.reader.markup(&context.with_usual_colours(text));
    if let Some(keywords) = saved.keywords {
        object.keywords = context.line(keywords);
    }
    if let Some(name) = saved.name {
        object.name = protos::short_description(&context.line(name), &context.reader);
    }
    if let Some(look) = saved.look {
        object.look = markup(look);
    }
    if let Some(description) = saved.description {
        object.description = markup(description);
    }
    let extras =
        saved.extras.iter().map(|(keywords, text)| Extra { keywords: context.line(keywords), text: markup(text) });
    let mut extras: Vec<Extra> = extras.collect();
    if saved.keeps_own_extras || extras.is_empty() {
        extras.append(&mut object.extras);
    }
    object.extras = extras;
}

fn set_numbers(saved: &Saved, object: &mut ObjectProto, context: &mut Context) {
    let reader = &mut context.reader;
    let tables = reader.dialect.tables();
    if let Some(bits) = saved.flags {
        let ours_alone = object.flags & (ObjectFlag::Fixed | ObjectFlag::Bank | ObjectFlag::Pit);
        object.flags = reader.flags(tables.object_flags, Flags::Bits(bits)) | ours_alone;
    }
    if let Some(bits) = saved.affects {
        object.affects = reader.flags(tables.affects, Flags::Bits(bits));
    }
    if let Some(weight) = saved.weight {
        let weight: u32 = clamped(weight, 0, u32::MAX);
        object.weight = if reader.dialect.is_rom() { weight.div_ceil(10) } else { weight };
    }
    if let Some(cost) = saved.cost {
        object.value = Gold(clamped(cost, 0, u32::MAX).into());
    }
    if let Some(level) = saved.level {
        object.level = clamped(level, 0, MAX_LEVEL);
    }
    if saved.loses_own_applies {
        object.applies.clear();
    }
    for &(location, amount) in &saved.applies {
        protos::add_apply(Code::Number(location), amount, object, reader);
    }
    if let Function::Weapon(weapon) = &mut object.function {
        weapon.flags |= protos::weapon_flags(saved.weapon_flags);
    }
}

fn set_values(
    saved: &Saved,
    [v0, v1, v2, v3]: [i64; 4],
    object: &mut ObjectProto,
    state: &mut State,
    context: &Context,
) {
    let dialect = context.reader.dialect;
    let is_roms = dialect.is_rom() && !saved.has_mercs_values;
    let left = |value: i64| Some(clamped(value, 0, u32::MAX));
    match &mut object.function {
        Function::Light { hours: Some(_) } if v2 >= 0 => state.uses = left(v2),
        Function::Magic(magic) => {
            let has_charges = matches!(object.kind, ObjectType::Wand | ObjectType::Staff);
            magic.level = clamped(v0, 0, MAX_LEVEL);
            if has_charges {
                state.uses = left(v2);
            }
            // In Merc's family these numbers are places in a table that only the server has.
            if dialect.lineage() != Lineage::Merc {
                let numbers = if has_charges { &[v3][..] } else { &[v1, v2, v3] };
                magic.spells = numbers.iter().filter_map(|&number| dialect.spell(number)).map(String::from).collect();
            }
        }
        Function::Weapon(weapon) => {
            let dice = if saved.has_mercs_values {
                Dice::checked(1, v2.saturating_sub(v1).saturating_add(1), v1.saturating_sub(1))
            } else {
                Dice::checked(v1, v2, 0)
            };
            weapon.damage = dice.unwrap_or(weapon.damage);
            if is_roms && let Some(&flags) = saved.values.get(4) {
                weapon.flags = protos::weapon_flags(flags | saved.weapon_flags);
            }
        }
        Function::Container(container) if container.lid.is_some() => state.lid = protos::container(v0, v1, v2).lid,
        Function::Vessel(vessel) => {
            if vessel.capacity.is_some() {
                state.uses = left(v1);
            }
            state.liquid = nth(&circle::LIQUIDS, v2).or(nth(rom::LIQUIDS, v2).map(|(_, liquid)| liquid));
            state.is_poisoned = Some(v3 != 0);
        }
        Function::Food { .. } => state.is_poisoned = Some(v3 != 0),
        _ => {}
    }
    if object.kind == ObjectType::Armor {
        let armor = if is_roms { v0.saturating_add(v1).saturating_add(v2) / 3 } else { v0 };
        object.armor = clamped(armor, -MAX_APPLY, MAX_APPLY);
    }
}

/// ROM names each spell, in the order of the values.
fn set_spells(saved: &Saved, object: &mut ObjectProto) {
    let Function::Magic(magic) = &mut object.function else { return };
    let mut named = saved.spells.clone();
    named.retain(|&(_, name)| name != "reserved");
    named.sort_by_key(|&(place, _)| place);
    if !named.is_empty() {
        let mut spells: Vec<String> =
            named.iter().map(|(_, name)| our_spell(&name.to_lowercase()).to_owned()).collect();
        // A fourth spell is never saved by name.
        if named.len() == 3 {
            spells.extend(magic.spells.get(3).cloned());
        }
        magic.spells = spells;
    }
}
