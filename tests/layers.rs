//! Holds the layers of the source: nothing imports from above itself, and no feature from another.

use std::fs;
use std::path::{Path, PathBuf};

/// The crate's modules, lowest first. Those that share a row may not import each other.
const MODULES: [&[&str]; 9] = [
    &["rules"],
    &["text"],
    &["settings", "metrics", "record", "script", "command"],
    &["area"],
    &["world"],
    &["net", "game", "store"],
    &["server"],
    &["fuzzing", "manual"],
    &["cli"],
];

/// The lower layers of `game`, lowest first. All its other modules are the top layer.
const GAME_LAYERS: [&str; 3] = ["core", "engine", "features"];

/// One file of the source, without its comments.
struct Source {
    /// Its module, as in `["game", "core", "scene"]`.
    module: Vec<String>,
    code: String,
}

impl Source {
    fn new(file: &str, text: &str) -> Source {
        let module = file.trim_end_matches(".rs").trim_end_matches("/mod").split('/').map(String::from).collect();
        // A module's own tests may play the whole game.
        let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines: Vec<&str> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        Source { module, code: lines.join("\n") }
    }

    /// Each path that the code names through `crate` or `super`, in a `use` or in place, from the crate's root.
    fn paths(&self) -> Vec<Vec<String>> {
        let mut paths = Vec::new();
        for root in ["crate::", "super::"] {
            for (at, _) in self.code.match_indices(root) {
                if !self.code[..at].ends_with("::") {
                    read_tree(&self.code[at..], self.module.clone(), &mut paths);
                }
            }
        }
        paths
    }

    /// What is wrong with its imports.
    fn faults(&self) -> Vec<String> {
        let forbidden = self.paths().into_iter().filter(|path| !may_import(&self.module, path));
        forbidden.map(|path| format!("{} imports {}", self.module.join("::"), path.join("::"))).collect()
    }
}

/// Reads a path, which may end in braces, and returns the text after it.
fn read_tree<'a>(mut text: &'a str, mut path: Vec<String>, paths: &mut Vec<Vec<String>>) -> &'a str {
    loop {
        if let Some(mut inside) = text.strip_prefix('{') {
            while !inside.trim_start().starts_with('}') {
                inside = read_tree(inside.trim_start(), path.clone(), paths);
                let end = inside.find([',', '}']).expect("the braces are closed");
                inside = inside[end..].trim_start_matches(',');
            }
            return &inside.trim_start()[1..];
        }
        let length = text.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(text.len());
        match &text[..length] {
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "self" | "" => {}
            name => path.push(name.into()),
        }
        match text[length..].strip_prefix("::") {
            Some(rest) => text = rest,
            None => {
                paths.push(path);
                return &text[length..];
            }
        }
    }
}

fn height_of(module: &str) -> usize {
    let height = MODULES.iter().position(|row| row.contains(&module));
    height.unwrap_or_else(|| panic!("'{module}' has no place in MODULES"))
}

fn game_layer_of(path: &[String]) -> usize {
    let layer = GAME_LAYERS.iter().position(|&layer| path.get(1).is_some_and(|name| name == layer));
    layer.unwrap_or(GAME_LAYERS.len())
}

fn is_in_feature(path: &[String]) -> bool {
    path.starts_with(&["game".into(), "features".into()]) && path.len() > 2
}

fn may_import(from: &[String], to: &[String]) -> bool {
    if to.is_empty() {
        return false;
    }
    if from[0] != to[0] {
        return height_of(&to[0]) < height_of(&from[0]);
    }
    if from[0] != "game" {
        return true;
    }
    if is_in_feature(from) && game_layer_of(to) == game_layer_of(from) {
        return to.get(2) == from.get(2);
    }
    game_layer_of(to) <= game_layer_of(from)
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(rust_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

/// All the source but the crate's roots and the files of tests.
fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = Vec::new();
    for path in rust_files(&root) {
        let file = path.strip_prefix(&root).unwrap().to_str().unwrap();
        if !["lib.rs", "main.rs"].contains(&file) && !file.ends_with("tests.rs") {
            sources.push(Source::new(file, &fs::read_to_string(&path).unwrap()));
        }
    }
    assert!(sources.len() > 200, "the source was not found");
    sources
}

#[test]
fn nothing_imports_from_above_itself_and_no_feature_from_another() {
    let faults: Vec<String> = sources().iter().flat_map(Source::faults).collect();
    assert_eq!(faults, [""; 0]);
}

#[test]
fn each_way_to_write_a_forbidden_import_is_caught() {
    let cases = [
        ("game/core/scene.rs", "use crate::game::engine::combat;", "game::engine::combat"),
        ("game/core/mod.rs", "use super::commands;", "game::commands"),
        ("game/core/find.rs", "use crate::game::{core::Game, Effect};", "game::Effect"),
        ("game/engine/loot.rs", "let x = super::super::features::party::f(game);", "game::features::party::f"),
        (
            "game/engine/life/sky.rs",
            "use crate::game::{\n    core::{self, Game},\n    scripts as s,\n};",
            "game::scripts",
        ),
        ("game/features/mail/mod.rs", "use super::boards::Post;", "game::features::boards::Post"),
        ("game/features/mail/mod.rs", "use crate::game::features;", "game::features"),
        ("game/boot.rs", "use crate::store::Store;", "store::Store"),
        ("world/item.rs", "fn f(_: crate::game::Event) {}", "game::Event"),
    ];
    for (file, code, imported) in cases {
        let faults = Source::new(file, code).faults();
        assert!(faults.len() == 1 && faults[0].ends_with(&format!("imports {imported}")), "{code}: {faults:?}");
    }
}

/// A method needs no import, so a lower layer could call a public one unseen.
#[test]
fn only_the_core_gives_the_game_public_methods() {
    for source in sources().iter().filter(|source| game_layer_of(&source.module) > 0) {
        for block in source.code.split("\nimpl Game {").skip(1) {
            let methods = block.split("\n}").next().unwrap();
            assert!(!methods.contains("\n    pub"), "{} has a public method of Game", source.module.join("::"));
        }
    }
}

#[test]
fn every_change_of_room_goes_through_one_function() {
    let mut callers = Vec::new();
    for source in sources() {
        callers.extend(source.code.matches(".move_character(").map(|_| source.module.join("::")));
    }
    assert_eq!(callers, ["game::engine::movement::walk"]);
}

#[test]
fn all_that_destroys_an_item_goes_through_one_module() {
    let destroys = |source: &Source| source.module[0] != "world" && source.code.contains(".destroy_item(");
    let mut callers: Vec<String> =
        sources().into_iter().filter(destroys).map(|source| source.module.join("::")).collect();
    callers.sort();
    // The simulator's world has no real players.
    assert_eq!(callers, ["game::engine::things::disposal", "game::simulation"]);
}
