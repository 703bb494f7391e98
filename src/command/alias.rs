use crate::text::MAX_LINE;

/// The commands that an alias stands for. `;` parts them, `$1` to `$9` are the words typed after it and `$*` all of
/// them; with no `$`, they go on the end. `None` if the result is longer than a line may be.
pub fn expand_alias(template: &str, arguments: &str) -> Option<Vec<String>> {
    let words: Vec<&str> = arguments.split_whitespace().collect();
    let (mut commands, mut length, mut used) = (Vec::new(), 0, false);
    // Splitting first keeps a `;` in the arguments from starting a command.
    for part in template.split(';') {
        let mut pieces = part.split('$');
        let mut command = pieces.next().unwrap_or("").to_owned();
        for piece in pieces {
            match piece.as_bytes().first() {
                Some(b'*') => command.extend([arguments, &piece[1..]]),
                Some(digit @ b'1'..=b'9') => {
                    command.extend([words.get(usize::from(digit - b'1')).unwrap_or(&""), &piece[1..]])
                }
                _ => {
                    command.extend(["$", piece]);
                    continue;
                }
            }
            used = true;
            if length + command.len() > MAX_LINE {
                return None;
            }
        }
        length += command.len();
        commands.push(command);
    }
    if let Some(last) = commands.last_mut().filter(|_| !used && !arguments.is_empty()) {
        last.extend([" ", arguments]);
    }
    Some(commands)
}
