use std::ops::Range;

use crate::rules::named;

named! {
    pub enum Colour as "colour" { Grey, Red, Green, Yellow, Blue, Magenta, Cyan, White }
}

/// What a stretch of text is. Each client decides how that looks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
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
    /// A builder's choice.
    Colour(Colour),
    Rgb([u8; 3]),
}

impl Style {
    pub fn on(self, text: impl Into<String>) -> Text {
        let string = text.into();
        let changes = if self == Style::Plain || string.is_empty() { Vec::new() } else { vec![(0, self)] };
        Text { string, changes }
    }
}

/// A string with styles beside it. Nothing within the string has a meaning, so what players type is safe here.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Text {
    string: String,
    /// The byte at which each style starts. The text starts plain.
    changes: Vec<(usize, Style)>,
}

impl Text {
    pub fn as_str(&self) -> &str {
        &self.string
    }

    pub fn is_empty(&self) -> bool {
        self.string.is_empty()
    }

    /// In terminal columns.
    pub fn width(&self) -> usize {
        super::layout::columns(&self.string)
    }

    pub fn push(&mut self, style: Style, text: &str) {
        let current = self.changes.last().map_or(Style::Plain, |&(_, style)| style);
        if style != current && !text.is_empty() {
            self.changes.push((self.string.len(), style));
        }
        self.string.push_str(text);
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

    pub fn spans(&self) -> impl Iterator<Item = (Style, &str)> {
        self.spans_within(0..self.string.len())
    }

    pub fn spans_within(&self, bytes: Range<usize>) -> impl Iterator<Item = (Style, &str)> {
        let clipped =
            self.ranges().map(move |(style, range)| (style, range.start.max(bytes.start)..range.end.min(bytes.end)));
        clipped.filter(|(_, range)| !range.is_empty()).map(|(style, range)| (style, &self.string[range]))
    }

    pub(super) fn append_part(&mut self, other: &Text, bytes: Range<usize>) {
        other.spans_within(bytes).for_each(|(style, text)| self.push(style, text));
    }

    /// Adds blanks up to that column.
    pub(super) fn pad_to(&mut self, column: usize) {
        if let lacking @ 1.. = column.saturating_sub(self.width()) {
            self.push(Style::Plain, " ");
            self.string.extend(std::iter::repeat_n(' ', lacking - 1));
        }
    }

    pub(super) fn clear(&mut self) {
        self.string.clear();
        self.changes.clear();
    }

    fn ranges(&self) -> impl Iterator<Item = (Style, Range<usize>)> {
        let starts = std::iter::once((0, Style::Plain)).chain(self.changes.iter().copied());
        let ends = self.changes.iter().map(|&(start, _)| start).chain([self.string.len()]);
        starts.zip(ends).map(|((start, style), end)| (style, start..end))
    }

    pub(super) fn slice(&self, bytes: Range<usize>) -> Text {
        let mut part = Text::default();
        part.append_part(self, bytes);
        part
    }

    /// Only an ASCII letter is raised: others may change their length in bytes, and so shift the styles.
    pub fn capitalised(mut self) -> Text {
        if let Some(first) = self.string.get_mut(..1) {
            first.make_ascii_uppercase();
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
