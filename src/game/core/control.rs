//! Staff in other bodies, and staff who snoop. Both change where output goes.

use std::collections::BTreeMap;

use super::{Effect, Game};
use crate::rules::Rank;
use crate::text::{ConnectionId, Output, Style};
use crate::world::CharId;

const SNOOP_WIDTH: usize = 76;

/// Who has switched into what, and who snoops on whom.
#[derive(Default)]
pub struct Control {
    /// The mobile that each has switched into, which may have died since.
    pub puppets: BTreeMap<CharId, CharId>,
    /// Whom each is snooping on.
    pub snoops: BTreeMap<CharId, CharId>,
    /// The highest rank that may be acted on, while a script that a builder can edit is running.
    pub ceiling: Option<Rank>,
}

impl Game {
    /// The member of staff who has switched into this mobile, if they are still in the game.
    pub fn puppeteer_of(&self, mobile: CharId) -> Option<CharId> {
        let puppeteer = self.world.character(mobile)?.mobile()?.puppeteer;
        puppeteer.filter(|&who| self.world.character(who).is_some())
    }

    /// The body that a player's commands move.
    pub fn acting(&self, me: CharId) -> CharId {
        match self.control.puppets.get(&me) {
            Some(&mobile) if self.world.character(mobile).is_some() => mobile,
            _ => me,
        }
    }
}

/// Copies what is sent on a connection to whoever snoops on it.
pub fn relay(game: &mut Game, from: ConnectionId, output: &Output) {
    if game.control.snoops.is_empty() {
        return;
    }
    let snoops = game.control.snoops.iter().filter(|&(_, &victim)| game.link_of(victim) == Some(from));
    let snoopers: Vec<ConnectionId> = snoops.filter_map(|(&snooper, _)| game.link_of(snooper)).collect();
    for snooper in snoopers {
        for line in output.lines(SNOOP_WIDTH) {
            game.sessions.owe_prompt(snooper);
            let marked = Style::Faint.on("% ").and(line);
            game.effects.push(Effect::Send(snooper, marked.into()));
        }
    }
}
