//! Nothing of a player's is destroyed or taken, but by a stated cause.

use std::fs;
use std::path::Path;

use crate::harness::{ANNEX, BACKYARD, Mud, PROVING_GROUND, backyard, backyard_with, hero, mud};

/// Alice puts a ruby in the crate that a reset has put in a sack, which lies in the shed.
fn ruby_two_deep(more: &str) -> Mud {
    let mut mud = backyard_with(more, &["Alice"]);
    mud.play("Alice# load obj 501\nAlice# goto 501\nAlice> put ruby sack\nYou put a ruby in a sack.");
    mud
}

#[test]
fn a_thing_in_a_bag_that_a_reset_made_outlasts_the_corpse_of_whoever_took_the_bag() {
    let mut mud = ruby_two_deep("");
    mud.play(
        "Alice# load mob 502
        until A crow gets a sack.
        Alice# slay crow
        until The corpse of a crow rots away.
        Alice> get ruby
        You get a ruby.",
    );
    assert_eq!(mud.saved("a ruby"), 1);
}

#[test]
fn purging_a_container_or_its_bearer_leaves_what_players_have_put_in_it() {
    let purger = "[[trigger]]\nvnum = 500\non = ['command']\ntext = 'sweep'\nscript = '%purge% %arg%'";
    for purge in [
        "Alice# purge sack",
        "Alice# load mob 502\nAlice# force crow get sack\nAlice# purge\nAlice> get ruby sack\nAlice> drop ruby",
        "Alice# load mob 502\nAlice# force crow get sack\nAlice# slay crow\nAlice# purge corpse",
        "Alice# attach room 500\nAlice> sweep sack",
        "Alice# attach room 500\nAlice> sweep",
    ] {
        let mut mud = ruby_two_deep(purger);
        mud.play(purge).play("Alice> get ruby\nYou get a ruby.");
        assert_eq!(mud.saved("a ruby"), 1, "{purge}");
    }
}

#[test]
fn a_bag_that_turns_into_food_is_eaten_without_its_contents() {
    backyard_with(
        "[[trigger]]\nvnum = 500\non = ['command']\nnumber = 7\ntext = 'bake'\nscript = '%transform% 503'",
        &["Alice"],
    )
    .play(
        "Alice# load obj 500
            Alice# load obj 501
            Alice> put ruby sack
            Alice# attach obj 500 sack
            Alice# set alice food 0
            Alice> bake
            Alice> eat bread
            You eat a loaf of bread.
            Alice> inventory
            a ruby",
    );
}

#[test]
fn what_is_put_in_an_old_bag_has_its_own_days() {
    let mut mud = Mud::new(&[BACKYARD], &["start_room=500", "game.litter_days=1"]);
    mud.join("Alice", "warrior").play(
        "Alice# load obj 500
        Alice# load obj 501
        Alice# load obj 505
        Alice> drop sack
        Alice> drop bowl
        Alice> quit
        wait 80000",
    );
    mud.log_in("Alice").play("Alice> put ruby sack\nAlice> quit\nwait 80000");
    assert_eq!([mud.saved("a bowl"), mud.saved("a ruby")], [0, 1]);
    mud.play("wait 8000");
    assert_eq!([mud.saved("a sack"), mud.saved("a ruby")], [0, 0]);
}

#[test]
fn gold_that_is_given_to_a_creature_is_kept_however_the_creature_goes() {
    for (ending, fetching) in [
        ("Alice> quit\nwait 1\ncrash", "get coins"),
        ("wait 1\ncrash", "get coins"),
        ("Alice# purge puppy", "get coins"),
        ("Alice# slay puppy\nuntil rots away", "get coins"),
        ("Alice> party Rats\nAlice# slay puppy", "get all corpse"),
    ] {
        let mut mud = backyard(&["Alice"]);
        mud.play("Alice> e\nAlice> buy puppy\nfor 10 coins\nAlice> give 30 coins puppy\nAlice> give 20 coins puppy");
        mud.play(ending).play(&format!("Alice> {fetching}\nYou get 50 coins\n! pooled\nAlice> score\nGold: 90"));
        assert_eq!(mud.saved_gold(), 90, "{ending}");
    }
}

