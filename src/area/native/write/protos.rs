use toml_edit::Value;

use super::Keys;
use crate::area::{Exit, Extra, Function, MobileProto, ObjectProto, RoomProto, Trigger, Waivers};
use crate::rules::balance::Tables;
use crate::rules::{Attack, Liquid, Named, Position, Sector, Sex, Vnum};

fn tail(keys: Keys, extras: &[Extra], triggers: &[Vnum], allow: &Waivers) -> Keys {
    keys.list("triggers", triggers.iter().copied())
        .table("allow", allow.iter().fold(Keys::default(), |keys, (rule, reason)| keys.put(rule, reason)))
        .list(
            "extras",
            extras
                .iter()
                .map(|extra| Keys::default().put("keywords", &extra.keywords).put("text", extra.text.source())),
        )
}

fn amounts<T: Named>(pairs: impl IntoIterator<Item = (T, i32)>) -> Keys {
    pairs
        .into_iter()
        .fold(Keys::default(), |keys, (what, amount)| keys.put(&what.name().replace('-', "_"), i64::from(amount)))
}

pub fn room(room: &RoomProto) -> Keys {
    let keys = Keys::default()
        .put("vnum", room.vnum)
        .put("name", room.name.source())
        .put("description", room.description.source())
        .unless("sector", room.sector, Sector::Inside)
        .set("flags", room.flags)
        .number("floor", room.floor)
        .table(
            "exits",
            room.exits.iter().fold(Keys::default(), |keys, (way, written)| keys.put(way.name(), exit(written))),
        );
    tail(keys, &room.extras, &room.triggers, &room.allow)
}

fn exit(exit: &Exit) -> Value {
    let keys = Keys::default().maybe("to", exit.to);
    match (&exit.door, exit.to) {
        (None, Some(to)) if exit.description.is_empty() => return to.into(),
        (None, _) => keys,
        (Some(door), _) => keys
            .put("door", &door.keywords)
            .maybe("state", door.reset_state.map(Named::name))
            .maybe("key", door.key)
            .flag("pickproof", door.pickproof)
            .flag("hidden", door.hidden),
    }
    .markup("description", &exit.description)
    .into()
}

pub fn mobile(mobile: &MobileProto, tables: &Tables) -> Keys {
    let (own, row) = (mobile.stats, tables.mobile(mobile.level));
    let programs = mobile.programs.iter().map(|program| {
        Keys::default()
            .put("dialect", program.dialect.name())
            .put("on", &program.on)
            .text("text", &program.text)
            .put("script", &program.script)
    });
    let keys = Keys::default()
        .put("vnum", mobile.vnum)
        .put("keywords", &mobile.keywords)
        .put("name", &mobile.name)
        .put("look", mobile.look.source())
        .markup("description", &mobile.description)
        .put("level", i64::from(mobile.level))
        .maybe("thac0", (own.thac0 != row.thac0).then_some(i64::from(own.thac0)))
        .maybe("ac", (own.ac != row.ac).then_some(i64::from(own.ac)))
        .maybe("hp", (own.hp != row.hp).then(|| own.hp.to_string()))
        .maybe("damage", (own.damage != row.damage).then(|| own.damage.to_string()))
        .unless("attack", mobile.attack, Attack::Hit)
        .number("gold", mobile.gold.0)
        .maybe("xp", mobile.xp.map(|xp| xp as i64))
        .number("alignment", mobile.alignment.value())
        .unless("sex", mobile.sex, Sex::Neuter)
        .unless("position", mobile.position, Position::Standing)
        .set("flags", mobile.flags)
        .set("affects", mobile.affects)
        .table("resist", amounts(mobile.resist.clone()))
        .list("casts", &mobile.casts)
        .maybe("family", mobile.family.as_ref())
        .markup("lore", &mobile.lore)
        .table(
            "depth",
            Keys::default()
                .number("atk", mobile.depth.atk)
                .number("con", mobile.depth.con)
                .number("int", mobile.depth.int),
        )
        .list("says", &mobile.says)
        .maybe("special", mobile.special.map(Named::name))
        .list("programs", programs);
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
        .set("anti", object.anti)
        .table("applies", amounts(object.applies.clone()))
        .set("affects", object.affects);
    tail(keys.number("timer", object.timer), &object.extras, &object.triggers, &object.allow)
}

fn function(keys: Keys, function: &Function) -> Keys {
    let (inner, whole) = (Keys::default(), |number: u32| i64::from(number));
    match function {
        Function::None => keys,
        Function::Light { hours } => keys.table("light", inner.maybe("hours", hours.map(whole))),
        Function::Money(coins) => keys.put("coins", coins.0 as i64),
        Function::Food { hours, poisoned } => {
            keys.put("food", inner.put("hours", whole(*hours)).flag("poisoned", *poisoned))
        }
        Function::Ammo(ammo) => keys.put(
            "ammo",
            inner.put("kind", &ammo.kind).put("damage", ammo.damage.to_string()).number("count", ammo.count),
        ),
        Function::Magic(magic) => {
            let inner = inner.list("spells", &magic.spells).put("level", i64::from(magic.level));
            keys.put("magic", inner.maybe("charges", (magic.charges != 1).then_some(whole(magic.charges))))
        }
        Function::Weapon(weapon) => {
            let inner = inner
                .put("skill", weapon.skill.name())
                .put("damage", weapon.damage.to_string())
                .put("attack", weapon.attack.name());
            let ranged = |inner: Keys, range: &crate::area::Range| {
                inner.number("min", range.min).number("max", range.max).maybe("ammo", range.ammo.as_ref())
            };
            keys.put("weapon", weapon.range.iter().fold(inner.flag("two_handed", weapon.two_handed), ranged))
        }
        Function::Container(container) => {
            let inner = inner.put("capacity", whole(container.capacity)).maybe("lid", container.lid.map(Named::name));
            keys.put("container", inner.maybe("key", container.key).flag("pickproof", container.pickproof))
        }
        Function::Vessel(vessel) => {
            let inner =
                inner.unless("liquid", vessel.liquid, Liquid::Water).maybe("capacity", vessel.capacity.map(whole));
            keys.table(
                "drink",
                inner
                    .maybe("amount", (vessel.capacity != Some(vessel.amount)).then_some(whole(vessel.amount)))
                    .flag("poisoned", vessel.poisoned),
            )
        }
    }
}

pub fn trigger(trigger: &Trigger) -> Keys {
    let keys = Keys::default().put("vnum", trigger.vnum).text("name", &trigger.name).set("on", trigger.on);
    keys.maybe("number", (trigger.number != 100).then_some(i64::from(trigger.number)))
        .text("text", &trigger.text)
        .put("script", &trigger.script)
}
