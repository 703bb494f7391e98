use std::fs;

use serde_json::Value;
use tempfile::tempdir;

use crate::running::{PROVING_GROUND, checked, finished};

/// The exit code, and `LINE RULE: MESSAGE` for each error.
fn errors_in(name: &str, content: &[u8]) -> (i32, Vec<String>) {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(name), content).unwrap();
    let (code, said) = finished(folder.path(), &["check", name, "--format", "json"]);
    let report: Value = serde_json::from_str(&said).unwrap();
    let errors = report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|finding| finding["severity"] == "error" && finding["file"] == name);
    (
        code,
        errors
            .map(|f| format!("{} {}: {}", f["line"], f["rule"].as_str().unwrap(), f["message"].as_str().unwrap()))
            .collect(),
    )
}

#[test]
fn a_native_file_gets_all_its_errors_at_once() {
    let area = r#"format = 1
[area]
name = "Bad"
vnums = [1, 9]
[[room]]
vnum = 1
nmae = "A Room"
description = "x"
sector = "citty"
exits.north = 2
exits.up = { to = 1, dor = "hatch" }
[[mobile]]
vnum = 10
keywords = "rat"
name = "a rat"
level = "high"
hp = "1e6"
flags = ["sentinel", "angry"]
[[spawn]]
mobile = 10
room = 1
carries = [
  { object = 4, chance = 200 },
]
"#;
    let (code, errors) = errors_in("bad.toml", area.as_bytes());
    let expected = [
        "7 unknown-key: unknown key 'nmae'; did you mean 'name'?",
        "9 bad-value: sector: unknown sector 'citty'; did you mean 'city'?",
        "10 broken-reference: the exit leads to room 2",
        "11 unknown-key: unknown key 'dor'; did you mean 'door'?",
        "12 missing-key: the mobile needs 'look'",
        "12 vnum-range: mobile 10 is outside",
        "16 bad-value: level: expected a whole number",
        "17 bad-value: hp: '1e6' is not dice",
        "18 bad-value: flags: unknown mobile flag 'angry'",
        "23 bad-value: carries.0.chance: 200 is not from 1 to 100",
        "23 broken-reference: the spawn names object 4",
    ];
    assert!(code == 1 && errors.len() == expected.len(), "{errors:#?}");
    errors.iter().zip(expected).for_each(|(error, start)| assert!(error.starts_with(start), "{error}"));
}

#[test]
fn a_circle_file_gets_an_error_for_each_bad_record() {
    let rooms = "#1\nOne~\nx\n~\n0 d\nS\n#2\nTwo~\nx\n~\n0 0 1\nD12\nS\n#3\nThree~\nx\n~\n0 0 1\nS\n#4\nFour~\ncut off";
    let (code, errors) = errors_in("0.wld", rooms.as_bytes());
    assert_eq!(
        (code, errors.iter().map(|error| &error[..2]).collect::<Vec<_>>()),
        // The last line has both a room and the file cut off.
        (1, vec!["5 ", "13", "22", "22"]),
        "{errors:#?}"
    );
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = fs::read_to_string(PROVING_GROUND).unwrap();
    let utf16 = [0xfeff].into_iter().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let latin1 = clean.replace("barn.", "b\u{e4}rn.").chars().map(|character| character as u8).collect();
    let retyped = [
        clean.replace('\n', "\r\n"),
        format!("\u{feff}{clean}"),
        clean.replace(" = ", "\t=\t"),
        clean.replace("\"city\"", "\"City\""),
    ];
    for content in retyped.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
        assert_eq!(errors_in("area.toml", &content), (0, Vec::new()));
    }
    assert!(errors_in("area.toml", b"\x7fELF\0\0").1[0].contains("not a text file"));
}

#[test]
fn a_wrong_call_exits_with_2() {
    let folder = tempdir().unwrap();
    assert_eq!([&["check"][..], &["check", "nowhere"]].map(|call| finished(folder.path(), call).0), [2, 2]);
}

fn findings(folder: &std::path::Path, arguments: &[&str]) -> Vec<(String, u64)> {
    let report = checked(folder, arguments);
    let found = report["findings"].as_array().unwrap().iter();
    found.map(|finding| (finding["rule"].as_str().unwrap().into(), finding["vnum"].as_u64().unwrap_or(0))).collect()
}

#[test]
fn each_balance_case_breaks_the_rules_that_its_comment_names() {
    let path = PROVING_GROUND.replace("proving-ground", "balance-cases");
    let cases = fs::read_to_string(&path).unwrap();
    let rules = cases
        .lines()
        .filter_map(|line| line.split_once("Expect: "))
        .map(|(_, rules)| rules.trim_end_matches('.').split(", "));
    let expected = rules
        .zip(20000..)
        .flat_map(|(rules, vnum)| rules.filter(|&rule| rule != "nothing").map(move |rule| (rule.to_owned(), vnum)));
    assert_eq!(findings(tempdir().unwrap().path(), &[&path]), expected.collect::<Vec<_>>());
}

