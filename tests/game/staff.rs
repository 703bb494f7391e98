use crate::harness::{Mud, PROVING_GROUND, mud};

#[test]
fn only_the_code_makes_an_owner_and_only_once() {
    Mud::new(&[PROVING_GROUND], &[]).join("First", "mage").join("Second", "mage").play(
        "First> goto 9901
        There is no command 'goto'
        First> claim guess
        not the code
        Second> claim sandbox
        You are now the owner
        crash
        First> claim sandbox
        has its staff already",
    );
}

#[test]
fn nobody_acts_on_an_equal_or_grants_their_own_rank() {
    mud(&["Alice", "Bob", "Cara"]).join("Dan", "cleric").play(
        "Bob> grant cara player
        not below you
        Bob> advance alice 2
        not below you
        Bob> grant dan admin
        only ranks below your own
        Bob> grant dan builder
        Dan> stat newt
        hp 81/81
        Dan> shutdown
        There is no command
        Bob> advance dan 31
        from 1 to 30",
    );
}

#[test]
fn shutdown_saves_everyone() {
    let mut mud = mud(&["Alice", "Bob"]);
    mud.play("Bob> get sword\nAlice> shutdown\nBob: Your character is saved.");
    assert!(!mud.is_open("Bob"));
    mud.play("crash\nBob> i\na notched sword");
}
