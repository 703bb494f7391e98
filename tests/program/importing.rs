//! Other servers' worlds, as real games have them. The samples are in `tests/fixtures/drifted`, or are written here.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::{TempDir, tempdir};

use crate::old_worlds::assert_has;
use crate::running::{finished, run};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/drifted").join(name)
}

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// The world as native areas with its numbers as written, with what `convert` said before them.
#[track_caller]
fn converted(world: &Path, flags: &[&str]) -> String {
    let folder = tempdir().unwrap();
    let (code, said) =
        finished(folder.path(), &[&["convert", world.to_str().unwrap(), "--unscaled", "--out", "out"], flags].concat());
    assert_eq!(code, 0, "{said}");
    let files = fs::read_dir(folder.path().join("out")).unwrap();
    files.fold(said, |all, file| all + &fs::read_to_string(file.unwrap().path()).unwrap())
}

/// A room with one exit, as every server but tbaMUD writes it.
fn room(vnum: u32, name: &str, sector: u32, exit: &str) -> String {
    format!("#{vnum}\n{name}~\nBare boards.\n~\n0 0 {sector}\n{exit}S\n")
}

fn exit(direction: u32, door: u32, to: u32) -> String {
    format!("D{direction}\n~\ngate~\n{door} -1 {to}\n")
}

fn area(sections: &str) -> String {
    format!("#AREA {{1 5}} Ada The Fen~\n{sections}#$\n")
}

fn two_rooms() -> String {
    room(100, "Porch", 0, &exit(0, 0, 101)) + &room(101, "Loft", 0, &exit(2, 0, 100))
}

#[test]
fn each_drifted_sample_loads_with_the_values_written_in_it() {
    let samples: [(&str, &[&str]); 14] = [
        ("stray-wld", &["2 rooms", "name = \"Loft\""]),
        ("nine-fields", &["wear = [\"wield\"]", "level = 1"]),
        ("shifted-mobile.are", &["level = 5", "hp = \"2d6+30\"", "sex = \"female\""]),
        ("roomdata.are", &["2 rooms, 1 mobile", "exits.north = 101"]),
        ("newobjects.are", &["1 object", "type = \"treasure\""]),
        ("rom23.are", &["level = 5", "attack = \"slash\"", "gold = 10", "sex = \"female\""]),
        ("rot.are", &["level = 5", "attack = \"peck\""]),
        ("ack-header.are", &["name = \"Trial\"", "1 room"]),
        ("smaug.are", &["name = \"Trial\"", "author = \"Us\"", "levels = [1, 5]"]),
        ("dollar-line.are", &["1 room, 0 mobiles, 2 objects", "a rake"]),
        ("leading-comment.are", &["name = \"Trial\"", "1 room"]),
        ("extra-letter", &["a sickle", "damage = \"1d6\""]),
        ("many-dice.are", &["hp = \"0d0+20000\""]),
        ("named-circle", &["vnums = [0, 199]", "hp = \"1d1+9\""]),
    ];
    for (name, parts) in samples {
        assert_has(&converted(&sample(name), &[]), parts);
    }
    run(sample(""), "check named-circle", 0, "Format   CircleMUD");
}

#[test]
fn an_area_with_the_no_break_spaces_of_a_web_page_reads_like_a_clean_one() {
    for name in ["rot.are", "weir-keyed.are"] {
        let clean = fs::read_to_string(sample(name)).unwrap();
        let [plain, copied] = [" ", "\u{a0}"].map(|space| {
            let folder = folder_with(&[(name, &clean.replace(' ', space))]);
            converted(&folder.path().join(name), &[])
        });
        assert_eq!(copied, plain);
    }
}

#[test]
fn a_keyed_smaug_area_keeps_its_numbers_doors_shop_and_programs() {
    let parts = [
        "name = \"The Weir\"",
        "levels = [2, 9]",
        "level = 12",
        "alignment = 350",
        "ac = 4",
        "hp = \"3d8+90\"",
        "damage = \"1d6+3\"",
        "resist = { fire = 20 }",
        "buys = [\"food\"]",
        "door = \"gate\", state = \"closed\"",
        "passages = [{ keywords = \"crack\", to = 702 }]",
        "applies = { hitroll = 2 }",
        "mea $n {yellow}She points at the gauge.{white}",
    ];
    assert_has(&converted(&sample("weir-keyed.are"), &[]), &parts);
}

