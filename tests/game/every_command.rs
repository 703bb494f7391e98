//! Holds that every command is typed by some transcript that checks its answer.
//!
//! Tests run in any order, and often alone, so this reads their source and does not watch them run. A command counts
//! where a player types its whole name, and the next line of the same string says what that player must see.

use std::collections::BTreeSet;
use std::path::Path;

use mudlark::Sandbox;

/// A command that is never carried out can still give these answers.
const EMPTY_ANSWERS: [&str; 3] = ["no command", "Usage", "type it in full"];

/// The text of each string in the source. Comments are left out.
fn strings(source: &str) -> Vec<String> {
    let mut all = Vec::new();
    let mut rest = source;
    while let Some(start) = rest.find(['"', '/', '\'']) {
        rest = &rest[start..];
        if rest.starts_with("//") {
            rest = rest.split_once('\n').map_or("", |(_, after)| after);
        } else if let Some(after) = rest.strip_prefix("'\"'") {
            rest = after;
        } else if let Some(inside) = rest.strip_prefix('"') {
            let (text, after) = up_to_closing_quote(inside);
            all.push(text);
            rest = after;
        } else {
            rest = &rest[1..];
        }
    }
    all
}

fn up_to_closing_quote(inside: &str) -> (String, &str) {
    let mut text = String::new();
    let mut characters = inside.chars();
    while let Some(character) = characters.next() {
        match character {
            '"' => break,
            '\\' => match characters.next() {
                Some('n') => text.push('\n'),
                escaped => text.extend(escaped),
            },
            _ => text.push(character),
        }
    }
    (text, characters.as_str())
}

/// Whether the line demands that the player who last typed has been shown something.
fn is_check(line: &str) -> bool {
    let first = line.split(' ').next().unwrap();
    let is_step = ["", "!", "wait", "crash"].contains(&first) || first.ends_with(['>', '#', ':']);
    // What is filled in when the test runs might be anything.
    let is_unknown = line.starts_with('{');
    !is_step && !is_unknown && !EMPTY_ANSWERS.iter().any(|answer| line.contains(answer))
}

/// The first word of each line that a player types and has the answer to checked, outside of ignored tests.
fn checked_verbs(source: &str) -> BTreeSet<String> {
    let mut verbs = BTreeSet::new();
    // Only the end of a top-level item has a brace on a line of its own.
    let items = source.split("\n}\n").filter(|item| !item.contains("#[ignore"));
    for transcript in items.flat_map(strings) {
        let lines: Vec<&str> = transcript.lines().map(str::trim).collect();
        for pair in lines.windows(2) {
            let mut words = pair[0].split(' ');
            let is_typed = words.next().is_some_and(|label| label.ends_with('>'));
            if is_typed && is_check(pair[1]) {
                verbs.extend(words.next().map(String::from));
            }
        }
    }
    verbs
}

#[test]
fn every_command_is_typed_by_a_test_that_checks_its_answer() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/game");
    let modules = include_str!("main.rs").lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'));
    let mut checked = BTreeSet::new();
    for module in modules.filter(|&module| module != "every_command") {
        let source = std::fs::read_to_string(folder.join(format!("{module}.rs"))).unwrap();
        checked.extend(checked_verbs(&source));
    }
    let mut untested = Sandbox::command_names();
    assert!(untested.contains(&"look") && untested.contains(&"shutdown"));
    untested.retain(|&name| !checked.contains(name));
    assert!(untested.is_empty(), "no transcript types these in full and checks the answer: {untested:?}");
}

#[test]
fn a_command_counts_only_if_its_answer_is_checked_by_a_test_that_runs() {
    for source in [r#"play("Alice> dance\nYou dance.")"#, "play(\"Alice> dance bob\n    until You dance.\")"] {
        assert_eq!(checked_verbs(source), BTreeSet::from(["dance".into()]), "{source}");
    }
    for source in [
        r#"play("Alice> dance")"#,
        r#"play("Alice> dance"); print("You dance.")"#,
        r#"play("Alice> dance\nAlice> look")"#,
        r#"play("Alice> dance\nwait 2")"#,
        r#"play("Alice> dance\n! You fall.")"#,
        r#"play("Alice> dance\nBob: Hello.")"#,
        r#"play("Alice> dance\nThere is no command")"#,
        r#"play("Alice# dance\nYou dance.")"#,
        r#"// play("Alice> dance\nYou dance.")"#,
        r#"#[ignore] fn slow() { play("Alice> dance\nYou dance.") }"#,
    ] {
        assert_eq!(checked_verbs(source), BTreeSet::new(), "{source}");
    }
}
