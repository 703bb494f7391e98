//! Long answers, a window at a time.

use super::{Game, Outcome};
use crate::text::{ConnectionId, Output, Window};
use crate::world::CharId;

/// As the client reports it, unless the player has set it. A height of 0 never pages.
pub fn window_of(game: &Game, me: CharId) -> Window {
    let reported = game.link_of(me).and_then(|link| game.sessions.all.get(&link)).map(|session| session.window);
    let (reported, chosen) = (reported.unwrap_or_default(), game.world[me].player().map(|player| &player.preferences));
    Window {
        width: chosen.and_then(|chosen| chosen.width).unwrap_or(reported.width),
        height: chosen.and_then(|chosen| chosen.page_length).unwrap_or(reported.height),
    }
}

/// A handler's last step.
pub fn page(game: &mut Game, me: CharId, outputs: Vec<Output>) -> Outcome {
    let (Some(connection), window) = (game.link_of(me), window_of(game, me)) else { return Ok(()) };
    let lines: Vec<_> = outputs
        .iter()
        .flat_map(|output| {
            output.lines_for(window.width.into(), game.world[me].wants(crate::world::Switch::Screenreader))
        })
        .collect();
    if window.height == 0 || lines.len() < window.height.into() {
        outputs.into_iter().for_each(|output| game.send(connection, output));
    } else {
        game.sessions.of(connection).unread = lines.into();
        next_page(game, connection, me);
    }
    Ok(())
}

fn next_page(game: &mut Game, connection: ConnectionId, me: CharId) {
    let room = usize::from(window_of(game, me).height).saturating_sub(2).max(1);
    let unread = &mut game.sessions.of(connection).unread;
    for line in unread.drain(..room.min(unread.len())).collect::<Vec<_>>() {
        game.send(connection, line);
    }
}

/// Whether the line was meant for the pager. Any other line closes the pager and is then run as usual.
pub fn takes(game: &mut Game, connection: ConnectionId, line: &str) -> bool {
    let session = game.sessions.of(connection);
    let Some(me) = session.character.filter(|_| !session.unread.is_empty()) else { return false };
    if line.is_empty() {
        next_page(game, connection, me);
    } else {
        session.unread.clear();
    }
    line.is_empty() || line.eq_ignore_ascii_case("q")
}
