//! Cycles: what their phases change, their warnings, and being washed ashore.

use crate::sinkhole::{SINKHOLE, on_the_quay};

#[test]
fn tide_tells_the_phase_what_is_to_come_and_the_way_off_the_sands() {
    on_the_quay(&["Alice"]).play(
        "Alice> tide
        low water The sands are bare. High water in 5 minutes Low water in 7 minutes
        ! covered
        Alice> run 2s
        wait 2
        Alice> cycles
        This place will be covered in 4 minutes. 'run 2n' leads clear of it.",
    );
    crate::harness::mud(&["Alice"])
        .play("Alice> cycles\nNothing here comes and goes\nAlice> tide\nThere is no command");
}

#[test]
fn a_phase_changes_descriptions_exits_sectors_and_spawns_and_the_next_changes_them_back() {
    on_the_quay(&["Alice"]).play(
        "Alice> look
        A quay. [Exits: n e s] A spade lies here.
        ! seal
        wait 239
        ! foam
        wait 2
        A line of foam is coming.
        until The sea comes in.
        A seal arrives.
        Alice> look
        A quay. Waves slap at it. [Exits: n w] A seal bobs here.
        ! spade
        Alice> south
        The sea is over the sands.
        Alice> east
        you cannot go that way
        Alice> west
        The Drowned Dyke A wet bank. ... 98mv
        Alice> west
        until The sea draws back.
        A seal slips away.
        Alice> look
        A quay. [Exits: n e s] A spade lies here.
        Alice> south
        A crab is here.",
    );
}

#[test]
fn those_caught_out_are_warned_twice_and_washed_ashore_with_all_that_is_theirs() {
    let mut mud = on_the_quay(&["Alice", "Bob"]);
    mud.play("Bob> run 2s\nwait 2\nAlice> get spade\nAlice> south\nAlice> drop spade\nAlice> drop 9 coins");
    mud.drop_link("Bob").play(
        "Alice:
        until This place will be covered in 60 seconds. 'run n' leads clear of it.
        until This place will be covered in 15 seconds.
        until The sea takes you.
        The Quay
        Alice> get all
        9 coins ... a spade
        Alice> look
        Bob is here.",
    );
    assert_eq!((mud.saved("a spade"), mud.saved_gold()), (1, 200));
}

#[test]
fn the_tide_ends_a_fight_and_takes_its_creatures_with_it() {
    on_the_quay(&["Alice"]).play(
        "Alice> south
        wait 298
        Alice> kill crab
        until The sea takes you.
        Alice> north
        The Lane
        Alice> where crab
        You find nobody like that",
    );
}

#[test]
fn one_who_logs_in_where_the_sea_has_come_is_washed_ashore() {
    let mut mud = on_the_quay(&["Alice", "Bob"]);
    mud.play("Alice> run 2s\nwait 2\nAlice> quit\nwait 310");
    mud.log_in("Alice").play("wait 1\nYou are swept off your feet ... The Quay");
}

#[test]
fn a_restart_or_a_reload_finds_the_tide_where_it_was() {
    let mut mud = on_the_quay(&["Alice"]);
    mud.play("wait 310\nAlice> save\ncrash\nAlice> look\nWaves slap at it. [Exits: n w] A seal bobs here.");
    mud.play("Alice# reload\nAlice> look\nWaves slap at it. [Exits: n w] A seal bobs here.");
}

#[test]
fn names_of_phases_are_read_in_any_letter_case() {
    let area = SINKHOLE.replace("during = [\"high water\"]", "during = [\" High  Water\"]");
    crate::sinkhole::on_the_quay_of(&area, &["Alice"]).play("wait 301\nAlice> look\nWaves slap at it.");
}
