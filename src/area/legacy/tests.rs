//! The stock worlds against their published counts and spot values. `MUDLARK_WORLDS` names their folder.

use std::path::PathBuf;

use enumset::{EnumSet, EnumSetType};
use serde_json::Value;

use super::Dialect;
use super::circle::tables::{self, Bit};
use crate::area::{self, Atlas, Function, ObjectFlag, Origin, Severity};
use crate::rules::{Direction, Named, Sector, Vnum, WearSpot};
use crate::text::words;

fn int(value: &Value) -> i64 {
    value.as_i64().unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn vnum(value: &Value) -> Option<Vnum> {
    u32::try_from(int(value)).ok().map(Vnum)
}

fn flags<T: EnumSetType>(bits: &Value, shift: i64, table: &[Bit<T>]) -> EnumSet<T> {
    let meaning = |bit| match table.get(usize::try_from(int(bit) + shift).ok()?)? {
        Bit::Is(flag) => Some(*flag),
        _ => None,
    };
    list(bits).iter().filter_map(meaning).collect()
}

fn matches_its_published_figures(name: &str, dialect: Dialect) {
    let worlds = PathBuf::from(std::env::var("MUDLARK_WORLDS").expect("MUDLARK_WORLDS names the sample worlds"));
    let expected: Value = serde_json::from_slice(&std::fs::read(worlds.join("expected.json")).unwrap()).unwrap();
    let expected = &expected["worlds"][name];
    let loaded = area::load(&[Origin::Path(worlds.join(name))], None);
    assert_eq!(loaded.count(Severity::Error), 0);
    let counts = serde_json::to_value(loaded.atlas.counts()).unwrap();
    for (what, count) in expected["counts"].as_object().unwrap() {
        // One of Diku's rooms gives a direction twice, and two of Merc's mobiles are given a special twice.
        let repeated = match (dialect, what.as_str()) {
            (Dialect::Diku, "exits") => 1,
            (Dialect::Merc, "specials") => 2,
            _ => 0,
        };
        assert_eq!(int(&counts[what]) + repeated, int(count), "{what}");
    }
    for spot in list(&expected["spot"]["rooms"]) {
        check_room(&loaded.atlas, spot, dialect);
    }
    for spot in list(&expected["spot"]["mobiles"]) {
        check_mobile(&loaded.atlas, spot, dialect);
    }
    for spot in list(&expected["spot"]["objects"]) {
        check_object(&loaded.atlas, spot, dialect);
    }
    converts_to_the_same_world(&loaded.atlas);
}

/// Every part of the world in full, without where it was written.
fn described(atlas: &Atlas) -> Vec<String> {
    let without_places = |text: String| {
        let kept: String = text
            .split("Source(")
            .enumerate()
            .map(|(index, part)| if index == 0 { part } else { part.split_once(')').unwrap().1 })
            .collect();
        kept.split("line: ").map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit())).collect::<String>()
    };
    let mut parts: Vec<String> = atlas.shops.iter().map(|shop| without_places(format!("{shop:?}"))).collect();
    parts.sort();
    let Atlas { zones, rooms, mobiles, objects, triggers, quests, help, socials, .. } = atlas;
    let all = zones
        .iter()
        .map(|zone| zone as &dyn std::fmt::Debug)
        .chain(rooms.values().map(|room| room as _))
        .chain(mobiles.values().map(|mobile| mobile as _))
        .chain(objects.values().map(|object| object as _))
        .chain(triggers.values().map(|trigger| trigger as _))
        .chain(quests.values().map(|quest| quest as _))
        .chain(help.iter().map(|page| page as _))
        .chain(socials.iter().map(|social| social as _));
    parts.extend(all.map(|part| without_places(format!("{part:?}"))));
    parts
}

