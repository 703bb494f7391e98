//! What happens to a line before it is a command: its flaws, dialogs, the pager, `!` and aliases.

use super::answers;
use crate::command;
use crate::game::commands;
use crate::game::core::sessions::Queued;
use crate::game::core::{Effect, Game, control, pager};
use crate::text::{ConnectionId, Flaw, MAX_LINE, Style, words};
use crate::world::CharId;

pub fn run(game: &mut Game, connection: ConnectionId, queued: Queued) {
    let (line, was_typed) = match queued {
        Queued::Expanded(line) => (line, false),
        Queued::Typed(input) => {
            if let Some(flaw) = input.flaw {
                game.send(connection, Style::Notice.on(describe(flaw)));
            }
            if input.flaw == Some(Flaw::TooLong) {
                return;
            }
            (input.line, true)
        }
    };
    if let Some(me) = game.sessions.of(connection).character.filter(|_| was_typed && !line.trim().is_empty()) {
        crate::game::session::idling::note_activity(game, me);
    }
    let session = game.sessions.of(connection);
    if let Some(dialog) = session.dialog.take() {
        return answers::reply(game, connection, dialog, line);
    }
    let Some(me) = session.character else { return };

    if pager::takes(game, connection, line.trim()) {
        return;
    }
    if was_typed { typed_command(game, connection, me, line) } else { commands::run(game, me, &line) }
}

fn describe(flaw: Flaw) -> String {
    match flaw {
        Flaw::TooLong => {
            format!("That line was too long (over {MAX_LINE} bytes), so it was not run. Send it in parts.")
        }
        Flaw::NotUtf8 => "That line was not valid UTF-8, so it was read as Latin-1. Set your client to UTF-8.".into(),
        Flaw::ControlCodes => "Control codes, such as arrow keys or colours, were removed from that line.".into(),
    }
}

fn typed_command(game: &mut Game, connection: ConnectionId, me: CharId, mut line: String) {
    match line.trim() {
        "" => return,
        typed if !commands::may_hold_secret(game, me, typed) => {
            control::relay(game, connection, &format!("> {typed}").into());
        }
        _ => {}
    }
    let session = game.sessions.of(connection);
    match line.trim() {
        "--" => return game.tell(me, "You have no commands waiting."),
        "!" if session.last_line.is_empty() => return game.tell(me, "There is no command to repeat yet."),
        "!" => line.clone_from(&session.last_line),
        _ => session.last_line.clone_from(&line),
    }
    let aliases = game.world[me].player().map(|player| &player.preferences.aliases).filter(|all| !all.is_empty());
    let expansion = aliases.zip(command::split(&line)).and_then(|(aliases, line)| {
        aliases.get(&line.verb.to_lowercase()).map(|template| command::expand_alias(template, line.arguments))
    });
    match expansion {
        None => commands::run(game, me, &line),
        Some(None) => {
            game.tell(me, format!("That alias grew past {MAX_LINE} bytes, so it was not run. Give it fewer words."))
        }
        Some(Some(mut lines)) => {
            let (first, number) = (lines.remove(0), game.sessions.running_line());
            let queue = &mut game.sessions.of(connection).queue;
            lines.into_iter().rev().for_each(|line| queue.push_front((number, Queued::Expanded(line))));
            commands::run(game, me, &first);
        }
    }
}

/// `--`, which jumps the queue that it empties.
pub fn cancel_queue(game: &mut Game, connection: ConnectionId) {
    let dropped = std::mem::take(&mut game.sessions.of(connection).queue);
    let typed = dropped.iter().filter(|(_, queued)| matches!(queued, Queued::Typed(_))).count();
    game.effects.extend((0..=typed).map(|_| Effect::LineTaken(connection)));
    game.send(connection, format!("{} cancelled.", words::count(dropped.len(), "waiting command")));
}
