//! Piles of coins. A place has one pile of players' coins and one of the game's, however often it is added to.

use crate::game::core::{Game, Outcome};
use crate::rules::Gold;
use crate::world::{CharId, ItemId, Nature, Place, Purse, World};

/// Whose coins a pile is made of. Players' coins are saved and never rot, and are nobody's loot.
#[derive(Clone, Copy, PartialEq)]
pub enum Whose {
    Players,
    Games,
}

/// Whose coins are in this character's purse.
pub fn whose_purse(game: &Game, who: CharId) -> Whose {
    if game.world[who].is_player() { Whose::Players } else { Whose::Games }
}

/// The pile in that place that the amount could be added to.
pub fn pile_with_room(world: &World, place: Place, amount: Gold, whose: Whose) -> Option<ItemId> {
    let neighbours = match place {
        Place::Floor(room) => world[room].items(),
        Place::Carried(bearer) => world[bearer].carried(),
        Place::Inside(container) => world[container].contents(),
        Place::Worn(..) | Place::Vault(_) => return None,
    };
    neighbours.iter().copied().find(|&id| {
        let pile = &world[id];
        pile.nature == Nature::Coins
            && pile.is_players() == (whose == Whose::Players)
            && pile.gold().checked_add(amount).is_some()
    })
}

/// Moves gold to the pile in that place, or to a new one.
pub fn pile_up(game: &mut Game, from: Purse, amount: Gold, place: Place, whose: Whose) -> Outcome<ItemId> {
    let world = &mut game.world;
    world.check_gold_move(from, Purse::Outside, amount)?;
    let pile = match pile_with_room(world, place, amount, whose) {
        Some(pile) => {
            // This makes it the newest thing there, and starts its days as litter anew.
            world.move_item(pile, place);
            pile
        }
        None => world.create_improvised(Nature::Coins, place),
    };
    world.move_gold(from, Purse::Pile(pile), amount)?;
    if whose == Whose::Players {
        world.claim(pile);
    }
    Ok(pile)
}

/// Moves a player's gold to a mobile. A mobile's own purse goes when it does, so it carries this as a pile.
pub fn entrust(game: &mut Game, player: CharId, amount: Gold, mobile: CharId) -> Outcome {
    pile_up(game, Purse::Character(player), amount, Place::Carried(mobile), Whose::Players)?;
    Ok(())
}
