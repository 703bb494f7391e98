//! Trade face to face, with a player or a shopkeeper: both put things on the table, both offer, both deal.
//!
//! - Goods stay with their owners until the swap, so a cancelled trade or a crash has nothing to undo.
//! - Any change reopens that side's offer and clears both deals.
//! - The table is compared with the real items after every command, so emptying an offered bag is a change too.
//! - A `deal` that may have been typed before its player saw a change is refused. Only a plain addition to a side that
//!   has made no offer needs no time to be read.

pub mod commands;
mod counter;
mod dealing;
mod page;
pub mod pets;
mod phase;
mod requests;
pub mod shop;
mod table;
mod wares;
mod window;

use std::collections::{BTreeMap, BTreeSet};

use counter::Counter;
use phase::Phase;
use wares::Ware;

pub use counter::keeps_shop;

use crate::game::core::feature::{StateKind, Verdict, ensure};
use crate::game::core::questions::Answers;
use crate::game::core::{Feature, Game, Happening, Loss, Outcome, Stay};
use crate::record::ItemRecord;
use crate::rules::{Gold, Pulse};
use crate::text::Style;
use crate::text::page::WindowName;
use crate::text::update::Update;
use crate::world::{CharId, ItemId};

pub const FEATURE: Feature = Feature {
    name: "trade",
    states: &[StateKind::of::<Trades>()],
    hears: Some(hear),
    answers: Answers {
        offer_actions: Some(page::offer),
        invitations: Some(page::invitations),
        fill_window: Some((WindowName::Shop, page::sheet)),
        ..Answers::NONE
    },
    audit: Some(audit),
    ..Feature::NONE
};

/// The trades that are open or asked for. None of this is saved.
#[derive(Default)]
struct Trades {
    /// Each player's own side. With a keeper there is only the one.
    offers: BTreeMap<CharId, Offer>,
    /// The players who are trading with each keeper.
    customers: BTreeMap<CharId, BTreeSet<CharId>>,
    /// The request that each player has made, and that has not been answered.
    requests: BTreeMap<CharId, Request>,
}

impl Trades {
    fn customers_of(&self, keeper: CharId) -> Vec<CharId> {
        match self.customers.get(&keeper) {
            Some(customers) => customers.iter().copied().collect(),
            None => Vec::new(),
        }
    }
}

/// One player's request to trade with another.
struct Request {
    to: CharId,
    expires_at: Pulse,
}

/// One player's side of the table.
#[derive(Default)]
struct Offer {
    partner: CharId,
    items: Vec<ItemId>,
    gold: Gold,
    /// What they have asked a keeper for.
    wanted: Vec<Ware>,
    phase: Phase,
    /// The items, to the last detail, as both players were last shown them.
    shown: Vec<ItemRecord>,
    /// The gold as they were last shown it.
    shown_gold: Gold,
    /// How many lines the game had received at the last change. The other side may deal only with a later line.
    changed_at_line: u64,
    /// The other side may not deal before this time, so that it can read the last change.
    dealable_at: Pulse,
}

impl Game {
    fn trades(&self) -> &Trades {
        self.states.get()
    }

    fn trades_mut(&mut self) -> &mut Trades {
        self.states.get_mut()
    }

    fn offer_mut(&mut self, me: CharId) -> &mut Offer {
        self.trades_mut().offers.get_mut(&me).expect("they are trading")
    }
}

/// The keeper's counter, or `None` when the partner is a player.
fn counter_for(game: &mut Game, me: CharId) -> Outcome<Option<Counter>> {
    let partner = game.trades().offers[&me].partner;
    if game.world[partner].is_player() {
        return Ok(None);
    }
    let counter = Counter::of(game, me, partner)?;
    Ok(Some(counter))
}

/// Everything that breaks off a trade is listed here.
fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::AllStateWanted(me) if game.trades().offers.contains_key(&me) => drop(window::send(game, me)),
        Happening::Acted(who) => table::recheck_offers(game, who),
        // A keeper's script may look into another room without leaving its customers.
        Happening::Moving { who, stay: Stay::Brief } if !game.world[who].is_player() => {}
        Happening::Moving { who, .. } => cancel(game, who, "has walked off"),
        Happening::Engaging { fighter, .. } => cancel(game, fighter, "is in a fight"),
        Happening::Dying(who) => cancel(game, who, "has died"),
        Happening::Leaving(who) | Happening::Vanishing(who) => cancel(game, who, "has left"),
        Happening::LostLink(who) => cancel(game, who, "has lost the link"),
        Happening::Reconnecting(who) => cancel(game, who, "has reconnected"),
        Happening::Frozen(who) => cancel(game, who, "is frozen"),
        Happening::BelongingsChanged { who, how } => {
            let why = match how {
                Loss::Robbed => "has been robbed",
                Loss::Taken => "has lost something",
                Loss::Transformed => "has seen something change",
            };
            cancel(game, who, why);
        }
        _ => {}
    }
}

/// Ends any trade that `who` is part of. `why` follows their name.
fn cancel(game: &mut Game, who: CharId, why: &str) {
    let trades = game.trades_mut();
    trades.requests.remove(&who);
    let traders = if trades.offers.contains_key(&who) { vec![who] } else { trades.customers_of(who) };
    for trader in traders {
        let news = format!("The trade is off: {} {why}. Nothing has changed hands.", game.world[who].name());
        let partner = end_for(game, trader);
        game.tell_each(vec![partner, trader], Style::Notice.on(news));
    }
}

/// Closes the trade that the player is in, and returns their partner.
fn end_for(game: &mut Game, me: CharId) -> CharId {
    let trades = game.trades_mut();
    let partner = trades.offers.remove(&me).expect("they are trading").partner;
    trades.offers.remove(&partner);
    if let Some(customers) = trades.customers.get_mut(&partner) {
        customers.remove(&me);
        if customers.is_empty() {
            trades.customers.remove(&partner);
        }
    }
    game.tell(me, Update::Trade(None));
    game.tell(partner, Update::Trade(None));
    partner
}

fn audit(game: &Game) -> Verdict {
    let Trades { offers, customers, .. } = game.trades();
    for (&who, offer) in offers {
        let trader = game.world.character(who).ok_or("a trader has gone")?;
        let partner = game.world.character(offer.partner).ok_or("a trader's partner has gone")?;
        ensure(trader.is_player(), "a mobile has a side of its own")?;
        if !partner.is_player() {
            ensure(game.trades().customers_of(offer.partner).contains(&who), "a keeper does not know its customer")?;
            continue;
        }
        let theirs = offers.get(&offer.partner).ok_or("a trade has one side")?;
        ensure(theirs.partner == who, "a trade has one side")?;
        ensure(trader.room() == partner.room(), "two traders are in different rooms")?;
        ensure(offer.phase != Phase::Dealt || theirs.phase == Phase::Offered, "a deal answers no offer")?;
    }
    for (keeper, customers) in customers {
        let is_trading = |who| offers.get(who).is_some_and(|offer| offer.partner == *keeper);
        ensure(customers.iter().all(is_trading), "a keeper has a customer who is not trading")?;
    }
    Ok(())
}
