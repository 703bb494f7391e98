use crate::harness::mud;

#[test]
fn doors_need_their_keys_move_both_sides_and_shut_at_a_reset() {
    mud(&["Alice", "Bob"]).play(
        "Bob> goto 101
        Alice> goto 100
        A red sign hangs here. [Exits: (n) e d sw]
        Alice> n
        The gate is closed.
        Alice> open gate
        The gate is locked.
        Alice> unlock north
        needs a key
        Alice> open chest
        Alice> get key chest
        Alice> unlock gate north
        Alice> open n
        You open the gate.
        Bob: The gate to the south opens.
        wait 62
        Bob> open door
        The gate is locked.
        Alice> autodoor
        Alice> n
        You unlock the gate. You open the gate. The Vault",
    );
}

#[test]
fn a_hidden_door_answers_only_to_its_name() {
    mud(&["Alice"]).play("Alice> goto 100\nAlice> w\ncannot go that way\nAlice> open west\nno such door\nAlice> open panel\nAlice> w\nThe Nook");
}

#[test]
fn darkness_needs_a_light_and_lights_burn_out() {
    mud(&["Alice", "Bob"]).play(
        "Bob> goto 102
        It is pitch black
        Alice> goto 102
        Alice> say boo
        Bob: Someone says, 'boo'
        Alice> load obj 102
        Alice> hold torch
        Bob> look
        The Cave ... Alice is here.
        wait 151
        Bob> look
        It is pitch black",
    );
}

#[test]
fn terrain_costs_moves_and_water_needs_a_boat() {
    mud(&["Alice", "Bob"]).play(
        "Bob> goto 110
        Bob> n
        The Corner ... 97mv
        Bob> goto 100
        Alice> goto 100
        Alice> grant bob player
        Bob> sw
        You need a boat
        Alice> load obj 103
        Alice> give boat bob
        Bob> southwest
        The Pond
        Bob> ne
        Bob> down
        death trap ... The Muster Yard ... The corpse of Bob",
    );
}

#[test]
fn followers_come_along_but_never_in_a_circle() {
    mud(&["Alice", "Bob"]).play(
        "Bob> follow alice
        Alice> follow bob
        round in circles
        Alice> n
        Bob arrives from the south.
        Bob: You follow Alice. The Old Barn
        Bob> recall
        The Muster Yard",
    );
}

#[test]
fn positions_gate_commands_and_sleepers_hear_nothing() {
    mud(&["Alice", "Bob"]).play(
        "Alice> sleep
        Bob> say hello
        Alice:
        ! hello
        Alice> look
        You are asleep.
        Bob> wake alice
        Alice> n
        You are sitting. Type 'stand' first.",
    );
}

#[test]
fn the_surroundings_can_be_surveyed() {
    mud(&["Alice"]).play(
        "Alice> scan
        1 north a barn rat (x2)
        Alice> exits
        north The Old Barn down the hatch is closed
        Alice> where newt
        a cave newt The Deep Cellar
        Alice> time
        7 in the morning
        Alice> weather
        The sky is clear.
        Alice> goto 100
        Alice> look at the sign
        mind the gap",
    );
}
