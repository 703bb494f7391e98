//! From what a player typed to the things and people meant. Only what they can see counts, and the newest comes first.

use super::{Game, Outcome, sight};
use crate::command::{Pick, Which};
use crate::rules::PlayerName;
use crate::text::words::{excerpt, starts_with};
use crate::world::{CharId, ItemId};

pub fn newest_first(items: &[ItemId]) -> impl Iterator<Item = ItemId> {
    items.iter().rev().copied()
}

impl Game {
    pub fn items_among(&self, me: CharId, pick: &Pick, among: impl Iterator<Item = ItemId>) -> Vec<ItemId> {
        let world = &self.world;
        pick.choose(among.filter(|&id| {
            pick.handle().map_or_else(
                || pick.matches(&world[id].proto.keywords, &world[id].proto.name),
                |serial| serial == world[id].serial().0.to_string(),
            ) && sight::sees_item(world, me, id)
        }))
    }

    pub fn within_reach(&self, me: CharId) -> impl Iterator<Item = ItemId> {
        self.world[me].belongings().chain(newest_first(self.world.room_of(me).items()))
    }

    pub fn find_carried(&self, me: CharId, pick: &Pick) -> Outcome<Vec<ItemId>> {
        let found = self.items_among(me, pick, newest_first(self.world[me].carried()));
        if !found.is_empty() {
            Ok(found)
        } else if pick.words.is_empty() {
            refuse!("You are not carrying anything.")
        } else if let Some(&worn) = self.items_among(me, pick, self.world[me].belongings()).first() {
            refuse!("You are using {}. Remove it first.", self.world[worn].name())
        } else {
            refuse!("You are not carrying any '{pick}'.")
        }
    }

    pub fn find_one_carried(&self, me: CharId, pick: &Pick) -> Outcome<ItemId> {
        only_one(pick)?;
        Ok(self.find_carried(me, pick)?[0])
    }

    /// Carried, worn or on the floor.
    pub fn find_item(&self, me: CharId, pick: &Pick) -> Outcome<ItemId> {
        only_one(pick)?;
        let found = self.items_among(me, pick, self.within_reach(me));
        found.first().copied().ok_or_else(|| format!("You see no '{pick}' here.").into())
    }

    /// In the same room.
    pub fn find_person(&self, me: CharId, pick: &Pick) -> Outcome<CharId> {
        only_one(pick)?;
        let here = self.world.room_of(me).people().iter().rev().copied();
        self.person_among(me, pick, here).ok_or_else(|| format!("You see nobody called '{pick}' here.").into())
    }

    /// A player's whole name comes before all else, so that Bob is never mistaken for a bobcat.
    pub fn person_among(&self, me: CharId, pick: &Pick, among: impl Iterator<Item = CharId>) -> Option<CharId> {
        let world = &self.world;
        let is_meant = |&id: &CharId| {
            pick.handle()
                .map_or_else(|| pick.matches(world[id].keywords(), world[id].name()), |handle| handle == id.handle())
                && sight::sees(world, me, id)
        };
        let matching: Vec<CharId> = among.filter(is_meant).collect();
        let by_name = matching.iter().copied().find(|&id| world[id].is_player() && pick.is(world[id].name()));
        let others = matching.into_iter().filter(|&id| id != me);
        pick.is_self().then_some(me).or(by_name).or_else(|| pick.choose(others).pop())
    }

    /// Anywhere in the game, by whole name or by a start that only one name has.
    pub fn find_player(&self, me: CharId, typed: &str) -> Outcome<CharId> {
        let is_known = |&id: &CharId| !sight::is_withdrawn(&self.world, me, id);
        if Pick::first(typed).is_self() {
            return Ok(me);
        }
        if let Some(id) = PlayerName::parse(typed).and_then(|name| self.world.player_named(&name)).filter(is_known) {
            return Ok(id);
        }
        let mut matching =
            self.world.players().filter(is_known).filter(|&id| starts_with(self.world[id].name(), typed));
        match (matching.next(), matching.next()) {
            (Some(only), None) => Ok(only),
            (Some(first), Some(second)) => {
                refuse!(
                    "That could be {} or {}. Type more of the name.",
                    self.world[first].name(),
                    self.world[second].name()
                )
            }
            (None, _) => refuse!("Nobody called '{}' is playing. Type 'who' to see who is.", excerpt(typed)),
        }
    }
}

pub fn only_one(pick: &Pick) -> Outcome {
    match pick.which {
        Which::Nth(_) | Which::Several(1) => Ok(()),
        Which::Several(_) | Which::All => refuse!("One at a time, please."),
    }
}
