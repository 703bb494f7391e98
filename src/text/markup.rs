//! The colour codes that builders write in their text.

use super::{Colour, Style, Text};
use crate::rules::Named;

/// A builder's text, in which `{red}` or `{#c08040}` starts a colour, `{reset}` ends it and `{{` is a brace. What a
/// player types is never made into one.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Markup(Box<str>);

impl Markup {
    /// Blank lines around the text are dropped, but not the indent of its first line.
    pub fn new(source: &str) -> Markup {
        Markup(source.trim_start_matches('\n').trim_end().into())
    }

    /// Text that is one line, however the builder broke and spaced it.
    pub fn line(source: &str) -> Markup {
        Markup::new(&super::words::single_spaced(source))
    }

    /// The text as the builder wrote it.
    pub fn source(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The text with its codes turned into styles. `base` is the style of what has no colour.
    pub fn styled(&self, base: Style) -> Text {
        if !self.0.contains('{') {
            return base.on(self.source()).advice();
        }
        let mut text = Text::default();
        let mut style = base;
        let mut rest = self.source();
        while let Some((before, after)) = rest.split_once('{') {
            text.push(style, before);
            if let Some((code, tail)) = after.split_once('}')
                && let Some(next_style) = style_of_code(code, base)
            {
                style = next_style;
                rest = tail;
            } else {
                // A brace that starts no code stands for itself, and so does a doubled one.
                text.push(style, "{");
                rest = after.strip_prefix('{').unwrap_or(after);
            }
        }
        text.push(style, rest);
        text.advice()
    }

    /// The text without its codes.
    pub fn plain(&self) -> String {
        self.styled(Style::Plain).as_str().to_owned()
    }
}

/// The style that the word between two braces asks for, if it is a code.
fn style_of_code(code: &str, base: Style) -> Option<Style> {
    if code == "reset" {
        return Some(base);
    }
    if let Some(digits) = code.strip_prefix('#')
        && digits.len() == 6
    {
        let number = u32::from_str_radix(digits, 16).ok()?;
        let [_, red, green, blue] = number.to_be_bytes();
        return Some(Style::Rgb([red, green, blue]));
    }
    Colour::from_name(code).map(Style::Colour)
}
