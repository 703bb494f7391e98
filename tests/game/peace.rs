//! Keeping the peace: complaints, penalties, dossiers, names, limits and recovery codes.

use crate::harness::{Mud, PASSWORD, PROVING_GROUND, mud, mud_with};
use crate::own_game::Station;
use crate::staff::ranks;

#[test]
fn a_complaint_carries_what_that_player_said_and_did_to_the_complainer_and_nothing_else() {
    let mut mud = ranks();
    mud.join("Quin", "mage").join("Rae", "mage").play(
        "Quin> tell pat You stink.
        Pat> reply Stop it.
        Quin> say Pat stinks.
        Quin> poke pat
        Quin> give 1 coin pat
        Quin> gossip Pat is a fool.
        Quin> mail pat Hello
        Quin> Go away.
        Quin> @
        Quin> tell rae Secret one.
        Quin> whisper rae Secret two.
        Rae> tell pat Secret three.
        Pat> north
        Quin> say Secret four.
        Pat> complain pat Me.
        You cannot complain about yourself.
        Pat> complain zed Who?
        There is no character called Zed.
        Pat> complain qui Who?
        There is no character called Qui. Give the whole name.
        Quin> quit
        Pat> complain quin Will not leave me be.
        That is complaint 1.
        Mod: Pat has complained about Quin.
        Bill:
        ! complained
        crash
        Mod: You have 1 open complaint to read.
        Mod> reports
        1 open complaint
        Mod> complaints
        1 ... Pat Quin Will not leave me be.
        Mod> complaints 1
        ! Secret
        Quin tells you, 'You stink.' ... You tell Quin, 'Stop it.' ... Quin pokes you ... Quin gives you
        Go away. ... Quin says, 'Pat stinks.' ... [gossip] Quin: Pat is a fool.
        Bill> complaints
        There is no command
        Mod> complaints close 1 They are warned.
        Complaint 1 is closed.
        Pat: dealt with your complaint about Quin. They are warned.
        Mod> complaints 1
        The game's record went when it was closed.
        ! stink",
    );
}

#[test]
fn the_record_outlasts_a_restart_and_a_flood_of_gestures() {
    let mut mud = ranks();
    mud.join("Quin", "mage").play("Quin> tell pat You stink.");
    for _ in 0..500 {
        mud.typed("Quin", "smile pat");
    }
    mud.play("wait 1\ncrash\nPat> complain quin Rude.\nMod> scroll 0\nMod> complaints 1\nYou stink.");
}

#[test]
fn a_complaint_about_the_staff_goes_only_to_those_above_them_and_complaints_have_a_limit() {
    ranks().play(
        "Mod> freeze pat
        Pat> complain mod Unfair.
        That is complaint 1.
        Mod:
        ! complained
        Mod> complaints 1
        There is no complaint 1.
        Mod> dossier pat
        ! Unfair
        Bob> complaints 1
        Unfair.
        Pat> complain mod Two.
        Pat> complain mod Three.
        Pat> complain mod Four.
        3 complaints of yours about Mod already",
    );
}

#[test]
fn a_penalty_says_why_and_until_when_and_ends_by_itself() {
    let mut mud = ranks();
    mud.play(
        "Mod> mute pat 10 minutes
        Write how long like 30m
        Mod> mute pat 2m for spam
        Pat is now muted until 1970-01-01 00:18 UTC. Reason: for spam
        Pat: you are now muted until 1970-01-01 00:18 UTC. Reason: for spam
        Mod> mute pat for spam, twice
        crash
        Pat: The staff have muted you until 1970-01-01 00:18 UTC. Reason: for spam, twice
        wait 118
        Pat> say Hi.
        The staff have muted you until
        until you are no longer muted
        Pat> say Hi.
        You say
        Bob> freeze pat cheating
        Pat> north
        The staff have frozen you. Reason: cheating You can only
        Mod> freeze pat 1s
        It takes the rank of admin
        Bob> freeze pat 1d cheating, once
        Pat> quit",
    );
    mud.sandbox.skip_days(1);
    mud.log_in("Pat").play("! frozen\nPat> north\nThe Old Barn");
}

