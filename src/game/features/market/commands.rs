//! The `market` command.

use std::collections::BTreeSet;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt, value};
use nom::sequence::{preceded, terminated};

use super::{Listing, Price, insert_listing, remove_listing};
use crate::area::RoomFlag;
use crate::command::{Parse, Pick, Which, amount, end, keyword, number, pick, pick_before};
use crate::game::core::questions::Act;
use crate::game::core::{Game, Outcome, audit_log, pager, saving};
use crate::game::engine::exchange::numbers::{self, Series};
use crate::game::engine::exchange::{Side, escrow, must_be_at, payouts, swap};
use crate::game::engine::things::describe::{full_name, particulars};
use crate::rules::{Gold, PlayerName};
use crate::text::Lexicon;
use crate::text::{Style, Table, words};
use crate::world::{CharId, Item, ItemId, World};

const MAX_LISTINGS_EACH: usize = 20;
const MOST_SHOWN: usize = 300;

/// The price that a seller has typed.
#[derive(Clone)]
pub enum Asking<'a> {
    Gold(Gold),
    Item(Pick<'a>),
}

/// One form of the `market` command. The numbers are those of listings.
#[derive(Clone)]
pub enum MarketCommand<'a> {
    List(Option<Pick<'a>>),
    Sell(Pick<'a>, Asking<'a>),
    Buy(u64),
    Show(u64),
    Withdraw(u64),
    Collect,
}

