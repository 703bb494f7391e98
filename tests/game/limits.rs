//! The limits that `docs/admins.md` states, each at its edge and just past it.

use mudlark::Sandbox;

use crate::harness::{Mud, mud, staff};

fn name(index: usize) -> String {
    "Bot".chars().chain([26, 1].map(|place| char::from(b'a' + (index / place % 26) as u8))).collect()
}

fn crowd(count: usize) -> Mud {
    let mut mud = mud(&["Alice"]);
    for name in (0..count).map(name) {
        mud.join(&name, "warrior");
    }
    mud
}

/// Alice is staff only if the line needs it.
fn game_for(line: &str) -> Mud {
    let verb = line.split(' ').next().unwrap();
    if Sandbox::rank_for(verb).unwrap() == "player" { mud(&["Alice"]) } else { staff(&["Alice"]) }
}

/// `step` may be taken that many times, and then is refused.
#[track_caller]
fn fill(mud: &mut Mud, most: usize, refusal: &str, step: impl Fn(usize) -> String) {
    for index in 0..most {
        mud.play(&format!("{}\n! {refusal}", step(index)));
    }
    mud.play(&format!("{}\n{refusal}", step(most)));
}

#[test]
fn texts_may_be_as_long_as_stated_and_no_longer() {
    for (line, most, refusal, answer) in [
        ("title #", 50, "at most 50 characters", "You are now Alice xxx"),
        ("prompt #", 120, "Keep it to 120", "xxx"),
        ("alias # look", 20, "up to 20 letters", "now stands for"),
        ("alias long #", 1000, "at most 1000 bytes", "now stands for"),
        ("party #", 20, "to 20", "You found the party"),
        ("board post general #", 60, "at most 60 characters", "@"),
        ("ban 192.0.2.1 1h #", 200, "at most 200 characters", "is banned"),
        ("say #", 4092, "too long (over 4096 bytes)", "You say"),
    ] {
        let of_length = |length| line.replace('#', &"x".repeat(length));
        let mut mud = game_for(line);
        mud.play(&format!("Alice> {}\n{refusal}", of_length(most + 1)));
        mud.play(&format!("Alice> {}\n! {refusal}\n{answer}", of_length(most)));
    }
}

#[test]
fn numbers_may_be_as_large_as_stated_and_no_larger() {
    for (line, most, refusal, answer) in [
        ("shutdown #", 86_400u64, "at most 86400 seconds", "will shut down"),
        ("drop # coins", 1_000_000_000_000, "too large a number", "You have only 100 coins."),
        ("advance self #", 30, "from 1 to 30", "You are now level 30."),
        ("set self alignment #", 1000, "to 1000", "now has alignment 1000"),
    ] {
        let with = |number: u64| line.replace('#', &number.to_string());
        let mut mud = game_for(line);
        mud.play(&format!("Alice> {}\n{refusal}", with(most + 1)));
        mud.play(&format!("Alice> {}\n! {refusal}\n{answer}", with(most)));
    }
    let nested = |depth| format!("Alice> {}look", "at 9901 ".repeat(depth));
    staff(&["Alice"]).play(&format!("{}\nThe Old Barn\n{}\nonly 12 deep", nested(11), nested(12)));
}

#[test]
fn a_player_may_have_as_many_of_each_thing_as_stated_and_no_more() {
    for (step, most, refusal) in [
        ("Alice> alias NAME look", 100, "at most 100 aliases"),
        ("Alice> ignore NAME", 200, "at most 200 players"),
        ("Alice> party NAME", 20, "in 20 parties"),
        ("Botaa> bug NAME", 50, "too many open reports"),
        ("Botaa> board post general NAME\nBotaa> Text.\nBotaa> @", 20, "You have 20 posts"),
        ("Alice# load obj 9902\nAlice> market sell tooth for 5", 20, "You have 20 things for sale"),
        ("Alice# load obj 9902\nAlice> auction tooth for 5", 3, "3 for one seller"),
        ("Alice# load obj 9902", 60, "on the ground"),
    ] {
        // What is refused is refused at the first line that could be.
        let mut mud = crowd(1);
        (0..most).for_each(|index| _ = mud.play(&format!("{}\n! {refusal}", step.replace("NAME", &name(index)))));
        let last = step.split("\nBotaa").next().unwrap();
        mud.play(&format!("{}\n{refusal}", last.replace("NAME", &name(most))));
    }
}

