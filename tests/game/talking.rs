use crate::harness::mud;

#[test]
fn tells_channels_and_socials_reach_the_right_people() {
    mud(&["Alice", "Bob", "Cara"]).play(
        "Alice> pronouns she
        Alice> smile bob
        Bob: Alice smiles at you.
        Cara: Alice smiles at Bob.
        Alice> smile self
        Cara: herself
        Alice> :waves.
        Bob: Alice waves.
        Cara# goto 100
        Alice> t car psst
        Cara> reply yes?
        Alice: Cara tells you, 'yes?'
        Bob> gossip
        muted
        Cara> gossip hello all
        Cara> shout anyone near?
        Alice: [gossip] Cara: hello all
        ! anyone near
        Bob:
        ! hello all",
    );
}

#[test]
fn someone_ignored_cannot_reach_you_by_any_road() {
    let mut mud = mud(&["Alice"]);
    mud.join("Pest", "thief").play("Alice> time");
    let roads =
        ["say buzz", "emote buzz", "tell alice buzz", "whisper alice buzz", "gossip buzz", "shout buzz", "poke alice"];
    for line in roads {
        mud.play(&format!("Pest> {line}\nAlice: Pest"));
    }
    mud.play("Alice> ignore pest\nAlice> time");
    for line in roads {
        mud.typed("Pest", line);
    }
    mud.play("Alice:\n! Pest\nAlice> ignore pest\nPest> say sorry\nAlice: Pest says");
}

#[test]
fn a_whisper_is_for_one_and_an_emote_for_the_room() {
    mud(&["Alice", "Bob", "Cara"]).play(
        "Alice> whisper bob the key is in the chest
        You whisper to Bob, 'the key is in the chest'
        Bob: Alice whispers to you, 'the key is in the chest'
        Cara:
        ! chest
        Alice whispers something to Bob.
        Cara> north
        Alice> whisper cara hello
        You see nobody called 'cara' here.
        Alice> emote 's hat falls off.
        Alice's hat falls off.
        Bob: Alice's hat falls off.
        Cara:
        ! hat falls
        Alice> socials
        Type one alone ... bow ... smile",
    );
}

#[test]
fn a_reply_goes_to_whoever_told_last_while_they_are_there() {
    mud(&["Alice", "Bob", "Cara"]).play(
        "Alice> reply what?
        Nobody has told you anything yet.
        Bob> tell alice one
        Cara> tell alice two
        Alice> reply three
        You tell Cara, 'three'
        Cara: Alice tells you, 'three'
        Bob:
        ! three
        Cara> quit
        Alice> reply four
        Cara has left the game.",
    );
}

#[test]
fn each_channel_is_muted_on_its_own_and_a_shout_stays_in_its_area() {
    mud(&["Alice", "Bob", "Cara"]).play(
        "Cara# goto 100
        Bob> channels newbie off
        The newbie channel is muted.
        Bob> channels
        gossip on ... newbie muted ... grats on
        Bob> newbie help
        You have newbie muted.
        Alice> newbie which way?
        [newbie] Alice: which way?
        Alice> grats well done
        [grats] Alice: well done
        Alice> shout over here
        [shout] Alice: over here
        Bob:
        ! which way
        [grats] Alice: well done ... [shout] Alice: over here
        Cara:
        ! over here
        [newbie] Alice: which way? ... [grats] Alice: well done",
    );
}

#[test]
fn the_ignored_are_listed_and_the_staff_cannot_be_shut_out() {
    let mut mud = mud(&["Alice", "Olga"]);
    mud.grant("Olga", "moderator").play(
        "Alice> ignore
        You are ignoring nobody.
        Alice> ignore alice
        You cannot ignore yourself.
        Alice> ignore olga
        You now ignore Olga.
        Alice> ignore
        You are ignoring Olga.
        Olga> say listen
        Alice: Olga says, 'listen'",
    );
}

#[test]
fn credits_names_where_the_ideas_came_from_and_leaves_the_socials_their_abbreviations() {
    mud(&["Alice"]).play(
        "Alice> credits
        Mudlark takes ideas from: DikuMUD
        Alice> cred
        Mudlark takes ideas from
        Alice> cr
        ! Mudlark
        You",
    );
}
