//! The text editor: lines are gathered until one that is only `@`. It takes a paste of any speed.

use super::dialog::Dialog;
use super::{Game, Outcome};
use crate::text::{ConnectionId, Style};
use crate::world::CharId;

const MAX_KIB: usize = 64;
const MAX_BYTES: usize = MAX_KIB * 1024;
const KEYS: &str = "End with @ on a line of its own. .s shows it, .d drops the last line, .c clears it, .q gives up.";

/// What is done with the finished text. If it refuses, the editor stays open and the text is kept.
type OnSave = Box<dyn Fn(&mut Game, &str) -> Outcome + Send>;

/// A text that is being written.
pub struct Draft {
    on_save: OnSave,
    lines: Vec<String>,
    bytes: usize,
}

impl Draft {
    fn text(&self) -> String {
        self.lines.join("\n")
    }

    fn has_room_for(&self, line: &str) -> bool {
        self.bytes + line.len() < MAX_BYTES
    }

    fn push(&mut self, line: &str) {
        let line = line.trim_end();
        self.bytes += line.len() + 1;
        self.lines.push(line.into());
    }

    fn drop_last_line(&mut self) {
        if let Some(line) = self.lines.pop() {
            self.bytes -= line.len() + 1;
        }
    }

    fn clear(&mut self) {
        self.lines.clear();
        self.bytes = 0;
    }
}

/// Opens the editor. `on_save` is given the finished text.
pub fn begin(game: &mut Game, me: CharId, on_save: impl Fn(&mut Game, &str) -> Outcome + Send + 'static) -> Outcome {
    let connection = game.link_of(me).ok_or("You need a connection for that.")?;
    let draft = Draft { on_save: Box::new(on_save), lines: Vec::new(), bytes: 0 };
    game.sessions.of(connection).dialog = Some(Dialog::Editing(Box::new(draft)));
    game.reply(me, Style::Notice.on(format!("Type or paste the text.\n{KEYS}")))
}

/// Takes a typed line, and returns the dialog unless the editor has closed. ROM's keys and tbaMUD's both work.
pub fn take_line(game: &mut Game, connection: ConnectionId, mut draft: Box<Draft>, line: &str) -> Option<Dialog> {
    let me = game.sessions.of(connection).character?;
    match line.trim() {
        "@" | "/s" => {
            let outcome = (draft.on_save)(game, &draft.text());
            if outcome.is_ok() {
                return None;
            }
            game.report(me, outcome);
        }
        ".q" | "/a" => {
            game.tell(me, "The text is thrown away.");
            return None;
        }
        ".s" | "/l" => game.tell(me, draft.text()),
        ".h" | "/h" => game.tell(me, KEYS),
        ".c" | "/c" => draft.clear(),
        ".d" => draft.drop_last_line(),
        _ if draft.has_room_for(line) => draft.push(line),
        _ => {
            let warning = format!("A text has at most {MAX_KIB} KiB, so that line was left out.");
            game.tell(me, Style::Bad.on(warning));
        }
    }
    Some(Dialog::Editing(draft))
}

/// Closes the editor before a restart, and shows the text so far so that it can be copied.
pub(super) fn give_back(game: &mut Game, connection: ConnectionId) {
    let dialog = &mut game.sessions.of(connection).dialog;
    let Some(Dialog::Editing(draft)) = dialog.take_if(|dialog| matches!(dialog, Dialog::Editing(_))) else { return };
    let notice = Style::Bad.on("Stop typing: the editor is closing. To begin again, here is your text so far:\n");
    game.send(connection, notice.and(draft.text()));
}
