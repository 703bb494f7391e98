//! What players set for themselves, and what it changes.

use crate::harness::{Mud, mud, plain};

/// The bytes that Alice is sent in answer.
fn raw(mud: &mut Mud, line: &str) -> Vec<u8> {
    let client = mud.send("Alice", format!("{line}\n").as_bytes()).client("Alice");
    mud.sandbox.read(client)
}

#[test]
fn toggles_are_listed_changed_by_name_and_saved() {
    mud(&["Alice"]).play(
        "Alice> toggle
        autoexits on ... brief off
        Alice> toggle brief
        You turn brief on
        Alice> toggle brief on
        You turn brief on
        Alice> auto autoexits
        You turn autoexits off.
        Alice> save
        crash
        Alice> auto
        autoexits off ... brief on",
    );
}

#[test]
fn brief_and_autoexits_shorten_a_room() {
    mud(&["Alice"]).play(
        "Alice> brief
        You turn brief on
        Alice> north
        ! gnawed sacking
        The Old Barn ... [Exits: s]
        Alice> autoexits off
        You turn autoexits off.
        Alice> look
        ! Exits
        gnawed sacking",
    );
}

#[test]
fn habits_take_the_coins_or_everything_and_clear_only_an_empty_corpse() {
    let kill = "Alice# goto 122\nAlice> kill scarecrow\nuntil is dead!";
    mud(&["Alice"])
        .play("Alice> autogold\nYou turn autogold on\nAlice> autosac\nYou turn autosac on")
        .play(kill)
        .play("! sword\n! it is gone\nYou get 33 coins\nAlice> look in corpse\na notched sword");
    mud(&["Alice"])
        .play("Alice> autoloot\nYou turn autoloot on\nAlice> autosac")
        .play(kill)
        .play("You get 33 coins ... a notched sword ... and it is gone.\nAlice> look\n! corpse");
}

#[test]
fn a_follower_without_autoassist_stays_out_of_the_fight() {
    mud(&["Alice", "Bob"]).play(
        "Bob> autoassist
        You turn autoassist off.
        Bob> follow alice
        Alice> north
        Alice# load mob 102
        Alice> kill mule
        wait 6
        ! comes to your aid
        Bob> flee
        You are not fighting anyone.",
    );
}

#[test]
fn nofollow_and_notell_turn_mortals_away() {
    let mut mud = mud(&["Alice", "Bob", "Olga"]);
    mud.grant("Olga", "builder").play(
        "Alice> nofollow
        You turn nofollow on
        Bob> follow alice
        Alice does not want followers.
        Alice> notell
        You turn notell on
        Bob> tell alice psst
        Alice is not listening to you.
        Olga> tell alice behave
        Alice:
        ! psst
        Olga tells you, 'behave'",
    );
}

#[test]
fn colour_compact_telnetga_and_utf8_change_the_bytes() {
    const ESCAPE: u8 = 27;
    const GO_AHEAD: [u8; 2] = [255, 249];
    let mud = &mut mud(&["Alice"]);

    mud.play("Alice> color off\nYou turn colour off.");
    assert!(!raw(mud, "look").contains(&ESCAPE));
    mud.play("Alice> colour\nYou turn colour on");
    assert!(raw(mud, "look").contains(&ESCAPE));

    assert!(plain(&raw(mud, "time")).contains("\n\n<30hp"));
    mud.play("Alice> compact\nYou turn compact on");
    assert!(!plain(&raw(mud, "time")).contains("\n\n<30hp"));

    assert!(raw(mud, "time").ends_with(&GO_AHEAD));
    mud.play("Alice> telnetga\nYou turn telnetga off.");
    assert!(!raw(mud, "time").ends_with(&GO_AHEAD));

    mud.join("Bob", "warrior").play("Bob> say café\nAlice: 'cafe'");
    mud.play("Alice> utf8\nYou turn utf8 on\nBob> say café\nAlice: 'café'");
}

#[test]
fn width_and_scroll_shape_the_page_within_bounds() {
    let mud = &mut mud(&["Alice"]);
    let widest = |mud: &mut Mud| plain(&raw(mud, "look")).lines().map(str::len).max().unwrap();
    mud.play("Alice> width 1\nA width is from\nAlice> width 30\nText wraps at 30 columns.");
    assert!(widest(mud) <= 30);
    mud.play("Alice> width auto\nText follows your window's width.");
    assert!(widest(mud) > 30);
    mud.play(
        "Alice> scroll 4
        A page is from 5 to 500 lines
        Alice> scroll 5
        Pages are 5 lines long.
        Alice> commands
        Enter to go on
        Alice> scroll 0
        Nothing is paged.
        Alice> commands
        ! Enter to go on
        See also 'socials'.",
    );
}

#[test]
fn others_see_a_title_pronouns_and_who_is_away() {
    mud(&["Alice", "Bob"]).play(
        "Alice> title (owner)
        no round brackets
        Alice> title the Bold
        You are now Alice the Bold.
        Alice> pronouns xyzzy
        Usage: pronouns
        Alice> pronouns he
        Your pronouns are he, him
        Alice> smile self
        Bob: himself
        Alice> afk
        You are marked as away.
        Bob> who
        Alice the Bold (away)
        Bob> tell alice hello
        You tell Alice (away), 'hello'
        Alice> afk
        You are back.
        Alice> title
        You are now Alice.
        Bob> who
        ! Bold
        ! away",
    );
}

#[test]
fn aliases_are_listed_and_cannot_take_the_way_out() {
    mud(&["Alice"]).play(
        "Alice> alias
        You have no aliases.
        Alice> alias gs get sword
        'gs' now stands for 'get sword'.
        Alice> alias unalias look
        other than 'alias' and 'unalias'
        Alice> alias
        Your aliases: gs: get sword
        Alice> gs
        You get a notched sword.",
    );
}
