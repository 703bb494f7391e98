//! A clan's treasury and store, and the ledger of all that goes in and out.

use serde::{Deserialize, Serialize};

use super::ranks::Right;
use super::{ClanId, Seat};
use crate::command::Pick;
use crate::game::core::questions::Act;
use crate::game::core::{Game, Outcome, audit_log, find, gates, pager, saving};
use crate::game::engine::exchange::{self, Side};
use crate::game::engine::things::describe::{describe, full_name, particulars};
use crate::rules::{Gold, PlayerName, Position, WallTime};
use crate::text::{Output, Style, Table, words};
use crate::world::{CharId, ItemId};

/// What is in a container counts too.
const MOST_STORED: usize = 300;
/// The audit log has the older ones.
const MOST_ENTRIES: usize = 300;

/// One line of a ledger. It is saved, so it never changes.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Entry {
    at: WallTime,
    by: PlayerName,
    what: String,
    /// What the treasury held afterwards.
    balance: Gold,
}

#[derive(Clone, Copy)]
enum Way {
    In,
    Out,
}

/// The store is no way to be handed a potion in the middle of a fight.
fn seat_at_leisure(game: &Game, me: CharId) -> Outcome<Seat> {
    let seat = game.seat(me)?;
    gates::require_position(game, me, Position::Resting)?;
    if game.world[me].fighting.is_some() {
        refuse!("Not in the middle of a fight!");
    }
    Ok(seat)
}

/// Moves goods between a member and their clan, and enters that in the ledger.
fn transfer(game: &mut Game, me: CharId, seat: Seat, way: Way, items: Vec<ItemId>, gold: Gold) -> Outcome {
    let (giver, taker, verb) = match way {
        Way::In => (Side::person(me, items, gold), Side::vault(seat.clan, Vec::new(), Gold::NONE), "put in"),
        Way::Out => (Side::vault(seat.clan, items, gold), Side::person(me, Vec::new(), Gold::NONE), "took out"),
    };
    exchange::swap(game, me, [&giver, &taker])?;
    let goods = describe(&game.world, &giver.items, gold, "nothing");
    let what = format!("{verb} {goods}");
    let balance = game.world[seat.clan].gold();
    audit_log::record(game, me, audit_log::Kind::Clan, format!("{}: {what}", game.clan(seat.clan).name));
    let entry = Entry { at: game.wall, by: seat.name, what, balance };
    let ledger = &mut game.clan_mut(seat.clan).ledger;
    if ledger.len() >= MOST_ENTRIES {
        ledger.remove(0);
    }
    ledger.push(entry);
    let answer = match (way, gold == Gold::NONE) {
        (Way::In, true) => format!("You put {goods} in the clan's store."),
        (Way::Out, true) => format!("You get {goods} from the clan's store."),
        (Way::In, false) => format!("You deposit {goods}. The treasury holds {balance}."),
        (Way::Out, false) => format!("You withdraw {goods}. The treasury holds {balance}."),
    };
    saving::confirm(game, me, answer);
    Ok(())
}

/// With no sum, it is all that the player has in hand.
pub(super) fn deposit(game: &mut Game, me: CharId, sum: Option<Gold>) -> Outcome {
    let seat = seat_at_leisure(game, me)?;
    let sum = sum.unwrap_or(game.world[me].gold());
    if sum == Gold::NONE {
        refuse!("You have no {} in hand.", game.world.words().coins);
    }
    transfer(game, me, seat, Way::In, Vec::new(), sum)
}

pub(super) fn withdraw(game: &mut Game, me: CharId, sum: Option<Gold>) -> Outcome {
    let seat = seat_at_leisure(game, me)?;
    seat.must_have(game, Right::Withdraw)?;
    let held = game.world[seat.clan].gold();
    let sum = sum.unwrap_or(held);
    if held == Gold::NONE {
        refuse!("The treasury is empty.");
    }
    if sum > held {
        refuse!("The treasury holds only {}.", game.world.coins(held));
    }
    transfer(game, me, seat, Way::Out, Vec::new(), sum)
}

pub(super) fn put(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    seat_at_leisure(game, me)?;
    let items = game.find_carried(me, &pick)?;
    for &item in &items {
        // The script of an earlier one may have done away with it, and then the exchange says so.
        if game.world.item(item).is_some() {
            game.may_act(me, Act::LetGo(item))?;
        }
    }
    let seat = game.seat(me)?;
    let stored = game.world[seat.clan].items().iter().chain(&items).copied();
    if game.world.burden_of_all(stored.filter(|&item| game.world.item(item).is_some())).count > MOST_STORED {
        refuse!("The store has no room for that. It holds {MOST_STORED} things, counting what is in containers.");
    }
    transfer(game, me, seat, Way::In, items, Gold::NONE)
}

fn find_stored(game: &Game, clan: ClanId, pick: &Pick) -> Outcome<Vec<ItemId>> {
    let stored = find::newest_first(game.world[clan].items());
    let found = pick.choose_best(stored, |&item| find::item_fit(pick, &game.world[item]));
    if found.is_empty() {
        refuse!("The store has nothing like that. 'clan store' lists what it has.");
    }
    Ok(found)
}

pub(super) fn get(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let seat = seat_at_leisure(game, me)?;
    seat.must_have(game, Right::Get)?;
    let items = find_stored(game, seat.clan, &pick)?;
    transfer(game, me, seat, Way::Out, items, Gold::NONE)
}

pub(super) fn show_item(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    find::only_one(&pick)?;
    let item = find_stored(game, game.seat(me)?.clan, &pick)?[0];
    game.reply(me, particulars(&game.world, item).trim_end().to_owned())
}

pub(super) fn show_store(game: &mut Game, me: CharId) -> Outcome {
    let vault = &game.world[game.seat(me)?.clan];
    let mut outputs: Vec<Output> = vec![format!("The treasury holds {}.", game.world.coins(vault.gold())).into()];
    if vault.items().is_empty() {
        outputs.push("The store is empty. 'clan put ITEM' puts something in it.".into());
    } else {
        let names = words::tally(find::newest_first(vault.items()).map(|item| full_name(&game.world, item)));
        outputs.push("The store holds:".into());
        outputs.extend(names.into_iter().map(|name| Style::Item.on(format!("  {name}")).into()));
        outputs.push(Style::Faint.on("'clan show ITEM' gives its figures, and 'clan get ITEM' takes it.").into());
    }
    pager::page(game, me, outputs)
}

/// The ledger, newest first.
pub(super) fn ledger(game: &Game, clan: ClanId) -> Output {
    let mut table = Table::new(&["When (UTC)", "Who", "What", "Treasury"]);
    for Entry { at, by, what, balance } in game.clan(clan).ledger.iter().rev() {
        table.row([at.to_string(), by.to_string(), what.clone(), format!("{:>8}", balance.0)]);
    }
    if table.is_empty() { "Nothing has been put in or taken out yet.".into() } else { table.into() }
}
