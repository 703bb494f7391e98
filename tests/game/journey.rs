//! The built-in world, played. `make journey` plays it to the end.

#[path = "../bot/mod.rs"]
#[allow(dead_code, reason = "the full journey uses more of it")]
mod bot;

#[path = "../delvers/mod.rs"]
#[allow(dead_code, reason = "the benchmark uses more of it")]
mod delvers;

use bot::Bot;
use bot::guide::Guide;
use delvers::{Gear, Party};

use crate::harness::{BUTTS, Mud, PROVING_GROUND};

#[test]
fn each_class_finishes_the_school_and_reaches_level_5_by_a_mortals_commands() {
    let guide = Guide::read();
    for class in ["warrior", "thief", "cleric", "mage"] {
        let mut bot = Bot::new(&guide, class, 1);
        bot.play_to(5);
        assert!(bot.finished.is_superset(&[70300, 70301, 70302].into()), "{class}: {:?}", bot.finished);
        assert!(bot.second_level_at.unwrap() < 10 * 600, "{class}: {:?}", bot.second_level_at);
        assert_eq!(bot.game.audit(), Ok(()));
    }
}

/// The next line of one who keeps to a few powers. A cleric heals whoever is below half.
fn habit(class: &str, turn: usize, hurt: Option<&str>) -> String {
    let powers: &[&str] = match (class, hurt) {
        ("cleric", Some(hurt)) => return format!("cast heal {hurt}"),
        ("cleric", None) => &["kill bailiff"],
        ("mage", _) => &["cast tempest bailiff", "cast inferno bailiff"],
        ("thief", _) => &["trip bailiff", "circle bailiff"],
        _ => &["taunt bailiff", "bash bailiff", "cleave bailiff", "sunder bailiff", "overpower bailiff"],
    };
    powers[turn % powers.len()].to_owned()
}

fn name_of(class: &str) -> &'static str {
    match class {
        "warrior" => "Alice",
        "thief" => "Bob",
        "cleric" => "Carol",
        _ => "Dave",
    }
}

/// Players of level 30 at the last boss's door. Their skills are at par and their gear is from Sallowhead's shop.
fn at_the_bailiffs_door(classes: &[&str], seed: u64) -> Mud {
    let mut mud = Mud::new(&[], &[&format!("seed={seed}")]);
    mud.join("Olga", "mage").play("Olga> claim sandbox\nOlga> nohassle on\nOlga> goto 71098");
    for &class in classes {
        let (path, armor) = match class {
            "warrior" => ("guardian", [70805, 70807, 70809]),
            "thief" => ("assassin", [70891, 70807, 70809]),
            "cleric" => ("shepherd", [70891, 70807, 70809]),
            _ => ("stormcaller", [70891, 70892, 70893]),
        };
        let name = name_of(class);
        mud.join(name, class).typed(name, "remove all\njunk all");
        mud.typed("Olga", &format!("junk all\nadvance {name} 30\ntransfer {name}"));
        for vnum in [70800, 70806, 70808, 70812].into_iter().chain(armor) {
            mud.typed("Olga", &format!("load obj {vnum}\ngive all {name}"));
        }
        mud.typed(name, &format!("wear all\npath {path}"));
        mud.typed("Olga", &format!("restore {name}"));
    }
    mud
}

