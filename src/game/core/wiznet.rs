//! The staff's channel, on which the game also tells them its news.

use super::Game;
use crate::rules::Rank;
use crate::text::{Colour, Style};
use crate::world::CharId;

/// Those in the game, of that rank or above, who have wiznet on.
pub fn listeners(game: &Game, least: Rank) -> Vec<CharId> {
    let has_wiznet_on = |id: CharId| game.world[id].player_flags().is_some_and(|flags| !flags.wiznet_off);
    game.roster
        .iter()
        .filter(|&(_, &rank)| rank >= least)
        .filter_map(|(name, _)| game.world.player_named(name))
        .filter(|&id| has_wiznet_on(id))
        .collect()
}

/// Tells news to the moderators and those above them.
pub fn notify(game: &mut Game, news: &str) {
    // It may quote a player, so it is not in the faint style of advice, whose commands are links.
    let line = Style::Colour(Colour::Grey).on(format!("[wiznet] {news}"));
    game.tell_each(listeners(game, Rank::Moderator), line);
}
