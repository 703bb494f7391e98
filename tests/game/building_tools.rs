//! Undo, copies, building by walking, mending, and the editors of texts, help and socials.

use std::fs;

use tempfile::{TempDir, tempdir};

use crate::building::workshop;
use crate::harness::{Mud, PROVING_GROUND};

const YARD: &str = include_str!("../fixtures/tinkers/yard.toml");

/// A game's folder with the tinkers' areas. Alice is the owner, and Bob a builder of the lane.
fn tinkers(more: &str) -> (Mud, TempDir) {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("areas")).unwrap();
    fs::write(folder.path().join("areas/yard.toml"), format!("{YARD}{more}")).unwrap();
    let lane = include_str!("../fixtures/tinkers/lane.toml").replace("vnums", "builders = ['Bob']\nvnums");
    fs::write(folder.path().join("areas/lane.toml"), lane).unwrap();
    let mut mud = Mud::in_folder(folder.path());
    mud.join_as_staff(&["Alice", "Bob"]);
    mud.play("Alice> grant bob builder\nAlice> scroll 0\nBob> scroll 0\nBob> east");
    (mud, folder)
}

fn read(folder: &TempDir, file: &str) -> String {
    fs::read_to_string(folder.path().join(file)).unwrap()
}

#[test]
fn undo_goes_back_past_a_save_to_the_very_text_and_redo_comes_forward_again() {
    let (mut mud, file, _folder) = workshop();
    mud.play(
        "Alice> undo
        You have no edit to undo.
        Alice> dig east
        Alice> redit name The Loft
        Alice> mreset 9900
        Alice> asave
        Alice> undo
        Undone, in mobile 9900: Added the reset.
        Alice> undo
        Undone, in room 9903: Set name.
        Alice> undo
        Undone, in room 9903: Dug room 9903. The Muster Yard
        Alice> east
        you cannot go
        Alice> asave",
    );
    assert_eq!(fs::read_to_string(&file).unwrap(), PROVING_GROUND);
    mud.play(
        "Alice> redo
        Redone, in room 9903: Dug room 9903. An Unfinished Room
        Alice> redo
        Alice> look
        The Loft
        ! barn rat
        Alice> redit sector city
        Alice> redo
        You have no edit to redo.",
    );
}

#[test]
fn undo_keeps_what_another_builder_has_done_since_and_needs_the_right_to_the_area() {
    let (mut mud, _, _folder) = workshop();
    mud.play(
        "Alice> aedit builders Bob
        Bob> redit 9902 name Bob's Cellar
        Bob> redit 9901 name Bob's Barn
        Bob> medit 9900 short a fat rat
        Alice> redit 9901 name Alice's Barn
        Alice> oedit 9900 short a bright sword
        Bob> undo
        Undone, in mobile 9900
        Bob> undo
        Those lines have been changed since. This is passed over: Set name.
        Bob> north
        Alice's Barn ... barn rat
        Bob> vstat obj 9900
        A bright sword
        Alice> aedit builders Bob
        Bob> undo
        is not your area",
    );
}

#[test]
fn an_undo_that_would_break_the_world_is_passed_over_and_bars_no_earlier_one() {
    let (mut mud, _folder) = tinkers("");
    mud.play(
        "Bob> redit name Typo
        Bob> medit create
        Alice> mreset 200
        Bob> undo
        Nothing was changed. ... This is passed over: Made mobile 200.
        Bob> undo
        Undone, in room 200: Set name.",
    );
}

#[test]
fn a_text_that_another_builder_changes_meanwhile_is_shown_before_it_is_written_over() {
    let (mut mud, _folder) = tinkers("");
    mud.play(
        "Bob> redit desc
        Alice> at 200 redit desc The cobbles are new.
        Bob> .r glitter shine
        Bob> @
        The cobbles are new. Someone has changed the text
        Bob> @
        Bob> look
        The cobbles shine.",
    );
}

#[test]
fn forcing_an_area_leaves_a_help_page_that_has_changed_on_disk() {
    let (mut mud, folder) = tinkers("");
    mud.play("Alice> hedit fair\nAlice> On Friday.\nAlice> @\nAlice> hedit fair\nAlice> Or not.");
    fs::write(folder.path().join("help/fair.txt"), "# fair\nOn Monday.\n").unwrap();
    mud.play(
        "Alice> @\nhas been changed on disk\nAlice> redit name The Court\nAlice> asave force\nSaved ... yard.toml",
    );
    assert_eq!(read(&folder, "help/fair.txt"), "# fair\nOn Monday.\n");
    mud.play("Alice> asave revert\nAlice> help fair\nOn Monday.");
}

#[test]
fn a_new_area_can_be_undone_even_after_it_is_saved() {
    let (mut mud, folder) = tinkers("");
    mud.play("Alice> aedit create The Tip\nAlice> done\nSaved\nAlice> undo\nThe Yard\nAlice> alist\n! The Tip\nAlice> asave\nRemoved");
    assert!(!folder.path().join("areas/the-tip.toml").exists());
    mud.play("Alice> reload\nReloaded 2 areas\nAlice> redo\nAn Unfinished Room");
}

