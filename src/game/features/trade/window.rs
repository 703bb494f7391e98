//! The trade window: two columns, with one's own side on the left.

use super::counter::Counter;
use super::phase::Phase;
use super::wares::Ware;
use super::{Offer, counter_for};
use crate::game::core::{Game, Outcome, Scene};
use crate::game::engine::things::describe::{contents, full_name, thing_in_full};
use crate::game::engine::things::facts;
use crate::rules::Gold;
use crate::text::update::{Particulars, Thing, Trade, TradeSide, Update};
use crate::text::{Style, Table, Text, words};
use crate::world::{CharId, ItemId, World};

const COLUMN_WIDTH: usize = 36;

/// One side of the window.
struct Column {
    /// The side as clients are sent it.
    side: TradeSide,
    /// The items as they are printed, with those that are alike counted together.
    lines: Vec<String>,
}

impl Column {
    fn of_player(world: &World, who: CharId, offer: &Offer) -> Column {
        let side = TradeSide {
            name: words::capitalised(world[who].name()),
            items: offer.items.iter().map(|&item| thing_in_full(world, item)).collect(),
            gold: offer.gold.0,
            offered: offer.phase.has_offered(),
            dealt: offer.phase == Phase::Dealt,
        };
        let lines = words::tally(offer.items.iter().map(|&item| item_line(world, item)));
        Column { side, lines }
    }

    /// A keeper has always agreed, since it sets the prices.
    fn of_keeper(world: &World, counter: &Counter, wanted: &[Ware], gold: Gold) -> Column {
        let lines = words::tally(wanted.iter().map(|ware| ware.name(world)));
        let side = TradeSide {
            name: words::capitalised(world[counter.keeper].name()),
            items: wanted.iter().map(|ware| ware_in_full(world, ware)).collect(),
            gold: gold.0,
            offered: true,
            dealt: true,
        };
        Column { side, lines }
    }

    /// The cells of the column, from its heading down.
    fn cells(&self, world: &World, title: &str) -> Vec<Text> {
        let state = if self.side.dealt {
            "deal!"
        } else if self.side.offered {
            "offer made"
        } else {
            "choosing"
        };
        let mut cells = vec![Style::Heading.on(format!("{title}: {state}")), Text::from("-".repeat(COLUMN_WIDTH))];
        for line in &self.lines {
            cells.push(Style::Item.on(line));
        }
        if self.side.gold > 0 {
            cells.push(Style::Item.on(world.coins(Gold(self.side.gold))));
        } else if self.lines.is_empty() {
            cells.push(Style::Item.on("(nothing)"));
        }
        cells
    }
}

fn ware_in_full(world: &World, ware: &Ware) -> Thing {
    let particulars = match ware {
        Ware::Stock(item) => thing_in_full(world, *item).particulars,
        Ware::Shelf(proto) => {
            Some(Particulars { worth: proto.value.0, state: "", facts: facts::of_object(world.rules(), proto, None) })
        }
    };
    Thing { id: String::new(), name: ware.name(world), contents: Vec::new(), particulars }
}

/// The worth is shown so that a cheap thing cannot pass for a dear one of the same name.
fn item_line(world: &World, id: ItemId) -> String {
    let item = &world[id];
    if item.contents().is_empty() {
        return format!("{} [worth {}]", full_name(world, id), item.value());
    }
    let contents = contents(world, id);
    format!("{} [worth {}]\n  holding {contents}", item.name(), item.proto.value)
}

pub fn show(game: &mut Game, me: CharId) -> Outcome {
    let counter = counter_for(game, me)?;
    let [mine, theirs] = columns(game, me, counter.as_ref())?;
    let hint = next_step_hint(&game.world, &mine.side, &theirs.side, counter.as_ref());
    game.tell(me, side_by_side(&game.world, &mine, &theirs));
    game.tell(me, Style::Notice.on(hint));
    send_columns(game, me, [mine, theirs])
}

/// Tells both sides what `me` did, and shows them the window.
pub fn show_both(game: &mut Game, me: CharId, to_me: &str, to_partner: &str) -> Outcome {
    let partner = game.trades().offers[&me].partner;
    Scene::of(me).target(partner).show_three(game, to_me, to_partner, "");
    if game.world[partner].is_player() {
        show(game, partner)?;
    }
    show(game, me)
}

/// Sends the window to a client that draws it, and prints nothing.
pub fn send(game: &mut Game, me: CharId) -> Outcome {
    let counter = counter_for(game, me)?;
    let columns = columns(game, me, counter.as_ref())?;
    send_columns(game, me, columns)
}

fn send_columns(game: &mut Game, me: CharId, [mine, theirs]: [Column; 2]) -> Outcome {
    let offers = &game.trades().offers;
    let their_offer = offers.get(&offers[&me].partner);
    let wait = their_offer.map_or(0, |offer| offer.dealable_at.since(game.world.now).whole_seconds());
    let trade = Trade { mine: mine.side, theirs: theirs.side, wait, is_with_keeper: their_offer.is_none() };
    game.reply(me, Update::Trade(Some(trade)))
}

/// The player's own side, and then their partner's.
fn columns(game: &Game, me: CharId, counter: Option<&Counter>) -> Outcome<[Column; 2]> {
    let world = &game.world;
    let offer = &game.trades().offers[&me];
    let mut mine = Column::of_player(world, me, offer);
    let theirs = match counter {
        Some(counter) => {
            let balance = counter.balance(game, &offer.wanted, &offer.items)?;
            mine.side.gold = balance.customer_pays.0;
            Column::of_keeper(world, counter, &offer.wanted, balance.keeper_pays)
        }
        None => {
            let their_offer = game.trades().offers.get(&offer.partner).ok_or("The trade is off.")?;
            Column::of_player(world, offer.partner, their_offer)
        }
    };
    Ok([mine, theirs])
}

fn next_step_hint(world: &World, mine: &TradeSide, theirs: &TradeSide, counter: Option<&Counter>) -> String {
    if !mine.offered {
        return match counter {
            Some(_) => "'trade add ITEM' sells, 'trade ask ITEM' buys. Then 'trade offer'.".into(),
            None => {
                world.words().fill("'trade add ITEM' or 'trade add N {gold}', then 'trade offer'. Or 'trade cancel'.")
            }
        };
    }
    if theirs.offered && !mine.dealt {
        return "Type 'trade deal' to agree, or 'trade cancel'.".into();
    }
    format!("Waiting for {}. You can still 'trade cancel'.", theirs.name)
}

fn side_by_side(world: &World, mine: &Column, theirs: &Column) -> Table {
    let mut left = mine.cells(world, "You");
    let mut right = theirs.cells(world, &theirs.side.name);
    let height = left.len().max(right.len());
    left.resize(height, Text::default());
    right.resize(height, Text::default());

    let mut table = Table::new(&[]).divided();
    for (left, right) in left.into_iter().zip(right) {
        table.row([left, right]);
    }
    table
}
