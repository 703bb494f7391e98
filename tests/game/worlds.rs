//! Playing in whole worlds: our own, and the stock ones.

use crate::harness::{Mud, world};

#[test]
fn a_newcomer_reaches_level_two_on_the_starter_area() {
    let mut mud = Mud::new(&[], &[]);
    mud.join("Alice", "warrior").play("Alice> eq\nwielded\nAlice> read notice\nkill\nAlice> s\nAlice> d");
    for way in ["e", "w", "s", "n"].iter().cycle().take(60) {
        for prey in ["crab", "gull", "rat", "worm", "eel"] {
            let verdict = mud.typed("Alice", &format!("consider {prey}"));
            if verdict.contains("with ease") || verdict.contains("hardly") {
                mud.play(&format!(
                    "Alice> kill {prey}\nuntil is dead!\nAlice> get all corpse\nAlice> rest\nwait 30\nAlice> stand"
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
    for name in ["diku-alfa", "merc-2", "rom-2.4"] {
        let mut mud = Mud::new(&[&world(name)], &[]);
        mud.join("Alice", "warrior");
        mud.play(
            "Alice> look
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
            Alice> kill fido
            until is dead!
            wait 1900",
        );
    }
}

#[test]
#[ignore = "needs the sample worlds"]
fn the_stock_worlds_can_be_walked_and_fought_in() {
    for name in ["tbamud", "circle-3"] {
        let mut mud = Mud::new(&[&world(name)], &[]);
        mud.join("Alice", "warrior");
        mud.play(
            "Alice> look
            The Temple ... [Exits: n e s w d]
            Alice> s
            Alice> drink
            You drink
            Alice# load obj 3021
            Alice> wield sword
            Alice# load mob 3062
            Alice> kill fido
            until is dead! You gain
            wait 1900
            crash
            Alice> eq
            wielded a small sword",
        );
    }
}
