//! Phases, helpers, warnings and the answers to them.

use crate::harness::{Mud, backyard_with};

const TYRANT: &str = r#"
[[mobile]]
vnum = 590
keywords = "tyrant"
name = "the tyrant"
look = "The tyrant waits."
level = 10
hp = "1000"
damage = "0"
flags = ["sentinel"]

[[mobile.phases]]
at = 100
abilities = ["sweep of the arm"]
every = 2

[[mobile.phases]]
at = 50
line = "$n whistles."
helpers = [504, 504]
abilities = ["stamp"]
every = 2
target = "weakest"

[[ability]]
name = "sweep of the arm"
about = "A blow."
aim = "foes"
warning = "draws back an arm"
windup = 2
answers = ["duck"]
effects = [{ smash = { percent = 25 } }]

[[ability]]
name = "stamp"
about = "A blow."
aim = "foe"
warning = "lifts a foot"
windup = 2
answers = ["brace", "stun"]
effects = [{ smash = { percent = 25 } }]
"#;

fn before_the_tyrant(names: &[&str]) -> Mud {
    let mut mud = backyard_with(TYRANT, names);
    for name in names {
        mud.play(&format!("{name}# advance self 10\n{name}# restore"));
    }
    mud.play("Alice# load mob 590");
    for name in names {
        mud.play(&format!("{name}> kill tyrant"));
    }
    mud
}

/// What Alice loses to the first sweep.
fn cost_of_a_sweep(answer: &str) -> i64 {
    let mut mud = before_the_tyrant(&["Alice"]);
    mud.play("Alice:\nuntil The tyrant draws back an arm! In 2 rounds: sweep of the arm, at everyone. Type 'duck'!");
    mud.play(answer).play("until The tyrant's sweep of the arm strikes you ... [");
    mud.screen().split(']').next().unwrap().parse().unwrap()
}

#[test]
fn the_right_answer_spares_four_fifths_and_the_wrong_one_is_refused() {
    assert_eq!(cost_of_a_sweep(""), 30);
    assert_eq!(cost_of_a_sweep("Alice> duck\nYou duck, and keep low."), 6);
    assert_eq!(cost_of_a_sweep("Alice> brace\nThat is no help against"), 30);
}

#[test]
fn a_boss_lasts_as_long_against_six_as_against_three() {
    let health_lost = |names: &[&str]| {
        let mut mud = before_the_tyrant(names);
        mud.send("Alice", &[255, 253, 201]).play("wait 14");
        100 - mud.update("Alice", "vitals")["enemypct"].as_i64().unwrap()
    };
    let crowd = ["Alice", "Bob", "Cara", "Dan", "Eve", "Fay"];
    let [one, three, six] = [1, 3, 6].map(|size| health_lost(&crowd[..size]));
    assert!(three * 2 > one * 3 && six * 2 < three * 3, "{one} {three} {six}");
}

#[test]
fn a_phase_brings_its_line_its_helpers_its_target_and_its_powers() {
    before_the_tyrant(&["Alice", "Bob"]).play(
        "Bob# set self hp 70
        Alice# set tyrant hp 400
        until The tyrant whistles.
        Alice> look
        A sentry is here, fighting ... A sentry is here, fighting
        Bob:
        until The tyrant turns on you!
        until stamp, at you. Type 'brace'! A stun spoils it!
        Bob> brace
        You brace yourself.
        until the worst of stamp is spent",
    );
}

#[test]
fn consider_says_that_a_boss_is_one_and_there_is_nothing_to_answer_before_a_warning() {
    backyard_with(TYRANT, &["Alice"]).play(
        "Alice# load mob 590
        Alice> consider tyrant
        this is a boss: bring friends
        Alice> brace
        Nothing is coming at you.",
    );
}
