//! What happens to a line before it is a command: its flaws, dialogs, the pager, `!` and aliases.

use std::collections::VecDeque;

use super::{answers, history, idling};
use crate::command;
use crate::game::commands;
use crate::game::core::sessions::{Line, QueuedLine};
use crate::game::core::{Effect, Game, control, pager};
use crate::text::{ConnectionId, Flaw, MAX_LINE, Style, words};
use crate::world::{CharId, Switch};

pub fn run(game: &mut Game, connection: ConnectionId, line: Line) {
    let was_typed = line.is_typed();
    let line = match line {
        Line::Expanded(line) => line,
        Line::Typed(input) => {
            if let Some(flaw) = input.flaw {
                game.send(connection, Style::Notice.on(describe(flaw)));
            }
            if input.flaw == Some(Flaw::TooLong) {
                return;
            }
            input.line
        }
    };
    let is_activity = was_typed && !line.trim().is_empty();
    if is_activity && let Some(me) = game.sessions.of(connection).character {
        idling::note_activity(game, me);
    }

    let session = game.sessions.of(connection);
    if let Some(dialog) = session.dialog.take() {
        answers::reply(game, connection, dialog, line);
        return;
    }
    let Some(me) = session.character else { return };
    if pager::takes(game, connection, line.trim()) {
        return;
    }
    if was_typed {
        run_typed_command(game, connection, me, line);
    } else {
        commands::run(game, me, &line);
    }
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

fn run_typed_command(game: &mut Game, connection: ConnectionId, me: CharId, line: String) {
    let typed = line.trim();
    if typed.is_empty() {
        return;
    }
    if !game.control.snoops.is_empty() && !commands::may_hold_secret(game, me, typed) {
        control::relay(game, connection, &format!("> {typed}").into());
    }
    if typed == "--" {
        game.tell(me, "You have no commands waiting.");
        return;
    }

    let history = &mut game.sessions.of(connection).history;
    let line = match history::recall(history, typed) {
        Ok(line) => line,
        Err(refusal) => return game.tell(me, refusal),
    };
    history::remember(history, &line);

    match expand(game, me, &line) {
        Expansion::NoAlias => commands::run(game, me, &line),
        Expansion::Lines(lines) => run_expansion(game, connection, me, lines),
        Expansion::TooLong => {
            game.tell(me, format!("That alias grew past {MAX_LINE} bytes, so it was not run. Give it fewer words."));
        }
    }
}

/// The commands that a typed line would stand for.
pub(super) fn commands_of(game: &Game, me: CharId, typed: &str, history: &VecDeque<String>) -> Vec<String> {
    let Ok(line) = history::recall(history, typed.trim()) else { return Vec::new() };
    match expand(game, me, &line) {
        Expansion::NoAlias => vec![line],
        Expansion::Lines(lines) => lines,
        Expansion::TooLong => Vec::new(),
    }
}

/// Parts a line at its semicolons if the player wants that, and expands their aliases in each part.
fn expand(game: &Game, me: CharId, line: &str) -> Expansion {
    if !game.world[me].wants(Switch::Semicolons) || !line.contains(';') || commands::keeps_semicolons(game, me, line) {
        return expand_alias(game, me, line);
    }
    let mut lines = Vec::new();
    let mut length = 0;
    for part in command::split_at_semicolons(line) {
        let expanded = match expand_alias(game, me, &part) {
            Expansion::NoAlias => vec![part],
            Expansion::Lines(lines) => lines,
            Expansion::TooLong => return Expansion::TooLong,
        };
        length += expanded.iter().map(|line| line.len() + 1).sum::<usize>();
        if length > MAX_LINE + 1 {
            return Expansion::TooLong;
        }
        lines.extend(expanded);
    }
    if lines.is_empty() { Expansion::NoAlias } else { Expansion::Lines(lines) }
}

/// What a player's aliases make of a line.
enum Expansion {
    NoAlias,
    Lines(Vec<String>),
    TooLong,
}

fn expand_alias(game: &Game, me: CharId, line: &str) -> Expansion {
    let Some(player) = game.world[me].player() else { return Expansion::NoAlias };
    let aliases = &player.preferences.aliases;
    // Most players have none, and are spared the copy of the verb in lower case.
    if aliases.is_empty() {
        return Expansion::NoAlias;
    }
    let Some(line) = command::split(line) else { return Expansion::NoAlias };
    let Some(template) = aliases.get(&line.verb.to_lowercase()) else { return Expansion::NoAlias };
    match command::expand_alias(template, line.arguments) {
        Some(lines) => Expansion::Lines(lines),
        None => Expansion::TooLong,
    }
}

/// Runs the first line of an alias, and puts the others at the front of the queue.
fn run_expansion(game: &mut Game, connection: ConnectionId, me: CharId, mut lines: Vec<String>) {
    let first = lines.remove(0);
    let number = game.sessions.running_line();
    let queue = &mut game.sessions.of(connection).queue;
    for line in lines.into_iter().rev() {
        queue.push_front(QueuedLine { number, line: Line::Expanded(line) });
    }
    commands::run(game, me, &first);
}

/// Carries out `--`, which jumps the queue that it empties.
pub fn cancel_queue(game: &mut Game, connection: ConnectionId) {
    let dropped = std::mem::take(&mut game.sessions.of(connection).queue);
    game.sessions.of(connection).reflexes = 0;
    if let Some(me) = game.sessions.of(connection).character {
        // There may be no run to stop.
        let _ = commands::travel::stop(game, me, ());
    }
    let typed = dropped.iter().filter(|queued| queued.line.is_typed()).count();
    // The `--` itself is one more line that has been taken.
    for _ in 0..=typed {
        game.effects.push(Effect::LineTaken(connection));
    }
    game.send(connection, format!("{} cancelled.", words::count(dropped.len(), "waiting command")));
}
