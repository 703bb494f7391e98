//! Clans: founding, ranks, goods, the board, rooms, and the passing of the lead.

use crate::harness::{ANNEX, BACKYARD, Mud, PASSWORD, PROVING_GROUND, mud, mud_with};

const CHEAP: [&str; 2] = ["clans.level=1", "clans.price=10"];

/// Alice leads the Mud Eels, and the others are its recruits.
fn eels(mut mud: Mud, recruits: &[&str]) -> Mud {
    mud.play("Alice> clan found mud Eels\nYou found the clan Mud Eels [ME], for 10");
    for name in recruits {
        mud.play(&format!("Alice> clan invite {name}\n{name}> clan accept\nYou join the clan Mud Eels."));
    }
    mud
}

pub fn clan_of_three() -> Mud {
    eels(mud_with(&CHEAP, &["Alice", "Bob", "Cara"]), &["Bob", "Cara"])
}

#[test]
fn founding_takes_a_level_a_price_and_a_good_name_and_a_refusal_costs_nothing() {
    mud(&["Alice", "Bob"]).play(
        "Alice> clan
        You are in no clan. ... From level 10, 'clan found NAME' founds one, for 1000
        Alice> clan found Eels
        You must be level 10
        Alice# advance alice 10
        Alice> clan found Eels
        you have only 100 in hand
        Alice# set alice gold 1500
        Alice> clan found E{red}ls
        A clan's name is 3 to 30 letters
        Alice> clan found The Admins
        is not allowed here
        Alice> clan found Eels
        You found the clan Eels [EEL], for 1000
        Alice> clan found Pikes
        You are in the clan Eels already.
        Alice> worth
        500
        Bob# advance bob 10
        Bob> clan found e-e-l-s
        too like the name or the tag of the clan Eels
        Alice> clan tag fish
        now [FISH]
        Alice> clan hello all
        'hello all' is nothing that 'clan' does.
        crash
        Bob> clans
        Eels FISH 1 Alice
        Bob> who eels
        [FISH] Alice 1 player.
        Bob> look alice
        a level 10 warrior of the clan Eels.
        Bob> clan info fish
        Leader Alice
        ! Treasury",
    );
}

#[test]
fn an_invitation_waits_for_one_who_is_offline_and_can_be_declined_or_taken_back() {
    let mut mud = eels(mud_with(&CHEAP, &["Alice", "Bob", "Cara"]), &[]);
    mud.play(
        "Bob> clan accept
        No clan has invited you.
        Bob> quit
        Alice> clan invite bob
        You invite Bob, who has 7 days to answer.
        Alice> clan invite bob
        invited already
        Alice> clan invite cara
        Alice> clan expel cara
        no longer invited
        Cara> ignore alice
        Alice> clan invite cara
        Cara is not listening to you.
        Cara> clan found Pikes
        Cara> clan invite bob
        crash
        Bob: You are invited to join the clan Mud Eels or Pikes.
        Bob> clan accept
        Add the name of the clan: Mud Eels or Pikes.
        Bob> clan decline pikes
        Cara: Bob has declined
        Bob> clan accept
        Alice: [Mud Eels] Bob has joined the clan.
        Bob> clan leave
        You leave the clan Mud Eels.
        Bob> clan accept
        No clan has invited you.",
    );
}

#[test]
fn each_rank_has_only_its_rights_and_acts_only_on_those_below() {
    clan_of_three().play(
        "Bob> clan expel cara
        As a recruit you may not expel those of a lower rank.
        Bob> clan allow recruit expel
        Only Alice, who leads the clan, can do that.
        Alice> clan promote
        ! clan found
        Usage: clan promote|demote|expel PLAYER
        Alice> clan promote bob duke
        'duke' is no rank in a clan. Use one of: recruit, member, officer, leader.
        Alice> clan promote bob officer
        Bob: You are now an officer.
        Alice> clan promote bob
        'clan leader Bob' hands the lead over
        Bob> clan promote cara
        Cara is now a member.
        Bob> clan promote cara
        only to ranks below your own
        Bob> clan demote alice
        Alice is not below you in the clan.
        Alice> clan forbid officer expel
        Officers may no longer expel
        crash
        Bob> clan expel cara
        As an officer you may not expel
        Cara> clan ranks
        expel ... lower rank leader promote
        Alice> clan leave
        You lead the clan.
        Alice> clan leader bob
        Bob now leads the clan, and you are an officer.
        Cara> quit
        Bob> clan expel cara
        Bob> clan members
        Bob leader 1970-01-01 playing Alice officer
        ! Cara
        crash
        Cara: You have been expelled from the clan Mud Eels.",
    );
}

