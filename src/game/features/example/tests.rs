//! The example feature, played through the front door.

use crate::{Client, Sandbox};

const AREA: &str = include_str!("../../../../tests/fixtures/proving-ground.toml");

/// Types each line, and returns all that the client has been shown.
fn type_in(sandbox: &mut Sandbox, client: Client, lines: &str) -> String {
    sandbox.send(client, format!("{lines}\n").as_bytes());
    // A change that nobody waits for is saved within a few pulses.
    sandbox.pulse(10);
    assert_eq!(sandbox.audit(), Ok(()));
    String::from_utf8_lossy(&sandbox.read(client)).into_owned()
}

/// Connects and answers the questions, which must lead to that greeting.
#[track_caller]
fn enter(sandbox: &mut Sandbox, answers: &str, greeting: &str) -> Client {
    let client = sandbox.connect();
    let screen = type_in(sandbox, client, answers);
    assert!(screen.contains(greeting), "{screen}");
    client
}

fn new_character(name: &str) -> String {
    format!("{name}\ny\ncorrect horse\ncorrect horse\nwarrior")
}

#[test]
fn a_feature_saves_a_field_and_hears_of_login_death_and_deletion_through_one_row() {
    let mut sandbox = Sandbox::new(&[AREA], &["limits.commands_per_second=0"]);
    let ann = enter(&mut sandbox, &new_character("Ann"), "Deaths: 0. Graves: [].");
    enter(&mut sandbox, &new_character("Bob"), "Deaths: 0.");
    type_in(&mut sandbox, ann, "claim sandbox\nslay bob\nslay bob");

    sandbox.crash(None);
    let bob = enter(&mut sandbox, "Bob\ncorrect horse", "Deaths: 2. Graves: [].");
    let screen = type_in(&mut sandbox, bob, "get all corpse\ndelete\ncorrect horse");
    assert!(screen.contains("Bob is deleted"), "{screen}");

    sandbox.crash(None);
    enter(&mut sandbox, &new_character("Bob"), "Deaths: 0. Graves: [Bob].");
}
