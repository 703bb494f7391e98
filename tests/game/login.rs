use crate::harness::{Mud, PROVING_GROUND, mud};

#[test]
fn a_new_character_is_made_by_the_fixed_questions() {
    Mud::new(&[PROVING_GROUND], &[]).connect("A").play(
        "Name:
        A> ../x
        3 to 16 letters ... Name:
        A> self
        Commands use the word
        A> aLICE
        Create Alice? (y/n)
        A> y
        Password:
        A> short
        at least 8 ... Password:
        A> long enough
        Repeat password:
        A> different one
        do not match ... Password:
        A> long enough
        A> long enough
        Class (warrior, thief, cleric, mage):
        A> m
        The Muster Yard ... [Exits: n (d)] ... <30hp
        A> score
        level 1 mage ... Gold: 100",
    );
}

#[test]
fn three_wrong_passwords_or_too_long_a_wait_end_the_connection() {
    let mut mud = mud(&["Alice"]);
    mud.connect("Guesser")
        .play("Guesser> alice\nGuesser> one\nWrong password.\nGuesser> two\nGuesser> three\nthree times");
    mud.connect("Idler").play("wait 121\ntook too long");
    assert_eq!(["Guesser", "Idler", "Alice"].map(|label| mud.is_open(label)), [false, false, true]);
}

#[test]
fn a_second_login_takes_over_the_one_body() {
    let mut mud = mud(&["Alice", "Bob"]);
    mud.connect("Again").play(
        "Again> alice
        Alice> get sword
        Again> correct horse
        You take over your body
        Again> inventory
        a notched sword
        Alice: logged in from somewhere else
        Bob> look
        Alice is here.
        ! Alice",
    );
    assert!(!mud.is_open("Alice"));
}

#[test]
fn a_login_that_waited_at_the_password_gets_the_latest_record() {
    let mut mud = mud(&["Alice", "Bob"]);
    mud.play("Alice> get sword\nAlice> quit").connect("Slow").play("Slow> alice");
    mud.log_in("Alice").play("Alice> give sword bob\nAlice> quit\nSlow> correct horse\nSlow> i\ncarrying nothing");
}

#[test]
fn two_who_create_one_name_do_not_overwrite_each_other() {
    let mut mud = mud(&[]);
    mud.connect("Slow").send("Slow", b"cara\ny\nother secret\nother secret\n");
    mud.join("Cara", "thief").play("Cara> quit\nSlow> mage\nSomeone has just taken that name.");
}

#[test]
fn a_lost_link_leaves_the_body_for_five_minutes() {
    let mut mud = mud(&["Alice", "Bob"]);
    mud.drop_link("Alice").play("wait 290\nBob> look\nAlice is here. (link lost)");
    mud.log_in("Alice").play("back in your body").drop_link("Alice");
    mud.play("wait 290\nBob: Alice has lost their link.\n! has left\nwait 20\nAlice has left the game.");
}

#[test]
fn a_password_is_changed_without_being_shown_or_repeatable() {
    let mut mud = mud(&["Alice"]);
    mud.play(
        "Alice> password old new
        on its own
        Alice> !
        no command to repeat
        Alice> password
        Alice> correct horse
        New password:
        Alice> battery staple
        Alice> battery staple
        Your password is changed.
        crash
        Wrong password.
        Alice> battery staple
        Welcome back, Alice.",
    );
}
