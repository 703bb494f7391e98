//! From paths to an atlas: finds the files, tells their formats apart, and runs the checks.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::data::{self, DataFolder};
use super::files::{self, TextFile};
use super::jobs::Library;
use super::legacy::{Import, Imports, looks_like_a_list};
use super::packed::PackedFindings;
use super::{
    Atlas, BuiltInVerb, Finding, Findings, Homes, Memo, Prototypes, Ruleset, Scaling, Severity, Source, check, credits,
    help, native, programs, scale, specials, strays,
};

/// What is built into the binary, by the name of its folder.
pub static BUILT_IN: [(&str, Dir); 3] = [
    ("areas", include_dir!("$CARGO_MANIFEST_DIR/areas")),
    ("help", include_dir!("$CARGO_MANIFEST_DIR/help")),
    ("data", include_dir!("$CARGO_MANIFEST_DIR/data")),
];

/// Where areas come from.
#[derive(Debug, Clone)]
pub enum Origin {
    /// A file or a folder, in any format.
    Path(PathBuf),
    BuiltIn,
    /// The text of a native area.
    Text(String),
}

/// The texts of files, by their names.
pub type Texts = BTreeMap<Arc<str>, Arc<str>>;

/// How a running game wants its areas loaded again.
#[derive(Debug, Default)]
pub struct Revision {
    /// These take the place of what is on disk. An empty one stands for a file that has gone.
    pub pinned: Texts,
    /// Of the other native files, read only one of this name.
    pub only: Option<String>,
    /// Those of these that come out the same are used again.
    pub running: Prototypes,
}

/// The outcome of a load: the atlas, what is wrong with it, and what editing it in the game needs.
#[derive(Debug, Default)]
pub struct Loaded {
    pub atlas: Atlas,
    pub findings: Vec<Finding>,
    /// They are here instead, once `ready_to_serve` has put them away.
    pub packed_findings: Option<PackedFindings>,
    /// The native areas.
    pub texts: Texts,
    /// The files of the game's own `help/` and `data/`.
    pub help_and_data: Texts,
    /// The game's folder.
    pub home: Option<PathBuf>,
    /// Where a new area would go.
    pub folder: Option<PathBuf>,
    /// The native areas that are no files, and so cannot be saved.
    pub fileless: Vec<Arc<str>>,
    /// What was made of each world of another server's.
    pub imports: Vec<Import>,
}

impl Loaded {
    /// Brings the imported worlds to our scale. Their numbers must still be as written.
    pub fn scale(&mut self, scaling: Scaling) {
        for import in &mut self.imports {
            import.scaled = scale::apply(scaling, &import.members, &mut self.atlas);
        }
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }
}

/// Loads and checks the areas. `home` is a game's folder, whose `help/` and `data/` come before the built-in ones.
///
/// It does not know the game's commands, so it cannot judge the data's against them. `jobs::Library` can.
pub fn load(origins: &[Origin], home: Option<&Path>) -> Loaded {
    revise(&Library::new(origins.to_vec(), home.map(Path::to_owned)), Revision::default(), None)
}

/// The rules of the game in that folder, as far as they can be read.
pub fn load_rules(home: &Path) -> Ruleset {
    Ruleset::read(&DataFolder::of(Some(home)), &mut Findings::default())
}

pub fn revise(library: &Library, revision: Revision, mut memo: Option<&mut Memo>) -> Loaded {
    let mut loader = Loader::default();
    loader.findings.skips_unreadable = library.skips_unreadable;
    loader.findings.pinned = revision.pinned;
    loader.help_and_data(library.home.as_deref());
    if let Some(memo) = &mut memo {
        let mut data = loader.help_and_data.clone();
        data.retain(|name, _| name.ends_with(".toml"));
        memo.hold_for(data);
    }
    for (index, origin) in library.origins.iter().enumerate() {
        loader.origin(index, origin);
    }
    let mut loaded = loader.finish(&library.verbs, revision.only.as_deref(), memo);
    loaded.home.clone_from(&library.home);
    // The check judges the numbers as they are written, so it has come first.
    loaded.scale(library.scaling);
    revision.running.share_with(&mut loaded.atlas);
    loaded
}

/// One of the files that are built into the binary.
pub(super) fn built_in_file(folder: &str, name: &str, findings: &mut Findings) -> Option<TextFile> {
    let (_, files) = BUILT_IN.iter().find(|(own, _)| *own == folder)?;
    let mut file = TextFile::from_bytes(&format!("{folder}/{name}"), files.get_file(name)?.contents(), findings)?;
    file.source.is_built_in = true;
    Some(file)
}

