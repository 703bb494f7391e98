//! The `give` command.

use super::{coins, each, limits, spill};
use crate::area::{Cue, MobileFlag};
use crate::command::{Goods, Pick, Which};
use crate::game::core::questions::Act;
use crate::game::core::{Game, Happening, Outcome, Refusal, Scene, Thing, find, gates, reach, sight};
use crate::game::engine::combat;
use crate::rules::Gold;
use crate::world::{CharId, ItemId, Place, Purse};

pub fn give(game: &mut Game, me: CharId, (goods, to): (Goods, Pick)) -> Outcome {
    let receiver = game.find_person(me, &to)?;
    if receiver == me {
        refuse!("You have that already.");
    }
    must_be_unambiguous(game, me, &to, receiver)?;
    gates::must_not_be_ignored(game, me, receiver)?;
    reach::must_be_within_ceiling(game, receiver)?;
    match goods {
        Goods::Coins(amount) => give_coins(game, me, amount, receiver),
        Goods::Things(pick) => {
            let items = game.find_carried(me, &pick)?;
            each(game, me, items, |game, item| give_item(game, me, item, receiver))
        }
    }
}

/// A gift cannot be taken back, so the start of a name that two players share is not enough.
fn must_be_unambiguous(game: &Game, me: CharId, pick: &Pick, receiver: CharId) -> Outcome {
    let world = &game.world;
    let starts_player = |id: CharId| world[id].is_player() && find::only_starts_name(pick, world, id);
    if pick.which != Which::Nth(1) || !starts_player(receiver) {
        return Ok(());
    }
    let mut others = world.room_of(me).people().iter().copied().filter(|&id| id != me && id != receiver);
    if let Some(other) = others.find(|&id| starts_player(id) && sight::sees(world, me, id)) {
        refuse!("That could be {} or {}. Type more of the name.", world[receiver].name(), world[other].name());
    }
    Ok(())
}

/// Whether a mortal could never have this gift back, since the receiver cannot be fought and has no script for it.
fn would_be_lost(game: &Game, me: CharId, receiver: CharId, cue: Cue) -> bool {
    let is_mortal = game.world[me].is_player() && !game.world[me].rank().is_staff();
    is_mortal && combat::is_protected(&game.world, receiver) && !game.is_scripted(Thing::Person(receiver), cue)
}

fn give_coins(game: &mut Game, me: CharId, amount: Gold, receiver: CharId) -> Outcome {
    let is_payment = game.world[receiver].is_player() || game.is_scripted(Thing::Person(receiver), Cue::Bribe);
    if !is_payment && game.world[receiver].flagged(MobileFlag::Changer) {
        let name = game.world[receiver].name();
        refuse!("{name} hands it back: there is one kind of money here, and nothing to change. You can 'deposit' it.");
    }
    if is_payment || !game.world[me].is_player() {
        game.world.move_gold(Purse::Character(me), Purse::Character(receiver), amount)?;
    } else if would_be_lost(game, me, receiver, Cue::Bribe) {
        refuse!("{} has no use for your {}, so you keep them.", game.world[receiver].name(), game.world.words().coins);
    } else {
        coins::entrust(game, me, amount, receiver)?;
    }
    let coins = game.world.coins(amount);
    let scene = Scene::of(me).target(receiver).text(&coins);
    let to_room = game.world.words().fill("$n gives $N some {coins}.");
    scene.show_three(game, "You give $t to $N.", "$n gives you $t.", &to_room);
    game.announce(Happening::GaveCoins { who: me, receiver, amount });
    Ok(())
}

fn give_item(game: &mut Game, me: CharId, item: ItemId, receiver: CharId) -> Outcome {
    // An earlier gift may have run a script that did away with the receiver.
    game.world.character(receiver).ok_or(Refusal::Silent)?;
    if game.takes_gift(me, item, receiver)? {
        return Ok(());
    }
    let is_passed_on = stays_in_pool(game, item, receiver);
    if is_passed_on {
        limits::must_not_cling(game, item)?
    } else {
        limits::may_part_with(game, item)?
    }
    if would_be_lost(game, me, receiver, Cue::Receive) {
        must_be_saleable(game, item, receiver)?;
    }
    make_room(game, item, receiver);
    limits::room_for(&game.world, me, receiver, &[item], &[])?;
    game.may_act(me, Act::Give { item, receiver })?;
    let scene = Scene::of(me).target(receiver).item(item);
    if is_passed_on {
        let to_receiver = "$n gives you $p, which stays pooled until the share.";
        scene.show_three(game, "You give $p to $N. It stays pooled.", to_receiver, "$n gives $p to $N.");
        game.world.move_item(item, Place::Carried(receiver));
        return Ok(());
    }
    scene.show_three(game, "You give $p to $N.", "$n gives you $p.", "$n gives $p to $N.");
    spill::into_hands(game, vec![item], receiver);
    Ok(())
}

/// A pooled thing can go to another who shares in its pool.
fn stays_in_pool(game: &Game, item: ItemId, receiver: CharId) -> bool {
    let Some(player) = game.world[receiver].player() else { return false };
    game.world[item].pool().is_some_and(|pool| game.shares_in_pool(pool, &player.name))
}

/// A keeper takes a gift only if it would go on sale as just what it is, so that it can at least be bought back.
fn must_be_saleable(game: &Game, item: ItemId, receiver: CharId) -> Outcome {
    let world = &game.world;
    let keeper = world[receiver].name();
    let gift = &world[item];
    let is_keeper = world.atlas.shops.iter().any(|shop| shop.keeper == world[receiver].vnum());
    if is_keeper && !gift.contents().is_empty() {
        refuse!("{keeper} will not take {} with things in it. Empty it first.", gift.name());
    }
    if !is_keeper || gift.proto.value == Gold::NONE {
        refuse!("{keeper} has no use for {}, so you keep it.", gift.name());
    }
    Ok(())
}

/// A mobile that waits for a gift puts down earlier ones when its hands are full, or junk could block it for everyone.
fn make_room(game: &mut Game, item: ItemId, receiver: CharId) {
    let world = &game.world;
    let is_full = limits::room_for(world, receiver, receiver, &[item], &[]).is_err();
    if !is_full || !game.is_scripted(Thing::Person(receiver), Cue::Receive) {
        return;
    }
    let gifts: Vec<ItemId> = world[receiver].carried().iter().copied().filter(|&id| world[id].is_players()).collect();
    if !gifts.is_empty() {
        Scene::of(receiver).tell_room(game, "$n puts down what $e has been given.");
        spill::onto_floor(game, gifts, game.world[receiver].room());
    }
}
