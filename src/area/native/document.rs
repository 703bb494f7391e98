//! Reads TOML tables into typed values, and finds every mistake rather than the first.
//!
//! Serde stops at its first error. So we report it, cut the offending value out of the table, and try again.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::area::files::TextFile;
use crate::area::{Findings, Source};
use crate::rules::{Vnum, nearest};
use crate::settings::plain_words;

/// Each retry reads the table again, so a hopeless one is given up.
const MAX_MISTAKES_A_TABLE: usize = 50;

type Value<'a> = Spanned<DeValue<'a>>;

pub struct Document<'a> {
    root: DeTable<'a>,
    pub source: Source,
    line_starts: Vec<usize>,
    findings: &'a mut Findings,
    /// Keys that have been complained of already.
    misspelt: Vec<String>,
}

/// One table, read as far as it could be.
pub struct Entry<T> {
    pub spec: T,
    pub source: Source,
    /// By path, such as `exits.north` or `carries.1`.
    lines: BTreeMap<String, u32>,
    excused: Vec<String>,
}

impl<'a> Document<'a> {
    /// After a syntax error nothing else in the file can be trusted, so only those are reported.
    pub fn parse(file: &'a TextFile, findings: &'a mut Findings) -> Option<Document<'a>> {
        let (root, errors) = DeTable::parse_recoverable(&file.text);
        let line_starts = file.text.match_indices('\n').map(|(at, _)| at + 1).collect();
        let document = Document {
            root: root.into_inner(),
            source: file.source.clone(),
            line_starts,
            findings,
            misspelt: Vec::new(),
        };
        let mut by_line = BTreeMap::new();
        for error in &errors {
            by_line.entry(document.line(error.span().map_or(0, |span| span.start))).or_insert(error.message());
        }
        for (line, message) in by_line {
            let has_odd_blank = file.text.lines().nth(line as usize - 1).is_some_and(|line| line.contains('\u{a0}'));
            let hint = if has_odd_blank { "; the line has a no-break space, where TOML needs a plain one" } else { "" };
            document.findings.error("syntax", &file.source.at(line), None, message.replace('`', "'") + hint);
        }
        errors.is_empty().then_some(document)
    }

    fn line(&self, offset: usize) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32 + 1
    }

    fn place(&self, offset: usize) -> Source {
        self.source.at(self.line(offset))
    }

    pub fn allow_only(&mut self, known: &[&str]) {
        for key in self.root.keys().filter(|key| !known.contains(&key.get_ref().as_ref())) {
            let (message, meant) = unknown_key(key.get_ref(), known);
            self.findings.error("unknown-key", &self.place(key.span().start), None, message);
            self.misspelt.extend(meant);
        }
    }

    pub fn missing(&mut self, key: &str, message: &str) {
        if !self.misspelt.iter().any(|meant| meant == key) {
            self.findings.error("missing-key", &self.source, None, message);
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.root.contains_key(key)
    }

    pub fn one<T: DeserializeOwned>(&mut self, key: &str) -> Option<Entry<T>> {
        let value = self.root.remove(key)?;
        self.misspelt.push(key.into());
        self.entry(key, value)
    }

    /// The tables of `[[key]]`.
    pub fn many<T: DeserializeOwned>(&mut self, key: &str) -> Vec<Entry<T>> {
        let Some(value) = self.root.remove(key) else { return Vec::new() };
        let place = self.place(value.span().start);
        let DeValue::Array(values) = value.into_inner() else {
            self.findings.error(
                "bad-value",
                &place,
                None,
                format!("write each {key} under [[{key}]], with two brackets"),
            );
            return Vec::new();
        };
        values.into_iter().filter_map(|value| self.entry(key, value)).collect()
    }

    /// Every `[name]`, in the order written.
    pub fn named_tables<T: DeserializeOwned>(&mut self) -> Vec<(String, Entry<T>)> {
        let mut tables: Vec<_> = std::mem::take(&mut self.root).into_iter().collect();
        tables.sort_by_key(|(name, _)| name.span().start);
        let read = |(name, value): (Spanned<toml::de::DeString>, _)| {
            Some((name.get_ref().to_string(), self.entry(name.get_ref(), value)?))
        };
        tables.into_iter().filter_map(read).collect()
    }

    fn entry<T: DeserializeOwned>(&mut self, key: &str, mut value: Value<'a>) -> Option<Entry<T>> {
        let source = self.place(value.span().start);
        let vnum =
            value.get_ref().get("vnum").and_then(|vnum| vnum.get_ref().as_integer()?.as_str().parse().ok()).map(Vnum);
        let (mut lines, mut excused) = (BTreeMap::new(), Vec::new());
        self.note_lines("", &value, &mut lines);
        for _ in 0..MAX_MISTAKES_A_TABLE {
            let error = match T::deserialize(value.clone().into_deserializer()) {
                Ok(spec) => return Some(Entry { spec, source, lines, excused }),
                Err(error) => error,
            };
            let offset = error.span().map_or(value.span().start, |span| span.start);
            let path = cut_out(value.get_mut(), offset);
            let (rule, message, meant) = explain(path.as_deref().unwrap_or(key), error.message());
            // A key that was misspelt or cut out is not missing as well.
            let is_echo = rule == "missing-key" && excused.iter().any(|key| message.ends_with(&format!("'{key}'")));
            if !is_echo {
                self.findings.error(rule, &self.place(offset), vnum, message);
            }
            excused.extend(meant);
            excused.extend(path?.split('.').map(String::from));
        }
        None
    }

    fn note_lines(&self, path: &str, value: &Value, lines: &mut BTreeMap<String, u32>) {
        let children: Vec<(String, usize, &Value)> = match value.get_ref() {
            DeValue::Table(table) => {
                table.iter().map(|(key, inner)| (key.get_ref().to_string(), key.span().start, inner)).collect()
            }
            DeValue::Array(list) => {
                list.iter().enumerate().map(|(n, inner)| (n.to_string(), inner.span().start, inner)).collect()
            }
            _ => return,
        };
        for (name, offset, inner) in children {
            let path = if path.is_empty() { name } else { format!("{path}.{name}") };
            self.note_lines(&path, inner, lines);
            lines.insert(path, self.line(offset));
        }
    }
}

