//! Fitting text to a window.

use std::borrow::Cow;
use std::ops::Range;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{Style, Text};

/// The size of a client's window, in characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Window {
    pub width: u16,
    pub height: u16,
}

impl Window {
    /// The widths that text can be laid out for.
    pub const WIDTHS: std::ops::RangeInclusive<u16> = 20..=500;

    /// A usable window from what a client reports, where zero means unknown.
    pub fn clamped(width: u16, height: u16) -> Window {
        let usual = Window::default();
        Window {
            width: if width == 0 { usual.width } else { width.clamp(*Self::WIDTHS.start(), *Self::WIDTHS.end()) },
            height: if height == 0 { usual.height } else { height.clamp(5, 500) },
        }
    }
}

impl Default for Window {
    fn default() -> Window {
        Window { width: 80, height: 24 }
    }
}

/// The bytes of each line, without its newline.
pub(super) fn line_ranges(string: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    string.split('\n').map(move |line| {
        let range = start..start + line.len();
        start = range.end + 1;
        range
    })
}

/// Breaks at newlines, and at blanks where a line is too wide. Only a word wider than the window is cut.
pub fn wrap(text: &Text, width: usize) -> Vec<Text> {
    let mut lines = Vec::new();
    break_lines(text.as_str(), width, |bytes| lines.push(text.slice(bytes)));
    lines
}

/// `wrap`, without copying: each line is given as its bytes.
pub(super) fn break_lines(string: &str, width: usize, mut emit: impl FnMut(Range<usize>)) {
    for Range { mut start, end } in line_ranges(string) {
        let is_empty_line = start == end;
        while let Some(cut) = first_break(&string[start..end], width) {
            let (head, tail) = string[start..end].split_at(cut);
            emit(start..start + head.trim_end().len());
            start = end - tail.trim_start().len();
        }
        if start < end || is_empty_line {
            emit(start..end);
        }
    }
}

/// The terminal columns that a string fills.
pub(super) fn columns(string: &str) -> usize {
    if string.is_ascii() { string.len() } else { string.width() }
}

/// Where `line` must break, if it is too wide.
fn first_break(line: &str, width: usize) -> Option<usize> {
    if line.len() <= width {
        return None;
    }
    let indent = line.len() - line.trim_start().len();
    let mut columns = 0;
    let mut last_blank = None;
    for (at, character) in line.char_indices() {
        if character == ' ' && at > indent {
            last_blank = Some(at);
        }
        columns += character.width().unwrap_or(0);
        if columns > width && at > 0 {
            return Some(last_blank.unwrap_or(at));
        }
    }
    None
}

/// Leaves text that fits alone, since it may be a map or a poem. Otherwise joins each paragraph, to be wrapped anew.
pub fn unwrapped(text: &Text, width: usize) -> Cow<'_, Text> {
    let string = text.as_str();
    if string.len() <= width || string.split('\n').all(|line| columns(line.trim_end()) <= width) {
        return Cow::Borrowed(text);
    }
    let mut joined = Text::default();
    let mut within_paragraph = false;
    for range in line_ranges(string) {
        let line = string[range.clone()].trim_end();
        let continues = within_paragraph && !line.is_empty() && !line.starts_with(' ');
        if range.start > 0 {
            joined.push(Style::Plain, if continues { " " } else { "\n" });
        }
        joined.append_part(text, range.start..range.start + line.len());
        within_paragraph = !line.is_empty();
    }
    Cow::Owned(joined)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn plain(lines: Vec<Text>) -> Vec<String> {
        lines.iter().map(|line| line.as_str().to_owned()).collect()
    }

    #[test]
    fn prose_is_reflowed_only_when_it_does_not_fit() {
        let text = Text::from("one two three\nfour\n\n  five");
        let reflow = |text: &Text, width| wrap(&unwrapped(text, width), width);
        assert_eq!(plain(reflow(&text, 20)), ["one two three", "four", "", "  five"]);
        assert_eq!(plain(reflow(&text, 10)), ["one two", "three four", "", "  five"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn wrapping_fits_the_width_and_loses_only_blanks(first in "[ab é漢\n]{0,60}", second in "[ab é漢]{0,60}", width in 2usize..30) {
            let text = Style::Good.on(first).and(second);
            let lines = plain(wrap(&text, width));
            prop_assert!(lines.iter().all(|line| line.width() <= width));
            prop_assert_eq!(lines.concat().replace(' ', ""), text.as_str().replace([' ', '\n'], ""));
        }
    }
}
