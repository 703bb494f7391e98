//! The stock worlds against their published counts and spot values. `MUDLARK_WORLDS` names their folder.

use std::path::PathBuf;

use enumset::{EnumSet, EnumSetType};
use serde_json::Value;

use super::tables::{self, Bit};
use crate::area::{self, Anti, Atlas, Function, ObjectFlag, Origin, Severity};
use crate::rules::{Direction, Named, Sector, Vnum, WearSpot};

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

fn matches_its_published_figures(name: &str, affect_shift: i64) {
    let worlds = PathBuf::from(std::env::var("MUDLARK_WORLDS").expect("MUDLARK_WORLDS names the sample worlds"));
    let expected: Value = serde_json::from_slice(&std::fs::read(worlds.join("expected.json")).unwrap()).unwrap();
    let expected = &expected["worlds"][name];
    let loaded = area::load(&[Origin::Path(worlds.join(name))], None);
    assert_eq!(loaded.count(Severity::Error), 0);
    let counts = serde_json::to_value(loaded.atlas.counts()).unwrap();
    for (what, count) in expected["counts"].as_object().unwrap() {
        assert_eq!(&counts[what], count, "{what}");
    }
    list(&expected["spot"]["rooms"]).iter().for_each(|spot| check_room(&loaded.atlas, spot));
    list(&expected["spot"]["mobiles"]).iter().for_each(|spot| check_mobile(&loaded.atlas, spot, affect_shift));
    list(&expected["spot"]["objects"]).iter().for_each(|spot| check_object(&loaded.atlas, spot));
}

fn check_room(atlas: &Atlas, spot: &Value) {
    let room = &atlas.rooms[&vnum(&spot["vnum"]).unwrap()];
    assert_eq!(room.name.plain(), spot["name"]);
    assert_eq!(room.sector, Sector::ALL[int(&spot["sector"]) as usize]);
    assert_eq!(room.flags, flags(&spot["flags"], 0, tables::ROOM_FLAGS));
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

fn check_mobile(atlas: &Atlas, spot: &Value, affect_shift: i64) {
    let mobile = &atlas.mobiles[&vnum(&spot["vnum"]).unwrap()];
    let stats = mobile.stats;
    assert_eq!(mobile.name, spot["short"]);
    assert_eq!(
        [mobile.level, stats.thac0, stats.ac, mobile.alignment.value(), mobile.gold.0 as i32].map(i64::from),
        ["level", "thac0", "ac", "alignment", "gold"].map(|key| int(&spot[key]))
    );
    assert_eq!(
        [stats.hp, stats.damage],
        ["hit_dice", "damage"].map(|key| spot[key].as_str().unwrap().parse().unwrap())
    );
    assert_eq!(mobile.flags, flags(&spot["act"], 0, tables::MOBILE_FLAGS));
    assert_eq!(mobile.affects, flags(&spot["affects"], affect_shift, tables::AFFECTS));
    assert_eq!(mobile.triggers, list(&spot["triggers"]).iter().filter_map(vnum).collect::<Vec<_>>());
}

fn check_object(atlas: &Atlas, spot: &Value) {
    let object = &atlas.objects[&vnum(&spot["vnum"]).unwrap()];
    assert_eq!(object.name, spot["short"]);
    assert_eq!(object.kind, tables::OBJECT_TYPES[int(&spot["type"]) as usize].0);
    assert_eq!((i64::from(object.weight), object.value.0 as i64), (int(&spot["weight"]), int(&spot["cost"])));
    assert_eq!(i64::from(object.level), spot["level"].as_i64().unwrap_or(0));
    assert_eq!(object.flags, flags::<ObjectFlag>(&spot["extra"], 0, tables::OBJECT_FLAGS));
    assert_eq!(object.anti, flags::<Anti>(&spot["extra"], -9, tables::ANTI));
    let worn = list(&spot["wear"])[1..].iter().map(|bit| WearSpot::ALL[int(bit) as usize - 1]);
    assert_eq!(object.wear, worn.collect::<EnumSet<_>>());
    let applies =
        list(&spot["applies"]).iter().map(|pair| (tables::apply(int(&pair[0])).unwrap().0, int(&pair[1]) as i32));
    assert_eq!(object.applies, applies.collect::<Vec<_>>());
    let values: Vec<i64> = list(&spot["values"]).iter().map(int).collect();
    match &object.function {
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
    matches_its_published_figures("circle-3", 1);
}

#[test]
#[ignore = "needs the sample worlds"]
fn tbamud_matches_its_published_figures() {
    matches_its_published_figures("tbamud", 0);
}
