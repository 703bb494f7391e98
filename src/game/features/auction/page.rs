//! Auctions on the page.

use super::Auction;
use crate::game::core::pointing::{Likelihood, Offers, Subject, item_handle};
use crate::game::core::{Game, Outcome};
use crate::game::engine::exchange::page::{collecting, price_field, rows_to_sell};
use crate::game::engine::senses::goods;
use crate::rules::{Gold, PlayerName};
use crate::text::page::{Action, Field, Row, Sheet, WindowName};
use crate::world::{CharId, ItemId, World};

pub(super) fn offer(game: &Game, me: CharId, subject: Subject, offers: &mut Offers) {
    if let Some(item) = subject.carried(&game.world, me) {
        offers.add(Likelihood::Rare, || selling(&game.world, item));
    }
}

fn selling(world: &World, item: ItemId) -> Action {
    let command = format!("auction {} for", item_handle(world, item));
    Action::new("Auction", command).asking(price_field(world, "Lowest bid", item))
}

pub(super) fn sheet(game: &mut Game, me: CharId) -> Outcome<Sheet> {
    let name = game.name_of(me)?;
    let mut sheet = Sheet::new(WindowName::Auctions, "Auctions");
    sheet.actions.extend(collecting(game, &name));
    let open = game.auctions().open.iter();
    let rows = open.map(|(&number, auction)| row(&game.world, me, &name, number, auction)).collect();
    sheet.list("Open", rows, "Nothing is being auctioned.");
    sheet.list("Sell", rows_to_sell(game, me, selling), "You are carrying nothing to sell.");
    Ok(sheet)
}

fn row(world: &World, me: CharId, name: &PlayerName, number: u64, auction: &Auction) -> Row {
    let state = auction.state(world, number);
    let is_leading = auction.bidder.as_ref() == Some(name);
    let top_bid = auction.top_bid(world);
    let mut row = goods::row(world, me, auction.item(world), 1);
    row.seconds = Some(state.seconds);
    row.detail += &format!(" From {}.", state.seller);
    row.note = match &state.bidder {
        Some(_) if is_leading => format!("you lead with {}", world.coins(top_bid)),
        Some(bidder) => format!("{bidder} leads with {}", world.coins(top_bid)),
        None => format!("from {}", world.coins(Gold(state.least_bid))),
    };
    if auction.seller.player() == Some(name) {
        if auction.bidder.is_none() {
            row.actions.push(Action::new("Withdraw", format!("auction cancel {number}")));
        }
    } else if !is_leading && state.least_bid <= world[me].gold().0 {
        // The sum is in the command, so a bid that has been overtaken is refused and never raised.
        let least = state.least_bid;
        row.actions.push(Action::new(format!("Bid {least}"), format!("bid {number} {least}")));
        let sum = Field::number("Your bid", least, world[me].gold().0);
        row.actions.push(Action::new("Bid more", format!("bid {number}")).asking(sum));
    }
    row
}
