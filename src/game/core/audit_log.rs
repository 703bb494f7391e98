//! Writing the audit log. An entry is saved in the same commit as what it tells of.

use super::Game;
use crate::record::AuditEntry;
use crate::rules::named;
use crate::world::{Changed, CharId};

named! {
    pub enum Kind as "kind of entry" { Staff, Trade, Share, Sale, Login, Account, Report }
}

pub fn record(game: &mut Game, actor: CharId, kind: Kind, text: String) {
    record_by(game, game.world[actor].name().to_owned(), kind, text);
}

pub fn record_by(game: &mut Game, actor: String, kind: Kind, text: String) {
    tracing::info!(actor, %kind, text, "audit");
    game.saving.audit_entries.push(AuditEntry { at: game.wall, actor, kind: kind.to_string(), text });
    game.world.mark_changed([Changed::AuditLog]);
}
