//! One telnet client's state, with no I/O: bytes become lines, and output becomes bytes.

use super::line::LineBuffer;
use super::telnet::{self, Decoder, Frame, IAC, Options, Side, option};
use crate::text::{Colour, Display, Input, Output, Prompt, Style, Text, Window, is_unprintable};

#[derive(Debug, PartialEq)]
pub enum Received {
    Line(Input),
    Resized(Window),
}

#[derive(Debug, Default)]
pub struct Terminal {
    decoder: Decoder,
    options: Options,
    line: LineBuffer,
    window: Window,
    display: Display,
    /// The client was asked not to show what is typed.
    hiding: bool,
    /// The cursor stands after a prompt, so more output must start a new line.
    at_prompt: bool,
    /// Bytes for the client, which the caller takes from the front.
    pub outgoing: Vec<u8>,
}

impl Terminal {
    pub fn new() -> Terminal {
        let mut terminal = Terminal::default();
        terminal.options.ask(Side::Client, option::WINDOW_SIZE, &mut terminal.outgoing);
        terminal.options.ask(Side::Server, option::END_OF_RECORD, &mut terminal.outgoing);
        terminal
    }

    pub fn receive(&mut self, byte: u8) -> Option<Received> {
        match self.decoder.push(byte)? {
            Frame::Data(byte) => {
                let input = self.line.push(byte)?;
                // The client's own echo of Enter has moved the cursor, unless echo is off.
                self.at_prompt &= self.hiding;
                return Some(Received::Line(input));
            }
            Frame::Negotiation(verb, option) => self.options.receive(verb, option, &mut self.outgoing),
            Frame::Subnegotiation(payload) => {
                if let [option::WINDOW_SIZE, w1, w0, h1, h0] = payload[..] {
                    self.window = Window::clamped(u16::from_be_bytes([w1, w0]), u16::from_be_bytes([h1, h0]));
                    return Some(Received::Resized(self.window));
                }
            }
            Frame::Command(telnet::ERASE_CHARACTER) => self.line.erase_character(),
            Frame::Command(telnet::ERASE_LINE | telnet::INTERRUPT) => self.line.erase_line(),
            Frame::Command(telnet::ARE_YOU_THERE) => self.show(&"[Yes]".into()),
            Frame::Command(_) => {}
        }
        None
    }

    pub fn show(&mut self, output: &Output) {
        match output {
            Output::Display(display) => self.display = *display,
            Output::Prompt(prompt) => self.prompt(prompt),
            // Plain telnet has no way to carry one, and the text has said it all.
            Output::Update(_) => {}
            _ => {
                self.leave_prompt();
                for line in output.lines(self.display.width.unwrap_or(self.window.width).into()) {
                    self.write(&line);
                    self.outgoing.extend(b"\r\n");
                }
            }
        }
    }

    /// Leaves the client's terminal as it was found.
    pub fn finish(&mut self) {
        self.leave_prompt();
        self.hide_typing(false);
    }

    fn prompt(&mut self, prompt: &Prompt) {
        self.leave_prompt();
        self.hide_typing(prompt.secret);
        self.write(&prompt.text);
        if self.display.prompt_marks {
            let agreed = self.options.is_on(Side::Server, option::END_OF_RECORD);
            self.outgoing.extend([IAC, if agreed { telnet::END_OF_RECORD } else { telnet::GO_AHEAD }]);
        }
        self.at_prompt = true;
    }

    fn leave_prompt(&mut self) {
        if std::mem::take(&mut self.at_prompt) {
            self.outgoing.extend(b"\r\n");
        }
    }

    /// One request covers a run of password prompts: Mudlet stops masking after a few in quick succession.
    fn hide_typing(&mut self, hide: bool) {
        match (std::mem::replace(&mut self.hiding, hide), hide) {
            (false, true) => self.options.ask(Side::Server, option::ECHO, &mut self.outgoing),
            (true, false) => self.options.withdraw(Side::Server, option::ECHO, &mut self.outgoing),
            _ => {}
        }
    }

    /// UTF-8 has no byte 255, so there is no IAC to double.
    fn write(&mut self, text: &Text) {
        for (style, span) in text.spans() {
            let code = ansi_code(style).filter(|_| self.display.colour);
            if let Some(code) = code {
                self.outgoing.extend([b"\x1b[", code.as_bytes(), b"m"].into_iter().flatten());
            }
            if span.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
                self.outgoing.extend_from_slice(span.as_bytes());
            } else {
                self.outgoing.extend_from_slice(span.replace('\t', " ").replace(is_unprintable, "").as_bytes());
            }
            if code.is_some() {
                self.outgoing.extend(b"\x1b[0m");
            }
        }
    }
}

fn ansi_code(style: Style) -> Option<&'static str> {
    Some(match style {
        Style::Plain => return None,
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
    })
}

#[cfg(test)]
#[path = "terminal_tests.rs"]
mod tests;