#[test]
fn goods_go_in_and_out_by_right_and_the_ledger_has_each_move() {
    let mut mud = clan_of_three();
    let gold = mud.saved_gold();
    mud.play(
        "Bob> clan deposit 101
        That takes 101 coins, and you have only 100.
        Bob> clan deposit -5
        -5 is negative
        Bob> clan deposit 60
        The treasury holds 60.
        Bob> get sword
        Bob> clan treasury sword
        ! You put
        Bob> clan put sword
        You put a notched sword in the clan's store.
        Bob> clan withdraw 1
        As a recruit you may not withdraw
        Bob> clan get sword
        As a recruit you may not get things
        crash
        Alice> clan withdraw 61
        The treasury holds only 60
        Alice> clan store
        holds 60 ... a notched sword
        Alice> clan show sword
        A notched sword
        Alice> clan get axe
        The store has nothing like that.
        Alice> clan withdraw 25
        Alice> clan get sword
        You get a notched sword from the clan's store.
        Cara> clan ledger
        Alice took out a notched sword 35 ... Alice took out 25 ... 35 ... Bob put in a notched sword 60 ... Bob put in 60
        Alice> clan put sword
        Alice> clan disband
        If you mean it, type 'clan disband Mud Eels'.
        Alice> clan disband mud eels
        Bob: The clan Mud Eels has been disbanded.
        crash
        Alice> inventory
        a notched sword
        Alice> worth
        150
        Alice> clans
        There are no clans yet.",
    );
    assert_eq!((mud.saved_gold(), mud.saved("a notched sword")), (gold, 1));
}

#[test]
fn what_is_pooled_cannot_be_slipped_into_the_store() {
    clan_of_three().form_party(&["Alice", "Bob"]).play(
        "Alice> get sword
        Alice> clan put sword
        is pooled
        Alice> clan store
        The store is empty.",
    );
}

#[test]
fn the_channel_and_the_board_are_for_members_alone() {
    let mut mud = clan_of_three();
    mud.join("Dan", "mage").play(
        "Bob> ctell At the weir.
        [clan] Bob: At the weir.
        Alice> clantalk Coming.
        [clan] Alice: Coming.
        Dan:
        ! weir
        Dan> ctell Hello?
        You are in no clan.
        Bob> clan post Plans
        Bob> We meet at dusk.
        Bob> @
        That is post 1, on the clan's board.
        crash
        Cara: Your clan's board has 1 unread post.
        Cara> history clan
        [clan] Bob: At the weir.
        Cara> clan board
        Bob (new) Plans
        Cara> clan read
        We meet at dusk.
        Cara> clan read
        You have read all
        Cara> clan remove 1
        you may not remove others' posts
        Dan> clan found Pikes
        Dan> clan read 1
        has no post 1
        Dan> history clan
        Nothing has been said
        Bob# mute cara
        Cara> clan say Hello.
        The staff have muted you.
        Cara> clan post Hello
        The staff have muted you.
        Alice> clan remove 1
        Post 1 is removed.",
    );
}

#[test]
fn the_lead_passes_to_the_highest_active_member_when_the_leader_is_deleted_or_long_away() {
    let settings = [&CHEAP[..], &["clans.absent_hours=1"]].concat();
    let mut mud = eels(mud_with(&settings, &["Alice", "Bob", "Cara", "Dan"]), &["Bob", "Cara", "Dan"]);
    mud.play(
        "Alice> clan promote cara officer\nAlice> clan promote dan\nAlice> quit\nCara> quit\nwait 3500\nBob:\n! leads",
    );
    mud.play("wait 200\nBob: Alice has long been away, so Dan now leads the clan.");
    mud.log_in("Alice").play("the lead passed on. You are an officer.");
    mud.play(&format!("Dan> delete\nDan> {PASSWORD}\nBob: Dan has been deleted, so Alice now leads the clan."));
    mud.join("Dan", "mage")
        .play("Dan> clan\nYou are in no clan.\nDan> clan found Pikes\nDan> delete\nEnd your clan first");
}

#[test]
fn a_clans_rooms_let_in_its_members_and_only_the_staff_can_found_it() {
    let hall = "[[room]]\nvnum = 590\nname = 'The Eel Hall'\ndescription = 'Wet.'\nclan = 'mud eels'\nexits = { up = 591, down = 592 }
        [[room]]\nvnum = 591\nname = 'The Porch'\ndescription = 'Dry.'\nexits = { down = 590 }
        [[room]]\nvnum = 592\nname = 'The Cellar'\ndescription = 'Wetter.'\nclan = 'Mud Eels'\nexits = { up = 590 }";
    let settings = [&CHEAP[..], &["start_room=591"]].concat();
    let mut mud = Mud::new(&[PROVING_GROUND, ANNEX, &format!("{BACKYARD}\n{hall}")], &settings);
    mud.join_as_staff(&["Olga"]);
    mud.join("Alice", "mage").join("Bob", "mage").play(
        "Alice> down
        That place is only for the clan mud eels.
        Alice> clan found Mud Eels
        only the staff can found it
        Olga> editclan 'Mud Eels' create
        The clan Mud Eels is made.
        Olga> editclan me leader alice
        Alice now leads Mud Eels.
        Alice> clan invite bob
        Bob> clan accept
        crash
        Bob> down
        The Eel Hall
        Bob> down
        Alice> clan expel bob
        Bob> up
        The Eel Hall
        Bob> up
        Bob> down
        only for the clan
        Alice> clan
        Rooms The Eel Hall and The Cellar
        Alice> clan deposit 5
        Olga> editclan me tag eel
        Olga> editclan eel name Pikes
        Alice: renamed the clan Pikes
        Olga> editclan pikes
        Pikes [EEL] ... Alice leader ... put in 5
        Olga> editclan pi disband
        give its whole name
        Olga> editclan pikes disband
        Alice> worth
        100",
    );
}
