//! `search`, `dig` and collections.

use crate::sinkhole::{SINKHOLE, on_the_quay, on_the_quay_of};

#[test]
fn each_spot_and_each_tide_gives_each_player_only_so_much_even_across_a_crash() {
    let mut mud = on_the_quay(&["Alice", "Bob"]);
    mud.play(
        "Alice> south
        Alice> search
        You turn up a cockle! The curator wants one for the collection 'shells'.
        wait 3
        Alice> search sand
        You turn up a cockle! There is no more to search for in this spot.
        wait 3
        crash
        Alice> search
        You have been over this spot already. Move on.
        Alice> south
        Alice> search
        You turn up a cockle! You have had all that you can search for in this stretch, until the next tide.
        wait 3
        Alice> search
        until the next tide
        Bob> south
        Bob> search
        You turn up a cockle!
        Alice:
        until The sea draws back.
        Alice> south
        Alice> search
        You turn up a cockle!",
    );
    assert_eq!(mud.saved("a cockle"), 5);
}

#[test]
fn digging_needs_the_place_the_tool_and_the_time() {
    on_the_quay(&["Alice", "Bob"]).play(
        "Alice> dig
        There is nothing to dig for here.
        Alice> get spade
        Bob> east
        Bob> search
        you could 'dig'.
        Bob> dig
        You need a spade to dig here.
        Alice> east
        Alice> dig
        You turn up a whelk!
        Bob: Alice turns up a whelk.
        wait 301
        Alice> dig
        Nothing can be found here but at low water.",
    );
}

#[test]
fn a_builder_digs_for_finds_too_unless_they_name_a_way() {
    on_the_quay(&["Alice"]).grant("Alice", "admin").play("Alice> dig\nThere is nothing to dig for here.");
}

#[test]
fn a_search_shows_a_hidden_door() {
    on_the_quay(&["Alice"])
        .play("Alice> search\nYou find nothing hidden\nAlice> n\nAlice> search\na hidden panel to the east");
}

#[test]
fn a_find_may_be_money_or_something_that_bites() {
    let with = |find: &str| on_the_quay_of(&SINKHOLE.replace("[{ object = 800 }]", find), &["Alice"]);
    with("[{ gold = \"12\" }]").play("Alice> s\nAlice> search\nYou turn up 12 coins!\nwait 3\nAlice> gold\n112");
    with("[{ mobile = 803 }]")
        .play("Alice> s\nAlice> search\nYou turn up a seal!\nwait 2\nAlice> n\nmiddle of a fight");
}

#[test]
fn a_keeper_takes_one_of_each_piece_and_rewards_a_full_set_once() {
    let mut mud = on_the_quay(&["Alice"]);
    mud.set_scene("Alice", &["load obj 800", "load obj 800", "load obj 801", "advance self 2"]).play(
        "Alice> hint
        The curator wants something of yours: 'talk curator'. The way to The Brink: 2 north.
        Alice> run 2n
        until The curator waits. ... (collects)
        wait 1
        Alice> give cockle curator
        The curator takes a cockle, for 5 coins (shells, 1 of 2).
        Alice> give cockle curator
        so you keep it
        Alice> collections
        Shells 1 of 2 the curator
        Alice> collections sh
        Two would do. ... a cockle handed in a whelk you carry one ... at The Brink.
        Alice> talk curator
        (shells, 2 of 2). A full set! You have completed the collection 'shells'. You are given 50 coins.
        crash
        Alice> talk curator
        ! takes
        Alice> rankings collections
        1 Alice 2",
    );
    assert_eq!((mud.saved("a cockle"), mud.saved("a whelk"), mud.saved_gold()), (1, 0, 160));
}

#[test]
fn hint_leads_to_a_first_search_and_then_leaves_it_be() {
    on_the_quay(&["Alice"]).play(
        "Alice# advance self 2
        Alice> hint
        for those who 'search' ... The way to The Sands: south.
        Alice> south
        Alice> search
        wait 3
        Alice> junk cockle
        Alice> hint
        ! for those who",
    );
}
