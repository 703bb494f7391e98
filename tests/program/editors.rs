//! `mudlark lsp`, through its protocol and through a real Neovim.

use std::fs;
use std::process::Command;

use rand::{Rng, SeedableRng};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::editor::Editor;
use crate::running::{YARD, checked, run, tinkers};

const YARD_FILE: &str = "areas/yard.toml";
const LANE_FILE: &str = "areas/lane.toml";

fn in_the_yard() -> (Editor, TempDir) {
    let folder = tinkers();
    let mut editor = Editor::start(folder.path());
    editor.write(YARD_FILE, YARD);
    (editor, folder)
}

/// `LINE RULE: MESSAGE` for each diagnostic of a file.
fn shown(editor: &Editor, file: &str) -> Vec<String> {
    let line = |own: &Value| {
        format!("{} {}: {}", own["range"]["start"]["line"].as_u64().unwrap() + 1, own["code"], own["message"])
    };
    editor.diagnostics.get(&editor.uri(file)).into_iter().flatten().map(line).collect()
}

/// Makes a workspace edit in the files, which are opened for it.
fn apply(editor: &mut Editor, folder: &TempDir, edit: &Value) {
    for (uri, edits) in edit["changes"].as_object().unwrap() {
        let file = uri.strip_prefix(&editor.uri("")).unwrap();
        let text =
            editor.texts.get(file).cloned().unwrap_or_else(|| fs::read_to_string(folder.path().join(file)).unwrap());
        let mut units: Vec<u16> = text.encode_utf16().collect();
        let offset = |at: &Value| {
            let lines = text.split_inclusive('\n').take(at["line"].as_u64().unwrap() as usize);
            lines.flat_map(str::encode_utf16).count() + at["character"].as_u64().unwrap() as usize
        };
        let mut edits = edits.as_array().unwrap().clone();
        edits.sort_by_key(|edit| offset(&edit["range"]["start"]));
        for edit in edits.iter().rev() {
            let span = offset(&edit["range"]["start"])..offset(&edit["range"]["end"]);
            units.splice(span, edit["newText"].as_str().unwrap().encode_utf16());
        }
        editor.write(file, &String::from_utf16(&units).unwrap());
    }
}

fn act(editor: &mut Editor, folder: &TempDir, mark: &str, title: &str) {
    let actions = editor.ask_at("codeAction", YARD_FILE, mark, json!({ "context": { "diagnostics": [] } })).unwrap();
    let action = actions.as_array().unwrap().iter().find(|action| action["title"].as_str().unwrap().starts_with(title));
    apply(editor, folder, &action.unwrap_or_else(|| panic!("no {title} in {actions}"))["edit"]);
}

