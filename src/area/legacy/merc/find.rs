//! Finds the files of a world of areas: those that its list names, or else all that there are.

use std::path::{Path, PathBuf};

use super::sections;
use crate::area::files;
use crate::area::legacy::circle;
use crate::area::legacy::find::{Found, Listed, listed_in};
use crate::area::legacy::layout::most_common;

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_an_area(path: &Path) -> bool {
    files::has_extension(path, "are") || files::has_extension(path, "area")
}

/// The world that a list names. `folder` is where its areas are, if not beside it.
pub fn by_list(list: &Path, folder: &Path) -> Found {
    Found { list: Some(list.to_owned()), files: listed_in(list, folder), ..Found::in_folder(folder) }
}

/// Merc's way: `area.lst` names the areas. Games rename it, and some keep it in a folder beside theirs.
pub fn listed(folder: &Path) -> Option<Found> {
    let own = files::files_in(folder);
    if let Some(list) = own.iter().find(|path| name_of(path) == "area.lst") {
        return Some(by_list(list, folder));
    }
    if !own.iter().any(|path| is_an_area(path)) && !name_of(folder).starts_with("area") {
        return None;
    }
    let is_of_areas = name_of(folder).starts_with("area") || folder == Path::new(".");
    let beside = if is_of_areas { files::folders_in(&folder.join("..")) } else { Vec::new() };
    let candidates = own.into_iter().chain(beside.iter().flat_map(|other| files::files_in(other)));
    let is_named_so = |path: &PathBuf| {
        let name = name_of(path);
        name.contains("area") && (name.contains("lst") || name.contains("list"))
    };
    let is_here = |listed: &&Listed| {
        listed.path.is_file() && listed.path.starts_with(folder) && circle::Kind::of(&listed.path).is_none()
    };
    let names_these_areas = |found: &Found| found.files.iter().filter(is_here).count() * 2 > found.files.len();
    candidates.filter(is_named_so).map(|list| by_list(&list, folder)).find(names_these_areas)
}

/// With no list, every `.are` is read.
pub fn unlisted(folder: &Path) -> Option<Found> {
    let areas: Vec<PathBuf> = files::files_in(folder).into_iter().filter(|path| is_an_area(path)).collect();
    if areas.is_empty() {
        return None;
    }
    // A game with no list may mark the areas that it loads, with a word before their first section.
    let marks: Vec<Option<String>> = areas.iter().map(|path| mark_of(path)).collect();
    let is_the_rule =
        |mark: &&String| marks.iter().flatten().filter(|own| own == mark).count() * 2 > areas.len().max(4);
    let usual = most_common(marks.iter().flatten()).filter(is_the_rule);
    let mut found = Found::in_folder(folder);
    for (path, mark) in areas.iter().zip(&marks) {
        match usual {
            Some(usual) if mark.as_ref() != Some(usual) => {
                found.unread.push((
                    path.clone(),
                    format!("there is no list, and it lacks the '{usual}' that most areas here start with"),
                ));
            }
            _ => found.files.push(Listed::alone(path.clone())),
        }
    }
    Some(found)
}

/// The one word that stands before the file's first section, if there is such.
fn mark_of(path: &Path) -> Option<String> {
    let start = files::read_start(path)?;
    let mut words = start.split_whitespace();
    let mark = words.next().filter(|word| word.chars().all(char::is_alphabetic))?;
    sections::is_known(words.next()?).then(|| mark.to_lowercase())
}

/// Where the areas of a list are: beside it, or else in a folder of areas beside its own.
pub fn folder_of_areas(list: &Path) -> PathBuf {
    let own = list.with_file_name("");
    let own = if own.as_os_str().is_empty() { PathBuf::from(".") } else { own };
    let areas = own.join("../area");
    let has_areas = |folder: &Path| files::files_in(folder).iter().any(|path| is_an_area(path));
    if !has_areas(&own) && has_areas(&areas) { areas } else { own }
}
