//! Pet shops, and the pets that they sell. A pet is saved with its owner, and serves until it dies.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::wares::{Choice, numbered_line};
use crate::area::{MobileProto, RoomFlag};
use crate::game::core::feature::{PlayerDataKind, StateKind};
use crate::game::core::numbering::{self, List, Mark};
use crate::game::core::{Feature, Game, Happening, Outcome, audit_log, saving};
use crate::game::engine::magic::minions;
use crate::record::{Persistent, Section};
use crate::rules::{Gold, Span, Vnum};
use crate::text::page::{Action, Row, Sheet, WindowName};
use crate::text::{Style, Table};
use crate::world::{CharId, Purse};

/// Longer than anyone stays in the game at a time.
const STAYS: Span = Span::minutes(10 * 365 * 24 * 60);

pub const FEATURE: Feature = Feature {
    name: "pets",
    states: &[StateKind::of::<Out>()],
    player_data: &[PlayerDataKind::of::<Pets>()],
    hears: Some(hear),
    ..Feature::NONE
};

/// The vnums of the mobiles that a player's pets are copies of.
#[derive(Debug, Default)]
pub struct Pets(pub Vec<Vnum>);

/// The pets that are in the world, each with its owner and what it is a copy of.
#[derive(Default)]
struct Out(BTreeMap<CharId, (CharId, Vnum)>);

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Entered(me) => bring_back(game, me),
        Happening::Leaving(me) => take_along(game, me),
        Happening::Dying(pet) | Happening::Vanishing(pet) => lose(game, pet),
        _ => {}
    }
}

fn pets_out(game: &Game, owner: CharId) -> Vec<CharId> {
    game.states.get::<Out>().0.iter().filter(|(_, (own, _))| *own == owner).map(|(&pet, _)| pet).collect()
}

fn lead_out(game: &mut Game, me: CharId, proto: &MobileProto, arrival: &str) {
    let pet = minions::create(game, me, proto.clone(), STAYS, arrival);
    game.states.get_mut::<Out>().0.insert(pet, (me, proto.vnum));
}

/// A pet whose area has gone stays in the save, in case that returns.
fn bring_back(game: &mut Game, me: CharId) {
    let Ok(Pets(vnums)) = game.data(me) else { return };
    // After a lost link the pets are still in the world, and must not be made twice.
    if !pets_out(game, me).is_empty() {
        return;
    }
    let protos: Vec<_> = vnums.iter().filter_map(|vnum| game.world.atlas.mobiles.get(vnum)).cloned().collect();
    for proto in protos {
        if minions::must_have_room(&game.world, me).is_ok() {
            lead_out(game, me, &proto, "$n comes in too.");
        }
    }
}

/// The pets go too, and must not be counted as lost.
fn take_along(game: &mut Game, me: CharId) {
    game.states.get_mut::<Out>().0.retain(|_, (owner, _)| *owner != me);
}

fn lose(game: &mut Game, pet: CharId) {
    let Some((owner, vnum)) = game.states.get_mut::<Out>().0.remove(&pet) else { return };
    if game.world.character(owner).is_some()
        && let Ok(Pets(vnums)) = game.data_mut(owner)
        && let Some(index) = vnums.iter().position(|&own| own == vnum)
    {
        vnums.remove(index);
    }
}

/// A player's pets.
#[derive(Serialize, Deserialize)]
pub enum SavedPets {
    V1(Vec<Vnum>),
}

impl Section for SavedPets {
    const NAME: &'static str = "pets";
}

impl Persistent for Pets {
    type Saved = SavedPets;

    fn save(&self) -> SavedPets {
        SavedPets::V1(self.0.clone())
    }

    fn restore(SavedPets::V1(vnums): SavedPets) -> Pets {
        Pets(vnums)
    }
}

pub fn is_shop(game: &Game, me: CharId) -> bool {
    game.world.room_of(me).has(RoomFlag::PetShop)
}

/// One of each kind of mobile in the back room, lowest level first.
fn on_sale(game: &Game, me: CharId) -> Outcome<Vec<Arc<MobileProto>>> {
    let world = &game.world;
    let shop = &world.room_of(me).proto;
    let mut pets = Vec::new();
    if let Some(back_room) = world.room_id(shop.pets_from.unwrap_or(Vnum(shop.vnum.0.saturating_add(1)))) {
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
    game.reply(me, Style::Faint.on("'buy NAME' buys one. It stays with you until it dies."))
}

pub(super) fn sheet(game: &Game, me: CharId) -> Outcome<Sheet> {
    let pets = on_sale(game, me)?;
    let mut rows = Vec::new();
    for (pet, mark) in pets.iter().zip(marks(&pets)) {
        let mut row = Row::new(mark.number(), &pet.name);
        row.note = game.world.coins(price(pet));
        row.detail = format!("Level {}. It stays with you until it dies.", pet.level);
        row.actions.push(Action::new("Buy", format!("buy {}", mark.number())));
        rows.push(row);
    }
    let mut sheet = Sheet::new(WindowName::Shop, "Pets");
    sheet.list("Buy", rows, "");
    Ok(sheet)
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
    game.data_mut::<Pets>(me)?.0.push(pet.vnum);
    lead_out(game, me, pet, "$n is led out.");
    saving::confirm(game, me, format!("You buy {} for {}. See 'help order'.", pet.name, game.world.coins(price)));
    Ok(())
}
