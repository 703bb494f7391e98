//! Staff in other bodies, and staff who snoop. Both change where output goes.

use std::collections::BTreeMap;

use super::{Effect, Game};
use crate::text::{Output, Style};
use crate::world::CharId;

const SNOOP_WIDTH: usize = 76;

/// Who has switched into what, and who snoops on whom.
#[derive(Default)]
pub struct Control {
    /// The mobile that each has switched into, which may have died since.
    pub puppets: BTreeMap<CharId, CharId>,
    /// Whom each is snooping on.
    pub snoops: BTreeMap<CharId, CharId>,
}

impl Game {
    pub fn puppeteer_of(&self, mobile: CharId) -> Option<CharId> {
        self.world.character(mobile)?.mobile()?.puppeteer.filter(|&who| self.world.character(who).is_some())
    }

    /// The body that a player's commands move.
    pub fn acting(&self, me: CharId) -> CharId {
        self.control.puppets.get(&me).copied().filter(|&mobile| self.world.character(mobile).is_some()).unwrap_or(me)
    }
}

/// Copies what is sent on a connection to whoever snoops on it.
pub fn relay(game: &mut Game, from: crate::text::ConnectionId, output: &Output) {
    let snoopers = game.control.snoops.iter().filter(|&(_, &victim)| game.link_of(victim) == Some(from));
    for link in snoopers.filter_map(|(&snooper, _)| game.link_of(snooper)).collect::<Vec<_>>() {
        for line in output.lines(SNOOP_WIDTH) {
            game.sessions.owe_prompt(link);
            game.effects.push(Effect::Send(link, Style::Faint.on("% ").and(line).into()));
        }
    }
}