#[test]
fn a_players_own_gold_is_not_loot_for_their_party() {
    mud(&["Alice", "Bob"]).play(
        "Alice> party Rats
        Bob# slay alice
        Alice> get all corpse
        You get 100 coins from
        Alice> score
        Gold: 100",
    );
}

#[test]
fn a_creature_that_cannot_be_fought_takes_nothing_that_could_not_be_had_back() {
    let mut mud = ruby_two_deep("");
    mud.play(
        "Alice# load obj 507
        Alice# load mob 503
        Alice> give letter sweeper
        A sweeper has no use for a letter, so you keep it.
        Alice> give 5 coins sweeper
        A sweeper has no use for your coins, so you keep them.
        Alice> drop letter
        wait 500
        ! gets
        Alice> get letter
        Alice> get sack
        Alice> recall
        wait 3
        Alice> give sack bowyer
        The bowyer will not take a sack with things in it. Empty it first.
        Alice> list
        ! sack",
    );
}

#[test]
fn junk_cannot_block_a_creature_that_waits_for_a_gift() {
    let mut mud = backyard_with(
        "[[trigger]]\nvnum = 500\non = ['receive']\nscript = 'say Thanks for %object.shortdesc%.'",
        &["Alice"],
    );
    mud.play("Alice# attach mob 500 elder").set_scene("Alice", &["load obj 507"; 60]);
    mud.play("Alice> give all elder\nAlice# load obj 501\nAlice> give ruby elder\nputs down ... Thanks for a ruby.");
    assert_eq!(mud.saved("a letter"), 60);
}

#[test]
fn a_deal_waits_after_any_change_but_a_plain_addition() {
    for change in ["trade remove sword", "trade remove 5 gold", "get ruby sack"] {
        backyard(&["Alice", "Bob"]).play(&format!(
            "Alice# load obj 9900
            Alice# load obj 500
            Alice# load obj 501
            Alice> put ruby sack
            Alice> trade bob
            Bob> trade accept
            Alice> trade add all
            Alice> trade add 5 gold
            Bob> trade add 50 gold
            Bob> trade offer
            wait 5
            Alice> {change}
            Alice> trade add 1 gold
            Alice> trade offer
            Alice> trade deal
            Bob> trade deal
            Alice has only just changed the offer, so that did not count.
            wait 2
            Bob> trade deal
            The trade is done."
        ));
    }
}

#[test]
fn a_number_in_a_shop_buys_what_it_stood_for_or_nothing() {
    backyard(&["Alice", "Bob"]).play(
        "Bob# load obj 505
        Bob# load obj 504
        Bob# load obj 500
        Bob> sell bowl
        Bob> sell bow
        Bob> sell sack
        Alice> list
        3 ... a bowl 4 ... a bow 5 ... a sack
        Bob> buy bowl
        Alice> buy 3
        What you saw as number 3 is no longer for sale. Type 'list' again.
        Alice> value 4
        for a bow.
        Alice> buy 4
        You buy a bow for 12 coins.
        Alice> list
        Alice> buy 3
        You buy a sack",
    );
}

#[test]
fn numbers_of_letters_and_quests_do_not_shift_under_the_player() {
    let mut mud = backyard(&["Alice", "Bob"]);
    for subject in ["One", "Two", "Three", "Four"] {
        mud.play(&format!("Bob> mail alice {subject}\nBob> Text.\nBob> @"));
    }
    mud.play(
        "Alice> mail
        Alice> mail delete 1
        Alice> mail delete 2
        from Bob: Two
        Alice> mail delete 1
        from Bob: Three
        Alice> quest list
        Alice> quest accept 1
        Alice> quest accept 2
        You take on 'Sentry'.
        Alice> quest accept 3
        Alice> quest
        Alice> quest abandon 1
        Alice> quest abandon 2
        You give up 'Sentry'.",
    );
}

#[test]
fn a_late_bid_or_purchase_never_gets_a_later_thing() {
    backyard(&["Alice", "Bob"]).play(
        "Alice# load obj 501
        Alice# load obj 507
        Alice> auction ruby
        Alice> auction cancel 1
        Alice> auction letter
        Bob> bid 50
        An auction has only just ended. If you mean number 2, say so
        Alice> auction cancel 2
        Alice> market sell ruby for 9
        Alice> market withdraw 1
        crash
        Alice> market sell letter for 90
        Bob> market buy 1
        There is no listing 1
        Alice> auction ruby
        Your auction is number 3.",
    );
}

