//! The files that the editor has open, and the games that they belong to.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use lsp_server::Message;
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, DidSaveTextDocumentParams,
    MessageType, TextEdit, Uri, WorkspaceEdit,
};

use super::diagnostics::message_to_show;
use super::document::Document;
use super::game_files::GameFiles;
use super::positions::{self, Positions};
use super::root::Root;
use crate::area;
use crate::area::mend::splice::Splice;
use crate::area::schema::FileKind;
use crate::rules::Named;

#[derive(Default)]
pub struct Workspace {
    pub documents: BTreeMap<Arc<str>, Document>,
    games: BTreeMap<Root, GameFiles>,
    /// What is to be sent to the editor.
    pub outbox: Vec<Message>,
}

/// An open file with its game, which is all that a request needs.
pub struct Context<'a> {
    pub name: Arc<str>,
    pub text: &'a str,
    pub game: &'a mut GameFiles,
    documents: &'a BTreeMap<Arc<str>, Document>,
    pub outbox: &'a mut Vec<Message>,
}

impl Workspace {
    pub fn open(&mut self, DidOpenTextDocumentParams { text_document: file }: DidOpenTextDocumentParams) {
        let Some(name) = positions::name_of(&file.uri) else { return };
        let document = Document::new(&name, file);
        self.documents.insert(name.clone(), document);
        self.touch(&name);
    }

    pub fn change(
        &mut self,
        DidChangeTextDocumentParams { text_document: file, content_changes }: DidChangeTextDocumentParams,
    ) {
        let Some(name) = positions::name_of(&file.uri) else { return };
        let Some(document) = self.documents.get_mut(&name) else { return };
        document.change(&name, file.version, content_changes);
        self.touch(&name);
    }

    pub fn save(&mut self, DidSaveTextDocumentParams { text_document: file, .. }: DidSaveTextDocumentParams) {
        self.disk_has_changed();
        if let Some(name) = positions::name_of(&file.uri) {
            self.touch(&name);
        }
    }

    pub fn close(&mut self, DidCloseTextDocumentParams { text_document: file }: DidCloseTextDocumentParams) {
        let Some(name) = positions::name_of(&file.uri) else { return };
        self.touch(&name);
        self.documents.remove(&name);
    }

    fn touch(&mut self, name: &Arc<str>) {
        if let Some(root) = self.documents.get(name).and_then(|document| document.root.clone()) {
            self.games.entry(root.clone()).or_insert_with(|| GameFiles::new(root)).touch(Some(name.clone()));
        }
    }

    pub fn disk_has_changed(&mut self) {
        for game in self.games.values_mut() {
            game.touch(None);
        }
    }

    /// Checks each game that has changed, and publishes what is new.
    pub fn check_all(&mut self) {
        for game in self.games.values_mut() {
            game.check(&self.documents, &mut self.outbox);
        }
    }

    /// The context of a file of Mudlark's, once its game has been checked as it now is.
    pub fn context(&mut self, uri: &Uri) -> Option<Context<'_>> {
        self.check_all();
        let name = positions::name_of(uri)?;
        let document = self.documents.get(&name)?;
        let game = self.games.get_mut(document.root.as_ref()?)?;
        Some(Context { name, text: &document.text, game, documents: &self.documents, outbox: &mut self.outbox })
    }

    pub fn show(&mut self, level: MessageType, message: &str) {
        self.outbox.push(message_to_show(level, message));
    }
}

/// The kind of file that has that name. One without a schema, such as `balance.toml`, has none.
pub fn kind_of(name: &str) -> Option<FileKind> {
    let path = Path::new(name);
    if !path.extension()?.eq_ignore_ascii_case("toml") {
        return None;
    }
    if path.parent()?.ends_with("data") {
        FileKind::from_name(path.file_stem()?.to_str()?)
    } else {
        Some(FileKind::Area)
    }
}

impl<'a> Context<'a> {
    /// A file as the editor has it, or else as it was last read.
    pub fn text_of(&self, name: &str) -> Option<Arc<str>> {
        match self.documents.get(name) {
            Some(document) => Some(document.text.clone()),
            None => self.game.text_of(name),
        }
    }

    /// The names of all the game's native areas and data files.
    pub fn files(&self) -> Vec<Arc<str>> {
        let loaded = &self.game.loaded;
        let mut files: Vec<Arc<str>> = loaded.texts.keys().chain(loaded.help_and_data.keys()).cloned().collect();
        if !files.contains(&self.name) {
            files.push(self.name.clone());
        }
        files
    }

    /// Whether the findings about a file are about the text that the editor has.
    pub fn is_in_step(&self, name: &str) -> bool {
        self.text_of(name) == self.game.text_of(name)
    }

    pub fn uri_of(&self, name: &str) -> Option<Uri> {
        self.documents.get(name).map(|document| document.uri.clone()).or_else(|| positions::uri_of(name))
    }

    /// There is none if a file that is not open has changed on disk, since the splices would land in the wrong places.
    #[expect(clippy::mutable_key_type, reason = "the protocol's own type has URIs for keys")]
    pub fn edit(&self, splices: BTreeMap<Arc<str>, Vec<Splice>>) -> Option<WorkspaceEdit> {
        let mut changes = std::collections::HashMap::new();
        for (name, splices) in splices {
            let text = self.text_of(&name)?;
            if !self.documents.contains_key(&name) && area::read_text(Path::new(&*name)).ok()? != *text {
                return None;
            }
            let positions = Positions::in_text(&text);
            let edits: Vec<TextEdit> = splices.into_iter().map(|splice| positions.edit(splice)).collect();
            changes.insert(self.uri_of(&name)?, edits);
        }
        Some(WorkspaceEdit::new(changes))
    }
}
