//! The text editor: lines are gathered until one that is only `@`. It takes a paste of any speed.

mod keys;
mod reflow;

use std::ops::Range;

use keys::{Key, Lines};

use super::dialog::Dialog;
use super::{Game, Outcome};
use crate::text::{ConnectionId, Style, Text, words};
use crate::world::CharId;

const MAX_KIB: usize = 64;
const MAX_BYTES: usize = MAX_KIB * 1024;
const HINT: &str = "End with @ on a line of its own. .s shows it, .c clears, .q gives up, .h helps.";

/// What is done with the finished text. If it refuses, the editor stays open and the text is kept.
type OnSave = Box<dyn Fn(&mut Game, &str) -> Outcome + Send>;

/// What a text is, which decides how it is tidied.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Prose,
    Script,
}

/// A text that is being written.
pub struct Draft {
    on_save: OnSave,
    kind: Kind,
    lines: Vec<String>,
    bytes: usize,
    /// Whether nothing has been typed yet.
    is_untouched: bool,
}

impl Draft {
    fn text(&self) -> String {
        self.lines.join("\n")
    }

    /// The text that the editor has opened on, until something is typed. The page fills its box with it.
    pub fn opening_text(&self) -> Option<String> {
        if self.is_untouched && !self.lines.is_empty() { Some(self.text()) } else { None }
    }

    /// Puts new lines in the place of some, unless the text would grow too long.
    fn splice(&mut self, old: Range<usize>, new: Vec<String>) -> Outcome {
        let bytes = self.bytes - size_of(&self.lines[old.clone()]) + size_of(&new);
        if bytes > MAX_BYTES && bytes > self.bytes {
            return too_long();
        }
        self.bytes = bytes;
        self.lines.splice(old, new);
        Ok(())
    }

    /// The places of the lines that were named, counted from 0.
    fn find(&self, lines: Lines) -> Outcome<Range<usize>> {
        let count = self.lines.len();
        match lines {
            _ if count == 0 => refuse!("There is no text yet."),
            Lines::All => Ok(0..count),
            Lines::Last => Ok(count - 1..count),
            Lines::Between(first, last) if 1 <= first && first <= last && first <= count => {
                Ok(first - 1..last.min(count))
            }
            Lines::Between(..) => refuse!("The text has lines 1 to {count}. .s shows their numbers."),
        }
    }

    fn numbered(&self, lines: Range<usize>) -> Text {
        let mut listing = Text::default();
        for index in lines {
            let start = if listing.as_str().is_empty() { "" } else { "\n" };
            listing.push(Style::Faint, &format!("{start}{:>2}: ", index + 1));
            listing.push(Style::Plain, &self.lines[index]);
        }
        listing
    }

    fn replace(&mut self, old: &str, new: &str, is_everywhere: bool) -> Outcome<String> {
        let text = self.text();
        let found = text.matches(old).count();
        if found == 0 {
            refuse!("'{}' is not in the text. Capitals and line breaks count.", words::excerpt(old));
        }
        let times = if is_everywhere { found } else { 1 };
        if times * new.len().saturating_sub(old.len()) > MAX_BYTES {
            too_long()?;
        }
        self.splice(0..self.lines.len(), lines_of(&text.replacen(old, new, times)))?;
        Ok(match found - times {
            0 => format!("Replaced it in {}.", words::count(times, "place")),
            left => format!("Replaced the first, and left {left}. /ra replaces all."),
        })
    }

