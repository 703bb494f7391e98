//! Finds the files of a world that has one file, or one folder, for each kind of record.

use std::path::{Path, PathBuf};

use super::Kind;
use crate::area::files;
use crate::area::legacy::find::{Found, Listed, listed_in};
use crate::rules::Named;

fn folder_of(world: &Path, kind: Kind) -> Option<PathBuf> {
    files::in_any_case(&world.join(kind.name())).filter(|folder| folder.is_dir())
}

/// Files are read in the order of their zones, since an older zone starts where the one before it ends.
fn number_of(path: &Path) -> Option<u32> {
    path.file_stem()?.to_str()?.parse().ok()
}

/// CircleMUD's way: a folder for each kind, with an index in it.
pub fn in_folders(world: &Path) -> Option<Found> {
    with_index(world, "index")
}

/// The world that one of its indexes belongs to. The other kinds' indexes of the same name are read too.
pub fn world_of_index(index: &Path) -> Option<Found> {
    let folder = index.parent()?;
    let name_of = |path: &Path| Some(path.file_name()?.to_str()?.to_owned());
    let folder = if name_of(folder).is_some() {
        folder.to_owned()
    } else {
        std::path::absolute(index).ok()?.parent()?.to_owned()
    };
    Kind::from_name(&name_of(&folder)?)?;
    let world = folder.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    with_index(world, &name_of(index)?)
}

fn with_index(world: &Path, index_name: &str) -> Option<Found> {
    folder_of(world, Kind::Wld)?;
    let mut found = Found::in_folder(world);
    for &kind in Kind::ALL {
        let Some(folder) = folder_of(world, kind) else { continue };
        let index = [index_name, "index"].into_iter().find_map(|name| files::in_any_case(&folder.join(name)));
        let unlisted = || {
            let mut all = files::files_below(&folder, &mut Default::default());
            all.sort_by_key(|path| number_of(path));
            all.into_iter().filter(|path| Kind::of(path) == Some(kind)).map(Listed::alone).collect()
        };
        found.files.extend(index.map_or_else(unlisted, |index| listed_in(&index, &folder)));
    }
    Some(found)
}

/// DikuMUD's way, and that of areas that are published singly: the files lie side by side.
pub fn in_one_folder(folder: &Path) -> Option<Found> {
    let mut all = files::files_in(folder);
    all.sort_by_key(|path| number_of(path));
    let of_kind = |kind: Kind| all.iter().filter(move |path| Kind::of(path) == Some(kind));
    let areas = all.iter().filter(|path| files::has_extension(path, "are")).count();
    // A stray file of rooms among Merc's areas is no world.
    if of_kind(Kind::Wld).count() == 0 || areas > all.iter().filter(|path| Kind::of(path).is_some()).count() {
        return None;
    }
    // Diku loads only the files that have its own name.
    let is_tinyworld = |path: &PathBuf| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("tinyworld"));
    let has_tinyworld = of_kind(Kind::Wld).all(is_tinyworld);
    let mut found = Found::in_folder(folder);
    for &kind in Kind::ALL {
        let has_own = has_tinyworld && of_kind(kind).any(is_tinyworld);
        let (read, unread): (Vec<_>, Vec<_>) = of_kind(kind).cloned().partition(|path| !has_own || is_tinyworld(path));
        found.files.extend(read.into_iter().map(Listed::alone));
        found.unread.extend(unread.into_iter().map(|path| (path, "the world is in the files called tinyworld".into())));
    }
    Some(found)
}
