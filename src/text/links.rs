//! Finds the commands that a text suggests, so that a client can make them links.
//!
//! Only the game's and its builders' words are searched. What a player types never becomes a link for anyone else.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Colour, Style, Text};

/// Anything longer is a sentence that happens to start like a command.
const LONGEST: usize = 250;
const SEE_ALSO: &str = "See also: ";
/// One stray click must not give anything away, so these are never links.
const UNSAFE_VERBS: [&str; 10] =
    ["give", "drop", "junk", "donate", "sacrifice", "order", "alias", "delete", "quit", "split"];

/// The commands that can be links, each with whether it makes sense with no words after it.
pub type LinkVerbs = BTreeMap<String, bool>;

/// What a click on a link does.
pub struct Link {
    pub command: String,
    /// The player must type the rest, as after the `trade add` of "trade add ITEM".
    pub is_unfinished: bool,
}

impl Link {
    /// The link that a whole span stands for, if its style makes it one.
    pub fn of(style: Style, span: &str) -> Option<Link> {
        let prefix = match style {
            Style::Command => "",
            Style::Topic => "help ",
            _ => return None,
        };
        let words: Vec<&str> = span.split_whitespace().collect();
        let given = words.iter().take_while(|word| !is_placeholder(word)).count();
        Some(Link { command: format!("{prefix}{}", words[..given].join(" ")), is_unfinished: given < words.len() })
    }
}

fn is_placeholder(word: &str) -> bool {
    word.contains(|letter: char| letter.is_uppercase()) && !word.contains(|letter: char| letter.is_lowercase())
}

/// The text with its suggestions restyled as links, or `None` if it has none.
pub fn marked(text: &Text, verbs: &LinkVerbs) -> Option<Text> {
    let string = text.as_str();
    let mut candidates = Vec::new();
    for (style, range) in text.ranges() {
        // Only a builder can write in a colour, and builders write commands in this one.
        if style == Style::Colour(Colour::Yellow) {
            candidates.push(range);
        } else if text.is_advice() || matches!(style, Style::Notice | Style::Faint) {
            candidates.extend(quoted(string, range));
        }
    }
    let mut links = Vec::new();
    if text.is_advice() {
        candidates.extend(listed(string));
        links.extend(topics(string).into_iter().map(|range| (range, Style::Topic)));
    }
    candidates.retain(|range| is_command(&string[range.clone()], verbs));
    links.extend(candidates.into_iter().map(|range| (range, Style::Command)));
    if links.is_empty() {
        return None;
    }
    links.sort_by_key(|(range, _)| range.start);
    Some(restyled(text, links))
}

fn is_command(words: &str, verbs: &LinkVerbs) -> bool {
    let Some(verb) = words.split_whitespace().next() else { return false };
    let is_key = matches!(verb.as_bytes(), [b'1'..=b'8']);
    let is_one_command =
        words.len() <= LONGEST && !words.ends_with(" about") && !words.contains([';', '|', ',', '.', '!', '?', '[']);
    let is_whole = verbs.get(verb).is_some_and(|&stands_alone| stands_alone || words.trim() != verb);
    is_one_command && (is_key || is_whole) && !UNSAFE_VERBS.contains(&verb)
}

/// What stands between single quotes within those bytes. An apostrophe neither opens nor closes them.
fn quoted(string: &str, within: Range<usize>) -> Vec<Range<usize>> {
    let quotes: Vec<usize> = string[within.clone()].match_indices('\'').map(|(at, _)| within.start + at).collect();
    let mut found = Vec::new();
    for pair in quotes.windows(2) {
        let inside = pair[0] + 1..pair[1];
        let opens = !string[..pair[0]].ends_with(char::is_alphanumeric);
        let closes = !string[pair[1] + 1..].starts_with(char::is_alphanumeric);
        let words = &string[inside.clone()];
        if opens && closes && words == words.trim() {
            found.push(inside);
        }
    }
    found
}

/// The first column of each indented line that has two, as in a help page's list of commands.
fn listed(string: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for line in super::layout::line_ranges(string) {
        let Some(rest) = string[line.clone()].strip_prefix("  ") else { continue };
        if let Some((first, _)) = rest.split_once("  ") {
            let start = line.start + 2;
            found.push(start..start + first.len());
        }
    }
    found
}

/// The pages that a help page refers to at its end.
fn topics(string: &str) -> Vec<Range<usize>> {
    let Some(at) = string.rfind(SEE_ALSO) else { return Vec::new() };
    let mut start = at + SEE_ALSO.len();
    let mut found = Vec::new();
    for part in string[start..].split([',', ';']) {
        let topic = part.trim();
        if !topic.is_empty() && topic.split_whitespace().count() <= 2 {
            let first = start + part.len() - part.trim_start().len();
            found.push(first..first + topic.len());
        }
        start += part.len() + 1;
    }
    found
}

/// `links` are in order. Of two that overlap, the first is kept.
fn restyled(text: &Text, links: Vec<(Range<usize>, Style)>) -> Text {
    let mut result = Text::default();
    let mut done = 0;
    for (range, style) in links {
        if range.start >= done {
            result.append_part(text, done..range.start);
            result.push(style, &text.as_str()[range.clone()]);
            done = range.end;
        }
    }
    result.append_part(text, done..text.as_str().len());
    result
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Markup;

    fn links(text: Text) -> Vec<String> {
        let verbs = ["look", "quest", "trade", "cast", "drop"].map(|verb| (verb.to_owned(), verb != "cast")).into();
        let marked = marked(&text, &verbs).unwrap_or(text.clone());
        assert_eq!(marked.as_str(), text.as_str());
        let links = marked.spans().filter_map(|(style, span)| Link::of(style, span));
        links.map(|link| link.command + if link.is_unfinished { " ..." } else { "" }).collect()
    }

    #[test]
    fn the_games_advice_and_a_builders_yellow_are_links() {
        let notice = Style::Notice.on("Ann's turn: 'trade add ITEM', 'drop all' or 'quest\naccept'. 'Look' is a name.");
        assert_eq!(links(notice), ["trade add ...", "quest accept"]);
        let page = "{yellow}cast 'fire bolt' rat{reset} or {yellow}gold{reset} or {yellow}cast{reset}\n  look    see\nSee also: hint, clan ranks";
        let expected = ["cast 'fire bolt' rat", "look", "help hint", "help clan ranks"];
        assert_eq!(links(Markup::new(page).styled(Style::Plain)), expected);
    }

    #[test]
    fn a_players_words_are_no_link_even_after_a_builders() {
        assert_eq!(links(Style::Speech.on("Bob says, 'look'")), [""; 0]);
        assert_eq!(links(Markup::new("He writes: ").styled(Style::Plain).and("'look' See also: x")), [""; 0]);
    }
}