#[test]
fn a_copy_has_all_of_the_original_but_its_vnum_and_its_exits() {
    let boss = "\n[[mobile]]\nvnum = 150\nkeywords = 'ram'\nname = 'a ram'\nlook = 'A ram.'\nlevel = 6 # for now\n\n[[mobile.phases]]\nat = 50\n";
    let (mut mud, folder) = tinkers(boss);
    mud.play(
        "Bob> mcopy 150
        Copied mobile 150 to 200. ... [never-loads] a ram never comes into the game ... 'mreset 200' loads it
        Bob> short a ewe
        Bob> vstat mob 150
        A ram
        Bob> ocopy 100 250
        Bob> ocopy 100 250
        object 250 already.
        Bob> ocopy 100 151
        is not your area
        Bob> ocopy 999
        There is no object 999 to copy.
        Bob> scopy 100 200
        Copied shop 100 to 200.
        Bob> qcopy 100
        Copied quest 100 to 200.
        Bob> tcopy 100
        Copied trigger 100 to 200.
        Bob> rcopy 100
        Copied room 100 to 201, without its exits. The Yard
        Bob> done
        Saved",
    );
    let lane = read(&folder, "areas/lane.toml");
    assert!(
        lane.contains("name = \"a ewe\"\nlook = 'A ram.'\nlevel = 6 # for now\n\n[[mobile.phases]]\nat = 50\n"),
        "{lane}"
    );
    assert!(lane.contains("[[shop]]\nkeeper = 200\nsells = [101]\n") && lane.contains("%load% obj 101"), "{lane}");
    assert!(
        lane.ends_with(
            "vnum = 201\nname = \"The Yard\"\ndescription = \"Kettles hang in rows.\"\nflags = [\"peaceful\"]\n"
        ),
        "{lane}"
    );
}

#[test]
fn what_is_in_another_servers_format_can_be_copied_too() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("ground.toml"), PROVING_GROUND).unwrap();
    let crates = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/two-crates.are");
    let mut mud = Mud::new(&[folder.path().to_str().unwrap(), crates], &["start_room=9900"]);
    mud.join_as_staff(&["Alice"]);
    let listed = mud.typed("Alice", "vnum obj crate");
    let vnum = listed.split_whitespace().find(|word| word.parse::<u32>().is_ok()).unwrap();
    mud.play(&format!("Alice> ocopy {vnum} 9950\nCopied object\nAlice> show\nvnum = 9950 ... crate ... container"));
}

#[test]
fn a_walk_round_a_square_makes_three_rooms_and_closes_it() {
    let (mut mud, _folder) = tinkers("");
    mud.play(
        "Bob> redit east desc A mural.
        Bob> buildwalk swamp-ish
        Type 'buildwalk on', 'off' or a sector
        Bob> buildwalk forest
        Bob> e
        Dug room 201.
        Bob> south
        Dug room 202.
        Bob> w
        Dug room 203.
        Bob> n
        Joined room 203 to 200, both ways. Solder Lane
        Bob> look east
        A mural.
        Bob> rlist
        200 Solder Lane e 201, s 203, w 100 ... 4 rooms.
        Bob> vstat room 202
        forest
        Bob> w
        The Yard
        Bob> s
        is not your area
        Bob> e
        Bob> buildwalk
        Buildwalk is off.
        Bob> n
        you cannot go",
    );
}

#[test]
fn zcheck_fix_mends_only_ones_own_areas_in_one_edit_and_says_what_is_left() {
    let (mut mud, folder) = tinkers("[[room]]\nvnum = 150\nname = 'Attic'\ndescription = ''\n");
    mud.play(
        "Bob> zcheck fix yard
        is not your area
        Bob> zcheck fix all
        There is nothing that 'zcheck fix' can mend.
        Alice> zcheck fix mobile-thac0
        made 1 change. ... a goat: thac0 5 to 14
        Alice> zcheck fix
        made 4 changes. ... fix[apply-budget]: a tin ring: str 6 to 3, wis 3 to 1
        Left for a person: 0 errors, 1 warning ... no way leads to Attic
        Alice> undo
        Alice> zcheck
        5 warnings ... 'zcheck fix' mends
        Alice> redo
        Alice> asave",
    );
    assert!(read(&folder, "areas/yard.toml").contains("hp    = '4d10+61'   # it is a big goat"));
}

