use crate::harness::hero;

#[test]
fn a_shot_needs_a_bow_arrows_and_a_clear_line_and_a_refusal_costs_nothing() {
    hero("warrior", 5).play(
        "Alice# goto 203
        Alice# load mob 200
        Alice# goto 202
        Alice> shoot hare
        You need to wield a weapon that shoots
        Alice# load obj 200
        Alice> wield bow
        Alice> shoot hare
        You have no arrows.
        Alice# load obj 201
        Alice> shoot hare west
        no clear shot
        Alice> close gate
        Alice> shoot hare east
        A closed door or darkness stops a shot
        Alice> open gate
        Alice# goto 200
        Alice> shoot guard
        4 rooms off, and a shot is spent at 4
        Alice> inventory
        some arrows (12)",
    );
}

#[test]
fn what_is_shot_comes_for_the_shooter() {
    hero("warrior", 5).play(
        "Alice# goto 203
        Alice# load mob 200
        Alice# goto 200
        Alice# load obj 200
        Alice# load obj 201
        Alice> wield bow
        Alice> shoot hare e
        A hare has not seen you. ... You shoot a hare to the east
        until A hare arrives from the east. ... A hare attacks you!
        Alice> shoot
        too close
        wait 2
        Alice> inventory
        some arrows (10)",
    );
}

#[test]
fn what_cannot_reach_the_shooter_takes_cover_and_a_thrown_weapon_lands_there() {
    hero("warrior", 5).play(
        "Alice# load mob 200
        Alice> n
        Alice# load obj 202
        Alice# load obj 202
        Alice> throw hare south
        A hare cannot get at you, and makes for cover.
        wait 3
        Alice> throw hare south
        no clear shot
        Alice> s
        A dart lies here.",
    );
}
