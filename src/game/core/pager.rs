//! The pager, which shows long output a window at a time.

use super::{Game, Outcome};
use crate::text::{ConnectionId, Output, Style, Text, Window, words};
use crate::world::{CharId, Switch};

/// The most lines of one answer. No list that the game itself limits comes near it.
const MOST_LINES: usize = 5000;

/// The size of a player's window: what they have set, or else what their client reports. A height of 0 never pages.
pub fn window_of(game: &Game, me: CharId) -> Window {
    let session = game.link_of(me).and_then(|link| game.sessions.all.get(&link));
    let reported = session.map(|session| session.window).unwrap_or_default();
    let Some(player) = game.world[me].player() else { return reported };
    Window {
        width: player.preferences.width.unwrap_or(reported.width),
        height: player.preferences.page_length.unwrap_or(reported.height),
    }
}

/// Sends the output, in pages if it is too long for the window. It returns success, so that a handler can end with it.
pub fn page(game: &mut Game, me: CharId, outputs: Vec<Output>) -> Outcome {
    let Some(connection) = game.link_of(me) else { return Ok(()) };
    let window = window_of(game, me);
    let has_screen_reader = game.world[me].wants(Switch::Screenreader);
    let mut lines: Vec<Text> =
        outputs.iter().flat_map(|output| output.lines_for(window.width.into(), has_screen_reader)).collect();

    let is_cut = lines.len() > MOST_LINES;
    if is_cut {
        let left_out = words::count(lines.len() - MOST_LINES, "more line");
        lines.truncate(MOST_LINES);
        lines.push(Style::Notice.on(format!("... and {left_out}, which is too many to show at once.")));
    }

    let fits = window.height == 0 || lines.len() < window.height.into();
    if fits {
        let outputs = if is_cut { lines.into_iter().map(Output::Line).collect() } else { outputs };
        for output in outputs {
            game.send(connection, output);
        }
    } else {
        game.sessions.of(connection).unread = lines.into();
        next_page(game, connection, me);
    }
    Ok(())
}

fn next_page(game: &mut Game, connection: ConnectionId, me: CharId) {
    let height = usize::from(window_of(game, me).height);
    let page_length = height.saturating_sub(2).max(1);
    let unread = &mut game.sessions.of(connection).unread;
    let count = page_length.min(unread.len());
    let page: Vec<Text> = unread.drain(..count).collect();
    for line in page {
        game.send(connection, line);
    }
}

/// Whether the line was meant for the pager. Any other line closes the pager and is then run as usual.
pub fn takes(game: &mut Game, connection: ConnectionId, line: &str) -> bool {
    let session = game.sessions.of(connection);
    let Some(me) = session.character else { return false };
    if session.unread.is_empty() {
        return false;
    }
    if line.is_empty() {
        next_page(game, connection, me);
        return true;
    }
    session.unread.clear();
    line.eq_ignore_ascii_case("q")
}
