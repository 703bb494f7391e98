//! One telnet client's state, with no I/O: bytes become lines, and output becomes bytes.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::feed::Feed;
use super::line::LineBuffer;
use super::telnet::gmcp::Gmcp;
use super::telnet::identity::{self, Identity};
use super::telnet::links::{self, Dialect};
use super::telnet::msdp::Msdp;
use super::telnet::wire::Wire;
use super::telnet::{self, Decoder, Frame, IAC, Options, Side, option, subnegotiate};
use super::{Received, ansi};
use crate::text::update::Update;
use crate::text::{Display, Flaw, Link, Notice, Output, Prompt, Style, Text, Window, is_unprintable, words};

/// The options that every new client is asked for.
const OPENING: [(Side, u8); 10] = [
    (Side::Client, option::TERMINAL_TYPE),
    (Side::Client, option::WINDOW_SIZE),
    (Side::Client, option::ENVIRONMENT),
    (Side::Server, option::CHARSET),
    (Side::Server, option::END_OF_RECORD),
    (Side::Server, option::GMCP),
    (Side::Server, option::MSDP),
    (Side::Server, option::MSSP),
    (Side::Server, option::MCCP2),
    (Side::Server, option::MXP),
];

/// How often a client may turn options off and still have them back. One that answers our answers would never stop.
const MOST_SWITCHES_OFF: u32 = 100;

/// All that has been agreed with the client.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Agreed {
    options: Options,
    identity: Identity,
    window: Window,
    gmcp: Gmcp,
    msdp: Msdp,
}

