//! The disk work that a running game asks for on its areas. It is done on another thread.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::load::revise;
use super::mend::{self, Mended, Scope};
use super::{BuiltInVerb, Findings, Loaded, Memo, Origin, Revision, Scaling, files, saving};

/// A piece of disk work on the areas.
#[derive(Debug)]
pub enum Job {
    Load(Revision),
    /// Loads, and mends what it can in the texts. Nothing is written.
    Mend(Revision, Scope),
    Save {
        file: Arc<str>,
        /// An empty text takes the file away.
        text: Arc<str>,
        /// What must still be on disk, with `Some(None)` for no file. `None` writes over whatever is there.
        expected: Option<Option<Arc<str>>>,
    },
    /// Frees what a reload has replaced or refused. For a large world that takes too long for the game's thread.
    Discard(Box<Loaded>),
}

/// How a job came out.
#[derive(Debug)]
pub enum Done {
    Loaded(Box<Loaded>),
    Mended(Box<Mended>),
    Saved,
    Discarded,
    Failed(String),
}

/// Where a game's areas, help and data are.
#[derive(Debug, Clone)]
pub struct Library {
    pub origins: Vec<Origin>,
    pub home: Option<PathBuf>,
    /// The commands that the game has, which those of the data are judged against.
    pub verbs: Vec<BuiltInVerb>,
    /// Whether each load goes on without what cannot be read in an imported world.
    pub skips_unreadable: bool,
    pub scaling: Scaling,
}

impl Library {
    /// A library that knows no commands, and so cannot judge the data's against them.
    pub fn new(origins: Vec<Origin>, home: Option<PathBuf>) -> Library {
        Library { origins, home, verbs: Vec::new(), skips_unreadable: false, scaling: Scaling::All }
    }

    pub fn load(&self, revision: Revision) -> Loaded {
        revise(self, revision, None)
    }

    /// Like `load`, for one of many loads in a row.
    pub fn load_again(&self, revision: Revision, memo: &mut Memo) -> Loaded {
        revise(self, revision, Some(memo))
    }

    pub fn run(&self, job: Job) -> Done {
        match job {
            Job::Load(revision) => Done::Loaded(Box::new(self.load(revision).compacted())),
            Job::Mend(revision, scope) => Done::Mended(Box::new(mend::all(self, revision, &scope))),
            Job::Discard(loaded) => {
                drop(loaded);
                Done::Discarded
            }
            Job::Save { file, text, expected } => {
                let on_disk = files::read_text(Path::new(&*file)).ok();
                if expected.is_some_and(|expected| expected.as_deref() != on_disk.as_deref()) {
                    let ways = "'asave force' writes over it, and 'asave revert' drops the edits made in the game";
                    return Done::Failed(format!("{file} has been changed on disk meanwhile. {ways}"));
                }
                match saving::with_backup(Path::new(&*file), &text) {
                    Ok(()) => Done::Saved,
                    Err(error) => Done::Failed(format!("{file} could not be written: {error}")),
                }
            }
        }
    }

    /// The time and size of every file of content, which changes whenever one of them does.
    pub fn fingerprint(&self) -> Vec<(PathBuf, Option<(SystemTime, u64)>)> {
        let mut roots = Vec::new();
        for origin in &self.origins {
            if let Origin::Path(path) = origin {
                roots.push(path.clone());
            }
        }
        if let Some(home) = &self.home {
            roots.push(home.join("help"));
            roots.push(home.join("data"));
        }
        let mut fingerprint = Vec::new();
        for root in roots {
            let paths = if root.is_dir() { files::files_below(&root, &mut Findings::default()) } else { vec![root] };
            for path in paths.into_iter().filter(|path| is_content(path)) {
                let stamp = time_and_size(&path);
                fingerprint.push((path, stamp));
            }
        }
        fingerprint
    }
}

/// Whether a file could be an area, help or data. A game's folder also holds its saves, which change all the time.
fn is_content(path: &Path) -> bool {
    const EXTENSIONS: [&str; 14] =
        ["toml", "txt", "svg", "png", "are", "lst", "prg", "wld", "mob", "obj", "zon", "shp", "trg", "qst"];
    EXTENSIONS.iter().any(|extension| files::has_extension(path, extension))
}

fn time_and_size(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
