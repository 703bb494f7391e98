//! Trading with a keeper, who prices both sides and evens up in gold. `buy` and `sell` are one-line bargains.

use std::sync::Arc;

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, space0};
use nom::combinator::opt;
use nom::sequence::{preceded, terminated};

use crate::area::{Anti, ObjectFlag, ObjectProto, Shop};
use crate::command::{Parse, Pick, Which, end, number, pick};
use crate::game::core::{Game, Outcome, Scene, audit_log, pager, saving};
use crate::game::engine::exchange::{Side, Trader, swap, tills};
use crate::game::engine::things::describe::{describe, full_name};
use crate::game::engine::things::{each, facts, limits, wear};
use crate::rules::{Date, Gold, Stat};
use crate::text::{Style, Table, words};
use crate::world::{CharId, ItemId, Place, Purse, VaultId, World};

/// A keeper who is at work and willing to serve this customer.
pub(super) struct Counter {
    pub keeper: CharId,
    shop: Arc<Shop>,
    till: VaultId,
    customer: CharId,
}

#[derive(Clone, PartialEq)]
pub(super) enum Ware {
    /// In endless supply.
    Shelf(Arc<ObjectProto>),
    Stock(ItemId),
}

impl Ware {
    fn proto<'a>(&'a self, world: &'a World) -> &'a ObjectProto {
        match self {
            Ware::Shelf(proto) => proto,
            Ware::Stock(item) => &world[*item].proto,
        }
    }

    fn value(&self, world: &World) -> Gold {
        if let Ware::Stock(item) = self { world[*item].value() } else { self.proto(world).value }
    }

    pub fn name(&self, world: &World) -> String {
        if let Ware::Stock(item) = self {
            full_name(world, *item)
        } else {
            let proto = self.proto(world);
            proto.ammo().map_or(proto.name.clone(), |ammo| format!("{} ({})", proto.name, ammo.count))
        }
    }
}

pub enum Choice<'a> {
    Numbered(u64),
    Named(Pick<'a>),
}

pub fn choice(input: &str) -> Parse<'_, Choice<'_>> {
    alt((terminated(preceded((space0, opt(char('#'))), number), end).map(Choice::Numbered), pick.map(Choice::Named)))
        .parse(input)
}

pub(super) fn shop_of(world: &World, keeper: CharId) -> Option<&Arc<Shop>> {
    let (vnum, room) = (world[keeper].vnum()?, world.room_of(keeper).proto.vnum);
    world
        .atlas
        .shops
        .iter()
        .find(|shop| shop.keeper == Some(vnum) && (shop.rooms.is_empty() || shop.rooms.contains(&room)))
}

impl Counter {
    /// The first keeper here who will serve.
    fn here(game: &mut Game, me: CharId) -> Outcome<Counter> {
        let mut first_refusal = None;
        for keeper in game.world.room_of(me).people().to_vec() {
            if shop_of(&game.world, keeper).is_some() {
                match Counter::of(game, me, keeper) {
                    Ok(counter) => return Ok(counter),
                    Err(refusal) => first_refusal = first_refusal.or(Some(refusal)),
                }
            }
        }
        Err(first_refusal.unwrap_or("There is no shopkeeper here.".into()))
    }

    pub fn of(game: &mut Game, customer: CharId, keeper: CharId) -> Outcome<Counter> {
        let (name, hour) = (game.world[keeper].name(), Date::at(game.world.now).hour);
        let shop = shop_of(&game.world, keeper).ok_or_else(|| format!("{name} has nothing to trade."))?.clone();
        let (class, virtue) = (game.player(customer)?.class, game.world[customer].alignment.virtue());
        if !shop.is_open_at(hour) {
            let hours = words::list(shop.hours.iter().map(|span| format!("{}:00 to {}:59", span.start(), span.end())));
            refuse!("The shop is shut. It is {hour}:00, and {name} trades from {hours}.");
        } else if let Some(refused) =
            [Anti::from(class), Anti::from(virtue)].into_iter().find(|&kind| shop.refuses.contains(kind))
        {
            refuse!("{name} will not serve {refused} customers.");
        } else if game.world[keeper].fighting.is_some() {
            refuse!("{name} is busy fighting.");
        }
        let till = tills::open(game, game.world[keeper].vnum().unwrap_or_default(), Some(&shop));
        Ok(Counter { keeper, shop, till, customer })
    }

    /// One entry for each line of the list: things that are alike are together.
    fn wares(&self, world: &World) -> Vec<Vec<Ware>> {
        let on_shelf = self.shop.sells.iter().filter_map(|vnum| world.atlas.objects.get(vnum));
        let mut wares: Vec<Vec<Ware>> = on_shelf.map(|proto| vec![Ware::Shelf(proto.clone())]).collect();
        let in_hand = world[self.keeper].carried().iter().filter(|&&item| {
            let item = &world[item];
            item.proto.value > Gold::NONE && item.vnum().is_some_and(|vnum| !self.shop.sells.contains(&vnum))
        });
        for ware in in_hand.chain(world[self.till].items()).map(|&item| Ware::Stock(item)) {
            match wares.iter_mut().find(|alike| {
                matches!(alike[0], Ware::Stock(_))
                    && alike[0].name(world) == ware.name(world)
                    && alike[0].value(world) == ware.value(world)
            }) {
                Some(alike) => alike.push(ware),
                None => wares.push(vec![ware]),
            }
        }
        wares
    }

