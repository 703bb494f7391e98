//! The messages that pass over the WebSocket. `docs/protocols.md` describes them, and `web/types.d.ts` is made from them.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::Named;
use crate::text::page::{Resume, WindowName};
use crate::text::{Asks, Link, Secret, Style, Text};

/// A message from the page.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum FromPage {
    Line(String),
    Columns(u16),
    Login {
        account: String,
        password: String,
    },
    /// The answer to a beat.
    Beat {},
    Remember {},
    Resume(Resume),
    Forget {
        name: String,
        token: Secret,
    },
    Window(Option<WindowName>),
    Menu(String),
    Map(u32),
}

/// One event for the page, other than a package of data.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum ToPage<'a> {
    Line {
        spans: Vec<Span<'a>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        form: Option<Form>,
    },
    Table {
        headings: Vec<&'a str>,
        rows: Vec<Vec<Vec<Span<'a>>>>,
    },
    Prompt {
        text: &'a str,
        asks: Asks,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        choices: &'a [String],
        /// The text that the editor has just opened on.
        #[serde(skip_serializing_if = "Option::is_none")]
        draft: Option<&'a str>,
    },
    Goodbye {
        #[serde(rename = "mayReturn")]
        may_return: bool,
    },
    /// The server has the oldest line that it had not yet confirmed.
    Got,
    Beat,
}

/// How a line is to be treated.
#[derive(Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// It is a drawing, so its blanks matter and its words name nothing.
    Figure,
    /// It is a secret, so it must not be stored.
    Secret,
}

/// A style and its text. A link has its command too.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Span<'a> {
    Text(Cow<'static, str>, &'a str),
    Link(&'static str, &'a str, String),
}

pub fn spans(text: &Text, has_colour: bool) -> Vec<Span<'_>> {
    let mut spans = Vec::new();
    for (style, words) in text.spans() {
        spans.push(match Link::of(style, words) {
            Some(Link { command, is_unfinished: true }) => Span::Link("unfinished", words, command),
            Some(Link { command, .. }) => Span::Link("command", words, command),
            None if has_colour => Span::Text(style_name(style), words),
            None => Span::Text(style_name(Style::Plain), words),
        });
    }
    spans
}

/// The name by which the page knows a style.
fn style_name(style: Style) -> Cow<'static, str> {
    let name = match style {
        Style::Rgb([red, green, blue]) => return format!("#{red:02x}{green:02x}{blue:02x}").into(),
        Style::Colour(colour) => colour.name(),
        Style::Plain | Style::Command | Style::Topic => "plain",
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
