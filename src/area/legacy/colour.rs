//! tbaMUD's `@` codes and ROM's `{` codes, as our markup.

use super::Dialect;
use crate::text::Markup;

pub fn to_markup(text: &str, dialect: Dialect) -> Markup {
    if crate::text::words::all_bytes(text.as_bytes(), |byte| !matches!(byte, b'{' | b'@' | b'\t')) {
        return Markup::new(text);
    }
    let mark = match dialect {
        Dialect::Tba => '@',
        Dialect::Rom => '{',
        _ => return Markup::new(&text.replace('{', "{{").replace('\t', "    ")),
    };
    let mut text = text.replace('\t', "    ");
    if dialect == Dialect::Tba {
        text = text.replace('{', "{{");
    }
    let mut markup = String::new();
    let mut rest = text.as_str();
    while let Some((before, after)) = rest.split_once(mark) {
        if let [b'[', b'f' | b'F', rgb @ ..] = after.as_bytes().get(..6).unwrap_or_default()
            && let [red @ b'0'..=b'5', green @ b'0'..=b'5', blue @ b'0'..=b'5', b']'] = *rgb
        {
            let [red, green, blue] = [red, green, blue].map(|level| (level - b'0') * 51);
            markup += &format!("{before}{{#{red:02x}{green:02x}{blue:02x}}}");
            rest = &after[6..];
            continue;
        }
        let (replacement, length) = if dialect == Dialect::Tba { tba_code(after) } else { rom_code(after) };
        markup.extend([before, replacement]);
        rest = &after[length..];
    }
    Markup::new(&(markup + rest))
}

fn rom_code(after: &str) -> (&'static str, usize) {
    match after.as_bytes().first() {
        Some(b'x' | b'X') => ("{reset}", 1),
        Some(b'{') => ("{{", 1),
        Some(b'/') => ("\n", 1),
        Some(b'-') => ("~", 1),
        Some(letter) if b"rgybmcwRGYBMCWD".contains(letter) => tba_code(&after[..1]),
        _ => ("{{", 0),
    }
}

/// What the code at the start of `after` becomes, and how many bytes it has.
fn tba_code(after: &str) -> (&'static str, usize) {
    let replacement = match after.as_bytes() {
        [b'[', b'f' | b'F' | b'b' | b'B', b'0'..=b'5', b'0'..=b'5', b'0'..=b'5', b']', ..] => return ("", 6),
        [b'n', ..] => "{reset}",
        [b'r' | b'R', ..] => "{red}",
        [b'g' | b'G', ..] => "{green}",
        [b'y' | b'Y' | b'o' | b'O', ..] => "{yellow}",
        [b'b' | b'B' | b'a' | b'A', ..] => "{blue}",
        [b'm' | b'M' | b'p' | b'P', ..] => "{magenta}",
        [b'c' | b'C', ..] => "{cyan}",
        [b'w' | b'W', ..] => "{white}",
        [b'd' | b'D', ..] => "{grey}",
        [b'1'..=b'3' | b'_' | b'+' | b'-' | b'=', ..] => "",
        [b'@', ..] => "@@",
        _ => return ("@", 0),
    };
    (replacement, 1)
}
