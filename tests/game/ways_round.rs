//! Ways round the rules that players have found, and that are closed.

use crate::harness::{ANNEX, BACKYARD, Mud, PASSWORD, PROVING_GROUND, backyard};

fn delete(mud: &mut Mud, name: &str) {
    mud.play(&format!("{name}> delete\n{name}> {PASSWORD}\n{name} is deleted."));
}

#[test]
fn pooled_experience_counts_against_killing_weak_creatures() {
    let level_after = |opening: &str, closing: &str| {
        let mut mud = backyard(&["Alice"]);
        mud.play(opening);
        for _ in 0..90 {
            mud.kill_dummy("Alice");
        }
        mud.play(closing);
        mud.typed("Alice", "who").split_whitespace().nth(3).unwrap().to_owned()
    };
    assert_eq!(level_after("", ""), "7");
    let closing =
        "Alice# load mob 101\nAlice> kill dummy\nuntil counting the experience that you have pooled\nAlice> /quit rats";
    assert_eq!(level_after("Alice> party Rats", closing), "7");
}

#[test]
fn a_kill_counts_only_for_those_with_a_part_in_that_fight() {
    let after = |pause: u32| {
        let mut mud = backyard(&["Alice", "Bob"]);
        mud.play("Alice> quest accept sentry\nAlice> s\nAlice> kill sentry\nuntil You punch\nAlice# peace\nAlice> n");
        mud.play(&format!("wait {pause}\nBob# goto 504\nBob> kill sentry\nBob# slay sentry"));
        mud.take_unread("Alice").contains("You have finished the quest")
    };
    assert!(after(1));
    assert!(!after(1020));

    // A fight that has left no mark is over at once.
    let mut mud = backyard(&["Alice", "Bob"]);
    mud.play("Alice> quest accept sentry\nAlice> s\nAlice> kill sentry\nAlice# peace\nAlice# restore sentry\nAlice> n");
    mud.play("Bob# goto 504\nBob> kill sentry\nBob# slay sentry\nAlice:\n! finished the quest");
}

#[test]
fn a_muted_player_can_neither_delete_nor_speak_through_another() {
    backyard(&["Alice", "Bob"]).play(
        "Bob> party Rude
        Alice# mute bob
        Bob> delete
        You cannot delete a character that the staff have muted.
        Bob> invite alice
        The staff have muted you.
        Bob# force elder gossip Hello.
        The staff have muted you.
        Bob# force elder sit
        The elder sits down.",
    );
}

#[test]
fn making_and_deleting_characters_earns_no_gold_and_no_kit() {
    let area = BACKYARD.replace("reset_minutes = 10", "starter_kit = [504]");
    let mut mud = Mud::new(&[&area], &["start_room=500"]);
    mud.join("Alice", "warrior");
    for name in ["Bob", "Bob", "Cara", "Dan"] {
        mud.join(name, "warrior");
        mud.play(&format!("{name}> give 100 coins alice\n{name}> remove bow\n{name}> give bow alice"));
        delete(&mut mud, name);
        mud.sandbox.crash(None);
        mud.log_in("Alice");
    }
    assert_eq!((mud.saved_gold(), mud.saved("a bow")), (200, 2));
    mud.connect_from("Dan", "192.0.2.1").send("Dan", format!("Dan\ny\n{PASSWORD}\n{PASSWORD}\nmage\n").as_bytes());
    mud.play("You start without what was given away or spent");

    // One who deletes with all that they started with, or waits a day, starts as usual.
    mud.join("Eve", "warrior");
    delete(&mut mud, "Eve");
    mud.join("Eve", "warrior").play("Eve> score\nGold: 100\nEve> drop 100 coins");
    delete(&mut mud, "Eve");
    mud.play("Alice> quit\nDan> quit\nwait 86400").join("Eve", "warrior").play("Eve> score\nGold: 100");
}

#[test]
fn an_address_gets_starting_gold_for_only_so_many_characters_a_day() {
    let mut mud = Mud::new(&[PROVING_GROUND, ANNEX], &["start_room=9900", "limits.per_address=2"]);
    for (name, address, gold) in
        [("Ann", "192.0.2.1", 100), ("Bob", "192.0.2.1", 100), ("Cara", "192.0.2.1", 0), ("Dan", "192.0.2.2", 100)]
    {
        mud.connect_from(name, address).send(name, format!("{name}\ny\n{PASSWORD}\n{PASSWORD}\nmage\n").as_bytes());
        mud.play(&format!("{name}> score\nGold: {gold}"));
    }
}

#[test]
fn a_namesake_inherits_nothing() {
    let mut mud = backyard(&["Alice", "Bob"]);
    mud.play(
        "Bob> board post general Mine
        Bob> Text.
        Bob> @
        Bob> bug A secret.
        Bob> tell alice Write to me.
        Alice> party Rats
        Alice> invite bob
        Bob# load mob 102
        Bob> kill mule
        until You punch
        Bob# peace
        Bob> kill mule
        until You punch
        Bob# goto 501",
    );
    delete(&mut mud, "Bob");
    mud.join("Bob", "warrior").play(
        "Bob> board remove 1
        That post is an earlier Bob's.
        Bob> yes
        ! You join
        Alice> reply Here is my secret.
        Nobody has told you anything yet.
        Alice# reports close 2 Thank you.
        Its author has gone
        wait 20
        Bob:
        ! remembers you
        crash
        Bob> mail
        You have no mail.
        Bob> board remove 1
        That post is an earlier Bob's.",
    );
}

#[test]
fn a_player_can_be_rid_of_a_follower() {
    for remedy in ["ignore bob", "nofollow"] {
        for leader in ["alice", "puppy"] {
            backyard(&["Alice", "Bob"]).play(&format!(
                "Alice> e
                Alice> buy puppy
                Alice> w
                Bob> follow {leader}
                Alice> {remedy}
                Bob no longer follows you.
                Bob> follow {leader}
                does not want followers
                Alice> e
                A puppy arrives
                ! Bob arrives"
            ));
        }
    }
}

#[test]
fn someone_who_is_ignored_cannot_pester_by_gifts_or_through_a_pet() {
    backyard(&["Alice", "Bob"]).play(
        "Bob> e
        Bob> buy puppy
        Bob> w
        Alice> ignore bob
        Bob> give 1 coins alice
        Alice is not listening to you.
        Bob> order puppy say Woof.
        A puppy says
        Alice:
        ! Woof
        Alice> sleep
        wait 3
        Bob> wake alice
        Alice is not listening to you.",
    );
}

#[test]
fn a_cursed_thing_cannot_be_stashed_off() {
    let mut mud =
        Mud::new(&[&format!("{ANNEX}\n[[spawn]]\nobject = 104\nroom = 110"), PROVING_GROUND], &["start_room=110"]);
    mud.join("Alice", "warrior").play(
        "Alice> party Rats
        Alice> get ring
        Alice> wear ring
        Alice> stash ring
        You cannot remove a cursed ring: it is cursed.",
    );
}
