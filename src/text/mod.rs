//! What the game says and hears, before any client's encoding: styled text, tables and state updates.

mod layout;
mod lexicon;
mod links;
mod markup;
pub mod page;
mod styled;
mod table;
mod theme;
pub mod update;
pub mod words;

use std::fmt;
use std::ops::Range;

pub use layout::{Window, unwrapped, wrap};
pub use lexicon::{Lexicon, fill_with};
pub use links::{Link, LinkVerbs, marked as with_links};
pub use markup::Markup;
pub use styled::{Colour, Style, Text};
pub use table::Table;
pub use theme::{Icon, Theme};

/// One connection, of any transport. A number is never used twice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub u64);

crate::rules::named! {
    /// The kind of link that a client has come in by.
    pub enum Transport as "transport" { Telnet, Tls, Web }
}

/// A connection, as it begins.
#[derive(Debug, Clone)]
pub struct Arrival {
    pub address: std::net::IpAddr,
    pub transport: Transport,
    /// This is set if the connection was open before a copyover.
    pub seat: Option<Seat>,
}

/// What the game keeps of a connection over a copyover.
#[derive(Debug, Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Seat {
    /// Who was playing, if the connection had logged in.
    pub player: Option<crate::rules::PlayerName>,
    /// Whether something that was typed did not survive the copyover.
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

/// One thing that the game sends to a client.
#[derive(Debug, Clone)]
pub enum Output {
    /// Text that is wrapped where it is too wide.
    Line(Text),
    /// Text that was written for some width already. It is shown as it is if it fits, and reflowed if not.
    Prose(Text),
    /// A line that a client must not store, such as a recovery code.
    Secret(Text),
    /// A drawing, and what a screen reader gets in its place.
    Figure {
        drawn: Text,
        spoken: Text,
    },
    Table(Table),
    Prompt(Prompt),
    /// The facts for listing sites: MSSP's names and values, as a subnegotiation or as plain lines.
    Listing {
        facts: Vec<(&'static str, String)>,
        is_plain: bool,
    },
    Display(Display),
    Update(Box<update::Update>),
}

/// The text after which the player types.
#[derive(Debug, Clone)]
pub struct Prompt {
    pub text: Text,
    pub asks: Asks,
    /// The answers, if the game lists them.
    pub choices: Vec<String>,
    /// The text that the editor has just opened on.
    pub draft: Option<String>,
}

impl Prompt {
    pub fn new(text: impl Into<Text>, asks: Asks) -> Prompt {
        Prompt { text: text.into(), asks, choices: Vec::new(), draft: None }
    }
}

/// What a prompt is for, so that a client can offer the right kind of field.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Asks {
    Name,
    YesOrNo,
    Password,
    NewPassword,
    Race,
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
    /// The client takes structured updates.
    Subscribed,
    HasScreenReader,
    /// The client can show a command as a link.
    TakesLinks,
    Page(page::Wish),
    /// The client asks for MSSP's facts about the game.
    WantsListing,
    /// The client asks what is in the container with this id.
    WantsContents(String),
    Credentials {
        account: String,
        password: Secret,
    },
}

/// A password or a token, which no log can print.
#[derive(Clone, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
pub struct Secret(pub String);

impl Secret {
    /// The fewest characters that a password may have.
    pub const SHORTEST: usize = 8;
    /// The letters and digits in a recovery code, which make it as hard to guess as 79 bits.
    pub const CODE_LENGTH: usize = 16;

    /// Whether the hash is of a password from another server. `server::passwords` marks those with a key id.
    pub fn is_hash_of_an_old_one(hash: &str) -> bool {
        hash.contains(",keyid=")
    }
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
    /// Whether to send UTF-8 whatever the client says.
    pub utf8: bool,
    pub colour: bool,
    /// Whether a prompt ends in telnet's GA or EOR.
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
    pub fn lay_out(&self, width: usize, screen_reader: bool, mut emit: impl FnMut(&Text, Range<usize>)) {
        let mut emit_wrapped = |text: &Text| {
            layout::break_lines(text.as_str(), width, |bytes| {
                // A screen reader is spared empty lines.
                if !(screen_reader && bytes.is_empty()) {
                    emit(text, bytes);
                }
            })
        };
        match self {
            Output::Figure { spoken, .. } if screen_reader => emit_wrapped(spoken),
            Output::Table(table) if screen_reader => {
                for line in table.labelled() {
                    emit_wrapped(&line);
                }
            }
            Output::Line(text) | Output::Secret(text) | Output::Figure { drawn: text, .. } => emit_wrapped(text),
            Output::Prose(text) => emit_wrapped(&layout::unwrapped(text, width)),
            Output::Table(table) => table.lay_out(width, |row| emit(row, 0..row.as_str().len())),
            Output::Prompt(_) | Output::Display(_) | Output::Update(_) | Output::Listing { .. } => {}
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
    match character {
        // These are the zero-width space and the byte order mark.
        '\u{200b}' | '\u{feff}' => true,
        // These separate lines and paragraphs.
        '\u{2028}' | '\u{2029}' => true,
        // These change the direction of writing.
        '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => true,
        _ => character.is_control(),
    }
}