#[test]
fn a_dossier_has_the_history_and_the_others_from_the_same_address() {
    let mut mud = ranks();
    for (name, address) in [("Quin", "2001:db8::1"), ("Rae", "2001:db8::2"), ("Sam", "192.0.2.1")] {
        mud.connect_from(name, address).send(name, format!("{name}\ny\n{PASSWORD}\n{PASSWORD}\nmage\n").as_bytes());
    }
    mud.play(
        "Quin> quit
        Mod> warn quin Mind your tongue.
        Quin is warned, and will see it at their next login.
        Mod> notes quin Says it was a brother.
        That is noted on Quin
        Mod> mute quin 1h rude
        Mod> warn bob No.
        Bob is not below you in rank.
        Mod> dossier bob
        Bob is not below you in rank.
        Mod> dossier quin
        level 1 mage ... State muted until ... Addresses 2001:db8::/64
        ! Sam
        Rae 2001:db8::/64 ... nothing
        Mod muted until ... Mod note: Says it was a brother. ... Mod warned: Mind your tongue.
        crash
        Quin:
        ! brother
        The staff warn you: Mind your tongue.
        Mod> notes quin
        brother",
    );
}

#[test]
fn names_of_the_staff_the_games_words_and_its_creatures_are_refused_to_newcomers() {
    let mut mud = mud(&[]);
    mud.connect("New");
    for name in ["Admin", "GOD", "administrator", "Moderator", "Xfuckx"] {
        mud.play(&format!("New> {name}\nis not allowed here. Try another name."));
    }
    mud.play("New> warrior\nThe game uses the word 'Warrior'.\nNew> mudlark\nThe game uses\nNew> rat\nA creature of this world goes by 'Rat'.");
    mud.play("New> godfrey\nCreate Godfrey?\nNew> n\nNew> scunthorpe\nCreate Scunthorpe?");
    // The built-in world has a keeper called Bob.
    Mud::new(&[], &[]).connect("New").play("New> bob\nCreate Bob?");
}

#[test]
fn a_games_own_file_of_names_adds_to_ours_and_spares_a_character_that_has_the_name() {
    let station = Station::new();
    let mut mud = station.start();
    mud.create("Zorro", "grounder\nmarine").play("Welcome, Zorro\nZorro> save");
    station.write("data/names.txt", "\u{feff}# Ours.\r\n\r\n\tZOR*  # and the like\r\n*blat\r\n!god\r\nBob\r\n");
    mud.crash(None).play("Zorro: Welcome back").connect("New").play(
        "New> zorba
        not allowed here
        New> kerblat
        not allowed here
        New> admin
        not allowed here
        New> bob
        not allowed here
        New> god
        Create God?",
    );
}

#[test]
fn an_address_can_make_only_so_many_characters_in_a_day() {
    let mut mud = mud_with(&["limits.new_characters=2"], &["Alice"]);
    mud.connect("Late").play(&format!("Late> late\nLate> y\nLate> {PASSWORD}\nLate> {PASSWORD}\nClass"));
    mud.join("Bob", "mage").play("Late> mage\nToo many characters have been made from your address today.");
    mud.sandbox.crash(None);
    mud.connect("New").play("New> cara\ntry again in 24 hours").log_in("Bob").play("Welcome back");
    mud.connect_from("Far", "192.0.2.1").play("Far> cara\nCreate Cara?");
    mud.sandbox.skip_days(1);
    mud.join("Cara", "mage");
}

#[test]
fn a_banned_address_is_refused_before_the_name_unless_a_high_enough_rank_plays_from_it() {
    let mut mud = ranks();
    mud.connect_from("Bob", "192.0.2.9").play(&format!("Bob> bob\nBob> {PASSWORD}\nMod> ban 192.0.2.0/24 1h bots"));
    mud.connect_from("Far", "192.0.2.1")
        .play("! Name\nYour address is banned until 1970-01-01 01:16 UTC. Reason: bots");
    assert!(!mud.is_open("Far"));
    mud.connect_from("Near", "192.0.2.9").play("Only the staff can log in from it.\nNear> pat\nYour address is banned");
    mud.connect_from("Bob", "192.0.2.9").play(&format!("Bob> bob\nBob> {PASSWORD}\nThe Muster Yard"));
    mud.play("Mod> ban 0.0.0.0/0").connect_from("Alice", "198.51.100.1");
    mud.play(&format!("Alice> alice\nAlice> {PASSWORD}\nThe Muster Yard"));
}

