//! The keys of a keyed record, and their values.

use crate::area::legacy::dialect::Dialect;
use crate::area::legacy::scan::values::{self, Throws};
use crate::area::legacy::scan::{Cursor, Fault, Parsed, Record, StringEnd, expected};
use crate::area::legacy::written::{Code, Flags};

/// A field, by any of the names that games give it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[rustfmt::skip]
pub enum Key {
    Vnum, Name, Keywords, Short, Long, Description, Action,
    Level, Alignment, Race, Act, Affects, Hitroll, Armour, HitDice, DamageDice, Attack, Gold, Group, Position, Sex,
    Offence, Defence, Immune, Resistant, Vulnerable, Stats1, Stats2, Stats3, Stats4, Special, Shop, Repairs,
    Call, Triggers,
    Type, Flags, Wear, Values, Stats, Weight, Cost, Spells, Apply,
    Sector, Exit, ExitStart, ExitEnd, Direction, To, Lock, ExitFlags, ExitKeywords, ExitDescription, Reset,
    HitRecovery, ManaRecovery,
    ExtraDesc, ExtraKeywords, ExtraText, ProgramType, ProgramArgument, ProgramScript,
    /// It starts or ends a block, and has no value.
    Marker,
    /// It is known, and is dropped as the positional formats' like field is.
    Unused,
    Unknown,
}

impl Key {
    #[rustfmt::skip]
    fn called(name: &str) -> Key {
        match name {
            "vnum" => Key::Vnum,
            "name" | "playername" => Key::Name,
            "keywords" | "keyword" | "alias" => Key::Keywords,
            "short" | "shortd" | "shrt" | "shortdesc" | "shortdescr" | "sdesc" => Key::Short,
            "long" | "longd" | "longdesc" | "longdescr" | "ldesc" => Key::Long,
            "desc" | "descr" | "description" => Key::Description,
            "action" => Key::Action,
            "level" | "levl" | "lvl" => Key::Level,
            "align" | "alignment" | "alin" | "algn" => Key::Alignment,
            "race" => Key::Race,
            "act" | "actflags" => Key::Act,
            "aff" | "affby" | "affected" | "affectedby" => Key::Affects,
            "hitroll" => Key::Hitroll,
            "ac" => Key::Armour,
            "hitdice" | "hp" => Key::HitDice,
            "damdice" | "dmg" => Key::DamageDice,
            "damtype" | "attk" => Key::Attack,
            "wealth" | "gold" => Key::Gold,
            "group" => Key::Group,
            "defpos" | "dpos" => Key::Position,
            "sex" | "gender" => Key::Sex,
            "off" | "attacks" => Key::Offence,
            "defenses" => Key::Defence,
            "imm" | "immune" => Key::Immune,
            "res" | "resist" => Key::Resistant,
            "vuln" | "suscept" => Key::Vulnerable,
            "stats1" => Key::Stats1,
            "stats2" => Key::Stats2,
            "stats3" => Key::Stats3,
            "stats4" => Key::Stats4,
            "specfun" => Key::Special,
            "shopdata" => Key::Shop,
            "repairdata" => Key::Repairs,
            "mprog" => Key::Call,
            "trig" => Key::Triggers,
            "type" | "itemtype" => Key::Type,
            "flags" | "extra" | "extraflags" | "roomflags" => Key::Flags,
            "wear" | "wflags" | "wearflags" => Key::Wear,
            "values" | "value" => Key::Values,
            "stats" => Key::Stats,
            "weight" => Key::Weight,
            "cost" => Key::Cost,
            "spells" => Key::Spells,
            "affect" | "affectdata" => Key::Apply,
            "sector" | "sect" => Key::Sector,
            "exit" => Key::Exit,
            "#exit" => Key::ExitStart,
            "#endexit" => Key::ExitEnd,
            "direction" | "dir" => Key::Direction,
            "toroom" => Key::To,
            "key" | "ekeyvnum" => Key::Lock,
            "eflags" => Key::ExitFlags,
            "ekeywords" => Key::ExitKeywords,
            "edesc" => Key::ExitDescription,
            "reset" => Key::Reset,
            "heal" => Key::HitRecovery,
            "mana" => Key::ManaRecovery,
            "extradesc" => Key::ExtraDesc,
            "exdesckey" => Key::ExtraKeywords,
            "exdesc" => Key::ExtraText,
            "progtype" => Key::ProgramType,
            "arglist" => Key::ProgramArgument,
            "comlist" | "code" => Key::ProgramScript,
            "end" | "done" => Key::Marker,
            "manadice" | "startp" | "position" | "pos" | "size" | "form" | "part" | "bodyparts" | "material"
            | "condition" | "class" | "speaks" | "speaking" | "attribs" | "saves" | "asize" | "rsize" | "xpmod"
            | "distance" => Key::Unused,
            _ if name.starts_with('#') => Key::Marker,
            _ => Key::Unknown,
        }
    }

