//! Paying players. What they cannot take, being away or having their hands full, is kept until they `collect` it.

use std::collections::BTreeMap;
use std::mem;

use serde::{Deserialize, Serialize};

use super::HAS_DEALINGS;
use crate::game::core::feature::{StateKind, VaultKind, VaultTerms, Verdict, ensure};
use crate::game::core::questions::Answers;
use crate::game::core::{Feature, Game, Happening, Outcome, saving};
use crate::game::engine::combat::experience;
use crate::game::engine::things::describe::describe;
use crate::game::engine::things::disposal::{self, Fate};
use crate::game::engine::things::limits;
use crate::record::{Section, format1};
use crate::rules::{Gold, PlayerName, Vnum};
use crate::text::Style;
use crate::world::{CharId, ItemId, Place, Purse, VaultId};

/// With this many things waiting, a player can start nothing that might add to them.
const MAX_WAITING: usize = 1000;

pub const FEATURE: Feature = Feature {
    name: "payouts",
    states: &[StateKind::of::<Debts>()],
    vaults: &[VaultKind::of::<SavedDebt>()],
    hears: Some(hear),
    answers: Answers { may_delete: Some(may_delete), ..Answers::NONE },
    audit: Some(audit),
    ..Feature::NONE
};

/// All that is owed to players.
#[derive(Default)]
struct Debts {
    by_owner: BTreeMap<PlayerName, Debt>,
    owners: BTreeMap<VaultId, PlayerName>,
}

/// What is owed to one player: the gold and items in a vault, and some XP.
struct Debt {
    vault: VaultId,
    xp: u64,
}

impl Game {
    fn debts(&self) -> &Debts {
        self.states.get()
    }

    fn debts_mut(&mut self) -> &mut Debts {
        self.states.get_mut()
    }
}

/// The terms of a vault that is kept for a player.
#[derive(Serialize, Deserialize)]
pub enum SavedDebt {
    V1(format1::Account),
}

impl Section for SavedDebt {
    const NAME: &'static str = "debt";
}

impl VaultTerms for SavedDebt {
    fn of(game: &Game, vault: VaultId) -> Option<SavedDebt> {
        let owner = game.debts().owners.get(&vault)?;
        let xp = game.debts().by_owner[owner].xp;
        Some(SavedDebt::V1(format1::Account { owner: owner.clone(), xp }))
    }

    fn restore(self, game: &mut Game, vault: VaultId) {
        let SavedDebt::V1(format1::Account { owner, xp }) = self;
        insert_debt(game, owner, Debt { vault, xp });
    }
}

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Entered(me) => on_login(game, me),
        Happening::Renamed { old, new } => {
            if let Some(debt) = game.debts_mut().by_owner.remove(old) {
                game.world.touch_vault(debt.vault);
                insert_debt(game, new.clone(), debt);
            }
        }
        Happening::Deleted(name) => write_off(game, name),
        _ => {}
    }
}

/// What was owed to a character that the staff deleted goes with it.
fn write_off(game: &mut Game, name: &PlayerName) {
    let Some(debt) = game.debts_mut().by_owner.get_mut(name) else { return };
    debt.xp = 0;
    let vault = debt.vault;
    for item in game.world[vault].items().to_vec() {
        disposal::destroy(game, item, Fate::Erased);
    }
    game.world.move_gold_up_to(Purse::Vault(vault), Purse::Outside, Gold::MAX);
    close_if_empty(game, name);
}

fn may_delete(game: &Game, name: &PlayerName) -> Outcome {
    if game.debts().by_owner.contains_key(name) {
        return Err(HAS_DEALINGS.into());
    }
    Ok(())
}

fn audit(game: &Game) -> Verdict {
    let Debts { by_owner, owners } = game.debts();
    ensure(by_owner.len() == owners.len(), "the index of debts is out of date")?;
    for (owner, debt) in by_owner {
        ensure(owners.get(&debt.vault) == Some(owner), "a debt is filed under the wrong player")?;
        ensure(game.world.has_vault(debt.vault), "a debt has no vault")?;
    }
    Ok(())
}

/// Refuses a player who has too much waiting. Paying cannot fail, so whatever may end in a payment asks this first.
pub fn must_have_room(game: &Game, name: &PlayerName) -> Outcome {
    let waiting = game.world.burden_of_all(waiting_for(game, name).iter().copied());
    if waiting.count >= MAX_WAITING {
        refuse!("You have {MAX_WAITING} things or more waiting. Make room, and 'collect' some of them first.");
    }
    Ok(())
}

pub(super) fn is_owed(game: &Game, name: &PlayerName) -> bool {
    game.debts().by_owner.contains_key(name)
}

/// The items that are kept for a player.
pub fn waiting_for<'a>(game: &'a Game, name: &PlayerName) -> &'a [ItemId] {
    game.debts().by_owner.get(name).map_or(&[], |debt| game.world[debt.vault].items())
}

fn insert_debt(game: &mut Game, owner: PlayerName, debt: Debt) {
    let debts = game.debts_mut();
    debts.owners.insert(debt.vault, owner.clone());
    debts.by_owner.insert(owner, debt);
}

/// The vault of what is owed to a player. It is created if there is none yet.
fn open_vault(game: &mut Game, owner: &PlayerName) -> VaultId {
    if let Some(debt) = game.debts().by_owner.get(owner) {
        return debt.vault;
    }
    let vault = game.world.create_vault();
    insert_debt(game, owner.clone(), Debt { vault, xp: 0 });
    vault
}

