//! Renaming a character, and deleting one so that it can be undone.

use crate::clans::clan_of_three;
use crate::harness::{Mud, PASSWORD};
use crate::staff::ranks;

/// Alice leads a clan, is in a party, and has a listing, an auction, a post, a corpse and a friend. Olga is an admin.
fn entangled() -> Mud {
    let mut mud = clan_of_three();
    mud.join("Olga", "mage").grant("Olga", "admin").play(
        "Olga> load obj 9901
        Olga> give cap alice
        Olga> load obj 9901
        Olga> give cap alice
        Alice> market sell cap for 7
        Alice> auction cap
        Alice> board post general Hello
        Alice> Some text.
        Alice> @
        Alice> get sword
        Alice> clan deposit 10
        Bob> friend alice
        Cara> ignore alice
        Olga> warn alice Behave.",
    );
    mud.form_party(&["Alice", "Bob"]);
    mud
}

#[test]
fn a_renamed_character_keeps_all_that_was_theirs() {
    for is_playing in [true, false] {
        let mut mud = entangled();
        mud.play("Olga> slay alice\nBob> quit\nCara> quit");
        if !is_playing {
            mud.play("Alice> quit");
        }
        let gold = mud.saved_gold();
        mud.play("Olga> rename alice Ada\nAlice is now Ada.");
        assert_eq!(mud.saved_gold(), gold);
        mud.play("crash\nAlice: The staff have renamed Alice, who is now Ada.").log_in("Ada").play(
            "Bob: [friends] Ada has entered the game.
            Ada> get all corpse
            a notched sword from the corpse of Ada
            Ada> clan
            Your rank leader
            Ada> members rats
            Ada
            Ada> board remove 1
            Post 1 is removed.
            Ada> tell cara Hello.
            Cara is not listening to you.
            Bob> market buy 1
            You buy
            Ada> collect
            Ada> worth
            87
            until goes unsold
            Ada> inventory
            a leather cap
            Olga> dossier alice
            Ada ... Once called Alice ... renamed from Alice ... warned: Behave.",
        );
    }
}

#[test]
fn a_rename_needs_a_free_name_and_a_mortal_and_is_no_way_round_a_penalty() {
    let mut mud = ranks();
    mud.join("Quin", "mage").play(
        "Quin> quit
        Mod> rename pat quin
        There is a character called Quin already.
        Mod> rename pat god
        not allowed here
        Mod> rename pat x1
        A name is 3 to 16 letters
        Mod> rename zed ada
        There is no character called Zed.
        Mod> rename bill ada
        'revoke Bill' must come first.
        Mod> mute pat
        Mod> rename pat ada
        Pat is now Ada.
        Pat> say Hi.
        The staff have muted you.
        Mod> rename quin pat
        The staff have renamed Pat
        Mod> rename ada eve
        Mod> rename eve pat
        Eve is now Pat.
        Mod> ban quin
        Mod> rename quin rae",
    );
    mud.log_in("Rae").play("The name Rae is banned.").log_in("Pat").play("You take over").connect("New");
    mud.play("New> ada\nwho is now Pat");
}

#[test]
fn a_deletion_by_the_staff_frees_others_at_once_and_can_be_undone() {
    let mut mud = entangled();
    let gold = mud.saved_gold();
    mud.play(
        "Olga> deletechar alice botting
        Alice is deleted. 'undelete Alice' undoes it, until 1970-01-31
        Alice: The staff have deleted Alice, and can undo that until 1970-01-31 ... Reason: botting
        Bob: Alice has been deleted, so Bob now leads the clan.
        Bob> market
        ! cap
        Bob> finger alice
        There is no character called 'alice'.
        crash
        Alice: The staff have deleted Alice
        Olga> undelete
        Alice 1970-01-31 ... Olga botting
        Olga> dossier alice
        deleted by Olga",
    );
    mud.sandbox.skip_days(29);
    mud.play("wait 80\nOlga> undelete alice\nAlice is back").log_in("Alice").play(
        "Welcome back
        Alice> collect
        a leather cap
        Alice> inventory
        a notched sword
        Alice> clan
        Your rank officer",
    );
    assert_eq!((mud.saved_gold(), mud.saved("a leather cap")), (gold, 2));
}

#[test]
fn after_thirty_days_the_character_is_gone_and_a_namesake_inherits_nothing() {
    let mut mud = entangled();
    mud.play("Olga> slay alice\nOlga> deletechar alice");
    mud.sandbox.skip_days(30);
    mud.play("wait 80\nOlga> undelete alice\nThe staff have deleted no Alice in the last 30 days.");
    assert_eq!([mud.saved("a leather cap"), mud.saved("a notched sword")], [0, 0]);
    mud.sandbox.crash(None);
    mud.log_in("Olga").create("Alice", "mage").play(&format!(
        "Welcome, Alice
        Alice> collect
        Nothing is waiting for you.
        Alice> clan
        You are in no clan.
        Olga> dossier alice
        Nothing is on file.
        Olga> putback alice
        No backup has a character called Alice.
        Alice> delete
        Alice> {PASSWORD}
        Alice is deleted."
    ));
}
