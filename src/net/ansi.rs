//! Styles as ANSI codes, for terminals of 16, 256 or all colours.

use serde::{Deserialize, Serialize};

use crate::text::{Colour, Style};

/// How many colours a terminal has. This is a scale, fewest first, so palettes are compared by order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Palette {
    #[default]
    Sixteen,
    Xterm,
    True,
}

/// The parameters of the ANSI code that starts a style. The game's own styles keep to the sixteen colours, which follow
/// the player's theme.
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
        Style::Command | Style::Topic => "4;33",
        Style::Faint | Style::Colour(Colour::Grey) => "90",
        Style::Colour(Colour::Red) => "31",
        Style::Colour(Colour::Blue) => "1;34",
    };
    Some(code.into())
}

/// The parameters for the colour of the palette that is nearest to `rgb`.
fn nearest(rgb: [u8; 3], palette: Palette) -> String {
    let [red, green, blue] = rgb;
    match palette {
        Palette::True => format!("38;2;{red};{green};{blue}"),
        Palette::Xterm => {
            // Colours 16 to 231 are a cube with six steps a side. These levels lie halfway between the steps.
            const THRESHOLDS: [u8; 5] = [48, 115, 155, 195, 235];
            let step = |level: u8| THRESHOLDS.iter().filter(|&&threshold| level >= threshold).count();
            format!("38;5;{}", 16 + 36 * step(red) + 6 * step(green) + step(blue))
        }
        Palette::Sixteen => {
            // The brightest channel is always lit, so the result is never black, which most players could not read.
            let brightest = red.max(green).max(blue);
            let lit = |level: u8| u8::from(u16::from(level) * 3 >= u16::from(brightest) * 2);
            let bold = if brightest > 200 { "1;" } else { "" };
            format!("{bold}{}", 30 + lit(red) + 2 * lit(green) + 4 * lit(blue))
        }
    }
}