/// The text of a built-in file, by a name such as `help/look.txt`.
pub fn built_in_text(name: &str) -> Option<Arc<str>> {
    let (folder, name) = name.split_once('/')?;
    Some(built_in_file(folder, name, &mut Findings::default())?.text)
}

/// Gathers the files of a load, and reads them in the order that they depend on each other.
#[derive(Default)]
struct Loader {
    atlas: Atlas,
    findings: Findings,
    folder: Option<PathBuf>,
    fileless: Vec<Arc<str>>,
    imports: Imports,
    native_files: Vec<TextFile>,
    help_and_data: Texts,
    /// The `specials.toml` files that were found beside imported worlds.
    bindings: Vec<PathBuf>,
    /// How many lists of files are being read, one within another.
    open_indexes: u32,
}

/// A list that names itself must not go round for ever.
const MAX_INDEX_DEPTH: u32 = 8;
const FORMATS: &str =
    "Mudlark reads its own .toml areas, and those of DikuMUD, CircleMUD, Merc, ROM, SMAUG and their descendants";

impl Loader {
    fn help_and_data(&mut self, home: Option<&Path>) {
        if let Some(home) = home {
            self.own_help(&home.join("help"));
        }
        let pages = self.built_in("help");
        help::read_all(&pages, help::Origin::Engine, &mut self.atlas, &mut self.findings);

        let data = DataFolder::of(home);
        if let Some(folder) = data.path() {
            strays::in_data(folder, &mut self.findings);
        }
        data.read(&mut self.atlas, &mut self.findings);
        self.help_and_data.extend(data.own_texts(&self.findings));
    }

    fn own_help(&mut self, folder: &Path) {
        let (mut pages, others) = if folder.exists() { self.read_all(folder, "txt") } else { Default::default() };
        strays::in_help(&others, &mut self.findings);
        pages.extend(self.not_on_disk(|name| Path::new(name).starts_with(folder) && name.ends_with(".txt")));
        help::read_all(&pages, help::Origin::Folder, &mut self.atlas, &mut self.findings);
        self.help_and_data.extend(pages.into_iter().map(|page| (page.source.file, page.text)));
    }

    /// The pinned files of such names that have not been read, since they are new.
    fn not_on_disk(&mut self, is_wanted: impl Fn(&str) -> bool) -> Vec<TextFile> {
        let is_new = |name: &&Arc<str>| is_wanted(name) && !self.findings.texts.contains_key(*name);
        let names: Vec<Arc<str>> = self.findings.pinned.keys().filter(is_new).cloned().collect();
        names.iter().filter_map(|name| TextFile::read(Path::new(&**name), &mut self.findings)).collect()
    }

    fn origin(&mut self, index: usize, origin: &Origin) {
        let files = match origin {
            Origin::BuiltIn => self.built_in("areas"),
            Origin::Text(text) => {
                Vec::from_iter(TextFile::from_bytes(&format!("text-{index}"), text.as_bytes(), &mut self.findings))
            }
            Origin::Path(path) if path.is_dir() => return self.folder(path),
            Origin::Path(path) => return self.file(path),
        };
        self.fileless.extend(files.iter().map(|file| file.source.file.clone()));
        self.native_files.extend(files);
    }

    fn folder(&mut self, folder: &Path) {
        for below in ["", "lib", "lib/world", "world"] {
            let path = folder.join(below).join(specials::FILE);
            if path.is_file() {
                self.bindings.push(path);
            }
        }
        let mut listed = self.imports.add_folder(folder, &mut self.findings);
        // Native areas may lie among those of Merc's family, but not within a world that has a folder for each kind.
        if listed.is_some() && !self.imports.is_latest_of_areas() {
            return;
        }
        let (files, others) = self.read_all(folder, "toml");
        strays::among_areas(&others, &mut self.findings);
        // A game's folder also holds settings and data, which are no areas.
        let (files, not_areas): (Vec<_>, Vec<_>) = files.into_iter().partition(is_an_area);
        for file in &not_areas {
            strays::not_an_area(file, &mut self.findings);
        }
        if let Some(first) = files.first() {
            if self.folder.is_none() {
                self.folder = Path::new(&*first.source.file).parent().map(Path::to_owned);
            }
        } else if listed.is_none() {
            listed = self.imports.add_below(folder, &mut self.findings);
        }
        for path in listed.as_deref().unwrap_or_default() {
            self.file(path);
        }
        if files.is_empty() && listed.is_none() {
            let source = Source::file(&folder.to_string_lossy());
            self.findings.error("unknown-format", &source, None, format!("no areas here. {FORMATS}"));
        }
        self.native_files.extend(files);
    }

