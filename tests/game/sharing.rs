use mudlark::Disk;

use crate::harness::{Mud, mud};
use crate::parties::loot_scarecrow;

/// Alice and Bob, with 48 and 49 points of: 1 sword (30), 2 cap (12), 3 bag (10), 4 tooth (5), 5 coins (40).
pub fn picking() -> Mud {
    let mut mud = mud(&["Alice", "Bob", "Cara"]);
    loot_scarecrow(mud.form_party(&["Alice", "Bob", "Cara"])).play("Bob# goto 120").kill_dummy("Bob").play(
        "Cara> /share rats
        Alice> yes
        Bob> yes
        Cara> equal
        No vote is waiting
        Alice> proportional
        Bob> equal
        The share is equal, 1 to 1. You gain 245 experience points. ... 1 a notched sword 1 30 ... You have 48 points",
    );
    mud
}

#[test]
fn picks_stop_at_the_points_and_leftovers_fall_in_the_middle() {
    let mut mud = picking();
    mud.play("Alice> pick 1\nAlice> pick 1\nalready\nAlice> pick 9\nfrom 1 to 5\nAlice> pick 5\nYou pick 19 coins. That reaches your points.");
    assert_eq!(mud.update("Alice", "share")["lots"][4]["picked"], 19);
    mud.play(
        "Alice> pick 2
        finished picking
        Bob> pick 2
        Bob> no more
        Alice gets a notched sword and 19 coins, besides 245 XP. Bob gets a leather cap, besides 245 XP.
        Left on the ground at The Lane: a bag, a rat's tooth and 21 coins.
        crash
        Bob> e
        Bob> get all
        ! pooled
        Bob> share
        is empty",
    );
}

#[test]
fn a_contested_thing_goes_by_lot_and_the_loser_is_made_good() {
    picking().play("Alice> pick 1\nBob> pick 1\nwait 120\nAlice and Bob drew lots for a notched sword.\ngets a leather cap, a bag, a rat's tooth and 3 coins, besides 245 XP.");
}

#[test]
fn a_crash_or_a_leaver_returns_the_loot_to_the_pool_but_not_the_xp() {
    picking().play("Alice> pick 1\nwait 1\ncrash\nAlice> pick 2\nin no share\nAlice> party\nPooled: 0 XP; ... a notched sword ... 40 coins");
    picking().play("Alice> pick 1\nBob> /quit rats\nAlice: The share is off");
}

#[test]
fn one_who_quits_the_game_while_picking_collects_later_and_done_waits_for_the_disk() {
    let mut mud = picking();
    mud.play("Bob> pick 1\nBob> quit\nAlice> no more").sandbox.set_disk(Disk::Stalled);
    mud.play("wait 125\n! is done").sandbox.set_disk(Disk::Working);
    mud.play("The share is done.").log_in("Bob").play("Bob> collect\na notched sword");
}

#[test]
fn a_proportional_share_gives_more_to_whoever_did_more() {
    let mut mud = mud(&["Alice", "Bob"]);
    loot_scarecrow(mud.form_party(&["Alice", "Bob"])).play("Bob# goto 120").kill_dummy("Bob").kill_dummy("Bob").play(
        "Alice> proportional
        No vote is waiting
        Alice> share
        Bob> yes
        Alice> proportional
        Bob> proportional
        The share is proportional, 2 to 0. You gain 593 experience points.
        Alice: You gain 297 experience points.",
    );
}