/// Removes the innermost key or list element that starts at `offset`, and returns its path.
fn cut_out(value: &mut DeValue, offset: usize) -> Option<String> {
    match value {
        DeValue::Table(table) => {
            let deeper = table.iter_mut().find_map(|(key, inner)| {
                let path = cut_out(inner.get_mut(), offset)?;
                Some(if path.is_empty() { key.get_ref().to_string() } else { format!("{}.{path}", key.get_ref()) })
            });
            deeper.or_else(|| {
                let here = table.iter().find(|(key, inner)| key.span().start == offset || inner.span().start == offset);
                let key = here?.0.get_ref().to_string();
                table.remove(key.as_str());
                Some(key)
            })
        }
        DeValue::Array(list) => list.iter_mut().find_map(|inner| cut_out(inner.get_mut(), offset)).or_else(|| {
            list.iter().find(|inner| inner.span().start == offset)?;
            *list = list.iter().filter(|inner| inner.span().start != offset).cloned().collect();
            Some(String::new())
        }),
        _ => None,
    }
}

/// The rule and the message for serde's complaint, and the key that was probably meant.
fn explain(path: &str, complaint: &str) -> (&'static str, String, Option<String>) {
    let quoted: Vec<&str> = complaint.split('`').skip(1).step_by(2).collect();
    match quoted.split_first() {
        Some((key, known)) if complaint.starts_with("unknown field") => {
            let (message, meant) = unknown_key(key, known);
            ("unknown-key", message, meant)
        }
        Some((key, _)) if complaint.starts_with("missing field") => {
            ("missing-key", format!("'{path}' needs '{key}'"), None)
        }
        _ => ("bad-value", format!("{path}: {}", plain_words(complaint)), None),
    }
}

