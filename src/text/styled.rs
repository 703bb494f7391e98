//! Text that carries its styles beside it.

use std::ops::Range;

use smallvec::SmallVec;

use crate::rules::named;

named! {
    /// A colour that a builder can ask for by name.
    pub enum Colour as "colour" { Grey, Red, Green, Yellow, Blue, Magenta, Cyan, White }
}

/// What a stretch of text is. Each client decides how that looks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Style {
    #[default]
    Plain,
    Heading,
    Exits,
    Creature,
    Item,
    Speech,
    Tell,
    Channel,
    Good,
    Bad,
    Notice,
    Faint,
    /// A command to click. Only a client that can show links is sent this.
    Command,
    /// The name of a help page to click.
    Topic,
    /// A colour that a builder chose by name.
    Colour(Colour),
    /// A colour that a builder gave as red, green and blue.
    Rgb([u8; 3]),
}

impl Style {
    /// Makes a text that is all in this style.
    pub fn on(self, text: impl Into<String>) -> Text {
        let string = text.into();
        let mut changes = SmallVec::new();
        if self != Style::Plain && !string.is_empty() {
            changes.push((0, self));
        }
        Text { string, changes, is_advice: false }
    }
}

/// A string with styles beside it. Nothing within the string has a meaning, so what players type is safe here.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Text {
    string: String,
    /// The byte at which each style starts. The text starts plain. Most texts have so few that they need no allocation.
    changes: SmallVec<[(u32, Style); 2]>,
    /// All of it is by the game or a builder, so the commands that it quotes can be links. Adding to it ends that.
    is_advice: bool,
}

impl Text {
    pub fn as_str(&self) -> &str {
        &self.string
    }

    pub fn is_empty(&self) -> bool {
        self.string.is_empty()
    }

    pub fn advice(self) -> Text {
        Text { is_advice: true, ..self }
    }

    pub(super) fn is_advice(&self) -> bool {
        self.is_advice
    }

    /// The terminal columns that it fills.
    pub fn width(&self) -> usize {
        super::layout::columns(&self.string)
    }

    pub fn push(&mut self, style: Style, text: &str) {
        let current = self.changes.last().map_or(Style::Plain, |&(_, style)| style);
        if style != current && !text.is_empty() {
            self.changes.push((self.string.len() as u32, style));
        }
        self.string.push_str(text);
        self.is_advice = false;
    }

    pub fn append(&mut self, other: &Text) {
        for (style, text) in other.spans() {
            self.push(style, text);
        }
    }

    pub fn and(mut self, other: impl Into<Text>) -> Text {
        self.append(&other.into());
        self
    }

    /// Each stretch of one style, in order.
    pub fn spans(&self) -> impl Iterator<Item = (Style, &str)> {
        self.spans_within(0..self.string.len())
    }

    /// Like `spans`, for those bytes only.
    pub fn spans_within(&self, bytes: Range<usize>) -> impl Iterator<Item = (Style, &str)> {
        self.ranges().filter_map(move |(style, range)| {
            let start = range.start.max(bytes.start);
            let end = range.end.min(bytes.end);
            if start < end { Some((style, &self.string[start..end])) } else { None }
        })
    }

    /// The whole span that has that byte.
    pub fn span_at(&self, byte: usize) -> &str {
        let found = self.ranges().find(|(_, range)| range.contains(&byte));
        found.map_or("", |(_, range)| &self.string[range])
    }

    pub(super) fn append_part(&mut self, other: &Text, bytes: Range<usize>) {
        for (style, text) in other.spans_within(bytes) {
            self.push(style, text);
        }
    }

    /// Adds blanks up to that column.
    pub(super) fn pad_to(&mut self, column: usize) {
        let lacking = column.saturating_sub(self.width());
        if lacking > 0 {
            // The first blank ends the last style, and the rest can then go straight into the string.
            self.push(Style::Plain, " ");
            self.string.extend(std::iter::repeat_n(' ', lacking - 1));
        }
    }

    pub(super) fn clear(&mut self) {
        self.string.clear();
        self.changes.clear();
    }

    /// Each style with the bytes that it covers, which may be none.
    pub(super) fn ranges(&self) -> impl Iterator<Item = (Style, Range<usize>)> {
        (0..=self.changes.len()).map(|index| {
            let (start, style) = if index == 0 { (0, Style::Plain) } else { self.changes[index - 1] };
            let end = self.changes.get(index).map_or(self.string.len(), |&(next, _)| next as usize);
            (style, start as usize..end)
        })
    }

    pub(super) fn slice(&self, bytes: Range<usize>) -> Text {
        let mut part = Text::default();
        part.append_part(self, bytes);
        part.is_advice = self.is_advice;
        part
    }

    /// A letter whose capital has another length in bytes is left as it is, since that would shift the styles.
    pub fn capitalised(mut self) -> Text {
        if let Some(first) = self.string.get_mut(..1) {
            first.make_ascii_uppercase();
        } else if let Some(first) = self.string.chars().next() {
            let capital = first.to_uppercase().to_string();
            if capital.len() == first.len_utf8() {
                self.string.replace_range(..capital.len(), &capital);
            }
        }
        self
    }
}

impl From<String> for Text {
    fn from(string: String) -> Text {
        Style::Plain.on(string)
    }
}

impl From<&str> for Text {
    fn from(string: &str) -> Text {
        Style::Plain.on(string)
    }
}