#[test]
fn one_bad_record_is_an_error_that_names_the_flag_and_with_the_flag_costs_only_itself() {
    let world = sample("one-bad-record.are");
    let folder = folder_with(&[("fen.are", &fs::read_to_string(&world).unwrap())]);
    let refusal = "fen.are:29: error[syntax]: expected a number for the armour classes, found 'seven'. \
                   Mend it, or go on without mobile 101 with --skip-unreadable";
    for line in ["check fen.are", "convert fen.are --out out", "serve --dry-run --areas fen.are"] {
        run(&folder, line, 1, refusal);
    }
    let notice = "fen.are:29: warning[left-out]: mobile 101 is left out: expected a number";
    let report = run(&folder, "check fen.are --skip-unreadable", 0, notice);
    assert_has(&report, &["1 read, 1 left out", "2 rooms, 1 mobile"]);
    run(&folder, "convert fen.are --skip-unreadable --out out", 0, notice);
    run(&folder, "serve --dry-run --areas fen.are --skip-unreadable", 0, notice);
    fs::write(folder.path().join("mudlark.toml"), "areas = ['fen.are']\nskip_unreadable = true\n").unwrap();
    run(&folder, "check", 0, notice);
}

#[test]
fn what_a_lost_mobile_was_to_get_goes_to_no_other() {
    let mobile = "#MOBILES\n#100\nhen~\na hen~\nA hen.\n~\n~\n0 0 0 S\n1 0 0 0d0+0 0d0+0\n0 0\n8 8 0\n#0\n";
    let resets = "#RESETS\nM 0 100 1 100\nM 0 100 one 101\nG 1 555 0\nS\n";
    let folder = folder_with(&[("fen.are", &area(&format!("{mobile}#ROOMS\n{}#0\n{resets}", two_rooms())))]);
    let native = converted(&folder.path().join("fen.are"), &["--skip-unreadable"]);
    assert!(native.contains("this reset is left out") && !native.contains("555"), "{native}");
}

#[test]
fn a_world_whose_rooms_cannot_be_read_is_an_error_even_with_the_flag() {
    let folder = folder_with(&[("fen.are", &area(&format!("#ROOMS\n{}#0\n", two_rooms().replace("0 0 0", "0 0 ?"))))]);
    run(&folder, "check fen.are --skip-unreadable", 1, "error[no-rooms]");
    let folder = folder_with(&[("wld/index", "$\n"), ("wld/1.wld", &(two_rooms() + "$\n"))]);
    run(&folder, "check . --skip-unreadable", 1, "error[no-rooms]");
}

#[test]
fn a_placeholder_is_named_and_import_toml_gives_its_number() {
    let rooms = two_rooms().replace("#10", "#QQ0").replace("-1 10", "-1 QQ0") + "$\n";
    let folder = folder_with(&[("fen.wld", &rooms), ("fen.zon", "#QQ\nThe Fen~\nQQ99 10 2\nS\n$\n")]);
    let said = run(&folder, "check .", 1, "fen.wld:1: error[placeholder]: 'QQ' is a placeholder for the zone's number");
    assert!(said.contains("import.toml") && !said.contains("error[syntax]"), "{said}");
    run(sample(""), "check placeholder", 1, "'QQ' is a placeholder");
    fs::write(folder.path().join("import.toml"), "[placeholders]\nQQ = 77\n").unwrap();
    assert_has(&converted(folder.path(), &[]), &["vnum = 7700", "exits.north = 7701", "vnums = [0, 7799]"]);
}

fn own_numbers() -> TempDir {
    let rooms = room(100, "The Open Sea", 14, &exit(11, 5, 101)).replace("0 0 14", "0 1048576 14")
        + &room(101, "The Sea", 14, &exit(2, 5, 100));
    let object = "#OBJECTS\n#100\nsack~\na sack~\nA sack.~\n~\n44 0 1\n50 0 0 0\n1 5 0\n#0\n";
    folder_with(&[("area/area.lst", "fen.are\n$\n"), ("area/fen.are", &area(&format!("{object}#ROOMS\n{rooms}#0\n")))])
}

