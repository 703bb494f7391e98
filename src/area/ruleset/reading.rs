//! What the readers of the data files have in common.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;

use crate::area::Findings;
use crate::area::files::TextFile;
use crate::area::native::{Document, Fields};
use crate::rules::{Group, LONGEST_NAME, is_plain_name};
use crate::text::Markup;

/// The most classes, races, skills, elements, attacks, channels or commands. Each is found by going through its list.
pub const MOST_OF_A_KIND: usize = 500;
/// Every new connection is sent the greeting, so its size has a bound.
const LARGEST_SCREEN: usize = 32 << 10;
const TAB_WIDTH: usize = 8;

/// Reads a file in which each `[name]` is one thing. `build` is given its name in lower case, and its table.
pub fn named_tables<S: DeserializeOwned, T>(
    file: &TextFile,
    what: &'static str,
    findings: &mut Findings,
    mut build: impl FnMut(String, S, Fields) -> T,
) -> Option<Vec<T>> {
    let mut document = Document::parse(file, findings)?;
    document.allow_format();
    let mut names = BTreeSet::new();
    let mut built = Vec::new();
    for (written, entry) in document.named_tables::<S>() {
        let (spec, mut fields) = entry.open(what, findings);
        let name = Group::new(&written).to_string();
        if !is_usable_name(&written, &name, &mut fields) {
            continue;
        }
        if names.len() >= MOST_OF_A_KIND {
            fields.invalid(&written, format_args!("a game has at most {MOST_OF_A_KIND} of these; take some out"));
            break;
        }
        if names.insert(name.clone()) {
            built.push(build(name, spec, fields));
        } else {
            fields.invalid(&written, "it is defined twice, since letter case does not count; rename one");
        }
    }
    Some(built)
}

/// Reports a name that could not be typed or saved.
pub fn is_usable_name(path: &str, name: &str, fields: &mut Fields) -> bool {
    let is_usable = is_plain_name(name) && name.starts_with(char::is_alphabetic);
    if !is_usable {
        let rule =
            format!("a name is up to {LONGEST_NAME} letters, digits, blanks or dashes, and starts with a letter");
        fields.invalid(path, rule);
    }
    is_usable
}

/// Reports a name that could not be typed as the first word of a line.
pub fn is_usable_verb(path: &str, name: &str, fields: &mut Fields) -> bool {
    if name.contains(' ') {
        fields.invalid(path, format_args!("'{name}' is typed as a command, so it must be one word"));
        return false;
    }
    is_usable_name(path, name, fields)
}

/// Reads a text file that is shown as it is written, such as the greeting.
pub fn screen(file: Option<TextFile>, findings: &mut Findings) -> Markup {
    let Some(file) = file else { return Markup::default() };
    if file.text.len() > LARGEST_SCREEN {
        let message = format!("the file is over {} KiB; shorten it", LARGEST_SCREEN >> 10);
        findings.error("bad-value", &file.source, None, message);
        return Markup::default();
    }
    let lines: Vec<String> = file.text.lines().map(without_tabs).collect();
    Markup::new(&lines.join("\n"))
}

/// A tab goes to the next stop, as in the editor in which the drawing was made.
fn without_tabs(line: &str) -> String {
    let mut expanded = String::new();
    let mut column = 0;
    for letter in line.trim_end().chars() {
        let width = if letter == '\t' { TAB_WIDTH - column % TAB_WIDTH } else { 1 };
        let shown = if letter == '\t' { ' ' } else { letter };
        expanded.extend(std::iter::repeat_n(shown, width));
        column += width;
    }
    expanded
}