    /// Leaves out second-hand things that are `taken` already.
    pub fn choose(&self, world: &World, choice: &Choice, taken: &[Ware]) -> Outcome<Vec<Ware>> {
        let (wares, keeper) = (self.wares(world), world[self.keeper].name());
        let (line, count) = match choice {
            Choice::Numbered(number) => (wares.get((*number as usize).wrapping_sub(1)), 1),
            Choice::Named(Pick { which: Which::All, .. }) => refuse!("Say how many, as in '3 bread'."),
            Choice::Named(pick) => {
                let matching = wares
                    .iter()
                    .filter(|alike| pick.matches(&alike[0].proto(world).keywords, &alike[0].proto(world).name));
                (pick.choose(matching).first().copied(), if let Which::Several(count) = pick.which { count } else { 1 })
            }
        };
        let line = line.ok_or_else(|| format!("{keeper} has no such thing. Type 'list'."))?;
        let free: Vec<Ware> = line.iter().filter(|ware| !taken.contains(ware)).cloned().collect();
        match line[0] {
            _ if count + taken.len() > limits::MAX_CARRIED => refuse!("You cannot carry that many things."),
            Ware::Shelf(_) => Ok(vec![line[0].clone(); count]),
            Ware::Stock(_) if free.len() < count => refuse!("{keeper} has only {} of those.", line.len()),
            Ware::Stock(_) => Ok(free[..count].to_vec()),
        }
    }

    /// Charm is worth up to a tenth off, but never so much that the keeper would buy it back for more.
    pub fn price(&self, world: &World, ware: &Ware) -> Gold {
        let discount = (world[self.customer].stat(Stat::Cha) - Stat::PLAIN).clamp(-10, 10);
        let percent = (u64::from(self.shop.markup) * (100 - discount) as u64 / 100).max(self.shop.offer.into());
        Gold((ware.value(world).0 * percent).div_ceil(100).max(1))
    }

    pub fn offer_for(&self, game: &Game, id: ItemId) -> Outcome<Gold> {
        let (item, keeper) = (&game.world[id], game.world[self.keeper].name());
        let offer = Gold(item.value().0 * u64::from(self.shop.offer) / 100);
        limits::may_part_with(game, id)?;
        if !self.shop.buys.iter().any(|buys| buys.accepts(&item.proto)) {
            match words::list(self.shop.buys.iter().map(|buys| buys.kind).collect::<enumset::EnumSet<_>>()) {
                kinds if kinds.is_empty() => refuse!("{keeper} sells, but does not buy."),
                kinds => refuse!("{keeper} has no use for {}, and buys only certain goods: {kinds}.", item.name()),
            }
        } else if item.has(ObjectFlag::NoSell) || offer == Gold::NONE || (item.is_used_up() && item.liquid.is_none()) {
            refuse!("{keeper} will give nothing for {}.", item.name());
        } else if !item.contents().is_empty() {
            refuse!("There are things in {}. Empty it first.", item.name());
        }
        Ok(offer)
    }

    /// What the customer pays and what the keeper pays. At least one is nothing.
    pub fn balance(&self, game: &Game, wanted: &[Ware], sold: &[ItemId]) -> Outcome<[Gold; 2]> {
        let is_gone = |ware: &Ware| matches!(ware, Ware::Stock(item) if game.world.item(*item).is_none());
        if wanted.iter().any(is_gone) {
            refuse!("Something that you asked for is not there any more.");
        }
        let cost: u64 = wanted.iter().map(|ware| self.price(&game.world, ware).0).sum();
        let credit = sold.iter().map(|&item| Ok(self.offer_for(game, item)?.0)).sum::<Outcome<u64>>()?;
        Ok([Gold(cost.saturating_sub(credit)), Gold(credit.saturating_sub(cost))])
    }

    /// Returns what the customer gave and what they got, in words.
    pub fn bargain(&self, game: &mut Game, wanted: &[Ware], sold: &[ItemId]) -> Outcome<[String; 2]> {
        let [to_pay, to_get] = self.balance(game, wanted, sold)?;
        if self.shop.endless_gold {
            game.world
                .mint(Purse::Vault(self.till), to_get.checked_sub(game.world[self.till].gold()).unwrap_or_default());
        }
        let fetch = |ware: &Ware| match ware {
            Ware::Shelf(proto) => game.world.create_object(proto, Place::Vault(self.till)),
            Ware::Stock(item) => *item,
        };
        let keeper = Side {
            party: Trader::Vault(self.till, Some(self.keeper)),
            items: wanted.iter().map(fetch).collect(),
            gold: to_get,
        };
        let customer = Side::person(self.customer, sold.to_vec(), to_pay);
        let swapped = swap(game, self.customer, [&customer, &keeper]);
        let account =
            swapped.map(|()| [customer, keeper].map(|side| describe(&game.world, &side.items, side.gold, "nothing")));
        tills::tidy(game, self.till, &self.shop);
        account
    }
}

