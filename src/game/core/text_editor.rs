//! The text editor: lines are gathered until one that is only `@`. It takes a paste of any speed.

use super::dialog::Dialog;
use super::{Game, Outcome};
use crate::text::{ConnectionId, Style};
use crate::world::CharId;

const MAX_BYTES: usize = 64 << 10;
const KEYS: &str = "End with @ on a line of its own. .s shows it, .d drops the last line, .c clears it, .q gives up.";

type Use = Box<dyn Fn(&mut Game, &str) -> Outcome + Send>;

pub struct Composition {
    purpose: Use,
    lines: Vec<String>,
    bytes: usize,
}

pub fn begin(game: &mut Game, me: CharId, purpose: impl Fn(&mut Game, &str) -> Outcome + Send + 'static) -> Outcome {
    let connection = game.link_of(me).ok_or("You need a connection for that.")?;
    game.sessions.of(connection).dialog =
        Some(Dialog::Composing(Box::new(Composition { purpose: Box::new(purpose), lines: Vec::new(), bytes: 0 })));
    game.reply(me, Style::Notice.on(format!("Type or paste the text.\n{KEYS}")))
}

/// ROM's keys and tbaMUD's both work.
pub fn line(game: &mut Game, connection: ConnectionId, mut text: Box<Composition>, line: String) -> Option<Dialog> {
    let me = game.sessions.of(connection).character?;
    match line.trim() {
        "@" | "/s" => {
            let outcome = (text.purpose)(game, &text.lines.join("\n"));
            // If it is refused, the text is kept.
            outcome.as_ref().err()?;
            game.report(me, outcome);
        }
        ".q" | "/a" => return game.reply(me, "The text is thrown away.").ok().and(None),
        ".s" | "/l" => game.tell(me, text.lines.join("\n")),
        ".h" | "/h" => game.tell(me, KEYS),
        ".c" | "/c" => (text.lines, text.bytes) = (Vec::new(), 0),
        ".d" => text.bytes -= text.lines.pop().map_or(0, |line| line.len() + 1),
        _ if text.bytes + line.len() >= MAX_BYTES => game
            .tell(me, Style::Bad.on(format!("A text has at most {} KiB, so that line was left out.", MAX_BYTES >> 10))),
        _ => {
            text.bytes += line.len() + 1;
            text.lines.push(line.trim_end().into());
        }
    }
    Some(Dialog::Composing(text))
}

/// Before a restart, so that it can be copied.
pub fn give_back(game: &mut Game, connection: ConnectionId) {
    if let Some(Dialog::Composing(text)) =
        game.sessions.of(connection).dialog.take_if(|dialog| matches!(dialog, Dialog::Composing(_)))
    {
        let notice = Style::Bad.on("Stop typing: the editor is closing. To begin again, here is your text so far:\n");
        game.send(connection, notice.and(text.lines.join("\n")));
    }
}
