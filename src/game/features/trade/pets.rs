//! Pet shops. The animals on sale are those in the room whose vnum is one higher.

use std::sync::Arc;

use super::shop::Choice;
use crate::area::{MobileProto, RoomFlag};
use crate::game::core::{Game, Outcome, audit_log, saving};
use crate::game::engine::magic::minions;
use crate::rules::{Gold, Span, Vnum};
use crate::text::{Style, Table};
use crate::world::{CharId, Purse};

const STAYS: Span = Span::minutes(4 * 60);

pub fn is_shop(game: &Game, me: CharId) -> bool {
    game.world.room_of(me).has(RoomFlag::PetShop)
}

fn on_sale(game: &Game, me: CharId) -> Outcome<Vec<Arc<MobileProto>>> {
    let pen = game.world.room_id(Vnum(game.world.room_of(me).proto.vnum.0.saturating_add(1)));
    let mut pets: Vec<_> = pen
        .into_iter()
        .flat_map(|pen| game.world[pen].people())
        .filter_map(|&id| Some(game.world[id].mobile()?.proto.clone()))
        .collect();
    pets.sort_by_key(|pet| (pet.level, pet.vnum));
    pets.dedup_by_key(|pet| pet.vnum);
    if pets.is_empty() { refuse!("There are no pets for sale just now.") } else { Ok(pets) }
}

fn price(pet: &MobileProto) -> Gold {
    Gold(10 * pet.level.max(1).pow(2) as u64)
}

pub fn list(game: &mut Game, me: CharId) -> Outcome {
    let mut table = Table::new(&["No.", "Price", "Level", "Pet"]);
    for (pet, number) in on_sale(game, me)?.iter().zip(1..) {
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
        Choice::Numbered(number) => pets.get((number as usize).wrapping_sub(1)),
        Choice::Named(pick) => pets.iter().find(|pet| pick.matches(&pet.keywords, &pet.name)),
    };
    let pet = pet.ok_or("There is no such pet. Type 'list'.")?;
    game.player(me)?;
    minions::must_have_room(&game.world, me)?;
    if pet.level > game.world[me].level {
        refuse!("You must be level {} to handle {}.", pet.level, pet.name);
    }
    game.world.move_gold(Purse::Character(me), Purse::Outside, price(pet))?;
    audit_log::record(
        game,
        me,
        audit_log::Kind::Sale,
        format!("bought {} as a pet, for {}", pet.name, price(pet).coins()),
    );
    minions::bind(game, me, (**pet).clone(), STAYS, "$n is led out.");
    saving::confirm(game, me, format!("You buy {} for {}. See 'help order'.", pet.name, price(pet).coins()));
    Ok(())
}
