//! Duels: by consent, for a stake, and at no other cost.

use crate::harness::{Mud, mud};

/// Warriors of level 10 in room 200. Alice is of level 20, so her side wins.
fn ring(names: &[&str]) -> Mud {
    let mut mud = mud(names);
    for name in names {
        let level = if *name == "Alice" { 20 } else { 10 };
        mud.set_scene(name, &[&format!("advance {name} {level}"), "goto 200"]);
    }
    mud
}

const BEGIN: &str = "Alice> duel bob 40\nBob> duel accept\nuntil Fight!";

/// All that a duel must leave as it was.
fn standing(mud: &mut Mud, name: &str) -> [String; 4] {
    ["levels", "skills", "inventory", "equipment"].map(|line| mud.typed(name, line).split('<').next().unwrap().into())
}

#[test]
fn a_duel_is_fought_to_a_knock_out_and_only_the_stake_changes_hands() {
    let mut mud = ring(&["Alice", "Bob", "Cara", "Dan"]);
    mud.play("Dan# goto 9900\nBob# set bob hp 100");
    let gold = mud.saved_gold();
    let before = ["Alice", "Bob"].map(|name| standing(&mut mud, name));
    mud.play(
        "Alice> kill bob
        Players cannot attack each other
        Alice> duel bob 40
        Waiting for Bob.
        Bob: Alice (level 20) against Bob (level 10), for a stake of 40 coins each.
        Alice> kill bob
        Players cannot attack each other
        Bob> duel accept
        Stand ready.
        Cara: Agreed:
        Dan> duel
        Alice 100% against Bob
        Dan> duel watch bob
        You watch Alice against Bob.
        until Fight!
        until Alice ...% against Bob
        until Bob is beaten by Alice.
        Alice wins the duel, and the stakes of 80 coins.
        Cara: Alice wins the duel
        Bob:
        ! You are dead
        ! skill rises
        Alice> worth
        140
        Bob> worth
        60
        Alice> kill bob
        Players cannot attack each other
        crash
        Bob> duel
        You have won 0 duels and lost 1.",
    );
    assert_eq!(["Alice", "Bob"].map(|name| standing(&mut mud, name)), before);
    assert_eq!(mud.saved_gold(), gold);
}

#[test]
fn a_duel_gives_back_the_hit_points_that_it_began_with_and_no_more() {
    let mut mud = ring(&["Alice", "Bob"]);
    mud.play("Alice> duel bob\nBob> duel accept\nwait 3\nBob# set bob hp 50\nuntil Fight!\nuntil wins the duel");
    let hp: u32 = mud.typed("Bob", "time").split(['<', 'h']).rev().nth(1).unwrap().parse().unwrap();
    assert!((50..60).contains(&hp), "{hp}");
}

#[test]
fn a_challenge_that_comes_to_nothing_costs_nothing_and_cannot_be_swapped_for_a_dearer_one() {
    ring(&["Alice", "Bob"]).play(
        "Alice> duel bob 101
        That takes 101 coins, and you have only 100.
        Alice> duel self
        with another player
        Bob> duel accept
        Nobody has challenged you.
        Alice> duel bob 5
        Alice> duel accept
        You have agreed to this duel already.
        Alice> duel cancel
        The stakes go back.
        Alice> duel bob 100
        Try again in 15 seconds.
        wait 15
        Bob> drop 1 coin
        Alice> duel bob 100
        Bob> duel accept
        you have only 99
        until Bob did not answer
        wait 15
        Alice> duel bob 10
        Alice> recall
        Bob: since Alice has gone
        Alice> worth
        until You carry 100
        Alice# goto 200
        wait 15
        Bob> ignore alice
        Alice> duel bob
        Bob is not listening to you.",
    );
}

#[test]
fn to_yield_or_to_leave_is_to_lose() {
    for way_out in ["duel yield", "recall", "quit"] {
        let mut mud = ring(&["Alice", "Bob"]);
        mud.play(BEGIN).play(&format!("Bob> {way_out}\nwait 1\nAlice: Alice wins the duel\nAlice> worth\n140"));
        mud.play("crash\nBob> duel\nlost 1.");
    }
}

