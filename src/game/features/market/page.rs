//! The market on the page.

use super::{Listing, Price};
use crate::area::RoomFlag;
use crate::game::core::pointing::{Likelihood, Offers, Subject, item_handle};
use crate::game::core::{Game, Outcome};
use crate::game::engine::exchange::must_be_at;
use crate::game::engine::exchange::page::{collecting, price_field, rows_to_sell};
use crate::game::engine::senses::goods;
use crate::text::page::{Action, Field, Row, Sheet, WindowName};
use crate::world::{CharId, ItemId, World};

/// The window is made anew each second, so it has only the newest. `market WORD` finds the others.
const MOST_SHOWN: usize = 100;

pub(super) fn offer(game: &Game, me: CharId, subject: Subject, offers: &mut Offers) {
    if !game.world.room_of(me).has(RoomFlag::Market) {
        return;
    }
    if subject == Subject::Room {
        offers.add(Likelihood::Likely, || Action::opening("Market", WindowName::Market));
    }
    if let Some(item) = subject.carried(&game.world, me) {
        offers.add(Likelihood::Rare, || Action { label: "Sell at the market".into(), ..selling(&game.world, item) });
    }
}

fn selling(world: &World, item: ItemId) -> Action {
    let command = format!("market sell {} for", item_handle(world, item));
    Action::new("Set a price", command).asking(price_field(world, "Price", item))
}

pub(super) fn sheet(game: &mut Game, me: CharId) -> Outcome<Sheet> {
    must_be_at(game, me, RoomFlag::Market)?;
    let name = game.name_of(me)?;
    let world = &game.world;
    let mut sheet = Sheet::new(WindowName::Market, "Market");
    sheet.actions.extend(collecting(game, &name));

    let newest_first = || game.market().listings.iter().rev();
    let mut others = newest_first().filter(|(_, listing)| listing.seller != name);
    let for_sale = others.by_ref().take(MOST_SHOWN).map(|(&number, listing)| buying_row(world, me, number, listing));
    sheet.list("For sale", for_sale.collect(), "Nothing of anyone else's is for sale.");
    if others.next().is_some() {
        sheet.about.push(format!("These are the newest {MOST_SHOWN}."));
        let words = Field::text("An item or a seller", "");
        sheet.actions.push(Action::reading("Search them all", "market list").asking(words));
    }

    let mut own = Vec::new();
    for (&number, listing) in newest_first().filter(|(_, listing)| listing.seller == name) {
        let actions = vec![Action::new("Take back", format!("market withdraw {number}"))];
        own.push(Row { actions, ..listing_row(world, me, listing) });
    }
    sheet.list("Yours", own, "You have nothing for sale.");
    sheet.list("Sell", rows_to_sell(game, me, selling), "You are carrying nothing to sell.");
    Ok(sheet)
}

fn listing_row(world: &World, me: CharId, listing: &Listing) -> Row {
    Row { note: listing.price.words(world), ..goods::row(world, me, listing.item(world), 1) }
}

fn buying_row(world: &World, me: CharId, number: u64, listing: &Listing) -> Row {
    let mut row = listing_row(world, me, listing);
    row.detail += &format!(" From {}.", listing.seller);
    if matches!(listing.price, Price::Gold(price) if price > world[me].gold()) {
        row.note += ", which you lack";
        return row;
    }
    // A seller may ask any price at all, so it is said once more.
    let warning = format!("Buy {} for {}?", row.name, row.note);
    row.actions.push(Action::new("Buy", format!("market buy {number}")).warning(warning));
    row
}