    fn file(&mut self, path: &Path) {
        let Some(file) = TextFile::read(path, &mut self.findings) else { return };
        let is_index = looks_like_a_list(&file.text) || files::has_extension(path, "lst");
        let Some(file) = self.imports.add_file(file, &mut self.findings) else { return };
        if native::looks_native(&file.text) || files::has_extension(path, "toml") {
            self.native_files.push(file);
        } else if is_index && self.open_indexes >= MAX_INDEX_DEPTH {
            let message =
                format!("lists name each other more than {MAX_INDEX_DEPTH} deep; have a list name only areas");
            self.findings.error("unreadable", &file.source, None, message);
        } else if is_index {
            self.open_indexes += 1;
            for listed in self.imports.add_list(path, &mut self.findings) {
                if !files::has_extension(&listed, "lst") {
                    self.file(&listed);
                }
            }
            self.open_indexes -= 1;
        } else {
            self.findings.error("unknown-format", &file.source, None, format!("this is no area file. {FORMATS}"));
        }
    }

    /// Reads the files below the folder that have the extension, and also returns the paths of those that have not.
    fn read_all(&mut self, folder: &Path, extension: &str) -> (Vec<TextFile>, Vec<PathBuf>) {
        let paths = files::files_below(folder, &mut self.findings);
        let (wanted, others): (Vec<_>, Vec<_>) =
            paths.into_iter().partition(|path| files::has_extension(path, extension));
        let files = wanted.iter().filter_map(|path| TextFile::read(path, &mut self.findings)).collect();
        (files, others)
    }

    fn built_in(&mut self, folder: &str) -> Vec<TextFile> {
        let files = BUILT_IN.iter().filter(|(own, _)| *own == folder).flat_map(|(_, files)| files.files());
        let mut names: Vec<&str> = files.filter_map(|file| file.path().to_str()).collect();
        names.sort_unstable();
        names.into_iter().filter_map(|name| built_in_file(folder, name, &mut self.findings)).collect()
    }

    fn finish(mut self, verbs: &[BuiltInVerb], only: Option<&str>, mut memo: Option<&mut Memo>) -> Loaded {
        let new_files = self.not_on_disk(|_| true);
        self.native_files.extend(new_files.into_iter().filter(is_an_area));
        let Loader {
            mut atlas, mut findings, folder, fileless, imports, native_files, help_and_data, bindings, ..
        } = self;
        let imports = imports.read(&mut atlas, &mut findings);
        let mut texts = Texts::new();
        for file in native_files {
            let is_wanted = only.is_none_or(|only| only.eq_ignore_ascii_case(file.source.stem()));
            if !is_wanted && !findings.pinned.contains_key(&file.source.file) {
                continue;
            }
            match &mut memo {
                Some(memo) => memo.read(&file, &mut atlas, &mut findings),
                None => native::read(&file, &mut atlas, &mut findings),
            }
            texts.insert(file.source.file, file.text);
        }
        for path in &bindings {
            specials::bind(path, &mut atlas, &mut findings);
        }
        programs::compile(&mut atlas, &mut findings);
        credits::show(&mut atlas);
        help::arrange(&mut atlas);
        check::run(&atlas, &mut findings);
        check::verbs(&atlas, verbs, &mut findings);
        let mut findings = findings.into_sorted();
        let homes = Homes::new(&atlas);
        for finding in &mut findings {
            let zone = homes.find(&finding.file, finding.vnum);
            finding.area = zone.map_or_else(|| finding.file.clone(), |zone| atlas.zones[zone.0].name.clone());
        }
        Loaded { atlas, findings, packed_findings: None, texts, help_and_data, home: None, folder, fileless, imports }
    }
}

/// The native areas in the folder itself.
pub fn native_files_in(folder: &Path) -> Vec<PathBuf> {
    let is_native = |path: &PathBuf| files::read_text(path).is_ok_and(|text| native::looks_native(&text));
    files::files_in(folder).into_iter().filter(|path| files::has_extension(path, "toml") && is_native(path)).collect()
}

/// The bestiary has the form of an area, but is read with the rest of the data.
fn is_an_area(file: &TextFile) -> bool {
    let path = Path::new(&*file.source.file);
    let is_data = data::TEXTS.iter().any(|name| path.ends_with(Path::new("data").join(name)));
    native::looks_native(&file.text) && !is_data
}
