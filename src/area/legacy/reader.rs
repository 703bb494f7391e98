//! What reading one world needs at hand: where it has got to, what its owner says, and what it has to report.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use enumset::{EnumSet, EnumSetType};

use super::colour::{self, Colours};
use super::dialect::{Dialect, Meaning, Table, Vocabulary};
use super::hints::{Hints, Topic};
use super::infer::Inferred;
use super::scan::Fault;
use super::written::{Code, Flags, Kind, Place};
use crate::area::files::TextFile;
use crate::area::{Findings, Severity, Source};
use crate::rules::{Named, Vnum};
use crate::text::{Markup, words};

/// A world can have a new unknown number on every line. Those past so many are not told apart.
const MAX_UNKNOWN: usize = 1000;
/// So many of an unknown number's records are enough to guess its meaning from.
const MAX_EXAMPLES: usize = 200;
/// A command may look back over all those before it, so their number has a bound.
const MAX_RESETS: usize = 100_000;

/// Where a number of unknown meaning has turned up.
pub struct Sightings {
    pub count: usize,
    pub first: Source,
    pub records: Vec<(Kind, Vnum)>,
}

/// Each object's locations and amounts, in the order of its file. tbaMUD's saves name an apply by its place.
pub type WrittenApplies = BTreeMap<Vnum, Vec<(i64, i64)>>;

pub struct Reader<'w> {
    pub findings: &'w mut Findings,
    pub hints: &'w Hints,
    /// The colour codes that the world's text shows.
    pub colours: Colours,
    pub inferred: Inferred,
    /// The spells that the game's own files give numbers to.
    pub spells: BTreeMap<i64, String>,
    pub written_applies: WrittenApplies,
    pub dialect: Dialect,
    pub source: Source,
    /// The record that is being read.
    pub vnum: Option<Vnum>,
    kind: Option<Kind>,
    pub unknown: BTreeMap<(Topic, String), Sightings>,
    /// The files and lines of the resets whose positions have no meaning here.
    pub unworn: HashSet<(Arc<str>, u32)>,
    /// How many of each kind of thing could not be read.
    pub left_out: BTreeMap<&'static str, usize>,
    /// How many reset commands the file has had.
    resets: usize,
}

