//! The server's end of one WebSocket's conversation, with no I/O.

use super::events::{Form, FromPage, ToPage, spans};
use crate::net::feed::BriefFeed;
use crate::net::line::LineBuffer;
use crate::net::{Received, USUAL_ANSWER};
use crate::text::page::Wish;
use crate::text::update::Update;
use crate::text::{Display, Input, Notice, Output, Secret, Table, Text, Window, unwrapped};

/// One browser's state: messages become lines, and output becomes JSON events.
#[derive(Default)]
pub struct Page {
    /// Only a client that draws windows has an id. Any other gets plain lines, as from the first release.
    tab: Option<String>,
    window: Window,
    display: Display,
    feed: BriefFeed,
    /// The events that have not been sent, as a JSON array that lacks its closing bracket.
    unsent: Vec<u8>,
}

impl Page {
    pub fn new(tab: Option<String>) -> Page {
        Page { tab, ..Page::default() }
    }

    /// What the game must hear of this client at the start.
    pub fn known(&self) -> Vec<Notice> {
        let mut notices = vec![Notice::Subscribed];
        if let Some(tab) = self.tab.clone() {
            notices.push(Notice::Page(Wish::Opened { tab }));
        }
        notices
    }

    /// Reads one message. A malformed one is ignored.
    pub fn receive(&mut self, message: &[u8]) -> Option<Received> {
        let wish = match serde_json::from_slice(message).ok()? {
            FromPage::Line(line) => {
                if self.tab.is_some() {
                    self.push(&ToPage::Got);
                }
                return clean_line(&line).map(Received::Line);
            }
            FromPage::Columns(columns) => {
                // The page scrolls, so it has no height to page by.
                self.window = Window { height: 0, ..Window::clamped(columns, 0) };
                return Some(Received::Notice(Notice::Resized(self.window)));
            }
            FromPage::Login { account, password } => {
                return Some(Received::Notice(Notice::Credentials { account, password: Secret(password) }));
            }
            _ if self.tab.is_none() => return None,
            FromPage::Beat {} => return None,
            // The game's chance comes from a seed that may be known, so the token is made here.
            FromPage::Remember {} => Wish::Remember(Secret(hex::encode(rand::random::<[u8; 32]>()))),
            FromPage::Resume(resume) => Wish::Resume(resume),
            FromPage::Forget { name, token } => Wish::Forget { name, token },
            FromPage::Window(name) => Wish::Window(name),
            FromPage::Menu(subject) => Wish::Menu(subject),
            FromPage::Map(area) => Wish::Map(area),
        };
        Some(Received::Notice(Notice::Page(wish)))
    }

    /// Turns an output into events, which `take_message` then gives.
    pub fn show(&mut self, output: &Output) {
        let screen_reader = self.display.screen_reader;
        let lays_out_itself = self.tab.is_some() && !screen_reader;
        let width = self.display.width.unwrap_or(self.window.width).into();
        match output {
            Output::Display(display) => self.display = *display,
            Output::Prompt(prompt) => {
                self.push(&ToPage::Prompt {
                    text: prompt.text.as_str(),
                    asks: prompt.asks,
                    choices: &prompt.choices,
                    draft: prompt.draft.as_deref(),
                });
            }
            Output::Update(update) => self.show_update(update),
            Output::Secret(text) if self.tab.is_some() => self.push_line(text, Some(Form::Secret)),
            // The page draws its own trade window.
            Output::Table(table) if table.is_divided() && !screen_reader => {}
            // The browser wraps these better than we could.
            Output::Line(text) if !screen_reader => self.push_line(text, None),
            Output::Table(table) if lays_out_itself => self.push_table(table),
            Output::Figure { drawn, .. } if lays_out_itself => self.push_line(drawn, Some(Form::Figure)),
            // A link must stay in one piece, so the page wraps prose even for a screen reader.
            Output::Prose(text) if self.tab.is_some() => self.push_line(&unwrapped(text, width), None),
            Output::Line(text) if self.tab.is_some() && !text.is_empty() => self.push_line(text, None),
            _ => {
                for line in output.lines_for(width, screen_reader) {
                    self.push_line(&line, None);
                }
            }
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

    fn show_update(&mut self, update: &Update) {
        if let Update::Goodbye(goodbye) = update {
            return self.push(&ToPage::Goodbye { may_return: goodbye.may_return });
        }
        for (name, data) in self.feed.note(update) {
            self.start_event();
            for part in [r#"{"data":"#, &data, r#","kind":"data","name":""#, name, r#""}"#] {
                self.unsent.extend(part.as_bytes());
            }
        }
    }

    fn push_line(&mut self, line: &Text, form: Option<Form>) {
        self.push(&ToPage::Line { spans: spans(line, self.display.colour), form });
    }

    fn push_table(&mut self, table: &Table) {
        if table.is_empty() {
            return;
        }
        let has_colour = self.display.colour;
        let headings = table.headings().iter().map(Text::as_str).collect();
        let rows = table.rows().iter().map(|row| row.iter().map(|cell| spans(cell, has_colour)).collect());
        self.push(&ToPage::Table { headings, rows: rows.collect() });
    }

    fn push(&mut self, event: &ToPage) {
        self.start_event();
        // Writing to memory cannot fail.
        let _ = serde_json::to_writer(&mut self.unsent, event);
    }

    fn start_event(&mut self) {
        if self.unsent.is_empty() {
            self.unsent.reserve(USUAL_ANSWER);
            self.unsent.push(b'[');
        } else {
            self.unsent.push(b',');
        }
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