fn close_if_empty(game: &mut Game, owner: &PlayerName) {
    let Some(&Debt { vault, xp }) = game.debts().by_owner.get(owner) else { return };
    if xp == 0 && game.world[vault].gold() == Gold::NONE && game.world[vault].items().is_empty() {
        game.debts_mut().by_owner.remove(owner);
        game.debts_mut().owners.remove(&vault);
        game.world.remove_vault(vault);
    }
}

/// The part of a payment that a player could not take.
struct Leftover {
    gold: Gold,
    items: Vec<ItemId>,
}

impl Leftover {
    fn is_empty(&self) -> bool {
        self.gold == Gold::NONE && self.items.is_empty()
    }
}

/// Hands over as much as the player has room for.
fn hand_over(game: &mut Game, to: CharId, from: Purse, gold: Gold, items: &[ItemId]) -> Leftover {
    let paid = game.world.move_gold_up_to(from, Purse::Character(to), gold);
    let mut leftover = Leftover { gold: Gold(gold.0 - paid.0), items: Vec::new() };
    for &item in items {
        // What they have had on loan from a pool stays where it is, and so stays on if it is worn.
        if game.world.bearer(item) == Some(to) {
            continue;
        }
        if limits::room_for(&game.world, to, to, &[item], &[]).is_ok() {
            game.world.move_item(item, Place::Carried(to));
        } else {
            leftover.items.push(item);
        }
    }
    leftover
}

/// Gets gold and items to a player whatever state they are in. It cannot fail.
pub fn pay(game: &mut Game, name: &PlayerName, from: Purse, gold: Gold, items: &[ItemId]) {
    for &item in items {
        game.world.set_pool(item, None);
    }
    let leftover = match game.world.player_named(name) {
        Some(player) => hand_over(game, player, from, gold, items),
        None => Leftover { gold, items: items.to_vec() },
    };
    if leftover.is_empty() {
        return;
    }

    let vault = open_vault(game, name);
    game.world.move_gold_up_to(from, Purse::Vault(vault), leftover.gold);
    for &item in &leftover.items {
        game.world.move_item(item, Place::Vault(vault));
    }
    let kept = describe(&game.world, &leftover.items, leftover.gold, "");
    game.tell_named(name, Style::Notice.on(format!("You have no room for {kept}. Make some, and type 'collect'.")));
}

/// Gives the player new gold, and a new copy of each of the objects.
pub fn issue(game: &mut Game, me: CharId, gold: Gold, objects: &[Vnum]) {
    let Ok(player) = game.player(me) else { return };
    let name = player.name.clone();
    let floor = Place::Floor(game.world[me].room());
    let mut items = Vec::new();
    for vnum in objects {
        if let Some(proto) = game.world.atlas.objects.get(vnum).cloned() {
            items.push(game.world.create_object(&proto, floor));
        }
    }
    if gold > Gold::NONE || !items.is_empty() {
        let gifts = describe(&game.world, &items, gold, "");
        game.tell(me, Style::Good.on(format!("You are given {gifts}.")));
        pay(game, &name, Purse::Outside, gold, &items);
        for item in items {
            game.announce(Happening::Issued(item));
        }
    }
}

/// Gives XP to a player now, or at their next login if they are not in the game.
pub fn pay_xp(game: &mut Game, name: &PlayerName, xp: u64) {
    if xp == 0 {
        return;
    }
    if let Some(player) = game.world.player_named(name) {
        experience::gain(game, player, xp);
        return;
    }
    let vault = open_vault(game, name);
    game.world.touch_vault(vault);
    if let Some(debt) = game.debts_mut().by_owner.get_mut(name) {
        debt.xp = debt.xp.saturating_add(xp);
    }
}

/// Pays the XP that is owed, and tells the player what else is waiting.
fn on_login(game: &mut Game, me: CharId) {
    let Some(player) = game.world[me].player() else { return };
    let name = player.name.clone();
    let Some(debt) = game.debts_mut().by_owner.get_mut(&name) else { return };
    let vault = debt.vault;
    let xp = mem::take(&mut debt.xp);
    game.world.touch_vault(vault);
    pay_xp(game, &name, xp);

    let waiting = describe(&game.world, game.world[vault].items(), game.world[vault].gold(), "");
    if !waiting.is_empty() {
        game.tell(me, Style::Notice.on(format!("Waiting for you: {waiting}. Type 'collect'.")));
    }
    close_if_empty(game, &name);
}

pub fn collect(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let name = game.player(me)?.name.clone();
    let vault = game.debts().by_owner.get(&name).ok_or("Nothing is waiting for you.")?.vault;
    let gold = game.world[vault].gold();
    let mut items = game.world[vault].items().to_vec();
    let leftover = hand_over(game, me, Purse::Vault(vault), gold, &items);

    items.retain(|&item| game.world.bearer(item) == Some(me));
    let collected = describe(&game.world, &items, Gold(gold.0 - leftover.gold.0), "nothing");
    let mut answer = format!("You collect {collected}.");
    if !leftover.is_empty() {
        let kept = describe(&game.world, &leftover.items, leftover.gold, "");
        answer += &format!(" You have no room for {kept}, which is kept for you.");
    }
    close_if_empty(game, &name);
    saving::confirm(game, me, answer);
    Ok(())
}

/// Empties a vault into what is owed to the player, to be collected.
pub fn hold_all(game: &mut Game, name: &PlayerName, from: VaultId) {
    let vault = open_vault(game, name);
    game.world.move_gold_up_to(Purse::Vault(from), Purse::Vault(vault), Gold::MAX);
    let items = game.world[from].items().to_vec();
    for item in items {
        game.world.move_item(item, Place::Vault(vault));
    }
}