pub fn list(game: &mut Game, me: CharId, filter: Option<Pick>) -> Outcome {
    if crate::game::features::trade::pets::is_shop(game, me) {
        return crate::game::features::trade::pets::list(game, me);
    }
    let counter = Counter::here(game, me)?;
    let (world, mut table) = (&game.world, Table::new(&["No.", "Price", "Stock", "Item"]));
    for (index, alike) in counter.wares(world).iter().enumerate() {
        let (ware, proto) = (&alike[0], alike[0].proto(world));
        let stock = if let Ware::Stock(_) = ware { alike.len().to_string() } else { "-".into() };
        let caution = match wear::may_use(world, me, proto) {
            Ok(()) => String::new(),
            Err(_) if proto.level > world[me].level => format!(" (from level {})", proto.level),
            Err(_) => " (you cannot use it)".into(),
        };
        if filter.as_ref().is_none_or(|pick| pick.matches(&proto.keywords, &proto.name)) {
            table.row([
                format!("{:>3}", index + 1),
                format!("{:>5}", counter.price(world, ware)),
                format!("{stock:>5}"),
                ware.name(world) + &caution,
            ]);
        }
    }
    let keeper = words::capitalised(world[counter.keeper].name());
    if table.is_empty() {
        refuse!("{keeper} has nothing{} for sale just now.", if filter.is_some() { " like that" } else { "" });
    }
    let hint = Style::Faint.on("'buy NAME' or 'buy NUMBER' buys; 'value NAME' tells more first.");
    pager::page(game, me, vec![format!("{keeper} sells:").into(), table.into(), hint.into()])
}

pub fn buy(game: &mut Game, me: CharId, choice: Choice) -> Outcome {
    if crate::game::features::trade::pets::is_shop(game, me) {
        return crate::game::features::trade::pets::buy(game, me, choice);
    }
    let counter = Counter::here(game, me)?;
    let [paid, got] = counter.bargain(game, &counter.choose(&game.world, &choice, &[])?, &[])?;
    Scene::of(me).text(&got).tell_room(game, "$n buys $t.");
    audit_log::record(
        game,
        me,
        audit_log::Kind::Sale,
        format!("bought {got} from {}, for {paid}", game.world[counter.keeper].name()),
    );
    saving::confirm(game, me, format!("You buy {got} for {paid}."));
    Ok(())
}

pub fn sell(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let counter = Counter::here(game, me)?;
    let mut items = game.find_carried(me, &pick)?;
    if pick.words.is_empty() && items.iter().any(|&item| counter.offer_for(game, item).is_ok()) {
        items.retain(|&item| counter.offer_for(game, item).is_ok());
    }
    each(game, me, items, |game, item| {
        let [gave, got] = counter.bargain(game, &[], &[item])?;
        Scene::of(me).text(&gave).tell_room(game, "$n sells $t.");
        audit_log::record(
            game,
            me,
            audit_log::Kind::Sale,
            format!("sold {gave} to {}, for {got}", game.world[counter.keeper].name()),
        );
        saving::confirm(game, me, format!("You sell {gave} for {got}."));
        Ok(())
    })
}

/// What the keeper would pay for something carried, or else the particulars of something for sale.
pub fn value(game: &mut Game, me: CharId, choice: Choice) -> Outcome {
    let counter = Counter::here(game, me)?;
    let (world, keeper) = (&game.world, words::capitalised(game.world[counter.keeper].name()));
    let own = if let Choice::Named(pick) = &choice {
        game.find_one_carried(me, pick)
    } else {
        Err("Type 'list' for the numbers.".into())
    };
    let answer = match (own, counter.choose(world, &choice, &[])) {
        (Ok(item), _) => {
            format!("{keeper} would pay {} for {}.", counter.offer_for(game, item)?.coins(), world[item].name())
        }
        (_, Ok(wares)) => {
            let facts = facts::of_object(wares[0].proto(world), None);
            let worn = wares[0].proto(world).slots().find_map(|slot| world[me].wearing(slot)).map(|item| &world[item]);
            let rival = worn.map_or(String::new(), |worn| {
                format!("\nIn its place you have {}.\n{}", worn.name(), facts::of_object(&worn.proto, None))
            });
            let price = counter.price(world, &wares[0]).coins();
            format!("{keeper} asks {price} for {}.\n{facts}{rival}", wares[0].name(world))
        }
        (Err(refusal), _) => return Err(refusal),
    };
    game.reply(me, answer)
}
