//! What a player of other games types without thinking.

use crate::harness::{Mud, hero, mud};

#[test]
fn a_run_follows_its_route_and_stops_at_a_shut_door_or_when_told() {
    hero("warrior", 1).play(
        "Alice> run 2e
        until Two Paces
        Alice> 2w
        until The Mark
        wait 1
        Alice# goto 202
        Alice> close gate
        Alice# goto 200
        Alice> run 4e
        until You stop running. Left to go: 'run 2e'.
        wait 1
        Alice> run 2w
        Alice> stop
        You stop running. Left to go: 'run w'.
        wait 2
        Alice> run 3x
        '3x' is no route.
        Alice> run 201n
        at most 200 steps
        Alice> run 99999999999999999999n
        ! One Pace",
    );
}

#[test]
fn a_run_stops_for_a_fight() {
    hero("warrior", 30).play(
        "Alice# load mob 102
        Alice> kill mule
        Alice> run 2e
        fight
        wait 2
        ! One Pace",
    );
}

#[test]
fn run_alone_follows_the_hint() {
    Mud::new(&[], &[]).join("Alice", "mage").play(
        "Alice> north
        Alice> hint
        Type 'run su', or just 'run'.
        Alice> run
        wait 3
        Alice> hint
        You are in the right place.",
    );
}

#[test]
fn go_walks_and_is_still_short_for_gossip() {
    mud(&["Alice", "Bob"]).play(
        "Alice> go
        go DIRECTION
        Alice> go north
        The Old Barn
        Alice> walk south
        The Muster Yard
        Bob:
        ! gossip
        Alice> go north is where the rats are
        Bob:
        north is where the rats are",
    );
}

#[test]
fn things_are_picked_up_equipped_identified_and_compared() {
    mud(&["Alice"]).play(
        "Alice> pick up a sword
        You get a notched sword.
        Alice> id sword
        1d6
        Alice> identify cap
        a leather cap
        Alice> equip sword
        You wield a notched sword
        Alice# load obj 200
        Alice> compare sword sword
        Name two
        Alice# load obj 9900
        Alice> compare sword
        is as good as a notched sword",
    );
}

#[test]
fn other_games_words_for_a_fight_work() {
    hero("thief", 10).play(
        "Alice# load mob 102
        Alice> glance mule
        A mule ... (100%)
        Alice> bs mule
        You need to wield
        Alice> attack a mule
        You attack a mule!
        wait 30
        Alice> diagnose
        A mule ... %)
        Alice# purge
        Alice# load mob 101
        Alice> murder dummy
        until is dead!
        Alice> loot
        You get 7 coins
        Alice> tap corpse
        it is gone
        Alice> hide
        wait 4
        Alice> visible
        The effect of hide ends.",
    );
}

#[test]
fn other_games_words_for_talk_work() {
    mud(&["Alice", "Bob"]).play(
        "Alice> ask bob where now
        You ask Bob, 'where now'
        Alice> yell help
        help
        Bob> noshout
        is muted
        Bob> nograts
        is muted
        Bob> nogossip
        is muted
        Alice> holler anyone
        anyone
        Bob:
        ! anyone",
    );
}

#[test]
fn other_games_words_for_oneself_work_and_the_rest_say_how_it_is_done_here() {
    mud(&["Alice"]).play(
        "Alice> worth
        You carry 100 coins ... need 400 more for level 2.
        Alice> whoami
        Alice, level 1 warrior
        Alice> count
        Alice
        Alice> autoall
        You turn autoloot on
        Alice> autolist
        autoloot on
        Alice> display [%h]
        [30]
        Alice> nosummon
        there is nothing to set
        Alice> train
        ! Did you mean
        Alice> levels
        1 (you) 0 kick ... a choice of 'path'",
    );
}

#[test]
fn semicolons_part_commands_only_when_asked_to() {
    mud(&["Alice"]).play(
        "Alice> say one;say two
        'one;say two'
        Alice> semicolons
        You turn semicolons on
        Alice> n;s
        wait 1
        The Old Barn ... The Muster Yard",
    );
}

#[test]
fn kicks_that_were_typed_ahead_end_with_the_fight() {
    let mut mud = hero("warrior", 30);
    mud.play("Alice# load mob 200\nAlice# set hare hp 100");
    mud.send("Alice", format!("kick hare\n{}say done\n", "kick\n".repeat(12)).as_bytes());
    mud.play("until A hare is dead!\nwait 5\n! whom\nYou say, 'done'");
}

#[test]
fn a_cure_for_the_unhurt_is_refused_and_costs_nothing() {
    hero("cleric", 30).play(
        "Alice> cast heal
        You have no wounds to heal. <291hp 292m
        Alice# set self hp 5
        Alice> cast heal
        ! no blind",
    );
}

#[test]
fn scan_takes_a_direction() {
    hero("warrior", 1).play("Alice> scan north\nthe warden\nAlice> scan east\n! warden");
}
