//! The family's colour codes, as our markup. A game may have added any of them, so its text shows which it has.

use std::collections::BTreeSet;

use enumset::EnumSet;

use crate::rules::{Named, named};
use crate::text::Markup;

named! {
    /// A mark that starts a colour code, with the codes that may follow it.
    pub enum Scheme as "colour scheme" {
        TwoAts, Cwg, At, Rot, Brace, Ampersand, Backtick, Hash, Backslash, Slash, Caret, Bar, ClosingBrace,
    }
}

pub type Colours = EnumSet<Scheme>;

/// What a code becomes, and how many bytes it has after its mark.
type Code = (&'static str, usize);

/// With fewer codes than this that cannot be prose, a mark is only text.
const LEAST_CODES: usize = 3;
/// A scheme that adds to another is taken only for a world that uses the other this often.
const MANY_CODES: usize = 100;

impl Scheme {
    /// A code of it, for the report.
    pub fn example(self) -> &'static str {
        match self {
            Scheme::TwoAts => "@@e",
            Scheme::At | Scheme::Cwg => "@r",
            Scheme::Brace | Scheme::Rot => "{r",
            Scheme::Ampersand => "&r",
            Scheme::Backtick => "`r",
            Scheme::Hash => "#r",
            Scheme::Backslash => "\\c01",
            Scheme::Slash => "/cr",
            Scheme::Caret => "^r",
            Scheme::Bar => "|r",
            Scheme::ClosingBrace => "}r",
        }
    }

    fn mark(self) -> u8 {
        self.example().as_bytes()[0]
    }

    /// The scheme that it adds more codes to.
    fn base(self) -> Option<Scheme> {
        match self {
            Scheme::Cwg => Some(Scheme::At),
            Scheme::Rot => Some(Scheme::Brace),
            _ => None,
        }
    }

    /// Whether its mark is common in drawings and in fields, so that only names can show it to be a code.
    fn is_shown_by_names(self) -> bool {
        matches!(self, Scheme::Slash | Scheme::Caret | Scheme::Bar | Scheme::ClosingBrace)
    }

    /// Games add letters of their own to these. Such a code is dropped.
    fn own_code(self, after: &[u8]) -> Option<Code> {
        let takes_any = matches!(self, Scheme::Ampersand | Scheme::Backtick | Scheme::Hash);
        if takes_any && after.first()?.is_ascii_alphabetic() { Some(("", 1)) } else { None }
    }

    /// The code at the start of the text that follows the mark.
    fn code(self, after: &[u8]) -> Option<Code> {
        match self {
            Scheme::At => tba_code(after),
            Scheme::Cwg => cwg_code(after),
            Scheme::Brace => rom_code(after),
            Scheme::Rot => rom_code(after).or_else(|| rot_code(after)),
            Scheme::TwoAts => ack_code(after),
            Scheme::Ampersand => ampersand_code(after),
            Scheme::Backtick => backtick_code(after),
            Scheme::Hash => dystopia_code(after),
            Scheme::Backslash => backslash_code(after),
            Scheme::Slash => Some((usual_or_reset(*after.strip_prefix(b"c")?.first()?)?, 2)),
            Scheme::Caret | Scheme::Bar | Scheme::ClosingBrace => Some((usual_or_reset(*after.first()?)?, 1)),
        }
    }
}

/// The seven colours that nearly every scheme has, in either case.
fn usual(letter: u8) -> Option<&'static str> {
    match letter.to_ascii_lowercase() {
        b'r' => Some("{red}"),
        b'g' => Some("{green}"),
        b'y' => Some("{yellow}"),
        b'b' => Some("{blue}"),
        b'm' => Some("{magenta}"),
        b'c' => Some("{cyan}"),
        b'w' => Some("{white}"),
        _ => None,
    }
}

fn usual_or_reset(letter: u8) -> Option<&'static str> {
    match letter.to_ascii_lowercase() {
        b'x' | b'n' | b'0' => Some("{reset}"),
        b'd' | b'k' | b'l' => Some("{grey}"),
        b'p' => Some("{magenta}"),
        b'o' => Some("{yellow}"),
        _ => usual(letter),
    }
}

/// The colours by ANSI's numbers, from 0 to 7.
fn numbered(digit: u8) -> &'static str {
    ["{grey}", "{red}", "{green}", "{yellow}", "{blue}", "{magenta}", "{cyan}", "{white}"][usize::from(digit % 8)]
}

fn tba_code(after: &[u8]) -> Option<Code> {
    let ours = match *after {
        [b'[', b'f' | b'F' | b'b' | b'B', b'0'..=b'5', b'0'..=b'5', b'0'..=b'5', b']', ..] => return Some(("", 6)),
        [b'n', ..] => "{reset}",
        [b'o' | b'O', ..] => "{yellow}",
        [b'a' | b'A', ..] => "{blue}",
        [b'p' | b'P', ..] => "{magenta}",
        [b'd' | b'D', ..] => "{grey}",
        [b'1'..=b'3' | b'_' | b'+' | b'-' | b'=', ..] => "",
        [b'@', ..] => "@@",
        _ => usual(*after.first()?)?,
    };
    Some((ours, 1))
}

