//! One game that files are open in, as it last loaded.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use lsp_server::Message;
use lsp_types::MessageType;
use serde_json::Value;

use super::diagnostics::{Published, message_to_show};
use super::document::Document;
use super::root::Root;
use crate::area::jobs::Library;
use crate::area::schema::{self, FileKind};
use crate::area::{Loaded, Memo, Revision, Texts};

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
