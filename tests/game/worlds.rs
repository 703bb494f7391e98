//! Playing in whole worlds: our own, and the stock ones.

use std::collections::{HashMap, HashSet};
use std::process::Command;

use crate::harness::{Mud, world};

#[test]
fn a_newcomer_reaches_level_two_on_the_starter_area() {
    let mut mud = Mud::new(&[], &[]);
    mud.join("Alice", "warrior").play("Alice> eq\nwielded\nAlice> read notice\nkill\nAlice> s\nAlice> d");
    for way in ["e", "w", "s", "n"].iter().cycle().take(60) {
        for prey in ["crab", "gull", "rat", "worm", "eel"] {
            let verdict = mud.typed("Alice", &format!("consider {prey}"));
            if verdict.contains("bad luck") || verdict.contains("hardly") {
                mud.play(&format!(
                    "Alice> kill {prey}\nuntil is dead!\nAlice> get all corpse\nAlice> sleep\nwait 90\nAlice> stand"
                ));
            }
        }
        mud.play(&format!("Alice> {way}\nwait 20"));
        if mud.typed("Alice", "score").contains("level 2") {
            return;
        }
    }
    panic!("still level 1: {}", mud.typed("Alice", "score"));
}

#[test]
#[ignore = "needs the sample worlds"]
fn diku_merc_and_rom_can_be_walked_shopped_and_fought_in() {
    for (name, start) in [("diku-alfa", "The Temple"), ("merc-2", "Mud School"), ("rom-2.4", "Mud School")] {
        let mut mud = Mud::new(&[&world(name)], &[]);
        mud.join("Alice", "warrior").play(&format!("Alice> look\n{start}"));
        mud.play(
            "Alice# goto 3001
            The Temple
            Alice> s
            Alice> s
            Market Square
            Alice# goto 3009
            Alice> list
            sells: ... 1
            Alice# advance alice 30
            Alice# goto 3014
            Alice# load mob 3062
            Alice# set fido hp 1
            Alice> kill fido
            until is dead!
            wait 1900",
        );
    }
}

#[test]
#[ignore = "needs the sample worlds"]
fn the_stock_worlds_can_be_walked_and_fought_in() {
    for (name, weapon) in [("tbamud", "a small sword"), ("circle-3", "a warhammer")] {
        let mut mud = Mud::new(&[&world(name)], &[]);
        mud.join("Alice", "warrior");
        mud.play(
            "Alice> look
            The Temple ... [Exits: n e s w d]
            Alice> s
            Alice> drink
            You drink
            Alice# load mob 3061
            Alice> kill janitor
            until is dead! You gain
            wait 1900
            crash",
        );
        mud.play(&format!("Alice> eq\nwielded {weapon}"));
    }
}

#[test]
fn smaugs_programs_run_on_mobiles_objects_and_rooms_and_its_passages_can_be_taken() {
    let mut mud = Mud::new(&[concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/drifted/weir-keyed.are")], &[]);
    mud.join("Alice", "warrior").play(
        "Alice> say is it high water?
        She points at the gauge. ... taps the glass.
        Alice> get boathook
        until The shaft is slick with weed.
        Alice> east
        closed
        Alice> open gate
        Alice> east
        The Towpath
        until A moorhen scolds you.
        Alice> west
        The moorhen has the last word. ... The Lock Side
        Alice> enter crack
        The Culvert
        Alice> up
        Alice> pull lever
        The sluice grinds open.
        Alice> down
        The Culvert",
    );
}

/// Walks about from the start room by whatever exits show, and returns how many rooms it saw.
fn rooms_seen_on_a_walk(mud: &mut Mud) -> usize {
    // Rooms are told by number only to a client that has asked for GMCP.
    mud.send("Alice", &[255, 253, 201]).play("wait 1");
    let mut seen = HashSet::new();
    // An exit that is shut or guarded must not be tried for ever.
    let mut tries = HashMap::new();
    for _ in 0..30 {
        let room = mud.update("Alice", "room");
        seen.insert(room["num"].as_u64());
        let exits = room["exits"].as_object().unwrap();
        let Some((way, to)) = exits.iter().min_by_key(|(_, to)| tries.get(&to.as_u64())) else { break };
        *tries.entry(to.as_u64()).or_insert(0) += 1;
        mud.typed("Alice", way);
        mud.play("wait 1");
    }
    seen.len()
}

#[test]
#[ignore = "needs the sample worlds"]
fn smaug_and_every_real_game_boot_and_can_be_walked() {
    let games = std::fs::read(world("wild/expected.json")).unwrap();
    let games: serde_json::Value = serde_json::from_slice(&games).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let mut paths = vec![world("smaug-1"), world("smaug-fuss")];
    for (name, game) in games["worlds"].as_object().unwrap() {
        let archive = world(&format!("wild/{name}.tar.xz"));
        assert!(Command::new("tar").args(["-xf", &archive]).current_dir(&folder).status().unwrap().success());
        paths.push(folder.path().join(game["path"].as_str().unwrap()).display().to_string());
    }
    for path in paths {
        let mut mud = Mud::new(&[&path], &[]);
        // A world's kit may add hit points.
        mud.create("Alice", "warrior").play("Welcome, ... hp");
        let seen = rooms_seen_on_a_walk(&mut mud);
        assert!(seen >= 3, "{path}: {seen} rooms, up to {}", mud.typed("Alice", "look"));
    }
}
