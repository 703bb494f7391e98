//! Characters, items and rooms, where any of them will do.

use crate::rules::Vnum;
use crate::world::{CharId, ItemId, RoomId, World};

/// A character, an item or a room: whatever can have a trigger or a variable.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Thing {
    Person(CharId),
    Item(ItemId),
    Room(RoomId),
}

/// What identifies a trigger: its vnum, and for a MOBprog its place too.
pub type TriggerKey = (Vnum, Option<usize>);

impl Thing {
    pub fn exists(self, world: &World) -> bool {
        match self {
            Thing::Person(id) => world.character(id).is_some(),
            Thing::Item(id) => world.item(id).is_some(),
            Thing::Room(id) => world.has_room(id),
        }
    }

    pub fn room(self, world: &World) -> Option<RoomId> {
        match self {
            Thing::Person(id) => world.character(id).map(|person| person.room()),
            Thing::Item(id) if self.exists(world) => world.room_of_item(id),
            Thing::Item(_) => None,
            Thing::Room(id) => world.has_room(id).then_some(id),
        }
    }

    pub fn person(self) -> Option<CharId> {
        if let Thing::Person(id) = self { Some(id) } else { None }
    }

    pub fn item(self) -> Option<ItemId> {
        if let Thing::Item(id) = self { Some(id) } else { None }
    }
}
