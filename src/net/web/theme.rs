//! The files of the page that a game can make its own: its title, its colours and its icon.

use std::borrow::Cow;
use std::fmt::Write;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::text::Theme;
use crate::text::words::escaped;

/// What the built-in page has where the game's own goes.
const STOCK_TITLE: &str = "Mudlark";
const STOCK_ICON: &str = "icon.svg";
const STOCK_BACKGROUND: &str = "#0e1619";

/// The theme as it is now. A reload replaces it, while the page's requests read it.
#[derive(Clone, Default)]
pub struct SharedTheme(Arc<Mutex<Arc<Theme>>>);

impl SharedTheme {
    pub fn set(&self, theme: Arc<Theme>) {
        *self.0.lock() = theme;
    }

    /// The file of that name as this game has it. `built_in` is the file as it is built in, if it is.
    pub(super) fn file(&self, name: &str, built_in: Option<&'static [u8]>, game: &str) -> Option<Cow<'static, [u8]>> {
        let theme = self.0.lock().clone();
        if let Some(icon) = &theme.icon
            && icon.file_name == name
        {
            return Some(icon.bytes.clone().into());
        }
        match name {
            "index.html" => Some(page(&String::from_utf8_lossy(built_in?), &theme, game).into_bytes().into()),
            "theme.css" => Some(style_sheet(&theme).into_bytes().into()),
            _ => built_in.map(Cow::Borrowed),
        }
    }
}

fn page(template: &str, theme: &Theme, game: &str) -> String {
    let icon = theme.icon.as_ref().map_or(STOCK_ICON, |icon| icon.file_name);
    let background = theme.colours.iter().find(|(part, _)| *part == "background");
    let background = background.map_or(STOCK_BACKGROUND.into(), |&(_, colour)| in_hexadecimal(colour));
    // The title goes in last, so that nothing in it is replaced.
    let title = escaped(theme.title.as_deref().unwrap_or(game));
    template.replace(STOCK_ICON, icon).replace(STOCK_BACKGROUND, &background).replace(STOCK_TITLE, &title)
}

fn style_sheet(theme: &Theme) -> String {
    let mut sheet = String::from(":root {\n");
    for &(part, colour) in &theme.colours {
        // Writing to a string cannot fail.
        let _ = writeln!(sheet, "  --{part}: {};", in_hexadecimal(colour));
        // The colours of builders' text are chosen by this.
        if part == "background" && is_light(colour) {
            sheet += "  color-scheme: light;\n";
        }
    }
    sheet + "}\n"
}

fn in_hexadecimal([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn is_light(colour: [u8; 3]) -> bool {
    let [red, green, blue] = colour.map(u32::from);
    3 * red + 6 * green + blue > 10 * 128
}
