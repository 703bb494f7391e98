//! How a game has the browser's page look.

/// The title, colours and icon of the page.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Theme {
    /// With none, the page has the game's name.
    pub title: Option<String>,
    /// What the first screen says of the game.
    pub about: Option<String>,
    /// Each is the name of a variable of the style sheet, and its value.
    pub colours: Vec<(&'static str, [u8; 3])>,
    pub icon: Option<Icon>,
}

/// A picture, as its file has it.
#[derive(Debug, Clone, PartialEq)]
pub struct Icon {
    pub file_name: &'static str,
    pub bytes: Vec<u8>,
}