#[test]
fn likely_slips_are_found_filtered_waived_and_judged_by_the_games_own_tables() {
    let folder = tempdir().unwrap();
    finished(folder.path(), &["init", "."]);
    let area = r#"format = 1
area = { name = "Slips", vnums = [1, 9] }
room = [
  { vnum = 1, name = "A", description = "", exits = { north = 2, east = { to = 3, door = "gate", state = "locked" } } },
  { vnum = 2, name = "B", description = "", exits = { south = 3 } },
  { vnum = 3, name = "C", description = "", exits = { west = 1 } },
  { vnum = 4, name = "D", description = "" },
]
mobile = [
  { vnum = 1, keywords = "a", name = "a", look = "A.", level = 1, thac0 = 17, ac = 6, hp = "99", damage = "9", gold = 51 },
  { vnum = 2, keywords = "b", name = "b", look = "B.", level = 1, hp = "99", allow.mobile-hp = "a boss" },
  { vnum = 3, keywords = "c", name = "c", look = "C.", level = 31, hp = "1" },
]
spawn = [{ mobile = 1, room = 1 }, { mobile = 2, room = 1 }]
"#;
    fs::write(folder.path().join("slips.toml"), area).unwrap();
    let rules = |arguments: &[&str]| {
        findings(folder.path(), &[&["slips.toml"], arguments].concat())
            .into_iter()
            .map(|(rule, _)| rule)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(
        rules(&[]),
        "exit-mismatch door-key door-mismatch unreachable-room mobile-thac0 mobile-ac mobile-hp mobile-damage mobile-gold never-loads beyond-table"
    );
    assert_eq!(rules(&["--rule", "mobile-gold", "--area", "slips"]), "mobile-gold");
    let tables = folder.path().join("data/balance.toml");
    fs::write(&tables, fs::read_to_string(&tables).unwrap().replace("treasure = 50\n", "treasure = 60\n")).unwrap();
    assert_eq!(rules(&["--rule", "mobile-gold"]), "");
    assert_eq!(
        [&[][..], &["--strict"], &["--rule", "mobile-gol"]].map(|more| finished(
            folder.path(),
            &[&["check", "slips.toml"], more].concat()
        )
        .0),
        [0, 1, 2]
    );
}

#[test]
fn a_skill_tree_must_be_one_that_can_be_climbed() {
    let area = r#"format = 1
[[family]]
name = "odd"
tree = [
  { ability = "acid spat", cost = 1 },
  { ability = "kick", cost = 1, needs = ["bash"] },
  { ability = "bash", cost = 1, needs = ["kick"] },
  { ability = "trip", cost = 1, needs = ["bash"] },
  { ability = "hide", cost = 1, needs = ["sneak"] },
]
"#;
    let (_, errors) = errors_in("odd.toml", area.as_bytes());
    let expected = [
        "5 broken-reference: there is no ability 'acid spat'; did you mean 'acid spit'?",
        "6 tree-cycle",
        "7 tree-cycle",
        "8 tree-unreachable",
        "9 tree-unreachable",
    ];
    assert!(
        errors.len() == expected.len() && errors.iter().zip(expected).all(|(error, start)| error.starts_with(start)),
        "{errors:#?}"
    );
}

#[test]
fn the_built_in_world_passes_the_strict_check_and_is_of_full_size() {
    let (code, said) = finished(env!("CARGO_MANIFEST_DIR").as_ref(), &["check", "areas", "--strict"]);
    let summary = said.lines().last().unwrap().split(' ').filter_map(|word| word.parse::<u32>().ok());
    assert!(code == 0 && summary.zip([8, 400, 100, 200]).all(|(count, least)| count >= least), "{said}");
}

#[test]
fn a_file_too_large_or_a_folder_too_deep_is_refused_by_name() {
    let folder = tempdir().unwrap();
    fs::File::create(folder.path().join("huge.toml")).unwrap().set_len((64 << 20) + 1).unwrap();
    let (code, said) = finished(folder.path(), &["check", "huge.toml"]);
    assert!(code != 0 && said.contains("over 64 MiB"), "{said}");
    for (depth, is_refused) in [(8, false), (9, true)] {
        let deep = folder.path().join("areas").join("in/".repeat(depth));
        fs::create_dir_all(&deep).unwrap();
        fs::copy(PROVING_GROUND, deep.join("ground.toml")).unwrap();
        let (_, said) = finished(folder.path(), &["check", "areas"]);
        assert_eq!(said.contains("more than 8 folders deep"), is_refused, "{said}");
    }
}

#[test]
fn a_spawn_that_asks_for_two_things_is_an_error() {
    let things = [
        "remove = 9900",
        "door = 'north'\nstate = 'open'",
        "shuffle = 4",
        "attach = 1\nto = 'room'",
        "variable = { name = 'a', value = 'b' }",
        "mobile = 9900",
    ];
    let ground = fs::read_to_string(PROVING_GROUND).unwrap();
    for (index, first) in things[..4].iter().enumerate() {
        for second in &things[index + 1..] {
            let area = format!("{ground}\n[[spawn]]\nroom = 9900\n{first}\n{second}\n");
            let (_, errors) = errors_in("a.toml", area.as_bytes());
            assert!(errors.iter().any(|error| error.contains("does not go with")), "{first}, {second}: {errors:?}");
        }
    }
}

#[test]
fn a_second_special_replaces_the_first_with_a_warning() {
    let folder = tempdir().unwrap();
    let area = "#AREA {1 5} Ann Mill~\n#MOBILES\n#10\nmiller~ the miller~ A miller.\n~ ~\n1 0 0 S\n5 0 0 0d0+0 0d0+0\n0 0\n0 0 1\n#0\n\
        #SPECIALS\nM 10 spec_thief\nM 10 spec_guard\nS\n#$\n";
    fs::write(folder.path().join("mill.are"), area).unwrap();
    let (_, said) = finished(folder.path(), &["check", "mill.are", "--rule", "passed-over"]);
    assert!(said.contains("two specials; the first, 'thief', is passed over"), "{said}");
}

const SINKHOLE: &str = include_str!("../fixtures/sinkhole.toml");

#[test]
fn each_slip_in_a_cycle_a_table_or_a_dungeon_gets_one_error_on_its_line() {
    assert_eq!(errors_in("sinkhole.toml", SINKHOLE.as_bytes()), (0, vec![]));
    let slips = [
        (r#"during = ["high water"]"#, r#"during = ["high watr"]"#, "did you mean 'high water'?"),
        ("hours = 4", "hours = 0", "0 is not from 1 to 100000"),
        (r#"closes = ["east"]"#, r#"closes = ["up"]"#, "the room has no exit up"),
        ("opens = { west = 805 }", "opens = { west = 899 }", "leads to room 899"),
        ("{ washes_to = 800 }", "{ washes_to = 801 }", "room 801 is at times covered too"),
        (r#"renews = "tide""#, r#"renews = "tides""#, "did you mean 'tide'?"),
        ("things = [{ object = 800 }]", "things = [{ object = 800, mobile = 802 }]", "exactly one of"),
        ("tool = 802", "tool = 899", "the tool is object 899"),
        ("keeper = 800", "keeper = 899", "its keeper is mobile 899"),
        ("objects = [800, 801]", "objects = [800, 800]", "800 is there twice"),
        ("objects = [803]", "objects = [803, 802]", "a spade must be fit to wear"),
        (r#"{ loot = "trove", count"#, r#"{ loot = "trov", count"#, "did you mean 'trove'?"),
        (r#"twists = ["calm"]"#, r#"twists = ["clam"]"#, "unknown twist 'clam'"),
        ("entrances = [804]", "entrances = [811]", "room 811 is a pattern"),
        ("landings = [812]", "landings = []", "it needs at least one"),
        (r#"name = "under the dyke""#, r#"name = "Sands""#, "is already defined at"),
    ];
    for (right, wrong, message) in slips {
        let line = SINKHOLE.lines().position(|line| line.contains(right)).unwrap() + 1;
        let (code, errors) = errors_in("sinkhole.toml", SINKHOLE.replacen(right, wrong, 1).as_bytes());
        assert!(code == 1 && errors.len() == 1, "{wrong}: {errors:#?}");
        assert!(errors[0].starts_with(&format!("{line} ")) && errors[0].contains(message), "line {line}: {errors:?}");
    }
}

#[test]
fn convert_keeps_cycles_tables_and_dungeons() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("sinkhole.toml"), SINKHOLE).unwrap();
    let (code, said) = finished(folder.path(), &["convert", "sinkhole.toml", "--out", "out"]);
    assert_eq!(code, 0, "{said}");
    let (code, said) = finished(folder.path(), &["check", "out"]);
    assert_eq!(code, 0, "{said}");
    let files = fs::read_dir(folder.path().join("out")).unwrap();
    let area: String = files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let kept = ["A line of foam", "washes_to", "A rope creaks", "under the dyke", "A full set!", "brawny", "the Sink"];
    for words in kept.into_iter().chain(["Nothing stirs", "shoulders a net", "It comes and goes", "daily = true"]) {
        assert!(area.contains(words), "{words} is not in:\n{area}");
    }
}
