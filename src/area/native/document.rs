//! Reads TOML tables into typed values, and finds every mistake rather than the first.
//!
//! Serde stops at its first error. So we report it, cut the offending value out of the table, and try again.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::area::check::can_be_waived;
use crate::area::files::TextFile;
use crate::area::{Findings, RULES, Source, Waivers};
use crate::rules::{Vnum, nearest};
use crate::settings::mistakes::{self, Lines, plain_words};
use crate::text::words::single_spaced;

/// Each retry reads the table again, so a hopeless one is given up.
const MAX_MISTAKES_A_TABLE: usize = 50;

type Value<'a> = Spanned<DeValue<'a>>;

/// A parsed TOML file, from which tables are taken one by one.
pub struct Document<'a> {
    root: DeTable<'a>,
    pub source: Source,
    lines: Lines<'a>,
    findings: &'a mut Findings,
    /// The keys that must not be reported as missing, since they were there but misspelt or unreadable.
    excused: Vec<String>,
}

/// One table, read as far as it could be.
#[derive(Clone)]
pub struct Entry<T> {
    pub spec: T,
    pub source: Source,
    /// The line of each key, by a path such as `exits.north` or `carries.1`.
    lines: BTreeMap<String, u32>,
    /// The keys that must not be reported as missing, as in `Document`.
    excused: Vec<String>,
}

