//! Styles as ANSI codes, for terminals of 16, 256 or all colours.

use serde::{Deserialize, Serialize};

use crate::text::{Colour, Style};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Palette {
    #[default]
    Sixteen,
    Xterm,
    True,
}

/// The game's own styles keep to the sixteen, which follow the player's theme.
pub fn code(style: Style, palette: Palette) -> Option<std::borrow::Cow<'static, str>> {
    let code = match style {
        Style::Plain => return None,
        Style::Rgb(rgb) => return Some(nearest(rgb, palette).into()),
        Style::Heading => "1;36",
        Style::Exits | Style::Colour(Colour::Cyan) => "36",
        Style::Creature | Style::Colour(Colour::Yellow) => "33",
        Style::Item | Style::Colour(Colour::Green) => "32",
        Style::Speech | Style::Colour(Colour::White) => "1",
        Style::Tell => "1;35",
        Style::Channel | Style::Colour(Colour::Magenta) => "35",
        Style::Good => "1;32",
        Style::Bad => "1;31",
        Style::Notice => "1;33",
        Style::Faint | Style::Colour(Colour::Grey) => "90",
        Style::Colour(Colour::Red) => "31",
        Style::Colour(Colour::Blue) => "1;34",
    };
    Some(code.into())
}

fn nearest(rgb @ [red, green, blue]: [u8; 3], palette: Palette) -> String {
    match palette {
        Palette::True => format!("38;2;{red};{green};{blue}"),
        Palette::Xterm => {
            let [red, green, blue] =
                rgb.map(|level| [48, 115, 155, 195, 235].iter().filter(|&&step| level >= step).count());
            format!("38;5;{}", 16 + 36 * red + 6 * green + blue)
        }
        Palette::Sixteen => {
            // Never black, which most players could not read.
            let top = red.max(green).max(blue);
            let [red, green, blue] = rgb.map(|level| u8::from(u16::from(level) * 3 >= u16::from(top) * 2));
            format!("{}{}", if top > 200 { "1;" } else { "" }, 30 + red + 2 * green + 4 * blue)
        }
    }
}
