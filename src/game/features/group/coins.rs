//! `split` and `autosplit`.

use crate::game::core::{Game, Outcome, Scene, sight};
use crate::rules::Gold;
use crate::world::{CharId, Purse, Switch};

/// The others of the player's group or party who are here.
fn others_here(game: &Game, me: CharId) -> Vec<CharId> {
    let world = &game.world;
    let mut others = game.companions(me);
    others.retain(|&id| id != me && world[id].room() == world[me].room() && !sight::is_wizinvis_to(world, me, id));
    others
}

/// Divides a sum equally among those of the group who are here. The splitter keeps the odd coins.
pub fn split(game: &mut Game, me: CharId, amount: Gold) -> Outcome {
    let others = others_here(game, me);
    if others.is_empty() {
        refuse!("Nobody of your group is here to split it with.");
    }
    let in_hand = game.world[me].gold();
    if in_hand < amount {
        refuse!("You have only {}.", game.world.coins(in_hand));
    }
    let ways = others.len() as u64 + 1;
    let part = Gold(amount.0 / ways);
    if part == Gold::NONE {
        refuse!("That is too little to split {ways} ways.");
    }

    let whole = game.world.coins(amount);
    let mut kept = amount;
    for other in others {
        // What a full purse cannot take stays with the splitter.
        let paid = game.world.move_gold_up_to(Purse::Character(me), Purse::Character(other), part);
        kept = Gold(kept.0 - paid.0);
        let paid = game.world.coins(paid);
        Scene::of(me).texts(&whole, &paid).tell(game, other, "$n splits $t. Your part is $T.");
    }
    game.reply(me, format!("You split {whole} {ways} ways, and keep {kept}."))
}

pub(super) fn split_loot(game: &mut Game, me: CharId, amount: Gold) {
    if game.world[me].wants(Switch::Autosplit) && !game.group_of(me).is_empty() {
        // With nobody here, or too little to go round, the looter simply keeps it.
        let _ = split(game, me, amount);
    }
}
