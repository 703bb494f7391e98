//! Quick groups, and what parties have in common with them.

use crate::harness::{Mud, mud, mud_with};

fn grouped() -> Mud {
    let mut mud = mud(&["Alice"]);
    mud.join("Bob", "cleric").play(
        "Alice# goto 110
        Bob# goto 110
        Alice> group bob
        Bob must first type 'follow Alice'.
        Bob> follow alice
        Alice> group bob
        Bob joins the group.",
    );
    mud
}

#[test]
fn a_group_talks_reports_splits_and_parts() {
    grouped().play(
        "Bob> group
        The group of Alice ... Alice 1 warrior 30/30 20/20 ... Bob 1 cleric 30/30 43/43
        Bob> gsay ready
        [group] Bob: ready
        Alice> report
        You report 30/30
        Bob:
        Alice reports 30/30
        Alice> split 11
        You split 11 coins 2 ways, and keep 6
        Bob> gold
        You carry 105 coins
        Bob> ungroup
        You leave the group.
        Alice> split 10
        Nobody of your group is here",
    );
}

#[test]
fn a_group_is_paid_at_each_kill_and_autosplit_shares_the_coins() {
    let mut mud = grouped();
    mud.play("Alice> autosplit\nYou turn autosplit on").kill_dummy("Alice").play("You split 7 coins 2 ways");
    let xp =
        ["Alice", "Bob"].map(|name| mud.send(name, &[255, 253, 201]).update(name, "status")["xp"].as_i64().unwrap());
    assert!(xp[0] > xp[1] && xp[1] > 0 && xp[0] + xp[1] >= 400, "{xp:?}");
}

#[test]
fn a_healer_has_the_tank_in_the_prompt_and_is_paid_for_healing() {
    let bobs_xp = |help: &str| {
        let mut mud = grouped();
        mud.play("Alice# advance self 4\nBob# advance self 4\nAlice# load mob 206\nAlice> kill guard\nwait 12");
        mud.play(help).play("Alice# set guard hp 1\nuntil is dead!");
        mud.send("Bob", &[255, 253, 201]).update("Bob", "status")["xp"].as_i64().unwrap()
    };
    assert!(bobs_xp("Bob> cast 'cure light' alice\nYou lay a warm hand ... Alice ...%>") > bobs_xp(""));
}

#[test]
fn a_party_can_vote_to_be_paid_as_it_earns() {
    let mut mud = mud(&["Alice", "Bob"]);
    mud.form_party(&["Alice", "Bob"]).play(
        "Alice> payout
        The rule is to keep experience in the pool
        Alice> payout earned
        Bob> yes
        From now on the rule is to pay experience as it is earned.
        crash
        Alice# goto 110",
    );
    mud.kill_dummy("Alice").play("Alice> worth\nYou have 400 experience\n! pool");
}

#[test]
fn a_pooled_thing_stays_pooled_in_another_members_hands_and_any_lot_can_be_examined() {
    let mut mud = mud(&["Alice", "Bob"]);
    mud.form_party(&["Alice", "Bob"]).play(
        "Alice# goto 122
        Bob# goto 122
        Alice> kill scarecrow
        until is dead!
        Alice> loot
        You get a notched sword
        Alice> give sword bob
        You give a notched sword to Bob
        Bob> drop sword
        is pooled
        Bob> examine tooth
        A rat's tooth (pooled)",
    );
}

#[test]
fn a_share_that_waits_for_the_absent_says_how_long_and_the_absent_are_told_of_their_settling() {
    let mut mud = mud_with(&["party.absent_hours=1"], &["Alice", "Bob"]);
    mud.form_party(&["Alice", "Bob"]).play("Alice# goto 110\nBob# goto 110").kill_dummy("Alice").kill_dummy("Bob");
    mud.play(
        "Alice> quit
        Bob> share
        Alice contributed and is offline. If they stay away for 60 minutes more ... '/quit Rats'
        wait 3700
        Bob> share",
    );
    mud.log_in("Alice").play("You were settled with, since you had been away");
}
