//! A text editor, as far as a language server can tell. The benchmark uses it too.

use std::collections::BTreeMap;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

pub struct Editor {
    server: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    folder: PathBuf,
    /// The open files, by their paths within the folder.
    pub texts: BTreeMap<String, String>,
    /// The latest diagnostics, by URI.
    pub diagnostics: BTreeMap<String, Vec<Value>>,
    pub shown: Vec<String>,
}

impl Editor {
    pub fn start(folder: &Path) -> Editor {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mudlark"));
        let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut editor = Editor {
            input: server.stdin.take().unwrap(),
            output: BufReader::new(server.stdout.take().unwrap()),
            server,
            folder: folder.canonicalize().unwrap(),
            texts: BTreeMap::new(),
            diagnostics: BTreeMap::new(),
            shown: Vec::new(),
        };
        editor.ask("initialize", json!({ "capabilities": {} })).unwrap();
        editor.tell("initialized", json!({}));
        editor
    }

    pub fn uri(&self, file: &str) -> String {
        format!("file://{}", self.folder.join(file).display()).replace(' ', "%20")
    }

    pub fn tell(&mut self, method: &str, parameters: Value) {
        Message::from(Notification::new(method.into(), parameters)).write(&mut self.input).unwrap();
    }

    /// Waits for the answer, and takes in what comes before it.
    pub fn ask(&mut self, method: &str, parameters: Value) -> Result<Value, String> {
        Message::from(Request::new(1.into(), method.into(), parameters)).write(&mut self.input).unwrap();
        loop {
            let mut message = json!(Message::read(&mut self.output).unwrap().expect("the server is there"));
            let news = message["params"].take();
            match message["method"].as_str() {
                Some("textDocument/publishDiagnostics") => {
                    let list = news["diagnostics"].as_array().unwrap().clone();
                    self.diagnostics.insert(news["uri"].as_str().unwrap().into(), list);
                }
                Some(_) => self.shown.push(news["message"].as_str().unwrap().into()),
                None if message["error"].is_null() => return Ok(message["result"].take()),
                None => return Err(message["error"]["message"].as_str().unwrap().into()),
            }
        }
    }

    /// Gives a file a new text, and waits until that has been checked. The file is opened if it is not yet.
    pub fn write(&mut self, file: &str, text: &str) {
        let document = json!({ "uri": self.uri(file), "version": 1, "languageId": "toml", "text": text });
        match self.texts.insert(file.into(), text.into()) {
            None => self.tell("textDocument/didOpen", json!({ "textDocument": document })),
            Some(_) => self.tell(
                "textDocument/didChange",
                json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
            ),
        }
        self.wait();
    }

    /// The server checks what has changed before it answers any request.
    pub fn wait(&mut self) {
        self.ask("textDocument/documentSymbol", json!({ "textDocument": { "uri": "untitled:none" } })).unwrap();
    }

    /// Asks about the place just after the first `mark` in an open file. `more` has the request's other fields.
    pub fn ask_at(&mut self, method: &str, file: &str, mark: &str, mut more: Value) -> Result<Value, String> {
        let text = &self.texts[file];
        let before = &text[..text.find(mark).expect(mark) + mark.len()];
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({ "line": before.matches('\n').count(), "character": column });
        more["textDocument"] = json!({ "uri": self.uri(file) });
        if more["range"].is_null() {
            more["range"] = json!({ "start": position, "end": position });
        }
        more["position"] = position;
        self.ask(&format!("textDocument/{method}"), more)
    }

    /// Returns whether the server has ended well.
    pub fn quit(mut self) -> bool {
        self.ask("shutdown", Value::Null).unwrap();
        self.tell("exit", Value::Null);
        self.server.wait().unwrap().success()
    }
}