#[test]
fn the_draft_lists_each_unknown_number_and_once_its_comments_are_off_gives_them_meanings() {
    let folder = own_numbers();
    let report = run(&folder, "check area", 0, "there is no sector 14; it is read as 'inside' (2 times in this world)");
    assert_has(&report, &["1 sector, 1 object type, 1 direction, 1 door code and 1 room flag", "--draft"]);
    let draft = run(&folder, "check area --draft", 0, "# 14 = \"water\"  # 2 times, as in room 100, The Open Sea");
    assert_has(
        &draft,
        &["[item_types]", "# 44 = \"container\"  # 1 time, as in object 100, a sack", "[room_flags]", "# 20 = "],
    );

    let hints = folder.path().join("area/import.toml");
    fs::write(&hints, &draft).unwrap();
    run(&folder, "check area", 0, "there is no sector 14");
    let filled = draft.replace("# 11 = \"none\"", "11 = \"up\"").replace("# 20 = \"none\"", "20 = \"dark\"");
    let filled = filled
        .replace("# 5 = \"door\"", "5 = \"locked pickproof\"")
        .replace("# 14 =", "14 =")
        .replace("# 44 =", "44 =");
    fs::write(&hints, filled).unwrap();
    let parts = [
        "sector = \"water\"",
        "flags = [\"dark\"]",
        "exits.up = { to = 101",
        "state = \"locked\", pickproof = true",
        "capacity = 50",
    ];
    assert_has(&converted(folder.path(), &[]), &parts);
    run(&folder, "check area --draft", 0, "Every number in this world is known");
}

#[test]
fn a_mistake_in_import_toml_is_named_with_its_line() {
    let folder = own_numbers();
    for (text, message) in [
        (
            "[sectors]\n14 = 'watr'\n",
            "import.toml:2: error[bad-value]: 14: unknown sector 'watr'; did you mean 'water'?",
        ),
        ("\n[sector]\n14 = 'water'\n", "import.toml:2: error[unknown-key]"),
        ("layout = 'rum'\n", "did you mean 'rom'?"),
        ("list = 'areas.txt'\n", "list: there is no file"),
        ("[room_flags]\nU = 'dark'\n", "the number of its bit"),
        ("[fields]\nwear = 0\n", "import.toml:2: error[bad-value]"),
    ] {
        fs::write(folder.path().join("area/import.toml"), text).unwrap();
        run(&folder, "check area", 1, message);
    }
}

#[test]
fn import_toml_names_the_list_the_layout_and_a_fields_place() {
    let mobile = "#MOBILES\n#100\nhen~\na hen~\nA hen.\n~\n~\n8 0 7 9 S\n3 0 0 0d0+0 0d0+0\n0 0\n8 8 0\n#0\n";
    let folder = folder_with(&[
        ("fen.dat", &area(&format!("{mobile}#ROOMS\n{}#0\n", two_rooms()))),
        ("old.are", &area("#ROOMS\n#9\nbroken")),
        ("etc/boot.txt", "FEN.DAT\n"),
        ("import.toml", "list = 'etc/boot.txt'\n"),
    ]);
    run(
        &folder,
        "check .",
        0,
        "the alignment may be more than one field of records like this, and is taken to be field 4",
    );
    let hints = "list = 'etc/boot.txt'\nlayout = 'dystopia'\n[fields]\nalignment = 3\n";
    fs::write(folder.path().join("import.toml"), hints).unwrap();
    assert_has(&converted(folder.path(), &[]), &["alignment = 7", "flags = [\"aggressive\"]"]);
}

#[test]
fn a_misread_stops_the_world_until_its_owner_has_looked() {
    // The wear flags are a bit lower here than anywhere else, so no field looks like them.
    let weapon = |vnum| format!("#{vnum}\nsickle~\na sickle~\nA sickle.~\n~\n5 0 0 4096\n0 1 6 3\n3 20 0\n");
    let objects: String = (100..104).map(weapon).collect();
    let folder = folder_with(&[("fen.are", &area(&format!("#OBJECTS\n{objects}#0\n#ROOMS\n{}#0\n", two_rooms())))]);
    let sign = "error[misread]: 4 of the 4 objects laid out like this one are weapons that cannot be wielded";
    assert_has(&run(&folder, "check . --skip-unreadable", 1, sign), &["[fields] wear = 4", "accept = [\"wear\"]"]);
    fs::write(folder.path().join("import.toml"), "accept = ['wear']\n").unwrap();
    run(&folder, "check .", 0, "0 errors");
    fs::write(folder.path().join("import.toml"), "[fields]\nwear = 4\n[wear_flags]\n12 = 'wield'\n").unwrap();
    assert_has(&converted(folder.path(), &[]), &["wear = [\"wield\"]"]);
}