    /// Carries out a key that leaves the editor open, and returns what the writer is told.
    fn press(&mut self, key: Key) -> Outcome<Text> {
        let count = self.lines.len();
        let news = match key {
            Key::List(lines) => self.lines[self.find(lines)?].join("\n"),
            Key::Number(lines) => return Ok(self.numbered(self.find(lines)?)),
            Key::Clear => {
                self.splice(0..count, Vec::new())?;
                "The text is cleared.".into()
            }
            Key::Delete(lines) => {
                let lines = self.find(lines)?;
                self.splice(lines.clone(), Vec::new())?;
                if lines.len() == 1 {
                    format!("Deleted line {}.", lines.end)
                } else {
                    format!("Deleted {} lines.", lines.len())
                }
            }
            Key::Insert(number, line) => {
                let before = if number == count + 1 { count } else { self.find(Lines::Between(number, number))?.start };
                self.splice(before..before, vec![line.trim_end().into()])?;
                format!("Inserted line {number}.")
            }
            Key::Change(number, line) => {
                self.splice(self.find(Lines::Between(number, number))?, vec![line.trim_end().into()])?;
                format!("Changed line {number}.")
            }
            Key::Replace { old, new, is_everywhere } => self.replace(old, new, is_everywhere)?,
            Key::Format { lines, indents } => {
                let lines = self.find(lines)?;
                let old = &self.lines[lines.clone()];
                let new = if self.kind == Kind::Script { reflow::script(old) } else { reflow::prose(old, indents) };
                let changed = lines.start..lines.start + new.len();
                self.splice(lines, new)?;
                return Ok(self.numbered(changed));
            }
        };
        Ok(news.into())
    }
}

fn too_long() -> Outcome {
    refuse!("A text has at most {MAX_KIB} KiB, so that line was left out.")
}

fn size_of(lines: &[String]) -> usize {
    lines.iter().map(|line| line.len() + 1).sum()
}

fn lines_of(text: &str) -> Vec<String> {
    text.lines().map(String::from).collect()
}

/// Opens the editor with no text. `on_save` is given the finished one.
pub fn begin(game: &mut Game, me: CharId, on_save: impl Fn(&mut Game, &str) -> Outcome + Send + 'static) -> Outcome {
    open_on(game, me, "", Kind::Prose, on_save)
}

/// Opens the editor on a text that is there already.
pub fn open_on(
    game: &mut Game,
    me: CharId,
    text: &str,
    kind: Kind,
    on_save: impl Fn(&mut Game, &str) -> Outcome + Send + 'static,
) -> Outcome {
    let connection = game.link_of(me).ok_or("You need a connection for that.")?;
    let lines = lines_of(text.trim_end());
    let draft = Draft { on_save: Box::new(on_save), kind, bytes: size_of(&lines), lines, is_untouched: true };
    let greeting = if draft.lines.is_empty() {
        "Type or paste the text."
    } else {
        game.tell(me, draft.numbered(0..draft.lines.len()));
        "What you type is added to that text."
    };
    game.sessions.of(connection).dialog = Some(Dialog::Editing(Box::new(draft)));
    game.reply(me, Style::Notice.on(format!("{greeting}\n{HINT}")))
}

/// Takes a typed line, and returns the dialog unless the editor has closed. ROM's keys and tbaMUD's both work.
pub fn take_line(game: &mut Game, connection: ConnectionId, mut draft: Box<Draft>, line: &str) -> Option<Dialog> {
    let me = game.sessions.of(connection).character?;
    draft.is_untouched = false;
    let outcome = match line.trim() {
        "@" | "/s" => match (draft.on_save)(game, &draft.text()) {
            Ok(()) => return None,
            refused => refused,
        },
        ".q" | "/a" => {
            game.tell(me, "The text is thrown away.");
            return None;
        }
        ".h" | "/h" => game.reply(me, keys::table()),
        _ => match keys::read(line) {
            Some(key) => key.and_then(|key| draft.press(key)).and_then(|news| game.reply(me, news)),
            None => draft.splice(draft.lines.len()..draft.lines.len(), vec![line.trim_end().into()]),
        },
    };
    game.report(me, outcome);
    Some(Dialog::Editing(draft))
}

/// Closes the editor before a restart, and shows the text so far so that it can be copied.
pub(super) fn give_back(game: &mut Game, connection: ConnectionId) {
    let dialog = &mut game.sessions.of(connection).dialog;
    let Some(Dialog::Editing(draft)) = dialog.take_if(|dialog| matches!(dialog, Dialog::Editing(_))) else { return };
    let notice = Style::Bad.on("Stop typing: the editor is closing. To begin again, here is your text so far:\n");
    game.send(connection, notice.and(draft.text()));
}
