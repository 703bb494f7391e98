//! What `check` says of resets: those that cannot do what they say, and those that would make too much.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::running::{checked, finished};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/resets");

/// An area whose spawns start on line 12. Object 1 is a bag, 2 a cap and 3 a pebble.
const YARD: &str = r#"format = 1
area = { name = "Yard", vnums = [1, 999] }
mobile = [{ vnum = 1, keywords = "hen", name = "a hen", look = "A hen.", level = 1 }]
object = [
  { vnum = 1, keywords = "bag", name = "a bag", look = "A bag.", type = "container", container = { capacity = 9 } },
  { vnum = 2, keywords = "cap", name = "a cap", look = "A cap.", type = "armor", wear = ["head"] },
  { vnum = 3, keywords = "pebble", name = "a pebble", look = "A pebble.", type = "other" },
]
room = [{ vnum = 1, name = "A", description = "", exits = { north = 2, up = { to = 2, door = "hatch" } } }, ROOMS]
trigger = [{ vnum = 1, on = [], script = "" }]
spawn = [
"#;

fn yard(spawns: &[String]) -> String {
    let rooms: Vec<String> =
        (2..=200).map(|vnum| format!("{{ vnum = {vnum}, name = 'B', description = '' }}")).collect();
    let spawns: String = spawns.iter().map(|keys| format!("{{ {keys} }},\n")).collect();
    format!("{}{spawns}]\n", YARD.replace("ROOMS", &rooms.join(", ")))
}

/// `LINE: MESSAGE` for each finding of the rule.
fn findings(folder: &Path, path: &str, rule: &str) -> Vec<String> {
    let report = checked(folder, &[path, "--rule", rule]);
    let found = report["findings"].as_array().unwrap().iter();
    found.map(|finding| format!("{}: {}", finding["line"], finding["message"].as_str().unwrap())).collect()
}

fn findings_in(name: &str, text: &str, rule: &str) -> Vec<String> {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    findings(folder.path(), name, rule)
}

#[track_caller]
fn assert_only(found: &[String], start: &str) {
    assert!(found.len() == 1 && found[0].starts_with(start), "{start}: {found:#?}");
}

#[test]
fn an_if_flag_on_the_first_reset_and_a_lock_with_no_key_are_warned_of() {
    let if_flag = findings(FIXTURES.as_ref(), "if-flag", "reset-fails");
    assert_only(&if_flag, "4: the reset runs only if the one before it worked, but it is the first; set its if-flag");
    let doorless = findings(FIXTURES.as_ref(), "doorless", "reset-fails");
    assert_only(&doorless, "4: the reset locks the door north of room 100, which has no key");
}

#[test]
fn each_spawn_that_cannot_do_what_it_says_is_warned_of_at_its_line() {
    let hen = "mobile = 1, room = 1";
    for (spawns, expected) in [
        (format!("{hen}, chained = true"), "12: the reset runs only if"),
        (format!("{hen}, limit = 0"), "12: mobile 1 never loads here: the limit is 0"),
        (format!("{hen}, count = 3, limit = 2"), "12: only 2 of these 3 of mobile 1 can load"),
        (format!("{hen}, count = 3, room_limit = 1"), "12: only 1 of these 3 of mobile 1 can load"),
        (format!("{hen}, count = 2; {hen}, limit = 2"), "13: mobile 1 never loads here: the limit is 2, and earlier"),
        (format!("{hen}, carries = [{{ object = 3, limit = 0 }}]"), "12: object 3 never loads here"),
        (format!("{hen}, wears = [{{ object = 3 }}]"), "12: object 3 is not made to be worn"),
        (format!("{hen}, wears = [{{ object = 2, slot = 'feet' }}]"), "12: object 2 is not made for the slot 'feet'"),
        (format!("{hen}, wears = [{{ object = 2 }}, {{ object = 2 }}]"), "12: object 2 is only carried"),
        ("object = 3, into = 1".into(), "12: object 3 goes into container 1, which no reset loads"),
        ("object = 2, room = 1; object = 3, into = 2".into(), "13: object 3 goes into object 2, which is no container"),
        ("object = 2, room = 1, contains = [{ object = 3 }]".into(), "12: object 3 goes into object 2, which is no"),
        ("object = 1, room = 1; object = 1, into = 1".into(), "13: object 1 goes into itself"),
        ("door = 'north', room = 1, state = 'closed'".into(), "12: the reset sets a door north of room 1 to closed"),
        (
            "door = 'up', room = 1, state = 'locked'".into(),
            "12: the reset locks the door up of room 1, which has no key",
        ),
        ("attach = 1, to = 'mobile'".into(), "12: the reset sets up the script of some mobile, but no reset before"),
        ("attach = 1, to = 'room'".into(), "12: the reset sets up the script of some room, but names none"),
    ] {
        let spawns: Vec<String> = spawns.split(';').map(String::from).collect();
        assert_only(&findings_in("a.toml", &yard(&spawns), "reset-fails"), expected);
    }
    let sound = [
        "mobile = 1, room = 1, chance = 50, wears = [{ object = 2, chance = 50 }, { object = 2 }]",
        "mobile = 1, room = 2, limit = 1, chained = true",
        "attach = 1, to = 'mobile'",
        "object = 1, room = 1",
        "object = 3, into = 1, count = 2, limit = 2",
        "door = 'up', room = 1, state = 'closed'",
    ];
    let sound = yard(&sound.map(String::from));
    assert_eq!(findings_in("a.toml", &sound, "reset-fails"), [""; 0]);
    assert_eq!(findings_in("a.toml", &sound, "syntax"), [""; 0]);
}

#[test]
fn equipment_with_no_mobile_or_no_such_slot_is_warned_of_in_the_older_formats() {
    let zone = "#1\nTrial~\n100 199 10 2\nG 0 100 1\nM 0 100 1 100\nE 1 100 1 40\nS\n$\n";
    let area = "#AREA {1 5} Ann Mill~\n#RESETS\n* Resets\nG 0 100 1\nM 0 100 1 100\nE 1 100 1 40\nS\n#$\n";
    for (name, text) in [("1.zon", zone), ("mill.are", area)] {
        let found = findings_in(name, text, "passed-over");
        assert_only(&found[..1], "4: this comes before any mobile");
        assert_only(&found[1..], "6: there is no wear position 40");
    }
}

#[test]
fn spawns_that_would_make_too_much_are_refused_just_past_each_bound() {
    let hens = |rooms: u32| (1..=rooms).map(|room| format!("mobile = 1, room = {room}, count = 1000")).collect();
    let in_one_room = |spawns| vec!["mobile = 1, room = 1, count = 1000".to_owned(); spawns];
    let bags = |depth: usize| {
        let mut spawns = vec!["object = 1, into = 1".to_owned(); depth];
        spawns[0] = "object = 1, room = 1".into();
        spawns
    };
    let laden = vec![format!("mobile = 1, room = 1, count = 1000, carries = [{}]", "{ object = 3 },".repeat(9))];
    let one_more = "mobile = 1, room = 1";
    for (mut spawns, last, expected) in [
        (hens(100), one_more, "112: with this reset, the area gets 100001 mobiles and things, and the most is 100000"),
        (in_one_room(2), one_more, "14: with this reset, room 1 gets 2001 mobiles, and the most is 2000"),
        (laden, one_more, "13: with this reset, room 1 gets 10001 mobiles and things, and the most is 10000"),
        (bags(50), "object = 3, into = 1", "62: with this reset, containers are 51 deep, and the most is 50"),
    ] {
        assert_eq!(findings_in("a.toml", &yard(&spawns), "reset-limit"), [""; 0]);
        spawns.push(last.into());
        assert_only(&findings_in("a.toml", &yard(&spawns), "reset-limit"), expected);
    }
}

#[test]
fn what_mobiles_carry_counts_and_the_server_does_not_start_on_too_much() {
    let bags = vec!["{ object = 1 }"; 10_000].join(", ");
    let folder = tempdir().unwrap();
    let area = yard(&[format!("mobile = 1, room = 1, count = 1000, carries = [{bags}]")]);
    fs::write(folder.path().join("a.toml"), area).unwrap();
    let (code, said) = finished(folder.path(), &["serve", "--dry-run", "--areas", "a.toml"]);
    assert!(code == 1 && said.contains("a.toml:12: error[reset-limit]") && said.contains("10001000"), "{said}");
}

#[test]
fn the_older_formats_have_the_same_bounds() {
    let zone = format!("#1\nTrial~\n100 199 10 2\nO 0 100 99999 100\n{}S\n$\n", "P 0 100 99999 100\n".repeat(20_000));
    assert_only(&findings_in("1.zon", &zone, "reset-limit"), "54: with this reset, containers are 51 deep");

    let header = "#AREA\nmill.are~\nMill~\n{1 5} Ann Mill~\n100 199\n#RESETS\n";
    let crates =
        |area: u32| (0..99).map(move |number| format!("O 0 100 0 {}\nP 0 101 -1 100 1000\n", area * 100 + number));
    let folder = tempdir().unwrap();
    for area in 1..=6 {
        assert_eq!(findings(folder.path(), ".", "reset-limit"), [""; 0]);
        fs::write(
            folder.path().join(format!("{area}.are")),
            format!("{header}{}S\n#$\n", String::from_iter(crates(area))),
        )
        .unwrap();
    }
    assert_only(&findings(folder.path(), ".", "reset-limit"), "16: with this reset, the world gets 500500 mobiles");
}
