//! The `market` command.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt, value};
use nom::sequence::{preceded, terminated};

use super::{Listing, Price, file, take_down};
use crate::area::RoomFlag;
use crate::command::{Parse, Pick, amount, end, keyword, number, pick, pick_before};
use crate::game::core::{Game, Outcome, audit_log, pager, saving};
use crate::game::engine::exchange::{Side, escrow, must_be_at, payouts, swap};
use crate::game::engine::things::describe::{describe, full_name, particulars};
use crate::rules::{Gold, PlayerName};
use crate::text::{Style, Table, words};
use crate::world::{CharId, ItemId};

const MAX_LISTINGS_EACH: usize = 20;
const MOST_SHOWN: usize = 300;

#[derive(Clone)]
pub enum Asking<'a> {
    Gold(Gold),
    Item(Pick<'a>),
}

#[derive(Clone)]
pub enum MarketCommand<'a> {
    List(Option<Pick<'a>>),
    Sell(Pick<'a>, Asking<'a>),
    Buy(u64),
    Show(u64),
    Withdraw(u64),
    Collect,
}

pub fn grammar(input: &str) -> Parse<'_, MarketCommand<'_>> {
    let asking = alt((terminated(amount, end).map(Asking::Gold), pick.map(Asking::Item)));
    alt((
        preceded(keyword("sell"), cut((pick_before("for"), asking)))
            .map(|(item, asking)| MarketCommand::Sell(item, asking)),
        preceded(keyword("buy"), cut(number)).map(MarketCommand::Buy),
        preceded(keyword("show"), cut(number)).map(MarketCommand::Show),
        preceded(keyword("withdraw"), cut(number)).map(MarketCommand::Withdraw),
        value(MarketCommand::Collect, keyword("collect")),
        preceded(opt(keyword("list")), opt(pick)).map(MarketCommand::List),
    ))
    .parse(input)
}

pub fn market(game: &mut Game, me: CharId, command: MarketCommand) -> Outcome {
    if !matches!(command, MarketCommand::Collect) {
        must_be_at(game, me, RoomFlag::Market)?;
    }
    match command {
        MarketCommand::List(filter) => list(game, me, filter),
        MarketCommand::Sell(pick, asking) => sell(game, me, &pick, asking),
        MarketCommand::Buy(number) => buy(game, me, number),
        MarketCommand::Show(number) => show(game, me, number),
        MarketCommand::Withdraw(number) => withdraw(game, me, number),
        MarketCommand::Collect => payouts::collect(game, me, ()),
    }
}

fn listing(game: &Game, number: u64) -> Outcome<&Listing> {
    game.market()
        .listings
        .get(&number)
        .ok_or_else(|| format!("There is no listing {number}; it may have been sold. Type 'market'.").into())
}

pub fn show(game: &mut Game, me: CharId, number: u64) -> Outcome {
    let Listing { vault, seller, price } = listing(game, number)?;
    game.reply(
        me,
        format!("{}\nFrom {seller}, for {}.", particulars(&game.world, game.world[*vault].items()[0]), price.words()),
    )
}

/// By order of the staff.
pub fn send_back(game: &mut Game, number: u64, may_touch: impl Fn(&Game, &PlayerName) -> Outcome) -> Outcome {
    let (vault, seller) = listing(game, number).map(|listing| (listing.vault, listing.seller.clone()))?;
    may_touch(game, &seller)?;
    payouts::hold_all(game, &seller, vault);
    take_down(game, number);
    game.tell_named(
        &seller,
        Style::Notice.on(format!("The staff have taken down your listing {number}. Type 'collect'.")),
    );
    Ok(())
}

pub fn list(game: &mut Game, me: CharId, filter: Option<Pick>) -> Outcome {
    let (world, mut table) = (&game.world, Table::new(&["No.", "Item", "Price", "Seller"]));
    let all =
        game.market().listings.iter().rev().map(|(number, listing)| (number, listing, world[listing.vault].items()[0]));
    let is_meant = |item: ItemId, seller: &PlayerName| {
        let proto = &world[item].proto;
        filter.as_ref().is_none_or(|pick| pick.matches(&proto.keywords, &proto.name) || pick.is(seller.as_str()))
    };
    for (number, listing, item) in all.filter(|(_, listing, item)| is_meant(*item, &listing.seller)).take(MOST_SHOWN) {
        table.row([format!("{number:>3}"), full_name(world, item), listing.price.words(), listing.seller.to_string()]);
    }
    if table.is_empty() {
        refuse!(
            "Nothing{} is for sale. To sell, type 'market sell ITEM for PRICE'.",
            if filter.is_some() { " like that" } else { "" }
        );
    }
    pager::page(
        game,
        me,
        vec![table.into(), Style::Faint.on("'market show N' tells more, and 'market buy N' buys.").into()],
    )
}