#[test]
fn what_players_share_holds_as_much_as_stated_and_no_more() {
    let mud = &mut crowd(51);
    for index in 0..500 {
        mud.play(&format!("{0}> board post general Hi\n{0}> Text.\n{0}> @\nThat is post", name(index % 50)));
    }
    mud.play("Alice> board post general Hi\nfull, at 500 posts");
    for name in (0..50).map(name) {
        mud.play(&format!("{name}> mail alice Hi\n{name}> Text.\n{name}> @\nis sent"));
    }
    mud.play(&format!("{}> mail alice Hi\nfull, at 50 letters", name(50)));
    fill(mud, 2000, "too many open reports", |index| format!("{}> bug Broken.", name(index % 51)));
    fill(mud, 30, "at most 30 auctions", |index| {
        format!("Alice# load obj 9902\nAlice> give tooth {0}\n{0}> auction tooth for 5", name(index))
    });
    let members: Vec<String> = (0..50).map(name).collect();
    mud.form_party(&members.iter().map(String::as_str).collect::<Vec<_>>());
    mud.play("Botaa> invite alice\nfull, at 50 members");
}

#[test]
#[ignore = "slow"]
fn there_may_be_ten_thousand_bans_and_no_more() {
    let ban = |index| format!("Alice> ban 10.0.{}.{} 1h", index / 250, index % 250);
    fill(&mut staff(&["Alice"]), 10_000, "There are 10000 bans", ban);
}

#[test]
fn floors_containers_and_hands_hold_as_much_as_stated_and_nothing_is_lost() {
    let mud = &mut mud(&["Alice"]);
    mud.play("Alice# goto 121\nAlice# load obj 101");
    // These make 999 teeth, in handfuls that she can carry.
    for _ in 0..27 {
        mud.set_scene("Alice", &["load obj 9902"; 37]);
        assert_eq!(mud.typed("Alice", "put all.tooth bag").matches("You put").count(), 37);
    }
    mud.play("Alice# load obj 9902\non the ground\nAlice> get tooth\ncannot carry that many things");
    mud.play("Alice> drop bag\nAlice> get tooth\nAlice> put tooth bag\nYou put");
    mud.play("Alice# load obj 9902\nAlice> put tooth bag\nno room in a bag");
    mud.play("Alice# goto 122\nAlice# load obj 101");
    fill(mud, 7, "only 8 deep", |_| "Alice# load obj 101\nAlice> put 2.bag bag".into());
    mud.play("Alice# goto 120");
    mud.set_scene("Alice", &["load obj 107"; 1000]).play("You create a well");
    mud.play("Alice# load obj 107\nno room to put anything else down");
    mud.play("Alice> drop bag\nno room to put anything else down\nwait 1\ncrash\nAlice> inventory\na bag");
    assert_eq!(mud.sandbox.audit(), Ok(()));
}

#[test]
fn news_of_the_sky_reaches_everyone_once_in_a_game_too_full_to_tell_in_one_pulse() {
    let mut mud = crowd(400);
    // Whichever zone hears first fills a pulse.
    let moves: Vec<String> = (0..200).map(|index| format!("teleport {} 111", name(index))).collect();
    mud.set_scene("Alice", &moves.iter().map(String::as_str).collect::<Vec<_>>());
    mud.play("wait 1200");
    for listener in ["Alice", &name(0), &name(399)] {
        mud.play(&format!("{listener}:\nNight has fallen.\n! Night has fallen."));
    }
}

#[test]
fn scan_names_twenty_in_a_room_and_gives_away_nobody_unseen() {
    let mut mud = staff(&["Alice"]);
    mud.join("Pat", "thief").play("Alice> teleport pat 120\nAlice> goto 121\nAlice> invis");
    mud.play(&"Alice> load mob 101\n".repeat(20))
        .play("Pat> scan\n! more\n20\nAlice> load mob 101\nPat> scan\n20 ... more");
}