fn cwg_code(after: &[u8]) -> Option<Code> {
    match *after.first()? {
        b'0'..=b'7' | b'l' | b'o' | b'u' | b'e' => Some(("", 1)),
        b'@' => Some(("@", 1)),
        _ => tba_code(after),
    }
}

fn rom_code(after: &[u8]) -> Option<Code> {
    let ours = match *after.first()? {
        b'x' | b'X' => "{reset}",
        b'{' => "{{",
        b'/' => "\n",
        b'-' => "~",
        b'D' => "{grey}",
        letter => usual(letter)?,
    };
    Some((ours, 1))
}

/// ROT has a code for nearly every character. Most are colours that each player picks.
fn rot_code(after: &[u8]) -> Option<Code> {
    // An area's levels are written `{5 15}` or `{All}`, and those braces are text.
    let is_level = |byte: &&u8| byte.is_ascii_alphanumeric() || b" -".contains(byte);
    if after.iter().take(8).find(|byte| !is_level(byte)) == Some(&b'}') {
        return None;
    }
    match *after.first()? {
        digit @ b'1'..=b'8' => Some((numbered(digit - b'0'), 1)),
        b'*' => Some(("", 1)),
        code if code.is_ascii_graphic() && code != b'}' => Some(("{reset}", 1)),
        _ => None,
    }
}

fn ack_code(after: &[u8]) -> Option<Code> {
    let [b'@', letter, ..] = *after else { return None };
    let ours = match letter {
        b'N' | b'n' => "{reset}",
        b'R' | b'e' => "{red}",
        b'G' | b'r' => "{green}",
        b'b' | b'y' => "{yellow}",
        b'B' | b'l' => "{blue}",
        b'm' | b'p' => "{magenta}",
        b'c' | b'a' => "{cyan}",
        b'g' | b'W' => "{white}",
        b'k' | b'd' => "{grey}",
        b'x' | b'f' | b'i' | b'0'..=b'9' => "",
        _ => return None,
    };
    Some((ours, 2))
}

/// SMAUG's codes, and those of the games that have taken up its mark.
fn ampersand_code(after: &[u8]) -> Option<Code> {
    let ours = match *after {
        [b'+', letter, ..] => return Some((usual(letter).unwrap_or("{grey}"), 2)),
        [b'[', ..] => return Some(("", after.iter().take(20).position(|&byte| byte == b']')? + 1)),
        [b'&', ..] => "&",
        [b'n' | b'N' | b'd' | b'D' | b'X', ..] => "{reset}",
        [b'O' | b'o', ..] => "{yellow}",
        [b'p' | b'P', ..] => "{magenta}",
        [b'x' | b'z' | b'k' | b'K', ..] => "{grey}",
        [b'u' | b'i' | b'v' | b's' | b'Z' | b'.' | b'0'..=b'9', ..] => "",
        _ => usual(*after.first()?)?,
    };
    Some((ours, 1))
}

fn backtick_code(after: &[u8]) -> Option<Code> {
    let ours = match *after {
        [b'=', b'!'..=b'~', ..] => return Some(("", 2)),
        [b'x' | b'X' | b'n' | b'N' | b'^', ..] => "{reset}",
        [b's' | b'S' | b'k' | b'K', ..] => "{grey}",
        [b'p' | b'P', ..] => "{magenta}",
        [b'o' | b'O', ..] => "{yellow}",
        [b'1' | b'}', ..] => "\n",
        [b'-', ..] => "~",
        [b'`', ..] => "`",
        [b'+' | b'#' | b'?', ..] => "",
        _ => usual(*after.first()?)?,
    };
    Some((ours, 1))
}

fn dystopia_code(after: &[u8]) -> Option<Code> {
    let ours = match *after {
        // A number of several digits is no code.
        [b'0'..=b'9', b'0'..=b'9', ..] => return None,
        [b'n', ..] => "{reset}",
        [b'o', ..] => "{yellow}",
        [b'l' | b'L', ..] => "{blue}",
        [b'p' | b'P', ..] => "{magenta}",
        [b'9', ..] => "{white}",
        [digit @ b'0'..=b'8', ..] => numbered(digit - b'0'),
        [b'-', ..] => "~",
        [b'+', ..] => "%",
        [b'#', ..] => "#",
        _ => usual(*after.first()?)?,
    };
    Some((ours, 1))
}

fn backslash_code(after: &[u8]) -> Option<Code> {
    let [b'c', tens @ b'0'..=b'9', units @ b'0'..=b'9', ..] = *after else { return None };
    let ours = match (tens - b'0') * 10 + units - b'0' {
        0 => "{reset}",
        // The seven come twice, dim and then bright.
        number @ 1..=14 => numbered((number - 1) % 7 + 1),
        _ => "",
    };
    Some((ours, 3))
}

