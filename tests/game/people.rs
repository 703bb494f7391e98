//! Being someone among others: profiles, friends, what can be read again, and acting a part.

use crate::harness::{Mud, PROVING_GROUND, mud, mud_with, staff};

#[test]
fn finger_shows_what_a_player_has_chosen_to_show_even_while_they_are_offline() {
    mud(&["Alice", "Bob"]).play(
        "Bob> description Tall, and {red}$n muddy.
        Others now see that
        Bob> profile note Ask me about eels.
        now has that note
        Alice> finger bob
        Bob Level 1 warrior Pronouns they/them Joined 1970-01-01 Now playing Note Ask me about eels.
        Description Tall, and {red}$n muddy.
        Bob> profile hide level
        now hides 'level'
        Bob> profile hide shoes
        'shoes' is no part of a profile. Use one of: level, clan
        Bob> quit
        wait 180
        Alice> whois bob
        Now offline Last login 3 minutes ago
        Alice> finger bob
        ! warrior
        Alice> finger nobby
        There is no character called 'nobby'.
        crash
        Bob> profile
        You hide level.
        Bob> profile show level
        Alice> ignore bob
        Alice> finger bob
        1 warrior
        ! eels
        ! muddy",
    );
}

#[test]
fn a_description_has_a_limit_and_the_editor_keeps_one_that_is_too_long() {
    let mut mud = mud(&["Alice"]);
    mud.send("Alice", format!("description edit\n{}@\n", "A line.\n".repeat(51)).as_bytes());
    mud.play("at most 4000 characters and 50 lines\nAlice> .d\nAlice> @\nOthers now see that");
}

#[test]
fn friends_are_announced_once_a_visit_and_not_to_one_whom_they_ignore() {
    let mut mud = mud(&["Alice", "Bob", "Cara"]);
    mud.play("Alice> friend bob\nBob is now your friend.\nAlice> friend bob\nalready\nAlice> friend zed\nno character called");
    mud.play("Bob> quit\nAlice: [friends] Bob has left the game.\nAlice> friends\nBob offline\ncrash");
    mud.play("Alice: [friends] Bob has entered the game.\nCara:\n! [friends]");
    mud.drop_link("Bob").log_in("Bob").play("Alice:\n! [friends]\nAlice> quit");
    mud.log_in("Alice").play("[friends] Playing now: Bob.\nBob> ignore alice\nBob> quit\nAlice:\n! [friends]");
    mud.play("Alice> unfriend bob\nno longer on your list\nAlice> unfriend bob\nYou list no friend called 'bob'");
}

#[test]
fn a_namesake_is_nobodys_friend() {
    let mut mud = mud(&["Alice", "Bob"]);
    mud.play("Alice> friend bob\nAlice> quit\nwait 1\nBob> delete\nBob> correct horse\nBob is deleted.");
    mud.log_in("Alice").join("Bob", "mage").play("Alice: Bob has come into the world.\n! [friends]");
}

#[test]
fn tells_are_kept_for_the_away_and_the_link_dead_and_outlast_a_crash() {
    let mut mud = mud(&["Alice", "Bob"]);
    mud.play(
        "Bob> replay
        You have had no tells lately.
        Bob> afk
        Alice> tell bob One.
        You tell Bob (away), 'One.'
        Bob> afk
        1 tell came while you were away. Type 'replay'.
        Bob> reply Back.
        wait 5
        Bob> replay
        5 seconds ago (new) Alice tells you, 'One.' 5 seconds ago You tell Alice, 'Back.'",
    );
    mud.drop_link("Bob");
    for number in 1..=10 {
        mud.play(&format!("Alice> tell bob Number {number}.\nBob has lost their link, so that is kept for them."));
    }
    mud.play(
        "Alice> tell bob More.
        no more tells can be kept. 'mail Bob'
        wait 1
        crash
        Bob: 10 tells came while you were away.
        Bob> replay
        ago Alice tells you, 'One.' ... (new) Alice tells you, 'Number 1.' ... 'Number 10.'
        ! More
        Bob> replay
        ! (new)",
    );
    mud.sandbox.skip_days(7);
    mud.play("wait 1800\nBob> replay\nno tells lately");
}

#[test]
fn a_channel_keeps_its_last_lines_and_private_ones_only_for_those_who_heard() {
    let mut mud = mud(&["Alice", "Bob", "Cara"]);
    for number in 1..=21 {
        mud.typed("Alice", &format!("gossip Line {number}."));
    }
    mud.form_party(&["Alice", "Bob"]).play(
        "Alice> ptell Our secret.
        Bob> history party
        [Rats] Alice: Our secret.
        Cara> history party
        Nothing has been said on the party channel
        Cara> history wiznet
        'wiznet' is no channel.
        Bob> ooc Brb.
        [ooc] Bob: Brb.
        wait 1
        crash
        Cara> history gossip
        ! Line 1.
        [gossip] Alice: Line 2. ... Line 21.
        Cara> ignore alice
        Cara> history gos
        Nothing has been said
        Cara> history ooc
        [ooc] Bob: Brb.",
    );
}

