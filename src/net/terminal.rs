//! One telnet client's state, with no I/O: bytes become lines, and output becomes bytes.

use serde::{Deserialize, Serialize};

use super::feed::Feed;
use super::line::LineBuffer;
use super::telnet::gmcp::Gmcp;
use super::telnet::identity::{self, Identity};
use super::telnet::msdp::Msdp;
use super::telnet::wire::Wire;
use super::telnet::{self, Decoder, Frame, IAC, Options, Side, option, subnegotiate};
use super::{Received, ansi};
use crate::text::update::Update;
use crate::text::{Display, Flaw, Notice, Output, Prompt, Style, Text, Window, is_unprintable, words};

const OPENING: [(Side, u8); 9] = [
    (Side::Client, option::TERMINAL_TYPE),
    (Side::Client, option::WINDOW_SIZE),
    (Side::Client, option::ENVIRONMENT),
    (Side::Server, option::CHARSET),
    (Side::Server, option::END_OF_RECORD),
    (Side::Server, option::GMCP),
    (Side::Server, option::MSDP),
    (Side::Server, option::MSSP),
    (Side::Server, option::MCCP2),
];

/// All that has been agreed with the client.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Agreed {
    options: Options,
    identity: Identity,
    window: Window,
    gmcp: Gmcp,
    msdp: Msdp,
}

#[derive(Debug, Default)]
pub struct Terminal {
    decoder: Decoder,
    line: LineBuffer,
    agreed: Agreed,
    display: Display,
    feed: Feed,
    wire: Wire,
    /// The client was asked not to show what is typed.
    hiding: bool,
    /// The cursor stands after a prompt, so more output must start a new line.
    at_prompt: bool,
    /// A screen reader has read this prompt since the player last typed, and is spared a repeat.
    read_aloud: Option<Text>,
}

impl Terminal {
    pub fn new() -> Terminal {
        let mut terminal = Terminal::default();
        OPENING
            .into_iter()
            .for_each(|(side, option)| terminal.agreed.options.ask(side, option, &mut terminal.wire.pending));
        terminal
    }

    /// After a copyover. Compression was ended before it, and must be agreed on anew.
    pub fn resumed(agreed: Agreed) -> Terminal {
        let mut terminal = Terminal { agreed, ..Terminal::default() };
        if terminal.offers(option::MCCP2) {
            terminal.agreed.options.withdraw(Side::Server, option::MCCP2, &mut terminal.wire.pending);
            terminal.agreed.options.ask(Side::Server, option::MCCP2, &mut terminal.wire.pending);
        }
        terminal
    }

    /// What the game would have heard from this client by now.
    pub fn known(&self) -> Vec<Notice> {
        let notices = [
            (self.agreed.window != Window::default(), Notice::Resized(self.agreed.window)),
            (self.offers(option::GMCP) || self.offers(option::MSDP), Notice::Subscribed),
            (self.agreed.identity.has_screen_reader, Notice::HasScreenReader),
        ];
        notices.into_iter().filter_map(|(applies, notice)| applies.then_some(notice)).collect()
    }

    /// And whether half a line has been typed.
    pub fn into_agreed(self) -> (Agreed, bool) {
        (self.agreed, self.line.typed_bytes() > 0)
    }

    /// Bytes for the client, which the caller takes from the front.
    pub fn outgoing(&mut self) -> &mut Vec<u8> {
        self.wire.flush()
    }

    fn offers(&self, option: u8) -> bool {
        self.agreed.options.is_on(Side::Server, option)
    }

    pub fn receive(&mut self, byte: u8) -> Option<Received> {
        match self.decoder.push(byte)? {
            Frame::Data(byte) => return self.key(byte),
            Frame::Negotiation(verb, option) => {
                let (_, is_on) = self.agreed.options.receive(verb, option, &mut self.wire.pending)?;
                return self.switched(option, is_on).map(Received::Notice);
            }
            Frame::Subnegotiation(payload) => return self.subnegotiated(&payload).map(Received::Notice),
            Frame::Command(telnet::ERASE_CHARACTER) => self.line.erase_character(),
            Frame::Command(telnet::ERASE_LINE | telnet::INTERRUPT) => self.line.erase_line(),
            Frame::Command(telnet::ARE_YOU_THERE) => self.show(&"[Yes]".into()),
            Frame::Command(_) => {}
        }
        None
    }

