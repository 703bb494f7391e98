//! The numbers of a list that a player has been shown. A number means what it meant then, though the list has changed.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::Game;
use crate::rules::{Gold, Vnum};
use crate::world::CharId;

/// A mark is a number that no list reaches, and that a command can still take.
const FIRST_MARK: u64 = 1_000_000;
const MARKS: u64 = Gold::MAX.0 - FIRST_MARK;

/// A kind of numbered list. The latest of each kind is remembered.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum List {
    /// What the keeper with this vnum sells.
    Wares(Option<Vnum>),
    Pets,
    Letters,
    Quests,
    Offers,
}

/// What tells one entry of a list from every other.
#[derive(Clone, Copy, PartialEq)]
pub struct Mark(u64);

impl Mark {
    pub fn of(facts: impl Hash) -> Mark {
        let mut hasher = DefaultHasher::new();
        facts.hash(&mut hasher);
        Mark(FIRST_MARK + hasher.finish() % MARKS)
    }

    /// A number for the entry that no change to the list can give to another. The page's buttons use these.
    pub fn number(self) -> u64 {
        self.0
    }
}

/// The lists that one connection has been shown.
#[derive(Default)]
pub struct Shown(BTreeMap<List, Vec<Mark>>);

/// What a number stands for now.
pub enum Numbered {
    /// The entry at this index of the list as it is now.
    At(usize),
    /// An entry that was shown, and is no longer there.
    Gone,
    Nothing,
}

/// Notes the entries of a list that the player is being shown, which are numbered from one.
pub fn remember(game: &mut Game, me: CharId, list: List, marks: Vec<Mark>) {
    if let Some(connection) = game.link_of(me) {
        game.sessions.of(connection).shown.0.insert(list, marks);
    }
}

pub fn forget(game: &mut Game, me: CharId, list: List) {
    remember(game, me, list, Vec::new());
}

/// Finds the entry that a number stands for, among those that the list has now.
pub fn find(game: &Game, me: CharId, list: List, number: u64, now: &[Mark]) -> Numbered {
    if let Some(index) = now.iter().position(|mark| mark.number() == number) {
        return Numbered::At(index);
    }
    let Some(index) = (number as usize).checked_sub(1) else { return Numbered::Nothing };
    let session = game.link_of(me).and_then(|connection| game.sessions.all.get(&connection));
    let meant = session.and_then(|session| session.shown.0.get(&list)?.get(index));
    match meant {
        Some(mark) if now.get(index) == Some(mark) => Numbered::At(index),
        Some(mark) => now.iter().position(|other| other == mark).map_or(Numbered::Gone, Numbered::At),
        None if index < now.len() => Numbered::At(index),
        None => Numbered::Nothing,
    }
}

/// Like `find`, for a list that only the player takes from. They know when an entry has gone, so a second
/// `mail delete 1` means the new first letter.
pub fn find_own(game: &mut Game, me: CharId, list: List, number: u64, now: &[Mark]) -> Option<usize> {
    if let Numbered::Gone = find(game, me, list, number, now) {
        forget(game, me, list);
    }
    match find(game, me, list, number, now) {
        Numbered::At(index) => Some(index),
        Numbered::Gone | Numbered::Nothing => None,
    }
}
