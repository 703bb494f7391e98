//! Repeating what was typed before: `!`, `!start` and `^old^new`.

use std::collections::VecDeque;

use crate::text::MAX_LINE;
use crate::text::words::{excerpt, starts_with};

const LINES_KEPT: usize = 10;

/// The line that is meant by what was typed, which is usually that itself. The newest of `history` comes first.
pub(super) fn recall(history: &VecDeque<String>, typed: &str) -> Result<String, String> {
    let last = || history.front().ok_or("There is no command to repeat yet.");
    if let Some(start) = typed.strip_prefix('!') {
        last()?;
        let found = history.iter().find(|line| starts_with(line.trim_start(), start.trim()));
        return found
            .cloned()
            .ok_or(format!("None of your last {LINES_KEPT} commands starts with '{}'.", excerpt(start)));
    }
    let Some(change) = typed.strip_prefix('^') else { return Ok(typed.into()) };
    let (old, new) = change.split_once('^').ok_or("To repeat a command with a correction, type '^old^new'.")?;
    if old.is_empty() || !last()?.contains(old) {
        return Err(format!("Your last command has no '{}' in it.", excerpt(old)));
    }
    let corrected = last()?.replacen(old, new.trim_end_matches('^'), 1);
    if corrected.len() > MAX_LINE {
        return Err(format!("That would make the line longer than {MAX_LINE} bytes."));
    }
    Ok(corrected)
}

pub(super) fn remember(history: &mut VecDeque<String>, line: &str) {
    history.retain(|earlier| earlier != line);
    history.push_front(line.into());
    history.truncate(LINES_KEPT);
}
