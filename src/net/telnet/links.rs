//! Commands as links, in the two ways that MUD clients know: OSC 8 and MXP.

use crate::text::Link;
use crate::text::words::escaped;

/// In MXP, this makes every `<` and `&` stand for itself from now on.
pub const MXP_LOCKED: &[u8] = b"\x1b[7z";
/// In MXP, this lets the one tag that follows be read as a tag.
const MXP_NEXT_TAG: &str = "\x1b[4z";

#[derive(Clone, Copy)]
pub enum Dialect {
    Osc8,
    Mxp,
}

impl Dialect {
    pub fn open(self, link: &Link, out: &mut Vec<u8>) {
        let command = if link.is_unfinished { format!("{} ", link.command) } else { link.command.clone() };
        let code = match self {
            Dialect::Osc8 => {
                let scheme = if link.is_unfinished { "prompt" } else { "send" };
                let encoded = percent_encoding::utf8_percent_encode(&command, percent_encoding::NON_ALPHANUMERIC);
                format!("\x1b]8;;{scheme}:{encoded}\x1b\\")
            }
            Dialect::Mxp => {
                let prompt = if link.is_unfinished { " prompt" } else { "" };
                let printable = command.replace(crate::text::is_unprintable, "");
                format!("{MXP_NEXT_TAG}<send href=\"{}\"{prompt}>", escaped(&printable).replace('"', "&quot;"))
            }
        };
        out.extend(code.bytes());
    }

    pub fn close(self, out: &mut Vec<u8>) {
        match self {
            Dialect::Osc8 => out.extend(b"\x1b]8;;\x1b\\"),
            Dialect::Mxp => out.extend(format!("{MXP_NEXT_TAG}</send>").bytes()),
        }
    }
}
