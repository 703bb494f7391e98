use mudlark::Disk;

use crate::harness::{Mud, mud};

/// Alice has put up a bag with a sword in it, and Bob 20 coins. Both have offered.
fn offered() -> Mud {
    let mut mud = mud(&["Alice", "Bob"]);
    mud.play(
        "Alice> get sword
        Alice# load obj 101
        Alice> put sword bag
        Alice> trade bob
        Bob> trade accept
        Alice> trade add bag
        Bob> trade add 20 gold
        You: choosing | Alice: choosing ... 20 coins | a bag [worth 10] | holding a notched sword
        Bob> trade deal
        Make your offer first
        Bob> trade offer
        Bob> trade deal
        Alice has not made an offer
        Alice> trade offer",
    );
    mud
}

#[test]
fn both_offer_both_deal_and_done_is_said_once_it_is_on_disk() {
    let mut mud = offered();
    mud.play("Alice> trade deal\nWaiting for Bob");
    assert_eq!(mud.update("Bob", "trade")["theirs"]["items"][0]["contents"][0]["name"], "a notched sword");
    mud.sandbox.set_disk(Disk::Stalled);
    mud.play("Bob> trade deal\n! done").sandbox.set_disk(Disk::Working);
    mud.play("The trade is done.\ncrash\nBob> get sword bag\nYou get\nAlice> score\nGold: 120");
}

#[test]
fn any_change_by_any_road_reopens_the_offer() {
    for (cheat, change) in [
        ("Alice", "get sword bag"),
        ("Alice", "trade remove bag"),
        ("Alice", "drop bag"),
        ("Alice", "auction bag"),
        ("Bob", "drop 90 coins"),
    ] {
        let honest = if cheat == "Alice" { "Bob" } else { "Alice" };
        offered().play(&format!("{honest}> trade deal\n{cheat}> {change}\n{cheat}> trade offer\n{cheat}> trade deal\n! done\n{honest}: changes their side"));
    }
}

#[test]
fn a_deal_typed_ahead_or_in_flight_never_accepts_a_swap() {
    let swap = "Alice> get sword bag\nAlice> trade offer\nAlice> trade deal";
    offered().play(swap).play("Bob> trade deal\nonly just changed\nwait 2\nBob> trade deal\nThe trade is done.");

    let mut mud = offered();
    mud.sandbox.set_disk(Disk::Stalled);
    mud.send("Bob", b"save\ntrade deal\n").play(swap).play("wait 10").sandbox.set_disk(Disk::Working);
    mud.play("Bob: only just changed\n! done");
}

#[test]
fn walking_off_quitting_a_lost_link_a_second_login_or_a_fight_cancels() {
    let endings: [fn(&mut Mud) -> &mut Mud; 5] = [
        |mud| mud.play("Alice> n"),
        |mud| mud.play("Alice> quit"),
        |mud| mud.play("Alice> trade cancel"),
        |mud| mud.drop_link("Alice"),
        |mud| mud.log_in("Alice"),
    ];
    for ending in endings {
        ending(&mut offered())
            .play("Bob: The trade is off\nBob> trade deal\nYou are not trading.\nBob> score\nGold: 100");
    }
    mud(&["Alice", "Bob"])
        .play("Alice> n\nBob> n\nAlice> trade bob\nBob> trade alice\nAlice> kill rat\nBob: Alice is in a fight");
}

#[test]
fn curses_weight_and_bad_amounts_move_nothing() {
    offered().play(
        "Alice# load obj 104
        Alice> trade add ring
        cursed
        Bob> trade add 81 gold
        only 100
        Bob> trade add 0 gold
        above zero
        Bob> trade add 1000000000000 gold
        only 100
        Alice# load obj 103
        Bob# load obj 103
        Alice> trade add boat
        Alice> trade offer
        wait 2
        Alice> trade deal
        Bob> trade deal
        You cannot carry that much weight.
        Bob> score
        Gold: 100",
    );
}
