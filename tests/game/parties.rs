use crate::harness::{Mud, mud, mud_with};

const FOUR: [&str; 4] = ["Alice", "Bob", "Cara", "Dan"];

/// The scarecrow's 90 XP, 33 coins, sword (30), cap (12), bag (10) and tooth (5) are pooled by Alice.
pub fn loot_scarecrow(mud: &mut Mud) -> &mut Mud {
    mud.play("Alice# goto 122\nAlice> kill scarecrow\nuntil You gain 90 experience points for Rats (pooled).\nAlice> get all corpse")
}

#[test]
fn the_members_vote_and_then_the_guest_accepts() {
    let mut mud = mud(&FOUR);
    mud.form_party(&FOUR[..2]).play(
        "Cara> /party rats
        exists already
        Bob> /invite cara rats
        Waiting for Alice
        Alice: Bob proposes to invite Cara. Type 'yes' or 'no' within 60 seconds.
        Alice> no
        fails, 1 to 1
        Bob> invite cara
        just been turned down
        wait 60
        Bob> invite cara
        wait 60
        passes, 1 to 0
        Cara: invites you to join Rats
        Cara> yes
        Alice> /members rats
        Rats has Alice, Bob and Cara.
        Alice> /ptell hello
        Cara: [Rats] Alice: hello
        Cara> quit
        Alice: [Rats] Cara has logged out.
        crash
        [Rats] Cara has logged in.",
    );
    assert_eq!(mud.update("Alice", "party")["members"][2]["name"], "Cara");
}

#[test]
fn several_open_votes_need_their_numbers() {
    let mut mud = mud(&FOUR);
    mud.play("Alice> party Rats\nBob> party Cats\nAlice> invite cara\nBob> invite cara");
    assert_eq!(mud.update("Cara", "votes").as_array().unwrap().len(), 2);
    mud.play(
        "Cara> yes
        Add the number, as in 'yes 2'
        Cara> equal 2
        takes 'yes' or 'no'
        Cara> yes 4
        Cara> yes
        Cara> parties
        You are in Rats (active) and Cats.
        Cara> hideparties
        Dan> parties cara
        no party that you know of
        Dan> members cats
        Bob and 1 unnamed member
        Bob> parties cara
        Cara is in Cats.",
    );
}

#[test]
fn an_expulsion_needs_everyone_here_and_more_than_half() {
    let mut mud = mud(&FOUR);
    mud.form_party(&FOUR).drop_link("Cara").play("Alice> expel dan\nCara is offline").log_in("Cara").play(
        "Alice> /expel dan rats
        Bob> yes
        wait 60
        fails: it needed more than half of all 4
        wait 60
        Alice> expel dan
        Dan> no
        Bob> yes
        Cara> yes
        Dan: You have been expelled from the party Rats.
        Cara> /quit
        'quit', with no slash, leaves the game
        Cara> quit rats
        use the slash
        Cara> /quit rats
        Alice> expel bob
        more than two",
    );
}

#[test]
fn nothing_gets_a_pooled_thing_out_of_the_pool() {
    let mut mud = mud(&FOUR[..2]);
    loot_scarecrow(mud.form_party(&FOUR[..2]))
        .play("33 coins (pooled) ... a leather cap, which goes to the party's store\nAlice# goto 9900");
    mud.play("Alice# load obj 108\nAlice> open chest\nAlice# load obj 105\nAlice> trade bob\nBob> trade accept");
    for attempt in [
        "drop sword",
        "give sword quartermaster",
        "sell sword",
        "trade add sword",
        "put sword chest",
        "put bread bag",
        "junk sword",
        "auction sword",
        "market sell sword for 5",
    ] {
        assert!(mud.typed("Alice", attempt).contains("is pooled"), "{attempt}");
    }
    mud.play(
        "Alice> wield sword
        Alice> stash tooth
        Alice> save
        crash
        Alice> eq
        wielded a notched sword (pooled)
        Alice> i
        a bag (pooled)
        Alice# goto 110
        Alice# load mob 100
        until has gone to its store
        Alice> party
        Pooled: 90 XP; ... a notched sword ... 33 coins",
    );
}

