//! Goods changing hands. Trade, shops, the market and auctions all move them with `swap`.

pub mod payouts;
pub mod tills;

use crate::area::RoomFlag;
use crate::game::core::{Game, Outcome};
use crate::game::engine::things::limits;
use crate::rules::Gold;
use crate::world::{CharId, GoldError, ItemId, Place, Purse, VaultId, World};

/// Why a character cannot be deleted while something is held for them.
pub const HAS_DEALINGS: &str =
    "You have something at the market, at auction or waiting for 'collect'. See to that first.";

/// One side of an exchange, and what it gives.
pub struct Side {
    pub party: Trader,
    pub items: Vec<ItemId>,
    pub gold: Gold,
}

#[derive(Clone, Copy)]
pub enum Trader {
    Person(CharId),
    /// A keeper sells from its own hands as well as from its till.
    Vault(VaultId, Option<CharId>),
}

impl Side {
    pub fn person(who: CharId, items: Vec<ItemId>, gold: Gold) -> Side {
        Side { party: Trader::Person(who), items, gold }
    }

    pub fn vault(vault: VaultId, items: Vec<ItemId>, gold: Gold) -> Side {
        Side { party: Trader::Vault(vault, None), items, gold }
    }

    fn place_and_purse(&self) -> (Place, Purse) {
        match self.party {
            Trader::Person(who) => (Place::Carried(who), Purse::Character(who)),
            Trader::Vault(vault, _) => (Place::Vault(vault), Purse::Vault(vault)),
        }
    }

    /// Whether this side can give what it has put up, and take what `other` has. Refusals are worded for `reader`.
    fn check(&self, game: &Game, reader: CharId, other: &Side) -> Outcome {
        let (world, (place, purse)) = (&game.world, self.place_and_purse());
        let (Trader::Person(who) | Trader::Vault(_, Some(who))) = self.party else {
            return self.check_holds(world, &[place]);
        };
        self.check_holds(world, &[place, Place::Carried(who)])?;
        match world.weigh_gold(purse, other.place_and_purse().1, self.gold) {
            Err(GoldError::NotEnough { has }) if who == reader => {
                refuse!("That takes {}, and you have only {has}.", self.gold.coins())
            }
            Err(GoldError::NotEnough { has }) => {
                refuse!("{} cannot pay {}, having only {has}.", world[who].name(), self.gold.coins())
            }
            weighed => weighed?,
        };
        if let Trader::Person(_) = self.party {
            self.items.iter().try_for_each(|&item| limits::may_part_with(game, item))?;
            limits::room_for(world, reader, who, &other.items, &self.items)?;
        }
        Ok(())
    }

    fn check_holds(&self, world: &World, places: &[Place]) -> Outcome {
        let is_held = |&item: &ItemId| world.item(item).is_some_and(|item| places.contains(&item.place()));
        if self.items.iter().all(is_held) { Ok(()) } else { refuse!("Something in the bargain is not there any more.") }
    }
}

/// Checks both sides, and then moves everything or nothing.
pub fn swap(game: &mut Game, reader: CharId, sides: [&Side; 2]) -> Outcome {
    let both_ways = [(sides[0], sides[1]), (sides[1], sides[0])];
    for (giver, taker) in both_ways {
        giver.check(game, reader, taker)?;
        game.world.weigh_gold(giver.place_and_purse().1, taker.place_and_purse().1, giver.gold)?;
    }
    for (giver, taker) in both_ways {
        let (place, purse) = taker.place_and_purse();
        game.world.move_gold(giver.place_and_purse().1, purse, giver.gold).expect("both purses were weighed");
        giver.items.iter().for_each(|&item| game.world.move_item(item, place));
    }
    Ok(())
}

/// Moves what `me` gives into a new vault.
pub fn escrow(game: &mut Game, me: CharId, item: ItemId) -> Outcome<VaultId> {
    limits::may_part_with(game, item)?;
    let vault = game.world.create_vault();
    swap(game, me, [&Side::person(me, vec![item], Gold::NONE), &Side::vault(vault, Vec::new(), Gold::NONE)])
        .inspect_err(|_| game.world.remove_vault(vault))?;
    Ok(vault)
}

/// Imported worlds flag no banks or markets. Where there is none at all, the start room serves.
pub fn must_be_at(game: &Game, me: CharId, flag: RoomFlag) -> Outcome {
    if game.world.room_of(me).has(flag) {
        return Ok(());
    }
    let nearest = game
        .world
        .atlas
        .rooms
        .values()
        .filter(|room| room.has(flag))
        .min_by_key(|room| room.zone != game.world.room_of(me).proto.zone);
    match nearest {
        None if game.world[me].room() == game.start_room => Ok(()),
        place => refuse!(
            "You must be at a {flag} for that. There is one at {}.",
            place.unwrap_or(&game.world[game.start_room].proto).name.plain()
        ),
    }
}
