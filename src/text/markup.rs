use super::{Colour, Style, Text};
use crate::rules::Named;

/// A builder's text, in which `{red}` or `{#c08040}` starts a colour, `{reset}` ends it and `{{` is a brace. Never a player's.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Markup(String);

impl Markup {
    /// Blank lines around the text are dropped, but not the indent of its first line.
    pub fn new(source: &str) -> Markup {
        Markup(source.trim_start_matches('\n').trim_end().to_owned())
    }

    /// As the builder wrote it.
    pub fn source(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `base` is the style of what has no colour.
    pub fn styled(&self, base: Style) -> Text {
        let mut text = Text::default();
        let (mut style, mut rest) = (base, self.0.as_str());
        while let Some((before, after)) = rest.split_once('{') {
            text.push(style, before);
            let code = after.split_once('}').and_then(|(word, tail)| match word {
                "reset" => Some((base, tail)),
                _ if word.len() == 7 && word.starts_with('#') => {
                    let [_, rgb @ ..] = u32::from_str_radix(&word[1..], 16).ok()?.to_be_bytes();
                    Some((Style::Rgb(rgb), tail))
                }
                _ => Colour::from_name(word).map(|colour| (Style::Colour(colour), tail)),
            });
            (style, rest) = code.unwrap_or_else(|| {
                text.push(style, "{");
                (style, after.strip_prefix('{').unwrap_or(after))
            });
        }
        text.push(style, rest);
        text
    }

    pub fn plain(&self) -> String {
        self.styled(Style::Plain).as_str().to_owned()
    }
}
