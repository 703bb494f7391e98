//! Shops and trades on the page: what is offered on a keeper or a player, the shop's window, and requests to trade.

use super::counter::Counter;
use super::requests::askers;
use super::wares::Ware;
use super::{keeps_shop, pets};
use crate::game::core::pointing::{Likelihood, Offers, Subject, item_handle, person_handle};
use crate::game::core::{Game, Outcome, find, sight};
use crate::game::engine::senses::goods;
use crate::game::engine::things::facts;
use crate::rules::Gold;
use crate::text::page::{Action, Field, Invitation, Row, Sheet, WindowName};
use crate::text::words;
use crate::world::{CharId, World};

/// The most of one ware that the window offers to buy at once.
const MOST_AT_ONCE: u64 = 20;

pub(super) fn offer(game: &Game, me: CharId, subject: Subject, offers: &mut Offers) {
    let world = &game.world;
    if world[me].fighting.is_some() {
        return;
    }
    let has_keeper =
        || world.room_of(me).people().iter().any(|&id| keeps_shop(world, id) && sight::sees(world, me, id));
    match subject {
        Subject::Person(id) if keeps_shop(world, id) => {
            offers.add(Likelihood::Likely, || Action::opening("Shop", WindowName::Shop));
        }
        Subject::Person(id) if id != me && world[id].is_player() => {
            offers.add(Likelihood::Likely, || Action::new("Trade", format!("trade with {}", person_handle(id))));
        }
        Subject::Item(_) if subject.carried(world, me).is_some() && has_keeper() => {
            offers.add(Likelihood::Rare, || Action::opening("Sell", WindowName::Shop));
        }
        Subject::Room if pets::is_shop(game, me) => {
            offers.add(Likelihood::Likely, || Action::opening("Shop", WindowName::Shop));
        }
        _ => {}
    }
}

pub(super) fn invitations(game: &Game, me: CharId) -> Vec<Invitation> {
    if game.trades().requests.is_empty() || game.trades().offers.contains_key(&me) {
        return Vec::new();
    }
    let invitation = |asker: CharId| Invitation {
        question: format!("{} asks to trade with you.", game.world[asker].name()),
        seconds: game.trades().requests[&asker].expires_at.since(game.world.now).whole_seconds(),
        answers: [
            Action::new("Accept", format!("trade accept {}", person_handle(asker))),
            Action::new("Decline", format!("trade decline {}", person_handle(asker))),
        ],
    };
    askers(game, me).into_iter().map(invitation).collect()
}

pub(super) fn sheet(game: &mut Game, me: CharId) -> Outcome<Sheet> {
    if pets::is_shop(game, me) {
        return pets::sheet(game, me);
    }
    let counter = Counter::here(game, me)?;
    let world = &game.world;
    let mut sheet = Sheet::new(WindowName::Shop, words::capitalised(world[counter.keeper].name()));
    let wares = counter.wares(world).iter().map(|line| ware_row(world, me, &counter, line)).collect();
    sheet.list("Buy", wares, "There is nothing for sale just now.");

    let mut wanted = Vec::new();
    let carried = find::newest_first(world[me].carried()).filter(|&item| sight::sees_item(world, me, item));
    for (item, count) in goods::alike(world, carried) {
        let Ok(price) = counter.offer_for(game, item) else { continue };
        let mut row = goods::row(world, me, item, count);
        row.note = world.coins(price);
        row.actions.push(Action::new("Sell", format!("sell {}", item_handle(world, item))));
        wanted.push(row);
    }
    sheet.list("Sell", wanted, "You are carrying nothing that is wanted here.");
    Ok(sheet)
}

/// The row for one line of the keeper's list, which holds all the wares that are alike.
fn ware_row(world: &World, me: CharId, counter: &Counter, line: &[Ware]) -> Row {
    let ware = &line[0];
    let number = ware.mark(world).number();
    let Gold(price) = counter.price(world, ware);
    let mut row = match ware {
        Ware::Stock(item) => goods::row(world, me, *item, line.len()),
        Ware::Shelf(proto) => Row {
            detail: facts::of_object(world.rules(), proto, None),
            comparison: goods::comparison(world, me, proto),
            ..Row::new(number, ware.name(world))
        },
    };
    row.note = world.coins(Gold(price));
    let affordable = world[me].gold().0 / price;
    if affordable == 0 {
        row.note += ", which you lack";
        return row;
    }
    row.actions.push(Action::new("Buy", format!("buy {number}")));
    let is_used_up = ware.proto(world).slots().next().is_none() || ware.proto(world).ammo().is_some();
    if is_used_up && affordable > 1 && matches!(ware, Ware::Shelf(_)) {
        let count = Field::number("How many", 2, affordable.min(MOST_AT_ONCE)).then(format!("#{number}"));
        row.actions.push(Action::new("Several", "buy").asking(count));
    }
    row
}
