//! Old formats as they drift from stock. The samples here are our own.

use std::fs;

use tempfile::tempdir;

use crate::running::finished;

const ROM: &str = "#AREADATA\nName The Weir~\nBuilders None~\nVNUMs 900000 900099\nCredits { 1 5} Ada The Weir~\nContinent 3\nEnd\n\n\
    #MOBILES\n#900000\notter~\nan otter~\nAn {cotter{x floats.\n~\nSleek.\n~\nwolf~\nB|G 0 0 0 77\n2 0 1d12+22 1d1+0 1d6+0 bite\n8 8 8 8\n\
    I 0 I H\nstand stand female 12\n0 0 small 0\nF off H\nM greet 900000 100~\nXP 40\n#0\n\n\
    #OBJECTS\n#900000\nflask~\na flask~\nA flask.~\nglass~\npotion 0 A\n2 'cure light' '' '' ''\n0 5 20 P\n#0\n\n\
    #ROOMS\n#900000\nThe Weir~\nWater pours over it.\n~\n0 D 1 55\nD6\n~\n~\n0 -1 900001\nD0\n~\n~\n0 0 3001\nS\n\
    #900001\nThe Pool~\nStill.\n~\n0 0 6\nH 110 M 110\nS\n#0\n\n#CLANS\nwhatever\n\n\
    #RESETS\n* a comment\nM 0 900000 2 900001 2 the otter\nG 1 900000 -1\nR 0 900001 4\nS\n\n#SHOPS\n900000 10 0 0 0 0 110 90 0 23\n0\n\n\
    #MOBPROGS\n#900000\nsay Hello.\n~\n#0\n\n#$\n";

const MERC: &str = "#AREA { 1 5} Ada The Mill~\n#MOBILES\n#10 miller~ the miller~ The miller.~ Dusty.~ 2|64 0 0 S 3 0 0 0d0+0 0d0+0 0 0 8 8 1\n\
    >greet_prog 100~\nsay Flour?\n~\n|\n#0\n#OBJECTS\n#10\nflail~ a flail~ A flail.~ ~\n5 0 8193\n0 0 0 7\n4 0 0\nA 18 1\n#0\n\
    #ROOMS\n#10\nThe Mill~ Dusty.~ 0 8 0\nS\n#0\n#RESETS\nM 0 10 1 10\nE 1 10 0 16\nS\n#SPECIALS\nM 10 spec_thief\nS\n#$\n";

fn run_on(name: &str, content: &[u8], arguments: &[&str]) -> (i32, String, String) {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(name), content).unwrap();
    let (code, said) = finished(folder.path(), &[&arguments[..1], &[name], &arguments[1..]].concat());
    let written = fs::read_dir(folder.path().join("out"))
        .into_iter()
        .flatten()
        .map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
    (code, said, written.collect())
}

#[test]
fn a_drifted_rom_area_loads_and_what_is_passed_over_is_named() {
    let (code, said, _) = run_on("weir.txt", ROM.as_bytes(), &["check"]);
    assert_eq!(code, 0, "{said}");
    for part in [
        "'continent'",
        "'77'",
        "'XP 40'",
        "'55'",
        "'#CLANS'",
        "directions 6 to 9",
        "room 3001, which does not exist",
        "1 area, 2 rooms, 1 mobile, 1 object",
    ] {
        assert!(said.contains(part), "{part} in {said}");
    }
    let (_, _, native) = run_on(
        "weir.are",
        ROM.replace('\n', "\r\n").replace("floats", "\x1b[1;32mfloats\x1b[0m").as_bytes(),
        &["convert", "--unscaled", "--out", "out"],
    );
    for part in [
        "exits.northeast = 900001",
        "An {cyan}otter{reset} floats.",
        "resist = { fire = -50, water = 33 }",
        "casts = [\"kick\"]",
        "room_limit = 2",
        "sells = [900000]",
        "say Hello.",
    ] {
        assert!(native.contains(part), "{part} in {native}");
    }
}

#[test]
fn merc_is_read_whatever_its_line_breaks_and_its_numbers_follow_from_levels() {
    let (code, said, native) = run_on("mill.are", MERC.as_bytes(), &["convert", "--unscaled", "--out", "out"]);
    assert_eq!(code, 0, "{said}");
    for part in [
        "name = \"The Mill\"",
        "levels = [1, 5]",
        "[\"sentinel\", \"stay-area\"]",
        "damage = \"1d5+1\"",
        "special = \"thief\"",
        "slot = \"wield\"",
    ] {
        assert!(native.contains(part) && !native.contains("hp ="), "{part} in {native}");
    }
}

#[test]
fn a_file_that_is_cut_off_anywhere_gets_an_error_with_its_place() {
    for (text, step) in [(ROM, 23), (MERC, 11)] {
        for length in (12..text.len() - 3).step_by(step) {
            let (code, said, _) = run_on("cut.are", &text.as_bytes()[..length], &["check"]);
            assert!(code == 1 && said.contains("cut.are:") && said.contains("error[syntax]"), "at {length}: {said}");
        }
    }
}

#[test]
fn what_cannot_be_read_is_named() {
    for (text, message) in [
        (
            ROM.replace("1d12+22", "1dozen"),
            "bad.are:19: error[syntax]: expected numbers and then dice on the level's line",
        ),
        (ROM.replace("#900001", "#99999999999"), "the vnum 99999999999 is not from 0 to"),
    ] {
        let (code, said, _) = run_on("bad.are", text.as_bytes(), &["check"]);
        assert!(code == 1 && said.contains(message), "{message} in {said}");
    }
}