fn unknown_key(key: &str, known: &[&str]) -> (String, Option<String>) {
    match nearest(key, known.iter().copied()) {
        Some(meant) => (format!("unknown key '{key}'; did you mean '{meant}'?"), Some(meant.into())),
        None => (format!("unknown key '{key}'; the keys here are {}", known.join(", ")), None),
    }
}

impl<T> Entry<T> {
    /// Stands in for a table whose absence has been reported.
    pub fn absent(source: &Source, required: &[&str]) -> Entry<T>
    where
        T: Default,
    {
        let excused = required.iter().map(|&key| key.into()).collect();
        Entry { spec: T::default(), source: source.clone(), lines: BTreeMap::new(), excused }
    }

    pub fn open<'f>(self, what: &'static str, findings: &'f mut Findings) -> (T, Fields<'f>) {
        (
            self.spec,
            Fields {
                what,
                vnum: None,
                source: Source { keys: Some(self.lines.into()), ..self.source },
                excused: self.excused,
                findings,
            },
        )
    }
}

/// Judges one table's values. After a complaint each method still returns something usable, so that the rest of the
/// file can be judged too.
pub struct Fields<'f> {
    what: &'static str,
    pub vnum: Option<Vnum>,
    pub source: Source,
    excused: Vec<String>,
    findings: &'f mut Findings,
}

impl Fields<'_> {
    pub fn line(&self, path: &str) -> u32 {
        self.source.of_key(path).line
    }

    pub fn invalid(&mut self, path: &str, why: impl Display) {
        self.findings.error("bad-value", &self.source.at(self.line(path)), self.vnum, format!("{path}: {why}"));
    }

    pub fn required<V>(&mut self, key: &str, value: Option<V>) -> Option<V> {
        if value.is_none() && !self.excused.iter().any(|excused| excused == key) {
            self.findings.error("missing-key", &self.source, self.vnum, format!("{} needs '{key}'", self.what));
        }
        value
    }

    /// Required, except of what has come from a format that does without it.
    pub fn usual<V>(&mut self, key: &str, value: Option<V>) -> Option<V> {
        if self.source.imported { value } else { self.required(key, value) }
    }

    pub fn waivers(&mut self, written: crate::area::Waivers) -> crate::area::Waivers {
        let check = |(written, reason): (String, String)| {
            let (rule, path) = (written.to_lowercase().replace('_', "-"), format!("allow.{written}"));
            match nearest(&rule, crate::area::RULES.iter().copied()) {
                Some(near) if near != rule => {
                    self.invalid(&path, format_args!("there is no such rule; did you mean '{near}'?"))
                }
                None => self.invalid(&path, "there is no such rule; a finding names its rule in [brackets]"),
                _ if !crate::area::check::can_be_waived(&rule) => {
                    self.invalid(&path, "this rule cannot be waived; mend what it finds")
                }
                _ if reason.trim().is_empty() => self.invalid(&path, "give the reason for the waiver"),
                _ => {}
            }
            (rule, reason)
        };
        written.into_iter().map(check).collect()
    }

    pub fn numbered(&mut self, vnum: Option<Vnum>) {
        self.vnum = self.required("vnum", vnum);
    }

    /// A required line of text.
    pub fn text(&mut self, key: &str, value: Option<String>) -> String {
        let Some(text) = self.required(key, value) else { return String::new() };
        if self.source.imported {
            return text;
        }
        if text.trim().is_empty() {
            self.invalid(key, "it cannot be empty");
        }
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn within<N: Ord + Copy + Display>(&mut self, path: &str, value: N, range: RangeInclusive<N>) -> N {
        if !range.contains(&value) {
            self.invalid(path, format_args!("{value} is not from {} to {}", range.start(), range.end()));
        }
        value.clamp(*range.start(), *range.end())
    }
}
