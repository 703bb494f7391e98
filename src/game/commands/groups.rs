//! The commands that serve a quick group and a party alike. The group comes first.

use crate::game::core::{Game, Outcome};
use crate::game::features::{group, party};
use crate::world::CharId;

fn is_only_in_parties(game: &Game, me: CharId) -> bool {
    game.group_of(me).is_empty() && party::is_in_any(game, me)
}

pub fn group(game: &mut Game, me: CharId, words: Option<&str>) -> Outcome {
    match words {
        None if is_only_in_parties(game, me) => party::screens::group(game, me, ()),
        None => group::commands::show(game, me),
        Some(words) => group::commands::change(game, me, words),
    }
}

/// The commands `gtell` and `gsay`.
pub fn tell(game: &mut Game, me: CharId, text: &str) -> Outcome {
    if is_only_in_parties(game, me) {
        party::membership::ptell(game, me, text)
    } else {
        group::commands::say(game, me, text)
    }
}
