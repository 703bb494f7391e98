//! What a player can point at, and the list in which the engine and each feature offer what can be done with it.

use crate::rules::Direction;
use crate::text::page::Action;
use crate::world::{CharId, ItemId, Place, World};

/// Something that a player has pointed at.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    /// Someone in the room.
    Person(CharId),
    /// A player who is somewhere else.
    Distant(CharId),
    /// An item within reach, or in a container that is.
    Item(ItemId),
    Exit(Direction),
    Room,
}

impl Subject {
    /// The other player that it is, near or far.
    pub fn other_player(self, world: &World, me: CharId) -> Option<CharId> {
        match self {
            Subject::Person(id) | Subject::Distant(id) if id != me && world[id].is_player() => Some(id),
            _ => None,
        }
    }

    /// The mobile that it is.
    pub fn mobile(self, world: &World) -> Option<CharId> {
        match self {
            Subject::Person(id) if !world[id].is_player() => Some(id),
            _ => None,
        }
    }

    /// The item that it is, if that is in the player's inventory.
    pub fn carried(self, world: &World, me: CharId) -> Option<ItemId> {
        match self {
            Subject::Item(item) if world[item].place() == Place::Carried(me) => Some(item),
            _ => None,
        }
    }
}

/// How likely an action is to be what the player wants. This is a scale, likeliest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likelihood {
    /// It is what the subject is there for just now.
    Pressing,
    Likely,
    Usual,
    Rare,
}

/// The actions that have been offered for one subject. Each prompt asks for some of them for everything in the room,
/// so an action is made only if it is wanted.
pub struct Offers {
    actions: Vec<(Likelihood, Action)>,
    least: Likelihood,
    wants_only_one: bool,
}

impl Offers {
    /// Takes all the actions that are at least that likely.
    pub fn down_to(least: Likelihood) -> Offers {
        Offers { actions: Vec::new(), least, wants_only_one: false }
    }

    /// Takes only the first of the likeliest, if it is at least usual.
    pub fn likeliest() -> Offers {
        Offers { wants_only_one: true, ..Offers::down_to(Likelihood::Usual) }
    }

    pub fn wants(&self, likelihood: Likelihood) -> bool {
        match self.actions.first() {
            Some(&(best, _)) if self.wants_only_one => likelihood < best,
            _ => likelihood <= self.least,
        }
    }

    pub fn add(&mut self, likelihood: Likelihood, action: impl FnOnce() -> Action) {
        if !self.wants(likelihood) {
            return;
        }
        if self.wants_only_one {
            self.actions.clear();
        }
        self.actions.push((likelihood, action()));
    }

    /// The likeliest comes first.
    pub fn into_actions(mut self) -> Vec<Action> {
        self.actions.sort_by_key(|&(likelihood, _)| likelihood);
        let mut actions: Vec<Action> = Vec::new();
        for (_, action) in self.actions {
            // Two features may have the same idea.
            if !actions.contains(&action) {
                actions.push(action);
            }
        }
        actions
    }
}

/// The word by which a command names exactly this item.
pub fn item_handle(world: &World, item: ItemId) -> String {
    format!("#{}", world[item].serial().0)
}

/// The word by which a command names exactly this character.
pub fn person_handle(id: CharId) -> String {
    format!("#{}", id.handle())
}
