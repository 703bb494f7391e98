//! What a client says of itself, by TTYPE with MTTS, by NEW-ENVIRON and by CHARSET.

use serde::{Deserialize, Serialize};

use crate::net::ansi::Palette;

const MOST_TERMINAL_TYPES: usize = 4;
/// The requests of NEW-ENVIRON. The first asks by name, for TinTin++, and the second for everything, for Mudlet.
pub const ENVIRONMENT_REQUESTS: [&[u8]; 2] = [b"\x01\0CLIENT_NAME\0CHARSET\0MTTS\0TERMINAL_TYPE\0SYSTEMTYPE", b"\x01"];
pub const CHARSET_REQUEST: &[u8] = b"\x01;UTF-8;US-ASCII";
const CHARSET_ACCEPTED: u8 = 2;

// In NEW-ENVIRON, these bytes start a variable's name and its value.
const VAR: u8 = 0;
const USERVAR: u8 = 3;
const VALUE: char = '\u{1}';

// These are the bits of an MTTS number that matter to us.
const MTTS_UTF8: u32 = 4;
const MTTS_256_COLOURS: u32 = 8;
const MTTS_SCREEN_READER: u32 = 64;
const MTTS_TRUE_COLOUR: u32 = 256;

/// What is known of a client program and its abilities.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Identity {
    /// The answers to TTYPE, in capitals and in the order in which they came.
    terminal_types: Vec<String>,
    pub palette: Palette,
    pub has_screen_reader: bool,
    /// A hint, which an answer to CHARSET overrides.
    pub seems_utf8: bool,
    charset_is_utf8: Option<bool>,
    is_windows: bool,
    /// It runs the command of an OSC 8 link. A copyover from the first release does not say.
    #[serde(default)]
    pub sends_links: bool,
}

impl Identity {
    /// The client's name, which is its first answer to TTYPE.
    pub fn name(&self) -> Option<&str> {
        self.terminal_types.first().map(String::as_str)
    }

    pub fn takes_utf8(&self) -> bool {
        self.charset_is_utf8.unwrap_or(self.seems_utf8)
    }

    /// Windows telnet stops its own echo once a server negotiates.
    pub fn needs_echo(&self) -> bool {
        self.is_windows && self.name() == Some("ANSI")
    }

    /// Records an answer to TTYPE, and returns whether to ask for the next.
    pub fn note_terminal_type(&mut self, answer: &[u8]) -> bool {
        let answer = &answer[..answer.len().min(64)];
        let answer = String::from_utf8_lossy(answer).trim().to_uppercase();
        match answer.strip_prefix("MTTS ") {
            Some(bits) => self.note_mtts(bits),
            None => self.note_terminal(&answer),
        }
        if self.terminal_types.contains(&answer) || self.terminal_types.len() == MOST_TERMINAL_TYPES {
            return false;
        }
        let is_last = answer.starts_with("MTTS ");
        self.terminal_types.push(answer);
        // Windows telnet locks up if it is asked twice.
        !is_last && self.terminal_types.len() < MOST_TERMINAL_TYPES && self.name() != Some("ANSI")
    }

    fn note_terminal(&mut self, name: &str) {
        if name.ends_with("-TRUECOLOR") {
            self.palette = Palette::True;
        } else if name.ends_with("-256COLOR") {
            self.palette = self.palette.max(Palette::Xterm);
        }
    }

    fn note_mtts(&mut self, bits: &str) {
        let Ok(bits) = bits.trim().parse::<u32>() else { return };
        self.palette = if bits & MTTS_TRUE_COLOUR != 0 {
            Palette::True
        } else if bits & MTTS_256_COLOURS != 0 {
            Palette::Xterm
        } else {
            Palette::Sixteen
        };
        self.seems_utf8 |= bits & MTTS_UTF8 != 0;
        self.has_screen_reader |= bits & MTTS_SCREEN_READER != 0;
    }

    pub fn note_charset(&mut self, payload: &[u8]) {
        if let [CHARSET_ACCEPTED, name @ ..] = payload {
            self.charset_is_utf8 = Some(name.eq_ignore_ascii_case(b"UTF-8"));
        }
    }

    /// Records the variables that tell of the client's abilities. Nothing else is kept: a client may volunteer its
    /// user's name, or claim an address.
    pub fn note_environment(&mut self, payload: &[u8]) {
        let [_command, variables @ ..] = payload else { return };
        for variable in variables.split(|&byte| byte == VAR || byte == USERVAR) {
            let text = String::from_utf8_lossy(variable).to_uppercase();
            let Some((name, value)) = text.split_once(VALUE) else { continue };
            match (name, value.trim()) {
                ("MTTS", bits) => self.note_mtts(bits),
                ("TERMINAL_TYPE", terminal) => self.note_terminal(terminal),
                ("CHARSET", "UTF-8") | ("UTF-8", "1") => self.seems_utf8 = true,
                ("SCREEN_READER", "1") => self.has_screen_reader = true,
                ("256_COLORS", "1") => self.palette = self.palette.max(Palette::Xterm),
                ("TRUECOLOR", "1") => self.palette = Palette::True,
                ("OSC_HYPERLINKS_SEND", "1") => self.sends_links = true,
                ("SYSTEMTYPE", "WIN32") => self.is_windows = true,
                _ => {}
            }
        }
    }
}
