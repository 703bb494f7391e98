//! From paths to an atlas: finds the files, tells their formats apart, and runs the checks.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::files::{self, TextFile};
use super::{Atlas, Finding, Findings, Severity, Source, check, circle, help, native, power, social};

static AREAS: Dir = include_dir!("$CARGO_MANIFEST_DIR/areas");
static HELP: Dir = include_dir!("$CARGO_MANIFEST_DIR/help");
static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");

/// Where areas come from.
#[derive(Debug, Clone)]
pub enum Origin {
    /// A file or a folder, in any format.
    Path(PathBuf),
    BuiltIn,
    /// The text of a native area.
    Text(String),
}

pub struct Loaded {
    pub atlas: Atlas,
    pub findings: Vec<Finding>,
}

impl Loaded {
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }
}

/// `home` is a game's folder, whose `help/` and `data/` take the place of the built-in ones if it has them.
pub fn load(origins: &[Origin], home: Option<&Path>) -> Loaded {
    let mut loader = Loader::default();
    let in_home = |name: &str| home.map(|home| home.join(name)).filter(|path| path.exists());

    let pages = match in_home("help") {
        Some(folder) => loader.read_all(&folder, "txt"),
        None => loader.built_in("help", &HELP),
    };
    loader.atlas.help = pages.iter().filter_map(|page| help::read(page, &mut loader.findings)).collect();

    for built_in in loader.built_in("data", &DATA) {
        let name = built_in.source.file.clone();
        let Some(file) = in_home(&name).map_or(Some(built_in), |own| TextFile::read(&own, &mut loader.findings)) else {
            continue;
        };
        match &*name {
            "data/socials.toml" => loader.atlas.socials = social::read(&file, &mut loader.findings),
            _ => loader.atlas.powers.extend(power::read(&file, &mut loader.findings)),
        }
    }

    for origin in origins {
        loader.origin(origin);
    }
    loader.finish()
}

#[derive(Default)]
struct Loader {
    atlas: Atlas,
    findings: Findings,
    /// Files of Circle's kinds that were named one by one. They are read together, as one world.
    circle_files: Vec<(circle::Kind, TextFile)>,
}

impl Loader {
    fn origin(&mut self, origin: &Origin) {
        let native_files = match origin {
            Origin::BuiltIn => self.built_in("areas", &AREAS),
            Origin::Text(text) => {
                TextFile::from_bytes("area", text.as_bytes(), &mut self.findings).into_iter().collect()
            }
            Origin::Path(path) if path.is_dir() => self.folder(path),
            Origin::Path(path) => self.file(path).into_iter().collect(),
        };
        for file in &native_files {
            native::read(file, &mut self.atlas, &mut self.findings);
        }
    }

    /// Reads an imported world at once; returns the files of a native one.
    fn folder(&mut self, folder: &Path) -> Vec<TextFile> {
        if let Some(world) = circle::find_world(folder) {
            circle::read_world(&world, &mut self.atlas, &mut self.findings);
            return Vec::new();
        }
        let mut files = self.read_all(folder, "toml");
        // A game's folder also holds settings and data, which are no areas.
        files.retain(|file| native::looks_native(&file.text));
        if files.is_empty() {
            let message = "no areas here: expected .toml area files, or a CircleMUD or tbaMUD world with wld/index";
            self.findings.error("unknown-format", &Source::file(&folder.to_string_lossy()), None, message);
        }
        files
    }

    fn file(&mut self, path: &Path) -> Option<TextFile> {
        let file = TextFile::read(path, &mut self.findings)?;
        if native::looks_native(&file.text) || files::has_extension(path, "toml") {
            return Some(file);
        }
        match circle::Kind::of(path) {
            Some(kind) => self.circle_files.push((kind, file)),
            None => {
                let message = "this is neither a native area nor a CircleMUD or tbaMUD file; name the world's folder";
                self.findings.error("unknown-format", &file.source, None, message);
            }
        }
        None
    }

    fn read_all(&mut self, folder: &Path, extension: &str) -> Vec<TextFile> {
        let mut paths = files::files_below(folder, &mut self.findings);
        paths.retain(|path| files::has_extension(path, extension));
        paths.iter().filter_map(|path| TextFile::read(path, &mut self.findings)).collect()
    }

    fn built_in(&mut self, name: &str, folder: &Dir) -> Vec<TextFile> {
        let mut files: Vec<_> = folder.files().collect();
        files.sort_by_key(|file| file.path());
        let decode = |file: &include_dir::File| {
            TextFile::from_bytes(&format!("{name}/{}", file.path().display()), file.contents(), &mut self.findings)
        };
        files.into_iter().filter_map(decode).collect()
    }

    fn finish(mut self) -> Loaded {
        circle::read_files(self.circle_files, &mut self.atlas, &mut self.findings);
        check::run(&self.atlas, &mut self.findings);
        Loaded { atlas: self.atlas, findings: self.findings.into_sorted() }
    }
}