#[test]
fn removing_a_curse_lifts_it_for_good_and_moves_nothing() {
    hero("cleric", 12).play(
        "Alice# load obj 104
        Alice> wear ring
        Alice> cast 'remove curse'
        The curse lifts from a cursed ring.
        wait 3
        crash
        Alice> equipment
        a cursed ring
        Alice> remove ring
        Alice> drop ring
        You drop a cursed ring.
        Alice# load obj 104
        Alice> drop ring
        it is cursed",
    );
}

/// Both have killed for the party, and Bob wears a cap from its pool.
fn party_with_a_worn_cap() -> Mud {
    let mut mud =
        backyard_with("[[spawn]]\nobject = 9901\nroom = 500\n[[spawn]]\nobject = 9900\nroom = 500", &["Alice", "Bob"]);
    mud.form_party(&["Alice", "Bob"]).kill_dummy("Alice").kill_dummy("Bob");
    mud.play("Bob> get cap\n(pooled)\nBob> wear cap\nAlice> get sword\n(pooled)");
    mud
}

#[test]
fn a_pooled_thing_that_its_wearer_wins_stays_on_and_one_that_they_lose_is_not_taken_in_silence() {
    let share = "Alice> share\nBob> yes\nAlice> equal\n2 a leather cap";
    party_with_a_worn_cap().play(share).play(
        "Bob> pick 2
        Alice> no more
        Bob> no more
        Bob gets a leather cap, besides 400 XP.
        Bob> equipment
        a leather cap
        ! pooled",
    );
    party_with_a_worn_cap()
        .play(share)
        .play("Bob> no more\nAlice> pick 2\nAlice> no more\nBob: You give up a leather cap, which was only on loan.");
}

#[test]
fn a_member_who_leaves_keeps_on_what_they_are_paid() {
    party_with_a_worn_cap().play(
        "Bob> /quit rats
        Bob> equipment
        a leather cap
        ! pooled",
    );
}

#[test]
fn what_lay_in_an_area_comes_back_when_a_reload_brings_the_area_back() {
    let folder = tempfile::tempdir().unwrap();
    let annex = folder.path().join("annex.toml");
    fs::write(folder.path().join("ground.toml"), PROVING_GROUND).unwrap();
    fs::write(&annex, ANNEX).unwrap();
    let mut mud = Mud::new(&[Path::to_str(folder.path()).unwrap()], &["start_room=9900"]);
    mud.join_as_staff(&["Alice"]);
    mud.play("Alice> goto 110\nAlice> drop 40 coins\nAlice> save");
    fs::remove_file(&annex).unwrap();
    mud.play("crash\nAlice> reload");
    fs::write(&annex, ANNEX).unwrap();
    mud.play("Alice> reload\nAlice> reload\nAlice> goto 110\nAlice> get all\nYou get 40 coins.\n! You get");
    assert_eq!(mud.saved_gold(), 100);
}

#[test]
fn a_player_finds_their_own_corpse_among_others() {
    backyard(&["Alice", "Bob", "Bobby"]).play(
        "Alice# slay bob
        Alice# slay bobby
        Bob> get all corpse
        You get 100 coins from the corpse of Bob.",
    );
}

#[test]
fn a_ware_that_has_gone_comes_off_the_table() {
    backyard(&["Alice", "Bob"]).play(
        "Bob# load obj 505
        Bob> sell bowl
        Alice> trade bowyer
        Alice> trade ask bowl
        Bob> buy bowl
        Bob> junk bowl
        Alice> trade remove bowl
        There is no 'bowl' on your side of the table.",
    );
}

#[test]
fn a_barter_takes_one_whole_thing_of_that_name() {
    let mut mud = mud(&["Alice", "Bob"]);
    mud.play(
        "Alice> get sword
        Alice> market sell sword for 3 teeth
        A price is gold or one thing.
        Alice> market sell sword for ash wand
        Bob# load obj 9903
        Bob# advance bob 10
        Bob> n
        Bob> zap rat
        wait 60
        Bob> s
        Bob> market buy 1
        not one that is partly used",
    );
    backyard(&["Alice", "Bob"]).play(
        "Alice# load obj 504
        Alice> market sell bow for arrows
        Bob# load obj 506
        Bob> market buy 1
        You buy a bow from Alice, for some arrows (20).",
    );
}
