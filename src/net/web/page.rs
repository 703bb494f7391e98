//! What passes between the server and the page, with no I/O. `docs/protocols.md` describes it.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::json;

use crate::net::Received;
use crate::net::feed::{Feed, text_of};
use crate::net::line::LineBuffer;
use crate::rules::Named;
use crate::text::update::Update;
use crate::text::{Display, Input, Notice, Output, Secret, Style, Text, Window};

/// A message from the page.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum FromPage {
    Line(String),
    Columns(u16),
    Login { account: String, password: String },
}

/// One browser's state: messages become lines, and output becomes JSON events.
#[derive(Default)]
pub struct Page {
    window: Window,
    display: Display,
    feed: Feed,
    /// The events that have not been sent, as a JSON array that lacks its closing bracket.
    unsent: Vec<u8>,
}

impl Page {
    /// Reads one message. A malformed one is ignored.
    pub fn receive(&mut self, message: &[u8]) -> Option<Received> {
        match serde_json::from_slice(message).ok()? {
            FromPage::Line(line) => clean_line(&line).map(Received::Line),
            FromPage::Columns(columns) => {
                // The page scrolls, so it has no height to page by.
                self.window = Window { height: 0, ..Window::clamped(columns, 0) };
                Some(Received::Notice(Notice::Resized(self.window)))
            }
            FromPage::Login { account, password } => {
                Some(Received::Notice(Notice::Credentials { account, password: Secret(password) }))
            }
        }
    }

    /// Turns an output into events, which `take_message` then gives.
    pub fn show(&mut self, output: &Output) {
        for event in self.events(output) {
            self.unsent.push(if self.unsent.is_empty() { b'[' } else { b',' });
            self.unsent.extend(event.as_bytes());
        }
    }

    /// How many bytes are waiting for `take_message`.
    pub fn waiting(&self) -> usize {
        self.unsent.len()
    }

    /// All the events so far as one message, which is empty if there are none.
    pub fn take_message(&mut self) -> Vec<u8> {
        if !self.unsent.is_empty() {
            self.unsent.push(b']');
        }
        std::mem::take(&mut self.unsent)
    }

    /// The events that show an output on the page, each as JSON.
    fn events(&mut self, output: &Output) -> Vec<String> {
        let screen_reader = self.display.screen_reader;
        match output {
            Output::Display(display) => {
                self.display = *display;
                Vec::new()
            }
            Output::Prompt(prompt) => {
                let mut event = json!({ "kind": "prompt", "text": prompt.text.as_str(), "asks": prompt.asks });
                if !prompt.choices.is_empty() {
                    event["choices"] = json!(prompt.choices);
                }
                vec![event.to_string()]
            }
            Output::Update(update) => self.update_events(update),
            // The page draws its own trade window.
            Output::Table(table) if table.is_divided() && !screen_reader => Vec::new(),
            // The browser wraps these better than we could.
            Output::Line(text) if !screen_reader => vec![self.line_event(text)],
            _ => {
                let width = self.display.width.unwrap_or(self.window.width);
                let lines = output.lines_for(width.into(), screen_reader);
                lines.iter().map(|line| self.line_event(line)).collect()
            }
        }
    }

    fn update_events(&mut self, update: &Update) -> Vec<String> {
        if let Update::Goodbye(goodbye) = update {
            return vec![json!({ "kind": "goodbye", "mayReturn": goodbye.may_return }).to_string()];
        }
        let messages = self.feed.note(update);
        messages.into_iter().map(|(name, data)| format!(r#"{{"data":{data},"kind":"data","name":"{name}"}}"#)).collect()
    }

    fn line_event(&self, line: &Text) -> String {
        let mut spans: Vec<(Cow<str>, &str)> = Vec::new();
        for (style, text) in line.spans() {
            let style = if self.display.colour { style } else { Style::Plain };
            spans.push((style_name(style), text));
        }
        let spans = text_of(&spans);
        format!(r#"{{"kind":"line","spans":{spans}}}"#)
    }
}

/// Cleans a line as a terminal's is cleaned. A message is one line, whatever is in it.
fn clean_line(line: &str) -> Option<Input> {
    let mut buffer = LineBuffer::default();
    for byte in line.replace(['\r', '\n'], " ").bytes() {
        buffer.push(byte);
    }
    buffer.push(b'\n')
}

/// The name by which the page knows a style.
fn style_name(style: Style) -> Cow<'static, str> {
    let name = match style {
        Style::Rgb([red, green, blue]) => return format!("#{red:02x}{green:02x}{blue:02x}").into(),
        Style::Colour(colour) => colour.name(),
        Style::Plain => "plain",
        Style::Heading => "heading",
        Style::Exits => "exits",
        Style::Creature => "creature",
        Style::Item => "item",
        Style::Speech => "speech",
        Style::Tell => "tell",
        Style::Channel => "channel",
        Style::Good => "good",
        Style::Bad => "bad",
        Style::Notice => "notice",
        Style::Faint => "faint",
    };
    name.into()
}