#[test]
fn renumbered_item_types_are_told_from_the_objects_and_reported() {
    let things = [("sickle", 2, 8193), ("jerkin", 11, 9), ("sack", 14, 1), ("key", 16, 1), ("stone", 5, 1)];
    let object = |(vnum, (name, kind, wear))| {
        format!("#{vnum}\n{name}~\na {name}~\nHere.~\n~\n{kind} 0 {wear}\n9 1 6 3\n3 20 0\n")
    };
    let objects: String = (100..).zip(things).map(object).collect();
    let folder = folder_with(&[("1.obj", &(objects + "$\n")), ("1.wld", &(two_rooms() + "$\n"))]);
    let native = converted(folder.path(), &[]);
    assert_has(
        &native,
        &[
            "warning[misread]: the item types seem renumbered",
            "2 as weapon, 11 as armor, 14 as container and 16 as key",
        ],
    );
    let types: Vec<&str> = native.lines().filter_map(|line| line.strip_prefix("type = ")).collect();
    assert_eq!(types, ["\"weapon\"", "\"armor\"", "\"container\"", "\"key\"", "\"other\""]);
}

#[test]
fn the_order_of_the_diagonals_and_doors_that_are_sums_of_bits_are_found() {
    let ways = [(6, "northwest", 101, 9), (7, "northeast", 102, 8), (8, "southwest", 103, 7), (9, "southeast", 104, 6)];
    let described = |(number, name, to, _)| format!("D{number}\nA path leads {name}.\n~\ngate~\n39 -1 {to}\n");
    let mut rooms = room(100, "Crossing", 0, &ways.map(described).concat());
    for (_, _, vnum, back) in ways {
        rooms += &room(vnum, "Path", 0, &exit(back, 3, 100));
    }
    let folder = folder_with(&[("fen.are", &area(&format!("#ROOMDATA\n{rooms}#0\n")))]);
    run(&folder, "check .", 0, "directions 6 to 9 are read as northwest, northeast, southwest and southeast");
    let parts = [
        "exits.southwest = { to = 103, door = \"gate\", state = \"locked\", pickproof = true",
        "exits.northeast = { to = 100, door = \"gate\", state = \"closed\" }",
    ];
    assert_has(&converted(folder.path(), &[]), &parts);
}

/// Three rooms that have these flags, with that text between name and description.
fn rooms_with(flags: &str, inserted: &str) -> TempDir {
    let room = |vnum| format!("#{vnum}\nPorch~\n{inserted}Bare boards.\n~\n0 {flags} 0\nS\n");
    let rooms: String = (100..103).map(room).collect();
    folder_with(&[("fen.are", &area(&format!("#ROOMS\n{rooms}#0\n")))])
}