#[test]
fn the_findings_are_those_of_check_across_files_and_before_saving() {
    let (mut editor, folder) = in_the_yard();
    let report = checked(&folder, &["areas"]);
    let findings = report["findings"].as_array().unwrap().iter();
    let expected: Vec<String> =
        findings.map(|own| format!("{} {}: {}", own["line"], own["rule"], own["message"])).collect();
    assert_eq!((shown(&editor, YARD_FILE), expected.len()), (expected.clone(), 5));

    editor.write(YARD_FILE, &YARD.replace("vnum = 101\nkeywords = \"ring", "vnum = 102\nkeywords = \"ring"));
    assert!(shown(&editor, LANE_FILE)[0].starts_with(r#"13 "broken-reference": "the spawn names object 101"#));
    editor.write(YARD_FILE, YARD);
    assert!(shown(&editor, LANE_FILE).is_empty());

    // A half-typed line is the one error, and costs no other file anything.
    editor.write(YARD_FILE, &YARD.replace("thac0 = 5", "thac0 = "));
    assert!(matches!(&shown(&editor, YARD_FILE)[..], [only] if only.starts_with("40 \"syntax\"")));
    assert!(shown(&editor, LANE_FILE).is_empty());
    editor.tell("textDocument/didClose", json!({ "textDocument": { "uri": editor.uri(YARD_FILE) } }));
    editor.wait();
    assert_eq!(shown(&editor, YARD_FILE), expected);
    assert!(editor.quit());
}

#[test]
fn an_unsaved_data_file_or_new_area_counts_and_other_toml_is_left_alone() {
    let (mut editor, _folder) = in_the_yard();
    editor.write(
        "data/balance.toml",
        &include_str!("../../data/balance.toml").replace("thac0 = 2, ac", "thac0 = 20, ac"),
    );
    assert_eq!(shown(&editor, YARD_FILE).len(), 4);
    editor.write(
        "data/classes.toml",
        &include_str!("../../data/classes.toml").replacen("about =", "kit = [77]\nabout =", 1),
    );
    assert!(shown(&editor, "data/classes.toml").concat().contains("the kit has object 77, which does not exist"));
    editor.write("areas/a new one.toml", "format = 1\r\n[area]\r\nname = 'New'\r\nvnums = [1, 9]\r\nstart_rom = 1\r\n");
    assert!(shown(&editor, "areas/a new one.toml")[0].starts_with("5 \"unknown-key\""));
    editor.write("Cargo.toml", "[package\n");
    assert!(!editor.diagnostics.contains_key(&editor.uri("Cargo.toml")));
}

#[test]
fn its_code_actions_make_the_edits_of_check_fix_and_start_a_waiver() {
    let (mut editor, folder) = in_the_yard();
    act(&mut editor, &folder, "thac0 =", "Fix a goat: thac0 5 to 14");
    assert_eq!(editor.texts[YARD_FILE], YARD.replace("thac0 = 5", "thac0 = 14"));
    act(&mut editor, &folder, "vnums", "Fix all that can be in this file: 4 findings");
    run(&folder, "check areas --fix", 0, "");
    assert_eq!(editor.texts[YARD_FILE], fs::read_to_string(folder.path().join(YARD_FILE)).unwrap());
    assert!(shown(&editor, YARD_FILE).is_empty());

    editor.write(YARD_FILE, YARD);
    act(&mut editor, &folder, "hp  ", "Waive mobile-hp on mobile 101");
    assert!(editor.texts[YARD_FILE].contains("thac0 = 5\nallow.mobile-hp = \"\"\n"));
    assert!(shown(&editor, YARD_FILE).concat().contains("give the reason for the waiver"));
}

#[test]
fn it_completes_keys_words_and_vnums_by_name_in_half_typed_text() {
    let (mut editor, _folder) = in_the_yard();
    let cases = [
        ("thac0 = 5", "thac0 = 5\nal", "alignment", "thac0"),
        ("thac0 = 5", "flags = [\"wimpy\", \"agg", "aggressive", "dark"),
        ("thac0 = 5", "sex = ", "\"female\"", "female"),
        ("thac0 = 5", "casts = [\"fireb", "fireball", "level"),
        ("thac0 = 5", "allow.", "mobile-hp", "syntax"),
        ("thac0 = 5", "[[mobile.ph", "phases", "level"),
        ("thac0 = 5", "[[sp", "spawn", "format"),
        ("exits.east = 200", "exits.w", "west", "north"),
        ("exits.east = 200", "exits.up = { to = 101, st", "state", "to"),
        ("exits.east = 200", "exits.up = solder", "200", "100"),
        ("sells = [101]", "sells = [\n  101,\n  MALL", "100", "103"),
        ("wears = [{ object = 100 }]", "wears = [{ object = 100, contains = [{ object = be", "103", "100"),
        ("  %load% obj 101", "  %load% mob go", "101", "100"),
        ("  %load% obj 101", "  %tele", "%teleport%", "teleport"),
        ("  %load% obj 101", "  say %actor.le", "level", "%load%"),
    ];
    for (line, typed, wanted, unwanted) in cases {
        editor.write(YARD_FILE, &YARD.replace(line, typed));
        let list = editor.ask_at("completion", YARD_FILE, &format!("\n{typed}"), json!({})).unwrap();
        let items = list["items"].as_array().unwrap_or_else(|| panic!("nothing for {typed}"));
        let texts: Vec<&str> = items.iter().map(|item| item["textEdit"]["newText"].as_str().unwrap()).collect();
        assert!(texts.contains(&wanted) && !texts.contains(&unwanted), "{typed}: {texts:?}");
    }
    assert_eq!(editor.ask_at("completion", YARD_FILE, "# kept", json!({})), Ok(Value::Null));
}

#[test]
fn it_names_each_vnum_and_shows_budgets_and_odds() {
    let (mut editor, _folder) = in_the_yard();
    let all = json!({ "range": { "start": { "line": 0, "character": 0 }, "end": { "line": 999, "character": 0 } } });
    let hints = editor.ask_at("inlayHint", YARD_FILE, "", all).unwrap();
    let names: Vec<&str> = hints.as_array().unwrap().iter().map(|hint| hint["label"].as_str().unwrap()).collect();
    assert_eq!(
        names[..6],
        ["The Yard", "The Caf\u{e9} \u{1f375}", "a bent key", "Solder Lane", "The Yard", "A spare ring"]
    );
    assert_eq!(names[names.len() - 3..], ["a goat", "a tin ring", "a tin ring"]);

    let mut hover =
        |mark: &str| editor.ask_at("hover", YARD_FILE, mark, json!({})).unwrap()["contents"]["value"].to_string();
    let ring = hover("sells = [1");
    assert!(ring.contains("Budget 4: 4 for levels 20-24\\nCost 9: 6 for +6 str, +3 for +3 wis"), "{ring}");
    assert_eq!(hover("applies = { st"), ring);
    let goat = hover("thac0");
    assert!(goat.contains("Hit points 162 (4d20+120); its row has 66.5") && goat.contains("a warrior wins "), "{goat}");
    assert!(hover("[[mobile]").contains("a warrior wins 100 %"));
}

#[test]
fn it_finds_and_renumbers_a_prototype_in_every_file_and_script_and_no_other_of_that_vnum() {
    let (mut editor, folder) = in_the_yard();
    let lane = editor.ask_at("definition", YARD_FILE, "exits.east = 2", json!({})).unwrap();
    assert_eq!(
        (&lane["uri"], &lane["range"]["start"]),
        (&json!(editor.uri(LANE_FILE)), &json!({ "line": 7, "character": 7 }))
    );
    let uses = editor
        .ask_at("references", YARD_FILE, "obj 10", json!({ "context": { "includeDeclaration": false } }))
        .unwrap();
    assert_eq!(uses.as_array().unwrap().len(), 4);

    // The game saves the lane meanwhile, and the editor does not tell.
    let lane = folder.path().join(LANE_FILE);
    fs::write(&lane, format!("# Saved.\n{}", fs::read_to_string(&lane).unwrap())).unwrap();
    let mut rename = |mark: &str, name: &str| editor.ask_at("rename", YARD_FILE, mark, json!({ "newName": name }));
    assert_eq!(
        rename("sells = [", "103").unwrap_err(),
        "The object 103 is a bent key already. Choose a vnum that is free."
    );
    assert!(rename("sells = [", "200").unwrap_err().contains("has the vnums 100 to 199"));
    assert!(rename("sells = [", "ring").unwrap_err().contains("is no vnum"));
    assert!(rename("vnums = [", "250").unwrap_err().contains("Solder Lane has some of the vnums 250 to 349"));
    let edit = rename("sells = [", "150").unwrap();
    apply(&mut editor, &folder, &edit);
    let expected = ["= 101\nkeywords = \"ring", "sells = [101", "has_item(101", "obj 101"]
        .iter()
        .fold(YARD.to_owned(), |text, old| text.replace(old, &old.replace("101", "150")));
    assert_eq!(editor.texts[YARD_FILE], expected);
    assert!(editor.texts[LANE_FILE].ends_with("[[spawn]]\nobject = 150\nroom = 200\n"));
    assert_eq!(
        editor.shown,
        ["An old vnum is left in 1 line of script, where it may mean something else: yard.toml:102"]
    );
}

#[test]
fn every_built_in_area_can_be_moved_to_other_vnums_and_nothing_is_left_behind() {
    let folder = tempfile::tempdir().unwrap();
    run(&folder, "init .", 0, "");
    let mut editor = Editor::start(folder.path());
    let mut files: Vec<_> =
        fs::read_dir(folder.path().join("areas")).unwrap().map(|file| file.unwrap().file_name()).collect();
    files.sort();
    for (index, file) in files.iter().enumerate() {
        let file = format!("areas/{}", file.display());
        if !editor.texts.contains_key(&file) {
            editor.write(&file, &fs::read_to_string(folder.path().join(&file)).unwrap());
        }
        let start = json!({ "newName": (1_000_000 + 10_000 * index).to_string() });
        let edit = editor.ask_at("rename", &file, "\nvnums = [", start).unwrap();
        apply(&mut editor, &folder, &edit);
    }
    assert!(editor.diagnostics.values().all(Vec::is_empty), "{:?}", editor.diagnostics);
    assert!(editor.texts["areas/ebbmarket.toml"].contains("vnum = 1000001"));
}

#[test]
fn no_half_typed_text_stops_it() {
    let (mut editor, _folder) = in_the_yard();
    let mut random = rand_pcg::Pcg64::seed_from_u64(7);
    let letters: Vec<char> = YARD.chars().collect();
    let slips = [
        "[",
        "]",
        "{",
        "}",
        "\"",
        "'",
        "\"\"\"",
        ".",
        "=",
        ",",
        "\n",
        "\r",
        "\0",
        "#",
        "\\n",
        "\u{1f375}",
        "99999999999",
        "",
    ];
    for round in 0..120 {
        let cut = random.random_range(0..letters.len());
        let before = String::from_iter(&letters[..cut]) + slips[round % slips.len()];
        let resumed = (cut + [0, 1, 9, letters.len()][random.random_range(0..4)]).min(letters.len());
        editor.write(YARD_FILE, &(before.clone() + &String::from_iter(&letters[resumed..])));
        for method in [
            "completion",
            "hover",
            "codeAction",
            "definition",
            "references",
            "inlayHint",
            "documentSymbol",
            "prepareRename",
        ] {
            let more = json!({ "context": { "diagnostics": [], "includeDeclaration": true, "triggerKind": 1 } });
            assert!(editor.ask_at(method, YARD_FILE, &before, more).is_ok(), "{method} after {before:?}");
        }
    }
    editor.write(YARD_FILE, &format!("a = {}", "[{ a.b = ".repeat(50_000)));
    assert!(editor.ask_at("completion", YARD_FILE, "a = [{ a", json!({})).is_ok());
    assert_eq!(editor.shown, [""; 0]);
    assert!(editor.quit());
}

#[test]
#[ignore = "needs Neovim 0.11 or later"]
fn neovim_with_the_set_up_of_the_manual_mends_completes_and_renumbers() {
    let folder = tinkers();
    let manual = include_str!("../../docs/editors.md");
    let set_up = manual.split("```lua\n").nth(1).unwrap().split("```").next().unwrap();
    fs::write(folder.path().join("init.lua"), set_up).unwrap();
    fs::write(folder.path().join("builder.lua"), include_str!("neovim.lua")).unwrap();
    let programs = std::path::Path::new(env!("CARGO_BIN_EXE_mudlark")).parent().unwrap();
    let output = Command::new("nvim")
        .args(["--headless", "-i", "NONE", "-u", "init.lua", "-l", "builder.lua"])
        .env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()))
        .env("XDG_STATE_HOME", folder.path())
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    run(&folder, "check areas --strict", 0, "0 warnings");
    let lane = fs::read_to_string(folder.path().join(LANE_FILE)).unwrap();
    assert!(lane.contains("object = 150") && lane.contains("exits.up = 101"), "{lane}");
}
