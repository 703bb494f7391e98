//! The `delete` command, by which a player ends their own character. Whoever takes the name next must inherit nothing.

use super::{password, presence, starting};
use crate::game::core::dialog::Purpose;
use crate::game::core::{Game, Happening, Outcome, audit_log, players};
use crate::rules::PlayerName;
use crate::text::Style;
use crate::world::CharId;

fn must_be_deletable(game: &Game, me: CharId) -> Outcome {
    let player = game.player(me)?;
    if player.rank.is_staff() {
        refuse!("Staff cannot delete themselves. Have your rank revoked first.");
    }
    if player.flags.frozen_by.is_some() || game.world[me].fighting.is_some() {
        refuse!("You cannot do that just now.");
    }
    if player.flags.muted_by.is_some() {
        refuse!("You cannot delete a character that the staff have muted. You can still 'tell' them things.");
    }
    game.may_delete(&player.name)
}

pub fn begin(game: &mut Game, me: CharId, (): ()) -> Outcome {
    must_be_deletable(game, me)?;
    let warning = format!("This deletes {} and all that you own, for good.", game.world[me].name());
    game.tell(me, Style::Bad.on(warning));
    password::ask_for_current(game, me, Purpose::Delete)
}

/// Deletes the character, once the password is right. Things may have changed meanwhile, so it checks again.
pub(super) fn carry_out(game: &mut Game, me: CharId) -> Outcome {
    must_be_deletable(game, me)?;
    let name = game.player(me)?.name.clone();
    let entry = format!("deleted their character, at level {}", game.world[me].level);
    audit_log::record(game, me, audit_log::Kind::Account, entry);
    starting::note_deletion(game, me);
    super::tokens::end_all(game, me);
    presence::leave(game, me, &format!("{name} is deleted. Fare well."));
    erase(game, &name);
    Ok(())
}

/// Deletes a character who has no body, for good.
pub fn erase(game: &mut Game, name: &PlayerName) {
    players::overwrite(game, name, None);
    forget_as_teller(game, name);
    game.announce(Happening::Deleted(name));
}

/// A `reply` that is meant for this character must not reach a namesake.
fn forget_as_teller(game: &mut Game, name: &PlayerName) {
    let players: Vec<CharId> = game.world.players().collect();
    for id in players {
        if let Some(player) = game.world[id].player_mut() {
            player.visit.reply_to.take_if(|teller| teller == name);
        }
    }
}