#[test]
fn a_crash_or_a_shutdown_gives_back_the_stakes() {
    let mut mud = ring(&["Alice", "Bob"]);
    let gold = mud.saved_gold();
    mud.play(BEGIN)
        .play("wait 1\ncrash\nBob: A restart cut your duel short.\nBob> collect\nYou collect 40\nAlice> collect");
    mud.play(BEGIN)
        .grant("Alice", "admin")
        .play("Alice> shutdown\nBob: since the game is stopping. The stakes go back.");
    mud.play("crash\nBob> worth\n100");
    assert_eq!(mud.saved_gold(), gold);
}

#[test]
fn nobody_interferes_and_nothing_is_used_up() {
    let mut mud = ring(&["Alice", "Bob"]);
    mud.join("Cara", "cleric").set_scene("Cara", &["advance cara 20", "goto 200", "load mob 101"]);
    mud.set_scene("Alice", &["load obj 105"]).play(BEGIN).play(
        "Cara> kill bob
        Bob is in a duel, and nobody may interfere.
        Cara> cast armor bob
        nobody may interfere
        Cara> look
        Bob is here. (duelling)
        Alice> kill dummy
        is not in your duel
        Alice> eat bread
        Nothing can be used up in a duel.",
    );
}

#[test]
fn a_creatures_attack_breaks_a_duel_off_so_that_it_is_no_shelter() {
    let mut mud = ring(&["Alice", "Bob"]);
    mud.play("Alice# load mob 101").play(BEGIN).play(
        "Alice# force dummy kill bob
        Bob: The duel is off, since a dummy has come between them. The stakes go back.
        Bob> worth
        100",
    );
}

#[test]
fn party_against_party_needs_every_yes_and_the_winners_divide_the_stakes() {
    let mut mud = ring(&["Alice", "Bob", "Cara", "Dan", "Eve"]);
    mud.form_party(&["Alice", "Cara"]).play(
        "Dan> follow bob
        Eve> follow bob
        Bob> group all
        Alice> duel party cara
        Cara would be on both sides.
        Alice> duel party bob 11
        Alice (level 20) and Cara (level 10) against Bob (level 10), Dan (level 10) and Eve (level 10)
        Bob> duel accept
        Dan> duel accept
        Eve> duel accept
        Waiting for Cara.
        Cara> duel accept
        until Fight!
        Cara> kill alice
        Alice is on your side.
        Eve> duel yield
        Eve> kill alice
        You are out of the duel
        Cara> kill eve
        Eve is out of the duel.
        until Alice and Cara win the duel, and the stakes of 55
        Alice> worth
        117
        Cara> worth
        116
        Eve> worth
        89",
    );
}

/// Each class uses all that it has, at random, so poisons and the second halves of powers come into it.
#[test]
fn whatever_is_used_nobody_dies_learns_or_stays_harmed() {
    let classes = [("Wat", "warrior"), ("Tib", "thief"), ("Cyn", "cleric"), ("Mab", "mage")];
    let lines = [
        "bash",
        "kick",
        "disarm",
        "trip",
        "gouge",
        "backstab",
        "cast poison",
        "cast blindness",
        "cast sleep",
        "cast fireball",
        "cast curse",
        "cast earthquake",
        "cast dispel",
    ];
    let mut mud = mud(&[]);
    for (name, class) in classes {
        mud.join(name, class).set_scene(name, &[&format!("advance {name} 25"), "goto 200", "load obj 9900"]);
        mud.typed(name, "wield sword");
    }
    let mut knock_outs = 0;
    for (one, _) in classes {
        for (other, _) in classes.into_iter().filter(|&(other, _)| other != one) {
            mud.set_scene(one, &["restore all"]);
            let before = [one, other].map(|name| standing(&mut mud, name));
            mud.play(&format!("wait 15\n{one}> duel {other}\n{other}> duel accept\nuntil Fight!"));
            let mut seen = String::new();
            for line in lines.iter().cycle().take(400) {
                for (me, foe) in [(one, other), (other, one)] {
                    if !mud.sandbox.is_busy(mud.client(me)) && !seen.contains("the duel") {
                        seen += &mud.take_unread(me);
                        mud.sandbox.send(mud.client(me), format!("{line} {foe}\n").as_bytes());
                    }
                }
                mud.sandbox.pulse(10);
            }
            seen += &mud.take_unread(one);
            assert!(!seen.contains("is dead") && !seen.contains("You are dead"), "{seen}");
            knock_outs += usize::from(seen.contains("is beaten by"));
            assert_eq!([one, other].map(|name| standing(&mut mud, name)), before);
        }
    }
    assert!(knock_outs >= 10, "{knock_outs}");
}
