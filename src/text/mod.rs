//! What the game says and hears, before any client's encoding: styled text, tables and state updates.

mod layout;
mod markup;
mod styled;
mod table;
pub mod update;
pub mod words;

use std::fmt;
use std::ops::Range;

pub use layout::{Window, wrap};
pub use markup::Markup;
pub use styled::{Colour, Style, Text};
pub use table::Table;

/// One connection, of any transport. A number is never used twice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub u64);

crate::rules::named! {
    pub enum Transport as "transport" { Telnet, Tls, Web }
}

/// A connection, as it begins.
#[derive(Debug, Clone)]
pub struct Arrival {
    pub address: std::net::IpAddr,
    pub transport: Transport,
    /// It was open before a copyover.
    pub seat: Option<Seat>,
}

/// What the game keeps of a connection over a copyover.
#[derive(Debug, Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Seat {
    /// Only for one that had logged in.
    pub player: Option<crate::rules::PlayerName>,
    pub has_lost_input: bool,
}

/// The longest line of input, in bytes.
pub const MAX_LINE: usize = 4096;

/// One line from a player, free of control characters.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Input {
    pub line: String,
    pub flaw: Option<Flaw>,
}

/// What was wrong with a line as it arrived.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flaw {
    /// The line is empty in its place: half a command may be worse than none.
    TooLong,
    NotUtf8,
    ControlCodes,
}

impl fmt::Debug for Input {
    /// Any line may be a password.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Input({} bytes, {:?})", self.line.len(), self.flaw)
    }
}

#[derive(Debug, Clone)]
pub enum Output {
    /// Wrapped where it is too wide.
    Line(Text),
    /// Written for some width already: shown as it is if it fits, and reflowed if not.
    Prose(Text),
    /// A drawing, and what a screen reader gets in its place.
    Figure {
        drawn: Text,
        spoken: Text,
    },
    Table(Table),
    Prompt(Prompt),
    /// For listing sites: MSSP's names and values, as a subnegotiation or as plain lines.
    Listing {
        facts: Vec<(&'static str, String)>,
        is_plain: bool,
    },
    Display(Display),
    Update(Box<update::Update>),
}

#[derive(Debug, Clone)]
pub struct Prompt {
    pub text: Text,
    pub asks: Asks,
}

/// What a prompt is for, so that a client can offer the right kind of field.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Asks {
    Name,
    YesOrNo,
    Password,
    NewPassword,
    Class,
    Text,
    Command,
}

impl Asks {
    pub fn is_secret(self) -> bool {
        matches!(self, Asks::Password | Asks::NewPassword)
    }
}

/// What a client says beside its lines. None of it counts as the player's activity.
#[derive(Debug, PartialEq)]
pub enum Notice {
    Resized(Window),
    /// It takes structured updates.
    Subscribed,
    HasScreenReader,
    WantsListing,
    Credentials {
        account: String,
        password: Secret,
    },
}

/// A password, which no log can print.
#[derive(PartialEq, Eq)]
pub struct Secret(pub String);

impl Secret {
    /// In characters.
    pub const SHORTEST: usize = 8;
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("(secret)")
    }
}

/// The player's wishes that the renderer carries out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Display {
    pub screen_reader: bool,
    /// Whatever the client says.
    pub utf8: bool,
    pub colour: bool,
    pub prompt_marks: bool,
    /// Overrides the width that the client reports.
    pub width: Option<u16>,
}

impl Default for Display {
    fn default() -> Display {
        Display { screen_reader: false, utf8: false, colour: true, prompt_marks: true, width: None }
    }
}

impl Output {
    /// The lines that this fills at that width. Prompts and updates fill none.
    pub fn lines(&self, width: usize) -> Vec<Text> {
        self.lines_for(width, false)
    }

    /// A screen reader gets labelled lines in place of columns and drawings.
    pub fn lines_for(&self, width: usize, screen_reader: bool) -> Vec<Text> {
        let mut lines = Vec::new();
        self.lay_out(width, screen_reader, |text, bytes| lines.push(text.slice(bytes)));
        lines
    }

    /// `lines_for`, without copying: each line is given as some bytes of a text.
    pub fn lay_out(&self, width: usize, screen_reader: bool, mut line: impl FnMut(&Text, Range<usize>)) {
        let mut wrapped = |text: &Text| {
            layout::break_lines(text.as_str(), width, |bytes| {
                if !(screen_reader && bytes.is_empty()) {
                    line(text, bytes);
                }
            })
        };
        match self {
            Output::Figure { spoken, .. } if screen_reader => wrapped(spoken),
            Output::Table(table) if screen_reader => table.labelled().iter().for_each(wrapped),
            Output::Line(text) | Output::Figure { drawn: text, .. } => wrapped(text),
            Output::Prose(text) => wrapped(&layout::unwrapped(text, width)),
            Output::Table(table) => table.lay_out(width, |row| line(row, 0..row.as_str().len())),
            Output::Prompt(_) | Output::Display(_) | Output::Update(_) | Output::Listing { .. } => {}
        }
    }

    /// Roughly the memory that it holds, for bounding a queue.
    pub fn weight(&self) -> usize {
        size_of::<Output>()
            + match self {
                Output::Line(text) | Output::Prose(text) | Output::Prompt(Prompt { text, .. }) => text.as_str().len(),
                Output::Table(table) => table.weight(),
                Output::Figure { drawn, spoken } => drawn.as_str().len() + spoken.as_str().len(),
                Output::Display(_) => 0,
                Output::Update(_) | Output::Listing { .. } => 512,
            }
    }
}

impl<T: Into<Text>> From<T> for Output {
    fn from(text: T) -> Output {
        Output::Line(text.into())
    }
}

impl From<update::Update> for Output {
    fn from(update: update::Update) -> Output {
        Output::Update(Box::new(update))
    }
}

impl From<Table> for Output {
    fn from(table: Table) -> Output {
        Output::Table(table)
    }
}

/// Whether a character could move the cursor, or reorder or hide the text around it.
pub fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}
