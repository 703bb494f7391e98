//! What a client says of itself, by TTYPE with MTTS, by NEW-ENVIRON and by CHARSET.

use serde::{Deserialize, Serialize};

use crate::net::ansi::Palette;

const MOST_TERMINAL_TYPES: usize = 4;
/// By name for TinTin++, and then everything, for Mudlet.
pub const ENVIRONMENT_REQUESTS: [&[u8]; 2] = [b"\x01\0CLIENT_NAME\0CHARSET\0MTTS\0TERMINAL_TYPE\0SYSTEMTYPE", b"\x01"];
pub const CHARSET_REQUEST: &[u8] = b"\x01;UTF-8;US-ASCII";

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Identity {
    /// In capitals, as they came.
    terminal_types: Vec<String>,
    pub palette: Palette,
    pub has_screen_reader: bool,
    /// A hint, which an answer to CHARSET overrides.
    pub seems_utf8: bool,
    charset_is_utf8: Option<bool>,
    is_windows: bool,
}

impl Identity {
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

    /// Returns whether to ask for the next.
    pub fn note_terminal_type(&mut self, answer: &[u8]) -> bool {
        let answer = String::from_utf8_lossy(&answer[..answer.len().min(64)]).trim().to_uppercase();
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
        let palette = [("-TRUECOLOR", Palette::True), ("-256COLOR", Palette::Xterm)]
            .into_iter()
            .find(|(ending, _)| name.ends_with(ending));
        self.palette = self.palette.max(palette.map_or(Palette::Sixteen, |(_, palette)| palette));
    }

    fn note_mtts(&mut self, bits: &str) {
        let Ok(bits) = bits.trim().parse::<u32>() else { return };
        self.palette = if bits & 256 != 0 {
            Palette::True
        } else if bits & 8 != 0 {
            Palette::Xterm
        } else {
            Palette::Sixteen
        };
        self.seems_utf8 |= bits & 4 != 0;
        self.has_screen_reader |= bits & 64 != 0;
    }

    pub fn note_charset(&mut self, payload: &[u8]) {
        if let [2, name @ ..] = payload {
            self.charset_is_utf8 = Some(name.eq_ignore_ascii_case(b"UTF-8"));
        }
    }

    /// Nothing else of it is kept: a client may volunteer its user's name, or claim an address.
    pub fn note_environment(&mut self, payload: &[u8]) {
        for variable in payload.get(1..).unwrap_or_default().split(|&byte| byte == 0 || byte == 3) {
            let text = String::from_utf8_lossy(variable).to_uppercase();
            match text.split_once('\u{1}').map(|(name, value)| (name, value.trim())) {
                Some(("MTTS", bits)) => self.note_mtts(bits),
                Some(("TERMINAL_TYPE", name)) => self.note_terminal(name),
                Some(("CHARSET", "UTF-8") | ("UTF-8", "1")) => self.seems_utf8 = true,
                Some(("SCREEN_READER", "1")) => self.has_screen_reader = true,
                Some(("256_COLORS", "1")) => self.palette = self.palette.max(Palette::Xterm),
                Some(("TRUECOLOR", "1")) => self.palette = Palette::True,
                Some(("SYSTEMTYPE", "WIN32")) => self.is_windows = true,
                _ => {}
            }
        }
    }
}
