//! What the everyday commands of the staff do. Pat, on whom they are used, is a mortal.

use crate::staff::ranks;

#[test]
fn a_revoked_rank_takes_its_commands_and_modes_with_it_for_good() {
    ranks().play(
        "Bill> invis
        Nobody below the rank of builder can see you.
        Pat> look
        ! Bill
        Mod> revoke bill
        There is no command 'revoke'
        Bob> revoke alice
        Alice is not below you in rank.
        Bob> revoke bill
        Bill now has the rank of player.
        Bill: Bob has changed your rank to player.
        Pat> look
        Bill is here.
        Mod> quit
        Bob> revoke mod
        Mod now has the rank of player.
        crash
        Bill> goto 100
        There is no command 'goto'
        Bob> show staff
        The staff are Alice (owner) and Bob (admin).",
    );
}

#[test]
fn the_staff_can_see_their_commands_and_how_the_game_stands() {
    ranks().play(
        "Bill> wizhelp
        From the rank of builder ... goto
        ! freeze
        Mod> wizhelp
        From the rank of moderator ... freeze
        ! shutdown
        wait 5
        Bill> uptime
        Up for 5 seconds ... Players 5, on 5 connections
        Bill> show player pat
        class cleric rank player
        Mod> users
        Alice telnet 5 seconds - ... Pat telnet 5 seconds 127.0.0.1 5 connections.
        Bill> rlist 100 102
        100 The Hall ... 102 The Cave w 100 3 rooms.
        Bill> mlist
        9901 a cave newt 4 ... 3 mobiles.
        Bill> mlist nowhere
        No area has that name.",
    );
}

#[test]
fn holylight_shows_the_dark_and_nohassle_keeps_the_peace() {
    ranks().play(
        "Bill> goto 102
        It is pitch black
        Bill> holylight
        You turn holylight on.
        Bill> look
        The Cave
        Bill> goto 110
        Bill> nohassle
        You turn nohassle on.
        Bill> load mob 100
        You create an ogre.
        wait 60
        ! attacks
        Bill> nohassle off
        You turn nohassle off.
        until An ogre attacks you!",
    );
}

#[test]
fn echoes_name_their_author_only_to_the_staff_and_wiznet_reaches_no_mortal() {
    ranks().play(
        "Mod> goto 100
        Bill> echo A bell rings.
        A bell rings. (echo by Bill)
        Pat: A bell rings.
        ! echo by
        Mod:
        ! bell
        Mod> gecho Thunder rolls.
        Thunder rolls. (echo by Mod)
        Pat: Thunder rolls.
        Bob> wiznet off
        You turn wiznet off.
        Bob> wiznet hello
        You have wiznet off.
        Bill> wiznet tea?
        [wiznet] Bill: tea?
        Mod: [wiznet] Bill: tea?
        Bob:
        ! tea?
        Pat:
        ! tea?",
    );
}

#[test]
fn a_mortal_is_fetched_calmed_healed_and_taught() {
    ranks().play(
        "Mod> goto 110
        Mod> transfer bob
        Bob is not below you in rank.
        Mod> transfer pat
        Pat is now at The Ring.
        Mod> load mob 102
        Pat> kill mule
        Mod> peace
        You call for peace, and all fighting stops.
        Pat> flee
        You are not fighting anyone.
        Bob> set pat hp 3
        Pat now has hp 3.
        Mod> restore pat
        Pat is restored.
        Pat: Mod has restored you. <30hp
        Bob> skillset pat axe 0
        That takes a whole number from 1
        Bob> skillset pat axe 20
        axe skill of 20.
        Pat> skills
        sword 5 ... axe 20",
    );
}

#[test]
fn zreset_brings_back_what_is_missing_but_only_for_who_is_in_charge() {
    ranks().play(
        "Mod> slay quartermaster
        You slay the quartermaster.
        Bill> zreset
        is not your area
        Pat> look
        ! counts arrows
        Mod> zreset
        You reset The Proving Ground.
        Pat> look
        The quartermaster counts arrows",
    );
}

#[test]
fn snooping_goes_only_down_the_ranks_and_stops_when_told() {
    ranks().play(
        "Bob> snoop alice
        Alice is not below you in rank.
        Bob> snoop pat
        You now see what Pat sees
        Pat> time
        Bob: % It is
        Bob> snoop
        You stop snooping.
        Pat> time
        Bob:
        ! It is
        Bob> snoop
        You are snooping on nobody.",
    );
}

/// A sandbox has no folder to copy. The tests of the program make real backups.
#[test]
fn a_backup_that_was_not_made_is_not_claimed() {
    ranks().play("Bob> backup\nThe backup failed.\nMod> backup\nThere is no command 'backup'");
}
