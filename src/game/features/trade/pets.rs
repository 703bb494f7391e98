//! Pet shops. The animals on sale are those in the room whose vnum is one higher.

use std::sync::Arc;

use super::counter::{Choice, numbered_line};
use crate::area::{MobileProto, RoomFlag};
use crate::game::core::numbering::{self, List, Mark};
use crate::game::core::{Game, Outcome, audit_log, saving};
use crate::game::engine::magic::minions;
use crate::rules::{Gold, Span, Vnum};
use crate::text::{Style, Table};
use crate::world::{CharId, Purse};

/// How long a pet stays with its buyer.
const STAYS: Span = Span::minutes(4 * 60);

pub fn is_shop(game: &Game, me: CharId) -> bool {
    game.world.room_of(me).has(RoomFlag::PetShop)
}

/// One of each kind of mobile in the back room, lowest level first.
fn on_sale(game: &Game, me: CharId) -> Outcome<Vec<Arc<MobileProto>>> {
    let world = &game.world;
    let shop = world.room_of(me).proto.vnum;
    let mut pets = Vec::new();
    if let Some(back_room) = world.room_id(Vnum(shop.0.saturating_add(1))) {
        let mobiles = world[back_room].people().iter().filter_map(|&id| world[id].mobile());
        pets.extend(mobiles.map(|mobile| mobile.proto.clone()));
    }
    if pets.is_empty() {
        refuse!("There are no pets for sale just now.");
    }
    pets.sort_by_key(|pet| (pet.level, pet.vnum));
    pets.dedup_by_key(|pet| pet.vnum);
    Ok(pets)
}

fn marks(pets: &[Arc<MobileProto>]) -> Vec<Mark> {
    pets.iter().map(|pet| Mark::of((pet.vnum, pet.level))).collect()
}

fn price(pet: &MobileProto) -> Gold {
    Gold(10 * pet.level.max(1).pow(2) as u64)
}

pub fn list(game: &mut Game, me: CharId) -> Outcome {
    let mut table = Table::new(&["No.", "Price", "Level", "Pet"]);
    let pets = on_sale(game, me)?;
    numbering::remember(game, me, List::Pets, marks(&pets));
    for (pet, number) in pets.iter().zip(1..) {
        table.row([
            format!("{number:>3}"),
            format!("{:>5}", price(pet)),
            format!("{:>5}", pet.level),
            pet.name.clone(),
        ]);
    }
    game.tell(me, table);
    game.reply(me, Style::Faint.on(format!("'buy NAME' buys one. It serves for {STAYS}, or until you leave the game.")))
}

pub fn buy(game: &mut Game, me: CharId, choice: Choice) -> Outcome {
    let pets = on_sale(game, me)?;
    let pet = match choice {
        Choice::Numbered(number) => {
            numbered_line(game, me, List::Pets, number, &marks(&pets))?.map(|index| &pets[index])
        }
        Choice::Named(pick) => pick.choose_best(pets.iter(), |pet| pick.fit(&pet.keywords, &pet.name)).first().copied(),
    };
    let pet = pet.ok_or("There is no such pet. Type 'list'.")?;
    // Only players can own pets.
    game.player(me)?;
    minions::must_have_room(&game.world, me)?;
    if pet.level > game.world[me].level {
        refuse!("You must be level {} to handle {}.", pet.level, pet.name);
    }

    let price = price(pet);
    game.world.move_gold(Purse::Character(me), Purse::Outside, price)?;
    let entry = format!("bought {} as a pet, for {}", pet.name, game.world.coins(price));
    audit_log::record(game, me, audit_log::Kind::Sale, entry);
    minions::create(game, me, MobileProto::clone(pet), STAYS, "$n is led out.");
    saving::confirm(game, me, format!("You buy {} for {}. See 'help order'.", pet.name, game.world.coins(price)));
    Ok(())
}
