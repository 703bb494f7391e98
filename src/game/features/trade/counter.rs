//! A keeper's side of a trade: what it sells and buys, and at what prices. It evens up any bargain in gold.

use std::sync::Arc;

use enumset::EnumSet;

use super::wares::{Choice, Ware, numbered_line};
use crate::area::{ObjectFlag, Remark, Shop};
use crate::command::Which;
use crate::game::core::numbering::{List, Mark};
use crate::game::core::{Game, Happening, Outcome, Refusal};
use crate::game::engine::exchange::{Side, swap, tills};
use crate::game::engine::things::limits;
use crate::rules::{Clock, Gold, Named, Stat, Vnum};
use crate::text::{Style, fill_with, words};
use crate::world::{CharId, ItemId, Place, Purse, VaultId, World};

/// A keeper who is at work and willing to serve this customer.
pub struct Counter {
    pub keeper: CharId,
    shop: Arc<Shop>,
    till: VaultId,
    customer: CharId,
}

/// The gold that evens up a bargain. At least one of the two pays nothing.
pub struct Balance {
    pub customer_pays: Gold,
    pub keeper_pays: Gold,
}

/// What a player gave and got in a finished trade, in words.
pub struct Receipt {
    pub gave: String,
    pub got: String,
}

impl Receipt {
    pub fn new(world: &World, mine: &Side, theirs: &Side) -> Receipt {
        Receipt { gave: mine.describe(world, "nothing"), got: theirs.describe(world, "nothing") }
    }
}

/// The shop that a mobile keeps in the room where it is now.
fn shop_of(world: &World, keeper: CharId) -> Option<&Arc<Shop>> {
    let vnum = world[keeper].vnum()?;
    let room = world.room_of(keeper).proto.vnum;
    let trades_here = |shop: &Shop| shop.rooms.is_empty() || shop.rooms.contains(&room);
    world.atlas.shops.iter().find(|shop| shop.keeper == Some(vnum) && trades_here(shop))
}

pub fn keeps_shop(world: &World, id: CharId) -> bool {
    shop_of(world, id).is_some()
}

impl Counter {
    /// The counter of the first keeper in the room who will serve. If none will, the first one's reason is given.
    pub fn here(game: &mut Game, me: CharId) -> Outcome<Counter> {
        let mut first_refusal = None;
        for keeper in game.world.room_of(me).people().to_vec() {
            if shop_of(&game.world, keeper).is_none() {
                continue;
            }
            match Counter::of(game, me, keeper) {
                Ok(counter) => return Ok(counter),
                Err(refusal) => first_refusal = first_refusal.or(Some(refusal)),
            }
        }
        Err(first_refusal.unwrap_or("There is no shopkeeper here.".into()))
    }

    pub fn of(game: &mut Game, customer: CharId, keeper: CharId) -> Outcome<Counter> {
        let world = &game.world;
        let name = world[keeper].name();
        let Some(shop) = shop_of(world, keeper).cloned() else { refuse!("{name} has nothing to trade.") };
        game.player(customer)?;

        let hour = Clock::at(world.now).hour;
        if !shop.is_open_at(hour) {
            let hours = words::list(shop.hours.iter().map(|span| format!("{}:00 to {}:59", span.start(), span.end())));
            refuse!("The shop is shut. It is {hour}:00, and {name} trades from {hours}.");
        }
        let who = world[customer].identity();
        for kind in [Some(who.class), who.race, Some(who.virtue.name())].into_iter().flatten() {
            if shop.refuses.iter().any(|refused| refused.as_str() == kind) {
                refuse!("{name} will not serve {kind} customers.");
            }
        }
        if world[keeper].fighting.is_some() {
            refuse!("{name} is busy fighting.");
        }

        let vnum = world[keeper].vnum().unwrap_or_default();
        let till = tills::open(game, vnum, Some(&shop));
        Ok(Counter { keeper, shop, till, customer })
    }

    /// All that is for sale, with one entry for each line of the list. Things that are alike share a line.
    pub fn wares(&self, world: &World) -> Vec<Vec<Ware>> {
        let on_shelf = self.shop.sells.iter().filter_map(|vnum| world.atlas.objects.get(vnum));
        let mut lines: Vec<Vec<Ware>> = on_shelf.map(|proto| vec![Ware::Shelf(proto.clone())]).collect();
        let in_hand = world[self.keeper].carried().iter().filter(|&&item| self.sells_from_hand(world, item));
        let mut marks: Vec<Mark> = lines.iter().map(|line| line[0].mark(world)).collect();
        for &item in in_hand.chain(world[self.till].items()) {
            let ware = Ware::Stock(item);
            let mark = ware.mark(world);
            if let Some(index) = marks.iter().position(|&other| other == mark) {
                lines[index].push(ware);
            } else {
                marks.push(mark);
                lines.push(vec![ware]);
            }
        }
        lines
    }