/// tbaMUD's `[F530]`, as a colour of ours.
fn rgb_code(after: &[u8]) -> Option<String> {
    let [b'[', b'f' | b'F', red @ b'0'..=b'5', green @ b'0'..=b'5', blue @ b'0'..=b'5', b']', ..] = *after else {
        return None;
    };
    let [red, green, blue] = [red, green, blue].map(|level| (level - b'0') * 51);
    Some(format!("{{#{red:02x}{green:02x}{blue:02x}}}"))
}

pub fn to_markup(text: &str, colours: Colours) -> Markup {
    // Most text has none of the marks, and this test of it is quick.
    let lacks = |mark: u8| memchr::memchr(mark, text.as_bytes()).is_none();
    if lacks(b'{') && lacks(b'\t') && colours.iter().all(|scheme| lacks(scheme.mark())) {
        return Markup::new(text);
    }
    let marks = colours.iter().fold(1u128 << b'{' | 1 << b'\t', |marks, scheme| marks | 1 << scheme.mark());
    let is_special = |byte: u8| byte.is_ascii() && marks >> byte & 1 == 1;
    let mut markup = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(at) = rest.bytes().position(is_special) {
        let mark = rest.as_bytes()[at];
        markup += &rest[..at];
        rest = &rest[at + 1..];
        let mut schemes = colours.iter().filter(|scheme| scheme.mark() == mark);
        match schemes.find_map(|scheme| scheme.code(rest.as_bytes()).or_else(|| scheme.own_code(rest.as_bytes()))) {
            Some((ours, length)) => {
                markup += rgb_code(rest.as_bytes()).as_deref().unwrap_or(ours);
                rest = &rest[length..];
            }
            None if mark == b'{' => markup += "{{",
            None if mark == b'\t' => markup += "    ",
            None => markup.push(mark.into()),
        }
    }
    Markup::new(&(markup + rest))
}

/// How a world uses one mark.
#[derive(Default)]
struct Usage {
    marks: usize,
    codes: usize,
    /// The codes that cannot be a mark in prose, such as a quote before a word.
    telling: usize,
    kinds: BTreeSet<&'static str>,
}

impl Usage {
    fn of(scheme: Scheme, texts: &[&str]) -> Usage {
        let mut usage = Usage::default();
        for text in texts.iter().map(|text| text.as_bytes()) {
            for at in memchr::memchr_iter(scheme.mark(), text) {
                usage.count(scheme, text[..at].last().copied().unwrap_or(b'\n'), &text[at + 1..]);
            }
        }
        usage
    }

    fn count(&mut self, scheme: Scheme, before: u8, after: &[u8]) {
        let is_in_a_name = || after.iter().take(80).find(|byte| matches!(byte, b'~' | b'\n')) == Some(&b'~');
        if scheme.is_shown_by_names() && !is_in_a_name() {
            return;
        }
        // Rows of a mark are drawings, and a `#` that starts a line is a header.
        let is_doubled = before == scheme.mark() || (after.first() == Some(&scheme.mark()) && scheme != Scheme::TwoAts);
        // ROT has codes that are other schemes' marks.
        if is_doubled || before == b'{' || (scheme == Scheme::Hash && before == b'\n') {
            return;
        }
        self.marks += 1;
        let Some((ours, length)) = scheme.code(after) else { return };
        self.codes += 1;
        let goes_on_as_a_word = after.get(length).is_some_and(|next| next.is_ascii_lowercase() || *next == b'\'');
        if ours.len() > 2 && (length > 1 || (after[0].is_ascii_alphabetic() && !goes_on_as_a_word)) {
            self.telling += 1;
            self.kinds.insert(ours);
        }
    }

    fn is_colour(&self) -> bool {
        let is_more_than_chance = self.codes * 2 >= self.marks || self.telling >= MANY_CODES;
        self.telling >= LEAST_CODES && self.kinds.len() >= 2 && self.telling * 8 >= self.marks && is_more_than_chance
    }
}

/// The schemes that the texts use.
pub fn used_in(texts: &[&str]) -> Colours {
    let mut colours = Colours::new();
    for &scheme in Scheme::ALL.iter().filter(|scheme| scheme.base().is_none()) {
        let usage = Usage::of(scheme, texts);
        if usage.is_colour() {
            colours |= scheme;
        }
        let Some(&wider) = Scheme::ALL.iter().find(|wider| wider.base() == Some(scheme)) else { continue };
        // tbaMUD's own text has addresses that would pass for a few of CWG's codes.
        let least_more = if wider == Scheme::Cwg { usage.codes / 25 } else { 0 } + LEAST_CODES;
        if usage.telling >= LEAST_CODES && usage.marks >= MANY_CODES {
            let codes = Usage::of(wider, texts).codes;
            if codes >= usage.codes + least_more && codes * 5 >= usage.marks * 4 {
                colours |= scheme | wider;
            }
        }
    }
    colours
}
