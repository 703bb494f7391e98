//! What passes between the server and the page, with no I/O. `docs/protocols.md` describes it.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::net::Received;
use crate::net::feed::Feed;
use crate::net::line::LineBuffer;
use crate::rules::Named;
use crate::text::update::Update;
use crate::text::{Display, Notice, Output, Secret, Style, Text, Window};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum FromPage {
    Line(String),
    Columns(u16),
    Login { account: String, password: String },
}

#[derive(Default)]
pub struct Page {
    window: Window,
    display: Display,
    feed: Feed,
}

impl Page {
    /// A message is one line, whatever is in it.
    pub fn receive(&mut self, message: &str) -> Option<Received> {
        Some(match serde_json::from_str(message).ok()? {
            FromPage::Line(line) => {
                let mut buffer = LineBuffer::default();
                Received::Line(
                    line.replace(['\r', '\n'], " ").bytes().chain([b'\n']).find_map(|byte| buffer.push(byte))?,
                )
            }
            FromPage::Columns(columns) => {
                // The page scrolls, so it has no height to page by.
                self.window = Window { height: 0, ..Window::clamped(columns, 0) };
                Received::Notice(Notice::Resized(self.window))
            }
            FromPage::Login { account, password } => {
                Received::Notice(Notice::Credentials { account, password: Secret(password) })
            }
        })
    }

    pub fn show(&mut self, output: &Output) -> Vec<Value> {
        let lines = match output {
            Output::Display(display) => {
                self.display = *display;
                return Vec::new();
            }
            Output::Prompt(prompt) => {
                return vec![json!({ "kind": "prompt", "text": prompt.text.as_str(), "asks": prompt.asks })];
            }
            Output::Update(update) => {
                if let Update::Goodbye(goodbye) = &**update {
                    return vec![json!({ "kind": "goodbye", "mayReturn": goodbye.may_return })];
                }
                return self
                    .feed
                    .note(update)
                    .into_iter()
                    .map(|(name, data)| json!({ "kind": "data", "name": name, "data": data }))
                    .collect();
            }
            // The page draws its own trade window.
            Output::Table(table) if table.is_divided() && !self.display.screen_reader => Vec::new(),
            // The browser wraps these better than we could.
            Output::Line(text) if !self.display.screen_reader => vec![text.clone()],
            _ => output.lines_for(self.display.width.unwrap_or(self.window.width).into(), self.display.screen_reader),
        };
        lines.iter().map(|line| json!({ "kind": "line", "spans": self.spans(line) })).collect()
    }

    fn spans(&self, text: &Text) -> Vec<[String; 2]> {
        let name = |style| match style {
            _ if !self.display.colour => "plain".into(),
            Style::Colour(colour) => colour.name().into(),
            Style::Rgb([red, green, blue]) => format!("#{red:02x}{green:02x}{blue:02x}"),
            style => format!("{style:?}").to_lowercase(),
        };
        text.spans().map(|(style, text)| [name(style), text.into()]).collect()
    }
}
