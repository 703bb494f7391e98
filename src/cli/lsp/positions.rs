//! Between the protocol's places and ours. It names files by URI, and counts columns in units of UTF-16.

use std::ops::Range;
use std::sync::Arc;

use lsp_types::{Position, TextEdit, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::area::mend::splice::Splice;
use crate::settings::mistakes::Lines;

/// The name of the file, as findings have it. A text that is no file has none.
pub fn name_of(uri: &Uri) -> Option<Arc<str>> {
    if uri.scheme()?.as_str() != "file" {
        return None;
    }
    Some(percent_decode_str(uri.path().as_str()).decode_utf8().ok()?.into())
}

pub fn uri_of(name: &str) -> Option<Uri> {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.').remove(b'~');
    // The files that are built into the program have no path.
    if !name.starts_with('/') {
        return None;
    }
    format!("file://{}", utf8_percent_encode(name, ESCAPED)).parse().ok()
}

/// Finds places in one text.
pub struct Positions<'a> {
    lines: Lines<'a>,
}

impl<'a> Positions<'a> {
    pub fn in_text(text: &'a str) -> Positions<'a> {
        Positions { lines: Lines::of(text) }
    }

    /// A place past the end of its line is at that end.
    pub fn offset(&self, position: Position) -> usize {
        let number = position.line.saturating_add(1);
        let line = self.lines.text(number);
        let mut units = 0;
        let is_reached = |&(_, letter): &(usize, char)| {
            units += letter.len_utf16();
            units > position.character as usize
        };
        self.lines.start_of(number) + line.char_indices().find(is_reached).map_or(line.len(), |(at, _)| at)
    }

    pub fn position(&self, offset: usize) -> Position {
        let (number, before) = self.lines.place_of(offset);
        let units = if before.is_ascii() { before.len() } else { before.encode_utf16().count() };
        Position::new(number - 1, units as u32)
    }

    pub fn range(&self, span: Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(span.start), self.position(span.end))
    }

    /// The line of that number, counted from 1, without the blanks around it.
    pub fn of_line(&self, number: u32) -> lsp_types::Range {
        let line = self.lines.text(number);
        let start = self.lines.start_of(number) + line.len() - line.trim_start().len();
        self.range(start..start + line.trim().len())
    }

    pub fn edit(&self, Splice { span, text }: Splice) -> TextEdit {
        TextEdit::new(self.range(span), text)
    }
}
