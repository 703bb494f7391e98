//! Finds the items and people that a player has named. Only what they can see counts, the best fit comes
//! first, and of equals the newest.

use super::{Game, Outcome, sight};
use crate::command::{Fit, Pick, Which};
use crate::rules::PlayerName;
use crate::text::words::{excerpt, starts_with};
use crate::world::{CharId, Item, ItemId, World};

pub fn newest_first(items: &[ItemId]) -> impl Iterator<Item = ItemId> {
    items.iter().rev().copied()
}

/// How well the pick names this item, by its serial number or else by its keywords.
pub fn item_fit(pick: &Pick, item: &Item) -> Option<Fit> {
    match pick.handle() {
        Some(serial) => (serial.parse() == Ok(item.serial().0)).then_some(Fit::WholeName),
        None => pick.fit(&item.proto.keywords, &item.proto.name),
    }
}

/// Whether the words fit this character by no more than the start of a keyword.
pub fn only_starts_name(pick: &Pick, world: &World, id: CharId) -> bool {
    person_fit(pick, world, id) == Some(Fit::Start)
}

/// How well the pick names this character, by its handle or else by its keywords.
pub fn person_fit(pick: &Pick, world: &World, id: CharId) -> Option<Fit> {
    match pick.handle() {
        Some(handle) => (handle == id.handle()).then_some(Fit::WholeName),
        None => pick.fit(world[id].keywords(), world[id].name()),
    }
}

impl Game {
    pub fn items_among(&self, me: CharId, pick: &Pick, among: impl Iterator<Item = ItemId>) -> Vec<ItemId> {
        let world = &self.world;
        pick.choose_best(among, |&id| {
            let fit = item_fit(pick, &world[id])?;
            sight::sees_item(world, me, id).then_some(fit)
        })
    }

    /// Whether the words name this item by more than the start of a keyword.
    pub fn is_exactly(&self, pick: &Pick, item: ItemId) -> bool {
        item_fit(pick, &self.world[item]) > Some(Fit::Start)
    }

    /// Finds someone in the room, unless the words only start their name and are the name of an item in reach.
    pub fn find_person_before_item(&self, me: CharId, pick: &Pick) -> Option<CharId> {
        let person = self.find_person(me, pick).ok()?;
        let is_partial = only_starts_name(pick, &self.world, person);
        let item_is_meant = is_partial && self.find_item(me, pick).is_ok_and(|item| self.is_exactly(pick, item));
        (!item_is_meant).then_some(person)
    }

    /// The character's own things, and then those on the floor.
    pub fn within_reach(&self, me: CharId) -> impl Iterator<Item = ItemId> {
        let on_floor = newest_first(self.world.room_of(me).items());
        self.world[me].belongings().chain(on_floor)
    }

    /// Finds one item or more in the inventory.
    pub fn find_carried(&self, me: CharId, pick: &Pick) -> Outcome<Vec<ItemId>> {
        let found = self.items_among(me, pick, newest_first(self.world[me].carried()));
        if found.first().is_some_and(|&item| self.is_exactly(pick, item)) {
            return Ok(found);
        }
        if pick.words.is_empty() {
            refuse!("You are not carrying anything.");
        }
        // `drop bow` does not mean the bowl just because the bow is wielded.
        let any = self.items_among(me, pick, self.world[me].belongings());
        match any.first() {
            Some(&item) if found.is_empty() || self.is_exactly(pick, item) => {
                refuse!("You are using {}. Remove it first.", self.world[item].name())
            }
            Some(_) => Ok(found),
            None => refuse!("You are not carrying any '{pick}'."),
        }
    }

    pub fn find_one_carried(&self, me: CharId, pick: &Pick) -> Outcome<ItemId> {
        only_one(pick)?;
        Ok(self.find_carried(me, pick)?[0])
    }

    /// Finds one item that is carried, worn or on the floor.
    pub fn find_item(&self, me: CharId, pick: &Pick) -> Outcome<ItemId> {
        only_one(pick)?;
        let found = self.items_among(me, pick, self.within_reach(me));
        found.first().copied().ok_or_else(|| format!("You see no '{pick}' here.").into())
    }

    /// Finds one character in the same room.
    pub fn find_person(&self, me: CharId, pick: &Pick) -> Outcome<CharId> {
        only_one(pick)?;
        let here = self.world.room_of(me).people().iter().rev().copied();
        self.person_among(me, pick, here).ok_or_else(|| format!("You see nobody called '{pick}' here.").into())
    }

    /// Finds one of these characters. A player's whole name comes first, so that Bob is never mistaken for a bobcat.
    pub fn person_among(&self, me: CharId, pick: &Pick, among: impl Iterator<Item = CharId>) -> Option<CharId> {
        if pick.is_self() {
            return Some(me);
        }
        let world = &self.world;
        let matching: Vec<CharId> =
            among.filter(|&id| person_fit(pick, world, id).is_some() && sight::sees(world, me, id)).collect();
        let by_whole_name = matching.iter().copied().find(|&id| world[id].is_player() && pick.is(world[id].name()));
        if by_whole_name.is_some() {
            return by_whole_name;
        }
        let others = matching.into_iter().filter(|&id| id != me);
        pick.choose_best(others, |&id| person_fit(pick, world, id)).pop()
    }

    /// Finds a player anywhere in the game, by a whole name or by a start that only one name has.
    pub fn find_player(&self, me: CharId, typed: &str) -> Outcome<CharId> {
        if Pick::first(typed).is_self() {
            return Ok(me);
        }
        let world = &self.world;
        let is_visible = |id: CharId| !sight::is_wizinvis_to(world, me, id);
        if let Some(name) = PlayerName::parse(typed)
            && let Some(id) = world.player_named(&name)
            && is_visible(id)
        {
            return Ok(id);
        }
        let mut matching = world.players().filter(|&id| is_visible(id) && starts_with(world[id].name(), typed));
        let Some(first) = matching.next() else {
            refuse!("Nobody called '{}' is playing. Type 'who' to see who is.", excerpt(typed));
        };
        if let Some(second) = matching.next() {
            refuse!("That could be {} or {}. Type more of the name.", world[first].name(), world[second].name());
        }
        Ok(first)
    }
}

/// Refuses a pick that means several things.
pub fn only_one(pick: &Pick) -> Outcome {
    match pick.which {
        Which::Nth(_) | Which::Several(1) => Ok(()),
        Which::Several(_) | Which::All => refuse!("One at a time, please."),
    }
}
