//! The text editor, on a text that another builder may change while it is open.

use std::cell::RefCell;

use crate::game::core::text_editor::{self, Kind};
use crate::game::core::{Game, Outcome};
use crate::world::CharId;

/// Opens the editor on the text as it is kept, or on `start` if one is given.
///
/// `read` gives the text as it is kept, and is asked again at the end so that a change to it is not lost unseen.
pub(super) fn open(
    game: &mut Game,
    me: CharId,
    start: Option<&str>,
    kind: Kind,
    read: impl Fn(&Game) -> String + Send + 'static,
    save: impl Fn(&mut Game, &str) -> Outcome + Send + 'static,
) -> Outcome {
    let kept = read(game);
    let last_seen = RefCell::new(kept.clone());
    text_editor::open_on(game, me, start.unwrap_or(&kept), kind, move |game, text| {
        let now = read(game);
        if last_seen.replace(now.clone()) != now {
            game.tell(me, now);
            refuse!("Someone has changed the text to that meanwhile. Another @ puts yours in its place; .q keeps it.");
        }
        save(game, text)
    })
}
