//! The stock worlds and real games against their published counts and spot values. `MUDLARK_WORLDS` names their folder.

use std::path::{Path, PathBuf};

use enumset::{EnumSet, EnumSetType};
use serde_json::Value;

use crate::area::jobs::Library;
use crate::area::legacy::dialect::{Dialect, Lineage, Meaning, Table, Vocabulary};
use crate::area::{self, Atlas, Function, Loaded, ObjectFlag, Origin, Revision, Scaling, Severity};
use crate::rules::{Apply, Direction, Named, Vnum, WearSpot};
use crate::text::words;

fn worlds() -> PathBuf {
    PathBuf::from(std::env::var("MUDLARK_WORLDS").expect("MUDLARK_WORLDS names the sample worlds"))
}

fn expected_in(folder: &Path) -> Value {
    let all: Value = serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    all["worlds"].clone()
}

fn without_errors(world: PathBuf) -> Loaded {
    let mut library = Library::new(vec![Origin::Path(world)], None);
    library.scaling = Scaling::AsWritten;
    let loaded = library.load(Revision::default());
    let error = loaded.findings.iter().find(|finding| finding.severity == Severity::Error);
    assert_eq!(error.map(area::Finding::with_excerpt), None);
    loaded
}

fn int(value: &Value) -> i64 {
    value.as_i64().unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn vnum(value: &Value) -> Option<Vnum> {
    u32::try_from(int(value)).ok().map(Vnum)
}

fn flags<T: EnumSetType + Vocabulary>(bits: &Value, shift: i64, table: Table<T>) -> EnumSet<T> {
    let meaning = |bit| if let Meaning::Is(flag) = table.of_number(int(bit) + shift) { Some(flag) } else { None };
    list(bits).iter().filter_map(meaning).collect()
}

fn matches_its_published_figures(name: &str, dialect: Dialect) {
    let expected = &expected_in(&worlds())[name];
    let loaded = without_errors(worlds().join(name));
    assert_eq!(loaded.imports[0].format, dialect.tables().title);
    let doubt = loaded.findings.iter().find(|finding| ["misread", "guessed"].contains(&finding.rule));
    assert_eq!(doubt.map(area::Finding::with_excerpt), None);
    let counts = serde_json::to_value(loaded.atlas.counts()).unwrap();
    for (what, count) in expected["counts"].as_object().unwrap() {
        let dropped = match (dialect, what.as_str()) {
            // One room gives a direction twice.
            (Dialect::Diku, "exits") => 1,
            // Two mobiles are given a special twice.
            (Dialect::Merc, "specials") => 2,
            // One sets a trap, and one shuts a passage.
            (Dialect::Smaug, "resets") => 2,
            // Nothing wears out here.
            (Dialect::Smaug, "repairs") => continue,
            _ => 0,
        };
        assert_eq!(int(&counts[what]) + dropped, int(count), "{what}");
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
    let again = without_errors(folder.path().to_owned());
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
    assert!(dialect.tables().sectors.of_number(int(&spot["sector"]).max(0)).is(room.sector));
    assert_eq!(room.flags, flags(&spot["flags"], 0, dialect.tables().room_flags));
    let exits = spot["exits"].as_object().unwrap();
    assert_eq!(room.exits.len() + room.passages.len(), exits.len());
    for (direction, written) in exits {
        let Some(way) = Direction::from_name(direction) else {
            assert_eq!(Some(room.passages[0].to), vnum(&written["to"]));
            continue;
        };
        let exit = &room.exits[&way];
        assert_eq!(exit.to, vnum(&written["to"]));
        if dialect == Dialect::Smaug {
            let door = int(&written["door"]);
            assert_eq!(exit.door.is_some(), door & 1 == 1 || door == 2);
            assert_eq!(exit.door.as_ref().is_some_and(|door| door.reset_state.is_some()), door & 3 == 3);
            continue;
        }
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
        assert_eq!(stats, atlas.balance.unscaled_mobile(mobile.level));
    } else {
        assert_eq!(
            [stats.hp, stats.damage],
            ["hit_dice", "damage"].map(|key| spot[key].as_str().unwrap().parse().unwrap())
        );
    }
    let act = flags(&spot["act"], 0, dialect.tables().mobile_flags);
    let affects = flags(&spot["affects"], (dialect == Dialect::Circle).into(), dialect.tables().affects);
    if dialect == Dialect::Rom {
        // Its race and its offence add to them.
        assert!(
            mobile.flags.is_superset(act)
                && mobile.affects.is_superset(affects)
                && i64::from(stats.ac) == int(&spot["ac"][0])
        );
    } else if dialect == Dialect::Smaug {
        // Its immunities and defences add to them.
        assert!(mobile.flags.is_superset(act) && mobile.affects.is_superset(affects));
        let programs: Vec<String> = mobile.programs.iter().map(|program| format!("{}_prog", program.on)).collect();
        assert_eq!(serde_json::json!(programs), spot["programs"]);
    } else {
        assert_eq!((mobile.flags, mobile.affects), (act, affects));
    }
    if dialect.lineage() != Lineage::Merc {
        assert_eq!([stats.thac0, stats.ac].map(i64::from), ["thac0", "ac"].map(|key| int(&spot[key])));
    }
    assert_eq!(mobile.triggers, list(&spot["triggers"]).iter().filter_map(vnum).collect::<Vec<_>>());
}

fn check_object(atlas: &Atlas, spot: &Value, dialect: Dialect) {
    let object = &atlas.objects[&vnum(&spot["vnum"]).unwrap()];
    assert_eq!(object.name, spot["short"]);
    let types = dialect.tables().item_types;
    let kind = spot["type"].as_str().map_or_else(|| types.of_number(int(&spot["type"])), |word| types.of_word(word));
    assert!(kind.is(object.kind), "{spot}");
    let tenths = if dialect == Dialect::Rom { 10 } else { 1 };
    assert_eq!((i64::from(object.weight) * tenths, object.value.0 as i64), (int(&spot["weight"]), int(&spot["cost"])));
    assert_eq!(i64::from(object.level), spot["level"].as_i64().unwrap_or(0));
    assert_eq!(object.flags, flags::<ObjectFlag>(&spot["extra"], 0, dialect.tables().object_flags));
    let is_set = |bit: u32| list(&spot["extra"]).contains(&bit.into());
    let barred: EnumSet<_> =
        dialect.tables().barred.iter().filter(|(bit, _)| is_set(*bit)).map(|&(_, anti)| anti).collect();
    assert_eq!(words::list(&object.restriction.anti), words::list(barred));
    let worn = list(&spot["wear"])[1..].iter().map(|bit| WearSpot::ALL[int(bit) as usize - 1]);
    assert_eq!(object.wear, worn.collect::<EnumSet<_>>());
    // SMAUG's location 26 gives affects, which are no apply here.
    let applies = list(&spot["applies"]).iter().filter(|pair| pair[0] != 26).map(|pair| {
        let (apply, is_reversed) = match int(&pair[0]) {
            location @ 1..=5 => {
                ([Apply::Str, Apply::Dex, Apply::Int, Apply::Wis, Apply::Con][location as usize - 1], false)
            }
            12 => (Apply::Mana, false),
            13 => (Apply::MaxHit, false),
            14 => (Apply::Move, false),
            17 => (Apply::Armor, true),
            18 => (Apply::Hitroll, false),
            19 => (Apply::Damroll, false),
            20 if dialect != Dialect::Rom => (Apply::SaveParalysis, true),
            23 => (Apply::SaveBreath, true),
            20 | 24 => (Apply::SaveSpell, true),
            other => panic!("no spot value has had the location {other} so far"),
        };
        (apply, int(&pair[1]) as i32 * if is_reversed { -1 } else { 1 })
    });
    assert_eq!(object.applies, applies.collect::<std::collections::BTreeSet<_>>().into_iter().collect::<Vec<_>>());
    let values: Vec<i64> = list(&spot["values"]).iter().map(|value| value.as_i64().unwrap_or(0)).collect();
    match &object.function {
        // Merc makes these from the level, and ROM has an armour value for each kind of blow.
        Function::Weapon(_) | Function::None if dialect == Dialect::Merc => {}
        Function::Weapon(weapon) if values[1] * values[2] == 0 => assert!(weapon.damage.average() > 1.0),
        Function::Magic(magic) if dialect == Dialect::Smaug => {
            let spells = match object.vnum.0 {
                2415 => "poison",
                6110 => "strength, stone skin and armor",
                _ => "heal",
            };
            assert_eq!((i64::from(magic.level), words::list(&magic.spells)), (values[0], spells.into()));
        }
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
#[ignore = "needs the sample worlds"]
fn smaug_matches_its_published_figures_in_both_layouts() {
    matches_its_published_figures("smaug-1", Dialect::Smaug);
    matches_its_published_figures("smaug-fuss", Dialect::Smaug);
}

#[test]
#[ignore = "needs the sample worlds"]
fn every_real_game_is_read_whole_with_its_spot_values_and_converts() {
    let wild = worlds().join("wild");
    let games = expected_in(&wild);
    assert_eq!(games.as_object().unwrap().len(), 20);
    for (name, game) in games.as_object().unwrap() {
        let folder = tempfile::tempdir().unwrap();
        let mut tar = std::process::Command::new("tar");
        assert!(
            tar.arg("-xf").arg(wild.join(format!("{name}.tar.xz"))).current_dir(&folder).status().unwrap().success()
        );
        let atlas = without_errors(folder.path().join(game["path"].as_str().unwrap())).atlas;
        let counts = serde_json::to_value(atlas.counts()).unwrap();
        for (what, count) in game["counts"].as_object().unwrap() {
            // One game has a section whose name is on the line after its `#`, and its count lacks those rooms.
            assert!(
                (int(count)..=int(count) * 101 / 100).contains(&int(&counts[what])),
                "{name}: {} {what}",
                counts[what]
            );
        }
        check_spots_of_a_game(&atlas, game);
        converts_to_the_same_world(&atlas);
    }
}

fn check_spots_of_a_game(atlas: &Atlas, game: &Value) {
    let is_called = |name: &str, spot: &Value| name.eq_ignore_ascii_case(spot["name"].as_str().unwrap());
    for spot in list(&game["mobiles"]) {
        let mobile = &atlas.mobiles[&vnum(&spot["vnum"]).unwrap()];
        assert!(is_called(&mobile.name, spot), "{}: {spot}", mobile.name);
        assert_eq!(
            [mobile.level, mobile.alignment.value()].map(i64::from),
            [int(&spot["level"]), int(&spot["alignment"])]
        );
    }
    for spot in list(&game["objects"]) {
        let object = &atlas.objects[&vnum(&spot["vnum"]).unwrap()];
        let is_worn_there = object.wear.iter().any(|place| place.name() == spot["wear"]);
        assert!(
            is_called(&object.name, spot) && object.kind.name() == spot["type"] && is_worn_there,
            "{object:?}: {spot}"
        );
    }
    for spot in list(&game["rooms"]) {
        let exits = atlas.rooms[&vnum(&spot["vnum"]).unwrap()].exits.iter();
        let exits: serde_json::Map<_, _> =
            exits.filter_map(|(way, exit)| Some((way.name().into(), exit.to?.0.into()))).collect();
        assert_eq!(Value::from(exits), spot["exits"]);
    }
}
