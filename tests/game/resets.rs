//! Whatever a player does with a spawned mobile or container, the area comes back whole.

use crate::harness::{Mud, backyard, backyard_with};

/// Alice, of that class and level 30, beside the sentry in the orchard.
fn beside_the_sentry(class: &str) -> Mud {
    let mut mud = backyard(&[]);
    mud.join("Alice", class).play("Alice# advance alice 30\nAlice> s");
    mud
}

#[test]
fn a_charmed_sentinel_goes_home_when_the_charm_ends() {
    beside_the_sentry("mage").retry("Alice", "cast charm sentry", "now follows you").play(
        "wait 4
        Alice> n
        Alice> order sentry sleep
        until A sentry shakes off a charm.
        until A sentry leaves south.
        Alice> s
        A sentry is here.",
    );
}

#[test]
fn one_that_cannot_walk_home_is_back_after_the_next_reset() {
    let mut mud = beside_the_sentry("mage");
    mud.play("Alice# goto 503").retry("Alice", "cast summon sentry", "drawn here").play(
        "wait 100
        until A sentry goes back to where
        Alice# goto 504
        A sentry is here.
        ! A sentry",
    );
}

#[test]
fn one_that_was_robbed_or_disarmed_has_its_things_again() {
    let mut mud = beside_the_sentry("thief");
    mud.retry("Alice", "steal bowl sentry", "You get a bowl").retry("Alice", "steal coins sentry", "You get 20 coins");
    mud.play("wait 4\nAlice# force sentry remove bow\nAlice# restore sentry\nAlice# zreset\nAlice# stat sentry");
    let sheet = mud.screen().clone();
    assert!(sheet.contains("gold 40") && sheet.matches("a bowl").count() == 1, "{sheet}");
    mud.play("Alice> look sentry\nwielded a bow");
}

#[test]
fn a_container_is_whole_again_whatever_was_done_with_it() {
    for deed in [
        "Alice> get crate sack",
        "Alice> get crate sack\nAlice> open crate\nAlice> get bowl crate\nAlice> put crate sack",
        "Alice> get crate sack\nAlice> get sack\nAlice> drop sack",
    ] {
        let mut mud = backyard(&["Alice"]);
        mud.play("Alice# goto 501").play(deed).play(
            "Alice# zreset
            Alice> get crate sack
            Alice> open crate
            You open a crate.
            Alice> get bowl crate
            You get a bowl",
        );
    }
}

#[test]
fn a_put_fills_the_container_that_came_before_it() {
    let mut mud =
        Mud::new(&[concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/two-crates.are")], &["start_room=100"]);
    mud.join("Alice", "warrior").play(
        "Alice> get plum crate
        You get a plum
        Alice# zreset
        Alice> look in crate
        It holds: a plum <
        Alice> n
        Alice> look in crate
        It holds: a pear <",
    );
}

#[test]
fn a_reset_that_moves_a_door_or_a_lid_says_so() {
    backyard_with("[[spawn]]\nobject = 508\nroom = 500", &["Alice"]).play(
        "Alice> open door
        Alice> close door south
        Alice> open crate
        wait 100
        until A crate closes.
        The door to the north closes. The door to the south opens.
        wait 700
        ! closes",
    );
}

#[test]
fn a_thing_that_waits_at_the_market_does_not_use_up_a_limit() {
    backyard_with("[[spawn]]\nobject = 501\nroom = 500\nlimit = 1", &["Alice"]).play(
        "Alice> get ruby
        Alice# zreset
        Alice> get ruby
        You see no 'ruby' here.
        Alice> market sell ruby for 1000000
        Alice# zreset
        Alice> get ruby
        You get a ruby.",
    );
}

#[test]
fn a_mobile_that_was_camped_comes_back_with_its_triggers_and_no_other_gets_them() {
    let spawns = "
        [[spawn]]\nmobile = 102\nroom = 503
        [[spawn]]\nmobile = 502\nroom = 501\ncount = 2
        [[spawn]]\nattach = 500\nto = 'mobile'
        [[trigger]]\nvnum = 500\non = ['talk']\nscript = 'say Caw.'";
    backyard_with(spawns, &["Alice"]).play(
        "Alice# goto 501
        Alice# purge
        wait 100
        until will not come back while anyone waits here
        Alice# goto 500
        wait 2
        Alice# goto 501
        Alice> talk crow
        Caw.
        Alice> talk 2.crow
        Caw.
        Alice# goto 503
        Alice> talk mule
        ! Caw.",
    );
}