fn make_codes(mud: &mut Mud) -> Vec<String> {
    mud.play(
        "Alice> recovery
        your password",
    );
    let shown = mud.typed("Alice", PASSWORD);
    let codes: Vec<String> = shown.split(' ').filter(|word| word.matches('-').count() == 3).map(String::from).collect();
    assert_eq!(codes.len(), 6, "{shown}");
    codes
}

#[test]
fn a_recovery_code_sets_a_new_password_once() {
    let mut mud = mud(&["Alice", "Bob"]);
    let codes = make_codes(&mut mud);
    let [first, second, third] = [&codes[0], &codes[1], &codes[2]];
    mud.play("Alice> quit").sandbox.crash(None);
    mud.connect("Other").play(&format!("Other> bob\nOther> {first}\nWrong password."));
    mud.connect("Race").play(&format!("Race> alice\nRace> {first}\nThat is a good code."));
    let sloppy = first.to_uppercase().replace('-', " ");
    mud.connect("Alice").play(&format!(
        "Alice> alice
        Alice> {sloppy}
        New password:
        Alice> new secret
        Alice> new secret
        Welcome back ... You have 5 codes left
        Race> stolen one
        Race> stolen one
        That code has just been used or replaced."
    ));
    mud.sandbox.crash(None);
    mud.connect("Alice").play(&format!(
        "Alice> alice\nAlice> {first}\nWrong password.\nAlice> {PASSWORD}\nWrong password.\nAlice> new secret\nWelcome back"
    ));
    mud.connect("Alice")
        .play(&format!("Alice> alice\nAlice> {second}\nAlice> {PASSWORD}\nAlice> {PASSWORD}\nYou take over"));
    mud.play(&format!("Alice> password\nAlice> {PASSWORD}\nAlice> a third one\nAlice> a third one\ncodes are void"));
    mud.connect("Other").play(&format!("Other> alice\nOther> {third}\nWrong password."));
}

#[test]
fn codes_need_the_password_and_are_shown_to_no_snooper() {
    let mut mud = Mud::new(&[PROVING_GROUND], &[]);
    mud.join_as_staff(&["Olga"]);
    mud.join("Alice", "mage").play("Olga> snoop alice\nAlice> recovery\nAlice> guess\nNo codes are made.");
    let codes = make_codes(&mut mud);
    mud.play(&format!("Olga:\n! {}\nKeep those\nOlga> resetpassword alice", codes[0]));
    mud.connect("Other").play(&format!("Other> alice\nOther> {}\nWrong password.", codes[0]));
}

#[test]
fn the_staff_have_their_habits() {
    ranks().play(
        "Bill> immtalk Hello.
        [wiznet] Bill: Hello.
        Mod> history wiznet
        [wiznet] Bill: Hello.
        Mod> sockets pat
        Pat telnet
        Bill> imotd
        There is no message of the day for the staff.
        Mod> setimotd Mind the eels.
        is set
        Bill> poofout sinks into the $t mud.
        The room will see: Bill sinks into the $t mud.
        Bill> poofin With a plop, $n surfaces.
        The room will see: With a plop, Bill surfaces.
        wait 1
        crash
        Bill: Mind the eels.
        Pat:
        ! eels
        Bill> goto 9901
        Bill> goto 9900
        Pat: Bill sinks into the $t mud. ... With a plop, Bill surfaces.
        Bill> wizinvis
        Nobody below the rank of builder can see you.
        Bill> goto 9901
        Pat:
        ! Bill
        Mod> zreset 99
        You reset The Proving Ground.
        Mod> zreset 9901
        You reset The Proving Ground.
        Mod> zreset 7777
        No area has that number
        Bob> shutdown reboot 60 new eels
        The game will restart in 60 seconds. Reason: new eels
        Bob> reboot cancel
        will not restart after all",
    );
}