    fn key(&mut self, byte: u8) -> Option<Received> {
        let before = self.line.typed_bytes();
        let input = self.line.push(byte);
        if self.agreed.identity.needs_echo() && !self.hiding {
            match self.line.typed_bytes().cmp(&before) {
                _ if input.is_some() => self.wire.pending.extend(b"\r\n"),
                std::cmp::Ordering::Greater if (b' '..IAC).contains(&byte) => self.wire.pending.push(byte),
                std::cmp::Ordering::Less => self.wire.pending.extend(b"\x08 \x08"),
                _ => {}
            }
        }
        let input = input?;
        // The client's own echo of Enter has moved the cursor, unless echo is off.
        self.at_prompt &= self.hiding;
        self.read_aloud = None;
        self.agreed.identity.seems_utf8 |= !input.line.is_ascii() && input.flaw != Some(Flaw::NotUtf8);
        Some(Received::Line(input))
    }

    fn switched(&mut self, option: u8, is_on: bool) -> Option<Notice> {
        let out = &mut self.wire.pending;
        match option {
            option::MCCP2 => self.review_compression(),
            _ if !is_on => {}
            option::TERMINAL_TYPE => subnegotiate(option, &[1], out),
            option::ENVIRONMENT => {
                identity::ENVIRONMENT_REQUESTS.iter().for_each(|request| subnegotiate(option, request, out))
            }
            option::CHARSET => subnegotiate(option, identity::CHARSET_REQUEST, out),
            option::MSSP => return Some(Notice::WantsListing),
            option::MSDP => return Some(Notice::Subscribed),
            option::GMCP => {
                self.agreed.gmcp.send(self.feed.everything(), out);
                return Some(Notice::Subscribed);
            }
            _ => {}
        }
        None
    }

    /// TinyFugue freezes at the end of a compressed stream, so a client that will give its name is waited for.
    fn review_compression(&mut self) {
        let Agreed { options, identity, .. } = &mut self.agreed;
        if identity.name() == Some("TINYFUGUE") {
            options.withdraw(Side::Server, option::MCCP2, &mut self.wire.pending);
        }
        let is_known = identity.name().is_some() || !options.is_on(Side::Client, option::TERMINAL_TYPE);
        self.wire.set_compression(is_known && options.is_on(Side::Server, option::MCCP2));
    }

    fn subnegotiated(&mut self, payload: &[u8]) -> Option<Notice> {
        let (has_gmcp, has_msdp) = (self.offers(option::GMCP), self.offers(option::MSDP));
        let (Agreed { identity, gmcp, msdp, window, .. }, out) = (&mut self.agreed, &mut self.wire.pending);
        let had_reader = identity.has_screen_reader;
        match payload {
            &[option::WINDOW_SIZE, w1, w0, h1, h0] => {
                *window = Window::clamped(u16::from_be_bytes([w1, w0]), u16::from_be_bytes([h1, h0]));
                return Some(Notice::Resized(*window));
            }
            [option::TERMINAL_TYPE, 0, name @ ..] => {
                if identity.note_terminal_type(name) {
                    subnegotiate(option::TERMINAL_TYPE, &[1], out);
                }
                self.review_compression();
            }
            [option::ENVIRONMENT, rest @ ..] => identity.note_environment(rest),
            [option::CHARSET, rest @ ..] => identity.note_charset(rest),
            [option::GMCP, rest @ ..] if has_gmcp => return gmcp.receive(rest, &self.feed, out),
            [option::MSDP, rest @ ..] if has_msdp => msdp.receive(rest, &self.feed, out),
            _ => {}
        }
        (self.agreed.identity.has_screen_reader && !had_reader).then_some(Notice::HasScreenReader)
    }

