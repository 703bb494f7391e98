//! Changes to a TOML text that touch nothing but the value or the key that they are about.

use std::ops::Range;

use crate::area::outline::{Node, Shape};
use crate::rules::Dice;

/// A text that takes the place of some bytes.
#[derive(Debug, Clone)]
pub struct Splice {
    pub span: Range<usize>,
    pub text: String,
}

pub fn apply(text: &str, splices: Vec<Splice>) -> String {
    let mut changed = String::new();
    let mut done = 0;
    for Splice { span, text: new } in in_order(splices) {
        changed.push_str(&text[done..span.start]);
        changed.push_str(&new);
        done = span.end;
    }
    changed + &text[done..]
}

/// Puts splices in order, and makes one of two cuts that have both taken the comma between them.
pub fn in_order(mut splices: Vec<Splice>) -> Vec<Splice> {
    splices.sort_by_key(|splice| (splice.span.start, splice.span.end));
    splices.dedup_by(|next, earlier| {
        let overlaps = next.span.start < earlier.span.end;
        if overlaps {
            earlier.span.end = earlier.span.end.max(next.span.end);
        }
        overlaps
    });
    splices
}

pub fn set(node: Node, text: impl Into<String>) -> Splice {
    Splice { span: node.span(), text: text.into() }
}

/// It keeps a plus sign, if the builder wrote one.
pub fn set_number(node: Node, number: i64) -> Splice {
    set(node, if node.raw().starts_with('+') { format!("{number:+}") } else { number.to_string() })
}

/// It keeps the builder's kind of quotes. The word must need no escapes.
pub fn set_word(node: Node, word: &str) -> Splice {
    let quote = if node.raw().starts_with('\'') { '\'' } else { '"' };
    set(node, format!("{quote}{word}{quote}"))
}

/// Dice that were written as a plain number stay one.
pub fn set_dice(node: Node, dice: Dice) -> Splice {
    let stays_plain = dice.count() == 0 && !node.raw().contains(['d', 'D']);
    set_word(node, &if stays_plain { dice.bonus().to_string() } else { dice.to_string() })
}

/// Adds pairs such as `key = 5` to the end of a table, in the manner in which it is written.
pub fn add_pairs(table: Node, pairs: &[String]) -> Option<Splice> {
    let is_written_here = |child: &Node| matches!(child.shape(), Shape::Plain | Shape::List | Shape::Braces);
    let last = table.children().rev().find(is_written_here)?;
    let mut dotted: Vec<Node> = table.outwards().take_while(|node| node.shape() == Shape::Dotted).collect();
    dotted.reverse();
    let start_of_key: String = dotted.iter().map(|node| format!("{}.", node.name())).collect();
    let holder = table.outwards().nth(dotted.len())?;

    let text = table.text();
    let (at, separator) = if holder.shape() == Shape::Braces {
        (last.span().end, ", ".to_owned())
    } else {
        let line = &text[line_around(text, last.keys().first()?.start)];
        let indent = &line[..line.len() - line.trim_start().len()];
        (line_around(text, last.span().end).end, format!("\n{indent}"))
    };
    let text = pairs.iter().map(|pair| format!("{separator}{start_of_key}{pair}")).collect();
    Some(Splice { span: at..at, text })
}

/// Takes keys out of a table, or entries out of a list. If none would be left, its own key goes too.
pub fn remove(holder: Node, is_unwanted: impl Fn(Node) -> bool) -> Vec<Splice> {
    let mut unwanted: Vec<Node> = holder.children().filter(|&child| is_unwanted(child)).collect();
    let is_inline = matches!(holder.shape(), Shape::List | Shape::Braces) && !holder.raw().contains('#');
    if is_inline && !unwanted.is_empty() && unwanted.len() == holder.children().count() {
        unwanted = vec![holder];
    }
    let text = holder.text();
    let mut spans: Vec<Range<usize>> = Vec::new();
    for span in unwanted.into_iter().map(with_key_and_comma) {
        match spans.last_mut() {
            Some(last) if last.end >= span.start => last.end = span.end,
            _ => spans.push(span),
        }
    }
    spans.into_iter().map(|span| Splice { span: with_what_it_leaves(text, span), text: String::new() }).collect()
}

fn with_key_and_comma(node: Node) -> Range<usize> {
    let text = node.text();
    let mut span = node.span();
    if let Some(key) = node.keys().first() {
        let is_in_a_key = |letter: char| letter.is_ascii_alphanumeric() || "._-\"'".contains(letter);
        span.start = text[..key.start].trim_end_matches(is_in_a_key).len();
    }
    let after = text[span.end..].trim_start_matches([' ', '\t']);
    if let Some(after_comma) = after.strip_prefix(',') {
        span.end = text.len() - after_comma.trim_start_matches([' ', '\t']).len();
    }
    span
}

/// Widens what is cut to its whole line if it leaves that blank, or to the comma before it if that would be the last.
fn with_what_it_leaves(text: &str, span: Range<usize>) -> Range<usize> {
    let before = text[..span.start].trim_end_matches([' ', '\t']);
    let after = text[span.end..].trim_start_matches([' ', '\t']);
    let starts_line = before.is_empty() || before.ends_with('\n');
    match after.chars().next() {
        Some('\n') if starts_line => before.len()..text.len() - after.len() + 1,
        Some('#') if starts_line => span.start..text.len() - after.len(),
        Some(']' | '}') if before.ends_with(',') => before.len() - 1..span.end,
        _ => span,
    }
}

/// The line that holds the byte, without its end.
fn line_around(text: &str, offset: usize) -> Range<usize> {
    let start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
    start..text[offset..].find('\n').map_or(text.len(), |length| offset + length)
}
