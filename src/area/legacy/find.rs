//! What finding a world's files needs in every format.

use std::path::{Path, PathBuf};

use crate::area::files;

/// No world is looked for further down than this, or in more folders.
const MAX_DEPTH: usize = 3;
const MAX_FOLDERS: usize = 500;

/// A file of a world, and the line of the list that names it.
pub struct Listed {
    pub path: PathBuf,
    pub by: Option<(PathBuf, u32)>,
}

impl Listed {
    pub fn alone(path: PathBuf) -> Listed {
        Listed { path, by: None }
    }
}

/// The files of one world, in the order of loading.
pub struct Found {
    pub folder: PathBuf,
    pub list: Option<PathBuf>,
    pub files: Vec<Listed>,
    /// Files that might be thought part of it, each with why it is not.
    pub unread: Vec<(PathBuf, String)>,
}

impl Found {
    pub fn in_folder(folder: &Path) -> Found {
        Found { folder: folder.to_owned(), list: None, files: Vec::new(), unread: Vec::new() }
    }
}

pub fn looks_like_a_list(text: &str) -> bool {
    let last = text.split_whitespace().next_back();
    last.is_some_and(|last| last.starts_with('$')) && !text.contains(['#', '~'])
}

/// The files that a list names, up to its `$`. They are looked for from its own folder, and then from `folder`.
pub fn listed_in(list: &Path, folder: &Path) -> Vec<Listed> {
    let Ok(text) = files::read_text(list) else {
        // Reading it as one of the world's files says what is wrong with it.
        return vec![Listed::alone(list.to_owned())];
    };
    let mut listed = Vec::new();
    let mut finder = files::CaseFinder::default();
    for (number, line) in (1..).zip(text.lines()) {
        for name in line.split_whitespace().take_while(|name| !name.starts_with(['*', '#', ';'])) {
            // One more than the bound is enough for reading them to report it.
            if name.starts_with('$') || listed.len() > files::MAX_FILES {
                return listed;
            }
            let name = name.trim_end_matches('~');
            let places = [list.with_file_name(name), folder.join(name), folder.join(format!("{name}.are"))];
            let path = places.iter().find_map(|path| finder.find(path).filter(|path| path.is_file()));
            // Some lists have a number beside each name.
            if path.is_some() || name.parse::<i64>().is_err() {
                listed.push(Listed {
                    path: path.unwrap_or_else(|| folder.join(name)),
                    by: Some((list.to_owned(), number)),
                });
            }
        }
    }
    listed
}

/// Where the stock servers keep their worlds, from their roots or from part of the way down.
pub fn usual_folders(folder: &Path) -> Vec<PathBuf> {
    let below = ["area", "world", "lib/world", "lib"].map(|name| folder.join(name));
    [folder.to_owned()].into_iter().chain(below).filter(|folder| folder.is_dir()).collect()
}

/// The folders below this one, the nearest first.
pub fn folders_below(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    let mut level = vec![folder.to_owned()];
    for _ in 0..MAX_DEPTH {
        level = level.iter().flat_map(|folder| files::folders_in(folder)).take(MAX_FOLDERS - found.len()).collect();
        found.extend(level.iter().cloned());
    }
    found
}