/// The server's end of one telnet conversation.
#[derive(Debug, Default)]
pub struct Terminal {
    decoder: Decoder,
    line: LineBuffer,
    agreed: Agreed,
    display: Display,
    feed: Feed,
    wire: Wire,
    switches_off: u32,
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
        for (side, option) in OPENING {
            terminal.agreed.options.ask(side, option, &mut terminal.wire.pending);
        }
        terminal
    }

    /// A terminal that goes on after a copyover. Compression was ended before it, and must be agreed on anew.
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
        let mut notices = Vec::new();
        if self.agreed.window != Window::default() {
            notices.push(Notice::Resized(self.agreed.window));
        }
        if self.offers(option::GMCP) || self.offers(option::MSDP) {
            notices.push(Notice::Subscribed);
        }
        if self.agreed.identity.has_screen_reader {
            notices.push(Notice::HasScreenReader);
        }
        if self.link_dialect().is_some() {
            notices.push(Notice::TakesLinks);
        }
        notices
    }

    fn link_dialect(&self) -> Option<Dialect> {
        if self.agreed.identity.sends_links {
            Some(Dialect::Osc8)
        } else if self.offers(option::MXP) {
            Some(Dialect::Mxp)
        } else {
            None
        }
    }

    /// What has been agreed, for a copyover, and whether half a line has been typed and will be lost.
    pub fn agreed(&self) -> (Agreed, bool) {
        (self.agreed.clone(), self.line.typed_bytes() > 0)
    }

    /// Bytes for the client, which the caller takes from the front.
    pub fn outgoing(&mut self) -> &mut Vec<u8> {
        self.wire.flush()
    }

    /// How many bytes are waiting for `outgoing`.
    pub fn waiting(&self) -> usize {
        self.wire.waiting()
    }

    /// Whether the next byte belongs to a telnet command, and not to a line.
    pub fn is_in_command(&self) -> bool {
        self.decoder.is_in_command()
    }

    /// Whether the client has agreed that the server performs this option.
    fn offers(&self, option: u8) -> bool {
        self.agreed.options.is_on(Side::Server, option)
    }

    /// Takes one byte from the client, and returns what that byte completes, if anything.
    pub fn receive(&mut self, byte: u8) -> Option<Received> {
        match self.decoder.push(byte)? {
            Frame::Data(byte) => return self.receive_key(byte),
            Frame::Negotiation(verb, option) => {
                let (side, is_on) = self.agreed.options.receive(verb, option, &mut self.wire.pending)?;
                self.switches_off += u32::from(!is_on);
                if self.switches_off > MOST_SWITCHES_OFF {
                    self.agreed.options.forget(side, option);
                }
                return self.option_switched(option, is_on).map(Received::Notice);
            }
            Frame::Subnegotiation(payload) => return self.receive_subnegotiation(&payload).map(Received::Notice),
            Frame::Command(telnet::ERASE_CHARACTER) => self.line.erase_character(),
            Frame::Command(telnet::ERASE_LINE | telnet::INTERRUPT) => self.line.erase_line(),
            Frame::Command(telnet::ARE_YOU_THERE) => self.show(&"[Yes]".into()),
            Frame::Command(_) => {}
        }
        None
    }

    fn receive_key(&mut self, byte: u8) -> Option<Received> {
        let length_before = self.line.typed_bytes();
        let input = self.line.push(byte);
        if self.agreed.identity.needs_echo() && !self.hiding {
            self.echo(byte, length_before, input.is_some());
        }
        let input = input?;
        // The client's own echo of Enter has moved the cursor, unless echo is off.
        if !self.hiding {
            self.at_prompt = false;
        }
        self.read_aloud = None;
        // A client that sends UTF-8 can most likely show it.
        if !input.line.is_ascii() && input.flaw != Some(Flaw::NotUtf8) {
            self.agreed.identity.seems_utf8 = true;
        }
        Some(Received::Line(input))
    }

    /// Shows what a key did to the line, for a client that does not show it itself.
    fn echo(&mut self, byte: u8, length_before: usize, ends_line: bool) {
        let length = self.line.typed_bytes();
        if ends_line {
            self.wire.pending.extend(b"\r\n");
        } else if length < length_before {
            self.wire.pending.extend(b"\x08 \x08");
        } else if length > length_before && (b' '..IAC).contains(&byte) {
            self.wire.pending.push(byte);
        }
    }

    /// Does what is due when an option has come on or gone off.
    fn option_switched(&mut self, option: u8, is_on: bool) -> Option<Notice> {
        let out = &mut self.wire.pending;
        match option {
            option::MCCP2 => self.review_compression(),
            _ if !is_on => {}
            option::TERMINAL_TYPE => subnegotiate(option, &[telnet::SEND], out),
            option::ENVIRONMENT => {
                for request in identity::ENVIRONMENT_REQUESTS {
                    subnegotiate(option, request, out);
                }
            }
            option::CHARSET => subnegotiate(option, identity::CHARSET_REQUEST, out),
            option::MXP => {
                subnegotiate(option, &[], out);
                out.extend(links::MXP_LOCKED);
                return Some(Notice::TakesLinks);
            }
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

    fn receive_subnegotiation(&mut self, payload: &[u8]) -> Option<Notice> {
        let has_gmcp = self.offers(option::GMCP);
        let has_msdp = self.offers(option::MSDP);
        let Agreed { identity, gmcp, msdp, window, .. } = &mut self.agreed;
        let out = &mut self.wire.pending;
        let had_reader = identity.has_screen_reader;
        let sent_links = identity.sends_links;
        match payload {
            &[option::WINDOW_SIZE, width_high, width_low, height_high, height_low] => {
                let width = u16::from_be_bytes([width_high, width_low]);
                let height = u16::from_be_bytes([height_high, height_low]);
                *window = Window::clamped(width, height);
                return Some(Notice::Resized(*window));
            }
            [option::TERMINAL_TYPE, telnet::IS, name @ ..] => {
                let wants_next = identity.note_terminal_type(name);
                if wants_next {
                    subnegotiate(option::TERMINAL_TYPE, &[telnet::SEND], out);
                }
                self.review_compression();
            }
            [option::ENVIRONMENT, rest @ ..] => identity.note_environment(rest),
            [option::CHARSET, rest @ ..] => identity.note_charset(rest),
            [option::GMCP, rest @ ..] if has_gmcp => return gmcp.receive(rest, &self.feed, out),
            [option::MSDP, rest @ ..] if has_msdp => msdp.receive(rest, &self.feed, out),
            _ => {}
        }
        let identity = &self.agreed.identity;
        // One answer can bring both, and then the screen reader matters more. Its user is not pointing.
        if identity.has_screen_reader && !had_reader {
            Some(Notice::HasScreenReader)
        } else if identity.sends_links && !sent_links {
            Some(Notice::TakesLinks)
        } else {
            None
        }
    }

    /// Turns an output into bytes, which `outgoing` then gives.
    pub fn show(&mut self, output: &Output) {
        match output {
            Output::Display(display) => self.display = *display,
            Output::Prompt(prompt) => self.show_prompt(prompt),
            Output::Update(update) => self.send_update(update),
            Output::Listing { facts, is_plain } => self.send_mssp(facts, *is_plain),
            Output::Line(text) if text.is_empty() && self.display.screen_reader => {}
            _ => {
                self.leave_prompt();
                let width = self.display.width.unwrap_or(self.agreed.window.width).into();
                output.lay_out(width, self.display.screen_reader, |text, bytes| {
                    self.write(text, bytes);
                    self.wire.pending.extend(b"\r\n");
                });
            }
        }
    }

    fn send_update(&mut self, update: &Update) {
        let has_gmcp = self.offers(option::GMCP);
        let has_msdp = self.offers(option::MSDP);
        // A client with neither has been told it all in text.
        if !has_gmcp && !has_msdp {
            return;
        }
        let messages = self.feed.note(update);
        if has_msdp && !messages.is_empty() {
            self.agreed.msdp.report_changes(&self.feed, &mut self.wire.pending);
        }
        if has_gmcp {
            self.agreed.gmcp.send(messages, &mut self.wire.pending);
        }
    }

    fn send_mssp(&mut self, facts: &[(&str, String)], is_plain: bool) {
        let clean = |value: &String| value.replace(is_unprintable, " ");
        if is_plain {
            let lines: String = facts.iter().map(|(name, value)| format!("{name}\t{}\r\n", clean(value))).collect();
            self.wire.pending.extend(format!("\r\nMSSP-REPLY-START\r\n{lines}MSSP-REPLY-END\r\n").bytes());
        } else {
            // The byte 1 starts a name, and the byte 2 its value.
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

    fn show_prompt(&mut self, prompt: &Prompt) {
        if self.display.screen_reader {
            if self.read_aloud.as_ref() == Some(&prompt.text) {
                return;
            }
            self.read_aloud = Some(prompt.text.clone());
        }
        self.leave_prompt();
        self.hide_typing(prompt.asks.is_secret());
        self.write(&prompt.text, 0..prompt.text.as_str().len());
        if self.display.prompt_marks {
            let mark = if self.offers(option::END_OF_RECORD) { telnet::END_OF_RECORD } else { telnet::GO_AHEAD };
            self.wire.pending.extend([IAC, mark]);
        }
        self.at_prompt = true;
    }

    fn leave_prompt(&mut self) {
        if self.at_prompt {
            self.at_prompt = false;
            self.wire.pending.extend(b"\r\n");
        }
    }

    /// One request covers a run of password prompts: Mudlet stops masking after a few in quick succession.
    fn hide_typing(&mut self, hide: bool) {
        if hide == self.hiding {
            return;
        }
        self.hiding = hide;
        if hide {
            self.agreed.options.ask(Side::Server, option::ECHO, &mut self.wire.pending);
        } else {
            self.agreed.options.withdraw(Side::Server, option::ECHO, &mut self.wire.pending);
        }
    }

    /// Writes those bytes of a text, with ANSI codes if the player wants colour.
    fn write(&mut self, text: &Text, bytes: Range<usize>) {
        self.wire.expect_output();
        let mut at = bytes.start;
        for (style, span) in text.spans_within(bytes) {
            // Each part of a link that is broken over two lines has the whole command.
            let is_link = matches!(style, Style::Command | Style::Topic);
            let link = if is_link { Link::of(style, text.span_at(at)) } else { None };
            if let Some(link) = link
                && let Some(dialect) = self.link_dialect()
            {
                dialect.open(&link, &mut self.wire.pending);
                self.write_span(style, span);
                dialect.close(&mut self.wire.pending);
            } else {
                self.write_span(style, span);
            }
            at += span.len();
        }
    }

    fn write_span(&mut self, style: Style, span: &str) {
        let out = &mut self.wire.pending;
        let identity = &self.agreed.identity;
        let takes_utf8 = self.display.utf8 || identity.takes_utf8();
        if self.display.colour
            && let Some(code) = ansi::code(style, identity.palette)
        {
            out.extend_from_slice(b"\x1b[");
            out.extend_from_slice(code.as_bytes());
            out.push(b'm');
            write_printable(span, takes_utf8, out);
            out.extend_from_slice(b"\x1b[0m");
        } else {
            write_printable(span, takes_utf8, out);
        }
    }
}

/// Writes text without its control characters, and spelt in ASCII for a client that does not take UTF-8.
/// UTF-8 has no byte 255, so there is no IAC to double.
fn write_printable(text: &str, takes_utf8: bool, out: &mut Vec<u8>) {
    if words::all_bytes(text.as_bytes(), |byte| matches!(byte, b' '..=b'~')) {
        out.extend_from_slice(text.as_bytes());
        return;
    }
    let mut text = text.replace('\t', " ").replace(is_unprintable, "");
    if !takes_utf8 {
        text = deunicode::deunicode_with_tofu(&text, "?").replace(is_unprintable, "");
    }
    out.extend_from_slice(text.as_bytes());
}

#[cfg(test)]
#[path = "terminal_tests.rs"]
mod tests;
