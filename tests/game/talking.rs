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
        Cara> goto 100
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
    mud.join("Pest", "thief").play("Alice> ignore pest\nAlice> time");
    for line in
        ["say buzz", "emote buzz", "tell alice buzz", "whisper alice buzz", "gossip buzz", "shout buzz", "poke alice"]
    {
        mud.typed("Pest", line);
    }
    mud.play("Alice:\n! Pest\nAlice> ignore pest\nPest> say sorry\nAlice: Pest says");
}
