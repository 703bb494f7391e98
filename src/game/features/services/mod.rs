//! What mobiles and places do for a player besides trade: healing, repairs, reforging, advice and donations.

pub mod donation;
pub mod healer;
mod page;
pub mod reforging;
pub mod repairs;
pub mod training;

use crate::area::MobileFlag;
use crate::game::core::questions::Answers;
use crate::game::core::{Feature, Game, Happening, Outcome, Scene, sight};
use crate::game::engine::magic::minions;
use crate::rules::Gold;
use crate::text::Style;
use crate::world::{CharId, Purse, World};

pub const FEATURE: Feature = Feature {
    name: "services",
    hears: Some(hear),
    answers: Answers {
        marks: Some(mark),
        may_act: Some(donation::may_act),
        offer_actions: Some(page::offer),
        ..Answers::NONE
    },
    ..Feature::NONE
};

/// One service that a mobile may offer.
struct Service {
    flag: MobileFlag,
    /// It follows the mobile's line in a room.
    mark: &'static str,
    /// What the mobile says when it is talked to.
    offer: &'static str,
}

const ONE_MONEY: &str = "There is one kind of money now, so there is nothing to change. I can keep yours safe, \
                         though: 'deposit', 'withdraw' and 'balance'.";
const NO_RENT: &str = "There is no rent to pay. All that you have is kept for you, wherever you 'quit'.";

const SERVICES: [Service; 8] = [
    Service { flag: MobileFlag::Healer, mark: " (healer)", offer: "Type 'heal' to see what I can do for you." },
    Service {
        flag: MobileFlag::Trainer,
        mark: " (trainer)",
        offer: "Type 'train', and I will tell you what to work on.",
    },
    Service {
        flag: MobileFlag::Repairer,
        mark: " (repairs)",
        offer: "I fill wands, staves and lights again. Type 'repair' for my prices.",
    },
    Service {
        flag: MobileFlag::Banker,
        mark: " (bank)",
        offer: "Here you can 'deposit', 'withdraw' and ask your 'balance'.",
    },
    Service {
        flag: MobileFlag::Reforger,
        mark: " (reforges)",
        offer: "I can 'reforge' one bonus of a rolled item, or 'hone' it. Type 'reforge' for my prices.",
    },
    Service { flag: MobileFlag::Changer, mark: " (bank)", offer: ONE_MONEY },
    Service {
        flag: MobileFlag::Postmaster,
        mark: " (post)",
        offer: "'mail NAME' writes a letter, 'check' lists yours, and 'receive' reads the next. It costs nothing.",
    },
    Service { flag: MobileFlag::Innkeeper, mark: "", offer: NO_RENT },
];

fn hear(game: &mut Game, happening: Happening) {
    if let Happening::TalkedTo { who, mobile } = happening {
        for service in &SERVICES {
            if serves(&game.world, mobile, service.flag) {
                say(game, mobile, who, service.offer);
            }
        }
    }
}

fn mark(game: &Game, _viewer: CharId, seen: CharId) -> Option<&'static str> {
    SERVICES.iter().find(|service| serves(&game.world, seen, service.flag)).map(|service| service.mark)
}

/// One that has been charmed away from its post serves nobody.
fn serves(world: &World, mobile: CharId, flag: MobileFlag) -> bool {
    world[mobile].flagged(flag) && minions::master_or_self(world, mobile) == mobile
}

/// The mobile here that offers the service, if there is one that the player can see.
fn provider(world: &World, me: CharId, flag: MobileFlag) -> Option<CharId> {
    let mut people = world.room_of(me).people().iter().copied();
    people.find(|&other| other != me && serves(world, other, flag) && sight::sees(world, me, other))
}

/// Like `provider`, for a service that cannot be had without one. `title` is what such a mobile is called.
fn must_find(game: &Game, me: CharId, flag: MobileFlag, title: &str) -> Outcome<CharId> {
    game.player(me)?;
    let world = &game.world;
    let Some(mobile) = provider(world, me, flag) else {
        let here = world.room_of(me).proto.zone;
        let kinds = world.atlas.mobiles.values().filter(|proto| proto.has(flag));
        let rooms = kinds.flat_map(|proto| world.copies_of_mobile(proto.vnum)).map(|id| &world.room_of(id).proto);
        match rooms.min_by_key(|room| room.zone != here) {
            Some(room) => refuse!("There is no {title} here. There is one at {}.", room.name.plain()),
            None => refuse!("There is no {title} here, nor anywhere else just now."),
        }
    };
    if world[mobile].fighting.is_some() {
        refuse!("{} is busy fighting.", world[mobile].name());
    }
    Ok(mobile)
}

fn pay(game: &mut Game, me: CharId, price: Gold) -> Outcome {
    let in_hand = game.world[me].gold();
    if in_hand < price {
        refuse!("That takes {}, and you have only {in_hand}.", game.world.coins(price));
    }
    Ok(game.world.move_gold(Purse::Character(me), Purse::Outside, price)?)
}

fn say(game: &mut Game, mobile: CharId, listener: CharId, words: &str) {
    Scene::of(mobile).target(listener).text(words).style(Style::Speech).tell(game, listener, "$n tells you, '$t'");
}

/// `rent` and `offer`, which other servers have their players type before they leave.
pub fn rent(game: &mut Game, me: CharId, (): ()) -> Outcome {
    match provider(&game.world, me, MobileFlag::Innkeeper) {
        Some(innkeeper) => say(game, innkeeper, me, NO_RENT),
        None => game.tell(me, NO_RENT),
    }
    Ok(())
}