impl<'w> Reader<'w> {
    pub fn new(hints: &'w Hints, findings: &'w mut Findings) -> Reader<'w> {
        Reader {
            findings,
            hints,
            colours: Colours::new(),
            inferred: Inferred::default(),
            spells: BTreeMap::new(),
            written_applies: BTreeMap::new(),
            dialect: Dialect::Merc,
            source: Source::default(),
            vnum: None,
            kind: None,
            unknown: BTreeMap::new(),
            unworn: HashSet::new(),
            left_out: BTreeMap::new(),
            resets: 0,
        }
    }

    pub fn enter_file(&mut self, source: &Source, dialect: Dialect) {
        if self.source.file != source.file {
            self.resets = 0;
        }
        self.source = Source { imported: true, plays_like: Some(dialect.code_base()), ..source.clone() };
        self.dialect = dialect;
        self.vnum = None;
        self.kind = None;
    }

    pub fn enter_record(&mut self, place: Place, kind: Kind) {
        self.enter_file(&place.home.source, place.home.dialect);
        self.source.line = place.line;
        self.vnum = Some(place.vnum);
        self.kind = Some(kind);
    }

    /// The colour codes of the file that is being read.
    pub fn own_colours(&self) -> Colours {
        let usual = self.dialect.tables().colours.map_or(Colours::new(), Colours::only);
        self.hints.colours.unwrap_or(self.colours | usual)
    }

    pub fn markup(&self, text: &str) -> Markup {
        colour::to_markup(text, self.own_colours())
    }

    /// The text as one line, without colours.
    pub fn words(&self, text: &str) -> String {
        words::single_spaced(&self.markup(text).plain())
    }

    pub fn warn(&mut self, message: String) {
        self.findings.warning("passed-over", &self.source, self.vnum, message);
    }

    /// Like `warn`, but the same message is only counted when it comes again in the file.
    pub fn warn_once(&mut self, message: String) {
        self.findings.once(Severity::Warning, "passed-over", &self.source, self.vnum, message);
    }

    pub fn no_effect(&mut self, what: &str) {
        self.findings.no_effect(&self.source, self.vnum, what);
    }

    /// Says that the text is not understood. Later ones of the same `sort` in the file are only counted.
    pub fn pass_over(&mut self, sort: &str, text: &str) {
        let message = || format!("'{}' is not part of the stock format, and is passed over", words::excerpt(text));
        self.findings.once_of_sort(sort, Severity::Warning, "passed-over", &self.source, self.vnum, message);
    }

    /// Says once for each file what had to be assumed.
    pub fn guess(&mut self, message: String) {
        self.findings.once(Severity::Warning, "guessed", &self.source, self.vnum, message);
    }

    /// Reports something that cannot be read, such as a "mobile" or a "reset". The rest is read without it.
    pub fn leave_out(&mut self, what: &'static str, fault: Fault) {
        *self.left_out.entry(what).or_default() += 1;
        let subject = match self.vnum {
            Some(vnum) => format!("{what} {vnum}"),
            None => format!("this {what}"),
        };
        self.findings.leave_out("syntax", &self.source.at(fault.line), self.vnum, &subject, &fault.message);
    }

    /// Reports that a file ends too soon. All that it has is read.
    pub fn leave_out_rest(&mut self, fault: Fault) {
        *self.left_out.entry("end of a file").or_default() += 1;
        self.findings.leave_out("syntax", &self.source.at(fault.line), None, "what is missing", &fault.message);
    }

    /// Reports a file that lacks its end mark.
    pub fn report_cut_off(&mut self, file: &TextFile, mark: &str) {
        let line = file.text.trim_end().lines().count() as u32;
        self.leave_out_rest(Fault {
            line,
            message: format!("the file ends where the closing {mark} should be; it may be cut off"),
        });
    }

    /// Counts a reset command, and returns whether it may be read. The first that may not is reported.
    pub fn has_room_for_a_reset(&mut self) -> bool {
        self.resets += 1;
        if self.resets == MAX_RESETS + 1 {
            let message = format!("the file has more than {MAX_RESETS} resets; split the area");
            self.findings.error("reset-limit", &self.source, None, message);
        }
        self.resets <= MAX_RESETS
    }

    pub fn note_unknown(&mut self, topic: Topic, code: Code) {
        let mut key = (topic, words::excerpt(&code.to_string()));
        if self.unknown.len() >= MAX_UNKNOWN && !self.unknown.contains_key(&key) {
            key.1 = "others".into();
        }
        let first = || Sightings { count: 0, first: self.source.clone(), records: Vec::new() };
        let sightings = self.unknown.entry(key).or_insert_with(first);
        sightings.count += 1;
        if sightings.records.len() < MAX_EXAMPLES {
            sightings.records.extend(self.kind.zip(self.vnum));
        }
    }

    /// What the owner, or else the table, says that the code means. One that does nothing here is reported.
    fn meaning<T: Vocabulary>(&mut self, table: Table<T>, code: Code) -> Meaning<T> {
        let meaning = self.hints.meaning(T::TOPIC, code).unwrap_or_else(|| match code {
            Code::Number(number) => table.of_number(number),
            Code::Word(word) => table.of_word(word),
        });
        match meaning {
            Meaning::Inert(name) if T::TOPIC.is_of_flags() => self.no_effect(&format!("the flag '{name}'")),
            Meaning::Inert(name) => self.no_effect(&format!("the {} '{name}'", T::TOPIC.noun())),
            Meaning::Unknown => self.note_unknown(T::TOPIC, code),
            Meaning::Is(_) | Meaning::Skip => {}
        }
        meaning
    }

    pub fn choice<T: Vocabulary>(&mut self, table: Table<T>, code: Code) -> Option<T> {
        self.meaning(table, code).ours()
    }

    pub fn flags<T: Vocabulary + EnumSetType>(&mut self, table: Table<T>, flags: Flags) -> EnumSet<T> {
        let mut ours = EnumSet::new();
        match flags {
            Flags::Words(words) => {
                for word in words.split_whitespace() {
                    ours.extend(self.choice(table, Code::Word(word)));
                }
            }
            Flags::Bits(mut bits) => {
                while bits != 0 {
                    ours.extend(self.choice(table, Code::Number(bits.trailing_zeros().into())));
                    bits &= bits - 1;
                }
            }
        }
        ours
    }

    /// Reports a room, a mobile or an object that cannot be read.
    pub fn leave_out_record(&mut self, place: Place, kind: Kind, fault: Fault) {
        self.enter_record(place, kind);
        self.leave_out(kind.name(), fault);
    }
}
