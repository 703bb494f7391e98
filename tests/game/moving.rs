use crate::harness::{Mud, mud};

#[test]
fn doors_need_their_keys_move_both_sides_and_shut_at_a_reset() {
    mud(&["Alice", "Bob"]).play(
        "Bob# goto 101
        Alice# goto 100
        Alice> look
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
    mud(&["Alice"]).play("Alice# goto 100\nAlice> w\ncannot go that way\nAlice> open west\nno such door\nAlice> open panel\nAlice> w\nThe Nook");
}

#[test]
fn darkness_needs_a_light_and_lights_burn_out() {
    mud(&["Alice", "Bob"]).play(
        "Bob# goto 102
        Bob> look
        It is pitch black
        Alice# goto 102
        Alice> say boo
        Bob: Someone says, 'boo'
        Alice# load obj 102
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
        "Bob# goto 110
        Bob> n
        The Corner ... 97mv
        Bob# goto 100
        Alice# goto 100
        Bob> sw
        You need a boat
        Alice# load obj 103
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
        Alice# goto 100
        Alice> look at the sign
        mind the gap",
    );
}

#[test]
fn a_door_is_locked_only_when_shut_and_with_its_key_and_then_on_both_sides() {
    mud(&["Alice", "Bob"]).play(
        "Alice> lock hatch
        The hatch has no keyhole.
        Alice# goto 100
        Alice# load obj 100
        Bob# goto 101
        Alice> lock gate
        The gate is already locked.
        Alice> unlock gate
        You unlock the gate.
        Bob> lock gate
        The gate needs a key that you are not holding.
        Bob> open gate
        You open the gate.
        Alice> lock gate
        You have to close the gate first.
        Alice> close gate
        Alice> lock gate
        You lock the gate.
        Bob> open gate
        The gate is locked.
        Alice> autodoor on
        You turn autodoor on
        Alice> north
        You unlock the gate. You open the gate. The Vault",
    );
}

#[test]
fn each_direction_leads_its_own_way() {
    const COMPASS: &str = "format = 1
        area = { name = 'Compass', vnums = [1, 9] }
        room = [
          { vnum = 1, name = 'Hub', description = '', exits = { northeast = 2, northwest = 3, east = 4, up = 5 } },
          { vnum = 2, name = 'Barn', description = '', exits.southwest = 1 },
          { vnum = 3, name = 'Mill', description = '', exits.southeast = 1 },
          { vnum = 4, name = 'Forge', description = '', exits.west = 1 },
          { vnum = 5, name = 'Loft', description = '', exits.down = 1 },
        ]";
    Mud::new(&[COMPASS], &["start_room=1"]).join("Alice", "warrior").play(
        "Alice> southeast
        cannot go that way
        Alice> northeast
        Barn
        Alice> southwest
        Hub
        Alice> ne
        Barn
        Alice> sw
        Hub
        Alice> northwest
        Mill
        Alice> southeast
        Hub
        Alice> nw
        Mill
        Alice> se
        Hub
        Alice> east
        Forge
        Alice> west
        Hub
        Alice> up
        Loft
        Alice> down
        Hub",
    );
}

#[test]
fn postures_are_seen_by_others_and_taken_only_once() {
    mud(&["Alice", "Bob"]).play(
        "Alice> stand
        You are standing already.
        Alice> sit
        You sit down.
        Bob: Alice sits down.
        Alice> rest
        You settle down to rest.
        Alice> north
        You are resting. Type 'stand' first.
        Alice> wake
        You are awake already.
        Alice> sleep
        You lie down and go to sleep.
        Bob> look
        Alice is sleeping here.
        Alice> wake
        You wake and stand up.
        Alice> sit
        Alice> stand
        You stand up.
        Alice> north
        The Old Barn",
    );
}

#[test]
fn one_who_stops_following_stays_behind() {
    mud(&["Alice", "Bob"]).play(
        "Bob> unfollow
        You are not following anyone.
        Bob> follow alice
        You now follow Alice.
        Bob> unfollow
        You stop following Alice.
        Alice: Bob stops following you.
        Alice> north
        Bob> look
        The Muster Yard",
    );
}

#[test]
fn the_areas_are_listed_with_their_levels() {
    mud(&["Alice"]).play("Alice> areas\nany The Annex ... 1-4 The Proving Ground");
}
