//! What the engine lets a player do with a creature or another player.

use super::abilities;
use crate::area::{Aim, ObjectType};
use crate::game::core::Game;
use crate::game::core::pointing::Likelihood::{Likely, Pressing, Rare, Usual};
use crate::game::core::pointing::{Offers, item_handle, person_handle};
use crate::game::engine::combat;
use crate::game::engine::talk::socials;
use crate::text::page::{Action, Field};
use crate::text::words;
use crate::world::CharId;

/// The socials that are offered, of those that the game has.
const GREETINGS: [&str; 3] = ["wave", "thank", "bow"];

pub(super) fn offer_near(game: &Game, me: CharId, other: CharId, offers: &mut Offers) {
    let character = &game.world[other];
    let handle = if other == me { "self".into() } else { person_handle(other) };
    if other != me && combat::may_attack(game, me, other).is_ok() {
        offer_attacks(game, me, other, offers);
    }
    if let Some(mobile) = character.mobile() {
        let proto = &mobile.proto;
        let has_words = !proto.says.is_empty() || !proto.topics.is_empty() || proto.offers_a_service();
        if character.fighting.is_none() {
            offers.add(if has_words { Likely } else { Rare }, || Action::new("Talk", format!("talk {handle}")));
        }
    } else {
        offer_to_player(game, me, other, offers);
    }
    offers.add(Usual, || Action::new("Look", format!("look {handle}")));
    if character.is_player() || character.leader == Some(me) {
        abilities::offer_aimed(game, me, Aim::Friend, &handle, Usual, offers);
    }
    let is_sociable = character.mobile().is_none_or(|mobile| !mobile.proto.says.is_empty());
    if other != me && is_sociable && offers.wants(Rare) {
        offer_socials(game, &handle, offers);
    }
}

fn offer_attacks(game: &Game, me: CharId, foe: CharId, offers: &mut Offers) {
    let world = &game.world;
    let handle = person_handle(foe);
    if world[me].fighting == Some(foe) {
        abilities::offer_aimed(game, me, Aim::Foe, &handle, Pressing, offers);
    } else {
        // One click must not start a fight with someone who is there to be talked to, or with a likely killer.
        let is_townsfolk = world[foe].mobile().is_some_and(|mobile| !mobile.proto.says.is_empty());
        let is_risky = world[foe].level > world[me].level + 2 && world[foe].fighting != Some(me);
        let attack = Action::new("Attack", format!("kill {handle}"));
        let consider = Action::new("Consider", format!("consider {handle}"));
        if is_townsfolk || is_risky {
            offers.add(Usual, || consider);
            offers.add(Usual, || attack);
        } else {
            offers.add(Likely, || attack);
            offers.add(Likely, || consider);
        }
        abilities::offer_aimed(game, me, Aim::Foe, &handle, Usual, offers);
    }
    if combat::ranged::reach(world, me).is_some() {
        offers.add(Usual, || Action::new("Shoot", format!("shoot {handle}")));
    }
    for item in world[me].belongings() {
        if world[item].proto.kind == ObjectType::Wand && !world[item].is_used_up() {
            let command = format!("zap {} {handle}", item_handle(world, item));
            offers.add(Usual, || Action::new(format!("Zap with {}", world[item].name()), command));
        }
    }
}

fn offer_to_player(game: &Game, me: CharId, other: CharId, offers: &mut Offers) {
    let world = &game.world;
    let handle = person_handle(other);
    if other == me {
        offers.add(Likely, || Action::reading("Score", "score"));
        return;
    }
    if world[other].fighting.is_some() && world[me].fighting.is_none() {
        offers.add(Pressing, || Action::new("Assist", format!("assist {handle}")));
    }
    if world[me].leader == Some(other) {
        offers.add(Usual, || Action::new("Stop following", "unfollow"));
    } else {
        offers.add(Usual, || Action::new("Follow", format!("follow {handle}")));
    }
    if !offers.wants(Usual) {
        return;
    }
    offer_distant(game, me, other, offers);
    let coins = &world.words().coins;
    let amount = Field::coins(world.words(), world[me].gold().0).then(format!("{coins} {handle}"));
    offers.add(Rare, || Action::new(format!("Give {coins}"), "give").asking(amount));
}

pub(super) fn offer_distant(game: &Game, me: CharId, other: CharId, offers: &mut Offers) {
    if other == me {
        return;
    }
    let name = game.world[other].name();
    offers.add(Usual, || {
        Action::new("Tell", format!("tell {name}")).asking(Field::text(format!("Tell {name}"), "Hello!"))
    });
    for action in for_absent(name) {
        offers.add(Rare, || action);
    }
    offers.add(Rare, || Action::new("Ignore or heed", format!("ignore {name}")));
}

/// What can be done with a player who need not be in the game.
pub(super) fn for_absent(name: &str) -> Vec<Action> {
    vec![
        Action::reading("Profile", format!("finger {name}")),
        Action::new("Write a letter", format!("mail to {name}")).asking(Field::text("Subject", "A letter")),
        Action::new("Add as a friend", format!("friend {name}")),
    ]
}

fn offer_socials(game: &Game, handle: &str, offers: &mut Offers) {
    for name in GREETINGS {
        if socials::find(game, name, false).is_some() {
            offers.add(Rare, || Action::new(words::capitalised(name), format!("{name} {handle}")));
        }
    }
}