impl<'a> Document<'a> {
    /// After a syntax error nothing else in the file can be trusted, so only those are reported.
    pub fn parse(file: &'a TextFile, findings: &'a mut Findings) -> Option<Document<'a>> {
        let lines = Lines::of(&file.text);
        match mistakes::parse(&lines) {
            Ok(root) => Some(Document { root, source: file.source.clone(), lines, findings, excused: Vec::new() }),
            Err(syntax_errors) => {
                for (line, message) in syntax_errors {
                    findings.error("syntax", &file.source.at(line), None, message);
                }
                None
            }
        }
    }

    fn line(&self, offset: usize) -> u32 {
        self.lines.number_at(offset)
    }

    fn place(&self, offset: usize) -> Source {
        self.source.at(self.line(offset))
    }

    /// Reports each key at the top of the file that is not one of these.
    pub fn allow_only(&mut self, known: &[&str]) {
        for key in self.root.keys().filter(|key| !known.contains(&key.get_ref().as_ref())) {
            let (message, meant) = unknown_key(key.get_ref(), known);
            self.findings.error("unknown-key", &self.place(key.span().start), None, message);
            self.excused.extend(meant);
        }
    }

    /// Takes the line `format = 1`, which a data file may have as an area does.
    pub fn allow_format(&mut self) {
        if self.root.get("format").is_some_and(|value| value.get_ref().is_integer())
            && let Some(format) = self.one::<u32>("format")
            && format.spec != super::FORMAT
        {
            let message = format!("this is format {}; this Mudlark reads format {}", format.spec, super::FORMAT);
            self.findings.error("unknown-format", &format.source, None, message);
        }
    }

    /// Takes the whole file as one table.
    pub fn whole<T: DeserializeOwned>(mut self) -> Option<Entry<T>> {
        self.allow_format();
        let root = DeValue::Table(std::mem::take(&mut self.root));
        self.entry("the file", Spanned::new(0..0, root))
    }

    pub fn missing(&mut self, key: &str, message: &str) {
        if !self.excused.iter().any(|meant| meant == key) {
            self.findings.error("missing-key", &self.source, None, message);
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.root.contains_key(key)
    }

    /// Takes the value of `key`, or the table `[key]`.
    pub fn one<T: DeserializeOwned>(&mut self, key: &str) -> Option<Entry<T>> {
        let value = self.root.remove(key)?;
        self.excused.push(key.into());
        self.entry(key, value)
    }

    /// Takes the tables of `[[key]]`.
    pub fn many<T: DeserializeOwned>(&mut self, key: &str) -> Vec<Entry<T>> {
        let Some(value) = self.root.remove(key) else { return Vec::new() };
        let place = self.place(value.span().start);
        let DeValue::Array(values) = value.into_inner() else {
            let message = format!("write each {key} under [[{key}]], with two brackets");
            self.findings.error("bad-value", &place, None, message);
            return Vec::new();
        };
        values.into_iter().filter_map(|value| self.entry(key, value)).collect()
    }

    /// Takes every `[name]`, in the order written.
    pub fn named_tables<T: DeserializeOwned>(&mut self) -> Vec<(String, Entry<T>)> {
        let mut tables: Vec<_> = std::mem::take(&mut self.root).into_iter().collect();
        tables.sort_by_key(|(name, _)| name.span().start);
        let mut entries = Vec::new();
        for (name, value) in tables {
            if !value.get_ref().is_table() {
                let message = format!(
                    "{}: each entry of this file starts with its name in brackets, as in [name]",
                    name.get_ref()
                );
                self.findings.error("bad-value", &self.place(name.span().start), None, message);
                continue;
            }
            if let Some(entry) = self.entry(name.get_ref(), value) {
                entries.push((name.get_ref().to_string(), entry));
            }
        }
        entries
    }

    /// Reads one table. After each mistake it cuts the offending value out and tries again.
    fn entry<T: DeserializeOwned>(&mut self, key: &str, mut value: Value<'a>) -> Option<Entry<T>> {
        let source = self.place(value.span().start);
        let vnum = vnum_of(value.get_ref());
        let mut lines = BTreeMap::new();
        let mut excused = Vec::new();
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

    /// Records the line of every key and list element within the value.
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

/// The vnum of a table, read early so that its mistakes can name it.
fn vnum_of(table: &DeValue) -> Option<Vnum> {
    let number = table.get("vnum")?.get_ref().as_integer()?;
    number.as_str().parse().ok().map(Vnum)
}

/// Removes the innermost key or list element that starts at `offset`, and returns its path.
fn cut_out(value: &mut DeValue, offset: usize) -> Option<String> {
    match value {
        DeValue::Table(table) => {
            for (key, inner) in table.iter_mut() {
                if let Some(path) = cut_out(inner.get_mut(), offset) {
                    let key = key.get_ref();
                    return Some(if path.is_empty() { key.to_string() } else { format!("{key}.{path}") });
                }
            }
            let (key, _) =
                table.iter().find(|(key, inner)| key.span().start == offset || inner.span().start == offset)?;
            let key = key.get_ref().to_string();
            table.remove(key.as_str());
            Some(key)
        }
        DeValue::Array(list) => {
            for inner in list.iter_mut() {
                if let Some(path) = cut_out(inner.get_mut(), offset) {
                    return Some(path);
                }
            }
            if !list.iter().any(|inner| inner.span().start == offset) {
                return None;
            }
            *list = list.iter().filter(|inner| inner.span().start != offset).cloned().collect();
            Some(String::new())
        }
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

    /// Splits it into its values and the means to judge them. `what` names it in messages, as in "the room".
    pub fn open<'f>(self, what: &'static str, findings: &'f mut Findings) -> (T, Fields<'f>) {
        let source = Source { keys: Some(self.lines.into()), ..self.source };
        let fields = Fields { what, vnum: None, source, excused: self.excused, findings };
        (self.spec, fields)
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

    /// Whether the key is written in the file.
    pub fn has(&self, path: &str) -> bool {
        self.source.keys.as_ref().is_some_and(|keys| keys.contains_key(path))
    }

    /// Whether the key is there, but misspelt or unreadable, which has been reported.
    pub fn is_excused(&self, key: &str) -> bool {
        self.excused.iter().any(|excused| excused == key)
    }

    pub fn invalid(&mut self, path: &str, why: impl Display) {
        self.findings.error("bad-value", &self.source.at(self.line(path)), self.vnum, format!("{path}: {why}"));
    }

    pub fn required<V>(&mut self, key: &str, value: Option<V>) -> Option<V> {
        if value.is_none() && !self.is_excused(key) {
            self.findings.error("missing-key", &self.source, self.vnum, format!("{} needs '{key}'", self.what));
        }
        value
    }

    /// Like `required`, except in an imported area, whose first format may have done without the key.
    pub fn required_unless_imported<V>(&mut self, key: &str, value: Option<V>) -> Option<V> {
        if self.source.imported { value } else { self.required(key, value) }
    }

    /// Checks an `allow` table, and returns it with each rule spelt as findings spell it.
    pub fn waivers(&mut self, written: Waivers) -> Waivers {
        let mut waivers = Waivers::new();
        for (key, reason) in written {
            let rule = key.to_lowercase().replace('_', "-");
            let path = format!("allow.{key}");
            // Only a rule that can be waived is worth suggesting.
            let candidates = RULES.iter().copied().filter(|&known| known == rule || can_be_waived(known));
            match nearest(&rule, candidates) {
                None => self.invalid(&path, "there is no such rule; a finding names its rule in [brackets]"),
                Some(near) if near != rule => {
                    self.invalid(&path, format_args!("there is no such rule; did you mean '{near}'?"))
                }
                Some(_) if !can_be_waived(&rule) => {
                    self.invalid(&path, "this rule cannot be waived; mend what it finds")
                }
                Some(_) if reason.trim().is_empty() => self.invalid(&path, "give the reason for the waiver"),
                Some(_) => {}
            }
            waivers.insert(rule, reason);
        }
        waivers
    }

    /// Requires a vnum, which later findings then carry.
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
        single_spaced(&text)
    }

    /// Reports a number that is out of range, and returns the nearest that is not.
    pub fn within<N: Ord + Copy + Display>(&mut self, path: &str, value: N, range: RangeInclusive<N>) -> N {
        if !range.contains(&value) {
            self.invalid(path, format_args!("{value} is not from {} to {}", range.start(), range.end()));
        }
        value.clamp(*range.start(), *range.end())
    }
}