pub fn grammar<'a>(words: &Lexicon, input: &'a str) -> Parse<'a, MarketCommand<'a>> {
    let amount = |input| amount(words, input);
    let asking = alt((terminated(amount, end).map(Asking::Gold), pick.map(Asking::Item)));
    let sell = preceded(keyword("sell"), cut((pick_before("for"), asking)));
    alt((
        sell.map(|(item, asking)| MarketCommand::Sell(item, asking)),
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

fn find_listing(game: &Game, number: u64) -> Outcome<&Listing> {
    match game.market().listings.get(&number) {
        Some(listing) => Ok(listing),
        None => refuse!("There is no listing {number}; it may have been sold. Type 'market'."),
    }
}

pub fn show(game: &mut Game, me: CharId, number: u64) -> Outcome {
    let listing = find_listing(game, number)?;
    let item = particulars(&game.world, listing.item(&game.world));
    let answer = format!("{item}\nFrom {}, for {}.", listing.seller, listing.price.words(&game.world));
    game.reply(me, answer)
}

/// Takes a listing down by order of the staff, and keeps the item for its seller to collect.
pub fn return_to_seller(game: &mut Game, number: u64, may_touch: impl Fn(&Game, &PlayerName) -> Outcome) -> Outcome {
    let listing = find_listing(game, number)?;
    let vault = listing.vault;
    let seller = listing.seller.clone();
    may_touch(game, &seller)?;
    payouts::hold_all(game, &seller, vault);
    remove_listing(game, number);
    let news = format!("The staff have taken down your listing {number}. Type 'collect'.");
    game.tell_named(&seller, Style::Notice.on(news));
    Ok(())
}

/// Lists what is for sale, newest first. The filter may name an item or a seller.
pub fn list(game: &mut Game, me: CharId, filter: Option<Pick>) -> Outcome {
    let world = &game.world;
    let is_meant = |listing: &Listing| {
        let Some(pick) = &filter else { return true };
        let proto = &world[listing.item(world)].proto;
        pick.matches(&proto.keywords, &proto.name) || pick.is(listing.seller.as_str())
    };
    let newest_first = game.market().listings.iter().rev();
    let mut table = Table::new(&["No.", "Item", "Price", "Seller"]);
    for (number, listing) in newest_first.filter(|(_, listing)| is_meant(listing)).take(MOST_SHOWN) {
        let name = full_name(world, listing.item(world));
        table.row([format!("{number:>3}"), name, listing.price.words(&game.world), listing.seller.to_string()]);
    }

    if table.is_empty() {
        let like_that = if filter.is_some() { " like that" } else { "" };
        refuse!("Nothing{like_that} is for sale. To sell, type 'market sell ITEM for PRICE'.");
    }
    let hint = Style::Faint.on("'market show N' tells more, and 'market buy N' buys.");
    pager::page(game, me, vec![table.into(), hint.into()])
}

/// The whole name of the one kind of object that a seller's words mean.
fn object_named(game: &Game, pick: &Pick) -> Outcome<String> {
    if pick.which != Which::Nth(1) {
        let gold = &game.world.words().gold;
        refuse!("A price is {gold} or one thing. For several things, ask for {gold} or use 'trade'.");
    }
    let mut names: BTreeSet<&str> = BTreeSet::new();
    let every = Pick { which: Which::All, ..pick.clone() };
    for proto in every.choose_best(game.world.atlas.objects.values(), |proto| pick.fit(&proto.keywords, &proto.name)) {
        names.insert(&proto.name);
    }
    let typed = pick.words.join(" ");
    if let Some(&name) = names.iter().find(|name| is_whole_name(&typed, name)) {
        return Ok(name.into());
    }
    let Some(&first) = names.first() else {
        refuse!("Nobody has heard of any '{pick}'. Ask for {}, or for a thing by its name.", game.world.words().gold);
    };
    if names.len() > 1 {
        let examples = words::list(names.iter().take(4));
        refuse!("'{pick}' could be {} things, such as {examples}. Give more of the name.", names.len());
    }
    Ok(first.into())
}

/// Whether `typed` is the name, with or without its first word, which is usually an article.
fn is_whole_name(typed: &str, name: &str) -> bool {
    name.eq_ignore_ascii_case(typed) || name.split_once(' ').is_some_and(|(_, rest)| rest.eq_ignore_ascii_case(typed))
}

fn sell(game: &mut Game, me: CharId, pick: &Pick, asking: Asking) -> Outcome {
    let seller = game.player(me)?.name.clone();
    let item = game.find_one_carried(me, pick)?;
    let listed = game.market().listings.values().filter(|listing| listing.seller == seller).count();
    if listed >= MAX_LISTINGS_EACH {
        refuse!("You have {MAX_LISTINGS_EACH} things for sale, which is the most. Withdraw one first.");
    }
    let price = match asking {
        Asking::Gold(gold) => Price::Gold(gold),
        Asking::Item(pick) => Price::Item(object_named(game, &pick)?),
    };

    let vault = escrow(game, me, item)?;
    let number = numbers::next(game, Series::Listings, game.market().last_number);
    let name = full_name(&game.world, item);
    let answer = format!(
        "You leave {name} for sale, for {}. 'market withdraw {number}' takes it back.",
        price.words(&game.world)
    );
    insert_listing(game, number, Listing { vault, seller, price });
    saving::confirm(game, me, answer);
    Ok(())
}

fn buy(game: &mut Game, me: CharId, number: u64) -> Outcome {
    let listing = find_listing(game, number)?;
    let vault = listing.vault;
    let seller = listing.seller.clone();
    if seller == game.player(me)?.name {
        refuse!("That is your own. 'market withdraw {number}' takes it back.");
    }
    let payment = match listing.price.clone() {
        Price::Gold(gold) => Side::person(me, Vec::new(), gold),
        Price::Item(name) => {
            let item = item_to_pay_with(&game.world, me, &name, &seller)?;
            game.may_act(me, Act::LetGo(item))?;
            // A script may have had someone else buy it.
            find_listing(game, number)?;
            Side::person(me, vec![item], Gold::NONE)
        }
    };
    let goods = Side::vault(vault, game.world[vault].items().to_vec(), Gold::NONE);
    swap(game, me, [&payment, &goods])?;

    let paid = payment.describe(&game.world, "");
    let got = goods.describe(&game.world, "");
    payouts::hold_all(game, &seller, vault);
    remove_listing(game, number);

    let buyer = if game.world[me].is_wizinvis() { "Someone" } else { game.world[me].name() }.to_owned();
    audit_log::record(game, me, audit_log::Kind::Sale, format!("bought {got} from {seller} at the market, for {paid}"));
    saving::confirm(game, me, format!("You buy {got} from {seller}, for {paid}."));
    let news = Style::Notice.on(format!("{buyer} has bought {got} from you at the market. Type 'collect' for {paid}."));
    let listeners = Vec::from_iter(game.online(&seller));
    saving::tell_once_saved(game, listeners, news);
    Ok(())
}

/// Of the buyer's items with that name, chooses the cheapest of those that are least likely to be refused.
fn item_to_pay_with(world: &World, me: CharId, name: &str, seller: &PlayerName) -> Outcome<ItemId> {
    let alike =
        world[me].carried().iter().copied().filter(|&id| world[id].vnum().is_some() && world[id].proto.name == name);
    let best = alike.min_by_key(|&id| {
        let item = &world[id];
        (item.pool().is_some(), !is_whole(item), item.contents().len(), item.value())
    });
    let Some(id) = best else { refuse!("{seller} wants {name} for it, and you are not carrying one.") };
    let item = &world[id];
    if !item.contents().is_empty() {
        refuse!("There are things in {name}. Empty it first.");
    }
    if item.is_used_up() && item.liquid.is_none() {
        refuse!("{seller} wants {name}, but not one that is spent.");
    }
    if !is_whole(item) {
        refuse!("{seller} wants {name}, but not one that is partly used.");
    }
    Ok(id)
}

/// Whether none of its ammunition, charges or light has been used.
fn is_whole(item: &Item) -> bool {
    item.liquid.is_some() || item.is_unused()
}

fn withdraw(game: &mut Game, me: CharId, number: u64) -> Outcome {
    let listing = find_listing(game, number)?;
    if listing.seller != game.player(me)?.name {
        refuse!("That is {}'s.", listing.seller);
    }
    let goods = Side::vault(listing.vault, game.world[listing.vault].items().to_vec(), Gold::NONE);
    let seller = Side::person(me, Vec::new(), Gold::NONE);
    swap(game, me, [&goods, &seller])?;
    remove_listing(game, number);
    let taken = goods.describe(&game.world, "");
    saving::confirm(game, me, format!("You take back {taken}."));
    Ok(())
}
