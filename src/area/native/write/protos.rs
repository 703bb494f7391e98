//! Writes rooms, mobiles, objects and triggers.

use toml_edit::Value;

use super::{Keys, serialized};
use crate::area::{
    Ammo, Destination, Exit, Extra, Function, MobileProto, ObjectProto, Program, RoomProto, Trigger, Waivers,
};
use crate::rules::balance::Tables;
use crate::rules::{Attack, Liquid, Named, Position, Sector, Sex, Vnum};

/// Adds the keys that end a room, a mobile and an object alike.
fn tail(keys: Keys, extras: &[Extra], triggers: &[Vnum], allow: &Waivers) -> Keys {
    let extras =
        extras.iter().map(|extra| Keys::default().put("keywords", &extra.keywords).put("text", extra.text.source()));
    keys.list("triggers", triggers.iter().copied()).waivers(allow).list("extras", extras)
}

fn program(program: &Program) -> Keys {
    Keys::default()
        .put("dialect", program.dialect.name())
        .put("on", &program.on)
        .text("text", &program.text)
        .put("script", &program.script)
}

fn amounts<T: Named>(pairs: impl IntoIterator<Item = (T, i32)>) -> Keys {
    let mut keys = Keys::default();
    for (what, amount) in pairs {
        keys = keys.put(&what.name().replace('-', "_"), i64::from(amount));
    }
    keys
}

fn resistances(mobile: &MobileProto) -> Keys {
    let mut keys = Keys::default();
    for (element, &amount) in &mobile.resist {
        keys = keys.put(element.as_str(), i64::from(amount));
    }
    keys
}

pub fn room(room: &RoomProto) -> Keys {
    let mut exits = Keys::default();
    for (way, written) in &room.exits {
        exits = exits.put(way.name(), exit(written));
    }
    let passages = room.passages.iter().map(|way| Keys::default().put("keywords", &way.keywords).put("to", way.to));
    let keys = Keys::default()
        .put("vnum", room.vnum)
        .put("name", room.name.source())
        .put("description", room.description.source())
        .markup("browser_description", &room.browser_description)
        .unless("sector", room.sector, Sector::Inside)
        .set("flags", room.flags)
        .restriction(&room.restriction)
        .levels(&room.levels)
        .maybe("clan", room.clan.as_deref())
        .recovery(room.recovery)
        .maybe("pets_from", room.pets_from)
        .number("floor", room.floor)
        .table("exits", exits)
        .list("passages", passages)
        .list("ambient", &room.ambient)
        .list("changes", room.changes.iter().map(serialized))
        .list("programs", room.programs.iter().map(program));
    tail(keys, &room.extras, &room.triggers, &room.allow)
}

/// An exit is written as a bare vnum unless it has more to say.
fn exit(exit: &Exit) -> Value {
    if exit.door.is_none()
        && exit.description.is_empty()
        && let Some(to) = exit.to
    {
        return to.into();
    }
    let mut keys = Keys::default().maybe("to", exit.to);
    if let Some(door) = &exit.door {
        keys = keys
            .put("door", &door.keywords)
            .maybe("state", door.reset_state.map(Named::name))
            .maybe("key", door.key)
            .flag("pickproof", door.pickproof)
            .flag("hidden", door.hidden);
    }
    keys.markup("description", &exit.description).into()
}

pub fn mobile(mobile: &MobileProto, tables: &Tables) -> Keys {
    let own = mobile.stats;
    let row = if mobile.source.imported { tables.unscaled_mobile(mobile.level) } else { tables.mobile(mobile.level) };
    let depth =
        Keys::default().number("atk", mobile.depth.atk).number("con", mobile.depth.con).number("int", mobile.depth.int);
    let keys = Keys::default()
        .put("vnum", mobile.vnum)
        .put("keywords", &mobile.keywords)
        .put("name", &mobile.name)
        .put("look", mobile.look.source())
        .markup("description", &mobile.description)
        .put("level", i64::from(mobile.level))
        .put_if(own.thac0 != row.thac0, "thac0", i64::from(own.thac0))
        .put_if(own.ac != row.ac, "ac", i64::from(own.ac))
        .put_if(own.hp != row.hp, "hp", own.hp.to_string())
        .put_if(own.damage != row.damage, "damage", own.damage.to_string())
        .put_if(mobile.attack != Attack::HIT || mobile.race.is_some(), "attack", mobile.attack.as_str())
        .number("gold", mobile.gold.0)
        .maybe("xp", mobile.xp.map(|xp| xp as i64))
        .number("alignment", mobile.alignment.value())
        .maybe("race", mobile.race.as_ref().map(|race| race.as_str()))
        .unless("sex", mobile.sex, Sex::Neuter)
        .unless("position", mobile.position, Position::Standing)
        .set("flags", mobile.flags)
        .set("affects", mobile.affects)
        .table("resist", resistances(mobile))
        .list("casts", &mobile.casts)
        .list("phases", mobile.phases.iter().map(serialized))
        .maybe("family", mobile.family.as_ref())
        .markup("lore", &mobile.lore)
        .table("depth", depth)
        .list("says", &mobile.says)
        .list("ambient", &mobile.ambient)
        .list("topics", mobile.topics.iter().map(serialized))
        .list("routine", mobile.routine.iter().map(serialized))
        .list("drops", mobile.drops.iter().map(serialized))
        .maybe("special", mobile.special.map(Named::name))
        .list("programs", mobile.programs.iter().map(program));
    tail(keys, &mobile.extras, &mobile.triggers, &mobile.allow)
}

