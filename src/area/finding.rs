//! What loading and checking have to say, as data.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use crate::rules::{Vnum, named};

/// Where something was written.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Source {
    pub file: Arc<str>,
    pub line: u32,
    /// From another server's format, where what that server tolerates is only a warning.
    pub imported: bool,
}

impl Source {
    pub fn file(name: &str) -> Source {
        Source { file: name.into(), line: 1, imported: false }
    }

    pub fn at(&self, line: u32) -> Source {
        Source { line, ..self.clone() }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

named! {
    pub enum Severity as "severity" { Note, Warning, Error }
}

#[derive(Debug, Clone, Serialize)]
pub struct Finding {
    pub rule: &'static str,
    pub severity: Severity,
    pub file: String,
    pub line: u32,
    pub vnum: Option<Vnum>,
    pub message: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}[{}]: {}", self.file, self.line, self.severity, self.rule, self.message)
    }
}

#[derive(Debug, Default)]
pub struct Findings {
    list: Vec<Finding>,
    /// For each note of each file: its place in the list, and how often it came again.
    repeats: HashMap<(Arc<str>, String), (usize, u32)>,
}

impl Findings {
    pub fn add(&mut self, severity: Severity, rule: &'static str, at: &Source, vnum: Option<Vnum>, message: String) {
        self.list.push(Finding { rule, severity, file: at.file.to_string(), line: at.line, vnum, message });
    }

    pub fn error(&mut self, rule: &'static str, at: &Source, vnum: Option<Vnum>, message: impl Into<String>) {
        self.add(Severity::Error, rule, at, vnum, message.into());
    }

    pub fn warning(&mut self, rule: &'static str, at: &Source, vnum: Option<Vnum>, message: impl Into<String>) {
        self.add(Severity::Warning, rule, at, vnum, message.into());
    }

    /// Says once for each file that `what` loads but does nothing in this game.
    pub fn no_effect(&mut self, at: &Source, vnum: Option<Vnum>, what: &str) {
        let next = self.list.len();
        let (index, again) = self.repeats.entry((at.file.clone(), what.to_owned())).or_insert((next, 0));
        if *index == next {
            self.add(Severity::Note, "no-effect", at, vnum, format!("{what} has no effect in Mudlark"));
        } else {
            *again += 1;
        }
    }

    /// By file and line.
    pub fn into_sorted(mut self) -> Vec<Finding> {
        for (index, again) in self.repeats.into_values().filter(|&(_, again)| again > 0) {
            self.list[index].message += &format!(" ({again} more in this file)");
        }
        self.list.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        self.list
    }
}
