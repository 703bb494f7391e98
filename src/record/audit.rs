//! The audit log's entries, and searches of it.

use crate::rules::WallTime;

/// One line of the audit log.
#[derive(Debug, Clone, PartialEq)]
pub struct AuditEntry {
    pub at: WallTime,
    pub actor: String,
    pub kind: String,
    pub text: String,
}

/// A search of the audit log.
#[derive(Debug, Clone, Default)]
pub struct AuditQuery {
    pub kind: Option<String>,
    /// Words in lower case, each of which must be in the date, the actor, the kind or the text.
    pub words: Vec<String>,
}

impl AuditQuery {
    pub const MOST_FOUND: usize = 100;

    pub fn matches(&self, entry: &AuditEntry) -> bool {
        if self.kind.as_ref().is_some_and(|wanted| *wanted != entry.kind) {
            return false;
        }
        let AuditEntry { at, actor, kind, text } = entry;
        let whole = format!("{at} {actor} {kind} {text}").to_lowercase();
        self.words.iter().all(|word| whole.contains(word))
    }
}
