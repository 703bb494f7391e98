//! Finds the marked blocks of a page, and fills each with what the code makes.

use super::keys::{self, WordLists};
use super::markdown::{self, Line};
use super::{commands, rules, settings};

const START: &str = "<!-- made from the code:";
const END: &str = "<!-- end -->";
const NAMES: &str = "settings, subcommands, commands, staff-commands, rules GROUP and keys FILEKIND PATH";

/// A page with its blocks made anew. A block that cannot be made stays as it was.
pub struct Filled {
    pub text: String,
    pub faults: Vec<String>,
}

pub fn marker(name: &str) -> String {
    format!("{START} {name} -->")
}

pub fn fill(page: &str) -> Filled {
    let mut filled = Filled { text: String::new(), faults: Vec::new() };
    let mut word_lists = WordLists::default();
    let lines = markdown::lines(page);
    let mut rest = &lines[..];
    while let Some((line, after)) = rest.split_first() {
        filled.text += line.text;
        filled.text += "\n";
        rest = after;
        let Some(name) = name_in(line) else { continue };
        let Some(length) = length_of_block(rest) else {
            filled.faults.push(format!("line {}: '{name}' has no {END}", line.number));
            continue;
        };
        match make(name, &mut word_lists) {
            Ok(block) => {
                // Without the blank lines, some renderers take a marker for a part of the table.
                filled.text += &format!("\n{}\n\n", block.trim_end());
                rest = &rest[length..];
            }
            Err(fault) => filled.faults.push(format!("line {}: '{name}': {fault}", line.number)),
        }
    }
    filled
}

/// The name and arguments of the block that the line starts, if it starts one.
fn name_in<'a>(line: &Line<'a>) -> Option<&'a str> {
    if line.is_code {
        return None;
    }
    let name = line.text.strip_prefix(START)?;
    Some(name.trim_end().trim_end_matches("-->").trim())
}

/// The search stops at the next block, so that a forgotten end cannot cost the prose between the two.
fn length_of_block(lines: &[Line]) -> Option<usize> {
    let mut own_lines = lines.iter().take_while(|line| name_in(line).is_none());
    own_lines.position(|line| line.text.trim_end() == END)
}

fn make(name: &str, word_lists: &mut WordLists) -> Result<String, String> {
    let words: Vec<&str> = name.split_whitespace().collect();
    match words[..] {
        ["settings"] => settings::table(),
        ["subcommands"] => Ok(commands::of_program()),
        ["commands"] => Ok(commands::of_players()),
        ["staff-commands"] => Ok(commands::of_staff()),
        ["rules", group] => rules::table(group),
        ["keys", kind] => keys::table(kind, "", word_lists),
        ["keys", kind, path] => keys::table(kind, path, word_lists),
        _ => Err(format!("there is no such block; the blocks are {NAMES}")),
    }
}

#[test]
fn a_block_is_replaced_and_the_prose_around_it_stays() {
    let filled = fill(&format!("Before.\n{}\nstale\n{END}\nAfter.\n", marker("subcommands")));
    assert!(filled.text.starts_with("Before.\n") && filled.text.ends_with("<!-- end -->\nAfter.\n"));
    assert!(filled.text.contains("| `serve` | Run the game |") && !filled.text.contains("stale"));
    assert_eq!(fill(&filled.text).text, filled.text);
}

#[test]
fn a_block_that_cannot_be_made_is_named_and_left_alone() {
    let cases = [
        ("setings", "there is no such block"),
        ("rules layuot", "did you mean 'layout'?"),
        ("keys aera room", "did you mean 'area'?"),
        ("keys area room.exist", "did you mean 'exits'?"),
        ("keys area room.name", "it has no keys"),
    ];
    for (name, fault) in cases {
        let page = format!("{}\nold\n{END}\n", marker(name));
        let filled = fill(&page);
        assert_eq!(filled.text, page);
        assert!(filled.faults.concat().contains(fault), "{name}: {:?}", filled.faults);
    }
}

#[test]
fn a_block_with_no_end_does_not_swallow_the_prose_after_it() {
    let start = marker("subcommands");
    let filled = fill(&format!("{start}\nProse.\n{start}\n{END}\n"));
    assert!(filled.text.contains("Prose."));
    assert_eq!(filled.faults, ["line 1: 'subcommands' has no <!-- end -->"]);
}
