//! `check --fix` and `--diff`.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::Value;

use crate::old_worlds::stock_world;
use crate::running::{YARD, checked, run, tinkers};

fn mended_yard() -> String {
    YARD.replace("exits.south = 100 ", r#"exits.south = { to = 100, door = "gate", state = "locked", key = 103 } "#)
        .replace("'4d20+120'", "'4d10+61'")
        .replace("thac0 = 5", "thac0 = 14")
        .replace(r#""3d6""#, r#""3d2""#)
        .replace("str = 6, wis = 3", "str = 3, wis = 1")
}

fn yard_in(folder: impl AsRef<Path>) -> String {
    fs::read_to_string(folder.as_ref().join("areas/yard.toml")).unwrap()
}

/// What the yard becomes once some of its text has been replaced, and what `--fix` says.
fn fixed(replacements: &[(&str, &str)], flags: &str, code: i32) -> (String, String) {
    let folder = tinkers();
    let mut text = mended_yard();
    for (old, new) in replacements {
        assert!(text.contains(old), "{old}");
        text = text.replacen(old, new, 1);
    }
    fs::write(folder.path().join("areas/yard.toml"), text).unwrap();
    let said = run(&folder, format!("check areas --fix {flags}").trim_end(), code, "");
    let text = yard_in(&folder);
    run(&folder, format!("check areas --fix {flags}").trim_end(), code, "There is nothing that --fix can mend.");
    (text, said)
}

#[test]
fn it_changes_only_the_values_that_are_wrong_and_a_second_run_changes_nothing() {
    let folder = tinkers();
    run(&folder, "check areas --strict", 1, "--fix would mend 5 findings");
    let said = run(&folder, "check areas --fix --strict", 0, "Made 5 changes in 1 file.");
    assert!(said.contains("areas/yard.toml:62: fix[apply-budget]: a tin ring: str 6 to 3, wis 3 to 1"), "{said}");
    assert_eq!(yard_in(&folder), mended_yard());
    run(&folder, "check areas --fix --strict", 0, "There is nothing that --fix can mend.");
    assert_eq!(yard_in(&folder), mended_yard());
    assert_eq!(fs::read_dir(folder.path().join("areas")).unwrap().count(), 2);
}

#[test]
fn the_diff_and_the_json_show_the_same_edits_and_write_nothing() {
    let folder = tinkers();
    let diff = run(&folder, "check areas --diff", 0, "--- areas/yard.toml\n+++ areas/yard.toml\n");
    let (patch, _) = diff.split_once("mudlark: --fix would make 5 changes").unwrap();
    assert_eq!(diffy::apply(YARD, &diffy::Patch::from_str(patch).unwrap()).unwrap(), mended_yard());

    let report = checked(&folder, &["areas"]);
    let edits = report["fixes"].as_array().unwrap().iter().flat_map(|fix| fix["edits"].as_array().unwrap());
    let mut lines: Vec<String> = YARD.split('\n').map(String::from).collect();
    for edit in edits.rev() {
        let [line, column, end] = ["line", "column", "end_column"].map(|key| edit[key].as_u64().unwrap() as usize - 1);
        assert_eq!(lines[line][column..end], edit["old"]);
        lines[line].replace_range(column..end, edit["new"].as_str().unwrap());
    }
    assert_eq!(lines.join("\n"), mended_yard());
    assert_eq!(yard_in(&folder), YARD);

    fs::write(folder.path().join("areas/yard.toml"), YARD.replace('\n', "\r\n")).unwrap();
    run(&folder, "check areas --diff", 0, "-thac0 = 5\r\n+hp ");
}

#[test]
fn a_file_keeps_its_encoding_and_its_line_ends() {
    let windows = |text: &str| {
        let text = text.replace(" \u{1f375}", "").replace('\n', "\r\n");
        encoding_rs::WINDOWS_1252.encode(&text).0.into_owned()
    };
    let marked = |text: &str| format!("\u{feff}{text}").into_bytes();
    let wide = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mixed = |text: &str| text.replacen('\n', "\r\n", 3).replace("Kettles", "\x1b[1mKettles").into_bytes();
    let forms: [fn(&str) -> Vec<u8>; 4] = [windows, marked, wide, mixed];
    for form in forms {
        let folder = tinkers();
        let file = folder.path().join("areas/yard.toml");
        fs::write(&file, form(YARD)).unwrap();
        run(&folder, "check areas --fix --strict", 0, "Made 5 changes");
        assert_eq!(fs::read(file).unwrap(), form(&mended_yard()));
    }
}

#[test]
fn a_link_stays_a_link_and_a_read_only_file_is_refused() {
    let folder = tinkers();
    let [link, real] = ["areas/yard.toml", "kept"].map(|name| folder.path().join(name));
    fs::rename(&link, &real).unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    fs::set_permissions(&real, Permissions::from_mode(0o440)).unwrap();
    run(&folder, "check areas --fix", 1, "areas/yard.toml is read-only, so nothing was changed");
    assert_eq!(yard_in(&folder), YARD);

    fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
    run(&folder, "check areas --fix", 0, "Made 5 changes");
    assert!(link.is_symlink());
    assert_eq!((yard_in(&folder), real.metadata().unwrap().permissions().mode() & 0o777), (mended_yard(), 0o640));
}

#[test]
fn a_misspelt_key_is_mended_before_any_number_is_judged_by_it() {
    let slips = [
        ("level = 5\nhp", "levle = 5\nhp"),
        ("[[quest]]", "[[qest]]"),
        ("exits.east", "exit.east"),
        ("wis = 1", "wiss = 1"),
        ("door = ", "Door = "),
        ("\"peaceful\"", "\"peacefull\""),
    ];
    let (text, said) = fixed(&slips, "--strict", 0);
    assert_eq!(text, mended_yard(), "{said}");
}

#[test]
fn a_slip_with_no_plain_meaning_is_left_with_all_that_it_leaves_in_doubt() {
    let slips = [
        ("level = 5\nhp", "rank = 5\nhp"),
        ("exits.east", "exits.est"),
        ("state = \"locked\"", "state = \"unlocked\""),
        ("value = 40", "height = 40"),
        ("type = \"key\"", "type = \"key\"\nnme = \"a key\"\nwieght = \"heavy\"\nalow.never-loads = \"no\""),
    ];
    let (text, said) = fixed(&slips, "", 1);
    let unchanged = slips.iter().fold(mended_yard(), |text, (old, new)| text.replacen(old, new, 1));
    assert_eq!(text, unchanged);
    assert!(said.contains("Left for a person:") && said.contains("unknown key 'rank'"), "{said}");
}

#[test]
fn an_object_is_not_judged_by_the_misspelt_levels_of_another_area_that_loads_it() {
    let folder = tinkers();
    let yard = mended_yard().replace("level = 20\n", "").replace("levels = [5, 9]", "levels = [20, 24]");
    fs::write(folder.path().join("areas/yard.toml"), &yard).unwrap();
    let lane = folder.path().join("areas/lane.toml");
    fs::write(&lane, fs::read_to_string(&lane).unwrap().replace("vnums", "levles = [28, 30]\nvnums")).unwrap();
    run(&folder, "check areas --fix --strict", 0, "Made 1 change in 1 file.");
    assert_eq!(yard_in(&folder), yard);
}

#[test]
fn what_is_waived_or_filtered_out_is_left() {
    let waived = "str = 8, wis = 3 }\nallow.apply-limit = \"It is the prize.\"";
    let (text, said) =
        fixed(&[("str = 3, wis = 1 }", waived), ("'4d10+61'", "'900'\nallow.mobile-hp = \"A boss.\"")], "", 0);
    assert!(text.contains(waived) && text.contains("'900'"), "{text}");
    assert!(said.contains("Left for a person:\n") && said.contains("[apply-budget]"), "{said}");

    let slips = [("thac0 = 14", "thac0 = 1"), ("'4d10+61'", "'900'")];
    let (text, _) = fixed(&slips, "--rule mobile-hp", 0);
    assert!(text.contains("thac0 = 1\n") && text.contains("'83'"), "{text}");
    let (text, _) = fixed(&slips, "--area lane", 0);
    assert!(text.contains("'900'"), "{text}");
}

#[test]
fn a_door_is_mended_in_the_form_that_its_exit_is_written_in() {
    let whole = r#"exits.south = { to = 100, door = "gate", state = "locked", key = 103 }   # back to the yard"#;
    let forms = [
        (
            r#"exits.south = { to = 100, door = "gate" }"#,
            r#"exits.south = { to = 100, door = "gate", state = "locked", key = 103 }"#,
        ),
        (r#"exits.South = { key = 100, to = 100, state = "locked", door = "bars" }"#, "{ key = 103, to = 100, state"),
        (
            "  exits.south.to = 100 # back",
            "100 # back\n  exits.south.door = \"gate\"\n  exits.south.state = \"locked\"\n",
        ),
        ("[room.exits.south]\nto = 100", "to = 100\ndoor = \"gate\"\nstate = \"locked\"\nkey = 103\n\n"),
        (
            "exits = { south.to = 100 }",
            r#"{ south.to = 100, south.door = "gate", south.state = "locked", south.key = 103 }"#,
        ),
    ];
    for (written, expected) in forms {
        let (text, said) = fixed(&[(whole, written)], "--strict", 0);
        assert!(text.contains(expected), "{written}: {said}\n{text}");
    }
}

#[test]
fn what_must_go_is_cut_out_cleanly_from_any_form_of_table_or_list() {
    let forms = [
        (
            "applies = { str = 5, int = 4, wis = 3, con = 2, dex = 1, cha = 1 }",
            "applies = { str = 1, int = 1, wis = 1, con = 1 }",
        ),
        (
            "applies.cha = 1\napplies.damroll = 3\napplies.str = 2 # arms\napplies.int = 2",
            "applies.damroll = 1\napplies.str = 1 # arms\napplies.int = 1",
        ),
        (
            "affects = [\n  \"immune-fire\", # too high\n  \"haste\",\n  \"light\",\n]",
            "affects = [\n  # too high\n  \"haste\",\n]",
        ),
        ("affects = [\"immune-fire\"]\nweight = 1", "weight = 1"),
        (
            "affects = [\"curse\", \"haste\"]\napplies = { str = +9, dex = -9 }",
            "affects = [\"curse\", \"haste\"]\napplies = { str = +6, dex = -6 }",
        ),
    ];
    let ring = "applies = { str = 3, wis = 1 }";
    for (written, expected) in forms {
        let (text, said) = fixed(&[(ring, written)], "--strict", 0);
        assert_eq!(text, mended_yard().replace(ring, expected), "{said}");
    }
}

#[test]
fn an_area_that_is_written_all_inline_is_mended_too() {
    let area = |object: &str| {
        format!(
            "format = 1\narea = {{ name = 'A', vnums = [1, 9] }}\nroom = [{{ vnum = 1, name = 'R', description = '' }}]\n\
             object = [{{ vnum = 1, keywords = 'o', name = 'o', look = '', type = 'armor', {object} }}]\n\
             spawn = [{{ object = 1, room = 1 }}]"
        )
    };
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.toml");
    fs::write(&file, area("armor = 9, applies = { damroll = 1 }, affects = ['haste']")).unwrap();
    run(&folder, "check a.toml --fix --strict", 0, "o: armor 9 to 2, drops +1 damroll, drops haste");
    assert_eq!(fs::read_to_string(file).unwrap(), area("armor = 2, "));
}

const APPLIES: [&str; 12] =
    ["str", "int", "wis", "dex", "con", "cha", "hitroll", "damroll", "mana", "max_hit", "armor", "save_spell"];

fn random_dice(random: &mut Pcg64) -> String {
    let bonus = [0, 0, random.random_range(-3..60)].choose(random).copied().unwrap();
    format!("{}d{}{bonus:+}", random.random_range(1..12), random.random_range(1..20))
}

/// A mobile, and an object that loads on it and perhaps on the ground. Nearly all are far too strong.
fn random_pair(vnum: u32, random: &mut Pcg64) -> String {
    let function = match random.random_range(0..5) {
        0 => format!(
            "type = 'weapon'\nweapon = {{ skill = 'sword', damage = '{}', two_handed = {} }}",
            random_dice(random),
            random.random_bool(0.3)
        ),
        1 => format!("type = 'armor'\narmor = {}", random.random_range(0..30)),
        2 => format!(
            "type = 'wand'\nmagic = {{ spell = 'fireball', level = {}, charges = {} }}",
            random.random_range(1..50),
            random.random_range(1..90)
        ),
        3 => format!("type = 'treasure'\nvalue = {}", random.random_range(0..9000)),
        _ => format!("type = 'money'\ncoins = {}", random.random_range(0..9000)),
    };
    let count = random.random_range(0..5);
    let applies: Vec<&&str> = APPLIES.choose_multiple(random, count).collect();
    let amount = |random: &mut Pcg64| [-9, -2, -1, 1, 2, 3, 5, 8, 12, 40].choose(random).copied().unwrap();
    let applies: Vec<String> = applies.iter().map(|apply| format!("{apply} = {}", amount(random))).collect();
    let count = random.random_range(0..3);
    let affects: Vec<_> =
        ["light", "sneak", "sanctuary", "hide-eq", "immune-fire", "curse"].choose_multiple(random, count).collect();
    let ground =
        if random.random_bool(0.3) { format!("[[spawn]]\nobject = {vnum}\nroom = 1\n") } else { String::new() };
    format!(
        "[[mobile]]\nvnum = {vnum}\nkeywords = 'a'\nname = 'a'\nlook = 'A.'\nlevel = {}\nhp = '{}'\ndamage = '{}'\nac = {}\ngold = {}\n\
         [[object]]\nvnum = {vnum}\nkeywords = 'b'\nname = 'b'\nlook = 'B.'\n{function}\napplies = {{ {} }}\naffects = {affects:?}\n\
         [[spawn]]\nmobile = {vnum}\nroom = 1\ncarries = [{{ object = {vnum}, chance = {} }}]\n{ground}",
        random.random_range(0..=30),
        random_dice(random),
        random_dice(random),
        random.random_range(-20..20),
        random.random_range(0..3000),
        applies.join(", "),
        [100, 100, 12, 5].choose(random).unwrap(),
    )
}

fn applies_of(object: &toml::Value) -> BTreeMap<String, i64> {
    let table = object.get("applies").and_then(toml::Value::as_table).into_iter().flatten();
    table.map(|(apply, amount)| (apply.clone(), amount.as_integer().unwrap())).collect()
}

#[test]
fn every_finding_on_generated_mobiles_and_objects_goes_and_they_keep_their_character() {
    let mut random = Pcg64::seed_from_u64(23);
    let mut text = "format = 1\n[area]\nname = 'Heap'\nvnums = [1, 999]\nlevels = [10, 20]\n".to_owned();
    text += "[[room]]\nvnum = 1\nname = 'Heap'\ndescription = ''\n";
    text.extend((1..=600).map(|vnum| random_pair(vnum, &mut random)));
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("heap.toml");
    fs::write(&file, &text).unwrap();
    assert!(checked(&folder, &["heap.toml"])["findings"].as_array().unwrap().len() > 3000);
    let report = checked(&folder, &["heap.toml", "--fix"]);
    assert_eq!(report["findings"], Value::Array(Vec::new()));

    let [old, new] = [text, fs::read_to_string(file).unwrap()].map(|text| text.parse::<toml::Table>().unwrap());
    assert_eq!(old["spawn"], new["spawn"]);
    let mut kept_all = 0;
    for (old, new) in old["object"].as_array().unwrap().iter().zip(new["object"].as_array().unwrap()) {
        let was = applies_of(old);
        let is = applies_of(new);
        kept_all += usize::from(was.len() == is.len());
        for (apply, &amount) in &is {
            assert!(amount.signum() == was[apply].signum() && amount.abs() <= was[apply].abs(), "{old}\n{new}");
        }
        // A weapon's damroll is a part of its damage. Each other bonus is within a point of the same share.
        let bonuses =
            || is.iter().filter(|&(apply, &amount)| amount > 0 && (apply != "damroll" || old.get("weapon").is_none()));
        let share = |apply: &String, amount: i64| amount as f64 / was[apply] as f64;
        let least = bonuses().map(|(apply, &amount)| share(apply, amount - 1)).fold(0.0, f64::max);
        assert!(bonuses().all(|(apply, &amount)| share(apply, amount + 1) >= least), "{old}\n{new}");
    }
    assert!(kept_all > 500, "{kept_all}");
}

#[test]
#[ignore = "needs the sample worlds"]
fn a_converted_stock_world_loses_every_finding_of_balance() {
    let folder = tempfile::tempdir().unwrap();
    let world = stock_world("rom-2.4");
    run(&folder, &format!("convert {} --unscaled --out rom", world.display()), 0, "Wrote");
    let before = checked(&folder, &["rom"]);
    let after = checked(&folder, &["rom", "--fix"]);
    assert!(after["fixes"].as_array().unwrap().len() > 500);
    assert_eq!(before["counts"], after["counts"]);
    let is_of_balance = |rule: &str| {
        ["mobile-", "apply-", "affect-", "weapon-", "armor-", "spell-", "treasure-", "door-mis"]
            .iter()
            .any(|start| rule.starts_with(start))
    };
    let left: Vec<&Value> = after["findings"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|own| is_of_balance(own["rule"].as_str().unwrap()))
        .collect();
    assert!(left.is_empty(), "{left:?}");
}
