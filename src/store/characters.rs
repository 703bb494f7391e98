//! Changing one character from outside the game.

use std::collections::{BTreeMap, BTreeSet};

use super::{Store, StoreError};
use crate::record::{AuditEntry, Commit, ItemOrigin, ItemRecord, Key, PlayerRecord, Record};
use crate::rules::{Gold, PlayerName, Pulse, Serial};
use crate::text::words;

/// The names of the things that a character did not get back, and of those that they lost by it.
#[derive(Default)]
pub struct Difference {
    pub(super) elsewhere: Vec<String>,
    pub(super) removed: Vec<String>,
    pub withheld: Gold,
}

impl Difference {
    pub fn sentences(self) -> Vec<String> {
        let lists =
            [("Left out, being elsewhere by now", self.elsewhere), ("Gained since, and now gone", self.removed)];
        let mut sentences = Vec::new();
        for (heading, names) in lists.into_iter().filter(|(_, names)| !names.is_empty()) {
            sentences.push(format!("{heading}: {}.", words::list(words::tally(names))));
        }
        if self.withheld > Gold::NONE {
            sentences.push(format!("Left out, since others may have it by now: {} in money.", self.withheld));
        }
        sentences
    }
}

fn name_of(item: &ItemRecord) -> String {
    match &item.origin {
        ItemOrigin::Object { name, .. } => name.clone(),
        ItemOrigin::Coins => format!("{} in money", item.gold),
        ItemOrigin::Corpse { of, .. } => format!("the corpse of {of}"),
    }
}

/// Goes through the items of an older copy of a character, and takes out those that are somewhere else by now.
struct Sifter<'a> {
    /// The items in all the other records.
    taken: BTreeMap<Serial, &'a ItemOrigin>,
    /// There is none while the game runs, since it alone may then issue numbers.
    next_serial: Option<Serial>,
    elsewhere: Vec<String>,
}

impl Sifter<'_> {
    /// Whether the character keeps the item. What was in a bag that someone else now has is kept, and goes in `loose`.
    fn keeps(&mut self, item: &mut ItemRecord, loose: &mut Vec<ItemRecord>) -> bool {
        item.contents.retain_mut(|inner| self.keeps(inner, loose));
        match (self.taken.get(&item.serial), &mut self.next_serial) {
            (None, _) => {}
            // It comes from another game, whose numbers mean nothing here.
            (Some(origin), Some(next)) if !origin.is_like(&item.origin) => {
                next.0 += 1;
                item.serial = *next;
            }
            (Some(_), _) => {
                self.elsewhere.push(name_of(item));
                loose.append(&mut item.contents);
                return false;
            }
        }
        true
    }
}

impl ItemOrigin {
    fn is_like(&self, other: &ItemOrigin) -> bool {
        match (self, other) {
            (ItemOrigin::Object { vnum, .. }, ItemOrigin::Object { vnum: other, .. }) => vnum == other,
            _ => self == other,
        }
    }
}

impl Store {
    /// The names of all saved characters, including those whose records are damaged.
    pub fn player_names(&self) -> Result<Vec<PlayerName>, StoreError> {
        let mut select = self.database.prepare("SELECT key FROM records WHERE kind = 'player' ORDER BY key")?;
        // A key that is not text names nobody, and must not hide the others.
        let keys = select.query_map([], |row| Ok(row.get::<_, String>(0).unwrap_or_default()))?;
        let keys = keys.collect::<Result<Vec<_>, _>>()?;
        Ok(keys.iter().filter_map(|key| PlayerName::parse(key)).collect())
    }

    /// Adds or replaces a character, with an entry for the audit log.
    pub fn put_player(&mut self, player: Box<PlayerRecord>, entry: AuditEntry) -> Result<(), StoreError> {
        let changes = vec![(Key::Player(player.name.clone()), Some(Record::Player(player)))];
        let clock = Pulse(self.counter("clock")?);
        self.commit(&Commit { clock, changes, audit_entries: vec![entry] })
    }

    /// Readies an older copy of a character to take its place: an item that is somewhere else by now stays there.
    pub fn reconcile(&self, player: &mut PlayerRecord) -> Result<Difference, StoreError> {
        // New serial numbers come from a boot that neither this game nor the character's has had.
        let newest_boot = player.items().iter().map(|item| item.serial.boot()).max().unwrap_or(0);
        let boot = newest_boot.max(self.counter("boots")?) + 1;
        self.skip_boots(boot)?;
        Ok(sift(self.everything()?, player, Some(Serial::first_of_boot(boot))))
    }
}

/// Takes out of a copy of a character the items that other records have.
pub(super) fn sift(records: Vec<Record>, player: &mut PlayerRecord, next_serial: Option<Serial>) -> Difference {
    let key = Key::Player(player.name.clone());
    let (own, others): (Vec<_>, Vec<_>) = records.into_iter().partition(|record| record.key() == key);
    let serials: BTreeSet<Serial> = player.items().iter().map(|item| item.serial).collect();
    let taken = others.iter().flat_map(Record::items).map(|item| (item.serial, &item.origin)).collect();
    let mut sifter = Sifter { taken, next_serial, elsewhere: Vec::new() };
    let mut loose = Vec::new();
    player.carried.retain_mut(|item| sifter.keeps(item, &mut loose));
    player.worn.retain_mut(|(_, item)| sifter.keeps(item, &mut loose));
    player.carried.append(&mut loose);
    let removed = own.iter().flat_map(Record::items).filter(|item| !serials.contains(&item.serial));
    Difference { elsewhere: sifter.elsewhere, removed: removed.map(name_of).collect(), withheld: Gold::NONE }
}
