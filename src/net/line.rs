//! Assembles keys into lines of clean text.

use crate::text::{Flaw, Input, MAX_LINE, is_unprintable};

const ESCAPE: u8 = 0x1b;
const BACKSPACE: u8 = 0x08;
const DELETE: u8 = 0x7f;

/// What the bytes before mean for the next one.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
enum State {
    #[default]
    Text,
    /// The LF or NUL that may follow belongs to the same line ending.
    AfterReturn,
    Escape,
    /// Within `ESC [` or `ESC O`, until the final byte.
    Sequence,
}

/// The line that is being typed.
#[derive(Debug, Default)]
pub struct LineBuffer {
    bytes: Vec<u8>,
    state: State,
    flaw: Option<Flaw>,
}

impl LineBuffer {
    /// Takes one byte, and returns the line if that byte ends it.
    pub fn push(&mut self, byte: u8) -> Option<Input> {
        match (std::mem::take(&mut self.state), byte) {
            (State::AfterReturn, b'\n') | (_, 0) => {}
            (_, b'\r' | b'\n') => {
                if byte == b'\r' {
                    self.state = State::AfterReturn;
                }
                return Some(self.finish());
            }
            (_, ESCAPE) => {
                self.state = State::Escape;
                self.flaw.get_or_insert(Flaw::ControlCodes);
            }
            // An escape sequence is dropped whole: its parameters, and then its final byte.
            (State::Escape, b'[' | b'O') | (State::Sequence, 0x20..=0x3f) => self.state = State::Sequence,
            (State::Escape | State::Sequence, 0x20..=0x7e) => {}
            (_, BACKSPACE | DELETE) => self.erase_character(),
            _ if self.bytes.len() >= MAX_LINE => self.flaw = Some(Flaw::TooLong),
            (_, b'\t') => self.bytes.push(b' '),
            _ => self.bytes.push(byte),
        }
        None
    }

    pub fn typed_bytes(&self) -> usize {
        self.bytes.len()
    }

    pub fn erase_character(&mut self) {
        let Some(chunk) = self.bytes.utf8_chunks().last() else { return };
        let length = match chunk.valid().chars().next_back() {
            Some(character) if chunk.invalid().is_empty() => character.len_utf8(),
            // A stray byte counts as one character.
            _ => 1,
        };
        self.bytes.truncate(self.bytes.len() - length);
    }

    pub fn erase_line(&mut self) {
        self.bytes.clear();
        self.flaw = None;
    }

    fn finish(&mut self) -> Input {
        let bytes = std::mem::take(&mut self.bytes);
        let mut flaw = self.flaw.take();
        if flaw == Some(Flaw::TooLong) {
            return Input { line: String::new(), flaw };
        }
        let mut line = match String::from_utf8(bytes) {
            Ok(line) => line,
            Err(error) => {
                flaw = Some(Flaw::NotUtf8);
                // One line is too little to guess an encoding from.
                let (line, _) = encoding_rs::WINDOWS_1252.decode_without_bom_handling(error.as_bytes());
                line.into_owned()
            }
        };
        if line.contains(is_unprintable) {
            line.retain(|character| !is_unprintable(character));
            flaw.get_or_insert(Flaw::ControlCodes);
        }
        Input { line, flaw }
    }
}
