//! The files that a server keeps beside its world, such as its players, classes and clans.

use std::path::{Path, PathBuf};

use super::Import;
use super::scan::{Cursor, StringEnd};
use crate::area::files;

/// Finds a file or folder that a server keeps beside its world's folder, or in its root.
pub fn find(root: &Path, import: &Import, name: &str) -> Option<PathBuf> {
    let world = Path::new(&import.path);
    let folders = [world.join(".."), root.join("lib"), root.to_owned()];
    folders.iter().find_map(|folder| files::in_any_case(&folder.join(name)))
}

/// The texts of the files that one of SMAUG's lists names.
pub fn listed(root: &Path, import: &Import, folder: &str, list: &str) -> Vec<String> {
    let Some(folder) = find(root, import, folder) else { return Vec::new() };
    let list = files::in_any_case(&folder.join(list)).and_then(|list| files::read_text(&list).ok()).unwrap_or_default();
    let names = list.split_whitespace().filter_map(|name| name.rsplit(['/', '\\']).next());
    names.filter_map(|name| files::read_text(&files::in_any_case(&folder.join(name))?).ok()).collect()
}

/// What follows the key in a block of SMAUG's system files. It is empty if the key is not there.
pub fn value_of<'a>(key: &str, block: &'a str) -> &'a str {
    let mut cursor = Cursor::new(block);
    while !cursor.is_at_end() {
        let is_wanted = cursor.word().eq_ignore_ascii_case(key);
        let mut text = cursor;
        let line = cursor.rest_of_line();
        if is_wanted {
            let is_a_number = line.parse::<i64>().is_ok();
            return if is_a_number { line } else { text.string(StringEnd::First, key).unwrap_or(line).trim() };
        }
    }
    ""
}
