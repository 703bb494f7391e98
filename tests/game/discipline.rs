use crate::harness::PASSWORD;
use crate::staff::ranks;

#[test]
fn the_frozen_and_the_muted_stay_so_and_can_still_speak_to_the_staff() {
    let mut mud = ranks();
    mud.join("Quin", "mage").play("Bob> freeze pat\nMod> mute quin\ncrash");
    for line in ["north", "smile", "1", "say hi", "delete"] {
        mud.play(&format!("Pat> {line}\nThe staff have frozen you."));
    }
    for line in
        ["say hi", ":hi", "smile", "gossip hi", "tell pat hi", "title the rude", "mail pat", "board post general hi"]
    {
        mud.play(&format!("Quin> {line}\nThe staff have muted you."));
    }
    mud.play(
        "Pat> tell quin hi
        only the staff hear you
        Quin> tell mod sorry
        Mod: Quin tells you
        Mod> thaw pat
        It takes the rank of admin
        Bob> thaw pat
        Pat> north
        The Old Barn",
    );
}

#[test]
fn bans_hold_by_name_and_range_until_they_run_out() {
    let mut mud = ranks();
    mud.play("Mod> ban pat 1h spam\nThat puts out Pat.\nMod> ban 192.0.2.0/24 forever bots\nMod> ban pat 3x\nWrite how long\ncrash");
    mud.play("Pat: The name Pat is banned until 1970-01-01 01:16 UTC. Reason: spam");
    mud.connect_from("New", "::ffff:192.0.2.9").play("Your address is banned. Reason: bots");
    assert!(!mud.is_open("New"));
    mud.play("wait 3601");
    mud.log_in("Pat")
        .play("Welcome back\nMod> ban\n192.0.2.0/24 for good Mod bots\n! Pat\nMod> unban 192.0.2.0/24\nlifted");

    mud.play("Bob> wizlock new\nThe game is closed to new characters")
        .connect("New")
        .play("New> newcomer\nclosed to new characters");
    mud.play("Bob> wizlock all mending\ncrash\nPat: closed to all but its staff. Reason: mending\nBill: Welcome back");
    mud.play("Bob> wizlock off").log_in("Pat").play("Welcome back\nMod> dc pat\nPat: The staff have closed");
}

#[test]
fn guesses_are_slowed_by_name_and_by_address_but_not_for_the_owner_at_home() {
    let mut mud = ranks();
    let log_in = format!("Home> pat\nHome> {PASSWORD}\nThe Muster Yard");
    mud.connect_from("Home", "192.0.2.200").play(&log_in);
    for host in 1..=6 {
        let answer = if host <= 5 { "Wrong password" } else { "too many wrong passwords. Try again in 2 seconds" };
        mud.connect_from("Guess", &format!("192.0.2.{host}")).play(&format!("Guess> pat\nGuess> guess\n{answer}"));
    }
    mud.play("wait 2\nGuess> guess\nWrong password\nGuess> guess\nin 4 seconds");
    mud.connect_from("Home", "192.0.2.200").play(&log_in);

    for (name, host) in ["alice", "bob", "mod", "bill"].into_iter().cycle().zip(1..=11) {
        let answer = if host <= 10 { "Wrong password" } else { "too many wrong passwords" };
        mud.connect_from("Guess", &format!("2001:db8::{host}")).play(&format!("Guess> {name}\nGuess> guess\n{answer}"));
    }
}

#[test]
fn a_deleted_character_is_gone_and_leaves_its_name_clean() {
    ranks().play(&format!(
        "Pat> party Rats
        Pat> delete
        Leave your parties first
        Pat> /quit rats
        Pat> delete
        Pat> wrong
        Nothing is deleted.
        Pat> delete
        Pat> {PASSWORD}
        Pat is deleted.
        crash
        Pat: Create Pat?
        Bob> audit account
        deleted their character"
    ));
}

#[test]
fn a_sentence_is_passed_once_lifted_once_and_never_on_a_higher_rank() {
    let mut mud = ranks();
    mud.play(
        "Mod> freeze bob
        Bob is not below you in rank.
        Mod> freeze pat
        Pat is now frozen.
        Mod> freeze pat
        Pat is frozen already.
        Pat> north
        The staff have frozen you.
        Mod> thaw pat
        Mod> mute pat
        Pat is now muted.
        Pat> ptell hi
        The staff have muted you.
        Mod> unmute pat
        Pat is no longer muted.
        Mod> unmute pat
        Pat is not muted.
        Pat> say thanks
        You say, 'thanks'
        Mod> dc bob
        Bob is not below you in rank.
        Mod> dc pat
        Connection 4 is closed.",
    );
    assert_eq!(["Bob", "Pat"].map(|name| mud.is_open(name)), [true, false]);
}