fn beats_the_bailiff(classes: &[&str], is_heeding: bool, seed: u64) -> bool {
    let mut mud = at_the_bailiffs_door(classes, seed);
    for name in classes.iter().map(|class| name_of(class)) {
        mud.send(name, &[255, 253, 201]).typed(name, "south\nkill bailiff");
    }
    for turn in 0.. {
        let is_there = |class: &&str| mud.update(name_of(class), "room")["num"] == 71099;
        let standing: Vec<&str> = classes.iter().copied().filter(is_there).collect();
        if standing.is_empty() || !mud.typed("Olga", "mwhere 71099").contains("The First Water") {
            return !standing.is_empty();
        }
        let is_hurt = |class: &&str| {
            let vitals = mud.update(name_of(class), "vitals");
            vitals["hp"].as_i64().map(|hp| hp * 2) < vitals["maxhp"].as_i64()
        };
        let hurt = standing.iter().copied().find(is_hurt).map(name_of);
        for &class in &standing {
            let name = name_of(class);
            let seen = mud.take_unread(name);
            let answer = ["duck", "brace"].into_iter().find(|answer| seen.contains(&format!("Type '{answer}'!")));
            if is_heeding && let Some(answer) = answer {
                mud.typed(name, answer);
            } else if !mud.sandbox.is_busy(mud.client(name)) {
                mud.typed(name, &habit(class, turn, hurt));
            }
        }
        mud.sandbox.pulse(10);
    }
    unreachable!()
}

#[test]
fn three_who_answer_its_warnings_beat_the_last_boss_and_nobody_does_otherwise_or_alone() {
    let wins =
        |classes: &[&str], is_heeding| (0..5).filter(|&seed| beats_the_bailiff(classes, is_heeding, seed)).count();
    let party = ["warrior", "cleric", "mage"];
    let heeding = wins(&party, true);
    let heedless = wins(&party, false);
    assert!(heeding >= 4 && heedless == 0, "{heeding} and {heedless}");
    for class in ["warrior", "thief", "cleric", "mage"] {
        assert_eq!(wins(&[class], true), 0, "{class}");
    }
}

#[test]
fn a_newcomer_is_sent_to_school_and_then_always_to_a_next_step() {
    Mud::new(&[], &[]).join("Alice", "mage").play(
        "Alice> hint
        has work for you ... The way to ... : up.
        Alice> up
        Alice> quest accept
        Alice> hint
        [Eyes, Cap and Beetles] ... The way to ... : north.
        Alice> quest abandon 1
        Alice> quest
        has work for you ... You are in the right place.",
    );
}

#[test]
fn a_hint_names_whoever_has_the_thing_to_fetch() {
    let steps = "{ visit = 220 }, { kill = 202 }, { fetch = 206 }";
    let butts = BUTTS.replace(steps, "{ fetch = 206 }").replace("{ south = 200 }", "{ south = 200, north = 220 }");
    Mud::new(&[PROVING_GROUND, &butts], &[]).join("Alice", "warrior").play(
        "Alice# goto 210
        Alice> quest accept
        Alice> hint
        A fox has one. ... The way to The Den
        Alice# load obj 206
        Alice> hint
        You are in the right place.
        ! has one",
    );
}

#[test]
fn nothing_in_the_school_can_kill_a_pupil() {
    let mut mud = Mud::new(&[], &[]);
    mud.join("Alice", "mage").play("Alice# goto 70100\nAlice# purge\nAlice> remove all");
    for vnum in 70301..=70304 {
        mud.play(&format!("Alice# load mob {vnum}"));
    }
    mud.play("Alice# set self hp 2\nAlice# force beetle kill alice\nAlice# force spider kill alice");
    mud.play("until <1hp\nwait 20\n! You are dead");
}

#[test]
fn a_hint_offers_no_gear_that_has_been_outgrown() {
    let hint_at = |level: u32| {
        let mut mud = Mud::new(&[], &[]);
        mud.join("Alice", "warrior").play(&format!("Alice# advance self {level}\nAlice# set self gold 250"));
        mud.typed("Alice", "hint")
    };
    assert!(hint_at(6).contains("better gear") && !hint_at(30).contains("better gear"), "{}", hint_at(30));
}

#[test]
fn a_party_in_rolled_gear_clears_the_first_floors_of_the_deep_and_brings_up_its_haul() {
    let mut party = Party::new(Gear::Rolled(20), 1);
    let descent = party.descend(12);
    assert!(descent.floor == 12 && descent.minutes > 0 && descent.gold > 1800 && descent.items >= 2, "{descent:?}");
    assert_eq!(party.game.audit(), Ok(()));
}
