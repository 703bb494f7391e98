//! Every way of doing a thing fires its trigger.

use crate::harness::{Mud, backyard_with};

/// Alice, a mortal of that class and level 30, with Bob, and a trigger that says "Fired." and forbids what it can.
fn with_trigger(class: &str, on: &str, keys: &str) -> Mud {
    let more = format!(
        "[[trigger]]\nvnum = 500\non = ['{on}']\n{keys}\nscript = '''\n%echo% Fired.\nreturn {}\n'''
        [[object]]\nvnum = 510\nkeywords = 'dart'\nname = 'a dart'\nlook = 'A dart.'\ntype = 'weapon'\nwear = ['wield']
        value = 10\nweapon = {{ skill = 'range', damage = '1d2', min = 1, max = 2 }}",
        u8::from(on == "command"),
    );
    let mut mud = backyard_with(&more, &["Bob"]);
    mud.join("Alice", class).play("Alice# advance alice 30");
    mud
}

#[test]
fn an_items_trigger_can_forbid_every_way_of_parting_with_it() {
    for (on, lines) in [
        ("drop", "drop dart"),
        ("drop", "junk dart"),
        ("drop", "auction dart"),
        ("drop", "market sell dart for 5"),
        ("drop", "s\nAlice> throw sentry"),
        ("give", "give dart bob"),
        ("give", "sell dart"),
        ("give", "trade bowyer\nAlice> trade add dart"),
        ("remove", "s\nAlice> wield dart\nAlice> throw sentry"),
    ] {
        let mut mud = with_trigger("warrior", on, "");
        mud.play(&format!("Alice# load obj 510\nAlice# attach obj 500 dart\nAlice> {lines}\nFired."));
        assert!((mud.typed("Alice", "inventory") + &mud.typed("Alice", "equipment")).contains("a dart"), "{lines}");
    }
}

#[test]
fn handing_a_thing_over_for_a_quest_is_giving_it() {
    for line in ["give letter bowyer", "talk bowyer"] {
        let lines =
            format!("Alice> quest accept post\nAlice# attach obj 500 letter\nAlice> {line}\nFired.\n! finished");
        with_trigger("warrior", "give", "").play(&lines);
    }
}

#[test]
fn a_rooms_drop_trigger_is_shown_coins_as_an_object() {
    with_trigger("warrior", "drop", "").play(
        "Alice# attach room 500\nAlice> drop 5 coins\nFired.\nAlice> score\nGold: 100\nAlice> inventory\nnothing",
    );
}

#[test]
fn stealing_and_scavenging_are_getting() {
    let mut mud = with_trigger("thief", "get", "");
    mud.play("Alice# load obj 501\nAlice# attach obj 500 ruby\nAlice> s\nAlice> give ruby sentry");
    mud.play("Alice> steal ruby sentry\nFired.\n! You get");
    mud.play("Alice# force sentry drop ruby\nAlice# load mob 502\nuntil Fired.\n! gets a ruby");
}

#[test]
fn picking_a_lock_is_working_a_door() {
    with_trigger("thief", "door", "").play("Alice# goto 100\nAlice# attach room 500\nAlice> pick gate\nFired.\n! lock");
}

#[test]
fn a_wand_casts_and_a_key_of_the_hud_or_an_abbreviation_is_a_command() {
    with_trigger("mage", "cast", "")
        .play("Alice> s\nAlice# attach mob 500 sentry\nAlice# load obj 9903\nAlice> zap sentry\nFired.\n! You point");
    with_trigger("warrior", "command", "text = 'kill'")
        .play("Alice> s\nAlice# attach room 500\nAlice> k sentry\nFired.\n! attack");
    with_trigger("warrior", "command", "text = '*'")
        .play("Alice> bind 1 kick\nAlice# attach room 500\nAlice> 1\nFired.");
}

#[test]
fn arriving_by_magic_is_entering_and_is_greeted() {
    with_trigger("warrior", "enter", "").play("Alice> e\nBob# attach room 500\nAlice> recall\nThe Backyard ... Fired.");
    with_trigger("warrior", "greet", "")
        .play("Alice> e\nBob# attach mob 500 elder\nAlice> recall\nThe Backyard ... Fired.");
}

#[test]
fn a_mobile_engages_when_it_attacks_and_dies_when_it_is_slain() {
    with_trigger("warrior", "engage", "")
        .play("Alice# load mob 100\nAlice# attach mob 500 ogre\nuntil An ogre attacks\nFired.");
    with_trigger("warrior", "death", "")
        .play("Alice# attach mob 500 elder\nAlice# slay elder\nFired. ... The elder is dead!");
}

#[test]
fn the_timer_of_a_thing_runs_once_it_is_bought_and_when_it_is_in_a_bag_at_login() {
    let more = "
        [[trigger]]\nvnum = 500\non = ['timer']\nscript = '%echo% Fired.'
        [[object]]\nvnum = 510\nkeywords = 'egg'\nname = 'an egg'\nlook = 'An egg.'\ntype = 'trash'\nvalue = 1\ntimer = 1\ntriggers = [500]
        [[shop]]\nkeeper = 505\nsells = [510]";
    backyard_with(more, &["Alice"]).play(
        "Alice# purge bowyer
        Alice# load obj 500
        Alice> buy egg
        until Fired.
        Alice> junk egg
        Alice> buy egg
        Alice> put egg sack
        wait 1
        crash
        Alice> inventory
        until Fired.",
    );
}
