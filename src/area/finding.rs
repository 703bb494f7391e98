//! What loading and checking have to say, as data.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::files::Volume;
use super::{CodeBase, Texts};
use crate::rules::{Vnum, named};

/// So many characters of its line are shown with a finding.
const MAX_EXCERPT: usize = 200;
/// A large file of nonsense has a mistake on every line, and keeping them all would use up the memory.
const MAX_FINDINGS: usize = 200_000;

/// Where something was written.
#[derive(Clone, Default, PartialEq)]
pub struct Source {
    pub file: Arc<str>,
    pub line: u32,
    /// Whether it came from another server's format, where what that server tolerates is only a warning.
    pub imported: bool,
    /// The server whose ways its scripts, resets and shops follow, if not ours.
    pub plays_like: Option<CodeBase>,
    /// Whether the file is one of the server's own, which an owner cannot mend.
    pub is_built_in: bool,
    /// The line of each key, where the format has keys.
    pub keys: Option<Arc<std::collections::BTreeMap<String, u32>>>,
}

impl Source {
    pub fn file(name: &str) -> Source {
        Source { file: name.into(), line: 1, imported: false, plays_like: None, is_built_in: false, keys: None }
    }

    /// The place of one of its keys, or its own place if the key is not written.
    pub fn of_key(&self, key: &str) -> Source {
        self.at(self.keys.as_ref().and_then(|keys| keys.get(key)).copied().unwrap_or(self.line))
    }

    /// The file's name, without its folder or extension.
    pub fn stem(&self) -> &str {
        stem(&self.file)
    }

    pub fn plays_like_tbamud(&self) -> bool {
        matches!(self.plays_like, Some(CodeBase::Tbamud | CodeBase::Circle))
    }

    pub fn plays_like_rom(&self) -> bool {
        self.plays_like == Some(CodeBase::Rom)
    }

    pub fn at(&self, line: u32) -> Source {
        Source { line, ..self.clone() }
    }
}

pub fn stem(file: &str) -> &str {
    std::path::Path::new(file).file_stem().and_then(|stem| stem.to_str()).unwrap_or(file)
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Source({self})")
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

named! {
    /// How much a finding matters. This is a scale, from least to most, so severities can be compared.
    pub enum Severity as "severity" { Note, Warning, Error }
}

/// One thing that is wrong or worth knowing, at one line of one file.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Finding {
    pub rule: &'static str,
    pub severity: Severity,
    pub file: String,
    pub line: u32,
    pub vnum: Option<Vnum>,
    pub message: String,
    /// The name of the area that it is in, if any.
    pub area: String,
    /// The line as written.
    pub excerpt: String,
    /// How often it came. Repeats of a note in one file are one finding.
    pub count: usize,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}[{}]: {}", self.file, self.line, self.severity, self.rule, self.message)
    }
}

/// The findings of one load, as they are gathered.
#[derive(Debug, Clone, Default)]
pub struct Findings {
    list: Vec<Finding>,
    /// For each file, and each sort of finding that is made only once in it: its place in the list.
    repeats: HashMap<(Arc<str>, String), usize>,
    /// Every file that has been read.
    pub(super) texts: Texts,
    /// Stands for all those that came once the list was full. It is the first of the worst of them.
    overflow: Option<Finding>,
    /// It is kept here since everything that reads a file has the findings at hand.
    pub(super) volume: Volume,
    /// The texts that take the place of what is on disk. They are kept here for the same reason.
    pub(super) pinned: Texts,
    /// Whether what cannot be read in an imported world is left out with a warning, and is no error.
    pub(super) skips_unreadable: bool,
}

/// A point that `Findings::since` can look back to.
pub struct Mark {
    length: usize,
}

impl Findings {
    pub fn add(&mut self, severity: Severity, rule: &'static str, at: &Source, vnum: Option<Vnum>, message: String) {
        self.add_counted(severity, rule, at, vnum, message, 1);
    }

    /// Adds a finding that stands for so many.
    pub fn add_counted(
        &mut self,
        severity: Severity,
        rule: &'static str,
        at: &Source,
        vnum: Option<Vnum>,
        message: String,
        count: usize,
    ) {
        self.push(Finding {
            rule,
            severity,
            file: at.file.to_string(),
            line: at.line.max(1),
            vnum,
            message,
            area: String::new(),
            excerpt: String::new(),
            count,
        });
    }

