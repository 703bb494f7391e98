//! The disk work that a running game asks for on its areas. It is done on another thread.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::load::revise;
use super::{Findings, Loaded, Origin, Revision, files};
use crate::text::words;

#[derive(Debug)]
pub enum Job {
    Load(Revision),
    Save {
        file: Arc<str>,
        text: Arc<str>,
        /// What must still be on disk, with `Some(None)` for no file. `None` writes over whatever is there.
        expected: Option<Option<Arc<str>>>,
    },
}

#[derive(Debug)]
pub enum Done {
    Loaded(Box<Loaded>),
    Saved,
    Failed(String),
}

/// Where a game's areas, help and data are.
#[derive(Debug, Clone)]
pub struct Library {
    pub origins: Vec<Origin>,
    pub home: Option<PathBuf>,
}

impl Library {
    pub fn load(&self, revision: Revision) -> Loaded {
        revise(&self.origins, self.home.as_deref(), revision)
    }

    pub fn run(&self, job: Job) -> Done {
        match job {
            Job::Load(revision) => Done::Loaded(Box::new(self.load(revision))),
            Job::Save { file, text, expected } => {
                let on_disk = fs::read(&*file).ok().and_then(|bytes| words::decode_file(&bytes).ok());
                if expected.is_some_and(|expected| expected.as_deref() != on_disk.as_deref()) {
                    let ways = "'asave force' writes over it, and 'asave revert' drops the edits made in the game";
                    return Done::Failed(format!("{file} has been changed on disk meanwhile. {ways}"));
                }
                save(Path::new(&*file), &text).map_or_else(
                    |error| Done::Failed(format!("{file} could not be written: {error}")),
                    |()| Done::Saved,
                )
            }
        }
    }

    /// It changes whenever a file does.
    pub fn fingerprint(&self) -> Vec<(PathBuf, Option<(SystemTime, u64)>)> {
        let areas = self
            .origins
            .iter()
            .filter_map(|origin| if let Origin::Path(path) = origin { Some(path.clone()) } else { None });
        let roots = areas.chain(self.home.iter().flat_map(|home| ["help", "data"].map(|name| home.join(name))));
        let paths = roots.flat_map(|root| {
            if root.is_dir() { files::files_below(&root, &mut Findings::default()) } else { vec![root] }
        });
        // A game's folder also holds its saves, which change all the time.
        let is_content = |path: &PathBuf| {
            ["toml", "txt", "are", "lst", "prg", "wld", "mob", "obj", "zon", "shp", "trg", "qst"]
                .iter()
                .any(|kind| files::has_extension(path, kind))
        };
        paths
            .filter(is_content)
            .map(|path| (path.clone(), path.metadata().ok().and_then(|file| Some((file.modified().ok()?, file.len())))))
            .collect()
    }
}

/// The file is whole at every moment, and what it was is kept beside it as `.bak`.
fn save(path: &Path, text: &str) -> io::Result<()> {
    let [new, backup] = ["new", "bak"].map(|suffix| PathBuf::from(format!("{}.{suffix}", path.display())));
    let mut file = fs::File::create(&new)?;
    file.write_all(text.as_bytes())?;
    file.sync_all()?;
    if path.exists() {
        fs::copy(path, backup)?;
        fs::set_permissions(&new, path.metadata()?.permissions())?;
    }
    fs::rename(&new, path)?;
    fs::File::open(Path::new(".").join(path).with_file_name(""))?.sync_all()
}