fn converts_to_the_same_world(atlas: &Atlas) {
    // The files' names matter too: they set the order of the areas, and mark an imported world's help.
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in area::write::files(atlas) {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let again = area::load(&[Origin::Path(folder.path().to_owned())], None);
    assert_eq!(
        again.findings.iter().find(|finding| finding.severity == Severity::Error).map(area::Finding::with_excerpt),
        None
    );
    let before = described(atlas);
    let after = described(&again.atlas);
    assert_eq!(before.len(), after.len());
    for (before, after) in before.iter().zip(&after) {
        assert_eq!(before, after);
    }
}

#[test]
fn our_own_world_converts_to_itself() {
    converts_to_the_same_world(&area::load(&[Origin::BuiltIn], None).atlas);
}

fn check_room(atlas: &Atlas, spot: &Value, dialect: Dialect) {
    let room = &atlas.rooms[&vnum(&spot["vnum"]).unwrap()];
    assert_eq!(room.name.plain(), spot["name"]);
    assert_eq!(room.sector, Sector::ALL[int(&spot["sector"]).max(0) as usize]);
    assert_eq!(room.flags, flags(&spot["flags"], 0, dialect.room_flags()));
    let exits = spot["exits"].as_object().unwrap();
    assert_eq!(room.exits.len(), exits.len());
    for (direction, written) in exits {
        let exit = &room.exits[&Direction::from_name(direction).unwrap()];
        assert_eq!(exit.to, vnum(&written["to"]));
        let code = exit.door.as_ref().map_or(0, |door| 1 + i64::from(door.pickproof) + 2 * i64::from(door.hidden));
        assert_eq!(code, int(&written["door"]));
        assert_eq!(exit.door.as_ref().and_then(|door| door.key), vnum(&written["key"]).filter(|key| key.0 > 0));
    }
}

fn check_mobile(atlas: &Atlas, spot: &Value, dialect: Dialect) {
    let mobile = &atlas.mobiles[&vnum(&spot["vnum"]).unwrap()];
    let stats = mobile.stats;
    assert!(mobile.name.eq_ignore_ascii_case(spot["short"].as_str().unwrap()));
    let gold = if dialect == Dialect::Rom { "wealth" } else { "gold" };
    assert_eq!(
        [mobile.level, mobile.alignment.value(), mobile.gold.0 as i32].map(i64::from),
        ["level", "alignment", gold].map(|key| int(&spot[key]))
    );
    if dialect == Dialect::Merc {
        assert_eq!(stats, atlas.balance.mobile(mobile.level));
    } else {
        assert_eq!(
            [stats.hp, stats.damage],
            ["hit_dice", "damage"].map(|key| spot[key].as_str().unwrap().parse().unwrap())
        );
    }
    let act = flags(&spot["act"], 0, dialect.mobile_flags());
    let affects = flags(&spot["affects"], (dialect == Dialect::Circle).into(), dialect.affects());
    if dialect == Dialect::Rom {
        // Its race and its offence add to them.
        assert!(
            mobile.flags.is_superset(act)
                && mobile.affects.is_superset(affects)
                && i64::from(stats.ac) == int(&spot["ac"][0])
        );
    } else {
        assert_eq!((mobile.flags, mobile.affects), (act, affects));
    }
    if !dialect.is_merc_family() {
        assert_eq!([stats.thac0, stats.ac].map(i64::from), ["thac0", "ac"].map(|key| int(&spot[key])));
    }
    assert_eq!(mobile.triggers, list(&spot["triggers"]).iter().filter_map(vnum).collect::<Vec<_>>());
}

fn check_object(atlas: &Atlas, spot: &Value, dialect: Dialect) {
    let object = &atlas.objects[&vnum(&spot["vnum"]).unwrap()];
    assert_eq!(object.name, spot["short"]);
    assert_eq!(
        object.kind.name(),
        spot["type"].as_str().unwrap_or_else(|| tables::OBJECT_TYPES[int(&spot["type"]) as usize].0.name())
    );
    let tenths = if dialect == Dialect::Rom { 10 } else { 1 };
    assert_eq!((i64::from(object.weight) * tenths, object.value.0 as i64), (int(&spot["weight"]), int(&spot["cost"])));
    assert_eq!(i64::from(object.level), spot["level"].as_i64().unwrap_or(0));
    assert_eq!(object.flags, flags::<ObjectFlag>(&spot["extra"], 0, dialect.object_flags()));
    let barred = flags::<tables::Anti>(&spot["extra"], -9, tables::ANTI);
    assert_eq!(words::list(&object.restriction.anti), words::list(barred));
    let worn = list(&spot["wear"])[1..].iter().map(|bit| WearSpot::ALL[int(bit) as usize - 1]);
    assert_eq!(object.wear, worn.collect::<EnumSet<_>>());
    let applies = list(&spot["applies"]).iter().map(|pair| {
        let (apply, is_reversed) =
            tables::apply(if dialect == Dialect::Rom && pair[0] == 20 { 24 } else { int(&pair[0]) }).unwrap();
        (apply, int(&pair[1]) as i32 * if is_reversed { -1 } else { 1 })
    });
    assert_eq!(object.applies, applies.collect::<std::collections::BTreeSet<_>>().into_iter().collect::<Vec<_>>());
    let values: Vec<i64> = list(&spot["values"]).iter().map(|value| value.as_i64().unwrap_or(0)).collect();
    match &object.function {
        // Merc makes these from the level, and ROM has an armour value for each kind of blow.
        Function::Weapon(_) | Function::None if dialect == Dialect::Merc => {}
        Function::None if dialect == Dialect::Rom => {
            assert_eq!(i64::from(object.armor), values[..3].iter().sum::<i64>() / 3)
        }
        Function::Weapon(weapon) => assert_eq!(weapon.damage.to_string(), format!("{}d{}", values[1], values[2])),
        Function::Magic(magic) => {
            assert_eq!((i64::from(magic.level), &magic.spells[..]), (values[0], &["identify".into()][..]))
        }
        Function::Vessel(vessel) => {
            assert_eq!((vessel.capacity, vessel.liquid.name()), (Some(values[0] as u32), "beer"))
        }
        _ => assert_eq!(i64::from(object.armor), values[0]),
    }
}

#[test]
#[ignore = "needs the sample worlds"]
fn circle_matches_its_published_figures() {
    matches_its_published_figures("circle-3", Dialect::Circle);
}

#[test]
#[ignore = "needs the sample worlds"]
fn tbamud_matches_its_published_figures() {
    matches_its_published_figures("tbamud", Dialect::Tba);
}

#[test]
#[ignore = "needs the sample worlds"]
fn diku_matches_its_published_figures() {
    matches_its_published_figures("diku-alfa", Dialect::Diku);
}

#[test]
#[ignore = "needs the sample worlds"]
fn merc_matches_its_published_figures() {
    matches_its_published_figures("merc-2", Dialect::Merc);
}

#[test]
#[ignore = "needs the sample worlds"]
fn rom_matches_its_published_figures() {
    matches_its_published_figures("rom-2.4", Dialect::Rom);
}

#[test]
fn the_slots_of_mercs_two_missiles_are_spells_that_we_have() {
    for (slots, ours) in [([205, 401, 501], "magic missile"), ([206, 402, 502], "colour spray")] {
        for slot in slots {
            assert_eq!(super::Dialect::Merc.spell(slot), Some(ours), "{slot}");
        }
    }
}
