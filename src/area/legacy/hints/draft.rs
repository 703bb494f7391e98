//! A draft of `import.toml`, with a line for each number of the world's that we could not know.

use std::fmt::Write;

use super::{FILE, Topic};
use crate::area::legacy::report::{Import, Unknown};
use crate::rules::Named;
use crate::text::words::count;

const WIDTH: usize = 100;

/// Every entry is a comment, so the draft changes nothing until its owner has been through it.
pub fn draft(import: &Import) -> String {
    let mut draft = format!("# A draft of {FILE} for {}, which was read as {}.\n", import.path, import.format);
    if import.unknown.is_empty() {
        return draft + "# Every number in this world is known, so there is nothing to say.\n";
    }
    draft += "# To give a number a meaning, take the '#' off its line, and correct the guess.\n";
    for &topic in Topic::ALL {
        let mut unknown: Vec<&Unknown> = import.unknown.iter().filter(|unknown| unknown.topic == topic).collect();
        if unknown.is_empty() {
            continue;
        }
        unknown.sort_by_key(|unknown| std::cmp::Reverse(unknown.count));
        draft += &format!("\n[{}]\n", topic.key());
        if topic.is_of_flags() {
            draft += "# A number is a bit: 0 stands for 1, 1 for 2, 2 for 4, and so on.\n";
        }
        draft += &wrapped_comment(&format!("The meanings: {}.", topic.choices().join(", ")));
        for Unknown { code, count: times, example, guess, .. } in unknown {
            let key = toml_edit::Key::new(code.as_str());
            let _ = writeln!(draft, "# {key} = \"{guess}\"  # {}, as in {example}", count(times, "time"));
        }
    }
    draft
}

fn wrapped_comment(text: &str) -> String {
    let mut lines = vec![String::from("#")];
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => *line += &format!(" {word}"),
            _ => lines.push(format!("# {word}")),
        }
    }
    lines.join("\n") + "\n"
}
