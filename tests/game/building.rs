//! Reloading and editing, on real files.

use std::fs;
use std::path::PathBuf;

use tempfile::{TempDir, tempdir};

use crate::harness::{ANNEX, Mud, PROVING_GROUND};

/// Alice is the owner, and Bob a builder with no area yet.
pub fn workshop() -> (Mud, PathBuf, TempDir) {
    let folder = tempdir().unwrap();
    let file = folder.path().join("ground.toml");
    fs::write(&file, PROVING_GROUND).unwrap();
    fs::write(folder.path().join("annex.toml"), ANNEX).unwrap();
    let mut mud = Mud::new(&[folder.path().to_str().unwrap()], &["start_room=9900"]);
    mud.join_as_staff(&["Alice", "Bob"]);
    mud.play("Alice> grant bob builder\nAlice> scroll 0\nBob> scroll 0");
    (mud, file, folder)
}

#[test]
fn a_reload_changes_the_world_around_everyone_and_a_broken_file_changes_nothing() {
    let (mut mud, file, folder) = workshop();
    mud.play("Bob> get sword\nBob> n");
    fs::write(
        &file,
        PROVING_GROUND.replace("Old Barn", "New Barn").replace("a notched", "a keen").replace("level = 0", "level = 2"),
    )
    .unwrap();
    fs::write(folder.path().join("annex.toml"), "format = 1\n[area\n").unwrap();
    mud.play(
        "Alice> reload
        Not reloaded ... annex.toml:2: error[syntax] ... 2 | [area
        Bob> look
        The Old Barn
        Alice> reload proving
        Reloaded ground: 0 errors
        Bob> inventory
        a keen sword
        Bob> stat rat
        level 2
        Alice> reload nowhere
        There is no area or file called 'nowhere'.",
    );
    let barn = mud.typed("Bob", "look");
    assert!(barn.contains("The New Barn") && barn.contains("(2) A barn rat"), "{barn}");
}

#[test]
fn an_area_that_goes_and_comes_back_costs_nobody_anything() {
    let (mut mud, _, folder) = workshop();
    mud.play("Bob> goto 110\nBob> load obj 101\nBob> load obj 105\nBob> load mob 102\nBob> give bread mule\nBob> kill mule\nBob> save");
    let before = mud.sandbox.census();
    assert_eq!(before.items.len(), 2);
    fs::remove_file(folder.path().join("annex.toml")).unwrap();
    mud.play(
        "Alice> reload\nReloaded 1 area\nwait 700\nBob: A mule fades away.\nBob> look\nThe Ring ... Bread\nBob> save",
    );
    assert_eq!(mud.sandbox.census(), before);
    fs::write(folder.path().join("annex.toml"), ANNEX).unwrap();
    mud.play("Alice> reload annex\nBob> n\nThe Corner\nBob> goto 122\nA scarecrow");
}

#[test]
fn a_builder_makes_a_room_a_mobile_an_object_and_a_shop_and_the_file_keeps_its_comments() {
    let (mut mud, file, _folder) = workshop();
    let paste = format!("desc\n{}@", "A long line of prose.\n".repeat(300));
    mud.play("Alice> aedit builders Bob\nBob> dig east\nDug room 9903. An Unfinished Room\nBob> redit\nBob> name The \"Loft\"");
    mud.typed("Bob", &paste);
    mud.play(
        "Set description.
        Bob> flags dark indoors
        Bob> flags dark
        Bob> sector citty
        For 'sector', use one of: inside, city
        Bob> west door gate
        on both sides
        Bob> west state locked
        [door-key]
        Bob> west state closed
        Bob> medit create
        Made mobile 9903.
        Bob> short an owl
        Bob> keywords owl
        Bob> hitdice 9d9
        [mobile-hp] an owl has hp 9d9, on average 45
        Bob> hp none
        ! mobile-hp
        Bob> level 5000
        Nothing was changed. Level: 5000 is not from 0 to 1000.
        Bob> mreset 9903 2
        An owl arrives.
        Bob> oedit create 9950
        Bob> type weapon
        Bob> weapon damage 3d6
        [weapon-damage] ... averages 10.5
        Bob> addaffect str 2
        costs 2, the budget is 1
        Bob> oreset 9950 worn 1 chance 10
        ! apply-budget
        Bob> resets
        1 2 of an owl [9903] a thing [9950], 10 %
        Bob> sedit create 9903
        Bob> sells 9950
        Bob> list
        a thing
        Bob> olist
        9950 a thing weapon
        Bob> zcheck weapon-damage
        1 warning",
    );
    assert_eq!(fs::read_to_string(&file).unwrap(), PROVING_GROUND);
    mud.play("Bob> done\nSaved\nwait 1\ncrash\nBob> look\nThe \"Loft\" [9903] A long line ... [Exits: (w)]");
    let saved = fs::read_to_string(&file).unwrap();
    let mut lines = saved.lines();
    assert!(PROVING_GROUND.lines().all(|line| lines.any(|other| other == line)), "{saved}");
    assert_eq!(fs::read_to_string(file.with_extension("toml.bak")).unwrap(), PROVING_GROUND);
}

#[test]
fn builders_touch_only_their_own_areas() {
    let (mut mud, _, _folder) = workshop();
    for line in [
        "redit",
        "dig east",
        "medit 9900 level 3",
        "oedit create 9950",
        "mreset 9900",
        "aedit builders Bob",
        "reload",
        "reload ground",
    ] {
        mud.play(&format!("Bob> {line}\nis not your area"));
    }
    mud.play(
        "Alice> aedit builders Bob
        Bob> dig east 110
        The Annex is not your area
        Bob> aedit vnums 1 9999
        Only an admin
        Bob> aedit plays_like = 'tbamud'
        Only an admin
        Bob> aedit create Mine
        Only an admin
        Bob> redit
        Alice> grant bob player
        Bob> name Mine
        There is no command",
    );
}

#[test]
fn a_save_is_claimed_only_if_it_was_written() {
    let (mut mud, file, folder) = workshop();
    mud.play("Alice> redit name The Yard");
    fs::write(&file, format!("{PROVING_GROUND}\n# meanwhile")).unwrap();
    mud.play("Alice> asave\nchanged on disk meanwhile\n! Saved\nAlice> reload\nUnsaved edits are kept\nAlice> asave revert\nAlice> look\nThe Muster Yard");
    fs::create_dir(folder.path().join("ground.toml.new")).unwrap();
    mud.play("Alice> redit name The Yard\nAlice> asave\ncould not be written\n! Saved\nAlice> alist\nground (unsaved)");
    mud.play("Alice> aedit create ../The Moor\nMade ../The Moor, with vnums 1000 to 1099\nAlice> asave area\nSaved");
    assert!(folder.path().join("the-moor.toml").exists());
}

#[test]
fn an_edit_made_during_a_countdown_calls_the_shutdown_off() {
    let (mut mud, _file, _folder) = workshop();
    mud.play("Alice> shutdown 20\nAlice> redit name The Yard\nuntil not shut down after all ... unsaved edits");
    mud.play("Alice> asave\nSaved\nAlice> shutdown 20\nuntil has shut down");
}

#[test]
fn a_waiver_that_would_do_nothing_is_refused() {
    let (mut mud, _file, _folder) = workshop();
    for rule in ["syntax", "no-effect", "unlinked-area", "tree-cycle", "script-word"] {
        mud.play(&format!("Alice> medit 9900 allow {rule} because\ncannot be waived"));
    }
    for rule in ["unreachable-room", "mobile-hp", "treasure-value"] {
        mud.play(&format!("Alice> medit 9900 allow {rule} because\nSet allow"));
    }
}

#[test]
fn edits_to_an_object_a_shop_a_reset_and_a_quest_reach_a_mortal_at_once() {
    let (mut mud, _file, _folder) = workshop();
    mud.join("Pat", "warrior").play(
        "Bob> oedit 9900 short a bent sword
        is not your area
        Alice> oedit 9900 short a bent sword
        Set name
        Pat> get sword
        You get a bent sword.
        Alice> sedit 9902 sells 9902
        Set sells
        Pat> buy tooth
        You buy a rat's tooth
        Alice> oreset 7
        object 7, which does not exist
        Alice> oreset 9903
        Added the reset.
        Pat> get wand
        You get an ash wand.
        Alice> qedit 777
        No area has the vnum 777.
        Alice> qedit create 9900
        Made quest 9900.
        Alice> name Rats Again
        Alice> giver 9902
        Pat> talk quartermaster
        Rats Again",
    );
}

#[test]
fn a_room_that_is_dug_in_another_area_is_made_and_saved_there() {
    let (mut mud, file, folder) = workshop();
    mud.play(
        "Alice> dig east 150
        Dug room 150.
        Alice> west
        The Muster Yard
        Alice> asave
        Saved
        Alice> reload
        Reloaded
        Alice> east
        An Unfinished Room",
    );
    assert!(fs::read_to_string(file).unwrap().contains("east = 150"));
    assert!(fs::read_to_string(folder.path().join("annex.toml")).unwrap().contains("vnum = 150"));
}

#[test]
fn a_mobile_that_a_reset_loads_is_deleted_in_the_way_that_the_refusal_says() {
    let (mut mud, _, _folder) = workshop();
    mud.play(
        "Alice> medit create 9950
        Alice> mreset 9950
        Alice> medit 9950 delete 9950
        The mobile 9950 is still in use. ... A reset in room 9900 needs it. ... 'resets delete N'
        Alice> resets
        3 1 of a creature [9950]
        Alice> resets delete 3
        Alice> medit 9950 delete 9950
        Deleted mobile 9950.",
    );
}

#[test]
fn the_waiver_that_a_warning_shows_can_be_typed_in_the_editor() {
    let (mut mud, _, _folder) = workshop();
    mud.play("Alice> medit 9900\nAlice> hp 1d1+500\n[mobile-hp] ... allow.mobile-hp");
    let answer = mud.typed("Alice", "allow.mobile-hp = \"A boss.\"");
    assert!(answer.contains("Set allow.") && !answer.contains("[mobile-hp]"), "{answer}");
}

#[test]
fn a_reload_that_would_load_too_much_changes_nothing() {
    let (mut mud, file, _folder) = workshop();
    let crowd = "[[spawn]]\nmobile = 9900\nroom = 9900\ncount = 1000\n".repeat(11);
    fs::write(file, format!("{PROVING_GROUND}\n{crowd}")).unwrap();
    mud.play("Alice> reload\nNot reloaded ... error[reset-limit]");
}
