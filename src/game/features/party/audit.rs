//! The invariants of parties, their votes and their shares.

use super::{Parties, share};
use crate::game::core::Game;
use crate::game::core::feature::{Verdict, ensure};

pub(super) fn audit(game: &Game) -> Verdict {
    let Parties { all, by_name, by_member, votes, shares, .. } = game.parties();
    ensure(by_name.len() == all.len(), "the index of names is out of date")?;
    for (id, party) in all {
        ensure(game.world.has_vault(*id), "a party has no pool")?;
        ensure(!party.members.is_empty(), "a party has no members")?;
        ensure(by_name.get(&party.name.to_lowercase()) == Some(id), "a party cannot be found by its name")?;
        for name in party.members.keys() {
            let is_listed = by_member.get(name).is_some_and(|parties| parties.contains(id));
            ensure(is_listed, "a member is missing from the index")?;
        }
    }
    for (name, parties) in by_member {
        let is_in_each = parties.iter().all(|&party| game.parties().includes(party, name));
        ensure(is_in_each, "the index has a member who has left")?;
    }
    for vault in game.world.vaults() {
        let has_pooled_loot = !game.world[vault].pooled().is_empty();
        ensure(!has_pooled_loot || all.contains_key(&vault), "loot is pooled for no party")?;
    }
    for party in votes.parties() {
        ensure(all.contains_key(&party), "a vote is open in a party that has gone")?;
    }
    for (&party, share) in shares {
        share::audit(game, party, share)?;
    }
    Ok(())
}
