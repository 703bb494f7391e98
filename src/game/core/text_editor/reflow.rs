//! Tidies a text: prose is filled to the width of a terminal, and a script is indented by its blocks.

use unicode_width::UnicodeWidthStr;

use crate::text::Markup;

const WIDTH: usize = 78;
const PARAGRAPH_INDENT: &str = "   ";
/// Blocks that lie deeper are indented no further.
const DEEPEST_INDENT: usize = 20;

/// A blank line ends a paragraph, and an indented one starts the next. Colour codes take no room.
pub fn prose(lines: &[String], indents: bool) -> Vec<String> {
    let goes_on =
        |line: &String, next: &String| is_prose(line) && is_prose(next) && !next.starts_with(char::is_whitespace);
    let mut filled = Vec::new();
    for paragraph in lines.chunk_by(goes_on) {
        if !is_prose(&paragraph[0]) {
            filled.push(paragraph[0].clone());
            continue;
        }
        let own_indent = &paragraph[0][..paragraph[0].len() - paragraph[0].trim_start().len()];
        let mut line = if indents { PARAGRAPH_INDENT } else { own_indent }.to_owned();
        let mut used = line.len();
        let mut has_a_word = false;
        for word in paragraph.iter().flat_map(|line| line.split_whitespace()) {
            let width = Markup::new(word).plain().width();
            if has_a_word && used + 1 + width > WIDTH {
                filled.push(std::mem::take(&mut line));
                used = 0;
            } else if has_a_word {
                line.push(' ');
                used += 1;
            }
            line.push_str(word);
            used += width;
            has_a_word = true;
        }
        filled.push(line.trim_end().into());
    }
    filled
}

/// A blank line, the keywords of a help page and a row of a table stay as they are.
fn is_prose(line: &str) -> bool {
    !line.trim().is_empty() && !line.starts_with('#') && !line.trim().contains("   ")
}

pub fn script(lines: &[String]) -> Vec<String> {
    let mut depth: usize = 0;
    let mut indented = Vec::new();
    for line in lines.iter().map(|line| line.trim()) {
        let word = line.split([' ', '(']).next().unwrap_or("").to_lowercase();
        let (closes, opens) = match word.as_str() {
            "if" | "while" | "switch" => (false, true),
            "else" | "elseif" | "case" | "default" => (true, true),
            "end" | "done" => (true, false),
            _ => (false, false),
        };
        depth = depth.saturating_sub(closes.into());
        indented.push(format!("{}{line}", "  ".repeat(depth.min(DEEPEST_INDENT))).trim_end().into());
        depth += usize::from(opens);
    }
    indented
}