    fn push(&mut self, finding: Finding) {
        if self.list.len() < MAX_FINDINGS {
            self.list.push(finding);
        } else if self.overflow.as_ref().is_none_or(|worst| worst.severity < finding.severity) {
            self.overflow = Some(finding);
        }
    }

    /// Adds what was found apart from these.
    pub fn append(&mut self, mut other: Findings) {
        other.mention_repeats();
        for finding in other.list.into_iter().chain(other.overflow) {
            self.push(finding);
        }
    }

    fn mention_repeats(&mut self) {
        for (_, index) in self.repeats.drain() {
            let finding = &mut self.list[index];
            if finding.count > 1 {
                finding.message += &format!(" ({} more in this file)", finding.count - 1);
            }
        }
    }

    pub fn error(&mut self, rule: &'static str, at: &Source, vnum: Option<Vnum>, message: impl Into<String>) {
        self.add(Severity::Error, rule, at, vnum, message.into());
    }

    pub fn warning(&mut self, rule: &'static str, at: &Source, vnum: Option<Vnum>, message: impl Into<String>) {
        self.add(Severity::Warning, rule, at, vnum, message.into());
    }

    /// Says once for each file that `what` loads but does nothing in this game.
    pub fn no_effect(&mut self, at: &Source, vnum: Option<Vnum>, what: &str) {
        self.once_of_sort(what, Severity::Note, "no-effect", at, vnum, || format!("{what} has no effect in Mudlark"));
    }

    /// Adds a finding the first time that its message comes up in a file, and afterwards only counts it.
    pub fn once(&mut self, severity: Severity, rule: &'static str, at: &Source, vnum: Option<Vnum>, message: String) {
        self.once_of_sort(&message, severity, rule, at, vnum, || message.clone());
    }

    /// Like `once`, for findings that are the same `sort` of thing whatever their messages.
    pub fn once_of_sort(
        &mut self,
        sort: &str,
        severity: Severity,
        rule: &'static str,
        at: &Source,
        vnum: Option<Vnum>,
        message: impl FnOnce() -> String,
    ) {
        let next = self.list.len();
        let key = (at.file.clone(), sort.to_owned());
        if let Some(&index) = self.repeats.get(&key) {
            self.list[index].count += 1;
            return;
        }
        if next < MAX_FINDINGS {
            self.repeats.insert(key, next);
        }
        self.add(severity, rule, at, vnum, message());
    }

    /// Says that a part of an imported world cannot be read. `subject` names it, as in "mobile 3001".
    pub fn leave_out(&mut self, rule: &'static str, at: &Source, vnum: Option<Vnum>, subject: &str, why: &str) {
        if self.skips_unreadable {
            self.warning("left-out", at, vnum, format!("{subject} is left out: {why}"));
        } else {
            self.error(rule, at, vnum, format!("{why}. Mend it, or go on without {subject} with --skip-unreadable"));
        }
    }

    pub(super) fn keep_text(&mut self, file: &super::files::TextFile) {
        self.texts.insert(file.source.file.clone(), file.text.clone());
    }

    pub fn mark(&self) -> Mark {
        Mark { length: self.list.len() }
    }

    /// What has been found since the mark.
    pub fn since(&self, mark: &Mark) -> &[Finding] {
        &self.list[mark.length..]
    }

    /// The findings in order of file and line, each with its excerpt.
    pub fn into_sorted(mut self) -> Vec<Finding> {
        self.mention_repeats();
        if let Some(mut worst) = self.overflow {
            worst.message += &format!(" (past {MAX_FINDINGS} findings, only this one is listed)");
            self.list.push(worst);
        }
        self.list.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        for of_file in self.list.chunk_by_mut(|a, b| a.file == b.file) {
            let text = self.texts.get(of_file[0].file.as_str()).map_or("", |text| text);
            let starts: Vec<usize> =
                [0].into_iter().chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1)).collect();
            for finding in of_file {
                let start = starts.get(finding.line as usize - 1);
                let line = start.and_then(|&start| text[start..].lines().next()).unwrap_or("");
                let line = line.trim();
                let end = line.char_indices().nth(MAX_EXCERPT).map_or(line.len(), |(end, _)| end);
                finding.excerpt = line[..end].replace('\t', " ");
            }
        }
        self.list
    }
}
