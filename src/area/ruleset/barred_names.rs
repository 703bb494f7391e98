//! Reads `names.txt`: the names that no new character or clan may have.

use crate::area::Findings;
use crate::area::files::TextFile;
use crate::text::words::excerpt;

/// Each new name is compared with every line.
const MOST_LINES: usize = 50_000;

/// The lines of the built-in file and of the game's own, in lower case.
#[derive(Debug, Default)]
pub struct BarredNames {
    patterns: Vec<Pattern>,
    allowed: Vec<String>,
}

/// Some letters, and where in a name they must be.
#[derive(Debug)]
struct Pattern {
    letters: String,
    may_have_more_before: bool,
    may_have_more_after: bool,
}

impl Pattern {
    fn fits(&self, name: &str) -> bool {
        match (self.may_have_more_before, self.may_have_more_after) {
            (false, false) => name == self.letters,
            (false, true) => name.starts_with(&self.letters),
            (true, false) => name.ends_with(&self.letters),
            (true, true) => name.contains(&self.letters),
        }
    }
}

impl BarredNames {
    /// Whether the file lets this name through, whatever else would bar it.
    pub fn allows(&self, name: &str) -> bool {
        self.allowed.contains(&letters_of(name))
    }

    /// A name of several words is tried as a whole, and each word against the lines that have a star.
    pub fn bars(&self, name: &str) -> bool {
        let whole = letters_of(name);
        let words: Vec<String> = name.split([' ', '-']).map(letters_of).filter(|word| !self.allows(word)).collect();
        let is_barred_by = |pattern: &Pattern| {
            let has_star = pattern.may_have_more_before || pattern.may_have_more_after;
            whole == pattern.letters || (has_star && words.iter().any(|word| pattern.fits(word)))
        };
        !self.allows(name) && self.patterns.iter().any(is_barred_by)
    }

    pub(super) fn read(&mut self, file: &TextFile, findings: &mut Findings) {
        for (index, line) in file.text.lines().enumerate() {
            let mut report = |mistake: String| {
                findings.error("bad-value", &file.source.at(index as u32 + 1), None, mistake);
            };
            if index == MOST_LINES {
                report(format!("the file has over {MOST_LINES} lines; shorten it"));
                return;
            }
            if let Err(mistake) = self.add(line) {
                report(mistake);
            }
        }
    }

    fn add(&mut self, line: &str) -> Result<(), String> {
        let written = line.split('#').next().unwrap_or("").trim();
        if written.is_empty() {
            return Ok(());
        }
        let letters = written.strip_prefix('!').unwrap_or(written.trim_matches('*')).trim().to_ascii_lowercase();
        if letters.is_empty() || !letters.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return Err(format!(
                "'{}' is not one name of letters from A to Z; write one to a line, as name, name*, *name* or !name",
                excerpt(written)
            ));
        }
        if written.starts_with('!') {
            self.allowed.push(letters);
        } else {
            // A game's own line is read later, and so can take back what the built-in file allows.
            if written.len() == letters.len() {
                self.allowed.retain(|allowed| *allowed != letters);
            }
            let pattern = Pattern {
                letters,
                may_have_more_before: written.starts_with('*'),
                may_have_more_after: written.ends_with('*'),
            };
            self.patterns.push(pattern);
        }
        Ok(())
    }
}

fn letters_of(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_lowercase()).collect()
}