fn object_named(game: &Game, pick: &Pick) -> Outcome<String> {
    let objects = game
        .world
        .atlas
        .objects
        .values()
        .filter(|proto| !pick.words.is_empty() && pick.matches(&proto.keywords, &proto.name));
    let names: std::collections::BTreeSet<&str> = objects.map(|proto| proto.name.as_str()).collect();
    let typed = pick.words.join(" ");
    let is_typed = |name: &str| {
        name.eq_ignore_ascii_case(&typed)
            || name.split_once(' ').is_some_and(|(_, rest)| rest.eq_ignore_ascii_case(&typed))
    };
    match (names.iter().find(|name| is_typed(name)).or(names.first().filter(|_| names.len() == 1)), names.len()) {
        (Some(name), _) => Ok((*name).into()),
        (None, 0) => refuse!("Nobody has heard of any '{pick}'. Ask for gold, or for a thing by its name."),
        (None, count) => refuse!(
            "'{pick}' could be {count} things, such as {}. Give more of the name.",
            words::list(names.iter().take(4))
        ),
    }
}

fn sell(game: &mut Game, me: CharId, pick: &Pick, asking: Asking) -> Outcome {
    let (seller, item) = (game.player(me)?.name.clone(), game.find_one_carried(me, pick)?);
    if game.market().listings.values().filter(|listing| listing.seller == seller).count() >= MAX_LISTINGS_EACH {
        refuse!("You have {MAX_LISTINGS_EACH} things for sale, which is the most. Withdraw one first.");
    }
    let price = match asking {
        Asking::Gold(gold) => Price::Gold(gold),
        Asking::Item(pick) => Price::Item(object_named(game, &pick)?),
    };
    let (vault, number) = (escrow(game, me, item)?, game.market().last_number + 1);
    let answer = format!(
        "You leave {} for sale, for {}. 'market withdraw {number}' takes it back.",
        full_name(&game.world, item),
        price.words()
    );
    file(game, number, Listing { vault, seller, price });
    saving::confirm(game, me, answer);
    Ok(())
}

fn buy(game: &mut Game, me: CharId, number: u64) -> Outcome {
    let Listing { vault, seller, price } = listing(game, number)?;
    let (vault, seller, world) = (*vault, seller.clone(), &game.world);
    let payment = match price {
        _ if seller == game.player(me)?.name => refuse!("That is your own. 'market withdraw {number}' takes it back."),
        Price::Gold(gold) => Side::person(me, Vec::new(), *gold),
        Price::Item(name) => {
            let alike = world[me].carried().iter().copied().filter(|&item| world[item].name() == *name);
            let best = alike.min_by_key(|&item| {
                (world[item].pool().is_some(), world[item].is_used_up(), world[item].contents().len())
            });
            let item = best.ok_or_else(|| format!("{seller} wants {name} for it, and you are not carrying one."))?;
            if !world[item].contents().is_empty() {
                refuse!("There are things in {name}. Empty it first.");
            } else if world[item].is_used_up() && world[item].liquid.is_none() {
                refuse!("{seller} wants {name}, but not one that is spent.");
            }
            Side::person(me, vec![item], Gold::NONE)
        }
    };
    let goods = Side::vault(vault, world[vault].items().to_vec(), Gold::NONE);
    swap(game, me, [&payment, &goods])?;
    let [paid, got] = [&payment, &goods].map(|side| describe(&game.world, &side.items, side.gold, ""));
    payouts::hold_all(game, &seller, vault);
    take_down(game, number);
    let buyer = game.world[me].name().to_owned();
    audit_log::record(game, me, audit_log::Kind::Sale, format!("bought {got} from {seller} at the market, for {paid}"));
    saving::confirm(game, me, format!("You buy {got} from {seller}, for {paid}."));
    let news = Style::Notice.on(format!("{buyer} has bought {got} from you at the market. Type 'collect' for {paid}."));
    saving::tell_once_saved(game, game.online(&seller).into_iter().collect(), news);
    Ok(())
}

fn withdraw(game: &mut Game, me: CharId, number: u64) -> Outcome {
    let Listing { vault, seller, .. } = listing(game, number)?;
    if *seller != game.player(me)?.name {
        refuse!("That is {seller}'s.");
    }
    let goods = Side::vault(*vault, game.world[*vault].items().to_vec(), Gold::NONE);
    swap(game, me, [&goods, &Side::person(me, Vec::new(), Gold::NONE)])?;
    take_down(game, number);
    saving::confirm(game, me, format!("You take back {}.", describe(&game.world, &goods.items, Gold::NONE, "")));
    Ok(())
}
