//! The expansion of a player's aliases into commands.

use crate::text::MAX_LINE;

/// The commands that an alias stands for. `;` parts them, `$1` to `$9` are the words typed after it and `$*` all of
/// them; with no `$`, they go on the end. `None` if the result is longer than a line may be.
pub fn expand_alias(template: &str, arguments: &str) -> Option<Vec<String>> {
    let words: Vec<&str> = arguments.split_whitespace().collect();
    let mut commands = Vec::new();
    let mut length = 0;
    let mut has_placeholder = false;
    // Splitting first keeps a `;` in the arguments from starting a command.
    for part in template.split(';') {
        let mut pieces = part.split('$');
        let mut command = pieces.next().unwrap_or("").to_owned();
        for piece in pieces {
            let Some(value) = placeholder_value(piece, arguments, &words) else {
                command.push('$');
                command.push_str(piece);
                continue;
            };
            command.push_str(value);
            command.push_str(&piece[1..]);
            has_placeholder = true;
            if length + command.len() > MAX_LINE {
                return None;
            }
        }
        length += command.len();
        commands.push(command);
    }
    if !has_placeholder
        && !arguments.is_empty()
        && let Some(last) = commands.last_mut()
    {
        last.push(' ');
        last.push_str(arguments);
    }
    Some(commands)
}

/// What a `$` stands for, by the character after it. `None` if it is only a dollar sign.
fn placeholder_value<'a>(after_dollar: &str, arguments: &'a str, words: &[&'a str]) -> Option<&'a str> {
    match after_dollar.as_bytes().first()? {
        b'*' => Some(arguments),
        digit @ b'1'..=b'9' => {
            let index = usize::from(digit - b'1');
            Some(words.get(index).copied().unwrap_or(""))
        }
        _ => None,
    }
}

/// The commands of a line in which `;` parts them, and `;;` is a semicolon.
pub fn split_at_semicolons(line: &str) -> Vec<String> {
    let mut commands = vec![String::new()];
    let mut letters = line.chars().peekable();
    while let Some(letter) = letters.next() {
        if letter == ';' && letters.next_if_eq(&';').is_none() {
            commands.push(String::new());
        } else if let Some(command) = commands.last_mut() {
            command.push(letter);
        }
    }
    commands.retain(|command| !command.trim().is_empty());
    commands
}
