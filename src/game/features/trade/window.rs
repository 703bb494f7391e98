//! The trade window: two columns, with one's own side on the left.

use super::phase::Phase;
use super::{Offer, counter_for};
use crate::game::core::{Game, Outcome};
use crate::game::engine::things::describe::{describe, full_name, thing};
use crate::rules::Gold;
use crate::text::update::{Thing, Trade, TradeSide, Update};
use crate::text::{Style, Table, Text, words};
use crate::world::{CharId, ItemId, World};

const COLUMN: usize = 36;

fn side(world: &World, who: CharId, offer: &Offer) -> TradeSide {
    let items = offer.items.iter().map(|&item| thing(world, item)).collect();
    TradeSide {
        name: words::capitalised(world[who].name()),
        items,
        gold: offer.gold.0,
        offered: offer.phase.has_offered(),
        dealt: offer.phase == Phase::Dealt,
    }
}

/// The worth is shown so that a cheap thing cannot pass for a dear one of the same name.
fn lines(world: &World, items: &[ItemId]) -> Vec<String> {
    let line = |&item: &ItemId| match world[item].contents() {
        [] => format!("{} [worth {}]", full_name(world, item), world[item].value()),
        contents => format!(
            "{} [worth {}]\n  holding {}",
            world[item].name(),
            world[item].proto.value,
            describe(world, contents, Gold::NONE, "")
        ),
    };
    words::tally(items.iter().map(line))
}

pub fn show(game: &mut Game, me: CharId) -> Outcome {
    let counter = counter_for(game, me)?;
    let (world, offer) = (&game.world, &game.trades().offers[&me]);
    let mut mine = side(world, me, offer);
    let (theirs, their_lines) = match (&counter, game.trades().offers.get(&offer.partner)) {
        (Some(counter), _) => {
            let [to_pay, to_get] = counter.balance(game, &offer.wanted, &offer.items)?;
            mine.gold = to_pay.0;
            let names = || offer.wanted.iter().map(|ware| ware.name(world));
            let items = names().map(|name| Thing { id: String::new(), name, contents: Vec::new() }).collect();
            let name = words::capitalised(world[counter.keeper].name());
            (TradeSide { name, items, gold: to_get.0, offered: true, dealt: true }, words::tally(names()))
        }
        (None, other) => {
            let other = other.ok_or("The trade is off.")?;
            (side(world, offer.partner, other), lines(world, &other.items))
        }
    };
    let next = match (mine.offered, theirs.offered, mine.dealt) {
        (false, ..) if counter.is_some() => "'trade add ITEM' sells, 'trade ask ITEM' buys. Then 'trade offer'.".into(),
        (false, ..) => "'trade add ITEM' or 'trade add N gold', then 'trade offer'. Or 'trade cancel'.".into(),
        (true, true, false) => "Type 'trade deal' to agree, or 'trade cancel'.".into(),
        _ => format!("Waiting for {}. You can still 'trade cancel'.", theirs.name),
    };
    let table = columns([("You", &mine, lines(world, &offer.items)), (&theirs.name, &theirs, their_lines)]);
    game.tell(me, table);
    game.tell(me, Style::Notice.on(next));
    game.reply(me, Update::Trade(Some(Trade { mine, theirs })))
}

fn columns(sides: [(&str, &TradeSide, Vec<String>); 2]) -> Table {
    let [left, right] = sides.map(|(name, side, mut lines)| {
        let state = if side.dealt {
            "deal!"
        } else if side.offered {
            "offer made"
        } else {
            "choosing"
        };
        lines.extend((side.gold > 0).then(|| Gold(side.gold).coins()));
        if lines.is_empty() {
            lines.push("(nothing)".into());
        }
        let head = [Style::Heading.on(format!("{name}: {state}")), Text::from("-".repeat(COLUMN))];
        head.into_iter().chain(lines.into_iter().map(|line| Style::Item.on(line))).collect::<Vec<_>>()
    });
    let mut table = Table::new(&[]).divided();
    for row in 0..left.len().max(right.len()) {
        table.row([&left, &right].map(|column| column.get(row).cloned().unwrap_or_default()));
    }
    table
}