#[test]
fn flags_with_a_mark_for_each_bit_are_read_and_those_in_an_unknown_notation_are_doubted() {
    assert_has(&converted(rooms_with("+YnnY", "").path(), &[]), &[r#"flags = ["dark", "indoors"]"#]);
    run(rooms_with("dark|indoors", ""), "check fen.are", 0, "flags such as 'dark|indoors', which are read as letters");
}

#[test]
fn a_string_before_a_rooms_description_is_not_taken_for_it() {
    let folder = rooms_with("0", "Ada~\n");
    assert_has(&converted(folder.path(), &[]), &[r#"description = "Bare boards.""#]);
    run(&folder, "check fen.are", 0, "'Ada' is not part of the stock format");
}

#[test]
fn a_string_of_an_unknown_block_is_not_taken_for_a_program() {
    let room = room(100, "Porch", 0, "T\n>enter<~\nA bell rings.~\n~\n~\n0 0 0\n");
    let folder = folder_with(&[("fen.are", &area(&format!("#ROOMS\n{room}#0\n")))]);
    assert!(!converted(folder.path(), &[]).contains("A bell rings."));
    run(&folder, "check fen.are", 0, "'T' is not part of the stock format");
}

#[test]
fn a_field_that_the_code_base_has_after_the_wear_flags_is_not_taken_for_them() {
    let wells = |lines: &str| (100..104).map(|vnum| format!("#{vnum}\nwell~\na well~\nA well.~\n{lines}")).collect();
    let acks: String = wells("25 0 0 1\n0 0 0 0 0 0 0 0 0 0\n10\n");
    let smaugs: String = wells("~\n25 0 0 0 1\n0 0 0 0\n10 0 0\n");
    for (header, objects) in [("Q 16\nK fen~\nV 100 199", acks), ("#AUTHOR Ada~", smaugs)] {
        let text = format!("#AREA\nThe Fen~\n{header}\n#OBJECTS\n{objects}#0\n#ROOMS\n{}#0\n#$\n", two_rooms());
        let native = converted(folder_with(&[("fen.are", &text)]).path(), &[]);
        assert_eq!(native.matches(r#"flags = ["fixed"]"#).count(), 4, "{native}");
    }
}

#[test]
fn each_games_colour_codes_become_ours_and_prose_keeps_its_marks() {
    let prose = "Tom & Ann sell #3 hooks @ 2d, `cheap' and `good'; R&D is next door.";
    let coloured = "A {red}Red{reset} and {green}Green{reset} {blue}Hall{reset}";
    for [red, green, blue, reset] in [
        ["{R", "{g", "{B", "{x"],
        ["&R", "&g", "&B", "&n"],
        ["`R", "`g", "`B", "`x"],
        ["#R", "#g", "#L", "#n"],
        ["@@e", "@@r", "@@l", "@@N"],
        ["@R", "@g", "@B", "@n"],
        ["\\c01", "\\c02", "\\c04", "\\c00"],
        ["^R", "^g", "^B", "^x"],
    ] {
        let name = format!("A {red}Red{reset} and {green}Green{reset} {blue}Hall{reset}");
        let folder = folder_with(&[("fen.are", &area(&format!("#ROOMS\n{}#0\n", room(100, &name, 0, ""))))]);
        assert_has(&converted(folder.path(), &[]), &[coloured]);
    }
    let folder =
        folder_with(&[("fen.are", &area(&format!("#ROOMS\n{}#0\n", two_rooms().replace("Bare boards.", prose))))]);
    assert_has(&converted(folder.path(), &[]), &[prose]);
}

#[test]
fn any_one_index_of_a_circle_world_finds_the_rest() {
    let mobile = "#100\nhen~\na hen~\nA hen.\n~\n~\n0 0 0 S\n1 20 9 1d1+9 1d2+0\n0 0\n8 8 0\n$\n";
    let folder = folder_with(&[
        ("world/wld/index", "1.wld\n$\n"),
        ("world/wld/1.wld", &(two_rooms() + "$\n")),
        ("world/mob/index", "1.mob\n$\n"),
        ("world/mob/1.mob", mobile),
    ]);
    for paths in ["world/mob/index", "world/wld/index", "world/wld/index world/mob/index"] {
        let said = run(&folder, &format!("check {paths}"), 0, "2 rooms, 1 mobile");
        assert!(!said.contains("duplicate-vnum"), "{said}");
    }
    run(folder.path().join("world/mob"), "check index", 0, "2 rooms, 1 mobile");
}

#[test]
fn a_list_is_found_under_another_name_or_in_another_folder_and_a_missing_file_is_named() {
    let fen = area(&format!("#ROOMS\n{}#0\n", two_rooms()));
    let unlisted = area("#ROOMS\n#9\nbroken");
    for list in ["area/AREA.LST", "area/arealist.txt", "txt/area.lst"] {
        let folder = folder_with(&[(list, "fen.are\n$\n"), ("area/fen.are", &fen), ("area/old.are", &unlisted)]);
        for path in [".", "area", list] {
            run(&folder, &format!("check {path}"), 0, "1 area, 2 rooms");
        }
    }
    let folder = folder_with(&[("area.lst", "fen.are\ngone.are\n$\n"), ("fen.are", &fen)]);
    run(&folder, "check .", 1, "area.lst:2: error[unreadable]: there is no file 'gone.are'. Mend it, or go on without");
    run(&folder, "check . --skip-unreadable", 0, "1 listed file");
}

#[test]
fn the_report_fits_a_screen_and_counts_every_use_of_what_does_nothing() {
    let furniture = |vnum| format!("#{vnum}\nstool~\na stool~\nA stool.~\n~\n12 0 1\n0 0 0 0\n3 20 0\n");
    let objects: String = (100..130).map(furniture).collect();
    let folder = folder_with(&[("fen.are", &area(&format!("#OBJECTS\n{objects}#0\n#ROOMS\n{}#0\n", two_rooms())))]);
    let report = run(&folder, "check fen.are --summary", 0, "30 uses (--rule no-effect)");
    assert_has(&report, &["Format     Merc", "Objects    30 read", "     30  no-effect"]);
    assert!(report.lines().count() <= 24, "{report}");
    let (_, json) = finished(folder.path(), &["check", "fen.are", "--format", "json", "--rule", "no-effect"]);
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!([&json["findings"][0]["count"], &json["imports"][0]["objects"]["read"]], [30, 30]);
}

#[test]
fn a_start_room_with_no_way_out_is_not_chosen_unasked() {
    let rooms = room(1, "The Void", 0, "") + &two_rooms() + &room(3001, "A Sealed Temple", 0, &exit(0, 0, 9999));
    let folder = folder_with(&[("fen.are", &area(&format!("#ROOMS\n{rooms}#0\n")))]);
    run(&folder, "check fen.are", 0, "room 100, Porch, unless start_room is set");
}