pub fn object(object: &ObjectProto) -> Keys {
    let keys = Keys::default()
        .put("vnum", object.vnum)
        .put("keywords", &object.keywords)
        .put("name", &object.name)
        .put("look", object.look.source())
        .markup("description", &object.description)
        .put("type", object.kind.name())
        .set("wear", object.wear)
        .number("weight", object.weight)
        .number("value", object.value.0)
        .number("level", object.level)
        .number("armor", object.armor);
    let keys = function(keys, &object.function)
        .set("flags", object.flags)
        .restriction(&object.restriction)
        .table("applies", amounts(object.applies.clone()))
        .set("affects", object.affects)
        .list("programs", object.programs.iter().map(program));
    tail(keys.number("timer", object.timer), &object.extras, &object.triggers, &object.allow)
}

fn function(keys: Keys, function: &Function) -> Keys {
    let inner = Keys::default();
    let whole = |number: u32| i64::from(number);
    match function {
        Function::None | Function::Pile { .. } => keys,
        Function::Light { hours } => keys.table("light", inner.maybe("hours", hours.map(whole))),
        Function::Money(coins) => keys.put("coins", coins.0 as i64),
        Function::Food { hours, poisoned } => {
            keys.put("food", inner.put("hours", whole(*hours)).flag("poisoned", *poisoned))
        }
        Function::Ammo(ammo) => {
            let recovered = (ammo.recovered != Ammo::USUALLY_RECOVERED).then_some(whole(ammo.recovered));
            let inner = inner.put("kind", &ammo.kind).put("damage", ammo.damage.to_string());
            keys.put("ammo", inner.number("count", ammo.count).maybe("recovered", recovered))
        }
        Function::Magic(magic) => {
            let inner = inner.list("spells", &magic.spells).put("level", i64::from(magic.level));
            keys.put("magic", inner.put_if(magic.charges != 1, "charges", whole(magic.charges)))
        }
        Function::Weapon(weapon) => {
            let mut inner = inner
                .put("skill", weapon.skill.as_str())
                .put("damage", weapon.damage.to_string())
                .put("attack", weapon.attack.as_str())
                .flag("two_handed", weapon.two_handed)
                .set("flags", weapon.flags);
            if let Some(range) = &weapon.range {
                inner = inner.number("min", range.min).number("max", range.max).maybe("ammo", range.ammo.as_ref());
            }
            keys.put("weapon", inner)
        }
        Function::Portal(portal) => {
            let inner = inner
                .maybe("to", portal.room())
                .flag("random", portal.to == Destination::Random)
                .maybe("uses", portal.uses.map(whole))
                .maybe("state", portal.door.map(Named::name))
                .maybe("key", portal.key)
                .flag("pickproof", portal.pickproof)
                .flag("takes_cursed", portal.takes_cursed)
                .number("astray", portal.astray);
            keys.put("portal", inner)
        }
        Function::Furniture(furniture) => {
            let inner = inner.put("people", whole(furniture.people)).set("postures", furniture.postures);
            keys.put("furniture", inner.recovery(furniture.recovery))
        }
        Function::Board(name) => keys.put("board", name),
        Function::Container(container) => {
            let inner = inner.put("capacity", whole(container.capacity)).maybe("lid", container.lid.map(Named::name));
            keys.put("container", inner.maybe("key", container.key).flag("pickproof", container.pickproof))
        }
        Function::Vessel(vessel) => {
            let inner = inner
                .unless("liquid", vessel.liquid, Liquid::Water)
                .maybe("capacity", vessel.capacity.map(whole))
                .put_if(vessel.capacity != Some(vessel.amount), "amount", whole(vessel.amount))
                .flag("poisoned", vessel.poisoned);
            keys.table("drink", inner)
        }
    }
}

pub fn trigger(trigger: &Trigger) -> Keys {
    let keys = Keys::default().put("vnum", trigger.vnum).text("name", &trigger.name).set("on", trigger.on);
    keys.put_if(trigger.number != 100, "number", i64::from(trigger.number))
        .text("text", &trigger.text)
        .put("script", &trigger.script)
}
