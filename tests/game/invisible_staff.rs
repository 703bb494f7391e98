//! Staff who are `invis` give themselves away by no ordinary command, and no mortal can find them by probing.

use mudlark::Sandbox;

use crate::harness::{Mud, backyard, backyard_with};

/// Olga is the owner, and is `invis` in the same room and party as Bob, whose client takes GMCP.
fn unseen() -> Mud {
    let mut mud = backyard_with(
        "[[trigger]]\nvnum = 500\non = ['greet-all', 'speech']\nnumber = 100\ntext = '*'\nscript = 'say Hello, %actor.name%.'",
        &[],
    );
    mud.join_as_staff(&["Olga"]);
    mud.join("Bob", "warrior").form_party(&["Olga", "Bob"]).send("Bob", &[255, 253, 201]);
    mud.play("Olga> solo\nOlga> attach mob 500 elder\nOlga> advance self 30\nOlga> pronouns she\nOlga> invis");
    for vnum in [500, 503, 504, 505, 505, 106, 102, 9901] {
        mud.typed("Olga", &format!("load obj {vnum}"));
    }
    mud.sandbox.pulse(20);
    mud.sandbox.read(mud.client("Bob"));
    mud
}

/// All that Bob is sent when Olga types the line, as text and GMCP.
fn shown_to_bob(mud: &mut Mud, line: &str) -> String {
    mud.sandbox.send(mud.client("Olga"), format!("{line}\n").as_bytes());
    mud.sandbox.pulse(25);
    String::from_utf8_lossy(&mud.sandbox.read(mud.client("Bob"))).into_owned()
}

#[test]
fn no_mortals_command_names_them() {
    let mortal = |name: &&str| Sandbox::rank_for(name).unwrap() == "player";
    let mut heard = 0;
    for name in Sandbox::command_names().into_iter().filter(mortal) {
        let mut mud = unseen();
        for arguments in ["", "bob", "bowl", "bowl bob", "bob Hello.", "1 1", "bowl for 5", "door", "bread"] {
            // A party's state lists its members, whether they are online or not.
            let shown = shown_to_bob(&mut mud, &format!("{name} {arguments}")).replace(r#""name":"Olga""#, "");
            assert!(!shown.contains("Olga") && !shown.contains(" her "), "{name} {arguments}: {shown}");
            heard += usize::from(shown.contains("Someone"));
        }
    }
    assert!(heard > 20, "their speech should be heard");
}

#[test]
fn what_they_do_is_not_noticed_at_all() {
    let mut mud = unseen();
    for line in [
        "sit",
        "stand",
        "sleep",
        "wake",
        "wield bow",
        "remove bow",
        "hold torch",
        "put bowl sack",
        "get bowl sack",
        "drink flask",
        "sell bowl",
        "buy bread",
        "talk elder",
        "e",
        "w",
        "recall",
        "load obj 501",
        "junk ruby",
        "deposit 5",
        "smile",
        "look bob",
        "follow bob",
        "quit",
    ] {
        let shown = shown_to_bob(&mut mud, line);
        let is_talk = line == "smile";
        assert_eq!(shown.contains("omeone"), is_talk, "{line}: {shown}");
        assert!(!shown.contains("Hello") && !shown.contains("logged"), "{line}: {shown}");
    }
}

#[test]
fn a_mortal_gets_the_same_answers_as_if_they_had_left() {
    let answers = |mud: &mut Mud| -> Vec<String> {
        let probes =
            ["who", "where", "members", "group", "reply Hi.", "tell olga Hi.", "follow", "look olga", "invite olga"];
        probes.map(|line| mud.typed("Bob", line)).into()
    };
    let after = |leaving: &str| {
        let mut mud = unseen();
        mud.play(&format!("Olga> invis\nOlga> tell bob Hello.\nBob> follow olga\nOlga> {leaving}\nwait 2"));
        let group = mud.update("Bob", "group");
        (answers(&mut mud), group, mud.update("Bob", "party"))
    };
    assert_eq!(after("invis"), after("quit"));
}

#[test]
fn they_can_be_answered_without_being_named() {
    unseen().play(
        "Olga> tell bob Boo.
        Bob: Someone tells you, 'Boo.'
        Bob> reply Who is it?
        You tell someone, 'Who is it?'
        Olga: Bob tells you, 'Who is it?'
        Olga> trade bob
        That would give you away, since it needs your name.",
    );
}

#[test]
fn their_lamp_lights_only_their_own_way_and_listings_do_not_count_them() {
    let mut mud = backyard(&[]);
    mud.join_as_staff(&["Olga"]);
    mud.join("Bob", "warrior").play(
        "Olga> load obj 102
        Olga> hold torch
        Olga> teleport bob 102
        Olga> goto 102
        Bob> look
        The Cave
        Olga> invis
        Bob> look
        pitch black
        Olga> look
        The Cave",
    );
    mud.connect("Crawler").play("Crawler> MSSP-REQUEST\nPLAYERS 1 ");
}
