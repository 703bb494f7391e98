//! `delete`: a player ends their own character. Whoever takes the name next must inherit nothing.

use super::dialog::Purpose;
use super::{password, presence};
use crate::game::staff::audit;
use crate::game::{Game, Outcome};
use crate::text::Style;
use crate::world::CharId;

fn must_be_free(game: &Game, me: CharId) -> Outcome {
    let player = game.player(me)?;
    if player.rank.is_staff() {
        refuse!("Staff cannot delete themselves. Have your rank revoked first.");
    } else if player.standing.frozen_by.is_some() || game.world[me].fighting.is_some() {
        refuse!("You cannot do that just now.");
    } else if let Some(party) = game.parties.of(&player.name).next() {
        refuse!("Leave your parties first, as in '/quit {}'.", game.parties.name(party));
    } else if game.exchange.has_dealings_with(&player.name) {
        refuse!("You have something at the market, at auction or waiting for 'collect'. See to that first.");
    } else if game.world.items().any(|(_, item)| item.corpse_owner() == Some(&player.name)) {
        refuse!("Empty your corpse first.");
    }
    Ok(())
}

pub fn begin(game: &mut Game, me: CharId, (): ()) -> Outcome {
    must_be_free(game, me)?;
    game.tell(me, Style::Bad.on(format!("This deletes {} and all that you own, for good.", game.world[me].name())));
    password::challenge(game, me, Purpose::Delete)
}

pub(super) fn carry_out(game: &mut Game, me: CharId) -> Outcome {
    must_be_free(game, me)?;
    let name = game.player(me)?.name.clone();
    audit::record(
        game,
        me,
        audit::Kind::Account,
        format!("deleted their character, at level {}", game.world[me].level),
    );
    presence::leave(game, me, &format!("{name} is deleted. Fare well."));
    game.saving.keep_departed(name, None);
    Ok(())
}
