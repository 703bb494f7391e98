//! The findings, as the editor's diagnostics. Their words are those of `check`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use lsp_server::{Message, Notification};
use lsp_types::notification::{Notification as _, PublishDiagnostics, ShowMessage};
use lsp_types::{
    Diagnostic, DiagnosticSeverity, MessageType, NumberOrString, PublishDiagnosticsParams, ShowMessageParams,
};

use super::document::Document;
use super::positions::{self, Positions};
use crate::area::{self, Finding, Loaded, Severity};

/// An editor slows down with more in one file. The worst are sent.
const MOST_IN_A_FILE: usize = 5000;

/// A finding, as far as the editor is told of it.
#[derive(PartialEq)]
pub struct Shown {
    line: u32,
    severity: Severity,
    rule: &'static str,
    message: String,
}

impl From<&Finding> for Shown {
    fn from(finding: &Finding) -> Shown {
        Shown { line: finding.line, severity: finding.severity, rule: finding.rule, message: finding.message.clone() }
    }
}

impl Shown {
    pub fn in_text(&self, positions: &Positions) -> Diagnostic {
        let severity = match self.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Note => DiagnosticSeverity::INFORMATION,
        };
        Diagnostic {
            range: positions.of_line(self.line),
            severity: Some(severity),
            code: Some(NumberOrString::String(self.rule.into())),
            source: Some("mudlark".into()),
            message: self.message.clone(),
            ..Diagnostic::default()
        }
    }
}

/// What the editor has been told of each file.
#[derive(Default)]
pub struct Published(BTreeMap<String, Vec<Shown>>);

impl Published {
    /// Tells of the files that have been `touched`, and then of each other one whose findings have changed.
    pub fn update(
        &mut self,
        loaded: &Loaded,
        documents: &BTreeMap<&str, &Document>,
        touched: &BTreeSet<Arc<str>>,
        outbox: &mut Vec<Message>,
    ) {
        let mut now: BTreeMap<String, Vec<Shown>> = BTreeMap::new();
        for of_file in loaded.findings.chunk_by(|one, next| one.file == next.file) {
            now.insert(of_file[0].file.clone(), of_file.iter().map(Shown::from).collect());
        }
        for (&name, document) in documents.iter().filter(|(_, document)| !document.syntax_errors.is_empty()) {
            let error = |(&line, message): (&u32, &String)| Shown {
                line,
                severity: Severity::Error,
                rule: "syntax",
                message: message.clone(),
            };
            now.insert(name.into(), document.syntax_errors.iter().map(error).collect());
        }
        let known: BTreeSet<&str> = now.keys().chain(self.0.keys()).map(String::as_str).collect();
        let others = known.into_iter().filter(|&name| !touched.contains(name) && now.get(name) != self.0.get(name));
        for name in touched.iter().map(|name| &**name).chain(others) {
            let shown = now.get(name).map_or(&[][..], Vec::as_slice);
            outbox.extend(notification(name, shown, documents.get(name).copied(), loaded));
        }
        self.0 = now;
    }
}

fn notification(name: &str, shown: &[Shown], document: Option<&Document>, loaded: &Loaded) -> Option<Message> {
    let (uri, text) = match document {
        Some(document) => (document.uri.clone(), document.text.clone()),
        None => {
            let on_disk = || area::read_text(Path::new(name)).unwrap_or_default().into();
            (positions::uri_of(name)?, loaded.texts.get(name).cloned().unwrap_or_else(on_disk))
        }
    };
    let mut shown: Vec<&Shown> = shown.iter().collect();
    if shown.len() > MOST_IN_A_FILE {
        shown.sort_by_key(|own| std::cmp::Reverse(own.severity));
        shown.truncate(MOST_IN_A_FILE);
    }
    let positions = Positions::in_text(&text);
    let diagnostics = shown.iter().map(|own| own.in_text(&positions)).collect();
    let parameters = PublishDiagnosticsParams::new(uri, diagnostics, document.map(|document| document.version));
    Some(Notification::new(PublishDiagnostics::METHOD.into(), parameters).into())
}

/// A message that is about no one line.
pub fn message_to_show(typ: MessageType, message: &str) -> Message {
    Notification::new(ShowMessage::METHOD.into(), ShowMessageParams { typ, message: message.into() }).into()
}