    /// This keeper's list, among those whose numbers are remembered.
    pub fn list(&self) -> List {
        List::Wares(self.shop.keeper)
    }

    /// A keeper sells what it carries, unless that is worthless, is its own sample of a ware, or has a player's things in it.
    fn sells_from_hand(&self, world: &World, id: ItemId) -> bool {
        let item = &world[id];
        let is_sample = !item.is_players() && item.vnum().is_some_and(|vnum| self.shop.sells.contains(&vnum));
        item.proto.value > Gold::NONE && !is_sample && world.players_things_in(id).is_empty()
    }

    /// The wares that the customer means, leaving out second-hand things that are `taken` already.
    pub fn choose(&self, game: &Game, choice: &Choice, taken: &[Ware]) -> Outcome<Vec<Ware>> {
        let world = &game.world;
        let count = match choice {
            Choice::Numbered(_) => 1,
            Choice::Named(pick) => match pick.which {
                Which::Nth(_) => 1,
                Which::Several(count) => count,
                Which::All => refuse!("Say how many, as in '3 bread'."),
            },
        };
        let keeper = world[self.keeper].name();
        let lines = self.wares(world);
        let Some(line) = self.find_line(game, &lines, choice)? else {
            return Err(self.refusal(world, Remark::NotInStock, format!("{keeper} has no such thing. Type 'list'.")));
        };
        if count.saturating_add(taken.len()) > limits::MAX_CARRIED {
            refuse!("You cannot carry that many things.");
        }

        if let Ware::Shelf(_) = line[0] {
            return Ok(vec![line[0].clone(); count]);
        }
        let free = line.iter().filter(|ware| !taken.contains(ware));
        let chosen: Vec<Ware> = free.take(count).cloned().collect();
        if chosen.len() < count {
            refuse!("{keeper} has only {} of those.", line.len());
        }
        Ok(chosen)
    }