#[test]
fn no_staff_command_reads_tells_that_are_past() {
    let mut mud = staff(&["Olga"]);
    mud.join("Alice", "mage").join("Bob", "mage").play(
        "Alice> tell bob Hush.
        Olga> force bob replay
        Nobody can be made to use 'replay'.
        Olga> snoop bob
        Bob> replay
        Hush.
        Olga: > replay
        ! Hush
        Olga> audit hush
        nothing like that
        Olga> dossier bob
        ! Hush",
    );
}

#[test]
fn a_part_can_be_acted_and_dice_cannot_be_forged() {
    mud(&["Alice", "Bob", "Will"]).play(
        "Alice> sayto bob Mind the $n step.
        You say to Bob, 'Mind the $n step.'
        Bob: Alice says to you, 'Mind
        Will: Alice says to Bob, 'Mind
        Alice> pmote will take Bob's hat, and give it to Will.
        Alice will take Bob's hat, and give it to Will.
        Bob: Alice will take your hat, and give it to Will.
        Will: Alice will take Bob's hat, and give it to you.
        Alice> roll 2d6+1
        [dice] You roll 2d6+1:
        Bob: [dice] Alice rolls 2d6+1:
        Alice> dice d20
        You roll 1d20:
        Alice> dice 3 6
        You roll 3d6:
        Alice> roll 1000d6
        '1000d6' cannot be rolled.
        Alice> roll -5
        cannot be rolled",
    );
    let mut mud = mud(&["Alice"]);
    let mut totals: Vec<String> = (0..40).map(|_| mud.typed("Alice", "roll 3")[..24].trim().to_owned()).collect();
    totals.sort();
    totals.dedup();
    assert_eq!(totals, [1, 2, 3].map(|total| format!("[dice] You roll 1d3: {total}.")));
}

#[test]
fn who_lists_by_class_level_and_rank() {
    let mut mud = staff(&["Olga"]);
    mud.join("Alice", "mage").join("Bob", "thief").join("Cara", "mage").play(
        "Olga> advance cara 12
        Bob> who mage
        Alice ... Cara 2 players.
        Bob> who mag 10-20
        Cara 1 player.
        Bob> who thief warrior
        Bob ... Olga (owner) 2 players.
        Bob> who staff
        Olga (owner) 1 player.
        Bob> who wombat
        'wombat' is no level, class, race or clan.
        Bob> wizlist
        owner Olga (playing)
        Olga> invis
        Bob> immlist
        owner Olga
        ! playing
        Bob> finger olga
        Now offline
        ! Last login
        Olga> wiz
        From the rank of builder
        Bob> rules
        Rules
        Bob> policy
        Rules",
    );
}

#[test]
fn a_follower_who_is_lost_stays_lost_for_a_while() {
    mud(&["Alice", "Bob"]).play(
        "Alice> lose bob
        Nobody called 'bob' is following you.
        Bob> follow alice
        Alice> group bob
        Alice> lose bob
        Bob has left the group. ... Bob no longer follows you.
        Bob> follow alice
        Alice does not want followers.
        wait 300
        Bob> follow alice
        You now follow Alice.
        Alice> lose all
        Bob no longer follows you.",
    );
}

#[test]
fn a_channel_is_turned_off_and_on_by_those_words() {
    mud(&["Alice", "Bob"]).play(
        "Alice> gossip off
        The gossip channel is muted.
        Alice> gossip off
        The gossip channel is muted.
        Alice> gossip ON
        The gossip channel is on.
        Bob:
        ! [gossip]
        Alice> gossip off we go
        Bob: [gossip] Alice: off we go",
    );
}

#[test]
fn rapid_and_repeated_talk_is_refused_but_only_where_someone_must_read_it() {
    let mut mud = mud_with(&["limits.commands_per_second=1000"], &["Alice"]);
    for _ in 0..30 {
        mud.play("Alice> say Open sesame.\nYou say");
    }
    mud.join("Bob", "mage");
    for line in ["say Buy eels!", "gossip buy  EELS!", "emote Buy eels!"] {
        mud.play(&format!("Alice> {line}\nBob: uy"));
    }
    mud.play("Alice> say Buy eels!\nYou have just sent that 3 times\nBob:\n! says\nwait 30\nAlice> say Buy eels!\nYou say\nwait 1");
    for number in 1..=10 {
        mud.play(&format!("Alice> gossip Line {number}.\n[gossip]"));
    }
    for line in
        ["gossip More.", "tell bob More.", "smile bob", "roll", "pmote waves", "sayto bob Hi.", "whisper bob Hi."]
    {
        mud.play(&format!("Alice> {line}\nYou are talking too fast, so that was not sent."));
    }
    mud.play("Alice> quit").log_in("Alice").play("Alice> say More.\ntoo fast\nwait 1\nAlice> !\nYou say, 'More.'");
}

#[test]
fn a_screen_reader_gets_labelled_lines() {
    let mut mud = Mud::new(&[PROVING_GROUND], &[]);
    mud.join("Alice", "mage").join("Bob", "mage").play(
        "Alice> screenreader on
        Alice> friend bob
        Alice> friends
        Friend: Bob, Now: playing
        Alice> finger bob
        Level: 1 mage",
    );
}
