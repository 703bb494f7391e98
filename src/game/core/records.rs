//! Features' own numbered records, such as posts and bans. All of them are in memory, and each change is saved.

use std::collections::BTreeMap;

use super::Game;
use super::states::StateKind;
use crate::record::{Persistent, Section, SectionKind, Sections};
use crate::rules::PlayerName;
use crate::world::Changed;

/// All the records of one kind.
pub(super) struct Records<T> {
    pub all: BTreeMap<u64, T>,
    /// The saved sections that this build does not know, which are written back as they came.
    unknown_sections: BTreeMap<u64, Sections>,
    last_number: u64,
    /// The number of each character's record, for a kind that is personal.
    pub by_owner: BTreeMap<PlayerName, u64>,
}

impl<T> Default for Records<T> {
    fn default() -> Records<T> {
        Records { all: BTreeMap::new(), unknown_sections: BTreeMap::new(), last_number: 0, by_owner: BTreeMap::new() }
    }
}

/// A kind of record, as a feature's row lists it. It is filed under the name of its section.
pub struct RecordKind {
    pub section: SectionKind,
    pub(super) state: StateKind,
    /// The sections of the record of that number, or `None` if it has been removed.
    pub(super) save: fn(&Game, u64) -> Option<Sections>,
    /// Takes a record that has passed its check. With no sections it only keeps the number from being used again.
    pub restore: fn(&mut Game, u64, Sections),
}

impl RecordKind {
    pub const fn of<T: Persistent>() -> RecordKind {
        RecordKind {
            section: SectionKind::of::<T::Saved>(),
            state: StateKind::of::<Records<T>>(),
            save: save::<T>,
            restore: restore::<T>,
        }
    }
}

fn save<T: Persistent>(game: &Game, number: u64) -> Option<Sections> {
    let records = game.states.get::<Records<T>>();
    let record = records.all.get(&number)?;
    let mut sections = records.unknown_sections.get(&number).cloned().unwrap_or_default();
    sections.put(&record.save());
    Some(sections)
}

pub(super) fn restore<T: Persistent>(game: &mut Game, number: u64, mut sections: Sections) {
    let records = game.states.get_mut::<Records<T>>();
    records.last_number = records.last_number.max(number);
    if let Some(saved) = sections.take() {
        records.all.insert(number, T::restore(saved));
    }
    if !sections.is_empty() {
        records.unknown_sections.insert(number, sections);
    }
}

impl Game {
    /// All the records of a kind, by number, which is oldest first.
    pub fn records<T: Persistent>(&self) -> &BTreeMap<u64, T> {
        &self.states.get::<Records<T>>().all
    }

    /// The number that a new record of that kind should have.
    pub fn next_record_number<T: Persistent>(&self) -> u64 {
        self.states.get::<Records<T>>().last_number + 1
    }

    /// Adds a record, or replaces the one of that number.
    pub fn put_record<T: Persistent>(&mut self, number: u64, record: T) {
        let records = self.states.get_mut::<Records<T>>();
        records.last_number = records.last_number.max(number);
        records.all.insert(number, record);
        self.world.mark_changed([Changed::Record(T::Saved::NAME, number)]);
    }

    /// Marks a record to be saved, and returns it to be changed.
    pub fn record_mut<T: Persistent>(&mut self, number: u64) -> Option<&mut T> {
        let record = self.states.get_mut::<Records<T>>().all.get_mut(&number)?;
        self.world.mark_changed([Changed::Record(T::Saved::NAME, number)]);
        Some(record)
    }

    /// The numbers of the records of a kind that pass a test, oldest first.
    pub fn record_numbers<T: Persistent>(&self, is_wanted: impl Fn(&T) -> bool) -> Vec<u64> {
        self.records().iter().filter(|(_, record)| is_wanted(record)).map(|(&number, _)| number).collect()
    }

    /// Changes each record of a kind that passes a test.
    pub fn change_records<T: Persistent>(&mut self, is_wanted: impl Fn(&T) -> bool, change: impl Fn(&mut T)) {
        for number in self.record_numbers(is_wanted) {
            if let Some(record) = self.record_mut(number) {
                change(record);
            }
        }
    }

    /// Removes records of a kind, from the first on, while the first is old or there are more than `most`.
    pub fn trim_records<T: Persistent>(&mut self, most: usize, is_old: impl Fn(&T) -> bool) {
        while let Some((&number, first)) = self.records::<T>().first_key_value()
            && (is_old(first) || self.records::<T>().len() > most)
        {
            self.remove_record::<T>(number);
        }
    }

    pub fn remove_record<T: Persistent>(&mut self, number: u64) -> Option<T> {
        self.world.mark_changed([Changed::Record(T::Saved::NAME, number)]);
        let records = self.states.get_mut::<Records<T>>();
        records.unknown_sections.remove(&number);
        records.all.remove(&number)
    }

    pub fn remove_records<T: Persistent>(&mut self, is_unwanted: impl Fn(&T) -> bool) {
        for number in self.record_numbers(is_unwanted) {
            self.remove_record::<T>(number);
        }
    }
}