    fn find_line<'a>(&self, game: &Game, lines: &'a [Vec<Ware>], choice: &Choice) -> Outcome<Option<&'a Vec<Ware>>> {
        let world = &game.world;
        let number = match choice {
            Choice::Numbered(number) => *number,
            // A count may stand before a number, as in "buy 3 #2".
            Choice::Named(pick) => match pick.handle().and_then(|number| number.parse().ok()) {
                Some(number) => number,
                None => return Ok(pick.choose_best(lines.iter(), |line| line[0].fit(world, pick)).first().copied()),
            },
        };
        let marks: Vec<Mark> = lines.iter().map(|line| line[0].mark(world)).collect();
        let index = numbered_line(game, self.customer, self.list(), number, &marks)?;
        Ok(index.map(|index| &lines[index]))
    }

    /// What the keeper asks for a ware.
    pub fn price(&self, world: &World, ware: &Ware) -> Gold {
        let discount = world[self.customer].stat(Stat::Cha) - Stat::PLAIN;
        self.shop.price(ware.value(world), discount)
    }

    /// What the keeper would pay for an item, or why it will not buy it.
    pub fn offer_for(&self, game: &Game, id: ItemId) -> Outcome<Gold> {
        let item = &game.world[id];
        let keeper = game.world[self.keeper].name();
        let offer = self.shop.offer_for(item.value(), self.has_in_stock(&game.world, item.proto.vnum));
        limits::may_part_with(game, id)?;
        if self.shop.buys.is_empty() {
            return Err(self.refusal(&game.world, Remark::NotWanted, format!("{keeper} sells, but does not buy.")));
        }
        if !self.shop.buys.iter().any(|buys| buys.accepts(&item.proto)) {
            let kinds: EnumSet<_> = self.shop.buys.iter().map(|buys| buys.kind).collect();
            let why = format!(
                "{keeper} has no use for {}, and buys only certain goods: {}.",
                item.name(),
                words::list(kinds)
            );
            return Err(self.refusal(&game.world, Remark::NotWanted, why));
        }
        // An empty vessel can be filled again, so it keeps its worth.
        let is_spent = item.is_used_up() && item.liquid.is_none();
        if item.has(ObjectFlag::NoSell) || offer == Gold::NONE || is_spent {
            refuse!("{keeper} will give nothing for {}.", item.name());
        }
        limits::must_be_empty(game, id)?;
        Ok(offer)
    }

    fn has_in_stock(&self, world: &World, vnum: Vnum) -> bool {
        self.shop.sells.contains(&vnum) || world[self.till].items().iter().any(|&item| world[item].vnum() == Some(vnum))
    }

    /// The keeper's own words for the occasion, if its builder gave it any.
    fn remark(&self, world: &World, remark: Remark, price: Gold) -> Option<String> {
        let fill = |key: &str| match key {
            "price" => Some(price.to_string()),
            "name" => Some(world[self.customer].name().to_owned()),
            _ => None,
        };
        let words = fill_with(self.shop.says.get(&remark)?, fill);
        Some(format!("{} tells you, '{words}'", words::capitalised(world[self.keeper].name())))
    }

    /// A refusal, after the keeper's own words for it.
    pub fn refusal(&self, world: &World, remark: Remark, why: impl Into<Refusal>) -> Refusal {
        match (self.remark(world, remark, Gold::NONE), why.into()) {
            (Some(words), Refusal::Because(why)) => format!("{words}\n{}", words::capitalised(&why)).into(),
            (_, why) => why,
        }
    }

    pub fn balance(&self, game: &Game, wanted: &[Ware], sold: &[ItemId]) -> Outcome<Balance> {
        if wanted.iter().any(|ware| ware.is_gone(&game.world)) {
            refuse!("Something that you asked for is not there any more.");
        }
        let cost: u64 = wanted.iter().map(|ware| self.price(&game.world, ware).0).sum();
        let mut credit: u64 = 0;
        for &item in sold {
            credit += self.offer_for(game, item)?.0;
        }
        Ok(Balance { customer_pays: Gold(cost.saturating_sub(credit)), keeper_pays: Gold(credit.saturating_sub(cost)) })
    }

    /// Swaps what the customer sells for what they want, and pays the difference.
    pub fn bargain(&self, game: &mut Game, wanted: &[Ware], sold: &[ItemId]) -> Outcome<Receipt> {
        let balance = self.balance(game, wanted, sold)?;
        if self.shop.endless_gold {
            let lacking = balance.keeper_pays.checked_sub(game.world[self.till].gold()).unwrap_or_default();
            game.world.mint(Purse::Vault(self.till), lacking);
        }
        let is_in_hand =
            |ware: &Ware| matches!(*ware, Ware::Stock(item) if game.world.bearer(item) == Some(self.keeper));
        let was_from_hand = wanted.iter().any(is_in_hand);
        let mut bought = Vec::new();
        for ware in wanted {
            let item = match ware {
                Ware::Shelf(proto) => game.world.create_object(proto, Place::Vault(self.till)),
                Ware::Stock(item) => *item,
            };
            bought.push(item);
        }

        let keeper = Side::keeper(self.keeper, self.till, bought, balance.keeper_pays);
        let customer = Side::person(self.customer, sold.to_vec(), balance.customer_pays);
        let swapped = swap(game, self.customer, [&customer, &keeper]);
        // The receipt comes first, because tidying may destroy what was sold. The till is tidied even after a refusal,
        // which has left the new wares in it.
        let receipt = match swapped {
            Ok(()) => Ok(Receipt::new(&game.world, &customer, &keeper)),
            Err(why) => Err(self.failure(&game.world, &balance, why)),
        };
        if receipt.is_ok() {
            self.note_sale(game, wanted, &keeper.items, was_from_hand);
            self.thank(game, &balance);
        }
        tills::tidy(game, self.till, &self.shop);
        receipt
    }

    fn failure(&self, world: &World, balance: &Balance, why: Refusal) -> Refusal {
        if balance.customer_pays > world[self.customer].gold() {
            self.refusal(world, Remark::CustomerIsShort, why)
        } else if balance.keeper_pays > world[self.till].gold() {
            self.refusal(world, Remark::KeeperIsShort, why)
        } else {
            why
        }
    }

    fn thank(&self, game: &mut Game, balance: &Balance) {
        let words = if balance.keeper_pays > Gold::NONE {
            self.remark(&game.world, Remark::CustomerSells, balance.keeper_pays)
        } else {
            self.remark(&game.world, Remark::CustomerBuys, balance.customer_pays)
        };
        if let Some(words) = words {
            game.tell(self.customer, Style::Speech.on(words));
        }
    }

    fn note_sale(&self, game: &mut Game, wanted: &[Ware], bought: &[ItemId], was_from_hand: bool) {
        if was_from_hand {
            game.world[self.keeper].disturb();
        }
        for (ware, &item) in wanted.iter().zip(bought) {
            if let Ware::Shelf(_) = ware {
                game.announce(Happening::Issued(item));
            }
        }
    }
}