    /// Whether its value is a string that may go on over several lines.
    fn takes_text(self) -> bool {
        use Key::*;
        matches!(
            self,
            Name | Keywords
                | Short
                | Long
                | Description
                | Action
                | ExitKeywords
                | ExitDescription
                | Triggers
                | ExtraDesc
                | ExtraKeywords
                | ExtraText
                | ProgramArgument
                | ProgramScript
        )
    }
}

/// A key and its value.
#[derive(Debug, Clone, Copy)]
pub struct Pair<'a> {
    pub key: Key,
    /// The key as written.
    pub name: &'a str,
    pub value: &'a str,
    /// An extra description's text, which follows its keywords.
    pub second: &'a str,
    pub line: u32,
}

/// Takes a key, and the colon that some games put after it. It also tells whether there was one.
fn take_key<'a>(cursor: &mut Cursor<'a>) -> (&'a str, Key, bool) {
    let length = cursor.rest.find(|c: char| c.is_ascii_whitespace() || c == ':').unwrap_or(cursor.rest.len());
    let name = cursor.take(length);
    let after_colon = cursor.rest.trim_start_matches([' ', '\t']).strip_prefix(':');
    cursor.rest = after_colon.unwrap_or(cursor.rest);
    let mut small = [0; 16];
    let mut letters = name.bytes().filter(|&byte| byte != b'_');
    let length = small.iter_mut().zip(&mut letters).map(|(place, byte)| *place = byte.to_ascii_lowercase()).count();
    let key = str::from_utf8(&small[..length]).map_or(Key::Unknown, Key::called);
    (name, key, after_colon.is_some())
}

pub fn pairs<'a>(mut cursor: Cursor<'a>) -> Parsed<Vec<Pair<'a>>> {
    let mut pairs = Vec::with_capacity(16);
    while !cursor.is_at_end() {
        cursor.skip_comments();
        let line = cursor.line;
        let (name, key, has_colon) = take_key(&mut cursor);
        let mut after_line = cursor;
        let left = after_line.rest_of_line();
        let mut pair = Pair { key, name, value: left.trim_end_matches('~').trim_end(), second: "", line };
        if key.takes_text() && (!has_colon || left.is_empty()) {
            pair.value = text(&mut cursor, name)?;
            if key == Key::ExtraDesc {
                pair.second = text(&mut cursor, name)?;
            }
        } else {
            cursor = after_line;
            if key == Key::Unknown && !left.contains('~') {
                skip_unknown_text(&mut cursor, left);
            }
        }
        if !name.is_empty() {
            pairs.push(pair);
        }
    }
    Ok(pairs)
}

/// A dot before the text keeps its first blanks.
fn text<'a>(cursor: &mut Cursor<'a>, name: &str) -> Parsed<&'a str> {
    let text = cursor.string(StringEnd::First, &format!("the text of '{name}'"))?;
    Ok(text.strip_prefix('.').filter(|after| !after.starts_with('.')).unwrap_or(text))
}

