//! One game that files are open in: where it is, and how it last loaded.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_server::Message;
use lsp_types::MessageType;
use serde_json::Value;

use super::diagnostics::Published;
use super::workspace::{Document, message_to_show};
use crate::area::jobs::Library;
use crate::area::schema::{self, FileKind};
use crate::area::{self, DATA_FILES, Loaded, Memo, Origin, Revision, Texts};
use crate::cli::Failure;
use crate::cli::place::{self, Config, USUAL_AREAS, USUAL_CONFIG};
use crate::game;

/// A game's folder is looked for so far above a file.
const MOST_FOLDERS_UP: usize = 8;

/// What a file is loaded with.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Root {
    /// The game of that folder.
    Game(PathBuf),
    /// The native areas that lie in one folder, outside any game.
    Loose(PathBuf),
}

impl Root {
    pub fn of(file: &Path, text: &str) -> Option<Root> {
        let folder = file.parent()?;
        let is_toml = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        for home in folder.ancestors().take(MOST_FOLDERS_UP) {
            if !home.join(USUAL_CONFIG).is_file() && !home.join(USUAL_AREAS).is_dir() {
                continue;
            }
            let is_data = folder == home.join("data") || folder.starts_with(home.join("help"));
            let settings = Config::default().settings_in(home).unwrap_or_default();
            let is_an_area = is_toml
                && place::area_paths(home, &settings).iter().any(|path| file.starts_with(area::tidy_path(path)));
            if (is_data || is_an_area) && !file.ends_with(USUAL_CONFIG) {
                return Some(Root::Game(home.into()));
            }
        }
        // A game may have nothing of its own yet but some data.
        if folder.ends_with("data") && DATA_FILES.iter().any(|name| file.ends_with(name)) {
            return Some(Root::Game(folder.parent()?.into()));
        }
        (is_toml && area::looks_native(text)).then(|| Root::Loose(folder.into()))
    }

    /// It is found anew for each load, since settings and files come and go.
    fn library(&self) -> Result<Library, String> {
        match self {
            Root::Game(home) => place::library_of(home).map_err(|(Failure::Call(why) | Failure::Run(why))| why),
            Root::Loose(folder) => {
                let areas = area::native_files_in(folder).into_iter().map(Origin::Path).collect();
                let home = folder.ancestors().take(MOST_FOLDERS_UP).find(|home| home.join(USUAL_CONFIG).is_file());
                Ok(game::library(areas, Some(home.unwrap_or(folder).into())))
            }
        }
    }
}

pub struct GameFiles {
    root: Root,
    memo: Memo,
    pub loaded: Loaded,
    published: Published,
    /// The open files that have changed since the last check.
    touched: BTreeSet<Arc<str>>,
    is_due: bool,
    /// What was last said to be wrong with its settings, so that it is said once.
    complaint: Option<String>,
    schemas: BTreeMap<FileKind, Arc<Value>>,
}

impl GameFiles {
    pub fn new(root: Root) -> GameFiles {
        GameFiles {
            root,
            memo: Memo::default(),
            loaded: Loaded::default(),
            published: Published::default(),
            touched: BTreeSet::new(),
            is_due: true,
            complaint: None,
            schemas: BTreeMap::new(),
        }
    }

    /// Notes that an open file has changed, or with none that something on disk has.
    pub fn touch(&mut self, file: Option<Arc<str>>) {
        self.is_due = true;
        self.touched.extend(file);
    }

    pub fn home(&self) -> Option<&Path> {
        if let Root::Game(home) = &self.root { Some(home) } else { None }
    }

    pub fn text_of(&self, name: &str) -> Option<Arc<str>> {
        self.loaded.texts.get(name).or(self.loaded.help_and_data.get(name)).cloned()
    }

    pub fn schema(&mut self, kind: FileKind) -> Arc<Value> {
        self.schemas.entry(kind).or_insert_with(|| Arc::new(schema::of(kind, &self.loaded.atlas.rules))).clone()
    }

    pub fn check(&mut self, documents: &BTreeMap<Arc<str>, Document>, outbox: &mut Vec<Message>) {
        if !std::mem::take(&mut self.is_due) {
            return;
        }
        let own: BTreeMap<&str, &Document> = documents
            .iter()
            .filter(|(_, document)| document.root.as_ref() == Some(&self.root))
            .map(|(name, document)| (&**name, document))
            .collect();
        match self.root.library() {
            Ok(library) => self.load(&library, &own),
            Err(why) if self.complaint.as_ref() == Some(&why) => {}
            Err(why) => {
                outbox.push(message_to_show(MessageType::ERROR, &format!("Mudlark cannot check this game: {why}")));
                self.complaint = Some(why);
            }
        }
        self.published.update(&self.loaded, &own, &std::mem::take(&mut self.touched), outbox);
    }

    fn load(&mut self, library: &Library, documents: &BTreeMap<&str, &Document>) {
        // A file that has been broken since it was opened is taken as it is on disk.
        let sound = |(name, document): (&&str, &&Document)| Some((Arc::from(*name), document.sound_text.clone()?));
        let pinned: Texts = documents.iter().filter_map(sound).collect();
        let loaded = library.load_again(Revision { pinned, ..Revision::default() }, &mut self.memo);
        if loaded.help_and_data != self.loaded.help_and_data {
            self.schemas.clear();
        }
        self.loaded = loaded;
        self.complaint = None;
    }
}
