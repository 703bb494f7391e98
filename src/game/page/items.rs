//! What the engine lets a player do with an item, by what it is and where it lies.

use super::abilities;
use crate::area::{Aim, Function, ObjectFlag, ObjectType};
use crate::game::core::pointing::Likelihood::{Likely, Pressing, Rare, Usual};
use crate::game::core::pointing::{Offers, item_handle, person_handle};
use crate::game::core::{Game, find, sight};
use crate::game::engine::things::{limits, wear};
use crate::rules::{DoorState, Named, Slot};
use crate::text::page::Action;
use crate::text::words;
use crate::world::{CharId, ItemId, Place};

/// The most things that a menu names one by one: what is in a container, or to whom something can be given.
const MOST_NAMED: usize = 6;

/// Offers the actions on one item.
struct Pointer<'a> {
    game: &'a Game,
    me: CharId,
    item: ItemId,
    handle: String,
}

pub(super) fn offer(game: &Game, me: CharId, item: ItemId, offers: &mut Offers) {
    let pointer = Pointer { game, me, item, handle: item_handle(&game.world, item) };
    match game.world[item].place() {
        Place::Inside(container) => {
            let command = format!("get {} {}", pointer.handle, item_handle(&game.world, container));
            offers.add(Likely, || Action::new("Get", command));
            return;
        }
        Place::Worn(..) => {
            offers.add(Likely, || pointer.action("Remove", "remove"));
            pointer.offer_uses(offers);
        }
        Place::Carried(_) => {
            pointer.offer_uses(offers);
            pointer.offer_wearing(offers);
        }
        _ => pointer.offer_on_floor(offers),
    }
    pointer.offer_opening(offers);
    offers.add(Usual, || pointer.action("Look", "examine"));
    if game.world[item].place() == Place::Carried(me) {
        pointer.offer_parting(offers);
    }
}

impl Pointer<'_> {
    fn action(&self, label: &str, verb: &str) -> Action {
        Action::new(label, format!("{verb} {}", self.handle))
    }

    fn offer_on_floor(&self, offers: &mut Offers) {
        let item = &self.game.world[self.item];
        match &item.proto.function {
            Function::Portal(_) => offers.add(Likely, || self.action("Enter", "enter")),
            Function::Board(_) => offers.add(Likely, || self.action("Read", "look")),
            Function::Vessel(_) if item.has(ObjectFlag::Fixed) => offers.add(Likely, || self.action("Drink", "drink")),
            Function::Furniture(furniture) => {
                for posture in furniture.postures {
                    let verb = posture.name().trim_end_matches("ing").replace("sitt", "sit");
                    offers.add(Usual, || self.action(&format!("{} here", words::capitalised(&verb)), &verb));
                }
            }
            _ => {}
        }
        if item.is_corpse() {
            offers.add(Rare, || self.action("Sacrifice", "sacrifice"));
        } else if !item.has(ObjectFlag::Fixed) {
            offers.add(Likely, || self.action("Get", "get"));
        }
    }

    /// What the item is for, if it is in the player's hands.
    fn offer_uses(&self, offers: &mut Offers) {
        let world = &self.game.world;
        let item = &world[self.item];
        if item.proto.vessel().is_some() {
            let is_spring = |&other: &ItemId| world[other].proto.kind == ObjectType::Fountain;
            if !item.is_used_up() {
                offers.add(Likely, || self.action("Drink", "drink"));
            }
            if world.room_of(self.me).items().iter().any(is_spring) {
                offers.add(Likely, || self.action("Fill", "fill"));
            }
            return;
        }
        match item.proto.kind {
            _ if item.is_used_up() => {}
            ObjectType::Food | ObjectType::Pill => offers.add(Likely, || self.action("Eat", "eat")),
            ObjectType::Potion => offers.add(Likely, || self.action("Quaff", "quaff")),
            ObjectType::Scroll => offers.add(Likely, || self.action("Recite", "recite")),
            ObjectType::Wand => offers.add(Likely, || self.action("Zap", "zap")),
            ObjectType::Staff => offers.add(Likely, || self.action("Brandish", "brandish")),
            ObjectType::Note => offers.add(Likely, || self.action("Read", "read")),
            _ => {}
        }
    }

    fn offer_wearing(&self, offers: &mut Offers) {
        let world = &self.game.world;
        let proto = &world[self.item].proto;
        if wear::may_use(world, self.me, proto).is_err() {
            return;
        }
        match proto.natural_slots().next() {
            Some(Slot::Wield) => offers.add(Likely, || self.action("Wield", "wield")),
            Some(Slot::Hold) => offers.add(Usual, || self.action("Hold", "hold")),
            Some(Slot::Light) => offers.add(Likely, || self.action("Use as a light", "wear")),
            Some(_) => offers.add(Likely, || self.action("Wear", "wear")),
            None => {}
        }
    }

    fn offer_opening(&self, offers: &mut Offers) {
        let world = &self.game.world;
        let item = &world[self.item];
        match item.lid {
            Some(DoorState::Open) => offers.add(Rare, || self.action("Close", "close")),
            Some(_) => {
                offers.add(Likely, || self.action("Open", "open"));
                offers.add(Usual, || self.action("Unlock", "unlock"));
                return;
            }
            None => {}
        }
        let inside = find::newest_first(item.contents()).filter(|&inner| sight::sees_item(world, self.me, inner));
        let named: Vec<ItemId> = inside.take(MOST_NAMED).collect();
        if item.is_corpse() && !named.is_empty() {
            offers.add(Pressing, || self.action("Loot", "get all"));
        } else if !named.is_empty() {
            let is_own = world.bearer(self.item) == Some(self.me);
            offers.add(if is_own { Rare } else { Likely }, || self.action("Get everything", "get all"));
        }
        for inner in named {
            let verb = format!("get {}", item_handle(world, inner));
            offers.add(Rare, || self.action(&format!("Get {}", world[inner].name()), &verb));
        }
    }

    fn offer_parting(&self, offers: &mut Offers) {
        let world = &self.game.world;
        let name = world[self.item].name();
        abilities::offer_aimed(self.game, self.me, Aim::Item, &self.handle, Rare, offers);
        offers.add(Rare, || self.action("Drop", "drop"));
        let is_bag = |&bag: &ItemId| bag != self.item && limits::must_be_open_container(world, bag).is_ok();
        for bag in world[self.me].belongings().filter(is_bag).take(MOST_NAMED) {
            let command = format!("put {} {}", self.handle, item_handle(world, bag));
            offers.add(Rare, || Action::new(format!("Put in {}", world[bag].name()), command));
        }
        let others = world.room_of(self.me).people().iter().copied();
        for other in others.filter(|&id| id != self.me && sight::sees(world, self.me, id)).take(MOST_NAMED) {
            let receiver = world[other].name();
            let command = format!("give {} {}", self.handle, person_handle(other));
            let warning = format!("Give {name} to {receiver}, for nothing?");
            offers.add(Rare, || Action::new(format!("Give to {receiver}"), command).warning(warning));
        }
        offers.add(Rare, || self.action("Junk", "junk").warning(format!("Destroy {name} for good?")));
    }
}
