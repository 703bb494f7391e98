//! Goods changing hands. Trade, shops, the market and auctions all move them with `swap`.

pub mod numbers;
pub mod page;
pub mod payouts;
pub mod tills;

use crate::area::RoomFlag;
use crate::game::core::questions::Act;
use crate::game::core::{Game, Outcome};
use crate::game::engine::things::describe::describe;
use crate::game::engine::things::limits;
use crate::rules::Gold;
use crate::world::{CharId, GoldError, ItemId, Place, Purse, VaultId, World};

/// Why a character cannot be deleted while something is held for them.
pub const HAS_DEALINGS: &str =
    "You have something at the market, at auction or waiting for 'collect'. See to that first.";

/// One side of an exchange, and what it gives.
pub struct Side {
    trader: Trader,
    pub items: Vec<ItemId>,
    pub gold: Gold,
}

/// Who or what is on one side of an exchange.
#[derive(Clone, Copy)]
enum Trader {
    Person(CharId),
    Vault(VaultId),
    /// A keeper sells from its own hands as well as from its till.
    Keeper {
        keeper: CharId,
        till: VaultId,
    },
}

impl Side {
    pub fn person(who: CharId, items: Vec<ItemId>, gold: Gold) -> Side {
        Side { trader: Trader::Person(who), items, gold }
    }

    pub fn vault(vault: VaultId, items: Vec<ItemId>, gold: Gold) -> Side {
        Side { trader: Trader::Vault(vault), items, gold }
    }

    pub fn keeper(keeper: CharId, till: VaultId, items: Vec<ItemId>, gold: Gold) -> Side {
        Side { trader: Trader::Keeper { keeper, till }, items, gold }
    }

    /// What this side gives, in words.
    pub fn describe(&self, world: &World, if_nothing: &str) -> String {
        describe(world, &self.items, self.gold, if_nothing)
    }

    /// Where the items that this side receives are put.
    fn place(&self) -> Place {
        match self.trader {
            Trader::Person(who) => Place::Carried(who),
            Trader::Vault(vault) | Trader::Keeper { till: vault, .. } => Place::Vault(vault),
        }
    }

    fn purse(&self) -> Purse {
        match self.trader {
            Trader::Person(who) => Purse::Character(who),
            Trader::Vault(vault) | Trader::Keeper { till: vault, .. } => Purse::Vault(vault),
        }
    }

    /// Whether this side can give what it has put up, and take what `other` has. Refusals are worded for `reader`.
    fn check(&self, game: &Game, reader: CharId, other: &Side) -> Outcome {
        let world = &game.world;
        match self.trader {
            Trader::Vault(vault) => self.check_holds(world, &[Place::Vault(vault)]),
            Trader::Keeper { keeper, till } => {
                self.check_holds(world, &[Place::Vault(till), Place::Carried(keeper)])?;
                self.check_can_pay(world, reader, keeper, other)
            }
            Trader::Person(who) => {
                self.check_holds(world, &[Place::Carried(who)])?;
                self.check_can_pay(world, reader, who, other)?;
                for &item in &self.items {
                    limits::may_part_with(game, item)?;
                }
                limits::room_for(world, reader, who, &other.items, &self.items)
            }
        }
    }

    fn check_holds(&self, world: &World, places: &[Place]) -> Outcome {
        let is_held = |&item: &ItemId| world.item(item).is_some_and(|item| places.contains(&item.place()));
        if !self.items.iter().all(is_held) {
            refuse!("Something in the bargain is not there any more.");
        }
        Ok(())
    }

    fn check_can_pay(&self, world: &World, reader: CharId, payer: CharId, other: &Side) -> Outcome {
        match world.check_gold_move(self.purse(), other.purse(), self.gold) {
            Ok(_) => Ok(()),
            Err(GoldError::NotEnough { has, .. }) if payer == reader => {
                refuse!("That takes {}, and you have only {has}.", world.coins(self.gold))
            }
            Err(GoldError::NotEnough { has, .. }) => {
                refuse!("{} cannot pay {}, having only {has}.", world[payer].name(), world.coins(self.gold))
            }
            Err(error) => Err(error.into()),
        }
    }
}

/// Checks both sides, and then moves everything or nothing.
pub fn swap(game: &mut Game, reader: CharId, [first, second]: [&Side; 2]) -> Outcome {
    let both_ways = [(first, second), (second, first)];
    for (giver, taker) in both_ways {
        giver.check(game, reader, taker)?;
        game.world.check_gold_move(giver.purse(), taker.purse(), giver.gold)?;
    }
    for (giver, taker) in both_ways {
        game.world.move_gold(giver.purse(), taker.purse(), giver.gold).expect("both purses were weighed");
        for &item in &giver.items {
            game.world.move_item(item, taker.place());
        }
    }
    Ok(())
}

/// Moves what `me` gives into a new vault.
pub fn escrow(game: &mut Game, me: CharId, item: ItemId) -> Outcome<VaultId> {
    limits::may_part_with(game, item)?;
    payouts::must_have_room(game, &game.player(me)?.name)?;
    game.may_act(me, Act::LetGo(item))?;
    let vault = game.world.create_vault();
    let giver = Side::person(me, vec![item], Gold::NONE);
    let taker = Side::vault(vault, Vec::new(), Gold::NONE);
    if let Err(refusal) = swap(game, me, [&giver, &taker]) {
        game.world.remove_vault(vault);
        return Err(refusal);
    }
    Ok(vault)
}

/// Refuses unless `me` is in a room with the flag, and names such a room, in the same area if there is one.
///
/// Imported worlds flag no banks or markets. Where there is none at all, the start room serves.
pub fn must_be_at(game: &Game, me: CharId, flag: RoomFlag) -> Outcome {
    let world = &game.world;
    let here = world.room_of(me);
    if here.has(flag) {
        return Ok(());
    }
    let flagged = world.atlas.rooms.values().filter(|room| room.has(flag));
    let nearest = flagged.min_by_key(|room| room.zone != here.proto.zone);
    if nearest.is_none() && world[me].room() == game.start_room {
        return Ok(());
    }
    let place = nearest.unwrap_or(&world[game.start_room].proto);
    refuse!("You must be at a {flag} for that. There is one at {}.", place.name.plain())
}
