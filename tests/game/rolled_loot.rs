//! Rolled items: where they come from, how they are saved and shown, and what a smith does with them.

use crate::harness::Mud;
use crate::sinkhole::{SINKHOLE, on_the_quay_of};

/// Every roll is a ring, called rare, with the whole of its budget, which is 1, in strength.
fn area() -> String {
    SINKHOLE
        .replace(", max_hit = [\"stout\"] }", " }\ngrades = [{ name = \"rare\", chance = 100 }]")
        .replace("flags = [\"peaceful\"]", "flags = [\"peaceful\", \"market\"]")
}

const RING: &str = "a brawny ring (rare: +1 str)";

fn with_a_ring(area: &str, names: &[&str]) -> Mud {
    let mut mud = on_the_quay_of(area, names);
    for name in names {
        mud.set_scene(name, &["advance self 10", "goto 804", "set self gold 1000"]);
    }
    mud.play("Alice# load loot trove");
    mud
}

#[test]
fn a_boss_leaves_rolled_loot_only_to_those_who_fought_it() {
    let mut mud = on_the_quay_of(&area(), &["Alice"]);
    mud.play("Alice# advance self 10\nAlice# load mob 811\nAlice# slay warden\nAlice> look in corpse\nIt is empty.");
    mud.play(&format!("Alice# load mob 811\nAlice> kill warden\nuntil On the body is {RING}.\nAlice> loot"));
    assert_eq!(mud.saved("a brawny ring"), 2);
}

#[test]
fn a_rolled_item_works_and_is_as_it_was_after_a_crash_and_a_reload() {
    let facts =
        "Alice> identify brawny\nA brawny ring +1 str; a rare roll; from level 5; weighs 0 pounds; worth 115 coins.";
    let mut mud = with_a_ring(&area(), &["Alice"]);
    let before = mud.typed("Alice", "score");
    mud.play(facts).play("Alice> wear ring\nAlice> save\ncrash").play(facts).play("Alice# reload").play(facts);
    let strength = |score: &str| score.split("Str ").nth(1).unwrap()[..2].trim().parse::<i32>().unwrap();
    assert_eq!(strength(&mud.typed("Alice", "score")), strength(&before) + 1);
}

#[test]
fn its_numbers_are_shown_in_a_trade_at_the_market_and_at_auction() {
    let mut mud = with_a_ring(&area(), &["Alice", "Bob"]);
    mud.send("Bob", &[255, 253, 201]).play("Alice> trade bob\nBob> trade accept\nAlice> trade add ring");
    mud.play("Bob: a brawny ring (rare: +1 str)");
    assert_eq!(mud.update("Bob", "trade")["theirs"]["items"][0]["name"], RING);
    mud.play(&format!(
        "Alice> trade cancel
        Alice> market sell ring for 5
        Bob> market
        {RING}
        Alice> market withdraw 1
        Alice> auction ring
        Bob: {RING}
        Bob> auction
        {RING}"
    ));
}

#[test]
fn each_is_a_lot_of_its_own_in_a_share_with_its_numbers() {
    let mut mud = with_a_ring(&area(), &["Alice", "Bob"]);
    mud.form_party(&["Alice", "Bob"]).play("Alice> south\nBob> south");
    for name in ["Alice", "Bob"] {
        mud.play(&format!("{name}# load mob 811\n{name}> kill warden\nuntil is dead!\n{name}> loot"));
    }
    mud.play(&format!("Alice> share\nBob> yes\nAlice> equal\n1 {RING} 1 ... 4 {RING} 1"));
}

#[test]
fn reforging_rolls_one_bonus_again_at_a_rising_price_and_is_saved() {
    let mut mud = with_a_ring(&area(), &["Alice"]);
    mud.play(
        "Alice> reforge
        23 46 a brawny ring (rare: +1 str)
        Alice> reforge brawny ring
        Name the bonus after the item: str. To reforge it takes 23 coins.
        Alice> reforge ring dex
        has no bonus to dex.
        Alice> hone ring str
        can hold no more str. You keep your money.",
    );
    mud.crash(Some(&[&area().replace("str = [\"brawny\"]", "dex = [\"nimble\"]")])).play(
        "Alice> reforge ring STR
        The curator takes 23 coins, and +1 str becomes +1 dex. You have a nimble ring (rare: +1 dex).
        crash
        Alice> reforge
        34 68 a nimble ring (rare: +1 dex)
        Alice> gold
        977
        Alice# set self gold 33
        Alice> reforge ring dex
        That takes 34 coins, and you have only 33.
        Alice# load obj 802
        Alice> reforge spade
        was not rolled
        Alice> south
        Alice> reforge
        There is one at The Brink.",
    );
}

#[test]
fn honing_raises_a_bonus_as_far_as_the_budget_and_no_further() {
    let mut mud = with_a_ring(&area(), &["Alice"]);
    // The same ring at level 10 has a budget of 2.
    mud.play("Alice> save").crash(Some(&[&area().replace("level = 5\nvalue = 100", "level = 10\nvalue = 100")])).play(
        "Alice> hone ring str
        +1 str becomes +2 str.
        Alice> hone ring str
        can hold no more str.",
    );
}

#[test]
fn an_item_that_is_reforged_after_it_was_offered_cannot_be_dealt_for_unseen() {
    with_a_ring(&area(), &["Alice", "Bob"]).play(
        "Alice> trade bob
        Bob> trade accept
        Alice> trade add ring
        Alice> trade offer
        Bob> trade offer
        wait 3
        Bob> trade deal
        Alice> reforge ring str
        Alice> trade deal
        ! The trade is done.
        Bob> inventory
        ! ring",
    );
}
