//! Records of which each character has at most one. Unlike a player's data, they are in memory while the player is
//! away, and are no part of an export.

use std::fmt::Debug;

use super::records::{self, RecordKind, Records};
use super::{Game, Happening};
use crate::record::{Persistent, Section, Sections};
use crate::rules::PlayerName;

/// A value that is saved under a character's name.
pub trait Personal: Debug + Default + Send + 'static {
    type Saved: Section;

    fn save(&self, owner: PlayerName) -> Self::Saved;

    fn restore(saved: Self::Saved) -> (PlayerName, Self);
}

#[derive(Debug)]
struct Owned<T> {
    owner: PlayerName,
    value: T,
}

impl<T: Personal> Persistent for Owned<T> {
    type Saved = T::Saved;

    fn save(&self) -> T::Saved {
        self.value.save(self.owner.clone())
    }

    fn restore(saved: T::Saved) -> Owned<T> {
        let (owner, value) = T::restore(saved);
        Owned { owner, value }
    }
}

impl RecordKind {
    pub const fn personal<T: Personal>() -> RecordKind {
        RecordKind { restore: restore::<T>, ..RecordKind::of::<Owned<T>>() }
    }
}

fn restore<T: Personal>(game: &mut Game, number: u64, sections: Sections) {
    records::restore::<Owned<T>>(game, number, sections);
    let records = game.states.get_mut::<Records<Owned<T>>>();
    if let Some(record) = records.all.get(&number) {
        records.by_owner.insert(record.owner.clone(), number);
    }
}

impl Game {
    pub fn personal<T: Personal>(&self, name: &PlayerName) -> Option<&T> {
        let records = self.states.get::<Records<Owned<T>>>();
        Some(&records.all[records.by_owner.get(name)?].value)
    }

    /// Every character's record of a kind, oldest first.
    pub fn all_personal<T: Personal>(&self) -> impl Iterator<Item = (&PlayerName, &T)> {
        self.records::<Owned<T>>().values().map(|record| (&record.owner, &record.value))
    }

    /// Marks the character's record to be saved, and returns it to be changed. It is made if there is none.
    pub fn personal_mut<T: Personal>(&mut self, name: &PlayerName) -> &mut T {
        let unused = self.next_record_number::<Owned<T>>();
        let by_owner = &mut self.states.get_mut::<Records<Owned<T>>>().by_owner;
        let number = *by_owner.entry(name.clone()).or_insert(unused);
        if number == unused {
            self.put_record(number, Owned { owner: name.clone(), value: T::default() });
        }
        &mut self.record_mut::<Owned<T>>(number).expect("the index is true").value
    }

    pub fn remove_personal<T: Personal>(&mut self, name: &PlayerName) -> Option<T> {
        let number = self.states.get_mut::<Records<Owned<T>>>().by_owner.remove(name)?;
        self.remove_record::<Owned<T>>(number).map(|record| record.value)
    }
}

/// Has a kind of record follow a character to a new name, and go when the character does.
pub fn follow<T: Personal>(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Renamed { old, new } => {
            if let Some(value) = game.remove_personal::<T>(old) {
                *game.personal_mut(new) = value;
            }
        }
        Happening::Deleted(name) => drop(game.remove_personal::<T>(name)),
        _ => {}
    }
}
