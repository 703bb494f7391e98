//! Writing the audit log. An entry is saved in the same commit as what it tells of.

use super::Game;
use crate::record::AuditEntry;
use crate::rules::named;
use crate::world::{Changed, CharId};

named! {
    /// What an entry of the audit log is about.
    pub enum Kind as "kind of entry" { Staff, Trade, Share, Sale, Login, Account, Report, Clan, Duel }
}

pub fn record(game: &mut Game, actor: CharId, kind: Kind, text: String) {
    let name = game.world[actor].name().to_owned();
    record_by(game, name, kind, text);
}

/// Like `record`, but by name, for an actor who may not be in the game.
pub fn record_by(game: &mut Game, actor: String, kind: Kind, text: String) {
    tracing::info!(actor, %kind, text, "audit");
    let entry = AuditEntry { at: game.wall, actor, kind: kind.to_string(), text };
    game.saving.audit_entries.push(entry);
    game.world.mark_changed([Changed::AuditLog]);
}