#[test]
fn a_kill_belongs_to_the_party_of_the_first_blow_and_only_first_pickups_are_loot() {
    mud(&FOUR[..3]).form_party(&FOUR[..2]).play(
        "Alice# advance alice 3
        Alice> buy cap
        Alice> drop cap
        Alice> get cap
        You get a leather cap.
        Alice> open hatch
        Alice> n
        Alice# load mob 9901
        Alice# advance alice 8
        Alice> kill newt
        Alice> solo
        until (pooled)
        Alice> party rats
        Alice# advance alice 1
        Alice# goto 122
        Alice> kill scarecrow
        until is dead
        Alice> /quit rats
        Alice> get all corpse
        That kill belongs to the party Rats.
        Bob> solo
        Bob# goto 122
        Bob> get sword corpse
        (pooled)",
    );
}

#[test]
fn one_who_leaves_is_paid_from_the_bottom_and_the_last_gets_all() {
    let mut mud = mud(&FOUR[..2]);
    loot_scarecrow(mud.form_party(&FOUR[..2])).play("Bob# goto 122").kill_dummy("Bob").play(
        "Alice> /quit rats
        Your part of the pool is 245 XP and a rat's tooth and 40 coins.
        Alice> i
        ! sword
        Bob> /quit rats
        245 XP and a bag, a leather cap and a notched sword.
        Bob> members rats
        There is no party",
    );
}

#[test]
fn one_who_stays_away_is_settled_with_and_not_waited_for() {
    let mut mud = mud_with(&["party.absent_hours=1", "game.idle_minutes=0"], &FOUR[..2]);
    loot_scarecrow(mud.form_party(&FOUR[..2])).play("Bob# goto 122").kill_dummy("Bob").play(
        "Alice> quit
        Bob> share
        Alice contributed and is offline.
        wait 3601
        Alice is settled with: 245 XP
        Bob> share
        Bob gets a notched sword, a leather cap and a bag, besides 245 XP.
        crash
        Alice: You gain 245 ... Waiting for you: a rat's tooth and 40 coins.
        Alice> collect
        You collect
        Alice> parties
        Rats",
    );
}

#[test]
fn party_talk_reaches_the_members_wherever_they_are_and_nobody_else() {
    mud(&FOUR).form_party(&FOUR[..3]).play(
        "Bob# goto 100
        Cara> ignore alice
        Dan> ptell let me in
        You are in no party.
        Alice> ptell meet at the well
        [Rats] Alice: meet at the well
        Bob: [Rats] Alice: meet at the well
        Cara:
        ! well
        Bob> gtell on my way
        [Rats] Bob: on my way
        Cara: [Rats] Bob: on my way
        Dan:
        ! [Rats]",
    );
}

#[test]
fn a_party_its_votes_and_its_store_are_shown_to_those_concerned() {
    let mut mud = mud(&FOUR[..2]);
    mud.play(
        "Alice> group
        You are in no group, and in no party.
        Alice> party Rats
        You found the party Rats.
        Bob> votes
        No vote is waiting for your answer.
        Alice> invite bob
        Bob> votes
        Alice invites you to join Rats
        Bob> yes
        Bob> hideparties
        You turn hideparties on
        Alice> buy cap
        Alice> stash cap
        Only pooled things can be stashed",
    );
    loot_scarecrow(&mut mud).play(
        "Alice> stash tooth
        You stash a rat's tooth in the store of Rats
        Alice> inventory
        ! tooth
        Bob> group
        Rats (active) ... Alice 1 30/30 20/20 1 0 0 Bob 1 30/30 20/20 0 0 0 Pooled: 90 XP; ... a rat's tooth",
    );
}