/// An unknown key's value may be a string of several lines, and none of those must be taken for a key.
fn skip_unknown_text(cursor: &mut Cursor, first_line: &str) {
    const MOST_LINES: usize = 100;
    let is_prose = |line: &str| line.split_whitespace().filter(|word| word.contains(char::is_lowercase)).count() >= 4;
    if !is_prose(first_line) && !is_prose(cursor.peek_line()) {
        return;
    }
    let mut ahead = *cursor;
    for _ in 0..MOST_LINES {
        let line = ahead.any_line();
        let (_, key, _) = take_key(&mut Cursor::new(line));
        if line.is_empty() || (key != Key::Unknown && (key.takes_text() || !is_prose(line) || line.contains('~'))) {
            return;
        }
        if line.contains('~') {
            *cursor = ahead;
            return;
        }
    }
}

/// Whether the text's last line is `End`, as that of a block of keys is.
pub fn is_closed_by_end(text: &str) -> bool {
    text.trim_end().rsplit('\n').next().is_some_and(|last| last.trim().eq_ignore_ascii_case("End"))
}

/// Whether the records are keyed: they start with keys that we know, and are closed by a word.
pub fn looks_keyed(records: &[Record]) -> bool {
    let is_keyed = |record: &&Record| {
        let mut lines = record.text.rest.lines().map(str::trim).filter(|line| !line.is_empty());
        let is_a_pair = |line: &&str| {
            let mut cursor = Cursor::new(line);
            let (_, key, has_colon) = take_key(&mut cursor);
            key != Key::Unknown && line.starts_with(char::is_uppercase) && (has_colon || !cursor.is_at_end())
        };
        let known_keys = lines.clone().take(4).filter(is_a_pair).count();
        let is_closed = lines.next_back().is_some_and(|last| ["end", "done"].contains(&&*last.to_lowercase()));
        known_keys >= 3 || (known_keys >= 1 && is_closed)
    };
    let sample = &records[..records.len().min(9)];
    sample.iter().filter(is_keyed).count() * 2 > sample.len()
}

impl<'a> Pair<'a> {
    pub fn is_not(&self, what: &str) -> Fault {
        Fault { line: self.line, message: expected(&format!("{what} after '{}'", self.name), self.value) }
    }

    pub fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let mut cursor = Cursor::new(self.value);
        std::iter::from_fn(move || if cursor.is_at_end() { None } else { Some(cursor.word()) })
    }

    /// Its first `N` numbers. Those left off the end are 0.
    pub fn numbers<const N: usize>(&self) -> Parsed<[i64; N]> {
        let mut numbers = [0; N];
        for (number, word) in numbers.iter_mut().zip(self.words()) {
            *number = values::number(word).ok_or_else(|| self.is_not("numbers"))?;
        }
        Ok(numbers)
    }

    pub fn number(&self) -> Parsed<i64> {
        self.numbers().map(|[number]| number)
    }

    /// A plain number stands for dice that always come to that.
    pub fn dice(&self) -> Parsed<Throws> {
        let fixed = || values::number(self.value).map(|amount| [0, 0, amount]);
        values::dice(self.value).or_else(fixed).ok_or_else(|| self.is_not("dice such as 2d6+1"))
    }

    pub fn code(&self) -> Code<'a> {
        Code::of(self.value.trim_matches(['\'', '"']))
    }

    /// Dawn and SMAUG write a set as its words. Another game may have kept the numbers or letters of its code base.
    pub fn flags(&self, dialect: Dialect) -> Flags<'a> {
        let is_in_order = self.value.as_bytes().is_sorted() || !self.value.contains(char::is_lowercase);
        let is_a_set = values::number(self.value).is_some() || (!dialect.has_keyed_records() && is_in_order);
        match values::flags(self.value, dialect.letters()) {
            Some(bits) if is_a_set => Flags::Bits(bits),
            _ => Flags::Words(self.value),
        }
    }
}
