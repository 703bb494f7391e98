//! Reads the package's own files, for what the compiled code does not tell.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// The keys of each type that has a schema, in the order in which they are declared.
static DECLARED_KEYS: LazyLock<Vec<Vec<String>>> = LazyLock::new(|| {
    let mut types = Vec::new();
    for path in files(Path::new("src"), "rs") {
        for after_derive in read(&path).split("JsonSchema").skip(1) {
            types.extend(after_derive.split("\n}").next().map(keys_in));
        }
    }
    types
});

pub fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{} cannot be read: {error}", path.display()))
}

/// The files with that extension in a folder and in those within it, sorted.
pub fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(files(&path, extension));
        } else if path.extension().is_some_and(|own| own == extension) {
            found.push(path);
        }
    }
    found.sort();
    found
}

/// Puts a table's keys in the order of the smallest type that declares them all, if there is one.
///
/// A schema has its keys in alphabetical order. The feature of `serde_json` that would keep their order would also
/// change all the JSON that the program prints.
pub fn sort_as_declared(keys: &mut [&str]) {
    let has_them_all = |declared: &&Vec<String>| keys.iter().all(|key| declared.iter().any(|own| own == key));
    let smallest = DECLARED_KEYS.iter().filter(has_them_all).min_by_key(|declared| declared.len());
    if let Some(declared) = smallest {
        keys.sort_by_key(|key| declared.iter().position(|own| own == key));
    }
}

fn keys_in(declaration: &str) -> Vec<String> {
    let mut keys = Vec::new();
    let mut new_name = None;
    for line in declaration.lines().map(str::trim) {
        if let Some((_, after)) = line.split_once("rename = \"") {
            new_name = after.split('"').next();
        } else if let Some(field) = field_in(line) {
            keys.push(new_name.take().unwrap_or(field).to_owned());
        }
    }
    keys
}

fn field_in(line: &str) -> Option<&str> {
    if line.starts_with("//") {
        return None;
    }
    let (before_type, _) = line.split_once(": ")?;
    before_type.rsplit(' ').next()
}

#[test]
fn keys_are_sorted_as_their_struct_has_them() {
    let mut keys = ["folder", "keep", "minutes"];
    sort_as_declared(&mut keys);
    assert_eq!(keys, ["minutes", "keep", "folder"]);
}
