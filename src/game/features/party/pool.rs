//! What goes into a party's pool: XP, loot, and the effort that they are divided by.

use super::{PartyId, screens, settle, share};
use crate::command::Pick;
use crate::game::core::questions::Act;
use crate::game::core::{Game, Outcome, Scene, find};
use crate::game::engine::things::{each, wear};
use crate::rules::PlayerName;
use crate::rules::share::Contribution;
use crate::text::Style;
use crate::world::{CharId, ItemId, Place};

/// Adds XP to the pool, and counts it and any loot towards the earner's share.
pub(super) fn credit(game: &mut Game, party: PartyId, earner: &PlayerName, earned: Contribution) {
    let pooled = game.party_mut(party);
    pooled.xp = pooled.xp.saturating_add(earned.xp);
    if let Some(member) = pooled.members.get_mut(earner) {
        member.contribution = member.contribution.plus(earned);
    }
    screens::send_to_members(game, party);
    settle::watch_absences(game, party);
    if earned.xp > 0 {
        let xp = game.world.words().points(earned.xp);
        let news = format!("You gain {xp} for {} (pooled).", game.party(party).name);
        game.tell_named(earner, Style::Faint.on(news));
    }
}

/// Takes a pooled item to the store, unless it is with the player who is about to be given it. Its wearer is told.
pub(super) fn call_in(game: &mut Game, party: PartyId, item: ItemId, winner: Option<&PlayerName>) {
    let bearer = game.world.bearer(item);
    if bearer.is_some() && bearer == winner.and_then(|name| game.world.player_named(name)) {
        return;
    }
    if let Place::Worn(wearer, _) = game.world[item].place() {
        Scene::of(wearer).item(item).style(Style::Notice).tell(game, wearer, "You give up $p, which was only on loan.");
    }
    game.world.move_item(item, Place::Vault(party));
}

/// The lot that words such as "lot 3" name, or else a thing in one of the player's pools.
pub(super) fn item_on_show(game: &Game, me: CharId, pick: &Pick) -> Option<Outcome<ItemId>> {
    let name = &game.world[me].player()?.name;
    let number = match pick.words[..] {
        [number] => number.parse().ok(),
        [lot, number] if lot.eq_ignore_ascii_case("lot") => number.parse().ok(),
        _ => None,
    };
    if let Some(number) = number {
        return share::item_of_lot(game, name, number);
    }
    let pooled = game.parties().of(name).flat_map(|party| game.world[party].pooled().iter().copied());
    pick.choose_best(pooled, |&item| find::item_fit(pick, &game.world[item])).first().copied().map(Ok)
}

/// `stash`: puts pooled things that the player holds into their party's vault.
pub fn stash(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let pooled = game.world[me].belongings().filter(|&item| game.world[item].pool().is_some());
    let items = game.items_among(me, &pick, pooled);
    if items.is_empty() {
        game.find_carried(me, &pick)?;
        refuse!("Only pooled things can be stashed, and that is your own.");
    }
    each(game, me, items, |game, item| {
        let Some(party) = game.world[item].pool() else { return Ok(()) };
        wear::may_come_off(game, me, item)?;
        game.may_act(me, Act::LetGo(item))?;
        let name = game.party(party).name.clone();
        let scene = Scene::of(me).item(item).text(&name);
        scene.show(game, "You stash $p in the store of $t, until the share.", "$n stashes $p.");
        game.world.move_item(item, Place::Vault(party));
        Ok(())
    })
}