#[test]
fn the_text_editor_opens_on_the_text_and_takes_the_keys_of_rom_and_of_tbamud() {
    let (mut mud, folder) = tinkers("");
    mud.play(
        "Alice> redit desc
        1: Kettles hang in rows. What you type is added
        Alice> Teh pots don't.
        Alice> ...and so on
        Alice> /ash is no key
        Alice> .r 'Teh' 'The'
        Replaced it in 1 place.
        Alice> /r 'don't.' 'do not.'
        Alice> /r 'o' '0'
        Replaced the first, and left 6.
        Alice> /ra 0 o
        Alice> .r 'kettles' 'x'
        'kettles' is not in the text.
        Alice> .r 'half
        Write that as in: .r 'teh' 'the'
        Alice> /i1 First.
        Alice> .li 6 Last.
        Alice> .li 8 Too far.
        The text has lines 1 to 6.
        Alice> /d4-5
        Deleted 2 lines.
        Alice> .lr 1 {red}Tin{reset} is everywhere in this yard, and more of it comes by every cart.
        Alice> .ld 4
        Alice> /n
        2: Kettles hang in rows. 3: The pots do not.
        Alice> .f
        Alice> @
        Set description.
        Alice> trigedit 100 script
        Alice> /e2 %load% obj 100
        Alice> /f
        Alice> /s
        Alice> redit ed add kettle kettles
        Alice> They are dented.
        Alice> @
        Alice> redit ed edit kettles
        1: They are dented.
        Alice> /c
        Alice> /a
        Alice> look kettle
        They are dented.
        Alice> asave
        Alice> description Tall.
        Alice> description edit
        1: Tall.",
    );
    let yard = read(&folder, "areas/yard.toml");
    let filled = "{red}Tin{reset} is everywhere in this yard, and more of it comes by every cart. Kettles\nhang in rows. The pots do not.\"";
    assert!(yard.contains(filled) && yard.contains("%\n  %load% obj 100\n  say I"), "{yard}");
}

#[test]
fn a_replacement_cannot_make_a_text_grow_without_bound() {
    let (mut mud, _folder) = tinkers("");
    mud.play("Alice> redit desc");
    let swell = format!("/ra e {}", "e".repeat(200));
    mud.typed("Alice", &swell);
    assert!(mud.typed("Alice", &swell).contains("A text has at most 64 KiB"));
}

#[test]
fn a_renamed_item_keeps_its_words_through_a_crash_and_no_other_copy_has_them() {
    let (mut mud, _folder) = tinkers("");
    mud.play(
        "Bob> load obj 100
        Bob> string mallet name the Midwinter {red}Maul
        You turn a mallet into the Midwinter {red}Maul.
        Bob> string obj midwinter desc Won at the fair.
        Bob> load obj 100
        Bob> drop midwinter
        wait 1
        crash
        Bob> look
        The Midwinter {red}Maul lies here.
        Bob> look maul
        Won at the fair.
        Bob> inventory
        a mallet
        ! Maul
        Bob> string maul reset
        You turn the Midwinter {red}Maul into a mallet.
        Bob> look
        A mallet lies here.",
    );
}

#[test]
fn help_is_written_in_the_game_and_saved_where_it_belongs() {
    let (mut mud, folder) = tinkers("[[help]]\nkeywords = ['tin', 'pewter']\ntext = 'Tin is soft.' # a fact\n");
    mud.play(
        "Bob> hedit fair
        ! Type or paste
        Alice> hedit ../fair
        Alice> @
        The page has no text yet.
        Alice> /e1 # fair, games
        Alice> The fair is on Friday.
        Alice> .f
        Alice> @
        Set the page ... Saved ... help/fair.txt.
        Bob> help games
        The fair is on Friday.
        Alice> hedit flee
        Alice> Or stay.
        Alice> @
        Bob> help flee
        Or stay.
        Alice> undo
        Removed
        Bob> help flee
        ! Or stay.
        Alice> hedit flee delete
        That page is built in.
        Alice> hedit warrior
        made from the game's data
        Alice> hedit tin
        3: Tin is soft.
        Alice> .r soft grey
        Alice> @
        crash
        Bob> help tin
        Tin is grey.
        Bob> help pewter
        Tin is grey.",
    );
    assert!(read(&folder, "areas/yard.toml").contains(r#"keywords = ["tin", "pewter"]"#));
    assert_eq!(read(&folder, "help/fair.txt"), "# fair, games\nThe fair is on Friday.\n");
    assert!(read(&folder, "areas/yard.toml").ends_with("text = \"Tin is grey.\" # a fact\n"));
    mud.play("Alice> hedit games delete\nBob> help fair\n! Friday");
    assert!(!folder.path().join("help/fair.txt").exists());
}

#[test]
fn socials_are_made_changed_and_deleted_in_the_game() {
    let (mut mud, folder) = tinkers("[[social]]\nname = 'clank'\nalone = ['You clank.', '$n clanks.']\n");
    mud.play(
        "Bob> west
        Alice> socedit create look
        for the command 'look'
        Alice> socedit create inv
        for the command 'inventory'
        Alice> socedit create preen
        Saved
        Alice> socedit preen target-victim $n preens, for your \"benefit\".
        Alice> socedit preen alone You preen at $N.
        'alone' has none
        Alice> socedit preen
        alone You preen. ... myself-room $n preens at $mself.
        Alice> socedit clank alone You rattle.
        Alice> socedit agree delete
        crash
        Alice> preen bob
        Bob: Alice preens, for your \"benefit\".
        Alice> clank
        You rattle.
        Alice> socials
        applaud
        Alice> agree
        ! entirely",
    );
    let socials = read(&folder, "data/socials.toml");
    assert!(socials.contains("[apologise]") && socials.contains("[preen]") && !socials.contains("clank"), "{socials}");
    assert!(socials.starts_with("# Socials: one table for each"), "{socials}");
}
