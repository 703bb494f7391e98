//! The shop commands: `list`, `buy`, `sell` and `value`. `buy` and `sell` are one-line trades with a keeper.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, space0};
use nom::combinator::opt;
use nom::sequence::{preceded, terminated};

use super::counter::{Counter, Receipt};
use super::pets;
use super::wares::{Choice, Ware};
use crate::area::{ObjectProto, Remark};
use crate::command::{Parse, Pick, end, number, pick};
use crate::game::core::questions::Act;
use crate::game::core::{Game, Outcome, Refusal, Scene, audit_log, numbering, pager, saving};
use crate::game::engine::things::{each, facts, wear};
use crate::text::{Style, Table, words};
use crate::world::{CharId, ItemId, World};

/// Reads the number of a line, as in "3" or "#3", or else the name of a ware.
pub fn choice(input: &str) -> Parse<'_, Choice<'_>> {
    let line_number = terminated(preceded((space0, opt(char('#'))), number), end);
    alt((line_number.map(Choice::Numbered), pick.map(Choice::Named))).parse(input)
}

pub fn list(game: &mut Game, me: CharId, filter: Option<Pick>) -> Outcome {
    if pets::is_shop(game, me) {
        return pets::list(game, me);
    }
    let counter = Counter::here(game, me)?;
    let world = &game.world;
    let mut table = Table::new(&["No.", "Price", "Stock", "Item"]);
    let lines = counter.wares(world);
    for (index, line) in lines.iter().enumerate() {
        let ware = &line[0];
        let proto = ware.proto(world);
        if let Some(pick) = &filter
            && !pick.matches(&proto.keywords, &proto.name)
        {
            continue;
        }
        let number = index + 1;
        let price = counter.price(world, ware);
        let stock = match ware {
            Ware::Shelf(_) => "-".into(),
            Ware::Stock(_) => line.len().to_string(),
        };
        let name = ware.name(world) + &warning_if_unusable(world, me, proto);
        table.row([format!("{number:>3}"), format!("{price:>5}"), format!("{stock:>5}"), name]);
    }

    let keeper = words::capitalised(world[counter.keeper].name());
    if table.is_empty() {
        let like_that = if filter.is_some() { " like that" } else { "" };
        refuse!("{keeper} has nothing{like_that} for sale just now.");
    }
    let marks = lines.iter().map(|line| line[0].mark(world)).collect();
    numbering::remember(game, me, counter.list(), marks);
    let hint = Style::Faint.on("'buy NAME' or 'buy NUMBER' buys; 'value NAME' tells more first.");
    pager::page(game, me, vec![format!("{keeper} sells:").into(), table.into(), hint.into()])
}

fn warning_if_unusable(world: &World, me: CharId, proto: &ObjectProto) -> String {
    if wear::may_use(world, me, proto).is_ok() {
        String::new()
    } else if proto.level > world[me].level {
        format!(" (from level {})", proto.level)
    } else {
        " (you cannot use it)".into()
    }
}

pub fn buy(game: &mut Game, me: CharId, choice: Choice) -> Outcome {
    if pets::is_shop(game, me) {
        return pets::buy(game, me, choice);
    }
    let counter = Counter::here(game, me)?;
    let wares = counter.choose(game, &choice, &[])?;
    let Receipt { gave, got } = counter.bargain(game, &wares, &[])?;
    Scene::of(me).text(&got).tell_room(game, "$n buys $t.");
    let entry = format!("bought {got} from {}, for {gave}", game.world[counter.keeper].name());
    audit_log::record(game, me, audit_log::Kind::Sale, entry);
    saving::confirm(game, me, format!("You buy {got} for {gave}."));
    Ok(())
}

pub fn sell(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let counter = Counter::here(game, me)?;
    let mut items =
        game.find_carried(me, &pick).map_err(|why| counter.refusal(&game.world, Remark::NotCarried, why))?;
    // "sell all" passes over what the keeper does not want. If that is everything, the player is told the reasons.
    let is_wanted = |&item: &ItemId| counter.offer_for(game, item).is_ok();
    if pick.words.is_empty() && items.iter().any(is_wanted) {
        items.retain(is_wanted);
    }
    each(game, me, items, |game, item| sell_item(game, me, &counter, item))
}

fn sell_item(game: &mut Game, me: CharId, counter: &Counter, item: ItemId) -> Outcome {
    // An earlier item's script may have done away with the keeper.
    game.world.character(counter.keeper).ok_or(Refusal::Silent)?;
    counter.offer_for(game, item)?;
    game.may_act(me, Act::Offer { item, receiver: counter.keeper })?;
    let Receipt { gave, got } = counter.bargain(game, &[], &[item])?;
    Scene::of(me).text(&gave).tell_room(game, "$n sells $t.");
    let entry = format!("sold {gave} to {}, for {got}", game.world[counter.keeper].name());
    audit_log::record(game, me, audit_log::Kind::Sale, entry);
    saving::confirm(game, me, format!("You sell {gave} for {got}."));
    Ok(())
}

/// Tells what the keeper would pay for something carried, or else the particulars of something for sale.
pub fn value(game: &mut Game, me: CharId, choice: Choice) -> Outcome {
    let counter = Counter::here(game, me)?;
    let carried = match &choice {
        Choice::Named(pick) => game.find_one_carried(me, pick),
        Choice::Numbered(_) => Err("Type 'list' for the numbers.".into()),
    };
    let answer = match carried {
        Ok(item) => describe_offer(game, &counter, item)?,
        Err(not_carried) => {
            let Ok(wares) = counter.choose(game, &choice, &[]) else { return Err(not_carried) };
            describe_ware(&game.world, me, &counter, &wares[0])
        }
    };
    game.reply(me, answer)
}

fn describe_offer(game: &Game, counter: &Counter, item: ItemId) -> Outcome<String> {
    let keeper = words::capitalised(game.world[counter.keeper].name());
    let offer = counter.offer_for(game, item)?;
    Ok(format!("{keeper} would pay {} for {}.", game.world.coins(offer), game.world[item].name()))
}

/// A ware's price and facts, and for comparison those of what the player wears in its place.
fn describe_ware(world: &World, me: CharId, counter: &Counter, ware: &Ware) -> String {
    let keeper = words::capitalised(world[counter.keeper].name());
    let price = world.coins(counter.price(world, ware));
    let proto = ware.proto(world);
    let mut text =
        format!("{keeper} asks {price} for {}.\n{}", ware.name(world), facts::of_object(world.rules(), proto, None));
    if let Some(worn) = proto.slots().find_map(|slot| world[me].wearing(slot)) {
        let worn = &world[worn];
        text += &format!(
            "\nIn its place you have {}.\n{}",
            worn.name(),
            facts::of_object(world.rules(), &worn.proto, None)
        );
    }
    text
}
