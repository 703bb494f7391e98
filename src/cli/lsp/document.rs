//! A file that the editor has open.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use lsp_types::{TextDocumentContentChangeEvent, TextDocumentItem, Uri};

use super::positions::Positions;
use super::root::Root;
use crate::settings::mistakes::{self, Lines};
use crate::text::words;

pub struct Document {
    /// As the editor spells it.
    pub uri: Uri,
    pub version: i32,
    /// As the editor has it, which its changes go by.
    raw: String,
    /// As Mudlark reads it. Its lines are those of the editor.
    pub text: Arc<str>,
    /// The last text that was TOML. It stands for the file while a line is half typed, so that one slip does not
    /// bring an error in every file that names something of this one.
    pub sound_text: Option<Arc<str>>,
    /// The message for each line that is not TOML.
    pub syntax_errors: BTreeMap<u32, String>,
    /// One that is none of Mudlark's, such as a `Cargo.toml`, has none.
    pub root: Option<Root>,
}

impl Document {
    pub fn new(name: &str, file: TextDocumentItem) -> Document {
        let mut document = Document {
            uri: file.uri,
            version: file.version,
            raw: file.text,
            text: "".into(),
            sound_text: None,
            syntax_errors: BTreeMap::new(),
            root: None,
        };
        document.read(name);
        document
    }

    pub fn change(&mut self, name: &str, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        self.version = version;
        for change in changes {
            let span = change.range.map_or(0..self.raw.len(), |range| {
                let positions = Positions::in_text(&self.raw);
                let start = positions.offset(range.start);
                start..positions.offset(range.end).max(start)
            });
            self.raw.replace_range(span, &change.text);
        }
        self.read(name);
    }

    fn read(&mut self, name: &str) {
        // What is no text at all is taken as it is, and has syntax errors.
        self.text = words::decode_file(self.raw.as_bytes()).unwrap_or_else(|_| self.raw.clone()).into();
        let is_toml = !name.ends_with(".txt");
        let parsed = if is_toml { mistakes::parse(&Lines::of(&self.text)).map(drop) } else { Ok(()) };
        self.syntax_errors = parsed.err().unwrap_or_default();
        if self.syntax_errors.is_empty() {
            self.sound_text = Some(self.text.clone());
        }
        if self.root.is_none() {
            self.root = Root::of(Path::new(name), &self.text);
        }
    }
}