    pub fn show(&mut self, output: &Output) {
        match output {
            Output::Display(display) => self.display = *display,
            Output::Prompt(prompt) => self.prompt(prompt),
            Output::Update(update) => self.update(update),
            Output::Listing { facts, is_plain } => self.listing(facts, *is_plain),
            Output::Line(text) if text.is_empty() && self.display.screen_reader => {}
            _ => {
                self.leave_prompt();
                let width = self.display.width.unwrap_or(self.agreed.window.width).into();
                output.lay_out(width, self.display.screen_reader, |text, bytes| {
                    self.write(text.spans_within(bytes));
                    self.wire.pending.extend(b"\r\n");
                });
            }
        }
    }

    fn update(&mut self, update: &Update) {
        let (has_gmcp, has_msdp) = (self.offers(option::GMCP), self.offers(option::MSDP));
        // A client with neither has been told it all in text.
        if has_gmcp || has_msdp {
            let messages = self.feed.note(update);
            if has_msdp && !messages.is_empty() {
                self.agreed.msdp.report_changes(&self.feed, &mut self.wire.pending);
            }
            self.agreed.gmcp.send(messages.into_iter().filter(|_| has_gmcp), &mut self.wire.pending);
        }
    }

    fn listing(&mut self, facts: &[(&str, String)], is_plain: bool) {
        let clean = |value: &String| value.replace(is_unprintable, " ");
        if is_plain {
            let lines: String = facts.iter().map(|(name, value)| format!("{name}\t{}\r\n", clean(value))).collect();
            self.wire.pending.extend(format!("\r\nMSSP-REPLY-START\r\n{lines}MSSP-REPLY-END\r\n").bytes());
        } else {
            let pairs: String = facts.iter().map(|(name, value)| format!("\u{1}{name}\u{2}{}", clean(value))).collect();
            subnegotiate(option::MSSP, pairs.as_bytes(), &mut self.wire.pending);
        }
    }

    /// Leaves the client's terminal as it was found.
    pub fn finish(&mut self) {
        self.leave_prompt();
        self.hide_typing(false);
        self.wire.set_compression(false);
    }

    fn prompt(&mut self, prompt: &Prompt) {
        if self.display.screen_reader && self.read_aloud.replace(prompt.text.clone()).as_ref() == Some(&prompt.text) {
            return;
        }
        self.leave_prompt();
        self.hide_typing(prompt.asks.is_secret());
        self.write(prompt.text.spans());
        if self.display.prompt_marks {
            let mark = if self.offers(option::END_OF_RECORD) { telnet::END_OF_RECORD } else { telnet::GO_AHEAD };
            self.wire.pending.extend([IAC, mark]);
        }
        self.at_prompt = true;
    }

    fn leave_prompt(&mut self) {
        if std::mem::take(&mut self.at_prompt) {
            self.wire.pending.extend(b"\r\n");
        }
    }

    /// One request covers a run of password prompts: Mudlet stops masking after a few in quick succession.
    fn hide_typing(&mut self, hide: bool) {
        match (std::mem::replace(&mut self.hiding, hide), hide) {
            (false, true) => self.agreed.options.ask(Side::Server, option::ECHO, &mut self.wire.pending),
            (true, false) => self.agreed.options.withdraw(Side::Server, option::ECHO, &mut self.wire.pending),
            _ => {}
        }
    }

    /// UTF-8 has no byte 255, so there is no IAC to double.
    fn write<'a>(&mut self, spans: impl Iterator<Item = (Style, &'a str)>) {
        let (out, identity) = (&mut self.wire.pending, &self.agreed.identity);
        for (style, span) in spans {
            let code = ansi::code(style, identity.palette).filter(|_| self.display.colour);
            if let Some(code) = &code {
                [b"\x1b[", code.as_bytes(), b"m"].into_iter().for_each(|part| out.extend_from_slice(part));
            }
            if words::all_bytes(span.as_bytes(), |byte| matches!(byte, b' '..=b'~')) {
                out.extend_from_slice(span.as_bytes());
            } else {
                let span = span.replace('\t', " ").replace(is_unprintable, "");
                let sent = if self.display.utf8 || identity.takes_utf8() {
                    span
                } else {
                    deunicode::deunicode_with_tofu(&span, "?").replace(is_unprintable, "")
                };
                out.extend_from_slice(sent.as_bytes());
            }
            if code.is_some() {
                out.extend(b"\x1b[0m");
            }
        }
    }
}

#[cfg(test)]
#[path = "terminal_tests.rs"]
mod tests;
